"""Places on a page, in points from its bottom left."""

from collections.abc import Sequence
from typing import NamedTuple


class Rect(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, coordinates: Sequence[float]) -> "Rect":
        """Of points, each as its x and then its y."""
        xs, ys = coordinates[::2], coordinates[1::2]
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def centre(self) -> "Rect":
        x, y = (self.left + self.right) / 2, (self.bottom + self.top) / 2
        return Rect(x, y, x, y)

    @property
    def is_empty(self) -> bool:
        return self.left == self.right or self.bottom == self.top

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.bottom - by, self.right + by, self.top + by)

    def holds(self, other: "Rect") -> bool:
        is_across = self.left <= other.left and other.right <= self.right
        return is_across and self.bottom <= other.bottom and other.top <= self.top

    def pixels(self, scale: float) -> tuple[slice, slice]:
        """Its rows and columns in a picture of the page."""
        left, bottom, right, top = (max(0, round(edge * scale)) for edge in self)
        return slice(bottom, top + 1), slice(left, right + 1)
