"""The one model between the readers and the methods."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, Protocol

from ..common.stops import Place
from ..common.text import id_key
from ..common.wording import Cell, Sentence, say

Value = int | Fraction
"""A category's position in the record, a count, 1 or 0 for an occurrence, or seconds."""


class Addressed(Protocol):
    def place(self, row: int | None = None, column: int | None = None) -> Place: ...


class Origin(NamedTuple):
    """Where something stood. Put into words only when a stop needs it."""

    source: Addressed
    row: int | None = None
    column: int | None = None

    @property
    def place(self) -> Place:
        return self.source.place(self.row, self.column)


class Keys(NamedTuple):
    """What an observation is of, from the widest to the narrowest. A key that the data do not have is None."""

    session: str | None
    phase: str | None
    unit: str

    def given(self) -> dict[str, str]:
        return {key: name for key, name in self._asdict().items() if name}

    def identity(self) -> tuple[str | None, str]:
        """The form in which two spellings of one unit are the same. A phase only describes its session."""
        return self.session and id_key(self.session), id_key(self.unit)


@dataclass(slots=True, eq=False)
class Unit:
    keys: Keys
    origin: Origin
    excluded: bool = False
    sound: bool = True
    """False once a cell of this unit could not be read."""

    @property
    def id(self) -> str:
        return self.keys.unit

    @property
    def name(self) -> Sentence:
        unit = say("unit {id}", id=Cell(self.id))
        return say("{unit} of session {id}", unit=unit, id=Cell(self.keys.session)) if self.keys.session else unit


class Observation(NamedTuple):
    unit: Unit
    observer: str | None
    """None in a tally."""
    value: Value | None
    """None where the observer has a cell for this unit, and did not rate it."""
    origin: Origin
    times: int = 1
    """In a tally, how many observers gave this value."""


@dataclass(eq=False)
class Observations:
    place: Place
    is_tally: bool
    """Whether the data say how many observers gave each value, and not who."""
    units: list[Unit] = field(default_factory=list)
    observers: dict[str, Origin] = field(default_factory=dict)
    """Each observer's name, and where their record is."""
    entries: list[Observation] = field(default_factory=list)
    what_ifs: list["Observations"] = field(default_factory=list)
    """Tables that were supposed, not observed, to be shown beside the result."""

    @property
    def included(self) -> list[Unit]:
        return [unit for unit in self.units if not unit.excluded]

    @property
    def excluded(self) -> list[Unit]:
        return [unit for unit in self.units if unit.excluded]
