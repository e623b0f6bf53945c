"""The one model between the readers and the methods."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Literal, NamedTuple, Protocol

from ..agreement.events import Span
from ..common.stops import Place
from ..common.text import id_key
from ..common.wording import Cell, Sentence, say

Value = int | Fraction
"""A category's position in the record, a count, 1 or 0 for an occurrence, or seconds."""


@lru_cache(maxsize=4096)
def _comparable(name: str | None) -> str | None:
    return id_key(name) if name else None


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


class Selection(NamedTuple):
    """One unit or, where a key is None, every unit that has the other keys."""

    participant: str | None = None
    behavior: str | None = None
    session: str | None = None
    unit: str | None = None

    def comparable(self) -> "Selection":
        """The form in which two spellings are the same."""
        return Selection(*map(_comparable, self))

    def given(self) -> dict[str, str]:
        return {key: name for key, name in self._asdict().items() if name}


class Exclusions:
    def __init__(self, selections: Iterable[Selection] = ()) -> None:
        self._selections = {each.comparable() for each in selections}
        self._keys_given = {tuple(map(bool, each)) for each in self._selections}

    def __bool__(self) -> bool:
        return bool(self._selections)

    @property
    def name_units(self) -> bool:
        return any(each.unit for each in self._selections)

    def covering(self, identity: Selection) -> set[Selection]:
        if not self._selections:
            return set()
        widened = (
            Selection(*(name if is_given else None for name, is_given in zip(identity, given, strict=True)))
            for given in self._keys_given
        )
        return self._selections.intersection(widened)


class Keys(NamedTuple):
    """What an observation is of, from the widest to the narrowest. A key that the data do not have is None."""

    participant: str | None = None
    behavior: str | None = None
    session: str | None = None
    phase: str | None = None
    unit: str = ""

    def given(self) -> dict[str, str]:
        return {key: name for key, name in zip(self._fields, self, strict=True) if name}

    def identity(self) -> Selection:
        """A phase only describes its session."""
        return Selection(*map(_comparable, (self.participant, self.behavior, self.session, self.unit)))

    @property
    def name(self) -> Sentence:
        """Such as: unit "3" of session "1" of "Hitting" of "P1"."""
        parts = [
            say("{word}{name}", word=f"{key} " if key in ("unit", "session") else "", name=Cell(name))
            for key, name in reversed(self._replace(phase=None).given().items())
        ]
        return reduce(lambda narrow, wide: say("{a} of {b}", a=narrow, b=wide), parts or [say("the session")])


@dataclass(slots=True, eq=False)
class Unit:
    keys: Keys
    origin: Origin
    excluded: bool = False
    sound: bool = True
    """False once a cell of this unit could not be read."""
    is_sampled: bool = True
    """False where only the first observer was meant to rate it."""

    @property
    def id(self) -> str:
        return self.keys.unit

    @property
    def name(self) -> Sentence:
        return self.keys.name


class Observation(NamedTuple):
    unit: Unit
    observer: str | None
    """None in a tally."""
    value: Value | None
    """None where the observer has a cell for this unit, and did not rate it."""
    origin: Origin
    times: int = 1
    """In a tally, how many observers gave this value."""


class Event(NamedTuple):
    """In milliseconds from the session's start."""

    start: int
    stop: int | None
    origin: Origin


@dataclass(eq=False)
class Log:
    """One observer's record of one session. They watched for every behavior, so one with no events did not occur."""

    keys: Keys
    observer: str
    origin: Origin
    length: int | None = None
    """As the observer's own file gives it."""
    events: dict[str | None, list[Event]] = field(default_factory=dict)
    """By behavior."""
    start: int | None = None
    """Where the session began, by the clock or in the video, while the events' times still count from elsewhere."""
    measured_by: Literal["video", "timer"] | None = None
    """What gave the length, unless a person typed it."""
    adjusted: Counter[Literal["late", "outside", "cut"]] = field(default_factory=Counter)
    """What reading did to fit it to the session."""


@dataclass
class Timeline:
    """One behavior in one session, in milliseconds, without what falls in an excluded interval."""

    length: int
    interval: int
    are_episodes: bool
    spans: dict[str, list[Span]]
    """By observer."""
    left_out: list[Span]


@dataclass(eq=False)
class Observations:
    place: Place
    is_tally: bool
    """Whether the data say how many observers gave each value, and not who."""
    units: list[Unit] = field(default_factory=list)
    observers: dict[str, Origin] = field(default_factory=dict)
    """Each observer's name, and where their record is."""
    entries: list[Observation] = field(default_factory=list)
    unscored: list[Origin] = field(default_factory=list)
    """The cells of the units that are left out because nobody scored them."""
    what_ifs: list["Observations"] = field(default_factory=list)
    """Tables that were supposed, not observed, to be shown beside the result."""
    logs: list[Log] = field(default_factory=list)
    timelines: dict[Keys, Timeline] = field(default_factory=dict)
    """Where the units were made by binning events: the logs, and each session's times."""
    conditions: dict[tuple[str | None, str | None], str] = field(default_factory=dict)
    dates: dict[tuple[str | None, str | None], date] = field(default_factory=dict)
    """Both by participant and session. Only a clinic's round has dates."""
    primary: str | None = None
    """Where the files themselves say who that is."""
    nouns: dict[str, str] = field(default_factory=dict)
    """What the sheets call a session and a unit, such as date and step."""

    @property
    def included(self) -> list[Unit]:
        return [unit for unit in self.units if unit.is_sampled and not unit.excluded]

    @property
    def coverage(self) -> Fraction:
        """The share of the units, other than those excluded, that are in the sample."""
        return Fraction(len(self.included), len(self.units) - len(self.excluded))

    def condition_of(self, keys: Keys) -> str:
        return self.conditions.get((keys.participant, keys.session), "")

    @property
    def excluded(self) -> list[Unit]:
        return [unit for unit in self.units if unit.excluded]
