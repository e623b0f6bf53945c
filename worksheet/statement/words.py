"""The marks and the names that a statement is made of."""

from collections.abc import Sequence
from typing import NamedTuple

from ..common.text import listed, plural, shorten

MET, LOW, FEW = "✓", "▼", "◆"
"""The marks for what meets the criterion, for agreement below it, and for too few checks."""
ITS_NAME = "\0"
"""In a verdict, where the name of the figure that it judges goes."""


class Verdict(NamedTuple):
    mark: str
    outcome: str
    detail: str


def name_of(text: str) -> str:
    return f"“{shorten(text, 32)}”"


def ids_of(noun: str, ids: Sequence[str], most: int) -> str:
    names = listed([shorten(each, 28) for each in ids[:most]] + list(ids[most:]), most)
    are_numbers = ids[0][0].isdigit()
    return f"{plural(noun, len(ids))} {names}" if are_numbers else names
