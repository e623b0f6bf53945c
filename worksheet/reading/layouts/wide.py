"""The `ratings` layout, a column per observer, and `observer_rows`, which is the same table turned."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ...common.stops import MAX_OBSERVERS, Stopped, too_large
from ...common.text import fold, id_key, number
from ...record.parts import SessionData
from ...record.scales import Labels, is_error
from ..files.grid import Grid
from ..sheet import ROWS_SEARCHED, UNIT_HEADINGS, Sheet, filled, full_width_row, spans
from .collector import Collector, Plan, take_id_columns
from .totals import Totals

_OBSERVER_NAME = re.compile(r"(obs|observer|rater|coder|annotator)(\b|[\d_])")
_UNIT_NAME = re.compile(rf"({'|'.join(UNIT_HEADINGS)})?[ _-]?\d+")
_NO_OBSERVER = re.compile(r"(agree(ment|d)?|match|same|ioa|consensus|final|mean|sum|average|session|phase)\W*")
NAME_THE_OBSERVERS = "If the table is right as it is, list the observers under data.observers."


def counts_up(cells: Sequence[str]) -> bool:
    """One up from each to the next, as ids run and ratings do not."""
    numbers = list(map(number, cells))
    return len(cells) > 3 and all(a is not None and b == a + 1 for a, b in pairwise(numbers))


def turned_sheet(grid: Grid, plan: Plan) -> Sheet:
    """For `observer_rows`: the sheet from its row of ids down, turned so that each unit is a row."""
    data = plan.data
    id_names = {*map(id_key, plan.unit_headings), id_key(data.observer_column or "observer")}
    names = id_names | set(map(id_key, data.observers))
    if isinstance(data, SessionData):
        names |= {id_key(data.session_column or "session"), id_key(data.phase_column or "phase")}
    full = full_width_row(grid)
    half = filled(grid.rows[full]) / 2
    named = (
        index for index, row in enumerate(grid.rows[:full]) if filled(row) > max(2, half) and id_key(row[0]) in names
    )
    top = next(named, full)
    for row in range(top):
        if sum(1 for cell in grid.rows[row][1:] if cell and plan.is_value(cell)) > 1 or id_key(
            grid.rows[row][0]
        ) in map(id_key, data.observers):
            fix = "Give every column its unit id, in the first row of the table. If this is only a title, delete it."
            raise Stopped("columns", grid.place(row), "This looks like data, but stands above the row of ids.", fix)
    sheet = Sheet(grid.turn(top), 0)
    sheet.passed_over = spans(grid, range(top), rows=True)
    corner, first_row = id_key(sheet.headings[0]), list(sheet.cells(0))
    if not sheet.headed(plan.unit_headings) and (corner in id_names or corner not in names):
        if (
            corner not in id_names
            and corner
            and all(map(plan.is_value, filter(None, first_row)))
            and not counts_up(first_row)
        ):
            raise sheet.stop(
                "The first row holds ratings, not unit ids.",
                f'Add a row of ids above it, starting with the word "observer". {NAME_THE_OBSERVERS}',
                0,
            )
        sheet.unit_column = 0
        sheet.used.add(0)
    return sheet


def _refuse_other_layouts(sheet: Sheet, plan: Plan, columns: Sequence[int]) -> None:
    layout = plan.option("layout")
    names = [sheet.headings[column] for column in columns]
    if sheet.headed(["observer"]) or (sheet.headed(["rating"]) and sheet.grid.turned):
        fits = "long" if sheet.headed(["rating"]) else "observer_rows"
        raise sheet.stop(
            'Something is headed "observer", so this is not one series of ratings per observer.',
            f"A record reads such a table with data.layout set to {fits}.",
        )
    as_values = sum(1 for name in names if name and plan.is_value(name))
    if sheet.has_header and as_values and as_values >= len(names) / (1 if sheet.unit_column is not None else 2):
        raise sheet.stop(
            "The headings are ratings or category labels, not observers' names.",
            f"If the table counts the ratings in each category, set {layout} to counts. If it has no header, add one. "
            + NAME_THE_OBSERVERS,
        )
    ids = [] if sheet.unit_column is None else [fold(cell) for cell in sheet.cells(sheet.unit_column)]
    named_like_units = len(names) > len(ids) and all(_UNIT_NAME.fullmatch(fold(name)) for name in names)
    if ids and (all(map(_OBSERVER_NAME.match, ids)) or (named_like_units and not any(map(_UNIT_NAME.fullmatch, ids)))):
        other = "ratings" if sheet.grid.turned else "observer_rows"
        if named_like_units or not all(_OBSERVER_NAME.match(fold(name)) for name in names):
            raise sheet.stop(
                "The observers and the units seem to have changed places.",
                f"If so, set data.layout to {other}. {NAME_THE_OBSERVERS}",
            )


def _are_foreign(cells: set[str], plan: Plan) -> bool:
    """Whether cells that are no ratings are something else altogether, and not mostly misspelled ones."""
    scale = plan.scale
    unlike = sorted(cell for cell in cells if not (plan.is_not_rated(cell) or is_error(cell)))[:20]
    misspelt = sum(isinstance(scale, Labels) and (scale.resembles(cell) or scale.several(cell)) for cell in unlike)
    return bool(unlike) and 2 * misspelt <= len(unlike)


def _refuse_other_columns(sheet: Sheet, plan: Plan, columns: Sequence[int]) -> None:
    """Ids, names and notes must not be taken for an observer, nor be quoted in a stop."""
    sample = {column: set(filter(None, list(sheet.cells(column))[: 5 * ROWS_SEARCHED])) for column in columns}
    rated = {column for column, cells in sample.items() if any(map(plan.is_value, cells))}
    for column, cells in sample.items():
        numbered = sheet.unit_column is None and counts_up(list(sheet.cells(column)))
        if not sheet.headings[column]:
            problem = "has no heading"
        elif numbered:
            problem = "runs 1, 2, 3, as ids do"
        elif rated and column not in rated and len(sheet.body) > 1 and len(columns) > 2 and _are_foreign(cells, plan):
            problem = "holds nothing that is a rating"
        else:
            continue
        raise sheet.stop(
            f"{sheet.describe(column)} {problem}.",
            f'If it holds the ids, head it "unit" or name it with {plan.option("unit_column")}. '
            "Otherwise list it under data.ignore_columns, or the observers under data.observers.",
            column,
        )


def _observer_columns(sheet: Sheet, plan: Plan) -> list[int]:
    columns = sheet.other_columns(plan.data.ignore_columns)
    # An empty column is an unused heading, unless the design needs it as an observer.
    in_use = [column for column in columns if any(sheet.cells(column))]
    columns = in_use if len(in_use) >= plan.observers_needed else columns
    for column in columns:
        if _NO_OBSERVER.fullmatch(fold(sheet.headings[column])):
            raise sheet.stop(
                f"{sheet.describe(column)} does not sound like an observer.",
                f"If it holds the ids, name it with {plan.option('unit_column')}. To leave it out, name it with "
                f"{plan.option('ignore_columns')}. {NAME_THE_OBSERVERS}",
                column,
            )
    return columns


def read_wide(sheet: Sheet, collector: Collector) -> None:
    plan = collector.plan
    declared = {sheet.take(name, (), "data.observers") or 0: name for name in plan.data.observers}
    ids = take_id_columns(sheet, plan, required=False)
    totals = Totals(sheet, plan, ids)
    sheet.refuse_many_units()
    columns = sorted(declared)
    if not declared:
        columns = _observer_columns(sheet, plan)
        if len(columns) > MAX_OBSERVERS:
            raise too_large(sheet.grid.place(), f"{MAX_OBSERVERS:,} observers")
        if not columns:
            raise sheet.stop("The table has no observers' ratings.", "Check the file, the layout and data.separator.")
        _refuse_other_layouts(sheet, plan, columns)
        if not plan.on_command_line:
            _refuse_other_columns(sheet, plan, columns)
    for position, column in enumerate(columns):
        if collector.observer(declared.get(column, sheet.headings[column]), sheet, column) != position:
            raise sheet.stop(
                f"{sheet.describe(column)} repeats an observer's name.",
                "Give each observer their own name. If the ratings were pasted twice, delete one copy.",
                column,
            )
    sheet.used.update(columns)
    sheet.refuse_data_above(columns, plan.is_value)
    sheet.refuse_overflow(plan.is_value)
    for row in sheet.body:
        if (unit := collector.unit(sheet, row, ids, once=True)) is not None:
            for observer, column in enumerate(columns):
                collector.rate(unit, observer, sheet, row, column)
            totals.check_row(collector, unit, row, columns)
    collector.check_decimal_commas(sheet, columns)
    totals.finish(collector, columns)
