"""How one worksheet writes its figures."""

from collections.abc import Sequence
from fractions import Fraction

from ..common.rounding import UNDEFINED, decimal, exact, percent
from .words import LOW

LONGEST_FRACTION = 60


class Digits:
    """Adds decimals wherever rounding would put a figure on 0, 1, the criterion or the edge of a label's band."""

    def __init__(
        self, criterion: Fraction | None = None, bands: Sequence[Fraction] = (), least_coverage: Fraction | None = None
    ) -> None:
        self.criterion = criterion
        self._landmarks = [Fraction(0), Fraction(1)]
        if criterion is not None:
            self._landmarks.append(criterion)
        self._bands = list(bands)
        self._least_coverage = least_coverage

    def is_below_the_criterion(self, value: Fraction | None) -> bool:
        return value is not None and self.criterion is not None and value < self.criterion

    def coverage(self, value: Fraction | None) -> str:
        return "not known" if value is None else percent(value, 1, (0, 1, self._least_coverage or 0))

    def coefficient(self, value: Fraction | None, places: int = 3) -> str:
        return decimal(value, places, self._landmarks + self._bands)

    def percent(self, value: Fraction | None) -> str:
        return percent(value, 1, self._landmarks)

    def low_mark(self, value: Fraction | None) -> str:
        """What stands before a figure in a table."""
        return f"{LOW} " if self.is_below_the_criterion(value) else ""

    def marked(self, value: Fraction | None) -> str:
        return self.low_mark(value) + self.percent(value)

    def span(self, lowest: Fraction | None, highest: Fraction | None) -> str:
        return self.percent(lowest) if lowest == highest else f"{self.percent(lowest)} to {self.percent(highest)}"


def ten(value: Fraction | None) -> str:
    return decimal(value, 10)


def fraction(value: Fraction | None) -> str:
    """Exact where that fits on a line. result.json always has the exact form."""
    if value is None:
        return UNDEFINED
    text = exact(value)
    return text if len(text) <= LONGEST_FRACTION else f"≈ {ten(value)}"


def both(value: Fraction | None) -> str:
    text = fraction(value)
    return text if value is None or text.startswith("≈") else f"{text} = {ten(value)}"
