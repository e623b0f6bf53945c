"""Excel 97 to 2003 workbooks (.xls)."""

import io
from functools import partial
from typing import Any

import xlrd

from .book import Tab, excel_number_text
from .grid import Cells


def _text(book: Any, cell: Any) -> str:
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        number_format = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or "General"
        return excel_number_text(cell.value, number_format, is_1904=book.datemode == 1)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[cell.value])
    return str(cell.value).strip()


def _read(book: Any, sheet: Any) -> Cells:
    cells = Cells()
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            if text := _text(book, cell):
                cells.put((row, column), text, book.font_list[book.xf_list[cell.xf_index].font_index].struck_out)
    formatting = cells.formatting
    formatting.hidden_rows = {row for row, info in sheet.rowinfo_map.items() if info.hidden}
    formatting.hidden_columns = {column for column, info in sheet.colinfo_map.items() if info.hidden}
    formatting.merged = [((top, left), (below - 1, beyond - 1)) for top, below, left, beyond in sheet.merged_cells]
    return cells


def tabs(content: bytes) -> list[Tab]:
    try:
        book = xlrd.open_workbook(file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError, AssertionError) as error:
        raise ValueError from error
    return [Tab(sheet.name, sheet.visibility == 0, partial(_read, book, sheet)) for sheet in book.sheets()]
