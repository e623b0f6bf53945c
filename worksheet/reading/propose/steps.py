"""Named steps or items across the top. With a cell for each observer, one can have a code that no other got."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, compress, takewhile
from typing import NamedTuple

from ...common.text import is_number, label_key, number
from ...record.plan import Plan
from ...record.scales import Labels
from .. import words
from ..sheets.tables import Table, filled
from .likely import LikelyLabels

FEWEST_STEPS = 3
FEWEST_IF_MANY_ROWS = 6
"""Fewer columns than this, above more rows than columns, are observers'."""
LONGER_BY = 2
"""A rare code is at most about this many times as long as the usual ones."""


class Steps(NamedTuple):
    inner: Sequence[int] = ()
    """From the first column of usual codes to the last."""
    outer: Sequence[int] = ()
    """Before or after those, with codes of their own. They may as well be descriptions."""
    tallies: Sequence[int] = ()
    """After those, such as the number correct."""


def _may_hold_scores(title: str) -> bool:
    is_something_else = words.is_a_summary(title) or words.has(title, "notes")
    names_a_key = words.is_a_heading_word(title) and not words.has(title, "about")
    return bool(title) and not (is_something_else or names_a_key)


def _may_name_a_step(title: str) -> bool:
    is_someone = words.is_someone(title) and not words.is_prose(title)  # "Therapist gives praise" is a step
    return words.shape_of_id(title) is None and not (is_someone or words.heads_scores(title) or words.is_a_label(title))


def _with_usual_codes(cells: dict[int, list[str]], scale: Labels) -> list[int]:
    """A usual code is a known one, or stands in several columns, or in one column with such a code."""
    known = scale.sure if isinstance(scale, LikelyLabels) else scale
    codes = {at: list(map(label_key, own)) for at, own in cells.items()}

    def mostly_with(usual: set[str | Fraction]) -> list[int]:
        return [at for at, own in codes.items() if 2 * sum(code in usual for code in own) >= len(own)]

    uses = Counter(code for own in codes.values() for code in set(own))
    plain = mostly_with({code for code in uses if uses[code] >= FEWEST_STEPS} | set(map(label_key, known.labels)))
    return mostly_with({code for at in plain for code in codes[at]})


def _is_a_tally(cells: list[str], steps: list[list[str]]) -> bool:
    """Whether each row's is the number of its steps with some code, or without it, or in all."""
    if len(steps) < FEWEST_STEPS or not all(map(is_number, cells)) or set(cells) <= {"0", "1"}:
        return False
    rows = list(zip(*steps, strict=True))
    counts = [[row.count(code) for row in rows] for code in {"", *chain.from_iterable(rows)}]
    counts += [[len(steps) - count for count in own] for own in counts]
    return any(list(map(number, cells)) == own for own in counts)


def _sums_in(cells: dict[int, list[str]]) -> list[int]:
    """A column that adds up the ratings before it, to far more than any of them."""
    columns = {at: [number(cell) or 0 for cell in own] for at, own in cells.items() if all(map(is_number, own))}
    for at in list(columns)[FEWEST_STEPS:][-FEWEST_STEPS:]:
        before = [own for other, own in columns.items() if other < at]
        is_the_sum = columns[at] == list(map(sum, zip(*before, strict=True)))
        if is_the_sum and max(columns[at]) > 2 * max(map(max, before)):
            return [at]
    return []


def _inner_and_outer(cells: dict[int, list[str]], usual: list[int], named: list[int]) -> tuple[list[int], list[int]]:
    first, *_, last = sure = [at for at in usual if at in named]
    longest = LONGER_BY * max(len(cell) for at in sure for cell in cells[at]) + 1
    short = [at for at in cells if max(map(len, cells[at])) <= longest]
    rare = [at for at in short if at not in usual and (len(set(cells[at])) <= 2 or all(map(is_number, cells[at])))]
    before = takewhile(lambda at: at in rare and at in named, range(first - 1, 0, -1))  # up to the observers' names
    return [at for at in short if at in named and first <= at <= last], [*before, *(at for at in rare if at > last)]


def _in_full_rows(columns: dict[int, list[str]]) -> dict[int, list[str]]:
    """Without such rows as a second observer's, on a day with none."""
    are_full = [2 * filled(row) > len(row) for row in zip(*columns.values(), strict=True)]
    return {at: list(compress(cells, are_full)) for at, cells in columns.items()}


def steps_in(table: Table, columns: dict[int, list[str]], plan: Plan) -> Steps:
    if not isinstance(plan.scale, Labels) or (plan.layout and not plan.layout.units_across):
        return Steps()
    every = _in_full_rows(columns)
    in_use = (at for at in table.columns[1:] if 2 * filled(every[at]) > len(every[at]))
    cells = {at: list(filter(None, every[at])) for at in in_use if _may_hold_scores(table.title(at))}
    usual = _with_usual_codes(cells, plan.scale)
    if not usual or any(is_number(cell) and cell not in ("0", "1") for at in usual[:-1] for cell in cells[at]):
        # On a scale, no number is out of place.
        return Steps(tallies=_sums_in({at: every[at] for at in cells}) if plan.has_sessions else ())
    later = (at for at in every if at > usual[-1] and words.shape_of_id(table.title(at)) is None and plan.has_sessions)
    tallies = [at for at in later if _is_a_tally(every[at], [every[each] for each in usual])]
    named = [at for at in cells if _may_name_a_step(table.title(at))]
    if len(set(usual) & set(named)) < (FEWEST_STEPS if len(named) > len(table.rows) else FEWEST_IF_MANY_ROWS):
        return Steps(tallies=tallies)
    inner, outer = _inner_and_outer({at: own for at, own in cells.items() if at not in tallies}, usual, named)
    return Steps(inner, outer, tallies)
