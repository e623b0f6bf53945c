"""Tables as rows of text that fit the page, and sums written out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, pairwise

from ..common.rounding import decimal, exact
from ..common.text import shorten
from ..statement.digits import fraction
from .measure import width_of

PAGE_WIDTH = 500
FONT = 8.5
SMALL_FONT = 7.75
PADDING = 9
LONGEST_UNBROKEN = 55
MOST_COUNT_COLUMNS = 14
LONGEST_ENTRY = 15
MOST_HEADING_LINES = 2.4
MOST_TERMS = 30

Matrix = Sequence[Sequence[Fraction | int]]


def _room_for(width: float) -> float:
    """With its padding, and rounded up, as a column's width is a whole percentage of the page."""
    percent = PAGE_WIDTH / 100
    return math.ceil((width + PADDING) / percent) * percent


@dataclass
class Rows:
    """The first cell of a row is its heading. The first `text_columns` are set left, and the rest right."""

    head: list[str]
    body: list[list[str]]
    foot: list[str] = field(default_factory=list)
    text_columns: int = 1
    marked: set[int] = field(default_factory=set)
    diagonal: int | None = None
    """For a matrix: the row whose own category is the first column of figures."""
    key: str = ""
    font: float = FONT

    @property
    def widths(self) -> list[int]:
        """Percentages, in proportion to the widest cell or word of a heading."""
        wanted, least = [], []
        for column, heading in enumerate(self.head):
            texts = {*heading.split(), *(row[column] for row in (*self.body, self.foot) if row)}
            widest = max((width_of(text, self.font) for text in texts), default=0)
            wanted.append(_room_for(min(widest, 190 if column < self.text_columns else 150)))
            if column < self.text_columns:
                longest_word = max((width_of(word, self.font) for text in texts for word in text.split()), default=0)
                least.append(_room_for(min(longest_word, LONGEST_UNBROKEN)))
        # Where they do not all fit, text wraps between its words, and figures keep their room.
        spare = [own - floor for own, floor in zip(wanted, least, strict=False)]
        squeeze = min(1, max(0, sum(wanted) - PAGE_WIDTH) / (sum(spare) or 1))
        wanted[: len(spare)] = [own - squeeze * room for own, room in zip(wanted, spare, strict=False)]
        edges = [round(100 * edge / sum(wanted)) for edge in accumulate(wanted, initial=0)]
        return [right - left for left, right in pairwise(edges)]


def short_names(labels: Sequence[str], room: float) -> tuple[list[str], str]:
    """The labels where they fit as headings in `room` each; otherwise C1, C2, … and their key."""
    words_fit = all(width_of(word, FONT) + PADDING <= room for label in labels for word in label.split())
    if words_fit and all(width_of(label, FONT) < MOST_HEADING_LINES * room for label in labels):
        return list(labels), ""
    codes = [f"C{position}" for position in range(1, len(labels) + 1)]
    key = "; ".join(f"{code}\N{NO-BREAK SPACE}= {label}" for code, label in zip(codes, labels, strict=True))
    return codes, f"{key}."


def _entry(value: Fraction | int) -> str:
    text = exact(value)
    return text if len(text) <= LONGEST_ENTRY else f"≈{decimal(Fraction(value), 4)}"


def matrix(corner: str, labels: Sequence[str], values: Matrix, *, totals: bool) -> Iterator[Rows]:
    """A table of categories by categories, in as many slices as its width needs."""
    cells = [[*row, sum(row)] if totals else list(row) for row in values]
    if totals:
        cells.append([sum(column) for column in zip(*cells, strict=True)])
    texts = [list(map(_entry, row)) for row in cells]
    widest = _room_for(max(width_of(text, FONT) for row in texts for text in row))
    across = max(1, int(400 / max(widest, 29)))
    names, key = short_names(labels, 400 / min(across, len(texts[0])))
    heads = [*names, "Total"] if totals else names
    sides = [f"{name} {shorten(label, 40)}" for name, label in zip(names, labels, strict=True)] if key else list(labels)
    for start in range(0, len(heads), across):
        rows = [[side, *row[start : start + across]] for side, row in zip([*sides, "Total"], texts, strict=False)]
        foot = rows.pop() if totals else []
        yield Rows([corner, *heads[start : start + across]], rows, foot, diagonal=start)


def _sum_written_out(terms: Sequence[Sequence[Fraction | int]], total: Fraction) -> str:
    """Each product that is not 0, with a weight of 1 left unsaid; or, where they are many, just their sum."""
    kept = []
    for weight, *factors in terms:
        if weight and all(factors):
            kept.append(factors if weight == 1 else [weight, *factors])
    if not 0 < len(kept) <= MOST_TERMS:
        return fraction(total)
    return " + ".join("×".join(map(fraction, map(Fraction, term))) for term in kept)


def weighted_terms(weights: Matrix, cells: Matrix, total: Fraction) -> str:
    terms = [(weight, cells[a][b]) for a, row in enumerate(weights) for b, weight in enumerate(row)]
    return _sum_written_out(terms, total)


def chance_terms(weights: Matrix, first: Sequence[int], second: Sequence[int], total: Fraction) -> str:
    terms = [(weight, first[a], second[b]) for a, row in enumerate(weights) for b, weight in enumerate(row)]
    return _sum_written_out(terms, total)
