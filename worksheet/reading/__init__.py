"""From files to observations: `files` makes cells, `detect` gives them roles or asks, and `layouts` reads them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..common.sources import Files
from ..common.stops import Stop, Stops
from ..observations.model import Observations
from ..record.base import Record
from ..record.checking import Checking
from ..record.plan import SHARED_WITH_WHAT_IFS, Plan
from .account import Reading, account_of
from .detect import doubt_logs, doubt_observations, doubt_together
from .detect.empty_records import doubt_empty_records
from .detect.idle_keys import refuse_idle_keys, refuse_keys_for_other_files
from .layouts import place_of, read_sheets
from .layouts.empty_cells import read_empty_cells
from .layouts.events import read_logs
from .pieces import Piece, as_laid_out, find_pieces, once_each, sheets_with_roles
from .sheet import Sheet


class Read(NamedTuple):
    observations: Observations | None
    """None where a doubt or a fault leaves nothing sure enough to check further."""
    readings: list[Reading]
    not_read: list[str]
    pieces: Sequence[Piece] = ()
    sheets: Sequence[Sheet] = ()
    """Those of the pieces that could be given roles."""


def observations_in(sheets: Sequence[Sheet], plan: Plan, stops: Stops) -> Observations | None:
    """From sheets whose roles are settled."""
    if plan.timing:
        stops.extend(doubts := once_each(doubt_logs(sheets, plan)))
        return (
            None
            if doubts
            else read_logs([each for each in sheets if each.has("observer")], plan, stops, place_of(sheets))
        )
    doubts = once_each(doubt_together(sheets, plan))
    if not doubts:
        observations = read_sheets(sheets, plan, stops)
        doubts = [*doubt_empty_records(observations, sheets, plan)]
    if not doubts:
        read_empty_cells(observations, plan)
        doubts = doubt_observations(observations, plan)
    stops.extend(doubts)
    return None if doubts else observations


def _about_a_what_if(stop: Stop) -> Stop:
    """Only some keys of `data` reach a what-if table."""
    reaching = {"categories", *(f"data.{key}" for key in SHARED_WITH_WHAT_IFS)}
    answers = [answer for answer in stop.answers if reaching.issuperset(answer.set)]
    return replace(
        stop,
        answers=answers,
        advice=stop.advice
        if answers
        else "Make it a plain table of counts, on the workbook's only sheet or the one named for it.",
    )


def read_data(record: Record, files: Files, checking: Checking, *, has_record: bool = True) -> Read:
    plan, *what_if_plans = (
        replace(each, typed=checking.document.values, has_record=has_record)
        for each in (record.plan(), *record.what_if_plans())
    )
    found = find_pieces(plan, files)
    plan = as_laid_out(plan, found.pieces)
    sheets, stops = sheets_with_roles(found.pieces, plan)
    stops = once_each(found.stops) + stops
    observations = None
    if not stops:
        refuse_keys_for_other_files(sheets, plan, checking)
        observations = observations_in(sheets, plan, checking.stops)
    for what_if_plan in what_if_plans:
        own = find_pieces(what_if_plan, files)
        own_sheets, own_stops = sheets_with_roles(own.pieces, what_if_plan, is_beside_others=True)
        own_stops += own.stops
        stops += (_about_a_what_if(stop) if stop.answers else stop for stop in own_stops)
        sheets += own_sheets
        if not own_stops and (what_if := observations_in(own_sheets, what_if_plan, checking.stops)) and observations:
            observations.what_ifs.append(what_if)
    checking.stops.extend(stops)
    if not stops and (observations or not plan.has_sessions):
        refuse_idle_keys(sheets, plan, checking)
    return Read(
        observations,
        [account_of(sheet, are_events=bool(plan.timing)) for sheet in sheets if sheet.used],
        found.not_read,
        found.pieces,
        sheets,
    )
