"""A record of what was drawn on each page, stored in the PDF.

It has no key, so it shows only that a page was changed by accident or carelessly. `verify` trusts it for nothing else.
Reports in users' files depend on these digests: never change how one is taken without a new format.
"""

import hashlib
import re
from decimal import Decimal
from typing import Any, Literal

import pikepdf
from pydantic import BaseModel

from .pdf_objects import array, content_streams, dictionary, instructions_of, resources_of

SEAL_FILE = "pages.seal"
RESULT_FILE = "result.json"

Kind = Literal["report", "stop notice", "blank sheet"]
_NAME = re.compile(rb"/[^\s/\[\]<>(){}%]+")
_NOT_MEANING = ("/Length", "/Filter", "/DecodeParms", "/DL", "/Resources")


class PageSeal(BaseModel):
    drawing: str
    text: str


class Seal(BaseModel):
    format: int
    kind: Kind
    id: str
    pages: list[PageSeal]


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
            parts.append(_drawing(item.read_bytes(), dictionary(item.get("/Resources")), known))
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


def drawing_digest(page: pikepdf.Page, content: bytes, known: dict[tuple[int, int], str]) -> str:
    """Of what this content draws, and the size of the page. `known` is shared by a document's pages."""
    drawn = _drawing(content.strip(), resources_of(page), known)
    media = page.obj.get("/MediaBox")
    frame = [_digest(each, known) for each in (media, page.obj.get("/CropBox", media))]
    return hashlib.sha256(" ".join([drawn, *frame]).encode()).hexdigest()


def glyph_digest(page: pikepdf.Page) -> str:
    """Of a page's text in its order, however the drawing is written."""
    digest = hashlib.sha256()
    for instruction in instructions_of(page, "TJ Tj"):
        for operand in instruction.operands:
            for each in array(operand) if isinstance(operand, pikepdf.Array) else [operand]:
                if isinstance(each, pikepdf.String):
                    digest.update(bytes(each))
    return digest.hexdigest()


def seal_pages(pdf: pikepdf.Pdf) -> list[PageSeal]:
    known: dict[tuple[int, int], str] = {}
    return [
        PageSeal(drawing=drawing_digest(page, b"\n".join(content_streams(page)), known), text=glyph_digest(page))
        for page in pdf.pages
    ]


def appearance_digest(annotation: pikepdf.Object) -> str:
    return _digest(annotation.get("/AP"), {})
