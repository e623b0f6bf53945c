"""Recognizes event logs for a new record, and finds their behaviors and their observers."""

from collections import Counter
from collections.abc import Sequence
from posixpath import commonpath
from typing import Any

from ...common.sources import Source
from ...common.text import fold, id_key, number
from ...record.plan import Plan
from .. import words
from ..files.session_files import read_session_file
from ..pieces import DEEPEST, Piece
from ..propose.names import files_with_keys
from ..sheets.tables import Table
from .columns import STARTS, STATUSES, STOPS, VIDEO_LENGTHS, header_of, table_under

_CODES = ("behavior", "behaviour", "event", "code", "key")
_NOT_OF_EVENTS = ("unit", "item", "clip", "interval", "trial", "rating", "count", "score", "value")


def _headed(log: Table, names: Sequence[str]) -> list[int]:
    return [at for name in names for at in log.columns if words.plain_heading(log.title(at)) == name]


def as_a_log(piece: Piece) -> Table | None:
    """If it has a column of times and one of codes, and nothing of intervals."""
    header = header_of(piece.grid, _CODES)
    log = table_under(piece, header or 0)
    if not (_headed(log, STARTS) and _headed(log, _CODES)) or _headed(log, _NOT_OF_EVENTS):
        return None
    return None if any(cell[:1].isdigit() for cell in log.cells(_headed(log, _CODES)[0])) else log


def in_session_files(sources: Sequence[Source], *, are_a_whole_folder: bool) -> tuple[dict[str, Any], list[Table]]:
    """The record's data, and the logs. Reading them shows whether they are of that program. Raises Stopped."""
    program = "cometrics" if b'"Event History"' in sources[0].content else "datatracker"
    paths = [source.name for source in sources]
    file: str | list[str] = paths
    if are_a_whole_folder:
        folder = commonpath([path.rpartition("/")[0] for path in paths])
        is_shallow = all(path.removeprefix(folder).strip("/").count("/") < DEEPEST for path in paths)
        file = (folder or ".") if is_shallow else paths
    logs = [table_under(Piece(read_session_file(source, program), {}), 0) for source in sources]
    return {"layout": "events", "file": file, "exported_from": program}, logs


def _observer_column(log: Table) -> int | None:
    return next((at for at in log.columns if words.key_named(log.title(at)) == "observer"), None)


def data_of(logs: Sequence[Table], plan: Plan) -> dict[str, Any]:
    first, observers = logs[0], _observer_column(logs[0])
    paths = list(dict.fromkeys(log.grid.source.name for log in logs))
    data: dict[str, Any] = {"layout": "events", "file": paths[0] if len(paths) == 1 else paths}
    if len(paths) > 1 and (observers is None or not first.named("session")):
        data["file"] = files_with_keys(paths, plan, needs_observer=observers is None)
    data["behavior_column"] = first.reference(_headed(first, _CODES)[0])
    if observers is not None:
        data["observer_column"] = first.reference(observers)
    is_from_boris = any(map(first.named, VIDEO_LENGTHS)) and first.named("subject") and first.named("behavior")
    return data | ({"exported_from": "boris"} if is_from_boris else {})


def behaviors_in(logs: Sequence[Table]) -> list[dict[str, Any]]:
    """Points are counted, and episodes are timed."""
    found: dict[str, dict[str, Any]] = {}
    for log in logs:
        codes, start = _headed(log, _CODES)[0], _headed(log, STARTS)[0]
        stops = _headed(log, STOPS)
        lengths = [] if stops else _headed(log, ["duration"])
        for cells in (log.grid.rows[row] for row in log.rows if log.grid.rows[row][codes]):
            behavior = found.setdefault(id_key(cells[codes]), {"name": cells[codes], "recording": "count"})
            is_a_stop = any(STATUSES.get(fold(cell)) == "stop" for at, cell in enumerate(cells) if at != codes)
            has_lasted = any(number(cells[at]) or ":" in cells[at] for at in lengths)
            if is_a_stop or has_lasted or any(cells[at] not in ("", cells[start]) for at in stops):
                behavior["recording"] = "duration"
    return list(found.values())


def sessions_by_observer(logs: Sequence[Table]) -> Counter[str]:
    """Where a column names the observers."""
    watched = {
        (log.grid.rows[row][column], log.grid.name, *(log.grid.rows[row][at] for at in log.named("session")))
        for log in logs
        if (column := _observer_column(log)) is not None
        for row in log.rows
    }
    return Counter(sorted(name for name, *_ in watched if name))
