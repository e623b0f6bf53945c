"""Puts reports, stop notices and blank sheets on the disk, leaving alone any that is still current."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ..archive.seal import Kind
from ..common.sources import Source
from ..common.stops import Trouble
from ..common.text import file_name
from ..pipeline.worksheet import Worksheet
from ..render import documents, html
from ..render.pdf import Unprintable
from ..render.workbook import are_the_same_workbook, figures_workbook
from . import storage


@dataclass
class Filing:
    """What `report` did. `path` is the report or, for a stopped record, its notice if one was asked for."""

    worksheet: Worksheet
    path: Path | None = None
    written: bool = False
    superseded: list[Path] = field(default_factory=list)
    signed_superseded: list[Path] = field(default_factory=list)
    """Those of the superseded files that someone had signed or marked."""
    restored: Path | None = None
    """Where the report was brought back from, as it is right again."""
    restored_is_signed: bool = False
    stale: Path | None = None
    """An older file that lies where the report would have gone."""

    def describe(self) -> dict[str, object]:
        return {
            "path": self.path and file_name(self.path),
            "written": self.written,
            "superseded": list(map(file_name, self.superseded)),
            "signed_superseded": list(map(file_name, self.signed_superseded)),
            "restored": self.restored and file_name(self.restored),
            "stale": self.stale and file_name(self.stale),
        }

    def lines(self) -> Iterator[str]:
        for path in self.superseded:
            what = "signed or marked report" if path in self.signed_superseded else "file"
            yield f"Moved the earlier {what} to {file_name(path)}"
        if self.superseded:
            yield "That copy remains, with all that it holds. If it holds a name that must not be kept, delete it."
        if self.worksheet.stops:
            yield "No worksheet was written."
        if self.stale:
            yield f"An older file is still at {file_name(self.stale)}. It is not a report of this record as it is now."
        if self.path and self.restored:
            yield f"{file_name(self.path)} is right again, and was brought back from {file_name(self.restored)}"
        elif self.path:
            name = file_name(self.path)
            yield f"Wrote {name}" if self.written else f"{name} is still current, and was left alone."

    def _note_moves(self, moved: Iterable[Path]) -> None:
        for path in moved:
            self.superseded.append(path)
            if _is_signed_or_marked(path):
                self.signed_superseded.append(path)

    def retire(self, path: Path) -> None:
        if path.is_file() and (moved := storage.supersede(path)):
            self._note_moves([moved])

    def _bring_back(self, path: Path, is_current: Callable[[bytes], bool]) -> bool:
        right = [copy for copy in storage.superseded_copies(path) if is_current(storage.read_existing(copy))]
        signed = [copy for copy in right if _is_signed_or_marked(copy)]
        if right:
            self.restored, self.restored_is_signed = (signed or right)[0], bool(signed)
            self._note_moves(storage.move_into_place(self.restored, path))
        return bool(right)

    def save(self, path: Path, is_current: Callable[[bytes], bool], make: Callable[[], bytes]) -> None:
        if not (path.exists() and is_current(storage.read_existing(path))) and not self._bring_back(path, is_current):
            self._note_moves(storage.write(path, make()))
            self.written = True
        self.path = path

    def save_document(
        self, path: Path, page: Callable[..., str], pdf: Callable[[], bytes], is_current: Callable[[bytes], bool]
    ) -> None:
        if path.suffix.lower() == ".html":
            content = page(**html.standing_alone()).encode()
            self.save(path, content.__eq__, lambda: content)
        else:
            self.save(path, is_current, pdf)


def _is_signed_or_marked(path: Path) -> bool:
    from ..verify.standing import is_signed_or_marked  # verify is slow to load, and a first report needs none of it

    return is_signed_or_marked(storage.read_existing(path))


def _is_current_report(worksheet: Worksheet, known_sound: str, content: bytes) -> bool:
    from ..verify.standing import is_current_report

    return is_current_report(content, worksheet, known_sound)


def _is_intact(kind: Kind, identity: str, content: bytes) -> bool:
    from ..verify.standing import is_intact

    return is_intact(content, kind, identity)


def require_suffix(path: Path, *suffixes: str) -> None:
    if path.suffix.lower() not in suffixes:
        raise Trouble(f"The output's name must end in {' or '.join(suffixes)}, and {path} does not.")


def notice_path(report: Path) -> Path:
    return report.with_suffix(".stopped.pdf")


def _refuse_to_replace_the_data(worksheet: Worksheet, path: Path) -> None:
    if Source(path.name, storage.read_existing(path)).sha256 in {reading.sha256 for reading in worksheet.readings}:
        raise Trouble(f"{file_name(path)} holds the data that this record reads. Give the figures another name.")


def file_report(
    worksheet: Worksheet, path: Path, *, stop_notice: bool = False, retire_stale: bool = False, known_sound: str = ""
) -> Filing:
    filing = Filing(worksheet)
    if not worksheet.stopped and path.suffix.lower() == ".xlsx":
        _refuse_to_replace_the_data(worksheet, path)
        content = figures_workbook(worksheet)
        filing.save(path, partial(are_the_same_workbook, content), lambda: content)
        return filing
    if not worksheet.stopped:
        try:
            filing.save_document(
                path,
                partial(html.report_html, worksheet),
                partial(documents.report_pdf, worksheet),
                partial(_is_current_report, worksheet, known_sound),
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
        identity = documents.page_identity(html.notice_html(worksheet))
        is_current = partial(_is_intact, "stop notice", identity)
        filing.save(notice_path(path), is_current, partial(documents.notice_pdf, worksheet))
    return filing


def file_blank(worksheet: Worksheet, path: Path, units: int) -> Filing:
    filing, page = Filing(worksheet), partial(html.blank_html, worksheet, units)
    is_current = partial(_is_intact, "blank sheet", documents.page_identity(page()))
    try:
        filing.save_document(path, page, partial(documents.blank_pdf, worksheet, units), is_current)
    except Unprintable as unprintable:
        worksheet.stop(unprintable.stop)
    return filing
