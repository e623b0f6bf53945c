"""The tables whose shape depends on the data, as rows of text that fit the page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise

from ..agreement.chance import column_totals
from ..agreement.fleiss import unit_agreement
from ..common.rounding import decimal, exact
from ..common.text import shorten
from ..reading.table import Table, Unit
from .digits import fraction
from .measure import width_of

PAGE_WIDTH = 500
FONT = 8.5
PADDING = 9
MOST_UNITS_LISTED = 200
MOST_PATTERNS_LISTED = 2_000
MOST_COUNT_COLUMNS = 14
IDS_PER_PARAGRAPH = 120
MOST_TERMS = 30

Matrix = Sequence[Sequence[Fraction | int]]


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

    @property
    def widths(self) -> list[int]:
        """Percentages, in proportion to the widest cell or word of a heading."""
        wanted = []
        for column, heading in enumerate(self.head):
            cells = {row[column] for row in (*self.body, self.foot) if row}
            widest = max((width_of(text, FONT) for text in (*cells, *heading.split())), default=0)
            wanted.append(min(widest, 190 if column < self.text_columns else 150) + PADDING)
        # Where they do not all fit, text wraps and figures keep their room.
        text, figures = sum(wanted[: self.text_columns]), sum(wanted[self.text_columns :])
        squeeze = min(1, max(PAGE_WIDTH - figures, 50) / text)
        wanted[: self.text_columns] = [width * squeeze for width in wanted[: self.text_columns]]
        edges = [round(100 * edge / sum(wanted)) for edge in accumulate(wanted, initial=0)]
        return [right - left for left, right in pairwise(edges)]


def short_names(labels: Sequence[str], room: float) -> tuple[list[str], str]:
    """The labels where they fit as headings in `room` each; otherwise C1, C2, … and their key."""
    words = (word for label in labels for word in label.split())
    if all(width_of(word, FONT) + PADDING <= room for word in words) and all(
        width_of(x, FONT) < 2.4 * room for x in labels
    ):
        return list(labels), ""
    codes = [f"C{position}" for position in range(1, len(labels) + 1)]
    return codes, "; ".join(
        f"{code}\N{NO-BREAK SPACE}= {label}" for code, label in zip(codes, labels, strict=True)
    ) + "."


@lru_cache(maxsize=1024)
def _agreement_text(counts: tuple[int, ...]) -> str:
    agreement = unit_agreement(counts)
    return f"{exact(agreement)} = {decimal(agreement, 4)}" if agreement.denominator > 1 else exact(agreement)


def _pattern(counts: Sequence[int], names: Sequence[str]) -> str:
    return ", ".join(f"{name}\N{NO-BREAK SPACE}×{count}" for name, count in zip(names, counts, strict=True) if count)


def _who_gave_what(table: Table, units: Sequence[Unit], labels: Sequence[str]) -> Rows:
    names, key = short_names(labels, 90)
    body = []
    for unit in units:
        by_category = defaultdict(list)
        for observer, category in sorted(unit.ratings.items()):
            by_category[int(category)].append(table.observers[observer])
        body.append([unit.id, "; ".join(f"{names[at]}: {', '.join(who)}" for at, who in sorted(by_category.items()))])
    return Rows(["Unit", "Each category, with the observers who chose it"], body, text_columns=2, key=key)


def unit_tables(table: Table, units: Sequence[Unit], labels: Sequence[str], *, agreement: bool) -> list[Rows]:
    """A row per unit, with the observers' ratings beside the counts where both fit, and after them where not."""

    def last(unit: Unit) -> list[str]:
        return [str(sum(unit.counts)), *([_agreement_text(tuple(unit.counts))] if agreement else [])]

    ending = ["Row total", "P_i"] if agreement else ["Ratings"]
    totals = column_totals([unit.counts for unit in units])
    foot_ending = [f"{sum(totals):,}", ""][: len(ending)]
    split = {row for row, unit in enumerate(units) if max(unit.counts) < sum(unit.counts)}
    trace = [_who_gave_what(table, units, labels)] if table.observers else []
    if len(labels) > MOST_COUNT_COLUMNS:
        names, key = short_names(labels, 90)
        body = [[unit.id, _pattern(unit.counts, names), *last(unit)] for unit in units]
        return [Rows(["Unit", "Counts", *ending], body, ["Totals", "", *foot_ending], 2, split, key=key), *trace]
    room = 375 / (len(labels) + len(table.observers))
    beside = range(len(table.observers) if room >= 38 and not short_names(table.observers, room)[1] else 0)
    names, key = short_names(labels, room if beside else 375 / len(labels))
    body = [
        [
            unit.id,
            *(names[int(unit.ratings[at])] if at in unit.ratings else "–" for at in beside),
            *map(str, unit.counts),
            *last(unit),
        ]
        for unit in units
    ]
    head = ["Unit", *(table.observers[at] for at in beside), *names, *ending]
    foot = ["Totals", *[""] * len(beside), *map(str, totals), *foot_ending]
    return [Rows(head, body, foot, 1 + len(beside), split, key=key), *([] if beside else trace)]


@dataclass
class Group:
    counts: str
    figure: str
    size: int
    ids: list[str]


def unit_groups(units: Sequence[Unit], labels: Sequence[str], *, agreement: bool) -> tuple[list[Group], str]:
    """Units grouped by their counts or, where even those are too many to print, by their figure alone."""
    names, key = short_names(labels, 70)
    patterns: defaultdict[tuple[int, ...], list[str]] = defaultdict(list)
    for unit in units:
        patterns[tuple(unit.counts)].append(unit.id)
    groups: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for counts in sorted(patterns, key=lambda counts: (unit_agreement(counts), [-count for count in counts])):
        figure = _agreement_text(counts) if agreement else str(sum(counts))
        shown = _pattern(counts, names) if len(patterns) <= MOST_PATTERNS_LISTED else "See the attached data"
        groups[shown, figure] += patterns[counts]
    return [
        Group(
            *shown,
            len(ids),
            [", ".join(ids[at : at + IDS_PER_PARAGRAPH]) for at in range(0, len(ids), IDS_PER_PARAGRAPH)],
        )
        for shown, ids in groups.items()
    ], key


def _entry(value: Fraction | int) -> str:
    text = exact(value)
    return text if len(text) <= 15 else f"≈{decimal(Fraction(value), 4)}"


def matrix(corner: str, labels: Sequence[str], values: Matrix, *, totals: bool) -> Iterator[Rows]:
    """A table of categories by categories, in as many slices as its width needs."""
    cells = [[*row, sum(row)] if totals else list(row) for row in values]
    if totals:
        cells.append([sum(column) for column in zip(*cells, strict=True)])
    texts = [list(map(_entry, row)) for row in cells]
    widest = max(width_of(text, FONT) for row in texts for text in row) + PADDING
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
    kept = [term[term[0] == 1 :] for term in terms if all(term)]
    if not 0 < len(kept) <= MOST_TERMS:
        return fraction(total)
    return " + ".join("×".join(map(fraction, map(Fraction, term))) for term in kept)


def weighted_terms(weights: Matrix, cells: Matrix, total: Fraction) -> str:
    return _sum_written_out(
        [term for rows in zip(weights, cells, strict=True) for term in zip(*rows, strict=True)], total
    )


def chance_terms(weights: Matrix, first: Sequence[int], second: Sequence[int], total: Fraction) -> str:
    terms = [(weight, first[a], second[b]) for a, row in enumerate(weights) for b, weight in enumerate(row)]
    return _sum_written_out(terms, total)
