"""A grid with a role for each of its rows and columns. `detect` gives the roles, and `layouts` reads by them."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from ..common.limits import MAX_NAME_LENGTH
from ..common.stops import Place
from ..common.text import fold, id_key, identifier, tidy
from ..common.wording import Cell, Sentence, say
from .files.grid import Grid


@dataclass(eq=False)
class Sheet:
    grid: Grid
    header: int | None
    headings: list[str]
    rows: list[int]
    """Those that hold data."""
    given: dict[str, str] = field(default_factory=dict)
    """What the record says of the whole sheet, such as whose file it is."""
    keys: dict[str, list[int]] = field(default_factory=dict)
    """The columns that name each row's unit, session, phase, behavior, participant or observer."""
    values: dict[int, str] = field(default_factory=dict)
    """The columns of values, each with the name of its observer or category."""
    total_columns: list[int] = field(default_factory=list)
    total_row: int | None = None
    ignored: set[int] = field(default_factory=set)
    """The columns that the user has left out."""
    row_keys: dict[int, dict[str, str]] = field(default_factory=dict)
    """What a row is of, where that is not the text of one of its cells."""
    column_keys: dict[int, dict[str, str]] = field(default_factory=dict)
    """What a column of values is of, by its heading: a behavior, or a unit."""
    is_one_of_several: bool = False

    # For the account of the reading.
    above: list[str] = field(default_factory=list)
    left_out: dict[int, str] = field(default_factory=dict)
    """The rows that the user says are no units, each with the name under which they said so."""
    merged: list[str] = field(default_factory=list)
    spellings: Counter[tuple[str, str]] = field(default_factory=Counter)
    names_found: set[tuple[str, str]] = field(default_factory=set)
    """Each key of `data` with each of its names that means something in this sheet."""

    @classmethod
    def under_header(cls, grid: Grid, header: int) -> "Sheet":
        return cls(grid, header, [tidy(cell) for cell in grid.rows[header]], list(range(header + 1, len(grid.rows))))

    @classmethod
    def without_header(cls, grid: Grid, top: int) -> "Sheet":
        names = [grid.address(None, column).split()[-1] for column in range(len(grid.rows[0]))]
        return cls(grid, None, names, list(range(top, len(grid.rows))))

    def cells(self, column: int) -> list[str]:
        return [self.grid.rows[row][column] for row in self.rows]

    def has(self, key: str) -> bool:
        """Whether its rows have this key, in a column or otherwise."""
        return key in self.keys or key in self.given or key in next(iter(self.row_keys.values()), ())

    def row_id(self, row: int) -> str:
        """What a user would call the row. Where the units are across the top, that is its observer."""
        return self.key_of(row, "observer" if "unit" not in self.keys and self.has_units_across else "unit")

    @property
    def has_units_across(self) -> bool:
        return "unit" in next(iter(self.column_keys.values()), ())

    def key_of(self, row: int, key: str) -> str:
        """Empty where the row lacks it, or any part of it."""
        if row in self.row_keys and key in self.row_keys[row]:
            return self.row_keys[row][key]
        if key not in self.keys:
            return self.given.get(key, "")
        parts = [identifier(self.grid.rows[row][column]) for column in self.keys[key]]
        return " ".join(parts) if all(parts) else ""

    def rows_by_record(self) -> list[list[int]]:
        """Of an event log: the rows of each observer's record of each session."""
        naming = [at for key, columns in self.keys.items() if key != "behavior" for at in columns]
        records: dict[tuple[str, ...], list[int]] = {}
        for row in self.rows:
            records.setdefault(tuple(self.grid.rows[row][at] for at in naming), []).append(row)
        return list(records.values())

    @property
    def used(self) -> set[int]:
        return {*self.values, *self.total_columns, *chain.from_iterable(self.keys.values())}

    @property
    def columns(self) -> list[int]:
        """A title can stick out beside the table, and is no column of it."""
        return [column for column, heading in enumerate(self.headings) if heading or any(self.cells(column))]

    @property
    def spare(self) -> list[int]:
        """The columns that have no role."""
        taken = self.used | self.ignored
        return [column for column in self.columns if column not in taken]

    @cached_property
    def _columns_by_name(self) -> dict[str, list[int]]:
        by_heading: dict[str, list[int]] = {}
        for column, heading in enumerate(self.headings):
            by_heading.setdefault(id_key(heading), []).append(column)
        by_address = {name: [column] for column in range(len(self.headings)) for name in self._addresses(None, column)}
        return by_address | by_heading

    def _addresses(self, row: int | None, column: int | None) -> list[str]:
        address = self.grid.address(row, column)
        return [fold(address), fold(address.replace("line", "row"))]

    def named(self, name: str) -> list[int]:
        """The columns with this heading or, where there are none, at this address."""
        return self._columns_by_name.get(id_key(name), [])

    def reference(self, column: int) -> str:
        """How a record can name this one column."""
        heading = self.headings[column]
        if 0 < len(heading) <= MAX_NAME_LENGTH and self.named(heading) == [column]:
            return heading
        return self.grid.address(None, column)

    def row_names(self, row: int) -> set[str]:
        """Every way in which a record can name this row, in the form of `id_key`."""
        addresses = self._addresses(row, None)
        own = {id_key(self.row_id(row)), *addresses, *(f"{fold(self.grid.name)}, {each}" for each in addresses)}
        return own - {""}

    def place(self, column: int | None = None) -> Place:
        return self.grid.place(self.header, column)

    def describe(self, column: int) -> Sentence:
        word, name = self.grid.address(None, column).split()
        if self.header is None or not self.headings[column]:
            return say("{word} {name}", word=word.capitalize(), name=name)
        return say("{word} {name} ({heading})", word=word.capitalize(), name=name, heading=Cell(self.headings[column]))

    def empty_rows(self) -> list[str]:
        """Those among the data, which matter where units go by position."""
        numbers, word = self.grid.row_numbers, "column" if self.grid.turned else self.grid.row_word
        gaps = (row for row in self.rows[:-1] if numbers[row + 1] - numbers[row] > 1)
        return [f"the {word} after {self.grid.address(row)}" for row in gaps]
