"""Text as it stands on a page."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import pikepdf

from ...archive.pdf_objects import numbers
from .fonts import Font
from .geometry import Clip, Colour, Rect, Shape

# In ems.
CAP_HEIGHT = 0.66
WORD_GAP = 0.15
TIGHTEST_KERNING = -0.25


@dataclass(slots=True)
class Run:
    """A piece of text on one line, in one font."""

    text: str
    bounds: Rect
    """From its baseline to the top of its capitals."""
    size: float
    colour: Colour | None
    clip: Clip
    is_genuine: bool
    is_distorted: bool
    """Whether it is mirrored, slanted, squeezed, or set on top of itself."""
    block: int
    """Runs of one block that follow each other on a line are one text."""
    lefts: list[float]
    """Where each character starts."""


Item = Run | Shape


class SetLine(NamedTuple):
    """Lengths are in ems, from where the line starts."""

    text: str
    starts: list[float]
    reach: tuple[float, float]
    """Of its ink."""
    advance: float
    is_genuine: bool
    is_crowded: bool


def set_line(pieces: Iterable[object], font: Font, settings: Mapping[str, float]) -> SetLine:
    """A piece is a string of glyphs, or a step back in thousandths of an em."""
    size = settings["Tf"] or 1
    text: list[str] = []
    starts: list[float] = []
    inked: list[float] = []
    at = last_end = 0.0
    is_genuine, is_crowded = True, False
    for piece in pieces:
        if not isinstance(piece, pikepdf.String):
            at -= numbers([piece])[0] / 1000
            continue
        for glyph in font.glyphs(bytes(piece)):
            if glyph.width:  # an accent has none, and is placed on its letter
                spaced = f" {glyph.text}" if at - last_end > WORD_GAP else glyph.text
                is_crowded |= at - last_end < TIGHTEST_KERNING
                last_end = at + glyph.width
            else:
                spaced = glyph.text
            text.append(spaced)
            starts += [at] * len(spaced)
            is_space = glyph.text.isspace()
            if not (is_space and glyph.is_genuine):  # another font can call any glyph a space
                inked += [at, at + glyph.width]
                is_genuine &= glyph.is_genuine
            at += glyph.width + (settings["Tc"] + (settings["Tw"] if is_space and not font.is_composite else 0)) / size
    return SetLine("".join(text), starts, (min(inked, default=0), max(inked, default=0)), at, is_genuine, is_crowded)


def text_of(items: Iterable[Item]) -> str:
    """With a line break between two runs, unless the second goes straight on from the first."""
    parts, last = [], None
    for run in (item for item in items if isinstance(item, Run)):
        parts.append(run.text if last is None else joint(last, run) + run.text)
        last = run
    return "".join(parts)


def joint(first: Run, second: Run) -> str:
    """A chart's text is drawn a letter at a time."""
    gap = second.bounds.left - first.bounds.right
    if first.block != second.block or abs(first.bounds.bottom - second.bounds.bottom) > 1:
        return "\n"
    return "" if abs(gap) < WORD_GAP * second.size else " "
