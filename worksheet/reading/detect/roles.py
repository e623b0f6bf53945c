"""Proposes a role for each column. What is then still in doubt is for the named checks."""

from collections.abc import Sequence
from itertools import product

from ...common.cells import is_error
from ...common.limits import MAX_NAME_LENGTH, MAX_OBSERVERS, MAX_UNITS
from ...common.stops import MOST_ANSWERS, Advice, Stopped, too_large
from ...common.text import closest, fold, id_key, is_number, listed, quoted
from ...common.wording import Answer, for_typists, say
from ...record.plan import Plan
from ...record.scales import Labels, Occurrence
from ..layouts.unknown_values import spelled_also
from ..sheet import Sheet
from .across import take_unit_columns
from .behaviors import columns_naming_behaviors, join_two_row_header, no_behavior_named, take_behavior_columns
from .column_answers import as_a_key, row_identities
from .header import category_of, stacked_observer_column, unit_headings
from .keys import declared_columns, key_columns, take_key, take_session_columns
from .titles import take_session_titles
from .words import TOTAL_HEADINGS, UNIT_HEADINGS, WORKING_HEADINGS, bare_heading, names_remarks
from .wrong_layout import refuse_cross_table, refuse_data_above_header, refuse_other_layouts, refuse_ratings_as_counts

LONGEST_HEADING_ID = 60


def take_ignored(sheet: Sheet, plan: Plan) -> None:
    """In a turned table, the user's columns are the sheet's rows, and the user's rows its columns."""
    keys = ("ignore_columns", "ignore_rows") if sheet.grid.turned else ("ignore_columns",)
    for key in keys:
        for name in getattr(plan.data, key):
            if columns := [column for column in sheet.named(name) if column not in sheet.used]:
                sheet.ignored.update(columns)
                sheet.names_found.add((key, id_key(name)))


def _drop_ignored_units(sheet: Sheet, plan: Plan) -> None:
    ignored, kept = set(map(id_key, plan.data.ignore_columns)), []
    for row in sheet.rows:
        if found := ignored & sheet.row_names(row):
            sheet.names_found.update(("ignore_columns", name) for name in found)
        else:
            kept.append(row)
    sheet.rows = kept


def _name_long_questions(sheet: Sheet) -> None:
    """A survey heads each column with its whole question, of which the start and the end make the id."""
    long_ones = {row: text for row in sheet.rows if len(text := sheet.key_of(row, "unit")) > MAX_NAME_LENGTH}
    half = LONGEST_HEADING_ID // 2
    cut = {row: f"{text[:half].rstrip()}…{text[-half:].lstrip()}" for row, text in long_ones.items()}
    are_distinct = len(set(cut.values())) == len(set(long_ones.values()))
    for row, text in cut.items():
        sheet.row_keys.setdefault(row, {})["unit"] = text if are_distinct else f"{text} ({sheet.grid.address(row)})"


def _holds_only_totals(sheet: Sheet) -> bool:
    """Whether no observer has two rows in a session, so that there are no intervals to need ids."""
    identities = row_identities(sheet, ("session", "observer"))
    return sheet.has("session") and len(set(identities)) == len(identities)


def _no_ids(sheet: Sheet, plan: Plan, stopped: Stopped) -> Stopped:
    """The column that looks like ids may be days, each with its total."""
    if not plan.has_sessions or plan.data.unit_column:
        return stopped
    spare = [at for at in sheet.spare if not names_remarks(sheet.headings[at])]
    answers = [answer for column in spare for answer in as_a_key(sheet, plan, column)][:MOST_ANSWERS]
    stop = stopped.stop
    return Stopped(stop.code, stop.place, stop.problem, stop.advice, answers) if answers else stopped


def _take_observer_names(sheet: Sheet, plan: Plan) -> None:
    column = stacked_observer_column(sheet, plan) if plan.is_stacked else None
    if column is not None:
        sheet.keys["observer"] = [column]
    elif plan.data.layout == "grid" and not (
        sheet.has("observer") or plan.data.observer_column or sheet.named("observer")
    ):
        advice: Advice = [
            say("Say whose each file is, under {data.files}."),
            for_typists("A pattern such as {observer}.xlsx does that too."),
        ]
        raise Stopped("columns", sheet.grid.place(), "Nothing says whose record this is.", advice)
    else:
        take_key(sheet, plan, "observer", ["observer"], required=True)


def _take_unit_ids(sheet: Sheet, plan: Plan) -> None:
    if plan.is_stacked or "unit" in sheet.keys:
        return
    if plan.data.layout == "grid" and not plan.data.unit_column:
        sheet.keys["unit"] = sheet.spare[:1] or [0]
        return
    is_required = plan.layout.value_columns == "one" and not _holds_only_totals(sheet)
    try:
        take_key(sheet, plan, "unit", unit_headings(plan), required=is_required)
    except Stopped as stopped:
        has_no_ids = not any(bare_heading(sheet.headings[at]) in UNIT_HEADINGS for at in sheet.spare)
        raise _no_ids(sheet, plan, stopped) if has_no_ids else stopped from None
    if plan.sessions.empty_means_none and not (sheet.keys.keys() - {"observer"} or plan.layout.is_turned):
        problem = say("With {data.empty_means_none}, a row with no behavior is wholly empty, and the rows have no ids.")
        raise Stopped("columns", sheet.place(), problem, 'Add a column of interval numbers, headed "Interval".')


def take_keys(sheet: Sheet, plan: Plan) -> None:
    is_long = plan.layout.value_columns == "one"
    if plan.layout.names_observers_by_row:
        _take_observer_names(sheet, plan)
    if plan.has_sessions:
        take_session_columns(sheet, plan)
    _take_unit_ids(sheet, plan)
    if not (is_long or sheet.column_keys):
        sheet.total_columns = [column for column in sheet.spare if fold(sheet.headings[column]) in TOTAL_HEADINGS]
    sheet.ignored.update(column for column in sheet.spare if fold(sheet.headings[column]) in WORKING_HEADINGS)
    if not is_long and len(sheet.rows) > MAX_UNITS + 1:
        raise too_large(sheet.grid.place(), f"{MAX_UNITS:,} units")


def _category_columns(sheet: Sheet, plan: Plan, labels: Labels) -> dict[int, str]:
    ids = {column for name in plan.data.unit_column for column in sheet.named(name)}
    free = [column for column in sheet.columns if column not in ids]
    if sheet.header is None:
        return _categories_by_position(sheet, [column for column in free if column not in sheet.ignored], labels)
    columns: dict[int, int] = {}
    for column in free:
        position = category_of(sheet.headings[column], labels)
        if position in columns:
            first, second = sheet.describe(columns[position]), sheet.describe(column)
            problem = say("{first} and {second} are the same category.", first=first, second=second)
            raise Stopped("columns", sheet.place(column), problem, "Give each category one column.")
        if position is not None:
            columns[position] = column
            if sheet.headings[column] != labels.labels[position]:
                sheet.spellings[sheet.headings[column], labels.labels[position]] += 1
    if absent := [position for position in range(len(labels.labels)) if position not in columns]:
        raise _no_column_for(sheet, plan, labels, absent, [column for column in free if column not in columns.values()])
    return {columns[position]: label for position, label in enumerate(labels.labels)}


def _categories_by_position(sheet: Sheet, columns: Sequence[int], labels: Labels) -> dict[int, str]:
    if len(columns) != len(labels.labels):
        problem = f"The table has no header, and has {len(columns)} columns for {len(labels.labels)} categories."
        advice = say("Name any others by their letters, under {data.unit_column} or {data.ignore_columns}.")
        raise Stopped("columns", sheet.place(), problem, advice)
    return dict(zip(columns, labels.labels, strict=True))


def _no_column_for(sheet: Sheet, plan: Plan, labels: Labels, absent: Sequence[int], others: Sequence[int]) -> Stopped:
    headings = [sheet.headings[column] for column in others if any(map(is_number, sheet.cells(column)))]
    headings = [heading for heading in headings if heading and bare_heading(heading) not in UNIT_HEADINGS]
    nearest = closest(labels.labels[absent[0]], headings)
    answers = []
    if all(map(is_number, filter(None, sheet.headings))):
        answers.append(
            Answer("The table has no header, and its columns are in the categories' order.", {"data.header": "no"})
        )
    elif "categories" in plan.typed:
        answers = [
            spelled_also(plan, labels, absent[0], each) for each in ([nearest] if nearest else headings[:MOST_ANSWERS])
        ]
    return Stopped(
        "columns",
        sheet.place(),
        f"The table has no column for {listed([quoted(labels.labels[position]) for position in absent])}.",
        "Every declared category needs a column headed by its label, even if it holds only zeros.",
        answers,
        private=f"The headings are {listed([quoted(each) for each in sheet.headings if each])}.",
    )


def _could_be_ratings(cells: set[str], plan: Plan) -> bool:
    """Whether a column holds any rating or, failing that, mostly slips for ratings."""
    if any(plan.is_value(cell) or is_error(cell) for cell in cells):
        return True
    scale, sample = plan.scale, sorted(cell for cell in cells if not plan.is_not_rated(cell))[:MOST_ANSWERS]
    slips = sum(
        isinstance(scale, Labels) and (scale.nearest(cell) is not None or scale.several(cell)) for cell in sample
    )
    return not sample or 2 * slips > len(sample)


def observer_columns(sheet: Sheet, plan: Plan) -> list[int]:
    """Every column with no other role that holds ratings. A column of words is one only if the design needs it."""
    beside_ids = ("session", "phase") if "unit" in sheet.keys else ()
    free = [column for column in sheet.spare if fold(sheet.headings[column]) not in beside_ids]
    cells = {column: set(filter(None, sheet.cells(column))) for column in free}
    confirmed = {column for name in plan.sure_observers for column in sheet.named(name)}
    in_use = [at for at in free if cells[at] and not (names_remarks(sheet.headings[at]) and at not in confirmed)]
    rated = [at for at in in_use if at in confirmed or _could_be_ratings(cells[at], plan)]
    # An empty column is an unused heading, unless the design needs it as an observer.
    unlike_ids = [at for at in in_use if at in rated or len(cells[at]) < len(sheet.rows) or len(sheet.rows) < 3]
    empty = [at for at in free if not cells[at] and not names_remarks(sheet.headings[at])]
    if plan.has_a_key:  # someone who has taken no check belongs on the roster
        rated = sorted([*rated, *(at for at in empty if sheet.headings[at])])
    choices = (rated, unlike_ids, sorted([*unlike_ids, *empty]))
    return next((columns for columns in choices if len(columns) >= (plan.ratings_needed or 2)), rated or in_use)


def take_observers(sheet: Sheet, plan: Plan, columns: Sequence[int]) -> None:
    if len(columns) > MAX_OBSERVERS:
        raise too_large(sheet.grid.place(), f"{MAX_OBSERVERS:,} observers")
    if not columns:
        advice: Advice = [
            "Check the file and its layout.",
            say("If it is split in the wrong places, set {data.separator}."),
        ]
        raise Stopped("columns", sheet.place(), "The table has no observers' ratings.", advice)
    refuse_other_layouts(sheet, plan, columns)
    sheet.values = {column: sheet.headings[column] or sheet.grid.address(None, column) for column in columns}


def take_declared_observers(sheet: Sheet, plan: Plan) -> None:
    names = plan.data.observers
    if sheet.is_one_of_several and plan.has_sessions:  # each session has its own second observer
        names = [name for name in names if sheet.named(name)] or names
    sheet.values = dict(sorted(zip(declared_columns(sheet, "observers", names), names, strict=True)))


def drop_stray_rows(sheet: Sheet) -> None:
    """A row that has nothing under any heading is no part of the table."""
    last = max((column for column, heading in enumerate(sheet.headings) if heading), default=len(sheet.headings))
    if last + 1 < len(sheet.headings):
        sheet.rows = [row for row in sheet.rows if any(sheet.grid.rows[row][: last + 1])]


def spread_merged_cells(sheet: Sheet, plan: Plan) -> None:
    """A merged cell shows one value across its range. An amount cannot be spread, as that would multiply it."""
    grid, rows = sheet.grid, set(sheet.rows)
    for down, across in grid.merged_ranges():
        text = grid.rows[down[0]][across[0]]
        name = f"{grid.cell_name(down[0], across[0])}:{grid.cell_name(down[-1], across[-1])}"
        is_value = bool(text) and plan.is_value(text)
        # Anything else that spans several columns is a title or a note.
        if down[0] not in rows or len(down) * len(across) == 1 or (len(across) > 1 and not is_value):
            continue
        holds_amounts = plan.layout.value_columns == "categories" or not isinstance(plan.scale, Labels | Occurrence)
        if holds_amounts and across[0] in sheet.values:
            advice = "Unmerge them, and type in each cell what belongs to it alone."
            raise Stopped(
                "columns", grid.place(down[0], across[0]), f"The cells {name} are merged, and hold one amount.", advice
            )
        for row, column in product(down, across):
            grid.rows[row][column] = text
        if not sheet.used.isdisjoint(across):
            sheet.merged.append(name)


def _take_values_by_heading(sheet: Sheet, plan: Plan) -> None:
    data, scale, kind = plan.data, plan.scale, plan.layout.value_columns
    if plan.behaviors and not (plan.sessions.behavior_column or data.rating_column):
        take_behavior_columns(sheet, plan)
    if "behavior" in sheet.given:
        own = plan.behavior_named(sheet.given["behavior"])
        sheet.values = {
            at: name for at, name in sheet.values.items() if own and sheet.column_keys[at]["behavior"] == own.name
        }
        sheet.column_keys = {}
    if sheet.values:
        return
    if plan.behaviors and not (plan.sessions.behavior_column or "behavior" in sheet.given):
        if len(plan.behaviors) > 1 or columns_naming_behaviors(sheet, plan):
            raise no_behavior_named(sheet, plan)
        sheet.given = sheet.given | {"behavior": plan.behaviors[0].name}
    if kind == "categories" and isinstance(scale, Labels):
        refuse_ratings_as_counts(sheet, plan, scale)
        sheet.values = _category_columns(sheet, plan, scale)
    elif kind == "one":
        declared = [data.rating_column] if data.rating_column else []
        sheet.values = dict.fromkeys(key_columns(sheet, "rating_column", declared, ["rating"], required=True), "")
    elif kind == "observers" and data.observers:
        take_declared_observers(sheet, plan)


def propose(sheet: Sheet, plan: Plan) -> None:
    """Raises Stopped where the roles cannot even be proposed."""
    if plan.behaviors and plan.data.layout == "ratings":
        join_two_row_header(sheet, plan)
    drop_stray_rows(sheet)
    take_ignored(sheet, plan)
    _take_values_by_heading(sheet, plan)
    if plan.layout.value_columns != "units":
        refuse_cross_table(sheet, plan)
    take_keys(sheet, plan)
    if plan.layout.value_columns == "units":
        take_unit_columns(sheet, plan)
    if plan.sessions.session_titles:
        take_session_titles(sheet)
    if sheet.grid.turned:
        _drop_ignored_units(sheet, plan)
        _name_long_questions(sheet)
    if not sheet.values:
        take_observers(sheet, plan, observer_columns(sheet, plan))
    complete(sheet, plan)


def complete(sheet: Sheet, plan: Plan) -> None:
    """Once each column has its role."""
    for column in sheet.used & sheet.ignored:
        problem = say("{column} is under {data.ignore_columns}, but is also read.", column=sheet.describe(column))
        others = [name for name in plan.data.ignore_columns if column not in sheet.named(name)]
        raise Stopped(
            "columns", sheet.place(column), problem, "", [Answer("Read it.", {"data.ignore_columns": others or None})]
        )
    refuse_data_above_header(sheet, plan)
    spread_merged_cells(sheet, plan)
