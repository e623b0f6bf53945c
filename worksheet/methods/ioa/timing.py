"""What only events can give: the indices of the times themselves, and how the result hangs on the choices made."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby, permutations

from ...agreement import events, ioa
from ...agreement.events import Span
from ...agreement.indices import INDICES, Index, Records
from ...observations.model import Timeline
from .record import SessionRecord
from .result import ClockShift, View
from .study import SeriesRecords

# In milliseconds.
OTHER_INTERVALS = (5_000, 10_000, 15_000, 30_000, 60_000)
OTHER_TOLERANCES = (500, 1_000, 2_000, 3_000, 5_000)
CLOSE_ENOUGH = 1_000
"""For a clock's shift, unless the tolerance is wider."""
FARTHEST_SHIFT = 60_000

FEWEST_GAINED = 4
LEAST_GAIN, LEAST_MATCHED = Fraction(1, 3), Fraction(2, 3)
"""Shares of a session's times. Chance alone seldom lets a shift do as well."""
MOST_INTERVALS_VIEWED = 500_000

Figure = Callable[[int, Timeline, list[Span], list[Span]], Fraction | None]
"""Of two observers' times in one session, at a length of interval or a tolerance."""


def _unmatched_in_their_intervals(timeline: Timeline, own: Sequence[int], others: Sequence[int]) -> list[int]:
    """In each interval, the earliest have a partner."""
    interval_of = partial(events.interval_of, length=timeline.length, interval=timeline.interval)
    partners = Counter(map(interval_of, others))
    left = []
    for interval, times in groupby(own, key=interval_of):
        left += list(times)[partners[interval] :]
    return left


def without_a_partner(timeline: Timeline, records: Sequence[list[Span]], tolerance: int | None) -> list[list[Span]]:
    if timeline.are_episodes:
        return [events.without(own, others) for own, others in permutations(records)]
    first, second = map(events.starts, records)
    if tolerance is None:
        left = [_unmatched_in_their_intervals(timeline, own, others) for own, others in permutations((first, second))]
    else:
        left = list(events.unmatched(first, second, tolerance))
    return [[(time, time) for time in own] for own in left]


def _at_interval(
    index: Index, interval: int, timeline: Timeline, first: list[Span], second: list[Span]
) -> Fraction | None:
    """An interval that touches an excluded one is left out."""
    bins = partial(events.per_interval, length=timeline.length, interval=interval, are_episodes=timeline.are_episodes)
    amounts = zip(bins(first), bins(second), bins(timeline.left_out, are_episodes=True), strict=True)
    return index.quotient(Records([(a, b) for a, b, left_out in amounts if not left_out])).value


def _at_tolerance(tolerance: int, _timeline: Timeline, first: list[Span], second: list[Span]) -> Fraction | None:
    return events.time_window(first, second, tolerance).value


def _compared(series: SeriesRecords) -> list[Timeline]:
    return [session.timeline for session in series.sessions if session.timeline and len(session.values) > 1]


def _views(series: SeriesRecords, figure: Figure, declared: int, others: Iterable[int]) -> Iterator[View]:
    for time in sorted({declared, *others}):
        by_session = []
        for timeline in _compared(series):
            first = timeline.spans[series.primary]
            seconds = (spans for name, spans in timeline.spans.items() if name != series.primary)
            by_session.append(ioa.mean_of(figure(time, timeline, first, second) for second in seconds))
        yield View(seconds=Fraction(time, 1000), mean=ioa.mean_of(by_session), is_declared=time == declared)


def by_interval_length(series: SeriesRecords) -> list[View]:
    index, timelines = INDICES[series.behavior.primary_index], _compared(series)
    if not timelines or index.form in ("totals", "times"):
        return []
    lengths = [each.length for each in timelines]
    others = (each for each in OTHER_INTERVALS if each < max(lengths) and sum(lengths) // each <= MOST_INTERVALS_VIEWED)
    return list(_views(series, partial(_at_interval, index), timelines[0].interval, others))


def by_tolerance(record: SessionRecord, series: SeriesRecords) -> list[View]:
    declared = record.tolerance_in_milliseconds
    if declared is None or series.behavior.recording != "count" or not _compared(series):
        return []
    return list(_views(series, _at_tolerance, declared, OTHER_TOLERANCES))


def _times(timelines: Sequence[Timeline], primary: str, second: str) -> list[tuple[list[int], list[int]]]:
    """The two observers' starts of each behavior, and their ends of each that is timed."""
    return [
        ([span[side] for span in each.spans[primary]], [span[side] for span in each.spans[second]])
        for each in timelines
        for side in ((0, 1) if each.are_episodes else (0,))
    ]


def clock_shifts(record: SessionRecord, study: Sequence[SeriesRecords], primary: str) -> Iterator[ClockShift]:
    """An observer has one clock for all the behaviors of a session, so they are looked at together."""
    within = max(CLOSE_ENOUGH, record.tolerance_in_milliseconds or 0)
    comparisons: dict[tuple[str | None, str, str], list[Timeline]] = {}
    for series, session in ((own, each) for own in study for each in own.sessions):
        for name in session.values:
            if name != primary and session.timeline:
                comparisons.setdefault((series.participant, session.id, name), []).append(session.timeline)
    for (participant, session_id, name), timelines in comparisons.items():
        times = _times(timelines, primary, name)
        most = max(sum(len(each[side]) for each in times) for side in (0, 1))
        matched = sum(events.pairs_within(first, second, within) for first, second in times)
        needed = max(Fraction(matched + FEWEST_GAINED), matched + LEAST_GAIN * most, LEAST_MATCHED * most)
        if needed > most:
            continue
        shift, if_shifted = events.best_shift(times, within, FARTHEST_SHIFT)
        if if_shifted >= needed:
            yield ClockShift(
                participant=participant,
                session=session_id,
                observer=name,
                seconds=Fraction(shift, 1000),
                within=Fraction(within, 1000),
                times=most,
                matched=matched,
                matched_if_shifted=if_shifted,
            )
