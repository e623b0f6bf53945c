"""xlsx, xls and ods workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from fractions import Fraction
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from ...common.sources import Source
from ...common.stops import MAX_CELLS, MAX_TABLE_BYTES, Place, Stopped, too_large
from ...common.text import fold, listed, quoted
from .grid import UNSAVED_FORMULA, Grid, TimeCell, make_grid

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FORMULA_TAG = re.compile(rb"<(\w+:)?f[ />]")
_DAMAGE = (
    CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError,
    EOFError, LookupError, OverflowError, RuntimeError, ValueError,
)  # fmt: skip


def is_workbook(source: Source) -> bool:
    return source.content.startswith((_ZIP, _OLE))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that a spreadsheet shows
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, time):
        value = datetime.combine(datetime.min, value) - datetime.min
    if isinstance(value, timedelta):
        cell = TimeCell(value)
        cell.seconds = Fraction(round(value.total_seconds() * 1000), 1000)
        return cell
    return str(value)


def _unsaved_formulas(archive: zipfile.ZipFile, sheet: str) -> Iterator[tuple[int, int]]:
    """The cells of an xlsx sheet that hold a formula and no value. calamine reads them as empty."""
    if "xl/workbook.xml" not in archive.namelist():
        return
    entry = next(
        e
        for e in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        if e.get("name") == sheet
    )
    link = next(value for name, value in entry.items() if name.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    xml = archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
    if not _FORMULA_TAG.search(xml):
        return
    from openpyxl.utils import coordinate_to_tuple

    for _, cell in ElementTree.iterparse(io.BytesIO(xml)):
        if cell.tag.endswith("}c"):
            value = cell.findtext("{*}v")
            # A formula that gave "" has a stored value, of type str.
            if cell.find("{*}f") is not None and not (value or (value == "" and cell.get("t") == "str")):
                row, column = coordinate_to_tuple(cell.attrib["r"])
                yield row - 1, column - 1
            cell.clear()


def _read_sheet(source: Source, book: CalamineWorkbook, name: str, archive: zipfile.ZipFile | None) -> Grid:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    unsaved = list(_unsaved_formulas(archive, name)) if archive else []
    corners = [corner for corner in (sheet.start, sheet.end, *unsaved) if corner]
    height, width = (max((corner[axis] + 1 for corner in corners), default=0) for axis in (0, 1))
    if height * width > MAX_CELLS:
        raise too_large(Place(source.name), f"{MAX_CELLS:,} cells in a table, counted from A1 to the last cell in use")
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    rows.extend([] for _ in range(height - len(rows)))
    for row, column in unsaved:
        rows[row].extend([""] * (width - len(rows[row])))
        rows[row][column] = UNSAVED_FORMULA
    return make_grid(source, name, rows)


def read_workbook(source: Source, sheet: str | None, option: str) -> list[Grid]:
    """The named sheet, or else every visible one."""
    place = Place(source.name, file=source.name)
    try:
        archive = zipfile.ZipFile(io.BytesIO(source.content)) if source.content.startswith(_ZIP) else None
        if archive and sum(entry.file_size for entry in archive.infolist()) > MAX_TABLE_BYTES:
            raise too_large(place, "50 MB for a workbook, unpacked")
        # zipfile stops at the size that an entry states, so a false size fails here and not in memory.
        if archive and archive.testzip():
            raise zipfile.BadZipFile
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.content))
        sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        names = [
            each.name
            for each in sheets
            if (fold(each.name) == fold(sheet) if sheet else each.visible == SheetVisibleEnum.Visible)
        ]
        if sheet and not names:
            known = f"Its sheets are {listed([quoted(each.name) for each in sheets])}."
            raise Stopped("table_unreadable", place, f"There is no sheet {quoted(sheet)}.", f"Correct {option}.", known)
        return [_read_sheet(source, book, name, archive) for name in names]
    except PasswordError:
        fix = "Save a copy without the password, in a place that is safe for client data."
        raise Stopped("table_unreadable", place, "The workbook is protected by a password.", fix) from None
    except _DAMAGE as error:
        if "limit exceeded" in str(error):
            raise too_large(place, f"{MAX_CELLS:,} cells in a table") from None
        fix = "Open it in your spreadsheet program and save it again as an Excel workbook (.xlsx)."
        raise Stopped("table_unreadable", place, "The file is damaged, or is not a workbook.", fix) from None
