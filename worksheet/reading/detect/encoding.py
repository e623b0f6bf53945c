"""Names the cause where the record's accented names are in a text file, but in another encoding. It decodes nothing."""

from collections.abc import Iterator
from typing import Any

from ...common.stops import Stopped
from ...common.wording import Cell, say
from ...record.plan import Plan
from ..files.delimited import AS_MAC_ROMAN, NO_ENCODING
from ..files.grid import Grid

_NAMING_KEYS = ("data", "categories", "labels", "codes", "behaviors", "primary_observer", "answer_key", "exclusions")


def _accented(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from [] if value.isascii() else [value]
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _accented(each)


def refuse_another_encoding(grid: Grid, plan: Plan) -> None:
    """Raises Stopped."""
    names = list(_accented([plan.typed.get(key) for key in _NAMING_KEYS])) if grid.separator else []
    content, declared = grid.source.content.lower(), plan.data.encoding
    others, answer = (("utf_8", "cp1252"), NO_ENCODING) if declared else (("mac_roman",), AS_MAC_ROMAN)
    for name in names:
        is_in_the_bytes = any(name.encode(each, "replace").lower() in content for each in others)
        if is_in_the_bytes and not any(name.lower() in cell.lower() for row in grid.rows for cell in row):
            problem = say(
                "{name} is in this file, but its accents do not match, as the file is in another encoding.",
                name=Cell(name),
            )
            raise Stopped(
                "table_unreadable", grid.place(), problem, 'You can also save it again as "CSV UTF-8".', [answer]
            )
