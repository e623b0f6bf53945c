"""A record of what was drawn on each page, stored in the PDF so that verifying needs no new rendering.

Reports in users' files depend on these digests: never change how one is taken without a new SEAL_FORMAT.
"""

import hashlib
import re
import threading
import unicodedata
from decimal import Decimal
from typing import Any, Literal, NamedTuple

import pikepdf
import pypdfium2
from pydantic import BaseModel, Field

from ..common.limits import MAX_TABLE_BYTES

SEAL_FORMAT = 1
SEAL_FILE = "pages.seal"
RESULT_FILE = "result.json"
WRITTEN_FILE = "record-as-written.txt"
MARGIN = 42
"""Points at the top and the bottom of a page that hold only the running footer."""

Kind = Literal["report", "stop notice", "blank sheet"]
_NAME = re.compile(rb"/[^\s/\[\]<>(){}%]+")
_NOT_MEANING = ("/Length", "/Filter", "/DecodeParms", "/DL", "/Resources")
_PDFIUM_LOCK = threading.Lock()  # pdfium is not safe across threads

# Room for the largest attachment, which is the result of the largest table.
MAX_STREAM_BYTES = 4 * MAX_TABLE_BYTES
pikepdf.settings.set_qpdf_limits(flate_max_memory=MAX_STREAM_BYTES, run_length_max_memory=MAX_STREAM_BYTES)


class Box(BaseModel):
    signer: str
    page: int
    rect: list[float] = Field(min_length=4, max_length=4)


class PageSeal(BaseModel):
    drawing: str
    text: str
    objects: int


class Seal(BaseModel):
    format: int
    kind: Kind
    id: str
    pages: list[PageSeal]
    boxes: list[Box]


class PageText(NamedTuple):
    body: str
    footer: str
    objects: int

    @property
    def digest(self) -> str:
        """Of the letters and digits in any order, which a viewer that rewrites the page leaves alone."""
        characters = sorted(filter(str.isalnum, unicodedata.normalize("NFKD", self.body + self.footer)))
        return hashlib.sha256("".join(characters).encode()).hexdigest()


def page_texts(content: bytes) -> list[PageText]:
    texts = []
    with _PDFIUM_LOCK, pypdfium2.PdfDocument(content) as document:
        for page in document:
            text, objects = page.get_textpage(), pypdfium2.raw.FPDFPage_CountObjects(page)
            texts.append(PageText(text.get_text_bounded(bottom=MARGIN), text.get_text_bounded(top=MARGIN), objects))
            page.close()
    return texts


def _digest(item: Any, known: dict[tuple[int, int], str]) -> str:
    """Of an object's meaning: the same after renumbering, reordering of keys or other compression."""
    if isinstance(item, int | Decimal):
        return f"{item:.3f}"
    if not isinstance(item, pikepdf.Object):
        return str(item)
    if item.is_indirect:
        if item.objgen in known:
            return known[item.objgen]
        known[item.objgen] = "cycle"
    if isinstance(item, pikepdf.Array):
        parts = [_digest(each, known) for each in item]
    elif isinstance(item, pikepdf.Dictionary | pikepdf.Stream):
        parts = [f"{key}={_digest(item[key], known)}" for key in sorted(item.keys()) if key not in _NOT_MEANING]
        if isinstance(item, pikepdf.Stream):
            parts.append(_drawing(item.read_bytes(), item.get("/Resources", pikepdf.Dictionary()), known))
    else:
        parts = [bytes(item).hex()]
    digest = hashlib.sha256(" ".join(parts).encode()).hexdigest()
    if item.is_indirect:
        known[item.objgen] = digest
    return digest


def _drawing(content: bytes, resources: pikepdf.Object, known: dict[tuple[int, int], str]) -> str:
    """Of decoded content, with the fonts and other resources that it names."""
    groups = [(kind, resources[kind]) for kind in sorted(resources.keys())]
    named = {name.decode("latin-1") for name in set(_NAME.findall(content))} if groups else set()
    used = [
        f"{kind}{name}={_digest(group[name], known)}"
        for kind, group in groups
        if isinstance(group, pikepdf.Dictionary)
        for name in sorted((named | {"/DefaultRGB", "/DefaultGray"}).intersection(group.keys()))
    ]
    return hashlib.sha256(content + " ".join(used).encode()).hexdigest()


def drawing_digests(pdf: pikepdf.Pdf) -> list[str]:
    """For each page: what is drawn, and the size of the page."""
    known: dict[tuple[int, int], str] = {}
    digests = []
    for page in pdf.pages:
        contents = page.obj.get("/Contents", pikepdf.Array())
        streams = contents if isinstance(contents, pikepdf.Array) else [contents]
        drawn = _drawing(b"\n".join(each.read_bytes() for each in streams).strip(), page.resources, known)
        frame = [_digest(each, known) for each in (page.mediabox, page.cropbox)]
        digests.append(hashlib.sha256(" ".join([drawn, *frame]).encode()).hexdigest())
    return digests


def seal_pages(pdf: pikepdf.Pdf, content: bytes) -> list[PageSeal]:
    return [
        PageSeal(drawing=drawing, text=text.digest, objects=text.objects)
        for drawing, text in zip(drawing_digests(pdf), page_texts(content), strict=True)
    ]
