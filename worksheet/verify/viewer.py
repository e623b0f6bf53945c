"""A page as a viewer has it: its characters with their places, and pictures of it. pdfium does the work."""

import ctypes
import math
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from ..archive.formats import FOOTER_TOP
from ..archive.pdf_objects import Damaged
from .geometry import Rect

Picture = NDArray[np.int16]
"""Shades of grey from 0 to 255, with the page's bottom row first."""
LARGEST_PAGE = 2_000
"""In points, each way."""
_LOCK = threading.RLock()  # pdfium is not safe across threads
_HYPHEN_AT_A_LINES_END = {2: "-", 0xFFFE: "-"}


class Character(NamedTuple):
    text: str
    x: float
    y: float
    """Where it stands on its line."""
    box: Rect
    size: float
    is_bold: bool
    is_turned: bool
    """As the title of a chart's axis is."""


@contextmanager
def opened(content: bytes) -> Iterator[Any]:
    try:
        with _LOCK, pypdfium2.PdfDocument(content) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        raise Damaged from error


def picture_of(page: Any, scale: float, *, with_annotations: bool = False) -> Picture:
    # In a bitmap of one channel, pdfium would nudge the letters of a line towards even spacing.
    options = {"grayscale": True, "force_bitmap_format": pdfium.FPDFBitmap_BGR, "may_draw_forms": False}
    with closing(page.render(scale, draw_annots=with_annotations, **options)) as bitmap:
        return np.array(bitmap.to_numpy()[::-1, :, 1], dtype=np.int16)


def _bounds(item: Any) -> Rect:
    edges = [ctypes.c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(item, *edges)
    return Rect(*(edge.value for edge in edges))


def _inside(form: Any) -> list[Any]:
    return [pdfium.FPDFFormObj_GetObject(form, at) for at in range(pdfium.FPDFFormObj_CountObjects(form))]


def _with_what_they_hold(items: Sequence[Any]) -> Iterator[Any]:
    for item in items:
        yield item
        if pdfium.FPDFPageObj_GetType(item) == pdfium.FPDF_PAGEOBJ_FORM:
            yield from _with_what_they_hold(_inside(item))


def _places(items: Sequence[Any], onto_the_page: Any) -> Iterator[tuple[Rect, bool]]:
    for item in items:
        if (kind := pdfium.FPDFPageObj_GetType(item)) == pdfium.FPDF_PAGEOBJ_FORM:
            pdfium.FPDFPageObj_GetMatrix(item, matrix := pdfium.FS_MATRIX())
            yield from _places(_inside(item), pypdfium2.PdfMatrix.from_raw(matrix).multiply(onto_the_page))
        else:
            yield Rect(*onto_the_page.on_rect(*_bounds(item))), kind == pdfium.FPDF_PAGEOBJ_TEXT


def _of_the_kind(kind: int, items: Sequence[Any]) -> list[Any]:
    return [item for item in _with_what_they_hold(items) if pdfium.FPDFPageObj_GetType(item) == kind]


@contextmanager
def hiding(items: Sequence[Any]) -> Iterator[None]:
    for item in items:
        pdfium.FPDFPageObj_SetIsActive(item, False)
    yield
    for item in items:
        pdfium.FPDFPageObj_SetIsActive(item, True)


def _type_of(text: Any, index: int) -> tuple[float, bool, bool]:
    """A character's size, whether it is bold, and whether it is turned."""
    matrix, name = pdfium.FS_MATRIX(), ctypes.create_string_buffer(200)
    pdfium.FPDFText_GetMatrix(text, index, matrix)
    pdfium.FPDFText_GetFontInfo(text, index, name, len(name), None)
    size = pdfium.FPDFText_GetFontSize(text, index) * math.hypot(matrix.a, matrix.b)
    return size, b"Semi" in name.value, abs(matrix.b) > abs(matrix.a)


def characters_of(page: Any) -> list[Character]:
    """In the order in which they were drawn, with a space wherever one word ends."""
    text_page, found = page.get_textpage(), list[Character]()
    text, types = text_page.raw, dict[int, tuple[float, bool, bool]]()
    x, y, left, right, bottom, top = (ctypes.c_double() for _ in range(6))
    for index in range(text_page.count_chars()):
        code = min(pdfium.FPDFText_GetUnicode(text, index), 0x10FFFF)
        character = _HYPHEN_AT_A_LINES_END.get(code) or chr(code if not 0xD800 <= code <= 0xDFFF else 0xFFFD)
        if character.isspace():
            found += [each._replace(text=" ") for each in found[-1:]]
            continue
        pdfium.FPDFText_GetCharOrigin(text, index, x, y)
        pdfium.FPDFText_GetCharBox(text, index, left, right, bottom, top)
        piece = ctypes.addressof(pdfium.FPDFText_GetTextObject(text, index).contents)
        own = types.get(piece) or types.setdefault(piece, _type_of(text, index))
        box = Rect(left.value, bottom.value, right.value, top.value)
        found.append(Character(character, x.value, y.value, box, *own))
    text_page.close()
    return found


def text_of(characters: Iterable[Character]) -> str:
    return " ".join("".join(each.text for each in characters).split())


class View:
    """A report draws its footer last, so whatever is drawn after that was added."""

    def __init__(self, page: Any) -> None:
        page.set_rotation(0)
        left, bottom, self.width, self.height = page.get_bbox()
        if max(self.width, self.height) > LARGEST_PAGE or min(self.width - left, self.height - bottom) < 1:
            raise Damaged
        self.page, self.is_whole = page, left == bottom == 0
        items = [pdfium.FPDFPage_GetObject(page.raw, at) for at in range(pdfium.FPDFPage_CountObjects(page.raw))]
        end = self._end_of_the_footer(items)
        self.own, self.added = items[:end], items[end:]
        self.texts = _of_the_kind(pdfium.FPDF_PAGEOBJ_TEXT, self.own)
        self.has_a_picture = bool(_of_the_kind(pdfium.FPDF_PAGEOBJ_IMAGE, self.own))

    def _end_of_the_footer(self, items: list[Any]) -> int:
        in_the_footer = (
            at
            for at, item in enumerate(items)
            if pdfium.FPDFPageObj_GetType(item) == pdfium.FPDF_PAGEOBJ_TEXT and _bounds(item).top < FOOTER_TOP
        )
        for at in in_the_footer:
            with hiding(items[:at] + items[at + 1 :]):
                words = text_of(characters_of(self.page))
            if words.startswith("page "):
                return at + 1
        return len(items)

    def shapes(self) -> list[Rect]:
        return list(map(_bounds, _of_the_kind(pdfium.FPDF_PAGEOBJ_PATH, self.own)))

    def added_places(self) -> list[tuple[Rect, bool]]:
        """Each with whether it is text."""
        return list(_places(self.added, pypdfium2.PdfMatrix()))
