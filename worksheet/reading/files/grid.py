"""A sheet's cells as text, without its empty rows and columns, and the address of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ...common.sources import Source
from ...common.stops import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Place, too_large

SPREADSHEET_ERRORS = {"#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!"}
UNSAVED_FORMULA = "#FORMULA!"


class TimeCell(str):
    """A workbook's time, which may not be what was typed: 1:30 is stored as an hour and a half."""

    seconds: Fraction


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

    @property
    def name(self) -> str:
        return f'{self.source.name}, sheet "{self.sheet}"' if self.sheet else self.source.name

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
        if down is not None or across is not None:
            parts.append(self.address(row, column))
        return Place(", ".join(parts), file=self.source.name, row=down, column=across)

    def turn(self, top: int) -> "Grid":
        """The rows from `top` down, as columns."""
        columns = zip(self.column_numbers, zip(*self.rows[top:], strict=True), strict=True)
        kept = {number: list(cells) for number, cells in columns if any(cells)}
        return replace(
            self, rows=list(kept.values()), row_numbers=list(kept), column_numbers=self.row_numbers[top:], turned=True
        )


def make_grid(source: Source, sheet: str | None, rows: Iterable[list[str]], top: int = 0, left: int = 0) -> Grid:
    """`rows` holds stripped text, and its first cell stands at (top, left)."""
    kept: dict[int, list[str]] = {}
    width = 0
    for number, cells in enumerate(rows, start=top):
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
    return Grid(source, sheet, filled, list(kept), [left + column for column in used])


def refuse_many_rows(source: Source, rows: int) -> None:
    if rows > MAX_ROWS:
        raise too_large(Place(source.name), f"{MAX_ROWS:,} rows in a file")
