"""What a request does to the draft: first all that was typed, then the one thing that was pressed or chosen."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter

from ..common.text import id_key, tidy
from ..common.wording import with_changes
from ..methods import METHODS
from ..methods.ioa.fields import FROM_DATA
from ..pipeline.figure_only import UNSAID
from ..record.layouts import LayoutName
from . import labels, opening, roles, tables, typed_counts
from .draft import Draft, Step
from .fields import said_by, take_typed
from .proposing import propose, replace_entries, say_what_was_recorded
from .values import without_blanks

Posted = Mapping[str, list[str]]


def _named(posted: Posted, start: str) -> list[tuple[Any, str]]:
    """Each field whose name starts so: what its name says, and its text."""
    return [(said_by(name), texts[0]) for name, texts in posted.items() if name.startswith(start)]


def take_everything_typed(draft: Draft, posted: Posted) -> None:
    if renamed := [(at, key, tidy(text)) for (at, key, shown), text in _named(posted, "piece:") if tidy(text) != shown]:
        tables.say_what_a_piece_is(draft, renamed)
    changed = take_typed(draft, posted)
    if ("data", "encoding") in changed:  # every accented label and heading now reads otherwise
        propose(draft, is_ioa=draft.is_ioa, encoding=draft.data.get("encoding"))
    draft.notes = posted.get("notes", [draft.notes])[0].replace("\r\n", "\n")
    if rows := [texts for name, texts in posted.items() if name.startswith("counts:")]:
        typed_counts.store(draft, rows)
    for name, text in _named(posted, "cells:"):
        tables.edit_pasted(draft, name, text)
    for keys, _ in _named(posted, "reviewed:"):
        _reviewed(draft, keys)
    for behavior, text in _named(posted, "new-label:"):
        if tidy(text):
            labels.change_meaning(draft, behavior, tidy(text), labels.OWN)
    if (pasted := posted.get("pasted", [""])[0]).strip():
        tables.add_pasted(draft, pasted)


def _without_stand_ins(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_stand_ins(each) for key, each in value.items() if not str(each).startswith(UNSAID)}
    return list(map(_without_stand_ins, value)) if isinstance(value, list) else value


def _answer(draft: Draft, changes: dict[str, Any]) -> None:
    """An answer repeats the texts and the index that stood in for the user's own, and those must not become theirs."""
    changes = _without_stand_ins(changes)
    chosen = {id_key(each.get("name", "")): each.get("primary_index") for each in draft.behaviors}
    if "behaviors" in changes:
        behaviors = changes.pop("behaviors") or []
        for each in behaviors:
            each["primary_index"] = chosen.get(id_key(each["name"]), chosen.get(""))
        replace_entries(draft, "behaviors", without_blanks(behaviors))
    draft.record = with_changes(draft.record, changes)
    draft.keeps_its_method |= "method" in changes


def _reviewed(draft: Draft, keys: Sequence[str]) -> None:
    draft.carried = [key for key in draft.carried if key not in keys]


def _go(draft: Draft, step: str) -> None:
    draft.step = TypeAdapter(Step).validate_python(step)


def _confirm_roles(draft: Draft) -> None:
    draft.roles_are_confirmed = True


def _confirm_order(draft: Draft) -> None:
    draft.confirmed_order = draft.labels


def _add_points(draft: Draft, points: Sequence[str]) -> None:
    for point in points:
        labels.change_meaning(draft, 0, point, labels.OWN)


def _ask_again(draft: Draft, name: str) -> None:
    draft.table(name).status = "waiting"


def _same_data(draft: Draft) -> None:
    """The earlier period, answers and exclusions hold after all, and the user's own files stay."""
    assert draft.earlier, "the button is offered only then"
    own = {key: value for key, value in draft.earlier.record.items() if key in tables.ABOUT_THESE_DATA}
    draft.record, draft.earlier = own | without_blanks(draft.record), None


def _method(draft: Draft, method: str) -> None:
    if method not in METHODS:
        raise ValueError(method)
    draft.record["method"], draft.keeps_its_method = method, True


def _reference(draft: Draft, choice: str) -> None:
    key, _, name = choice.partition(":")
    draft.record = with_changes(draft.record, {"primary_observer": None, "answer_key": None} | {key: name or None})


def _conducted(draft: Draft, choice: str) -> None:
    stated: dict[str, Any] = {"numbers": {}, FROM_DATA: FROM_DATA, "unknown": None}
    draft.record = with_changes(draft.record, {"sessions_conducted": stated[choice]})


def _exclude(draft: Draft, keys: dict[str, str]) -> None:
    draft.record["exclusions"] = [*without_blanks(draft.record.get("exclusions", [])), keys]


def _remove_exclusion(draft: Draft, at: int) -> None:
    del draft.record.get("exclusions", [])[at : at + 1]


def _layout(draft: Draft, layout: str) -> None:
    propose(draft, is_ioa=draft.is_ioa, layout=layout and TypeAdapter(LayoutName).validate_python(layout))


ACTIONS: dict[str, Callable[..., None]] = {
    "go": _go,
    "put-right": _go,
    "answer": _answer,
    "reviewed": _reviewed,
    # The tables.
    "replace": tables.replace,
    "more": tables.use_with_the_rest,
    "alone": tables.use_alone,
    "what-if": tables.use_as_a_what_if,
    "leave": tables.leave_unused,
    "ask-again": _ask_again,
    "remove": tables.remove,
    "paste": tables.add_pasted,
    "type-counts": typed_counts.start,
    "paste-counts": typed_counts.paste,
    "remove-category": typed_counts.remove_category,
    "same-report": opening.go_on_with_the_earlier_one,
    "same-data": _same_data,
    # What they hold.
    "kind": lambda draft, kind: propose(draft, is_ioa=kind == "ioa"),
    "layout": _layout,
    "role": roles.change_role,
    "recorded": say_what_was_recorded,
    "recording": labels.change_recording,
    "meaning": labels.change_meaning,
    "move": labels.move,
    "add-points": _add_points,
    "reference": _reference,
    "method": _method,
    "exclude": _exclude,
    "remove-exclusion": _remove_exclusion,
    "confirm-roles": _confirm_roles,
    "confirm-order": _confirm_order,
    # The report.
    "conducted": _conducted,
}
