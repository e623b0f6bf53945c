"""The percentage indices of interobserver agreement. To add one, add its entry to the list at the end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from . import events
from .ioa import Amount, Quotient, smaller_over_larger, total

Pairs = Sequence[tuple[Amount, Amount]]


class Records(NamedTuple):
    """Two observers' of one session."""

    pairs: Pairs
    tolerance: Amount = 0
    """In seconds, or in points of a scale."""
    spans: tuple[Sequence[events.Span], Sequence[events.Span]] = ((), ())
    """Where the data are events: each one's times, in milliseconds."""


@dataclass(frozen=True)
class Index:
    name: str
    title: str
    fits: tuple[str, ...]
    """The recordings."""
    form: Literal["totals", "mean", "share", "times"]
    """One total over the other, a mean of such ratios, a share of the pairs, or a figure of the events' own times."""
    quotient: Callable[[Records], Quotient]
    formula: str
    in_prose: str
    """Follows "was calculated by"."""
    needs_a_tolerance: bool = False
    credits_absence: bool = False
    """Whether an interval in which neither observer saw the behavior is an agreement."""


def _of_totals(records: Records) -> Quotient:
    first, second = total([a for a, _ in records.pairs]), total([b for _, b in records.pairs])
    return Quotient(min(first, second), max(first, second))


def _mean_ratio(records: Records) -> Quotient:
    return Quotient(total([smaller_over_larger(a, b) for a, b in records.pairs]), len(records.pairs))


def _mean_ratio_of_occurrences(records: Records) -> Quotient:
    return _mean_ratio(Records([(a, b) for a, b in records.pairs if a or b]))


def _the_same(records: Records) -> Quotient:
    return Quotient(sum(a == b for a, b in records.pairs), len(records.pairs))


def _within_the_tolerance(records: Records) -> Quotient:
    return Quotient(sum(max(a - b, b - a) <= records.tolerance for a, b in records.pairs), len(records.pairs))


def _both_or_neither(records: Records) -> Quotient:
    return Quotient(sum(bool(a) == bool(b) for a, b in records.pairs), len(records.pairs))


def _both_scored(records: Records) -> Quotient:
    return Quotient(sum(bool(a and b) for a, b in records.pairs), sum(bool(a or b) for a, b in records.pairs))


def _neither_scored(records: Records) -> Quotient:
    return Quotient(sum(not (a or b) for a, b in records.pairs), sum(not (a and b) for a, b in records.pairs))


def _time_window(records: Records) -> Quotient:
    return events.time_window(*records.spans, int(1000 * records.tolerance))


def _overlap(records: Records) -> Quotient:
    return Quotient(*(Fraction(time, 1000) for time in events.overlap(*records.spans)))


_BY_INTERVAL = ("count", "occurrence", "duration_per_interval")
_EVERY_ONE = (
    Index(
        "total_count", "Total count", ("count",), "totals", _of_totals,
        "smaller total ÷ larger total",
        "dividing the smaller total count by the larger",
    ),
    Index(
        "mean_count_per_interval", "Mean count-per-interval", ("count",), "mean", _mean_ratio,
        "smaller count ÷ larger count in each interval, averaged; two zeros are 100%",
        "dividing the smaller count by the larger in each interval (two zeros counted as full agreement), averaging "
        "across intervals,",
        credits_absence=True,
    ),
    Index(
        "exact_count_per_interval", "Exact count-per-interval", ("count",), "share", _the_same,
        "intervals with the same count ÷ all intervals",
        "dividing the number of intervals in which both observers recorded the same count by the total number of "
        "intervals",
        credits_absence=True,
    ),
    Index(
        "trial_by_trial", "Trial-by-trial", ("trial", "rating"), "share", _the_same,
        "agreements ÷ (agreements + disagreements)",
        "dividing the number of agreements by the number of agreements plus disagreements",
    ),
    Index(
        "total_duration", "Total duration", ("duration", "duration_per_interval"), "totals", _of_totals,
        "shorter total ÷ longer total",
        "dividing the shorter total duration by the longer",
    ),
    Index(
        "mean_duration_per_occurrence", "Mean duration-per-occurrence", ("duration",), "mean",
        _mean_ratio_of_occurrences,
        "shorter time ÷ longer time for each occurrence, averaged; two zeros are no occurrence",
        "dividing the shorter duration by the longer for each occurrence, averaging across occurrences,",
    ),
    Index(
        "mean_duration_per_interval", "Mean duration-per-interval", ("duration_per_interval",), "mean", _mean_ratio,
        "shorter time ÷ longer time in each interval, averaged; two zeros are 100%",
        "dividing the shorter duration by the longer in each interval (two zeros counted as full agreement), averaging "
        "across intervals,",
        credits_absence=True,
    ),
    Index(
        "mean_latency_per_response", "Mean latency-per-response", ("latency",), "mean", _mean_ratio,
        "shorter latency ÷ longer latency for each response, averaged; two zeros are 100%",
        "dividing the shorter latency by the longer for each response, averaging across responses,",
    ),
    Index(
        "mean_irt_per_response", "Mean IRT-per-response", ("interresponse_time",), "mean", _mean_ratio,
        "shorter time ÷ longer time for each response, averaged; two zeros are 100%",
        "dividing the shorter interresponse time by the longer for each response, averaging across responses,",
    ),
    Index(
        "interval_by_interval", "Interval-by-interval", _BY_INTERVAL, "share", _both_or_neither,
        "intervals that both or neither scored ÷ all intervals",
        "dividing the number of intervals in which the observers agreed on occurrence or nonoccurrence by the total "
        "number of intervals",
        credits_absence=True,
    ),
    Index(
        "scored_interval", "Scored-interval", _BY_INTERVAL, "share", _both_scored,
        "intervals that both scored ÷ those that either scored",
        "dividing the number of intervals in which both observers scored the behavior by the number in which "
        "either did",
    ),
    Index(
        "unscored_interval", "Unscored-interval", _BY_INTERVAL, "share", _neither_scored,
        "intervals that neither scored ÷ those that either left unscored",
        "dividing the number of intervals in which neither observer scored the behavior by the number in which at "
        "least one did not",
        credits_absence=True,
    ),
    Index(
        "within_tolerance", "Within-tolerance", ("duration", "latency", "interresponse_time", "rating"), "share",
        _within_the_tolerance,
        "pairs that differ by no more than the tolerance ÷ all pairs",
        "dividing the number of values on which the observers differed by no more than the tolerance by the total "
        "number of values",
        needs_a_tolerance=True,
    ),
    Index(
        "time_window", "Time-window", ("count",), "times", _time_window,
        "pairs ÷ (pairs + events with no partner); a pair is one event of each observer's, no more than the tolerance "
        "apart, and as many are made as can be",
        "pairing as many of the two observers' events as possible, one to one, within the tolerance, dividing the "
        "number of pairs by the number of pairs plus unpaired events,",
        needs_a_tolerance=True,
    ),
    Index(
        "duration_overlap", "Duration overlap", ("duration_per_interval",), "times", _overlap,
        "seconds that both scored ÷ seconds that either scored",
        "dividing the time that both observers scored by the time that either did",
    ),
)  # fmt: skip
INDICES = {each.name: each for each in _EVERY_ONE}


def fitting(recording: str, *, has_events: bool = False, has_a_tolerance: bool = False) -> list[Index]:
    """Once they are binned, episodes are seconds per interval."""
    observed = "duration_per_interval" if has_events and recording == "duration" else recording
    return [
        each
        for each in INDICES.values()
        if observed in each.fits and (has_events or each.form != "times")
        if has_a_tolerance or not each.needs_a_tolerance
    ]
