"""Which sheet holds the table, and where its header is."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from enum import IntEnum
from functools import cache, partial
from itertools import chain

from ...common.sources import Source
from ...common.stops import MOST_ANSWERS, Place, Stopped
from ...common.text import fold, id_key, is_number
from ...common.wording import Answer, say
from ...record.parts import Data, SessionData
from ...record.plan import Plan
from ...record.scales import Labels
from ..account import spans
from ..files import read_grids
from ..files.grid import Grid
from ..files.session_files import SessionGrid
from ..files.workbook import choose_sheet
from ..sheet import Sheet
from .crossed import under_two_header_rows
from .encoding import refuse_another_encoding
from .keys import SESSION_KEYS, declared_columns, declared_names
from .sheet_answers import each_sheet_answers
from .structure import counts_up, filled, is_figure
from .words import (
    START_HEADINGS,
    UNIT_HEADINGS,
    bare_heading,
    describes_an_observer,
    is_timestamp,
    names_a_key,
    names_a_person,
    shape_of_id,
)

ROWS_SEARCHED = 200

CellTest = Callable[[str], bool]


def unit_headings(plan: Plan) -> list[str]:
    """The declared ones, or else the usual ones. A label wins over a usual heading."""
    usual = [name for name in (*UNIT_HEADINGS, *plan.other_unit_headings) if not plan.is_label(name)]
    return plan.data.unit_column or usual


def category_of(heading: str, labels: Labels) -> int | None:
    folded = fold(heading)
    bare = folded.removesuffix(" count")
    forms = [folded] if bare == folded else [folded, bare, bare.removeprefix("category ")]
    return next((position for form in forms if (position := labels.find(form)) is not None), None)


def _one_of(names: Iterable[str]) -> CellTest:
    keys = set(map(id_key, names))
    return cache(lambda cell: id_key(cell) in keys or bare_heading(cell) in keys)


def _cell_tests(plan: Plan) -> tuple[CellTest, CellTest]:
    """Whether a cell is a heading of this layout, and whether it is one of its values."""
    data, scale, layout = plan.data, plan.scale, plan.layout
    names = [*unit_headings(plan)]
    if layout.value_columns == "times":
        names = [
            plan.sessions.behavior_column or "behavior",
            *filter(None, [plan.sessions.time_column]),
            *START_HEADINGS,
        ]
    if layout.value_columns == "observers":
        names += data.observers
    if layout.value_columns == "one":
        names += [data.rating_column or "rating", *(text for each in plan.behaviors for text in each.spellings)]
    if "observer_column" not in layout.unused_keys:
        names.append(data.observer_column or "observer")
    is_named = _one_of(names)
    if layout.value_columns == "categories" and isinstance(scale, Labels):
        return cache(lambda cell: is_named(cell) or category_of(cell, scale) is not None), is_number
    return is_named, is_figure if layout.value_columns == "times" else plan.is_value


def _named_header(grid: Grid, is_heading: CellTest, is_value: CellTest) -> int | None:
    """The first row that names the most headings. Of two that name as many, a title is the one with no data below."""
    rows = grid.rows[:ROWS_SEARCHED]
    named = [len({cell for cell in row if cell and is_heading(cell)}) if filled(row) > 1 else 0 for row in rows]
    most = max(named)
    best = [index for index, count in enumerate(named) if count and count == most]

    def values_below(index: int) -> int:
        return min(2, sum(1 for row in rows[index + 1 : index + 2] for cell in row if cell and is_value(cell)))

    return max(best, key=values_below, default=None)


def full_width_row(grid: Grid) -> int:
    """The first row as wide as the table, whose top left corner may be empty."""
    widths = [filled(row[1:]) for row in grid.rows[:ROWS_SEARCHED]]
    return widths.index(max(widths))


class Fit(IntEnum):
    NONE = 0
    """Notes, a roster or a key."""
    HEADER_ONLY = 1
    DATA = 2


def _fit(grid: Grid, plan: Plan) -> Fit:
    if plan.layout.value_columns == "units":
        numbered = sum(shape_of_id(cell) is not None for cell in grid.rows[full_width_row(grid)])
        return Fit.DATA if numbered > 1 else Fit.NONE
    is_heading, is_value = _cell_tests(plan)
    is_ids = _one_of(unit_headings(plan))
    header, rows = _named_header(grid, is_heading, is_value), grid.rows[:ROWS_SEARCHED]
    headings = [""] * len(rows[0]) if header is None else rows[header]
    body = rows if header is None else rows[header + 1 :]
    columns = [
        [row[at] for row in body if row[at] and is_value(row[at])]
        for at, name in enumerate(headings)
        if not is_ids(name)
    ]
    rated = [cells for cells in columns if cells]
    if plan.layout.value_columns != "observers" and plan.data.header is not False:
        if not any(is_heading(name) and not is_ids(name) for name in headings):
            return Fit.NONE
        return Fit.DATA if rated else Fit.HEADER_ONLY
    if rated and header is not None and plan.has_sessions:  # a session with no second observer
        return Fit.DATA
    # A key lists each label once.
    if len(rated) > 1 and (header is not None or any(len(set(cells)) < len(cells) for cells in rated)):
        return Fit.DATA
    return Fit.HEADER_ONLY if any(is_heading(row[0]) for row in rows[:3]) else Fit.NONE


def the_one_grid(
    source: Source,
    data: Data,
    fit: Callable[[Grid], int],
    all_of_them: Callable[[list[Grid], list[str]], list[Answer]] = lambda *_: [],
) -> Grid:
    """`all_of_them` gives the ways to read every sheet that fits, from those and the names of the others."""
    every = grids = read_grids(source, data.sheet, data.separator, data.encoding)
    if len(grids) > 1:
        fits = list(map(fit, grids))
        grids = [grid for grid, own in zip(grids, fits, strict=True) if own == max(fits)]
    if len(grids) > 1:
        names = [grid.sheet or "" for grid in grids]
        others = [grid.sheet or "" for grid in every if grid not in grids]
        advice = say("Any other can be named with {data.sheet}.") if len(names) > MOST_ANSWERS else ""
        answers = [*all_of_them(grids, others), *choose_sheet(names)]
        raise Stopped(
            "columns", Place(source.name, file=source.name), "More than one sheet could be meant.", advice, answers
        )
    return grids[0]


def open_grid(source: Source, plan: Plan, taken: Collection[str] = ()) -> Grid:
    """`taken` are the keys that the file's name already gives."""
    return the_one_grid(source, plan.data, lambda grid: _fit(grid, plan), partial(each_sheet_answers, plan, taken))


def _first_row_of_values(grid: Grid, is_value: CellTest) -> int:
    """A title such as "Session, 3" has one value, and a row of data more."""
    full = full_width_row(grid)
    return next((row for row in range(full) if sum(map(is_value, filter(None, grid.rows[row]))) > 1), full)


def _observer_column(grid: Grid, top: int, plan: Plan) -> int:
    """Under `observer_rows`: the column that names each row."""
    unturned = Sheet.under_header(grid, top) if plan.data.header is not False else Sheet.without_header(grid, top)
    if declared := plan.data.observer_column:
        return declared_columns(unturned, "observer_column", [declared])[0]
    ignored = {column for name in plan.data.ignore_columns for column in unturned.named(name)}
    columns = [column for column in unturned.columns if column not in ignored] or [0]
    headings = unturned.headings
    naming = [
        column
        for column in columns
        if all(cells := unturned.cells(column)) and len(set(cells)) > 1 and not any(map(is_timestamp, cells))
    ]
    people = (at for at in naming if names_a_person(headings[at]) and not any(map(plan.is_value, unturned.cells(at))))
    headed_observer = (at for at in columns if bare_heading(headings[at]) in ("observer", "rater", "coder"))
    if bare_heading(headings[columns[0]]) == "id" or columns[0] not in naming:  # as a form service's download starts
        return next(chain(headed_observer, people), columns[0])
    return next(headed_observer, columns[0])


def _turned_sheet(grid: Grid, plan: Plan) -> Sheet:
    """The sheet from its row of ids down, turned so that each unit is a row."""
    data = plan.data
    id_names = [*unit_headings(plan), data.observer_column or "observer"]
    key_names = [*id_names, *data.observers]
    if isinstance(data, SessionData):
        key_names += [*(data.session_column or ["session"]), data.phase_column or "phase"]
    names_ids, is_a_key = _one_of(id_names), _one_of(key_names)
    full = full_width_row(grid)
    narrowest = max(2, filled(grid.rows[full]) / 2)
    top = next((at for at, row in enumerate(grid.rows[:full]) if filled(row) > narrowest and is_a_key(row[0])), full)
    for row, cells in enumerate(grid.rows[:top]):
        if sum(map(plan.is_value, filter(None, cells[1:]))) > 1 or _one_of(data.observers)(cells[0]):
            advice = "Give every column its unit id, in the first row of the table. If this is only a title, delete it."
            raise Stopped("columns", grid.place(row), "This looks like data, but stands above the row of ids.", advice)
    turned = grid.turn(top)
    column = _observer_column(grid, top, plan)
    header = bisect_left(turned.row_numbers, grid.column_numbers[column])
    sheet = Sheet.under_header(turned, header)
    sheet.rows = [row for row in range(len(turned.rows)) if row != header]
    sheet.above = spans(grid, range(top), rows=True)
    if data.header is False:
        is_bare = not data.observer_column and any(map(plan.is_value, filter(None, sheet.headings)))
        return replace(Sheet.without_header(turned, 0), above=sheet.above) if is_bare else sheet
    corner = sheet.headings[0]
    has_row_of_ids = any(map(_one_of(unit_headings(plan)), sheet.headings))
    if not has_row_of_ids and (names_ids(corner) or not is_a_key(corner)):
        if corner and not names_ids(corner) and not data.header:
            _refuse_ratings_as_ids(sheet, plan)
        sheet.keys["unit"] = [0]
    return sheet


def _refuse_ratings_as_ids(sheet: Sheet, plan: Plan) -> None:
    first_row = sheet.cells(0)
    if all(map(plan.is_value, filter(None, first_row))) and not counts_up(first_row):
        raise Stopped(
            "columns",
            sheet.place(0),
            "The first row holds ratings, not unit ids.",
            "",
            [
                Answer("The table has no row of ids.", {"data.header": "no"}),
                Answer("The first row holds the ids.", {"data.header": "yes"}),
            ],
        )


def stacked_observer_column(sheet: Sheet, plan: Plan) -> int | None:
    """The column that names each row's observer, in a sheet that has other keys beside it."""
    if declared := plan.data.observer_column:
        return next(iter(sheet.named(declared)), None)
    headings, declared_keys = sheet.headings, [name for key in SESSION_KEYS for name in declared_names(plan, key)]
    taken = {column for name in (*declared_keys, *plan.data.ignore_columns) for column in sheet.named(name)}
    naming = [
        at
        for at in sheet.columns
        if at not in taken
        and shape_of_id(headings[at]) is None
        and len(set(filter(None, sheet.cells(at)))) > 1
        and not any(map(is_timestamp, sheet.cells(at)))
    ]
    by_heading = (
        [at for at in naming if bare_heading(headings[at]) in ("observer", "rater", "coder")],
        [at for at in naming if describes_an_observer(headings[at]) or names_a_person(headings[at])],
        [
            at
            for at in naming
            if not (names_a_key(headings[at]) or any(map(plan.is_value, filter(None, sheet.cells(at)))))
        ],
    )
    return next(chain.from_iterable(by_heading), None)


def is_stacked(grid: Grid, plan: Plan) -> bool:
    """Under `observer_rows`: whether an observer has several rows, or their sessions stand in a column beside them."""
    if not (plan.has_sessions and plan.layout.is_turned) or plan.data.header is False:
        return False
    sheet = Sheet.under_header(grid, full_width_row(grid))
    column = stacked_observer_column(sheet, plan)
    if column is None:
        return False
    names = [id_key(cell) for cell in sheet.cells(column) if cell]
    wanted = ["session", *(name for key in SESSION_KEYS for name in declared_names(plan, key))]
    has_keys = any(at != column and _one_of(wanted)(sheet.headings[at]) for at in sheet.columns)
    has_other_columns = any(at != column and shape_of_id(sheet.headings[at]) is None for at in sheet.columns)
    return has_keys or bool(plan.sessions.session_titles) or (has_other_columns and len(set(names)) < len(names))


def find_table(grid: Grid, plan: Plan) -> Sheet:
    refuse_another_encoding(grid, plan)
    if isinstance(grid, SessionGrid):
        return Sheet.under_header(grid, 0)
    if plan.layout.value_columns == "units":
        top = full_width_row(grid)
        return Sheet.without_header(grid, top) if plan.data.header is False else Sheet.under_header(grid, top)
    if plan.layout.is_turned:
        return _turned_sheet(grid, plan)
    is_heading, is_value = _cell_tests(plan)
    if plan.data.header is False:
        return Sheet.without_header(grid, _first_row_of_values(grid, is_value))
    if plan.has_sessions and plan.data.layout == "ratings" and (sheet := under_two_header_rows(grid)):
        return sheet
    header = _named_header(grid, is_heading, is_value)
    return Sheet.under_header(grid, full_width_row(grid) if header is None else header)
