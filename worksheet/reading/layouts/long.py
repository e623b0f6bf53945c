"""Rows that are each one observer's: a row for each rating, or for a stretch of intervals across the top."""

from ...common.wording import Cell, say
from ...observations.model import Keys, Origin, Unit
from ...record.scales import Problem
from ..sheet import Sheet
from .empty_cells import has_ended
from .gatherer import Gatherer, seen_from
from .totals import check_row_total

WHOLE_SESSION = "1"
"""The id of the one unit of a session that has only its total."""


def _keys_of_cell(keys: Keys, of_column: dict[str, str]) -> Keys:
    unit = f"{keys.unit} {of_column.get('unit', '')}".strip()
    return keys._replace(behavior=of_column.get("behavior", keys.behavior), unit=unit or WHOLE_SESSION)


def _rate_once(sheet: Sheet, gatherer: Gatherer, unit: Unit, observer: str, row: int, column: int) -> None:
    is_rating = not gatherer.plan.is_not_rated(sheet.grid.rows[row][column])
    origin, first = Origin(sheet.grid, row, column), gatherer.rated_in.get((unit, observer))
    if first is None:
        gatherer.rate(unit, observer, sheet, row, column)
        if is_rating or gatherer.plan.sessions.empty_means_none:
            gatherer.rated_in[unit, observer] = Origin(sheet.grid, row)
    elif is_rating:
        problem = Problem(
            "duplicate_rating",
            say(
                "{name} rated {unit} twice, here and in {first}.",
                name=Cell(observer),
                unit=unit.name,
                first=seen_from(sheet, first),
            ),
            "Keep the observer's original rating and delete the other row, or correct the unit's id.",
        )
        gatherer.refuse(unit, origin, problem, cause=observer)


def read(sheet: Sheet, gatherer: Gatherer) -> None:
    whole_record = Origin(sheet.grid, None, min(sheet.values))
    if "observer" in sheet.given:
        gatherer.observer(sheet.given["observer"], whole_record)
    for row in sheet.rows:
        name = gatherer.name_in(sheet, row, "observer")
        if name is None or (keys := gatherer.keys(sheet, row)) is None:
            continue
        observer, unit = gatherer.observer(name, whole_record), None
        for column in sheet.values:
            of_column = sheet.column_keys.get(column, {})
            if has_ended(sheet, row, [column], of_column.get("behavior"), gatherer.plan):
                continue
            if unit := gatherer.unit(sheet, row, _keys_of_cell(keys, of_column), once=False):
                _rate_once(sheet, gatherer, unit, observer, row, column)
        if unit:
            check_row_total(sheet, gatherer, unit, row)
