"""Is every figure on the pages the one that the attachments give, in its place?

The page is filled in again as HTML, which needs no layout engine, and only its figures are compared. So neither the
wording nor this computer's fonts matter. Only the release that made a report knows which figures it prints.
"""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, pairwise
from typing import NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError

from ..archive.seal import RESULT_FILE
from ..archive.stored import Stored, as_typed_text, keys_as_printed, stored_output
from ..common.rounding import decimal
from ..common.text import shorten
from ..reading.account import Reading
from ..record.document import Document
from ..record.validation import validate
from ..render.documents import digests_of
from ..render.html import report_html
from .expected_texts import DIGIT, Expected, expected_texts, runs_leftward
from .filed import Filed
from .pdf.pages import Page
from .pdf.runs import Run, joint
from .recalculation import as_worksheet

_FIGURE = re.compile(r"[-.]?\d+(?:[.,/]\d+)*%?", re.ASCII)
_GOES_ON = re.compile(r"[.,/]?\d|%", re.ASCII)
_TEN_DECIMALS = re.compile(r"(?<![\d.])-?\d+\.\d{10}(?!\d)", re.ASCII)
_LINE = 4
"""Points within which two figures stand on one line."""


class _Spot(NamedTuple):
    page: int
    down: float
    across: float


class _Reader:
    """Goes through the pages' text, a figure at a time."""

    def __init__(self, pages: Sequence[Page]) -> None:
        parts: list[str] = []
        self._starts: list[int] = []
        self._runs: list[tuple[int, Run]] = []
        length = 0
        for number, page in enumerate(pages, 1):
            for last, run in pairwise([None, *page.body_runs]):
                assert run is not None
                between = joint(last, run) if last else "\n"
                parts.append(between + run.text)
                self._starts.append(length + len(between))
                self._runs.append((number, run))
                length += len(parts[-1])
        self._text = "".join(parts)
        self.at = 0
        self.spot = _Spot(1, 0, 0)

    def _spot(self, at: int) -> _Spot:
        index = bisect_right(self._starts, at) - 1
        page, run = self._runs[index]
        return _Spot(page, -run.bounds.bottom, run.lefts[min(at - self._starts[index], len(run.lefts) - 1)])

    def upcoming(self) -> tuple[str, int] | None:
        """The next figure, as far as its line goes, and its page."""
        found = _FIGURE.search(self._text, self.at)
        return (found[0], self._spot(found.start()).page) if found else None

    def take(self, figure: str) -> bool:
        """Moves past the figure, if it is the next. It may be broken at the end of a line."""
        digit = DIGIT.search(self._text, self.at)
        if digit is None:
            return False
        sign, at = figure[0] if figure[0] in "-." else "", digit.start()
        before = self._text[max(self.at, at - 2) : at]
        if (not before.rstrip("\n").endswith(sign)) if sign else before.endswith(("-", ".")):
            return False
        start = self._spot(at)
        for character in figure.removeprefix(sign):
            if self._text.startswith("\n", at) and self._is_a_line_break(at):
                at += 1
            if not self._text.startswith(character, at):
                return False
            at += 1
        if _GOES_ON.match(self._text, at):
            return False
        self.at, self.spot = at, start
        return True

    def _is_a_line_break(self, at: int) -> bool:
        end, start = self._spot(at - 1), self._spot(at + 1)
        is_on_the_next_line = _LINE < start.down - end.down < 8 * _LINE
        return start.page > end.page or (is_on_the_next_line and start.across <= end.across + _LINE)

    def take_all(self, text: str) -> list[tuple[str, _Spot]] | str:
        """Each of the text's figures with its place, or else the first that is not there."""
        if runs_leftward(text):
            return self._take_in_any_order(text)
        taken = []
        for figure in _FIGURE.findall(text):
            if not self.take(figure):
                return str(figure)
            taken.append((figure, self.spot))
        return taken

    def _take_in_any_order(self, text: str) -> list[tuple[str, _Spot]] | str:
        wanted = DIGIT.findall(text)
        found = list(islice(DIGIT.finditer(self._text, self.at), len(wanted)))
        if sorted(each[0] for each in found) != sorted(wanted):
            return shorten(text)
        self.at, self.spot = found[-1].end(), self._spot(found[0].start())
        return [(shorten(text), self.spot)]

    def take_below_headings(self, expected: Expected) -> list[tuple[str, _Spot]] | str:
        start, upcoming = (self.at, self.spot), self.upcoming()
        if upcoming and upcoming[1] > self.spot.page and DIGIT.search(expected.headings):
            if not isinstance(self.take_all(expected.headings), str) and not isinstance(
                taken := self.take_all(expected.text), str
            ):
                return taken
            self.at, self.spot = start
        return self.take_all(expected.text)


class _Order:
    """Holds each figure to its place: below the bands before it, right of the cells before it, and after its line."""

    def __init__(self) -> None:
        self._last: Expected | None = None
        self._above = self._lowest = self._previous = _Spot(0, 0, 0)
        self._left = self._rightmost = -math.inf

    def admits(self, expected: Expected, spot: _Spot) -> bool:
        last, self._last = self._last, expected
        is_new_band = last is None or expected.band != last.band
        is_new_cell = is_new_band or (last is not None and expected.cell != last.cell)
        if is_new_band:
            self._above, self._rightmost = self._lowest, -math.inf
        if is_new_cell:
            self._left = self._rightmost
        previous, self._previous = self._previous, spot
        self._lowest, self._rightmost = max(self._lowest, spot), max(self._rightmost, spot.across)
        if not (_is_below(spot, self._above) and spot.across > self._left):
            return False
        if is_new_cell or not (expected.is_in_order and last and last.is_in_order):
            return True
        return _is_below(spot, previous) or (not _is_below(previous, spot) and spot.across > previous.across)


def _is_below(spot: _Spot, other: _Spot) -> bool:
    return (spot.page, spot.down) > (other.page, other.down + _LINE)


def _filled_in_again(filed: Filed, again: Stored) -> str | None:
    stored = stored_output(filed.attachments)
    document = Document(RESULT_FILE, as_typed_text(again.record.as_typed()) | keys_as_printed(filed.attachments))
    record, faults = validate(type(again.record), document)
    try:
        readings = TypeAdapter(list[Reading]).validate_python(stored.get("readings"))
    except ValidationError:
        return None
    if faults or len(getattr(record, "scenarios", ())) != len(again.observations.what_ifs):
        return None
    worksheet = replace(as_worksheet(again), record=record, readings=readings, files=filed.canonical)
    if "what_was_read" in stored:  # release 1.1.0 did not print it
        worksheet.say_what_was_read()
        worksheet.adjustments = list(map(str, stored.get("adjustments", ())))
    return report_html(worksheet, attached=digests_of(filed.attachments))


def every_figure_differences(filed: Filed, again: Stored) -> Iterator[str]:
    html = _filled_in_again(filed, again)
    if html is None:
        yield "The attached result does not say how the files were read, as a report's does."
        return
    reader, order = _Reader(filed.pages), _Order()
    for expected in expected_texts(html):
        taken = reader.take_below_headings(expected)
        if isinstance(taken, str):
            shown, page = reader.upcoming() or ("nothing", len(filed.pages))
            yield f"The text of page {page} differs: it shows {shorten(shown)} where the data give {shorten(taken)}."
            return
        for figure, spot in taken:
            if not order.admits(expected, spot):
                yield f"The text of page {spot.page} differs: a figure was moved, at or before {shorten(figure)}."
                return
    if extra := reader.upcoming():
        yield f"The text of page {extra[1]} differs: it shows {shorten(extra[0])}, which the data do not give."


def _fractions(value: object) -> Iterator[Fraction]:
    if isinstance(value, Fraction):
        yield value
    elif isinstance(value, BaseModel | dict):
        yield from (
            each for _, inner in (value.items() if isinstance(value, dict) else value) for each in _fractions(inner)
        )
    elif isinstance(value, list | tuple):
        yield from (each for inner in value for each in _fractions(inner))


def foreign_decimals(filed: Filed, again: Stored) -> Iterator[str]:
    """For a report of an earlier release: each figure with ten decimals has to be one of the result's."""
    own = {decimal(value, 10) for value in set(_fractions(again.result))}
    typed = b" ".join(filed.attachments.values())
    for number, page in enumerate(filed.pages, 1):
        for figure in _TEN_DECIMALS.findall(page.body):
            if figure not in own and figure.encode() not in typed:
                yield f"The text of page {number} differs: it shows {figure}, which the data do not give."
                return
