"""The geometry of the charts, in points. Floats are for position only; every printed figure is exact."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from ..common.text import shorten
from .measure import fitted, width_of

CHART_FONT = 8.5
MOST_ROOMY_BARS = 7


class Label(NamedTuple):
    x: float
    y: float
    text: str


class Bar(NamedTuple):
    y: float
    length: float
    label: str
    text: str


@dataclass
class Bars:
    alt: str
    width: float
    height: float
    left: float
    track: float
    bars: list[Bar]


def bars(title: str, items: Sequence[tuple[str, Fraction, str]]) -> Bars:
    width, pitch = 245, 17 if len(items) <= MOST_ROOMY_BARS else 12.5
    left = min(128, max(width_of(label, CHART_FONT) for label, _, _ in items) + 1) + 6
    track = width - left - max(width_of(text, CHART_FONT) for _, _, text in items) - 6
    drawn = []
    for row, (label, share, text) in enumerate(items):
        drawn.append(Bar(row * pitch + 2, track * float(share), fitted(label, left - 6, CHART_FONT), text))
    alt = f"{title}: " + "; ".join(f"{shorten(label)}, {text}" for label, _, text in items)
    return Bars(alt, width, len(items) * pitch, left, track, drawn)


def left_edge(words: str, x: float, anchor: Literal["start", "middle", "end"]) -> float:
    return x - width_of(words, CHART_FONT) * {"start": 0, "middle": 0.5, "end": 1}[anchor]
