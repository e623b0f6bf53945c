"""What a score looks like, where the record does not say or may not say it all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from ...common.text import distinct, is_number, label_key
from ...observations.model import Value
from ...record.plan import Plan
from ...record.scales import AnyOf, Count, Duration, Labels, Occurrence, Problem
from .. import words
from ..pieces import Piece

ROWS_SAMPLED = 2_000
LONGEST_LABEL = 120
WIDE_TABLE = 6
MOST_CELLS = 0.6
FEWEST_CELLS = 16


class LikelyLabels(Labels):
    """Any number may be one."""

    def read(self, text: str) -> Value | Problem:
        return 0 if is_number(text) else super().read(text)


def _rows_of(pieces: Sequence[Piece]) -> list[tuple[str, ...]]:
    """Without those that start as headings do. One that is repeated counts once, unless it follows itself."""
    rows = [tuple(cells) for piece in pieces for cells in piece.grid.rows[:ROWS_SAMPLED]]
    unanimous = [cells for above, cells in pairwise(rows) if cells == above]
    firsts = ((cells, next(filter(None, cells))) for cells in (*dict.fromkeys(rows), *unanimous))
    return [cells for cells, first in firsts if not (words.is_a_key_word(first) or words.keys_hinted(first))]


def _recurring(pieces: Sequence[Piece]) -> tuple[list[str], list[str]]:
    """The texts that stand in several rows. And those of them that stand in several columns, if they are most cells."""
    rows, keys = _rows_of(pieces), cache(label_key)
    cells = [
        (text, row, column)
        for row, own in enumerate(rows)
        for column, text in enumerate(own)
        if 0 < len(text) <= LONGEST_LABEL and not (text.endswith(":") or words.day_of(text))
    ]
    in_rows = Counter(key for key, _ in {(keys(text), row) for text, row, _ in cells})
    in_columns = Counter(key for key, _ in {(keys(text), column) for text, _, column in cells})
    recurring = [text for text, _, _ in cells if in_rows[keys(text)] > 1]
    fewest_columns = 3 if len({column for _, _, column in cells}) > WIDE_TABLE else 2
    widespread = [text for text in recurring if in_columns[keys(text)] >= fewest_columns]
    if 4 * sum(text[0].isdigit() for text in widespread) < len(widespread):
        widespread = [text for text in widespread if not text[0].isdigit()]  # totals among words
    return recurring, widespread if len(widespread) >= max(FEWEST_CELLS, MOST_CELLS * len(recurring)) else []


def likely_plans(plan: Plan, pieces: Sequence[Piece]) -> Iterator[Plan]:
    """The strictest first. In the loosest, any number and any text that recurs may be a score."""
    scale = plan.scale
    plan = replace(plan, categories=scale) if isinstance(scale, Labels) and not plan.has_sessions else plan
    if plan.data.layout == "counts":
        yield replace(plan, scale=Count(), labels_are_declared=True)
        return
    if isinstance(scale, Occurrence):
        yield replace(plan, scale=Occurrence([*scale.occurred, *words.LISTS["ticks"]], scale.did_not_occur))
    elif plan.labels_are_declared and (plan.layout or not isinstance(scale, Labels)):
        yield plan
    recurring, widespread = ([[text] for text in distinct(texts, label_key)] for texts in _recurring(pieces))
    declared, plan = [[text] for text in scale.offered or ()], replace(plan, labels_are_declared=False)
    if widespread and not (isinstance(scale, AnyOf) and any(is_number(text) for (text,) in widespread)):
        yield replace(plan, scale=Labels([*declared, *widespread]))
    labels = LikelyLabels([*declared, *recurring])
    yield replace(
        plan,
        scale=AnyOf({"times": Duration("m:ss"), "counts": Count(), "labels": labels})
        if isinstance(scale, AnyOf)
        else labels,
    )
