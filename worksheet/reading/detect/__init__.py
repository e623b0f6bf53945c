"""Every guess about a user's sheet: the roles that are proposed, and the named checks that raise doubts.

Nothing here runs on a filed report, so a check can be added or tightened without touching one.
"""

from collections.abc import Iterator, Sequence

from ...common.stops import Stop
from ...observations.model import Observations
from ...record.plan import Plan
from ..sheet import Sheet
from .keys import columns_written_once, fill_down, gaps_in_keys
from .observers import doubt_observer_columns
from .partners import PARTNER_CHECKS, differing_columns, differing_titles, keep_listed_observers, misspelled_observers
from .row_questions import doubt_rows
from .spare import doubt_spare_columns, doubt_unit_column
from .values import VALUE_CHECKS


def doubt_sheet(sheet: Sheet, plan: Plan, several_files: bool = False) -> list[Stop]:
    """Leaves in the sheet only the rows and columns that count, if it returns no stop."""
    stops = doubt_rows(sheet, plan, several_files)
    if plan.data.fill_down:
        fill_down(sheet, columns_written_once(sheet))
    stops += gaps_in_keys(sheet, plan)
    if "observer" in sheet.keys:
        stops += [*misspelled_observers(sheet, plan)] or keep_listed_observers(sheet, plan)
    if plan.layout.value_columns == "observers":
        stops += doubt_observer_columns(sheet, plan)
    if sheet.rows:
        stops += [*doubt_spare_columns(sheet, plan)] or doubt_unit_column(sheet, plan)
    return stops


def doubt_together(sheets: Sequence[Sheet], plan: Plan) -> list[Stop]:
    stops = [stop for check in VALUE_CHECKS for stop in check(sheets, plan)]
    if plan.layout.value_columns == "one":
        stops += [*differing_columns(sheets, plan), *differing_titles(sheets, plan)]
    if plan.excluded and "unit" not in sheets[0].keys:
        stops += _exclusions_by_position(sheets[0])
    return stops


def _exclusions_by_position(sheet: Sheet) -> Iterator[Stop]:
    gaps = [
        *(f"{gap} is empty" for gap in sheet.empty_rows()),
        *(f"{name} is left out" for name in sheet.left_out.values()),
    ]
    if gaps:
        problem = f"The units have no ids, and {gaps[0]}, so an exclusion's number could mean another unit."
        yield Stop("columns", sheet.grid.place(), problem, 'Add a column of ids, headed "unit".')


def doubt_observations(observations: Observations, plan: Plan) -> list[Stop]:
    return next(filter(None, (list(check(observations, plan)) for check in PARTNER_CHECKS)), [])
