"""Cells and their roles become observations. Nothing is guessed here."""

from collections.abc import Sequence

from ...common.limits import MAX_CELLS
from ...common.stops import Place, Stops, too_large
from ...common.text import listed
from ...observations.model import Observations
from ...record.plan import Plan
from ..sheet import Sheet
from . import counts, long, wide
from .gatherer import Gatherer
from .totals import check_total_row

_READERS = {"observers": wide.read, "one": long.read, "units": long.read, "categories": counts.read}


def place_of(sheets: Sequence[Sheet]) -> Place:
    return sheets[0].grid.place() if len(sheets) == 1 else Place(listed([sheet.grid.name for sheet in sheets], 4))


def read_sheets(sheets: Sequence[Sheet], plan: Plan, stops: Stops) -> Observations:
    gatherer = Gatherer(plan, stops, place_of(sheets))
    for sheet in sheets:
        _READERS[plan.layout.value_columns](sheet, gatherer)
        check_total_row(sheet, plan, stops)
    observations = gatherer.observations
    if len(observations.units) * len(observations.observers) > MAX_CELLS:
        raise too_large(observations.place, f"{MAX_CELLS:,} cells in a table of units by observers")
    return observations
