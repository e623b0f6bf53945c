"""The roles that a column in doubt could have, as answers."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from ...common.limits import MAX_BEHAVIORS
from ...common.stops import MOST_ANSWERS
from ...common.text import fold, id_key, identifier, is_number
from ...common.wording import Answer, Cell, Text, names_of, say
from ...record.patterns import without_a_named
from ...record.plan import Plan
from ...record.scales import Labels
from ..sheet import Sheet
from .structure import filled_down
from .words import (
    day_of,
    describes_an_observer,
    names_a_behavior,
    names_a_check,
    names_a_participant,
    names_a_phase,
    names_a_session,
    sounds_like_sessions,
)


def leave_out(sheet: Sheet, plan: Plan, column: int, meaning: str = "") -> Answer:
    key = "ignore_rows" if sheet.grid.turned else "ignore_columns"
    return Answer(f"Leave it out{meaning}.", plan.adding(key, [sheet.reference(column)]))


def is_an_observer(sheet: Sheet, plan: Plan, column: int) -> Answer:
    return Answer("It is an observer's own ratings.", plan.adding("real_observers", [sheet.reference(column)]))


def holds_other_spellings(sheet: Sheet, plan: Plan, column: int) -> bool:
    """Whether most of its values are near a label, as On-task and Y are."""
    scale, texts = plan.scale, sorted(set(filter(None, sheet.cells(column))))[:MOST_ANSWERS]
    return isinstance(scale, Labels) and 2 * sum(scale.nearest(text) is not None for text in texts) > len(texts)


def says_whether_they_agree(sheet: Sheet, column: int) -> bool:
    """It has one value wherever the observers agree, and another wherever they do not."""
    rows = ({fold(sheet.grid.rows[row][at]) for at in sheet.values} for row in sheet.rows)
    pairs = set(zip((len(row) == 1 for row in rows), sheet.cells(column), strict=True))
    return len(pairs) == len(dict(pairs)) == len(set(dict(pairs).values())) == 2


def row_identities(sheet: Sheet, keys: Sequence[str]) -> list[tuple[str, ...]]:
    """A session belongs to its participant, and each behavior has its own record of it."""
    keys = [*keys, *filter(sheet.has, ("participant", "behavior"))] if "session" in keys else keys
    comparable = cache(id_key)
    columns = [filled_down([comparable(sheet.key_of(row, key)) for row in sheet.rows]) for key in keys]
    return list(zip(*columns, strict=True))


def tells_rows_apart(sheet: Sheet, column: int) -> bool:
    """Whether, with this column, no two rows have the same keys."""
    keys = row_identities(sheet, ("session", "unit", "observer"))
    return len(set(zip(keys, filled_down(sheet.cells(column)), strict=True))) == len(keys)


def divides_a_session(sheet: Sheet, column: int) -> bool:
    sessions = row_identities(sheet, ("session",))
    return len(set(zip(sessions, map(id_key, filled_down(sheet.cells(column))), strict=True))) > len(set(sessions))


def as_behaviors(plan: Plan, names: Sequence[str]) -> dict[str, Any]:
    """The change that makes a record of one behavior into a study of these, each recorded as that one is."""
    if plan.behaviors:
        return {}
    if not plan.has_record:
        return {"behaviors": list(names)}
    own = {
        key: plan.typed[key]
        for key in ("operational_definition", "recording", "codes", "primary_index")
        if key in plan.typed
    }
    removed = dict.fromkeys(key for key in ("observable_construct", *own) if key in plan.typed)
    return {"behaviors": [{"name": name, **own} for name in names], **removed}


def _as_series(sheet: Sheet, plan: Plan, column: int, each: Text, fill: dict[str, str]) -> dict[str, Answer]:
    """That it names behaviors or participants."""
    name, values = sheet.reference(column), distinct_texts(sheet.cells(column))
    if day_of(values[0]) or names_a_session(name) or names_a_phase(name) or len(values) > MAX_BEHAVIORS:
        return {}
    answers = {}
    if not sheet.has("participant"):
        text = say("{each} is a participant, with a result of their own.", each=each)
        answers["participant"] = Answer(text, {"data.participant_column": name, **fill})
    if not (sheet.has("behavior") or plan.behaviors or any(map(is_number, values))):
        text = say("{each} is its own behavior. Then give each its own definition.", each=each)
        answers["behavior"] = Answer(text, {"data.behavior_column": name, **as_behaviors(plan, values), **fill})
    return answers


def _starts_again(sheet: Sheet, column: int) -> bool:
    """Whether one of its values stands in two of what are read as sessions."""
    cells = filled_down(sheet.cells(column))
    return len(set(zip(row_identities(sheet, ("session",)), cells, strict=True))) > len(set(cells))


def _as_sessions(sheet: Sheet, plan: Plan, column: int, each: Text, fill: dict[str, str]) -> list[Answer]:
    name, sessions = sheet.reference(column), [sheet.reference(at) for at in sheet.keys.get("session", ())]
    if plan.has_a_key and not sheet.has("phase") and len(sessions) == 1 and names_a_check(sessions[0]):
        both = {"data.session_column": [*sessions, name] if _starts_again(sheet, column) else name}
        text = say("{each} is a session, and each {check} a check.", each=each, check=Cell(sessions[0]))
        return [Answer(text, {**both, "data.phase_column": sessions[0], **fill})]
    if not sheet.has("session"):
        return [Answer(say("{each} is a session.", each=each), {"data.session_column": name, **fill})]
    is_something_else = names_a_behavior(name) or names_a_participant(name) or day_of(sheet.cells(column)[0])
    phase = {} if sheet.has("phase") or is_something_else else {"data.phase_column": name}
    if not divides_a_session(sheet, column):
        return [Answer(say("{each} is a phase.", each=each), {**phase, **fill})] if phase else []
    if "session" in sheet.given and not (names_a_behavior(name) or names_a_participant(name) or names_a_phase(name)):
        named = plan.data.model_dump(include={"file", "sheet"}, exclude_none=True)
        unnamed = {f"data.{key}": without_a_named(value, "session") for key, value in named.items()}
        text = say("{each} is a session, whatever the file or the sheet is called.", each=each)
        return [Answer(text, {**unnamed, "data.session_column": name, **fill})]
    text = say("{each} has its own sessions, whose numbers start again.", each=each)
    return [Answer(text, {"data.session_column": [name, *sessions], **phase, **fill})] if sessions else []


def as_a_key(sheet: Sheet, plan: Plan, column: int) -> list[Answer]:
    """That it names sessions, phases, behaviors, participants or units, alone or with the columns that already do."""
    cells, name = sheet.cells(column), sheet.reference(column)
    if not (cells and cells[0]):
        return []
    each = say("Each {name}", name=Cell(name)) if name == sheet.headings[column] else "Each of its values"
    fill = {} if all(cells) else {"data.fill_down": "yes"}
    units = [sheet.reference(at) for at in sheet.keys.get("unit", ())]
    answers = []
    if plan.has_sessions:
        series = _as_series(sheet, plan, column, each, fill)
        named = [
            key
            for key, sounds in (("behavior", names_a_behavior), ("participant", names_a_participant))
            if sounds(name)
        ]
        answers = [series[key] for key in named if key in series] + _as_sessions(sheet, plan, column, each, fill)
        if not named and len(set(cells)) < len(cells):
            answers += series.values()
    # Counts of different days or behaviors, added up as if they were intervals, cancel each other's errors.
    sounds_wider = names_a_behavior(name) or names_a_participant(name) or names_a_phase(name)
    would_pool = plan.has_sessions and (are_different_days(cells) or sounds_wider or sounds_like_sessions(cells))
    if would_pool or sheet.has_units_across or not tells_rows_apart(sheet, column):
        return answers
    keys = row_identities(sheet, ("session", "unit", "observer"))
    if units and len(set(keys)) < len(keys):
        text = say("It names a unit together with {others}.", others=names_of(units))
        together = sorted([column, *sheet.keys["unit"]])
        answers.append(Answer(text, {"data.unit_column": list(map(sheet.reference, together)), **fill}))
    elif not units and all(cells) and not describes_an_observer(name):
        what = "an interval or a trial of a session" if plan.has_sessions else "a unit"
        as_ids = Answer(say("{each} is {what}.", each=each, what=what), {"data.unit_column": name})
        answers.insert(len(answers) if names_a_session(name) else 0, as_ids)
    return answers


def are_different_days(cells: Iterable[str]) -> bool:
    days = set(map(day_of, set(filter(None, cells))))
    return None not in days and len(days) > 1


def distinct_texts(cells: Iterable[str]) -> list[str]:
    """Each once, as it was first spelled."""
    found: dict[str, str] = {}
    for cell in dict.fromkeys(filter(None, cells)):
        found.setdefault(id_key(cell), identifier(cell))
    return list(found.values())
