"""The files that `new` writes: a record to fill in, for an empty workbook or the user's own files."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..common.limits import MAX_CATEGORIES
from ..common.sources import InFolder, from_path
from ..common.stops import Trouble
from ..common.text import listed, quoted
from ..common.wording import value_at
from ..methods import METHODS
from ..reading.files.session_files import PROGRAMS, is_a_session_file
from ..reading.pieces import TABLE_ENDINGS, matching_files
from ..reading.proposal import propose_record
from ..reading.proposal.model import Proposal, Wishes
from ..record.base import RECORD_VERSION, Record
from ..record.document import Document, read_document
from ..record.layouts import LAYOUTS
from ..record.patterns import match, open_parts
from ..record.shared import merged
from ..record.validation import validate
from ..render.blank import observer_names
from . import storage
from .empty_workbook import empty_workbook
from .record_text import starter_record
from .shared_text import Shared, path_from

NOTHING_SHARED = Shared()


def _values_for_behaviors(behaviors: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """One with no name is the record's only one, and its keys stand at the top."""
    if behaviors and behaviors[0].get("name"):
        return {"behaviors": list(behaviors)}
    return {key: value for each in behaviors for key, value in each.items() if key != "name"}


def _first_values(
    method: str, data: dict[str, Any], labels: Sequence[str], behaviors: Sequence[dict[str, Any]]
) -> dict[str, Any]:
    if data["layout"] == "counts" and not METHODS[method].record.TAKES_COUNTS:
        raise Trouble(f"The method {method} needs each observer's own record, so it cannot use the layout counts.")
    if method != "ioa" and (behaviors or LAYOUTS[data["layout"]].needs_sessions):
        raise Trouble("--recording, --behavior and the layouts grid and events are only for --method ioa.")
    categories = [{"label": label} for label in labels] or [{}, {}]
    to_fill_in = (
        []
        if data["layout"] != "events"
        else ["interval_length"]
        if data.get("exported_from") in PROGRAMS
        else ["interval_length", "session_length"]
    )
    return {
        **dict.fromkeys(to_fill_in),
        "record_version": RECORD_VERSION,
        "data": data,
        "categories": categories,
        **_values_for_behaviors(behaviors),
    }


def _drafted(method: str, values: dict[str, Any], shared: Shared) -> tuple[bytes, Record]:
    model = METHODS[method].record.model_for(values | shared.values)
    based_on = {"based_on": list(shared.paths)} if shared.paths else {}
    content = starter_record(model, values | based_on, shared.values).encode()
    whole = merged(read_document("record.yaml", content), [Document("", shared.values)])
    return content, validate(model, whole)[0]


def starter_files(wishes: Wishes, shared: Shared = NOTHING_SHARED) -> dict[str, bytes]:
    method, layout = wishes.method or ("ioa" if wishes.has_sessions else "fleiss"), wishes.layout or "ratings"
    data: dict[str, Any] = {"layout": layout, "file": "data.xlsx"}
    recording = wishes.recording or ("trial" if wishes.labels and method == "ioa" else None)
    how: dict[str, Any] = {"recording": recording} | ({"codes": list(wishes.labels)} if recording == "trial" else {})
    behaviors = [{"name": name, **how} for name in wishes.behaviors] or ([how] if recording else [])
    values = _first_values(method, data, wishes.labels, behaviors)
    # Where the design does not fix their number, only a list tells the observers from the other columns.
    is_number_open = not METHODS[method].record.FIXES_THE_RATINGS
    if layout != "counts" and (wishes.observers or is_number_open):
        data["observers"] = list(wishes.observers)
    workbooks = ["data.xlsx"]
    if any(value_at(shared.values, key) for key in ("data.file", "data.files")):
        del data["file"]
        workbooks = []
    elif layout in ("observer_files", "grid"):
        names = observer_names(_drafted(method, values, shared)[1])
        workbooks = [f"observer-{number}.xlsx" for number in range(1, len(names) + 1)]
        values["data"] = {"layout": layout, "files": dict(zip(names, workbooks, strict=True))}
    content, record = _drafted(method, values, shared)
    return {"record.yaml": content} | dict.fromkeys(workbooks, empty_workbook(record))


def _method_for(proposal: Proposal) -> str:
    if proposal.has_sessions:
        return "ioa"
    if len(proposal.ratings_per_unit) > 1:
        return "krippendorff"
    return "cohen" if len(proposal.observers) == 2 else "fleiss"


def _tables_in(paths: Sequence[Path]) -> list[Path]:
    tables = [
        table for path in paths for table in (storage.files_under(path, *TABLE_ENDINGS) if path.is_dir() else [path])
    ]
    # A folder of session files also holds the tables that their program made of them.
    sessions = [
        each
        for path in paths
        if path.is_dir()
        for each in storage.files_under(path, ".json")
        if is_a_session_file(from_path(each, each.name).content)
    ]
    if sessions:
        return sessions
    if not tables:
        raise Trouble("There is no table in that folder.")
    return [path for path in tables if not path.name.startswith("~$")]


def _listed_if_others_fit(data: dict[str, Any], paths: Sequence[str], folder: Path) -> None:
    """A pattern that would also take files that were not given becomes a list."""
    pattern = data.get("file")
    if isinstance(pattern, str) and open_parts(pattern):
        fitting, _ = matching_files(Path(os.path.normpath(folder.resolve() / pattern)).as_posix(), InFolder(Path()))
        if len(fitting) > len(paths):
            data["file"] = [{"path": path, **(match(pattern, path) or {})} for path in paths]


def proposed_values(proposal: Proposal, wishes: Wishes) -> tuple[str, dict[str, Any]]:
    """The method, and the record's first keys."""
    method = wishes.method or _method_for(proposal)
    values = _first_values(method, proposal.data, proposal.labels, proposal.behaviors)
    if len(proposal.ratings_per_unit) == 1:
        values["ratings_per_unit"] = min(proposal.ratings_per_unit)
    if proposal.answer_key:
        values["answer_key"] = proposal.answer_key
    elif proposal.primary_observer or (proposal.has_sessions and len(proposal.observers) > 2):
        values["primary_observer"] = proposal.primary_observer
    return method, values


def _in_words(method: str, proposal: Proposal) -> Iterator[str]:
    data = proposal.data
    yield f"Method: {METHODS[method].record.NAME}."
    yield f"Layout: {LAYOUTS[data['layout']].words}."
    for key in ("file", "sheet"):
        if isinstance(data.get(key), str) and open_parts(data[key]):
            yield f"Every {key} named like {quoted(data[key])} is read."
    yield from proposal.roles
    for each in proposal.behaviors:
        codes = (
            f", with the codes {listed(list(map(quoted, each['codes'])), MAX_CATEGORIES)}" if "codes" in each else ""
        )
        yield f"{each['name'] or 'Recording'}: {each.get('recording', 'never recorded').replace('_', ' ')}{codes}."
    if proposal.observers:
        yield f"Observers: {listed(proposal.observers)}."
    if proposal.answer_key:
        yield f"Answer key: {proposal.answer_key}, against which the others are scored."
    if proposal.primary_observer:
        yield f"Primary observer: {proposal.primary_observer}, who recorded the most."
        yield "If their records hold every session that was run, write sessions_conducted: from_data."
    if proposal.labels:
        yield f"Labels: {listed(list(map(quoted, proposal.labels)), MAX_CATEGORIES)}."
        yield "On an ordered scale, put the labels in order, and add any that nobody used."


def record_from_files(
    paths: Sequence[Path], folder: Path, wishes: Wishes, shared: Shared = NOTHING_SHARED
) -> tuple[bytes, list[str]]:
    """The record, which points to the files where they are, and what it proposes in words. Raises Stopped."""
    sources = {path_from(folder, path): from_path(path, str(path)) for path in _tables_in(paths)}
    proposal = propose_record(sources, replace(wishes, has_whole_folders=len(paths) == 1 and paths[0].is_dir()))
    _listed_if_others_fit(proposal.data, list(sources), folder)
    method, values = proposed_values(proposal, wishes)
    return _drafted(method, values, shared)[0], list(_in_words(method, proposal))
