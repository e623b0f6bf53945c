"""A report for every record under a folder."""

import contextlib
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from ...common.sources import InFolder
from ...common.stops import Stopped, Trouble
from ...common.text import counted, file_name, fold, listed
from ...pipeline.from_record import record_at
from ...record.document import read_document
from ...record.shared import shared_names
from .. import storage
from ..filing import notice_path
from .entry import Entry, Job
from .index import note_sound_reports, write_index
from .pool import run_jobs


@dataclass
class Batch:
    entries: list[Entry]
    """Those that need attention first."""
    shared: list[str]
    not_records: list[str]
    strays: list[str]
    """PDFs in the output folder that belong to none of these records."""
    kept_index_files: list[str] = field(default_factory=list)
    """Where an index that someone had edited has gone."""
    index_trouble: str = ""

    @property
    def failed(self) -> bool:
        return not self.entries or any(entry.report_id is None for entry in self.entries)

    @property
    def summary(self) -> dict[str, int]:
        return dict(Counter(entry.status for entry in self.entries))

    def describe(self) -> dict[str, object]:
        return {
            "status": "stopped" if self.failed else "computed",
            "summary": self.summary,
            "records": [
                each.model_dump() | {"output": each.output and file_name(each.output)} for each in self.entries
            ],
            "shared": self.shared,
            "not_records": self.not_records,
            "strays": self.strays,
            "kept_index_files": self.kept_index_files,
        }

    def lines(self, out: Path) -> Iterator[str]:
        for entry in self.entries:
            if entry.reason:
                yield f"{entry.record}: {entry.status_in_words}. {entry.reason}"
        yield from (f"{entry.record}: {move}" for entry in self.entries for move in entry.moves)
        if moved := sum(len(entry.superseded) for entry in self.entries):
            files = counted(moved, "earlier file")
            yield f"Moved {files} into superseded/. Each copy remains there until you delete it."
        yield from (f"The index had been edited, so that copy was kept as {name}" for name in self.kept_index_files)
        for entry in self.entries:
            if entry.written and entry.replaced and entry.has_fallen:
                before = entry.replaced
                yield f"{entry.record}: {before.change.capitalize()} from {before.figure} ({before.period})."
        for entry in self.entries:
            if entry.replaced and entry.replaced.warning:
                yield f"{entry.record}: {entry.replaced.warning}"
        if self.shared:
            yield f"Passed over, as shared text: {listed(self.shared)}"
        if self.not_records:
            yield f"Passed over, as not records: {listed(self.not_records)}"
        if self.strays:
            yield f"Belonging to no record here, and left in place: {listed(self.strays)}"
        written = sum(entry.written for entry in self.entries)
        current = sum(entry.output is not None for entry in self.entries) - written
        tally = ", ".join(f"{count} {status}" for status, count in self.summary.items())
        yield f"{counted(len(self.entries), 'record')}: {tally}."
        yield f"{written} written, {current} still current. Open {file_name(out / 'index.html')}"
        yield "The index names each record's folders, which may hold clients' names. Check it before you share it."


def _shared_among(paths: Sequence[Path]) -> set[Path]:
    """Those that a record is based on. One with design answers is a record, whatever names it."""
    named, records = set(), set()
    for path in paths:
        with contextlib.suppress(Stopped):  # its own job, or that of a record based on it, says why
            document = read_document(path.name, record_at(path).content)
            records |= {path} if "design" in document.values else set()
            named |= {os.path.realpath(InFolder(path.parent).path_of(name)) for name in shared_names(document)}
    return {path for path in paths if os.path.realpath(path) in named} - records


def find_jobs(folder: Path, out: Path) -> tuple[list[Job], list[str]]:
    """With the names of the shared files, which get no report."""
    jobs: list[Job] = []
    taken: set[str] = set()
    paths = list(storage.files_under(folder, ".yaml", ".yml"))
    shared = _shared_among(paths)
    for record in (path for path in paths if path not in shared):
        relative = record.relative_to(folder)
        copies = (relative.with_name(f"{name}.pdf") for name in storage.numbered_copies(relative.name))
        for report in chain([relative.with_suffix(".pdf")], copies):
            # Compared without case, as the folder may be copied to a disk that ignores it.
            names = {fold(str(report)), fold(str(notice_path(report)))}
            if taken.isdisjoint(names):
                break
        taken |= names
        jobs.append(Job(name=file_name(relative.as_posix()), record=record, report=out / report))
    return jobs, sorted(file_name(path.relative_to(folder).as_posix()) for path in shared)


def run_batch(jobs: list[Job], shared: list[str], out: Path, workers: int, on_done: Callable[[], object]) -> Batch:
    for partial in out.rglob(storage.PARTIAL):  # left by a run that was killed
        partial.unlink(missing_ok=True)
    note_sound_reports(jobs, out)
    entries, not_records = [], []
    for job, entry in run_jobs(jobs, workers):
        if entry:
            entries.append(entry)
        else:
            not_records.append(job.name)
        on_done()
    entries.sort(key=lambda entry: entry.urgency)
    made = {entry.output for entry in entries} | {job.report for job in jobs if job.name not in not_records}
    others = (path for path in storage.files_under(out, ".pdf") if path not in made)
    strays = [file_name(path.relative_to(out).as_posix()) for path in others]
    batch = Batch(entries, shared, sorted(not_records), strays)
    try:
        batch.kept_index_files = list(map(file_name, write_index(out, entries, strays)))
    except Trouble as trouble:  # the reports are filed, and their moves must still be told
        batch.index_trouble = str(trouble)
    return batch
