"""How the files are read: as the proposer or an opened record has it, and then as the user has marked them."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from ..common.stops import Place, Stop, Stopped
from ..common.wording import Sentence, with_changes
from ..reading.events.columns import log_table
from ..reading.events.recognizing import as_a_log
from ..reading.files.grid import Grid
from ..reading.files.session_files import is_named_as_a_session_file
from ..reading.new_record import Wishes, plan_for, propose_record
from ..reading.pieces import Piece, find_pieces
from ..reading.propose import contents
from ..reading.propose.answers import code_of
from ..reading.propose.likely import likely_plans
from ..reading.sheets.named import Named, NamedByMap
from ..reading.sheets.reader import read_tables
from ..reading.sheets.tables import Frame, Table
from ..record.layouts import SAID_BY_A_MAP
from ..record.map import TableMap
from ..record.parts import Data, SessionData
from ..record.plan import Plan
from . import marks, meanings, memory, names
from .draft import AddedFile, Draft
from .marks import Entry, Sheet
from .values import fitted_to

UNKNOWN = "?"
"""Stands in for the observer, until one is marked."""
_NO_SCORES = "Select the cells that hold the scores, and press Scores."
_NO_OBSERVERS = (
    "Select the cells that name the observers, and press Observers. If only the name of a file or a tab says it, "
    f"do that under {names.NAME}."
)


@dataclass
class Seen:
    data: dict[str, Any]
    """As a record's."""
    plan: Plan
    """With what a score is likely to look like."""
    sheets: list[Sheet] = field(default_factory=list)
    scores: Named = field(default_factory=lambda: NamedByMap([]))
    stops: list[Stop] = field(default_factory=list)
    """Until these are settled, nothing else can be told from the data."""
    readings: dict[str, Sentence] = field(default_factory=dict)
    """By code, where the user has to pick one."""
    is_picked: bool = False
    behaviors: dict[str, str] = field(default_factory=dict)
    """By name, with any recording that the data show. One with no name is the only one."""
    reference: dict[str, Any] = field(default_factory=dict)


def said_of_the_data(draft: Draft) -> dict[str, Any]:
    """The keys of a record's data that the user has settled."""
    # A folder of session files also holds the tables that their program made of them.
    sessions = [each.name for each in draft.observed if is_named_as_a_session_file(each.name) and draft.has_events]
    data = draft.own_data or {"file": sessions or [each.name for each in draft.observed]}
    for changes in (*(each.data for each in draft.answers), draft.record.get("data", {})):
        data = with_changes(data, changes)
    corrections = [{"file": file.name, **each} for file in draft.observed for each in file.corrections]
    data = data | meanings.as_data(draft) | {"corrections": corrections}
    return fitted_to(SessionData if draft.is_ioa else Data, data, path=("data",))


def _wishes(draft: Draft, data: dict[str, Any]) -> Wishes:
    wishes = Wishes("ioa" if draft.is_ioa else "fleiss", data=data)
    behaviors = draft.record.get("behaviors", {}).values()
    are_alike = all(each.get("recording", draft.recorded) == draft.recorded for each in behaviors)
    if draft.recorded not in ("events", "categories") and are_alike:
        wishes.recording = draft.recorded
    wishes.not_applicable = meanings.texts_that_mean(draft, meanings.NO_OPPORTUNITY)
    if draft.own_data:
        wishes.labels = draft.orders.get("", [])
        wishes.behaviors = [each["name"] for each in behaviors if "name" in each]
    return wishes


def grids_of(draft: Draft, file: AddedFile) -> list[Grid]:
    """Its sheets as corrected, without those that are empty or hidden."""
    sayings = (draft.own_data, *(each.data for each in draft.answers), draft.record.get("data", {}))
    said = {key: value for each in sayings for key, value in each.items()}
    data = {key: said.get(key) or "" for key in ("separator", "encoding")}
    corrections = [{"file": file.name, **each} for each in file.corrections]
    try:
        grids = memory.shelf_of([file]).grids(file.name, Data.model_validate(data | {"corrections": corrections}))
    except (Stopped, ValidationError):  # the figure stops for the same reason
        return []
    return [grid for grid in grids if grid.rows and grid.is_visible]


def left_out(draft: Draft) -> frozenset[str]:
    return frozenset(mark.sheet for mark in draft.marks if mark.role == "not_a_sheet")


def entry_of_typed(file: AddedFile, grid: Grid) -> Entry:
    scores = [grid.address(None, column) for column in range(1, len(grid.column_numbers))]
    across = "category" if file.origin == "typed counts" else "observer"
    return Entry(Frame("cell A1"), scores, {"unit": [{"column": "column A"}], across: [{"heading": 1}]})


def _proposed(draft: Draft, seen: Seen, wishes: Wishes) -> Iterator[tuple[Piece, TableMap]]:
    """Raises Stopped."""
    if seen.plan.data.map:
        shelf = memory.shelf_of(draft.observed)
        for entry in seen.plan.data.map:
            yield from ((piece, entry) for piece in find_pieces(entry.parts, seen.plan, shelf).pieces)
        return
    proposed = memory.proposed(draft.observed, wishes, left_out(draft))
    codes = [] if proposed.is_sure else list(map(code_of, proposed.candidates))
    seen.is_picked = draft.reading in codes
    if seen.is_picked:
        proposed = replace(proposed, candidates=[proposed.candidates[codes.index(draft.reading)]], is_sure=True)
    if not proposed.is_sure:
        seen.stops = [replace(proposed.question(), answers=())]
        seen.readings = dict(zip(codes, proposed.sentences, strict=False))
    seen.plan, seen.scores = proposed.best.choice.plan, proposed.best
    seen.data = proposed.in_place_of(seen.data)
    yield from proposed.mapped


def _sheets(draft: Draft, seen: Seen, wishes: Wishes) -> list[Sheet]:
    """Every one, whether or not anything in it is read."""
    grids = {grid.name: grid for file in draft.observed for grid in grids_of(draft, file)}
    sheets = {name: Sheet(Piece(grid, {})) for name, grid in grids.items()}
    if draft.is_typed:
        file = draft.observed[0]
        return [Sheet(Piece(grid, {}), [entry_of_typed(file, grid)]) for grid in grids.values()]
    try:
        mapped = list(_proposed(draft, seen, wishes)) if grids.keys() - left_out(draft) else []
    except Stopped as stopped:
        mapped, seen.stops = [], [stopped.stop]
    for piece, entry in (each for each in mapped if each[0].grid.name in sheets):
        sheet = sheets[piece.grid.name]
        if not any(each.sheet == piece.grid.sheet for each in entry.not_data if each.sheet):
            sheet.piece.given = dict(piece.given)
            sheet.entries.append(Entry.of(entry))
    return list(sheets.values())


def _mark(draft: Draft, sheets: list[Sheet]) -> None:
    for sheet in sheets:
        for mark in draft.marks:
            is_of_names = not mark.frame and mark.places
            (names.apply if is_of_names else marks.apply)(mark, sheet)
        names.apply_typed(draft, sheet)
        if sheet.piece.grid.name in left_out(draft):
            sheet.entries = []


def tables_in(seen: Seen) -> tuple[list[Table], list[Stop]]:
    """Also where the marks are not yet complete, so that what there is can be shown."""
    mapped, stops = [], []
    for sheet, entry in ((each, own) for each in seen.sheets for own in each.entries):
        values = {"file": [{"path": ".", **sheet.piece.given}], **entry.as_typed()}
        if not entry.scores:
            stops.append(Stop("columns", sheet.piece.grid.place(), "Which cells hold the scores?", _NO_SCORES))
            continue
        if not sheet.says_whose(entry):
            stops.append(Stop("columns", sheet.piece.grid.place(), "Whose scores are these?", _NO_OBSERVERS))
            values["observer"] = UNKNOWN
        mapped.append((sheet.piece, TableMap.model_validate(values)))
    tables, doubts = read_tables(mapped, seen.plan)
    if not (mapped or stops):
        stops.append(Stop("columns", Place("The sheet"), "Which cells hold the scores?", _NO_SCORES))
    return tables, stops[:1] or doubts


def _is_marked(draft: Draft) -> bool:
    """Beyond leaving a sheet out, which the proposer takes into account."""
    return bool(draft.names) or any(mark.role != "not_a_sheet" for mark in draft.marks)


def _read_as_marked(seen: Seen, declared: Plan, wishes: Wishes) -> None:
    """The proposer's scores and its question were of its own reading, so the sheets are read anew."""
    likely = list(likely_plans(declared, [sheet.piece for sheet in seen.sheets if sheet.entries]))
    seen.plan = likely[0] if wishes.recording and not wishes.has_codes else likely[-1]
    tables, seen.stops = tables_in(seen)
    seen.scores, seen.readings = NamedByMap(tables), {}


def _see_tables(draft: Draft, seen: Seen, wishes: Wishes) -> None:
    as_said, declared = seen.data, seen.plan
    seen.sheets = _sheets(draft, seen, wishes)
    _mark(draft, seen.sheets)
    is_as_proposed = bool(seen.stops or seen.scores.cells) and not _is_marked(draft)
    if not is_as_proposed:
        _read_as_marked(seen, declared, wishes)
    elif any(entry.names_in for sheet in seen.sheets for entry in sheet.entries):
        seen.scores = NamedByMap(tables_in(seen)[0])  # a candidate knows the observers only as Primary and Reli
    if not seen.stops and (draft.marks or not is_as_proposed):
        others = {key: value for key, value in as_said.items() if key not in SAID_BY_A_MAP}
        seen.data = others | {"map": marks.as_a_map(seen.sheets)}
    if draft.is_ioa:
        # Those that are left out stay listed, so that they can be taken in again.
        every = replace(seen.plan, data=seen.plan.data.model_copy(update={"ignore_codes": []}))
        seen.behaviors = dict.fromkeys(contents.behaviors_of(seen.scores, every) or [""], "")
        tables = seen.scores.tables if isinstance(seen.scores, NamedByMap) else []
        seen.reference = contents.round_of(tables) or contents.reference_of(seen.scores)


def log_tables(seen: Seen) -> Iterator[Table]:
    """With as many of their columns as can be told."""
    for sheet in seen.sheets:
        table = as_a_log(sheet.piece, seen.plan.sessions)
        with contextlib.suppress(Stopped):
            table = log_table(sheet.piece, seen.plan)
        yield table


def _see_logs(draft: Draft, seen: Seen) -> None:
    shelf, marked = memory.shelf_of(draft.observed), marks.keys_of_a_log(draft.marks)
    said = seen.data | marked | {"layout": "events", "ignore_files": sorted(left_out(draft))}
    seen.data = {key: value for key, value in said.items() if value}
    if not draft.own_data:
        proposal = propose_record(shelf, Wishes("ioa", data=seen.data))
        seen.data, seen.reference = proposal.data, proposal.reference
        seen.behaviors = {each["name"] or "": each["recording"] for each in proposal.behaviors} or {"": "count"}
        for answered in draft.answers:
            seen.data = with_changes(seen.data, {key: each for key, each in answered.data.items() if key not in marked})
    seen.plan = plan_for(Wishes("ioa", data=seen.data), has_sessions=True)
    seen.sheets = [Sheet(piece) for piece in find_pieces(seen.plan.data.parts, seen.plan, shelf).pieces]
    if draft.names or any(mark.places and not mark.frame for mark in draft.marks):
        _mark(draft, seen.sheets)
        seen.data = {key: value for key, value in seen.data.items() if key not in ("files", "sheet")}
        seen.data["file"] = [sheet.piece.grid.as_an_entry | sheet.piece.given for sheet in seen.sheets]


def see(draft: Draft) -> Seen:
    data = said_of_the_data(draft)
    seen, wishes = Seen(data, plan_for(Wishes(), has_sessions=draft.is_ioa)), _wishes(draft, data)
    is_as_opened = draft.own_data and not (draft.marks or draft.names)
    if not (draft.recorded and draft.observed) or is_as_opened:
        return seen
    try:
        seen.plan = plan_for(wishes, has_sessions=draft.is_ioa)
        if draft.has_events:
            _see_logs(draft, seen)
        else:
            _see_tables(draft, seen, wishes)
    except Stopped as stopped:
        seen.stops = [stopped.stop]
    except ValidationError:
        advice = "Take back the last thing that you said, or correct that cell."
        seen.stops = [Stop("columns", Place("The sheet"), "A name here is too long, or starts with TODO.", advice)]
    return seen
