"""What the chance-corrected coefficients share."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

Counts = Sequence[Sequence[int]]
"""A row per unit, a column per category."""


@dataclass(frozen=True)
class Agreement:
    observed: Fraction
    expected: Fraction

    @property
    def coefficient(self) -> Fraction | None:
        return ratio(self.observed - self.expected, 1 - self.expected)


def ratio(numerator: Fraction | int, denominator: Fraction | int) -> Fraction | None:
    """None where the denominator is zero: undefined is never 0 or 1."""
    return Fraction(numerator, denominator) if denominator else None


def column_totals(counts: Counts) -> list[int]:
    return [sum(column) for column in zip(*counts, strict=True)]


def sum_of_squares(values: Sequence[int]) -> int:
    return sum(value * value for value in values)


def landis_koch_label(kappa: Fraction) -> str:
    """Landis and Koch (1977); each band includes its upper boundary."""
    if kappa < 0:
        return "poor"
    for fifths, label in enumerate(("slight", "fair", "moderate", "substantial"), start=1):
        if kappa <= Fraction(fifths, 5):
            return label
    return "almost perfect"
