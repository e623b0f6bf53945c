"""The conditions on event logs, without which binning would give a wrong figure. Filed reports are held to them too."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..common.rounding import in_seconds, plain
from ..common.stops import Stops
from ..common.wording import Cell, say
from .model import Event, Log

LENGTHS_MAY_DIFFER = 1_000
_EXCLUDE_IT = say("If the session cannot be used, list it under {exclusions}, with the reason.")


class Timing(NamedTuple):
    """In milliseconds."""

    interval: int
    session_length: int | None
    are_episodes: Mapping[str | None, bool]
    """By behavior: whether it is timed, or else counted."""


def _seconds(time: int) -> str:
    return f"{plain(in_seconds(time))} seconds"


def length_of(logs: Sequence[Log], timing: Timing) -> int:
    """Of one session. The longest, so that no event is lost. Zero where nothing gives it."""
    return timing.session_length or max(log.length or 0 for log in logs)


def check_lengths(logs: Sequence[Log], timing: Timing, stops: Stops) -> bool:
    """Of one session's logs."""
    own = sorted(((log.length, log) for log in logs if log.length is not None), key=lambda each: each[0])
    length = length_of(logs, timing)
    if not length or not (timing.session_length or len(own) == len(logs)):
        place = next((log for log in logs if not log.length), logs[0]).origin.place
        stops.add("columns", place, "Nothing says how long this session lasted.", ["Fill that in.", _EXCLUDE_IT])
        return False
    if not own:
        return True
    (shortest, short), (longest, long) = own[0], own[-1]
    if longest - shortest > LENGTHS_MAY_DIFFER:
        other = say("{name}'s lasts {time}", name=Cell(long.observer), time=_seconds(longest))
    elif length - shortest > LENGTHS_MAY_DIFFER:
        other = say("{session_length} is {time}", time=_seconds(length))
    else:
        return True
    problem = say(
        "{name}'s record of {session} lasts {time}, but {other}.",
        name=Cell(short.observer),
        session=short.keys.name,
        time=_seconds(shortest),
        other=other,
    )
    stops.add("missing_rating", short.origin.place, problem, ["A shorter record is never padded.", _EXCLUDE_IT])
    return False


def check_events(events: Sequence[Event], length: int, stops: Stops, *, are_episodes: bool) -> None:
    """Of one observer, one behavior and one session, in the order of time."""
    for start, stop, origin in events:
        if (latest := max(start, stop or 0)) > length:
            problem = f"This is at {_seconds(latest)}, but the session ends at {_seconds(length)}."
            advice = (
                "Times count from the session's start, and are no times of day. Correct it, or the session's length."
            )
            stops.add("noninteger_count", origin.place, problem, [advice, _EXCLUDE_IT], cause="after the end")
        elif stop is not None and stop < start:
            problem = f"This episode ends at {_seconds(stop)}, before its start at {_seconds(start)}."
            stops.add("noninteger_count", origin.place, problem, "Give the time at which it ended, not its length.")
        elif are_episodes and stop is None:
            problem = f"The episode that starts at {_seconds(start)} has no end."
            advice = "Give its end, which may be the session's. If the behavior is only counted, record it as a count."
            elsewhere = say("If the ends stand in another column, name it with {data.stop_column}.")
            stops.add("missing_rating", origin.place, problem, [elsewhere, advice], cause="no end")
    for earlier, later in pairwise(events) if are_episodes else ():
        if later.start < (earlier.stop or 0):
            problem = (
                f"This episode starts at {_seconds(later.start)}, before the one in {earlier.origin.place.spot} "
                f"has ended at {_seconds(earlier.stop or 0)}."
            )
            advice = "One observer's episodes of one behavior cannot overlap. Correct a time, or join the two."
            stops.add("duplicate_rating", later.origin.place, problem, advice)
