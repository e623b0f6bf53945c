"""A record that is opened with its own files. Its keys for them hold until other files take their place."""

import contextlib
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from ..agreement.recordings import RECORDINGS
from ..common.sources import InMemory
from ..common.stops import Stopped
from ..common.text import id_key
from ..common.wording import as_list, value_at
from ..reading.files.session_files import PROGRAMS, is_named_as_a_session_file
from ..reading.pieces import matching_files
from . import meanings
from .draft import Draft, Earlier, View

_LISTS = {"categories": "label", "behaviors": "name"}
_FOLLOW_FROM_THE_PAGE = ("data", "record_version", "recording", "codes", "not_applicable", *_LISTS)


def _with_paths(value: Any, change: Callable[[str], str], *, is_a_path: bool = False) -> Any:
    """A record's data, with this change made to every path in it."""
    if isinstance(value, str):
        return change(value) if is_a_path else value
    if isinstance(value, list):
        return [_with_paths(each, change, is_a_path=is_a_path) for each in value]
    return {
        key: {name: change(path) for name, path in each.items()}
        if key == "files"
        else _with_paths(each, change, is_a_path=key in ("file", "path"))
        for key, each in value.items()
    }


def _named_by(path: str, draft: Draft) -> list[str]:
    names = [each.name for each in draft.used]
    if draft.own_data.get("exported_from") in PROGRAMS and not is_named_as_a_session_file(path):
        return names  # a folder of session files also holds the tables that their program made of them
    with contextlib.suppress(Stopped):
        return [name for name in matching_files(path, InMemory(dict.fromkeys(names, b"")))[0] if name in names]
    return []


def _among_the_uploads(path: str, draft: Draft) -> str:
    """A path in an opened record can only mean an added file, whose leading folders may be gone."""
    parts = path.replace("\\", "/").split("/")
    shorter = ["/".join(parts[start:]) for start in range(len(parts))]
    if draft.own_data.get("exported_from") in PROGRAMS and not is_named_as_a_session_file(path):
        folders = (each for each in shorter for file in draft.used if file.name.startswith(each.partition("{")[0]))
        return next(folders, ".")
    return next((each for each in shorter if _named_by(each, draft)), path)


def _files_named(draft: Draft) -> list[list[str]]:
    """By each path."""
    paths: list[str] = []
    _with_paths(draft.own_data, lambda path: paths.append(path) or path)  # type: ignore[func-returns-value]
    return [_named_by(path, draft) for path in paths]


def recorded_in(values: Mapping[str, Any]) -> Any:
    """None where the record does not say."""
    said = [each.get("recording") for each in values.get("behaviors") or [values]]
    has_lengths = "session_length" in values or ("tolerance" in values and "count" in said)
    if value_at(values, "data.layout") == "events" or (has_lengths and "data" not in values):
        return "events"
    if values.get("method", "ioa") != "ioa" or "categories" in values:
        return "categories"
    return next((each for each in said if each in RECORDINGS), None)


def order_of(labels: list[str]) -> str:
    """As it stands among what the user has confirmed."""
    return f"order: {labels}"


def _mean_unless_said(draft: Draft, texts: Any, meaning: str) -> None:
    for text in as_list(texts):
        if not meanings.meaning_of(draft, text):
            meanings.mean(draft, text, meaning)


def take_lists(draft: Draft, values: Mapping[str, Any]) -> None:
    """What a record says of its categories, behaviors and codes, wherever the user has said nothing."""
    for key, naming in _LISTS.items():
        for entry in (each for each in values.get(key, ()) if naming in each):
            written = {own: value for own, value in entry.items() if own not in ("codes", "label")}
            draft.write(key, entry[naming], written | draft.written(key, entry[naming]))
    categories = [each for each in values.get("categories", ()) if "label" in each]
    for each in categories:
        draft.orders.setdefault("", [own["label"] for own in categories])
        _mean_unless_said(draft, each.get("also_written_as"), meanings.SAME_AS + each["label"])
    for each in (each for each in values.get("behaviors") or [values] if "codes" in each):
        owner, codes = id_key(each.get("name", "")), each["codes"]
        draft.orders.setdefault(owner, codes)
        draft.points += codes if each.get("recording") == "rating" else []
        draft.graphed.setdefault(owner, "" if each.get("graphs_first_code") == "no" else codes[0])
    for each in (values, *values.get("behaviors", ())):
        _mean_unless_said(draft, each.get("not_applicable"), meanings.NO_OPPORTUNITY)


def take_whole(draft: Draft, values: dict[str, Any]) -> None:
    """For the files that are in use. Any that it does not name are asked about."""
    draft.record = {key: deepcopy(value) for key, value in values.items() if key not in _FOLLOW_FROM_THE_PAGE}
    draft.recorded, draft.own_data = recorded_in(values), values.get("data", {})
    if draft.has_events and "recording" in values:
        draft.record["recording"] = values["recording"]
    draft.marks, draft.names, draft.answers, draft.meanings, draft.orders = [], {}, [], {}, {}
    draft.points = []
    draft.graphed, draft.kept, draft.confirmed, draft.carried, draft.earlier = {}, [], [], [], None
    draft.step, draft.view = "data", View()
    take_lists(draft, values)
    data = draft.own_data = _with_paths(draft.own_data, lambda path: _among_the_uploads(path, draft))
    draft.record["scenarios"] = _with_paths(values.get("scenarios", []), lambda path: _among_the_uploads(path, draft))
    meanings.take_from(draft, {key: data.pop(key) for key in meanings.DATA_KEYS if key in data})
    for each in as_list(data.pop("corrections", None)):
        for file in (file for file in draft.used if file.name == each.get("file")):
            file.corrections.append({"was": "", "now": ""} | {key: own for key, own in each.items() if key != "file"})
    if not data.pop("labels_as_found", None):
        draft.confirmed.append(order_of(draft.orders.get("", [])))
    named = {name for names in _files_named(draft) for name in names}
    if named:
        for file in draft.observed:
            file.status = "used" if file.name in named else "waiting"
    else:
        release(draft)


def release_unless_it_fits(draft: Draft) -> None:
    named = _files_named(draft)
    has_all_its_files = named and all(named)
    has_no_others = {each.name for each in draft.observed} <= {name for own in named for name in own}
    if not (has_all_its_files and has_no_others):
        release(draft)


def release(draft: Draft) -> None:
    """The data decide anew, and the record is only what this one was started from."""
    if not draft.own_data:
        return
    behaviors = [each for each in draft.record.get("behaviors", {}).values() if "name" in each]
    categories = [] if draft.is_ioa else [{"label": label} for label in draft.orders.get("", ())]
    draft.earlier = Earlier(name="the record", record={"behaviors": behaviors, "categories": categories})
    draft.own_data = {}
    draft.record.pop("ratings_per_unit", None)
