"""Reads the files that a plan names, in the layout that it declares."""

from collections.abc import Callable
from functools import cache

from ..stops import Place, Stopped, Stops
from ..text import id_key, listed, quoted
from .collector import Collector, Plan
from .counts import category_of, is_number, read_counts
from .files import read_grid
from .grid import Grid
from .long import read_long
from .scales import Labels
from .sheet import ROWS_SEARCHED, CellTest, Sheet, filled, full_width_row, named_header
from .sources import Opener, Source
from .strays import refuse_split_units, refuse_stray_sessions, refuse_summaries_and_notes
from .table import Table
from .wide import read_wide, turned_sheet


def _cell_tests(plan: Plan) -> tuple[CellTest, CellTest]:
    """Whether a cell is a heading of this layout, and whether it is one of its values."""
    data, scale = plan.data, plan.scale
    names = [*plan.unit_headings]
    if data.layout in ("ratings", "observer_rows"):
        names += data.observers
    if data.layout in ("long", "observer_files"):
        names.append(data.rating_column or "rating")
    if data.layout in ("long", "observer_rows"):
        names.append(data.observer_column or "observer")
    keys = set(map(id_key, names))
    if data.layout == "counts" and isinstance(scale, Labels):
        return cache(lambda cell: id_key(cell) in keys or category_of(cell, scale) is not None), is_number
    return cache(lambda cell: id_key(cell) in keys), plan.is_value


def open_grid(source: Source, plan: Plan) -> Grid:
    is_heading, is_value = _cell_tests(plan)

    def fitness(grid: Grid) -> int:
        """2 for a sheet that holds data, 1 for a header alone, 0 for notes."""
        header = named_header(grid, is_heading, is_value)
        rows = grid.rows[:ROWS_SEARCHED]
        values = [sum(1 for cell in row if cell and is_value(cell)) for row in rows]
        if header is None:
            wide = plan.data.layout in ("ratings", "observer_rows")
            return 2 if wide and sum(count > 1 for count in values) > 1 else any(is_heading(row[0]) for row in rows[:3])
        return 2 if any(values[header + 1 :]) else int(filled(rows[header]) > 1)

    return read_grid(source, plan.data.sheet, plan.data.separator, fitness, "data.sheet")


def sheet_of(grid: Grid, plan: Plan) -> Sheet:
    if plan.data.layout == "observer_rows":
        return turned_sheet(grid, plan)
    header = named_header(grid, *_cell_tests(plan))
    return Sheet(grid, full_width_row(grid) if header is None else header)


def read_sheets(sheets: dict[str | None, Callable[[], Sheet]], plan: Plan, stops: Stops) -> Table | None:
    """`sheets` is keyed by observer for `observer_files`. None where a file could not be read to its end."""
    collector = Collector(plan, stops)
    done: list[Sheet] = []
    for observer, opened in sheets.items():
        try:
            sheet = opened()
            if plan.data.layout == "counts" and isinstance(plan.scale, Labels):
                read_counts(sheet, collector, plan.scale)
            else:
                if plan.data.layout in ("ratings", "observer_rows"):
                    read_wide(sheet, collector)
                else:
                    read_long(sheet, collector, observer)
                if len(done) == len(sheets) - 1:
                    collector.tally(sheet)
            done.append(sheet)
        except Stopped as stopped:
            stops.append(stopped.stop)
    if len(done) < len(sheets):
        return None
    place = done[0].grid.place() if len(done) == 1 else Place(listed([sheet.grid.name for sheet in done], 4))
    refuse_summaries_and_notes(collector)
    refuse_stray_sessions(collector)
    if plan.data.layout in ("long", "observer_files"):
        refuse_split_units(collector)
        found = set(map(id_key, collector.observers))
        if absent := [quoted(name) for name in plan.data.observers if id_key(name) not in found]:
            stops.add("columns", place, f"There is no rating by {listed(absent)}.", "Correct data.observers.")
            return None
    readings = [sheet.reading() for sheet in done]
    return Table(place, list(collector.units.values()), collector.observers, readings, collector.origins)


def read_table(plan: Plan, open_file: Opener, stops: Stops) -> Table | None:
    def opener(name: str) -> Callable[[], Sheet]:
        return lambda: sheet_of(open_grid(open_file(name), plan), plan)

    data = plan.data
    names = data.files.items() if data.layout == "observer_files" else [(None, data.file or "")]
    return read_sheets({observer: opener(name) for observer, name in names}, plan, stops)
