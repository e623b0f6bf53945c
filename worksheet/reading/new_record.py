"""What the user's files say of a record's keys: for `new`, for `calc` and for the page alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..agreement.recordings import RECORDINGS
from ..common.sources import Files
from ..common.stops import Stopped
from ..common.text import distinct, fold, is_number, names_an_answer_key, number
from ..record.layouts import LAYOUTS
from ..record.parts import Data, SessionData
from ..record.plan import Behavior, Plan, scale_without_codes
from ..record.scales import USUAL_MARKS, AnyOf, Count, Duration, Labels, Scale
from . import words
from .events import recognizing
from .files import Shelf
from .files.session_files import is_named_as_a_session_file
from .pieces import Piece, find_pieces
from .propose import Proposed, contents, propose
from .propose.candidate import Candidate
from .propose.costs import UNWORKABLE
from .sheets.reader import read_tables
from .sheets.tables import Table

HIGHEST_LIKELY_LABEL = 7
"""Whole numbers beyond this are more likely counts of behavior than the points of a scale."""


@dataclass
class Wishes:
    """What the user has said. The rest is proposed, or left to fill in."""

    method: str | None = None
    labels: Sequence[str] = ()
    behaviors: Sequence[str] = ()
    recording: str | None = None
    not_applicable: Sequence[str] = ()
    data: dict[str, Any] = field(default_factory=dict)
    """As the keys of a record's data."""
    reference: dict[str, Any] = field(default_factory=dict)
    """The primary observer, the answer key or the supervisors, as a record has it."""
    reading: str | None = None
    has_record: bool = True
    has_a_whole_folder: bool = False

    @property
    def has_codes(self) -> bool:
        return self.recording is not None and RECORDINGS[self.recording].has_codes

    @property
    def has_sessions(self) -> bool | None:
        if self.method:
            return self.method == "ioa"
        layout = LAYOUTS.get(self.data.get("layout", ""))
        return True if self.recording or self.behaviors or (layout and layout.needs_sessions) else None


@dataclass
class Proposal:
    data: dict[str, Any]
    has_sessions: bool
    behaviors: list[dict[str, Any]] = field(default_factory=list)
    """Each with its recording and any codes. One with no name is the record's only one."""
    labels: list[str] = field(default_factory=list)
    observers: list[str] = field(default_factory=list)
    reference: dict[str, Any] = field(default_factory=dict)
    ratings_per_unit: set[int] = field(default_factory=set)
    proposed: Proposed | None = None
    """None for event logs, and where no reading could be proposed."""

    @property
    def method(self) -> str:
        if self.has_sessions:
            return "ioa"
        if len(self.ratings_per_unit) > 1:
            return "krippendorff"
        return "cohen" if len(self.observers) == 2 else "fleiss"


def _scale(wishes: Wishes, data: Data) -> Scale:
    if not isinstance(data, SessionData) or wishes.has_codes:
        return Labels([[label] for label in (*wishes.labels, *(wishes.not_applicable if wishes.labels else ()))])
    if wishes.recording is None:
        return AnyOf({})
    cell = RECORDINGS[wishes.recording].cell
    return (
        scale_without_codes(wishes.recording, data)
        if cell == "mark"
        else Count()
        if cell == "count"
        else Duration("m:ss")
    )


def plan_for(wishes: Wishes, *, has_sessions: bool) -> Plan:
    data = (SessionData if has_sessions else Data).model_validate(wishes.data)
    scale = _scale(wishes, data)
    return Plan(
        data,
        scale,
        ratings_needed=2 if has_sessions else None,
        behaviors=[Behavior(name, [name], scale, has_own_length=False) for name in wishes.behaviors],
        primary_observer=wishes.reference.get("answer_key") or wishes.reference.get("primary_observer"),
        supervisors=wishes.reference.get("supervisors", ()),
        has_a_key="answer_key" in wishes.reference,
        has_record=wishes.has_record,
        labels_are_declared=bool(scale.offered) if isinstance(scale, Labels) else not isinstance(scale, AnyOf),
        reading=wishes.reading,
        typed={"data": wishes.data, "not_applicable": list(wishes.not_applicable)},
        are_trials=wishes.recording == "trial",
        noun=RECORDINGS[wishes.recording].noun if wishes.recording else "unit",
        times_responses=wishes.recording in ("latency", "interresponse_time"),
    )


def _of_events(data: dict[str, Any], logs: Sequence[Table], wishes: Wishes) -> Proposal:
    """A behavior that the user did not ask for is asked about, like any other that the record lacks."""
    wanted = set(map(fold, wishes.behaviors))
    behaviors = [each for each in recognizing.behaviors_in(logs) if not wanted or fold(each["name"] or "") in wanted]
    proposal = Proposal(wishes.data | data, True, behaviors or [{"name": name} for name in wishes.behaviors])
    watched = recognizing.sessions_by_observer(logs)
    (first, most), *others = watched.most_common() or [("", 0)]
    if len(keys := list(filter(names_an_answer_key, watched))) == 1:
        proposal.reference = {"answer_key": keys[0]}
    elif len(others) > 1 and most > others[0][1]:
        proposal.reference = {"primary_observer": first}
    return proposal


def _as_events(pieces: Sequence[Piece], wishes: Wishes, plan: Plan) -> Proposal | None:
    if wishes.has_sessions is False or plan.data.layout not in (None, "events"):
        return None
    every = [recognizing.as_a_log(piece, plan.sessions) for piece in pieces]
    logs = list(filter(recognizing.looks_like_a_log, every))
    if {log.grid.source.name for log in logs} != {piece.grid.source.name for piece in pieces}:
        if plan.data.layout != "events":
            return None
        logs = every  # the record will ask which columns are meant
    if not wishes.has_record:
        advice = 'It needs a record, for the lengths of its sessions: "worksheet new DIR --from FILE" starts one.'
        raise Stopped("columns", logs[0].place(), "This is a log of events, each with its time.", advice)
    return _of_events(recognizing.data_of(logs, plan), logs, wishes)


def _is_of_sessions(candidate: Candidate) -> bool:
    """Or else of separate items, which call for a kappa."""
    has_parts = any(
        each.evidence[candidate.roles[each]] > 2.5 or each.kind != "column"
        for each in candidate.facets("session", "behavior", "participant")
    )
    amounts = [value for cell in set(candidate.choice.cells) if (value := number(cell.replace(":", "."))) is not None]
    is_beyond_a_scale = any(value.denominator > 1 or value > HIGHEST_LIKELY_LABEL for value in amounts)
    return candidate.cost < UNWORKABLE and (contents.is_timed(candidate) or has_parts or is_beyond_a_scale)


def _proposed(pieces: Sequence[Piece], wishes: Wishes, shelf: Shelf) -> Proposed:
    def as_one_with(*, has_sessions: bool) -> Proposed:
        return propose(pieces, plan_for(wishes, has_sessions=has_sessions), shelf)

    if wishes.has_sessions is not None:
        return as_one_with(has_sessions=wishes.has_sessions)
    of_items = as_one_with(has_sessions=False)
    if of_items.best.is_tally:
        return of_items
    of_sessions = as_one_with(has_sessions=True)
    is_a_quiz = "answer_key" in contents.reference_of(of_sessions.best) and any(
        map(words.is_timestamp, pieces[0].grid.rows[-1])
    )
    return of_sessions if is_a_quiz or _is_of_sessions(of_sessions.best) else of_items


def _behavior(name: str | None, proposed: Proposed, wishes: Wishes) -> dict[str, Any]:
    """Codes are written wherever they may be needed: for trials, or for words that are no marks."""
    behavior: dict[str, Any] = {"name": name} | ({"recording": wishes.recording} if wishes.recording else {})
    if wishes.has_codes or not wishes.recording:
        codes = list(wishes.labels) or contents.labels_of(
            proposed.best, proposed.plan, name if "behavior" in proposed.best.names else None
        )
        marks = {*USUAL_MARKS[0], *USUAL_MARKS[1], *words.LISTS["ticks"]}
        if wishes.recording or not all(fold(code) in marks or code[0].isdigit() or is_number(code) for code in codes):
            found = codes if len(codes) > 1 else contents.labels_of(proposed.best, proposed.plan)
            behavior |= {"codes": list(wishes.labels)} if wishes.labels else contents.as_keys(found, wishes.recording)
    return behavior


def _of_tables(proposed: Proposed, wishes: Wishes) -> Proposal:
    best, plan = proposed.best, proposed.plan
    proposal = Proposal(dict(wishes.data), plan.has_sessions, observers=contents.observers_of(best), proposed=proposed)
    if not plan.has_sessions:
        proposal.labels = list(wishes.labels) or contents.labels_of(best, plan)
        proposal.ratings_per_unit = set(contents.ratings_per_unit(best, plan))
        return proposal
    names: Sequence[str | None] = wishes.behaviors or contents.behaviors_of(best, plan) or [None]
    proposal.behaviors = [_behavior(name, proposed, wishes) for name in names]
    found: dict[str, Any] = contents.reference_of(best)
    if proposed.is_sure and any(entry.names_in for _, entry in proposed.mapped):
        found = contents.round_of(read_tables(proposed.mapped, best.choice.plan)[0]) or found
    proposal.reference = wishes.reference or (found if proposed.is_sure or "answer_key" in found else {})
    if "supervisors" in found:  # there may be a new one
        proposal.reference = {
            "supervisors": distinct([*wishes.reference.get("supervisors", ()), *found["supervisors"]])
        }
    return proposal


def propose_record(files: Files, wishes: Wishes) -> Proposal:
    """`wishes.data` names the files. Raises Stopped."""
    shelf, plan = Shelf.of(files), plan_for(wishes, has_sessions=wishes.has_sessions is not False)
    if wishes.has_record and all(is_named_as_a_session_file(part.path) for part in plan.data.parts):
        sources = [shelf.open(part.path) for part in plan.data.parts]
        return _of_events(*recognizing.in_session_files(sources, are_a_whole_folder=wishes.has_a_whole_folder), wishes)
    found = find_pieces(plan.data.parts, plan, shelf)
    for stop in found.stops:
        raise Stopped.by(stop)
    return _as_events(found.pieces, wishes, plan) or _of_tables(_proposed(found.pieces, wishes, shelf), wishes)
