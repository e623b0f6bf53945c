"""A sheet as the page shows it: each cell with what it is read as, and whether a question is about it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

from ..common.stops import Place
from ..common.text import shorten
from ..observations.model import Keys
from ..reading.account import roles_in
from ..reading.files.grid import Grid, Spot, column_letters, name_of_spot
from ..reading.files.session_files import SessionGrid
from ..reading.sheets.tables import Table
from . import names, seeing
from .derived import Derived
from .draft import AddedFile, Draft
from .seeing import UNKNOWN
from .words import noun_of, role_titles

ROWS_SHOWN, COLUMNS_SHOWN = 200, 80
SPARE_TO_TYPE_IN = 4, 2
"""Rows and columns."""
FEWEST_TO_TYPE_IN = 10
Kind = Literal["file", "typed", "what-if", "names", "program"]
_OTHER_ROLES = {
    "heading": "A heading", "total": "A total, which is checked", "not data": "Not data", "names": "Names",
    "date": "Dates", "modifier": "Part of the code", "offset": "Time offset",
    "status": "Start or stop", "lasted": "How long it lasted", "video": "The video's length", "": "Not used",
}  # fmt: skip


@dataclass
class Tab:
    grid: Grid
    kind: Kind
    file: AddedFile | None = None
    is_read: bool = True

    @property
    def title(self) -> str:
        return self.grid.name.replace(", sheet ", ", tab ")


@dataclass
class Cell:
    text: str
    role: str = ""
    about: str = ""
    is_in_question: bool = False
    is_corrected: bool = False


@dataclass
class Window:
    """As much of a sheet as is on the screen."""

    letters: list[str]
    rows: dict[int, list[Cell]]
    """By their numbers, as a spreadsheet has them."""
    all_of_it: str
    """What its name, or the user, says that every score on it is of."""
    further: dict[str, tuple[int, int]]
    """The words of each button that leads to more of it, with the first row and column there."""


def tabs_of(derived: Derived) -> list[Tab]:
    draft, tabs = derived.draft, list[Tab]()
    read = {table.grid.name: table.grid for table in derived.tables}
    read |= {sheet.piece.grid.name: sheet.piece.grid for sheet in derived.seen.sheets if sheet.entries}
    for file in (*draft.observed, *(each for each in draft.used if each.name in draft.what_ifs)):
        kind: Kind = "typed" if file.is_typed else "what-if" if file.name in draft.what_ifs else "file"
        if isinstance(session := read.get(file.name), SessionGrid):
            tabs.append(Tab(session, "program", file))
            continue
        for grid in seeing.grids_of(draft, file):
            tabs.append(Tab(grid, kind, file, grid.name in read or kind != "file" or not draft.recorded))
    if len(derived.name_table.pieces) > 1 and all(tab.kind != "program" for tab in tabs):
        tabs.append(Tab(derived.name_table.as_a_grid(), "names"))
    return tabs


def tab_on_show(draft: Draft, tabs: Sequence[Tab], places: Sequence[Place]) -> Tab | None:
    """The one that the user chose, or else the first that a question is about, or else the first that is read."""
    by_name = {tab.grid.name: tab for tab in tabs}
    wanted = (draft.view.sheet, *(place.table for place in places), *(tab.grid.name for tab in tabs if tab.is_read))
    return next((by_name[name] for name in (*wanted, *by_name) if name in by_name), None)


def _lines(numbers: Sequence[int], tab: Tab, spare: int) -> list[int]:
    """The empty ones are there to type in. Of a run of them in a file, one is enough."""
    if tab.kind == "typed":
        return list(range(max(numbers, default=0) + 1 + spare))
    return sorted({*numbers, *(number + 1 for number in numbers if tab.kind in ("file", "what-if"))})


def in_words(given: Mapping[str, str], draft: Draft) -> str:
    nouns = {"participant": "client", "unit": noun_of(draft)}
    return ", ".join(f"{nouns.get(key, key)} {shorten(name, 40)}" for key, name in given.items() if name)


def _of_scores(draft: Draft, tables: Sequence[Table], rows: set[int]) -> Iterator[tuple[Spot, str]]:
    for table in tables:
        for down, row in ((down, row) for down, row in enumerate(table.rows) if row in rows):
            for index, column in enumerate(table.scores, down * len(table.scores)):
                named = {key: own[index] for key, own in table.names.items()}
                is_known = named.get("observer") != UNKNOWN
                yield (row, column), f"A score: {in_words(named, draft)}." if is_known else "A score."


def excluded_cells(derived: Derived, sheet: str) -> dict[Spot, Keys]:
    """By their place in the grid, each with what it is of."""
    observations = derived.figure.observations
    entries = (each for each in observations.entries if each.unit.excluded) if observations else ()
    return {
        (each.origin.row or 0, each.origin.column or 0): each.unit.keys
        for each in entries
        if each.origin.place.table == sheet and not derived.draft.has_events
    }


def _roles_of_names(derived: Derived, grid: Grid) -> dict[Spot, str]:
    table = derived.name_table
    marks = [mark for mark in derived.draft.marks if mark.is_of_names]
    marked = {(each["of"], each["at"]): mark.role for mark in marks for each in mark.places}
    roles: dict[Spot, str] = {}
    for column in range(len(grid.column_numbers)):
        role = table.key_in(column) or marked.get(table.part_in(column) or ("", 0), "names")
        roles |= {(row, column): role if cells[column] else "" for row, cells in enumerate(grid.rows)}
        roles[0, column] = "heading"
    return roles


def _cells(derived: Derived, tab: Tab, shown: set[int]) -> dict[Spot, Cell]:
    """Of the rows with these numbers, by their place on the sheet."""
    grid, titles = tab.grid, role_titles(derived.draft)
    tables = derived.tables_on(grid.name)
    rows = {at for at, number in enumerate(grid.row_numbers) if number in shown}
    roles = _roles_of_names(derived, grid) if grid.name == names.NAME else roles_in(tables, rows)
    scores = {} if derived.draft.has_events else dict(_of_scores(derived.draft, tables, rows))
    for spot in excluded_cells(derived, grid.name):
        roles[spot], scores[spot] = "not data", "A score that is left out under Exclusions."
    if tab.file and tab.file.name in derived.draft.what_ifs:
        roles = {(row, at): "score" if row and at else "heading" for row in rows for at in range(len(grid.rows[0]))}
    cells = {}
    for row, column in product(rows, range(len(grid.column_numbers))):
        text = grid.shown[row][column]
        role = roles.get((row, column), "")
        about = scores.get((row, column)) or f"{titles.get(role) or _OTHER_ROLES.get(role, 'A score')}."
        cells[grid.spot(row, column)] = Cell(text, role, about)
    return cells


def _further(rows: Sequence[int], columns: Sequence[int], top: int, left: int) -> dict[str, tuple[int, int]]:
    """`top` and `left` are positions among the rows and the columns."""
    moves = {
        "Earlier rows": (max(0, top - ROWS_SHOWN), left),
        "Later rows": (top + ROWS_SHOWN, left),
        "Last rows": (max(top, len(rows) - ROWS_SHOWN), left),
        "Earlier columns": (top, max(0, left - COLUMNS_SHOWN)),
        "Later columns": (top, left + COLUMNS_SHOWN),
    }
    return {
        words: (rows[down], columns[across])
        for words, (down, across) in moves.items()
        if (down, across) != (top, left) and down < len(rows) and across < len(columns)
    }


def window_on(derived: Derived, tab: Tab, places: Sequence[Place]) -> Window:
    grid, view = tab.grid, derived.draft.view
    every_row = _lines(grid.row_numbers, tab, max(SPARE_TO_TYPE_IN[0], FEWEST_TO_TYPE_IN - len(grid.rows)))
    every_column = _lines(grid.column_numbers, tab, SPARE_TO_TYPE_IN[1])
    start = (view.top, view.left) if view.sheet == grid.name else (0, 0)
    top = sum(number < start[0] for number in every_row[:-1]) if len(every_row) > ROWS_SHOWN else 0
    left = sum(number < start[1] for number in every_column[:-1]) if len(every_column) > COLUMNS_SHOWN else 0
    rows, columns = every_row[top : top + ROWS_SHOWN], every_column[left : left + COLUMNS_SHOWN]
    cells = _cells(derived, tab, set(rows))
    in_question = {(place.row, place.column) for place in places if place.table == grid.name}
    corrected = {each.cell: each.was for each in grid.corrections}
    shown: dict[int, list[Cell]] = {row + 1: [] for row in rows}
    for row, column in product(rows, columns):
        cell = cells.get((row, column)) or Cell("")
        cell.is_in_question = (row, column) in in_question or (bool(cell.role) and (row, None) in in_question)
        if corrected and (was := corrected.get(name_of_spot((row, column)))) is not None:
            cell.is_corrected, cell.about = True, f"{cell.about} Corrected from {f'“{was}”' if was else 'empty'}."
        shown[row + 1].append(cell)
    given = next((piece.given for piece in derived.name_table.pieces if piece.grid.name == grid.name), {})
    further = _further(every_row, every_column, top, left)
    return Window(list(map(column_letters, columns)), shown, in_words(given, derived.draft), further)
