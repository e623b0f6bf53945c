"""Which values in a table of ratings are its categories, where no record declares them."""

import re
from collections import Counter
from collections.abc import Iterable

from ...common.stops import MAX_CATEGORIES, too_large
from ...common.text import fold, identifier, label_key, number
from ...record.scales import Labels, is_error
from ..files.grid import Grid
from ..layouts.counts import is_number


def _is_slip(rare: str, usual: str) -> bool:
    """The same but for spacing or a full stop, or one letter off in a word long enough for that to be a slip."""
    bare, usual_bare = (
        re.sub(r"(?<=[^\W\d])[ ._-](?=[^\W\d])|(?<=[^\W\d])\.$", "", fold(each)) for each in (rare, usual)
    )
    differing = set(fold(rare).split()) ^ set(fold(usual).split())
    if bare == usual_bare:
        return True
    if bare[0] != usual_bare[0] or not all(len(word) > 4 and not any(map(str.isdigit, word)) for word in differing):
        return False
    less_one = [{text, *(text[:at] + text[at + 1 :] for at in range(len(text)))} for text in (bare, usual_bare)]
    return not less_one[0].isdisjoint(less_one[1])


def distinct_labels(cells: Iterable[str]) -> list[str]:
    """Each value once, as it was first spelled."""
    found: dict[object, str] = {}
    for text in dict.fromkeys(cells):
        if identifier(text) and not is_error(text):
            found.setdefault(label_key(text), identifier(text))
    return list(found.values())


def labels_in(cells: dict[int, list[str]], grid: Grid) -> list[str]:
    labels = distinct_labels(cell for row in zip(*cells.values(), strict=True) for cell in row)
    if len(labels) > MAX_CATEGORIES:
        raise too_large(grid.place(), f"{MAX_CATEGORIES} categories")
    # "A, B" beside A and B is two ratings in a cell. Left out of the labels, it stops as that.
    scale = Labels([[label] for label in labels])
    labels = [label for label in labels if not (scale.several(label) and any(mark in label for mark in ",;/|&+"))]
    # Likewise a rare slip for a commoner label, which would otherwise be a category of its own.
    uses: Counter[object] = Counter()
    for text, times in Counter(cell for values in cells.values() for cell in values).items():
        uses[label_key(text)] += times
    times_used = {label: uses[label_key(label)] for label in labels}
    labels = [
        label
        for label, times in times_used.items()
        if not any(3 * times <= more and _is_slip(label[:200], usual[:200]) for usual, more in times_used.items())
    ]
    return sorted(labels, key=lambda label: number(label) or 0) if all(map(is_number, labels)) else labels
