"""What a filled cell means: a category, a count, an occurrence mark or a duration."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol

from ..common.rounding import plain
from ..common.stops import Code
from ..common.text import closest, did_you_mean, fold, label_key, listed, number, quoted
from ..reading.files.grid import SPREADSHEET_ERRORS, UNSAVED_FORMULA, TimeCell

Value = int | Fraction
_BETWEEN_LABELS = re.compile(r"[,;/|&\n]|\s(?:and|or)\s", re.IGNORECASE)
_CLOCK = re.compile(r"(?:(\d{1,4}):([0-5]?\d)|(\d{0,5})):([0-5]\d(?:[.,]\d{1,6})?)", re.ASCII)


class Problem(NamedTuple):
    code: Code
    message: str
    fix: str


class Scale(Protocol):
    def read(self, text: str) -> Value | Problem: ...

    def write(self, value: Value) -> str:
        """The form that `read` takes back with no help from the record's other keys."""


def is_error(text: str) -> bool:
    return text in SPREADSHEET_ERRORS or text == UNSAVED_FORMULA


def _spreadsheet_error(text: str, code: Code) -> Problem | None:
    if text == UNSAVED_FORMULA:
        return Problem(
            code,
            "The cell holds a formula with no stored value.",
            "Open the workbook in your spreadsheet program and save it, so that the value is stored.",
        )
    if is_error(text):
        return Problem(code, f"The cell holds the spreadsheet error {text}.", "Mend the formula, or type the value.")
    return None


class Labels:
    """Categories or trial codes. The value is the position in the record."""

    def __init__(self, spellings: Sequence[Sequence[str]]) -> None:
        self.labels = [each[0] for each in spellings]
        self._written = [text for each in spellings for text in each]
        self._positions = {label_key(text): position for position, each in enumerate(spellings) for text in each}

    def find(self, text: str) -> int | None:
        return self._positions.get(label_key(text))

    def several(self, text: str) -> bool:
        for parts in (_BETWEEN_LABELS.split(text), re.split(r"\+", text), re.split(r"[\s,;/|&]+", text)):
            found = {self.find(part) for part in parts if part.strip()}
            if len(found) > 1 and None not in found:
                return True
        return False

    def resembles(self, text: str) -> bool:
        return bool(closest(text, self._written)) or any(fold(label).startswith(fold(text)) for label in self.labels)

    def read(self, text: str) -> Value | Problem:
        if (position := self.find(text)) is not None:
            return position
        if self.several(text):
            return two_labels(text)
        return _spreadsheet_error(text, "unknown_label") or Problem(
            "unknown_label", f"{quoted(text)} is not one of the labels.", ""
        )

    def advice(self, text: str) -> str:
        """Kept apart from `read`, because a suggestion is slow and only the first few are shown."""
        return (
            f"{did_you_mean(text, self._written)}The labels are {listed([quoted(each) for each in self.labels])}. "
            "Correct the cell from the observer's sheet, or declare the spelling in a record (also_written_as for a "
            'category, data.not_rated for a mark that means "did not rate").'
        )

    def write(self, value: Value) -> str:
        return self.labels[int(value)]


def two_labels(text: str) -> Problem:
    return Problem(
        "multiple_selections",
        f"{quoted(text)} gives more than one category for one rating.",
        "Check the observer's sheet. If both were chosen, list the unit under exclusions, with that reason; "
        "if observers may choose several, ask a statistician for a method that allows it.",
    )


class Occurrence:
    """1 where the behavior occurred and 0 where it did not."""

    def __init__(self, occurred: Sequence[str], did_not_occur: Sequence[str]) -> None:
        self._values: Mapping[object, int] = {
            label_key(mark): value for value, marks in enumerate((did_not_occur, occurred)) for mark in marks
        }
        self._known = f"{listed(occurred, word='or')} for occurred, and {listed(did_not_occur, word='or')} for did not"

    def read(self, text: str) -> Value | Problem:
        if (value := self._values.get(label_key(text))) is not None:
            return value
        return _spreadsheet_error(text, "unknown_label") or Problem(
            "unknown_label",
            f"{quoted(text)} is not a known mark. The marks are {self._known}.",
            "Correct the cell, or list the sheet's own marks under data.marks, as occurred and did_not_occur. "
            "They are never guessed, because O means opposite things on different sheets.",
        )

    def write(self, value: Value) -> str:
        return str(value)


def ambiguous_thousands(text: str, marks: str) -> Problem | None:
    if not re.fullmatch(rf"[1-9]\d{{0,2}}[{marks}]\d{{3}}", text):
        return None
    message = f"{quoted(text)} could be a decimal or a number of thousands."
    return Problem("noninteger_count", message, "Write it with no thousands mark, and with fewer than three decimals.")


def _negative(text: str) -> Problem:
    return Problem("negative_count", f"{quoted(text)} is below zero.", "Correct it from the observers' own sheets.")


class Count:
    def __init__(self, may_be_thousands: bool = False) -> None:
        self._may_be_thousands = may_be_thousands

    def read(self, text: str) -> Value | Problem:
        value = number(text)
        if value is not None and value < 0:
            return _negative(text)
        if self._may_be_thousands and (problem := ambiguous_thousands(text, ".,")):
            return problem
        if value is None or value.denominator != 1:
            return _spreadsheet_error(text, "noninteger_count") or Problem(
                "noninteger_count",
                f"{quoted(text)} is not a whole number that can be a count.",
                "Type the count in digits, from the observers' own sheets. Counts are never split or averaged.",
            )
        return int(value)

    def write(self, value: Value) -> str:
        return str(value)


class Duration:
    """Seconds."""

    def __init__(self, time_cells: str | None) -> None:
        self._time_cells = time_cells

    def _time_cell(self, cell: TimeCell) -> Value | Problem:
        if cell.seconds < 0:
            return _negative(cell)
        if self._time_cells == "h:mm:ss":
            return cell.seconds
        if self._time_cells is None:
            return Problem(
                "columns",
                f"The workbook holds this as the time {cell}. A typed 1:30 is stored as an hour and a half.",
                "Say how the times were typed: set data.time_cells to m:ss or h:mm:ss.",
            )
        if cell.seconds % 60:
            return Problem(
                "columns",
                f"data.time_cells says m:ss, but the time {cell} cannot have been typed that way.",
                "Type all the times in one way, and set data.time_cells to match.",
            )
        return cell.seconds / 60

    def read(self, text: str) -> Value | Problem:
        if isinstance(text, TimeCell):
            return self._time_cell(text)
        if clock := _CLOCK.fullmatch(text):
            return (
                3600 * int(clock[1] or 0) + 60 * int(clock[2] or clock[3] or 0) + Fraction(clock[4].replace(",", "."))
            )
        value = number(text)
        if value is None or ("e" in text.lower() and not Fraction(1, 10**6) <= abs(value) < 10**9):
            return _spreadsheet_error(text, "noninteger_count") or Problem(
                "noninteger_count", f"{quoted(text)} is not a duration.", "Write seconds (90), m:ss (1:30) or h:mm:ss."
            )
        return _negative(text) if value < 0 else ambiguous_thousands(text, ",") or value

    def write(self, value: Value) -> str:
        return plain(value)
