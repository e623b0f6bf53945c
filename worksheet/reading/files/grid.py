"""A sheet's cells as text, without its empty rows and columns, and the address of each."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ...common.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from ...common.sources import Source
from ...common.stops import Place, too_large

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


@dataclass(frozen=True, eq=False)
class Grid:
    source: Source
    sheet: str | None
    rows: list[list[str]]
    row_numbers: Sequence[int]
    column_numbers: Sequence[int]
    row_word: str = "row"
    separator: str | None = None
    turned: bool = False
    formatting: Formatting = field(default_factory=Formatting)

    @property
    def name(self) -> str:
        return f'{self.source.name}, sheet "{self.sheet}"' if self.sheet else self.source.name

    @property
    def as_an_entry(self) -> dict[str, str]:
        """How a record's list of files names it."""
        return {"path": self.source.name} | ({"sheet": self.sheet} if self.sheet else {})

    def _on_sheet(self, row: int | None, column: int | None) -> tuple[int | None, int | None]:
        down = None if row is None else self.row_numbers[row]
        across = None if column is None else self.column_numbers[column]
        return (across, down) if self.turned else (down, across)

    def address(self, row: int | None = None, column: int | None = None) -> str:
        down, across = self._on_sheet(row, column)
        if down is None:
            return f"column {column_letters(across or 0)}"
        return f"{self.row_word} {down + 1}" if across is None else f"cell {self.cell_name(row or 0, column or 0)}"

    def cell_name(self, row: int, column: int) -> str:
        down, across = self._on_sheet(row, column)
        return f"{column_letters(across or 0)}{(down or 0) + 1}"

    def place(self, row: int | None = None, column: int | None = None) -> Place:
        down, across = self._on_sheet(row, column)
        parts = [self.name]
        if down is not None and across is not None and self.row_word == "line":
            parts.append(f"line {down + 1}")
        spot = "" if down is None and across is None else self.address(row, column)
        return Place(", ".join(filter(None, (*parts, spot))), file=self.source.name, row=down, column=across, spot=spot)

    def is_hidden(self, row: int | None = None, column: int | None = None) -> bool:
        down, across = self._on_sheet(row, column)
        return down in self.formatting.hidden_rows or across in self.formatting.hidden_columns

    def is_struck(self, row: int, column: int) -> bool:
        return self._on_sheet(row, column) in self.formatting.struck

    def merged_ranges(self) -> Iterator[tuple[range, range]]:
        """The rows and the columns of each, where its first cell is in this grid."""
        for first, last in sorted(self.formatting.merged):
            (top, left), (bottom, right) = (first[::-1], last[::-1]) if self.turned else (first, last)
            rows = range(bisect_left(self.row_numbers, top), bisect_right(self.row_numbers, bottom))
            columns = range(bisect_left(self.column_numbers, left), bisect_right(self.column_numbers, right))
            if rows and columns and (self.row_numbers[rows[0]], self.column_numbers[columns[0]]) == (top, left):
                yield rows, columns

    def turn(self, top: int) -> "Grid":
        """The rows from `top` down, as columns."""
        columns = zip(self.column_numbers, zip(*self.rows[top:], strict=True), strict=True)
        kept = {number: list(cells) for number, cells in columns if any(cells)}
        return replace(
            self, rows=list(kept.values()), row_numbers=list(kept), column_numbers=self.row_numbers[top:], turned=True
        )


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

    def grid(self, source: Source, sheet: str) -> Grid:
        row_numbers = sorted({row for row, _ in self.texts})
        column_numbers = sorted({column for _, column in self.texts})
        if len(row_numbers) * len(column_numbers) > MAX_CELLS:
            raise too_large(Place(source.name), f"{MAX_CELLS:,} cells in a table")
        rows = [[self.texts.get((row, column), "") for column in column_numbers] for row in row_numbers]
        return Grid(source, sheet, rows, row_numbers, column_numbers, formatting=self.formatting)


def refuse_many_rows(source: Source, rows: int) -> None:
    if rows > MAX_ROWS:
        raise too_large(Place(source.name), f"{MAX_ROWS:,} rows in a file")
