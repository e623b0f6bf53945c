"""Opens a PDF that claims to be a report. Everything in it is untrusted."""

import contextlib
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import pikepdf
import pypdfium2
from pydantic import ValidationError

from ..archive.canonical import DATA_FILE, RECORD_FILE
from ..archive.seal import (
    MAX_STREAM_BYTES,
    RESULT_FILE,
    SEAL_FILE,
    SEAL_FORMAT,
    WRITTEN_FILE,
    PageText,
    Seal,
    page_texts,
)
from ..common.limits import MAX_PDF_BYTES, MAX_RECORD_BYTES, MAX_SCENARIOS, MAX_TABLE_BYTES
from ..common.text import shorten

_LIMITS = {
    RECORD_FILE: MAX_RECORD_BYTES,
    WRITTEN_FILE: MAX_RECORD_BYTES,
    SEAL_FILE: 10 * MAX_RECORD_BYTES,
    RESULT_FILE: MAX_STREAM_BYTES,
    DATA_FILE: MAX_TABLE_BYTES,
    **{f"scenario-{number}.csv": MAX_TABLE_BYTES for number in range(1, MAX_SCENARIOS + 1)},
}
# qpdf bounds what Flate unpacks to, and the other two cannot grow.
_BOUNDED_FILTERS = {"/FlateDecode", "/ASCII85Decode", "/ASCIIHexDecode"}
_DAMAGE = (
    pikepdf.PdfError, pikepdf.DataDecodingError, pypdfium2.PdfiumError,
    ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError,
)  # fmt: skip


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
        if (stated := re.search(rb'"format":\s*(\d{1,9})', content)) and int(stated[1]) > SEAL_FORMAT:
            raise Unverifiable("This report was made by a newer release. Upgrade aba-worksheet to verify it.")
        try:
            return Seal.model_validate_json(content)
        except ValidationError:
            return None

    @cached_property
    def texts(self) -> list[PageText]:
        return page_texts(self.content)

    @property
    def canonical(self) -> dict[str, bytes]:
        return {name: data for name, data in self.attachments.items() if name.endswith((".csv", ".yaml"))}


def _unpack(name: str, stream: pikepdf.Object) -> bytes:
    filters = stream.get("/Filter", pikepdf.Array())
    if _BOUNDED_FILTERS.issuperset(map(str, filters if isinstance(filters, pikepdf.Array) else [filters])):
        with contextlib.suppress(pikepdf.PdfError, pikepdf.DataDecodingError, RuntimeError):
            if len(content := stream.read_bytes()) <= _LIMITS[name]:
                return content
    raise Unverifiable(f"The attachment {name} is damaged, or is above its limit of {_LIMITS[name] // 10**6} MB.")


@contextlib.contextmanager
def open_filed(content: bytes) -> Iterator[Filed]:
    """Damage that shows only later, inside the `with`, is also raised as Unverifiable."""
    if len(content) > MAX_PDF_BYTES:
        raise Unverifiable(f"The file is above the limit of {MAX_PDF_BYTES // 10**6} MB for a PDF.")
    if b"%PDF-" not in content[:1024]:
        raise Unverifiable("This is not a PDF.")
    try:
        with pikepdf.open(io.BytesIO(content)) as pdf:
            filed = Filed(content, pdf, {}, [])
            for key, spec in pdf.attachments.items():
                name = spec.filename or key
                if name in _LIMITS and name not in filed.attachments:
                    # A viewer may open any of an attachment's streams, so one that differs is another file.
                    streams = {stream.objgen: stream for _, stream in spec.obj.EF.items()}
                    filed.attachments[name], *others = (_unpack(name, stream) for stream in streams.values())
                    filed.foreign_attachments += [name for other in others if other != filed.attachments[name]]
                else:
                    filed.foreign_attachments.append(shorten(name))
            yield filed
    except pikepdf.PasswordError:
        raise Unverifiable("The PDF is locked with a password. Verify a copy that is not.") from None
    except _DAMAGE as error:
        raise Unverifiable("The PDF is damaged and cannot be read. Ask for another copy.") from error
