"""Gives every cell of a sheet its role, as the map says, and asks about whatever looks like a score and has none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, compress, groupby

from ...common.stops import Place, Stop, Stopped
from ...common.text import id_key, listed, quoted
from ...common.wording import Answer, Text, say
from ...record.map import EVERY_OTHER_COLUMN, TableMap, Where
from ...record.plan import Plan
from ...record.scales import Count, Labels
from .. import words
from ..pieces import Piece
from . import line_questions, places
from .lines import are_the_same_codes, row_names, rows_named
from .tables import TICKS, UNTICKED, Frame, Table, filled, find_tables
from .text_rows import read_contexts, rows_of_data

FEWEST_IN_A_SHEET = 6
"""Scores, for a sheet with no table of the map's to be asked about."""
MISFIT = "If the sheet is as it should be, correct the map."


def misfit(place: Place, problem: Text) -> Stopped:
    return Stopped("columns", place, problem, MISFIT)


def frame_of(entry: TableMap) -> Frame:
    return Frame(entry.table_at, entry.header, entry.headings_above, entry.headings_below)


def plan_for(entry: TableMap, plan: Plan) -> Plan:
    """With the scale of what the cells themselves hold."""
    if entry.code:
        return replace(plan, scale=Labels([[mark] for mark in TICKS | UNTICKED]))
    return replace(plan, scale=Count()) if entry.category else plan


def _column_named(table: Table, name: str) -> int:
    if len(columns := table.named(name)) != 1:
        raise misfit(table.place(), f"{'More than one column is' if columns else 'Nothing is'} headed {quoted(name)}.")
    return columns[0]


def ignored_columns(table: Table, plan: Plan) -> set[int]:
    """As scores or as their ids. Where the units stand across the top, what a record calls rows are columns."""
    names = [*plan.data.ignore_columns, *(plan.data.ignore_rows if plan.layout and plan.layout.units_across else ())]
    return {column for name in filter(None, [*names, plan.sessions.condition_column]) for column in table.named(name)}


def is_one_more(table: Table, column: int) -> bool:
    """Whether a map that takes every other column takes this one."""
    title = table.title(column)
    return not table.header or (bool(title) and not words.is_a_key_word(title))


def is_one_too_many(table: Table, column: int) -> bool:
    """Whether it has no heading and follows the scores, as the second half of a cell that a comma split does."""
    return not table.title(column) and column == table.scores[-1] + 1 and not table.grid.follows_an_empty_column(column)


def looks_like_scores(table: Table, column: int, plan: Plan) -> bool:
    cells = list(filter(None, table.cells(column)))
    scores = sum(map(cache(plan.is_value), cells))
    are_enough = 2 * scores > len(cells) or (scores > 0 and is_one_too_many(table, column))
    if not (are_enough and words.key_named(table.title(column))):
        return are_enough
    # "Date of birth" and "End session" can be steps.
    are_words = not any(cell[0].isdigit() for cell in cells)
    return are_words and len(table.scores) > len(table.rows) and are_the_same_codes(cells, [table.score_cells()], plan)


def _take_columns(table: Table, entry: TableMap, plan: Plan) -> None:
    no_data = {column for name in entry.no_data("column") for column in table.named(name)} | ignored_columns(
        table, plan
    )
    naming = [where.column for own in entry.keys.values() for where in own if where.column]
    table.other_columns = dict.fromkeys(no_data, "not data")
    table.other_columns |= {_column_named(table, name): "names" for name in (*naming, *entry.names_in.values())}
    listed_scores = {column for name in entry.scores for column in table.named(name)}
    for column in (column for column in table.columns if column not in table.other_columns):
        title = table.title(column)
        if column in listed_scores or plan.confirms(title, table.grid.address(None, column)):
            table.scores.append(column)
        elif words.is_a_total(title):
            table.other_columns[column] = "total"
        elif EVERY_OTHER_COLUMN in entry.scores and is_one_more(table, column):
            table.scores.append(column)
    if not table.scores:
        raise misfit(table.place(), f"Nothing is headed {listed(list(map(quoted, entry.scores)), word='or')}.")


def _take_rows(table: Table, entry: TableMap, plan: Plan) -> None:
    for label in (where.row for own in entry.keys.values() for where in own if where.row):
        if not (rows := places.labelled_rows(table, label)):
            raise misfit(table.place(), f"No row starts with {quoted(label)}.")
        table.set_aside(set(rows).difference(table.header), "names")
    table.rows = rows_of_data(table, plan)
    table.set_aside(rows_named(table, entry.no_data("row")), "not data")


def _unaccounted_columns(table: Table, plan: Plan) -> Iterator[Stop]:
    for column in (column for column in table.spare if looks_like_scores(table, column, plan)):
        title, name = table.title(column), table.reference(column)
        answers = [
            Answer("It holds scores, like the others.", plan.adding("real_observers", [name])),
            Answer("Leave it out: it holds no scores.", plan.adding("ignore_columns", [name])),
        ]
        are_ids = column in table.stub and len(set(table.cells(column))) == len(table.rows) > FEWEST_IN_A_SHEET
        sums_up = words.is_a_summary(title) and column not in table.stub
        is_working = are_ids or sums_up or not title or words.has(title, "settled")
        row = next(row for row in table.rows if plan.is_value(table.grid.shown[row][column]))
        problem = say("{column} holds what look like scores, and is not among them.", column=table.describe(column))
        advice = "" if title else "Keep one value in each cell. A comma in a CSV file starts a new one."
        place = table.place(column) if title else table.grid.place(row, column)
        yield Stop("columns", place, problem, advice, answers[::-1] if is_working else answers)


def _require_no_scores_above(table: Table, plan: Plan) -> None:
    grid, ignored = table.grid, set(map(id_key, plan.data.ignore_rows))
    for row in range(table.header.start) if len(table.scores) > 1 else ():
        are_scores = all(plan.is_value(grid.rows[row][column]) for column in table.scores)
        if are_scores and not (words.is_a_label(table.first_text(row)) or ignored & row_names(table, row)):
            leave = Answer("It is only a title.", plan.adding("ignore_rows", [grid.address(row)]))
            problem = "This row looks like scores, but stands above the header."
            raise Stopped("columns", grid.place(row), problem, "If it is data, move it below the header.", [leave])


def _holds_scores(piece: Piece, plan: Plan) -> bool:
    rows = (sum(map(plan.is_value, filter(None, cells))) for cells in piece.grid.rows[:200] if filled(cells) > 1)
    return sum(rows) >= FEWEST_IN_A_SHEET


def _tables_in(mapped: Sequence[tuple[Piece, TableMap]], plan: Plan) -> dict[Table, TableMap]:
    """Of one sheet, with their columns and their rows."""
    by_frame = {frame_of(entry): (piece, entry) for piece, entry in mapped}
    others = [Frame(name) for _, entry in mapped for name in entry.no_data("table")]
    tables = {}
    for table in find_tables(mapped[0][0], [*others, *by_frame]):
        repeats_only_the_ids = len(table.columns) == 1 and table.columns.start > 0
        if table.frame in by_frame and not repeats_only_the_ids:
            table.piece, entry = by_frame[table.frame]
            table.places, tables[table] = entry.keys, entry
            _take_columns(table, entry, plan)
            _take_rows(table, entry, plan_for(entry, plan))
    if tables:
        _require_no_scores_above(next(iter(tables)), plan_for(mapped[0][1], plan))
    return tables


def _name_the_observers(table: Table, entry: TableMap) -> None:
    """From the columns beside the scores, which only their roles head."""
    beside = {id_key(role): places.names_at(table, Where(column=name)) for role, name in entry.names_in.items()}
    roles = table.names["observer"]
    names = [beside[id_key(role)][at] if id_key(role) in beside else role for at, role in enumerate(roles)]
    headings = {id_key(role): name for role, name in entry.names_in.items()}
    names_in = {role: headings[id_key(role)] for role in dict.fromkeys(roles) if id_key(role) in headings}
    checking = {role for role in set(roles) if words.has(f"{role} {names_in.get(role, '')}", "supervisor")}
    if not checking and names_in:
        checking = {role for role in set(roles) if words.has(role, "checking") and words.is_a_clinics(names_in, role)}
    staff = {name for role, name in zip(roles, names, strict=True) if role not in checking}
    if len(staff) > 1:
        scored = compress(zip(roles, names, strict=True), table.score_cells())
        named = dict.fromkeys(name for role, name in scored if role in checking and name)
        table.supervisors = [name for name in named if not words.means_not_rated(name)]
    table.names["observer"] = names


def _give_names(tables: dict[Table, TableMap], plan: Plan) -> None:
    """A name that a file or a sheet gives comes first. Numbers in order come last, and run on from table to table."""
    in_order: dict[str, list[Table]] = {}
    for table, entry in tables.items():
        count, fill_down = table.size, entry.fill_down or bool(plan.data.fill_down)
        parts = {key: [[name] * count] for key, name in table.piece.given.items()}
        for key, where in ((key, where) for key, own in entry.keys.items() for where in own):
            if where.position == "order":
                in_order.setdefault(key, []).append(table)
            else:
                is_filled = fill_down and key != "condition"  # a session can have none
                parts.setdefault(key, []).append(places.names_at(table, where, fill_down=is_filled))
        table.names = {key: places.joined(own) for key, own in parts.items()}
    for key, own in in_order.items():
        sizes = [table.size for table in own]
        shared = set.intersection(*(set(table.names) for table in own))
        names = {each: list(chain.from_iterable(table.names[each] for table in own)) for each in shared}
        numbers = iter(places.in_order(key, names, sum(sizes)))
        for table, size in zip(own, sizes, strict=True):
            table.names[key] = places.joined(
                [*filter(None, [table.names.get(key)]), [next(numbers) for _ in range(size)]]
            )
    for table, entry in tables.items():
        if entry.names_in:
            _name_the_observers(table, entry)


def read_tables(mapped: Sequence[tuple[Piece, TableMap]], plan: Plan) -> tuple[list[Table], list[Stop]]:
    """`mapped` has each sheet that the map names, with each entry that names it."""
    by_sheet: dict[str, list[tuple[Piece, TableMap]]] = {}
    for piece, entry in mapped:
        if id_key(piece.grid.sheet or "") not in map(id_key, entry.no_data("sheet")):
            by_sheet.setdefault(f"{piece.grid.name} {piece.given.get('observer')}", []).append((piece, entry))
    tables: dict[Table, TableMap] = {}
    stops: list[Stop] = []
    for own in by_sheet.values():
        piece, entry = own[0]
        try:
            found = _tables_in(own, plan)
            if not found and (not piece.grid.sheet or _holds_scores(piece, plan_for(entry, plan))):
                raise misfit(piece.grid.place(), f"No table here is headed {quoted(entry.table_at)}.")
        except Stopped as stopped:
            stops.append(stopped.stop)
            continue
        tables |= found
    doubts = {table: line_questions.settle(table, entry, plan_for(entry, plan)) for table, entry in tables.items()}
    for _, on_one_sheet in groupby(tables, key=lambda table: table.grid):
        read_contexts(list(on_one_sheet))
    _give_names(tables, plan)
    for table, entry in tables.items():
        stops += line_questions.questions(table, doubts[table], plan_for(entry, plan), len(tables) == 1)
        stops += _unaccounted_columns(table, plan_for(entry, plan))
    if mapped and not (tables or stops):
        stops.append(misfit(mapped[0][0].grid.place(), f"No table is headed {quoted(mapped[0][1].table_at)}.").stop)
    return list(tables), stops
