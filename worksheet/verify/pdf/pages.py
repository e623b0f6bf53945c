"""Each page as what the report drew, and the marks that were added to it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import pikepdf

from ...archive.formats import FOOTER_TOP
from ...archive.pdf_objects import Damaged, array, content_streams, dictionary, numbers, resources_of
from ...archive.seal import appearance_digest
from ...common.text import fold, shorten
from .drawing import Painter, form_matrix, rect_of
from .fonts import Font
from .geometry import Matrix, Rect, Shape
from .runs import Item, Run, text_of

_NAMES = {
    "/FreeText": "text box",
    "/Text": "note",
    "/Ink": "drawing",
    "/Widget": "form field",
    "/FileAttachment": "file",
}
_ONLY_DRAWN = {
    "/FreeText", "/Text", "/Ink", "/Widget", "/Stamp", "/Line", "/Square", "/Circle", "/Polygon", "/PolyLine",
    "/Highlight", "/Underline", "/Squiggly", "/StrikeOut", "/Caret", "/Popup",
}  # fmt: skip


@dataclass
class Mark:
    name: str
    areas: list[Rect]
    """Where it may leave ink. There are none for one that shows nothing."""
    text: str
    fingerprint: str
    """Changes if its place or its look does."""
    can_act: bool = False
    """Whether it holds a script, a link or a file."""


@dataclass
class Page:
    frame: Rect
    drawn: list[Item]
    """Up to and including the footer, which a report draws last."""
    marks: list[Mark]

    @cached_property
    def runs(self) -> list[Run]:
        return [item for item in self.drawn if isinstance(item, Run)]

    @cached_property
    def body_runs(self) -> list[Run]:
        return [run for run in self.runs if run.bounds.bottom >= FOOTER_TOP]

    @cached_property
    def body(self) -> str:
        return text_of(self.body_runs)

    @cached_property
    def footer(self) -> str:
        return " ".join(text_of(run for run in self.runs if run.bounds.bottom < FOOTER_TOP).split())


def _fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _ink(item: Item) -> Rect:
    """Letters reach above and below their capitals, and a script font's do so freely."""
    return item.bounds if isinstance(item, Shape) else item.bounds.grown(item.size / 3).within(item.clip.bounds)


def _appearance(annotation: pikepdf.Object, rect: Rect, fonts: dict[bytes, Font]) -> list[Item] | None:
    """What it draws, where it has just one look."""
    looks = dictionary(annotation.get("/AP"))
    form = looks.get("/N")
    if set(looks.keys()) != {"/N"} or not isinstance(form, pikepdf.Stream):
        return None
    box = form_matrix(form).bounds(rect_of(form.get("/BBox")))
    if box.is_empty or rect.is_empty:
        return []
    across, up = (rect.right - rect.left) / (box.right - box.left), (rect.top - rect.bottom) / (box.top - box.bottom)
    painter = Painter(
        rect, fonts, Matrix(across, 0, 0, up, rect.left - across * box.left, rect.bottom - up * box.bottom)
    )
    painter.follow_form(form, pikepdf.Dictionary())
    return painter.items


def _own_geometry(annotation: pikepdf.Object) -> list[Rect]:
    """A viewer may draw from these points, wherever the rectangle says that the mark is."""
    paths = [annotation.get(key) for key in ("/QuadPoints", "/Vertices", "/L", "/CL")] + array(
        annotation.get("/InkList")
    )
    border = array(annotation.get("/Border"))[2:3] or [1]
    (width,) = numbers([dictionary(annotation.get("/BS")).get("/W", border[0])])
    # A line's leaders set it off to the side.
    reach = abs(width) / 2 + sum(map(abs, numbers(annotation.get(key, 0) for key in ("/LL", "/LLE", "/LLO"))))
    reach += sum(map(abs, numbers(array(annotation.get("/CO")))))
    coordinates = (numbers(array(path)) for path in paths)
    return [Rect.around(zip(each[::2], each[1::2], strict=False)).grown(reach) for each in coordinates if len(each) > 1]


def _annotation(annotation: pikepdf.Object, fonts: dict[bytes, Font]) -> Mark:
    kind, rect = str(annotation.get("/Subtype")), rect_of(annotation.get("/Rect"))
    items = _appearance(annotation, rect, fonts)
    value = annotation.get("/V", dictionary(annotation.get("/Parent")).get("/V"))
    typed = [str(each) for each in (annotation.get("/Contents"), value) if isinstance(each, pikepdf.String)]
    # A viewer may draw typed text anew, anywhere in the rectangle.
    is_redrawn = items is None or bool(typed and kind != "/Ink")
    areas = [_ink(item) for item in items or ()] + _own_geometry(annotation)
    if is_redrawn and not (kind == "/Widget" and rect.is_empty) and not (kind == "/Ink" and areas):
        areas.append(rect)
    if kind == "/Popup" and items is None:  # only the window of its parent note
        areas = []
    shown = " ".join(text_of(items or ()).split())
    text = " ".join([shown, *(each for each in typed if fold(each) not in fold(shown))]).strip()
    name = _NAMES.get(kind, f"mark ({shorten(kind[1:]).lower()})")
    can_act = kind not in _ONLY_DRAWN or "/A" in annotation or "/AA" in annotation
    return Mark(
        name, areas, text, _fingerprint(kind, areas, text, annotation.get("/F"), appearance_digest(annotation)), can_act
    )


def read_page(page: pikepdf.Page, fonts: dict[bytes, Font]) -> Page:
    frame = rect_of(page.obj.get("/MediaBox"))
    if "/CropBox" in page.obj:
        frame = frame.within(rect_of(page.obj.CropBox))
    if page.obj.get("/UserUnit", 1) != 1:  # which changes the size of everything
        raise Damaged
    painter = Painter(frame, fonts)
    content_streams(page)  # which refuses contents that are no streams
    painter.follow(page, resources_of(page))
    items = painter.items
    footers = (
        at
        for at, item in enumerate(items)
        if isinstance(item, Run) and item.bounds.bottom < FOOTER_TOP and item.text.startswith("page ")
    )
    end = next(footers, len(items) - 1) + 1
    marks = [
        Mark("drawing" if isinstance(item, Shape) else "text", [_ink(item)], text_of([item]), _fingerprint(item))
        for item in items[end:]
    ]
    marks += [_annotation(dictionary(each), fonts) for each in array(page.obj.get("/Annots")) if each is not None]
    return Page(frame, items[:end], [mark for mark in marks if mark.areas or mark.can_act])
