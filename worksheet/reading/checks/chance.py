"""Patterns in a column of cells, and how often chance alone would make them."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from ...common.text import number

RARELY = 1 / 500
"""A pattern raises a doubt only if honest ratings would show it less often than this, so clean tables pass."""
FEWEST_TO_COUNT_UP = 4
MOST_COMPARED = 2_000


def counts_up(cells: Sequence[str], fewest: int = FEWEST_TO_COUNT_UP) -> bool:
    """In equal steps, as ids run and ratings do not."""
    cells = cells[:MOST_COMPARED]
    if not len(set(cells)) == len(cells) >= max(fewest, 2):
        return False
    numbers = [value for cell in cells if (value := number(cell)) is not None]
    if len(numbers) < len(cells) or not all(earlier < later for earlier, later in pairwise(numbers)):
        return False
    return len({later - earlier for earlier, later in pairwise(numbers)}) == 1


def counts_up_again_and_again(cells: Sequence[str]) -> bool:
    """1, 2, 3, 1, 2, 3, or 1, 1, 2, 2."""
    numbers = [number(cell) for cell, _ in groupby(cells[:MOST_COMPARED])]
    if len(set(numbers)) < 2 or numbers[0] not in (0, 1) or None in numbers:
        return False
    goes_on = all(later in (numbers[0], (earlier or 0) + 1) for earlier, later in pairwise(numbers))
    lengths = {len(list(run)) for _, run in groupby(cells[:MOST_COMPARED])}
    return goes_on and len(lengths) == 1 and chance_of_order(cells[:MOST_COMPARED]) < RARELY


def chance_of_order(cells: Sequence[str]) -> float:
    """That these cells, shuffled, would come out in one given order."""
    return math.exp(sum(math.lgamma(times + 1) for times in Counter(cells).values()) - math.lgamma(len(cells) + 1))


def has_unlikely_runs(cells: Sequence[str]) -> bool:
    """Each value stands in one unbroken run."""
    values = len(set(cells))
    if not (all(cells) and 1 < values < len(cells) and sum(1 for _ in groupby(cells)) == values):
        return False
    return chance_of_order(cells) * math.factorial(min(values, 100)) < RARELY


def _likeness(first: str, second: str) -> float:
    """Amounts can be nearly the same, and codes cannot."""
    if first == second:
        return 1
    low, high = sorted((_amount(first), _amount(second)))
    return (low / high) ** 2 if low > 0 else 0


def _amount(text: str) -> float:
    parts = [number(part) for part in text.split(":")]
    return 0 if None in parts else sum(float(part or 0) * 60**at for at, part in enumerate(reversed(parts)))


def beyond_chance(pairs: Sequence[tuple[str, str]]) -> float | None:
    """How far two records go from chance to full agreement, from 0 to 1. None where they could not show it."""
    pairs = pairs[:MOST_COMPARED]
    firsts, seconds = (Counter(pair[side] for pair in pairs).most_common(20) for side in (0, 1))
    weights = [(times * other, _likeness(a, b)) for a, times in firsts for b, other in seconds]
    expected = sum(weight * alike for weight, alike in weights) / sum(weight for weight, _ in weights) if pairs else 1
    if expected > 0.99:
        return None
    observed = sum(times * _likeness(*pair) for pair, times in Counter(pairs).items()) / len(pairs)
    return (observed - expected) / (1 - expected)


def goes_with(cells: Sequence[str], others: Sequence[str]) -> bool:
    """Whether the others can mostly be told from these, as from an observer's ratings in codes of their own."""
    pairs = Counter((cell, other) for cell, other in zip(cells[:MOST_COMPARED], others, strict=False) if cell and other)
    told = {cell: times for (cell, _), times in reversed(pairs.most_common())}
    anyway = max(Counter(other for _, other in pairs.elements()).values(), default=0)
    return 2 * len(told) <= pairs.total() and 2 * (sum(told.values()) - anyway) > pairs.total() - anyway > 0
