"""A generous estimate of how wide text is, for charts and tables that must be sized before layout."""

import unicodedata

from ..common.text import tidy


def _ems(character: str) -> float:
    if not character.isascii():
        return 1.05 if unicodedata.east_asian_width(character) in "WF" else 0.75
    if character in " .,:;'|!iljI":
        return 0.28
    if character in "frt-()/":
        return 0.36
    return 0.88 if character in "MWmw@%" else 0.68 if character.isupper() else 0.54


def width_of(text: str, size: float) -> float:
    return size * sum(map(_ems, text))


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
