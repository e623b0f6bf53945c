"""Finds a statement's claims on a page as a reader would: in one piece, in their order, with nothing in between."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from ..statement.claims import Part, any_of, squeezed
from .geometry import Rect
from .viewer import Character, Picture

# In ems.
SAME_LINE, NEXT_LINE, WIDEST_SPACE, BETWEEN_CELLS = 0.5, 3.2, 2, 0.45
LONGEST_SKIP = 200
"""In characters, for the cells that do not matter."""


def _pattern(part: Part) -> re.Pattern[str]:
    if isinstance(part, str):
        return any_of([part])
    return part if isinstance(part, re.Pattern) else re.compile("")


def _follows(before: Character, after: Character) -> bool:
    """On its line, or at the start of the next."""
    size, down = max(before.size, after.size), before.y - after.y
    if abs(down) < SAME_LINE * size:
        return before.x <= after.x < before.box.right + WIDEST_SPACE * size
    return 0 < down < NEXT_LINE * size and after.x < before.x + size


class Text:
    """A page's characters without their spaces. A place in it is a number, and a span of it a range."""

    def __init__(self, characters: Sequence[Character]) -> None:
        each_letter = [(letter, each) for each in characters for letter in squeezed(each.text)]
        self.letters, self.characters = "".join(letter for letter, _ in each_letter), [each for _, each in each_letter]
        self._places = np.array([(each.box.left, each.box.right, each.y) for each in self.characters]).reshape(-1, 3)

    def reads_in_order(self, span: range) -> bool:
        own = self.characters[span.start : span.stop]
        return not any(each.is_turned for each in own) and all(_follows(*pair) for pair in pairwise(own))

    def stands_clear(self, span: range, *, to_its_right: bool = True) -> bool:
        """Whether no other character stands among its own, or close beside them."""
        lefts, rights, heights = self._places.T
        lines: dict[int, list[Character]] = {}
        for each in self.characters[span.start : span.stop]:
            lines.setdefault(round(each.y), []).append(each)
        for line in lines.values():
            size, left, right = line[0].size, min(each.box.left for each in line), max(each.box.right for each in line)
            is_near = (rights > left - BETWEEN_CELLS * size) & (lefts < right + BETWEEN_CELLS * size * to_its_right)
            near = np.flatnonzero(is_near & (np.abs(heights - line[0].y) < SAME_LINE * size))
            if len(near) and (near[0] < span.start or near[-1] >= span.stop):
                return False
        return True

    def largest_digit(self) -> float:
        return max((each.size for each in self.characters if each.text.isdigit()), default=0)

    def runs_on(self, span: range) -> bool:
        """Whether its last word goes on."""
        last, *after = self.characters[span.stop - 1 : span.stop + 1]
        return any(
            each.text.isalnum() and abs(each.y - last.y) < 1 and each.x < last.box.right + last.size for each in after
        )

    def paragraphs(self, parts: Sequence[Part]) -> Iterator[list[range]]:
        """Wherever these follow each other as running text: the span of each."""
        groups = "".join(f"(?P<p{at}>{_pattern(part).pattern})" for at, part in enumerate(parts))
        for found in re.finditer(f"(?={groups})", self.letters):
            spans = [range(*found.span(f"p{at}")) for at in range(len(parts))]
            if self.reads_in_order(range(spans[0].start, spans[-1].stop)):
                yield spans

    def rows(self, parts: Sequence[Part]) -> Iterator[int]:
        """Wherever these are cells of one line of a table: the place of the first."""
        for found in re.finditer(f"(?={_pattern(parts[0]).pattern})", self.letters):
            if self._cells_follow(parts, found.start(), found.start()):
                yield found.start()

    def _cells_follow(self, parts: Sequence[Part], start: int, at: int) -> bool:
        if not parts:
            return self.stands_clear(range(start, at))
        if parts[0] is ...:
            return any(self._cells_follow(parts[1:], start, later) for later in range(at, at + LONGEST_SKIP))
        found = _pattern(parts[0]).match(self.letters, at)
        if not (found and found[0]):
            return False
        first, own, span = self.characters[start], self.characters[at], range(*found.span())
        is_on_the_line = abs(own.y - first.y) < SAME_LINE * own.size
        is_further_right = at == start or own.x > self.characters[at - 1].x
        is_a_cell = is_on_the_line and is_further_right and self.reads_in_order(span) and self.stands_clear(span)
        return is_a_cell and self._cells_follow(parts[1:], start, span.stop)

    def has_a_drawing_beside(self, span: range, backdrop: Picture, scale: float) -> bool:
        """Such as a stroke that would be read as a minus sign. The edge of a panel runs all the way down."""
        first, last = self.characters[span.start], self.characters[span.stop - 1]
        around = Rect(first.x - first.size, first.y, last.box.right + first.size, first.y + first.size / 2)
        beside = backdrop[around.pixels(scale)]
        return bool((beside != beside[:1]).any())
