"""What becomes of a doubted row or column: it is a total, the record settles it, or it is asked about."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...common.rounding import plain
from ...common.stops import Stop
from ...common.text import is_number
from ...common.wording import Answer, Cell, Text, names_of, say
from ...observations.model import Selection
from ...record.map import TableMap
from ...record.plan import Plan
from ...record.scales import Count, Duration, Occurrence, Problem
from .. import words
from . import lines
from .formulas import Line, amount_in, columns_as_lines, groups_before, rows_as_lines
from .lines import Finding
from .tables import Table
from .text_rows import usual_shape

MOST_OFFERED_SINGLY = 4
_MISCOPIED = "One of them was miscopied. Check the cells against the observers' sheets, and correct it."


class Doubts(NamedTuple):
    rows: dict[int, Finding]
    columns: dict[int, Finding]
    totals: list[Stop]


def _wrong_total(total: Line, groups: Sequence[Sequence[Line]], plan: Plan) -> tuple[int, Text] | None:
    """The first of its cells that is the sum of none of these groups of lines."""
    scale = plan.scale if isinstance(plan.scale, Duration) else Count()
    amount = amount_in(plan)
    for at, text in enumerate(total.cells):
        stated = scale.read(text) if text else None
        are_readable = all(plan.is_score(line.cells[at]) for line in groups[0] if line.cells[at])
        if stated is None or isinstance(stated, Problem) or not are_readable:
            continue
        sums = [sum(amount(line.cells[at]) or 0 for line in group) for group in groups]
        if stated not in sums:
            problem = say(
                "The sheet's own total is {stated}, but its cells add up to {sum}.",
                stated=Cell(text, is_number(text)),
                sum=plain(sums[0]),
            )
            return at, problem
    return None


def _check_totals(table: Table, every_row: Sequence[Line], plan: Plan) -> Iterator[Stop]:
    """A spreadsheet's sum takes in the rows that are left out, too."""
    totals = {row for row, role in table.other_rows.items() if role == "total"}
    for index, line in ((index, line) for index, line in enumerate(every_row) if line.at in totals):
        groups = [
            each for others in (set(table.other_rows), totals) for each in groups_before(every_row, index, others)
        ]
        if wrong := _wrong_total(line, groups, plan):
            leave = Answer("That row is something else.", plan.adding("ignore_rows", [table.grid.address(line.at)]))
            yield Stop("stated_total", table.grid.place(line.at, table.scores[wrong[0]]), wrong[1], _MISCOPIED, [leave])
    for column in (column for column, role in table.other_columns.items() if role == "total"):
        before = max((at for at in table.other_columns if at < column), default=-1)
        every = columns_as_lines(table, table.scores)
        groups = [[each for each in every if before < each.at < column] or every, every]
        if wrong := _wrong_total(columns_as_lines(table, [column])[0], groups, plan):
            leave = Answer("That column is something else.", plan.adding("ignore_columns", [table.reference(column)]))
            yield Stop("stated_total", table.grid.place(table.rows[wrong[0]], column), wrong[1], _MISCOPIED, [leave])


def _is_ordinary(table: Table, row: int, entry: TableMap) -> bool:
    """Such a unit can be left out only as an exclusion, which has a reason."""
    ids = [table.named(where.column)[0] for where in entry.unit if where.column]
    return any(words.shape_of_id(table.grid.rows[row][at]) == usual_shape(table.cells(at)) is not None for at in ids)


def settle(table: Table, entry: TableMap, plan: Plan) -> Doubts:
    """Takes the totals, and what the record leaves out, from the table's rows. Gives what is still in doubt."""
    every_row = rows_as_lines(table)
    found = lines.findings_in(every_row, plan, are_rows=True) | lines.concealed_rows(table)
    ignored = [
        row
        for row in lines.rows_named(table, plan.data.ignore_rows)
        if row in found or not _is_ordinary(table, row, entry)
    ]
    table.set_aside(ignored, "not data")
    rows = {
        row: finding
        for row, finding in found.items()
        if row not in ignored and not lines.is_confirmed(table, row, finding, plan)
    }
    table.set_aside([row for row, finding in rows.items() if words.is_a_total(finding.name)], "total")
    are_observers = any(where.heading == len(table.header) for where in (*entry.observer, *entry.category))
    columns = {} if are_observers else lines.findings_in(columns_as_lines(table, table.scores), plan, are_rows=False)
    columns |= {} if are_observers and plan.data.observers else lines.concealed_columns(table)
    return Doubts(
        {row: finding for row, finding in rows.items() if row not in table.other_rows},
        {at: finding for at, finding in columns.items() if not plan.confirms(table.title(at), table.reference(at))},
        list(_check_totals(table, every_row, plan)) if isinstance(plan.scale, Count | Duration | Occurrence) else [],
    )


def _is_excluded(table: Table, row: int, plan: Plan) -> bool:
    index = table.rows.index(row) * len(table.scores)
    names = (table.names[key][index] if key in table.names else None for key in Selection._fields)
    return bool(plan.excluded.covering(Selection(*names).comparable()))


def _answers(names: Sequence[str], ignore_key: str, finding: Finding, plan: Plan) -> list[Answer]:
    leave = Answer(say("Leave {names} out.", names=names_of(names)), plan.adding(ignore_key, names))
    count = Answer(say("Count {names}.", names=names_of(names)), plan.adding("real_units", names))
    singly = [
        Answer(say("Count {name}, and ask again about the rest.", name=Cell(name)), plan.adding("real_units", [name]))
        for name in (names if 1 < len(names) <= MOST_OFFERED_SINGLY else ())
    ]
    if not finding.may_count:
        return [leave]
    return [count, leave, *singly] if finding.is_likely_data else [leave, count, *singly]


def questions(table: Table, doubts: Doubts, plan: Plan, is_alone: bool) -> Iterator[Stop]:
    """One for each finding, however many rows or columns it is about."""
    rows = {row: each for row, each in doubts.rows.items() if not (plan.excluded and _is_excluded(table, row, plan))}
    for text in dict.fromkeys(each.text for each in rows.values()):
        own = {row: each.name for row, each in rows.items() if each.text == text}
        names = lines.row_references(table, own, is_alone=is_alone)
        first, *others = map(table.grid.place, own)
        finding = rows[min(own)]
        advice = "" if finding.may_count else "If it holds scores, give it its id."
        yield Stop(
            "columns", first, f"This row {text}.", advice, _answers(names, "ignore_rows", finding, plan), also=others
        )
    for text in dict.fromkeys(each.text for each in doubts.columns.values()):
        columns = [at for at, each in doubts.columns.items() if each.text == text]
        first, *others = map(table.place, columns)
        problem = say("{column} {text}.", column=table.describe(columns[0]), text=text)
        yield Stop(
            "columns",
            first,
            problem,
            "",
            _answers(list(map(table.reference, columns)), "ignore_columns", doubts.columns[columns[0]], plan),
            also=others,
        )
    yield from doubts.totals
