"""Krippendorff's alpha: its record, its stops and its result."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from ...agreement import krippendorff
from ...common.text import counted, number, quoted
from ...reading.table import Table, Unit
from ...record.fields import Option
from ...record.scales import ambiguous_thousands
from ..base import EXCLUDE_IT, MissingRule, Run, require_every_rating
from ..categorical import record as categorical
from ..results import CategoryResult, Exact, Figures, Observer, ObserverPair, Share


class AlphaUnit(Figures):
    id: str
    counts: list[int]
    ratings: int


class AlphaResult(CategoryResult):
    observed_disagreement: Exact
    expected_disagreement: Exact
    observed_sum: Exact
    expected_sum: Exact
    coincidences: list[list[Exact]]
    distances: list[list[Exact]]
    units: list[AlphaUnit]
    unpairable_units: list[AlphaUnit]
    categories: list[Share]
    observers: list[Observer]
    observer_pairs: list[ObserverPair]

    def main_figures(self) -> dict[str, Fraction | None]:
        return {
            "Observed disagreement": self.observed_disagreement,
            "Expected disagreement": self.expected_disagreement,
            "Alpha": self.coefficient,
        }


def pairable(table: Table) -> list[Unit]:
    return [unit for unit in table.included if sum(unit.counts) > 1 or not unit.sound]


def _row(unit: Unit) -> AlphaUnit:
    return AlphaUnit(id=unit.id, counts=unit.counts, ratings=sum(unit.counts))


class KrippendorffRecord(categorical.CategoryRecord):
    """Any number of observers, on any scale, where some ratings may be missing."""

    NAME = "Krippendorff's alpha"
    TAKES_COUNTS = True
    MEASURES = ("coefficient",)

    method: Annotated[Literal["krippendorff"], Option] = Field(title="Method")
    missing_ratings_rule: Annotated[Literal["stop", "use_available"], Option] = MissingRule  # type: ignore[assignment]

    def check(self, run: Run) -> None:
        super().check(run)
        if self.design and self.design.scale == "interval":
            for index, category in enumerate(self.categories or ()):
                if category.label and (number(category.label) is None or ambiguous_thousands(category.label, ",")):
                    run.stop(
                        "record_field",
                        ("categories", index, "label"),
                        f"The label {quoted(category.label)} is not a plain number, which an interval scale needs.",
                        "Label each category with its number, with no thousands mark, or set design.scale to ordinal.",
                    )

    def check_table(self, table: Table, run: Run) -> None:
        if self.missing_ratings_rule == "stop":
            self._require_complete(table, run)
        if len(table.observers) == 1:
            message = "The table has one observer, and agreement needs at least two."
            run.stops.add("too_few_ratings", table.place, message, "Add a second observer's ratings.")
        if units := pairable(table):
            categorical.check_variation(units, self.labels, table.place, run)
        else:
            message = "No unit has two ratings, so there is nothing to compare."
            run.stops.add("no_units", table.place, message, "Check that the observers used the same unit ids.")

    def _require_complete(self, table: Table, run: Run) -> None:
        fix = f"Fill it in from the observer's sheet, {EXCLUDE_IT}, or set missing_ratings_rule: use_available."
        require_every_rating(table, run, fix)
        sound = [] if table.observers else [unit for unit in table.included if unit.sound]
        most = max((sum(unit.counts) for unit in sound), default=0)
        for unit in sound:
            if (total := sum(unit.counts)) < most:
                message = f"The table has {counted(total, 'rating')} of {unit.name}, and {most} of another."
                run.stops.add("missing_rating", unit.place, message, fix)

    def _distances(self, totals: Sequence[int]) -> krippendorff.Matrix:
        if self.design.scale == "nominal":
            return krippendorff.nominal_distances(len(totals))
        if self.design.scale == "ordinal":
            return krippendorff.ordinal_distances(totals)
        return krippendorff.interval_distances([number(label) or Fraction(0) for label in self.labels])

    def analyse(self, table: Table, run: Run) -> AlphaResult:
        units = pairable(table)
        counts = [unit.counts for unit in units]
        categories = categorical.shares(self.labels, counts)
        totals = [category.total for category in categories]
        n, matrix, distances = sum(totals), krippendorff.coincidences(counts), self._distances(totals)
        observed, expected = krippendorff.disagreements(matrix, totals, distances)
        alpha = krippendorff.alpha(observed, expected)
        assert alpha is not None, "expected_agreement_one stops before this"
        within = cache(lambda row: krippendorff.unit_disagreement(row, distances))
        ratings = categorical.ratings_of(table, table.included) if table.observers else None
        return AlphaResult(
            unit_count=len(units),
            rating_count=n,
            observed_disagreement=observed,
            expected_disagreement=expected,
            observed_sum=observed * n,
            expected_sum=expected * n * (n - 1),
            coefficient=alpha,
            criterion_met=self.criterion_met(alpha),
            coincidences=matrix,
            distances=distances,
            units=list(map(_row, units)),
            unpairable_units=[_row(unit) for unit in table.included if sum(unit.counts) < 2],
            categories=categories,
            review=categorical.review(self.labels, units, [within(tuple(row)) for row in counts]),
            observers=categorical.observer_figures(table.observers, ratings) if ratings else [],
            observer_pairs=categorical.observer_pairs(table.observers, ratings) if ratings else [],
        )
