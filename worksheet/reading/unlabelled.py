"""For the calculator: finding the header, the ids and the labels of a table that has no record."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..record.parts import Data, Separator
from ..stops import MAX_CATEGORIES, MAX_UNITS, Stopped, too_large
from ..text import fold, id_key, identifier, label_key, number
from .collector import Plan
from .counts import is_number, refuse_cross_table
from .files import read_grid
from .grid import Grid, column_letters
from .scales import Labels, is_error
from .sheet import AGREEMENT_HEADINGS, ROWS_SEARCHED, TOTAL_HEADINGS, TOTAL_ROWS, UNIT_HEADINGS, Sheet, filled
from .sources import Source
from .wide import counts_up

FEW_ROWS = 3
NAME_THE_IDS = "If it holds the ids, say so with --unit-column, giving its heading or its letter."


@dataclass(frozen=True)
class Options:
    layout: Literal["counts", "ratings"]
    unit_column: str | None = None
    header: bool | None = None
    separator: Separator | None = None
    sheet: str | None = None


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
        like_ids = len(keys[column]) == len(values) and (own > len(values) / 2 or (own and counts_up(values)))
        like_notes = own and own == len(keys[column]) and len(cells) > 2
        if len(values) > FEW_ROWS and (like_ids or like_notes):
            looks = "has a different value in every row, as ids do" if like_ids else "shares no value with the others"
            fix = f"{NAME_THE_IDS} Leave out notes. If it is an observer, use a record, which declares labels."
            raise sheet.stop(f"{sheet.describe(column)} {looks}.", fix, column)


def _is_slip(rare: str, usual: str) -> bool:
    """The same but for spacing or a full stop, or one letter off in a word long enough for that to be a slip."""
    bare, usual_bare = (
        re.sub(r"(?<=[^\W\d])[ ._-](?=[^\W\d])|(?<=[^\W\d])\.$", "", fold(each)) for each in (rare, usual)
    )
    differing = set(fold(rare).split()) ^ set(fold(usual).split())
    if bare == usual_bare:
        return True
    if bare[0] != usual_bare[0] or not all(len(word) > 4 and not any(map(str.isdigit, word)) for word in differing):
        return False
    less_one = [{text, *(text[:at] + text[at + 1 :] for at in range(len(text)))} for text in (bare, usual_bare)]
    return not less_one[0].isdisjoint(less_one[1])


def _labels_in(cells: dict[int, list[str]], sheet: Sheet) -> list[str]:
    found: dict[object, str] = {}
    for text in dict.fromkeys(cell for row in zip(*cells.values(), strict=True) for cell in row):
        if identifier(text) and not is_error(text):
            found.setdefault(label_key(text), identifier(text))
    labels = list(found.values())
    if len(labels) > MAX_CATEGORIES:
        raise too_large(sheet.grid.place(), f"{MAX_CATEGORIES} categories")
    # "A, B" beside A and B is two ratings in a cell. Left out of the labels, it stops as that.
    scale = Labels([[label] for label in labels])
    labels = [label for label in labels if not (scale.several(label) and any(mark in label for mark in ",;/|&+"))]
    # Likewise a rare slip for a commoner label, which would otherwise be a category of its own.
    uses: Counter[object] = Counter()
    for text, times in Counter(cell for values in cells.values() for cell in values).items():
        uses[label_key(text)] += times
    times_used = {label: uses[label_key(label)] for label in labels}
    labels = [
        label
        for label, times in times_used.items()
        if not any(3 * times <= more and _is_slip(label[:200], usual[:200]) for usual, more in times_used.items())
    ]
    return sorted(labels, key=lambda label: number(label) or 0) if all(map(is_number, labels)) else labels


def _count_labels(sheet: Sheet, columns: Sequence[int]) -> list[str]:
    if len(columns) > MAX_CATEGORIES:
        raise too_large(sheet.grid.place(), f"{MAX_CATEGORIES} categories")
    if sheet.unit_column is None:
        refuse_cross_table(sheet, columns[0], columns[1:])
    for column in columns:
        if sheet.body and not any(map(is_number, sheet.cells(column))):
            fix = f"{NAME_THE_IDS} If the cells are observers' ratings, use --layout ratings."
            raise sheet.stop(f"{sheet.describe(column)} holds no counts.", fix, column)
    return [sheet.headings[column] for column in columns]


def table_grid(source: Source, options: Options) -> Grid:
    def is_table(grid: Grid) -> bool:
        return sum(filled(row) > 1 for row in grid.rows[:ROWS_SEARCHED]) > 1

    return read_grid(source, options.sheet, options.separator, is_table, "--sheet")


def open_unlabelled(source: Source, options: Options) -> tuple[Sheet, Plan, list[str]]:
    grid = table_grid(source, options)
    if len(grid.rows) > MAX_UNITS + ROWS_SEARCHED:
        raise too_large(grid.place(), f"{MAX_UNITS:,} units")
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
    beside = ("session", "phase") if sheet.unit_column is not None and options.layout == "ratings" else ()
    ignored = sheet.headed([*TOTAL_HEADINGS, *AGREEMENT_HEADINGS, *beside])
    columns = [column for column in sheet.columns if column not in sheet.used and column not in ignored]
    if len(columns) < 2:
        raise sheet.stop("The table has fewer than two columns of data.", "If it has more, give its --separator.")
    if options.layout == "counts":
        labels = _count_labels(sheet, columns)
    else:
        rows = [grid.rows[row] for row in sheet.body if fold(grid.rows[row][0]) not in TOTAL_ROWS]
        cells = {column: [row[column] for row in rows] for column in columns}
        if not sheet.headed(["observer"]):
            _refuse_id_columns(sheet, cells)
        labels = _labels_in(cells, sheet)
    for column in columns:
        if not sheet.headings[column]:
            raise sheet.stop(f"{sheet.describe(column)} has no heading.", f"Give it one. {NAME_THE_IDS}", column)
    data = Data.model_construct(layout=options.layout)
    return sheet, Plan(data, Labels([[label] for label in labels]), on_command_line=True), labels
