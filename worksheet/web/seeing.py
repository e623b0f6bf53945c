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

Mapped = list[tuple[Piece, TableMap]]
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
    """Whether the user picked one of several."""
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


def _by_its_map(draft: Draft, plan: Plan) -> Mapped:
    shelf = memory.shelf_of(draft.observed)
    return [(piece, entry) for entry in plan.data.map for piece in find_pieces(entry.parts, plan, shelf).pieces]


def _take_the_proposal(draft: Draft, seen: Seen, wishes: Wishes) -> Mapped:
    """With its scores, its keys for the data and any question. Raises Stopped."""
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
    return proposed.mapped


def _unmarked_sheets(draft: Draft, seen: Seen, wishes: Wishes) -> list[Sheet]:
    """Every one, whether or not anything in it is read."""
    sheets = {grid.name: Sheet(Piece(grid, {})) for file in draft.observed for grid in grids_of(draft, file)}
    if draft.is_typed:
        return [Sheet(each.piece, [entry_of_typed(draft.observed[0], each.piece.grid)]) for each in sheets.values()]
    mapped: Mapped = []
    try:
        if sheets.keys() - left_out(draft):
            mapped = _by_its_map(draft, seen.plan) if seen.plan.data.map else _take_the_proposal(draft, seen, wishes)
    except Stopped as stopped:
        seen.stops = [stopped.stop]
    for piece, entry in mapped:
        sheet = sheets.get(piece.grid.name)
        if sheet and piece.grid.sheet not in entry.no_data("sheet"):
            sheet.piece.given = dict(piece.given)
            sheet.entries.append(Entry.of(entry))
    return list(sheets.values())


def _mark(draft: Draft, sheets: list[Sheet]) -> None:
    for sheet in sheets:
        for mark in draft.marks:
            if mark.is_of_names:
                names.apply(mark, sheet)
            else:
                marks.apply(mark, sheet)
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


def _see_tables(draft: Draft, seen: Seen, wishes: Wishes) -> None:
    as_said, declared = seen.data, seen.plan
    seen.sheets = _unmarked_sheets(draft, seen, wishes)
    _mark(draft, seen.sheets)
    # The proposer takes a sheet that is left out into account, and no other mark.
    is_marked = draft.names or any(mark.role != "not_a_sheet" for mark in draft.marks)
    is_read_anew = is_marked or not (seen.stops or seen.scores.cells)
    if is_read_anew:  # any scores and any question so far were of the proposer's own reading
        likely = list(likely_plans(declared, [sheet.piece for sheet in seen.sheets if sheet.entries]))
        seen.plan = likely[0] if wishes.recording and not wishes.has_codes else likely[-1]
        tables, seen.stops = tables_in(seen)
        seen.scores, seen.readings = NamedByMap(tables), {}
    elif any(entry.names_in for sheet in seen.sheets for entry in sheet.entries):
        seen.scores = NamedByMap(tables_in(seen)[0])  # a candidate knows the observers only as Primary and Reli
    if not seen.stops and (draft.marks or is_read_anew):
        others = {key: value for key, value in as_said.items() if key not in SAID_BY_A_MAP}
        seen.data = others | {"map": marks.as_a_map(seen.sheets)}
    if draft.is_ioa:
        _see_behaviors_and_reference(seen)


def _see_behaviors_and_reference(seen: Seen) -> None:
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
    if draft.names or any(mark.is_of_names for mark in draft.marks):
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
