"""Cohen's kappa and weighted kappa (Cohen 1960, 1968), from a cross table of two observers."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal

from .chance import Agreement, Counts, column_totals

Weighting = Literal["none", "linear", "quadratic"]
Weights = Sequence[Sequence[Fraction]]


def cross_table(pairs: Iterable[tuple[int, int]], categories: int) -> list[list[int]]:
    table = [[0] * categories for _ in range(categories)]
    for first, second in pairs:
        table[first][second] += 1
    return table


def weights(weighting: Weighting, categories: int) -> list[list[Fraction]]:
    def weight(steps: int) -> Fraction:
        if weighting == "none":
            return Fraction(steps == 0)
        return 1 - Fraction(steps, categories - 1) ** (1 if weighting == "linear" else 2)

    return [[weight(abs(a - b)) for b in range(categories)] for a in range(categories)]


def weighted_sum(weights: Weights, table: Counts) -> Fraction:
    cells = (pair for rows in zip(weights, table, strict=True) for pair in zip(*rows, strict=True))
    return Fraction(sum(weight * count for weight, count in cells))


def agreement(table: Counts, weights: Weights) -> Agreement:
    first, second = [sum(row) for row in table], column_totals(table)
    units = sum(first)
    by_chance = [[a * b for b in second] for a in first]
    return Agreement(weighted_sum(weights, table) / units, weighted_sum(weights, by_chance) / units**2)


def scott_pi(table: Counts) -> Agreement:
    """Scott (1955): unweighted, with the two observers' shares pooled."""
    size = len(table)
    both_ways = [[table[a][b] + table[b][a] for b in range(size)] for a in range(size)]
    return agreement(both_ways, weights("none", size))
