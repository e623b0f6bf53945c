"""Reads the files that a plan names, in the layout that it declares."""

from collections.abc import Callable
from functools import cache

from ..common.sources import Opener, Source
from ..common.stops import Place, Stopped, Stops
from ..common.text import id_key, listed, quoted
from ..record.scales import Labels
from .detect.rows import refuse_notes, refuse_split_units, refuse_stray_sessions, refuse_summaries
from .detect.sheets import read_grid
from .files.grid import Grid
from .layouts.collector import Collector, Plan
from .layouts.counts import category_of, is_number, read_counts
from .layouts.long import read_long
from .layouts.wide import read_wide, turned_sheet
from .sheet import ROWS_SEARCHED, CellTest, Sheet, full_width_row, named_header
from .table import Table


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


def _fitness(grid: Grid, plan: Plan) -> int:
    """2 for a sheet that holds such data, 1 for its header alone, 0 for notes, a roster or a key."""
    is_heading, is_value = _cell_tests(plan)
    header, rows = named_header(grid, is_heading, is_value), grid.rows[:ROWS_SEARCHED]
    ids = set(map(id_key, plan.unit_headings))
    headings = [""] * len(rows[0]) if header is None else rows[header]
    body = rows if header is None else rows[header + 1 :]
    columns = [
        [row[at] for row in body if row[at] and is_value(row[at])]
        for at, name in enumerate(headings)
        if id_key(name) not in ids
    ]
    if plan.data.layout not in ("ratings", "observer_rows"):
        return 1 + any(columns) if any(is_heading(name) and id_key(name) not in ids for name in headings) else 0
    rated = [cells for cells in columns if cells]
    # A key lists each label once.
    if len(rated) > 1 and (header is not None or any(len(set(cells)) < len(cells) for cells in rated)):
        return 2
    return any(is_heading(row[0]) for row in rows[:3])


def open_grid(source: Source, plan: Plan) -> Grid:
    return read_grid(source, plan.data.sheet, plan.data.separator, lambda grid: _fitness(grid, plan), "data.sheet")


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
    if not plan.data.every_id_is_a_unit:
        refuse_summaries(collector, has_ids=done[0].unit_column is not None)
        refuse_notes(collector)
        refuse_stray_sessions(collector)
        if collector.origins.rows:
            refuse_split_units(collector)
    if plan.data.layout == "long":
        found = set(map(id_key, collector.observers))
        if absent := [quoted(name) for name in plan.data.observers if id_key(name) not in found]:
            stops.add("columns", place, f"There is no rating by {listed(absent)}.", "Correct data.observers.")
            return None
    if plan.excluded and done[0].unit_column is None and (gaps := done[0].empty_rows()):
        message = (
            f"The units have no ids, and {listed(gaps)} is empty, so an exclusion's number could mean another unit."
        )
        stops.add("columns", place, message, 'Add a column of ids, headed "unit".')
    readings = [sheet.reading() for sheet in done]
    return Table(place, list(collector.units.values()), collector.observers, readings, collector.origins)


def read_table(plan: Plan, open_file: Opener, stops: Stops) -> Table | None:
    def opener(name: str) -> Callable[[], Sheet]:
        return lambda: sheet_of(open_grid(open_file(name), plan), plan)

    data = plan.data
    names = data.files.items() if data.layout == "observer_files" else [(None, data.file or "")]
    return read_sheets({observer: opener(name) for observer, name in names}, plan, stops)
