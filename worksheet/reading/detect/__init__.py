"""Every guess about a user's sheet: the roles that are proposed, and the named checks that raise doubts.

Nothing here runs on a filed report, so a check can be added or tightened without touching one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...common.stops import Stop
from ...observations.model import Observations
from ...record.plan import Plan
from ..sheet import Sheet
from .across import doubt_unit_columns
from .behaviors import behaviors_without_a_column, by_behavior, repeated_behavior_columns, unknown_behaviors
from .crossed import behaviors_taken_for_observers
from .event_columns import doubt_spare_event_columns
from .events import misspelled_names, several_codes, times_in_another_unit
from .keys import columns_written_once, fill_down, gaps_in_keys
from .observers import doubt_observer_columns
from .partners import (
    PARTNER_CHECKS,
    columns_that_divide_the_files,
    differing_columns,
    differing_titles,
    keep_listed_observers,
    listed_but_absent,
    misspelled_observers,
)
from .row_questions import doubt_rows
from .spare import doubt_spare_columns, doubt_unit_column
from .split_sessions import sessions_in_two_tables
from .values import VALUE_CHECKS


def doubt_sheet(sheet: Sheet, plan: Plan) -> list[Stop]:
    """Leaves in the sheet only the rows and columns that count, if it returns no stop."""
    stops = [*doubt_unit_columns(sheet, plan)] if sheet.has_units_across else []
    stops += doubt_rows(sheet, plan)
    if plan.data.fill_down:
        fill_down(sheet, columns_written_once(sheet))
    stops += [*gaps_in_keys(sheet, plan)] or unknown_behaviors(sheet, plan)
    stops += repeated_behavior_columns(sheet, plan)
    if "observer" in sheet.keys:
        stops += misspelled_observers(sheet, plan)
    if sheet.has("observer"):
        keep_listed_observers(sheet, plan)
    if plan.layout.value_columns == "observers":
        stops += [*behaviors_taken_for_observers(sheet, plan)] or doubt_observer_columns(sheet, plan)
    if sheet.rows:
        stops += [*doubt_spare_columns(sheet, plan)] or doubt_unit_column(sheet, plan)
    return stops


def _unlike_keys(sheets: Sequence[Sheet]) -> Iterator[Stop]:
    for key in ("participant", "session", "phase"):
        having, lacking = ([sheet for sheet in sheets if sheet.has(key) == has] for has in (True, False))
        if having and lacking:
            problem = f"Nothing gives the {key} here, as it does for {having[0].grid.name}."
            advice = f"Give every file or sheet its {key}, in a column or by its name."
            yield Stop("columns", lacking[0].place(), problem, advice, also=[sheet.place() for sheet in lacking[1:]])


def doubt_logs(sheets: Sequence[Sheet], plan: Plan) -> list[Stop]:
    checks = (doubt_spare_event_columns, times_in_another_unit, several_codes, misspelled_names, listed_but_absent)
    return [*_unlike_keys(sheets), *(stop for check in checks for stop in check(sheets, plan))]


def doubt_together(sheets: Sequence[Sheet], plan: Plan) -> list[Stop]:
    parts: defaultdict[str | None, list[Sheet]] = defaultdict(list)
    for name, part in (each for sheet in sheets for each in by_behavior(sheet, plan)):
        parts[name].append(part)
    stops = [
        stop for name, own in parts.items() for check in VALUE_CHECKS for stop in check(own, plan.for_behavior(name))
    ]
    stops += [*_unlike_keys(sheets), *behaviors_without_a_column(sheets, plan), *differing_titles(sheets, plan)]
    stops += columns_that_divide_the_files(sheets, plan)
    stops += sessions_in_two_tables(sheets, plan) if len(sheets) > 1 and not stops else ()
    if plan.layout.names_observers_by_row:
        stops += [*listed_but_absent(sheets, plan), *differing_columns(sheets, plan)]
    if plan.excluded and "unit" not in sheets[0].keys and not sheets[0].has_units_across:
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
