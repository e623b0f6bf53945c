"""Views of how far Fleiss' kappa depends on prevalence, on one unit and on one rating."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from .chance import Agreement, Counts, column_totals, sum_of_squares
from .fleiss import Sums, agreement

Case = tuple[Sums, list[int]]
"""A table that was changed, and the rows in which that change can be made."""


def rows_by_kappa(cases: Iterable[Case]) -> dict[Fraction, set[int]]:
    """Of the cases that have a kappa."""
    found: dict[Fraction, set[int]] = {}
    for sums, rows in cases:
        if sums.units and (kappa := sums.agreement.coefficient) is not None:
            found.setdefault(kappa, set()).update(rows)
    return found


def even_shares(observed: Fraction, categories: int) -> Agreement:
    """Brennan and Prediger's coefficient."""
    return Agreement(observed, Fraction(1, categories))


def most_concentrated(counts: Counts) -> Agreement:
    return agreement([sorted(row, reverse=True) for row in counts])


def same_row_patterns(first: Counts, second: Counts) -> bool:
    return sorted(map(sorted, first)) == sorted(map(sorted, second))


def gwet_ac1(observed: Fraction, shares: Sequence[Fraction]) -> Agreement:
    return Agreement(observed, Fraction(sum(p * (1 - p) for p in shares), len(shares) - 1))


def _rows_by_pattern(counts: Counts) -> dict[tuple[int, ...], list[int]]:
    rows: dict[tuple[int, ...], list[int]] = {}
    for row, pattern in enumerate(counts):
        rows.setdefault(tuple(pattern), []).append(row)
    return rows


def without_one_unit(counts: Counts, whole: Sums) -> Iterator[Case]:
    totals = column_totals(counts)
    for pattern, rows in _rows_by_pattern(counts).items():
        squared_counts = whole.squared_counts - sum_of_squares(pattern)
        squared_totals = sum_of_squares([total - count for total, count in zip(totals, pattern, strict=True)])
        yield Sums(whole.units - 1, whole.ratings_per_unit, squared_counts, squared_totals), rows


def one_rating_changed(counts: Counts, whole: Sums) -> Iterator[Case]:
    """Moving a rating from a to b adds 2(n_b − n_a + 1) to a sum of squares.

    P_e then depends only on (a, b), so each such move needs only the rows where n_b − n_a is least and greatest.
    """
    rows, totals = _rows_by_pattern(counts), column_totals(counts)
    for source, source_total in enumerate(totals):
        patterns = [pattern for pattern in rows if pattern[source]]
        for target, target_total in enumerate(totals):
            if target == source or not patterns:
                continue
            squared_totals = whole.squared_totals + 2 * (target_total - source_total + 1)
            gaps = [pattern[target] - pattern[source] for pattern in patterns]
            for gap in {min(gaps), max(gaps)}:
                sums = Sums(whole.units, whole.ratings_per_unit, whole.squared_counts + 2 * (gap + 1), squared_totals)
                yield sums, rows[patterns[gaps.index(gap)]][:1]
