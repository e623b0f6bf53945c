"""Fits each session's records to the stretch of time that is compared. A report stores them as they are after this."""

from collections.abc import Sequence

from ...common.rounding import seconds_in_words
from ...common.stops import Advice, Stops
from ...common.wording import Answer, say
from ...observations.binning import sessions_in
from ...observations.log_checks import EXCLUDE_IT, LENGTHS_MAY_DIFFER, Timing, length_of
from ...observations.model import Event, Log
from ...record.plan import Plan

A_MOMENT = 1_000
HALF_A_DAY = 12 * 3_600_000
AN_HOUR = 3_600_000
SHORTEST_DOUBTED = 120_000
FEWEST_IN_PART_OF_A_VIDEO = 4
FEWEST_IN_PART_OF_A_SESSION = 6


def _events(logs: Sequence[Log]) -> list[Event]:
    return [event for log in logs for events in log.events.values() for event in events]


def _last_moment(event: Event) -> int:
    return event.start if event.stop is None else max(event.start, event.stop)


def _count_from_the_start(log: Log, timing: Timing) -> None:
    start = log.start
    if not start:
        return
    if log.measured_by == "video" and log.length:
        log.length = max(0, log.length - start)
    length = timing.session_length or log.length or 0

    def since(time: int) -> int:
        """A clock on the wall starts again at noon or at midnight."""
        readings = (time - start + halves * HALF_A_DAY for halves in (0, 1, -1, 2) if start >= AN_HOUR)
        return next((each for each in readings if 0 <= each < length + A_MOMENT), time - start)

    for events in log.events.values():
        events[:] = [Event(since(at), None if stop is None else since(stop), origin) for at, stop, origin in events]


def _settle_length(logs: Sequence[Log], plan: Plan, timing: Timing) -> None:
    """Of one session. Lengths that still disagree after this are a stop."""
    length, own = length_of(logs, timing), [log.length or 0 for log in logs]
    if not timing.session_length and len(logs) > 1:
        if length - min(own) > LENGTHS_MAY_DIFFER:
            if not (plan.sessions.time_both_watched and min(own)):
                return
            length = min(own)
            logs[0].adjusted["cut"] = 1
        overshoot = length % timing.interval
        if all(log.measured_by for log in logs) and overshoot < min(A_MOMENT, length):
            length -= overshoot
    for log in logs:
        log.length = log.length and min(log.length, length)


def _within(event: Event, length: int, *, is_an_episode: bool) -> Event | None:
    """The part of it that lies in the session."""
    has_ended = (_last_moment(event) <= 0) if is_an_episode and event.stop is not None else True
    if event.start >= length + A_MOMENT or (event.start < 0 and has_ended):
        return None
    start, stop = (None if time is None else min(max(time, 0), length) for time in (event.start, event.stop))
    return Event(start or 0, stop, event.origin)


def _fit_events(logs: Sequence[Log], timing: Timing) -> list[tuple[Event, int]]:
    """Gives those that lie outside the session each with the session's length."""
    length, outside = length_of(logs, timing), []
    is_cut = bool(logs[0].adjusted["cut"])
    for log in logs if length else ():
        for behavior, events in log.events.items():
            fitted: list[Event | None] = []
            for event in events:
                if event.start < 0 or _last_moment(event) >= length + A_MOMENT:
                    if not is_cut or event.start < 0:
                        outside.append((event, length))
                    log.adjusted["outside"] += not is_cut
                elif _last_moment(event) > length:
                    log.adjusted["late"] += 1
                else:
                    fitted.append(event)
                    continue
                fitted.append(_within(event, length, is_an_episode=timing.are_episodes[behavior]))
            events[:] = filter(None, fitted)
    return outside


def _refuse_outside(outside: Sequence[tuple[Event, int]], stops: Stops, *, has_a_start: bool, are_all: bool) -> None:
    event, length = outside[0]
    if event.start < 0:
        problem = f"This is {seconds_in_words(-event.start)} before the session's start."
    else:
        problem = (
            f"This is at {seconds_in_words(_last_moment(event))}{' from the start' * has_a_start}, "
            f"but the session ends at {seconds_in_words(length)}."
        )
    where_it_began = say(
        "Check {session_start}, and write it and the times alike: a time of day needs its seconds, as in 9:05:00. "
        "Where sessions start at different times, name a column of those with {data.start_column}."
        if has_a_start
        else "If these are times of day, or places in a longer video, say where the session began with {session_start}."
    )
    advice: Advice = [where_it_began, "If it is a slip, correct it, or the session's length.", EXCLUDE_IT]
    leave = Answer("Compare only what lies within each session.", {"data.only_within_session": "yes"})
    for each, _ in outside:
        stops.add("noninteger_count", each.origin.place, problem, advice, [] if are_all else [leave], cause="outside")


def _first_and_last(logs: Sequence[Log]) -> tuple[int, int]:
    return min(event.start for event in _events(logs)), max(map(_last_moment, _events(logs)))


def _is_coded_in_part(logs: Sequence[Log], timing: Timing) -> bool:
    """A length that a video or a column gives is doubted sooner than one that the analyst typed."""
    (first, last), length = _first_and_last(logs), length_of(logs, timing)
    is_a_records_length = any(log.length == length for log in logs)
    return length >= SHORTEST_DOUBTED and (last - first) * (3 if is_a_records_length else 10) <= length


def _doubt_the_length(sessions: Sequence[Sequence[Log]], timing: Timing, stops: Stops) -> None:
    """Time that nobody coded would count as agreement."""
    compared = [logs for logs in sessions if len(logs) > 1 and _events(logs) and logs[0].measured_by != "timer"]
    events = [event for logs in compared for event in _events(logs)]
    fewest = FEWEST_IN_PART_OF_A_VIDEO if any(logs[0].length for logs in compared) else FEWEST_IN_PART_OF_A_SESSION
    if len(events) < fewest or not all(_is_coded_in_part(logs, timing) for logs in compared):
        return
    first, last = _first_and_last(compared[0])
    problem = (
        f"This session lasts {seconds_in_words(length_of(compared[0], timing))}, but all its events lie between "
        f"{seconds_in_words(first)} and {seconds_in_words(last)}."
    )
    advice: Advice = [
        "Time that nobody coded would count as agreement.",
        say("If only a part was coded, give where it began as {session_start}, and its {session_length}."),
        "A time of day needs its seconds, as in 9:05:00.",
    ]
    throughout = Answer("The observers watched all of it.", {"data.watched_throughout": "yes"})
    stops.add("columns", compared[0][0].origin.source.place(), problem, advice, [throughout])


def settle(logs: Sequence[Log], plan: Plan, timing: Timing, stops: Stops) -> None:
    sessions, outside, is_emptied = sessions_in(logs), list[tuple[Event, int]](), False
    for own in sessions:
        for log in own:
            _count_from_the_start(log, timing)
        _settle_length(own, plan, timing)
        count, beyond = len(_events(own)), _fit_events(own, timing)
        has_lost_all = bool(beyond) and count >= FEWEST_IN_PART_OF_A_VIDEO and not _events(own)  # likely a wrong start
        outside += beyond if has_lost_all or not plan.sessions.only_within_session else ()
        is_emptied |= has_lost_all
    if outside:
        has_a_start = any(log.start is not None for log in logs)
        _refuse_outside(outside, stops, has_a_start=has_a_start, are_all=is_emptied or not _events(logs))
    elif not (plan.sessions.watched_throughout or plan.data.every_id_is_a_unit):
        _doubt_the_length(sessions, timing, stops)
