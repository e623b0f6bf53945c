"""Opens a PDF that claims to be a report. Everything in it is untrusted."""

import contextlib
import io
import logging
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pypdf
from pydantic import ValidationError
from pypdf.errors import DependencyError, LimitReachedError
from pypdf.filters import decode_stream_data
from pypdf.generic import EncodedStreamObject, IndirectObject

from ..archive.canonical import DATA_FILE, RECORD_FILE, report_id
from ..archive.formats import CURRENT_FORMAT, FORMATS, WRITTEN_FILE, Format
from ..archive.pdf_objects import Damaged, array, data_of, dictionary
from ..archive.seal import RESULT_FILE, SEAL_FILE, Seal
from ..archive.stored import Stored, recalculate
from ..common.limits import MAX_PDF_BYTES, MAX_RECORD_BYTES, MAX_SCENARIOS, MAX_TABLE_BYTES
from ..common.stops import Stop, raised_in
from ..common.text import shorten
from ..version import as_numbers
from .page import Page
from .viewer import opened

MAX_STREAM_BYTES = 4 * MAX_TABLE_BYTES
"""Room for the largest attachment, which is the result of the largest table."""
MOST_PAGES = 5_000
_LIMITS = {
    RECORD_FILE: MAX_RECORD_BYTES,
    WRITTEN_FILE: MAX_RECORD_BYTES,
    SEAL_FILE: 10 * MAX_RECORD_BYTES,
    RESULT_FILE: MAX_STREAM_BYTES,
    DATA_FILE: MAX_TABLE_BYTES,
    **{f"scenario-{number}.csv": MAX_TABLE_BYTES for number in range(1, MAX_SCENARIOS + 1)},
}
_PICTURE_FILTERS = ("/DCTDecode", "/JPXDecode", "/JBIG2Decode")
NEWER = "This report was made by a newer release. Upgrade aba-worksheet to verify it."
logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # its notes on damage would quote the file


class Unverifiable(Exception):
    """Why nothing in this file can be checked, in words for the user."""


@dataclass
class Filed:
    content: bytes
    pdf: pypdf.PdfReader
    viewed: Any
    attachments: dict[str, bytes] = field(default_factory=dict)
    """Only those with a name that a report uses."""
    foreign_attachments: list[str] = field(default_factory=list)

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
        if not 0 < len(self.viewed) == len(self.pdf.pages) <= MOST_PAGES:
            raise Damaged
        return [Page(at + 1, objects, self.viewed[at]) for at, objects in enumerate(self.pdf.pages)]

    @cached_property
    def own_pages(self) -> list[Page]:
        return [page for page in self.pages if page.is_the_reports]

    @cached_property
    def release(self) -> str:
        """The one that the pages say made them."""
        stated = (re.search(r"aba-worksheet (\d[\w.]*)", page.footer) for page in self.own_pages)
        return next((each[1] for each in stated if each), "")

    @property
    def format(self) -> Format:
        """The latest that its seal or its pages name."""
        by_release = [number for number, each in FORMATS.items() if as_numbers(each.since) <= as_numbers(self.release)]
        return FORMATS[max([self.seal.format if self.seal else 1, *by_release])]

    @property
    def canonical(self) -> dict[str, bytes]:
        return {name: data for name, data in self.attachments.items() if name.endswith((".csv", ".yaml"))}

    @property
    def report_id(self) -> str:
        return report_id(self.canonical)

    @cached_property
    def recalculated(self) -> Stored | list[Stop]:
        return recalculate(self.canonical)

    @property
    def stored(self) -> Stored | None:
        """None where the attachments do not calculate."""
        return self.recalculated if isinstance(self.recalculated, Stored) else None


def _refuse_what_is_not_one_pdf(content: bytes) -> None:
    """A viewer passes over the bytes around a PDF, and another program may find a second PDF in them."""
    if len(content) > MAX_PDF_BYTES:
        raise Unverifiable(f"The file is above the limit of {MAX_PDF_BYTES // 10**6} MB for a PDF.")
    if zipfile.is_zipfile(io.BytesIO(content)):
        raise Unverifiable("This is a zip file, or holds one. Unpack it, and verify each report in it.")
    if b"%PDF-" not in content[:1024]:
        raise Unverifiable("This is not a PDF.")
    _, end, after = content.rpartition(b"%%EOF")
    if (
        len(re.findall(rb"%PDF-\d", content)) > 1
        or not content.lstrip().startswith(b"%PDF-")
        or (end and after.strip(b"\0\t\r\n "))
    ):
        raise Unverifiable("This file holds more than one PDF, or other data around one. Ask for the report by itself.")


def _unpack_every_stream(pdf: pypdf.PdfReader) -> None:
    """pdfium has no limit on what a small stream unpacks to, and pypdf has."""
    for generation, numbers in list(pdf.xref.items()):
        for each in (pdf.get_object(IndirectObject(number, generation, pdf)) for number in list(numbers)):
            if isinstance(each, EncodedStreamObject) and each.get("/Filter") not in _PICTURE_FILTERS:
                decode_stream_data(each)


def _attached(tree: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    names = array(dictionary(tree).get("/Names"))
    for key, spec in zip(names[::2], map(dictionary, names[1::2]), strict=False):
        yield str(spec.get("/UF") or spec.get("/F") or key), dictionary(spec.get("/EF"))
    for kid in array(dictionary(tree).get("/Kids")):
        yield from _attached(kid)


def _take_attachments(filed: Filed) -> None:
    for name, streams in _attached(dictionary(dictionary(filed.pdf.root_object).get("/Names")).get("/EmbeddedFiles")):
        if name not in _LIMITS or name in filed.attachments:
            filed.foreign_attachments.append(shorten(name))
            continue
        # A viewer may open any of an attachment's streams, so one that differs is another file.
        filed.attachments[name], *others = list(dict.fromkeys(map(data_of, streams.values()))) or [b""]
        if others:
            filed.foreign_attachments.append(name)
        if len(filed.attachments[name]) > _LIMITS[name]:
            raise Unverifiable(f"The attachment {name} is above its limit of {_LIMITS[name] // 10**6} MB.")


@contextlib.contextmanager
def _in_a_users_words() -> Iterator[None]:
    try:
        yield
    except LimitReachedError:
        raise Unverifiable(
            f"A part of this PDF unpacks to above the limit of {MAX_STREAM_BYTES // 10**6} MB."
        ) from None
    except DependencyError:
        raise Unverifiable(
            "The PDF is protected. Verify a copy that is not. If it needs no password, the installed program takes it."
        ) from None
    except Exception as error:  # damage can fail anywhere in pypdf
        if isinstance(error, Damaged | RecursionError) or raised_in(error, pypdf):
            raise Unverifiable("The PDF is damaged and cannot be read. Ask for another copy.") from error
        raise


@contextlib.contextmanager
def open_filed(content: bytes) -> Iterator[Filed]:
    """Damage that shows only later, inside the `with`, is also raised as Unverifiable."""
    _refuse_what_is_not_one_pdf(content)
    with pypdf.apply_configuration(zlib_maximum_output_length=MAX_STREAM_BYTES), _in_a_users_words():
        pdf = pypdf.PdfReader(io.BytesIO(content))
        if pdf.is_encrypted and not pdf.decrypt(""):
            raise Unverifiable("The PDF is locked with a password. Verify a copy that is not.")
        _unpack_every_stream(pdf)
        with opened(content) as viewed:
            filed = Filed(content, pdf, viewed)
            _take_attachments(filed)
            yield filed
