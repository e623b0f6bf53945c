"""Verifies reports on the disk, one or a folder at a time."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel

from . import storage
from .calculate import Worksheet
from .reading.sources import Source, from_path
from .stops import MAX_PDF_BYTES, Stopped, Trouble
from .text import file_name
from .verify import attachments_of, is_intact, unverifiable, verify
from .verify.filed import Unverifiable
from .verify.findings import Verification


class Checked(BaseModel):
    reports: list[Verification] = []
    not_reports: list[str] = []
    extracted: list[str] = []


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
    wanted = {name: data for name, data in files.items() if storage.read_existing(folder / name, len(data)) != data}
    storage.write_new(folder, wanted)
    return [file_name(folder)]


def verify_files(paths: Sequence[Path], originals: Worksheet | None, extract: Path | None) -> Checked:
    found = [(pdf, pdf != path) for path in paths for pdf in (storage.files_under(path, ".pdf") if path.is_dir() else [path])]
    if extract and len(found) > 1:
        raise Trouble("--extract takes one report at a time.")
    checked = Checked()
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
    return checked
