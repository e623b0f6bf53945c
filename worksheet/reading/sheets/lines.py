"""Rows and columns that stand among the scores, and may be something else: a total, an example, or withdrawn."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from ...common.text import id_key, is_number
from ...record.plan import Plan
from ...record.scales import Labels
from .. import words
from .formulas import Line, adds_up, amount_in, is_calculated
from .tables import Table
from .text_rows import usual_shape

FEWEST_IN_A_SERIES = 3
FEWEST_CALCULATED = 6
FEWEST_BEYOND_CHANCE = 4
MOST_NUMBERS_AS_MARKS = 3
LONGEST_REFERENCE = 60


class Finding(NamedTuple):
    text: str
    """Follows "This row"."""
    name: str = ""
    is_sure: bool = False
    """Whether both the sheet's structure and its words show that this is no data."""
    may_count: bool = True
    is_likely_data: bool = False


def are_the_same_codes(cells: Sequence[str], others: Iterable[Sequence[str]], plan: Plan) -> bool:
    """Whether most of these filled cells hold what the other lines do. Amounts and ids can be the same by chance."""
    known = set(chain.from_iterable(others)) - {""}
    are_ratings = isinstance(plan.scale, Labels) and list(cells) != sorted(cells)
    if not (are_ratings or len(known) <= MOST_NUMBERS_AS_MARKS):
        known = {text for text in known if not text[0].isdigit()}
    return 2 * sum(cell in known for cell in cells) > len(cells)


class _Lines:
    """With what is usual among them."""

    def __init__(self, lines: Sequence[Line], plan: Plan, *, are_rows: bool) -> None:
        self.lines, self.plan, self.are_rows = lines, plan, are_rows
        self.sample = lines[:20]
        self.found: dict[int, Finding] = {}
        self.uses = [Counter(names) for names in zip(*(line.names for line in lines), strict=True)]
        self.shapes = [usual_shape(list(uses)) for uses in self.uses]
        self.series = [Counter(map(words.shape_of_id, uses)) for uses in self.uses]
        self.is_numbered = any(shape is not None for shape in self.shapes)
        cells = [cell for line in lines[:200] for cell in line.cells if cell]
        figures = sum(cell[0].isdigit() for cell in cells)
        self.holds_figures = not isinstance(plan.scale, Labels) or 4 * figures > len(cells)
        self.summaries = self._named_like(lambda name: words.is_a_summary(name) or words.is_remarks(name))
        self.summaries -= {name for name in self.summaries if self._is_a_persons_name(name)}
        self.examples = self._named_like(words.is_an_example)
        self.headings = {name for name in {line.name for line in lines} if words.heads_names(name)}
        self.headings.update(line.name for line in lines[:1] if words.is_a_heading_word(line.name))
        self.notable = self.summaries | self.examples | self.headings
        for uses, usual in zip(self.uses, self.shapes, strict=True):
            self.notable.update(name for name in uses if usual is not None and words.shape_of_id(name) != usual)
        among_words = () if self.holds_figures else set(chain.from_iterable(line.cells for line in lines))
        self.stray_figures = {cell for cell in among_words if cell[:1].isdigit()}

    def stands_out(self, line: Line) -> bool:
        """Besides the last line and those past the data, only such a line can have a `finding`."""
        return not (self.notable.isdisjoint(line.names) and self.stray_figures.isdisjoint(line.cells))

    def _named_like(self, sounds: Callable[[str], bool]) -> set[str]:
        """Where most of the names sound so, that is only how the units are called."""
        names: set[str] = set()
        for uses, shape in zip(self.uses, self.shapes, strict=True):
            ids = {name for name in uses if shape is not None and words.shape_of_id(name) == shape}
            unlike_ids = (name for name in uses if name and (name not in ids or words.is_a_ratio(name)))
            own = {name for name in unlike_ids if sounds(name) and not self.plan.is_label(name)}
            if len(uses) > 1 and len(self.lines) > 2:  # a name on half of the lines is one of two observers
                own = {
                    name for name in own if 2 * uses[name] < len(self.lines) or not words.sounds_like_an_observer(name)
                }
            if len(own) == len(uses):
                continue
            is_beside_two_observers = (
                not self.are_rows and sum(name not in own or words.is_someone(name) for name in uses) > 1
            )
            names |= own if ids or is_beside_two_observers or 2 * len(own) <= len(uses) else set()
        return names

    def _is_a_persons_name(self, name: str) -> bool:
        """As "Max" is where it comes again or stands among people, unless it could be a limit or a formula."""
        if not words.is_a_person(name):
            return False
        uses = next(each for each in self.uses if name in each)
        is_among_people = any(words.is_someone(other) for other in uses if other != name)
        if len(uses) == 2 and is_among_people and not words.has(name, "score"):
            return True  # nothing else would be left to compare
        own = [index for index, line in enumerate(self.lines) if name in line.names][: len(self.sample)]
        may_be_a_name = len(words.words_in(name)) == 1 and (is_among_people or len(uses) == 2 or len(own) > 1)
        if not may_be_a_name or self.odd_name(own[0]) or all(map(self._is_highest, own)):
            return False
        summaries = {line.at for line in self.lines if self.summaries.intersection(line.names)}
        return not all(is_calculated(self.lines, index, summaries, self.plan) for index in own)

    def _is_highest(self, index: int) -> bool:
        """Whether its figures are above 0 and at least its neighbour's, as the points possible always are."""
        neighbour, amount = self.lines[index - 1 if index else 1], amount_in(self.plan)
        pairs = zip(map(amount, self.lines[index].cells), map(amount, neighbour.cells), strict=True)
        figures = [(own, other) for own, other in pairs if own is not None and other is not None]
        return bool(figures) and all(own > 0 and own >= other for own, other in figures)

    def odd_name(self, index: int) -> str | None:
        """A name that is not numbered as the others are. It is empty where the line lacks its id."""
        line, neighbours = self.lines[index], self.lines[max(0, index - 1) : index + 2]
        for level, (name, usual) in enumerate(zip(line.names, self.shapes, strict=True)):
            shape = words.shape_of_id(name)
            if usual is None or shape == usual:
                continue
            if not name and 3 * self.uses[level][""] < len(self.lines) and not any(line.names[level:]):
                return ""
            is_someone = words.is_someone(name) and not words.is_a_summary(name)
            if is_someone and line is self.lines[-1]:  # "YTD" looks like initials
                is_someone = not adds_up(self.lines, index, set(self.found), self.plan)
            is_one_of_a_run = sum(each.names[level] == name for each in neighbours) > 1
            is_one_of_a_series = shape is not None and self.series[level][shape] >= FEWEST_IN_A_SERIES
            if name and not (is_someone or is_one_of_a_run or is_one_of_a_series):
                return name
        return None

    def is_foreign(self, line: Line) -> bool:
        """Whether half of its cells are no scores, or are figures among words."""
        cells = [cell for cell in line.filled if not (self.holds_figures and words.is_a_gap(cell))] or line.filled
        scores = sum(self._is_usual(cell) and (self.holds_figures or not cell[0].isdigit()) for cell in cells)
        return bool(cells) and 2 * scores <= len(cells)

    def shares_no_word(self, line: Line) -> bool:
        """As a legend does: its words all differ, and stand in no other line."""
        cells = line.filled
        if self.holds_figures or len(cells) < 3 or len(set(cells)) < len(cells):
            return False
        return all(set(cells).isdisjoint(each.cells) for each in self.sample if each is not line)

    def _is_usual(self, cell: str) -> bool:
        if isinstance(self.plan.scale, Labels) and not self.plan.labels_are_declared:
            return self.plan.is_score(cell) or not cell[0].isdigit()  # any word may be a rare label
        return self.plan.is_score(cell) or 2 * sum(cell in line.cells for line in self.sample) > len(self.sample)

    def _may_be_a_step(self, index: int, name: str, *, is_set_off: bool) -> bool:
        """Whether it is scored as the others are. With few cells, it may also fit some formula by chance."""
        line, later = self.lines[index], self.lines[index + 1 : index + 6]
        is_at_the_end = all(self.summaries.intersection(each.names) for each in later)
        are_dashes = set(line.filled) == {"-"}
        if self.odd_name(index) or (is_at_the_end and (is_set_off or (are_dashes and words.has(name, "notes")))):
            return False
        if words.is_a_phrase(name) and not words.is_a_summary(name):
            return all(map(self.plan.is_score, line.filled)) if self.holds_figures else self.shares_its_codes(line)
        stands_once = sum(uses[name] for uses in self.uses) == 1
        is_a_footer = is_at_the_end and (words.is_a_summary(name) or words.has(name, "notes"))
        is_short = len(line.filled) < FEWEST_CALCULATED
        return stands_once and is_short and not is_a_footer and self.shares_its_codes(line)

    def shares_its_codes(self, line: Line) -> bool:
        return are_the_same_codes(line.filled, (each.cells for each in self.lines[:200] if each is not line), self.plan)

    def _as_a_summary(self, index: int, name: str, *, is_set_off: bool) -> Finding | None:
        line, text = self.lines[index], "is named like a total or a summary"
        if not (self.are_rows or words.has(name, "summary")):
            return None  # "Count" heads scores
        others = {cell for each in self.sample if each is not line for cell in each.cells if not is_number(cell)}
        is_an_observer = words.sounds_like_an_observer(name) and not words.is_a_ratio(name)  # as "IOA" can be
        is_an_unfilled_index = not line.filled and words.has(name, "indices")  # such as "Total count IOA"
        if is_an_observer and others.issuperset(line.filled) and not is_an_unfilled_index:
            may_mark_agreement = not self.are_rows and is_calculated(self.lines, index, set(self.found), self.plan)
            return Finding(text, name) if may_mark_agreement else None
        is_a_ratio = words.is_a_ratio(name) or any(cell.endswith("%") for cell in line.cells)
        has_a_fraction = is_a_ratio and not all(map(self.plan.is_score, line.filled))
        if self.is_foreign(line) or has_a_fraction or not any(line.cells):
            return Finding(text, name, is_sure=True)
        if not is_an_observer and self._may_be_a_step(index, name, is_set_off=is_set_off):
            is_doubtful = words.is_a_summary(name) or words.has(name, "notes")
            is_plainly_one = words.is_a_phrase(name) and not is_doubtful
            return None if is_plainly_one else Finding(text, name, is_likely_data=True)
        may_be_someone = words.has(name, "summary_or_name") and self.summaries == {name}  # not so "Max" beside "Min"
        is_plainly_apart = is_set_off and (self.are_rows or not may_be_someone)
        is_short = len(line.filled) < FEWEST_BEYOND_CHANCE  # so that it may fit a formula by chance
        if is_calculated(self.lines, index, set(self.found), self.plan) and not (is_short and is_an_observer):
            may_be_data = may_be_someone or (is_short and self.shares_its_codes(line))
            return Finding(text, name, is_sure=is_plainly_apart or not may_be_data)
        if is_an_observer:
            return Finding(text, name) if self.odd_name(index) else None
        return Finding(text, name, is_sure=is_plainly_apart)

    def legend(self) -> list[Line]:
        """The last rows, if they stand apart, and each holds a code and a word that is no score, as in: H, Happy."""
        scores = {cell for line in self.lines[:200] if len(line.filled) > 1 for cell in line.filled}

        def holds_a_meaning(line: Line) -> bool:
            return len(line.filled) == 1 and line.filled[0] not in scores and line.filled[0][0].isalpha()

        last = list(takewhile(holds_a_meaning, reversed(self.lines)))[::-1]
        if self.holds_figures or sum(line.name in scores for line in last) < 2:
            return []
        follows_a_title = last[0].at > self.lines[-len(last) - 1].at + 1
        return last if last[0].is_apart or follows_a_title else []

    def _has_its_own_number(self, line: Line) -> bool:
        levels = zip(line.names, self.uses, self.shapes, strict=True)
        return any(uses[name] == 1 and shape == words.shape_of_id(name) is not None for name, uses, shape in levels)

    def _as_figures(self, line: Line, *, is_at_the_end: bool) -> Finding | None:
        """A 0 is often one of the codes, as beside + and -."""
        if self.plan.labels_are_declared and all(map(self.plan.is_label, line.filled)) and not line.is_apart:
            return None
        may_be_codes = set(line.filled) == {"0"}
        text = "holds figures, where the others hold words"
        return Finding(text, line.name, is_sure=is_at_the_end and not may_be_codes, is_likely_data=may_be_codes)

    def _by_its_cells(self, index: int, odd: str | None, *, is_set_off: bool, is_last: bool) -> Finding | None:
        """Of a line that is numbered oddly, or that stands after the others."""
        line = self.lines[index]
        name = odd or line.name
        has_no_score = not any(map(self._is_usual, line.filled))
        is_foreign = self.are_rows and self.is_foreign(line) and (is_set_off or has_no_score)
        if is_foreign or (is_last and not self.plan.labels_are_declared and self.shares_no_word(line)):
            return Finding("holds values that are found nowhere else", name, is_sure=is_set_off)
        if (odd is not None or is_last) and adds_up(self.lines, index, set(self.found), self.plan):
            return Finding("adds up those before it", name, is_sure=odd is not None)
        if odd is None or not line.filled:
            return None
        if odd:
            return Finding("is not numbered as the others are", name, is_likely_data=True)
        return Finding("has no unit id", name, may_count=False)

    def finding(self, index: int, *, is_past_the_data: bool) -> Finding | None:
        line, odd = self.lines[index], self.odd_name(index)
        if self.are_rows and odd is None and self._has_its_own_number(line) and not self.is_foreign(line):
            return None  # whatever its words sound like
        is_set_off, is_last = odd is not None or is_past_the_data, self.are_rows and line is self.lines[-1]
        for name in self.summaries.intersection(line.names):
            return self._as_a_summary(index, name, is_set_off=is_set_off)
        for name in self.examples.intersection(line.names):
            return Finding("is named like an example", name)
        are_figures = len(line.filled) > 1 and all(cell[0].isdigit() for cell in line.filled)
        if self.are_rows and are_figures and not self.holds_figures:
            return self._as_figures(line, is_at_the_end=is_set_off or is_last)
        if self.are_rows and line.name in self.headings and self.shares_its_codes(line):
            return Finding("is named like a heading, but is scored as the others are", line.name, is_likely_data=True)
        # Where the lines have numbers, only an odd one sets a line apart.
        if odd is not None or ((is_last or is_past_the_data) and not self.is_numbered):
            return self._by_its_cells(index, odd, is_set_off=is_set_off, is_last=is_last and not self.is_numbered)
        return None


def findings_in(lines: Sequence[Line], plan: Plan, *, are_rows: bool) -> dict[int, Finding]:
    """By the lines' contents. One sign alone is a doubt, and a word with a second sign is sure."""
    if plan.data.every_id_is_a_unit:
        return {}
    every, is_past_the_data = _Lines(lines, plan, are_rows=are_rows), False
    for index, line in enumerate(lines):
        is_past_the_data = are_rows and (is_past_the_data or (line.is_apart and index > 0))
        needs_a_look = is_past_the_data or line is lines[-1] or every.stands_out(line)
        if needs_a_look and (finding := every.finding(index, is_past_the_data=is_past_the_data)):
            every.found[line.at] = finding
        is_past_the_data = line.at in every.found
    # Of many lines with one name, a few will fit some formula by chance.
    unsure = {each.name: each for each in every.found.values() if not each.is_sure}
    found = {
        at: unsure.get(each.name, each) if each.is_sure and each.name else each for at, each in every.found.items()
    }
    legend = every.legend() if are_rows else []
    return found | {line.at: Finding("explains a code", line.name, is_sure=True) for line in legend}


def concealed_rows(table: Table) -> dict[int, Finding]:
    """Those that the sheet's formatting, or a remark beside them, may withdraw."""
    grid, found = table.grid, {}
    remarks = [at for at in table.columns if at not in table.scores and words.is_remarks(table.title(at))]
    for row in table.rows if remarks or grid.formatting.hidden_rows or grid.formatting.struck else ():
        if grid.is_hidden(row):
            found[row] = Finding("is hidden, or filtered out", is_likely_data=True)
        elif any(grid.is_struck(row, column) for column in (*table.stub, *table.scores)):
            found[row] = Finding("has text that is struck through")
        elif any(words.has(grid.rows[row][at], "withdrawn") for at in remarks):
            found[row] = Finding("has a remark which suggests that it does not count")
    return found


def concealed_columns(table: Table) -> dict[int, Finding]:
    found = {}
    for column in table.scores:
        if table.grid.is_hidden(None, column):
            found[column] = Finding("is hidden", is_likely_data=True)
        elif any(table.grid.is_struck(row, column) for row in table.header):
            found[column] = Finding("is struck through")
    return found


def row_names(table: Table, row: int) -> set[str]:
    """Every way in which a record can name this row, in the form of `id_key`."""
    grid = table.grid
    texts = [text for at in table.stub if (text := grid.shown[row][at])] or list(filter(None, grid.rows[row]))[:1]
    addresses = [grid.address(row), grid.address(row).replace("line", "row")]
    return set(map(id_key, [*texts, " ".join(texts), *addresses, *(f"{grid.name}, {each}" for each in addresses)]))


def is_confirmed(table: Table, row: int, finding: Finding, plan: Plan) -> bool:
    """A row named "Total" is never a unit, whatever the record says: stored records' figures rest on that."""
    return finding.may_count and not words.is_a_total(finding.name) and plan.confirms(*row_names(table, row))


def rows_named(table: Table, names: Sequence[str]) -> list[int]:
    keys = set(map(id_key, names))
    return [row for row in table.rows if keys & row_names(table, row)] if keys else []


def row_references(table: Table, rows: dict[int, str], *, is_alone: bool) -> list[str]:
    """How a record can name just these rows: by a name that no other row has, or else by address."""
    grid, references = table.grid, []
    others = {id_key(grid.shown[row][at]) for row in table.rows if rows and row not in rows for at in table.stub}
    for row, name in rows.items():
        address = grid.address(row) if is_alone else f"{grid.name}, {grid.address(row)}"
        references.append(name if 0 < len(name) <= LONGEST_REFERENCE and id_key(name) not in others else address)
    return list(dict.fromkeys(references))
