"""How one worksheet writes its figures."""

from fractions import Fraction

from ..common.rounding import UNDEFINED, decimal, exact, percent
from ..pipeline.from_record import Worksheet

LONGEST_FRACTION = 60


class Digits:
    """Adds decimals wherever rounding would put a figure on 0, 1, the criterion or the edge of a label's band."""

    def __init__(self, worksheet: Worksheet) -> None:
        self._landmarks = [Fraction(0), Fraction(1)]
        if worksheet.record and worksheet.record.criterion:
            self._landmarks.append(worksheet.record.criterion.threshold)
        self._bands = (
            [Fraction(fifths, 5) for fifths in range(1, 5)] if getattr(worksheet.result, "label", None) else []
        )

    def coefficient(self, value: Fraction | None, places: int = 3) -> str:
        return decimal(value, places, self._landmarks + self._bands)

    def percent(self, value: Fraction | None) -> str:
        return percent(value, 1, self._landmarks)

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
