"""Verifies reports on the disk, one or a folder at a time."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel

from ..common.limits import MAX_PDF_BYTES
from ..common.sources import Source, from_path
from ..common.stops import Stopped, Trouble
from ..common.text import counted, file_name, listed
from ..pipeline.worksheet import Worksheet
from ..verify import attachments_of, unverifiable, verify
from ..verify.filed import Unverifiable
from ..verify.findings import NOT_PROVED, OUTCOME_WORDS, Verification
from ..verify.fresh_copy import worksheet_in
from ..verify.standing import is_intact
from . import storage


class VerifiedFiles(BaseModel):
    reports: list[Verification] = []
    not_reports: list[str] = []
    extracted: list[str] = []
    fresh_copy: str | None = None

    @property
    def failed(self) -> list[str]:
        return [report.file for report in self.reports if report.status != "verified"]

    @property
    def passed(self) -> int:
        return len(self.reports) - len(self.failed)

    @property
    def all_hold(self) -> bool:
        return bool(self.reports) and not self.failed

    def describe(self) -> dict[str, object]:
        return {
            "status": "verified" if self.all_hold else "not_verified",
            "summary": {"verified": self.passed, "not_verified": len(self.failed)},
            "not_proved": NOT_PROVED,
            **self.model_dump(mode="json"),
        }

    def lines(self) -> Iterator[str]:
        for report in self.reports:
            is_verified = report.status == "verified"
            recalculated = f" {report.recalculated} (recalculated)." if report.recalculated else ""
            line = f"{report.file}: {'Verified' if is_verified else 'NOT VERIFIED'}"
            line += f", report {report.report_id}.{recalculated}" if report.report_id else "."
            if is_verified and len(self.reports) > 1:
                line += f" Signed as {listed(report.signed_as)}." if report.signed_as else " No digital signature."
                yield " ".join([line, *(f'Added in a sign-off box: "{text}"' for text in report.added_text)])
            else:
                yield line
                yield from (f"  {OUTCOME_WORDS[each.outcome]}: {each.message}" for each in report.findings)
                if report.statement:
                    yield "  What the attached data give, whatever the pages say:"
                    yield from (f"    {line}" for line in report.statement)
                yield ""
        yield from (f"Extracted into {folder}" for folder in self.extracted)
        if self.fresh_copy:
            yield f"Wrote {self.fresh_copy}, from the attachments alone."
        elif len(self.reports) == 1 and self.reports[0].statement:
            yield "For a fresh copy of the worksheet, made from the attachments alone, add: --fresh-copy NEW.pdf"
        if self.passed:
            yield NOT_PROVED
        if self.not_reports:
            yield f"Passed over, as stop notices or blank sheets: {listed(self.not_reports)}"
        if self.failed and len(self.reports) > 1:
            yield f"Not verified: {listed(self.failed, 50)}"
        yield f"{counted(len(self.reports), 'file')} checked: {self.passed} verified, {len(self.failed)} not verified."


def _is_not_a_report(source: Source) -> bool:
    """By its name and its seal, so that neither alone takes a file out of the count."""
    if source.name.endswith(".stopped.pdf"):
        return is_intact(source.content, "stop notice")
    return source.name.endswith(".blank.pdf") and is_intact(source.content, "blank sheet")


def _extract(source: Source, folder: Path) -> list[str]:
    try:
        files = attachments_of(source.content)
    except Unverifiable:
        return []  # the findings say why
    there = {name: storage.read_existing(folder / name) for name in files if os.path.isfile(folder / name)}
    storage.write_new(folder, {name: data for name, data in files.items() if there.get(name) != data})
    return [file_name(folder)]


def _write_a_fresh_copy(source: Source, path: Path) -> str:
    from ..render.documents import report_pdf  # only this needs Pango

    storage.write_new(path.parent, {path.name: report_pdf(worksheet_in(source))})
    return file_name(path)


def verify_files(
    paths: Sequence[Path], originals: Worksheet | None, extract: Path | None, fresh_copy: Path | None = None
) -> VerifiedFiles:
    found = [
        (pdf, pdf != path) for path in paths for pdf in (storage.files_under(path, ".pdf") if path.is_dir() else [path])
    ]
    found = [(pdf, from_folder) for pdf, from_folder in found if len(found) == 1 or not pdf.name.startswith("._")]
    if (extract or fresh_copy) and len(found) > 1:
        raise Trouble("--extract and --fresh-copy take one report at a time.")
    checked = VerifiedFiles()
    for path, from_folder in found:
        try:
            source = from_path(path, str(path), MAX_PDF_BYTES)
        except Stopped as stopped:
            checked.reports.append(unverifiable(stopped.stop.where, stopped.stop.message))
            continue
        if from_folder and _is_not_a_report(source):
            checked.not_reports.append(source.name)
            continue
        checked.reports.append(verify(source, originals))
        if extract:
            checked.extracted += _extract(source, extract)
        if fresh_copy and checked.reports[-1].statement:
            checked.fresh_copy = _write_a_fresh_copy(source, fresh_copy)
    return checked
