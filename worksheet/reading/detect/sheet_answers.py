"""The ways to read every sheet of a workbook, as answers."""

import re
from collections.abc import Collection, Sequence

from ...common.text import id_key
from ...common.wording import Answer
from ...record.patterns import match, open_parts
from ...record.plan import Plan
from ..files.grid import Grid
from .column_answers import as_behaviors
from .words import bare_heading, names_a_participant, shape_of_id, sounds_like_sessions

HEADER_ROWS = 5
_START = re.compile(r"([^\W\d_]{2,}[ _#-]*(?=\d)|[^\W\d_]+[ _#-]+)?")
"""A first word, as in "Session 3" or "Obs Ana"."""


def sheet_pattern(key: str, names: Sequence[str], others: Sequence[str]) -> str | None:
    """One that fits all of `names` and none of `others`. The words that they share stay out of what is taken."""
    starts = {_START.match(name)[0] for name in names}  # type: ignore[index]
    start = starts.pop() if len(starts) == 1 else ""
    pattern = f"{start}{{{key}}}"
    fits = not open_parts(start) and all(match(pattern, name) for name in names)
    return pattern if fits and not any(match(pattern, name) for name in others) else None


def key_by_the_names(names: Sequence[str], behaviors: Sequence[str]) -> str | None:
    """None where the names themselves do not tell, as a learner's and a behavior's look alike."""
    if set(map(id_key, names)) <= set(map(id_key, behaviors)):
        return "behavior"
    if all(names_a_participant(name) or shape_of_id(name) == ("p",) for name in names):
        return "participant"
    return "session" if sounds_like_sessions(names) or all(shape_of_id(name) == () for name in names) else None


def _likeliest_keys(plan: Plan, names: Sequence[str]) -> list[str]:
    told = key_by_the_names(names, [text for each in plan.behaviors for text in each.spellings])
    keys = ["observer"] if plan.layout.names_observers_by_row else []
    if plan.has_sessions:
        keys = [*filter(None, [told]), *keys, "session", "participant", *([] if plan.behaviors else ["behavior"])]
    return list(dict.fromkeys(keys))


def each_sheet_answers(
    plan: Plan, taken: Collection[str], grids: Sequence[Grid], others: Sequence[str]
) -> list[Answer]:
    answers, file, names = [], plan.data.file, [grid.sheet or "" for grid in grids]
    headed = {bare_heading(cell) for row in grids[0].rows[:HEADER_ROWS] for cell in row}
    keys = [key for key in _likeliest_keys(plan, names) if key not in taken]
    # What a column already gives is the least likely.
    for key in sorted(keys, key=lambda key: key in headed or (key == "session" and "date" in headed)):
        text = f"Each sheet is {'an' if key == 'observer' else 'a'} {key}."
        more = as_behaviors(plan, names) if key == "behavior" else {}
        if pattern := sheet_pattern(key, names, others):
            answers.append(Answer(text, {"data.sheet": "{behavior}" if more else pattern, **more}))
        elif isinstance(file, str) and plan.has_record:
            listed = [{"path": file, "sheet": name, key: name} for name in names]
            answers.append(Answer(text, {"data.file": listed, **more}))
    return answers
