"""What the readers of the three workbook formats share."""

import re
from collections.abc import Callable
from datetime import datetime, time, timedelta
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from ...common.cells import TimeCell
from .grid import Cells

# In days. From 1980 on, a number that is shown as a time is a moment, not a duration.
FIRST_LIKELY_DATE, LAST_DAY = 29_221, 2_950_000


class Tab(NamedTuple):
    name: str
    is_visible: bool
    read: Callable[[], Cells]


def number_text(value: float) -> str:
    return f"{value:.15g}"  # the digits that a spreadsheet shows


def date_text(moment: datetime) -> str:
    return str(moment.date() if moment.time() == time.min else moment)


def time_cell(seconds: float) -> TimeCell:
    milliseconds = round(seconds * 1000)
    sign = "-" if milliseconds < 0 else ""
    cell = TimeCell(f"{sign}{timedelta(milliseconds=abs(milliseconds))}")
    cell.seconds = Fraction(milliseconds, 1000)
    return cell


def excel_number_text(value: float, number_format: str, is_1904: bool) -> str:
    """Excel stores dates and times as days, and only the cell's format tells them from other numbers."""
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    kind = _kind_of(number_format)
    if kind == "number" or abs(value) > LAST_DAY:
        return number_text(value)
    if value < 1 or (kind == "time" and value < FIRST_LIKELY_DATE):
        return time_cell(value * 86_400)
    moment = from_excel(value, MAC_EPOCH if is_1904 else WINDOWS_EPOCH)
    assert isinstance(moment, datetime), "a value below 1 was taken for a time above"
    return date_text(moment)


@cache
def _kind_of(number_format: str) -> Literal["number", "time", "date"]:
    from openpyxl.styles.numbers import is_date_format, is_datetime

    if not is_date_format(number_format):
        return "number"
    return "time" if is_datetime(re.sub(r"\[\$[^]]*]", "", number_format).lower()) == "time" else "date"
