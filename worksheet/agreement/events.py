"""Two observers' events and episodes on one clock. Every time is in whole milliseconds, and every list in order."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from statistics import median_low

from .ioa import Quotient

Span = tuple[int, int]
"""From its start up to its end. An event ends where it starts."""

MOST_NEIGHBOURS = 25
SHIFTS_TRIED = 5


def intervals_in(length: int, interval: int) -> int:
    """A short last interval counts as one."""
    return -(-length // interval)


def interval_of(time: int, length: int, interval: int) -> int:
    """An event at the session's very end falls in the last."""
    return min(time, length - 1) // interval


def per_interval(spans: Sequence[Span], length: int, interval: int, *, are_episodes: bool) -> list[int]:
    """The milliseconds of episodes in each interval, or else the number of events."""
    amounts = [0] * intervals_in(length, interval)
    for start, stop in spans:
        if not are_episodes:
            amounts[interval_of(start, length, interval)] += 1
            continue
        for at in range(start // interval, intervals_in(stop, interval)):
            amounts[at] += min(stop, (at + 1) * interval) - max(start, at * interval)
    return amounts


def unmatched(first: Sequence[int], second: Sequence[int], tolerance: int) -> tuple[list[int], list[int]]:
    """What is left of each after the most one-to-one pairs. Pairing the earliest two that fit never loses a pair."""
    left: tuple[list[int], list[int]] = ([], [])
    a = b = 0
    while a < len(first) and b < len(second):
        if abs(first[a] - second[b]) <= tolerance:
            a, b = a + 1, b + 1
        elif first[a] < second[b]:
            left[0].append(first[a])
            a += 1
        else:
            left[1].append(second[b])
            b += 1
    return [*left[0], *first[a:]], [*left[1], *second[b:]]


def pairs_within(first: Sequence[int], second: Sequence[int], tolerance: int) -> int:
    return len(first) - len(unmatched(first, second, tolerance)[0])


def starts(spans: Sequence[Span]) -> list[int]:
    return [start for start, _ in spans]


def time_window(first: Sequence[Span], second: Sequence[Span], tolerance: int) -> Quotient:
    pairs = pairs_within(starts(first), starts(second), tolerance)
    return Quotient(pairs, len(first) + len(second) - pairs)


def without(spans: Sequence[Span], others: Sequence[Span]) -> list[Span]:
    """The parts of the spans that none of the others covers."""
    parts, at = [], 0
    for start, stop in spans:
        while at < len(others) and others[at][0] < stop:
            if others[at][0] > start:
                parts.append((start, others[at][0]))
            start = max(start, others[at][1])
            if others[at][1] > stop:
                break
            at += 1
        if start < stop:
            parts.append((start, stop))
    return parts


def time_in(spans: Sequence[Span]) -> int:
    return sum(stop - start for start, stop in spans)


def overlap(first: Sequence[Span], second: Sequence[Span]) -> Quotient:
    only_first = time_in(without(first, second))
    return Quotient(time_in(first) - only_first, only_first + time_in(second))


def best_shift(
    records: Sequence[tuple[Sequence[int], Sequence[int]]], tolerance: int, farthest: int
) -> tuple[int, int]:
    """What to add to the second clock for the most pairs, and their number. `records` has an entry for each behavior.

    Only the shifts around which the most gaps between the two observers' events lie are tried.
    """
    gaps = []
    for first, second in records:
        for time in second:
            at = bisect_left(first, time)
            near = first[max(0, at - MOST_NEIGHBOURS) : at + MOST_NEIGHBOURS]
            gaps += [other - time for other in near if abs(other - time) <= farthest]
    gaps.sort()
    windows = [(at, bisect_right(gaps, gap + 2 * tolerance)) for at, gap in enumerate(gaps)]
    fullest = sorted(windows, key=lambda window: window[0] - window[1])[:SHIFTS_TRIED]
    shifts = sorted({0, *(median_low(gaps[start:end]) for start, end in fullest)}, key=abs)

    def pairs(shift: int) -> int:
        return sum(pairs_within(first, [time + shift for time in second], tolerance) for first, second in records)

    return max(((shift, pairs(shift)) for shift in shifts), key=lambda each: each[1])
