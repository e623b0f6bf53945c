"""What reading did to event logs so that they fit their sessions, in the words that a report says it in."""

from collections.abc import Iterator, Sequence

from ..common.text import counted, listed, shorten
from .model import Log

MOST_SESSIONS_NAMED = 8


def adjustments_to(logs: Sequence[Log]) -> Iterator[str]:
    if cut := [log.keys for log in logs if log.adjusted["cut"]]:
        names = [shorten(" ".join(filter(None, (keys.participant, keys.session))), 30) for keys in cut]
        where = f" in session{'s' * (len(cut) > 1)} {listed(names, MOST_SESSIONS_NAMED)}" if all(names) else ""
        yield f"The records differ in length{where}, so only the time that both observers watched is compared."
    if outside := sum(log.adjusted["outside"] for log in logs):
        yield f"Of {counted(outside, 'event')} that lay outside the session, only any part within it counts."
    if late := sum(log.adjusted["late"] for log in logs):
        yield f"The time of {counted(late, 'event')} was less than a second past the session's end, and counts at it."
