"""The one proposer, and every guess about a sheet's structure. It takes a reading only if that is clearly ahead."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...common.stops import Advice, Stop, Stopped
from ...common.wording import Answer, Sentence, say
from ...record.layouts import SAID_BY_A_MAP
from ...record.map import TableMap
from ...record.plan import Plan
from ..checks.copies import files_copied
from ..checks.values import minutes_beside_seconds
from ..files import Shelf
from ..pieces import Piece
from . import refusals
from .answers import answer_for, code_of, sentences_for
from .candidate import Candidate
from .choices import choices_in
from .costs import UNWORKABLE
from .evidence import BY_ITS_NAMES, CLEARLY_AHEAD
from .likely import likely_plans
from .mapping import map_of, mapped_by
from .ranking import ranked

MOST_OFFERED = 6
AS_CHANCE, WELL_BEYOND_CHANCE = 0.1, 0.3
STRAINED = 4
"""A reading by the record's layout that costs this much is compared with those of any layout."""


@dataclass
class Proposed:
    candidates: list[Candidate]
    """The likeliest first."""
    plan: Plan
    shelf: Shelf
    is_sure: bool = True

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    @property
    def mapped(self) -> list[tuple[Piece, TableMap]]:
        return mapped_by(self.best)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return sentences_for(self.candidates[: 1 if self.is_sure else MOST_OFFERED])

    def answers(self) -> list[Answer]:
        offered, sentences = self.candidates, self.sentences
        return [
            answer_for(each, sentence, self.plan, self.shelf)
            for at, (each, sentence) in enumerate(zip(offered, sentences, strict=False))
            if sentence not in sentences[:at]
        ]

    def in_place_of(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """A record's data, with the map of this reading if it is sure. Otherwise the record will ask."""
        others = {key: value for key, value in data.items() if key not in SAID_BY_A_MAP}
        return {"map": map_of(self.best, self.shelf, self.plan)} | others if self.is_sure else dict(data)

    def question(self) -> Stop:
        doubt = next(iter(self.best.doubts), "This can be read in more than one way.")
        may_be_counts = not self.plan.has_sessions and all(cell.isdigit() for cell in self.best.cells if cell)
        advice: Advice = [
            say("If none of these is right, name the columns, as with {data.unit_column}."),
            say('If each cell is a number of observers, {data.layout} is "counts".') if may_be_counts else "",
        ]
        return Stop("columns", self.best.choice.whole_place, doubt, advice, self.answers())


def _candidates(pieces: Sequence[Piece], plan: Plan) -> tuple[list[Candidate], list[Candidate]]:
    """Those that the sheets allow, and those that take no more than the record says."""
    found: list[Candidate] = []
    as_said: list[Candidate] = []
    for likely in likely_plans(plan, pieces):
        choices = choices_in(pieces, likely)
        looser = ranked(choices)
        if looser and (not found or looser[0].cost < min(UNWORKABLE, found[0].cost - CLEARLY_AHEAD)):
            found, as_said = looser, ranked(choices, only_what_is_said=True) if plan.layout else []
        if found and found[0].cost < (UNWORKABLE if plan.layout else STRAINED):
            break
    return found, as_said


def _is_as_chance(candidate: Candidate) -> bool:
    return candidate.agreement is not None and candidate.agreement < AS_CHANCE


def _chance_last(candidates: Sequence[Candidate]) -> list[Candidate]:
    """This orders the answers to a question, and never spares one."""
    return sorted(candidates, key=lambda each: each.cost + BY_ITS_NAMES * _is_as_chance(each))


def _agree_only_otherwise(candidates: Sequence[Candidate]) -> bool:
    """Whether the likeliest observers agree as by chance, where those of another reading plainly do better."""
    first, *others = candidates
    return _is_as_chance(first) and any((each.agreement or 0) > WELL_BEYOND_CHANCE for each in others)


def _is_as_said(said: Candidate, best: Candidate, plan: Plan) -> bool:
    """Whether the record's own words lead to the likeliest figures. If they name no observers, they must name ids."""
    lacks_its_ids = len(best.facets("unit")) > len(said.facets("unit")) and not plan.data.observers
    return not (said.doubts or lacks_its_ids) and (said.roles == best.roles or said.signature == best.signature)


def _whose(candidate: Candidate) -> list[list[str]]:
    return [[key, *facet.distinct] for facet, key in candidate.roles.items() if key in ("observer", "category")]


def _by_the_layout(pieces: Sequence[Piece], plan: Plan, shelf: Shelf) -> Proposed:
    assert plan.layout
    found, as_said = _candidates(pieces, plan)
    if not found or found[0].cost >= STRAINED:
        without_layout = replace(plan, data=plan.data.model_copy(update={"layout": None}))
        others = [each for each in _candidates(pieces, without_layout)[0] if each.cost < STRAINED]
        if others and (not found or _whose(others[0]) != _whose(found[0])):
            others[0].doubts = [
                say("This does not seem to have {words}, as {data.layout} says.", words=plan.layout.words)
            ]
            return Proposed([*others, *found], plan, shelf, is_sure=False)
    if found and as_said and _is_as_said(as_said[0], found[0], plan):
        return Proposed([as_said[0], *found[1:]], plan, shelf)
    return Proposed(found, plan, shelf, is_sure=False)


def _by_the_sheets_alone(pieces: Sequence[Piece], plan: Plan, shelf: Shelf) -> Proposed:
    found = _candidates(pieces, plan)[0]
    is_clearly_ahead = len(found) == 1 or (len(found) > 1 and round(found[1].cost - found[0].cost, 6) >= CLEARLY_AHEAD)
    if is_clearly_ahead and not (found[0].doubts or _agree_only_otherwise(found)):
        return Proposed(found, plan, shelf)
    plain = [each for each in found if not each.doubts]
    if plain and plain[0].lacks_a_partner:  # the reader will say whose scores are missing
        return Proposed(plain, plan, shelf)
    return Proposed(_chance_last(found), plan, shelf, is_sure=False)


def propose(pieces: Sequence[Piece], plan: Plan, shelf: Shelf) -> Proposed:
    """Raises Stopped."""
    for stop in files_copied(pieces, plan):
        raise Stopped.by(stop)
    for piece in pieces:
        refusals.refuse_too_many_rows(piece.grid)
    likely = next(likely_plans(plan, pieces))
    refusals.refuse_a_header_alone(pieces, likely)
    refusals.refuse_a_cross_table(pieces[0], plan)
    refusals.require_declared_columns(pieces, likely)
    proposed = (_by_the_layout if plan.layout else _by_the_sheets_alone)(pieces, plan, shelf)
    if plan.has_sessions and not plan.layout:
        refusals.refuse_runs_of_marks(pieces, next(iter(proposed.candidates), None), likely)
    if not proposed.candidates:
        advice = [
            "Check that it is the right file, that it holds each observer's scores, and that it says whose they are.",
            say("Check {recording} too.") if plan.has_sessions else "",
        ]
        raise Stopped("columns", pieces[0].grid.place(), "Nothing here reads as observers' scores.", advice)
    refusals.refuse_a_doubtful_header(proposed.best, plan)
    refusals.refuse_a_lone_observer(proposed.best)
    for stop in minutes_beside_seconds(list(proposed.best.choice.tables), plan):
        raise Stopped.by(stop)
    for chosen in (each for each in proposed.candidates if plan.reading and code_of(each) == plan.reading):
        return Proposed([chosen], plan, shelf)
    proposed.is_sure &= not plan.reading
    return proposed
