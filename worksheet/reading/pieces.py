"""The files and sheets that a record names, by a pattern or one by one, each with what its name says of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from ..common.limits import MAX_EVENTS, MAX_FILES, MAX_TABLE_BYTES
from ..common.sources import Files, Source
from ..common.stops import Place, Stop, Stopped, too_large
from ..common.text import file_name, id_key, identifier, listed, natural_key, quoted
from ..common.wording import Answer, say
from ..record.files import FilePart
from ..record.patterns import NAMED_KEYS, Ambiguous, match, open_parts
from ..record.plan import Plan
from .detect import doubt_sheet
from .detect.events import doubt_event_rows, propose_event_roles
from .detect.header import find_table, is_stacked, open_grid
from .detect.roles import propose
from .files.grid import Grid
from .files.session_files import PROGRAMS, is_named_as_a_session_file, read_session_file
from .files.workbook import is_workbook, read_tabs
from .sheet import Sheet

TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
SETTINGS_FILE = "settings.json"
DEEPEST = 4
_OWN_ENDINGS = (".yaml", ".yml", ".pdf", ".html")


@dataclass
class Piece:
    grid: Grid
    given: dict[str, str]


@dataclass
class Found:
    pieces: list[Piece] = field(default_factory=list)
    not_read: list[str] = field(default_factory=list)
    stops: list[Stop] = field(default_factory=list)


def _meaning(pattern: str, name: str, place: Place) -> dict[str, str] | None:
    try:
        return match(pattern, name)
    except Ambiguous:
        problem = f"This name fits the pattern {quoted(pattern)} in two ways, as one of its parts holds a separator."
        advice = say("Rename it, or list each file with what it holds under {data.file}.")
        raise Stopped("columns", place, problem, advice) from None


def matching_files(path: str, files: Files) -> tuple[dict[str, dict[str, str]], list[str]]:
    """Each file that fits, with what its name says; and the others of the same kind beside them."""
    if not open_parts(path):
        return {path: {}}, []
    pattern = path.replace("\\", "/")
    beside = files.under([None if open_parts(folder) else folder for folder in pattern.split("/")[:-1]])
    meanings = {name: _meaning(pattern, name, Place(file_name(name))) for name in sorted(beside, key=natural_key)}
    fitting = {
        name: given for name, given in meanings.items() if given is not None and not name.lower().endswith(_OWN_ENDINGS)
    }
    if not fitting:
        advice = "Check its spelling and its ending. Paths in a record start from the record's folder."
        raise Stopped("table_unreadable", Place(path), "No file fits this pattern.", advice)
    if len(fitting) > MAX_FILES:
        raise too_large(Place(path), f"{MAX_FILES:,} files")
    kinds = {*TABLE_ENDINGS, *(PurePosixPath(name).suffix.lower() for name in fitting)}
    return fitting, [
        file_name(name) for name in meanings if name not in fitting and name.lower().endswith(tuple(kinds))
    ]


def _session_files(path: str, files: Files) -> tuple[dict[str, dict[str, str]], list[str]]:
    """A folder stands for those in it and in its own folders. DataTracker keeps its settings beside them."""
    folder = path.replace("\\", "/").rstrip("/")
    patterns = (
        [path] if is_named_as_a_session_file(path) else [f"{folder}/{'*/' * depth}*.json" for depth in range(DEEPEST)]
    )
    found: dict[str, dict[str, str]] = {}
    for pattern in patterns:
        try:
            found |= matching_files(pattern, files)[0]
        except Stopped as stopped:
            if stopped.stop.code != "table_unreadable":
                raise
    sessions = {name: given for name, given in found.items() if PurePosixPath(name).name != SETTINGS_FILE}
    if not sessions:
        advice = "Check its spelling. Paths in a record start from the record's folder."
        raise Stopped("table_unreadable", Place(path), "There is no session file here.", advice)
    return sessions, [file_name(name) for name in found if name not in sessions]


def _together(place: Place, *sayings: dict[str, str]) -> dict[str, str]:
    given: dict[str, str] = {}
    for key, name in (pair for saying in sayings for pair in saying.items()):
        if id_key(given.setdefault(key, identifier(name))) != id_key(name):
            problem = f"Its {key} is given both as {quoted(given[key])} and as {quoted(name)}."
            raise Stopped("columns", place, problem, "Correct the name of the file or the sheet.")
    return {key: given[key] for key in NAMED_KEYS if key in given}


def _matching_sheets(source: Source, pattern: str, not_read: list[str]) -> Iterator[tuple[Grid, dict[str, str]]]:
    place = Place(source.name, file=source.name)
    if len(source.content) > MAX_TABLE_BYTES:
        raise too_large(place, "50 MB for a table file")
    grids, tabs = read_tabs(source, lambda tab: _meaning(pattern, tab.name, place) is not None)
    filled = {grid.sheet or "": grid for grid in grids if grid.rows}
    if not filled:
        problem = f"No sheet that holds anything fits the pattern {quoted(pattern)}."
        private = f"The sheets are {listed([quoted(tab.name) for tab in tabs])}."
        raise Stopped("table_unreadable", place, problem, say("Correct {data.sheet}."), private=private)
    for tab in tabs:
        if tab.name not in filled:
            not_read.append(f'{source.name}, sheet "{tab.name}"')
        elif tab.is_visible:
            yield filled[tab.name], _meaning(pattern, tab.name, place) or {}
        else:
            advice = "If it counts, unhide it. If it does not, give it a name that does not fit."
            raise Stopped("columns", filled[tab.name].place(), "This sheet fits the pattern, but is hidden.", advice)


def _pieces_in(source: Source, part: FilePart, given: dict[str, str], plan: Plan, found: Found) -> Iterator[Piece]:
    stated = {key: name for key in NAMED_KEYS if (name := getattr(part, key))}
    is_a_pattern = bool(part.sheet and open_parts(part.sheet))
    sheets: Iterable[tuple[Grid, dict[str, str]]]
    if plan.sessions.has_session_files:
        session = read_session_file(source, plan.sessions.exported_from or "")
        sheets = [(session, session.says)]
    elif plan.timing and is_named_as_a_session_file(source.name):
        answers = [Answer(f"It is from {name}.", {"data.exported_from": key}) for key, name in PROGRAMS.items()]
        raise Stopped(
            "table_unreadable", Place(source.name), "This is no table.", "No other program's is read.", answers
        )
    elif part.sheet and is_a_pattern and is_workbook(source):
        sheets = _matching_sheets(source, part.sheet, found.not_read)
    else:
        own_plan = replace(plan, data=plan.data.model_copy(update={"sheet": part.sheet}))
        sheets = [(open_grid(source, own_plan, taken={*stated, *given}), {})]
    return (Piece(grid, _together(grid.place(), stated, given, own)) for grid, own in sheets)


def _is_primary(name: str | None, plan: Plan) -> bool:
    return bool(name) and id_key(name or "") == id_key(plan.primary_observer or "")


def _order(piece: Piece, plan: Plan) -> list[object]:
    """The primary observer's record comes first, as it has all the sessions."""
    keys = ["participant", "phase", "session"] if plan.sessions.sessions_start_again else ["participant", "session"]
    observer = piece.given.get("observer", "")
    return [
        *(natural_key(piece.given.get(key, "")) for key in keys),
        not _is_primary(observer, plan),
        natural_key(observer),
    ]


def find_pieces(plan: Plan, files: Files) -> Found:
    found = Found()
    opened: set[str] = set()
    for part in sorted(plan.data.parts, key=lambda part: not (plan.data.files and _is_primary(part.observer, plan))):
        pieces: list[Piece] = []
        try:
            fitting, others = (_session_files if plan.sessions.has_session_files else matching_files)(part.path, files)
        except Stopped as stopped:
            found.stops.append(stopped.stop)
            continue
        found.not_read += others
        opened.update(map(file_name, fitting))
        for name, given in fitting.items():
            try:
                pieces += _pieces_in(files.open(name), part, given, plan, found)
            except Stopped as stopped:
                found.stops.append(stopped.stop)
        found.pieces += sorted(pieces, key=lambda piece: _order(piece, plan))
    if plan.timing and sum(len(piece.grid.rows) for piece in found.pieces) > MAX_EVENTS:
        raise too_large(found.pieces[0].grid.place(), f"{MAX_EVENTS:,} events in all")
    opened.update(piece.grid.name for piece in found.pieces)
    found.not_read = [name for name in dict.fromkeys(found.not_read) if name not in opened]
    return found


def once_each(stops: Iterable[Stop]) -> list[Stop]:
    """Several files can raise one question, which one answer settles for them all."""
    first: dict[str, Stop] = {}
    for stop in stops:
        key = str(stop.answers) if stop.answers else str((stop.where, stop.problem))
        first[key] = replace(first[key], also=[*first[key].also, stop.place]) if key in first else stop
    return list(first.values())


def sheets_with_roles(
    pieces: Sequence[Piece], plan: Plan, is_beside_others: bool = False
) -> tuple[list[Sheet], list[Stop]]:
    give_roles, doubt = (propose_event_roles, doubt_event_rows) if plan.timing else (propose, doubt_sheet)
    sheets, stops = [], []
    for piece in pieces:
        try:
            sheet = find_table(piece.grid, plan)
            sheet.given, sheet.is_one_of_several = piece.given, is_beside_others or len(pieces) > 1
            give_roles(sheet, plan)
            stops += doubt(sheet, plan)
            sheets.append(sheet)
        except Stopped as stopped:
            stops.append(stopped.stop)
    return sheets, once_each(stops)


def as_laid_out(plan: Plan, pieces: Sequence[Piece]) -> Plan:
    return replace(plan, is_stacked=any(is_stacked(piece.grid, plan) for piece in pieces))
