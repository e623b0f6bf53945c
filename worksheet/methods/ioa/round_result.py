"""The figures that only a clinic's round has."""

from datetime import date

from ..results import Exact, Figures
from .fields import IndexName, StandingName


class Check(Figures):
    """All of one person's comparisons on one date."""

    date: date
    figure: Exact | None
    """The lowest of them."""


class Shortfall(Figures):
    """One comparison of a last check."""

    participant: str | None
    behavior: str
    supervisor: str
    index: IndexName
    figure: Exact


class StaffMember(Figures):
    name: str
    session_count: int
    check_count: int
    mean: Exact | None
    latest: Exact | None
    last_checked: date | None
    standing: StandingName | None
    """None where someone was checked, and there is no criterion or nothing to compare."""
    overdue: bool | None
    days_since: int
    """Their last check or, with none, their first session."""
    checks: list[Check]
    shortfalls: list[Shortfall]
    """Those below the criterion, the lowest first."""
    standing_before: StandingName | None
    """On the earlier roster."""


class Supervisor(Figures):
    name: str
    check_count: int
    staff_count: int
    last_checked: date | None
    mean: Exact | None


class Round(Figures):
    as_of: date
    supervisors: list[Supervisor]
    supervisors_alone: int
    """The sessions with a behavior that only supervisors recorded, which is no check."""
    staff_together: int
    """Those that several staff and no supervisor recorded, which are none either."""
