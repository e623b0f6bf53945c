"""The result of Krippendorff's alpha."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from ...agreement import krippendorff
from ...common.text import number
from ...observations.model import Observations
from ...observations.views import CountRow
from ..categorical.result import (
    CategoryResult,
    Observer,
    ObserverPair,
    Share,
    observer_figures,
    observer_pairs,
    ratings_of,
    review,
    shares,
)
from ..results import Exact, Figures
from .record import KrippendorffRecord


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


def pairable(rows: Sequence[CountRow]) -> list[CountRow]:
    return [row for row in rows if sum(row.counts) > 1 or not row.unit.sound]


def _unit(row: CountRow) -> AlphaUnit:
    return AlphaUnit(id=row.unit.id, counts=row.counts, ratings=sum(row.counts))


def _distances(record: KrippendorffRecord, totals: Sequence[int]) -> krippendorff.Matrix:
    if record.design.scale == "nominal":
        return krippendorff.nominal_distances(len(totals))
    if record.design.scale == "ordinal":
        return krippendorff.ordinal_distances(totals)
    return krippendorff.interval_distances([number(label) or Fraction(0) for label in record.labels])


def analyse(record: KrippendorffRecord, observations: Observations) -> AlphaResult:
    every_row = record.count_table(observations, observations.included)
    rows = pairable(every_row)
    counts = [row.counts for row in rows]
    categories = shares(record.labels, counts)
    totals = [category.total for category in categories]
    n, matrix, distances = sum(totals), krippendorff.coincidences(counts), _distances(record, totals)
    observed, expected = krippendorff.disagreements(matrix, totals, distances)
    alpha = krippendorff.alpha(observed, expected)
    assert alpha is not None, "expected_agreement_one stops before this"
    within = cache(lambda row: krippendorff.unit_disagreement(row, distances))
    ratings = ratings_of(observations.observers, every_row)
    return AlphaResult(
        unit_count=len(rows),
        rating_count=n,
        observed_disagreement=observed,
        expected_disagreement=expected,
        observed_sum=observed * n,
        expected_sum=expected * n * (n - 1),
        coefficient=alpha,
        criterion_met=record.criterion_met(alpha),
        coincidences=matrix,
        distances=distances,
        units=list(map(_unit, rows)),
        unpairable_units=[_unit(row) for row in every_row if sum(row.counts) < 2],
        categories=categories,
        review=review(record.labels, rows, [within(tuple(row)) for row in counts]),
        observers=observer_figures(ratings),
        observer_pairs=observer_pairs(ratings),
    )
