"""Names of files and sheets that hold a pattern, such as sessions/{session}_{observer}.csv."""

import re
import unicodedata
from functools import cache

NAMED_KEYS = ("participant", "behavior", "session", "phase", "observer")
"""What a part of a name can stand for."""
MOST_OPEN_PARTS = 6
"""In one name. With more, trying every way to match a long name would take too long."""
_OPEN_PART = re.compile(rf"(\{{(?:{'|'.join(NAMED_KEYS)})\}}|\*+)", re.IGNORECASE)


class Ambiguous(Exception):
    """The name fits the pattern in two ways."""


def open_parts(text: str) -> list[str]:
    return _OPEN_PART.findall(text)


def keys_in(text: str) -> list[str]:
    return [part[1:-1].lower() for part in open_parts(text) if "*" not in part]


@cache
def _expression(pattern: str, repeat: str) -> re.Pattern[str]:
    parts, seen = [], set()
    for at, piece in enumerate(_OPEN_PART.split(unicodedata.normalize("NFC", pattern))):
        key = piece[1:-1].lower()
        if at % 2 == 0:
            parts.append(re.escape(piece))
        elif "*" in piece:
            parts.append(f"[^/]*{repeat}")
        else:
            parts.append(f"(?P={key})" if key in seen else f"(?P<{key}>[^/]+{repeat})")
            seen.add(key)
    return re.compile("".join(parts), re.IGNORECASE)


def match(pattern: str, name: str) -> dict[str, str] | None:
    """What each part of the name stands for. None where it does not fit."""
    name = unicodedata.normalize("NFC", name.strip())
    shortest, longest = (_expression(pattern, repeat).fullmatch(name) for repeat in ("?", ""))
    if shortest is None or longest is None:
        return None
    if shortest.groupdict() != longest.groupdict():
        raise Ambiguous
    return {key: text.strip() for key, text in shortest.groupdict().items()}
