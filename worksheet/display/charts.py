"""The geometry of the charts, in points. Floats are for position only; every printed figure is exact."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from ..common.rounding import decimal
from ..common.text import counted, number, shorten
from ..methods.fleiss.record import FleissResult
from ..methods.ioa.result import INDEX_NAMES, IoaResult, Session
from ..methods.results import Share, View
from .digits import Digits
from .measure import fitted, width_of

FONT = 8.5
MOST_BARS = 12


class Label(NamedTuple):
    x: float
    y: float
    text: str


class Bar(NamedTuple):
    y: float
    length: float
    label: str
    text: str
    strong: bool


@dataclass
class Bars:
    alt: str
    width: float
    height: float
    left: float
    track: float
    bars: list[Bar]


def _bars(title: str, items: Sequence[tuple[str, Fraction | None, str]], strong: int | None = None) -> Bars:
    width, pitch = 245, 17 if len(items) <= 7 else 12.5
    left = min(128, max(width_of(label, FONT) for label, _, _ in items) + 1) + 6
    track = width - left - max(width_of(text, FONT) for _, _, text in items) - 6
    bars = [
        Bar(row * pitch + 2, track * float(share or 0), fitted(label, left - 6, FONT), text, strong in (None, row))
        for row, (label, share, text) in enumerate(items)
    ]
    alt = f"{title}: " + "; ".join(f"{shorten(label)}, {text}" for label, _, text in items)
    return Bars(alt, width, len(items) * pitch, left, track, bars)


def proportions(categories: Sequence[Share], show: Digits) -> Bars:
    items = [(each.label, each.proportion) for each in categories]
    if len(items) > MOST_BARS:
        items.sort(key=lambda item: -item[1])
        rest = items[MOST_BARS - 1 :]
        items[MOST_BARS - 1 :] = [(f"{len(rest)} others", sum((share for _, share in rest), Fraction(0)))]
    return _bars("Share of all ratings", [(label, share, show.percent(share)) for label, share in items])


def spread(result: FleissResult) -> Bars:
    levels = Counter({decimal(level.agreement, 4): level.units for level in result.spread})
    if len(result.spread) > MOST_BARS or len(levels) < len(result.spread):
        levels = Counter()
        for level in result.spread:
            tenth = math.floor(level.agreement * 10)
            levels["1" if tenth == 10 else f"{tenth / 10} to under {(tenth + 1) / 10}"] += level.units
    items = [(name, Fraction(n, result.unit_count), counted(n, "unit")) for name, n in reversed(levels.items())]
    return _bars("Units at each level of pair agreement", items)


def indices(result: IoaResult, show: Digits) -> Bars:
    items = [(INDEX_NAMES[index], value, show.percent(value)) for index, value in result.shown_indices.items()]
    return _bars("Agreement by each index", items, strong=list(result.shown_indices).index(result.primary_index))


@dataclass
class Plot:
    """Axes from (left, bottom) to (right, top)."""

    alt: str
    width: float
    height: float
    left: float
    right: float
    top: float
    bottom: float
    x_ticks: list[Label]
    y_ticks: list[Label]
    lines: list[list[tuple[float, float]]]
    points: list[Label]
    labels: list[Label]
    level: Label | None
    dividers: list[float]


def _spaced(positions: Sequence[float], gap: float, lowest: float, highest: float) -> list[float]:
    """Sorted positions, pushed apart until they are `gap` from each other."""
    gap = min(gap, (highest - lowest) / len(positions))
    spaced: list[float] = []
    for position in positions:
        spaced.append(max(position, spaced[-1] + gap if spaced else lowest))
    return [min(position, highest - gap * (len(spaced) - 1 - at)) for at, position in enumerate(spaced)]


def prevalence_views(result: FleissResult) -> list[tuple[str, str, View]]:
    """(letter on the chart, name, view), the result first."""
    views = result.sensitivity
    own = View(**{name: getattr(result, name) for name in View.model_fields})
    named = [("The result", own), ("Even shares", views.even_shares), ("Most concentrated", views.most_concentrated)]
    named += [(f"Scenario: {scenario.name}", scenario) for scenario in views.scenarios]
    if views.exclusions_restored:
        named.append(("Exclusions restored", views.exclusions_restored))
    return [(chr(ord("A") + at), name, view) for at, (name, view) in enumerate(named)]


def kappa_curve(result: FleissResult, show: Digits) -> Plot:
    left, right, top, bottom = 34, 238, 20, 126
    marked = sorted(
        (float(view.expected_agreement), float(view.coefficient), letter)
        for letter, _, view in prevalence_views(result)
        if view.coefficient is not None
    )
    floor = -0.5 if min(kappa for _, kappa, _ in marked) > -0.45 else -1

    def at(expected: float, kappa: float) -> tuple[float, float]:
        return left + (right - left) * expected, bottom - (bottom - top) * (kappa - floor) / (1 - floor)

    # Stepping along kappa, not P_e, keeps the steep end smooth.
    observed = float(result.observed_agreement)
    kappas = [observed - (observed - floor) * (step / 40) ** 2 for step in range(41)]
    curve = [at((observed - kappa) / (1 - kappa), kappa) for kappa in kappas] if observed < 1 else [at(0, 1), at(1, 1)]
    points = [Label(*at(expected, kappa), letter) for expected, kappa, letter in marked]
    callouts = _spaced([point.x for point in points], 13, left, right)
    return Plot(
        f"Kappa against expected agreement, with observed agreement held at {show.percent(result.observed_agreement)}. "
        "The lettered points are listed in the table of views.",
        245, 152, left, right, top, bottom,
        x_ticks=[Label(at(step / 4, 0)[0], bottom, f"{step / 4:g}") for step in range(5)],
        y_ticks=[Label(left, at(0, step / 2)[1], f"{step / 2:g}") for step in range(int(floor * 2), 3)],
        lines=[curve],
        points=points,
        labels=[Label(x, 8, point.text) for x, point in zip(callouts, points, strict=True)],
        level=Label(right, at(0, 0)[1], ""),
        dividers=[],
    )  # fmt: skip


def in_time_order(sessions: Sequence[Session]) -> list[Session]:
    """By number where every session has one, as a file sorted as text would put 10 before 2."""
    numbered = all(session.id.isdigit() for session in sessions)
    return sorted(sessions, key=lambda session: number(session.id) or 0) if numbered else list(sessions)


def by_session(result: IoaResult, threshold: Fraction | None, show: Digits) -> Plot:
    left, right, top, bottom = 40, 458, 18, 112
    sessions, primary = in_time_order(result.sessions), result.primary_index
    step = (right - left) / len(sessions)

    def y(share: Fraction | float) -> float:
        return bottom - (bottom - top) * float(share)

    lines, labels, dividers = [], [], []
    for phase, group in groupby(enumerate(sessions), key=lambda each: each[1].phase):
        values = [(left + step * (at + 0.5), session.indices[primary]) for at, session in group]
        start, end = values[0][0] - step / 2, values[-1][0] + step / 2
        labels.append(Label((start + end) / 2, 9, fitted(phase or "", end - start - 2, FONT)))
        dividers.append(end)
        # The line breaks at a phase change and at a session where the index is undefined.
        for _, run in groupby(values, key=lambda each: each[1] is None):
            lines.append([(x, y(value)) for x, value in run if value is not None])
    names = [fitted(session.id, 60, FONT) for session in sessions]
    every = math.ceil((max(width_of(name, FONT) for name in names) + 5) / step)
    overall = result.overall
    return Plot(
        f"{INDEX_NAMES[primary]} agreement by session, {show.span(overall.lowest, overall.highest)}. "
        "Each value is in the table of sessions.",
        505, 138, left, right, top, bottom,
        x_ticks=[Label(left + step * (at + 0.5), bottom, names[at]) for at in range(0, len(names), every)],
        y_ticks=[Label(left, y(part / 4), f"{25 * part}%") for part in range(5)],
        lines=[line for line in lines if len(line) > 1],
        points=[Label(*point, "") for line in lines for point in line],
        labels=[label for label in labels if label.text],
        level=None if threshold is None else Label(right, y(threshold), "Criterion"),
        dividers=dividers[:-1],
    )  # fmt: skip
