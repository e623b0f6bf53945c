"""The ways to read every sheet of a workbook, as answers."""

import re
from collections.abc import Collection, Sequence

from ...common.wording import Answer
from ...record.patterns import match, open_parts
from ...record.plan import Plan
from .words import names_a_participant, shape_of_id, sounds_like_sessions

_START = re.compile(r"([^\W\d_]{2,}[ _#-]*(?=\d)|[^\W\d_]+[ _#-]+)?")
"""A first word, as in "Session 3" or "Obs Ana"."""


def sheet_pattern(key: str, names: Sequence[str], others: Sequence[str]) -> str | None:
    """One that fits all of `names` and none of `others`. The words that they share stay out of what is taken."""
    starts = {_START.match(name)[0] for name in names}  # type: ignore[index]
    start = starts.pop() if len(starts) == 1 else ""
    pattern = f"{start}{{{key}}}"
    fits = not open_parts(start) and all(match(pattern, name) for name in names)
    return pattern if fits and not any(match(pattern, name) for name in others) else None


def likeliest_keys(plan: Plan, names: Sequence[str]) -> list[str]:
    keys = ["session", "participant"] if plan.has_sessions else []
    if all(names_a_participant(name) or shape_of_id(name) == ("p",) for name in names):
        keys.reverse()
    if plan.layout.names_observers_by_row:
        are_numbered = sounds_like_sessions(names) or all(shape_of_id(name) in ((), ("p",)) for name in names)
        keys.insert(len(keys) if are_numbered else 0, "observer")
    if all(map(plan.behavior_named, names)):
        keys.insert(0, "behavior")
    return keys


def each_sheet_answers(plan: Plan, taken: Collection[str], names: Sequence[str], others: Sequence[str]) -> list[Answer]:
    answers, file = [], plan.data.file
    for key in (key for key in likeliest_keys(plan, names) if key not in taken):
        text = f"Each sheet is {'an' if key == 'observer' else 'a'} {key}."
        if pattern := sheet_pattern(key, names, others):
            answers.append(Answer(text, {"data.sheet": pattern}))
        elif isinstance(file, str) and plan.has_record:
            answers.append(Answer(text, {"data.file": [{"path": file, "sheet": name, key: name} for name in names]}))
    return answers
