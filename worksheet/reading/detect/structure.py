"""Patterns in a column of cells, and how often chance alone would make them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from ...common.text import number
from ...record.scales import Duration, Problem

RARELY = 1 / 500
"""A pattern raises a doubt only if honest ratings would show it less often than this, so clean tables pass."""
FEWEST_TO_COUNT_UP = 4
PROSE_WORDS = 3


def filled(cells: Iterable[str]) -> int:
    return sum(map(bool, cells))


def counts_up(cells: Sequence[str]) -> bool:
    """One up from each to the next, as ids run and ratings do not."""
    steps_of_one = (a is not None and b == a + 1 for a, b in pairwise(map(number, cells)))
    return len(cells) >= FEWEST_TO_COUNT_UP and all(steps_of_one)


def counts_up_again_and_again(cells: Sequence[str]) -> bool:
    """1, 2, 3, 1, 2, 3."""
    period = len(set(cells))
    start = number(cells[0])
    if start not in (0, 1) or period < 2 or len(cells) < 2 * period:
        return False
    return all(number(cell) == start + at % period for at, cell in enumerate(cells)) and chance_of_order(cells) < RARELY


def is_in_runs(cells: Sequence[str]) -> bool:
    """Each value stands in one unbroken run."""
    return sum(1 for _ in groupby(cells)) == len(set(cells))


def chance_of_order(cells: Sequence[str]) -> float:
    """That these cells, shuffled, would come out in one given order."""
    return math.exp(sum(math.lgamma(times + 1) for times in Counter(cells).values()) - math.lgamma(len(cells) + 1))


def has_unlikely_runs(cells: Sequence[str]) -> bool:
    values = len(set(cells))
    if not (all(cells) and 1 < values < len(cells) and is_in_runs(cells)):
        return False
    orders_in_runs = math.factorial(min(values, 100))
    return chance_of_order(cells) * orders_in_runs < RARELY


def filled_down(cells: Sequence[str]) -> list[str]:
    texts, above = [], ""
    for cell in cells:
        above = cell or above
        texts.append(above)
    return texts


def is_prose(cells: Sequence[str]) -> bool:
    """Whether most of what the column holds is a few words or more."""
    texts = list(filter(None, cells))
    return 2 * sum(len(text.split()) >= PROSE_WORDS for text in texts) > len(texts)


def is_figure(text: str) -> bool:
    """A number or a time."""
    return not isinstance(Duration("m:ss").read(text), Problem)
