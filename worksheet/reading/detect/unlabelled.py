"""For the calculator: finding the header, the ids and the labels of a table that has no record."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...common.sources import Source
from ...common.stops import MAX_CATEGORIES, MAX_OBSERVERS, MAX_UNITS, Stopped, too_large
from ...common.text import fold, id_key, label_key, number
from ...record.parts import Data, Separator
from ...record.scales import Labels
from ..files.grid import Grid, column_letters
from ..layouts.collector import Plan
from ..layouts.counts import is_number, refuse_cross_table
from ..layouts.wide import counts_up
from ..sheet import ROWS_SEARCHED, UNIT_HEADINGS, Sheet, filled, names_totals
from .labels import labels_in
from .sheets import read_grid

FEW_ROWS = 3
NAME_THE_IDS = "If it holds the ids, say so with --unit-column, giving its heading or its letter."


@dataclass(frozen=True)
class Options:
    layout: Literal["counts", "ratings"]
    unit_column: str | None = None
    header: bool | None = None
    separator: Separator | None = None
    sheet: str | None = None
    ignore_columns: tuple[str, ...] = ()


def _by_position(grid: Grid, name: str | None) -> int | None:
    names = ({column_letters(at).lower(), str(at + 1)} for at in grid.column_numbers)
    return next((column for column, both in enumerate(names) if name and fold(name) in both), None)


def _first_row(grid: Grid, options: Options) -> int:
    """The first row below any title."""
    rows = grid.rows[:ROWS_SEARCHED]
    names = [id_key(options.unit_column)] if options.unit_column else UNIT_HEADINGS
    widest = max(map(filled, rows))
    occurrences = Counter(label_key(cell) for row in rows for cell in row if cell)
    for index, row in enumerate(rows):
        cells = list(filter(None, row))
        is_data = is_number if options.layout == "counts" else lambda cell: occurrences[label_key(cell)] > 1
        if len(cells) == widest or is_data(cells[0]) or (len(cells) > 1 and is_data(cells[-1]) and is_data(cells[-2])):
            return index
        later = any(filled(below) == widest and id_key(cell) in names for below in rows[index:] for cell in below)
        if len(cells) > 1 and not later:
            return index
    return 0


def _has_header(grid: Grid, top: int, options: Options) -> bool:
    row = grid.rows[top]
    if options.unit_column and id_key(options.unit_column) in map(id_key, row) and not _is_position(grid, options):
        return True
    ids = _by_position(grid, options.unit_column)
    cells = [cell for column, cell in enumerate(row) if cell and column != ids]
    if options.layout == "counts":
        like_data, distinct = list(map(is_number, cells)), True
    else:
        below = set(map(label_key, {cell for other in grid.rows[top + 1 :] for cell in other}))
        like_data, distinct = [label_key(cell) in below for cell in cells], len(set(map(fold, cells))) == len(cells)
    if all(like_data) or (distinct and not any(like_data)):
        return not all(like_data)
    raise Stopped(
        "columns",
        grid.place(top),
        "This row could be a header or data.",
        f"Say which, with --header or --no-header. Is the first column different from the rest? {NAME_THE_IDS}",
    )


def _is_position(grid: Grid, options: Options) -> bool:
    return _by_position(grid, options.unit_column) is not None


def _refuse_id_columns(sheet: Sheet, cells: dict[int, list[str]]) -> None:
    keys = {column: set(map(label_key, set(filter(None, values)))) for column, values in cells.items()}
    columns_with = Counter(key for found in keys.values() for key in found)
    for column, values in cells.items():
        own = sum(columns_with[key] == 1 for key in keys[column])
        distinct = len(keys[column])
        like_ids = distinct == len(values) and own > distinct / 2
        # Numbered ids share their first few values with numbered labels.
        if column == min(cells) and len(cells) > 2:
            others = max(len(found) for at, found in keys.items() if at != column)
            like_ids |= distinct >= max(0.8 * len(values), 1.6 * others) or (own > 0 and counts_up(values))
        like_notes = own and own == len(keys[column]) and len(cells) > 2
        if len(values) > FEW_ROWS and (like_ids or like_notes):
            looks = "differs from row to row, as ids do" if like_ids else "shares no value with the others"
            fix = f"{NAME_THE_IDS} Leave notes out with --ignore-column. If it is an observer, use a record."
            raise sheet.stop(f"{sheet.describe(column)} {looks}.", fix, column)


def _ends_with_row_sums(sheet: Sheet, columns: Sequence[int]) -> bool:
    """Whether the last column adds up the others, in a table too varied for that to be chance."""
    patterns = set()
    for row in sheet.body:
        counts = tuple(number(sheet.grid.rows[row][column]) or 0 for column in columns)
        if 2 * counts[-1] != sum(counts):
            return False
        patterns.add(counts)
    return len(sheet.body) > 2 and len(columns) > 2 and len(patterns) > 1


def _count_labels(sheet: Sheet, columns: Sequence[int]) -> list[str]:
    if len(columns) > MAX_CATEGORIES:
        raise too_large(sheet.grid.place(), f"{MAX_CATEGORIES} categories")
    if sheet.unit_column is None:
        refuse_cross_table(sheet, columns[0], columns[1:])
    for column in columns:
        if sheet.body and not any(map(is_number, sheet.cells(column))):
            fix = f"{NAME_THE_IDS} If the cells are observers' ratings, use --layout ratings."
            raise sheet.stop(f"{sheet.describe(column)} holds no counts.", fix, column)
    for column in columns:
        sums = column == columns[-1] and _ends_with_row_sums(sheet, columns)
        if sums or fold(sheet.headings[column]) in ("session", "phase"):
            looks = "is the sum of the others in every row" if sums else "does not sound like a category"
            fix = f'If it holds totals, head it "Total". {NAME_THE_IDS} If it is a category, use a record.'
            raise sheet.stop(f"{sheet.describe(column)} {looks}.", fix, column)
    return [sheet.headings[column] for column in columns]


def table_grid(source: Source, options: Options) -> Grid:
    def is_table(grid: Grid) -> bool:
        return sum(filled(row) > 1 for row in grid.rows[:ROWS_SEARCHED]) > 1

    return read_grid(source, options.sheet, options.separator, is_table, "--sheet")


def open_unlabelled(source: Source, options: Options) -> tuple[Sheet, Plan, list[str]]:
    grid = table_grid(source, options)
    if len(grid.rows) > MAX_UNITS + ROWS_SEARCHED:
        raise too_large(grid.place(), f"{MAX_UNITS:,} units")
    if len(grid.rows[0]) > 2 * MAX_OBSERVERS:
        raise too_large(grid.place(), f"{MAX_CATEGORIES} categories or {MAX_OBSERVERS:,} observers")
    top = _first_row(grid, options)
    header = _has_header(grid, top, options) if options.header is None else options.header
    word = "Category" if options.layout == "counts" else "Observer"
    sheet = (
        Sheet(grid, top) if header else Sheet(grid, top - 1, [f"{word} {at + 1}" for at in range(len(grid.rows[0]))])
    )
    if not sheet.headed([options.unit_column or ""] if options.unit_column else []) and _is_position(grid, options):
        sheet.unit_column = _by_position(grid, options.unit_column)
        sheet.used.add(sheet.unit_column or 0)
    else:
        sheet.unit_column = sheet.take(options.unit_column, UNIT_HEADINGS, "--unit-column")
    columns = sheet.other_columns(options.ignore_columns)
    if len(columns) < 2:
        raise sheet.stop("The table has fewer than two columns of data.", "If it has more, give its --separator.")
    if options.layout == "counts":
        labels = _count_labels(sheet, columns)
    else:
        rows = [grid.rows[row] for row in sheet.body]
        # "Total" before figures is a row of totals; before other words it is a rating.
        rows = [row for row in rows if not (names_totals(row[0]) and all(map(is_number, filter(None, row[1:]))))]
        cells = {column: [row[column] for row in rows] for column in columns}
        if not sheet.headed(["observer"]):
            _refuse_id_columns(sheet, cells)
        labels = labels_in(cells, grid)
    for column in columns:
        if not sheet.headings[column]:
            raise sheet.stop(f"{sheet.describe(column)} has no heading.", f"Give it one. {NAME_THE_IDS}", column)
    data = Data.model_construct(layout=options.layout, ignore_columns=list(options.ignore_columns))
    return sheet, Plan(data, Labels([[label] for label in labels]), on_command_line=True), labels
