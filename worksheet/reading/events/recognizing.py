"""Recognizes event logs for a new record, and finds their behaviors and their observers."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from posixpath import commonpath
from typing import Any

from ...common.sources import Source
from ...common.text import fold, id_key, number
from ...record.parts import SessionData
from ...record.plan import Plan
from .. import words
from ..files.session_files import read_session_file
from ..pieces import DEEPEST, Piece
from ..propose.names import files_with_keys
from ..sheets.tables import Table
from .columns import (
    OBSERVATION_ID,
    STARTS,
    STATUSES,
    STOPS,
    about_the_session,
    column_of,
    header_of,
    table_under,
    take,
    times_of_boris,
)

_CODES = ("behavior", "behaviour", "event", "code", "key")
_NOT_OF_EVENTS = ("unit", "item", "clip", "interval", "trial", "rating", "count")


def _headed(log: Table, names: Sequence[str]) -> list[int]:
    return [at for name in names for at in log.columns if words.plain_heading(log.title(at)) == name]


def as_a_log(piece: Piece, data: SessionData) -> Table:
    """With the columns that the user has named, or else those with the usual headings."""
    log = table_under(piece, header_of(piece.grid, [*_CODES, data.time_column, data.behavior_column]) or 0)
    declared = {
        "start": data.time_column,
        "stop": data.stop_column,
        "behavior": data.behavior_column,
        "observer": data.observer_column,
    }
    usual = {"start": _headed(log, STARTS), "stop": _headed(log, STOPS), "behavior": _headed(log, _CODES)}
    if of_boris := times_of_boris(log):
        usual |= {"stop": []} | {role: [column] for role, column in of_boris.items()}
    usual["observer"] = [at for at in log.columns if words.key_named(log.title(at)) == "observer"]
    spoken_for = {at for name in (*data.ignore_columns, *data.declared_headings()) for at in log.named(name)}
    for role, name in declared.items():
        columns = log.named(name) if name else [at for at in usual[role] if at not in spoken_for]
        take(log, role, next(iter(columns), None))
    return log


def _has_observers_across(log: Table) -> bool:
    """Two people's columns that share a score. Under "Scorer" and "Therapist" may stand names instead."""
    people = (at for at in log.columns if words.is_someone(log.title(at)) and not words.is_a_key_word(log.title(at)))
    scores = ({cell for cell in set(log.cells(at)) if cell and not words.is_someone(cell)} for at in people)
    return any(one & other for one, other in combinations(scores, 2))


def looks_like_a_log(log: Table) -> bool:
    """Whether it has a column of times and one of codes, and nothing of intervals."""
    codes = column_of(log, "behavior")
    amounts = [title for title in map(log.title, log.columns) if words.has(title, "amounts")]
    is_of_scores = _headed(log, _NOT_OF_EVENTS) or len(amounts) > 1 or _has_observers_across(log)
    if codes is None or "start" not in log.places or (is_of_scores and not times_of_boris(log)):
        return False
    times = log.cells(column_of(log, "start") or 0)
    if _headed(log, ("score", "value")) and len(set(times)) <= 0.6 * len(times):  # the observers scored set moments
        return False
    return not any(cell[:1].isdigit() for cell in log.cells(codes))


def in_session_files(sources: Sequence[Source], *, are_a_whole_folder: bool) -> tuple[dict[str, Any], list[Table]]:
    """The record's data, and the logs. Reading them shows whether they are of that program. Raises Stopped."""
    program = "cometrics" if b'"Event History"' in sources[0].content else "datatracker"
    paths = [source.name for source in sources]
    file: str | list[str] = paths
    if are_a_whole_folder:
        folder = commonpath([path.rpartition("/")[0] for path in paths])
        is_shallow = all(path.removeprefix(folder).strip("/").count("/") < DEEPEST for path in paths)
        file = (folder or ".") if is_shallow else paths
    logs = [
        as_a_log(Piece(read_session_file(source, program), {}), SessionData.model_construct()) for source in sources
    ]
    return {"layout": "events", "file": file, "exported_from": program}, logs


def data_of(logs: Sequence[Table], plan: Plan) -> dict[str, Any]:
    first, observers = logs[0], column_of(logs[0], "observer")
    paths = list(dict.fromkeys(log.grid.source.name for log in logs))
    data: dict[str, Any] = {"layout": "events", "file": paths[0] if len(paths) == 1 else paths}
    if len(paths) > 1 and (observers is None or not first.named("session")):
        data["file"] = files_with_keys(paths, plan, needs_observer=observers is None)
    if (codes := column_of(first, "behavior")) is not None:
        data["behavior_column"] = first.reference(codes)
    if observers is not None:
        data["observer_column"] = first.reference(observers)
    if words.has(first.title(column_of(first, "start") or 0), "milliseconds"):
        data["plain_numbers"] = "milliseconds"
    for column in () if times_of_boris(first) else first.spare:
        if (key := about_the_session(first, column)) and any(first.cells(column)):
            data[key] = first.reference(column)
    if times_of_boris(first):
        data["exported_from"] = "boris"
        has_many = any(len(set(log.cells(at))) > 1 for log in logs for at in log.named(OBSERVATION_ID))
        if has_many and len(paths) > 1 and observers is None and "session" not in str(data["file"]).lower():
            data["session_column"] = OBSERVATION_ID
    return data


def _is_of_an_episode(log: Table, row: int, lengths: Sequence[int]) -> bool:
    cells = log.grid.rows[row]
    codes, start, stop = (column_of(log, role) for role in ("behavior", "start", "stop"))
    if any(STATUSES.get(fold(cell)) == "stop" for at, cell in enumerate(cells) if at != codes):
        return True
    if start is None or stop is None:
        return any(number(cells[at]) or ":" in cells[at] for at in lengths)
    return cells[stop] not in ("", cells[start])


def behaviors_in(logs: Sequence[Table]) -> list[dict[str, Any]]:
    """Points are counted, and episodes are timed. One with no name is the only one."""
    found: dict[str, dict[str, Any]] = {}
    for log in logs:
        codes, lengths = column_of(log, "behavior"), _headed(log, ["duration"])
        for row in log.rows:
            name = log.piece.given.get("behavior") if codes is None else log.grid.rows[row][codes]
            if name != "":
                behavior = found.setdefault(id_key(name or ""), {"name": name, "recording": "count"})
                if behavior["recording"] == "count" and _is_of_an_episode(log, row, lengths):
                    behavior["recording"] = "duration"
    return [each for each in found.values() if each["name"] or len(found) == 1]


def sessions_by_observer(logs: Sequence[Table]) -> Counter[str]:
    """Where a column names the observers."""
    watched = {
        (log.grid.rows[row][column], log.grid.name, *(log.grid.rows[row][at] for at in log.named("session")))
        for log in logs
        if (column := column_of(log, "observer")) is not None
        for row in log.rows
    }
    return Counter(sorted(name for name, *_ in watched if name))
