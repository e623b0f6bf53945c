"""Fleiss' kappa in words, tables and charts."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..common.rounding import UNDEFINED, decimal, probability
from ..common.text import counted
from ..methods.categorical.result import View
from ..methods.fleiss.record import FleissRecord
from ..methods.fleiss.result import FleissResult, NullTest
from ..observations.model import Observations
from ..statement.digits import Digits
from ..statement.rows import MOST_BARS
from .categorical.findings import disagreement_findings, kappa_summary
from .categorical.pages import proportions, unit_listing
from .charts import Bars, Label, bars
from .summary import Summary

CURVE_STEPS = 40
LEFT, RIGHT, TOP, BOTTOM = 34, 238, 20, 126
"""Of the curve's axes, in points."""


def _add_the_test(summary: Summary, test: NullTest) -> None:
    head, *rows = summary.tables[0]
    head += ["z", "p"]
    for row, own in zip(rows, test.categories, strict=True):
        row += [UNDEFINED, UNDEFINED] if own.p is None else [f"{own.z:.3f}", probability(own.p)]
    p = probability(test.p)
    relation = p if p.startswith("<") else f"= {p}"
    note = f"Test against chance: standard error {test.standard_error:.6f}, z = {test.z:.3f}, p {relation}"
    summary.notes.insert(0, note)


def summarize(result: FleissResult, show: Digits) -> Summary:
    findings = disagreement_findings(result, show, result.observers, result.observer_pairs)
    summary = kappa_summary(result, show, FleissRecord.NAME, f"{result.ratings_per_unit} ratings each", findings)
    head, *rows = summary.tables[0]
    head.append("Kappa")
    for row, category in zip(rows, result.categories, strict=True):
        row.append(show.coefficient(category.kappa))
    if result.null_test:
        _add_the_test(summary, result.null_test)
    return summary


def spread(result: FleissResult) -> Bars:
    levels = Counter({decimal(level.agreement, 4): level.units for level in result.spread})
    if len(result.spread) > MOST_BARS or len(levels) < len(result.spread):
        levels = Counter()
        for level in result.spread:
            tenth = math.floor(level.agreement * 10)
            levels["1" if tenth == 10 else f"{tenth / 10} to under {(tenth + 1) / 10}"] += level.units
    items = [(name, Fraction(n, result.unit_count), counted(n, "unit")) for name, n in reversed(levels.items())]
    return bars("Units at each level of pair agreement", items)


def prevalence_views(result: FleissResult) -> list[tuple[str, str, View]]:
    """(letter on the chart, name, view), the result first."""
    views = result.sensitivity
    own = View(**{name: getattr(result, name) for name in View.model_fields})
    named = [("The result", own), ("Even shares", views.even_shares), ("Most concentrated", views.most_concentrated)]
    named += [(f"Scenario: {scenario.name}", scenario) for scenario in views.scenarios]
    if views.exclusions_restored:
        named.append(("Exclusions restored", views.exclusions_restored))
    return [(chr(ord("A") + at), name, view) for at, (name, view) in enumerate(named)]


@dataclass
class KappaCurve:
    alt: str
    x_ticks: list[Label]
    y_ticks: list[Label]
    zero: float
    line: list[tuple[float, float]]
    points: list[Label]
    callouts: list[float]
    """Where each point's letter stands, above the axes."""
    width, height, frame = 245, 152, (LEFT, RIGHT, TOP, BOTTOM)


def _spread_out(positions: Sequence[float]) -> list[float]:
    """Sorted positions, pushed apart until each has room for a letter."""
    gap = min(13, (RIGHT - LEFT) / len(positions))
    spaced: list[float] = []
    for position in positions:
        spaced.append(max(position, spaced[-1] + gap if spaced else LEFT))
    return [min(position, RIGHT - gap * (len(spaced) - 1 - at)) for at, position in enumerate(spaced)]


def kappa_curve(result: FleissResult, show: Digits) -> KappaCurve:
    marked = sorted(
        (float(view.expected_agreement), float(view.coefficient), letter)
        for letter, _, view in prevalence_views(result)
        if view.coefficient is not None
    )
    floor = -0.5 if min(kappa for _, kappa, _ in marked) > -0.45 else -1

    def at(expected: float, kappa: float) -> tuple[float, float]:
        return LEFT + (RIGHT - LEFT) * expected, BOTTOM - (BOTTOM - TOP) * (kappa - floor) / (1 - floor)

    # Stepping along kappa, not P_e, keeps the steep end smooth.
    observed = float(result.observed_agreement)
    kappas = [observed - (observed - floor) * (step / CURVE_STEPS) ** 2 for step in range(CURVE_STEPS + 1)]
    curve = [at((observed - kappa) / (1 - kappa), kappa) for kappa in kappas] if observed < 1 else [at(0, 1), at(1, 1)]
    points = [Label(*at(expected, kappa), letter) for expected, kappa, letter in marked]
    return KappaCurve(
        f"Kappa against expected agreement, with observed agreement held at {show.percent(result.observed_agreement)}. "
        "The lettered points are listed in the table of views.",
        x_ticks=[Label(at(step / 4, 0)[0], BOTTOM, f"{step / 4:g}") for step in range(5)],
        y_ticks=[Label(LEFT, at(0, step / 2)[1], f"{step / 2:g}") for step in range(int(floor * 2), 3)],
        zero=at(0, 0)[1],
        line=curve,
        points=points,
        callouts=_spread_out([point.x for point in points]),
    )


def page_parts(
    record: FleissRecord, observations: Observations, result: FleissResult, show: Digits
) -> dict[str, object]:
    rows = record.count_table(observations, observations.included)
    return {
        "proportions": proportions(result.categories, show),
        "units": unit_listing(observations, rows, record.labels, agreement=True),
        "spread": spread(result),
        "kappa_curve": kappa_curve(result, show),
        "prevalence_views": prevalence_views(result),
    }
