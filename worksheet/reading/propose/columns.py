"""Which of a table's columns may hold scores, and which plainly hold something else."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations

import numpy as np

from ...common.limits import MAX_CATEGORIES
from ...common.text import fold, is_number, label_key
from ...record.plan import Plan
from ...record.scales import Count, Labels, Occurrence
from .. import words
from ..checks import chance
from ..sheets.formulas import columns_as_lines
from ..sheets.lines import are_the_same_codes, findings_in
from ..sheets.reader import ignored_columns
from ..sheets.tables import Table, filled, filled_down
from ..sheets.text_rows import rows_of_data
from .moments import starts_and_stops
from .steps import steps_in

ROWS_SAMPLED = 300
FEW_ROWS = 30
FEWEST_TALLIED = 8
NEARBY = 8
MOST_COMPARED_BY_HEADING = 20
AS_OBSERVERS_AGREE = 0.25


def is_named(heading: str) -> bool:
    """Whether it sounds like one observer, session, unit or behavior."""
    return bool(words.example_of(heading)) or words.is_a_person(heading) or heading.isdecimal()


def _without(columns: list[int], is_something_else: Callable[[int], bool]) -> list[int]:
    """Words never rule out every column."""
    return [column for column in columns if not is_something_else(column)] or columns


def _sounds_like_no_data(cells: Sequence[str], plan: Plan) -> bool:
    """By a row's first two texts. The second can be a score, as N is."""
    first, second, *_ = [*filter(None, cells), ""]
    is_a_summary = words.is_a_summary(first) or (words.is_a_summary(second) and not plan.is_score(second))
    return is_a_summary or words.is_a_key_word(first)


class Columns:
    """Judged by a sample of the rows, without any that sound like totals."""

    def __init__(self, table: Table, plan: Plan) -> None:
        rough = replace(table, scores=list(table.columns[1:] or table.columns), body=table.body[:ROWS_SAMPLED])
        rows = rows_of_data(rough, plan)
        rows = _without(rows, lambda row: _sounds_like_no_data(table.grid.rows[row][table.columns.start :], plan))
        self.table, self.plan = replace(table, rows=rows), plan
        self.cells = {column: self.table.cells(column) for column in table.columns}
        self.moments = starts_and_stops(self.table, plan)
        self.steps = steps_in(self.table, self.cells, plan)
        self.in_doubt: set[int] = set()
        """Those that may be the user's own working or a list of ids, which the reader will ask about."""

    @property
    def spare_moments(self) -> set[int]:
        """Of several starts and stops, only the first can name anything: a session, or an episode that has no id."""
        if len(self.moments) <= 2:
            return set()
        first, *others = sorted(self.moments)
        has_ids = any(words.key_named(self.table.title(at)) == "unit" for at in self.cells)
        is_a_sessions = "session" in words.words_in(self.table.title(first))
        return self.moments if has_ids and not is_a_sessions else set(others)

    def has_a_twin(self, column: int, share: float = AS_OBSERVERS_AGREE) -> bool:
        """Whether a column near it often holds the same in the same row, as another observer's would."""
        for other in self.cells.keys() & set(range(column - NEARBY, column + NEARBY + 1)) - {column}:
            pairs = [(fold(a), fold(b)) for a, b in zip(self.cells[column], self.cells[other], strict=True) if a and b]
            if pairs and sum(a == b for a, b in pairs) >= share * len(pairs):
                return True
        return False

    def is_named(self, column: int) -> bool:
        """Capitals such as "CPT" are an observer's initials only where another column agrees."""
        title = self.table.title(column)
        is_only_capitals = title.isupper() and not words.example_of(title)
        return is_named(title) and (not is_only_capitals or self.has_a_twin(column) or len(self.by_vocabulary) < 2)

    def _is_ordered(self, column: int) -> bool:
        cells = filled_down(self.cells[column])
        return chance.counts_up(cells) or chance.counts_up_again_and_again(cells) or chance.has_unlikely_runs(cells)

    def _is_the_next(self, column: int) -> bool:
        """Whether it is numbered as the columns of scores near it are, as trial 6 is among 4, 5 and 7."""
        shape = words.shape_of_id(self.table.title(column))
        near = (at for at in range(column - NEARBY, column + NEARBY + 1) if at in self.cells and at != column)
        alike = [at for at in near if words.shape_of_id(self.table.title(at)) == shape]
        return shape is not None and sum(any(map(self.plan.is_score, self.cells[at])) for at in alike) > 1

    def is_like_its_neighbours(self, column: int) -> bool:
        return self._is_the_next(column) or column in self.steps.inner or column in self.steps.outer

    def _is_below_the_tables_session(self, column: int) -> bool:
        """Under "3/2/2026", beside "Ana" and "Ben", stand the ids."""
        if column != self.table.columns.start or not words.names_a_session(self.table.title(column)):
            return False
        others = [title for at in self.cells if at != column and (title := self.table.title(at))]
        are_ids = len(set(self.cells[column])) == len(self.table.rows) and not self.has_a_twin(column, 0.5)
        return are_ids and len(others) > 1 and not any(map(words.names_a_session, others))

    def _holds_scores(self, column: int) -> bool:
        if self._is_below_the_tables_session(column):
            return False
        cells, title, plan = list(filter(None, self.cells[column])), self.table.title(column), self.plan
        scores, rows = sum(map(plan.is_score, cells)), len(self.table.rows)
        if column in (*self.steps.inner, *self.steps.outer, *self.steps.tallies):
            return column in self.steps.inner
        # "Comments" can be counted, and "Clear instruction" can be rated.
        may_be_scored = any(word.endswith("s") for word in title.split()) or words.is_a_phrase(title)
        are_counts = may_be_scored and 2 * len(cells) > rows and all(map(is_number, cells))
        if words.is_remarks(title) and not (are_counts or (scores == rows and self.has_a_twin(column))):
            return False
        if not cells:  # an observer's, or a session's, that is still to be filled
            return bool(title) and not words.is_a_key_word(title)
        if self.table.header and not title:
            return scores >= 0.9 * rows
        if not plan.labels_are_declared:
            before = set(self.cells.get(column - 1, ()))
            is_like_the_last = not is_number(cells[0]) and before.issuperset(cells)
            if len(cells) < FEW_ROWS and (self.has_a_twin(column) or is_like_the_last):
                return True
            if len(cells) < 0.7 * rows and all(" " in cell for cell in cells):  # remarks
                return False
        may_be_ids = column == self.table.columns.start and not words.is_someone(title)  # as 1-2 under "Bite"
        are_mistyped = not may_be_ids and all(cell.lstrip("-")[:1].isdigit() for cell in cells)
        return (
            2 * scores >= len(cells) or self._is_the_next(column) or (is_named(title) and (scores > 0 or are_mistyped))
        )

    def _is_a_measure(self, column: int) -> bool:
        """Such as an episode's start, or the length of a session whose behavior was counted."""
        own = set(words.words_in(self.table.title(column)))
        is_untimed = isinstance(self.plan.scale, Count | Occurrence | Labels)
        measures = words.LISTS["measures"] | (words.LISTS["times"] if is_untimed else set())
        return column in self.moments or (bool(own & measures) and own <= measures | words.LISTS["of_measures"])

    def _is_a_form_field(self, column: int) -> bool:
        titles = map(self.table.title, self.cells)
        has_timestamps = any(cells and all(map(words.is_timestamp, cells)) for cells in self.cells.values())
        return words.is_a_form_field(self.table.title(column)) and (
            has_timestamps or sum(map(words.is_a_form_field, titles)) > 2
        )

    def _is_beside_figures(self, column: int) -> bool:
        """Whether it holds words, and several observers' columns hold figures."""
        own = {
            at: [cell[0].isdigit() for cell in set(cells) if cell and not words.means_not_rated(cell)]
            for at, cells in self.cells.items()
        }
        figures = [at for at, are_digits in own.items() if are_digits and all(are_digits)]
        scored = [at for at in figures if words.heads_scores(self.table.title(at)) or is_named(self.table.title(at))]
        return len(scored) > 1 and not any(own[column])

    def _is_beside_a_score(self, column: int) -> bool:
        """Whether it holds words of its own, where another column is headed such as "Rating"."""
        has_a_score = any(words.heads_scores(self.table.title(at)) for at in self.cells if at != column)
        are_words = all(len(cell) > 1 and cell[0].isalpha() for cell in self.cells[column])
        return has_a_score and are_words and not self.has_a_twin(column)

    def _has_many_other_words(self, column: int) -> bool:
        """Whether it has far more than the columns that agree, and none of theirs, as "First author" has."""
        own = {fold(cell) for cell in self.cells[column] if cell[:1].isalpha()}
        if not own or words.numbered_as(self.table.title(column)):
            return False
        agreeing = [set(map(fold, cells)) for at, cells in self.cells.items() if self.has_a_twin(at)]
        return bool(agreeing) and len(own) > 2 * max(map(len, agreeing)) and all(map(own.isdisjoint, agreeing))

    def _names_observers(self, column: int) -> bool:
        """Under "Therapist" may stand the therapists' names, or the therapist's scores."""
        is_a_key, cells = words.is_a_key_word(self.table.title(column)), list(filter(None, self.cells[column]))
        are_people = not self.plan.labels_are_declared and 2 * sum(map(words.is_a_person, cells)) > len(cells)
        are_names = not self.has_a_twin(column) and (is_a_key or are_people or self._has_many_other_words(column))
        return are_names or (is_a_key and self._is_ordered(column)) or self._is_beside_figures(column)

    def _names_something(self, column: int, *, is_leading: bool, is_last: bool) -> bool:
        """Of a column whose cells could be scores. Its heading alone never decides that."""
        title, cells = self.table.title(column), list(filter(None, self.cells[column]))
        hinted = words.keys_hinted(title)
        key = words.key_named(title) or ("unit" if "unit" in hinted else next(iter(hinted), None))
        if key == "observer" or words.sounds_like_an_observer(title):
            return self._is_beside_a_score(column) or (not is_last and self._names_observers(column))
        if key is None and not is_last and all(words.has(cell, "people") for cell in cells):
            return bool(cells) and not self.has_a_twin(column)
        if key is None or sum(fold(self.table.title(other)) == fold(title) for other in self.cells) > 1:
            return False
        if is_last:
            is_the_first = column == self.table.columns.start
            # The only scores can stand in runs, but they do not count up again and again.
            are_ids = chance.counts_up_again_and_again(cells) if is_leading else self._is_ordered(column)
            return words.is_a_key_word(title) and (is_the_first or are_ids)
        if is_leading and key in ("unit", "session"):
            return not (words.is_a_plural(title) and self.has_a_twin(column) and not self._is_ordered(column))
        is_plain = (is_leading and not all(map(is_number, cells))) or words.is_a_label(title) or bool(hinted)
        return is_plain and (self._is_ordered(column) or not self.has_a_twin(column))

    def _without_keys(self, found: list[int]) -> list[int]:
        last = _without(
            found, lambda column: not any(self.cells[column]) or words.is_a_summary(self.table.title(column))
        )[-1]
        scores: list[int] = []
        for column in found:
            if not self._names_something(column, is_leading=not scores, is_last=column == last):
                scores.append(column)
        while len(scores) > 1 and self._numbers_the_rows(scores[0], scores[1:]):
            self.in_doubt.add(scores.pop(0))
        return scores

    def _numbers_the_rows(self, column: int, others: Sequence[int]) -> bool:
        """Of a leading column whose heading names no key."""
        cells, title = self.cells[column], self.table.title(column)
        if title and title in map(self.table.title, others):
            return False
        beside = self.cells[others[0]]
        is_varied = len(set(cells)) == len(cells) > 5 and len(set(beside) - {""}) < 0.6 * filled(beside)
        is_a_short_run = cells == ["1", "2", "3"] * max(1, len(cells) // 3) and (len(others) > 1 or not title)
        is_in_order = chance.counts_up(cells, 6) or (self._is_ordered(column) and not self.has_a_twin(column))
        if is_named(title):  # "Bite" is a behavior, but can number the bites too
            runs_far = len(set(cells)) >= chance.FEWEST_TO_COUNT_UP and chance.counts_up_again_and_again(cells)
            return runs_far and words.example_of(title) == "behavior"
        return is_varied or is_a_short_run or is_in_order

    def _end_of_the_table(self, found: Sequence[int]) -> int:
        """A legend or a summary stands beside the table, past an empty column, and has other rows."""
        for column in self.cells:
            if len(found) > 1 and column > found[1] and self.table.grid.follows_an_empty_column(column):
                title, cells = self.table.title(column), self.cells[column]
                is_short = filled(cells) < filled(self.cells[found[0]]) or column not in found
                is_another = is_short and not (is_named(title) or words.key_named(title))
                if is_another or words.is_a_summary(title) or words.has(title, "aside"):
                    return column
        return self.table.columns.stop

    def _without_working(self, found: list[int]) -> list[int]:
        findings = findings_in(columns_as_lines(self.table, found), self.plan, are_rows=False)
        working = {column for column, each in findings.items() if each.is_sure or words.is_a_summary(each.name)}
        scores = _without(found, working.__contains__)
        self.in_doubt |= {column for column in working.difference(scores) if not findings[column].is_sure}
        return scores

    @cached_property
    def scores(self) -> list[int]:
        table, plan = self.table, self.plan
        declared = {column for name in plan.data.declared_headings() for column in table.named(name)}
        free = sorted(set(table.columns) - declared - ignored_columns(table, plan))
        confirmed = [column for column in free if plan.confirms(table.title(column), table.grid.address(None, column))]
        found = [column for column in free if self._holds_scores(column)]
        if found:
            end = self._end_of_the_table(found)
            within = _without(found, lambda at: at >= end or self._is_a_form_field(at))
            found = self._without_keys(_without(within, self._is_a_measure))
            self.in_doubt |= {at for at in within if at not in found and self._is_scored_alike(at, found)}
            found = found and self._without_working(found)
        return sorted({*found, *confirmed})

    def _is_scored_alike(self, column: int, scores: Sequence[int]) -> bool:
        """Of one that only its heading rules out, such as that of an observer whose initials are SD."""
        cells = list(filter(None, self.cells[column]))
        title = self.table.title(column)
        is_named_or_marked = title.isupper() or (set(cells) <= {"0", "1"} and not words.is_a_summary(title))
        if any(map(is_number, cells)) and not self.has_a_twin(
            column, AS_OBSERVERS_AGREE if is_named_or_marked else 0.5
        ):
            return False  # ages and lengths can be the same numbers as ratings
        return not self._is_ordered(column) and are_the_same_codes(cells, (self.cells[at] for at in scores), self.plan)

    @cached_property
    def may_count(self) -> list[int]:
        """Those that were taken for ids, but may be counts of a behavior, as under "Incidents"."""
        if isinstance(self.plan.scale, Labels | Occurrence) or self.plan.layout:
            return []
        plurals = (at for at in self.cells if at not in self.scores and words.is_a_plural(self.table.title(at)))
        return [at for at in plurals if all(map(is_number, filter(None, self.cells[at])))]

    @cached_property
    def headed_alike(self) -> list[int]:
        """Such as "Laps (self)" and "Laps (coach)" beside "Lane". There are none unless the rest are all unalike."""
        by_word: dict[str, set[int]] = {}
        for column in self.scores if len(self.scores) <= MOST_COMPARED_BY_HEADING else ():
            for word in words.words_in(self.table.title(column)):
                by_word.setdefault(word, set()).add(column)
        groups = [own for word, own in by_word.items() if len(word) > 1 and 1 < len(own) < len(self.scores)]
        largest = max(groups, key=len, default=set())
        are_known = all(words.is_someone(self.table.title(at)) for at in largest)  # their names pick those out
        return sorted(largest) if all(group <= largest for group in groups) and not are_known else []

    def is_a_stranger(self, column: int) -> bool:
        """Whether it is not headed alike, and goes far less with the first that is than the second does."""
        alike, cells = self.headed_alike, self.cells[column]
        if not alike or column in alike or (self.is_named(column) and any(map(self.plan.is_score, cells))):
            return False
        its_own, theirs = (self._goes_with(at, alike[0]) for at in (column, alike[1]))
        return 2 * its_own < theirs

    def _goes_with(self, column: int, other: int) -> float:
        pairs = zip(map(fold, self.cells[column]), map(fold, self.cells[other]), strict=True)
        return chance.beyond_chance(list(filter(all, pairs))) or 0

    @cached_property
    def tallies(self) -> list[int]:
        """The longest run of number columns whose sum is the same in every row, as that of counts of observers is."""
        counts = {
            at: np.array([int(cell or 0) for cell in cells])
            for at, cells in self.cells.items()
            if len(set(cells)) > 1 or "0" in cells
            if all(cell.isdecimal() and len(cell) < 5 for cell in cells if cell)
        }
        found = list(counts)[:MAX_CATEGORIES] if len(self.table.rows) >= FEWEST_TALLIED else []
        runs = (found[start:end] for start, end in combinations(range(len(found) + 1), 2))
        return max((run for run in runs if np.ptp(sum(counts[at] for at in run)) == 0), key=len, default=[])

    @cached_property
    def by_vocabulary(self) -> list[list[int]]:
        """The columns of scores that share their values. All numbers are alike, and so are all named steps."""
        groups: list[tuple[set[object], list[int]]] = []
        for column in self.scores:
            values: set[object] = {0 if is_number(cell) else label_key(cell) for cell in self.cells[column] if cell}
            columns = [column]
            of_steps = [group for group in groups if column in self.steps.inner and group[1][-1] in self.steps.inner]
            for group in [each for each in groups if each[0] & values or not (each[0] and values) or each in of_steps]:
                groups.remove(group)
                values, columns = values | group[0], group[1] + columns
            groups.append((values, sorted(columns)))
        return [columns for _, columns in groups]
