"""The order of time among checks. The verdict hangs on the latest, and files sorted by name put August first."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ....common.text import MONTH, MONTHS, fold

LONGEST_STEP = 8
"""In months. A longer step forward is taken for a short one back."""
_YEAR_FIRST = re.compile(r"\b(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?\b")
_MONTH_AND_YEAR = re.compile(r"(?<![\d/.-])(\d\d?)[-/.](\d{4})\b")
_YEAR_LAST = re.compile(r"\b(\d\d?)[-/.](\d\d?)(?:[-/.](\d{4}|\d\d))?\b")
_STARTS_AGAIN_EACH_YEAR = re.compile(r"\b(q|quarter|week|wk|month)(?![a-z])")


class _Date(NamedTuple):
    """A part that is not given is 0."""

    year: int
    month: int
    day: int


def _whole_year(year: int) -> int:
    return year + 2000 if 0 < year < 100 else year


def _date_in_words(text: str, month: re.Match[str]) -> _Date:
    """Excel writes a month as Jan-26, and a day as 15-Jan or 15-Jan-26."""
    numbers, own = [int(digits) for digits in re.findall(r"\d{1,4}", text)], MONTHS.index(month[1]) + 1
    if len(numbers) > 1:
        day, year = numbers[:2] if numbers[0] < 100 else reversed(numbers[:2])
        return _Date(_whole_year(year), own, day)
    is_a_year = bool(numbers) and (numbers[0] > 31 or re.match(r"[-'’] ?\d\d\b", text[month.end() :].lstrip()))
    return _Date(_whole_year(numbers[0]), own, 0) if is_a_year else _Date(0, own, min(numbers, default=0))


def _date_in(name: str, *, day_first: bool = False) -> _Date | None:
    text = fold(name)
    if found := MONTH.search(text):
        return _date_in_words(text, found)
    if found := _YEAR_FIRST.search(text):
        year, month, day = (int(part or 0) for part in found.groups())
    elif found := _MONTH_AND_YEAR.search(text):
        year, month, day = int(found[2]), int(found[1]), 0
    elif (found := _YEAR_LAST.search(text)) and (found[3] or "/" in found[0]):
        first, second, year = (int(part or 0) for part in found.groups())
        day, month = (first, second) if day_first else (second, first)
    else:
        return None
    return _Date(_whole_year(year), month, day) if 1 <= month <= 12 else None


def _readings(names: Sequence[str]) -> list[dict[str, _Date]]:
    """Each way in which all the names are dates."""
    both = ({name: _date_in(name, day_first=day_first) for name in names} for day_first in (False, True))
    return [{name: date for name, date in each.items() if date} for each in both if all(each.values())]


def are_dates(names: Sequence[str]) -> bool:
    return bool(_readings(names))


def _runs_forward(dates: Sequence[_Date], longest_step: int) -> bool:
    return all(
        a.day < b.day if a.month == b.month else (b.month - a.month) % 12 <= longest_step for a, b in pairwise(dates)
    )


def _by_month(dates: dict[str, _Date]) -> list[str] | None:
    """With no year, January may follow December. Out of order, the months start after the longest gap."""
    for names, longest_step in ((list(dates), LONGEST_STEP), (list(reversed(dates)), 11 - LONGEST_STEP)):
        if _runs_forward([dates[name] for name in names], longest_step):
            return names
    months = sorted({date.month for date in dates.values()})
    gaps = {month: (month - months[at - 1]) % 12 for at, month in enumerate(months)}
    first, *as_likely = (month for month in months if gaps[month] == max(gaps.values()))
    return None if as_likely else sorted(dates, key=lambda name: ((dates[name].month - first) % 12, dates[name].day))


def _by_date(dates: dict[str, _Date]) -> list[str] | None:
    has_years = all(date.year for date in dates.values())
    return sorted(dates, key=dates.__getitem__) if has_years else _by_month(dates)


def _by_number(names: Sequence[str]) -> list[str] | None:
    numbers = {name: [int(digits) for digits in re.findall(r"\d{1,30}", name)] for name in names}
    have_years = all(any(1900 < each < 2200 for each in own) for own in numbers.values())
    if have_years:
        return sorted(names, key=lambda name: (max(numbers[name]), numbers[name]))
    in_order = sorted(names, key=numbers.__getitem__)
    return None if in_order != list(names) and _STARTS_AGAIN_EACH_YEAR.search(fold(names[0])) else in_order


def earliest_first(names: Sequence[str]) -> list[str] | None:
    """By date or by number, and otherwise as they stand. None where they can be read in two orders."""
    if orders := list(map(_by_date, _readings(names))):
        if list(names) in orders:
            return list(names)
        return orders[0] if orders[0] == orders[-1] else None
    differ_by_number = len({re.sub(r"\d+", "#", fold(name)) for name in names}) == 1
    return _by_number(names) if differ_by_number else list(names)
