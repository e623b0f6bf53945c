"""Do page 1's large figures and its verdict stand as a report sets them: whole, large, and each under its own name?"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..archive.formats import Sought, Tile
from .pdf.geometry import Rect, Shape
from .pdf.pages import Page
from .pdf.runs import Run

# In points.
SMALLEST_FIGURE, SMALLEST_VERDICT = 13, 9
MOST_LINES_OF_A_NAME = 3


def _stands_clear(run: Run, page: Page, smallest: float) -> bool:
    """In one piece, and with nothing drawn beside it that could be read as a sign or a digit."""
    is_whole = all(0 <= right - left < 1.1 * run.size for left, right in pairwise(run.lefts))
    left, bottom, right, top = run.bounds
    beside = Rect(left - run.size, bottom, right + run.size, top)
    small_shapes = (
        item for item in page.drawn if isinstance(item, Shape) and item.bounds.top - item.bounds.bottom < 1.5 * run.size
    )
    return run.size >= smallest and is_whole and not any(shape.touches(beside) for shape in small_shapes)


def _name_above(figure: Run, earlier: Sequence[Run]) -> str:
    lines = [figure]
    for run in reversed(earlier[-MOST_LINES_OF_A_NAME:]):
        is_next_above = 0 < run.bounds.bottom - lines[0].bounds.top < max(figure.size, 2 * run.size)
        if not (is_next_above and abs(run.bounds.left - figure.bounds.left) < 1):
            break
        lines.insert(0, run)
    return " ".join(run.text.strip() for run in lines[:-1]).lower()


def _shows(page: Page, tile: Tile) -> bool:
    runs = page.body_runs
    return any(
        run.text.strip() == tile.figure
        and _stands_clear(run, page, SMALLEST_FIGURE)
        and tile.name in _name_above(run, runs[:at])
        for at, run in enumerate(runs)
    )


def headline_differences(page: Page, sought: Sought) -> Iterator[str]:
    for tile in reversed(sought.tiles):
        if not _shows(page, tile):
            yield (
                f'The text of page 1 differs: it does not plainly show {tile.figure} under "{tile.name}", as the '
                f"data give."
            )
    verdicts = (run for run in page.body_runs if run.text.startswith(sought.verdict))
    if sought.verdict and not any(_stands_clear(run, page, SMALLEST_VERDICT) for run in verdicts):
        yield f'The text of page 1 differs: it does not plainly say "{sought.verdict}", as the data give.'
