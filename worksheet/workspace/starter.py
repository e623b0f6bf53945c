"""The files that `new` writes: a record to fill in, for an empty workbook or the user's own files."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from ..common.limits import MAX_CATEGORIES
from ..common.sources import InFolder, from_path
from ..common.stops import Stopped, Trouble
from ..common.text import id_key, listed, quoted
from ..common.wording import PLAIN, value_at
from ..methods import METHODS
from ..reading.files import Shelf
from ..reading.files.session_files import PROGRAMS, is_a_session_file
from ..reading.new_record import Proposal, Wishes, propose_record
from ..reading.pieces import matching_files
from ..record.base import RECORD_VERSION, Record
from ..record.document import Document, read_document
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
    layout = data.get("layout")
    if layout == "counts" and not METHODS[method].record.TAKES_COUNTS:
        raise Trouble(f"The method {method} needs each observer's own record, so it cannot use the layout counts.")
    if method != "ioa" and (behaviors or layout in ("grid", "events")):
        raise Trouble("--recording, --behavior and the layouts grid and events are only for --method ioa.")
    categories = [{"label": label} for label in labels] or [{}, {}]
    values: dict[str, Any] = {"record_version": RECORD_VERSION, "data": data, "categories": categories}
    if layout == "events":
        values["interval_length"] = None  # to be filled in
        if data.get("exported_from") not in PROGRAMS and "length_column" not in data:
            values["session_length"] = None
    return values | _values_for_behaviors(behaviors)


def _drafted(method: str, values: dict[str, Any], shared: Shared) -> tuple[bytes, Record]:
    model = METHODS[method].record.model_for(values | shared.values)
    based_on = {"based_on": list(shared.paths)} if shared.paths else {}
    content = starter_record(model, values | based_on, shared.values).encode()
    whole = merged(read_document("record.yaml", content), [Document("", shared.values)])
    return content, validate(model, whole)[0]


def starter_files(wishes: Wishes, shared: Shared = NOTHING_SHARED) -> dict[str, bytes]:
    method, layout = wishes.method or ("ioa" if wishes.has_sessions else "fleiss"), wishes.data.get("layout", "ratings")
    data: dict[str, Any] = {"layout": layout, "file": "data.xlsx"}
    recording = wishes.recording or ("trial" if wishes.labels and method == "ioa" else None)
    how: dict[str, Any] = {"recording": recording}
    if recording in ("trial", "rating"):
        how["codes"] = list(wishes.labels)
    behaviors = [{"name": name, **how} for name in wishes.behaviors] or ([how] if recording else [])
    values = _first_values(method, data, wishes.labels, behaviors)
    # Where the design does not fix their number, only a list tells the observers from the other columns.
    is_number_open = not METHODS[method].record.FIXES_THE_RATINGS
    if layout != "counts" and ("observers" in wishes.data or is_number_open):
        data["observers"] = wishes.data.get("observers", [])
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


class _Beside(InFolder):
    """The record's folder is not there yet, so a path cannot pass through it."""

    def path_of(self, name: str) -> Path:
        return Path(os.path.normpath(super().path_of(name)))


def _session_files_in(paths: Sequence[Path]) -> list[Path]:
    """A folder of them also holds the tables that their program made of them."""
    found = (each for path in paths if path.is_dir() for each in storage.files_under(path, ".json"))
    return [each for each in found if is_a_session_file(from_path(each, each.name).content)]


def _listed_if_others_fit(data: dict[str, Any], paths: Sequence[str], shelf: Shelf) -> None:
    """A pattern that would also take files that were not given becomes a list."""
    pattern = data.get("file")
    if isinstance(pattern, str) and open_parts(pattern) and len(matching_files(pattern, shelf)[0]) > len(paths):
        data["file"] = [{"path": path, **(match(pattern, path) or {})} for path in paths]


def _proposed_values(method: str, proposal: Proposal, wishes: Wishes) -> dict[str, Any]:
    data = proposal.proposed.in_place_of(proposal.data) if proposal.proposed else proposal.data
    points = (code for each in proposal.behaviors if each.get("recording") == "rating" for code in each["codes"])
    labels = proposal.labels or list(points)
    if len(labels) > 2 and not (wishes.labels or all(label[0].isdigit() for label in labels)):
        data["labels_as_found"] = "yes"
    values = _first_values(method, data, proposal.labels, proposal.behaviors) | proposal.reference
    if method != "ioa":
        values["missing_ratings_rule"] = "stop"  # a gap is then asked about
    if len(proposal.ratings_per_unit) == 1:
        values["ratings_per_unit"] = min(proposal.ratings_per_unit)
    return values


def _with_what_is_carried(proposed: dict[str, Any], carried: dict[str, Any]) -> dict[str, Any]:
    """The new data decide which behaviors and supervisors there are."""
    values = proposed | carried | {key: proposed[key] for key in ("data", "supervisors") if key in proposed}
    if "behaviors" in proposed:
        before = {
            id_key(name): each
            for each in carried.get("behaviors", ())
            for name in (each["name"], *each.get("also_written_as", ()))
        }
        found = (each | before.get(id_key(each["name"]), {}) for each in proposed["behaviors"])
        values["behaviors"] = list({each["name"]: each for each in found}.values())
    return values


def _in_words(method: str, proposal: Proposal, data: dict[str, Any]) -> Iterator[str]:
    if proposed := proposal.proposed:
        if_unsure = "It is not plain how to read this, so the record will ask. The likeliest is"
        start = "Read as" if proposed.is_sure else if_unsure
        yield f"{start}: {PLAIN.words(proposed.sentences[0])}"
    elif "exported_from" in data:
        yield f"Exported from: {PROGRAMS.get(data['exported_from'], 'BORIS')}."
    yield f"Method: {METHODS[method].record.NAME}."
    for entry, key in product(data.get("map", [data]), ("file", "sheet")):
        if isinstance(entry.get(key), str) and open_parts(entry[key]):
            yield f"Every {key} named like {quoted(entry[key])} is read."
    for each in proposal.behaviors:
        recording = each.get("recording", "for you to say, as it is never guessed").replace("_", " ")
        if "codes" in each:
            recording += f", with the codes {listed(list(map(quoted, each['codes'])), MAX_CATEGORIES)}"
        yield f"{each['name'] or 'Recording'}: {recording}."
    if any("graphs_first_code" in each for each in proposal.behaviors):
        yield "Which code do you graph? Put it first under codes, and write graphs_first_code: yes."
    if key := proposal.reference.get("answer_key"):
        yield f"Answer key: {key}, against which the others are scored."
    if supervisors := proposal.reference.get("supervisors"):
        yield f"Supervisors: {listed(supervisors, 40)}. Everyone else is staff."
        yield "Each person's standing comes from the record's criterion, and who is overdue from its check_every."
    if primary := proposal.reference.get("primary_observer"):
        yield f"Primary observer: {primary}."
        yield "If their records hold every session that was run, write sessions_conducted: from_data."
    if proposal.labels:
        yield f"Labels: {listed(list(map(quoted, proposal.labels)), MAX_CATEGORIES)}. Add any that nobody used."


def record_from_files(
    paths: Sequence[Path], folder: Path, wishes: Wishes, shared: Shared = NOTHING_SHARED
) -> tuple[bytes, list[str]]:
    """The record, which points to the files where they are, and what it proposes in words. Raises Stopped."""
    names = [path_from(folder, path) for path in _session_files_in(paths) or storage.tables_in(paths)]
    data = wishes.data | {"file": names if len(names) > 1 else names[0]}
    wishes = replace(wishes, data=data, has_a_whole_folder=len(paths) == 1 and paths[0].is_dir())
    shelf = Shelf(_Beside(folder.resolve()))
    try:
        proposal = propose_record(shelf, wishes)
    except Stopped as stopped:
        if stopped.stop.code in ("table_unreadable", "too_large"):
            raise
        proposal = Proposal(data, has_sessions=bool(wishes.has_sessions))  # its check gives the same stop
    _listed_if_others_fit(proposal.data, names, shelf)
    method = wishes.method or proposal.method
    values = _with_what_is_carried(_proposed_values(method, proposal, wishes), shared.carried)
    said = list(_in_words(method, proposal, values["data"]))
    said += ["The definitions and the other answers are those of the earlier report."] if shared.carried else []
    return _drafted(method, values, shared)[0], said
