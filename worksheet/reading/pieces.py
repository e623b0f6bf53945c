"""The files and sheets that a record names, by a pattern or one by one, each with what its name says of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from ..common.limits import MAX_FILES
from ..common.sources import Files
from ..common.stops import MOST_ANSWERS, Place, Stop, Stopped, too_large
from ..common.text import closest, file_name, fold, id_key, identifier, listed, natural_key, quoted
from ..common.wording import Answer, Cell, say
from ..record.files import FilePart
from ..record.patterns import NAMED_KEYS, Ambiguous, match, open_parts
from ..record.plan import Plan
from .files import Shelf
from .files.grid import Grid
from .files.session_files import PROGRAMS, is_named_as_a_session_file, read_session_file

TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
SETTINGS_FILE = "settings.json"
DEEPEST = 4
_OWN_ENDINGS = (".yaml", ".yml", ".pdf", ".html")


@dataclass(eq=False)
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
    folder = f"{path}/".replace("\\", "/").replace("//", "/").removeprefix("./")
    patterns = (
        [path] if is_named_as_a_session_file(path) else [f"{folder}{'*/' * depth}*.json" for depth in range(DEEPEST)]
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


def _matching_sheets(grids: Sequence[Grid], pattern: str, found: Found) -> Iterator[tuple[Grid, dict[str, str]]]:
    place = Place(grids[0].source.name, file=grids[0].source.name)
    meanings = {grid: _meaning(pattern, grid.sheet or "", place) if grid.rows else None for grid in grids}
    if all(meaning is None for meaning in meanings.values()):
        problem = f"No sheet that holds anything fits the pattern {quoted(pattern)}."
        private = f"The sheets are {listed([quoted(grid.sheet or '') for grid in grids])}."
        raise Stopped("table_unreadable", place, problem, say("Correct {data.sheet}."), private=private)
    for grid, meaning in meanings.items():
        if meaning is None:
            found.not_read.append(grid.name)
        elif grid.is_visible:
            yield grid, meaning
        else:
            advice = "If it counts, unhide it. If it does not, give it a name that does not fit."
            raise Stopped("columns", grid.place(), "This sheet fits the pattern, but is hidden.", advice)


def _named_sheet(grids: Sequence[Grid], name: str, plan: Plan) -> Grid:
    filled = {grid.sheet or "": grid for grid in grids if grid.rows}
    for grid in (grid for own, grid in filled.items() if fold(own) == fold(name)):
        return grid
    names = [] if plan.data.map else sorted(filled, key=lambda own: own != closest(name, filled))[:MOST_ANSWERS]
    answers = [Answer(say("Read the sheet {name}.", name=Cell(own)), {"data.sheet": own}) for own in names]
    place, problem = Place(grids[0].source.name), f"There is no sheet {quoted(name)} that holds anything."
    raise Stopped("table_unreadable", place, problem, "Correct its name.", answers)


def _sheets_in(
    name: str, sheet: str | None, plan: Plan, shelf: Shelf, found: Found
) -> list[tuple[Grid, dict[str, str]]]:
    if plan.sessions.has_session_files:
        session = read_session_file(shelf.open(name), plan.sessions.exported_from or "")
        return [(session, session.says)]
    if plan.timing and is_named_as_a_session_file(name):
        answers = [Answer(f"It is from {own}.", {"data.exported_from": key}) for key, own in PROGRAMS.items()]
        raise Stopped("table_unreadable", Place(name), "This is no table.", "No other program's is read.", answers)
    grids = shelf.grids(name, plan.data)
    if not (sheet and grids[0].sheet):
        return [(grid, {}) for grid in grids if grid.rows and grid.is_visible]
    return (
        list(_matching_sheets(grids, sheet, found)) if open_parts(sheet) else [(_named_sheet(grids, sheet, plan), {})]
    )


def _is_primary(name: str | None, plan: Plan) -> bool:
    return bool(name) and id_key(name or "") == id_key(plan.primary_observer or "")


def _in_order(pieces: Sequence[Piece], plan: Plan) -> list[Piece]:
    """The primary observer's record comes first, as it has all the sessions."""
    keys = ["participant", "phase", "session"] if plan.sessions.sessions_start_again else ["participant", "session"]

    def by_name(piece: Piece) -> list[object]:
        *names, observer = (piece.given.get(key, "") for key in (*keys, "observer"))
        return [*map(natural_key, names), not _is_primary(observer, plan), natural_key(observer)]

    if plan.layout:  # this order is part of the ids of stored records
        return sorted(pieces, key=by_name)
    return sorted(pieces, key=lambda piece: not _is_primary(piece.given.get("observer"), plan))


def find_pieces(parts: Sequence[FilePart], plan: Plan, shelf: Shelf) -> Found:
    found = Found()
    opened: set[str] = set()
    for part in sorted(parts, key=lambda part: not (plan.data.files and _is_primary(part.observer, plan))):
        stated = {key: name for key in NAMED_KEYS if (name := getattr(part, key))}
        pieces: list[Piece] = []
        try:
            fitting, others = (_session_files if plan.sessions.has_session_files else matching_files)(part.path, shelf)
        except Stopped as stopped:
            found.stops.append(stopped.stop)
            continue
        found.not_read += others
        opened.update(map(file_name, fitting))
        for name, given in fitting.items():
            try:
                sheets = _sheets_in(name, part.sheet, plan, shelf, found)
                pieces += [Piece(grid, _together(grid.place(), stated, given, own)) for grid, own in sheets]
            except Stopped as stopped:
                found.stops.append(stopped.stop)
        found.pieces += _in_order(pieces, plan)
    opened.update(piece.grid.name for piece in found.pieces)
    found.not_read = [name for name in dict.fromkeys(found.not_read) if name not in opened]
    left_out = set(map(id_key, plan.data.ignore_files))
    found.not_read += [piece.grid.name for piece in found.pieces if id_key(piece.grid.name) in left_out]
    found.pieces = [piece for piece in found.pieces if id_key(piece.grid.name) not in left_out]
    return found
