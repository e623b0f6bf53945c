"""A report being made on the page: the record's values, and its data as files, pasted text or a grid."""

import base64
import io
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from ..archive.canonical import RECORD_FILE, to_csv
from ..common.limits import MAX_TABLE_BYTES
from ..common.sources import InMemory, Source
from ..common.stops import Place, Stop
from ..common.text import tidy
from ..methods import METHODS
from ..pipeline.from_record import calculate
from ..pipeline.worksheet import Worksheet
from ..record.base import RECORD_VERSION, Record
from ..record.document import to_yaml
from ..record.fields import Shape
from ..record.layouts import LAYOUTS
from . import values as convert

PASTED_FILE = "pasted.txt"
GRID_FILE = "typed-counts.csv"
SOURCES = {"upload": "Upload files", "paste": "Paste cells", "grid": "Type counts"}
GRID_ROWS = 10
CARRIED = "reviewed"


def upload_name(path: str) -> str:
    """The last part of a path, in a form that is safe in a folder or a zip file on any system."""
    name = re.sub(r'[<>:"|?*]', "_", tidy(re.split(r"[/\\]", path)[-1])).strip(". ")[-150:]
    return f"_{name}" if name.lower() in ("", RECORD_FILE, PASTED_FILE, GRID_FILE) else name


@dataclass
class Draft:
    method: str
    values: dict[str, Any]
    files: dict[str, bytes] = field(default_factory=dict)
    source: str = "upload"
    pasted: str = ""
    grid: list[list[str]] = field(default_factory=list)
    """A unit's id, then a count for each row of categories."""
    notes: str = ""
    notices: list[str] = field(default_factory=list)
    carried_over: bool = False
    """Opened without its data, so the record was written about other data, until the user says that it fits."""
    parked: dict[str, str] = field(default_factory=dict)
    """Fields that only another method has, kept so that changing the method and back loses nothing."""

    @property
    def model(self) -> type[Record]:
        return METHODS[self.method].record

    @property
    def shape(self) -> Shape:
        return Shape("group", model=self.model)

    @classmethod
    def empty(cls, method: str) -> "Draft":
        return cls.from_form({"shown": [method]})

    @classmethod
    def from_form(cls, fields: Mapping[str, list[str]]) -> "Draft":
        def one(name: str) -> str:
            return fields.get(name, [""])[0].replace("\r\n", "\n")

        draft = cls(one("shown"), {}, source=one("source") or "upload", pasted=one("pasted"), notes=one("notes"))
        draft.values = convert.from_fields(draft.shape, "r", fields)
        draft.carried_over = "carried" in fields and CARRIED not in fields
        draft.parked = {name.removeprefix("parked:"): one(name) for name in fields if name.startswith("parked:")}
        draft.files = {upload_name(n[5:]): base64.b64decode(one(n)) for n in fields if n.startswith("file:")}
        while f"grid.{len(draft.grid)}" in fields:
            draft.grid.append(fields[f"grid.{len(draft.grid)}"])
        return draft

    def hidden_fields(self) -> dict[str, str]:
        files = {f"file:{name}": base64.b64encode(content).decode() for name, content in self.files.items()}
        return {"shown": self.method} | files | {f"parked:{name}": text for name, text in self.parked.items()}

    @property
    def takes_counts(self) -> bool:
        return self.model.TAKES_COUNTS or self.source == "grid"

    def change_method(self, method: str) -> None:
        if method != self.method:
            fields = self.parked | dict(convert.to_fields("r", self.values))
            self.method = method
            self.values = convert.from_fields(self.shape, "r", {name: [text] for name, text in fields.items()})
            shown = dict(convert.to_fields("r", self.values))
            self.parked = {name: text for name, text in fields.items() if name not in shown}

    def take_answer(self, changes: Mapping[str, Any]) -> None:
        self.change_method(changes.get("method", self.method))
        for dotted_key, value in changes.items():
            *parents, last = dotted_key.split(".")
            shape, holder = self.shape, self.values
            for parent in parents:
                shape, holder = dict(convert.members(shape))[parent], holder[parent]
            if last in holder:
                holder[last] = convert.for_form(dict(convert.members(shape))[last], value, lambda *_: None)

    def add_file(self, name: str, content: bytes) -> None:
        if len(content) > MAX_TABLE_BYTES:
            self.notices.append(f"{name} is above the limit of 50 MB for a table file, and was not added.")
            return
        if name in self.files:
            self.notices.append(f"The new {name} has replaced the earlier file of that name.")
        self.files[name] = content
        data = self.values["data"]
        what_if = [scenario["file"] for scenario in self.values.get("scenarios", ())]
        if name in what_if:
            return
        if data["file"] not in self.files:
            data["file"] = name
        rows = data["files"] = [row for row in data["files"] if not convert.is_blank(row)]
        # Observers named by an opened record wait for their own files; any other file brings a new row.
        if all(row["value"] in self.files and row["value"] != name for row in rows):
            rows.append({"key": PurePosixPath(name).stem, "value": name})

    def remove_file(self, name: str) -> None:
        self.files.pop(name, None)
        data = self.values["data"]
        data["files"] = [row for row in data["files"] if row["value"] != name]
        if data["file"] == name:
            data["file"] = next(iter(self.files)) if len(self.files) == 1 else ""

    def rows_at(self, name: str) -> tuple[Shape, list[dict[str, Any]]]:
        shape, value = self.shape, self.values
        for key in name.split(".")[1:]:
            shape, value = dict(convert.members(shape))[key], value[key]
        if not (isinstance(value, list) and convert.row_shapes(shape)):
            raise KeyError(name)
        return shape, value

    def add_row(self, name: str, **given: str) -> None:
        shape, rows = self.rows_at(name)
        rows.append({key: [] if each.item else "" for key, each in convert.row_shapes(shape).items()} | given)

    def remove_row(self, name: str, index: int) -> None:
        del self.rows_at(name)[1][index]
        if name == "r.categories":
            for row in self.grid:
                del row[index + 1 : index + 2]

    def drop_blank_rows(self) -> None:
        for name in ("r.categories", "r.exclusions", "r.scenarios", "r.sessions_conducted", "r.data.files"):
            if name.split(".")[1] in self.model.model_fields:
                for index, row in reversed(list(enumerate(self.rows_at(name)[1]))):
                    counted = name == "r.categories" and any(
                        "".join(cells[index + 1 : index + 2]) for cells in self.grid
                    )
                    if convert.is_blank(row) and not counted:
                        self.remove_row(name, index)

    def add_labels(self, labels: list[str]) -> None:
        if "categories" not in self.model.model_fields:
            self.values["codes"] += labels
            return
        self.drop_blank_rows()
        for label in labels:
            self.add_row("r.categories", label=label)

    def table_files(self) -> dict[str, bytes]:
        if self.source == "paste":
            return self.files | {PASTED_FILE: self.pasted.encode()}
        if self.source == "grid":
            labels = [category["label"] for category in self.values.get("categories", ())]
            # A row that holds only the number it came with was never used.
            rows = [row if any(row[1:]) or row[0] != str(at) else [] for at, row in enumerate(self.grid, start=1)]
            return self.files | {GRID_FILE: to_csv([["Unit id", *labels], *rows])}
        return self.files

    def record_values(self) -> dict[str, Any]:
        values = convert.for_record(self.shape, self.values) | {"record_version": RECORD_VERSION, "method": self.method}
        data = values["data"]
        if self.source == "grid":
            values["data"] = {"layout": "counts", "file": GRID_FILE, "unit_column": "Unit id", "separator": "comma"}
        else:
            if self.source == "paste":
                data["file"] = PASTED_FILE
            # The form hides these under this layout.
            for key in LAYOUTS[data["layout"]].unused_keys if data.get("layout") in LAYOUTS else ():
                data.pop(key, None)
        return self.model.in_order(values)

    def record_yaml(self) -> bytes:
        comments = "".join(f"# {tidy(line)}".rstrip() + "\n" for line in self.notes.strip().splitlines())
        return (comments + to_yaml(self.record_values())).encode()

    def calculate(self) -> Worksheet:
        self.drop_blank_rows()
        worksheet = calculate(Source(RECORD_FILE, self.record_yaml()), InMemory(self.table_files()))
        if self.carried_over:
            message = "The period, the exclusions and the design answers are still those of the earlier record."
            fix = "Go over them, then tick the box at the top of the form."
            worksheet.stop(Stop("record_field", Place("The earlier record", key=(CARRIED,)), message, fix))
        return worksheet

    def bundle(self) -> bytes:
        """The record with the files that it names, as a zip file."""
        values, out = self.record_values(), io.BytesIO()
        named = {values["data"].get("file"), *values["data"].get("files", {}).values()}
        named |= {scenario.get("file") for scenario in values.get("scenarios", ())}
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(RECORD_FILE, self.record_yaml())
            for name, content in self.table_files().items():
                if name in named:
                    archive.writestr(name, content)
        return out.getvalue()
