"""Where each observer's record departs from the key's, item by item."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ....agreement import events
from ....common.rounding import in_seconds, plain
from ....observations.model import Value
from ....observations.views import Row, SessionRecords
from ..fields import Behavior
from ..record import SessionRecord
from ..timing import without_a_partner
from .result import Confusion, Dispute, Errors

CLOSE_SECONDS, CLOSE_SHARE = 1, Fraction(1, 5)
"""Two people never time alike, so a duration is disputed only beyond both of these."""
FEWEST_WHO_DISPUTE = 2


@dataclass
class Departure:
    in_key: Value
    given: Value
    missed: Value
    added: Value


def departures(record: SessionRecord, session: SessionRecords, key: str, observer: str) -> dict[Row, Departure]:
    """Where both scored. Events go by their times, so that a press just across an interval's edge is no error."""
    pairs, rows = session.paired(key, observer), [row for row in session.rows if observer in row.ratings]
    timeline = session.timeline
    if timeline is None:
        return {row: Departure(a, b, max(a - b, 0), max(b - a, 0)) for row, (a, b) in zip(rows, pairs, strict=True)}
    tolerance = record.tolerance_in_milliseconds
    missed, added = (
        events.per_interval(spans, timeline.length, timeline.interval, are_episodes=timeline.are_episodes)
        for spans in without_a_partner(timeline, [timeline.spans[key], timeline.spans[observer]], tolerance)
    )
    amount = in_seconds if timeline.are_episodes else int
    placed = ((row, pair, int(row.unit.id) - 1) for row, pair in zip(rows, pairs, strict=True))
    return {row: Departure(*pair, amount(missed[at]), amount(added[at])) for row, pair, at in placed}


def errors_in(behavior: Behavior, items: Sequence[Departure]) -> Errors:
    if not behavior.how.has_codes:
        return Errors(
            in_key=Fraction(sum(each.in_key for each in items)),
            missed=Fraction(sum(each.missed for each in items)),
            added=Fraction(sum(each.added for each in items)),
            confusions=[],
        )
    mixed = Counter((each.in_key, each.given) for each in items if each.in_key != each.given)
    confusions = [
        Confusion(in_key=_text(behavior, in_key), given=_text(behavior, given), times=times)
        for (in_key, given), times in mixed.most_common()
    ]
    return Errors(in_key=Fraction(len(items)), missed=Fraction(0), added=Fraction(0), confusions=confusions)


def _text(behavior: Behavior, value: Value) -> str:
    if behavior.how.cell == "mark":
        return "occurred" if value else "did not occur"
    return behavior.code_texts[int(value)] if behavior.how.has_codes else plain(value)


def _differs(behavior: Behavior, item: Departure) -> bool:
    gap = item.missed + item.added
    if behavior.how.cell == "seconds":
        return gap > CLOSE_SECONDS and gap > CLOSE_SHARE * max(item.in_key, item.given)
    return gap > 0


def disputes_in(
    behavior: Behavior, session: SessionRecords, records: Sequence[dict[Row, Departure]]
) -> Iterator[Dispute]:
    """`records` has each observer's departures in this session."""
    for row in session.rows:
        items = [own[row] for own in records if row in own]
        given = Counter(each.given for each in items if _differs(behavior, each))
        if given.total() >= FEWEST_WHO_DISPUTE and 2 * given.total() > len(items):
            yield Dispute(
                session=session.id,
                unit=row.unit.id,
                in_key=_text(behavior, items[0].in_key),
                commonest=_text(behavior, given.most_common(1)[0][0]),
                differing=given.total(),
                observers=len(items),
            )
