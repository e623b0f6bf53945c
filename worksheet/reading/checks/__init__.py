"""Checks on what the cells hold, which no map settles. None runs on a filed report, so any can be tightened."""

from collections.abc import Sequence

from ...common.stops import Stop, once_each
from ...observations.model import Observations
from ...record.plan import Plan
from ..sheets.tables import Table
from . import copies, names, observers, partners, rounds, unused, values


def doubt_tables(tables: Sequence[Table], plan: Plan) -> list[Stop]:
    checks = (
        *values.CHECKS,
        *unused.CHECKS,
        copies.tables_copied,
        names.misspelled_observers,
        names.misspelled_series,
        rounds.supervisors_not_listed,
        rounds.staff_known_only_by_role,
    )
    return once_each(stop for check in checks for stop in check(tables, plan))


def doubt_observations(observations: Observations, tables: Sequence[Table], plan: Plan) -> list[Stop]:
    """Only the first check that finds something is heard, as the later ones would repeat its cause."""
    found = (list(check(observations, plan)) for check in (*partners.CHECKS, rounds.several_staff_on_one_day))
    return next(filter(None, found), None) or list(observers.doubt_observers(observations, tables, plan))
