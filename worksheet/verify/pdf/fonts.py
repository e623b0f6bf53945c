"""What a font's glyphs say. A PDF can claim anything of a glyph, so the report's own fonts go by their outlines."""

import io
import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

import pikepdf
from fontTools.ttLib import TTFont

from ...archive.pdf_objects import Damaged, array, dictionary, numbers, stream
from ...common.text import visible
from ...display.measure import REGULAR, SEMIBOLD

UNKNOWN = "\N{REPLACEMENT CHARACTER}"
LAST_CODE = 0xFFFF
_HEX = re.compile(r"<([0-9a-fA-F]*)>")
logging.getLogger("fontTools").setLevel(logging.CRITICAL)


class Glyph(NamedTuple):
    text: str
    width: float
    """In ems."""
    is_genuine: bool
    """Whether it is the report's own font's, so that it looks like its text."""


class Outlines:
    def __init__(self, content: bytes) -> None:
        self._font = TTFont(io.BytesIO(content), lazy=True)
        # Glyphs go by number. Working out their names would take most of the time.
        self._font.setGlyphOrder([str(number) for number in range(self._font["maxp"].numGlyphs)])

    def of(self, number: int) -> object:
        glyphs = self._font["glyf"]
        points, ends, flags = glyphs[str(number)].getCoordinates(glyphs)
        return list(points), list(ends), [flag & 1 for flag in flags], self._font["hmtx"][str(number)]

    def width(self, number: int) -> float:
        return float(self._font["hmtx"][str(number)][0] / self._font["head"].unitsPerEm)

    @cached_property
    def em(self) -> int:
        return int(self._font["head"].unitsPerEm)

    @cached_property
    def characters(self) -> dict[int, str]:
        """All that each glyph stands for, the plainest first."""
        found: defaultdict[int, str] = defaultdict(str)
        for code, number in sorted(self._font.getBestCmap().items()):
            found[int(number)] += chr(code)
        return dict(found)


@cache
def _own_font(is_semibold: bool) -> Outlines:
    return Outlines((SEMIBOLD if is_semibold else REGULAR).read_bytes())


@cache
def _own_outline(is_semibold: bool, number: int) -> object:
    return _own_font(is_semibold).of(number)


def needs_another_font(text: str) -> bool:
    """Whether the report's own font lacks any of these characters."""
    own = set("".join(_own_font(False).characters.values()))
    return any(not character.isspace() for character in set(visible(text)) - own)


def _claimed_texts(font: pikepdf.Object) -> dict[int, str]:
    def text(digits: str) -> str:
        return bytes.fromhex(digits[: len(digits) // 4 * 4]).decode("utf-16-be", "replace")

    cmap = font.get("/ToUnicode")
    source = cmap.read_bytes().decode("latin-1") if isinstance(cmap, pikepdf.Stream) else ""
    texts: dict[int, str] = {}
    for block in source.split("beginbfchar")[1:]:
        codes = _HEX.findall(block.partition("endbfchar")[0])
        texts |= {int(code or "0", 16): text(meaning) for code, meaning in zip(codes[::2], codes[1::2], strict=False)}
    for block in source.split("beginbfrange")[1:]:
        for first, last, start in re.findall(
            r"<([\da-f]+)>\s*<([\da-f]+)>\s*<([\da-f]{4})>", block.partition("endbfrange")[0].lower()
        ):
            for step in range(min(int(last, 16) - int(first, 16) + 1, 256)):
                texts[int(first, 16) + step] = text(f"{min(int(start, 16) + step, LAST_CODE):04x}")
    return texts


def _widths(font: pikepdf.Object, is_composite: bool) -> dict[int, float]:
    if not is_composite:
        (first,) = numbers([font.get("/FirstChar", 0)])
        return dict(enumerate(numbers(array(font.get("/Widths"))), int(first)))
    widths: dict[int, float] = {}
    entries, given = array(font.get("/W")), 0
    while len(entries) > 1:
        if isinstance(entries[1], pikepdf.Array):
            more = dict(enumerate(numbers(array(entries[1])), int(numbers(entries[:1])[0])))
            del entries[:2]
        else:
            first, last, width = numbers(entries[:3], 3)
            more = dict.fromkeys(range(int(first), int(min(last, first + LAST_CODE)) + 1), width)
            del entries[:3]
        widths |= more
        given += len(more)
        if given > 2 * LAST_CODE:
            raise Damaged
    return widths


class Font:
    def __init__(self, font: pikepdf.Object) -> None:
        self.is_composite = font.get("/Subtype") == "/Type0"
        inner = dictionary(next(iter(array(font.get("/DescendantFonts"))), None)) if self.is_composite else font
        self._texts, self._widths = _claimed_texts(font), _widths(inner, self.is_composite)
        (self._usual_width,) = numbers([inner.get("/DW", 1000 if self.is_composite else 600)])
        self._is_semibold = "Semi" in str(font.get("/BaseFont"))
        program = dictionary(inner.get("/FontDescriptor")).get("/FontFile2")
        goes_by_number = (
            font.get("/Encoding") == "/Identity-H" and str(inner.get("/CIDToGIDMap", "/Identity")) == "/Identity"
        )
        is_named_ours = "Worksheet-Sans" in str(font.get("/BaseFont"))
        self._program = (
            stream(program).read_bytes() if program is not None and goes_by_number and is_named_ours else b""
        )
        self._glyphs: dict[int, Glyph] = {}

    @cached_property
    def _outlines(self) -> Outlines:
        return Outlines(self._program)

    def _is_genuine(self, code: int) -> bool:
        try:
            is_to_scale = self._outlines.em == _own_font(self._is_semibold).em
            return is_to_scale and self._outlines.of(code) == _own_outline(self._is_semibold, code)
        except Exception:  # a damaged font can fail anywhere in fontTools
            return False

    def _glyph(self, code: int) -> Glyph:
        claimed = self._texts.get(code, UNKNOWN if self.is_composite else bytes([code]).decode("cp1252", "replace"))
        width = self._widths.get(code, self._usual_width) / 1000
        if not self._program:
            return Glyph(claimed, width, False)
        own = _own_font(self._is_semibold)
        if not self._is_genuine(code) or abs(width - own.width(code)) > 0.01:
            return Glyph(UNKNOWN, width, False)
        meanings = own.characters.get(code, "")
        return Glyph(
            claimed if not meanings or (len(claimed) == 1 and claimed in meanings) else meanings[0], width, True
        )

    def glyphs(self, shown: bytes) -> Iterator[Glyph]:
        codes = (int.from_bytes(shown[at : at + 2]) for at in range(0, len(shown), 2)) if self.is_composite else shown
        for code in codes:
            if code not in self._glyphs:
                self._glyphs[code] = self._glyph(code)
            yield self._glyphs[code]
