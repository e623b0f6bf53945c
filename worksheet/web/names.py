"""What the names of files and tabs say, in a table that is marked and typed in as a sheet is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..common.sources import Source
from ..common.text import identifier, without_ending
from ..reading import words
from ..reading.files.grid import Grid
from ..reading.pieces import Piece
from .draft import Draft, Mark
from .marks import Sheet

NAME = "Files and tabs"
HEADINGS = {
    "observer": "Observer",
    "session": "Session",
    "phase": "Phase",
    "participant": "Client",
    "behavior": "Behavior",
}
WITHOUT_A_NAME = "Primary"
"""Often only the second observer's files say whose they are."""
_WORD = re.compile(rf"{words.DATE.pattern}|[^\W_]+", re.IGNORECASE)


def _parts(grid: Grid, of: str) -> list[str]:
    text = grid.sheet or "" if of == "tab" else without_ending(grid.source.name)
    return [each[0] for each in _WORD.finditer(text)]


def _part(grid: Grid, of: str, at: int) -> str:
    return "".join(_parts(grid, of)[at : at + 1])


def _name(sheet: Sheet, key: str, name: str) -> None:
    """It takes the place of whatever the sheet itself was taken to say."""
    sheet.forget_name(key)
    if name:
        sheet.piece.given[key] = identifier(name)
        for entry in sheet.entries:
            entry.keys.pop(key, None)
            if key == "observer":
                entry.keys.pop("category", None)


def apply(mark: Mark, sheet: Sheet) -> None:
    grid = sheet.piece.grid
    name = " ".join(filter(None, (_part(grid, each["of"], each["at"]) for each in mark.places)))
    _name(sheet, mark.role, name or (WITHOUT_A_NAME if mark.role == "observer" else ""))


def apply_typed(draft: Draft, sheet: Sheet) -> None:
    for key, name in draft.names.get(sheet.piece.grid.name, {}).items():
        _name(sheet, key, name)


def keys_to_name(draft: Draft) -> list[str]:
    if not draft.is_ioa:
        return ["observer"]
    return [key for key in HEADINGS if not (draft.has_events and key == "behavior")]


@dataclass
class NameTable:
    """A row for each sheet: its name, what all of it is taken to be of, and the parts of its name."""

    pieces: Sequence[Piece]
    keys: list[str]

    @cached_property
    def parts(self) -> list[tuple[str, int]]:
        """Those in which the names differ."""
        grids = [piece.grid for piece in self.pieces]
        every = [(of, at) for of in ("file", "tab") for at in range(max(len(_parts(grid, of)) for grid in grids))]
        return [part for part in every if len({_part(grid, *part) for grid in grids}) > 1]

    def part_in(self, column: int) -> tuple[str, int] | None:
        return dict(enumerate(self.parts, 1)).get(column)

    def key_in(self, column: int) -> str | None:
        return dict(enumerate(self.keys, 1 + len(self.parts))).get(column)

    def as_a_grid(self) -> Grid:
        of_parts = ["Part" if of == "file" else "Tab's part" for of, _ in self.parts]
        rows = [["Name", *of_parts, *(HEADINGS[key] for key in self.keys)]]
        for piece in self.pieces:
            given = (piece.given.get(key, "") for key in self.keys)
            rows.append([piece.grid.name, *(_part(piece.grid, *part) for part in self.parts), *given])
        return Grid(Source(NAME, b""), None, rows, range(len(rows)), range(len(rows[0])))
