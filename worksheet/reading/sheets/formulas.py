"""A table's rows or columns as lines of cells, and whether one follows from the others by a formula."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from statistics import mean
from typing import NamedTuple

from ...common.text import fold, number
from ...record.plan import Plan
from ...record.scales import Labels, Problem
from .tables import Table

FEWEST_ADDED = 3
"""Amounts above zero that a sum must add up, for it not to be chance."""
ROUNDING = Fraction(51, 100)

Amounts = Sequence[Fraction]
FORMULAS: dict[str, Callable[[Amounts], Fraction]] = {
    "sum": lambda amounts: Fraction(sum(amounts)),
    "mean": mean,
    "lowest": min,
    "highest": max,
    "difference": lambda amounts: max(amounts) - min(amounts),
    "ratio": lambda amounts: min(amounts) / max(amounts) if max(amounts) else Fraction(1),
    "percentage": lambda amounts: 100 * min(amounts) / max(amounts) if max(amounts) else Fraction(100),
}


class Line(NamedTuple):
    """A row or a column."""

    at: int
    names: Sequence[str]
    cells: Sequence[str]
    is_apart: bool

    @property
    def name(self) -> str:
        return next(filter(None, self.names), "")

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


def rows_as_lines(table: Table) -> list[Line]:
    grid, stub = table.grid, slice(table.stub.start, table.stub.stop)
    return [
        Line(row, grid.shown[row][stub], [grid.shown[row][at] for at in table.scores], grid.follows_an_empty_row(row))
        for row in table.rows
    ]


def columns_as_lines(table: Table, columns: Sequence[int]) -> list[Line]:
    return [Line(at, [table.title(at)], table.cells(at), table.grid.follows_an_empty_column(at)) for at in columns]


def amount_in(plan: Plan) -> Callable[[str], Fraction | None]:
    @cache
    def amount(text: str) -> Fraction | None:
        value = None if isinstance(plan.scale, Labels) or not text else plan.scale.read(text)
        return number(text.removesuffix("%")) if value is None or isinstance(value, Problem) else Fraction(value)

    return amount


def _says_whether_they_agree(line: Line, pair: Sequence[Line]) -> bool:
    rows = zip(line.cells, *(each.cells for each in pair), strict=True)
    marks = {(len(set(map(fold, cells))) == 1, fold(mark)) for mark, *cells in rows if all(cells)}
    return len(pair) > 1 and 0 < len(marks) == len(dict(marks)) == len(set(dict(marks).values()))


def formula_of(line: Line, others: Sequence[Line], plan: Plan, tolerance: Fraction = Fraction(0)) -> str | None:
    """The name of the formula by which each of its cells follows from the others' cells beside it."""
    amount = amount_in(plan)
    rows = [
        (own, [value for value in map(amount, beside) if value is not None] or [Fraction(0)])
        for cell, *beside in set(zip(line.cells, *(each.cells for each in others), strict=True))
        if (own := amount(cell)) is not None
    ]
    fitting = (
        name
        for name, formula in FORMULAS.items()
        if all(abs(own - formula(amounts)) <= tolerance / (50 if name == "ratio" else 1) for own, amounts in rows)
    )
    return next(fitting, None) if rows and len(others) > 1 else None


def groups_before(lines: Sequence[Line], index: int, others: set[int]) -> Iterator[list[Line]]:
    """The lines that this one could sum up: those since the last summary, those of its own session, and all."""
    before = [line for line in lines[:index] if line.at not in others]
    start = index
    while start and lines[start - 1].at in others:
        start -= 1
    last = next((lines[at].at for at in range(start - 1, -1, -1) if lines[at].at in others), -1)
    yield [line for line in before if line.at > last]
    yield [line for line in before if any(a == b != "" for a, b in zip(line.names, lines[index].names, strict=True))]
    yield before


def is_calculated(lines: Sequence[Line], index: int, others: set[int], plan: Plan) -> bool:
    line, before = lines[index], [each for each in lines[max(0, index - 12) : index] if each.at not in others]
    if any(_says_whether_they_agree(line, pair) for pair in (before[-2:], before)):
        return True
    later = [each for each in lines[index + 1 : index + 30] if each.at not in others]
    groups = (before[-2:], *groups_before(lines, index, others), later)
    return any(formula_of(line, group, plan, ROUNDING) for group in groups)


def adds_up(lines: Sequence[Line], index: int, others: set[int], plan: Plan) -> bool:
    amount = amount_in(plan)
    return any(
        sum(any(map(amount, each.cells)) for each in group) >= FEWEST_ADDED
        and formula_of(lines[index], group, plan) == "sum"
        for group in (*groups_before(lines, index, others), lines[:index])
    )
