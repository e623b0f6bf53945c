"""Named scores become observations, and find their partners by their names."""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import product, repeat
from typing import NamedTuple

from ...common.limits import MAX_CELLS, MAX_UNITS
from ...common.stops import Place, Stopped, Stops, too_large
from ...common.text import fold, id_key, is_number, listed, quoted, tidy
from ...common.wording import Answer, Cell, as_list, say
from ...observations.model import Keys, Observation, Observations, Origin, Selection, Unit, Value
from ...record.plan import Plan
from ...record.scales import Labels, Occurrence, Problem
from ..pieces import Piece
from .counts import categories_in, count_in
from .naming import Naming
from .tables import Table
from .unknown_values import with_answers

WHOLE_SESSION = "1"
"""The id of the one unit of a session that has only its total."""


def place_of(tables: Sequence[Table] | Sequence[Piece]) -> Place:
    names = list(dict.fromkeys(table.grid.name for table in tables))
    return tables[0].grid.place() if len(names) == 1 else Place(listed(names, 4))


def has_observers_across(table: Table) -> bool:
    return any(where.heading for key in ("observer", "category") for where in table.places.get(key, ()))


def _refuse_merged_amounts(table: Table, plan: Plan) -> None:
    """A merged cell shows one value across its range, which would multiply an amount."""
    grid, are_amounts = table.grid, "category" in table.places or not isinstance(plan.scale, Labels | Occurrence)
    for down, across in grid.merged_ranges if are_amounts else ():
        if down[0] in table.rows and across[0] in table.scores and re.search("[1-9]", grid.rows[down[0]][across[0]]):
            problem = f"The cells {grid.range_name(down, across)} are merged, and hold one amount."
            advice = "Unmerge them, and type in each cell what belongs to it alone."
            raise Stopped("columns", grid.place(down[0], across[0]), problem, advice)


class _Session(NamedTuple):
    keys: Keys
    """All but a unit's own id."""
    units: dict[str, Unit]
    """By their ids, in the form in which those are compared."""


class _Gatherer:
    def __init__(self, plan: Plan, stops: Stops, observations: Observations) -> None:
        self.plan, self.stops, self.observations = plan, stops, observations
        self.naming = Naming(plan, stops, observations)
        self._units: dict[Selection, dict[str, Unit]] = {}
        self._rated_in: dict[tuple[Unit, str], Origin] = {}
        self._plans = {behavior.name: plan.for_behavior(behavior.name) for behavior in plan.behaviors}
        self._meanings: dict[tuple[str | None, type, str], tuple[Value | Problem | None, str]] = {}
        self._listed = {id_key(name): name for name in plan.data.observers}

    def _behavior(self, text: str | None, origin: Origin) -> tuple[bool, str | None]:
        """Whether its scores are read, and its name in the record."""
        behaviors = self.plan.behaviors
        if text is None and len(behaviors) > 1:
            names = listed([quoted(each.name) for each in behaviors], word="or")
            advice = say('Head each column with its behavior, as "Tantrum Ana", or name a {data.behavior_column}.')
            raise Stopped("columns", origin.source.place(), f"Nothing says which scores are of {names}.", advice)
        if text is None:
            return True, behaviors[0].name if behaviors else None
        behavior = self.plan.behavior_named(text)
        if not (behavior or self.naming.is_ignored(text)):
            self.naming.refuse_behavior(text, origin)
        return behavior is not None, behavior and behavior.name

    def _session(self, names: dict[str, str], origin: Origin) -> _Session | None:
        if not self.naming.are_names(names, origin):
            return None
        is_read, behavior = self._behavior(names.get("behavior"), origin)
        keys = self.naming.keys(names, origin) if is_read else None
        if keys is None:
            return None
        keys = keys._replace(behavior=behavior)
        return _Session(keys, self._units.setdefault(keys.identity(), {}))

    def _unit(self, session: _Session, name: str, origin: Origin) -> Unit | None:
        unit = session.units.get(id_key(name))
        if unit is None and self.naming.is_a_name("unit", name, origin):
            if len(self.observations.units) == MAX_UNITS:
                raise too_large(origin.source.place(), f"{MAX_UNITS:,} units")
            unit = session.units[id_key(name)] = Unit(Keys(*session.keys[:4], name), origin)
            if self.plan.excluded:
                unit.excluded = bool(self.plan.excluded.covering(unit.keys.identity()))
            self.observations.units.append(unit)
        return unit

    def _refuse(self, unit: Unit, origin: Origin, problem: Problem, cause: Hashable) -> None:
        """A recorded exclusion is the way past a unit that cannot be read."""
        unit.sound = False
        if not unit.excluded:
            self.stops.add(problem.code, origin.place, problem.text, problem.advice, problem.answers, cause)

    def _refuse_repeat(self, table: Table, unit: Unit, name: str, origin: Origin, first: Origin) -> None:
        is_one_sheet = first.source is origin.source
        if is_one_sheet and first.row == origin.row:
            problem = say(
                "{column} repeats the name {name}.", column=table.describe(origin.column or 0), name=Cell(name)
            )
            advice, unit.sound = (
                "If it was pasted twice, delete one. Otherwise give each column its own heading.",
                False,
            )
            self.stops.add("columns", table.place(origin.column), problem, advice, cause=("repeat", name))
            return
        place = first._replace(column=None).place
        where = place.spot if is_one_sheet else place.text
        if has_observers_across(table):
            problem = say("The table has {unit} twice, here and in {first}.", unit=unit.name, first=where)
            advice = "Give each unit one row and its own id. If the row was pasted twice, delete one."
            if origin.column == table.scores[0]:
                self.stops.add(
                    "duplicate_unit", origin._replace(column=None).place, problem, advice, self._in_order(), cause="id"
                )
        else:
            problem = say(
                "{name} rated {unit} twice, here and in {first}.", name=Cell(name), unit=unit.name, first=where
            )
            advice = "Keep the observer's original rating and delete the other, or correct the unit's id."
            self._refuse(unit, origin, Problem("duplicate_rating", problem, advice), cause=name)

    def _in_order(self) -> list[Answer]:
        """In a clinic's log, a technician can see a client twice in a day."""
        entries = self.plan.typed["data"]["map"] if self.plan.supervisors and self.plan.data.map else []
        numbered = [each | {"session": [*as_list(each.get("session")), {"position": "order"}]} for each in entries]
        return [Answer("Each such row is a session of its own.", {"data.map": numbered})] if numbered else []

    def _meaning(self, text: str, plan: Plan) -> tuple[Value | Problem | None, str]:
        """A cell's value, and what to say that it was read as where that is not plain."""
        scale = plan.scale
        if plan.is_not_rated(text):
            return None, "not rated" if tidy(text) else ""
        value = scale.read(text)
        if isinstance(value, Problem):
            # Finding the nearest label is slow, and only the first few stops are shown.
            return (with_answers(value, text, plan) if self.stops.has_room(value.code) else value), ""
        if isinstance(scale, Occurrence):
            return value, "occurred" if value else "did not occur"
        is_plain = scale.write(value) == text or not (isinstance(scale, Labels) or text[0] in "|Il/")
        return value, "" if is_plain else scale.write(value)

    def _rate(self, table: Table, unit: Unit, observer: str, text: str, origin: Origin) -> None:
        key = (unit.keys.behavior, type(text), text)
        if key not in self._meanings:
            self._meanings[key] = self._meaning(text, self._plans.get(unit.keys.behavior or "", self.plan))
        value, read_as = self._meanings[key]
        if first := self._rated_in.get((unit, observer)):
            if value is not None:
                self._refuse_repeat(table, unit, observer, origin, first)
            return
        if value is not None or self.plan.data.empty_means_none:
            self._rated_in[unit, observer] = origin
        if read_as:
            table.spellings[tidy(text), read_as] += 1
        if isinstance(value, Problem):
            self._refuse(unit, origin, value, str(value.advice) if value.is_about_all_cells else fold(text))
        else:
            self.observations.entries.append(Observation(unit, observer, value, origin))

    def _observer(self, table: Table, name: str, origin: Origin) -> str | None:
        """None for one who is not among those that the record lists."""
        if not self.naming.is_a_name("observer", name, origin) or (self._listed and id_key(name) not in self._listed):
            return None
        spelled = self._listed.get(id_key(name), name) if has_observers_across(table) else name
        return self.naming.observer(spelled, origin._replace(row=None))

    def _scores(self, table: Table) -> Iterator[tuple[Unit, str, str, Origin]]:
        """Each with its unit, its observer or category, and its text."""
        wide = [key for key in (*Keys._fields[:-1], "condition") if key in table.names]
        is_tally, identifying = self.observations.is_tally, len(wide) - ("condition" in wide)
        spots = product(table.rows, table.scores)
        of_sessions = zip(*(table.names[key] for key in wide), strict=True) if wide else repeat(())
        ids, whose = (
            table.names.get("unit") or repeat(WHOLE_SESSION),
            table.names["category" if is_tally else "observer"],
        )
        sessions: dict[tuple[str, ...], _Session | None] = {}
        observers: dict[str, str | None] = {}
        row, passed_over = Origin(table.grid), set[object]()
        for spot, text, name, names, own_id in zip(spots, table.score_cells(), whose, of_sessions, ids, strict=False):
            if not text and not (name and own_id and all(names[:identifying])):
                continue  # a part of a form that was not used
            origin = Origin(table.grid, *spot)
            if name not in observers:
                observers[name] = name if is_tally else self._observer(table, name, origin)
            if not (observer := observers[name]) or (names, own_id) in passed_over:
                continue
            row = row if row.row == origin.row else Origin(table.grid, origin.row)
            if not (session := sessions.get(names)):
                session = sessions[names] = self._session(dict(zip(wide, names, strict=True)), row)
            if unit := session and self._unit(session, own_id, row):
                yield unit, observer, text, origin
            else:
                passed_over.add((names, own_id))  # so that its fault is told once

    def read_ratings(self, table: Table) -> None:
        if "observer" in table.piece.given and not table.rows:
            self._observer(table, table.piece.given["observer"], Origin(table.grid, None, table.scores[0]))
        minutes = self.plan.sessions.in_minutes
        in_minutes = {column for column in table.scores if minutes and table.full_name(column) in minutes}
        for unit, observer, text, origin in self._scores(table):
            self._rate(
                table,
                unit,
                observer,
                f"{text} min" if origin.column in in_minutes and is_number(text) else text,
                origin,
            )

    def read_counts(self, table: Table) -> None:
        categories, count_of = categories_in(table, self.plan), count_in(table, self.plan)
        for unit, name, text, origin in self._scores(table):
            first, count = self._rated_in.setdefault((unit, str(categories[name])), origin), count_of(text)
            if first is not origin:
                self._refuse_repeat(table, unit, name, origin, first)
            elif isinstance(count, Problem):
                self._refuse(unit, origin, count, str(count.text))
            else:
                self.observations.entries.append(Observation(unit, None, categories[name], origin, times=int(count)))


def gather(tables: Sequence[Table], plan: Plan, stops: Stops) -> Observations:
    """Raises Stopped."""
    observations = Observations(place_of(tables), is_tally="category" in tables[0].places)
    gatherer = _Gatherer(plan, stops, observations)
    for table in tables:
        _refuse_merged_amounts(table, plan)
        (gatherer.read_counts if observations.is_tally else gatherer.read_ratings)(table)
    if len(observations.units) * len(observations.observers) > MAX_CELLS:
        raise too_large(observations.place, f"{MAX_CELLS:,} cells in a table of units by observers")
    return observations
