"""index.html and index.csv."""

import codecs
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from ...archive.canonical import to_csv
from ...common.limits import MAX_PDF_BYTES
from ...render.html import embedded_stylesheet, fill
from .. import storage
from .entry import Entry

_HEADINGS = (
    "Status", "Record", "Title", "Case code", "Method", "Size", "Measure", "Result", "Other figures",
    "Criterion", "Reason", "Warnings", "Report id", "File",
)  # fmt: skip
_OWN_MARKS = {"index.html": b'content="aba-worksheet index"', "index.csv": ",".join(_HEADINGS[:5]).encode()}


def _relative(entry: Entry, out: Path) -> str:
    return entry.output.relative_to(out).as_posix() if entry.output else ""


def _csv_row(entry: Entry, out: Path) -> list[str]:
    *others, (measure, result) = entry.figures.items() or [("", "")]
    return [
        entry.status, entry.record, entry.title, entry.case_code, entry.method, entry.size, measure, result,
        "; ".join(f"{name}: {text}" for name, text in others), entry.criterion, entry.reason, " ".join(entry.warnings),
        entry.report_id or "", _relative(entry, out),
    ]  # fmt: skip


def write_index(out: Path, entries: Sequence[Entry], strays: Sequence[str]) -> None:
    rows = [(entry, "./" + quote(_relative(entry, out), errors="surrogateescape")) for entry in entries]
    page = fill("index.html", rows=rows, strays=strays, style=embedded_stylesheet("web.css"))
    table = to_csv([_HEADINGS, *(_csv_row(entry, out) for entry in entries)]).removeprefix(codecs.BOM_UTF8)
    for name, content in (("index.html", page.encode()), ("index.csv", codecs.BOM_UTF8 + table)):
        existing = storage.read_existing(out / name, MAX_PDF_BYTES)
        if existing != content:
            # An earlier index can be made again; anyone else's file of that name is kept.
            storage.write(out / name, content, keep_old=_OWN_MARKS[name] not in (existing or b"")[:500])
