"""The conditions on event logs, without which binning would give a wrong figure. Filed reports are held to them too."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..common.rounding import seconds_in_words
from ..common.stops import Advice, Code, Stops
from ..common.wording import Answer, Cell, say
from .model import Event, Log, Origin

LENGTHS_MAY_DIFFER = 1_000
EXCLUDE_IT = say("If the session cannot be used, list it under {exclusions}, with the reason.")


class Timing(NamedTuple):
    """In milliseconds."""

    interval: int
    session_length: int | None
    are_episodes: Mapping[str | None, bool]
    """By behavior: whether it is timed, or else counted."""
    session_start: int | None = None


class Fault(NamedTuple):
    """Of one episode."""

    code: Code
    kind: str
    """In words that follow "an episode that"."""
    origin: Origin
    problem: str
    advice: Advice


def in_order_of_time(events: Iterable[Event]) -> list[Event]:
    return sorted(events, key=lambda each: (each.start, each.stop or 0))


def length_of(logs: Sequence[Log], timing: Timing) -> int:
    """Of one session. The longest, so that no event is lost. Zero where nothing gives it."""
    return timing.session_length or max(log.length or 0 for log in logs)


def check_lengths(logs: Sequence[Log], timing: Timing, stops: Stops) -> bool:
    """Of one session's logs."""
    own = sorted(((log.length, log) for log in logs if log.length is not None), key=lambda each: each[0])
    length = length_of(logs, timing)
    if not length or not (timing.session_length or len(own) == len(logs)):
        place = next((log for log in logs if not log.length), logs[0]).origin.place
        stops.add("columns", place, "Nothing says how long this session lasted.", ["Fill that in.", EXCLUDE_IT])
        return False
    if not own:
        return True
    (shortest, short), (longest, long) = own[0], own[-1]
    if longest - shortest > LENGTHS_MAY_DIFFER:
        other = say("{name}'s lasts {time}", name=Cell(long.observer), time=seconds_in_words(longest))
    elif length - shortest > LENGTHS_MAY_DIFFER:
        other = say("{session_length} is {time}", time=seconds_in_words(length))
    else:
        return True
    problem = say(
        "{name}'s record of {session} lasts {time}, but {other}.",
        name=Cell(short.observer),
        session=short.keys.name,
        time=seconds_in_words(shortest),
        other=other,
    )
    both = Answer(
        "Compare only the time that both watched, and say so in the report.", {"data.time_both_watched": "yes"}
    )
    answers = [both] if shortest and not timing.session_length else []
    stops.add("missing_rating", short.origin.place, problem, ["A shorter record is never padded.", EXCLUDE_IT], answers)
    return False


def faults_of_episodes(events: Sequence[Event]) -> Iterator[Fault]:
    """Of one observer, one behavior and one session, in the order of time."""
    for start, stop, origin in events:
        if stop is None:
            problem = f"The episode that starts at {seconds_in_words(start)} has no end."
            advice = "Give its end, which may be the session's. If the behavior is only counted, record it as a count."
            elsewhere = say("If the ends stand in another column, name it with {data.stop_column}.")
            yield Fault("missing_rating", "has no end", origin, problem, [elsewhere, advice])
    for earlier, later in pairwise(events):
        if later.start < (earlier.stop or 0):
            problem = (
                f"This episode starts at {seconds_in_words(later.start)}, before the one in "
                f"{earlier.origin.place.spot} has ended at {seconds_in_words(earlier.stop or 0)}."
            )
            advice = "One observer's episodes of one behavior cannot overlap. Correct a time, or join the two."
            yield Fault("duplicate_rating", "overlaps another", later.origin, problem, advice)


def check_events(events: Sequence[Event], length: int, stops: Stops, *, are_episodes: bool) -> None:
    """Of one observer, one behavior and one session, in the order of time."""
    for start, stop, origin in events:
        if (latest := max(start, stop or 0)) > length:
            problem = f"This is at {seconds_in_words(latest)}, but the session ends at {seconds_in_words(length)}."
            stops.add("noninteger_count", origin.place, problem, EXCLUDE_IT, cause="after the end")
        elif stop is not None and stop < start:
            problem = f"This episode ends at {seconds_in_words(stop)}, before its start at {seconds_in_words(start)}."
            stops.add("noninteger_count", origin.place, problem, "Give the time at which it ended, not its length.")
    for fault in faults_of_episodes(events) if are_episodes else ():
        stops.add(fault.code, fault.origin.place, fault.problem, fault.advice)
