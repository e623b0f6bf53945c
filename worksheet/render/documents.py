"""The three documents to file: a report, a stop notice and a blank sheet."""

import contextlib
import gc
import hashlib
from collections.abc import Iterator
from datetime import date

from ..archive.seal import RESULT_FILE, digests_of
from ..pipeline.as_filed import as_filed
from ..pipeline.worksheet import Worksheet
from .html import blank_html, densities, notice_html, report_html
from .pdf import LaidOut, Unprintable, lay_out, written

LONG_REPORT = 300_000
"""In characters of HTML. Beyond it, page 1 is tried by itself first, which costs less than a second layout."""


def _signs_on_page_one(pages: LaidOut) -> bool:
    return all(box.page == 0 for box in pages.boxes)


@contextlib.contextmanager
def _collecting_afterwards() -> Iterator[None]:
    """Pages are very many objects, none of them garbage until the PDF is written."""
    with contextlib.ExitStack() as afterwards:
        if gc.isenabled():
            gc.disable()
            afterwards.callback(gc.enable)
        yield


@_collecting_afterwards()
def report_pdf(worksheet: Worksheet) -> bytes:
    files = {**worksheet.files, RESULT_FILE: as_filed(worksheet).to_json().encode()}
    page = {"made": date.today(), "attached": digests_of(files)}
    to_try = densities(worksheet, worksheet.summary())
    for density in to_try:
        html = report_html(worksheet, **page, density=density)
        if density != to_try[-1] and len(html) > LONG_REPORT:
            page_one = report_html(worksheet, density=density, only_the_first=True)
            if not _signs_on_page_one(lay_out(page_one)):
                continue
        pages = lay_out(html)
        if _signs_on_page_one(pages):
            break
    return written(pages, "report", worksheet.report_id or "", files)


def page_identity(undated_html: str) -> str:
    """What makes a notice or a blank sheet the same one: all but its date."""
    return hashlib.sha256(undated_html.encode()).hexdigest()


def notice_pdf(worksheet: Worksheet) -> bytes:
    html, identity = notice_html(worksheet, made=date.today()), page_identity(notice_html(worksheet))
    try:
        return written(lay_out(html), "stop notice", identity, {})
    except Unprintable as unprintable:
        # The character may be the very reason for the notice.
        named = {ord(each): f"[U+{ord(each):04X}]" for each in unprintable.characters}
        return written(lay_out(html.translate(named)), "stop notice", identity, {})


def blank_pdf(worksheet: Worksheet, units: int) -> bytes:
    identity = page_identity(blank_html(worksheet, units))
    return written(lay_out(blank_html(worksheet, units, made=date.today())), "blank sheet", identity, {})
