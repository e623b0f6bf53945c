"""What every layout is read into, and the account of how it was read."""

from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict

from ..common.stops import Place
from ..common.text import quoted
from ..record.scales import Value
from .files.grid import Grid


class Spelling(BaseModel):
    model_config = ConfigDict(defer_build=True)
    written: str
    read_as: str
    cells: int


class Reading(BaseModel):
    """How one file was read. What was not used appears by address only."""

    model_config = ConfigDict(defer_build=True)
    file: str
    sha256: str
    sheet: str | None
    separator: str | None
    range: str
    header: str | None
    ids: str | None
    skipped: list[str]
    ignored: list[str]
    totals_checked: list[str]
    spellings: list[Spelling]


@dataclass(slots=True, eq=False)
class Unit:
    id: str
    session: str | None
    phase: str | None
    grid: Grid
    row: int
    excluded: bool
    counts: list[int] = field(default_factory=list)
    ratings: dict[int, Value] = field(default_factory=dict)
    """By the observer's position in the table."""
    sound: bool = True
    """False once a cell of this unit could not be read."""

    @property
    def name(self) -> str:
        return f"unit {quoted(self.id)}" + (f" of session {quoted(self.session)}" if self.session else "")

    @property
    def place(self) -> Place:
        return self.grid.place(self.row)


@dataclass
class Origins:
    """Where each value stood. A position is an observer's, or a category's in a table of counts."""

    columns: dict[int, tuple[Grid, int]] = field(default_factory=dict)
    rows: dict[tuple[Unit, int], int] = field(default_factory=dict)
    """Only for the layouts with a row per rating."""

    def place(self, unit: Unit, position: int) -> Place:
        grid, column = self.columns[position]
        row = self.rows.get((unit, position)) if self.rows else unit.row
        return grid.place() if row is None else grid.place(row, column)


@dataclass
class Table:
    place: Place
    units: list[Unit]
    observers: list[str]
    """Empty for a table of counts."""
    readings: list[Reading]
    origins: Origins

    @property
    def included(self) -> list[Unit]:
        return [unit for unit in self.units if not unit.excluded]

    @property
    def excluded(self) -> list[Unit]:
        return [unit for unit in self.units if unit.excluded]

    def gap_place(self, unit: Unit) -> Place:
        """The first cell, or file, from which a rating of this unit is absent."""
        absent = next((at for at in range(len(self.observers)) if at not in unit.ratings), None)
        place = unit.place if absent is None else self.origins.place(unit, absent)
        return unit.place if place.row is None and (len(self.readings) == 1 or not unit.ratings) else place

    def absent_observers(self, unit: Unit) -> list[str]:
        return [name for observer, name in enumerate(self.observers) if observer not in unit.ratings]
