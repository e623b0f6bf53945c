"""A result in a few figures and sentences, for page 1, the terminal and the web page alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..common.text import listed, shorten


class Figure(NamedTuple):
    name: str
    text: str
    detail: str


@dataclass
class Summary:
    method: str
    size: str
    figures: list[Figure]
    """Three of them, the headline last."""
    findings: list[str]
    explanation: str = ""
    outcome: str = ""
    comparison: str = ""


def name_of(text: str) -> str:
    return f"“{shorten(text, 32)}”"


def ids_of(noun: str, ids: Sequence[str], most: int) -> str:
    names = listed([shorten(each, 16) for each in ids[:most]] + list(ids[most:]), most)
    return f"{noun}{'s' * (len(ids) > 1)} {names}" if ids[0][0].isdigit() else names
