"""A row for each unit and a column of counts for each category."""

from functools import cache

from ...common.limits import MAX_OBSERVERS
from ...observations.model import Observation, Origin
from ...record.scales import Count, Problem
from ..sheet import Sheet
from .gatherer import Gatherer
from .totals import check_row_total

_BLANK = Problem(
    "missing_count", "The count is empty, and an empty cell is not a zero.", "Type 0 if nobody chose this category."
)
_TOO_MANY = Problem(
    "too_large", f"This is above the limit of {MAX_OBSERVERS:,} ratings of one unit.", "Check the counts in this row."
)


def read(sheet: Sheet, gatherer: Gatherer) -> None:
    """The columns of values are in the order of the categories."""
    # 1,000 is 1 only in a table that gives every count its decimals.
    scale = Count(may_be_thousands=any(cell.isdigit() for column in sheet.values for cell in sheet.cells(column)))
    count_in = cache(lambda text: scale.read(text) if text else _BLANK)
    for row in sheet.rows:
        keys = gatherer.keys(sheet, row)
        if keys is None or (unit := gatherer.unit(sheet, row, gatherer.numbered(keys), once=True)) is None:
            continue
        total = 0
        for category, column in enumerate(sheet.values):
            text, origin = sheet.grid.rows[row][column], Origin(sheet.grid, row, column)
            count = count_in(text)
            if isinstance(count, Problem):
                gatherer.refuse_cell(unit, origin, count, text)
            else:
                gatherer.observations.entries.append(Observation(unit, None, category, origin, times=int(count)))
                total += int(count)
        if total > MAX_OBSERVERS:
            gatherer.refuse(unit, unit.origin, _TOO_MANY)
        check_row_total(sheet, gatherer, unit, row)
