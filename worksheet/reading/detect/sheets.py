"""From any table file to the one grid in it that is meant."""

from collections.abc import Callable

from ...common.sources import Source
from ...common.stops import MAX_TABLE_BYTES, Place, Stopped, too_large
from ...common.text import listed, quoted
from ...record.parts import Separator
from ..files.delimited import read_delimited
from ..files.grid import Grid
from ..files.workbook import is_workbook, read_workbook


def read_grid(
    source: Source, sheet: str | None, separator: Separator | None, fitness: Callable[[Grid], int], option: str
) -> Grid:
    """`fitness` ranks a workbook's sheets, and `option` is what the user sets to name one."""
    place = Place(source.name, file=source.name)
    if len(source.content) > MAX_TABLE_BYTES:
        raise too_large(place, "50 MB for a table file")
    grids = read_workbook(source, sheet, option) if is_workbook(source) else [read_delimited(source, separator)]
    grids = [grid for grid in grids if grid.rows]
    if not grids:
        raise Stopped("table_unreadable", place, "The table is empty.", "Enter the data and save the file.")
    if len(grids) > 1:
        ranks = [fitness(grid) for grid in grids]
        grids = [grid for grid, rank in zip(grids, ranks, strict=True) if rank == max(ranks)]
    if len(grids) > 1:
        names = f"They are {listed([quoted(grid.sheet or '') for grid in grids])}."
        raise Stopped(
            "columns", place, "More than one sheet could be meant.", f"Name the right one with {option}.", names
        )
    return grids[0]
