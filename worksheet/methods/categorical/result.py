"""The figures that the results for categories share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import Self

from ...agreement import observers as among
from ...agreement.chance import Agreement, Counts, column_totals, ratio
from ...agreement.fleiss import Sums, unit_agreement
from ...observations.views import CountRow
from ..results import UNITS_TO_REVIEW, Exact, Figures, Result

MAX_OBSERVERS_PAIRED = 20
CONFUSIONS_LISTED = 5


class View(Figures):
    observed_agreement: Exact
    expected_agreement: Exact
    coefficient: Exact | None

    @classmethod
    def of(cls, agreement: Agreement, **own_fields: object) -> Self:
        return cls(
            observed_agreement=agreement.observed,
            expected_agreement=agreement.expected,
            coefficient=agreement.coefficient,
            **own_fields,
        )


class Share(Figures):
    label: str
    total: int
    proportion: Exact


class Confusion(Figures):
    categories: tuple[str, str]
    pairs: int
    share: Exact
    """Of all the pairs of ratings that disagree."""


class Review(Figures):
    split_unit_count: int
    units_to_review: list[str]
    """The units that agree least, at most ten."""
    confusions: list[Confusion]


class Observer(Figures):
    name: str
    units_rated: int
    agreement_with_others: Exact | None
    coefficient_without: Exact | None = None


class ObserverPair(Figures):
    observers: tuple[str, str]
    agreeing: int
    units: int
    agreement: Exact | None


class CategoryResult(Result):
    unit_count: int
    rating_count: int
    coefficient: Exact
    review: Review
    coverage: Exact | None = None
    """In a reliability sample: the share of all the units that it holds."""


class KappaResult(CategoryResult):
    observed_agreement: Exact
    expected_agreement: Exact
    label: str | None

    def main_figures(self) -> dict[str, Fraction | None]:
        return {
            "Observed agreement": self.observed_agreement,
            "Expected agreement": self.expected_agreement,
            "Kappa": self.coefficient,
        }

    @property
    def bands(self) -> list[Fraction]:
        return [Fraction(fifths, 5) for fifths in range(1, 5)] if self.label else []


def shares(labels: Sequence[str], counts: Counts) -> list[Share]:
    totals = column_totals(counts)
    return [
        Share(label=label, total=total, proportion=Fraction(total, sum(totals)))
        for label, total in zip(labels, totals, strict=True)
    ]


def review(labels: Sequence[str], rows: Sequence[CountRow], distances: Sequence[Fraction] | None = None) -> Review:
    """`distances` rank the units where some disagreements are worse than others."""

    agreement_of = cache(lambda counts: float(unit_agreement(counts)))

    def closeness(index: int) -> float:
        return -float(distances[index]) if distances else agreement_of(tuple(rows[index].counts))

    split = sorted((index for index, row in enumerate(rows) if row.is_split), key=closeness)
    confused = among.confusions([row.counts for row in rows])
    disagreeing = sum(pairs for *_, pairs in confused)
    return Review(
        split_unit_count=len(split),
        units_to_review=[rows[index].unit.id for index in split[:UNITS_TO_REVIEW]],
        confusions=[
            Confusion(categories=(labels[a], labels[b]), pairs=pairs, share=Fraction(pairs, disagreeing))
            for a, b, pairs in confused[:CONFUSIONS_LISTED]
        ],
    )


def ratings_of(observers: Iterable[str], rows: Sequence[CountRow]) -> among.Ratings:
    return among.Ratings(observers, [row.ratings for row in rows], [row.counts for row in rows])


def observer_figures(ratings: among.Ratings, whole: Sums | None = None) -> list[Observer]:
    return [
        Observer(
            name=name,
            units_rated=len(own),
            agreement_with_others=ratings.agreement_with_others(name),
            coefficient_without=ratings.kappa_without(name, whole) if whole else None,
        )
        for name, own in ratings.given.items()
    ]


def observer_pairs(ratings: among.Ratings) -> list[ObserverPair]:
    if len(ratings.given) > MAX_OBSERVERS_PAIRED:
        return []
    pairs = []
    for pair in combinations(ratings.given, 2):
        agreeing, units = ratings.pair(*pair)
        pairs.append(ObserverPair(observers=pair, agreeing=agreeing, units=units, agreement=ratio(agreeing, units)))
    return pairs
