"""Fleiss' kappa (Fleiss 1971) and its null test (Fleiss, Nee and Landis 1979)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from .chance import Agreement, Counts, column_totals, ratio, sum_of_squares


def unit_agreement(row: Sequence[int]) -> Fraction:
    """P_i: the share of a unit's pairs of ratings that agree."""
    ratings = sum(row)
    return Fraction(sum_of_squares(row) - ratings, ratings * (ratings - 1))


@dataclass(frozen=True)
class Sums:
    """All that kappa needs of a table, so that a view can update it without a recount."""

    units: int
    ratings_per_unit: int
    squared_counts: int
    squared_totals: int

    @classmethod
    def of(cls, counts: Counts) -> "Sums":
        return cls(len(counts), sum(counts[0]), sum(map(sum_of_squares, counts)), sum_of_squares(column_totals(counts)))

    @property
    def agreement(self) -> Agreement:
        ratings = self.units * self.ratings_per_unit
        return Agreement(
            Fraction(self.squared_counts - ratings, ratings * (self.ratings_per_unit - 1)),
            Fraction(self.squared_totals, ratings**2),
        )


def agreement(counts: Counts) -> Agreement:
    return Sums.of(counts).agreement


def category_kappas(counts: Counts) -> list[Fraction | None]:
    m = sum(counts[0])
    ratings = len(counts) * m
    kappas = []
    for column in zip(*counts, strict=True):
        total = sum(column)
        share = Fraction(total, ratings)
        disagreement = ratio(m * total - sum_of_squares(column), ratings * (m - 1) * share * (1 - share))
        kappas.append(None if disagreement is None else 1 - disagreement)
    return kappas


def category_null_variance(units: int, m: int) -> Fraction:
    return Fraction(2, units * m * (m - 1))


def null_variance(units: int, m: int, shares: Sequence[Fraction]) -> Fraction:
    """Holds only at kappa = 0, so it never makes an interval."""
    spread = sum(p * (1 - p) for p in shares)
    skew = sum(p * (1 - p) * (1 - 2 * p) for p in shares)
    return category_null_variance(units, m) * (spread**2 - skew) / spread**2


def z_and_p(kappa: Fraction, variance: Fraction) -> tuple[float, float]:
    z = float(kappa) / math.sqrt(variance)
    return z, math.erfc(abs(z) / math.sqrt(2))
