"""The lines of tables that formats 2 and 3 both have."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ..common.text import shorten, tidy
from ..methods.ioa.result import Series
from .claims import Claim, Part, any_of
from .digits import Digits

MOST_BARS = 12
ALWAYS_FITS = 8
"""Of the characters of a label beside a bar."""
A_FIGURE = re.compile(r"▼?(\d+\.\d+%|undefined|–)(\[.{1,12}?\])?")


def mean_cell(mean: str) -> re.Pattern[str]:
    """With the other way to count, which may follow it in brackets."""
    return re.compile(rf"{any_of([mean]).pattern}(\[.{{1,12}}?\])?")


def categories(result: Any, show: Digits) -> Iterator[Claim]:
    """Each beside its share, in page 1's chart."""
    shares = result.categories
    if len(shares) > MOST_BARS:
        shares = sorted(shares, key=lambda each: -each.proportion)[: MOST_BARS - 1]
    for each in shares:
        label = tidy(each.label)  # which is cut in its middle where it does not fit
        cuts = [
            f"{label[: kept - kept // 3]}…{label[len(label) - kept // 3 :]}" for kept in range(ALWAYS_FITS, len(label))
        ]
        share = show.percent(each.proportion)
        yield Claim(f"{shorten(each.label)}: {share} of the ratings", [any_of([label, *cuts]), share])


def behavior(names: Sequence[str], series: Series, mean: str, standing: str) -> Claim:
    """In the table of a study's behaviors."""
    leading: list[Part] = [*(shorten(name, 40) for name in names), ..., series.index.title]
    parts: list[Part] = [*leading, mean_cell(mean)]
    parts += [..., standing] if standing else []
    return Claim(f"{shorten(series.name)}: {mean} {standing}".strip(), parts, [*leading, A_FIGURE])


def second_observers(series: Series, show: Digits, low: str) -> Iterator[Claim]:
    """`low` is the mark before a mean below the criterion."""
    for each in series.observers:
        mean = low * show.is_below_the_criterion(each.mean) + show.percent(each.mean)
        yield Claim(f"{shorten(series.name)}, checked by {each.name}: {mean}", [each.name, mean_cell(mean)])
