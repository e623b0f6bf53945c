"""From files to observations: `files` makes cells, `detect` gives them roles or asks, and `layouts` reads them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ..common.sources import Opener
from ..common.stops import Stop, Stopped, Stops
from ..observations.model import Observations
from ..record.base import Record
from ..record.checking import Checking
from ..record.plan import SHARED_WITH_WHAT_IFS, Plan
from .account import Reading, account_of
from .detect import doubt_observations, doubt_sheet, doubt_together
from .detect.header import find_table, open_grid
from .detect.idle_keys import refuse_idle_keys, refuse_keys_for_other_files
from .detect.roles import propose
from .layouts import read_sheets
from .sheet import Sheet


@dataclass
class Read:
    observations: Observations | None
    """None where a doubt or a fault leaves nothing sure enough to check further."""
    readings: list[Reading]


def _unique(stops: Iterable[Stop]) -> list[Stop]:
    """Several files can raise one question, which one answer settles for them all."""
    first: dict[str, Stop] = {}
    for stop in stops:
        key = str(stop.answers) if stop.answers else str((stop.where, stop.problem))
        first[key] = replace(first[key], also=[*first[key].also, stop.place]) if key in first else stop
    return list(first.values())


def _sheets_with_roles(plan: Plan, open_file: Opener, several_files: bool) -> tuple[list[Sheet], list[Stop]]:
    files = [(name, {"observer": observer}) for observer, name in plan.data.files.items()] or [
        (plan.data.file or "", {})
    ]
    sheets, stops = [], []
    for name, given in files:
        try:
            sheet = find_table(open_grid(open_file(name), plan), plan)
            sheet.given = given
            propose(sheet, plan)
            stops += doubt_sheet(sheet, plan, several_files or len(files) > 1)
            sheets.append(sheet)
        except Stopped as stopped:
            stops.append(stopped.stop)
    return sheets, _unique(stops)


def observations_in(sheets: Sequence[Sheet], plan: Plan, stops: Stops) -> Observations | None:
    """From sheets whose roles are settled."""
    doubts = doubt_together(sheets, plan)
    if not doubts:
        observations = read_sheets(sheets, plan, stops)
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


def read_data(record: Record, open_file: Opener, checking: Checking) -> Read:
    plan, *what_if_plans = (
        replace(each, typed=checking.document.values) for each in (record.plan(), *record.what_if_plans())
    )
    sheets, stops = _sheets_with_roles(plan, open_file, several_files=False)
    observations = None
    if not stops:
        refuse_keys_for_other_files(sheets, plan.data, checking)
        observations = observations_in(sheets, plan, checking.stops)
    for what_if_plan in what_if_plans:
        own_sheets, own_stops = _sheets_with_roles(what_if_plan, open_file, several_files=True)
        stops += (_about_a_what_if(stop) if stop.answers else stop for stop in own_stops)
        sheets += own_sheets
        if not own_stops and (what_if := observations_in(own_sheets, what_if_plan, checking.stops)) and observations:
            observations.what_ifs.append(what_if)
    checking.stops.extend(stops)
    if not stops:
        refuse_idle_keys(sheets, plan.data, checking)
    return Read(observations, [account_of(sheet) for sheet in sheets if sheet.used])
