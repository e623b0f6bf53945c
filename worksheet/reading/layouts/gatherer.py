"""Gathers observations from the rows of any layout, matching units by id."""

from collections import Counter
from collections.abc import Hashable, Sequence

from ...common.cells import is_error
from ...common.limits import MAX_NAME_LENGTH, MAX_OBSERVERS, MAX_UNITS
from ...common.stops import Place, Stops, too_large
from ...common.text import fold, id_key, identifier, tidy
from ...common.wording import Answer, Cell, say
from ...observations.model import Keys, Observation, Observations, Origin, Selection, Unit, Value
from ...record.plan import Plan
from ...record.scales import Labels, Occurrence, Problem
from ..sheet import Sheet
from .unknown_values import with_answers


def seen_from(sheet: Sheet, origin: Origin) -> str:
    return origin.place.spot if origin.source is sheet.grid else origin.place.text


class Gatherer:
    def __init__(self, plan: Plan, stops: Stops, place: Place) -> None:
        self.plan = plan
        self.stops = stops
        self.observations = Observations(place, is_tally=plan.layout.value_columns == "categories")
        self.rated_in: dict[tuple[Unit, str], Origin] = {}
        """Where each observer rated each unit, for layouts in which that could happen twice."""
        self._units: dict[Selection, Unit] = {}
        self._observer_names: dict[str, str] = {}
        self._participants: dict[str, str] = {}
        self._first_of_session: dict[tuple[str | None, str | None], Keys] = {}
        self._numbered: Counter[Keys] = Counter()
        self._plans = {behavior.name: plan.for_behavior(behavior.name) for behavior in plan.behaviors}
        self._meanings: dict[tuple[str | None, type, str], tuple[Value | Problem | None, str]] = {}

    def observer(self, name: str, origin: Origin) -> str:
        """The name as it was first spelled."""
        if id_key(name) not in self._observer_names:
            if len(self._observer_names) == MAX_OBSERVERS:
                raise too_large(origin.source.place(), f"{MAX_OBSERVERS:,} observers")
            self._observer_names[id_key(name)] = identifier(name)
            self.observations.observers[identifier(name)] = origin
        return self._observer_names[id_key(name)]

    def name_in(self, sheet: Sheet, row: int, key: str) -> str | None:
        """The row's id or name, or None and a stop where it has none."""
        name = sheet.key_of(row, key)
        if name and not is_error(name) and len(name) <= MAX_NAME_LENGTH:
            return name
        found = "nothing"
        if name:
            found = "a spreadsheet error" if is_error(name) else "far too much text"
        what = "unit id" if key == "unit" else key
        self.stops.add(
            "columns",
            sheet.grid.place(row, sheet.keys.get(key, [None])[0]),
            f"There is {found} where the {what} should be.",
            f"Give every row its {what}. If this is a note, delete the row.",
            cause=(key, found),
        )
        return None

    def keys(self, sheet: Sheet, row: int, wanted: Sequence[str] = Keys._fields) -> Keys | None:
        """The row's own, with each participant, behavior and session as it was first spelled or declared."""
        names: dict[str, str] = {}
        for key in filter(sheet.has, wanted):
            if (name := self.name_in(sheet, row, key)) is None:
                return None
            names[key] = name
        keys = Keys(**names)
        if keys.session and keys.phase and self.plan.sessions.sessions_start_again:
            keys = keys._replace(session=f"{keys.phase} {keys.session}")
        participant = keys.participant and self._participants.setdefault(id_key(keys.participant), keys.participant)
        first = self._first_of_session.setdefault((participant, keys.session and id_key(keys.session)), keys)
        if keys.phase and first.phase and id_key(keys.phase) != id_key(first.phase):
            self._refuse_second_phase(sheet, row, first, keys.phase)
            return None
        behavior = self.plan.behavior_named(keys.behavior) if keys.behavior else None
        return Keys(participant, behavior and behavior.name, first.session, first.phase, keys.unit)

    def _refuse_second_phase(self, sheet: Sheet, row: int, first: Keys, phase: str) -> None:
        together = [sheet.reference(column) for key in ("phase", "session") for column in sheet.keys.get(key, ())]
        change = {"data.session_column": together} if len(together) > 1 else {"data.sessions_start_again": "yes"}
        self.stops.add(
            "columns",
            sheet.grid.place(row, sheet.keys.get("phase", [None])[0]),
            say(
                "Session {session} is in phase {here} here and {before} before.",
                session=Cell(first.session or ""),
                here=Cell(phase),
                before=Cell(first.phase or ""),
            ),
            "A session has one phase. If this is a slip, correct it.",
            [Answer("The sessions' numbers start again in each phase.", change)],
            cause="second phase",
        )

    def numbered(self, keys: Keys) -> Keys:
        """Where a layout has one row for each unit, a unit with no id goes by its position in its session."""
        if keys.unit:
            return keys
        self._numbered[keys] += 1
        return keys._replace(unit=str(self._numbered[keys]))

    def unit(self, sheet: Sheet, row: int, keys: Keys, *, once: bool) -> Unit | None:
        """With `once`, the layout has one row for each."""
        identity = keys.identity()
        unit = self._units.get(identity)
        if unit is None:
            if len(self._units) == MAX_UNITS:
                raise too_large(sheet.grid.place(), f"{MAX_UNITS:,} units")
            is_excluded = bool(self.plan.excluded.covering(identity))
            unit = self._units[identity] = Unit(keys, Origin(sheet.grid, row), is_excluded)
            self.observations.units.append(unit)
        elif once:
            self.stops.add(
                "duplicate_unit",
                sheet.grid.place(row, sheet.keys.get("unit", [None])[0]),
                say(
                    "The table has {unit} twice, here and in {first}.",
                    unit=unit.name,
                    first=seen_from(sheet, unit.origin),
                ),
                "Give each unit one row and its own id. If the row was pasted twice, delete one.",
                cause="repeated id",
            )
            return None
        return unit

    def refuse(self, unit: Unit, origin: Origin, problem: Problem, cause: Hashable = None) -> None:
        """A recorded exclusion is the way past a unit that cannot be read."""
        unit.sound = False
        if not unit.excluded:
            self.stops.add(problem.code, origin.place, problem.text, problem.advice, problem.answers, cause)

    def refuse_cell(self, unit: Unit, origin: Origin, problem: Problem, text: str) -> None:
        self.refuse(unit, origin, problem, cause=str(problem.advice) if problem.is_about_all_cells else fold(text))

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
        return value, scale.write(value) if isinstance(scale, Labels) and scale.write(value) != text else ""

    def rate(self, unit: Unit, observer: str, sheet: Sheet, row: int, column: int) -> None:
        text, origin = sheet.grid.rows[row][column], Origin(sheet.grid, row, column)
        key = (unit.keys.behavior, type(text), text)
        if key not in self._meanings:
            self._meanings[key] = self._meaning(text, self._plans.get(unit.keys.behavior or "", self.plan))
        value, read_as = self._meanings[key]
        if read_as:
            sheet.spellings[tidy(text), read_as] += 1
        if isinstance(value, Problem):
            self.refuse_cell(unit, origin, value, text)
        else:
            self.observations.entries.append(Observation(unit, observer, value, origin))
