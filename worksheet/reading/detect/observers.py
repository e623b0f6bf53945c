"""Columns that hold ratings, and may be no observer's own. Each check is named, and gives the columns it doubts."""

import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import chain, combinations, islice
from statistics import mean
from typing import NamedTuple

from ...common.stops import Stop
from ...common.text import id_key, label_key, names_an_answer_key
from ...common.wording import Answer, names_of, say
from ...record.plan import Plan
from ..sheet import Sheet
from .behaviors import by_behavior
from .column_answers import as_a_key, as_behaviors, distinct_texts, holds_other_spellings, is_an_observer, leave_out
from .spare import as_frequencies
from .structure import (
    FEWEST_TO_COUNT_UP,
    RARELY,
    chance_of_order,
    counts_up,
    counts_up_again_and_again,
    has_unlikely_runs,
)
from .words import (
    UNIT_HEADINGS,
    bare_heading,
    may_name_a_result,
    names_a_phase,
    names_a_result,
    names_a_session,
    names_an_observer,
)

ROWS_COMPARED = 2_000
MOST_PAIRED = 8
"""Among more columns than this, only agreement of all the others is looked for, and not that of each pair."""
LAST_COLUMN_CHANCE = 1 / 8
"""A settled rating nearly always stands last, so weaker evidence is enough there."""
FEWEST_OF_EACH_KIND = 3
NEARLY_ALL, FAR_MORE = 0.8, 1.6
_FRACTION = re.compile(r"-?\d+(/[1-9]\d*)?", re.ASCII)
_FORMULAS: tuple[tuple[Callable[[list[Fraction]], object], int], ...] = (
    (sum, 5),
    (mean, 5),
    (lambda amounts: max(amounts) - min(amounts), 5),
    (max, 9),
    (min, 9),
)
"""Each with the fewest rows in which the others must differ. An honest observer often gives the higher of two."""


@dataclass
class Panel:
    """Would-be observers side by side. A cell is a value in the form of `label_key`, as text, or else empty."""

    names: dict[int, str]
    cells: dict[int, list[str]]
    plan: Plan
    sheet: Sheet | None = None
    """Where each has a column of their own."""

    @property
    def fits_the_design(self) -> bool:
        return len(self.names) <= (self.plan.ratings_needed or 2)

    def others(self, column: int) -> list[list[str]]:
        """For each row, the ratings in the other columns."""
        rest = (cells[:ROWS_COMPARED] for other, cells in self.cells.items() if other != column)
        return [list(filter(None, row[1:])) for row in zip(self.cells[column][:ROWS_COMPARED], *rest, strict=True)]

    def without(self, columns: Collection[int]) -> "Panel":
        kept = [column for column in self.names if column not in columns]
        return replace(self, names={at: self.names[at] for at in kept}, cells={at: self.cells[at] for at in kept})


def no_heading(panel: Panel) -> Iterable[int]:
    return (column for column in panel.names if panel.sheet and not panel.sheet.headings[column])


def hidden(panel: Panel) -> Iterable[int]:
    return (column for column in panel.names if panel.sheet and panel.sheet.grid.is_hidden(None, column))


def struck_through(panel: Panel) -> Iterable[int]:
    sheet = panel.sheet
    if sheet is None or sheet.header is None:
        return []
    return (column for column in panel.names if sheet.grid.is_struck(sheet.header, column))


def numbers_the_rows(panel: Panel) -> Iterable[int]:
    numbering = [
        at for at, cells in panel.cells.items() if counts_up(cells) or (cells and counts_up_again_and_again(cells))
    ]
    has_ids = panel.sheet is None or "unit" in panel.sheet.keys
    # Two observers can both count 1, 2, 3, 4.
    return [] if len(numbering) == len(panel.names) or (has_ids and panel.fits_the_design) else numbering


def like_ids(panel: Panel) -> Iterable[int]:
    """With no labels to go by, numbered ids share their first few values with numbered categories."""
    if panel.plan.labels_are_declared or panel.sheet is None or "unit" in panel.sheet.keys or len(panel.cells) < 3:
        return []
    (first, cells), *others = panel.cells.items()
    most_of_others = max(len(set(each)) for _, each in others)
    is_varied = len(set(cells)) >= max(NEARLY_ALL * len(cells), FAR_MORE * most_of_others)
    return [first] if len(cells) >= FEWEST_TO_COUNT_UP and is_varied else []


def mostly_unreadable(panel: Panel) -> Iterable[int]:
    if panel.sheet is None or len(panel.names) < 3:
        return []
    readable = cache(panel.plan.is_value)
    shares = {}
    for column in panel.names:
        cells = [cell for cell in panel.sheet.cells(column)[:ROWS_COMPARED] if not panel.plan.is_not_rated(cell)]
        shares[column] = sum(map(readable, cells)) / len(cells) if len(cells) >= 2 * FEWEST_OF_EACH_KIND else 1
    unreadable = [column for column, share in shares.items() if share <= 1 / 2]
    return unreadable if len(shares) - len(unreadable) >= (panel.plan.ratings_needed or 2) else []


def named_like_a_result(panel: Panel) -> Iterable[int]:
    for column, name in panel.names.items():
        is_plain = names_a_result(name) or bare_heading(name) in ("session", "phase")
        is_possible = (
            may_name_a_result(name)
            or names_a_session(name)
            or names_a_phase(name)
            or bare_heading(name) in UNIT_HEADINGS
        )
        if not names_an_observer(name) and (is_plain or (is_possible and not panel.fits_the_design)):
            yield column


def _says_whether_they_agree(marks: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    compared = [(len(set(row)) == 1, mark, row[0]) for mark, row in zip(marks, rows, strict=False) if len(row) > 1]
    if_same = {mark for agree, mark, _ in compared if agree}
    if_not = {mark for agree, mark, _ in compared if not agree}
    # An observer who rates as the others do would follow them where they agree.
    does_not_follow = sum(agree and mark not in ("", rating) for agree, mark, rating in compared)
    disagreements = sum(not agree for agree, _, _ in compared)
    is_exact = len(if_same) == len(if_not) == 1 and if_same != if_not
    return is_exact and min(does_not_follow, disagreements) >= FEWEST_OF_EACH_KIND - 1


def agreement_of_the_others(panel: Panel) -> Iterable[int]:
    """With 1 and 0, each of three such columns is the agreement of the other two, so only the last is doubted."""
    columns = list(panel.cells)
    for column in reversed(columns[2:][-MOST_PAIRED:]):
        sources = [panel.others(column)]
        if 3 < len(columns) <= MOST_PAIRED and len(panel.cells[column]) >= 4 * FEWEST_OF_EACH_KIND:
            pairs = combinations((panel.cells[at][:ROWS_COMPARED] for at in columns if at < column), 2)
            sources += [[list(filter(None, row)) for row in zip(*pair, strict=True)] for pair in pairs]
        if any(_says_whether_they_agree(panel.cells[column], rows) for rows in sources):
            yield column


def calculated_from_the_others(panel: Panel) -> Iterable[int]:
    """The last column, where it is the others' sum, mean, range, highest or lowest in every row."""
    if len(panel.cells) < 3:
        return
    column = max(panel.cells)
    rows = [
        (Fraction(own), [Fraction(cell) for cell in others])
        for own, others in zip(panel.cells[column], panel.others(column), strict=False)
        if len(others) > 1 and all(map(_FRACTION.fullmatch, (own, *others)))
    ]
    split = sum(len(set(others)) > 1 for _, others in rows)
    for formula, fewest_split in _FORMULAS:
        if split >= fewest_split and all(own == formula(others) for own, others in rows):
            yield column


def _follows_the_others(panel: Panel, column: int) -> bool:
    """As it does in a table that was sorted by this observer's ratings."""
    own, others = panel.cells[column][:ROWS_COMPARED], panel.others(column)
    pairs = [(cell, other) for cell, row in zip(own, others, strict=True) for other in row]
    own_totals, other_totals = Counter(cell for cell, _ in pairs), Counter(other for _, other in pairs)
    by_chance = sum(own_totals[value] * other_totals[value] for value in own_totals) / max(1, len(pairs))
    # By more than a third of the way from chance to perfect agreement.
    return 3 * (sum(cell == other for cell, other in pairs) - by_chance) > len(pairs) - by_chance


def divides_the_rows(panel: Panel) -> Iterable[int]:
    if panel.fits_the_design and panel.plan.ratings_needed in (None, 2):
        return []
    return (at for at, cells in panel.cells.items() if has_unlikely_runs(cells) and not _follows_the_others(panel, at))


def same_throughout(panel: Panel) -> Iterable[int]:
    for column, cells in panel.cells.items() if len(panel.names) > 2 else ():
        if len(set(cells)) == 1 and cells[0]:
            others = list(chain.from_iterable(panel.others(column)))
            if others and ((others.count(cells[0]) + 1) / (len(others) + 1)) ** len(cells) < RARELY**2:
                yield column


def only_where_others_differ(panel: Panel) -> Iterable[int]:
    """A settled rating is often written only where there was something to settle."""
    for column, cells in list(panel.cells.items())[2:][-MOST_PAIRED:]:
        marks = [str(bool(cell)) for cell in cells[:ROWS_COMPARED]]
        splits = [str(len(set(row)) > 1) for row in panel.others(column)]
        if marks == splits and chance_of_order(marks) < RARELY:
            yield column


def never_outvoted(panel: Panel) -> Iterable[int]:
    """Each real observer is sometimes in the minority. A consensus, or a rating settled after the fact, never is."""
    outvoted, log_chance = set(), dict.fromkeys(panel.cells, 0.0)
    for row in islice(zip(*panel.cells.values(), strict=True), ROWS_COMPARED):
        votes = Counter(filter(None, row))
        most = max(votes.values(), default=0)
        minority = {column for column, cell in zip(panel.cells, row, strict=True) if cell and votes[cell] < most}
        outvoted |= minority
        for column, cell in zip(panel.cells, row, strict=True) if minority else ():
            log_chance[column] += math.log(1 - len(minority) / votes.total()) if cell else 0
    for column in panel.cells.keys() - outvoted:
        is_a_copy = list(panel.cells.values()).count(panel.cells[column]) > 1  # which has a warning of its own
        is_last_extra = column == max(panel.cells) and not (
            panel.fits_the_design or names_an_observer(panel.names[column])
        )
        if not is_a_copy and math.exp(log_chance[column]) < (LAST_COLUMN_CHANCE if is_last_extra else RARELY):
            yield column


class ObserverCheck(NamedTuple):
    doubts: Callable[[Panel], Iterable[int]]
    finding: str
    """Follows the column's name."""
    may_be_a_key: bool = False


OBSERVER_CHECKS = (
    ObserverCheck(no_heading, "has no heading", may_be_a_key=True),
    ObserverCheck(hidden, "is hidden"),
    ObserverCheck(struck_through, "is struck through"),
    ObserverCheck(numbers_the_rows, "runs 1, 2, 3, as ids do", may_be_a_key=True),
    ObserverCheck(like_ids, "differs from row to row, as ids do", may_be_a_key=True),
    ObserverCheck(agreement_of_the_others, "says in every row whether the others agree"),
    ObserverCheck(calculated_from_the_others, "can be calculated from the others in every row"),
    ObserverCheck(divides_the_rows, "divides the rows into runs, as weeks or sessions do", may_be_a_key=True),
    ObserverCheck(mostly_unreadable, "holds little that is a rating", may_be_a_key=True),
    ObserverCheck(named_like_a_result, "does not sound like an observer", may_be_a_key=True),
    ObserverCheck(same_throughout, "holds one value throughout, where the others vary"),
    ObserverCheck(only_where_others_differ, "is filled only where the others differ, as a settled rating is"),
    ObserverCheck(never_outvoted, "is never in the minority, as a consensus or a settled rating is not"),
)
"""Each check judges the panel without the columns that those before it doubted."""


def doubted_observers(panel: Panel, confirmed: Collection[int]) -> dict[int, ObserverCheck]:
    doubted: dict[int, ObserverCheck] = {}
    # Against a key, that is just how an accurate observer looks.
    of_a_consensus = (calculated_from_the_others, never_outvoted) if panel.plan.has_a_key else ()
    for check in (each for each in OBSERVER_CHECKS if each.doubts not in of_a_consensus):
        doubted |= {column: check for column in check.doubts(panel.without(doubted)) if column not in confirmed}
    return doubted


def _as_behaviors_side_by_side(sheet: Sheet, plan: Plan) -> list[Answer]:
    above = sheet.grid.rows[sheet.header - 1] if sheet.header and plan.has_sessions else []
    names = distinct_texts(above[column] for column in sheet.values) if above and not plan.behaviors else []
    text = say("{names} are behaviors. Then give each its own definition.", names=names_of(names))
    return [Answer(text, as_behaviors(plan, names))] if len(names) > 1 else []


def _repeated_names(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    seen = set()
    for column, name in sheet.values.items():
        if id_key(name) in seen:
            yield Stop(
                "columns",
                sheet.place(column),
                say("{column} repeats an observer's name.", column=sheet.describe(column)),
                "If these are two people, give each their own name.",
                [
                    *_as_behaviors_side_by_side(sheet, plan),
                    leave_out(sheet, plan, column, ": it was pasted twice, or sent twice"),
                ],
            )
        seen.add(id_key(name))


def _doubt_panel(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    comparable = cache(lambda cell: "" if plan.is_not_rated(cell) else str(label_key(cell)))
    panel = Panel(dict(sheet.values), {at: list(map(comparable, sheet.cells(at))) for at in sheet.values}, plan, sheet)
    confirmed = set()
    for name in plan.sure_observers:
        if columns := {
            at for at, own in sheet.values.items() if at in sheet.named(name) or id_key(own) == id_key(name)
        }:
            confirmed |= columns
            sheet.names_found.add(("real_observers", id_key(name)))
    for column, check in ({} if plan.data.observers else doubted_observers(panel, confirmed)).items():
        del sheet.values[column]
        sheet.ignored.add(column)
        if frequencies := as_frequencies(sheet, plan, column):
            yield frequencies
            continue
        may_be_a_key = check.may_be_a_key and not names_a_result(sheet.headings[column])
        problem = say("{column} {finding}.", column=sheet.describe(column), finding=check.finding)
        answers = [
            *(as_a_key(sheet, plan, column) if may_be_a_key else []),
            leave_out(sheet, plan, column),
            is_an_observer(sheet, plan, column),
        ]
        if check.doubts is mostly_unreadable and holds_other_spellings(sheet, plan, column):
            answers.insert(0, answers.pop())
        if plan.has_sessions and names_an_answer_key(name := sheet.headings[column]):
            as_the_key = {"answer_key": name} | ({"primary_observer": None} if "primary_observer" in plan.typed else {})
            answers = [Answer("It is the answer key, against which the others are scored.", as_the_key), *answers[-2:]]
        yield Stop("columns", sheet.place(column), problem, "", answers)
    yield from _repeated_names(sheet, plan)


def doubt_observer_columns(sheet: Sheet, plan: Plan) -> list[Stop]:
    """Leaves the doubted ones without a role."""
    parts = by_behavior(sheet, plan) if sheet.column_keys else [(None, sheet)]
    stops = [stop for name, part in parts for stop in _doubt_panel(part, plan.for_behavior(name))]
    sheet.values = {column: name for column, name in sheet.values.items() if column not in sheet.ignored}
    return stops
