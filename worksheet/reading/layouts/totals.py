"""A sheet's own totals: checked against its cells, and never counted as data."""

from collections.abc import Iterable

from ...common.rounding import plain
from ...common.stops import Stops
from ...common.text import is_number, number
from ...common.wording import Answer, Cell, say
from ...observations.model import Origin, Unit, Value
from ...record.plan import Plan
from ...record.scales import AnyOf, Count, Duration, Labels, Problem
from ..sheet import Sheet
from .gatherer import Gatherer


def _possible_totals(cells: Iterable[str], plan: Plan) -> list[Value]:
    """Under labels, a total counts the ratings or, if they are numbers, adds them."""
    given = [cell for cell in cells if not plan.is_not_rated(cell)]
    if plan.layout.value_columns == "categories":
        return [sum(number(cell) or 0 for cell in given)]
    if isinstance(plan.scale, Labels):
        numbers = [value for cell in given if (value := number(cell)) is not None]
        return [len(given), sum(numbers)] if len(numbers) == len(given) else [len(given)]
    return [sum(value for value in map(plan.scale.read, given) if not isinstance(value, Problem))]


def _mismatch(stated: str, cells: Iterable[str], plan: Plan) -> Problem | None:
    if not stated:
        return None
    totals = _possible_totals(cells, plan)
    if (plan.scale if isinstance(plan.scale, Duration | AnyOf) else Count()).read(stated) in totals:
        return None
    return Problem(
        "stated_total",
        say(
            "The sheet's own total is {stated}, but its cells add up to {total}.",
            stated=Cell(stated, is_number(stated)),
            total=plain(totals[-1]),
        ),
        "One of them was miscopied. Check the cells against the observers' sheets, then correct the cell or the total.",
    )


def check_row_total(sheet: Sheet, gatherer: Gatherer, unit: Unit, row: int) -> None:
    cells = sheet.grid.rows[row]
    for column in sheet.total_columns:
        if unit.sound and (problem := _mismatch(cells[column], (cells[at] for at in sheet.values), gatherer.plan)):
            no_total = Answer(
                "That column is something else: leave it out.",
                gatherer.plan.adding("ignore_columns", [sheet.reference(column)]),
            )
            gatherer.refuse(unit, Origin(sheet.grid, row, column), problem._replace(answers=[no_total]), cause=column)


def check_total_row(sheet: Sheet, plan: Plan, stops: Stops) -> None:
    if sheet.total_row is None:
        return
    stated = sheet.grid.rows[sheet.total_row]
    for column in (*sheet.values, *sheet.total_columns):
        added = sheet.values if column in sheet.total_columns else [column]
        cells = [cell for each in added for cell in sheet.cells(each)]
        # With no column of ids, the word "Total" stands in the first column of values.
        is_the_name = not any(map(str.isdigit, stated[column])) and column == sheet.columns[0]
        problem = None if is_the_name else _mismatch(stated[column], cells, plan)
        # A spreadsheet's sum takes in hidden rows too.
        left_out = [sheet.grid.rows[row][each] for row in sheet.left_out for each in added if row < sheet.total_row]
        if problem and _mismatch(stated[column], [*cells, *left_out], plan):
            stops.add(problem.code, sheet.grid.place(sheet.total_row, column), problem.text, problem.advice)
