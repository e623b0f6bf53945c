"""A sheet's own totals: checked against its cells, and never counted as data."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ...common.rounding import plain
from ...common.stops import Stopped
from ...common.text import number, quoted
from ...record.scales import Count, Duration, Labels, Problem, Value
from ..sheet import TOTAL_HEADINGS, Sheet, names_totals
from ..table import Unit
from .collector import Collector, IdColumns, Plan


class Totals:
    """Takes the totals out of the sheet's body and columns."""

    def __init__(self, sheet: Sheet, plan: Plan, ids: IdColumns) -> None:
        self._sheet, self._plan = sheet, plan
        self._counts = plan.data.layout == "counts"
        self.columns = sheet.headed(TOTAL_HEADINGS) if plan.data.layout not in ("long", "observer_files") else []
        sheet.used.update(self.columns)
        naming = {column for column in (sheet.columns[0], *ids) if column is not None}
        rows = sheet.grid.rows
        self.row = next((row for row in sheet.body if any(self._names_totals(rows[row][at]) for at in naming)), None)
        if self.row is not None:
            self._below = range(self.row + 1, len(rows))
            sheet.body = range(sheet.body.start, self.row)

    def _names_totals(self, text: str) -> bool:
        return names_totals(text) and not self._plan.is_label(text)

    def _amount(self, text: str) -> Value | None:
        scale = self._plan.scale
        value = (scale if isinstance(scale, Duration) else Count()).read(text)
        return None if isinstance(value, Problem) else value

    def _sums(self, cells: Iterable[str]) -> list[Value]:
        """What a total of these cells may be. Under labels it counts the ratings or, if they are numbers, adds them."""
        given = [cell for cell in cells if not self._plan.is_not_rated(cell)]
        if self._counts:
            return [sum(number(cell) or 0 for cell in given)]
        if isinstance(self._plan.scale, Labels):
            numbers = [value for cell in given if (value := number(cell)) is not None]
            return [len(given), *([sum(numbers, Fraction(0))] if len(numbers) == len(given) else [])]
        return [sum(value for value in map(self._plan.scale.read, given) if not isinstance(value, Problem))]

    def _check(self, row: int, column: int, cells: Iterable[str]) -> Problem | None:
        stated = self._sheet.grid.rows[row][column]
        if not stated:
            return None
        sums = self._sums(cells)
        if self._amount(stated) in sums:
            return None
        return Problem(
            "stated_total",
            f"The sheet's own total is {quoted(stated)}, but its cells add up to {plain(sums[-1])}.",
            "One of them was miscopied. Check the cells against the observers' sheets, "
            "then correct the cell or the total.",
        )

    def check_row(self, collector: Collector, unit: Unit, row: int, columns: Sequence[int]) -> None:
        cells = self._sheet.grid.rows[row]
        for column in self.columns:
            if unit.sound and (problem := self._check(row, column, (cells[at] for at in columns))):
                collector.refuse(unit, self._sheet, row, column, problem)

    def finish(self, collector: Collector, columns: Sequence[int]) -> None:
        sheet, grid = self._sheet, self._sheet.grid
        sheet.totals_checked += [grid.address(None, column) for column in self.columns]
        if self.row is None:
            return
        if any(grid.rows[row][column] for row in self._below for column in columns):
            raise Stopped(
                "stated_total",
                grid.place(self.row),
                "This row of totals has more figures below it.",
                "A table may have one row of totals, at its end. Delete subtotals, and any working below the table.",
            )
        sheet.skipped.update(self._below)
        sheet.totals_checked.append(grid.address(self.row))
        for column in (*columns, *self.columns):
            added = columns if column in self.columns else [column]
            if self._names_totals(grid.rows[self.row][column]):
                continue
            if problem := self._check(self.row, column, (cell for at in added for cell in sheet.cells(at))):
                collector.stops.add(problem.code, grid.place(self.row, column), problem.message, problem.fix)
