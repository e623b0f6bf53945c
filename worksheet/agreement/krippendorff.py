"""Krippendorff's alpha, from the counts of units that have at least two ratings."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

import numpy as np

from .chance import Counts

Matrix = list[list[Fraction]]


def coincidences(counts: Counts) -> Matrix:
    """Each ordered pair of a unit's ratings, weighted 1 / (m_i − 1)."""
    table = np.array(counts, dtype=np.int64)
    sizes, matrix = table.sum(axis=1), np.full((table.shape[1],) * 2, Fraction(0))
    for size in set(sizes.tolist()):
        rows = table[sizes == size]
        pairs = rows.T @ rows - np.diag(rows.sum(axis=0))
        matrix += pairs.astype(object) * Fraction(1, size - 1)
    return [list(row) for row in matrix]


def nominal_distances(categories: int) -> Matrix:
    return [[Fraction(a != b) for b in range(categories)] for a in range(categories)]


def interval_distances(values: Sequence[Fraction]) -> Matrix:
    return [[(a - b) ** 2 for b in values] for a in values]


def ordinal_distances(totals: Sequence[int]) -> Matrix:
    """Σ_{g=a..b} n_g − (n_a + n_b)/2 is the gap between the two categories' mid-ranks."""
    return interval_distances([upto - Fraction(own, 2) for upto, own in zip(accumulate(totals), totals, strict=True)])


def disagreements(matrix: Matrix, totals: Sequence[int], distances: Matrix) -> tuple[Fraction, Fraction]:
    """D_o and D_e."""
    n = sum(totals)
    cells = [(a, b) for a in range(len(totals)) for b in range(len(totals))]
    return (
        Fraction(sum(matrix[a][b] * distances[a][b] for a, b in cells), n),
        Fraction(sum(totals[a] * totals[b] * distances[a][b] for a, b in cells), n * (n - 1)),
    )


def alpha(observed: Fraction, expected: Fraction) -> Fraction | None:
    return 1 - observed / expected if expected else None


def unit_disagreement(row: Sequence[int], distances: Matrix) -> Fraction:
    """The mean distance between two of a unit's ratings."""
    used, ratings = [category for category, count in enumerate(row) if count], sum(row)
    return Fraction(sum(row[a] * row[b] * distances[a][b] for a in used for b in used), ratings * (ratings - 1))
