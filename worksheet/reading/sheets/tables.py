"""The tables of a sheet, each found by one of its headings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from ...common.limits import MAX_NAME_LENGTH
from ...common.stops import Place
from ...common.text import fold, id_key, tidy
from ...common.wording import Cell, Sentence, say
from ...record.map import Where
from .. import words
from ..files.grid import Grid
from ..pieces import Piece

TICKS = words.LISTS["ticks"] - words.LISTS["not_occurred"] | {"1", "true"}
UNTICKED = {"0", "false", "☐"}


class Frame(NamedTuple):
    """How a table is found: as a map's table_at, header, headings_above and headings_below."""

    at: str
    has_header: bool = True
    above: int = 0
    below: int = 0


class Said(NamedTuple):
    """A name outside the table, and the cell that holds it."""

    text: str
    row: int
    column: int


class Context(NamedTuple):
    """What stands above a row."""

    labels: dict[str, Said]
    titles: tuple[Said, ...]
    """The nearest first."""


@dataclass(eq=False)
class Table:
    piece: Piece
    frame: Frame
    header: range
    columns: range
    body: range
    """Every row from the headings to the next table."""

    # The roles, once they are given.
    scores: list[int] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    """Those that hold data."""
    other_rows: dict[int, str] = field(default_factory=dict)
    """Those that are neither data nor text, each with its role: "names", "total" or "not data"."""
    other_columns: dict[int, str] = field(default_factory=dict)
    contexts: dict[int, Context] = field(default_factory=dict)
    places: dict[str, list[Where]] = field(default_factory=dict)
    names: dict[str, list[str]] = field(default_factory=dict)
    """For each key, what every score is of, row by row."""
    supervisors: list[str] = field(default_factory=list)
    """Where this is a clinic's log: those whom it names as having checked."""
    spellings: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often each text was read as what, for the account."""

    @property
    def grid(self) -> Grid:
        return self.piece.grid

    @property
    def stub(self) -> range:
        """The columns left of the scores."""
        return range(self.columns.start, min(self.scores, default=self.columns.stop))

    @property
    def spare(self) -> list[int]:
        """The columns that have no role. A title can stick out beside the table, and is no column of it."""
        taken = {*self.scores, *self.other_columns}
        return [at for at in self.columns if at not in taken and (self.title(at) or any(self.cells(at)))]

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.scores)

    def set_aside(self, rows: Iterable[int], role: str) -> None:
        self.other_rows |= dict.fromkeys(rows, role)
        self.rows = [row for row in self.rows if row not in self.other_rows]

    def first_text(self, row: int) -> str:
        return next(filter(None, self.grid.rows[row][self.columns.start : self.columns.stop]), "")

    def cells(self, column: int) -> list[str]:
        shown = self.grid.shown
        return [shown[row][column] for row in self.rows]

    def score_cells(self) -> list[str]:
        shown = self.grid.shown
        return ticked([shown[row][column] for row in self.rows for column in self.scores], self.names.get("code"))

    def spot(self, index: int) -> tuple[int, int]:
        """The row and the column of one of `score_cells`."""
        down, across = divmod(index, len(self.scores))
        return self.rows[down], self.scores[across]

    def place_of_name(self, key: str, name: str) -> Place:
        """The first row that has it."""
        return self.grid.place(self.spot(self.names[key].index(name))[0])

    @cached_property
    def headings(self) -> dict[int, list[str]]:
        """Each column's, from the top. An upper one stands over its neighbours too, up to the next."""
        headings: dict[int, list[str]] = {column: [] for column in self.columns}
        for row in self.header:
            text = ""
            for column in self.columns:
                own = tidy(self.grid.shown[row][column])
                text = own or (text if row != self.header[-1] else "")
                headings[column].append(text)
        return headings

    def title(self, column: int) -> str:
        """The lowest heading that is written in this column."""
        texts = (self.grid.shown[row][column] for row in reversed(self.header))
        return tidy(next(filter(None, texts), ""))

    @cached_property
    def _columns_by_name(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for column in self.columns:
            for name in {id_key(self.title(column)), id_key(" ".join(self.headings[column]))}:
                found.setdefault(name, []).append(column)
        addresses = {fold(self.grid.address(None, column)): [column] for column in self.columns}
        letters = {} if self.header else {name.split()[-1]: columns for name, columns in addresses.items()}
        return addresses | letters | found

    def named(self, name: str) -> list[int]:
        """The columns with this heading or, where there are none, at this address."""
        return self._columns_by_name.get(id_key(name), [])

    def is_titled(self, column: int) -> bool:
        """Whether it has the table's title where its heading would be, as a date in the top left corner is."""
        return column in self.stub[:1] and words.example_of(self.title(column)) == "session"

    def reference(self, column: int) -> str:
        """How a record can name this one column."""
        for name in () if self.is_titled(column) else (self.title(column), " ".join(self.headings[column]).strip()):
            if 0 < len(name) <= MAX_NAME_LENGTH and self.named(name) == [column]:
                return name
        return self.grid.address(None, column)

    def full_name(self, column: int) -> str:
        """Among the columns of every file."""
        return f"{self.grid.name}, {self.reference(column)}"

    def place(self, column: int | None = None) -> Place:
        return self.grid.place(self.header[-1] if self.header else None, column)

    def describe(self, column: int) -> Sentence:
        address, title = self.grid.address(None, column).replace("c", "C", 1), self.title(column)
        return say("{address} ({title})", address=address, title=Cell(title)) if title else say("{a}", a=address)


def place_of_score(tables: Iterable[Table], index: int) -> Place:
    """`index` counts through the `score_cells` of them all."""
    for table in tables:
        if index < table.size:
            return table.grid.place(*table.spot(index))
        index -= table.size
    return table.place()


def filled(cells: Iterable[str]) -> int:
    return sum(map(bool, cells))


def ticked(cells: list[str], codes: Sequence[str] | None) -> list[str]:
    """Where each column is of one code, a mark in it stands for that code."""
    if codes is None:
        return cells
    marks = ("" if fold(cell) in UNTICKED else cell for cell in cells)
    return [code if fold(mark) in TICKS else mark for mark, code in zip(marks, codes, strict=True)]


def filled_down(cells: Iterable[str]) -> list[str]:
    texts, above = [], ""
    for cell in cells:
        above = cell or above
        texts.append(above)
    return texts


def _spots_of(grid: Grid, frame: Frame) -> Iterator[tuple[int, int]]:
    word, _, name = fold(frame.at).partition(" ")
    texts = {text for text in grid.texts if id_key(text) == id_key(frame.at)}
    if word == "cell" and not texts:
        rows = (row for row in range(len(grid.rows)) if name.endswith(str(grid.row_numbers[row] + 1)))
        columns = range(len(grid.column_numbers))
        yield from ((row, at) for row in rows for at in columns if fold(grid.cell_name(row, at)) == name)
    for row, cells in enumerate(grid.rows):
        if not texts.isdisjoint(cells) and frame.above <= row < len(grid.rows) - frame.below and filled(cells) > 1:
            yield from ((row, column) for column, cell in enumerate(cells) if cell in texts)


def _left_edges(grid: Grid, columns: Sequence[int]) -> list[int]:
    """Of tables side by side, which were found at these columns. The first may have columns with no heading."""
    edges = [0]
    for before, column in pairwise(columns):
        gaps = [at for at in range(before + 1, column + 1) if grid.follows_an_empty_column(at)]
        edges.append(max(before + 1, column - columns[0], *gaps[-1:]))
    return edges


def find_tables(piece: Piece, frames: Iterable[Frame]) -> list[Table]:
    """From the top, and then from the left. Each reaches to the next table beside it, and to the next below it."""
    grid, tables = piece.grid, list[Table]()
    found = {spot: frame for frame in frames for spot in _spots_of(grid, frame)}
    for row, spots in groupby(sorted(found), key=lambda spot: spot[0]):
        columns = [column for _, column in spots]
        edges = [*_left_edges(grid, columns), len(grid.column_numbers)]
        for column, left, right in zip(columns, edges, edges[1:], strict=False):
            frame = found[row, column]
            header = range(row - frame.above, row + frame.below + 1) if frame.has_header else range(row, row)
            tables.append(Table(piece, frame, header, range(left, right), range(header.stop, len(grid.rows))))
    next_top: dict[int, int] = {}
    for table in reversed(tables):
        end = min(next_top.get(column, len(grid.rows)) for column in table.columns)
        table.body = range(table.body.start, max(end, table.body.start))
        next_top |= dict.fromkeys(table.columns, table.header.start)
    return tables
