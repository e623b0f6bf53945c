"""A grid under its header: which column is which, and what was passed over."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import groupby, pairwise

from ..common.stops import MAX_UNITS, Place, Stopped, too_large
from ..common.text import did_you_mean, fold, id_key, listed, quoted, tidy
from .files.grid import Grid
from .table import Reading, Spelling

UNIT_HEADINGS = ("unit", "id", "subject", "item", "clip", "interval", "trial")
TOTAL_HEADINGS = ("total", "totals", "row total", "row totals")
AGREEMENT_HEADINGS = ("p_i", "pair agreement p_i")
TOTAL_ROWS = ("total", "totals", "category totals", "row total")
ROWS_SEARCHED = 200

CellTest = Callable[[str], bool]


def names_totals(text: str) -> bool:
    return len(text) > 4 and fold(text).rstrip(":") in TOTAL_ROWS


def filled(cells: Iterable[str]) -> int:
    return sum(map(bool, cells))


def named_header(grid: Grid, is_heading: CellTest, is_value: CellTest) -> int | None:
    """The first row that names the most headings. Of two that name as many, a title is the one with no data below."""
    rows = grid.rows[:ROWS_SEARCHED]
    named = [len({cell for cell in row if cell and is_heading(cell)}) if filled(row) > 1 else 0 for row in rows]
    most = max(named)
    best = [index for index, count in enumerate(named) if count and count == most]

    def values_below(index: int) -> int:
        return min(2, sum(1 for row in rows[index + 1 : index + 2] for cell in row if cell and is_value(cell)))

    return max(best, key=values_below, default=None)


def full_width_row(grid: Grid) -> int:
    """The first row as wide as the table, whose top left corner may be empty."""
    rows = grid.rows[:ROWS_SEARCHED]
    widths = [filled(row[1:]) for row in rows]
    return widths.index(max(widths))


def spans(grid: Grid, positions: Iterable[int], *, rows: bool) -> list[str]:
    """Addresses, with neighbours joined: "row 2 to 5"."""
    joined = []
    for _, pairs in groupby(enumerate(sorted(positions)), key=lambda pair: pair[1] - pair[0]):
        run = [position for _, position in pairs]
        first, last = (grid.address(at) if rows else grid.address(None, at) for at in (run[0], run[-1]))
        joined.append(first if first == last else f"{first} to {last.split()[-1]}")
    return joined


class Sheet:
    def __init__(self, grid: Grid, header: int, headings: Sequence[str] | None = None) -> None:
        """With `headings`, the grid has no header, and `header` is the row before the data."""
        self.grid = grid
        self.header = header
        self.has_header = headings is None
        self.headings = [tidy(cell) for cell in headings or grid.rows[header]]
        self.body = range(header + 1, len(grid.rows))
        self.unit_column: int | None = None
        self.used: set[int] = set()
        self.skipped = set(range(header + (not self.has_header)))
        self.passed_over: list[str] = []
        self.totals_checked: list[str] = []
        self.spellings: Counter[tuple[str, str]] = Counter()
        self._keys = [id_key(heading) for heading in self.headings]
        # A title can stick out beside the table.
        self.columns = [column for column, key in enumerate(self._keys) if key or any(self.cells(column))]

    def cells(self, column: int) -> Iterable[str]:
        return (self.grid.rows[row][column] for row in self.body)

    def place(self, column: int | None = None) -> Place:
        return self.grid.place(self.header if self.has_header else None, column)

    def describe(self, column: int) -> str:
        address = self.grid.address(None, column).capitalize().split()
        heading = f" ({quoted(self.headings[column])})" if self.has_header and self.headings[column] else ""
        return f"{address[0]} {address[1].upper()}{heading}"

    def stop(self, message: str, fix: str, column: int | None = None, *, show_headings: bool = False) -> Stopped:
        seen = f"The headings are {listed([quoted(each) for each in self.headings if each])}." if show_headings else ""
        return Stopped("columns", self.place(column), message, fix, seen)

    def headed(self, names: Collection[str]) -> list[int]:
        """The columns not yet used that have one of these headings."""
        keys = set(map(id_key, names))
        return [column for column in self.columns if self._keys[column] in keys and column not in self.used]

    def take(self, declared: str | None, usual: Collection[str], option: str, *, required: bool = False) -> int | None:
        """The one column with the declared heading or, where none is declared, with a usual one."""
        found = self.headed([declared] if declared else usual)
        if len(found) > 1:
            both = listed([self.describe(column) for column in found])
            raise self.stop(
                f"{both} could each be meant.", f"Give each its own heading, and name the right one with {option}."
            )
        if not found and (declared or required):
            wanted = listed([quoted(name) for name in ([declared] if declared else usual)], word="or")
            hint = did_you_mean(declared, self.headings) if declared else ""
            raise self.stop(
                f"Nothing is headed {wanted}.",
                f"{hint}Change the heading, or give the one that is used with {option}; several observers' files need "
                "the same headings. Otherwise check that the layout is the right one.",
                show_headings=True,
            )
        self.used.update(found)
        return found[0] if found else None

    def other_columns(self, ignored: Collection[str]) -> list[int]:
        """The columns not yet used, less those that are never data."""
        beside_ids = ("session", "phase") if self.unit_column is not None else ()
        passed = self.used.union(self.headed([*TOTAL_HEADINGS, *AGREEMENT_HEADINGS, *beside_ids, *ignored]))
        return [column for column in self.columns if column not in passed]

    def empty_rows(self) -> list[str]:
        """Those among the data, which matter where units go by position."""
        numbers = self.grid.row_numbers[self.body.start : self.body.stop]
        word = "column after " if self.grid.turned else f"{self.grid.row_word} after "
        gaps = (row for row, pair in zip(self.body, pairwise(numbers), strict=False) if pair[1] - pair[0] > 1)
        return [f"the {word}{self.grid.address(row)}" for row in gaps]

    def refuse_overflow(self, is_value: CellTest) -> None:
        """A rating beyond the last heading is a second label, or half of a number split at its comma."""
        last = max(column for column, heading in enumerate(self.headings) if heading)
        for column in (column for column in self.columns if column > last):
            for row, cell in zip(self.body, self.cells(column), strict=True):
                if cell and is_value(cell):
                    raise Stopped(
                        "columns",
                        self.grid.place(row, column),
                        f"{quoted(cell)} stands beyond the last heading, so the row has more values than columns.",
                        "Keep one value in each cell; a comma in a CSV file starts a new one. If these are notes, "
                        "give them a heading.",
                    )

    def refuse_many_units(self) -> None:
        """For the layouts with a row per unit, which need not be read to be refused."""
        if len(self.body) > MAX_UNITS:
            raise too_large(self.grid.place(), f"{MAX_UNITS:,} units")

    def refuse_data_above(self, columns: Sequence[int], is_value: CellTest) -> None:
        for row in sorted(self.skipped):
            cells = [self.grid.rows[row][column] for column in columns]
            values = sum(1 for cell in cells if cell and is_value(cell))
            # A title such as "Session, 3" has one value; a row of data has more, or an id like those below it.
            if values >= 2 or (values and filled(self.grid.rows[row]) == filled(self.headings) and self._has_id(row)):
                raise Stopped(
                    "columns",
                    self.grid.place(row),
                    f"This looks like data, but stands above the header in {self.grid.address(self.header)}.",
                    "Move the header to the top of the table. If this is only a title, delete it.",
                )

    def _has_id(self, row: int) -> bool:
        return self.unit_column is not None and any(map(str.isdigit, self.grid.rows[row][self.unit_column]))

    def reading(self) -> Reading:
        grid, used = self.grid, sorted(self.used)
        top = self.header if self.has_header else self.body.start
        unnumbered = [f"{gap} (empty)" for gap in self.empty_rows()] if self.unit_column is None else []
        return Reading(
            file=grid.source.name,
            sha256=grid.source.sha256,
            sheet=grid.sheet,
            separator=grid.separator,
            range=f"{grid.cell_name(top, used[0])}:{grid.cell_name(max(top, self.body.stop - 1), used[-1])}",
            header=grid.address(self.header) if self.has_header else None,
            ids=None if self.unit_column is None else grid.address(None, self.unit_column),
            skipped=[*self.passed_over, *spans(grid, self.skipped, rows=True), *unnumbered],
            ignored=spans(grid, set(self.columns) - self.used, rows=False),
            totals_checked=self.totals_checked,
            spellings=[
                Spelling(written=written, read_as=read_as, cells=cells)
                for (written, read_as), cells in self.spellings.items()
            ],
        )
