"""Puts reports, stop notices and blank sheets on the disk, leaving alone any that is still current."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ..archive.seal import Kind
from ..common.limits import MAX_PDF_BYTES
from ..common.stops import Trouble
from ..common.text import file_name
from ..pipeline.worksheet import Worksheet
from ..render import documents as archive
from ..render import html
from ..render.pdf import Unprintable
from ..verify import is_intact
from . import storage


@dataclass
class Filing:
    """What `report` did. `path` is the report or, for a stopped record, its notice if one was asked for."""

    worksheet: Worksheet
    path: Path | None = None
    written: bool = False
    superseded: list[Path] = field(default_factory=list)
    stale: Path | None = None
    """An older file that lies where the report would have gone."""

    def describe(self) -> dict[str, object]:
        return {
            "path": self.path and file_name(self.path),
            "written": self.written,
            "superseded": list(map(file_name, self.superseded)),
            "stale": self.stale and file_name(self.stale),
        }

    def lines(self) -> list[str]:
        lines = [f"Moved the earlier file to {file_name(path)}" for path in self.superseded]
        if self.worksheet.stops:
            lines.append("No worksheet was written.")
        if self.stale:
            lines.append(
                f"An older file is still at {file_name(self.stale)}. It is not a report of this record as it is now."
            )
        if self.path:
            name = file_name(self.path)
            lines.append(f"Wrote {name}" if self.written else f"{name} is still current, and was left alone.")
        return lines

    def retire(self, path: Path) -> None:
        if path.is_file() and (moved := storage.supersede(path)):
            self.superseded.append(moved)

    def save(self, path: Path, is_current: Callable[[bytes], bool], make: Callable[[], bytes]) -> None:
        existing = storage.read_existing(path, MAX_PDF_BYTES)
        if existing is None or not is_current(existing):
            moved = storage.write(path, make())
            self.superseded += [moved] if moved else []
            self.written = True
        self.path = path

    def save_document(
        self, path: Path, kind: Kind, page: Callable[..., str], pdf: Callable[[], bytes], identity: str | None = None
    ) -> None:
        if path.suffix.lower() == ".html":
            content = page(style=html.embedded_stylesheet("report.css")).encode()
            self.save(path, content.__eq__, lambda: content)
        else:
            self.save(path, lambda existing: is_intact(existing, kind, identity or archive.page_identity(page())), pdf)


def require_suffix(path: Path, *suffixes: str) -> None:
    if path.suffix.lower() not in suffixes:
        raise Trouble(f"The output's name must end in {' or '.join(suffixes)}, and {path} does not.")


def notice_path(report: Path) -> Path:
    return report.with_suffix(".stopped.pdf")


def file_report(worksheet: Worksheet, path: Path, *, stop_notice: bool = False, retire_stale: bool = False) -> Filing:
    filing = Filing(worksheet)
    if not worksheet.stopped:
        try:
            filing.save_document(
                path,
                "report",
                lambda **page: html.report_html(worksheet, **page),
                lambda: archive.report_pdf(worksheet),
                worksheet.report_id,
            )
        except Unprintable as unprintable:
            worksheet.stop(unprintable.stop)
        else:
            filing.retire(notice_path(path))
            return filing
    if retire_stale:
        filing.retire(path)
    elif path.exists():
        filing.stale = path
    if stop_notice:
        filing.save_document(
            notice_path(path), "stop notice", lambda: html.notice_html(worksheet), lambda: archive.notice_pdf(worksheet)
        )
    return filing


def file_blank(worksheet: Worksheet, path: Path, units: int) -> Filing:
    filing = Filing(worksheet)
    try:
        filing.save_document(
            path,
            "blank sheet",
            lambda **page: html.blank_html(worksheet, units, **page),
            lambda: archive.blank_pdf(worksheet, units),
        )
    except Unprintable as unprintable:
        worksheet.stop(unprintable.stop)
    return filing
