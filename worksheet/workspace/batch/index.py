"""index.html and index.csv."""

import codecs
import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from ...archive.canonical import to_csv
from ...render.html import embedded_stylesheet, fill
from .. import storage
from .earlier import Replaced
from .entry import Entry, Job

_HEADINGS = (
    "Status", "Record", "Title", "Case code", "Method", "Size", "Measure", "Result", "Other figures",
    "Criterion", "Reason", "Warnings", "Report id", "File", "Moves",
    "Period", "Weakest series", "Replaced period", "Replaced result", "Change",
)  # fmt: skip
_OWN_PAGE = b'content="aba-worksheet index"'


def _relative(entry: Entry, out: Path) -> str:
    return entry.output.relative_to(out).as_posix() if entry.output else ""


def _csv_row(entry: Entry, out: Path) -> list[str]:
    *others, (measure, result) = entry.figures.items() or [("", "")]
    replaced = entry.replaced or Replaced(period="", figure="")
    return [
        entry.status, entry.record, entry.title, entry.case_code, entry.method, entry.size, measure, result,
        "; ".join(f"{name}: {text}" for name, text in others), entry.criterion, entry.reason, " ".join(entry.warnings),
        entry.report_id or "", _relative(entry, out), " ".join(entry.moves),
        entry.period, entry.weakest, replaced.period, replaced.figure, replaced.change,
    ]  # fmt: skip


def _digest(table: bytes) -> str:
    return hashlib.sha256(table).hexdigest()


def _link(report: Path, out: Path) -> str:
    return "./" + quote(report.relative_to(out).as_posix(), errors="surrogateescape")


def note_sound_reports(jobs: Sequence[Job], out: Path) -> None:
    """From the last run's index. Reading every page again would make a run with no change five times as slow."""
    page = storage.read_existing(out / "index.html").decode(errors="replace")
    digests = dict(re.findall(r'href="([^"]+)" data-sha256="(\w+)"', page))
    for job in jobs:
        job.known_sound = digests.get(_link(job.report, out), "")


def write_index(out: Path, entries: Sequence[Entry], strays: Sequence[str]) -> list[Path]:
    """Returns where any earlier file has gone that was not just as a batch had written it."""
    rows = [(entry, _link(entry.output, out) if entry.output else "") for entry in entries]
    table = to_csv([_HEADINGS, *(_csv_row(entry, out) for entry in entries)]).removeprefix(codecs.BOM_UTF8)
    table = codecs.BOM_UTF8 + table
    # The page holds the table's digest, by which the next run can tell whether notes were typed into the table.
    page = fill(
        "index.html", rows=rows, strays=strays, table_digest=_digest(table), style=embedded_stylesheet("web.css")
    ).encode()
    old_page, old_table = storage.read_existing(out / "index.html"), storage.read_existing(out / "index.csv")
    kept = []
    try:
        if old_table != table:
            kept += storage.write(out / "index.csv", table, keep_old=_digest(old_table).encode() not in old_page)
    finally:  # Excel may have the table open, and the page must not go on showing the last run's results
        if old_page != page:
            kept += storage.write(out / "index.html", page, keep_old=_OWN_PAGE not in old_page)
    return kept
