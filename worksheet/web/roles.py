"""The user's tables as the page shows them, each column under its role, and what a change of role does."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..common.stops import Place
from ..common.text import fold, id_key, shorten
from ..common.wording import as_list
from ..pipeline.worksheet import Worksheet
from ..reading.events.columns import table_under
from ..reading.files.grid import Grid, column_letters
from ..reading.files.session_files import SessionGrid
from ..reading.pieces import Piece
from ..reading.sheets.tables import Table
from .draft import Draft
from .proposing import list_pieces, pieces_read, propose
from .values import set_at

ROWS_SHOWN, COLUMNS_SHOWN, TABLES_SHOWN, MARKED_ROWS_SHOWN = 9, 60, 4, 30
KEY_ROLES = {
    "session": "Session", "phase": "Phase", "participant": "Participant", "behavior": "Behavior",
    "observer": "Observers' names", "time": "Start time", "stop": "End time", "length": "Session length",
}  # fmt: skip
"""Each is declared by the key of `data` that is named for it."""
_READ_AS_IT_IS = {"status": "Start or stop", "lasted": "Duration", "video": "Video length", "total": "Totals, checked"}
_NAMING_KEYS = (
    *(f"{role}_column" for role in ("unit", "rating", *KEY_ROLES)),
    "observers", "real_observers", "ignore_columns",
)  # fmt: skip


@dataclass
class Column:
    letter: str
    reference: str
    role: str
    choices: dict[str, str]


@dataclass
class Excerpt:
    """The top of a table, and any row with a stop. Rows and columns go by their place on the sheet."""

    name: str
    size: int
    header: int | None
    columns: dict[int, Column]
    more_columns: int
    rows: dict[int, dict[int, str]]
    left_out: set[int]
    marked: set[tuple[int | None, int | None]]

    def is_marked(self, row: int, column: int) -> bool:
        whole_column = (None, column) in self.marked and row == self.header
        return whole_column or not self.marked.isdisjoint({(row, column), (row, None)})


def _choices(draft: Draft) -> dict[str, str]:
    keys = [*(["session", "phase", "participant", "behavior"] if draft.is_ioa else []), "observer"]
    if draft.layout == "events":
        return {role: KEY_ROLES[role] for role in ("time", "stop", *keys, "length")} | {"ignore": "Left out"}
    own = {"value": "Scores", "unit": "Interval or trial ids" if draft.is_ioa else "Unit ids"}
    return own | {role: KEY_ROLES[role] for role in keys} | {"ignore": "Left out"}


def _roles_of_columns(tables: Sequence[Table], *, are_events: bool) -> dict[int, str]:
    roles: dict[int, str] = {}
    for table in tables:
        roles |= {column: "total" for column, role in table.other_columns.items() if role == "total"}
        roles |= dict.fromkeys(table.scores, "value")
        for key, where in ((key, where) for key, places in table.places.items() for where in places if where.column):
            roles[table.named(where.column or "")[0]] = "time" if key == "start" and are_events else key
    return roles


def _excerpt(draft: Draft, grid: Grid, tables: Sequence[Table], places: Sequence[Place]) -> Excerpt:
    choices, roles = _choices(draft), _roles_of_columns(tables, are_events=draft.layout == "events")
    first = tables[0] if tables else table_under(Piece(grid, {}), 0)
    marked = {(each.row, each.column) for each in places if each.table == grid.name} - {(None, None)}
    header = grid.row_numbers[first.header[-1]] if first.header else None
    columns = {}
    for at, number in enumerate(grid.column_numbers):
        if at < COLUMNS_SHOWN or any(column == number for _, column in marked):
            role = roles.get(at, "" if (header, number) in marked or not tables else "ignore")
            own = {} if role in choices else {role: _READ_AS_IT_IS.get(role) or KEY_ROLES.get(role, "Not settled")}
            reference = next(
                (table.reference(at) for table in (*tables, first) if at in table.columns), grid.address(None, at)
            )
            columns[number] = Column(column_letters(number), reference, role, own | choices)
    marked_rows = sorted({row for row, _ in marked if row is not None})[:MARKED_ROWS_SHOWN]
    rows = {
        number: {n: text for n, text in zip(grid.column_numbers, cells, strict=True) if n in columns}
        for at, (number, cells) in enumerate(zip(grid.row_numbers, grid.rows, strict=True))
        if first.header.start - 2 <= at < first.header.start + ROWS_SHOWN or number in marked_rows
    }
    counted = {row for table in tables or [first] for row in (*table.header, *table.rows)}
    left_out = {number for at, number in enumerate(grid.row_numbers) if number in rows and at not in counted}
    return Excerpt(
        grid.name, len(grid.rows), header, columns, len(grid.column_numbers) - len(columns), rows, left_out, marked
    )


def excerpts(draft: Draft, worksheet: Worksheet) -> list[Excerpt]:
    """One for each set of headings, as a role goes by its heading, and any other that has a stop."""
    places = [place for stop in worksheet.stops for place in (stop.place, *stop.also)]
    stopped, seen = {place.table for place in places}, set()
    grids = dict.fromkeys(piece.grid for piece in pieces_read(worksheet) if not isinstance(piece.grid, SessionGrid))
    shown: list[Excerpt] = []
    for grid in sorted(grids, key=lambda grid: grid.name not in stopped):
        tables = [table for table in worksheet.tables if table.grid is grid]
        headings = tuple(fold(table.title(column)) for table in tables[:1] for column in table.columns)
        if (headings not in seen or grid.name in stopped or not tables) and len(shown) < TABLES_SHOWN:
            shown.append(_excerpt(draft, grid, tables, places))
        seen.add(headings)
    return shown


def by_role(shown: Sequence[Excerpt]) -> dict[str, list[str]]:
    """In words, as a wide table does not show all its columns at once."""
    found: dict[str, dict[str, None]] = {}
    for column in (column for table in shown for column in table.columns.values()):
        found.setdefault(column.choices[column.role], {})[shorten(column.reference, 30)] = None
    return {role: list(names) for role, names in found.items()}


def change_role(draft: Draft, reference: str, role: str) -> None:
    """It becomes a fact for the proposer, which looks at the sheets anew."""
    if "map" in draft.data:
        list_pieces(draft)
    data = draft.data
    for key in _NAMING_KEYS:
        set_at(data, (key,), [name for name in as_list(data.get(key)) if id_key(name) != id_key(reference)])
        if key.endswith("_column") and len(data.get(key, ())) == 1:
            data[key] = data[key][0]
    if role in ("value", "ignore"):
        key = "ignore_columns" if role == "ignore" else "observers" if "observers" in data else "real_observers"
        data[key] = [*data.get(key, ()), reference]
    elif role in ("unit", *KEY_ROLES):
        data[f"{role}_column"] = reference
    if draft.layout != "events":
        propose(draft, is_ioa=draft.is_ioa, **data)
