"""The order of time among checks. The verdict hangs on the latest, and files sorted by name put August first."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ....common.text import MONTH, MONTHS, fold, natural_key

LONGEST_STEP = 6
"""In months. A longer step forward is taken for a shorter one back."""
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?\b")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](?:(\d\d?)[-/.](?=\d\d)|(?=\d{4}))(\d{2,4})\b")


class _Date(NamedTuple):
    """A part that is not given is 0."""

    year: int
    month: int
    day: int


def _date_in(name: str, *, day_first: bool = False) -> _Date | None:
    text = fold(name)
    if found := _YEAR_FIRST.match(text):
        date = _Date(*(int(part or 0) for part in found.groups()))
    elif found := _YEAR_LAST.match(text):
        first, second, year = (int(part or 0) for part in found.groups())
        date = _Date(year % 2000 + 2000, *((second, first) if day_first and second else (first, second)))
    elif found := MONTH.search(text):
        numbers = [int(digits) for digits in re.findall(r"\d{1,4}", text)]
        year, day = max((each for each in numbers if each > 99), default=0), min(numbers, default=0)
        date = _Date(year, MONTHS.index(found[1]) + 1, 0 if day == year else day)
    else:
        return None
    return date if 1 <= date.month <= 12 else None


def _readings(names: Sequence[str]) -> list[dict[str, _Date]]:
    """Each way in which all the names are dates."""
    both = ({name: _date_in(name, day_first=day_first) for name in names} for day_first in (False, True))
    return [{name: date for name, date in each.items() if date} for each in both if all(each.values())]


def are_dates(names: Sequence[str]) -> bool:
    return bool(_readings(names))


def _runs_forward(dates: Sequence[_Date]) -> bool:
    return all(
        a.day < b.day if a.month == b.month else (b.month - a.month) % 12 <= LONGEST_STEP for a, b in pairwise(dates)
    )


def _by_month(dates: dict[str, _Date]) -> list[str] | None:
    """With no year, January may follow December. Out of order, the months start after the longest gap."""
    for names in (list(dates), list(reversed(dates))):
        if _runs_forward([dates[name] for name in names]):
            return names
    months = sorted({date.month for date in dates.values()})
    gaps = {month: (month - months[at - 1]) % 12 for at, month in enumerate(months)}
    first, *as_likely = (month for month in months if gaps[month] == max(gaps.values()))
    return None if as_likely else sorted(dates, key=lambda name: ((dates[name].month - first) % 12, dates[name].day))


def _by_date(dates: dict[str, _Date]) -> list[str] | None:
    has_years = all(date.year for date in dates.values())
    return sorted(dates, key=dates.__getitem__) if has_years else _by_month(dates)


def earliest_first(names: Sequence[str]) -> list[str] | None:
    """By date or by number, and otherwise as they stand. None where dates can be read in two orders."""
    if orders := list(map(_by_date, _readings(names))):
        if list(names) in orders:
            return list(names)
        return orders[0] if orders[0] == orders[-1] else None
    differ_by_number = len({re.sub(r"\d+", "#", fold(name)) for name in names}) == 1
    return sorted(names, key=natural_key) if differ_by_number else list(names)
