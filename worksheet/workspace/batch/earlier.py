"""The report that a report replaced, and how the figure has moved since."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from pydantic import BaseModel

from ...archive.canonical import DATA_FILE
from ...archive.stored import Stored
from ...common.rounding import decimal
from ...common.text import shorten
from ...common.wording import value_at
from ...methods.ioa.result import StudyResult
from ...methods.results import Result
from ...pipeline.worksheet import Worksheet
from ...record.base import Record
from ...statement.digits import Digits
from ...verify.filed import Unverifiable, open_filed
from .. import storage


class Replaced(BaseModel):
    period: str
    figure: str
    change: str = ""
    """Empty where the two are not of the same measure, or one is undefined."""
    has_fallen: bool = False
    warning: str = ""


def _replaced_reports(report: Path, own_id: str | None) -> Iterator[tuple[Stored, bytes]]:
    """The newest first, each with its data. One that differs only in a file's name is the same report."""
    for path in sorted(storage.superseded_copies(report), key=lambda each: each.stat().st_mtime_ns, reverse=True):
        try:
            with open_filed(storage.read_existing(path)) as filed:
                stored = filed.stored if filed.report_id != own_id else None
        except Unverifiable:
            continue
        if stored:
            yield stored, filed.attachments[DATA_FILE]


def _one_before(worksheet: Worksheet, report: Path) -> tuple[Stored, bytes] | None:
    """A correction of the text alone is passed over, or it would hide the month's change."""
    newest = None
    for stored, data in _replaced_reports(report, worksheet.report_id):
        newest = newest or (stored, data)
        if data != worksheet.files[DATA_FILE] or _is_of_another_period(stored, worksheet):
            return stored, data
    return newest


def _is_of_another_period(stored: Stored, worksheet: Worksheet) -> bool:
    return worksheet.record is not None and stored.record.sampling_period != worksheet.record.sampling_period


def _measure(record: Record | None) -> list[object]:
    """What makes two coefficients of the same name comparable."""
    values = record.as_typed() if record else {}
    return [value_at(values, key) for key in ("method", "weights", "design.scale")]


def _text(result: Result, figure: Fraction | None) -> str:
    return Digits().percent(figure) if isinstance(result, StudyResult) else Digits().coefficient(figure)


def replaced_by(worksheet: Worksheet, report: Path) -> Replaced | None:
    """Like is set against like: for a study, the series that is now the weakest against its own earlier figure."""
    found, result = _one_before(worksheet, report), worksheet.result
    if found is None or result is None:
        return None
    earlier, data = found
    (name, now), figures = list(result.main_figures().items())[-1], earlier.result.main_figures()
    period = shorten(earlier.record.sampling_period or "the report before", 60)
    if name not in figures or _measure(earlier.record) != _measure(worksheet.record):
        other, figure = list(figures.items())[-1]
        return Replaced(period=period, figure=f"{_text(earlier.result, figure)} ({shorten(other)})")
    before = figures[name]
    if data == worksheet.files[DATA_FILE] and _is_of_another_period(earlier, worksheet):
        warning = f"The data are the very same as those of {period}. Check that they were replaced."
        return Replaced(period=period, figure=_text(result, before), change="no change", warning=warning)
    if now is None or before is None:
        return Replaced(period=period, figure=_text(result, before))
    step = abs(now - before)
    size = f"{decimal(100 * step, 1)} points" if isinstance(result, StudyResult) else decimal(step, 3)
    change = "no change" if now == before else f"{'down' if now < before else 'up'} {size}"
    return Replaced(period=period, figure=_text(result, before), change=change, has_fallen=now < before)
