"""The roster of staff, which is the same after supervisors' checks and against an answer key."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..common.text import shorten
from ..statement.digits import Digits
from ..statement.roster import RosterLine
from ..statement.words import LOW

ABOUT_STANDINGS = (
    f"{LOW} marks a last check below the criterion: “Slipping” if an earlier one reached it, and “Below” if none did."
)
TREND_WIDTH, TREND_HEIGHT, MOST_IN_A_TREND = 44, 10, 12


@dataclass
class Trend:
    points: list[tuple[float, float]]
    criterion: float | None
    width: int = TREND_WIDTH
    height: int = TREND_HEIGHT
    alt: str = "The latest checks, from left to right."


def _y(value: Fraction) -> float:
    """From 40% up, as the differences that matter lie there."""
    return 1.5 + (TREND_HEIGHT - 3) * min(1, float(1 - value) / 0.6)


@dataclass
class Roster:
    lines: Sequence[RosterLine]
    """Those who need action first."""
    show: Digits
    legend: str

    @property
    def has_days(self) -> bool:
        return any(each.days_since for each in self.lines)

    @property
    def head(self) -> list[str]:
        when = ["Last check", "Days since"] if self.has_days else ["Last check"]
        return ["Name", "Standing", "Due", *when, "Checks", "Latest", "Mean"]

    def trend(self, line: RosterLine) -> Trend | None:
        shown = [each for each in line.figures if each is not None][-MOST_IN_A_TREND:]
        step = (TREND_WIDTH - 4) / max(1, len(shown) - 1)
        points = [(TREND_WIDTH - 2 - step * (len(shown) - 1 - at), _y(value)) for at, value in enumerate(shown)]
        criterion = None if self.show.criterion is None else _y(self.show.criterion)
        return Trend(points, criterion) if shown else None

    @property
    def rows(self) -> list[list[str]]:
        """With its headings first."""
        return [self.head, *(line.cells(self.show) for line in self.lines)]

    @property
    def remarks(self) -> list[str]:
        return [f"{shorten(each.name, 30)}: {each.remarks}" for each in self.lines if each.remarks]
