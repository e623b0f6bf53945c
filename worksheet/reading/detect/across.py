"""Sheets with the intervals or trials across the top, in which each row is one observer's."""

from collections import Counter
from collections.abc import Iterator

from ...common.limits import MAX_NAME_LENGTH
from ...common.stops import Stop, Stopped
from ...common.text import id_key, identifier, shorten
from ...common.wording import Answer, say
from ...record.plan import Plan
from ..sheet import Sheet
from .column_answers import leave_out
from .rows import USUAL_SHARE
from .words import (
    asks_about_the_rater,
    is_a_form_field,
    is_timestamp,
    names_a_key,
    names_a_result,
    names_a_summary,
    names_an_example,
    names_remarks,
    shape_of_id,
)


def _usual_shape(sheet: Sheet, columns: list[int]) -> tuple[str, ...] | None:
    shapes = Counter(shape_of_id(sheet.headings[column]) for column in columns)
    shape, times = shapes.most_common(1)[0] if shapes else (None, 0)
    return shape if times > 1 and times >= USUAL_SHARE * len(columns) else None


def _may_hold_values(sheet: Sheet, plan: Plan, column: int) -> bool:
    heading, cells = sheet.headings[column], set(filter(None, sheet.cells(column)))
    if not heading or is_a_form_field(heading) or names_remarks(heading) or (cells and all(map(is_timestamp, cells))):
        return False
    if shape_of_id(heading) is not None:
        return True
    return not names_a_key(heading) and (any(map(plan.is_value, cells)) or not cells)


def take_unit_columns(sheet: Sheet, plan: Plan) -> None:
    """A column that is empty throughout is a unit only where empty means none."""
    confirmed = {column for name in plan.data.real_units for column in sheet.named(name)}
    columns = [column for column in sheet.spare if column in confirmed or _may_hold_values(sheet, plan, column)]
    usual = _usual_shape(sheet, columns)
    for column in columns:
        heading = sheet.headings[column]
        is_numbered = usual is not None and shape_of_id(heading) == usual
        if any(sheet.cells(column)) or (plan.sessions.empty_means_none and (is_numbered or usual is None)):
            is_unique = len(heading) <= MAX_NAME_LENGTH and sheet.named(heading) == [column]
            unit = identifier(heading) if is_unique else f"{shorten(heading)} ({sheet.grid.address(None, column)})"
            sheet.values[column], sheet.column_keys[column] = "", {"unit": unit}
    if not sheet.values:
        advice = "Head each column with its interval or trial. Check too that the layout is the right one."
        raise Stopped("columns", sheet.place(), "No column holds the values of an interval or a trial.", advice)


def _finding(sheet: Sheet, column: int, usual: tuple[str, ...] | None) -> str | None:
    heading = sheet.headings[column]
    if sheet.grid.is_hidden(None, column):
        return "is hidden"
    if len(sheet.named(heading)) > 1 and column != sheet.named(heading)[0]:
        return "has the same heading as another"
    if usual is not None and shape_of_id(heading) != usual:
        return "is not numbered as the others are"
    sounds_otherwise = (names_a_summary, names_a_result, names_an_example, asks_about_the_rater)
    if usual is None and any(sounds(heading) for sounds in sounds_otherwise):
        return "does not sound like an interval or a trial"
    return None


def doubt_unit_columns(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    """Leaves the doubted ones without a role."""
    usual, confirmed = _usual_shape(sheet, list(sheet.values)), set()
    for name in plan.data.real_units:
        if columns := sheet.values.keys() & sheet.named(name):
            confirmed |= columns
            sheet.names_found.add(("real_units", id_key(name)))
    for column in sorted(sheet.values.keys() - confirmed):
        if finding := _finding(sheet, column, usual):
            del sheet.values[column]
            sheet.ignored.add(column)
            counts = Answer("It is an interval or a trial.", plan.adding("real_units", [sheet.reference(column)]))
            problem = say("{column} {finding}.", column=sheet.describe(column), finding=finding)
            yield Stop("columns", sheet.place(column), problem, "", [leave_out(sheet, plan, column), counts])
