"""Fleiss' kappa: its record, its stops and its result."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from ...agreement import fleiss, sensitivity
from ...agreement.chance import Counts, landis_koch_label
from ...common.stops import MAX_OBSERVERS, MAX_SCENARIOS, Stops
from ...common.text import counted, listed, quoted
from ...reading.layouts.collector import Plan
from ...reading.table import Table, Unit
from ...reading.tables import read_table
from ...record.fields import FileName, Name, Option, Part, Whole
from ...record.parts import Criterion, Data
from ..base import EXCLUDE_IT, Run
from ..categorical import record as categorical
from ..results import Exact, Figures, KappaResult, Observer, ObserverPair, Share, View

USE_ALPHA = (
    "use Krippendorff's alpha: set method: krippendorff and missing_ratings_rule: use_available, "
    "and remove ratings_per_unit"
)


class Scenario(Part):
    name: Name = Field(title="Name", description="What this table supposes.")
    file: FileName = Field(title="File", description="A table of counts, with the same categories and row total.")
    sheet: Name | None = Data.model_fields["sheet"]  # type: ignore[assignment]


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

    def other_figures(self) -> dict[str, Fraction | None]:
        views = self.sensitivity
        return {
            **{f"the proportion of {each.label}": each.proportion for each in self.categories},
            **{f"the kappa of {each.label}": each.kappa for each in self.categories},
            **{f"the scenario {each.name}": each.coefficient for each in views.scenarios},
            "the even shares view": views.even_shares.coefficient,
            "the most concentrated view": views.most_concentrated.coefficient,
        }


class FleissRecord(categorical.CategoryRecord):
    """Several observers put each unit in one of a set of unordered categories."""

    NAME = "Fleiss' kappa"
    TAKES_COUNTS = True
    SUPPORTED_REQUESTS = ("null_test", "landis_koch_label")

    method: Annotated[Literal["fleiss"], Option] = Field(title="Method")
    ratings_per_unit: Whole = Field(
        title="Ratings per unit", description="How many observers rated each unit (m). It is the same for every unit."
    )
    scenarios: list[Scenario] = Field(
        [], title="Scenarios", description="What-if count tables, shown beside the result.", max_length=MAX_SCENARIOS
    )

    def check(self, run: Run) -> None:
        super().check(run)
        if self.ordered:
            run.stop(
                "ordered_categories",
                ("design", "scale"),
                f"design.scale is {self.design.scale}, "
                "and Fleiss' kappa would count a near miss as a full disagreement.",
                "With two fixed observers use weighted kappa: set method: cohen, and weights: linear or quadratic. "
                "Otherwise use Krippendorff's alpha: set method: krippendorff. In both cases remove ratings_per_unit.",
            )
        m, key = self.ratings_per_unit, ("ratings_per_unit",)
        if m is not None and m < 2:
            message = f"ratings_per_unit is {m}, and agreement needs at least two ratings of each unit."
            run.stop("too_few_ratings", key, message, "Have a second observer rate every unit, independently.")
        elif m is not None and m > MAX_OBSERVERS:
            run.stop("too_large", key, f"This is above the limit of {MAX_OBSERVERS:,} ratings per unit.", "Correct it.")

    def read(self, run: Run) -> Table | None:
        table = super().read(run)
        for scenario in self.scenarios:
            if scenario.file:
                self._read_scenario(scenario, run)
        return table

    def _read_scenario(self, scenario: Scenario, run: Run) -> None:
        # A scenario is usually a copy of the data's own table, so it may be headed in the same way.
        alike = self.data.layout == "counts"
        data = Data.model_construct(
            layout="counts", file=scenario.file, sheet=scenario.sheet, ignore_columns=self.data.ignore_columns
        )
        plan = Plan(data, self.scale(), also_unit_heading=self.data.unit_column if alike else None)
        if table := read_table(plan, run.open_file, run.stops):
            check_row_totals(table, self.ratings_per_unit, run.stops, "Correct the what-if table.")
            if not table.units:
                run.stops.add("no_units", table.place, "The what-if table has no units.", "Fill it in, or remove it.")
            run.scenarios.append(table)

    def check_table(self, table: Table, run: Run) -> None:
        fix = (
            "Check the unit against the observers' sheets, and ratings_per_unit against the design. If a rating was "
            f"never made, either {EXCLUDE_IT}, or {USE_ALPHA}."
        )
        if check_row_totals(table, self.ratings_per_unit, run.stops, fix):
            categorical.check_variation(table.included, self.labels, table.place, run)

    def analyse(self, table: Table, run: Run) -> FleissResult:
        result = analyse(table, self.labels, self.criterion)
        counts = [unit.counts for unit in result.units]
        result.criterion_met = self.criterion_met(result.coefficient, result.observed_agreement)
        result.null_test = result.null_test if self.requested("null_test") else None
        result.label = result.label if self.requested("landis_koch_label") else None
        for scenario, what_if in zip(self.scenarios, run.scenarios, strict=True):
            rows = [unit.counts for unit in what_if.units]
            view, keeps = View.of(fleiss.agreement(rows)), sensitivity.same_row_patterns(counts, rows)
            result.sensitivity.scenarios.append(
                ScenarioView(**dict(view), name=scenario.name, keeps_row_patterns=keeps)
            )
        return result


def check_row_totals(table: Table, m: int | None, stops: Stops, fix: str) -> bool:
    """Whether every sound unit has its m ratings."""
    if m is None or m > MAX_OBSERVERS:
        return False
    wrong = [unit for unit in table.included if unit.sound and sum(unit.counts) != m]
    for unit in wrong:
        total = sum(unit.counts)
        message = f"The table has {counted(total, 'rating')} of {unit.name}, and every unit needs {m}."
        if total < m and stops.has_room("row_total") and (absent := table.absent_observers(unit)):
            message += f" There is none by {listed([quoted(name) for name in absent])}."
        stops.add("row_total", table.gap_place(unit) if total < m else unit.place, message, fix)
    return not wrong


def _range(
    extremes: sensitivity.Extremes, units: Sequence[Unit], kappa: Fraction, criterion: Criterion | None
) -> Range:
    crosses = None
    if criterion and criterion.measure == "coefficient":
        crosses = len({criterion.met_by(each) for each in (extremes.lowest, kappa, extremes.highest)} - {None}) > 1
    return Range(
        lowest=extremes.lowest,
        highest=extremes.highest,
        lowest_units=[units[row].id for row in extremes.lowest_rows],
        highest_units=[units[row].id for row in extremes.highest_rows],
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


def _restored(table: Table, counts: Counts, m: int) -> RestoredView | None:
    rows = [unit.counts for unit in table.excluded if unit.sound and sum(unit.counts) == m]
    return RestoredView(**dict(View.of(fleiss.agreement([*counts, *rows]))), unit_count=len(rows)) if rows else None


def analyse(table: Table, labels: Sequence[str], criterion: Criterion | None = None) -> FleissResult:
    """Every figure that a sound table supports, the test and the label too."""
    units = table.included
    counts = [unit.counts for unit in units]
    whole = fleiss.Sums.of(counts)
    observed, kappa = whole.agreement.observed, whole.agreement.coefficient
    assert kappa is not None, "expected_agreement_one stops before this"
    categories = [
        CategoryFigures(**dict(share), squared_proportion=share.proportion**2, kappa=own)
        for share, own in zip(categorical.shares(labels, counts), fleiss.category_kappas(counts), strict=True)
    ]
    agreement_of = cache(fleiss.unit_agreement)
    rows = [UnitRow.model_construct(id=u.id, counts=u.counts, agreement=agreement_of(tuple(u.counts))) for u in units]
    ratings = categorical.ratings_of(table, units) if table.observers else None
    conger = ratings and ratings.conger(whole)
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
        units=rows,
        spread=[Level(agreement=level, units=n) for level, n in sorted(Counter(row.agreement for row in rows).items())],
        categories=categories,
        review=categorical.review(labels, units),
        observers=categorical.observer_figures(table.observers, ratings, whole) if ratings else [],
        observer_pairs=categorical.observer_pairs(table.observers, ratings) if ratings else [],
        sensitivity=Sensitivity(
            even_shares=View.of(sensitivity.even_shares(observed, len(labels))),
            most_concentrated=View.of(sensitivity.most_concentrated(counts)),
            scenarios=[],
            exclusions_restored=_restored(table, counts, whole.ratings_per_unit),
            without_one_unit=_range(sensitivity.without_one_unit(counts, whole), units, kappa, criterion),
            one_rating_changed=_range(sensitivity.one_rating_changed(counts, whole), units, kappa, criterion),
            gwet_ac1=sensitivity.gwet_ac1(observed, [each.proportion for each in categories]).coefficient,
            conger_kappa=conger.coefficient if conger else None,
        ),
    )
