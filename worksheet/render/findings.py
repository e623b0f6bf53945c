"""Summarizes a worksheet of any method, with its criterion."""

from ..common.rounding import plain
from ..display.digits import Digits
from ..display.summary import Summary
from ..methods.categorical.findings import Categorical, of_categories
from ..methods.ioa.findings import of_sessions
from ..methods.ioa.result import IoaResult
from ..pipeline.from_record import Worksheet
from ..record.parts import Criterion

OUTCOMES = {True: "Criterion met", False: "Criterion not met", None: "Criterion cannot be applied"}


def _comparison(summary: Summary, criterion: Criterion, is_ioa: bool) -> str:
    as_share = criterion.measure == "observed_agreement"
    figure = summary.figures[0 if as_share and not is_ioa else -1]
    needed = f"{plain(criterion.threshold * 100)}%" if as_share else plain(criterion.threshold)
    return f"{figure.name} is {figure.text}; the record asks for at least {needed}."


def summarize(worksheet: Worksheet) -> Summary:
    result, show = worksheet.result, Digits(worksheet)
    assert isinstance(result, Categorical | IoaResult)
    summary = of_sessions(result, show) if isinstance(result, IoaResult) else of_categories(result, show)
    if worksheet.record and worksheet.record.criterion:
        summary.outcome = OUTCOMES[result.criterion_met]
        summary.comparison = _comparison(summary, worksheet.record.criterion, isinstance(result, IoaResult))
    return summary
