"""Cohen's kappa and weighted kappa: the record, its stops and its result."""

from fractions import Fraction
from typing import Annotated, Literal, get_args

from pydantic import Field

from ...agreement import cohen
from ...agreement.chance import column_totals, landis_koch_label
from ...reading.table import Table
from ...record.fields import Option
from ..base import EXCLUDE_IT, Run, require_every_rating, require_two_observers
from ..categorical import record as categorical
from ..results import Exact, Figures, KappaResult, Share, View


class ObserverShares(Figures):
    name: str
    totals: list[int]
    proportions: list[Exact]


class WeightingView(View):
    weights: cohen.Weighting


class CohenSensitivity(Figures):
    scott_pi: View
    weightings: list[WeightingView]
    """On an ordered scale, the weightings that were not chosen."""


class CohenResult(KappaResult):
    weights: cohen.Weighting
    weight_table: list[list[Exact]]
    cross_table: list[list[int]]
    """A row for each of the first observer's categories."""
    exact_agreement: Exact
    weighted_count: Exact
    weighted_products: Exact
    categories: list[Share]
    observers: list[ObserverShares]
    sensitivity: CohenSensitivity

    def other_figures(self) -> dict[str, Fraction | None]:
        weightings = {f"kappa with weights {each.weights}": each.coefficient for each in self.sensitivity.weightings}
        return {**weightings, "Scott's pi": self.sensitivity.scott_pi.coefficient}


def cross_table(table: Table, categories: int) -> list[list[int]]:
    return cohen.cross_table(((int(unit.ratings[0]), int(unit.ratings[1])) for unit in table.included), categories)


class CohenRecord(categorical.CategoryRecord):
    """The same two observers put each unit in a category, on a scale with or without an order."""

    NAME = "Cohen's kappa"
    SUPPORTED_REQUESTS = ("landis_koch_label",)

    method: Annotated[Literal["cohen"], Option] = Field(title="Method")
    weights: Annotated[cohen.Weighting, Option] = Field(
        title="Weights",
        description="none for unordered categories. On an ordered scale, linear or quadratic credit for a near miss.",
    )

    def check(self, run: Run) -> None:
        super().check(run)
        if self.ordered and self.weights == "none":
            run.stop(
                "ordered_categories",
                ("weights",),
                f"design.scale is {self.design.scale}, and without weights a near miss counts as a full disagreement.",
                "Use weighted kappa: set weights to linear or quadratic. "
                "The worksheet shows the unweighted figure too.",
            )
        if self.design and self.design.scale == "nominal" and self.weights in ("linear", "quadratic"):
            run.stop(
                "record_field",
                ("weights",),
                f"weights is {self.weights}, but the categories of a nominal scale have no order to measure along.",
                "Set weights to none or, if the categories are ordered, correct design.scale.",
            )
        if self.data and self.data.layout == "counts":
            run.stop(
                "columns",
                ("data", "layout"),
                "Counts do not say who gave which rating, which Cohen's kappa needs.",
                "Give each observer's ratings, with the layout ratings, or set method: fleiss and ratings_per_unit: 2.",
            )

    def check_table(self, table: Table, run: Run) -> None:
        with_more = (
            "To use them all, set method: fleiss and add ratings_per_unit or, on an ordered scale, set "
            "method: krippendorff. In both cases remove weights."
        )
        if require_two_observers(table, run, self.NAME, with_more):
            fix = (
                f"Fill it in from the observer's sheet. If it was never made, either {EXCLUDE_IT}, or set "
                "method: krippendorff and missing_ratings_rule: use_available, and remove weights."
            )
            require_every_rating(table, run, fix)
            if all(len(unit.ratings) == 2 for unit in table.included):
                categorical.check_variation(table.included, self.labels, table.place, run)

    def analyse(self, table: Table, run: Run) -> CohenResult:
        units, size = table.included, len(self.categories)
        crossed, weights = cross_table(table, size), cohen.weights(self.weights, size)
        agreement = cohen.agreement(crossed, weights)
        kappa = agreement.coefficient
        assert kappa is not None, "expected_agreement_one stops before this"
        own_totals = ([sum(row) for row in crossed], column_totals(crossed))
        others = [each for each in get_args(cohen.Weighting) if self.ordered and each != self.weights]
        distance = [1 - weights[int(unit.ratings[0])][int(unit.ratings[1])] for unit in units]
        return CohenResult(
            unit_count=len(units),
            rating_count=2 * len(units),
            observed_agreement=agreement.observed,
            expected_agreement=agreement.expected,
            coefficient=kappa,
            criterion_met=self.criterion_met(kappa, agreement.observed),
            label=landis_koch_label(kappa) if self.requested("landis_koch_label") else None,
            weights=self.weights,
            weight_table=weights,
            cross_table=crossed,
            exact_agreement=Fraction(sum(crossed[at][at] for at in range(size)), len(units)),
            weighted_count=agreement.observed * len(units),
            weighted_products=agreement.expected * len(units) ** 2,
            categories=categorical.shares(self.labels, [unit.counts for unit in units]),
            observers=[
                ObserverShares(name=name, totals=totals, proportions=[Fraction(each, len(units)) for each in totals])
                for name, totals in zip(table.observers, own_totals, strict=True)
            ],
            review=categorical.review(self.labels, units, distance),
            sensitivity=CohenSensitivity(
                scott_pi=View.of(cohen.scott_pi(crossed)),
                weightings=[
                    WeightingView(**dict(View.of(cohen.agreement(crossed, cohen.weights(each, size)))), weights=each)
                    for each in others
                ],
            ),
        )
