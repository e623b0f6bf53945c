"""Reads the objects of a PDF that anyone may have written, so that damage is told from a fault in this program."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import pikepdf


class Damaged(Exception):
    """An object is not of the kind that its place calls for."""


def dictionary(item: object) -> pikepdf.Object:
    """Empty where there is none. A stream has a dictionary's keys too."""
    if item is None:
        return pikepdf.Dictionary()
    if not isinstance(item, pikepdf.Dictionary | pikepdf.Stream):
        raise Damaged
    return item


def array(item: object) -> list[Any]:
    if item is None:
        return []
    if not isinstance(item, pikepdf.Array):
        raise Damaged
    return list(item)


def stream(item: object) -> pikepdf.Stream:
    if not isinstance(item, pikepdf.Stream):
        raise Damaged
    return item


def numbers(items: Iterable[object], count: int | None = None) -> list[float]:
    found = []
    for item in items:
        if not isinstance(item, int | Decimal):
            raise Damaged
        found.append(float(item))
    if count not in (None, len(found)):
        raise Damaged
    return found


def content_streams(page: pikepdf.Page) -> list[bytes]:
    contents = page.obj.get("/Contents")
    return [
        stream(each).read_bytes() for each in ([contents] if isinstance(contents, pikepdf.Stream) else array(contents))
    ]


def resources_of(page: pikepdf.Page) -> pikepdf.Object:
    """pikepdf has already handed down what a page inherits."""
    return dictionary(page.obj.get("/Resources"))


def instructions_of(content: pikepdf.Object | pikepdf.Page, operators: str = "") -> list[Any]:
    try:
        return list(pikepdf.parse_content_stream(content, operators))
    except TypeError:  # its way of saying that the stream holds something that no drawing does
        raise Damaged from None
