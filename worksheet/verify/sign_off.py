"""The sign-off boxes, found on the page itself, and the marks that may stand in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..archive.formats import BOX_LABEL, LARGEST_BOX, LONGEST_NAME_IN_A_BOX, SIGNERS
from ..common.text import fragments, quoted, shorten
from ..record.base import Record
from .pdf.geometry import Rect, Shape
from .pdf.pages import Mark, Page
from .pdf.runs import text_of

OVERHANG = 24
"""Points by which a signature may reach out of its box, where nothing else stands."""


@dataclass
class Box:
    signer: str
    page: int
    bounds: Rect
    marks: list[Mark] = field(default_factory=list)

    @property
    def added_text(self) -> str:
        return " ".join(" ".join(mark.text for mark in self.marks).split())


def _holds_only_its_labels(text: str, signer: str, name: str | None) -> bool:
    words = " ".join(text.split())
    if not (words.startswith(signer) and words.endswith(BOX_LABEL)):
        return False
    shown = words.removeprefix(signer).removesuffix(BOX_LABEL)
    if name is None:
        return len(shown) <= 2 * LONGEST_NAME_IN_A_BOX
    return sorted("".join(fragments(shown))) == sorted("".join(fragments(shorten(name, LONGEST_NAME_IN_A_BOX))))


def find_boxes(pages: Sequence[Page], record: Record | None) -> list[Box]:
    """A box is a frame of the usual size that holds its own labels and no other text."""
    boxes: dict[str, Box] = {}
    for index, page in enumerate(pages):
        for label in (run for run in page.runs if run.text.strip() == BOX_LABEL):
            frames = [item.bounds for item in page.drawn if isinstance(item, Shape) and item.bounds.holds(label.bounds)]
            for frame in sorted(frames, key=lambda rect: rect.top - rect.bottom):
                is_small = frame.right - frame.left <= LARGEST_BOX[0] and frame.top - frame.bottom <= LARGEST_BOX[1]
                text = text_of(run for run in page.runs if run.bounds.meets(frame))
                for signer in SIGNERS:
                    if is_small and _holds_only_its_labels(text, signer, getattr(record, signer.lower(), None)):
                        boxes.setdefault(signer, Box(signer, index, frame))
    return list(boxes.values())


def _covers_anything(area: Rect, page: Page, boxes: Sequence[Box]) -> bool:
    others = (item for item in page.drawn if not any(box.bounds.grown(1).holds(item.bounds) for box in boxes))
    return any(item.touches(area) if isinstance(item, Shape) else item.bounds.meets(area) for item in others)


def _box_of(mark: Mark, page: Page, boxes: Sequence[Box]) -> Box | None:
    for box in sorted(boxes, key=lambda box: -sum(box.bounds.within(area).area for area in mark.areas)):
        is_near = all(box.bounds.grown(OVERHANG).holds(area) for area in mark.areas)
        if is_near and not mark.can_act and not any(_covers_anything(area, page, boxes) for area in mark.areas):
            return box
    return None


def place_marks(pages: Sequence[Page], boxes: Sequence[Box]) -> list[str]:
    """Gives each box its marks, and words for those that belong to none."""
    differences: dict[tuple[int, str], list[str]] = {}
    for index, page in enumerate(pages):
        on_page = [box for box in boxes if box.page == index]
        for mark in page.marks:
            if box := _box_of(mark, page, on_page):
                box.marks.append(mark)
            else:
                differences.setdefault((index + 1, mark.name), []).append(mark.text)
    return [_outside(number, name, " ".join(" ".join(texts).split())) for (number, name), texts in differences.items()]


def _outside(number: int, name: str, text: str) -> str:
    what = "Text" if name == "text" else f"A {name}"
    words = f": {quoted(text)}" if text else ""
    return f"{what} was added to page {number}, outside the sign-off boxes{words}."
