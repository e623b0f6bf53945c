"""A small PDF can hold a stream that unpacks to fill the memory. This finds one before anything is unpacked for use.

The pikepdf that Intel Macs and macOS 14 get has no limit of its own.
"""

import base64
import contextlib
import re
import zlib
from collections.abc import Iterable, Iterator

import pikepdf

from ..common.limits import MAX_TABLE_BYTES

MAX_STREAM_BYTES = 4 * MAX_TABLE_BYTES
"""Room for the largest attachment, which is the result of the largest table."""
_CHUNK = 1 << 16
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_MOST_GROWTH = {"/FlateDecode": 1032, "/LZWDecode": 3000, "/RunLengthDecode": 64, "/ASCII85Decode": 4}
_SHORT_NAMES = {"/Fl": "/FlateDecode", "/LZW": "/LZWDecode", "/RL": "/RunLengthDecode", "/A85": "/ASCII85Decode"}

if hasattr(pikepdf.settings, "set_qpdf_limits"):  # it also covers the tables that are unpacked to open a file
    pikepdf.settings.set_qpdf_limits(flate_max_memory=MAX_STREAM_BYTES, run_length_max_memory=MAX_STREAM_BYTES)


def _inflated(packed: Iterable[bytes | memoryview]) -> Iterator[bytes]:
    """A piece at a time, as far as it is sound."""
    inflater = zlib.decompressobj()
    with contextlib.suppress(zlib.error):
        for piece in packed:
            yield inflater.decompress(piece)
            if inflater.eof:
                return


def _inflates_too_far(packed: bytes | memoryview) -> bool:
    size = 0
    for piece in _inflated(packed[at : at + _CHUNK] for at in range(0, len(packed), _CHUNK)):
        if (size := size + len(piece)) > MAX_STREAM_BYTES:
            return True
    return False


def swells_as_it_opens(content: bytes) -> bool:
    """Of the bytes alone, as opening a PDF already unpacks its tables of objects."""
    return any(_inflates_too_far(memoryview(content)[found.end() :]) for found in _STREAM.finditer(content))


def _may_swell(stream: pikepdf.Stream) -> bool:
    typed = stream.get("/Filter", pikepdf.Array())
    filters = [
        _SHORT_NAMES.get(str(each), str(each)) for each in (typed if isinstance(typed, pikepdf.Array) else [typed])
    ]
    packed = stream.read_raw_bytes()
    if filters[:1] == ["/ASCII85Decode"]:
        with contextlib.suppress(ValueError):
            packed, filters = base64.a85decode(packed.strip().removesuffix(b"~>").removeprefix(b"<~")), filters[1:]
    most = len(packed)
    for name in filters:
        most *= _MOST_GROWTH.get(name, 1)
    is_measurable = filters[:1] == ["/FlateDecode"] and not any(name in _MOST_GROWTH for name in filters[1:])
    return most > MAX_STREAM_BYTES and (not is_measurable or _inflates_too_far(packed))


def has_a_swelling_stream(pdf: pikepdf.Pdf) -> bool:
    return any(isinstance(each, pikepdf.Stream) and _may_swell(each) for each in pdf.objects)
