"""The user's tables as the page shows them, each column under its role, and what a change of role does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..common.sources import Source
from ..common.stops import Place, Stopped
from ..common.text import fold, id_key, shorten
from ..common.wording import as_list
from ..pipeline.worksheet import Worksheet
from ..reading.detect.column_answers import distinct_texts
from ..reading.detect.header import full_width_row
from ..reading.files import read_grids
from ..reading.files.grid import Grid, column_letters
from ..reading.files.session_files import SessionGrid, is_named_as_a_session_file
from ..reading.sheet import Sheet
from ..record.layouts import LAYOUTS
from .draft import Draft
from .proposing import replace_entries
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


def _has_a_column_for_each_behavior(draft: Draft) -> bool:
    return draft.is_ioa and "behaviors" in draft.record and "behavior_column" not in draft.data


def _choices(draft: Draft) -> dict[str, str]:
    layout = LAYOUTS[draft.layout]
    unit = "Interval or trial" if draft.is_ioa else "Unit"
    values = {
        "observers": f"One {unit.lower()}" if layout.is_turned else "An observer",
        "categories": "A category",
        "units": f"One {unit.lower()}",
        "one": "One behavior" if _has_a_column_for_each_behavior(draft) else "Ratings",
    }
    roles = ["session", "phase", "participant", "behavior"] if draft.is_ioa else []
    roles += ["observer"] if "observer_column" not in layout.unused_keys else []
    if layout.value_columns == "times":
        return {role: KEY_ROLES[role] for role in ("time", "stop", *roles, "length")} | {"ignore": "Left out"}
    ids = {} if layout.is_turned else {"unit": f"{unit} ids"}
    return (
        {"value": values[layout.value_columns]}
        | ids
        | {role: KEY_ROLES[role] for role in roles}
        | {"ignore": "Left out"}
    )


def _roles_in(sheet: Sheet, grid: Grid, are_events: bool) -> dict[int, str]:
    """By position in the grid as the user sees it."""
    if sheet.grid.turned:
        numbers = sheet.grid.row_numbers
        by_number = {numbers[row]: "value" for row in sheet.rows}
        by_number |= {} if sheet.header is None else {numbers[sheet.header]: "observer"}
        return {at: by_number[number] for at, number in enumerate(grid.column_numbers) if number in by_number}
    roles = {at: name.replace("start", "time") if are_events else "value" for at, name in sheet.values.items()}
    roles |= {at: key for key, columns in sheet.keys.items() for at in columns}
    return roles | dict.fromkeys(sheet.total_columns, "total")


def _declared_roles(draft: Draft, look: Sheet) -> dict[int, str]:
    roles = {key: key.removesuffix("_column") for key in _NAMING_KEYS if key.endswith("_column")}
    roles |= {"rating_column": "value", "observers": "value", "ignore_columns": "ignore"}
    return {at: role for key, role in roles.items() for name in as_list(draft.data.get(key)) for at in look.named(name)}


def _look(grid: Grid, sheet: Sheet | None) -> Sheet:
    return sheet if sheet and not sheet.grid.turned else Sheet.under_header(grid, full_width_row(grid))


def _excerpt(draft: Draft, grid: Grid, sheet: Sheet | None, places: Sequence[Place]) -> Excerpt:
    look, choices = _look(grid, sheet), _choices(draft)
    roles = _declared_roles(draft, look) | (_roles_in(sheet, grid, draft.layout == "events") if sheet else {})
    marked = {(each.row, each.column) for each in places if each.table == grid.name} - {(None, None)}
    header = None if look.header is None else grid.row_numbers[look.header]
    columns = {}
    for at, number in enumerate(grid.column_numbers):
        is_marked = any(column == number for _, column in marked)
        if at < COLUMNS_SHOWN or is_marked:
            role = roles.get(at, "" if (header, number) in marked or not sheet else "ignore")
            own = {} if role in choices else {role: _READ_AS_IT_IS.get(role) or KEY_ROLES.get(role, "Not settled")}
            columns[number] = Column(column_letters(number), look.reference(at), role, own | choices)
    marked_rows = sorted({row for row, _ in marked if row is not None})[:MARKED_ROWS_SHOWN]
    rows = {
        number: {n: text for n, text in zip(grid.column_numbers, cells, strict=True) if n in columns}
        for at, (number, cells) in enumerate(zip(grid.row_numbers, grid.rows, strict=True))
        if (at < (look.header or 0) + ROWS_SHOWN and at >= (look.header or 0) - 2) or number in marked_rows
    }
    counted = {look.header, *look.rows}
    left_out = {number for at, number in enumerate(grid.row_numbers) if number in rows and at not in counted}
    return Excerpt(
        grid.name, len(grid.rows), header, columns, len(grid.column_numbers) - len(columns), rows, left_out, marked
    )


def _grids(draft: Draft, worksheet: Worksheet) -> Iterator[tuple[Grid, Sheet | None]]:
    """Those that were read or, where nothing could be, the first file's."""
    sheets = {sheet.grid.name: sheet for sheet in worksheet.sheets}
    for piece in worksheet.pieces:
        if not isinstance(piece.grid, SessionGrid):
            yield piece.grid, sheets.get(piece.grid.name)
    for table in () if worksheet.pieces else draft.used[:1]:
        try:
            grids = (
                []
                if is_named_as_a_session_file(table.name)
                else read_grids(Source(table.name, table.content), None, None)
            )
        except Stopped:
            return  # which a stop says
        yield from ((grid, None) for grid in grids)


def excerpts(draft: Draft, worksheet: Worksheet) -> list[Excerpt]:
    """One for each set of headings, as a role goes by its heading, and any other that has a stop."""
    places = [place for stop in worksheet.stops for place in (stop.place, *stop.also)]
    stopped, seen = {place.table for place in places}, set()
    shown: list[Excerpt] = []
    for grid, sheet in sorted(_grids(draft, worksheet), key=lambda each: each[0].name not in stopped):
        headings = tuple(map(fold, _look(grid, sheet).headings))
        if (headings not in seen or grid.name in stopped or not worksheet.pieces) and len(shown) < TABLES_SHOWN:
            shown.append(_excerpt(draft, grid, sheet, places))
        seen.add(headings)
    return shown


def by_role(shown: Sequence[Excerpt]) -> dict[str, list[str]]:
    """In words, as a wide table does not show all its columns at once."""
    found: dict[str, dict[str, None]] = {}
    for column in (column for table in shown for column in table.columns.values()):
        found.setdefault(column.choices[column.role], {})[shorten(column.reference, 30)] = None
    return {role: list(names) for role, names in found.items()}


def _forget(draft: Draft, reference: str) -> None:
    for key in _NAMING_KEYS:
        names = as_list(draft.data.get(key))
        if len(others := [name for name in names if id_key(name) != id_key(reference)]) < len(names):
            set_at(draft.data, (key,), others)
            if key == "behavior_column":
                replace_entries(draft, "behaviors", [])
    for key, naming in (("categories", "label"), ("behaviors", "name")):
        if key == "behaviors" or draft.layout == "counts":
            entries = draft.record.get(key, ())
            replace_entries(draft, key, [each for each in entries if id_key(each.get(naming, "")) != id_key(reference)])


def _as_values(draft: Draft, reference: str, how: dict[str, Any]) -> None:
    data, layout = draft.data, LAYOUTS[draft.layout]
    if layout.value_columns == "observers" and not layout.is_turned:
        key = "observers" if "observers" in data else "real_observers"
        data[key] = [*data.get(key, ()), reference]
    elif layout.value_columns == "categories":
        replace_entries(draft, "categories", [*draft.record.get("categories", ()), {"label": reference}])
    elif layout.value_columns == "one" and _has_a_column_for_each_behavior(draft):
        replace_entries(draft, "behaviors", [*draft.record.get("behaviors", ()), {"name": reference, **how}])
    elif layout.value_columns == "one":
        data["rating_column"] = reference


def change_role(draft: Draft, reference: str, role: str) -> None:
    how: dict[str, Any] = {
        key: each[key] for each in draft.behaviors[:1] for key in ("recording", "codes") if key in each
    }
    looks = [_look(grid, sheet) for grid, sheet in _grids(draft, draft.figure())] if role == "behavior" else []
    _forget(draft, reference)
    if role == "value":
        _as_values(draft, reference, how)
    elif role == "ignore":
        draft.data["ignore_columns"] = [*draft.data.get("ignore_columns", ()), reference]
    elif role in ("unit", *KEY_ROLES):
        draft.data[f"{role}_column"] = reference
    if role == "behavior":
        names = distinct_texts(cell for look in looks for at in look.named(reference) for cell in look.cells(at))
        replace_entries(draft, "behaviors", [{"name": name, **how} for name in names])
    elif "behaviors" not in draft.record:
        draft.record |= how
