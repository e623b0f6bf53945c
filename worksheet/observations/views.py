"""Observations as a method needs them: a row for each unit, a table of counts, or the sessions of a study."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar
from weakref import WeakKeyDictionary

from ..common.stops import Place
from .model import Keys, Observation, Observations, Timeline, Unit, Value

ONLY_SESSION = "1"
View = TypeVar("View")


@dataclass(slots=True, eq=False)
class Row:
    """All that was recorded of one unit."""

    unit: Unit
    entries: list[Observation]

    @property
    def ratings(self) -> dict[str, Value]:
        """By observer."""
        return {each.observer: each.value for each in self.entries if each.observer and each.value is not None}


def _kept(view: Callable[[Observations], View]) -> Callable[[Observations], View]:
    """Made once for each set of observations, so ask for it only when all has been read."""
    made: WeakKeyDictionary[Observations, View] = WeakKeyDictionary()

    def kept(observations: Observations) -> View:
        if observations not in made:
            made[observations] = view(observations)
        return made[observations]

    return kept


@_kept
def _every_row(observations: Observations) -> dict[Unit, Row]:
    by_unit = {unit: Row(unit, []) for unit in observations.units}
    for entry in observations.entries:
        by_unit[entry.unit].entries.append(entry)
    return by_unit


def rows(observations: Observations, units: Iterable[Unit]) -> list[Row]:
    by_unit = _every_row(observations)
    return [by_unit[unit] for unit in units]


def absent_observers(observations: Observations, row: Row) -> list[str]:
    ratings = row.ratings
    return [name for name in observations.observers if name not in ratings]


def rated_by_the_first_alone(observations: Observations) -> list[Row]:
    first = list(observations.observers)[:1]
    return [
        row
        for row in rows(observations, observations.included)
        if row.unit.sound and first and list(row.ratings) == first
    ]


def place_of_gap(observations: Observations, row: Row) -> Place:
    """The first cell, or else file, from which a rating of this unit is absent."""
    for name in absent_observers(observations, row)[:1]:
        for entry in row.entries:
            if entry.observer == name:
                return entry.origin.place
        own_file = observations.observers[name].source
        if row.ratings and own_file is not row.unit.origin.source:
            return own_file.place()
    return row.unit.origin.place


@dataclass(slots=True, eq=False)
class CountRow(Row):
    counts: list[int]
    """The ratings in each category."""

    @property
    def is_split(self) -> bool:
        return max(self.counts) < sum(self.counts)


def count_table(observations: Observations, units: Sequence[Unit], categories: int) -> list[CountRow]:
    table = []
    for row in rows(observations, units):
        counts = [0] * categories
        for entry in row.entries:
            if entry.value is not None:
                counts[int(entry.value)] += entry.times
        table.append(CountRow(row.unit, row.entries, counts))
    return table


@dataclass(slots=True, eq=False)
class SessionRecords:
    """All that was recorded of one participant's one behavior in one session."""

    keys: Keys
    rows: list[Row] = field(default_factory=list)
    """Those that are not excluded."""
    timeline: Timeline | None = None
    condition: str = ""
    day: date | None = None
    values: dict[str, list[Value]] = field(default_factory=dict)
    """By observer, for those who rated anything here. A record with a gap is shorter than the rows."""

    @property
    def id(self) -> str:
        return self.keys.session or ONLY_SESSION

    @property
    def has_gaps(self) -> bool:
        return any(len(own) < len(self.rows) for own in self.values.values())

    def add(self, row: Row) -> None:
        self.rows.append(row)
        for _, observer, value, _, _ in row.entries:
            if observer and value is not None:
                self.values.setdefault(observer, []).append(value)

    def paired(self, first: str, second: str) -> list[tuple[Value, Value]]:
        """Their values wherever both have one."""
        if len(self.values[first]) == len(self.values[second]) == len(self.rows):
            return list(zip(self.values[first], self.values[second], strict=True))
        every = (row.ratings for row in self.rows)
        return [(ratings[first], ratings[second]) for ratings in every if first in ratings and second in ratings]


@_kept
def by_session(observations: Observations) -> list[SessionRecords]:
    """As they first appear. A session that is wholly excluded has no rows."""
    sessions: dict[tuple[str | None, ...], SessionRecords] = {}
    for row in rows(observations, observations.units):
        keys = row.unit.keys
        which = keys[:3]
        if which not in sessions:
            own, day = Keys(*keys[:4]), observations.dates.get((keys.participant, keys.session))
            sessions[which] = SessionRecords(
                own, [], observations.timelines.get(own), observations.condition_of(own), day
            )
        if not row.unit.excluded:
            sessions[which].add(row)
    return list(sessions.values())
