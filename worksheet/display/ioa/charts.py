"""Sessions as the field charts them: lines between phases, and a line for each condition that alternates."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from string import ascii_uppercase
from typing import Literal, NamedTuple

from ...common.rounding import plain
from ...methods.ioa.result import Recorded, Series
from ...methods.ioa.stretches import Block, blocks
from ...statement.digits import Digits
from ..charts import CHART_FONT, Label
from ..measure import fitted, width_of
from .levels import level_name

# In points.
WIDTH, LEFT, RIGHT, TOP = 505, 44, 460, 17
LEVELS_HEIGHT, AGREEMENT_HEIGHT = 150, 100
LEGEND_LINE = 11
LONGEST_TICK = 60
MOST_TICKS = 12
MOST_SESSIONS_MARKED = 80
Point = tuple[float, float]
Panel = Literal["alone", "upper", "lower"]
"""Of two, only the upper one names the phases, and only the lower one the sessions."""
_SHAPES: tuple[tuple[Point, ...], ...] = (
    tuple((math.cos(step * math.pi / 6), math.sin(step * math.pi / 6)) for step in range(12)),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.2), (1.15, 0.9), (-1.15, 0.9)),
    ((0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0)),
    ((0, 1.2), (1.15, -0.9), (-1.15, -0.9)),
    ((-1.2, 0), (0.9, -1.15), (0.9, 1.15)),
    ((1.2, 0), (-0.9, -1.15), (-0.9, 1.15)),
    ((-1, -1.1), (1, -1.1), (-1, 1.1), (1, 1.1)),
)


class Marker(NamedTuple):
    x: float
    y: float
    shape: int
    radius: float

    @property
    def outline(self) -> str:
        shape = _SHAPES[self.shape % len(_SHAPES)]
        corners = (f"{self.x + self.radius * x:.1f} {self.y + self.radius * y:.1f}" for x, y in shape)
        return f"M{'L'.join(corners)}Z"


@dataclass
class SessionChart:
    alt: str
    x_title: str
    y_title: str
    height: float
    frame: tuple[float, ...]
    width: float = WIDTH
    x_ticks: list[Label] = field(default_factory=list)
    y_ticks: list[Label] = field(default_factory=list)
    phase_lines: list[float] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    """Of the phases, above them."""
    legend: list[Label] = field(default_factory=list)
    lines: list[list[Point]] = field(default_factory=list)
    filled: list[Marker] = field(default_factory=list)
    hollow: list[Marker] = field(default_factory=list)
    criterion: float | None = None
    caption: str = ""


def _condition_of(session: Recorded) -> str:
    return session.condition or session.phase or ""


def _paths(block: Block) -> list[list[Recorded]]:
    names = dict.fromkeys(map(_condition_of, block.sessions))
    return [[each for each in block.sessions if _condition_of(each) == name] for name in names]


class _Axes:
    """What the two charts of a series share: each session's place, the phases, and a shape for each condition."""

    def __init__(self, sessions: Sequence[Recorded], highest: Fraction, height: int, panel: Panel) -> None:
        self.sessions, self.highest, self.bottom, self.panel = sessions, highest, TOP + height, panel
        self.step = (RIGHT - LEFT) / len(sessions)
        self.x = {session.id: LEFT + self.step * (at + 0.5) for at, session in enumerate(sessions)}
        self.blocks = blocks(sessions)
        alternating = (each for block in self.blocks if len(_paths(block)) > 1 for each in block.sessions)
        self.shapes = {name: at for at, name in enumerate(dict.fromkeys(map(_condition_of, alternating)))}
        self.radius = 2.8 if len(sessions) <= MOST_SESSIONS_MARKED else 1.1
        self.height = self.bottom + (9 if panel == "upper" else 27)
        self._legend_at = (float(LEFT), self.height - 2.5 + LEGEND_LINE)

    def y(self, value: Fraction) -> float:
        return self.bottom - (self.bottom - TOP) * float(value / self.highest)

    def marker(self, session: Recorded, value: Fraction, grown: float = 0) -> Marker:
        shape = self.shapes.get(_condition_of(session), 0)
        return Marker(self.x[session.id], self.y(value), shape, self.radius + grown)

    def explain(self, chart: SessionChart, words: str, markers: list[Marker] | None = None, shape: int = 0) -> None:
        """Adds an entry to the legend, with a marker of the kind that `markers` holds."""
        words, (x, y) = fitted(words, WIDTH - LEFT - 12, CHART_FONT), self._legend_at
        width = width_of(words, CHART_FONT) + (0 if markers is None else 9)
        if x + width > WIDTH:
            x, y = LEFT, y + LEGEND_LINE
        if markers is not None:
            markers.append(Marker(x + 3, y - 2.8, shape, 2.5))
        chart.legend.append(Label(x + (0 if markers is None else 9), y, words))
        chart.height, self._legend_at = y + 3, (x + width + 12, y)

    def _name_the_phases(self, chart: SessionChart) -> None:
        """By letters, which the legend explains, where a name would not fit above its sessions."""
        named = [(block.sessions, block.sessions[0].phase or "") for block in self.blocks if not block.alternates]
        fit = all(width_of(name, CHART_FONT) + 3 < self.step * len(sessions) for sessions, name in named)
        letters = {} if fit else dict(zip(dict.fromkeys(name for _, name in named), ascii_uppercase, strict=False))
        for sessions, name in named:
            text = name if fit else letters.get(name, "")
            if text and width_of(text, CHART_FONT) + 1 < self.step * len(sessions):
                chart.labels.append(Label((self.x[sessions[0].id] + self.x[sessions[-1].id]) / 2, 8, text))
        for name, letter in letters.items():
            self.explain(chart, f"{letter} = {name}")

    def _name_the_sessions(self, chart: SessionChart) -> None:
        names = [str(each.date or each.id.removeprefix(f"{each.phase} ")) for each in self.sessions]
        fit = max(width_of(name, CHART_FONT) for name in names) <= LONGEST_TICK
        names = names if fit else [str(at + 1) for at in range(len(names))]
        room = max(width_of(name, CHART_FONT) for name in names) + 5
        for at in range(0, len(names), math.ceil(max(room / self.step, len(names) / MOST_TICKS))):
            name = "" if self.panel == "upper" else names[at]
            chart.x_ticks.append(Label(self.x[self.sessions[at].id], self.bottom, name))
        if self.panel != "upper":
            chart.x_title = "Session" if fit else "Sessions, in order"

    def chart(self, alt: str, y_title: str, is_share: bool) -> SessionChart:
        chart = SessionChart(alt, "", y_title, self.height, (LEFT, RIGHT, TOP, self.bottom))
        self._name_the_sessions(chart)
        for value in (self.highest * Fraction(quarters, 4) for quarters in range(5)):
            chart.y_ticks.append(Label(LEFT, self.y(value), f"{plain(value * 100)}%" if is_share else plain(value)))
        chart.phase_lines = [self.x[block.sessions[0].id] - self.step / 2 for block in self.blocks[1:]]
        if self.panel != "lower":
            self._name_the_phases(chart)
            for name, shape in self.shapes.items():
                self.explain(chart, name, chart.filled, shape)
        return chart

    def draw(self, chart: SessionChart, values: Mapping[str, Fraction | None]) -> None:
        """A line passes over a session that is not in `values`, and breaks at one whose value is undefined."""
        for path in (path for block in self.blocks for path in _paths(block)):
            points = [(each, values[each.id]) for each in path if each.id in values]
            for _, run in groupby(points, key=lambda point: point[1] is None):
                markers = [self.marker(each, value) for each, value in run if value is not None]
                chart.lines += [[(each.x, each.y) for each in markers]] if len(markers) > 1 else []
                chart.filled += markers


def agreement_chart(series: Series, show: Digits, panel: Panel) -> SessionChart:
    axes, overall = _Axes(series.all_sessions, Fraction(1), AGREEMENT_HEIGHT, panel), series.overall
    alt = f"{series.index.title} agreement by session, {show.span(overall.lowest, overall.highest)}."
    chart = axes.chart(f"{alt} Each value is in the table of sessions.", "Agreement", is_share=True)
    chart.criterion = None if show.criterion is None else axes.y(show.criterion)
    axes.draw(chart, {session.id: session.indices[series.primary_index] for session in series.sessions})
    if axes.shapes:  # lines for each condition would only cross here
        chart.lines = []
    return chart


def _round_top(highest: Fraction) -> Fraction:
    """The least value at or above it whose quarters are round numbers."""
    scale = 10 ** max(0, len(str(math.ceil(highest))) - 2)
    return Fraction(next(top for top in (4, 8, 12, 16, 20, 40, 60, 80, 100) if top * scale >= highest) * scale)


def levels_chart(series: Series, names: Sequence[str], panel: Panel = "alone") -> SessionChart:
    """`names` are the primary observer's, and the second's."""
    seconds = [(own.id, each.level) for own in series.sessions for each in own.comparisons if each.level is not None]
    levels = [*(level for _, level in seconds), *(each.level or Fraction(0) for each in series.all_sessions)]
    is_share, name = series.how.is_a_share, level_name(series)
    axes = _Axes(series.all_sessions, Fraction(1) if is_share else _round_top(max(levels)), LEVELS_HEIGHT, panel)
    alt = f"Each observer's own result by session, in {name}. The table of sessions has the values."
    chart = axes.chart(alt, fitted(name[0].upper() + name[1:], LEVELS_HEIGHT, CHART_FONT), is_share)
    chart.caption = f"Filled: {names[0]}. Open: {names[1]}."
    axes.draw(chart, {each.id: each.level for each in series.all_sessions})
    by_id = {each.id: each for each in series.all_sessions}
    chart.hollow = [axes.marker(by_id[session], level, grown=1.5) for session, level in seconds]
    return chart
