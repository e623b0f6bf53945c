"""Rectangles, matrices and painted shapes, in points from the bottom left of a page."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, pairwise
from typing import NamedTuple

Point = tuple[float, float]
Colour = tuple[float, float, float]
SHARP = 0.7
"""The sine of half a corner's angle, just below a right angle's."""


class Rect(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Rect":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def corners(self) -> list[Point]:
        return [(self.left, self.bottom), (self.right, self.bottom), (self.right, self.top), (self.left, self.top)]

    @property
    def is_empty(self) -> bool:
        return self.left >= self.right or self.bottom >= self.top

    @property
    def area(self) -> float:
        return 0 if self.is_empty else (self.right - self.left) * (self.top - self.bottom)

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.bottom - by, self.right + by, self.top + by)

    def within(self, other: "Rect") -> "Rect":
        return Rect(
            max(self.left, other.left),
            max(self.bottom, other.bottom),
            min(self.right, other.right),
            min(self.top, other.top),
        )

    def meets(self, other: "Rect") -> bool:
        return (
            self.bottom < other.top and other.bottom < self.top and self.left < other.right and other.left < self.right
        )

    def holds(self, other: "Rect") -> bool:
        return (
            self.left <= other.left
            and other.right <= self.right
            and self.bottom <= other.bottom
            and other.top <= self.top
        )

    def is_crossed_by(self, start: Point, end: Point) -> bool:
        if not self.meets(Rect.around((start, end))):
            return False
        (x, y), (across, up) = start, (end[0] - start[0], end[1] - start[1])
        sides = [across * (corner_y - y) - up * (corner_x - x) for corner_x, corner_y in self.corners]
        return min(sides) <= 0 <= max(sides)


class Matrix(NamedTuple):
    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def at(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def then(self, outer: "Matrix") -> "Matrix":
        a, b, c, d, _, _ = outer
        return Matrix(
            self.a * a + self.b * c, self.a * b + self.b * d, self.c * a + self.d * c, self.c * b + self.d * d,
            *outer.at(self.e, self.f),
        )  # fmt: skip

    def bounds(self, rect: Rect) -> Rect:
        return Rect.around(self.at(*corner) for corner in rect.corners)

    @property
    def largest_scale(self) -> float:
        return max(math.hypot(self.a, self.b), math.hypot(self.c, self.d))


def mitres(outline: Sequence[Point], reach: float, limit: float) -> Iterator[list[Point]]:
    """A stroke's sharp corner runs out into a point, which can be far longer than the stroke is wide."""
    points = [complex(*point) for point, _ in groupby(outline)]
    if points[0] == points[-1]:
        points += points[1:2]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        inward, outward = ((end - start) / abs(end - start) for start, end in ((before, corner), (corner, after)))
        half_angle_sine = abs(inward + outward) / 2
        if 0 < half_angle_sine < SHARP and half_angle_sine * limit >= 1:
            tip = corner + (inward - outward) / abs(inward - outward) * reach * (1 / half_angle_sine - 1)
            yield [(corner.real, corner.imag), (tip.real, tip.imag)]


class Clip(NamedTuple):
    bounds: Rect
    is_exact: bool = True
    """Whether all within the bounds shows."""


@dataclass(slots=True)
class Shape:
    outlines: list[list[Point]]
    """A curve is given by points along it."""
    is_filled: bool
    is_even_odd: bool
    reach: float
    """Of the stroke, to each side. 0 where there is none."""
    colour: Colour | None
    """None unless it is one plain, opaque colour."""
    clip: Clip
    bounds: Rect = field(init=False)

    def __post_init__(self) -> None:
        self.bounds = Rect.around(chain.from_iterable(self.outlines)).grown(self.reach).within(self.clip.bounds)

    def _edges(self) -> Iterator[tuple[Point, Point]]:
        for outline in self.outlines:
            yield from pairwise([*outline, outline[0]] if self.is_filled else outline)

    def _fills(self, x: float, y: float) -> bool:
        turns = [
            1 if end_y > y else -1
            for (start_x, start_y), (end_x, end_y) in self._edges()
            if (start_y > y) != (end_y > y) and start_x + (y - start_y) * (end_x - start_x) / (end_y - start_y) > x
        ]
        return self.is_filled and bool(len(turns) % 2 if self.is_even_odd else sum(turns))

    def _has_an_edge_in(self, rect: Rect) -> bool:
        widened = rect.grown(self.reach)
        return any(widened.is_crossed_by(*edge) for edge in self._edges())

    def touches(self, rect: Rect) -> bool:
        shown = rect.within(self.bounds)
        if shown.is_empty:
            return False
        return self._has_an_edge_in(shown) or self._fills(
            (shown.left + shown.right) / 2, (shown.bottom + shown.top) / 2
        )

    def fills_all_of(self, rect: Rect) -> bool:
        return self.clip.is_exact and self.bounds.holds(rect) and not self._has_an_edge_in(rect) and self.touches(rect)
