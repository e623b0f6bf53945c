"""From the cells that the user has selected, and the button that they pressed, to a mark."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..common.stops import Trouble
from ..common.text import distinct, tidy
from ..reading import words
from ..reading.files.grid import Grid, Spot, spot_named
from ..reading.pieces import Piece
from ..reading.sheets.lines import row_names, row_references
from ..reading.sheets.places import part_of
from ..reading.sheets.tables import Frame, Said, Table, filled, find_tables
from ..record.map import Where
from .draft import Mark
from .marks import Place

FAR = 10**7
"""Beyond any sheet's last row or column."""
MOST_HEADING_ROWS = 3
_RANGE = re.compile(r"([A-Z]{0,4})([1-9]\d{0,6})?(?::([A-Z]{0,4})([1-9]\d{0,6})?)?")
_NOT_IN_A_TABLE = "First select the cells that hold the scores, and press Scores."
_NAMES_NOTHING = (
    "Select a whole column, a row of headings, a title, or a cell with a label such as “Observer: Ana”. "
    "If this cell has no label, you can type one into it."
)


def corners_of(text: str) -> tuple[Spot, Spot]:
    """Of a range as Excel writes it: B2:C9, B:C, 5:5 or B4. Raises Trouble."""
    found = _RANGE.fullmatch(text.upper().replace(" ", ""))
    if not (found and (found[1] or found[2])):
        raise Trouble("First select some cells on the sheet, or type a range such as B2:C9.")
    ends = [(found[1], found[2]), (found[3], found[4]) if found[3] or found[4] else (found[1], found[2])]
    rows = sorted(int(number) - 1 for _, number in ends) if all(number for _, number in ends) else [0, FAR]
    columns = sorted(spot_named(f"{letters}1")[1] for letters, _ in ends) if all(each for each, _ in ends) else [0, FAR]
    return (rows[0], columns[0]), (rows[1], columns[1])


@dataclass
class Selection:
    """Its rows and columns are those of the grid, which has no empty ones."""

    grid: Grid
    rows: list[int]
    columns: list[int]
    has_whole_rows: bool
    has_whole_columns: bool
    tables: Sequence[Table]
    """All those of the sheet."""

    @classmethod
    def of(cls, grid: Grid, text: str, tables: Sequence[Table]) -> "Selection":
        (top, left), (bottom, right) = corners_of(text)
        rows = [at for at, number in enumerate(grid.row_numbers) if top <= number <= bottom]
        columns = [at for at, number in enumerate(grid.column_numbers) if left <= number <= right]
        if not (rows and columns):
            raise Trouble("The cells that you selected are empty.")
        return cls(grid, rows, columns, right == FAR, bottom == FAR, tables)

    @property
    def table(self) -> Table | None:
        """The first that it touches."""
        return next(filter(self.touches, self.tables), None)

    def columns_in(self, table: Table) -> list[int]:
        return [at for at in self.columns if at in table.columns]

    def touches(self, table: Table) -> bool:
        is_beside = self.rows[0] < table.body.stop and self.rows[-1] >= table.header.start
        return is_beside and bool(self.columns_in(table))

    def runs_across(self, table: Table) -> bool:
        """Whether rows are meant, and not columns."""
        if self.has_whole_rows or self.has_whole_columns:
            return not self.has_whole_columns
        return len(self.rows) == 1 and len(self.columns) > 1 and not set(self.columns).isdisjoint(table.scores)


def _columns(selection: Selection, table: Table) -> list[Place]:
    return [{"column": table.reference(at)} for at in selection.columns_in(table)]


def _frame(grid: Grid, header: range, right: int) -> Frame:
    """By a heading where one finds only such tables, and otherwise by its cell. `right` is a column of the table."""
    bottom, above = header[-1], len(header) - 1
    left = max((at for at in range(right + 1) if grid.follows_an_empty_column(at)), default=0)
    for column, text in list(enumerate(grid.rows[bottom]))[left:]:
        if text and not text[0].isdigit() and len(text) < 100:
            tables = find_tables(Piece(grid, {}), [frame := Frame(tidy(text), above=above)])
            is_repeated_in_it = any(len(table.columns) == 1 or not table.body for table in tables)
            starts_a_table = column == left or len({table.header for table in tables}) == len(tables)
            if tables and starts_a_table and not is_repeated_in_it:
                return frame
    return Frame(f"cell {grid.cell_name(bottom, left)}", above=above)


def _new_table(selection: Selection) -> Mark:
    """Its headings are in the row above the scores or, with whole columns, in the first row that fills them."""
    grid, columns, top = selection.grid, selection.columns, selection.rows[0]
    if selection.has_whole_columns:
        widest = max(map(filled, grid.rows[:50]))
        full = (row for row, cells in enumerate(grid.rows) if all(cells[at] for at in columns))
        top = next((row for row in full if 2 * filled(grid.rows[row]) > widest), 0) + 1
    if top and any(grid.shown[top - 1][at] for at in columns):
        frame = _frame(grid, range(top - 1, top), columns[0])
    else:
        frame = Frame(f"cell {grid.cell_name(top, 0)}", has_header=False)
    table = next(each for each in find_tables(Piece(grid, {}), [frame]) if selection.touches(each))
    places = _columns(selection, table)
    return Mark(role="scores", frame=frame, places=places, new_scores=selection.columns_in(table))


def _headings(selection: Selection) -> Mark:
    """A table that is new takes all but its first column for scores, to begin with."""
    grid, header = selection.grid, range(selection.rows[0], selection.rows[-1] + 1)
    if len(header) > MOST_HEADING_ROWS or header.stop == len(grid.rows):
        raise Trouble("Select just the row, or the rows, of headings that stand above the scores.")
    frame = _frame(grid, header, selection.columns[0])
    table = next(each for each in find_tables(Piece(grid, {}), [frame]) if selection.touches(each))
    return Mark(role="scores", frame=frame, new_scores=[at for at in table.columns[1:] if table.title(at)] or [0])


def _label_or_title(selection: Selection) -> tuple[Table, Place] | None:
    """The value's own cell is the likeliest to be meant, and then the one beside it, which holds its label."""
    row, found = selection.rows[0], list[tuple[int, Table, Place]]()
    for table in selection.tables if len(selection.rows) == 1 else ():
        for context in {id(each): each for each in table.contexts.values()}.values():
            said: list[tuple[Said, Place]] = [(each, {"label": label}) for label, each in context.labels.items()]
            said += ((each, {"title": at}) for at, each in enumerate(context.titles, 1))
            for own, place in said:
                distance = min(abs(own.column - at) + (at > own.column) for at in selection.columns)
                if own.row == row and (distance <= 1 or "title" in place):
                    found.append((distance, table, place))
    return min(found, key=lambda each: each[0])[1:] if found else None


def _table_below(selection: Selection) -> Table | None:
    """The one whose headings this row could be the top of."""
    row = selection.rows[0]
    for table in selection.tables if selection.rows[-1] - row < MOST_HEADING_ROWS else ():
        if 0 < table.header.start - row <= MOST_HEADING_ROWS and table.header and selection.columns_in(table):
            return table
    return None


def _has_headings_over_the_scores(table: Table, row: int) -> bool:
    texts = distinct(filter(None, (table.grid.shown[row][at] for at in table.scores)))
    return len(texts) > 1 and not any(re.search(r":( |$)", text) for text in texts)


def _outside(selection: Selection) -> tuple[Frame, list[Place]] | None:
    """A label, a title, or one more row of headings above a table."""
    row, tables = selection.rows[0], selection.tables
    below, said = _table_below(selection), _label_or_title(selection)
    if any(row in table.header or row in table.rows for table in tables if selection.columns_in(table)):
        return (said[0].frame, [said[1]]) if said and not selection.has_whole_rows else None
    if any(row == table.header.stop and _has_headings_over_the_scores(table, row) for table in tables):
        return None
    if below and (not said or _has_headings_over_the_scores(below, row)):
        return below.frame._replace(above=below.frame.above + below.header.start - row), [{"heading": 1}]
    return said and (said[0].frame, [said[1]])


def _across(selection: Selection, table: Table) -> tuple[Frame, list[Place]]:
    row = selection.rows[0]
    if row in table.header or not table.header:
        levels = [each - table.header.start + 1 if table.header else 1 for each in selection.rows]
        return table.frame, [{"heading": level} for level in levels]
    if any(table.grid.rows[row][at] for at in table.stub):
        return table.frame, [{"row": tidy(table.first_text(row))}]
    if row == table.header.stop:
        return table.frame._replace(below=table.frame.below + 1), [{"heading": len(table.header) + 1}]
    raise Trouble("Type a word at the start of this row, such as Observer, and then mark it again.")


def _is_of_the_headings(selection: Selection, table: Table) -> bool:
    """One heading alone stands for its column, unless it is over scores and names no column."""
    column = selection.columns[0]
    is_a_column = len(selection.columns) == 1 and (column not in table.scores or words.key_named(table.title(column)))
    are_over_scores = not set(selection.columns).isdisjoint(table.scores)
    return all(row in table.header for row in selection.rows) and are_over_scores and not is_a_column


def _places_of_a_name(selection: Selection) -> tuple[Frame, list[Place]]:
    if not selection.has_whole_columns and (outside := _outside(selection)):
        return outside
    table = selection.table
    if table is None:
        raise Trouble(_NAMES_NOTHING)
    if _is_of_the_headings(selection, table) or selection.runs_across(table):
        return _across(selection, table)
    return table.frame, _columns(selection, table)


def _rows_not_data(selection: Selection, table: Table) -> list[Place]:
    rows = {row: tidy(table.first_text(row)) for row in selection.rows if row in table.body}
    by_address = {row: name if any(map(str.isalpha, name)) and table.stub else "" for row, name in rows.items()}
    return [{"row": name} for name in row_references(table, by_address, is_alone=False)]


def _not_data(selection: Selection) -> Mark:
    table = selection.table
    if not selection.has_whole_columns and (said := _label_or_title(selection)):
        return Mark(role="not_data", frame=said[0].frame, places=[said[1]])
    if table is None:
        raise Trouble("Nothing here is being read as data.")
    has_every_score, rows = set(table.scores) <= set(selection.columns), set(selection.rows)
    if has_every_score and rows >= {*table.header, *table.rows} and len({each.frame for each in selection.tables}) > 1:
        return Mark(role="not_a_table", frame=table.frame, sheet=selection.grid.name)
    if selection.has_whole_rows and rows <= set(table.header):
        return Mark(role="not_data", frame=table.frame, places=_across(selection, table)[1])
    if selection.runs_across(table) or (has_every_score and rows.isdisjoint(table.header) and rows < set(table.rows)):
        return Mark(role="not_data", frame=table.frame, places=_rows_not_data(selection, table))
    is_a_part_of_the_scores = not set(selection.columns).isdisjoint(table.scores) and rows.isdisjoint(table.header)
    if is_a_part_of_the_scores and not rows >= set(table.rows):
        raise Trouble("Select a whole row by its number, or a whole column by its letter. One score cannot be dropped.")
    return Mark(role="not_data", frame=table.frame, places=_columns(selection, table))


def _scores(selection: Selection) -> Mark:
    table = selection.table
    if table is None:
        return _new_table(selection)
    others = [row for row in selection.rows if row in table.body and row not in table.rows]
    is_of_rows = selection.has_whole_rows or (selection.runs_across(table) and others)
    rows = [{"row": name} for row in others if is_of_rows for name in sorted(row_names(table, row))]
    return Mark(role="scores", frame=table.frame, places=rows if is_of_rows else _columns(selection, table))


def _part(selection: Selection, use: str, names: str) -> Place:
    """A name that none of the selected cells holds is the one for those that hold no other."""
    if use in ("date", "number"):
        return {"part": use}
    wanted = distinct(filter(None, map(tidy, re.split("[,;]", names)))) if use == "names" else []
    if use == "names" and not wanted:
        raise Trouble("Type the names to look for, with commas between them.")
    texts = {selection.grid.shown[row][at] for row in selection.rows for at in selection.columns}
    held = {part_of(text, Where.model_construct(one_of=wanted)) for text in texts}
    absent = [name for name in wanted if name not in held]
    is_for_the_rest = len(absent) == 1 and "" in held and len(wanted) > 1
    return ({"one_of": wanted} if wanted else {}) | ({"otherwise": absent[0]} if is_for_the_rest else {})


def _names_beside(selection: Selection) -> Iterator[Place]:
    """Where Primary and Reli head the scores, columns headed so can say who they were."""
    table = selection.table
    if table and any(where.heading for where in table.places.get("observer", ())):
        roles = Where.model_construct(one_of=distinct(table.names["observer"]))
        for at in selection.columns_in(table):
            if at not in table.scores and roles.one_of and (role := part_of(table.title(at), roles)):
                yield {"name": role, "column": table.reference(at)}


def mark_for(role: str, selection: Selection, use: str = "", names: str = "") -> Mark:
    """`use` and `names` say which part of a text is meant. Raises Trouble."""
    if role == "scores":
        return _scores(selection)
    if role == "headings":
        return _headings(selection)
    if not selection.tables:
        raise Trouble(_NOT_IN_A_TABLE)
    if role == "not_data":
        return _not_data(selection)
    if use == "order":
        table = selection.table or selection.tables[0]
        return Mark(role=role, frame=table.frame, places=[{"position": "order"}])
    frame, places = _places_of_a_name(selection)
    beside = list(_names_beside(selection)) if role == "observer" and "column" in places[0] else []
    if len(beside) > 1:
        return Mark(role="names_in", frame=frame, places=beside)
    part = _part(selection, use, names)
    return Mark(role=role, frame=frame, places=[place | part for place in places])


def mark_on_a_log(role: str, selection: Selection) -> Mark:
    has_too_many_columns = len(selection.columns) > 1 and role not in ("not_data", "session")
    if selection.has_whole_rows or has_too_many_columns or not selection.tables:
        raise Trouble("In a log of events, select one column by its letter.")
    return Mark(role=role, frame=Frame(""), places=_columns(selection, selection.tables[0]))
