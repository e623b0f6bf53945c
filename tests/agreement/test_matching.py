"""Matching, overlap and binning, against methods that try everything."""

from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from worksheet.agreement import events

TIMES = st.lists(st.integers(0, 40), max_size=7).map(sorted)
EPISODES = (
    st.lists(st.integers(0, 40), max_size=10).map(sorted).map(lambda at: list(zip(at[::2], at[1::2], strict=False)))
)


def most_pairs(first, second, tolerance):
    @cache
    def best(at, free):
        if at == len(first):
            return 0
        near = (other for other in free if abs(first[at] - second[other]) <= tolerance)
        return max([best(at + 1, free), *(1 + best(at + 1, free - {other}) for other in near)])

    return best(0, frozenset(range(len(second))))


def moments(episodes):
    return {moment for start, stop in episodes for moment in range(start, stop)}


@given(TIMES, TIMES, st.integers(0, 8))
def test_the_matching_is_the_largest(first, second, tolerance):
    pairs, left = most_pairs(first, second, tolerance), events.unmatched(first, second, tolerance)
    assert (len(left[0]), len(left[1])) == (len(first) - pairs, len(second) - pairs)
    assert most_pairs(*left, tolerance) == 0


@given(EPISODES, EPISODES)
def test_overlap_is_that_of_the_moments(first, second):
    assert events.overlap(first, second) == (
        len(moments(first) & moments(second)),
        len(moments(first) | moments(second)),
    )
    assert moments(events.without(first, second)) == moments(first) - moments(second)


@given(EPISODES, st.integers(1, 50))
def test_each_moment_falls_in_its_interval(episodes, interval):
    expected = [len(moments(episodes) & set(range(start, start + interval))) for start in range(0, 40, interval)]
    assert events.per_interval(episodes, 40, interval, are_episodes=True) == expected


def test_events_at_the_edges():
    times = [(time, time) for time in (0, 9_999, 10_000, 20_000, 25_000)]
    assert events.per_interval(times, 25_000, 10_000, are_episodes=False) == [2, 1, 2]
    assert events.per_interval(times[:4], 20_000, 10_000, are_episodes=False) == [2, 2]


@given(st.sets(st.integers(0, 200), min_size=3, max_size=20), st.integers(-40, 40))
def test_a_clock_that_is_off_is_found(seconds, late):
    first = [1000 * each for each in sorted(seconds)]
    assert events.best_shift([(first, [time + 1000 * late for time in first])], 0, 60_000) == (-1000 * late, len(first))
