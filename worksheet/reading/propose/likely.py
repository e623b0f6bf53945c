"""What a score looks like, where the record does not say or may not say it all."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise, zip_longest

from ...common.text import distinct, fold, is_number, label_key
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
    """Any number may be one, and any text that recurs."""

    def __init__(self, sure: list[list[str]], recurring: list[list[str]]) -> None:
        super().__init__([*sure, *recurring])
        self.sure = Labels(sure)

    def read(self, text: str) -> Value | Problem:
        return 0 if is_number(text) else super().read(text)


def _rows_of(pieces: Sequence[Piece]) -> list[tuple[str, ...]]:
    """Without those that start as headings do. One that is repeated counts once, unless it follows itself."""
    rows = [tuple(cells) for piece in pieces for cells in piece.grid.rows[:ROWS_SAMPLED]]
    unanimous = [cells for above, cells in pairwise(rows) if cells == above]
    firsts = ((cells, next(filter(None, cells))) for cells in (*dict.fromkeys(rows), *unanimous))
    return [cells for cells, first in firsts if not (words.is_a_key_word(first) or words.keys_hinted(first))]


def _may_be_a_score(text: str) -> bool:
    return 0 < len(text) <= LONGEST_LABEL and not (fold(text).endswith((":", "total")) or words.day_of(text))


def _recurring(pieces: Sequence[Piece]) -> tuple[list[str], list[str]]:
    """The texts that stand in several rows. And those of them that stand in several columns, if they are most cells."""
    rows = _rows_of(pieces)
    uses = Counter(chain.from_iterable(rows))
    keys = {text: label_key(text) for text in uses if _may_be_a_score(text)}
    columns = [keys.keys() & cells for cells in zip_longest(*rows)]
    in_rows = Counter(key for cells in rows for key in {keys[text] for text in cells if text in keys})
    in_columns = Counter(key for texts in columns for key in {keys[text] for text in texts})
    recurring = [text for text, key in keys.items() if in_rows[key] > 1]
    fewest_columns = 3 if sum(map(bool, columns)) > WIDE_TABLE else 2
    widespread = [text for text in recurring if in_columns[keys[text]] >= fewest_columns]

    def cells_with(texts: Iterable[str]) -> int:
        return sum(uses[text] for text in texts)

    if 4 * cells_with(text for text in widespread if text[0].isdigit()) < cells_with(widespread):
        widespread = [text for text in widespread if not text[0].isdigit()]  # totals among words
    are_most = cells_with(widespread) >= max(FEWEST_CELLS, MOST_CELLS * cells_with(recurring))
    return recurring, widespread if are_most else []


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
    labels = LikelyLabels([*declared, *widespread], recurring)
    yield replace(
        plan,
        scale=AnyOf({"times": Duration("m:ss"), "counts": Count(), "labels": labels})
        if isinstance(scale, AnyOf)
        else labels,
    )
