"""The verdict. Agreement that is too low and checks that are too few are two findings, each with its own mark."""

from collections.abc import Iterator
from fractions import Fraction

from ..common.rounding import plain
from ..common.text import counted
from ..methods.ioa.result import StudyResult
from ..methods.results import Result
from ..record.base import Record
from . import shortfalls, staff
from .digits import Digits
from .words import FEW, ITS_NAME, LOW, MET, Verdict

OUTCOMES = {True: "met", False: "not met", None: "cannot be applied"}


def falling_short(result: Result, show: Digits) -> tuple[str, str]:
    """What falls short of the criterion beyond the headline figure, and where the checks were too few."""
    if not isinstance(result, StudyResult):
        return "", ""
    if result.staff:
        return staff.low_in_a_round(result.staff), staff.gaps_in_a_round(result.staff)
    if result.has_a_key:
        return " ".join(staff.low_against_a_key(result, show)), " ".join(staff.gaps_against_a_key(result))
    return shortfalls.shortfall(result, show), shortfalls.gaps(result)


def comparison(record: Record, result: Result, show: Digits, asks: str) -> str:
    """Of the figure with the criterion, without any further demands."""
    assert record.criterion
    threshold = record.criterion.threshold
    if isinstance(result, StudyResult):
        figure, needed = show.percent(headline_of(result)), f"{plain(threshold * 100)}%"
    elif record.criterion.measure == "coefficient":
        figure, needed = show.coefficient(headline_of(result)), plain(threshold)
    else:
        figure, needed = show.percent(getattr(result, "observed_agreement", None)), f"{plain(threshold * 100)}%"
    return f"{ITS_NAME} is {figure}; {asks} at least {needed}"


def headline_of(result: Result) -> Fraction | None:
    if isinstance(result, StudyResult) and result.staff and not any(each.check_count for each in result.staff):
        return None
    return list(result.main_figures().values())[-1]


def start_of_its_name(record: Record, result: Result) -> str:
    """Of the headline figure."""
    if not isinstance(result, StudyResult):
        is_weighted = record.method == "cohen" and getattr(record, "weights", "none") != "none"
        return "weighted" if is_weighted else record.method
    return "the lowest" if result.staff or result.has_a_key or len(result.series) > 1 else result.series[0].index.title


def judged_name(record: Record, result: Result) -> str:
    """How the name starts of the figure that the criterion is about, where that is the headline."""
    is_of_the_coefficient = record.criterion and record.criterion.measure == "coefficient"
    return start_of_its_name(record, result) if isinstance(result, StudyResult) or is_of_the_coefficient else ""


def judged_in(result: Result) -> str:
    return "Accuracy" if isinstance(result, StudyResult) and result.has_a_key else "Agreement"


def _on_agreement(record: Record, result: Result, show: Digits, shortfall: str) -> Iterator[Verdict]:
    if not record.criterion:
        return
    is_met = result.meets_on_agreement
    compared = f"{comparison(record, result, show, 'the criterion is')}{record.further_demands}."
    # Where the figure itself reaches the criterion, what does not is said first.
    is_second = not is_met and record.criterion.met_by(headline_of(result))
    parts = [shortfall, compared] if is_second else [compared, shortfall]
    exceptions = ", with exceptions" if is_met and shortfall else ""
    outcome = f"{judged_in(result)} criterion {OUTCOMES[is_met]}{exceptions}"
    yield Verdict(MET if is_met else LOW, outcome, " ".join(parts).strip())


def _on_coverage(record: Record, gaps: str) -> Iterator[Verdict]:
    least = record.criterion and record.criterion.least_coverage
    plan = f"The criterion is a second observer in at least {plain(least * 100)}% of each phase." if least else ""
    if days := getattr(record, "check_every", None):
        plan = f"A check is due at least every {counted(days, 'day')}. {plan}".strip()
    if gaps:
        yield Verdict(FEW, "Too few checks", f"{gaps} {plan}".strip())
    elif plan:
        yield Verdict(MET, "Enough checks", plan)


def verdicts_on(record: Record, result: Result, show: Digits) -> list[Verdict]:
    shortfall, gaps = falling_short(result, show)
    return [*_on_agreement(record, result, show, shortfall), *_on_coverage(record, gaps)]
