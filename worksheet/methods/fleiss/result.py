"""The result of Fleiss' kappa."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from ...agreement import fleiss, sensitivity
from ...agreement.chance import Counts, landis_koch_label
from ...observations.model import Observations
from ...observations.views import CountRow, count_table
from ...record.parts import Criterion
from ..categorical.result import (
    KappaResult,
    Observer,
    ObserverPair,
    Share,
    View,
    observer_figures,
    observer_pairs,
    ratings_of,
    review,
    shares,
)
from ..results import Exact, Figures
from .record import FleissRecord


class UnitRow(Figures):
    id: str
    counts: list[int]
    agreement: Exact


class CategoryFigures(Share):
    squared_proportion: Exact
    kappa: Exact | None


class Level(Figures):
    agreement: Exact
    units: int


class CategoryTest(Figures):
    label: str
    z: float | None
    p: float | None


class NullTest(Figures):
    variance: Exact
    standard_error: float
    z: float
    p: float
    categories: list[CategoryTest]


class ScenarioView(View):
    name: str
    keeps_row_patterns: bool


class RestoredView(View):
    unit_count: int


class Range(Figures):
    lowest: Exact | None
    highest: Exact | None
    lowest_units: list[str]
    highest_units: list[str]
    crosses_criterion: bool | None
    """Whether some case has another outcome than the result. Null without a criterion on the coefficient."""


class Sensitivity(Figures):
    even_shares: View
    most_concentrated: View
    scenarios: list[ScenarioView]
    exclusions_restored: RestoredView | None
    without_one_unit: Range
    one_rating_changed: Range
    gwet_ac1: Exact | None
    conger_kappa: Exact | None


class FleissResult(KappaResult):
    ratings_per_unit: int
    sum_of_unit_agreement: Exact
    units: list[UnitRow]
    spread: list[Level]
    categories: list[CategoryFigures]
    null_test: NullTest | None
    sensitivity: Sensitivity
    observers: list[Observer]
    observer_pairs: list[ObserverPair]


def _range(
    cases: Iterable[sensitivity.Case], rows: Sequence[CountRow], kappa: Fraction, criterion: Criterion | None
) -> Range:
    found = sensitivity.rows_by_kappa(cases)
    lowest, highest = min(found, default=None), max(found, default=None)

    def units_giving(figure: Fraction | None) -> list[str]:
        return [] if figure is None else [rows[index].unit.id for index in sorted(found[figure])]

    crosses = None
    if criterion and criterion.measure == "coefficient":
        crosses = len({criterion.met_by(each) for each in (lowest, kappa, highest)} - {None}) > 1
    return Range(
        lowest=lowest,
        highest=highest,
        lowest_units=units_giving(lowest),
        highest_units=units_giving(highest),
        crosses_criterion=crosses,
    )


def _null_test(whole: fleiss.Sums, kappa: Fraction, categories: Sequence[CategoryFigures]) -> NullTest:
    variance = fleiss.null_variance(whole.units, whole.ratings_per_unit, [each.proportion for each in categories])
    of_category = fleiss.category_null_variance(whole.units, whole.ratings_per_unit)
    tests = []
    for category in categories:
        z, p = (None, None) if category.kappa is None else fleiss.z_and_p(category.kappa, of_category)
        tests.append(CategoryTest(label=category.label, z=z, p=p))
    z, p = fleiss.z_and_p(kappa, variance)
    return NullTest(variance=variance, standard_error=math.sqrt(variance), z=z, p=p, categories=tests)


def _restored(observations: Observations, counts: Counts, m: int) -> RestoredView | None:
    excluded = count_table(observations, observations.excluded, len(counts[0]))
    whole_rows = [row.counts for row in excluded if row.unit.sound and sum(row.counts) == m]
    if not whole_rows:
        return None
    return RestoredView.of(fleiss.agreement([*counts, *whole_rows]), unit_count=len(whole_rows))


def every_figure(observations: Observations, labels: Sequence[str], criterion: Criterion | None = None) -> FleissResult:
    """Every figure that a sound table supports, the test and the label too."""
    rows = count_table(observations, observations.included, len(labels))
    counts = [row.counts for row in rows]
    whole = fleiss.Sums.of(counts)
    observed, kappa = whole.agreement.observed, whole.agreement.coefficient
    assert kappa is not None, "expected_agreement_one stops before this"
    categories = [
        CategoryFigures(**dict(share), squared_proportion=share.proportion**2, kappa=own)
        for share, own in zip(shares(labels, counts), fleiss.category_kappas(counts), strict=True)
    ]
    patterns = Counter(map(tuple, counts))
    agreement_of = {pattern: fleiss.unit_agreement(pattern) for pattern in patterns}
    units = [UnitRow(id=row.unit.id, counts=row.counts, agreement=agreement_of[tuple(row.counts)]) for row in rows]
    levels = Counter[Fraction]()
    for pattern, times in patterns.items():
        levels[agreement_of[pattern]] += times
    ratings = ratings_of(observations.observers, rows)
    return FleissResult(
        unit_count=whole.units,
        ratings_per_unit=whole.ratings_per_unit,
        rating_count=whole.units * whole.ratings_per_unit,
        sum_of_unit_agreement=observed * whole.units,
        observed_agreement=observed,
        expected_agreement=whole.agreement.expected,
        coefficient=kappa,
        criterion_met=None,
        label=landis_koch_label(kappa),
        null_test=_null_test(whole, kappa, categories),
        units=units,
        spread=[Level(agreement=level, units=times) for level, times in sorted(levels.items())],
        categories=categories,
        review=review(labels, rows),
        observers=observer_figures(ratings, whole),
        observer_pairs=observer_pairs(ratings),
        sensitivity=Sensitivity(
            even_shares=View.of(sensitivity.even_shares(observed, len(labels))),
            most_concentrated=View.of(sensitivity.most_concentrated(counts)),
            scenarios=[],
            exclusions_restored=_restored(observations, counts, whole.ratings_per_unit),
            without_one_unit=_range(sensitivity.without_one_unit(counts, whole), rows, kappa, criterion),
            one_rating_changed=_range(sensitivity.one_rating_changed(counts, whole), rows, kappa, criterion),
            gwet_ac1=sensitivity.gwet_ac1(observed, [each.proportion for each in categories]).coefficient,
            conger_kappa=ratings.conger_kappa(whole),
        ),
    )


def analyse(record: FleissRecord, observations: Observations) -> FleissResult:
    result = every_figure(observations, record.labels, record.criterion)
    result.criterion_met = record.criterion_met(result.coefficient, result.observed_agreement)
    if not record.requested("null_test"):
        result.null_test = None
    if not record.requested("landis_koch_label"):
        result.label = None
    counts = [unit.counts for unit in result.units]
    for scenario, what_if in zip(record.scenarios, observations.what_ifs, strict=True):
        supposed = [row.counts for row in record.count_table(what_if, what_if.units)]
        is_alike = sensitivity.same_row_patterns(counts, supposed)
        view = ScenarioView.of(fleiss.agreement(supposed), name=scenario.name, keeps_row_patterns=is_alike)
        result.sensitivity.scenarios.append(view)
    return result
