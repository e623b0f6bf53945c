"""The roster of staff, which is the same after supervisors' checks and against an answer key."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..methods.ioa.fields import StandingName
from ..statement.digits import Digits
from ..statement.staff import with_its_mark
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


@dataclass
class RosterLine:
    name: str
    standing: StandingName | None
    due: str
    """Where a check is owed: its mark, and why."""
    last_check: str
    days_since: str
    figures: Sequence[Fraction | None]
    """Of each check, the earliest first."""
    mean: Fraction | None
    remarks: str

    @property
    def standing_text(self) -> str:
        return with_its_mark(self.standing)

    @property
    def is_low(self) -> bool:
        return self.standing in ("below", "slipping")


def _trend(figures: Sequence[Fraction | None], criterion: Fraction | None) -> Trend | None:
    """From 40% up, as the differences that matter lie there."""

    def y(value: Fraction) -> float:
        return 1.5 + (TREND_HEIGHT - 3) * min(1, float(1 - value) / 0.6)

    shown = [each for each in figures if each is not None][-MOST_IN_A_TREND:]
    step = (TREND_WIDTH - 4) / max(1, len(shown) - 1)
    points = [(TREND_WIDTH - 2 - step * (len(shown) - 1 - at), y(value)) for at, value in enumerate(shown)]
    return Trend(points, None if criterion is None else y(criterion)) if shown else None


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
        return ["Name", "Standing", "Due", "Last check", *["Days since"] * self.has_days, "Checks", "Latest", "Mean"]

    def cells(self, line: RosterLine) -> list[str]:
        figures = [self.show.percent(each) for each in (line.figures[-1], line.mean)] if line.figures else ["–", "–"]
        when = [line.last_check, *[line.days_since] * self.has_days]
        return [line.name, line.standing_text, line.due, *when, f"{len(line.figures):,}", *figures]

    def trend(self, line: RosterLine) -> Trend | None:
        return _trend(line.figures, self.show.criterion)

    @property
    def rows(self) -> list[list[str]]:
        """With its headings first."""
        return [self.head, *map(self.cells, self.lines)]

    @property
    def remarks(self) -> list[str]:
        return [f"{each.name}: {each.remarks}" for each in self.lines if each.remarks]
