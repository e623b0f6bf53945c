"""A record of what was drawn on each page, stored in the PDF.

It has no key, so it shows only that a page was changed by accident or carelessly. `verify` trusts it for nothing else.
Reports in users' files depend on these digests: never change how one is taken without a new format.
"""

import hashlib
import io
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, Literal

from pydantic import BaseModel
from pypdf import PdfReader
from pypdf.generic import BooleanObject, DictionaryObject, IndirectObject, NameObject, StreamObject

from .pdf_objects import contents_of, data_of, dictionary, resolved

SEAL_FILE = "pages.seal"
RESULT_FILE = "result.json"

Kind = Literal["report", "stop notice", "blank sheet"]
Known = dict[int, str]
"""The digests of a document's objects so far, by their numbers."""
_NAME = re.compile(rb"/[^\s/\[\]<>(){}%]+")
_NOT_MEANING = ("/Length", "/Filter", "/DecodeParms", "/DL", "/Resources")


class PageSeal(BaseModel):
    drawing: str


class Seal(BaseModel):
    format: int
    kind: Kind
    id: str
    pages: list[PageSeal]


def digest_of(item: Any, known: Known) -> str:
    """Of an object's meaning: the same after renumbering, reordering of keys or other compression."""
    if isinstance(item, IndirectObject):
        if item.idnum not in known:
            known[item.idnum] = "cycle"
            known[item.idnum] = digest_of(resolved(item), known)
        return known[item.idnum]
    if isinstance(item, BooleanObject | int | float):
        return f"{Decimal(repr(float(item.value if isinstance(item, BooleanObject) else item))):.3f}"
    if resolved(item) is None:
        return "None"
    if isinstance(item, list):
        parts = [digest_of(each, known) for each in item]
    elif isinstance(item, DictionaryObject):
        parts = [f"{key}={digest_of(item.raw_get(key), known)}" for key in sorted(item) if key not in _NOT_MEANING]
        if isinstance(item, StreamObject):
            parts.append(_drawing(data_of(item), item.get("/Resources"), known))
    else:
        parts = [(item.encode() if isinstance(item, NameObject) else item.original_bytes).hex()]
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()


def _drawing(content: bytes, resources: Any, known: Known) -> str:
    """Of decoded content, with the fonts and other resources that it names."""
    groups = sorted(dictionary(resources).items())
    named = {name.decode("latin-1") for name in set(_NAME.findall(content))} if groups else set()
    used = [
        f"{kind}{name}={digest_of(group.raw_get(name), known)}"
        for kind, group in groups
        if isinstance(group, DictionaryObject)
        for name in sorted((named | {"/DefaultRGB", "/DefaultGray"}).intersection(group))
    ]
    return hashlib.sha256(content + " ".join(used).encode()).hexdigest()


def drawing_digest(page: DictionaryObject, content: bytes, known: Known) -> str:
    """Of what this content draws, and the size of the page."""
    drawn, media = _drawing(content.strip(), page.get("/Resources"), known), page.get("/MediaBox")
    frame = [digest_of(each, known) for each in (media, page.get("/CropBox", media))]
    return hashlib.sha256(" ".join([drawn, *frame]).encode()).hexdigest()


def seal_pages(content: bytes) -> list[PageSeal]:
    known: Known = {}
    pages = PdfReader(io.BytesIO(content)).pages
    return [PageSeal(drawing=drawing_digest(page, contents_of(page), known)) for page in pages]


def digests_of(files: Mapping[str, bytes]) -> dict[str, str]:
    """As the pages list them."""
    return {name: hashlib.sha256(files[name]).hexdigest() for name in sorted(files) if name != SEAL_FILE}
