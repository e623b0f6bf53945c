"""Lays HTML out as tagged PDF pages. WeasyPrint is slow to import and needs Pango, so it loads on first use."""

import atexit
import contextlib
import logging
import threading
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from ..archive.formats import SIGNERS
from ..archive.seal import Kind
from ..common.stops import Place, Stopped, Trouble
from ..common.text import listed
from .html import FAMILY, FONTS, asset, stylesheet
from .pango import fonts_where_pango_can_read_them, load_weasyprint

POINTS_PER_PIXEL = 0.75
_OPTIONS = {"pdf_variant": "pdf/a-3a"}
# The fonts are shared between documents, and Pango cannot share them between threads.
_LOCK = threading.Lock()


class SignOffBox(NamedTuple):
    signer: str
    page: int
    rect: list[float]


class LaidOut(NamedTuple):
    document: Any
    boxes: list[SignOffBox]


@cache
def _engine() -> tuple[Any, Any, Any, Any]:
    weasyprint = load_weasyprint()
    from weasyprint.text.fonts import FontConfiguration
    from weasyprint.urls import FatalURLFetchingError, URLFetcher, URLFetcherResponse

    class OwnFontsOnly(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            if url.removeprefix("font:") not in FONTS:
                raise FatalURLFetchingError(f"Refused to fetch {url}")
            return URLFetcherResponse(url, asset(url.removeprefix("font:")))

    fetcher, fonts = OwnFontsOnly(), FontConfiguration()
    rules = stylesheet("report.css", "font:{}".format)
    with fonts_where_pango_can_read_them():
        style = weasyprint.CSS(string=rules, url_fetcher=fetcher, font_config=fonts)
    return weasyprint, fetcher, fonts, style


class _MissingCharacters(logging.Handler):
    """WeasyPrint only logs a character that no font has, and draws a box."""

    def __init__(self) -> None:
        super().__init__()
        self.found: dict[str, None] = {}

    def emit(self, record: logging.LogRecord) -> None:
        match record.args:
            case (str(character), int(code)) if character == chr(code):
                self.found[character] = None


class Unprintable(Stopped):
    def __init__(self, characters: list[str]) -> None:
        self.characters = characters
        names = [f"U+{ord(each):04X} {unicodedata.name(each, '')}".strip() for each in characters]
        super().__init__(
            "unprintable_character",
            Place("the record or its table"),
            f"No font on this computer can print {listed(names)}.",
            "Replace it with ordinary text, or install a font that has it, such as one of the Noto fonts.",
            private=f"Look for: {' '.join(characters[:12])}",
        )


@contextlib.contextmanager
def _rendering() -> Iterator[None]:
    logger, missing = logging.getLogger("weasyprint"), _MissingCharacters()
    with _LOCK:
        logger.addHandler(missing)
        try:
            yield
        finally:
            logger.removeHandler(missing)
    if missing.found:
        raise Unprintable(list(missing.found))


def lay_out(html: str) -> LaidOut:
    with _rendering():
        weasyprint, fetcher, fonts, style = _engine()
        document = weasyprint.HTML(string=html, url_fetcher=fetcher).render(fonts, stylesheets=[style], **_OPTIONS)
    boxes = []
    for number, page in enumerate(document.pages):
        for signer in map(str.lower, SIGNERS):
            if signer in page.anchors:
                left, top, right, bottom = page.anchors[signer]
                pixels = (left, page.height - bottom, right, page.height - top)
                boxes.append(SignOffBox(signer, number, [round(POINTS_PER_PIXEL * each, 2) for each in pixels]))
    return LaidOut(document, boxes)


def written(pages: LaidOut, kind: Kind, identity: str, files: Mapping[str, bytes]) -> bytes:
    """Sealed, with the files attached. Raises Unprintable."""
    from .finishing import finish  # it needs WeasyPrint's own writer, which a browser lacks

    def finisher(_document: Any, pdf: Any) -> None:
        finish(pdf, pages.boxes, kind, identity, files)

    with _rendering():
        content = bytes(pages.document.write_pdf(finisher=finisher, **_OPTIONS))
    if not any(font.family == FAMILY for font in pages.document.fonts.values()):
        raise Trouble(
            "Pango could not read the report's own font, so no PDF was made. Set TEMP, or TMPDIR on a Mac or Linux, "
            "to a folder that you may write to and whose path has only plain English letters."
        )
    return content


# Dropping the fonts removes WeasyPrint's temporary folder.
atexit.register(_engine.cache_clear)
