"""Two observers' events on one axis, with what has no partner marked and listed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ...agreement import events
from ...agreement.events import Span
from ...common.rounding import clock
from ...common.text import listed
from ...methods.ioa.result import Session
from ...methods.ioa.timing import without_a_partner
from ...observations.model import Timeline
from ..charts import CHART_FONT, Label
from ..measure import fitted

# In points.
WIDTH, LEFT, RIGHT, HEIGHT = 505, 72, 488, 50
LANES = (7, 21)
LANE_HEIGHT = 8
THINNEST = 0.6

MOST_TICKS = 6
TICK_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400)
"""In seconds."""
MOST_TIMES_LISTED = 40

Box = tuple[float, float, float]
"""Its left, its top and its width."""


@dataclass
class TimelineChart:
    session: Session
    alt = "Both observers' events. Those with no partner are listed below."
    width, height, frame = WIDTH, HEIGHT, (LEFT, RIGHT, LANE_HEIGHT)
    names: list[Label] = field(default_factory=list)
    ticks: list[Label] = field(default_factory=list)
    differing: list[tuple[float, float]] = field(default_factory=list)
    """The left and the width of each run of intervals in which the records differ."""
    matched: list[Box] = field(default_factory=list)
    alone: list[Box] = field(default_factory=list)
    pointers: list[tuple[float, float, int]] = field(default_factory=list)
    """The tip of a triangle at each that is alone, and the way to its base."""
    lists: list[str] = field(default_factory=list)


def _differing(timeline: Timeline, records: Sequence[list[Span]]) -> Iterator[Span]:
    interval, at = timeline.interval, 0
    first, second = (
        events.per_interval(own, timeline.length, interval, are_episodes=timeline.are_episodes) for own in records
    )
    for differs, run in groupby(a != b for a, b in zip(first, second, strict=True)):
        start, at = at, at + len(list(run))
        if differs:
            yield start * interval, min(at * interval, timeline.length)


def _in_words(name: str, alone: Sequence[Span]) -> str:
    longest_first = sorted(alone, key=lambda span: span[0] - span[1])
    times = [
        clock(start) + (f"–{clock(stop)}" if stop > start else "")
        for start, stop in sorted(longest_first[:MOST_TIMES_LISTED])
    ]
    more = [f"{len(alone) - len(times):,} more"] if len(alone) > len(times) else []
    return f"Only {name}: {listed([*times, *more], MOST_TIMES_LISTED + 1)}."


def timeline_chart(
    session: Session, timeline: Timeline, names: tuple[str, str], tolerance: int | None
) -> TimelineChart:
    def x(time: int) -> float:
        return LEFT + (RIGHT - LEFT) * time / timeline.length

    def box(span: Span, top: float) -> Box:
        return round(x(span[0]), 1), top, round(max(THINNEST, x(span[1]) - x(span[0])), 1)

    records = [timeline.spans[name] for name in names]
    chart = TimelineChart(session)
    step = 1000 * next((each for each in TICK_STEPS if 1000 * each * MOST_TICKS >= timeline.length), TICK_STEPS[-1])
    chart.ticks = [Label(x(time), HEIGHT - 2, clock(time)) for time in range(0, timeline.length + 1, step)]
    chart.differing = [(x(start), x(stop) - x(start)) for start, stop in _differing(timeline, records)]
    unmatched = without_a_partner(timeline, records, tolerance)
    for name, top, own, alone in zip(names, LANES, records, unmatched, strict=True):
        is_upper = top == LANES[0]
        chart.names.append(Label(0, top + 7, fitted(name, LEFT - 6, CHART_FONT)))
        chart.matched += dict.fromkeys(box(span, top) for span in own)
        chart.alone += dict.fromkeys(box(span, top) for span in alone)
        middles = dict.fromkeys(round((x(start) + x(stop) + THINNEST) / 2, 1) for start, stop in alone)
        chart.pointers += [(at, top - 0.5, -4) if is_upper else (at, top + LANE_HEIGHT + 0.5, 4) for at in middles]
        chart.lists += [_in_words(name, alone)] if alone else []
    return chart
