"""The text around and between rows of scores: titles, notes, and labelled cells such as "Date: 10/5"."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice

from ...common.text import fold, tidy
from ...record.plan import Plan
from .. import words
from .tables import Context, Said, Table, filled

USUAL_SHARE = 0.6
"""Of the ids, which have to be numbered in one way for the others to stand out."""
ROWS_SAMPLED = 2_000
_COLON = re.compile(r"(?<=[^\W\d_]|[#)]) ?:|(?<=\d):(?=\s|$)")
_THIRD_HEADING_OF_QUALTRICS = '{"ImportId":'
_EDGES = " _-–,;|"

Shape = tuple[str, ...]


def _split_off_label(text: str) -> tuple[str, str]:
    """ "KM  Session date" is the value KM, and then the next label."""
    parts = text.split()
    sizes = (size for size in (3, 2, 1) if size < len(parts) and words.is_a_label(" ".join(parts[-size:])))
    size = next(sizes, 1)
    return " ".join(parts[:-size]), " ".join(parts[-size:])


def labels_in(cells: Sequence[str], row: int, columns: range) -> Iterator[tuple[str, Said]]:
    """Each label with its value: after a colon, or in the next cell."""
    texts = [(column, tidy(cells[column])) for column in columns if cells[column]]
    while texts:
        column, text = texts.pop(0)
        label, *rest = _COLON.split(text)
        if len(words.words_in(label)) > words.LONGEST_HEADING or not (rest or words.is_a_label(label)):
            continue
        for middle in rest[:-1]:
            value, following = _split_off_label(middle)
            yield label, Said(value.strip(_EDGES), row, column)
            label = following
        value = rest[-1].strip(_EDGES) if rest else ""
        beside = texts[0][1] if texts else ":"
        if not (value or beside.endswith(":") or words.is_a_key_word(_COLON.split(beside)[0])):
            column, value = texts.pop(0)
        if value or rest:
            yield label, Said(value, row, column)


def label_key(label: str) -> str:
    return words.bare_heading(fold(label).rstrip(": "))


@words.remembered
def may_be_a_label(text: str) -> bool:
    """A quick first test, which the start of nearly every row of scores fails."""
    return ":" in text or "=" in text or words.is_a_label(text)


def is_labelled(cells: Sequence[str], is_score: Callable[[str], bool]) -> bool:
    """Such as "Date:, 10/5" or "Session, 3", and not a row of scores that starts "Obs 1:"."""
    first, *rest = filter(None, cells)
    label, *own_value = _COLON.split(first)
    if own_value and all("___" in text for text in (first, *rest)):  # lines to sign on
        return True
    if not words.is_a_label(label):
        return False
    rest = [text for text in rest if "=" not in text]  # a legend
    values = [text for text in rest if not words.is_a_label(_COLON.split(text)[0])]
    all_come_again = len(values) < len(rest) and 2 * len(set(rest)) <= len(rest)
    if all_come_again and not (own_value or first in rest):  # headings, such as Start and Stop for each observer
        return False
    labels_without_a_value = len(rest) - len(values) + (not "".join(own_value).strip())
    is_plainly_a_label = bool(own_value) or words.is_a_key_word(label) or words.has(label, "about")
    return len(values) <= labels_without_a_value and (is_plainly_a_label or not any(map(is_score, values)))


def usual_shape(ids: Sequence[str]) -> Shape | None:
    """Where most are numbered in one way."""
    shapes = Counter(map(words.shape_of_id, set(filter(None, ids[:ROWS_SAMPLED]))))
    times, shape = max(((times, shape) for shape, times in shapes.items() if shape is not None), default=(0, None))
    return shape if times > 1 and times >= USUAL_SHARE * shapes.total() else None


def _is_a_note(table: Table, row: int, text: str) -> bool:
    """Where the ids are words, only its form and its place tell a row's only text from a step that nobody scored."""
    grid, rest = table.grid, range(row + 1, table.body.stop)
    spans_the_scores = grid.shown[row][table.scores[0]] == text
    is_just_above = all(filled(grid.rows[below]) < 3 and not grid.follows_an_empty_row(below) for below in rest)
    heads_a_table = table.body.stop < len(grid.rows) and is_just_above
    heads_rows = words.example_of(text) in ("session", "observer", "phase")
    is_a_sentence = text.endswith(".") or "=" in text or _COLON.search(text) is not None
    return spans_the_scores or heads_a_table or heads_rows or is_a_sentence or grid.follows_an_empty_row(row)


def _is_text(table: Table, row: int, shapes: dict[int, Shape | None]) -> bool:
    """Of a row with no score. `shapes` are those of the ids in each column."""
    cells = table.grid.rows[row]
    names, others = ([at for at in part if cells[at]] for part in (table.stub, table.scores))
    if not names:
        return bool(table.stub) or not others or (len(others) == 1 and words.is_prose(cells[others[0]]))
    first, is_alone = cells[names[0]], len(names) == 1 and not others
    if is_alone and shapes[names[0]] is None:
        return _is_a_note(table, row, first)
    if is_alone and words.day_of(first) and table.first_text(table.body.start).isdecimal():
        return True  # a date among numbered rows is a title
    is_numbered = any(shapes[at] is not None and words.shape_of_id(cells[at]) == shapes[at] for at in names)
    if is_numbered:
        return is_alone and "=" in first  # a legend, such as 1 = occurred
    return first.endswith(":") or (not others and any(shape is not None for shape in shapes.values()))


def _is_a_legend(cells: Sequence[str]) -> bool:
    """Across several cells, as in: Key:, I = independent, V = verbal."""
    _, *rest = filter(None, cells)
    return bool(rest) and all("=" in cell.strip("=") for cell in rest)


def rows_of_data(table: Table, plan: Plan) -> list[int]:
    """The rows of the body, without those that hold only text."""
    rows, is_score = table.grid.rows, plan.is_score
    body = {row: first for row in table.body if row not in table.other_rows and (first := table.first_text(row))}
    scored = {row: None for row in body if any(is_score(rows[row][at]) for at in table.scores)}
    shapes = {at: usual_shape([rows[row][at] for row in islice(scored, ROWS_SAMPLED)]) for at in table.stub}

    def is_data(row: int, first: str) -> bool:
        if row in scored and not may_be_a_label(first):
            return True
        if first.startswith(_THIRD_HEADING_OF_QUALTRICS):
            return False
        if not first[0].isdigit() and is_labelled(rows[row][table.columns.start : table.columns.stop], is_score):
            return plan.is_a_unit(first)
        if ("=" in first or first.endswith(":")) and _is_a_legend(rows[row]):
            return False
        cells = [rows[row][at] for at in table.scores if rows[row][at]] if first.endswith(":") else []
        if len(cells) == 1 and words.is_prose(cells[0]):  # a label of any kind, with a remark
            return False
        return row in scored or plan.is_a_unit(first) or not _is_text(table, row, shapes)

    return [row for row, first in body.items() if is_data(row, first)]


def _labels_over_values(table: Table, row: int) -> dict[str, Said]:
    """A row of labels, with their values in the row below."""
    rows, columns = table.grid.rows, [at for at in table.columns if table.grid.rows[row - 1][at]]
    are_labels = row > 0 and len(columns) > 1 and all(words.is_a_label(rows[row - 1][at]) for at in columns)
    if not are_labels or any(words.is_a_key_word(rows[row][at]) for at in columns):
        return {}
    return {label_key(rows[row - 1][at]): Said(tidy(rows[row][at]), row, at) for at in columns}


def _labels_for(table: Table, row: int) -> dict[str, Said]:
    """Those over the table win over those beside it. "Observer" also finds the nearest "Second observer"."""
    cells = table.grid.rows[row]
    found = [each for span in (range(len(cells)), table.columns) for each in labels_in(cells, row, span)]
    observers = [said for label, said in found if words.sounds_like_an_observer(label)]
    return ({"observer": observers[-1]} if observers else {}) | {label_key(label): said for label, said in found}


def _read_contexts(tables: Sequence[Table]) -> None:
    """Of tables that stand one below the other."""
    first, grid = tables[0], tables[0].grid
    owners = {row: table for table in tables for row in table.rows}
    taken = {row for table in tables for row in (*table.header, *table.other_rows)}
    corners = {table.header[-1] for table in tables if table.header and table.is_titled(table.columns.start)}
    labels: dict[str, Said] = {}
    titles: tuple[Said, ...] = ()
    numbered: tuple[Said, ...] = ()  # a line such as "Session 1: Aggression", which counts as the last title
    after: dict[Table, dict[str, Said]] = {table: {} for table in tables}
    context, last, run = Context(labels, titles), None, 0
    for row, cells in enumerate(grid.rows):
        if row in corners:
            titles = (Said(tidy(cells[first.columns.start]), row, first.columns.start), *titles[1:])
            context = Context(labels, titles + numbered)
        if row in owners or row in taken:
            last, run = owners.get(row, last), 0
            if row in owners:
                owners[row].contexts[row] = context
            continue
        own = (row - 1 not in taken and _labels_over_values(first, row)) or _labels_for(first, row)
        columns = [at for at in first.columns if cells[at]]
        if last:
            after[last] = own | after[last]
        sums_up = len(columns) > 1 and words.is_a_summary(cells[columns[0]]) and cells[columns[-1]][0].isdigit()
        if columns and not (own or sums_up):
            # A run of lines takes the place of as many titles, and the outer ones stay.
            line = Said(" - ".join(tidy(cells[at]) for at in columns), row, columns[0])
            titles, run = (line, *titles[:run], *titles[run + 1 :]), run + 1
        if len(columns) == 1 and any(words.numbered_as(label) == "session" and own[label].text for label in own):
            numbered = (Said(tidy(cells[columns[0]]), row, columns[0]),)
        labels = labels | own
        context = Context(labels, titles + numbered)
    _add_later_labels(tables, after)


def _labels_beside(table: Table) -> Iterator[tuple[str, Said]]:
    beyond = range(table.scores[-1] + 1, table.columns.stop)
    for row in (*table.header, *table.rows[:20]) if beyond and table.grid.follows_an_empty_column(beyond.start) else ():
        if ":" in "".join(table.grid.rows[row][beyond.start :]):
            yield from ((label_key(label), said) for label, said in labels_in(table.grid.rows[row], row, beyond))


def _add_later_labels(tables: Sequence[Table], after: dict[Table, dict[str, Said]]) -> None:
    """A label that the first table does not have above it stands below each, or beside it."""
    above = next((context.labels for table in tables for context in table.contexts.values()), {})
    for table in tables:
        later = {label: said for label, said in (*_labels_beside(table), *after[table].items()) if label not in above}
        for row, context in table.contexts.items() if later else ():
            table.contexts[row] = context._replace(labels=context.labels | later)


def read_contexts(tables: Sequence[Table]) -> None:
    """Gives each row of one sheet's tables the labels and the titles that hold for it."""
    by_side = sorted(tables, key=lambda table: table.columns.start)
    for _, below_each_other in groupby(by_side, key=lambda table: table.columns.start):
        _read_contexts(list(below_each_other))
