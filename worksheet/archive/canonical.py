"""The record and the cells that were used, in one plain form that runs by itself and gives the report its id."""

import csv
import hashlib
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..common.text import guard_formula, id_key
from ..methods.base import Record
from ..reading.table import Table, Unit
from ..record.document import to_yaml
from ..record.scales import Labels, Scale

RECORD_FILE = "record.yaml"
DATA_FILE = "data.csv"


def _encode(text: str) -> bytes:
    # Excel needs the byte-order mark to read anything beyond ASCII.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([guard_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return _encode(out.getvalue())


def _free_heading(wanted: str, taken: Iterable[str]) -> str:
    keys = set(map(id_key, taken))
    while wanted in keys:
        wanted += "_"
    return wanted


def canonical_table(table: Table, scale: Scale, spellings: Sequence[str] = ()) -> tuple[bytes, dict[str, Any]]:
    """The table as CSV, and the `data` keys that read it. An excluded unit that was not sound keeps only its id."""
    headings = table.observers or (scale.labels if isinstance(scale, Labels) else [])
    first = table.units[0]
    ids = {
        key: _free_heading(key, [*headings, *spellings])
        for key, present in (("session", first.session), ("phase", first.phase), ("unit", True))
        if present
    }

    def row(unit: Unit) -> list[object]:
        names = [name for name in (unit.session, unit.phase, unit.id) if name]
        if not unit.sound:
            return [*names, *[""] * len(headings)]
        if not table.observers:
            return [*names, *unit.counts]
        return [*names, *(scale.write(unit.ratings[at]) if at in unit.ratings else "" for at in range(len(headings)))]

    data: dict[str, Any] = {
        "layout": "ratings" if table.observers else "counts",
        "file": DATA_FILE,
        "separator": "comma",
    }
    data |= {f"{key}_column": heading for key, heading in ids.items()}
    data["every_id_is_a_unit"] = True  # so that no later, stricter check refuses a filed report
    if table.observers:
        data["observers"] = table.observers
    return to_csv([[*ids.values(), *headings], *map(row, table.units)]), data


def canonical_files(record: Record, table: Table, scenarios: Sequence[Table]) -> dict[str, bytes]:
    values = record.as_typed()
    spellings = [text for each in values.get("categories", ()) for text in each.get("also_written_as", ())]
    files = {}
    files[DATA_FILE], values["data"] = canonical_table(table, record.scale(), spellings)
    for number, (entry, scenario) in enumerate(zip(values.get("scenarios", ()), scenarios, strict=True), start=1):
        entry.pop("sheet", None)
        entry["file"] = f"scenario-{number}.csv"
        files[entry["file"]], _ = canonical_table(scenario, record.scale(), spellings)
    return {RECORD_FILE: _encode(to_yaml(values)), **files}


def report_id(files: Mapping[str, bytes]) -> str:
    """The first 80 bits of a SHA-256 over the files' names and their own SHA-256s."""
    listing = "".join(f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    digest = hashlib.sha256(listing.encode()).hexdigest()
    return "-".join(digest[start : start + 4] for start in range(0, 20, 4))
