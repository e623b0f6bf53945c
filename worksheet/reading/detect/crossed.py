"""Headings that cross behaviors with observers, in one row or in two."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from ...common.stops import Stop
from ...common.text import fold, is_number, label_key, tidy
from ...common.wording import Answer, names_of, say
from ...record.plan import Plan
from ..files.grid import Grid
from ..sheet import Sheet
from .column_answers import as_behaviors
from .structure import filled, filled_down

ROWS_SEARCHED = 20
_NAME = r"\S+(?: \d+)?"
_SPLITS = (re.compile(rf"(.+?) ({_NAME})"), re.compile(rf"({_NAME}) (.+)"))
"""An observer's name is one word, or one and a number."""


def under_two_header_rows(grid: Grid) -> Sheet | None:
    """Where each heading of the upper row spans several of the lower, which stand again under the next."""
    for upper, (above, below) in enumerate(zip(grid.rows[:ROWS_SEARCHED], grid.rows[1:], strict=False)):
        pairs = list(zip(filled_down(above), below, strict=True))
        spanned = [(wide, own) for wide, own in pairs if wide and own and below.count(own) > 1]
        sides = [Counter(side) for side in zip(*spanned, strict=True)]
        is_crossed = bool(sides) and min(map(len, sides)) > 1 and len(sides[0]) * len(sides[1]) == len(set(spanned))
        if is_crossed and filled(above) < len(above) and not any(is_number(own) for _, own in spanned):
            headings = [
                tidy(" ".join(pair) if pair in spanned else pair[1] or own)
                for pair, own in zip(pairs, above, strict=True)
            ]
            return Sheet(grid, upper + 1, headings, list(range(upper + 2, len(grid.rows))))
    return None


def share_alike(pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> float:
    """Of the cells of these pairs of columns that both fill, leaving out those in which both have a zero."""
    cells = [(a, b) for first, second in pairs for a, b in zip(first, second, strict=False) if a and b]
    cells = [(a, b) for a, b in cells if (a, b) != ("0", "0")]
    return sum(label_key(a) == label_key(b) for a, b in cells) / max(1, len(cells))


def behaviors_in_headings(sheet: Sheet, columns: Sequence[int]) -> list[str]:
    """Of headings such as "Hits Ana", "Hits Ben", "Kicks Ana" and "Kicks Ben"."""
    for split in _SPLITS:
        pairs = {
            at: found.groups() for at in columns if (found := split.fullmatch(sheet.headings[at].replace("_", " ")))
        }
        sides = [list(dict.fromkeys(pair[side] for pair in pairs.values())) for side in (0, 1)]
        if min(map(len, sides)) > 1 and len(sides[0]) * len(sides[1]) == len(pairs) == len(columns):
            together = [[(a, b) for a, b in combinations(columns, 2) if pairs[a][at] == pairs[b][at]] for at in (0, 1)]
            alike = [share_alike([(sheet.cells(a), sheet.cells(b)) for a, b in own]) for own in together]
            return [name.strip(" :-") for name in sides[alike[1] > alike[0]]]
    return []


def behaviors_taken_for_observers(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    names = list(sheet.values.values())
    is_settled = set(map(fold, names)) <= set(map(fold, plan.data.real_observers))
    if not plan.has_sessions or plan.behaviors or is_settled:
        return
    if behaviors := behaviors_in_headings(sheet, list(sheet.values)):
        are_behaviors = say("{names} are behaviors. Then give each its own definition.", names=names_of(behaviors))
        answers = [
            Answer(
                are_behaviors, as_behaviors(plan, behaviors) | ({"data.observers": None} if plan.data.observers else {})
            ),
            Answer("Each column is another observer of one behavior.", plan.adding("real_observers", names)),
        ]
        yield Stop("columns", sheet.place(), "The headings seem to name behaviors as well as observers.", "", answers)
