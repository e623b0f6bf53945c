"""xlsx, xls and ods workbooks. Each format's library is slow to import, so it loads on first use."""

import io
import struct
import zipfile
import zlib
from dataclasses import replace

from ...common.limits import MAX_TABLE_BYTES
from ...common.sources import Source
from ...common.stops import Place, Stopped, too_large
from .book import Tab
from .grid import Grid

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
# The libraries do not wrap what a damaged file makes them raise. XML parsers raise SyntaxError.
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, struct.error, SyntaxError,
    AttributeError, EOFError, LookupError, OSError, OverflowError, RuntimeError, TypeError, ValueError,
)  # fmt: skip
_SAVE_AGAIN = 'Open it in your spreadsheet program and save it again as an "Excel Workbook (.xlsx)", with no password.'


def is_workbook(source: Source) -> bool:
    return source.content.startswith((_ZIP, _OLE))


def _tabs(content: bytes, place: Place) -> list[Tab]:
    if content.startswith(_OLE):
        if _ENCRYPTED in content:
            advice = "Save a copy without the password, in a place that is safe for client data."
            raise Stopped("table_unreadable", place, "The workbook is protected by a password.", advice)
        from . import xls

        return xls.tabs(content)
    archive = zipfile.ZipFile(io.BytesIO(content))
    # zipfile stops at the size that an entry states, so a false size cannot fill the memory.
    if sum(entry.file_size for entry in archive.infolist()) > MAX_TABLE_BYTES:
        raise too_large(place, "50 MB for a workbook, unpacked")
    if "content.xml" in archive.namelist():
        from . import ods

        return ods.tabs(content, place)
    from . import xlsx

    return xlsx.tabs(content)


def read_workbook(source: Source) -> list[Grid]:
    place = Place(source.name, file=source.name)
    try:
        tabs = [(tab, tab.read()) for tab in _tabs(source.content, place)]
    except _DAMAGE:
        tabs = []
    if not tabs:
        problem = "The file is damaged, or is not a kind of workbook that can be read."
        raise Stopped("table_unreadable", place, problem, _SAVE_AGAIN)
    return [replace(cells.grid(source, tab.name), is_visible=tab.is_visible) for tab, cells in tabs]
