"""A row for each unit and a column for each observer: `ratings`, and `observer_rows` once it is turned."""

from ...observations.model import Origin
from ..sheet import Sheet
from .gatherer import Gatherer
from .totals import check_row_total


def read(sheet: Sheet, gatherer: Gatherer) -> None:
    observers = {
        column: gatherer.observer(name, Origin(sheet.grid, None, column)) for column, name in sheet.values.items()
    }
    for row in sheet.rows:
        if unit := gatherer.unit(sheet, row, once=True):
            for column, observer in observers.items():
                gatherer.rate(unit, observer, sheet, row, column)
            check_row_total(sheet, gatherer, unit, row)
