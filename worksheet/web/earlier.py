"""A report that starts from an earlier one's text: what is carried over, and what is asked about it."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from ..archive.canonical import DATA_FILE
from ..common.text import closest, id_key, is_slip, label_key, listed, quoted
from ..common.wording import as_list, value_at
from ..workspace.earlier_report import ABOUT_THESE_DATA, OF_A_GROWING_LOG
from . import own_record
from .asking import Button, Question, answer
from .derived import REFERENCES, Derived
from .draft import Draft
from .words import choice_in_words, title_of

_NEVER_CARRIED = (
    *ABOUT_THESE_DATA, "record_version", "ratings_per_unit", "missing_ratings_rule", "recording", "codes", "categories",
    "behaviors", "not_applicable", "graphs_first_code",
)  # fmt: skip
"""Those named here follow from the data, or are taken by name."""
_CHANGE_THE_FIGURE = (
    "method", "weights", "answer_key", "primary_observer", "when_both_are_zero", "session_length", "session_start",
    "tolerance",
)  # fmt: skip
_ABOUT_ONE_BEHAVIOR = ("operational_definition", "primary_index")


def carry(draft: Draft, values: Mapping[str, Any]) -> None:
    """Text that was written for other data fills only what is empty, and is marked until it has been gone over."""
    new = {key: value for key, value in values.items() if key not in _NEVER_CARRIED and not draft.record.get(key)}
    if "supervisors" in values:
        new |= {key: values[key] for key in OF_A_GROWING_LOG if key in values and not draft.record.get(key)}
    if new.get("method") == "ioa":
        del new["method"]
    if not draft.record.keys().isdisjoint(REFERENCES):
        new = {key: value for key, value in new.items() if key not in REFERENCES}
    draft.record |= deepcopy(new)
    values = _with_its_behavior_listed(values)
    own_record.take_lists(draft, values)
    draft.mark_as_carried([*new, *(key for key in ("categories", "behaviors") if key in values)])


def _with_its_behavior_listed(values: Mapping[str, Any]) -> dict[str, Any]:
    """So that a record's only behavior is found by its name too."""
    if "operational_definition" not in values or "observable_construct" not in values:
        return dict(values)
    own = {key: values[key] for key in _ABOUT_ONE_BEHAVIOR if key in values}
    return {**values, "behaviors": [{"name": values["observable_construct"], **own}]}


def _still_holds(words: str, key: str) -> Button:
    return words, ["reviewed", [key]]


def _carried_values(derived: Derived) -> Iterator[Question]:
    draft, values = derived.draft, derived.values
    keys = (*_CHANGE_THE_FIGURE, *(["interval_length"] if draft.has_events else []))
    as_it_would_be = {"method": derived.fitting_method, "weights": "none"} | derived.seen.reference
    for key in keys:
        is_in_use = key in draft.carried and key in values and values[key] == draft.record.get(key)
        if is_in_use and values[key] != as_it_would_be.get(key):
            title = "Method" if key == "method" else title_of((key,), derived.model)
            value = quoted(values[key]) if key in REFERENCES else choice_in_words(values[key])
            answers = [_still_holds(f"Yes, it is {value}.", key), answer("No, it is not.", record={key: None})]
            yield Question(title or "", f"For the earlier data this was {value}. Is it for these too?", answers=answers)


def _names_before(draft: Draft, key: str, naming: str) -> list[str]:
    record = _with_its_behavior_listed(draft.earlier.record) if draft.earlier else {}
    return [each[naming] for each in record.get(key, ()) if naming in each]


def _new_behavior(draft: Draft, name: str, others: list[str], left_out: list[str]) -> Question:
    """`others` are those that it could be another spelling of."""
    nearest = closest(name, others)
    as_another = []
    for other in [nearest] if nearest else others[:6]:
        written = {"also_written_as": [*draft.written("behaviors", other).get("also_written_as", ()), name]}
        as_another.append(answer(f"It is {quoted(other)}, written another way.", behaviors={other: written}))
    rest = [
        answer(f"{quoted(name)} is a behavior of its own.", confirms=[f"behavior: {name}"]),
        answer(f"Leave {quoted(name)} out of this report.", data={"ignore_codes": [*left_out, name]}),
    ]
    message = f"{quoted(name)} is new." if draft.earlier else f"{quoted(name)} is spelled almost like another behavior."
    return Question("Behaviors", message, answers=[*as_another, *rest] if nearest else [*rest, *as_another])


def _gone(draft: Draft, name: str, where: str) -> Question:
    answers = [answer(f"{quoted(name)} is no longer used.", confirms=[f"gone: {name}"])]
    if draft.has_events:
        answers.append(answer("They watched for it, and it never occurred.", keeps=[name]))
    elif not draft.is_ioa:
        answers.insert(0, answer("It is still a category, and nobody chose it.", keeps=[name]))
    return Question(where, f"{quoted(name)} was there before, and is not in these data.", answers=answers)


def _which_behavior(draft: Draft, before: list[str]) -> Question:
    answers = []
    for name in before:
        its_text = {key: draft.written("behaviors", name).get(key) for key in _ABOUT_ONE_BEHAVIOR}
        answers.append(answer(f"They are of {quoted(name)}.", record=its_text | {"observable_construct": name}))
    answers.append(answer("They are of another behavior.", confirms=["behavior: "]))
    return Question("Behaviors", "These data do not name their behavior. Which is it?", answers=answers)


def _about_the_behaviors(derived: Derived) -> Iterator[Question]:
    draft, before = derived.draft, _names_before(derived.draft, "behaviors", "name")
    now = [each["name"] for each in derived.behaviors if "name" in each]
    if draft.own_data or not draft.is_ioa:
        return
    if not now:
        if len(before) > 1 and not (draft.record.get("observable_construct") or "behavior: " in draft.confirmed):
            yield _which_behavior(draft, before)
        return
    known, there = set(map(id_key, before)), set(map(id_key, derived.spellings))
    new = []
    for at, name in enumerate(now):
        alike = [other for other in now[:at] if is_slip(name, other) and not any(map(str.isdigit, name))]
        if id_key(name) not in known and (before or alike) and f"behavior: {name}" not in draft.confirmed:
            new.append(_new_behavior(draft, name, alike or before, derived.left_out))
    gone = (name for name in before if id_key(name) not in there and f"gone: {name}" not in draft.confirmed)
    yield from new or (_gone(draft, name, "Behaviors") for name in gone)


def _about_the_categories(derived: Derived) -> Iterator[Question]:
    draft, there = derived.draft, set(map(label_key, derived.labels))
    before = [] if draft.own_data or draft.is_ioa else _names_before(draft, "categories", "label")
    gone = [label for label in before if label_key(label) not in there and f"gone: {label}" not in draft.confirmed]
    if len(gone) < len(before):  # or else these are other categories altogether
        yield from (_gone(draft, label, "Categories") for label in gone)


def _about_the_observers(derived: Derived) -> Iterator[Question]:
    draft, observations = derived.draft, derived.figure.observations
    before = as_list(value_at(draft.earlier.record, "data.observers")) if draft.earlier else []
    now = list(observations.observers) if observations and before else before
    changes = {
        "New": [name for name in now if id_key(name) not in map(id_key, before)],
        "No longer here": [name for name in before if id_key(name) not in map(id_key, now)],
    }
    message = " ".join(f"{words}: {listed(list(map(quoted, names)))}." for words, names in changes.items() if names)
    if message and message not in draft.confirmed:
        advice = "If a name is only spelled differently, correct it on the sheet."
        yield Question("Observers", message, advice, [answer("That is right.", confirms=[message])])


def _rows_in(files: Mapping[str, bytes]) -> bytes:
    """Below the headings, as the observers may have other names."""
    return files.get(DATA_FILE, b"").partition(b"\n")[2]


def _about_the_same_data(derived: Derived) -> Iterator[Question]:
    earlier, rows = derived.draft.earlier, _rows_in(derived.figure.files)
    if earlier and rows and rows == _rows_in(earlier.attachments):
        message = "These are the very data that the earlier report holds."
        advice = "If you meant newer data, add those, or leave out the tab that is old."
        yield Question(earlier.name, message, advice, [("I am correcting that report.", ["same-data"])])


def questions(derived: Derived) -> Iterator[Question]:
    if "exclusions" in derived.draft.carried and derived.draft.record.get("exclusions"):
        answers = [answer("Remove them.", record={"exclusions": None}), _still_holds("They still hold.", "exclusions")]
        yield Question("Exclusions", "These were written before the data changed.", answers=answers)
    yield from _about_the_behaviors(derived)
    yield from _about_the_categories(derived)
    yield from _about_the_observers(derived)
    yield from _carried_values(derived)
    yield from _about_the_same_data(derived)
