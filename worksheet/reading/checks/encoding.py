"""Names the cause where the accented names in a text file are in another encoding than it was read in."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import Any

from ...common.limits import MAX_NAME_LENGTH
from ...common.stops import Stop
from ...common.wording import Cell, say
from ...record.plan import Plan
from ..files.delimited import AS_MAC_ROMAN, NO_ENCODING
from ..pieces import Piece

_NAMING_KEYS = ("data", "categories", "labels", "codes", "behaviors", "primary_observer", "answer_key", "exclusions")
_GARBLED = re.compile("[a-z][ŽŠŒŸ‡ˆ‰‹˜‘]|[A-Z][Ž‡Ÿ][a-z]")  # noqa: RUF001
"""As Windows reads Mac Roman's commonest accents, in JosŽ or MŸller."""


def _accented(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from [] if value.isascii() else [value]
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _accented(each)


def _is_in(content: bytes, name: str, encoding: str) -> bool:
    with contextlib.suppress(UnicodeError):
        return name.lower() in content.decode(encoding).lower()
    return False


def another_encoding(pieces: Sequence[Piece], plan: Plan) -> Iterator[Stop]:
    names = [name for name in _accented([plan.typed.get(key) for key in _NAMING_KEYS]) if len(name) <= MAX_NAME_LENGTH]
    declared = plan.data.encoding
    others, answer = (("utf_8", "cp1252"), NO_ENCODING) if declared else (("mac_roman",), AS_MAC_ROMAN)
    for grid in (piece.grid for piece in pieces if piece.grid.separator):
        if not declared and _is_in(grid.source.content, "", "utf_8"):
            continue  # Mac Roman with accents is as good as never valid UTF-8
        garbled = (text for text in grid.texts if not declared and _GARBLED.search(text[:MAX_NAME_LENGTH]))
        for name in (*names, *(text.encode("cp1252", "replace").decode("mac_roman") for text in garbled)):
            is_in_the_bytes = any(_is_in(grid.source.content, name, each) for each in others)
            if is_in_the_bytes and not any(name.lower() in text.lower() for text in grid.texts):
                problem = say(
                    "{name} is in this file, but its accents do not match, as the file is in another encoding.",
                    name=Cell(name),
                )
                yield Stop(
                    "table_unreadable", grid.place(), problem, 'You can also save it again as "CSV UTF-8".', [answer]
                )
                return
