"""Reads the objects of a PDF that anyone may have written, so that damage is told from a fault in this program."""

from typing import Any

from pypdf.generic import ArrayObject, DictionaryObject, NullObject, PdfObject, StreamObject


class Damaged(Exception):
    """An object is not of the kind that its place calls for."""


def resolved(item: Any) -> Any:
    """None for an object that is not there."""
    item = item.get_object() if isinstance(item, PdfObject) else item
    return None if isinstance(item, NullObject) else item


def _as_a(kind: type, item: Any) -> Any:
    item = resolved(item)
    if item is not None and not isinstance(item, kind):
        raise Damaged
    return item


def dictionary(item: Any) -> dict[str, Any]:
    """Empty where there is none. A stream has a dictionary's keys too."""
    return {key: resolved(value) for key, value in (_as_a(DictionaryObject, item) or {}).items()}


def array(item: Any) -> list[Any]:
    return list(map(resolved, _as_a(ArrayObject, item) or ()))


def data_of(stream: Any) -> bytes:
    if _as_a(StreamObject, stream) is None:
        raise Damaged
    return bytes(resolved(stream).get_data())


def numbers(item: Any) -> list[float]:
    """Of an array."""
    if not all(isinstance(each, int | float) for each in array(item)):
        raise Damaged
    return list(map(float, array(item)))


def contents_of(page: DictionaryObject) -> bytes:
    contents = resolved(page.get("/Contents"))
    return b"\n".join(map(data_of, [contents] if isinstance(contents, StreamObject) else array(contents)))
