"""Where a sheet's tables seem to start: at a row of headings that has scores below it."""

from collections.abc import Iterator, Sequence
from functools import cache

from ...common.text import fold, id_key, is_number
from ...record.plan import Plan
from .. import words
from ..checks.chance import counts_up
from ..pieces import Piece
from ..sheets.lines import are_the_same_codes
from ..sheets.tables import Frame, filled, find_tables
from ..sheets.text_rows import is_labelled, may_be_a_label

MOST_HEADING_ROWS = 4
MOST_KINDS_OF_TABLE = 60
LONGEST_SESSION = 120
"""In rows, of one that has no scores and stands first."""
ROWS_SEARCHED = 200
LONG_RUN = 5


def _first_run(cells: Sequence[str]) -> Sequence[str]:
    """Numbers across the top may start again under each wider heading."""
    length = cells.index(cells[0], 1) if cells and cells[0] in cells[1:] else len(cells)
    repeats = length > 2 and all(cell == cells[at % length] for at, cell in enumerate(cells))
    return cells[:length] if repeats else cells


class _Sheet:
    def __init__(self, piece: Piece, plan: Plan) -> None:
        self.piece, self.grid, self.rows, self.plan = piece, piece.grid, piece.grid.rows, plan
        self.is_data, self.is_unscored_first_row = cache(self._is_data), cache(self._is_unscored_first_row)

    def first(self, row: int) -> str:
        return next(filter(None, self.rows[row]))

    def is_labelled(self, row: int) -> bool:
        first = self.first(row)
        return may_be_a_label(first) and not first[0].isdigit() and is_labelled(self.rows[row], self.plan.is_score)

    def is_line(self, row: int) -> bool:
        """A title, a note or a labelled cell."""
        return self.is_labelled(row) or (filled(self.rows[row]) == 1 and not self.is_data(row))

    def numbers_its_columns(self, row: int) -> bool:
        """Such as 1, 2, 3, which an observer's first scores can be too."""
        corner, is_first = self.rows[row][0], row == 0 or filled(self.rows[row - 1]) < 2
        is_in_a_run = corner and row > 1 and corner == self.rows[row - 1][0] == self.rows[row - 2][0]
        if not is_first and (is_number(corner) or is_in_a_run):
            return False
        numbers = _first_run(list(filter(is_number, self.rows[row])))
        may_head = len(numbers) >= LONG_RUN or not corner or (is_first and not words.is_a_person(corner))
        return may_head and counts_up(numbers, 3) and (is_first or not self._is_amid_its_like(row))

    def _is_amid_its_like(self, row: int) -> bool:
        """Whether the rows around it have numbers in the same columns, below a name that is written only once."""
        kinds = [list(map(is_number, cells)) for cells in self.rows[row - 1 : row + 2]]
        return len(kinds) == 3 and kinds[0] == kinds[1] == kinds[2] and not (self.rows[row][0] or self.rows[row + 1][0])

    def _goes_on_numbering(self, row: int) -> bool:
        """As 4 does, or "Clip 4" below "Clip 3"."""
        own, above = self.rows[row][0], self.rows[row - 1][0]
        if own.isdecimal():
            return row > 2
        shape = words.shape_of_id(own)
        is_the_next = bool(shape) and shape == words.shape_of_id(above) and own != above
        return is_the_next and min(filled(self.rows[row]), filled(self.rows[row - 1])) > 1

    def _has_its_session_in_the_corner(self, row: int) -> bool:
        """Such as "3/2/2026, Ana, Ben" above rows that start with their trials."""
        corner, *rest = self.rows[row]
        below = self.rows[row + 1] if row + 1 < len(self.rows) else [""]
        if not (below[0] and words.names_a_session(corner)) or words.names_a_session(below[0]):
            return False
        names = list(filter(None, rest))
        are_names = len(set(names)) == len(names) > 1 and all(len(name) > 1 and name[0].isalpha() for name in names)
        is_above_scores = set(names).isdisjoint(below) and not words.is_a_heading_word(below[0])
        return are_names and is_above_scores and not (row and words.names_a_session(self.rows[row - 1][0]))

    def _is_data(self, row: int) -> bool:
        first, *rest = filter(None, self.rows[row])
        if self._has_its_session_in_the_corner(row):
            return False
        if row > 1 and self._goes_on_numbering(row):
            return True
        if words.is_a_heading_word(first) and not self.plan.is_label(first):
            rest = [cell for cell in rest if self.plan.is_score(cell) or not words.is_a_gap(cell)]
            are_scores = len(rest) > 1 and all(map(self.plan.is_score, rest)) and not counts_up(_first_run(rest), 2)
            if self._is_scored_like_its_neighbours(row):
                return True
            # An observer can be called "Observer".
            return words.key_named(first) == "observer" and are_scores and not any(map(words.is_a_person, rest))
        if self.numbers_its_columns(row) or self.is_labelled(row):
            return False
        cells = [first, *rest] if self.plan.labels_are_declared or not rest else rest
        return first.isdecimal() or any(map(self.plan.is_score, cells))

    def _is_scored_like_its_neighbours(self, row: int) -> bool:
        """As the step "Name" or the observer "Student" is. A table's first heading, or a repeat of it, is not."""
        first, rest = self.rows[row][0], list(filter(None, self.rows[row][1:]))
        # The upper of two rows of headings has gaps, as a title has.
        starts_a_table = row == 0 or self.grid.follows_an_empty_row(row) or filled(self.rows[row - 1]) <= len(rest)
        if starts_a_table or self.is_labelled(row - 1) or not first or len(rest) < 2 or self.rows[row] == self.rows[0]:
            return False
        heads_numbers = words.key_named(first) in ("unit", "session") and " " not in words.bare_heading(first)
        are_in_order = (len(rest) > 2 and rest == sorted(rest)) or counts_up(_first_run(rest), 3)
        if rest[0][0].isdigit() and (heads_numbers or are_in_order):
            return False
        near = (cells[1:] for cells in self.rows[max(1, row - 10) : row + 20] if cells[0] != first)
        return are_the_same_codes(rest, near, self.plan)

    def _shares_a_key_with_the_data(self, row: int) -> bool:
        """It has the same client as the next row of scores, say, or a date where that has one."""
        below = next(filter(self.is_data, range(row + 1, min(row + LONGEST_SESSION, len(self.rows)))), None)
        return below is not None and any(
            (own == other and own and not self.plan.is_score(own)) or (words.day_of(own) and words.day_of(other))
            for own, other in zip(self.rows[row], self.rows[below], strict=True)
        )

    def _is_unanimous(self, row: int) -> bool:
        """As a unit is that got a rare code from every observer."""
        cells = self.rows[row][1:]
        return filled(cells) > 1 and len(set(cells) - {""}) == 1

    def _is_unscored_first_row(self, row: int) -> bool:
        """A first step whose codes are all unknown, or a first day with none, is no second row of headings."""
        own = self.rows[row][0]
        is_a_step = row > 0 and bool(own) and not words.is_a_heading_word(own) and filled(self.rows[row]) > 1
        if not is_a_step or self.is_line(row) or self.numbers_its_columns(row):
            return False
        is_below_headings = words.is_a_heading_word(self.rows[row - 1][0])
        if is_below_headings and not self.is_line(row - 1):
            return True
        if self.is_data(row - 1):
            return self._shares_a_key_with_the_data(row)
        # Headings such as "Client, Date, Kim, Lou" look like labelled cells too.
        is_like_data = self._shares_a_key_with_the_data(row) or self._is_unanimous(row)
        return is_like_data and (is_below_headings or self.is_unscored_first_row(row - 1))

    def data_below(self, row: int) -> int | None:
        """The first row of data, past any titles."""
        for below in range(row + 1, min(row + 5, len(self.rows))):
            if self.is_data(below) or self.is_unscored_first_row(below):
                return below
            if not self.is_line(below):
                break
        return None

    def is_header(self, row: int, earlier: Sequence[int]) -> bool:
        """The last row of a table's headings."""
        cells = self.rows[row]
        if self.is_data(row) or self.is_unscored_first_row(row) or filled(cells) < min(2, len(cells)):
            return False
        first, below = self.first(row), self.data_below(row)
        if below is None or (earlier and words.is_a_summary(cells[0])):
            return False
        stands_apart = below > row + 1 and filled(cells) != filled(self.rows[below])
        if self.is_labelled(row) and (":" in first or stands_apart or self.plan.is_score(cells[-1])):
            return False
        scored = [at for at, cell in enumerate(self.rows[below]) if self.plan.is_score(cell)]
        heads_the_scores = 2 * filled(cells[at] for at in scored) >= len(scored) - 1
        is_to_be_filled = earlier and scored and self.rows[earlier[-1]][scored[-1]] and not cells[scored[-1]]
        if is_to_be_filled and not self.grid.follows_an_empty_row(row):
            return False  # such as the second observer's, on a day with none
        is_set_off = not earlier or self.grid.follows_an_empty_row(row) or not self.is_data(row - 1)
        is_worded_so = words.is_a_heading_word(first) and not self._is_unanimous(row)
        is_worded_so |= self._has_its_session_in_the_corner(row)
        return heads_the_scores and (is_set_off or is_worded_so or self.rows[earlier[0]] == cells)

    def top_of(self, bottom: int) -> int:
        """An upper row of headings divides the columns, which a title does not."""
        lowest, top = self.rows[bottom], bottom
        beside = (at for at, cell in enumerate(lowest) if at and cell and fold(cell) == fold(lowest[0]))
        heads_ids = words.is_a_heading_word(lowest[0]) or not self.plan.is_score(self.rows[bottom + 1][0])
        width = next(beside, len(lowest)) if heads_ids else len(lowest)  # where the ids stand again, another starts
        while top and bottom - top + 1 < MOST_HEADING_ROWS and not self.grid.follows_an_empty_row(top):
            corner, *cells = self.rows[top - 1][:width]
            over_headings = filled(cell for cell, below in zip(cells, lowest[1:], strict=False) if below)
            heads_the_ids = (
                over_headings and words.is_a_heading_word(corner) and ":" not in corner and not self.rows[top][0]
            )
            labels = {cell for cell in (corner, *cells) if cell.endswith(":")}
            has_labels = (corner and self.is_labelled(top - 1)) or len(labels) > 1
            is_data = self.is_data(top - 1) and corner and not words.is_a_heading_word(corner)
            if is_data or not (heads_the_ids or (over_headings > 1 and not has_labels)):
                break
            top -= 1
        return top

    def frames_for(self, bottom: int) -> Iterator[Frame]:
        """From the heading that is likeliest to stand next week too. The last is by address."""
        top = self.top_of(bottom)
        columns, rows = range(len(self.rows[0])), range(bottom, top - 1, -1)
        spots = [(row, at) for at in columns for row in rows if self.rows[row][at]]
        for row, at in spots[:12]:
            text, below = self.rows[row][at], self.rows[bottom + 1][0]
            heads_ids = words.is_a_heading_word(text) or below == "1" or not self.plan.is_score(below)
            may_repeat = (row, at) == (bottom, 0) and heads_ids  # as it does in tables side by side
            if len(text) < 100 and not words.day_of(text) and (may_repeat or self.rows[row].count(text) == 1):
                yield Frame(text, above=row - top, below=bottom - row)
        row, at = spots[0]
        yield Frame(f"cell {self.grid.cell_name(row, at)}", above=row - top, below=bottom - row)

    def may_be_unused(self, row: int, header: int) -> bool:
        """The unused parts of a form have no scores below their headings."""
        is_as_full = 2 * filled(self.rows[row]) >= filled(self.rows[header])
        return self.rows[row] == self.rows[header] or (is_as_full and not (self.is_data(row) or self.is_line(row)))

    def declared_header(self) -> int | None:
        """The one row that holds all the headings which the record names, whatever else they sound like."""
        data = self.plan.data
        names = self.plan.categories.labels if data.layout == "counts" else data.observers
        wanted = set(map(id_key, [*names, *data.unit_column]))
        if not (names and self.plan.layout and self.plan.layout.observers_across):
            return None
        rows = [row for row, cells in enumerate(self.rows[:ROWS_SEARCHED]) if wanted <= set(map(id_key, cells))]
        if data.layout == "counts":  # a row of ratings can hold every label too
            rows = [
                row
                for row in rows
                if sum(cell.isdigit() for below in self.rows[row + 1 : row + 3] for cell in below[1:])
            ]
        is_the_only_one = rows and (data.every_id_is_a_unit or self.rows.count(self.rows[rows[0]]) == 1)
        return rows[0] if is_the_only_one else None

    def by_its_first_scores(self) -> Frame:
        rows, header = self.rows[:ROWS_SEARCHED], self.plan.data.header
        widest = max(range(len(rows)), key=lambda row: filled(rows[row]))
        row = next((row for row, cells in enumerate(rows) if sum(map(self.plan.is_score, cells)) > 1), widest)
        return Frame(f"cell {self.grid.cell_name(row, 0)}", not self.is_data(row) if header is None else header)


def frames_in(piece: Piece, plan: Plan) -> list[Frame]:
    sheet, headers = _Sheet(piece, plan), list[int]()
    if plan.data.header is False:
        return [sheet.by_its_first_scores()]
    if (declared := sheet.declared_header()) is not None:
        above = declared - sheet.top_of(declared) if plan.has_sessions else 0
        return [Frame(f"cell {piece.grid.cell_name(declared, 0)}", above=above)]
    for row in range(len(sheet.rows)):
        if sheet.is_header(row, headers):
            headers.append(row)
    frames: list[Frame] = []
    found: set[int] = set()
    for bottom in headers:
        for frame in sheet.frames_for(bottom) if bottom not in found and len(frames) < MOST_KINDS_OF_TABLE else ():
            bottoms = {table.header[-1] for table in find_tables(piece, [frame])}
            finds_only_headers = all(sheet.may_be_unused(row, bottom) for row in bottoms.difference(headers))
            if bottom in bottoms and bottoms.isdisjoint(found) and finds_only_headers:
                frames.append(frame)
                found |= bottoms
                break
    return frames or [sheet.by_its_first_scores()]
