"""Each participant, behavior, session and observer under one name: as it is declared, or as it was first spelled."""

from collections.abc import Mapping

from ...common.cells import is_error
from ...common.limits import MAX_NAME_LENGTH, MAX_OBSERVERS
from ...common.stops import MOST_ANSWERS, Stops, too_large
from ...common.text import closest, id_key, quoted
from ...common.wording import Answer, Cell, say
from ...observations.model import Keys, Observations, Origin
from ...record.plan import Plan


def with_behaviors(plan: Plan, names: list[str]) -> dict[str, object]:
    """The change that gives a record just these behaviors. A new one is recorded as the first is."""
    own = ("operational_definition", "recording", "codes", "primary_index")
    if not plan.has_record:
        return {"behaviors": names}
    listed = [dict(each) for each in plan.typed.get("behaviors", ())]
    typed = dict(zip((each.name for each in plan.behaviors), listed, strict=True))
    first = {key: value for key, value in (listed[0] if listed else plan.typed).items() if key in own}
    if not names:
        return {"behaviors": None, "observable_construct": listed[0]["name"], **first}
    known = {name: behavior.name for name in names if (behavior := plan.behavior_named(name))}
    behaviors = [typed[known[name]] if name in known else {"name": name, **first} for name in names]
    return {"behaviors": behaviors} | dict.fromkeys(key for key in ("observable_construct", *own) if key in plan.typed)


def _spelled_also(plan: Plan, name: str, text: str) -> Answer:
    behaviors = [dict(each) for each in plan.typed["behaviors"]]
    for typed, behavior in zip(behaviors, plan.behaviors, strict=True):
        if behavior.name == name:
            typed["also_written_as"] = [*behavior.spellings[1:], text]
    return Answer(say("{text} is {name}.", text=Cell(text), name=quoted(name)), {"behaviors": behaviors})


class Naming:
    def __init__(self, plan: Plan, stops: Stops, observations: Observations) -> None:
        self.plan, self.stops, self.observations = plan, stops, observations
        self._observers: dict[str, str] = {}
        self._participants: dict[str, str] = {}
        self._conditions: dict[str, str] = {}
        self._first_of_session: dict[tuple[str | None, str | None], Keys] = {}
        self._ignored_codes = set(map(id_key, plan.sessions.ignore_codes))

    def observer(self, name: str, origin: Origin) -> str:
        if id_key(name) not in self._observers:
            if len(self._observers) == MAX_OBSERVERS:
                raise too_large(origin.source.place(), f"{MAX_OBSERVERS:,} observers")
            self._observers[id_key(name)] = name
            self.observations.observers[name] = origin
        return self._observers[id_key(name)]

    def is_a_name(self, key: str, name: str, origin: Origin) -> bool:
        """Where it is none, that is a stop."""
        if (name or key == "condition") and not is_error(name) and len(name) <= MAX_NAME_LENGTH:
            return True
        found = "nothing" if not name else "a spreadsheet error" if is_error(name) else "far too much text"
        what = "unit id" if key == "unit" else key
        as_above = Answer("An empty cell there means the same as above.", {"data.fill_down": "yes"})
        answers = [] if name or self.plan.data.fill_down or key == "unit" else [as_above]
        problem, advice = f"There is {found} where the {what} should be.", f"Give every score its {what}."
        self.stops.add("columns", origin.place, problem, advice, answers, cause=(key, found))
        return False

    def are_names(self, names: Mapping[str, str], origin: Origin) -> bool:
        return all(self.is_a_name(key, name, origin) for key, name in names.items())

    def is_ignored(self, behavior: str) -> bool:
        return id_key(behavior) in self._ignored_codes

    def refuse_behavior(self, text: str, origin: Origin) -> None:
        plan = self.plan
        names = [behavior.name for behavior in plan.behaviors]
        nearest = closest(text, names)
        as_one = [
            _spelled_also(plan, name, text)
            for name in ([nearest] if nearest else names[: MOST_ANSWERS - 2])
            if plan.has_record
        ]
        others = [
            Answer(say("{text} is one more behavior.", text=Cell(text)), with_behaviors(plan, [*names, text])),
            Answer("It is no behavior of this report.", plan.adding("ignore_codes", [text])),
        ]
        problem = say("{text} is not one of the behaviors.", text=Cell(text, is_slip=nearest is not None))
        answers = [*as_one, *others] if nearest else [*others, *as_one]
        self.stops.add("unknown_label", origin.place, problem, "", answers, cause=id_key(text))

    def keys(self, names: Mapping[str, str], origin: Origin) -> Keys | None:
        """None where they cannot be used, which is then a stop."""
        keys = Keys(**{key: name for key, name in names.items() if key != "condition"})
        if keys.session and keys.phase and self.plan.sessions.sessions_start_again:
            keys = keys._replace(session=f"{keys.phase} {keys.session}")
        participant = keys.participant and self._participants.setdefault(id_key(keys.participant), keys.participant)
        first = self._first_of_session.setdefault((participant, keys.session and id_key(keys.session)), keys)
        if keys.phase and first.phase and id_key(keys.phase) != id_key(first.phase):
            problem = say(
                "Session {session} is in phase {here} here and {before} before.",
                session=Cell(first.session or ""),
                here=Cell(keys.phase),
                before=Cell(first.phase),
            )
            again = Answer("The sessions' numbers start again in each phase.", {"data.sessions_start_again": "yes"})
            advice = "A session has one phase. If this is a slip, correct it."
            self.stops.add("columns", origin.place, problem, advice, [again], cause="second phase")
            return None
        keys = Keys(participant, keys.behavior, first.session, first.phase, keys.unit)
        if condition := names.get("condition"):
            self._note_condition(keys, condition, origin)
        return keys

    def _note_condition(self, keys: Keys, name: str, origin: Origin) -> None:
        """It may stand on any of a session's rows, and a session may have none."""
        spelled = self._conditions.setdefault(id_key(name), name)
        before = self.observations.conditions.setdefault((keys.participant, keys.session), spelled)
        if before != spelled:
            problem = say(
                "This session's condition is {here} here and {before} before.", here=Cell(name), before=Cell(before)
            )
            advice = "A session has one condition. If this is a slip, correct it."
            self.stops.add("columns", origin.place, problem, advice, cause="second condition")
