"""The files that `new` writes: a record to fill in, for an empty workbook or the user's own files, or a sample."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from ..agreement.ioa import Recording
from ..common.limits import MAX_CATEGORIES
from ..common.sources import from_path
from ..common.stops import Trouble
from ..common.text import listed, quoted
from ..methods import METHODS
from ..reading.detect.proposal import Proposal, propose_record
from ..record.base import RECORD_VERSION, Record
from ..record.document import read_document
from ..record.layouts import LAYOUTS, LayoutName
from ..record.validation import validate
from ..render.blank import observer_names
from .empty_workbook import empty_workbook
from .record_text import starter_record


@dataclass
class Wishes:
    """What the user has said about a new record. The rest is proposed, or left to fill in."""

    method: str | None = None
    layout: LayoutName | None = None
    labels: Sequence[str] = ()
    observers: Sequence[str] = ()
    recording: Recording | None = None


def _first_values(method: str, data: dict[str, Any], labels: Sequence[str], recording: str | None) -> dict[str, Any]:
    model = METHODS[method].record
    if data["layout"] == "counts" and not model.TAKES_COUNTS:
        raise Trouble(f"The method {method} needs each observer's own record, so it cannot use the layout counts.")
    if recording and "recording" not in model.model_fields:
        raise Trouble("--recording is only for --method ioa.")
    values: dict[str, Any] = {"record_version": RECORD_VERSION, "data": data, "recording": recording}
    values["categories"] = [{"label": label} for label in labels] or [{}, {}]
    if recording == "trial" or (labels and not recording):
        values |= {"codes": list(labels), "recording": "trial"}
    return values


def _drafted(method: str, values: dict[str, Any]) -> tuple[bytes, Record]:
    model = METHODS[method].record
    content = starter_record(model, values).encode()
    return content, validate(model, read_document("record.yaml", content))[0]


def starter_files(wishes: Wishes) -> dict[str, bytes]:
    method, layout = wishes.method or "fleiss", wishes.layout or "ratings"
    data: dict[str, Any] = {"layout": layout, "file": "data.xlsx"}
    values = _first_values(method, data, wishes.labels, wishes.recording)
    # Where the design does not fix their number, only a list tells the observers from the other columns.
    is_number_open = not METHODS[method].record.FIXES_THE_RATINGS
    if layout != "counts" and (wishes.observers or is_number_open):
        data["observers"] = list(wishes.observers)
    workbooks = ["data.xlsx"]
    if layout == "observer_files":
        names = observer_names(_drafted(method, values)[1])
        workbooks = [f"observer-{number}.xlsx" for number in range(1, len(names) + 1)]
        values["data"] = {"layout": layout, "files": dict(zip(names, workbooks, strict=True))}
    content, record = _drafted(method, values)
    return {"record.yaml": content} | dict.fromkeys(workbooks, empty_workbook(record))


def _path_from(folder: Path, file: Path) -> str:
    file, folder = file.resolve(), folder.resolve()
    return (Path(os.path.relpath(file, folder)) if file.drive == folder.drive else file).as_posix()


def _method_for(proposal: Proposal) -> str:
    if proposal.recording:
        return "ioa"
    if len(proposal.ratings_per_unit) > 1:
        return "krippendorff"
    return "cohen" if len(proposal.observers) == 2 else "fleiss"


def record_from_files(paths: Sequence[Path], folder: Path, wishes: Wishes) -> tuple[bytes, list[str]]:
    """The record, which points to the files where they are, and what it proposes in words. Raises Stopped."""
    sources = {_path_from(folder, path): from_path(path, str(path)) for path in paths}
    has_sessions = "recording" in METHODS[wishes.method].record.model_fields if wishes.method else None
    proposal = propose_record(sources, wishes.layout, has_sessions, wishes.recording, wishes.observers)
    method, labels = wishes.method or _method_for(proposal), wishes.labels or proposal.labels
    values = _first_values(method, proposal.data, labels, proposal.recording)
    if len(proposal.ratings_per_unit) == 1:
        values["ratings_per_unit"] = min(proposal.ratings_per_unit)
    lines = [
        f"Method: {METHODS[method].record.NAME}.",
        f"Layout: {LAYOUTS[proposal.data['layout']].words}.",
        *proposal.roles,
    ]
    if proposal.recording:
        lines.append(f"Recording: {proposal.recording.replace('_', ' ')}.")
    if labels:
        lines.append(f"Labels: {listed(list(map(quoted, labels)), MAX_CATEGORIES)}.")
        lines.append("On an ordered scale, put the labels in order, and add any that nobody used.")
    return _drafted(method, values)[0], lines


def sample_files(method: str, layout: str | None) -> dict[str, bytes]:
    name = "observer_files" if (method, layout) == ("fleiss", "observer_files") else method
    found = {
        file.name: file.read_bytes() for file in (files("worksheet_sample_records") / name).iterdir() if file.is_file()
    }
    found = {name: content for name, content in sorted(found.items()) if not name.endswith((".pdf", ".html"))}
    own = read_document("record.yaml", found["record.yaml"]).values["data"]["layout"]
    if layout not in (None, own):
        raise Trouble(
            f"There is no {method} sample with the layout {layout}. Leave --layout out, or leave --sample out."
        )
    return found
