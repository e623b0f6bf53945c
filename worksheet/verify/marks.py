"""What was added to the pages, and the sign-off boxes in which it may stand."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..archive.formats import BOX_LABEL, LARGEST_BOX, LONGEST_NAME_IN_A_BOX, SIGNERS
from ..archive.pdf_objects import Damaged, array, data_of, dictionary, numbers
from ..archive.seal import digest_of
from ..common.text import fragments, quoted, shorten
from ..record.base import Record
from .geometry import Rect
from .page import Page
from .viewer import characters_of, hiding, picture_of, text_of

OVERHANG = 24
"""Points by which a signature may reach out of its box, where nothing else stands."""
NOTICEABLE = 16
"""Of 255 shades of grey."""
_NAMES = {
    "/FreeText": "text box", "/Text": "comment", "/Ink": "drawing", "/Widget": "form field", "/Stamp": "stamp",
    "/Highlight": "highlight", "/Popup": "comment", "/Caret": "comment",
    **dict.fromkeys(("/Line", "/Square", "/Circle", "/Polygon", "/PolyLine"), "drawing"),
    **dict.fromkeys(("/Underline", "/Squiggly", "/StrikeOut"), "line on the text"),
}  # fmt: skip
"""The annotations that are only drawn. Any other may hold a script, a link or a file."""


class Mark(NamedTuple):
    name: str
    place: Rect
    text: str
    look: str
    """Changes when its look does."""
    may_be_redrawn: bool = False
    """Whether a viewer may paint it anywhere in its place."""
    can_act: bool = False


@dataclass
class Box:
    signer: str
    page: Page
    bounds: Rect
    marks: list[Mark] = field(default_factory=list)

    @property
    def added_text(self) -> str:
        return " ".join(" ".join(mark.text for mark in self.marks).split())


def _holds_only_its_labels(words: str, signer: str, name: str | None) -> bool:
    if not (words.startswith(signer) and words.endswith(BOX_LABEL)):
        return False
    shown = words.removeprefix(signer).removesuffix(BOX_LABEL)
    if name is None:
        return len(shown) <= 2 * LONGEST_NAME_IN_A_BOX
    return sorted("".join(fragments(shown))) == sorted("".join(fragments(shorten(name, LONGEST_NAME_IN_A_BOX))))


def find_boxes(pages: Sequence[Page], record: Record | None) -> list[Box]:
    """A box is a frame of the usual size that holds its own labels and no other text."""
    boxes: dict[str, Box] = {}
    for page in (page for page in pages if BOX_LABEL in page.body):
        sizes = {frame: (frame.right - frame.left, frame.top - frame.bottom) for frame in page.view.shapes()}
        frames = [
            frame
            for frame, (wide, high) in sizes.items()
            if wide <= LARGEST_BOX[0] and OVERHANG < high <= LARGEST_BOX[1]
        ]
        for frame in sorted(frames, key=lambda frame: sizes[frame][1]):
            words = text_of(each for each in page.characters if frame.holds(each.box.centre))
            for signer in SIGNERS:
                if _holds_only_its_labels(words, signer, getattr(record, signer.lower(), None)):
                    boxes.setdefault(signer, Box(signer, page, frame))
    return list(boxes.values())


def place_of(annotation: dict[str, Any]) -> Rect:
    """A viewer may draw from its points, wherever its rectangle says that it is."""
    if len(rect := numbers(annotation.get("/Rect"))) != 4:
        raise Damaged
    paths = [*map(annotation.get, ("/QuadPoints", "/Vertices", "/L", "/CL")), *array(annotation.get("/InkList"))]
    points = [each for path in map(numbers, paths) for each in path[: len(path) // 2 * 2]]
    # A line's leaders set it off to the side, and its border widens it.
    reaches = [*map(annotation.get, ("/LL", "/LLE", "/LLO")), *array(annotation.get("/CO"))]
    width = dictionary(annotation.get("/BS")).get("/W", [*array(annotation.get("/Border"))[2:3], 1][0])
    reach = sum(abs(each) for each in reaches if isinstance(each, int | float))
    reach += abs(width) / 2 if isinstance(width, int | float) else 0
    return Rect.around([*rect, *(Rect.around(points).grown(reach) if points else ())])


def _annotations(page: Page) -> Iterator[Mark]:
    for each in map(dictionary, filter(None, array(page.objects.get("/Annots")))):
        kind, looks, place = str(each.get("/Subtype")), dictionary(each.get("/AP")), place_of(each)
        value = each.get("/V", dictionary(each.get("/Parent")).get("/V"))
        typed = " ".join(text for text in (each.get("/Contents"), value) if isinstance(text, str))
        has_one_look = set(looks) == {"/N"} and hasattr(looks["/N"], "get_data")
        can_act = kind not in _NAMES or "/A" in each or "/AA" in each
        is_an_empty_field = kind == "/Widget" and (
            place.is_empty or (has_one_look and not (typed or data_of(looks["/N"])))
        )
        if can_act or not (is_an_empty_field or (kind == "/Popup" and not looks)):
            name = _NAMES.get(kind, f"mark ({shorten(kind[1:]).lower()})")
            look = f"{each.get('/F')} {digest_of(each.get('/AP'), {})}"
            yield Mark(name, place, typed, look, kind != "/Ink" and (bool(typed) or not has_one_look), can_act)


def marks_on(page: Page) -> list[Mark]:
    marks, view = list(_annotations(page)), page.view
    if view.added:
        with hiding(view.own):
            characters, picture = characters_of(view.page), picture_of(view.page, 1)
        for place, is_text in view.added_places():
            text = text_of(each for each in characters if is_text and place.holds(each.box.centre))
            look = hashlib.sha256(picture[place.pixels(1)].tobytes()).hexdigest()
            marks.append(Mark("text" if is_text else "drawing", place, text, look))
    return marks


def _paints_outside(page: Page, marks: Sequence[Mark], boxes: Sequence[Box]) -> bool:
    """A font in a mark can paint far from where it claims to, so this goes by pictures."""
    with hiding(page.view.added):
        before = picture_of(page.view.page, 1)
    painted = np.abs(picture_of(page.view.page, 1, with_annotations=True) - before) > NOTICEABLE
    is_free = np.zeros(before.shape, dtype=bool)
    for mark in (mark for mark in marks if mark.may_be_redrawn):
        painted[mark.place.pixels(1)] = True
    for box in boxes:
        is_free[box.bounds.grown(OVERHANG + 1).pixels(1)] = True
    is_free &= before > 255 - NOTICEABLE
    for character in page.characters:
        is_free[character.box.grown(2).pixels(1)] = False
    for box in boxes:
        is_free[box.bounds.grown(2).pixels(1)] = True
    return bool((painted & ~is_free).any())


def place_marks(pages: Sequence[Page], boxes: Sequence[Box]) -> Iterator[str]:
    """Gives each box its marks, and words for those that belong to none."""
    for page in pages:
        own, marks = [box for box in boxes if box.page is page], marks_on(page)
        outside: dict[str, list[str]] = {}
        for mark in marks:
            near = [box for box in own if box.bounds.grown(OVERHANG).holds(mark.place) and not mark.can_act]
            if near:
                min(near, key=lambda box: abs(box.bounds.centre.left - mark.place.centre.left)).marks.append(mark)
            else:
                outside.setdefault(mark.name, []).append(mark.text)
        for name, texts in outside.items():
            words = f": {quoted(text)}" if (text := " ".join(" ".join(texts).split())) else ""
            what = "Text" if name == "text" else f"A {name}"
            yield f"{what} was added to page {page.number}, outside the sign-off boxes{words}."
        if marks and not outside and _paints_outside(page, marks, own):
            yield f"A mark in a sign-off box also reaches over page {page.number}, outside the sign-off boxes."
