"""Views of how far Fleiss' kappa depends on prevalence, on one unit and on one rating."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from .chance import Agreement, Counts, column_totals, sum_of_squares
from .fleiss import Sums, agreement


@dataclass(frozen=True)
class Extremes:
    """The lowest and highest kappa, each with the rows of the table that give it."""

    lowest: Fraction | None
    highest: Fraction | None
    lowest_rows: list[int]
    highest_rows: list[int]


def _extremes(cases: Iterator[tuple[Sums, list[int]]]) -> Extremes:
    rows_by_kappa: defaultdict[Fraction, set[int]] = defaultdict(set)
    for sums, rows in cases:
        if sums.units and (kappa := sums.agreement.coefficient) is not None:
            rows_by_kappa[kappa].update(rows)
    if not rows_by_kappa:
        return Extremes(None, None, [], [])
    lowest, highest = min(rows_by_kappa), max(rows_by_kappa)
    return Extremes(lowest, highest, sorted(rows_by_kappa[lowest]), sorted(rows_by_kappa[highest]))


def even_shares(observed: Fraction, categories: int) -> Agreement:
    """Brennan and Prediger's coefficient."""
    return Agreement(observed, Fraction(1, categories))


def most_concentrated(counts: Counts) -> Agreement:
    return agreement([sorted(row, reverse=True) for row in counts])


def same_row_patterns(first: Counts, second: Counts) -> bool:
    return sorted(map(sorted, first)) == sorted(map(sorted, second))


def gwet_ac1(observed: Fraction, shares: Sequence[Fraction]) -> Agreement:
    return Agreement(observed, Fraction(sum(p * (1 - p) for p in shares), len(shares) - 1))


def without_one_unit(counts: Counts, whole: Sums) -> Extremes:
    totals = column_totals(counts)
    rows_by_pattern: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
    for index, row in enumerate(counts):
        rows_by_pattern[tuple(row)].append(index)

    def without(pattern: Sequence[int]) -> Sums:
        remaining = sum_of_squares([total - count for total, count in zip(totals, pattern, strict=True)])
        return Sums(whole.units - 1, whole.ratings_per_unit, whole.squared_counts - sum_of_squares(pattern), remaining)

    return _extremes((without(pattern), rows) for pattern, rows in rows_by_pattern.items())


def one_rating_changed(counts: Counts, whole: Sums) -> Extremes:
    """Moving a rating from a to b adds 2(n_b − n_a + 1) to a sum of squares.

    P_e then depends only on (a, b), so each such move needs only the rows where n_b − n_a is least and greatest.
    """
    first_rows: dict[tuple[int, ...], int] = {}
    for row, pattern in enumerate(counts):
        first_rows.setdefault(tuple(pattern), row)
    totals = column_totals(counts)

    def moves() -> Iterator[tuple[Sums, list[int]]]:
        for source, source_total in enumerate(totals):
            if not source_total:
                continue
            patterns = [pattern for pattern in first_rows if pattern[source]]
            for target, target_total in enumerate(totals):
                if target == source:
                    continue
                squared_totals = whole.squared_totals + 2 * (target_total - source_total + 1)
                gaps = [pattern[target] - pattern[source] for pattern in patterns]
                for gap in {min(gaps), max(gaps)}:
                    sums = Sums(
                        whole.units, whole.ratings_per_unit, whole.squared_counts + 2 * (gap + 1), squared_totals
                    )
                    yield sums, [first_rows[patterns[gaps.index(gap)]]]

    return _extremes(moves())
