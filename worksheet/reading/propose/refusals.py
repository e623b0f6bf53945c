"""What rules out every reading, or has to be settled before any is offered."""

import re
from collections.abc import Sequence

from ...common.limits import MAX_UNITS
from ...common.stops import Stopped, too_large
from ...common.text import fold, is_number
from ...common.wording import Answer, Cell, say
from ...record.plan import Plan
from ...record.scales import Count
from .. import words
from ..files.grid import Grid
from ..pieces import Piece
from ..sheets.gather import place_of
from ..sheets.headings import declared_column
from ..sheets.tables import find_tables
from .candidate import Candidate
from .costs import UNWORKABLE
from .frames import frames_in

ROWS_SEARCHED = 5
SPARE_ROWS = 100
_RUN_OF_MARKS = re.compile(r"(?=.*\+)[+-]{5,}|([^\s,;][ ,;]+){4,}[^\s,;]")


def refuse_too_many_rows(grid: Grid) -> None:
    """Before any work is done on them. A table of single ratings has a row for each observer."""
    if len(grid.rows) > MAX_UNITS + SPARE_ROWS:
        top = grid.rows[:SPARE_ROWS]
        naming = {at for cells in top for at, cell in enumerate(cells) if words.key_named(cell) == "observer"}
        observers = max((len({cells[at] for cells in grid.rows}) for at in naming), default=1)
        if len(grid.rows) > (MAX_UNITS + SPARE_ROWS) * observers:
            raise too_large(grid.place(), f"{MAX_UNITS:,} units")


def refuse_a_header_alone(pieces: Sequence[Piece], plan: Plan) -> None:
    rows = [cells for piece in pieces for cells in piece.grid.rows]
    if len(rows) == len(pieces) and not all(map(plan.is_value, filter(None, rows[0]))):
        advice = "Enter the observations, a row for each, and save the file."
        raise Stopped("no_units", place_of(pieces), "The table has a header but no units.", advice)


def refuse_a_doubtful_header(candidate: Candidate, plan: Plan) -> None:
    """Where the first row may as well be data."""
    table = next(iter(candidate.choice.tables))
    titles, is_declared = list(map(table.title, table.columns)), plan.data.observers or plan.data.unit_column
    are_numbers = all(map(is_number, titles)) and not (plan.has_record and candidate.is_tally)
    has_a_rating = not (table.stub or candidate.is_tally) and any(title in candidate.cells for title in titles)
    if table.header and plan.data.header is None and not is_declared and (are_numbers or has_a_rating):
        answers = [Answer("It is a header.", {"data.header": "yes"}), Answer("It is data.", {"data.header": "no"})]
        raise Stopped("columns", table.place(), "The first row may be a header, or data.", "", answers)


def refuse_a_lone_observer(best: Candidate) -> None:
    table, *others = best.choice.tables
    if best.cost >= UNWORKABLE and best.doubts and not others and len(table.scores) == 1:
        problem = say(
            "Only {column} holds scores, and agreement takes two observers.",
            column=Cell(table.reference(table.scores[0])),
        )
        advice = "Add the other observer's scores, or their file. If these are both observers', add a column of names."
        raise Stopped("columns", table.place(table.scores[0]), problem, advice)


def refuse_runs_of_marks(pieces: Sequence[Piece], best: Candidate | None, plan: Plan) -> None:
    """Unless the scores stand elsewhere, as a count does beside the marks that it counts."""

    def is_a_run(cell: str) -> bool:
        if not _RUN_OF_MARKS.fullmatch(cell):
            return False
        return not (isinstance(plan.scale, Count) and plan.is_value(cell))  # tally strokes are one count

    if best and best.cost < UNWORKABLE and not any(map(is_a_run, set(best.cells))):
        return
    for grid in (piece.grid for piece in pieces):
        rows = enumerate(grid.rows[:SPARE_ROWS])
        runs = [(row, at) for row, cells in rows for at, cell in enumerate(cells) if is_a_run(cell)]
        if len(runs) > 1:
            advice = "Give each mark a cell of its own. Text to Columns, on Excel's Data tab, splits them."
            raise Stopped("columns", grid.place(*runs[0]), "This cell holds the marks of several trials.", advice)


def refuse_a_cross_table(piece: Piece, plan: Plan) -> None:
    rows = piece.grid.rows
    for top, (corner, *headings) in enumerate(rows[:ROWS_SEARCHED] if not plan.data.unit_column else ()):
        body = rows[top + 1 : top + 1 + len(headings)]
        has_the_same_names = len(body) > 1 and sorted(fold(cells[0]) for cells in body) == sorted(map(fold, headings))
        are_ids = bool(corner) and all(map(is_number, headings))
        if has_the_same_names and not are_ids and all(cell.isdigit() for cells in body for cell in cells[1:] if cell):
            problem = "The rows and the columns have the same names, so this is a cross table of two observers."
            advice = "List each unit on a row of its own, with each observer's rating."
            raise Stopped("columns", piece.grid.place(top), problem, advice)


def require_declared_columns(pieces: Sequence[Piece], plan: Plan) -> None:
    """A heading that stands anywhere in a file will do here, as it may head a row."""
    for name in dict.fromkeys(piece.grid.source.name for piece in pieces if plan.data.declared_headings()):
        own = [piece for piece in pieces if piece.grid.source.name == name]
        for heading, key in plan.data.declared_headings().items():
            if not (heading.startswith(("line ", "row ")) or any(piece.grid.holds(heading) for piece in own)):
                tables = [table for piece in own for table in find_tables(piece, frames_in(piece, plan))]
                declared_column(max(tables, key=lambda table: len(table.body)), f"{key}_column", heading)
