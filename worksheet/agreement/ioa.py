"""The percentage indices of interobserver agreement, for one session of two observers."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from .chance import ratio

Recording = Literal["count", "occurrence", "trial", "duration", "duration_per_interval"]
Index = Literal[
    "total_count", "mean_count_per_interval", "exact_count_per_interval",
    "interval_by_interval", "scored_interval", "unscored_interval",
    "trial_by_trial", "total_duration", "mean_duration_per_occurrence", "mean_duration_per_interval",
    "time_window", "duration_overlap",
]  # fmt: skip
Amount = int | Fraction

_BY_OCCURRENCE: tuple[Index, ...] = ("interval_by_interval", "scored_interval", "unscored_interval")
INDICES: dict[Recording, tuple[Index, ...]] = {
    "count": ("total_count", "mean_count_per_interval", "exact_count_per_interval", *_BY_OCCURRENCE),
    "occurrence": _BY_OCCURRENCE,
    "trial": ("trial_by_trial",),
    "duration": ("total_duration", "mean_duration_per_occurrence"),
    "duration_per_interval": ("total_duration", "mean_duration_per_interval", *_BY_OCCURRENCE),
}
OF_EVENTS: tuple[Index, ...] = ("time_window", "duration_overlap")
"""These need the times themselves, and not the intervals."""
OF_TOTALS: tuple[Index, ...] = ("total_count", "total_duration")


class Quotient(NamedTuple):
    """An index before the division, so that the working can be shown."""

    numerator: Amount
    denominator: Amount

    @property
    def value(self) -> Fraction | None:
        return ratio(self.numerator, self.denominator)


def total(values: Sequence[Amount]) -> Amount:
    """A sum by halves, which keeps the common denominators of many ratios small for as long as possible."""
    if len(values) <= 16:
        return sum(values)
    half = len(values) // 2
    return total(values[:half]) + total(values[half:])


def mean_of(figures: Iterable[Fraction | None]) -> Fraction | None:
    """Of those that are defined."""
    defined = [figure for figure in figures if figure is not None]
    return ratio(total(defined), len(defined))


def smaller_over_larger(first: Amount, second: Amount) -> Amount:
    return 1 if first == second else Fraction(min(first, second), max(first, second))


def quotient(index: Index, pairs: Sequence[tuple[Amount, Amount]]) -> Quotient:
    match index:
        case "total_count" | "total_duration":
            return Quotient(*sorted((sum(a for a, _ in pairs), sum(b for _, b in pairs))))
        case "mean_count_per_interval" | "mean_duration_per_interval":
            return Quotient(total([smaller_over_larger(a, b) for a, b in pairs]), len(pairs))
        case "mean_duration_per_occurrence":
            return quotient("mean_count_per_interval", [(a, b) for a, b in pairs if a or b])
        case "exact_count_per_interval" | "trial_by_trial":
            return Quotient(sum(a == b for a, b in pairs), len(pairs))
        case "interval_by_interval":
            return Quotient(sum(bool(a) == bool(b) for a, b in pairs), len(pairs))
        case "scored_interval":
            return Quotient(sum(bool(a and b) for a, b in pairs), sum(bool(a or b) for a, b in pairs))
        case "unscored_interval":
            return Quotient(sum(not (a or b) for a, b in pairs), sum(not (a and b) for a, b in pairs))
    raise ValueError(f"{index} is no index of intervals")


def level(recording: Recording, values: Sequence[Amount]) -> Fraction:
    """One observer's own result: a total, the share of intervals, or the share of trials that got the first code."""
    if recording == "trial":
        return Fraction(values.count(0), len(values))
    return Fraction(sum(values), len(values) if recording == "occurrence" else 1)
