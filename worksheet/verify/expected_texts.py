"""The texts of a report's HTML that hold figures, each with where the layout must put it."""

import re
import unicodedata
from dataclasses import dataclass
from html.parser import HTMLParser

DIGIT = re.compile(r"\d", re.ASCII)
_INLINE = {"b", "sub", "span", "i"}
_NOT_DRAWN = {"head", "title", "footer"}


@dataclass
class Expected:
    """Figures that stand together in a line of text, a table's cell, or a chart."""

    text: str
    band: int
    """Bands go down the page: a paragraph, or a row of a table."""
    cell: int
    """Cells go across a band."""
    is_in_order: bool
    """Not in a plot, nor beside a script that runs from right to left."""
    headings: str
    """Those of its table, which are drawn again at the top of a page."""


class _Texts(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[Expected] = []
        self._open: list[tuple[str, list[str]]] = []
        self._text = self._headings = ""
        self._band = self._cell = 0

    def _is_row(self, at: int) -> bool:
        tag, classes = self._open[at]
        return tag == "tr" or "row" in classes

    def _end_text(self) -> None:
        tags = [tag for tag, _ in self._open]
        text, self._text = self._text, ""
        if "thead" in tags:
            self._headings += f" {text}"
        if DIGIT.search(text) and _NOT_DRAWN.isdisjoint(tags):
            is_plot = any("plot" in classes for _, classes in self._open)
            headings = self._headings if "tbody" in tags else ""
            self.found.append(Expected(text, self._band, self._cell, not (is_plot or runs_leftward(text)), headings))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _INLINE:
            return
        self._end_text()
        if tag in ("br", "meta", "link"):
            return
        rows = [at for at in range(len(self._open)) if self._is_row(at)]
        if not rows and not any(each == "svg" for each, _ in self._open):
            self._band += 1
        elif rows and rows[0] == len(self._open) - 1:
            self._cell += 1
        if tag == "table":
            self._headings = ""
        self._open.append((tag, (dict(attrs).get("class") or "").split()))

    def handle_endtag(self, tag: str) -> None:
        if tag not in _INLINE:
            self._end_text()
            self._open.pop()

    def handle_data(self, data: str) -> None:
        self._text += data


def runs_leftward(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)


def expected_texts(html: str) -> list[Expected]:
    texts = _Texts()
    texts.feed(html)
    return texts.found
