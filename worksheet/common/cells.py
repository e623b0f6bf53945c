"""What a workbook's cell can hold beyond its text."""

from fractions import Fraction

SPREADSHEET_ERRORS = {"#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!"}
UNSAVED_FORMULA = "#FORMULA!"


class TimeCell(str):
    """A workbook's time, which may not be what was typed: 1:30 is stored as an hour and a half."""

    seconds: Fraction


def is_error(text: str) -> bool:
    return text in SPREADSHEET_ERRORS or text == UNSAVED_FORMULA
