"""Who agrees with whom. A rating is a category's position."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

import numpy as np

from .chance import Agreement, Counts, column_totals, ratio, sum_of_squares
from .fleiss import Sums
from .ioa import Amount


class Ratings:
    """Each observer's ratings, beside the counts that they add up to. A table of counts has no observers."""

    def __init__(self, observers: Iterable[str], rows: Sequence[Mapping[str, Amount]], counts: Counts) -> None:
        self.given: dict[str, dict[int, int]] = {observer: {} for observer in observers}
        for unit, row in enumerate(rows):
            for observer, rating in row.items():
                self.given[observer][unit] = int(rating)
        self._counts, self._totals = counts, column_totals(counts)
        self._others = [sum(row) - 1 for row in counts]
        # An observer who rated nothing here is no reason to call the design incomplete.
        self._active = [observer for observer, own in self.given.items() if own]
        self.complete = {len(self.given[observer]) for observer in self._active} == {len(rows)}

    def own_totals(self, observer: str) -> list[int]:
        times = Counter(self.given[observer].values())
        return [times[category] for category in range(len(self._totals))]

    def pair(self, first: str, second: str) -> tuple[int, int]:
        """The units on which two observers agree, and the units that both rated."""
        own, other = self.given[first], self.given[second]
        return len(own.items() & other.items()), len(own.keys() & other.keys())

    def _matches(self, observer: str) -> int:
        return sum(self._counts[unit][rating] - 1 for unit, rating in self.given[observer].items())

    def agreement_with_others(self, observer: str) -> Fraction | None:
        return ratio(self._matches(observer), sum(self._others[unit] for unit in self.given[observer]))

    def kappa_without(self, observer: str, whole: Sums) -> Fraction | None:
        if not self.complete or whole.ratings_per_unit < 3 or observer not in self._active:
            return None
        totals = [total - own for total, own in zip(self._totals, self.own_totals(observer), strict=True)]
        # Taking one rating from a count n lowers n² by 2(n − 1) + 1.
        squared_counts = whole.squared_counts - 2 * self._matches(observer) - whole.units
        without = Sums(whole.units, whole.ratings_per_unit - 1, squared_counts, sum_of_squares(totals))
        return without.agreement.coefficient

    def conger_kappa(self, whole: Sums) -> Fraction | None:
        """Conger (1980): chance agreement from each observer's own shares."""
        if not self.complete:
            return None
        m = whole.ratings_per_unit
        own = sum(sum_of_squares(self.own_totals(observer)) for observer in self._active)
        expected = Fraction(whole.squared_totals - own, m * (m - 1) * whole.units**2)
        return Agreement(whole.agreement.observed, expected).coefficient


def confusions(counts: Counts) -> list[tuple[int, int, int]]:
    """(category, category, pairs of ratings split between them), the most confused first."""
    table = np.array(counts, dtype=np.int64)
    pairs = np.triu(table.T @ table, 1)
    split = [(a, b, int(pairs[a, b])) for a, b in np.argwhere(pairs).tolist()]
    return sorted(split, key=lambda each: (-each[2], each))
