"""The `counts` layout: a row per unit, a column per category."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from ...common.stops import MAX_OBSERVERS, Stopped, too_large
from ...common.text import did_you_mean, fold, label_key, listed, number, quoted
from ...record.scales import Count, Labels, Problem
from ..sheet import ROWS_SEARCHED, Sheet
from .collector import Collector, Plan, take_id_columns
from .totals import Totals

_BLANK = Problem(
    "missing_count", "The count is empty, and an empty cell is not a zero.", "Type 0 if nobody chose this category."
)


def is_number(text: str) -> bool:
    return number(text) is not None


def category_of(heading: str, labels: Labels) -> int | None:
    folded = fold(heading)
    bare = folded.removesuffix(" count")
    forms = [folded] if bare == folded else [folded, bare, re.sub("^category ", "", bare)]
    return next((position for form in forms if (position := labels.find(form)) is not None), None)


def refuse_cross_table(sheet: Sheet, id_column: int, columns: Sequence[int]) -> None:
    names = [{label_key(sheet.headings[column]) for column in columns}, set(map(label_key, sheet.cells(id_column)))]
    if sheet.has_header and len(sheet.body) == len(columns) and names[0] == names[1]:
        raise sheet.stop(
            "The rows are named like the columns, so this is a cross table of two observers, not a row per unit.",
            "List each unit with its two ratings, and use the layout ratings. With two fixed observers, method: cohen "
            "fits. If these really are units, give them other ids, or set data.every_id_is_a_unit to yes.",
        )


def _refuse_ratings(sheet: Sheet, plan: Plan, labels: Labels) -> None:
    rows = sheet.grid.rows[:ROWS_SEARCHED]
    cells = Counter(cell for row in rows for cell in row[1:] if cell)
    words = sum(times for cell, times in cells.items() if plan.is_label(cell) and not is_number(cell))
    rows_of_labels = sum(any(cell and plan.is_label(cell) for cell in row[1:]) for row in rows)
    numbers = sum(times for cell, times in cells.items() if is_number(cell))
    no_heading = all(category_of(heading, labels) is None for heading in sheet.headings)
    if rows_of_labels > 1 and (words > numbers or no_heading):
        names = {fold(cell) for cell in cells} | {fold(row[0]) for row in rows}
        layout = "ratings" if "observer" not in names else "long" if "rating" in names else "observer_rows"
        raise Stopped(
            "columns",
            sheet.grid.place(),
            "The table looks like observers' ratings, and not counts under a heading for each category.",
            f"If so, set data.layout to {layout}. If it does hold counts, head each column with its category's label.",
        )


def _category_columns(sheet: Sheet, plan: Plan, labels: Labels) -> list[int]:
    columns: dict[int, int] = {}
    declared_ids = sheet.headed([plan.data.unit_column or ""]) if plan.data.unit_column else []
    for column in sheet.columns:
        position = None if column in (*declared_ids, sheet.unit_column) else category_of(sheet.headings[column], labels)
        if position in columns:
            raise sheet.stop(
                f"{sheet.describe(columns[position])} and {sheet.describe(column)} are the same category.",
                "Give each category one column.",
                column,
            )
        if position is not None:
            columns[position] = column
            if sheet.headings[column] != labels.labels[position]:
                sheet.spellings[sheet.headings[column], labels.labels[position]] += 1
    if absent := [label for position, label in enumerate(labels.labels) if position not in columns]:
        others = [sheet.headings[column] for column in sheet.columns if column not in columns.values()]
        raise sheet.stop(
            f"The table has no column for {listed([quoted(label) for label in absent])}.",
            f"{did_you_mean(absent[0], others)}Every declared category "
            "needs a column headed by its label, even if it holds only zeros. Another heading can be declared under "
            "the category's also_written_as.",
            show_headings=True,
        )
    sheet.used.update(columns.values())
    return [columns[position] for position in range(len(labels.labels))]


def _refuse_other_columns(sheet: Sheet, plan: Plan) -> None:
    """A column of words beside the ids cannot change a figure. Any other might."""
    for column in sheet.other_columns(plan.data.ignore_columns):
        if any(sheet.cells(column)) and (sheet.unit_column is None or any(map(is_number, sheet.cells(column)))):
            raise sheet.stop(
                f"{sheet.describe(column)} is not a declared category.",
                'If it holds the ids, head it "unit" or name it with data.unit_column. '
                "If it is a category, declare it. "
                "Otherwise list its heading under data.ignore_columns.",
                column,
            )


def read_counts(sheet: Sheet, collector: Collector, labels: Labels) -> None:
    plan = collector.plan
    if not plan.data.every_id_is_a_unit:
        _refuse_ratings(sheet, plan, labels)
    columns = _category_columns(sheet, plan, labels)
    ids = take_id_columns(sheet, plan, required=False)
    totals = Totals(sheet, plan, ids)
    sheet.refuse_many_units()
    if not plan.data.every_id_is_a_unit and (sheet.columns[0] not in columns or ids.unit is not None):
        refuse_cross_table(sheet, sheet.columns[0] if ids.unit is None else ids.unit, columns)
    _refuse_other_columns(sheet, plan)
    sheet.refuse_data_above(columns, is_number)
    collector.origins.columns = {position: (sheet.grid, column) for position, column in enumerate(columns)}
    # 1,000 is 1 only in a table that gives every count its decimals.
    scale = Count(may_be_thousands=any(cell.isdigit() for column in columns for cell in sheet.cells(column)))
    read = cache(lambda text: scale.read(text) if text else _BLANK)
    for row in sheet.body:
        if (unit := collector.unit(sheet, row, ids, once=True)) is None:
            continue
        cells = sheet.grid.rows[row]
        for column in columns:
            count = read(cells[column])
            if isinstance(count, Problem):
                collector.refuse(unit, sheet, row, column, count)
            else:
                unit.counts.append(int(count))
        if sum(unit.counts) > MAX_OBSERVERS:
            stop = too_large(unit.place, f"{MAX_OBSERVERS:,} ratings of one unit").stop
            collector.refuse(unit, sheet, row, None, Problem(stop.code, stop.message, "Check the counts in this row."))
        totals.check_row(collector, unit, row, columns)
    totals.finish(collector, columns)
