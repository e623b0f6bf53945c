"""Tables that are laid out otherwise than the record says."""

import re
from collections import Counter
from collections.abc import Sequence

from ...common.limits import MAX_CATEGORIES
from ...common.stops import Stopped
from ...common.text import fold, id_key, is_number
from ...common.wording import Answer
from ...record.layouts import LAYOUTS, LayoutName
from ...record.plan import Plan
from ...record.scales import Labels
from ..sheet import Sheet
from .header import ROWS_SEARCHED, category_of
from .structure import filled
from .words import UNIT_HEADINGS, bare_heading, names_totals

_UNIT_NAME = re.compile(rf"({'|'.join(UNIT_HEADINGS)})?[ _-]?\d+")
_OBSERVER_NAME = re.compile(r"(obs|observer|rater|coder|annotator)(\b|[\d_])")


def _is_laid_out(layout: LayoutName, plan: Plan) -> Answer:
    unused = {f"data.{key}": None for key in LAYOUTS[layout].unused_keys if getattr(plan.data, key)}
    return Answer(f"The table has {LAYOUTS[layout].words}.", {"data.layout": layout, **unused})


def refuse_cross_table(sheet: Sheet, plan: Plan) -> None:
    """Its rows are named like its columns."""
    data = plan.data
    if sheet.header is None or len(sheet.rows) > MAX_CATEGORIES + 1 or data.every_id_is_a_unit or data.observers:
        return
    counted_columns = [at for at in sheet.columns if any(map(is_number, sheet.cells(at)))]
    for column in sheet.columns[:2]:
        ids = [cell for cell in sheet.cells(column) if cell and not names_totals(cell)]
        headings = [
            sheet.headings[at] for at in counted_columns if at != column and not names_totals(sheet.headings[at])
        ]
        if len(ids) < 2 or sorted(map(id_key, ids)) != sorted(map(id_key, headings)):
            continue
        may_be_observers = plan.layout.value_columns == "observers" and all(map(is_number, ids))
        if may_be_observers or set(map(id_key, ids)) <= set(map(id_key, data.real_units)):
            sheet.names_found.update(("real_units", id_key(name)) for name in ids)
            continue
        are_counts = plan.layout.value_columns == "categories"
        raise Stopped(
            "columns",
            sheet.place(),
            "The rows are named like the columns, so this is a cross table of two observers, not a row per unit.",
            "List each unit on a row of its own, with each observer's rating of it. Cohen's kappa fits two observers.",
            [Answer("It is no cross table: each row is a unit.", plan.adding("real_units", ids))] if are_counts else [],
        )


def refuse_ratings_as_counts(sheet: Sheet, plan: Plan, labels: Labels) -> None:
    rows = sheet.grid.rows[:ROWS_SEARCHED]
    cells = Counter(cell for row in rows for cell in row[1:] if cell)
    words = sum(times for cell, times in cells.items() if plan.is_label(cell) and not is_number(cell))
    rows_of_labels = sum(any(cell and plan.is_label(cell) for cell in row[1:]) for row in rows)
    numbers = sum(times for cell, times in cells.items() if is_number(cell))
    no_heading = sheet.header is not None and all(category_of(heading, labels) is None for heading in sheet.headings)
    if rows_of_labels > 1 and (words > numbers or no_heading) and not plan.data.every_id_is_a_unit:
        names = {fold(cell) for cell in cells} | {fold(row[0]) for row in rows}
        layout: LayoutName = "ratings"
        if "observer" in names:
            layout = "long" if "rating" in names else "observer_rows"
        raise Stopped(
            "columns",
            sheet.grid.place(),
            "The table looks like observers' ratings, and not counts under a heading for each category.",
            "If it does hold counts, head each column with its category's label.",
            [_is_laid_out(layout, plan)],
        )


def refuse_other_layouts(sheet: Sheet, plan: Plan, columns: Sequence[int]) -> None:
    """`columns` would be the observers'."""
    names = [sheet.headings[column] for column in columns]
    headed = {bare_heading(sheet.headings[column]) for column in sheet.spare}
    as_they_are = Answer(
        "It is right as it is: those are the observers.", plan.adding("observers", map(sheet.reference, columns))
    )
    if "observer" in headed or ("rating" in headed and sheet.grid.turned):
        raise Stopped(
            "columns",
            sheet.place(),
            'Something is headed "observer" or "rating", so this is not one series of ratings per observer.',
            "",
            [_is_laid_out("long" if "rating" in headed else "observer_rows", plan)],
        )
    as_values = sum(1 for name in names if name and plan.is_value(name))
    enough = len(names) if "unit" in sheet.keys else len(names) / 2
    if sheet.header is not None and not plan.data.header and as_values and as_values >= enough:
        answers = [as_they_are]
        if not sheet.grid.turned:
            answers.insert(0, Answer("The table has no header.", {"data.header": "no"}))
        if not plan.has_sessions and all(is_number(cell) for cell in sheet.cells(columns[-1])):
            answers.insert(0, _is_laid_out("counts", plan))
        raise Stopped(
            "columns", sheet.place(), "The headings are ratings or category labels, not observers' names.", "", answers
        )
    ids = [fold(sheet.key_of(row, "unit")) for row in sheet.rows[:ROWS_SEARCHED]] if "unit" in sheet.keys else []
    named_like_units = len(names) > len(ids) and all(_UNIT_NAME.fullmatch(fold(name)) for name in names)
    if not ids or all(_OBSERVER_NAME.match(fold(name)) for name in names):
        return
    if all(map(_OBSERVER_NAME.match, ids)) or (named_like_units and not any(map(_UNIT_NAME.fullmatch, ids))):
        other = _is_laid_out("ratings" if sheet.grid.turned else "observer_rows", plan)
        raise Stopped(
            "columns",
            sheet.place(),
            "The observers and the units seem to have changed places.",
            "",
            [other, as_they_are],
        )


def refuse_data_above_header(sheet: Sheet, plan: Plan) -> None:
    is_value = is_number if plan.layout.value_columns == "categories" else plan.is_value
    for row in range(0 if sheet.grid.turned else sheet.header or 0):
        cells = sheet.grid.rows[row]
        values = sum(1 for column in sheet.values if cells[column] and is_value(cells[column]))
        # A title such as "Session, 3" has one value; a row of data has more, or an id like those below it.
        is_like_the_rows = filled(cells) == filled(sheet.headings) and any(map(str.isdigit, sheet.key_of(row, "unit")))
        if values > 1 or (values and is_like_the_rows):
            raise Stopped(
                "columns",
                sheet.grid.place(row),
                f"This looks like data, but stands above the header in {sheet.grid.address(sheet.header)}.",
                "Move the header to the top of the table. If this is only a title, delete it.",
            )
