"""Observations as a method needs them: a row for each unit, a table of counts, or a list of comparisons."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..common.stops import Place
from .model import Observation, Observations, Unit, Value

ONLY_SESSION = "1"


@dataclass(slots=True, eq=False)
class Row:
    """All that was recorded of one unit."""

    unit: Unit
    entries: list[Observation] = field(default_factory=list)

    @property
    def ratings(self) -> dict[str, Value]:
        """By observer."""
        return {each.observer: each.value for each in self.entries if each.observer and each.value is not None}


def rows(observations: Observations, units: Sequence[Unit]) -> list[Row]:
    by_unit = {unit: Row(unit) for unit in units}
    for entry in observations.entries:
        if row := by_unit.get(entry.unit):
            row.entries.append(entry)
    return list(by_unit.values())


def absent_observers(observations: Observations, row: Row) -> list[str]:
    ratings = row.ratings
    return [name for name in observations.observers if name not in ratings]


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
    counts: list[int] = field(default_factory=list)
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


class Pair(NamedTuple):
    unit: Unit
    primary: Value
    second: Value

    @property
    def values(self) -> tuple[Value, Value]:
        return self.primary, self.second

    @property
    def differs(self) -> bool:
        return self.primary != self.second


@dataclass
class Comparison:
    """The primary observer's record of one session against a second observer's."""

    session: str
    phase: str | None
    pairs: list[Pair] = field(default_factory=list)


def comparisons(observations: Observations, primary: str, second: str) -> list[Comparison]:
    """Of the included units, which both observers must have rated. The sessions go as they first appear."""
    by_session: dict[str, Comparison] = {}
    for row in rows(observations, observations.included):
        keys, ratings = row.unit.keys, row.ratings
        session = keys.session or ONLY_SESSION
        comparison = by_session.setdefault(session, Comparison(session, keys.phase))
        comparison.pairs.append(Pair(row.unit, ratings[primary], ratings[second]))
    return list(by_session.values())
