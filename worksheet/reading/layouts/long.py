"""A row for each rating: `long`, and `observer_files`, where the record says whose each file is."""

from ...common.wording import Cell, say
from ...observations.model import Origin, Unit
from ...record.scales import Problem
from ..sheet import Sheet
from .gatherer import Gatherer


def read(sheet: Sheet, gatherer: Gatherer) -> None:
    plan, grid = gatherer.plan, sheet.grid
    (column,) = sheet.values
    whole_column = Origin(grid, None, column)
    if "observer" in sheet.given:
        gatherer.observer(sheet.given["observer"], whole_column)
    rated_in: dict[tuple[Unit, str], int] = {}
    for row in sheet.rows:
        name = gatherer.name_in(sheet, row, "observer")
        if name is None or (unit := gatherer.unit(sheet, row, once=False)) is None:
            continue
        observer = gatherer.observer(name, whole_column)
        is_rating = not plan.is_not_rated(grid.rows[row][column])
        if (unit, observer) not in rated_in:
            gatherer.rate(unit, observer, sheet, row, column)
            if is_rating:
                rated_in[unit, observer] = row
        elif is_rating:
            first = grid.address(rated_in[unit, observer])
            problem = Problem(
                "duplicate_rating",
                say("{name} rated {unit} twice, here and in {first}.", name=Cell(name), unit=unit.name, first=first),
                "Keep the observer's original rating and delete the other row, or correct the unit's id.",
            )
            gatherer.refuse(unit, Origin(grid, row, column), problem, cause=observer)
