"""Gathers units and ratings from the rows of any layout, matching units by id."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...common.stops import MAX_CELLS, MAX_OBSERVERS, MAX_UNITS, Stops, too_large
from ...common.text import id_key, identifier, label_key, quoted, tidy
from ...record.parts import Data, SessionData
from ...record.scales import Labels, Occurrence, Problem, Scale, Value, is_error, two_labels
from ..files.grid import TimeCell
from ..sheet import UNIT_HEADINGS, Sheet
from ..table import Origins, Unit

MAX_ID_LENGTH = 200
_DECIMAL_COMMA = re.compile(r"[1-9]\d*,0")


@dataclass(frozen=True)
class Plan:
    """What a record, or the calculator's options, say about a table."""

    data: Data
    scale: Scale
    excluded: frozenset[tuple[str | None, str | None]] = field(default_factory=frozenset)
    """(session, unit) in the form of `id_key`; None stands for every session or every unit."""
    on_command_line: bool = False
    observers_needed: int = 2
    also_unit_heading: str | None = None

    def option(self, key: str) -> str:
        return "--" + key.replace("_", "-").replace("columns", "column") if self.on_command_line else f"data.{key}"

    def is_value(self, text: str) -> bool:
        return isinstance(text, TimeCell) or not isinstance(self.scale.read(text), Problem)

    def is_label(self, text: str) -> bool:
        return isinstance(self.scale, Labels) and self.scale.find(text) is not None

    def is_not_rated(self, text: str) -> bool:
        return not tidy(text) or label_key(text) in map(label_key, self.data.not_rated)

    @property
    def unit_headings(self) -> list[str]:
        if self.data.unit_column:
            return [self.data.unit_column]
        return [name for name in (*UNIT_HEADINGS, self.also_unit_heading) if name and not self.is_label(name)]


class IdColumns(NamedTuple):
    unit: int | None
    session: int | None
    phase: int | None


def take_id_columns(sheet: Sheet, plan: Plan, *, required: bool) -> IdColumns:
    data, session, phase = plan.data, None, None
    if isinstance(data, SessionData):
        session = sheet.take(data.session_column, ["session"], "data.session_column")
        phase = sheet.take(data.phase_column, ["phase"], "data.phase_column")
        if phase is not None and session is None:
            raise sheet.stop(
                "The table has phases but no sessions.", "Name the sessions' column with data.session_column."
            )
    if sheet.unit_column is None:
        ignored = set(map(id_key, data.ignore_columns))
        usual = [name for name in plan.unit_headings if name not in ignored]
        sheet.unit_column = sheet.take(data.unit_column, usual, plan.option("unit_column"), required=required)
    return IdColumns(sheet.unit_column, session, phase)


class Collector:
    def __init__(self, plan: Plan, stops: Stops) -> None:
        self.plan = plan
        self.stops = stops
        self.units: dict[tuple[str | None, str], Unit] = {}
        self.observers: list[str] = []
        self.origins = Origins()
        self._observer_positions: dict[str, int] = {}
        self._sessions: dict[str | None, Unit] = {}
        self._numbered: dict[str | None, int] = {}
        self._read: dict[tuple[type, str], tuple[Value | Problem | None, str]] = {}

    def observer(self, name: str, sheet: Sheet, column: int) -> int:
        """The position of the observer whose ratings are in this column."""
        key = id_key(name)
        if key not in self._observer_positions:
            if len(self.observers) == MAX_OBSERVERS:
                raise too_large(sheet.grid.place(), f"{MAX_OBSERVERS:,} observers")
            self._observer_positions[key] = len(self.observers)
            self.origins.columns[len(self.observers)] = (sheet.grid, column)
            self.observers.append(identifier(name))
        return self._observer_positions[key]

    def name_in(self, sheet: Sheet, row: int, column: int, what: str) -> str | None:
        """The id or name in a cell, or None and a stop where there is none."""
        text = identifier(sheet.grid.rows[row][column])
        if text and not is_error(text) and len(text) <= MAX_ID_LENGTH:
            return text
        found = "a spreadsheet error" if is_error(text) else "far too much text" if text else "nothing"
        self.stops.add(
            "columns",
            sheet.grid.place(row, column),
            f"There is {found} where the {what} should be.",
            f"Give every row its {what}: fill it down, "
            "as a merged cell counts only for its first row. If it is a note, delete the row. "
            'If it holds totals, name it "Total".',
        )
        return None

    def unit(self, sheet: Sheet, row: int, ids: IdColumns, *, once: bool) -> Unit | None:
        """The row's unit. With `once`, a layout has one row for each."""
        session, phase = None, None
        if ids.session is not None and (session := self.name_in(sheet, row, ids.session, "session")) is None:
            return None
        if ids.phase is not None and (phase := self.name_in(sheet, row, ids.phase, "phase")) is None:
            return None
        session_key = session and id_key(session)
        first = self._sessions.get(session_key)
        if phase and first and first.phase and id_key(phase) != id_key(first.phase):
            self.stops.add(
                "columns",
                sheet.grid.place(row, ids.phase),
                f"Session {quoted(session or '')} is in phase {quoted(phase)} here and {quoted(first.phase)} before.",
                "A session has one phase. Correct the phase, or number the sessions straight through the phases.",
            )
            return None
        if ids.unit is None:
            self._numbered[session_key] = self._numbered.get(session_key, 0) + 1
            name = str(self._numbered[session_key])
        elif not (name := self.name_in(sheet, row, ids.unit, "unit id") or ""):
            return None
        key = (session_key, id_key(name))
        unit = self.units.get(key)
        if unit is None:
            unit = self.units[key] = self._new_unit(sheet, row, key, name, session, phase)
        elif once:
            self.stops.add(
                "duplicate_unit",
                sheet.grid.place(row, ids.unit),
                f"The table has {unit.name} twice, here and in {unit.grid.address(unit.row)}.",
                "Give each unit one row and its own id. If the row was pasted twice, delete one.",
            )
            return None
        return unit

    def _new_unit(
        self, sheet: Sheet, row: int, key: tuple[str | None, str], name: str, session: str | None, phase: str | None
    ) -> Unit:
        if len(self.units) == MAX_UNITS:
            raise too_large(sheet.grid.place(), f"{MAX_UNITS:,} units")
        excluded = not self.plan.excluded.isdisjoint((key, (key[0], None), (None, key[1])))
        unit = Unit(name, session, phase, sheet.grid, row, excluded)
        first = self._sessions.setdefault(key[0], unit)
        unit.session, unit.phase = first.session, first.phase
        return unit

    def refuse(self, unit: Unit, sheet: Sheet, row: int, column: int | None, problem: Problem) -> None:
        """A recorded exclusion is the way past a unit that cannot be read."""
        unit.sound = False
        if not unit.excluded:
            scale = self.plan.scale
            advise = not problem.fix and column is not None and self.stops.has_room(problem.code)
            fix = (
                scale.advice(sheet.grid.rows[row][column or 0]) if advise and isinstance(scale, Labels) else problem.fix
            )
            self.stops.add(problem.code, sheet.grid.place(row, column), problem.message, fix)

    def _interpret(self, text: str) -> tuple[Value | Problem | None, str]:
        """A cell's value, and what to say that it was read as where that is not plain."""
        scale = self.plan.scale
        if self.plan.is_not_rated(text):
            return None, "not rated" if tidy(text) else ""
        value = scale.read(text)
        if isinstance(value, Problem):
            return value, ""
        if isinstance(scale, Occurrence):
            return value, "occurred" if value else "did not occur"
        return value, scale.write(value) if isinstance(scale, Labels) and scale.write(value) != text else ""

    def rate(self, unit: Unit, observer: int, sheet: Sheet, row: int, column: int) -> None:
        text = sheet.grid.rows[row][column]
        key = (type(text), text)
        if key not in self._read:
            self._read[key] = self._interpret(text)
        value, read_as = self._read[key]
        if read_as:
            sheet.spellings[tidy(text), read_as] += 1
        if isinstance(value, Problem):
            self.refuse(unit, sheet, row, column, value)
        elif value is not None:
            unit.ratings[observer] = value

    def check_decimal_commas(self, sheet: Sheet, columns: Sequence[int]) -> None:
        """Where 0 is a label, 1,0 is the number 1 only in a file that writes all its numbers that way."""
        doubtful = {text for text, _ in sheet.spellings if _DECIMAL_COMMA.fullmatch(text) and self.plan.is_label("0")}
        if doubtful and any(cell.isdigit() for column in columns for cell in sheet.cells(column)):
            for row in sheet.body:
                for column in columns:
                    if (text := sheet.grid.rows[row][column]) in doubtful:
                        code, message, fix = two_labels(text)
                        self.stops.add(code, sheet.grid.place(row, column), message, fix)

    def tally(self, sheet: Sheet) -> None:
        """Add up the ratings of each unit, where they are categories."""
        if len(self.units) * len(self.observers) > MAX_CELLS:
            raise too_large(sheet.grid.place(), f"{MAX_CELLS:,} cells in a table of units by observers")
        if isinstance(self.plan.scale, Labels):
            for unit in self.units.values():
                unit.counts = [0] * len(self.plan.scale.labels)
                for value in unit.ratings.values():
                    unit.counts[int(value)] += 1
