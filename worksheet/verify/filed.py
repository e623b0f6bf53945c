"""Opens a PDF that claims to be a report. Everything in it is untrusted."""

import contextlib
import io
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import pikepdf
from pydantic import ValidationError

from ..archive.canonical import DATA_FILE, RECORD_FILE
from ..archive.formats import CURRENT_FORMAT, FORMATS, WRITTEN_FILE, Format
from ..archive.pdf_objects import Damaged, dictionary, stream
from ..archive.seal import RESULT_FILE, SEAL_FILE, Seal
from ..common.limits import MAX_PDF_BYTES, MAX_RECORD_BYTES, MAX_SCENARIOS, MAX_TABLE_BYTES
from ..common.text import shorten
from .pdf.fonts import Font
from .pdf.pages import Page, read_page
from .unpacking import MAX_STREAM_BYTES, has_a_swelling_stream, swells_as_it_opens

_LIMITS = {
    RECORD_FILE: MAX_RECORD_BYTES,
    WRITTEN_FILE: MAX_RECORD_BYTES,
    SEAL_FILE: 10 * MAX_RECORD_BYTES,
    RESULT_FILE: MAX_STREAM_BYTES,
    DATA_FILE: MAX_TABLE_BYTES,
    **{f"scenario-{number}.csv": MAX_TABLE_BYTES for number in range(1, MAX_SCENARIOS + 1)},
}
_DAMAGE = (Damaged, pikepdf.PdfError, pikepdf.DataDecodingError, pikepdf.DependencyError, RecursionError, UnicodeError)


NEWER = "This report was made by a newer release. Upgrade aba-worksheet to verify it."
_FONT_LOCK = threading.Lock()  # the report's own fonts are read bit by bit, and shared


class Unverifiable(Exception):
    """Why nothing in this file can be checked, in words for the user."""


@dataclass
class Filed:
    content: bytes
    pdf: pikepdf.Pdf
    attachments: dict[str, bytes]
    """Only those with a name that a report uses."""
    foreign_attachments: list[str]

    @cached_property
    def seal(self) -> Seal | None:
        content = self.attachments.get(SEAL_FILE, b"")
        if (stated := re.search(rb'"format":\s*(\d{1,9})', content)) and int(stated[1]) > CURRENT_FORMAT:
            raise Unverifiable(NEWER)
        try:
            seal = Seal.model_validate_json(content)
        except ValidationError:
            return None
        return seal if seal.format in FORMATS else None

    @cached_property
    def pages(self) -> list[Page]:
        fonts: dict[bytes, Font] = {}
        with _FONT_LOCK:
            pages = [read_page(page, fonts) for page in self.pdf.pages]
        if not pages:
            raise Damaged
        return pages

    @cached_property
    def release(self) -> str:
        """The one that the pages say made them."""
        stated = re.search(r"aba-worksheet (\d[\w.]*)", self.pages[0].footer)
        return stated[1] if stated else ""

    @property
    def format(self) -> Format:
        """By the pages, which a reader can see, and not by the seal."""
        by_release = (each for each in FORMATS.values() if self.release in each.releases)
        return next(by_release, FORMATS[self.seal.format if self.seal else CURRENT_FORMAT])

    @property
    def canonical(self) -> dict[str, bytes]:
        return {name: data for name, data in self.attachments.items() if name.endswith((".csv", ".yaml"))}


def _unpack(name: str, packed: pikepdf.Stream) -> bytes:
    with contextlib.suppress(pikepdf.PdfError, pikepdf.DataDecodingError, RuntimeError):
        if len(content := packed.read_bytes()) <= _LIMITS[name]:
            return content
    raise Unverifiable(f"The attachment {name} is damaged, or is above its limit of {_LIMITS[name] // 10**6} MB.")


@contextlib.contextmanager
def open_filed(content: bytes) -> Iterator[Filed]:
    """Damage that shows only later, inside the `with`, is also raised as Unverifiable."""
    if len(content) > MAX_PDF_BYTES:
        raise Unverifiable(f"The file is above the limit of {MAX_PDF_BYTES // 10**6} MB for a PDF.")
    if b"%PDF-" not in content[:1024]:
        raise Unverifiable("This is not a PDF.")
    too_large = Unverifiable(f"A part of this PDF unpacks to above the limit of {MAX_STREAM_BYTES // 10**6} MB.")
    if swells_as_it_opens(content):
        raise too_large
    try:
        with pikepdf.open(io.BytesIO(content)) as pdf:
            if has_a_swelling_stream(pdf):
                raise too_large
            filed = Filed(content, pdf, {}, [])
            for key, spec in pdf.attachments.items():
                name = spec.filename or key
                if name in _LIMITS and name not in filed.attachments:
                    # A viewer may open any of an attachment's streams, so one that differs is another file.
                    streams = {stream(each).objgen: stream(each) for _, each in dictionary(spec.obj.get("/EF")).items()}
                    filed.attachments[name], *others = [_unpack(name, each) for each in streams.values()] or [b""]
                    filed.foreign_attachments += [name for other in others if other != filed.attachments[name]]
                else:
                    filed.foreign_attachments.append(shorten(name))
            yield filed
    except pikepdf.PasswordError:
        raise Unverifiable("The PDF is locked with a password. Verify a copy that is not.") from None
    except _DAMAGE as error:
        raise Unverifiable("The PDF is damaged and cannot be read. Ask for another copy.") from error
