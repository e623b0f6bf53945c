"""Looks at a page as a viewer draws it. A font in an added mark can paint far from where it claims to."""

import io
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import pikepdf

from ..archive.pdf_objects import Damaged
from .pdf.geometry import Rect
from .sign_off import OVERHANG

_PDFIUM_LOCK = threading.Lock()  # pdfium is not safe across threads
NOTICEABLE = 48
"""Of 255 shades of grey."""
LARGEST_PAGE = 900
"""In points, each way. A report's is letter or A4."""


@contextmanager
def viewed(content: bytes, index: int) -> Iterator[Any]:
    import pypdfium2  # only a page that was added to needs it

    try:
        with _PDFIUM_LOCK, pypdfium2.PdfDocument(content) as document:
            yield document[index]
    except pypdfium2.PdfiumError as error:
        raise Damaged from error


def _shades(content: bytes, index: int) -> Any:
    """A picture with a pixel for each point, upside down, so that both count from the same corner."""
    from PIL import ImageOps

    with viewed(content, index) as page:
        if max(page.get_size()) > LARGEST_PAGE:
            raise Damaged
        page.set_rotation(0)
        return ImageOps.flip(page.render().to_pil().convert("L"))


def _area(rect: Rect) -> tuple[int, int, int, int]:
    return round(rect.left), round(rect.bottom), round(rect.right), round(rect.top)


def shows_more_outside(content: bytes, index: int, as_made: bytes, boxes: Sequence[Rect]) -> bool:
    """Whether the page looks unlike its own drawing, `as_made`, beyond the boxes and ink beside them."""
    from PIL import ImageChops

    with pikepdf.open(io.BytesIO(content)) as pdf:
        page = pdf.pages[index].obj
        page.Contents, page.Annots = pdf.make_stream(as_made), pikepdf.Array()
        pdf.save(bare := io.BytesIO())
    before, now = _shades(bare.getvalue(), index), _shades(content, index)
    changed = ImageChops.difference(before, now).point(lambda shades: 255 * (shades > NOTICEABLE))
    blank = before.point(lambda shade: 255 * (shade > 255 - NOTICEABLE))
    for box in boxes:
        beside = _area(box.grown(OVERHANG + 1))
        changed.paste(0, beside, mask=blank.crop(beside))
        changed.paste(0, _area(box.grown(2)))
    return changed.getbbox() is not None
