"""Can a reader see each character that a page claims to hold? The seal has no say in this.

The claimed characters are set again, in the report's own font, and held against what the page really shows of them.
One that is covered, faint, cut off, or drawn in a font that was tampered with, does not match.
"""

import struct
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import compress, groupby

import numpy as np
from numpy.typing import NDArray

from ..display.measure import REGULAR, SEMIBOLD
from ..statement.claims import is_an_ornament
from .viewer import Character, Picture, View, hiding, opened, picture_of, text_of

SCALES = (1.73, 2.41)
"""In pixels to a point. A character may land on the edge of a pixel by chance, but not at both."""
SMALLEST_TYPE = 5
"""In points. A report's smallest is a subscript of about 6."""
LEAST_CONTRAST = 0.45
"""Of the whole range from black to white. A report's faintest text has 0.6."""
MOST_ASTRAY = 0.003
"""Of a character's ink."""
NEIGHBOURS = 3
"""So many characters on either side may share a place with one, as in a ligature or with an accent."""
FAINT = 40
"""In shades. A line that differs this little from the paper cannot change how text on it reads."""
_CODES = {chr(code): code for code in range(33, 127)} | {"✓": 1, "▼": 2, "◆": 3}
_FONTS = "".join(
    f"/F{number}<</Type/Font/Subtype/TrueType/BaseFont/F{number}/FontDescriptor<</Flags 32/FontFile2 {number} 0 R>>"
    "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/uni2713/triagdn/uni25C6]>>>>"
    for number in (5, 6)
)


def _stream(number: int, content: bytes) -> bytes:
    return f"{number} 0 obj<</Length {len(content)}>>stream\n".encode() + content + b"\nendstream endobj\n"


def _without_hints(font: bytes) -> bytes:
    """As a report embeds it. Its first program is replaced by one that switches them off."""
    entry, switch_off = font.index(b"prep"), b"\xb1\x01\x01\x8e"
    return font[: entry + 8] + struct.pack(">II", len(font), len(switch_off)) + font[entry + 16 :] + switch_off


@cache
def _font_files() -> bytes:
    return _stream(5, _without_hints(REGULAR.read_bytes())) + _stream(6, _without_hints(SEMIBOLD.read_bytes()))


def _drawing(characters: Sequence[Character]) -> bytes:
    return "".join(
        f"BT/F{5 + each.is_bold} {each.size:.4f} Tf {each.x:.4f} {each.y:.4f} Td<{_CODES[each.text]:02x}>Tj ET\n"
        for each in characters
    ).encode()


def _set_again(characters: Sequence[Character], view: View, scale: float) -> Picture:
    """How much ink each pixel has."""
    page = f"/Type/Page/Parent 2 0 R/MediaBox[0 0 {view.width} {view.height}]/Resources<</Font<<{_FONTS}>>>>"
    parts = [
        b"%PDF-1.7\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n",
        f"3 0 obj<<{page}/Contents 4 0 R>>endobj\n".encode(),
        _stream(4, _drawing(characters)),
        _font_files(),
        b"trailer<</Root 1 0 R>>",
    ]
    with opened(b"".join(parts)) as document:
        return 255 - picture_of(document[0], scale)


def _owners(boxes: NDArray[np.float64], shape: tuple[int, ...]) -> NDArray[np.signedinteger]:
    """For each pixel, the number of the smallest box that reaches it, or -1. The boxes are in pixels."""
    owners = np.full(shape, -1, dtype=np.min_scalar_type(-len(boxes) - 1))
    edges = np.nan_to_num(boxes).clip(0, max(shape)).astype(int).tolist()
    for at in np.argsort(-(boxes[:, 2:] - boxes[:, :2]).prod(axis=1)).tolist():
        left, bottom, right, top = edges[at]
        owners[bottom : top + 1, left : right + 1] = at
    return owners


def _has_its_own_shape(characters: Sequence[Character]) -> list[bool]:
    """Not so the letters of a ligature, which share a place, nor one under an accent or on its side."""
    places = [(each.x, each.y) for each in characters]
    accented = [unicodedata.category(each.text) == "Mn" for each in characters[1:]]
    # In a line that runs leftward, pdfium mirrors brackets and spells out an ellipsis.
    runs_leftward = any(unicodedata.bidirectional(each.text) in ("R", "AL") for each in characters)
    own = _CODES.keys() - set("()[]{}<>" * runs_leftward)
    neighbours = zip(characters, places, [None, *places], [*places[1:], None], [*accented, False], strict=False)
    return [
        each.text in own
        and not (is_accented or each.is_turned)
        and not (each.text in "fitl." and place in (before, after))
        for each, place, before, after, is_accented in neighbours
    ]


def _misdrawn(
    boxes: NDArray[np.float64], is_plain: NDArray[np.bool_], ink: Picture, shown: Picture
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Those of which a reader sees next to nothing, and those of which they see something else than their shape."""
    owners = _owners(boxes, ink.shape)
    owned = np.flatnonzero(owners >= 0)
    is_near_another_shape = _owners(boxes[~is_plain] + [-1, -1, 1, 1], ink.shape).take(owned) >= 0
    nudged = np.array([ink.take(owned + step, mode="clip") for step in (-1, 0, 1)])
    whose, ink, shown = owners.take(owned).astype(int), ink.take(owned), np.abs(shown.take(owned))
    area, expected, seen = (np.bincount(whose, each, len(boxes)) for each in (None, ink, shown))
    contrast = np.maximum(LEAST_CONTRAST, seen / np.maximum(expected, 1))
    nudged = nudged * contrast[whose]  # pdfium places a chart's labels only to the pixel
    too_much = (shown - nudged.max(axis=0)) * ~is_near_another_shape
    astray = np.bincount(whose, (np.maximum(nudged.min(axis=0) - shown, too_much) - FAINT).clip(0), len(boxes))
    is_faint = np.bincount(whose, shown > 2 * FAINT, len(boxes)) == 0
    is_hidden = (area > 0) & np.where(is_plain, seen <= 0.8 * LEAST_CONTRAST * expected, is_faint)
    return is_hidden, is_plain & (astray > MOST_ASTRAY * contrast * expected)


def _crossed(boxes: NDArray[np.float64], backdrop: Picture) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Those whose middle has a drawing behind it, and those whose middle another character's reaches."""
    inward = (boxes[:, 2:] - boxes[:, :2]) / 4
    owners = _owners(boxes + np.hstack([inward, -inward]), backdrop.shape)
    x, y = ((boxes[:, :2] + boxes[:, 2:]) / 2).clip(0, np.array(backdrop.shape[::-1]) - 1).astype(int).T
    owned = np.flatnonzero(owners >= 0)
    whose = owners.take(owned)
    is_uneven = np.abs(backdrop.take(owned) - backdrop[y, x][whose]) > FAINT
    is_overprinted = np.abs(owners[y, x] - np.arange(len(boxes))) > NEIGHBOURS
    is_overprinted[owners[y, x][is_overprinted]] = True
    return np.bincount(whose, is_uneven, len(boxes)) > 0, is_overprinted


def _why_unseen(characters: Sequence[Character], view: View, scale: float) -> tuple[NDArray[np.str_], Picture]:
    """For each character the reason, if any. And the page without its text."""
    page = picture_of(view.page, scale)
    with hiding(view.texts):
        backdrop = picture_of(view.page, scale)
    is_plain = np.array(_has_its_own_shape(characters), dtype=bool)
    ink = _set_again(list(compress(characters, is_plain)), view, scale)
    boxes = np.array([each.box for each in characters]).reshape(-1, 4) * scale
    is_hidden, is_misshapen = _misdrawn(boxes, is_plain, ink, page - backdrop)
    is_crossed, is_overprinted = _crossed(boxes, backdrop)
    reasons = {
        "is off the page": ((boxes < 0) | (boxes > page.shape[::-1] * 2)).any(axis=1),
        "is too small to read": np.array([each.size < SMALLEST_TYPE for each in characters], dtype=bool),
        "is covered, hidden or too faint to read": is_hidden,
        "has other marks running through it": is_crossed,
        "has other text over it": is_overprinted & is_plain,
        "is partly covered, or is not in the report's own type": is_misshapen,
    }
    may_be_a_picture = np.array([is_an_ornament(each.text) for each in characters], dtype=bool)
    return np.select([may_be_a_picture, *reasons.values()], ["", *reasons], ""), backdrop


def unseen_text(every: Sequence[Character], view: View) -> tuple[dict[str, list[str]], Picture]:
    """By the reason, the words that a reader would not see as they are. And the page without its text."""
    characters = [each for each in every if each.text != " " and not each.box.is_empty]
    reasons, backdrop = _why_unseen(characters, view, SCALES[0])
    unseen = {each: str(reason) for each, reason in zip(characters, reasons, strict=True) if reason}
    if unseen:
        low, high = min(each.box.bottom for each in unseen), max(each.box.top for each in unseen)
        nearby = [each for each in characters if each.box.top > low - each.size and each.box.bottom < high + each.size]
        seen = set(compress(nearby, _why_unseen(nearby, view, SCALES[1])[0] == ""))
        unseen = {each: reason for each, reason in unseen.items() if each not in seen}
    found: dict[str, list[str]] = {}
    for _, word in groupby(every if unseen else (), key=lambda each: each.text == " "):
        letters = list(word)
        for reason in dict.fromkeys(filter(None, map(unseen.get, letters))):
            found.setdefault(reason, []).append(text_of(letters))
    return found, backdrop
