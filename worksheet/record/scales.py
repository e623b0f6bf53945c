"""What a filled cell means: a category, a count, an occurrence mark or a duration."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..common.cells import UNSAVED_FORMULA, TimeCell, is_error
from ..common.limits import MAX_CATEGORIES
from ..common.rounding import plain
from ..common.stops import Advice, Code
from ..common.text import closest, fold, label_key, listed, number
from ..common.wording import Answer, Cell, Setting, Text, say
from ..observations.model import Value

_BETWEEN_LABELS = re.compile(r"[,;/|&\n]|\s(?:and|or)\s", re.IGNORECASE)
_CLOCK = re.compile(r"(?:(\d{1,4}):([0-5]?\d)|(\d{0,5})):([0-5]\d(?:[.,]\d{1,6})?)", re.ASCII)

_SECONDS_IN_ONE: dict[str, Value] = {"seconds": 1, "minutes": 60, "milliseconds": Fraction(1, 1000)}
_WITH_UNITS = re.compile(
    r"(?:(?P<minutes>\d{1,5}([.,]\d\d?)?) ?m(in(ute)?s?)?\.? ?)?"
    r"(?:(?P<seconds>\d{1,6}([.,]\d\d?)?) ?s(ec(ond)?s?)?\.?)?",
    re.ASCII,
)
_TALLY_STROKES = re.compile(r"[|Il][|Il/ ]*|/[/ ]+")
USUAL_MARKS = ("+", "1", "yes", "y", "true"), ("-", "0", "no", "n", "false")
"""For occurred, and for did not occur."""
LONGEST_SLIP = 6
DAY = 86_400
MOST_DAYS_AS_MINUTES = 5
"""A typed 120:00 is stored as five days. Beyond that, a plain number in a time cell is far likelier."""
# In seconds. With an exponent, anything outside these is an id or a slip.
SHORTEST_DURATION, LONGEST_DURATION = Fraction(1, 10**6), 10**9
_TYPED_AS_MINUTES = Answer("The times were typed as minutes and seconds.", {"data.time_cells": "m:ss"})
_TYPED_AS_HOURS = Answer("Times with three parts are hours, minutes and seconds.", {"data.time_cells": "h:mm:ss"})


class Problem(NamedTuple):
    code: Code
    text: Text
    advice: Advice
    answers: Sequence[Answer] = ()
    is_about_all_cells: bool = False
    """Whether other cells that have this problem have the same cause, whatever they hold."""


class Scale:
    offered: list[str] | None = None
    """What an empty workbook's cells offer. None where they hold a number."""
    instruction: str
    """What a blank sheet tells an observer to write."""

    def read(self, text: str) -> Value | Problem:
        raise NotImplementedError

    def write(self, value: Value) -> str:
        """The form that `read` takes back with no help from the record's other keys."""
        return plain(value)


def _short_cell(text: str) -> Cell:
    """What has next to no letters is a slip for a mark or a number, and names nobody."""
    letters = sum(map(str.isalpha, text))
    return Cell(text, is_slip=len(text) <= LONGEST_SLIP and letters <= (3 if any(map(str.isdigit, text)) else 1))


def _unreadable(text: str, code: Code, problem: Text, advice: Advice) -> Problem:
    """A spreadsheet's own error is told as that, whatever the scale."""
    if text == UNSAVED_FORMULA:
        problem = "The cell holds a formula with no stored value."
        advice = "Open the workbook in your spreadsheet program and save it, so that the value is stored."
    elif is_error(text):
        problem = f"The cell holds the spreadsheet error {text}."
        advice = "Mend the formula, or type the value."
    return Problem(code, problem, advice)


class Labels(Scale):
    """Categories or trial codes. The value is the position in the record."""

    def __init__(self, spellings: Sequence[Sequence[str]]) -> None:
        self.labels = [each[0] for each in spellings]
        self._written = [text for each in spellings for text in each]
        self._positions = {label_key(text): position for position, each in enumerate(spellings) for text in each}
        self.offered = self.labels
        self.instruction = f"Write one of: {listed(self.labels, MAX_CATEGORIES, 'or')}."

    def find(self, text: str) -> int | None:
        return self._positions.get(label_key(text))

    def several(self, text: str) -> bool:
        for parts in (_BETWEEN_LABELS.split(text), re.split(r"\+", text), re.split(r"[\s,;/|&]+", text)):
            found = {self.find(part) for part in parts if part.strip()}
            if len(found) > 1 and None not in found:
                return True
        return False

    def nearest(self, text: str) -> int | None:
        """The position of the label that this may be a slip or a short form for."""
        if written := closest(text, self._written):
            return self.find(written)
        return next((at for at, label in enumerate(self.labels) if fold(label).startswith(fold(text))), None)

    def read(self, text: str) -> Value | Problem:
        if (position := self.find(text)) is not None:
            return position
        if self.several(text):
            return two_labels(text)
        return _unreadable(text, "unknown_label", say("{text} is not one of the labels.", text=Cell(text)), "")

    def write(self, value: Value) -> str:
        return self.labels[int(value)]


def two_labels(text: str) -> Problem:
    return Problem(
        "multiple_selections",
        say("{text} gives more than one category for one rating.", text=Cell(text, is_slip=True)),
        [
            "Check the observer's sheet.",
            say("If both were chosen, list the unit under {exclusions}, with that reason."),
            "If observers may choose several, ask a statistician for a method that allows it.",
        ],
    )


class Occurrence(Scale):
    """1 where the behavior occurred and 0 where it did not."""

    def __init__(self, occurred: Sequence[str], did_not_occur: Sequence[str]) -> None:
        self.occurred, self.did_not_occur = list(occurred), list(did_not_occur)
        # Excel takes a typed + or - for the start of a formula.
        is_usual = (tuple(occurred), tuple(did_not_occur)) == USUAL_MARKS
        self.offered = ["yes", "no"] if is_usual else [occurred[0], *did_not_occur[:1]]
        otherwise = did_not_occur[0] if did_not_occur else "nothing"
        self.instruction = f"Write {occurred[0]} if the behavior occurred, and {otherwise} if it did not."
        self._values: Mapping[object, int] = {
            label_key(mark): value for value, marks in enumerate((did_not_occur, occurred)) for mark in marks
        }
        self._known = (
            f"{listed(occurred, word='or')} for occurred, and {listed(did_not_occur, word='or') or 'nothing'} for "
            f"did not"
        )

    def read(self, text: str) -> Value | Problem:
        if (value := self._values.get(label_key(text))) is not None:
            return value
        problem = say("{text} is not a known mark. The marks are {known}.", text=_short_cell(text), known=self._known)
        advice = "If it is a slip, correct the cell. A mark can mean opposite things on different sheets."
        return _unreadable(text, "unknown_label", problem, advice)


def ambiguous_thousands(text: str, marks: str) -> Problem | None:
    if not re.fullmatch(rf"[1-9]\d{{0,2}}[{marks}]\d{{3}}", text):
        return None
    message = say("{text} could be a decimal or a number of thousands.", text=Cell(text, is_slip=True))
    return Problem("noninteger_count", message, "Write it with no thousands mark, and with fewer than three decimals.")


def _negative(text: str) -> Problem:
    return Problem(
        "negative_count",
        say("{text} is below zero.", text=Cell(text, is_slip=True)),
        "Correct it from the observers' own sheets.",
    )


class Count(Scale):
    instruction = "Write the count, and 0 where there was none."

    def __init__(self, may_be_thousands: bool = False) -> None:
        self._may_be_thousands = may_be_thousands

    def read(self, text: str) -> Value | Problem:
        if _TALLY_STROKES.fullmatch(text):
            return len(text.replace(" ", ""))
        value = number(text)
        if value is not None and value < 0:
            return _negative(text)
        if self._may_be_thousands and (ambiguous := ambiguous_thousands(text, ".,")):
            return ambiguous
        if value is None or value.denominator != 1:
            problem = say("{text} is not a whole number that can be a count.", text=_short_cell(text))
            advice = "Type the count in digits, from the observers' own sheets. Counts are never split or averaged."
            return _unreadable(text, "noninteger_count", problem, advice)
        return int(value)


def _not_minutes(text: str) -> Problem:
    return Problem(
        "columns",
        say(
            "The time {text} has three parts, which does not fit {key}.",
            text=Cell(text, is_slip=True),
            key=Setting(("data", "time_cells"), "m:ss"),
        ),
        "If it was meant as minutes, type it again, as minutes and seconds or as seconds.",
        [_TYPED_AS_HOURS],
        is_about_all_cells=True,
    )


class Duration(Scale):
    """Seconds."""

    instruction = "Write the duration in seconds, and 0 where there was none."

    def __init__(self, time_cells: str | None, plain_numbers: str | None = None) -> None:
        self._time_cells = time_cells
        self._seconds_in_one = _SECONDS_IN_ONE[plain_numbers or "seconds"]

    def _as_typed(self, text: str, seconds: Fraction) -> Value | Problem:
        """A time that a spreadsheet has had its way with."""
        if self._time_cells == "h:mm:ss":
            return seconds
        if self._time_cells is None:
            return Problem(
                "columns",
                say(
                    "The sheet holds this as the time {text}. A spreadsheet stores a typed 1:30 as an hour and a half.",
                    text=Cell(text, is_slip=True),
                ),
                "",
                [_TYPED_AS_HOURS, _TYPED_AS_MINUTES] if seconds % 60 else [_TYPED_AS_MINUTES, _TYPED_AS_HOURS],
                is_about_all_cells=True,
            )
        return _not_minutes(text) if seconds % 60 else seconds / 60

    def _time_cell(self, cell: TimeCell) -> Value | Problem:
        if cell.seconds < 0:
            return _negative(cell)
        days = cell.seconds / DAY
        most_days = 1 if self._time_cells == "h:mm:ss" else MOST_DAYS_AS_MINUTES
        if days >= most_days or (days and days.denominator == 1):
            return Problem(
                "columns",
                "The cell is formatted as a time, but holds a plain number, which that turns into days.",
                "Set the cell's format to General, and type the duration in seconds.",
                is_about_all_cells=True,
            )
        return self._as_typed(cell, cell.seconds)

    def _clock(self, text: str, clock: re.Match[str]) -> Value | Problem:
        hours, minutes = clock[1], clock[2] or clock[3]
        seconds = 3600 * int(hours or 0) + 60 * int(minutes or 0) + Fraction(clock[4].replace(",", "."))
        if hours is None:
            return seconds
        # Saved as text, a typed 24:10 becomes 24:10:00 and, in some programs, 1:30 becomes 01:30:00.
        is_reshaped = seconds % 60 == 0 and (seconds >= DAY or (len(hours) == 2 and hours.startswith("0")))
        if is_reshaped and (self._time_cells or int(hours)):
            return self._as_typed(text, seconds)
        return _not_minutes(text) if self._time_cells == "m:ss" else seconds

    def read(self, text: str) -> Value | Problem:
        if isinstance(text, TimeCell):
            return self._time_cell(text)
        if clock := _CLOCK.fullmatch(text):
            return self._clock(text, clock)
        if _CLOCK.fullmatch(fold(text).removeprefix("-")) and fold(text).startswith("-"):
            return _negative(text)
        if text and (units := _WITH_UNITS.fullmatch(fold(text))):
            minutes, seconds = (number(units[part] or "0") or 0 for part in ("minutes", "seconds"))
            return 60 * minutes + seconds
        value = number(text)
        if value is None or ("e" in text.lower() and not SHORTEST_DURATION <= abs(value) < LONGEST_DURATION):
            problem = say("{text} is not a duration.", text=_short_cell(text))
            return _unreadable(text, "noninteger_count", problem, "Write seconds (90), m:ss (1:30) or h:mm:ss.")
        if value < 0:
            return _negative(text)
        return ambiguous_thousands(text, ",") or value * self._seconds_in_one


class AnyOf(Scale):
    """For telling the values from the rest of a sheet whose behaviors are recorded in different ways."""

    def __init__(self, scales: Mapping[str, Scale]) -> None:
        self._scales = list(scales.values())
        self.instruction = " ".join(f"{name}: {scale.instruction}" for name, scale in scales.items())

    def read(self, text: str) -> Value | Problem:
        values = [scale.read(text) for scale in self._scales]
        return next((value for value in values if not isinstance(value, Problem)), values[0])
