"""What the user's marks do to a proposed map. They are made afresh on whatever is proposed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from ..common.text import id_key
from ..common.wording import as_list
from ..reading import words
from ..reading.pieces import Piece
from ..reading.sheets.reader import frame_of
from ..reading.sheets.tables import Frame, Table, find_tables
from ..record.map import EVERY_OTHER_COLUMN, KEYS, TableMap
from .draft import Mark

Place = dict[str, Any]
"""As a map has it."""
_SPOTS = ("column", "heading", "row", "label", "title")
_PARTS = ("part", "one_of")
_JOINED = ("unit", "session")
"""Several places can name one of these together, as minutes and seconds do. A mark replaces any other key's."""
_RIVALS = {"observer": "category", "category": "observer"}
_EVENT_KEYS = {"start": "time_column", "session_start": "start_column", "not_data": "ignore_columns"}


@dataclass
class Entry:
    """Of a map, for one sheet. It may still lack what the reader needs."""

    frame: Frame
    scores: list[str] = field(default_factory=list)
    keys: dict[str, list[Place]] = field(default_factory=dict)
    not_data: list[Place] = field(default_factory=list)
    names_in: dict[str, str] = field(default_factory=dict)
    fill_down: bool = False

    @classmethod
    def of(cls, entry: TableMap) -> "Entry":
        return cls(
            frame_of(entry),
            list(entry.scores),
            {key: [where.model_dump() for where in own] for key, own in entry.keys.items()},
            [each.model_dump() for each in entry.not_data],
            dict(entry.names_in),
            entry.fill_down,
        )

    def as_typed(self) -> dict[str, Any]:
        """Without its files. Scores that nothing else tells apart are units in their order."""
        keys = {key: self.keys[key] for key in KEYS if self.keys.get(key)}
        has_a_score_a_session = any(place.keys() & {"column", "heading", "row"} for place in keys.get("session", ()))
        if not has_a_score_a_session:
            keys.setdefault("unit", [{"position": "order"}])
        values = {
            "table_at": self.frame.at,
            "header": "" if self.frame.has_header else "no",
            "headings_above": str(self.frame.above or ""),
            "headings_below": str(self.frame.below or ""),
            "scores": self.scores,
            **{key: list(map(_as_typed, places)) for key, places in keys.items()},
            "names_in": self.names_in,
            "fill_down": "yes" if self.fill_down else "",
            "not_data": self.not_data,
        }
        return {key: value for key, value in values.items() if value}


def _as_typed(place: Place) -> Place:
    return {key: str(value) if isinstance(value, int) else value for key, value in place.items()}


@dataclass
class Sheet:
    piece: Piece
    entries: list[Entry] = field(default_factory=list)

    def tables_of(self, entry: Entry) -> list[Table]:
        return find_tables(self.piece, [entry.frame])

    def says_whose(self, entry: Entry) -> bool:
        return bool(entry.keys.get("observer") or entry.keys.get("category") or "observer" in self.piece.given)

    def forget_name(self, key: str) -> None:
        self.piece = Piece(self.piece.grid, {own: name for own, name in self.piece.given.items() if own != key})


def _is_at(place: Place, marked: Place, tables: Sequence[Table]) -> bool:
    """Whether a mark takes this place over. Parts of one text can stand side by side."""
    if place.keys() & _PARTS and marked.keys() & _PARTS:
        return False
    if "column" in place and "column" in marked:
        return any(set(table.named(place["column"])) & set(table.named(marked["column"])) for table in tables)
    return any(id_key(str(place[spot])) == id_key(str(marked.get(spot))) for spot in _SPOTS if spot in place)


def _without_column(names: Sequence[str], marked: str, tables: Sequence[Table]) -> Iterator[str]:
    """A heading that several columns share gives way to those of the others."""
    for name in names:
        sharing = [table for table in tables if set(table.named(name)) & set(table.named(marked))]
        others = (table.reference(at) for table in sharing for at in table.named(name) if at not in table.named(marked))
        yield from dict.fromkeys(others) if sharing else [name]


def _forget(entry: Entry, marked: Place, tables: Sequence[Table]) -> None:
    entry.keys = {key: [each for each in own if not _is_at(each, marked, tables)] for key, own in entry.keys.items()}
    if "column" not in marked:
        entry.not_data = [each for each in entry.not_data if not _is_at(each, marked, tables)]
        return
    entry.scores = list(_without_column(entry.scores, marked["column"], tables))
    columns = _without_column([each["column"] for each in entry.not_data if "column" in each], marked["column"], tables)
    entry.not_data = [*(each for each in entry.not_data if "column" not in each), *({"column": c} for c in columns)]
    if any(_is_at({"column": name}, marked, tables) for name in entry.names_in.values()):
        entry.names_in = {}


def _reframe(entry: Entry, frame: Frame, before: Table, now: Table) -> None:
    """The rows of headings are counted from the top, which may have moved."""
    shift, levels = before.header.start - now.header.start, range(1, max(1, len(now.header)) + 1)
    for key, places in entry.keys.items():
        moved = (each | {"heading": each["heading"] + shift} if "heading" in each else each for each in places)
        entry.keys[key] = [each for each in moved if each.get("heading", 1) in levels]
    if before.header[-1:] != now.header[-1:]:
        columns = [at for name in entry.scores for at in before.named(name)]
        entry.scores = [*map(now.reference, columns), *({EVERY_OTHER_COLUMN} & set(entry.scores))]
        for place in (each for own in (*entry.keys.values(), entry.not_data) for each in own if "column" in each):
            place["column"] = next(map(now.reference, before.named(place["column"])), place["column"])
    entry.frame = frame


def _is_one_table(first: Table, second: Table) -> bool:
    """Whether their headings overlap or touch."""
    is_near = first.header.start <= second.header.stop and second.header.start <= first.header.stop
    return is_near and first.columns.start < second.columns.stop and second.columns.start < first.columns.stop


def _entry_for(mark: Mark, sheet: Sheet, tables: Sequence[Table]) -> Entry | None:
    assert mark.frame
    for entry in sheet.entries:
        if before := next((each for each in sheet.tables_of(entry) if _is_one_table(each, tables[0])), None):
            _reframe(entry, mark.frame, before, tables[0])
            return entry
    if not mark.new_scores:
        return None
    first = tables[0]
    is_headed_alike = any(first.named(place["column"]) for place in mark.places)
    columns = [] if is_headed_alike else [at for at in mark.new_scores if at in first.columns]
    # The reader would ask about any column of codes. Those to the left of the user's scores are plainly none.
    left = (at for at in first.columns if at < mark.new_scores[0] and not words.key_named(first.title(at)))
    not_data = [{"column": first.reference(at)} for at in left]
    sheet.entries.append(Entry(mark.frame, list(map(first.reference, columns)), not_data=not_data))
    for entry in sheet.entries:
        entry.not_data = [each for each in entry.not_data if each.get("table") != mark.frame.at]
    return sheet.entries[-1]


def _give_key(mark: Mark, sheet: Sheet, entry: Entry, places: list[Place]) -> None:
    joined = [each for each in entry.keys.get(mark.role, ()) if mark.role in _JOINED and "position" not in each]
    entry.keys[mark.role] = [*joined, *places]
    if mark.role not in _JOINED:
        sheet.forget_name(mark.role)
    if mark.role in _RIVALS:
        entry.names_in = {}
        entry.keys.pop(_RIVALS[mark.role], None)
        sheet.forget_name(_RIVALS[mark.role])


def _mark_a_table(mark: Mark, sheet: Sheet, tables: Sequence[Table], entry: Entry) -> None:
    places = [each for each in mark.places if "column" not in each or any(own.named(each["column"]) for own in tables)]
    for place in places:
        _forget(entry, place, tables)
    if mark.role == "scores":
        entry.scores += [each["column"] for each in places if "column" in each]
    elif mark.role == "not_data":
        entry.not_data += [dict(each) for each in places if each.keys() <= {"row", "column"}]
    elif mark.role == "not_a_table":
        sheet.entries.remove(entry)
        for other in sheet.entries:
            other.not_data.append({"table": entry.frame.at})
    elif mark.role == "names_in":
        entry.names_in = {each["name"]: each["column"] for each in places}
    elif places:
        _give_key(mark, sheet, entry, [dict(each) for each in places])


def apply(mark: Mark, sheet: Sheet) -> None:
    """A mark does nothing to a sheet that lacks its table."""
    if mark.sheet not in ("", sheet.piece.grid.name):
        return
    if mark.role in ("blank", "not_a_sheet"):
        sheet.piece, sheet.entries = Piece(sheet.piece.grid, {}), []
    tables = find_tables(sheet.piece, [mark.frame]) if mark.frame else []
    if tables and (entry := _entry_for(mark, sheet, tables)):
        _mark_a_table(mark, sheet, tables, entry)


def as_a_map(sheets: Sequence[Sheet]) -> list[dict[str, Any]]:
    """Sheets that follow each other and are alike share an entry."""
    entries = ((sheet.piece, entry.as_typed()) for sheet in sheets for entry in sheet.entries)
    return [
        {"file": [piece.grid.as_an_entry | piece.given for piece, _ in alike]} | entry
        for entry, alike in groupby(entries, key=lambda each: each[1])
    ]


def keys_of_a_log(marks: Sequence[Mark]) -> dict[str, Any]:
    """An event log has no map: each of its columns is named by a key of the record's data."""
    roles: dict[str, str] = {}
    for mark in (each for each in marks if each.frame):
        if mark.role not in ("not_data", "session"):
            roles = {column: role for column, role in roles.items() if role != mark.role}
        roles |= {place["column"]: mark.role for place in mark.places}
    keys: dict[str, Any] = {}
    for column, role in roles.items():
        key = _EVENT_KEYS.get(role, f"{role}_column")
        keys[key] = [*as_list(keys.get(key)), column] if role in ("not_data", "session") else column
    return keys
