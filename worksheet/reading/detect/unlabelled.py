"""Proposes the roles in a table that has no record, and so no labels to go by."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...common.limits import MAX_CATEGORIES, MAX_OBSERVERS, MAX_UNITS
from ...common.sources import Source
from ...common.stops import Stop, Stopped, too_large
from ...common.text import fold, id_key, is_number, label_key, number
from ...common.wording import Answer, names_of, say
from ...record.parts import Data
from ...record.plan import Plan
from ...record.scales import Labels
from ..files.grid import Grid, column_letters
from ..sheet import Sheet
from .column_answers import as_a_key, leave_out
from .header import ROWS_SEARCHED, the_one_grid
from .labels import NOT_RATED_MARKS, distinct_labels, shared_labels
from .roles import (
    complete,
    drop_stray_rows,
    observer_columns,
    take_declared_observers,
    take_ignored,
    take_keys,
    take_observers,
)
from .spare import MOST_CODES
from .structure import counts_up, filled
from .words import UNIT_HEADINGS, bare_heading, names_remarks
from .wrong_layout import refuse_cross_table

FEW_ROWS = 3
"""In a table of no more, any column can look like ids or totals."""
_IS_A_HEADER = Answer("It is a header.", {"data.header": "yes"})
_IS_DATA = Answer("It is data: the table has no header.", {"data.header": "no"})


def _table_grid(source: Source, data: Data) -> Grid:
    return the_one_grid(source, data, lambda grid: sum(filled(row) > 1 for row in grid.rows[:ROWS_SEARCHED]) > 1)


def _by_position(grid: Grid, name: str) -> int | None:
    names = (
        {column_letters(at).lower(), f"column {column_letters(at).lower()}", str(at + 1)} for at in grid.column_numbers
    )
    return next((column for column, own in enumerate(names) if fold(name) in own), None)


def _first_row(grid: Grid, data: Data) -> int:
    """The first row below any title."""
    rows = grid.rows[:ROWS_SEARCHED]
    id_headings = set(map(id_key, data.unit_column or UNIT_HEADINGS))
    widest = max(map(filled, rows))
    occurrences = Counter(label_key(cell) for row in rows for cell in row if cell)

    def is_data(cell: str) -> bool:
        return is_number(cell) if data.layout == "counts" else occurrences[label_key(cell)] > 1

    for index, row in enumerate(rows):
        cells = list(filter(None, row))
        ends_in_data = len(cells) > 1 and is_data(cells[-1]) and is_data(cells[-2])
        if len(cells) == widest or is_data(cells[0]) or ends_in_data:
            return index
        full_rows = (below for below in rows[index:] if filled(below) == widest)
        has_header_below = any(bare_heading(cell) in id_headings for below in full_rows for cell in below)
        if len(cells) > 1 and not has_header_below:
            return index
    return 0


def _has_header(grid: Grid, top: int, data: Data) -> bool:
    row = grid.rows[top]
    declared = [*data.unit_column, *data.observers, *data.ignore_columns]
    positions = {_by_position(grid, name) for name in (*data.unit_column, *data.ignore_columns)}
    if any(_by_position(grid, name) is None and id_key(name) in map(id_key, row) for name in declared):
        return True
    cells = [cell for column, cell in enumerate(row) if cell and column not in positions]
    are_distinct = len(set(map(fold, cells))) == len(cells)
    if data.layout == "counts":
        like_data, are_distinct = list(map(is_number, cells)), True
        may_be_numbered = len(cells) > 1
    else:
        others = [other for other in grid.rows[top + 1 :] if other != row]
        # A second table pasted below the first repeats the header, whole.
        below = others if are_distinct and len(others) > 2 * FEW_ROWS else grid.rows[top + 1 :]
        values = set(map(label_key, {cell for other in below for cell in other}))
        like_data = [label_key(cell) in values for cell in cells]
        may_be_numbered = len(cells) > 2
    # Categories and observers are often just numbered.
    is_numbered = may_be_numbered and cells in ([str(start + at) for at in range(len(cells))] for start in (0, 1))
    if all(like_data) and not (is_numbered and len(grid.rows) - top > FEW_ROWS):
        return False
    if are_distinct and not any(like_data):
        return True
    answers = [_IS_A_HEADER, _IS_DATA]
    if not like_data[0] and all(like_data[1:]):
        first = grid.address(None, 0)
        answers.insert(
            0,
            Answer("It is data, and the first column holds the ids.", {"data.header": "no", "data.unit_column": first}),
        )
    raise Stopped("columns", grid.place(top), "This row could be a header or data.", "", answers)


def _with_positions(sheet: Sheet, data: Data) -> Data:
    """A column may be given by its letter or its number."""

    def address(name: str) -> str:
        column = _by_position(sheet.grid, name)
        is_heading = sheet.header is not None and sheet.named(name)
        return name if is_heading or column is None else sheet.grid.address(None, column)

    keys = ("unit_column", "ignore_columns")
    return data.model_copy(update={key: list(map(address, getattr(data, key))) for key in keys})


def _adds_up_the_others(sheet: Sheet, column: int) -> bool:
    """In a table too varied for that to be chance."""
    patterns = set()
    for row in sheet.rows:
        counts = {at: number(sheet.grid.rows[row][at]) or 0 for at in sheet.values}
        if 2 * counts[column] != sum(counts.values()):
            return False
        patterns.add(tuple(counts.values()))
    return len(sheet.rows) >= FEW_ROWS and len(sheet.values) > 2 and len(patterns) > 1


def _no_category(sheet: Sheet, column: int) -> str | None:
    """Why this column may not hold a category's counts."""
    cells, heading = sheet.cells(column), sheet.headings[column]
    if not heading:
        return "has no heading"
    if cells and not any(map(is_number, cells)):
        return "holds no counts"
    if _adds_up_the_others(sheet, column):
        return "is the sum of the others in every row"
    if len(cells) > FEW_ROWS and len(set(cells)) == 1 and number(cells[0]) and len(sheet.values) > 2:
        return "holds one number throughout" if len({tuple(sheet.grid.rows[row]) for row in sheet.rows}) > 1 else None
    if "unit" not in sheet.keys and counts_up(cells) and column == min(sheet.values) and len(sheet.values) > 2:
        return "runs 1, 2, 3, as ids do"
    if fold(heading) in NOT_RATED_MARKS:
        return "may count the observers who did not rate"
    return "does not sound like a category" if bare_heading(heading) in ("session", "phase") else None


def _row_totals(sheet: Sheet) -> set[int | None]:
    """None for a row that holds anything but whole numbers."""
    rows = ([sheet.grid.rows[row][at] for at in sheet.values] for row in sheet.rows)
    return {sum(map(int, row)) if all(cell.isdecimal() and len(cell) < 9 for cell in row) else None for row in rows}


def doubt_category_columns(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    findings = {column: finding for column in sheet.values if (finding := _no_category(sheet, column))}
    if sheet.rows and not any(is_number(cell) for column in list(sheet.values)[1:] for cell in sheet.cells(column)):
        as_ratings = Answer("The cells are observers' ratings.", {"data.layout": "ratings"})
        yield Stop("columns", sheet.place(), "The table holds no counts.", "", [as_ratings])
        return
    if not findings and _row_totals(sheet) == {100}:
        as_counts = Answer("Each unit really has 100 ratings.", {"labels": list(sheet.values.values())})
        advice = "If they are, give the number of observers who chose each category instead."
        yield Stop(
            "columns", sheet.place(), "Every row adds up to 100, so these may be percentages.", advice, [as_counts]
        )
    for column, finding in findings.items():
        kept = [name for at, name in sheet.values.items() if at == column or at not in findings]
        answers = [*([] if "unit" in sheet.keys else as_a_key(sheet, plan, column)), leave_out(sheet, plan, column)]
        if sheet.headings[column] and any(map(is_number, sheet.cells(column))):
            answers.append(Answer("It is a category.", {"labels": kept}))
        problem = say("{column} {finding}.", column=sheet.describe(column), finding=finding)
        yield Stop("columns", sheet.place(column), problem, "", answers)


def doubt_counts_as_ratings(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    patterns = {tuple(sheet.grid.rows[row][at] for at in sheet.values) for row in sheet.rows}
    totals = _row_totals(sheet)
    if len(totals) == 1 and None not in totals and len(patterns) > 2 and len(sheet.rows) > FEW_ROWS:
        names = list(map(sheet.reference, sheet.values))
        answers = [
            Answer("Each column counts the observers who chose a category.", {"data.layout": "counts"}),
            Answer("Each column is an observer.", plan.adding("observers", names)),
        ]
        problem = "Every row adds up to the same number, as counts of observers do and ratings do not."
        yield Stop("columns", sheet.place(), problem, "", answers)


def _refuse_no_shared_label(sheet: Sheet, columns: Sequence[int]) -> None:
    names = names_of([sheet.headings[column] for column in columns])
    problem = say("The columns {names} have no value in common, so the observers would never agree.", names=names)
    labels = distinct_labels(cell for column in columns for cell in sheet.cells(column))
    if all(map(is_number, labels)):
        return  # which is for the check on amounts
    answers = [Answer("That is right: each value is a category of its own.", {"labels": labels})]
    advice = "If they use different codes for the same thing, have them all write it in one way."
    raise Stopped("unknown_label", sheet.place(), problem, advice, answers if len(labels) <= MOST_CODES else [])


def _scale(labels: Iterable[str]) -> Labels:
    return Labels([[label] for label in labels])


def open_table(source: Source, plan: Plan) -> tuple[Sheet, Plan]:
    """The table under its header, and the plan with any column that it gives by position named by address."""
    data = plan.data
    grid = _table_grid(source, data)
    if len(grid.rows) > MAX_UNITS + ROWS_SEARCHED:
        raise too_large(grid.place(), f"{MAX_UNITS:,} units")
    if len(grid.rows[0]) > 2 * MAX_OBSERVERS:
        raise too_large(grid.place(), f"{MAX_CATEGORIES} categories or {MAX_OBSERVERS:,} observers")
    top = _first_row(grid, data)
    if _has_header(grid, top, data) if data.header is None else data.header:
        sheet = Sheet.under_header(grid, top)
    else:
        word = "Category" if data.layout == "counts" else "Observer"
        sheet = replace(
            Sheet.without_header(grid, top), headings=[f"{word} {at + 1}" for at in range(len(grid.rows[0]))]
        )
    return sheet, replace(
        plan, data=_with_positions(sheet, data).model_copy(update={"header": sheet.header is not None})
    )


def propose_without_labels(sheet: Sheet, plan: Plan) -> Plan:
    """Gives the plan with the labels that the roles were judged by: the headings, or what the columns share."""
    drop_stray_rows(sheet)
    take_ignored(sheet, plan)
    take_declared_observers(sheet, plan)
    refuse_cross_table(sheet, plan)
    take_keys(sheet, plan)
    beside_ids = ("session", "phase") if "unit" in sheet.keys else ()
    free = [
        at for at in sheet.spare if fold(sheet.headings[at]) not in beside_ids and not names_remarks(sheet.headings[at])
    ]
    columns = list(sheet.values) or free
    if len(columns) < 2:
        advice = say("If it has more, give its {data.separator}.")
        raise Stopped("columns", sheet.place(), "The table has fewer than two columns of data.", advice)
    if plan.layout.value_columns == "categories":
        if len(columns) > MAX_CATEGORIES:
            raise too_large(sheet.grid.place(), f"{MAX_CATEGORIES} categories")
        sheet.values = {column: sheet.headings[column] for column in columns}
        plan = replace(plan, scale=_scale(sheet.values.values()))
    else:
        shared = shared_labels(sheet.cells(column) for column in columns)
        plan = replace(plan, scale=_scale(label for label in shared if not plan.is_not_rated(label)))
        if (
            not shared
            and len(sheet.rows) > FEW_ROWS
            and not any(bare_heading(sheet.headings[at]) == "observer" for at in columns)
        ):
            _refuse_no_shared_label(sheet, columns[-2:])
        if not sheet.values:
            in_use = [column for column in columns if any(sheet.cells(column))] or columns
            take_observers(sheet, plan, observer_columns(sheet, plan) if len(sheet.rows) > FEW_ROWS else in_use)
    complete(sheet, plan)
    return plan
