"""A row for each unit and a column for each observer: `ratings`, and `observer_rows` once it is turned."""

from ...observations.model import Origin
from ..sheet import Sheet
from .empty_cells import has_ended
from .gatherer import Gatherer
from .totals import check_row_total


def read(sheet: Sheet, gatherer: Gatherer) -> None:
    by_behavior: dict[str | None, dict[int, str]] = {}
    for column, name in sheet.values.items():
        observers = by_behavior.setdefault(sheet.column_keys.get(column, {}).get("behavior"), {})
        observers[column] = gatherer.observer(name, Origin(sheet.grid, None, column))
    for row in sheet.rows:
        keys = gatherer.keys(sheet, row)
        for behavior, observers in by_behavior.items():
            if keys is None or has_ended(sheet, row, observers, behavior, gatherer.plan):
                continue
            own = gatherer.numbered(keys._replace(behavior=behavior or keys.behavior))
            if unit := gatherer.unit(sheet, row, own, once=True):
                for column, observer in observers.items():
                    gatherer.rate(unit, observer, sheet, row, column)
                check_row_total(sheet, gatherer, unit, row)
