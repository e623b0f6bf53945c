"""What is typed into the grid: a correction of a file's cell, a name for a whole file, or a table of one's own."""

import csv
import io
from collections.abc import Mapping
from itertools import count, product

from ..archive.canonical import to_csv
from ..common.limits import MAX_CATEGORIES
from ..common.stops import Trouble
from ..common.text import id_key, tidy
from ..observations.model import Observations
from ..observations.views import count_table
from ..reading.files.grid import Grid, Spot, name_of_spot
from . import files, memory
from .draft import AddedFile, Draft, View
from .names import NameTable
from .selection import FAR, corners_of

MOST_TYPED_ROWS = 1_000
Cells = dict[Spot, str]


def typed_into(address: str, text: str, grid: Grid) -> Cells:
    """A block of cells, as a spreadsheet copies it, starts at the range's corner. Any other text fills the range."""
    (top, left), (bottom, right) = corners_of(address)
    block = list(csv.reader(io.StringIO(text.rstrip("\r\n"), newline=""), delimiter="\t"))
    if len(block) > 1 or (block and len(block[0]) > 1):
        return {(row, at): tidy(cell) for row, cells in enumerate(block, top) for at, cell in enumerate(cells, left)}
    rows = range(1, grid.row_numbers[-1] + 1) if bottom == FAR else range(top, min(bottom, top + MOST_TYPED_ROWS) + 1)
    columns = grid.column_numbers if right == FAR else range(left, min(right, left + MAX_CATEGORIES) + 1)
    return dict.fromkeys(product(rows, columns), tidy(text))


def _first_of_its_range(spot: Spot, grid: Grid) -> Spot:
    """Where cells are merged, that one holds the text."""
    for (top, left), (bottom, right) in grid.formatting.merged:
        if top <= spot[0] <= bottom and left <= spot[1] <= right:
            return top, left
    return spot


def correct(file: AddedFile, grid: Grid, typed: Cells) -> None:
    """A cell that is typed back to what the file holds is no longer corrected."""
    sheet = {"sheet": grid.sheet} if grid.sheet else {}
    for typed_at, text in typed.items():
        spot = _first_of_its_range(typed_at, grid)
        here = sheet | {"cell": name_of_spot(spot)}
        before = [each for each in file.corrections if here.items() <= each.items()]
        was = before[0]["was"] if before else tidy(grid.text_at(spot))
        others = [each for each in file.corrections if each not in before]
        file.corrections = others if text == was else [*others, here | {"was": was, "now": text}]


def name_files(draft: Draft, table: NameTable, typed: Cells) -> None:
    """Raises Trouble."""
    for (row, column), text in typed.items():
        if not (key := table.key_in(column)):
            raise Trouble("A file's name cannot be changed here. Type under Observer, or one of the headings after it.")
        if 0 < row <= len(table.pieces):
            draft.names.setdefault(table.pieces[row - 1].grid.name, {})[key] = text


def _cells_of(file: AddedFile) -> Cells:
    return memory.parsed(file.source, "comma", None)[0].by_spot()


def _free(form: str, taken: Mapping[Spot, str], first: int) -> str:
    keys = set(map(id_key, taken.values()))
    return next(name for number in count(first) if id_key(name := form.format(number)) not in keys)


def _store(file: AddedFile, cells: Cells) -> None:
    """Each row that holds anything gets a number, and each column a heading."""
    cells = {(0, 0): "Item"} | {spot: text for spot, text in cells.items() if text}
    height, width = (max(spot[at] for spot in cells) + 1 for at in (0, 1))
    if height > MOST_TYPED_ROWS or width > MAX_CATEGORIES + 1:
        raise Trouble("That is too large to type in. Choose Start again, and paste it as a table of its own.")
    heading = "Category {}" if file.origin == "typed counts" else "Observer {}"
    for row in sorted({row for row, _ in cells} - {row for row, column in cells if column == 0}):
        cells[row, 0] = _free("{}", {spot: text for spot, text in cells.items() if spot[1] == 0}, row)
    for column in sorted({column for _, column in cells} - {column for row, column in cells if row == 0}):
        cells[0, column] = _free(heading, {spot: text for spot, text in cells.items() if spot[0] == 0}, column)
    file.content = to_csv([cells.get((row, column), "") for column in range(width)] for row in range(height))


def type_in(draft: Draft, file: AddedFile, typed: Cells) -> None:
    """A category that is renamed keeps its definition."""
    cells = _cells_of(file)
    for spot, text in typed.items():
        if spot[0] == 0 and text and (written := draft.written("categories", cells.get(spot) or text)):
            draft.write("categories", text, written | draft.written("categories", text))
    _store(file, cells | typed)


def change_lines(draft: Draft, sheet: str, axis: int, adds: bool) -> None:
    """Adds a row or a column before the selected cells, or removes theirs. Raises Trouble."""
    file = draft.file(sheet)
    first, last = (corner[axis] for corner in corners_of(draft.view.selection))
    if first == 0:
        raise Trouble("Select a cell below the headings, and to the right of the first column.")
    shift = 1 if adds else -(last - first + 1)
    cells: Cells = {}
    for (row, column), text in _cells_of(file).items():
        line = column if axis else row
        if line < first:
            cells[row, column] = text
        elif adds or line > last:
            cells[(row, column + shift) if axis else (row + shift, column)] = text
    _store(file, cells)
    if not adds and draft.record.get("exclusions"):
        draft.mark_as_carried(["exclusions"])


def start_typing(draft: Draft, what: str) -> None:
    if what == "counts":
        content = to_csv([["Item", "Category 1", "Category 2"]])
        file = AddedFile(name="Typed counts.csv", content=content, origin="typed counts")
    else:
        content = to_csv([["Number", "Observer 1", "Observer 2"]])
        file = AddedFile(name="Typed scores.csv", content=content, origin="typed")
    files.add(draft, [file])
    draft.recorded = "categories" if what == "counts" else draft.recorded
    draft.view = View(sheet=file.name, selection="B1")


def start_a_what_if(draft: Draft, observations: Observations, labels: list[str]) -> None:
    """As a copy of the counts, to change."""
    rows = count_table(observations, observations.included, len(labels))
    table = [["Item", *labels], *([row.unit.keys.unit, *map(str, row.counts)] for row in rows)]
    file = AddedFile(name=files.free_name("What if.csv", draft.files), content=b"", origin="typed counts")
    _store(file, {(row, at): text for row, cells in enumerate(table) for at, text in enumerate(cells)})
    draft.files.append(file)
    files.use_as_a_what_if(draft, file.name)
    draft.view = View(sheet=file.name, selection="B2")
