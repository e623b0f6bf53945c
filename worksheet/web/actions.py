"""What a request does to the draft: first all that was typed, then the one thing that was pressed or chosen."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from pydantic import TypeAdapter

from ..common.text import id_key, tidy
from ..methods import METHODS
from ..methods.ioa.fields import FROM_DATA
from ..workspace.earlier_report import ABOUT_THESE_DATA
from . import asking, editing, files, meanings, on_the_sheet, opening
from .derived import REFERENCES, Derived
from .draft import Draft, Recorded, Step, View
from .fields import said_by, take_typed
from .own_record import release
from .values import without_blanks

Posted = Mapping[str, list[str]]


def take_everything_typed(draft: Draft, posted: Posted) -> None:
    """Raises Trouble."""
    first = {name: texts[0] for name, texts in posted.items()}
    take_typed(draft, posted)
    draft.notes = first.get("notes", draft.notes).replace("\r\n", "\n")
    for name in first:
        if name.startswith("reviewed:"):
            draft.mark_as_reviewed(said_by(name))
    if label := tidy(first.get("new-label", "")):
        draft.kept.append(label)
        meanings.mean(draft, label, meanings.OWN)
    if point := tidy(first.get("new-point", "")):
        draft.points.append(point)
    if first.get("pasted", "").strip():
        files.add_pasted(draft, first["pasted"])
    if "selection" in first:
        draft.view.selection = first["selection"]
    for address, text in json.loads(first.get("edits") or "[]"):
        on_the_sheet.edit(draft, first["sheet"], address, text)


def _go(draft: Draft, step: str) -> None:
    draft.step = TypeAdapter(Step).validate_python(step)


def _show(draft: Draft, selection: str, top: int, left: int, sheet: str) -> None:
    draft.step, draft.view = "data", View(sheet=sheet, top=top, left=left, selection=selection)


def _recorded(draft: Draft, kind: str | None) -> None:
    """Marks outlast a change between kinds of IOA, and nothing that was answered for the other kind does."""
    before = (draft.is_ioa, draft.has_events)
    if kind and draft.recorded:
        draft.marks = draft.marks if before == (kind != "categories", kind == "events") else []
        draft.answers = []
        for written in (draft.record, *draft.record.get("behaviors", {}).values()):
            written.pop("recording", None)
        release(draft)
    draft.recorded = TypeAdapter(Recorded).validate_python(kind) if kind else draft.recorded
    draft.is_choosing_again = not kind


def _reading(draft: Draft, code: str) -> None:
    draft.reading = code


def _recording(draft: Draft, name: str, left_out: list[str], recording: str) -> None:
    """Of one behavior. An empty recording leaves it out."""
    if recording:
        draft.write("behaviors", name, {"recording": recording})
        return
    asking.take_answer(draft, f"Leave “{name}” out of this report.", {"data": {"ignore_codes": [*left_out, name]}})


def _meaning(draft: Draft, text: str, meaning: str) -> None:
    meanings.mean(draft, text, meaning)
    draft.kept = [each for each in draft.kept if each != text or meaning]
    draft.points = [each for each in draft.points if each != text or meaning]


def _order(draft: Draft, owner: str, labels: list[str]) -> None:
    draft.orders[id_key(owner)] = labels


def _graph(draft: Draft, owner: str, code: str) -> None:
    draft.graphed[id_key(owner)] = code


def _confirm(draft: Draft, statement: str) -> None:
    draft.confirmed.append(statement)


def _same_data(draft: Draft) -> None:
    """The earlier period, answers and exclusions hold after all, and the user's own files stay."""
    assert draft.earlier, "the button is offered only then"
    before = draft.earlier.record.get("earlier_roster", {})
    own = {key: value for key, value in draft.earlier.record.items() if key in ABOUT_THESE_DATA}
    draft.record, draft.earlier = own | without_blanks(draft.record) | {"earlier_roster": before}, None


def _method(draft: Draft, method: str) -> None:
    if method and method not in METHODS:
        raise ValueError(method)
    draft.choose({"method": method or None})


def _reference(draft: Draft, choice: str) -> None:
    key, _, name = choice.partition(":")
    draft.choose(dict.fromkeys(REFERENCES) | {key: [] if key == "supervisors" else name or None})


def _conducted(draft: Draft, choice: str) -> None:
    stated: dict[str, Any] = {"numbers": {}, FROM_DATA: FROM_DATA, "unknown": None}
    draft.choose({"sessions_conducted": stated[choice]})


def _remove_exclusion(draft: Draft, at: int) -> None:
    del draft.record.get("exclusions", [])[at : at + 1]


def _start_a_what_if(draft: Draft) -> None:
    derived = Derived(draft)
    if derived.figure.observations:
        editing.start_a_what_if(draft, derived.figure.observations, derived.labels)


ACTIONS: dict[str, Callable[..., None]] = {
    "go": _go,
    "put-right": _go,
    "show": _show,
    "answer": asking.take_answer,
    "take-back-answer": asking.take_back_answer,
    "confirm": _confirm,
    "reviewed": Draft.mark_as_reviewed,
    # The files.
    "replace": files.replace,
    "update-with": files.update_with,
    "more": files.use_with_the_rest,
    "alone": files.use_alone,
    "what-if": files.use_as_a_what_if,
    "start-what-if": _start_a_what_if,
    "leave": files.leave_unused,
    "ask-again": files.ask_again,
    "remove": files.remove,
    "paste": files.add_pasted,
    "type": editing.start_typing,
    "same-report": opening.go_on_with_the_earlier_one,
    "verify-it": lambda draft: _go(draft, "verify"),
    "same-data": _same_data,
    # The sheet.
    "recorded": _recorded,
    "reading": _reading,
    "mark": on_the_sheet.mark,
    "mark-sheet": on_the_sheet.mark_sheet,
    "take-back-mark": on_the_sheet.take_back_mark,
    "take-back-names": on_the_sheet.take_back_names,
    "take-back-correction": on_the_sheet.take_back_correction,
    "lines": editing.change_lines,
    # What it holds.
    "recording": _recording,
    "meaning": _meaning,
    "order": _order,
    "graph": _graph,
    "reference": _reference,
    "method": _method,
    "exclude": on_the_sheet.exclude,
    "remove-exclusion": _remove_exclusion,
    # The report.
    "conducted": _conducted,
}
