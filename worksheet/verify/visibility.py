"""Can a reader see the text that the page holds? The seal has no say in this."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..common.text import listed, quoted
from .pdf.fonts import UNKNOWN
from .pdf.geometry import Colour, Rect, Shape
from .pdf.pages import Page
from .pdf.runs import Item, Run

WHITE = (1.0, 1.0, 1.0)
SMALLEST_TYPE = 5
"""In points. A report's smallest is a subscript of about 6."""
LEAST_CONTRAST = 0.45
"""In lightness from 0 to 1. A report's faintest text has 0.6."""
FAINT = 0.15
"""A shape that differs this little from the paper cannot change how text on it reads."""
MOST_CORNERS = 6
LARGEST_MARKER = 9
"""In points."""
BANDS = 80
EDGE = 0.12
"""In ems. What only grazes the text's box touches no ink."""


def _contrast(first: Colour | None, second: Colour | None) -> float | None:
    if first is None or second is None:
        return None
    lightness = [
        sum(weight * min(1, max(0, part)) for weight, part in zip((0.3, 0.59, 0.11), colour, strict=True))
        for colour in (first, second)
    ]
    return abs(lightness[0] - lightness[1])


def _core(run: Run) -> Rect:
    inset = min(EDGE * run.size, (run.bounds.right - run.bounds.left) / 3, (run.bounds.top - run.bounds.bottom) / 3)
    return run.bounds.grown(-inset)


def _why_unseen(run: Run, below: Iterable[Item], above: Iterable[Item]) -> str | None:
    core = _core(run)
    if any(item.touches(core) if isinstance(item, Shape) else _core(item).meets(core) for item in above):
        return "is painted over"
    if not (run.clip.is_exact and run.clip.bounds.holds(core)):
        return "is cut off, or off the page"
    if run.size < SMALLEST_TYPE or run.is_distorted:
        return "is too small or too distorted to read"
    paper: Colour | None = WHITE
    is_even = True
    for item in below:
        if isinstance(item, Run):
            is_even &= item.is_genuine or not _core(item).meets(core)
        elif item.fills_all_of(core):
            paper, is_even = item.colour, True
        elif item.touches(core):
            contrast = _contrast(item.colour, paper)
            is_even &= contrast is not None and contrast <= FAINT
    if (_contrast(run.colour, paper) or 0) < LEAST_CONTRAST:
        return "cannot be seen against its background"
    return None if is_even else "has other marks running through it"


def unseen_text(page: Page) -> Iterator[tuple[str, str]]:
    """Each piece of the report's own text that a reader would not see as it is, with the reason."""
    # Only items on the same lines can meet, so each is filed under the bands of the page that it spans.
    bands: defaultdict[int, list[int]] = defaultdict(list)
    for index, item in enumerate(page.drawn):
        for band in _bands(item.bounds, page):
            bands[band].append(index)
    for index, run in enumerate(page.drawn):
        if isinstance(run, Run) and run.is_genuine:
            near = sorted({other for band in _bands(run.bounds, page) for other in bands[band]})
            near = [other for other in near if page.drawn[other].bounds.meets(run.bounds)]
            below, above = (
                [page.drawn[at] for at in near if at < index],
                [page.drawn[at] for at in near if at > index],
            )
            if reason := _why_unseen(run, below, above):
                yield run.text.strip(), reason


def _bands(bounds: Rect, page: Page) -> range:
    height = max(page.frame.top - page.frame.bottom, 1)
    first, last = (min(1, max(0, (y - page.frame.bottom) / height)) for y in (bounds.bottom, bounds.top))
    return range(int(first * BANDS), int(last * BANDS) + 1)


def _is_a_drawing(shape: Shape) -> bool:
    """A report paints boxes, lines and a chart's small markers. Anything else could be letters or a picture of them."""
    curved = (Rect.around(outline) for outline in shape.outlines if shape.is_filled and len(outline) > MOST_CORNERS)
    return shape.colour is None or any(rect.top - rect.bottom > LARGEST_MARKER for rect in curved)


def visibility_differences(pages: Sequence[Page], has_other_scripts: bool) -> Iterator[str]:
    """Only where the user's text has other scripts does a report use another font, or draw a glyph as a picture."""
    for number, page in enumerate(pages, 1):
        by_reason: defaultdict[str, list[str]] = defaultdict(list)
        for text, reason in unseen_text(page):
            by_reason[reason].append(quoted(text))
        for reason, texts in by_reason.items():
            yield f"On page {number}, text {reason}: {listed(texts, 4)}."
        foreign = [run.text for run in page.runs if not run.is_genuine]
        if forged := [text for text in foreign if not has_other_scripts or re.search(f"[0-9{UNKNOWN}]", text)]:
            yield (
                f"On page {number}, the text differs: some is not in the report's own type, such as "
                f"{quoted(forged[0])}."
            )
        if not has_other_scripts and any(_is_a_drawing(item) for item in page.drawn if isinstance(item, Shape)):
            yield f"Page {number} has a picture or a drawing of a kind that no report has."
