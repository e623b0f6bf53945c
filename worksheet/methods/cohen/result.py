"""The result of Cohen's kappa."""

from fractions import Fraction
from typing import get_args

from ...agreement import cohen
from ...agreement.chance import column_totals, landis_koch_label
from ...observations.model import Observations
from ...observations.views import rows
from ..categorical.result import KappaResult, Share, View, review, shares
from ..results import Exact, Figures
from .record import CohenRecord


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


def rating_pairs(observations: Observations) -> list[tuple[int, int]]:
    first, second = observations.observers
    by_unit = (row.ratings for row in rows(observations, observations.included))
    return [(int(ratings[first]), int(ratings[second])) for ratings in by_unit]


def analyse(record: CohenRecord, observations: Observations) -> CohenResult:
    rows, size = record.count_table(observations, observations.included), len(record.categories)
    pairs = rating_pairs(observations)
    crossed, weights = cohen.cross_table(pairs, size), cohen.weights(record.weights, size)
    agreement = cohen.agreement(crossed, weights)
    kappa = agreement.coefficient
    assert kappa is not None, "expected_agreement_one stops before this"
    own_totals = ([sum(row) for row in crossed], column_totals(crossed))
    others = [each for each in get_args(cohen.Weighting) if record.ordered and each != record.weights]
    distance = [1 - weights[first][second] for first, second in pairs]
    return CohenResult(
        unit_count=len(rows),
        rating_count=2 * len(rows),
        observed_agreement=agreement.observed,
        expected_agreement=agreement.expected,
        coefficient=kappa,
        criterion_met=record.criterion_met(kappa, agreement.observed),
        label=landis_koch_label(kappa) if record.requested("landis_koch_label") else None,
        weights=record.weights,
        weight_table=weights,
        cross_table=crossed,
        exact_agreement=Fraction(sum(crossed[at][at] for at in range(size)), len(rows)),
        weighted_count=agreement.observed * len(rows),
        weighted_products=agreement.expected * len(rows) ** 2,
        categories=shares(record.labels, [row.counts for row in rows]),
        observers=[
            ObserverShares(name=name, totals=totals, proportions=[Fraction(each, len(rows)) for each in totals])
            for name, totals in zip(observations.observers, own_totals, strict=True)
        ],
        review=review(record.labels, rows, distance),
        sensitivity=CohenSensitivity(
            scott_pi=View.of(cohen.scott_pi(crossed)),
            weightings=[
                WeightingView.of(cohen.agreement(crossed, cohen.weights(each, size)), weights=each) for each in others
            ],
        ),
    )
