"""Rows that have the shape of data, and may be something else. Each check is named, and gives the rows it doubts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from ...common.cells import is_error
from ...common.stops import Code
from ...common.text import fold, id_key, is_number, number
from ...observations.model import Value
from ...record.plan import Plan
from ...record.scales import Count, Duration, Labels, Problem
from ..sheet import Sheet
from .keys import columns_written_once
from .structure import filled, filled_down, is_prose
from .words import (
    SUMMARIES_IF_ALONE,
    asks_about_the_rater,
    names_a_summary,
    names_an_example,
    names_remarks,
    names_totals,
    shape_of_id,
    withdraws_a_row,
)

FEWEST_ADDED = 3
"""Rows above zero that a sum must add up, for it not to be chance."""
FEWEST_IN_A_SERIES = 3
USUAL_SHARE = 0.6
"""Of the ids, which have to be numbered in one way for the others to stand out."""
FEWEST_FOR_A_RANGE = 4
"""Different values in a column, for its lowest and highest to be no chance."""
MOST_ROWS_COMPARED = 500
FEWEST_TO_SHOW_THE_LABELS = 8


class Group(NamedTuple):
    """The rows that a sheet would add up together."""

    participant: str
    behavior: str
    session: str
    observer: str


@dataclass(slots=True, eq=False)
class Line:
    row: int
    id: str
    group: Group
    values: list[str]


@dataclass
class Lines:
    sheet: Sheet
    plan: Plan
    all: list[Line]
    set_aside: list[Line] = field(default_factory=list)
    """Those that an earlier check doubted."""

    @classmethod
    def of(cls, sheet: Sheet, plan: Plan) -> "Lines":
        names = [filled_down([sheet.key_of(row, key) for row in sheet.rows]) for key in Group._fields]
        lines = [
            Line(row, sheet.row_id(row), Group(*group), [sheet.grid.rows[row][at] for at in sheet.values])
            for row, group in zip(sheet.rows, zip(*names, strict=True), strict=True)
        ]
        return cls(sheet, plan, lines)

    @cached_property
    def usual_shape(self) -> tuple[str, ...] | None:
        """Of the ids, where most are numbered in one way."""
        shapes = Counter(map(shape_of_id, {line.id for line in self.all if line.id}))
        numbered = [(times, shape) for shape, times in shapes.items() if shape is not None]
        times, shape = max(numbered, default=(0, None))
        return shape if times > 1 and times >= USUAL_SHARE * shapes.total() else None

    def is_numbered_as_usual(self, line: Line) -> bool:
        return self.usual_shape is not None and shape_of_id(line.id) == self.usual_shape

    def name(self, line: Line) -> str:
        """What it is called in its id's column or, where there is none, at its start."""
        return line.id or next(filter(None, self.sheet.grid.rows[line.row]), "")

    @cached_property
    def can_be_read(self) -> Callable[[str], bool]:
        plan = self.plan
        if plan.layout.value_columns == "categories":
            return lambda text: text.isdigit() or not isinstance(Count().read(text), Problem)
        return cache(lambda text: plan.is_value(text) or plan.is_not_rated(text) or is_error(text))


def hidden(lines: Lines) -> Iterable[Line]:
    return (line for line in lines.all if lines.sheet.grid.is_hidden(line.row))


def struck_through(lines: Lines) -> Iterable[Line]:
    grid, columns = lines.sheet.grid, lines.sheet.used
    if not grid.formatting.struck:
        return []
    return (line for line in lines.all if any(grid.is_struck(line.row, column) for column in columns))


def _repeats_headings(lines: Lines, line: Line) -> int:
    """How many of its cells are headings, and no values."""
    sheet = lines.sheet
    cells = (sheet.grid.rows[line.row][column] for column in sheet.used)
    found = {fold(cell) for cell in cells if cell and not is_number(cell) and set(sheet.named(cell)) & sheet.used}
    return len(found) if sheet.header is not None and not any(map(lines.plan.is_label, found)) else 0


def _is_the_header(lines: Lines, line: Line) -> bool:
    sheet = lines.sheet
    return all(fold(sheet.grid.rows[line.row][column]) == fold(sheet.headings[column]) for column in sheet.used)


def header_again(lines: Lines) -> Iterable[Line]:
    if lines.sheet.header is None:
        return []
    return (line for line in lines.all if not lines.is_numbered_as_usual(line) and _is_the_header(lines, line))


def other_header(lines: Lines) -> Iterable[Line]:
    def names_the_ids(line: Line) -> bool:
        return bool(line.id) and any(at in lines.sheet.keys.get("unit", ()) for at in lines.sheet.named(line.id))

    suspects = (
        line for line in lines.all if not (lines.is_numbered_as_usual(line) or any(map(is_number, line.values)))
    )
    return (
        line
        for line in suspects
        if not all(map(lines.can_be_read, line.values)) and (names_the_ids(line) or _repeats_headings(lines, line) > 1)
    )


def note(lines: Lines) -> Iterable[Line]:
    first_id = lines.all[0].id
    for line in lines.all:
        if filled(lines.sheet.grid.rows[line.row]) > 1 or lines.is_numbered_as_usual(line):
            continue
        text = lines.name(line)
        is_unlike_the_ids = lines.usual_shape is not None or text.count(" ") > first_id.count(" ")
        if (line.id and is_unlike_the_ids) or (not line.id and not lines.can_be_read(text) and is_prose([text])):
            yield line


def no_id(lines: Lines) -> Iterable[Line]:
    """Where many rows lack one, the id is more likely written once for several."""
    sheet = lines.sheet
    if "unit" not in sheet.keys:
        return []
    own_column = sheet.keys["unit"][-1]
    without = [line for line in lines.all if not sheet.grid.rows[line.row][own_column]]
    return without if own_column not in columns_written_once(sheet) or 3 * len(without) < len(lines.all) else []


def _named(lines: Lines, sounds: Callable[[str], bool]) -> list[Line]:
    """Where most ids sound so, that is how these units are named."""
    found = []
    for line in lines.all:
        names = [line.group.session] if lines.is_numbered_as_usual(line) else [lines.name(line), line.group.session]
        if any(sounds(name) for name in names if name and not name.isdigit() and not lines.plan.is_label(name)):
            found.append(line)
    return found if 2 * len(found) <= len(lines.all) else []


def named_totals(lines: Lines) -> Iterable[Line]:
    sheet = lines.sheet
    naming = {sheet.columns[0], *chain.from_iterable(sheet.keys.values())}
    for line in lines.all:
        cells = (sheet.grid.rows[line.row][column] for column in naming)
        if any(names_totals(cell) and not lines.plan.is_label(cell) for cell in cells):
            yield line


def named_like_a_summary(lines: Lines) -> Iterable[Line]:
    # With no column of ids, a short word at the start of a row is more likely a slip for a rating.
    alone = SUMMARIES_IF_ALONE if "unit" in lines.sheet.keys else ()
    return _named(lines, cache(lambda name: names_a_summary(name) or fold(name) in alone))


def named_like_an_example(lines: Lines) -> Iterable[Line]:
    return _named(lines, cache(names_an_example))


def withdrawn_by_a_remark(lines: Lines) -> Iterable[Line]:
    sheet = lines.sheet
    remarks = [column for column in sheet.spare if names_remarks(sheet.headings[column])]
    withdraws = cache(withdraws_a_row)
    return (line for line in lines.all if any(withdraws(sheet.grid.rows[line.row][column]) for column in remarks))


def about_the_rater(lines: Lines) -> Iterable[Line]:
    return (line for line in lines.all if lines.sheet.grid.turned and asks_about_the_rater(line.id))


def _amounts(lines: Lines, line: Line) -> list[Value | None]:
    scale = lines.plan.scale
    read = scale.read if isinstance(scale, Duration) else number
    return [None if isinstance(value, Problem) else value for value in map(read, line.values)]


def _adds_up(total: Sequence[Value | None], above: Sequence[Sequence[Value | None]]) -> bool:
    """In every column, or in two where there are more, as the others may not be observers."""
    columns = [at for at, amount in enumerate(total) if amount is not None]
    sums = [at for at in columns if sum(row[at] or 0 for row in above) == total[at]]
    adding = sum(any(row[at] for at in sums) for row in above)
    is_telling = len(sums) == len(columns) or sum(1 for at in sums if (total[at] or 0) > 2 * FEWEST_ADDED) > 1
    return is_telling and adding >= FEWEST_ADDED


def sums(lines: Lines) -> Iterable[Line]:
    """The last row of a session, or of the table, that adds up those above it."""
    groups: defaultdict[Group, list[Line]] = defaultdict(list)
    for line in lines.all:
        groups[line.group].append(line)
    for *above, last in groups.values():
        has_amounts = not lines.is_numbered_as_usual(last) and any(_amounts(lines, last))
        # A spreadsheet's sum takes in hidden rows too.
        also_above = (
            [line for line in lines.set_aside if line.group == last.group and line.row < last.row]
            if has_amounts
            else []
        )
        for added in (above, [*above, *also_above]) if has_amounts else ():
            if _adds_up(_amounts(lines, last), [_amounts(lines, line) for line in added]):
                yield last


def lowest_and_highest(lines: Lines) -> Iterable[Line]:
    """The last two rows, where they bound those above."""
    above, last_two = lines.all[:-2], lines.all[-2:]
    if any(lines.is_numbered_as_usual(line) or None in _amounts(lines, line) for line in last_two):
        return []
    columns = [set(column) - {None} for column in zip(*(_amounts(lines, line) for line in above), strict=True)]
    if len(columns) < 2 or min(map(len, columns)) < FEWEST_FOR_A_RANGE:
        return []
    bounds = [[pick(amount or 0 for amount in column) for column in columns] for pick in (min, max)]
    # With no ids to go by, two unanimous rows at the ends of the scale are too common to ask about.
    is_telling = "unit" in lines.sheet.keys or any(len(set(bound)) > 1 for bound in bounds)
    return last_two if is_telling and [_amounts(lines, line) for line in last_two] in (bounds, bounds[::-1]) else []


def nothing_readable(lines: Lines) -> Iterable[Line]:
    """Its values are found nowhere else, and none is a rating or a slip for one."""
    scale, sheet = lines.plan.scale, lines.sheet
    if len(sheet.values) < 2 or (not lines.plan.labels_are_declared and len(lines.all) < FEWEST_TO_SHOW_THE_LABELS):
        return []
    unread = [
        line for line in lines.all if any(line.values) and not any(map(lines.can_be_read, filter(None, line.values)))
    ]
    rows_with = Counter(text for line in unread for text in set(line.values))
    found = []
    for line in unread[:MOST_ROWS_COMPARED] if len(unread) < len(lines.all) else ():
        texts = set(filter(None, line.values))
        if isinstance(scale, Labels) and any(scale.nearest(text) is not None or scale.several(text) for text in texts):
            continue
        # One word throughout, such as NA, is a mark to be declared.
        is_one_mark = len(texts) == 1 and not any(map(str.isdigit, min(texts)))
        is_numbered = lines.is_numbered_as_usual(line)
        if sheet.grid.turned:
            is_doubted = not (is_one_mark and is_numbered)  # a form's follow-up questions are numbered too
        else:
            is_alone = filled(line.values) > 1 and all(rows_with[text] == 1 for text in texts)
            is_doubted = is_alone and not is_one_mark and not is_numbered
        if is_doubted:
            found.append(line)
    return found


def unrated(lines: Lines) -> Iterable[Line]:
    """With no record to hold an exclusion, a row that nobody rated has to be left out by name."""
    if lines.plan.has_record or lines.plan.sessions.empty_means_none:
        return []
    return (line for line in lines.all if all(map(lines.plan.is_not_rated, line.values)))


def odd_id(lines: Lines) -> Iterable[Line]:
    """Its id is not numbered as the others are."""
    usual = lines.usual_shape
    if usual is None or "unit" not in lines.sheet.keys:
        return
    sizes = Counter(map(shape_of_id, {line.id for line in lines.all}))
    for line in lines.all:
        shape = shape_of_id(line.id)
        # A letter after the number, as in 3b, only divides a unit. One before it, as in P1, starts another series.
        starts_otherwise = line.id[:1].isalpha() and shape is not None and shape[:1] != usual[:1]
        has_own_words = starts_otherwise or any(len(word) > 1 and word not in usual for word in shape or ())
        if line.id and (shape is None or (has_own_words and sizes[shape] < FEWEST_IN_A_SERIES)):
            yield line


def stray_session(lines: Lines) -> Iterable[Line]:
    sizes = Counter(line.group.session for line in lines.all if line.group.session)
    in_numbered = sum(size for session, size in sizes.items() if session.isdigit())
    if in_numbered <= max(2, sizes.total() / 2):
        return []
    return (line for line in lines.all if sizes[line.group.session] == 1 and not line.group.session.isdigit())


def repeated_question(lines: Lines) -> Iterable[Line]:
    """A form can ask the same question of every clip, or after every clip."""
    if not lines.sheet.grid.turned or "unit" not in lines.sheet.keys:
        return []
    times = Counter((line.group, id_key(line.id)) for line in lines.all)
    return (line for line in lines.all if times[line.group, id_key(line.id)] > 1)


class RowCheck(NamedTuple):
    doubts: Callable[[Lines], Iterable[Line]]
    finding: str
    """Follows "This row"."""
    advice: str = ""
    may_count: bool = True
    may_be_left_out: bool = True
    is_by_content: bool = True
    """Whether the attached data of a report could raise it, so that `every_id_is_a_unit` has to switch it off."""
    code: Code = "columns"


TOTALS = RowCheck(
    named_totals,
    "holds totals, but is not the table's last",
    "If it is a unit, give it another id.",
    may_count=False,
    is_by_content=False,
    code="stated_total",
)
HEADER_AGAIN = RowCheck(
    header_again, "repeats the header", "If it starts another table, give each its own file.", may_count=False
)
NOTE = RowCheck(
    note, "holds only a line of text, like a note", "If it heads a group of rows, give the groups a column."
)
REPEATED_QUESTION = RowCheck(repeated_question, "has the same heading as another", code="duplicate_unit")
ROW_CHECKS = (
    RowCheck(hidden, "is hidden, or filtered out", is_by_content=False),
    RowCheck(
        struck_through,
        "has text that is struck through",
        "If only a rating was withdrawn, delete that.",
        is_by_content=False,
    ),
    HEADER_AGAIN,
    RowCheck(
        other_header,
        "looks like the header of a second table",
        "Put the two tables under one header, or give each its own file.",
        may_count=False,
        may_be_left_out=False,
    ),
    TOTALS,
    NOTE,
    RowCheck(named_like_a_summary, "is named like a total or a summary"),
    RowCheck(named_like_an_example, "is named like an example"),
    RowCheck(withdrawn_by_a_remark, "has a remark which suggests that it does not count", is_by_content=False),
    RowCheck(about_the_rater, "seems to ask about the observer, and not about a unit"),
    RowCheck(no_id, "has no unit id", "If it is a unit, give it its id.", may_count=False),
    RowCheck(sums, "adds up those before it"),
    RowCheck(lowest_and_highest, "holds the lowest or the highest of those before it"),
    RowCheck(nothing_readable, "holds values that are found nowhere else"),
    RowCheck(unrated, "has no rating", may_count=False),
    REPEATED_QUESTION,
    RowCheck(odd_id, "is not numbered as the others are"),
    RowCheck(
        stray_session,
        "is alone in a session with a name, where the others have numbers",
        "If that is a slip, correct it.",
    ),
)
"""A row belongs to the first check that doubts it."""
