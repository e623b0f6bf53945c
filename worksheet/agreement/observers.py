"""Who agrees with whom. A rating is a category's position, or NOT_RATED."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from .chance import Agreement, Counts, ratio, sum_of_squares
from .fleiss import Sums

NOT_RATED = -1


class Ratings:
    """A row per unit and a column per observer, beside the counts that they add up to."""

    def __init__(self, rows: Sequence[Mapping[int, int]], observers: int, counts: Counts) -> None:
        self._table = np.full((len(rows), observers), NOT_RATED, dtype=np.int16)
        for index, row in enumerate(rows):
            self._table[index, list(row)] = list(row.values())
        self._counts: NDArray[np.int64] = np.array(counts, dtype=np.int64)
        self._others = self._counts.sum(axis=1) - 1
        self._rated = self._table != NOT_RATED
        # An observer who rated nothing here is no reason to call the design incomplete.
        self._active = [observer for observer in range(observers) if self._rated[:, observer].any()]
        self.complete = bool(self._rated[:, self._active].all())

    def units_rated(self, observer: int) -> int:
        return int(self._rated[:, observer].sum())

    def own_totals(self, observer: int) -> list[int]:
        given = self._table[self._rated[:, observer], observer]
        return [int(total) for total in np.bincount(given, minlength=self._counts.shape[1])]

    def pair(self, first: int, second: int) -> tuple[int, int]:
        """The units on which two observers agree, and the units that both rated."""
        both = self._rated[:, first] & self._rated[:, second]
        return int((self._table[both, first] == self._table[both, second]).sum()), int(both.sum())

    def _matches(self, observer: int) -> int:
        rows = np.flatnonzero(self._rated[:, observer])
        return int((self._counts[rows, self._table[rows, observer]] - 1).sum())

    def agreement_with_others(self, observer: int) -> Fraction | None:
        return ratio(self._matches(observer), int(self._others[self._rated[:, observer]].sum()))

    def kappa_without(self, observer: int, whole: Sums) -> Fraction | None:
        if not self.complete or whole.ratings_per_unit < 3 or observer not in self._active:
            return None
        totals = [int(total) for total in self._counts.sum(axis=0) - self.own_totals(observer)]
        # Taking one rating from a count n lowers n² by 2(n − 1) + 1.
        squared_counts = whole.squared_counts - 2 * self._matches(observer) - whole.units
        return Sums(
            whole.units, whole.ratings_per_unit - 1, squared_counts, sum_of_squares(totals)
        ).agreement.coefficient

    def conger(self, whole: Sums) -> Agreement | None:
        """Conger (1980): chance agreement from each observer's own shares."""
        if not self.complete:
            return None
        m = whole.ratings_per_unit
        own = sum(sum_of_squares(self.own_totals(observer)) for observer in self._active)
        return Agreement(whole.agreement.observed, Fraction(whole.squared_totals - own, m * (m - 1) * whole.units**2))


def confusions(counts: Counts) -> list[tuple[int, int, int]]:
    """(category, category, pairs of ratings split between them), the most confused first."""
    # Floats use the fast matrix product, and are exact here: no sum can reach 2^53 within the limits.
    table = np.array(counts, dtype=np.float64)
    split = table.T @ table
    pairs = [(a, b, int(split[a, b])) for a, b in combinations(range(len(split)), 2) if split[a, b]]
    return sorted(pairs, key=lambda pair: -pair[2])
