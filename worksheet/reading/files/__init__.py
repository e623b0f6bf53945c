"""Bytes become cells that know their address."""

from ...common.limits import MAX_TABLE_BYTES
from ...common.sources import Source
from ...common.stops import Place, Stopped, too_large
from ...record.parts import Encoding, Separator
from .delimited import read_delimited
from .grid import Grid
from .workbook import is_workbook, read_workbook


def read_grids(
    source: Source, sheet: str | None, separator: Separator | None, encoding: Encoding | None = None
) -> list[Grid]:
    """The named sheet, or else every visible one that holds anything. A text file is one sheet."""
    place = Place(source.name, file=source.name)
    if len(source.content) > MAX_TABLE_BYTES:
        raise too_large(place, "50 MB for a table file")
    grids = read_workbook(source, sheet) if is_workbook(source) else [read_delimited(source, separator, encoding)]
    grids = [grid for grid in grids if grid.rows]
    if not grids:
        raise Stopped("table_unreadable", place, "The table is empty.", "Enter the data and save the file.")
    return grids
