"""The arithmetic that the percentage indices share."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from .chance import ratio

Amount = int | Fraction


class Quotient(NamedTuple):
    """An index before the division, so that the working can be shown."""

    numerator: Amount
    denominator: Amount

    @property
    def value(self) -> Fraction | None:
        return ratio(self.numerator, self.denominator)


def total(values: Sequence[Amount]) -> Fraction:
    """A sum by halves, which keeps the common denominators of many ratios small for as long as possible."""
    if (half := len(values) // 2) > 50:
        return total(values[:half]) + total(values[half:])
    common = math.lcm(*{value.denominator for value in values})
    return Fraction(sum(value.numerator * (common // value.denominator) for value in values), common)


def mean_of(figures: Iterable[Fraction | None]) -> Fraction | None:
    """Of those that are defined."""
    defined = [figure for figure in figures if figure is not None]
    return ratio(total(defined), len(defined))


@lru_cache(maxsize=4096)
def smaller_over_larger(first: Amount, second: Amount) -> Amount:
    return 1 if first == second else Fraction(min(first, second), max(first, second))
