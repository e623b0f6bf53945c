"""How wide text is, for charts and tables that must be sized before layout."""

from functools import cache
from pathlib import Path

import font_source_sans_pro

from ..common.text import tidy

FONT_FOLDER = Path(font_source_sans_pro.font_directory)
REGULAR, SEMIBOLD = FONT_FOLDER / "SourceSansPro-Regular.ttf", FONT_FOLDER / "SourceSansPro-Semibold.ttf"
OTHER_FONTS_EMS = 1.05
"""For a character that the report's font lacks: as wide as another font is likely to make it."""


@cache
def _ems() -> dict[str, float]:
    """Of the wider of the two weights."""
    from fontTools.ttLib import TTFont  # only drawing needs it

    font = TTFont(SEMIBOLD, lazy=True)
    # Glyphs go by number. Working out their names would take most of the time.
    font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
    widths, em = font["hmtx"], font["head"].unitsPerEm
    return {chr(code): widths[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def width_of(text: str, size: float) -> float:
    ems = _ems()
    return size * sum(ems.get(character, OTHER_FONTS_EMS) for character in text)


def fitted(text: str, room: float, size: float) -> str:
    """The text, cut in the middle where it would not fit, as labels often differ only at one end."""
    text = tidy(text)
    if width_of(text, size) <= room:
        return text
    for kept in range(min(len(text), int(room / size * 4)), 0, -1):
        cut = f"{text[: kept - kept // 3].rstrip()}…{text[len(text) - kept // 3 :].lstrip()}"
        if width_of(cut, size) <= room:
            return cut
    return ""
