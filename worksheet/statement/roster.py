"""The lines of a roster, from format 3 on. The pages print these very cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..common.text import shorten
from ..methods.ioa.fields import StandingName
from ..methods.ioa.key.result import Standing
from ..methods.ioa.round_result import StaffMember, Supervisor
from .digits import Digits
from .staff import check_name, with_its_mark
from .words import FEW


@dataclass
class RosterLine:
    name: str
    standing: StandingName | None
    due: str
    """Where a check is owed: its mark, and why."""
    last_check: str
    figures: Sequence[Fraction | None] = ()
    """Of each check, the earliest first."""
    mean: Fraction | None = None
    days_since: str = ""
    """Only in a round."""
    remarks: str = ""
    """Printed beside it, and no part of the statement."""

    @property
    def is_low(self) -> bool:
        return self.standing in ("below", "slipping")

    def cells(self, show: Digits) -> list[str]:
        when = [self.last_check, self.days_since] if self.days_since else [self.last_check]
        figures = [show.percent(self.figures[-1]), show.percent(self.mean)] if self.figures else ["–", "–"]
        count = f"{len(self.figures):,}"
        return [shorten(self.name, 30), with_its_mark(self.standing), self.due, *when, count, *figures]


def line_in_a_round(person: StaffMember, remarks: str = "") -> RosterLine:
    due = f"{FEW} Overdue" if person.overdue else ""
    last_check = str(person.last_checked or "Never")
    figures = [check.figure for check in person.checks]
    days_since = f"{person.days_since:,}"
    return RosterLine(person.name, person.standing, due, last_check, figures, person.mean, days_since, remarks)


def line_against_a_key(own: Standing, remarks: str = "") -> RosterLine:
    due = f"{FEW} Missed one" if own.missed_the_latest else ""
    figures = list(own.by_check.values())
    return RosterLine(own.observer, own.standing, due, check_name(own.latest), figures, own.mean, remarks=remarks)


def line_with_no_check(name: str) -> RosterLine:
    return RosterLine(name, "not_checked", f"{FEW} Missed all", "Never")


def supervisor_cells(own: Supervisor, show: Digits) -> list[str]:
    mean = show.percent(own.mean) if own.check_count else "–"
    return [own.name, f"{own.check_count:,}", f"{own.staff_count:,}", str(own.last_checked or "–"), mean]
