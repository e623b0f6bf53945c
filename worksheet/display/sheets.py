"""Figures as the sheets of a workbook."""

from fractions import Fraction
from typing import Any, NamedTuple

from ..methods.results import Result


class Share(NamedTuple):
    """A figure that a spreadsheet is to show as a percentage."""

    value: Fraction | None


Table = list[list[Any]]
"""Headings, then rows of text, numbers, shares and None."""


def main_figures(result: Result) -> dict[str, Table]:
    return {"Summary": [["Figure", "Value"], *map(list, result.main_figures().items())]}
