"""Recognizes event logs, and finds their behaviors."""

from collections import Counter
from collections.abc import Mapping, Sequence
from posixpath import commonpath
from typing import Any

from ...common.sources import Source
from ...common.text import fold, id_key, number
from ..detect.header import ROWS_SEARCHED
from ..detect.structure import is_figure
from ..detect.words import DURATION_HEADINGS, START_HEADINGS, STOP_HEADINGS, UNIT_HEADINGS, VIDEO_HEADINGS, bare_heading
from ..files.session_files import read_session_file
from ..layouts.events import STATUSES
from ..pieces import DEEPEST
from ..sheet import Sheet

_CODE_HEADINGS = ("behavior", "behaviour", "event", "code", "key")
_NOT_OF_EVENTS = (
    *(name for name in UNIT_HEADINGS if name not in ("subject", "id")),
    "rating",
    "count",
    "score",
    "value",
)


def program_of(source: Source) -> str:
    """Of a session file. Reading it shows whether that is so."""
    return "cometrics" if b'"Event History"' in source.content else "datatracker"


def session_files_data(sources: Mapping[str, Source], are_whole_folders: bool) -> dict[str, Any]:
    paths = list(sources)
    folder = (
        commonpath([path.rpartition("/")[0] for path in paths])
        if len({path[0] == "/" for path in paths}) == 1
        else None
    )
    is_shallow = folder is not None and all(
        path.count("/") - folder.count("/") <= DEEPEST - (not folder) for path in paths
    )
    file = (folder or ".") if are_whole_folders and is_shallow else paths
    return {"layout": "events", "file": file, "exported_from": program_of(sources[paths[0]])}


def as_a_log(look: Sheet) -> Sheet | None:
    """The table under its own header, if it has a column of times and one of codes, and nothing of intervals."""
    for row, cells in enumerate(look.grid.rows[:ROWS_SEARCHED]):
        headings = set(map(bare_heading, cells))
        if headings.intersection(START_HEADINGS) and headings.intersection(_CODE_HEADINGS):
            log = Sheet.under_header(look.grid, row)
            codes = log.cells(code_column(log))
            return None if headings.intersection(_NOT_OF_EVENTS) or any(map(is_figure, codes)) else log
    return None


def code_column(log: Sheet) -> int:
    headings = list(map(bare_heading, log.headings))
    return next(headings.index(name) for name in _CODE_HEADINGS if name in headings)


def is_from_boris(log: Sheet) -> bool:
    headings = set(map(fold, log.headings))
    return bool(headings.intersection(VIDEO_HEADINGS)) and {"subject", "behavior"} <= headings


def behaviors_in(logs: Sequence[Sheet]) -> list[dict[str, Any]]:
    """One is timed if any of its rows has an end."""
    found: dict[str, dict[str, Any]] = {}
    for log in logs:
        headings = list(map(bare_heading, log.headings))
        starts, stops, lengths = (
            [at for at, name in enumerate(headings) if name in own]
            for own in (START_HEADINGS, STOP_HEADINGS, DURATION_HEADINGS)
        )
        codes = code_column(log)
        for cells in (log.grid.rows[row] for row in log.rows if log.grid.rows[row][codes]):
            own = found.setdefault(id_key(cells[codes]), {"name": cells[codes], "recording": "count"})
            has_a_stop_row = any(STATUSES.get(fold(cell)) == "stop" for at, cell in enumerate(cells) if at != codes)
            has_lasted = not stops and any(number(cells[at]) or ":" in cells[at] for at in lengths)
            if has_a_stop_row or has_lasted or any(cells[at] not in ("", cells[starts[0]]) for at in stops):
                own["recording"] = "duration"
    return list(found.values())


def sessions_by_observer(logs: Sequence[Sheet], heading: str) -> Counter[str]:
    """Where a column names the observers."""
    watched = {
        (log.grid.rows[row][at], number, tuple(log.grid.rows[row][each] for each in log.named("session")))
        for number, log in enumerate(logs)
        for at in log.named(heading)
        for row in log.rows
    }
    return Counter(sorted(name for name, _, _ in watched if name))


def session_file_logs(sources: Mapping[str, Source], program: str) -> list[Sheet]:
    return [Sheet.under_header(read_session_file(source, program), 0) for source in sources.values()]
