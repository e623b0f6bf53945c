"""A result's figures as a workbook. Numbers are numbers, and text is never a formula."""

import io
import zipfile
from fractions import Fraction
from typing import Any

from ..common.text import visible
from ..display.export import Share, Table, sheets_of
from ..pipeline.worksheet import Worksheet
from ..version import VERSION

NARROWEST, WIDEST = 11, 40


def _tables(worksheet: Worksheet) -> dict[str, Table]:
    assert worksheet.result and worksheet.record, "a stopped worksheet has no figures"
    summary = worksheet.summary()
    about: Table = [
        ["Title", worksheet.record.heading],
        ["Report id", worksheet.report_id],
        ["Verdict", summary.verdict_in_full or "No criterion was declared."],
        ["Made by", f"aba-worksheet {VERSION}"],
        ["Empty cells", "An empty cell is a figure that is undefined or not known. It is not zero."],
    ]
    return sheets_of(worksheet.result) | {"About": about}


def _put(cell: Any, value: object) -> None:
    if isinstance(value, Share):
        value, cell.number_format = value.value, "0.0%"
    if isinstance(value, str):
        cell.value, cell.data_type = visible(value), "s"
    else:
        cell.value = float(value) if isinstance(value, Fraction) else value


def figures_workbook(worksheet: Worksheet) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = "aba-worksheet"
    for name, table in _tables(worksheet).items():
        sheet = book.create_sheet(name)
        for down, row in enumerate(table, 1):
            for across, value in enumerate(row, 1):
                _put(sheet.cell(down, across), value)
        for across, cell in enumerate(sheet[1], 1):
            cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=name != "About")
            texts = [row[across - 1] for row in table[1:] if len(row) >= across and isinstance(row[across - 1], str)]
            longest = max(map(len, [*texts, *str(cell.value).split()]))
            sheet.column_dimensions[get_column_letter(across)].width = min(WIDEST, max(NARROWEST, longest + 2))
        sheet.freeze_panes = "A2"
    book.save(out := io.BytesIO())
    return out.getvalue()


def _parts(content: bytes) -> dict[str, int]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return {each.filename: each.CRC for each in archive.infolist() if each.filename != "docProps/core.xml"}
    except zipfile.BadZipFile:
        return {}


def are_the_same_workbook(first: bytes, second: bytes) -> bool:
    """But for when they were made."""
    return _parts(first) == _parts(second)
