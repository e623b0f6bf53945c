"""A sheet's cells as text, without its empty rows and columns, and the address of each."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, product

from ...common.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from ...common.sources import Source
from ...common.stops import Place, too_large
from ...common.text import id_key
from ...record.parts import Correction

Spot = tuple[int, int]
"""A row and a column of the sheet, counted from 0."""


@dataclass
class Formatting:
    """What a workbook says about its cells beyond their values, by their place on the sheet."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    struck: set[Spot] = field(default_factory=set)
    merged: list[tuple[Spot, Spot]] = field(default_factory=list)
    """The first and the last cell of each range."""


def column_letters(column: int) -> str:
    rest, last = divmod(column, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + last)


def name_of_spot(spot: Spot) -> str:
    return f"{column_letters(spot[1])}{spot[0] + 1}"


def spot_named(name: str) -> Spot:
    """Of a name such as B4."""
    letters, column = name.rstrip("0123456789"), 0
    for letter in letters:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(name.removeprefix(letters)) - 1, column - 1


@dataclass(frozen=True, eq=False)
class Grid:
    source: Source
    sheet: str | None
    rows: list[list[str]] = field(repr=False)
    row_numbers: Sequence[int]
    column_numbers: Sequence[int]
    row_word: str = "row"
    separator: str | None = None
    formatting: Formatting = field(default_factory=Formatting)
    is_visible: bool = True
    corrections: Sequence[Correction] = ()

    @property
    def name(self) -> str:
        return f'{self.source.name}, sheet "{self.sheet}"' if self.sheet else self.source.name

    @property
    def as_an_entry(self) -> dict[str, str]:
        """How a record's list of files names it."""
        return {"path": self.source.name} | ({"sheet": self.sheet} if self.sheet else {})

    @cached_property
    def texts(self) -> set[str]:
        return set(chain.from_iterable(self.rows))

    def holds(self, name: str) -> bool:
        return id_key(name) in (id_key(cell) for cells in self.rows[:200] for cell in cells)

    def address(self, row: int | None = None, column: int | None = None) -> str:
        if row is None:
            return f"column {column_letters(self.column_numbers[column or 0])}"
        return (
            f"{self.row_word} {self.row_numbers[row] + 1}" if column is None else f"cell {self.cell_name(row, column)}"
        )

    def cell_name(self, row: int, column: int) -> str:
        return name_of_spot(self.spot(row, column))

    def spot(self, row: int, column: int) -> Spot:
        return self.row_numbers[row], self.column_numbers[column]

    def text_at(self, spot: Spot) -> str:
        row, column = bisect_left(self.row_numbers, spot[0]), bisect_left(self.column_numbers, spot[1])
        is_there = row < len(self.row_numbers) and column < len(self.column_numbers) and self.spot(row, column) == spot
        return self.rows[row][column] if is_there else ""

    def by_spot(self) -> dict[Spot, str]:
        """The cells that hold something."""
        return {
            self.spot(row, column): text
            for row, cells in enumerate(self.rows)
            for column, text in enumerate(cells)
            if text
        }

    def range_name(self, down: Sequence[int], across: Sequence[int]) -> str:
        return f"{self.cell_name(min(down), min(across))}:{self.cell_name(max(down), max(across))}"

    def place(self, row: int | None = None, column: int | None = None) -> Place:
        down = None if row is None else self.row_numbers[row]
        across = None if column is None else self.column_numbers[column]
        parts = [self.name]
        if down is not None and across is not None and self.row_word == "line":
            parts.append(f"line {down + 1}")
        spot = "" if down is None and across is None else self.address(row, column)
        return Place(", ".join(filter(None, (*parts, spot))), file=self.source.name, row=down, column=across, spot=spot)

    def follows_an_empty_row(self, row: int) -> bool:
        return row > 0 and self.row_numbers[row] - self.row_numbers[row - 1] > 1

    def follows_an_empty_column(self, column: int) -> bool:
        return column > 0 and self.column_numbers[column] - self.column_numbers[column - 1] > 1

    def is_hidden(self, row: int | None = None, column: int | None = None) -> bool:
        if row is not None:
            return self.row_numbers[row] in self.formatting.hidden_rows
        return self.column_numbers[column or 0] in self.formatting.hidden_columns

    def is_struck(self, row: int, column: int) -> bool:
        return self.spot(row, column) in self.formatting.struck

    @cached_property
    def merged_ranges(self) -> list[tuple[range, range]]:
        """The rows and the columns of each, where its first cell holds something."""
        ranges = []
        for (top, left), (bottom, right) in sorted(self.formatting.merged):
            rows = range(bisect_left(self.row_numbers, top), bisect_right(self.row_numbers, bottom))
            columns = range(bisect_left(self.column_numbers, left), bisect_right(self.column_numbers, right))
            starts_here = (
                rows and columns and (self.row_numbers[rows[0]], self.column_numbers[columns[0]]) == (top, left)
            )
            if starts_here and len(rows) * len(columns) > 1 and self.rows[rows[0]][columns[0]]:
                ranges.append((rows, columns))
        return ranges

    @cached_property
    def shown(self) -> list[list[str]]:
        """The rows as they look, with a merged cell's text in all of its range."""
        rows = [list(cells) for cells in self.rows] if self.merged_ranges else self.rows
        for down, across in self.merged_ranges:
            for row, column in product(down, across):
                rows[row][column] = self.rows[down[0]][across[0]]
        return rows


def make_grid(source: Source, rows: Iterable[list[str]]) -> Grid:
    """`rows` holds stripped text."""
    kept: dict[int, list[str]] = {}
    width = 0
    for number, cells in enumerate(rows):
        if any(cells):
            while not cells[-1]:
                cells.pop()
            kept[number] = cells
            width = max(width, len(cells))
            if width > MAX_COLUMNS:
                raise too_large(Place(source.name), f"{MAX_COLUMNS:,} columns in a file")
            if width * len(kept) > MAX_CELLS:
                raise too_large(Place(source.name), f"{MAX_CELLS:,} cells in a table")
    for cells in kept.values():
        cells.extend([""] * (width - len(cells)))
    used = [column for column in range(width) if any(cells[column] for cells in kept.values())]
    filled = [cells if len(used) == width else [cells[column] for column in used] for cells in kept.values()]
    return Grid(source, None, filled, list(kept), used)


@dataclass
class Cells:
    """One sheet of a workbook: only the cells that hold something, so that a stray one far away costs nothing."""

    texts: dict[Spot, str] = field(default_factory=dict)
    formatting: Formatting = field(default_factory=Formatting)

    def put(self, spot: Spot, text: str, is_struck: bool) -> None:
        if text:
            self.texts[spot] = text
            if is_struck:
                self.formatting.struck.add(spot)

    def grid(self, source: Source, sheet: str | None) -> Grid:
        row_numbers = sorted({row for row, _ in self.texts})
        column_numbers = sorted({column for _, column in self.texts})
        if len(row_numbers) * len(column_numbers) > MAX_CELLS:
            raise too_large(Place(source.name), f"{MAX_CELLS:,} cells in a table")
        rows = [[self.texts.get((row, column), "") for column in column_numbers] for row in row_numbers]
        return Grid(source, sheet, rows, row_numbers, column_numbers, formatting=self.formatting)


def refuse_many_rows(source: Source, rows: int) -> None:
    if rows > MAX_ROWS:
        raise too_large(Place(source.name), f"{MAX_ROWS:,} rows in a file")
