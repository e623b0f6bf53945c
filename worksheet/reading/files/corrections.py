"""The cells that a record corrects. The user's file stays as it is."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...common.cells import TimeCell
from ...common.stops import Place, Stopped
from ...common.text import fold, quoted, tidy
from ...common.wording import Cell, say
from ...record.parts import Correction
from .book import time_cell
from .grid import Cells, Grid, spot_named

_CLOCK = re.compile(r"(\d+):(\d\d):(\d\d(?:\.\d+)?)")
_STALE = say("If the file has been put right, take this out of {data.corrections}.")


def _as_its_neighbours(text: str, grid: Grid, column: int) -> str:
    """Among a workbook's times, 1:35:00 has to mean what their 1:30:00 does."""
    clock = _CLOCK.fullmatch(text)
    cells = (grid.text_at((row, column)) for row in grid.row_numbers)
    if clock and any(isinstance(cell, TimeCell) for cell in cells):
        return time_cell(3600 * int(clock[1]) + 60 * int(clock[2]) + float(clock[3]))
    return text


def _corrected(grid: Grid, corrections: Sequence[Correction]) -> Grid:
    texts = grid.by_spot()
    for each in corrections:
        spot = spot_named(each.cell)
        if tidy(found := grid.text_at(spot)) != tidy(each.was):
            problem = say(
                "This cell holds {found}, and was corrected from {was}.", found=Cell(found), was=Cell(each.was)
            )
            raise Stopped("columns", Place(f"{grid.name}, cell {each.cell}"), problem, _STALE)
        texts[spot] = _as_its_neighbours(tidy(each.now), grid, spot[1])
    made = Cells({spot: text for spot, text in texts.items() if text}).grid(grid.source, grid.sheet)
    return replace(
        grid, rows=made.rows, row_numbers=made.row_numbers, column_numbers=made.column_numbers, corrections=corrections
    )


def with_corrections(grids: Sequence[Grid], corrections: Sequence[Correction]) -> list[Grid]:
    """Of one file's sheets. Raises Stopped."""
    filled = [grid for grid in grids if grid.rows]
    by_grid: dict[Grid, list[Correction]] = {}
    for each in corrections:
        meant = [grid for grid in grids if fold(grid.sheet or "") == fold(each.sheet)] if each.sheet else filled
        if len(meant) != 1:
            problem = f"There is no sheet {quoted(each.sheet)}." if each.sheet else "This has several sheets."
            raise Stopped("columns", Place(each.file), problem, say("Name the sheet under {data.corrections}."))
        by_grid.setdefault(meant[0], []).append(each)
    return [_corrected(grid, by_grid[grid]) if grid in by_grid else grid for grid in grids]
