"""One BORIS export can hold many observations, with ids such as "Ana 1" that say whose each is, and of what."""

import contextlib
import re

from ...common.stops import Stopped
from ...common.text import quoted
from ...common.wording import Answer, Cell, say
from ...record.patterns import Ambiguous, keys_in, match
from ...record.plan import Plan
from ..sheet import Sheet
from .column_answers import distinct_texts
from .file_names import pattern_for

HEADING = "Observation id"


def as_observation_ids(sheet: Sheet, column: int) -> Answer | None:
    ids, observer = distinct_texts(sheet.cells(column)), sheet.given.get("observer")
    pattern = pattern_for(ids, observer is None) if sheet.named(HEADING) == [column] and len(ids) > 1 else None
    if pattern and observer:
        pattern = re.sub(re.escape(observer), "{observer}", pattern, count=1, flags=re.IGNORECASE)
    if not pattern or not {"observer", "session"} <= set(keys_in(pattern)):
        return None
    meaning = ", ".join(f"{key} {name}" for key, name in (match(pattern, ids[0]) or {}).items())
    return Answer(
        say("{id} is {meaning}, and so on.", id=Cell(ids[0]), meaning=Cell(meaning)), {"data.observation_ids": pattern}
    )


def take_observation_ids(sheet: Sheet, plan: Plan) -> None:
    """Raises Stopped."""
    pattern, columns = plan.sessions.observation_ids, sheet.named(HEADING)[:1]
    if pattern and not columns:
        problem = say("{data.observation_ids} is given, but no column is headed {heading}.", heading=quoted(HEADING))
        raise Stopped(
            "columns", sheet.place(), problem, "", [Answer("It is not needed.", {"data.observation_ids": None})]
        )
    if pattern:
        _split(sheet, columns[0], pattern)
    elif columns and not (sheet.has("observer") or plan.data.observer_column or sheet.named("observer")):
        answer = as_observation_ids(sheet, columns[0])
        if answer and len(distinct_texts(sheet.cells(columns[0]))) > 2:
            advice = say("If it is otherwise, give the ids' form under {data.observation_ids}.")
            raise Stopped(
                "columns", sheet.place(columns[0]), "This export holds several observations.", advice, [answer]
            )


def _split(sheet: Sheet, column: int, pattern: str) -> None:
    sheet.keys |= {key: [column] for key in keys_in(pattern)}
    sheet.given = {key: name for key, name in sheet.given.items() if key not in sheet.keys}
    for row in sheet.rows:
        with contextlib.suppress(Ambiguous):
            sheet.row_keys[row] = match(pattern, sheet.grid.rows[row][column]) or {}
        if not sheet.row_keys.get(row):
            problem = f"This id does not fit {quoted(pattern)} in just one way."
            raise Stopped(
                "columns", sheet.grid.place(row, column), problem, say("Correct it, or {data.observation_ids}.")
            )
