"""The verdict. Agreement that is too low and checks that are too few are two findings, each with its own mark."""

from collections.abc import Iterator

from ..common.rounding import plain
from ..common.text import counted
from ..methods.results import Result
from ..record.base import Record
from ..statement.words import FEW, LOW, MET, Verdict
from .summary import Summary

_OUTCOMES = {True: "met", False: "not met", None: "cannot be applied"}


def _on_agreement(summary: Summary, record: Record, result: Result) -> Iterator[Verdict]:
    if not (criterion := record.criterion):
        return
    if criterion.measure != "coefficient" and summary.observed_agreement:
        figure, needed = summary.observed_agreement, f"{plain(criterion.threshold * 100)}%"
    else:
        figure, needed = summary.figures[-1], plain(criterion.threshold)
    is_met = result.meets_on_agreement
    outcome = f"{summary.judged.capitalize()} criterion {_OUTCOMES[is_met]}"
    comparison = f"{figure.name} is {figure.text}; the criterion is at least {needed}{record.further_demands}."
    # Where the figure itself reaches the criterion, what does not is said first.
    is_second = not is_met and criterion.met_by(list(result.main_figures().values())[-1])
    parts = [summary.shortfall, comparison] if is_second else [comparison, summary.shortfall]
    exceptions = ", with exceptions" if is_met and summary.shortfall else ""
    yield Verdict(MET if is_met else LOW, outcome + exceptions, " ".join(parts).strip())


def _on_coverage(summary: Summary, record: Record) -> Iterator[Verdict]:
    least = record.criterion and record.criterion.least_coverage
    plan = f"The criterion is a second observer in at least {plain(least * 100)}% of each phase." if least else ""
    if days := getattr(record, "check_every", None):
        plan = f"A check is due at least every {counted(days, 'day')}. {plan}".strip()
    if summary.gaps:
        yield Verdict(FEW, "Too few checks", f"{summary.gaps} {plan}".strip())
    elif plan:
        yield Verdict(MET, "Enough checks", plan)


def verdicts_on(summary: Summary, record: Record, result: Result) -> list[Verdict]:
    return [*_on_agreement(summary, record, result), *_on_coverage(summary, record)]
