"""Each cell's role, and the account of how each file was read, which the worksheet prints."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from pydantic import BaseModel, ConfigDict

from ..common.text import id_key, listed, shorten
from ..observations.model import Origin
from ..record.map import Where
from ..record.patterns import NAMED_KEYS
from ..record.plan import Plan
from .files.grid import Grid
from .files.session_files import SessionGrid
from .sheets.lines import row_names
from .sheets.places import labelled_rows, said_at
from .sheets.tables import Table


class Spelling(BaseModel):
    model_config = ConfigDict(defer_build=True)
    written: str
    read_as: str
    cells: int


class Corrected(BaseModel):
    model_config = ConfigDict(defer_build=True)
    cell: str
    was: str
    now: str

    def __str__(self) -> str:
        was, now = (f"“{shorten(text, 40)}”" if text else "empty" for text in (self.was, self.now))
        return f"{self.cell} from {was} to {now}"


class Reading(BaseModel):
    """How one file was read. What was not used appears by address only."""

    model_config = ConfigDict(defer_build=True)
    file: str
    sha256: str
    sheet: str | None
    separator: str | None
    taken_for: dict[str, str] = {}
    """What its name, or the record, says that all of it is of."""
    program: str | None = None
    """For a session file, which has no cells."""
    range: str
    header: str | None
    ids: str | None
    times: str | None = None
    named_in: dict[str, str] = {}
    """Where a map finds the observers, the sessions and so on."""
    skipped: list[str]
    ignored: list[str]
    not_units: list[str]
    unscored: list[str] = []
    merged: list[str]
    totals_checked: list[str]
    spellings: list[Spelling]
    corrected: list[Corrected] = []

    @property
    def meaning(self) -> str:
        return ", ".join(f"{key} {name}" for key, name in self.taken_for.items())

    @property
    def extent(self) -> str:
        if self.program:
            return "the key presses and the session's length"
        rows = f"times in {self.times}" if self.times else f"ids in {self.ids}" if self.ids else "rows numbered from 1"
        header = f"header in {self.header}" if self.header else "no header"
        return "; ".join(
            [f"cells {self.range}", header, rows, *(f"{key}s in {at}" for key, at in self.named_in.items())]
        )


def spans(grid: Grid, positions: Iterable[int], *, rows: bool) -> list[str]:
    """Addresses, with neighbours joined: "row 2 to 5"."""
    joined = []
    for _, pairs in groupby(enumerate(sorted(positions)), key=lambda pair: pair[1] - pair[0]):
        run = [position for _, position in pairs]
        first, last = (grid.address(at) if rows else grid.address(None, at) for at in (run[0], run[-1]))
        joined.append(first if first == last else f"{first} to {last.split()[-1]}")
    return joined


def _cells_of(table: Table, where: Where) -> set[tuple[int, int]]:
    """Those that hold the names at one place of the map, other than a column."""
    if where.heading or where.row:
        level = table.header[: where.heading][-1:] if where.heading else labelled_rows(table, where.row or "")[:1]
        return {(row, column) for row in level for column in table.scores}
    said = (said_at(table, where, row) for row in table.rows) if where.label or where.title else ()
    return {(each.row, each.column) for each in said if each}


def roles_in(tables: Sequence[Table], rows: set[int]) -> dict[tuple[int, int], str]:
    """Of the cells in these rows of one sheet: score, heading, total, not data, or the key that a cell names."""
    roles: dict[tuple[int, int], str] = {}
    for table in tables:
        own = rows.intersection(table.rows)
        columns = table.other_columns | dict.fromkeys(table.scores, "score")
        columns |= {
            table.named(where.column)[0]: key
            for key, places in table.places.items()
            for where in places
            if where.column
        }
        roles |= {(row, at): role for at, role in columns.items() for row in own}
        roles |= {(row, at): role for row, role in table.other_rows.items() for at in table.columns}
        roles |= {(row, at): "heading" for row in table.header for at in table.columns}
    for table in tables:
        for key, places in table.places.items():
            roles |= {spot: key for where in places for spot in _cells_of(table, where)}
    return roles


def _addresses(table: Table, where: Where) -> list[str]:
    grid = table.grid
    if where.column:
        return [grid.address(None, table.named(where.column)[0])]
    spots = sorted(_cells_of(table, where))
    if where.heading or where.row:
        return [grid.address(row) for row, _ in spots[:1]] or ["the columns' letters"]
    return [grid.address(*spot) for spot in spots] or ["their order" if where.position else "the record"]


def _named_in(tables: Sequence[Table], key: str) -> str:
    found = (each for table in tables for where in table.places.get(key, ()) for each in _addresses(table, where))
    return listed(list(dict.fromkeys(found)), 4)


def _not_counted(table: Table, plan: Plan) -> Iterator[str]:
    """A row is named only in the record's own words, as its text may be a note about a client."""
    named = {id_key(name): name for name in plan.data.ignore_rows}
    for row in sorted(row for row, role in table.other_rows.items() if role == "not data"):
        own = sorted(named.keys() & row_names(table, row))
        yield f"{table.grid.address(row)} (“{shorten(named[own[0]])}”)" if own else table.grid.address(row)


def _empty_rows(table: Table) -> list[str]:
    """Those among the data, which matter where units go by their order."""
    grid, goes_by_order = table.grid, any(where.position for where in table.places.get("unit", ()))
    gaps = (row - 1 for row in table.rows[1:] if goes_by_order and grid.follows_an_empty_row(row))
    return [f"the {grid.row_word} after {grid.address(row)} (empty)" for row in gaps]


def _ranges(grid: Grid, origins: Sequence[Origin]) -> Iterator[str]:
    """Of those on this sheet, with the cells that stand below each other joined."""
    spots = sorted({(each.column or 0, each.row or 0) for each in origins if each.source is grid})
    for (column, _), run in groupby(enumerate(spots), key=lambda pair: (pair[1][0], pair[1][1] - pair[0])):
        rows = [row for _, (_, row) in run]
        yield grid.range_name(rows, [column]) if len(rows) > 1 else grid.cell_name(rows[0], column)


def _totals_checked(tables: Sequence[Table]) -> Iterator[str]:
    for table in tables:
        yield from (table.grid.address(None, at) for at, role in table.other_columns.items() if role == "total")
        yield from (table.grid.address(row) for row, role in table.other_rows.items() if role == "total")


def _account_of(tables: Sequence[Table], unscored: Sequence[Origin], plan: Plan) -> Reading:
    """Of one sheet's tables."""
    first, grid = tables[0], tables[0].grid
    read = {row for table in tables for row in (*table.header, *table.rows)} or {0}
    used = {at for table in tables for at in table.scores}
    used |= {at for table in tables for at, role in table.other_columns.items() if role != "not data"}
    around = ((table, where) for table in tables for own in table.places.values() for where in own)
    others = {row for table, where in around if where.label or where.title for row, _ in _cells_of(table, where)}
    others |= {row for table in tables for row in table.other_rows}
    merged = ((down, across) for down, across in grid.merged_ranges if used.intersection(across))
    spellings = sum((table.spellings for table in tables), Counter[tuple[str, str]]())
    return Reading(
        file=grid.source.name,
        sha256=grid.source.sha256,
        sheet=grid.sheet,
        separator=grid.separator,
        taken_for=first.piece.given,
        range=grid.range_name(list(read), list(used)),
        header=listed(spans(grid, {row for table in tables for row in table.header}, rows=True), 4) or None,
        ids=_named_in(tables, "unit") if any(not where.position for where in first.places.get("unit", ())) else None,
        times=listed([_named_in(tables, key) for key in ("start", "stop") if key in first.places]) or None,
        named_in={
            key: _named_in(tables, key) for key in (*NAMED_KEYS, "condition") if key in first.places and not plan.layout
        },
        program=grid.program if isinstance(grid, SessionGrid) else None,
        skipped=[*spans(grid, set(range(len(grid.rows))) - read - others, rows=True), *_empty_rows(first)],
        ignored=spans(grid, {at for table in tables for at in (*table.spare, *table.other_columns)} - used, rows=False),
        not_units=[each for table in tables for each in _not_counted(table, plan)],
        unscored=list(_ranges(grid, unscored)),
        merged=[
            grid.range_name(down, across) for down, across in merged if any(down[0] in each.rows for each in tables)
        ],
        totals_checked=list(dict.fromkeys(_totals_checked(tables))),
        spellings=[Spelling(written=text, read_as=meant, cells=cells) for (text, meant), cells in spellings.items()],
        corrected=[Corrected(cell=each.cell, was=each.was, now=each.now) for each in grid.corrections],
    )


def accounts_of(tables: Sequence[Table], unscored: Sequence[Origin], plan: Plan) -> list[Reading]:
    by_sheet = groupby(tables, key=lambda table: (table.grid, table.piece.given))
    return [_account_of(list(own), unscored, plan) for _, own in by_sheet]
