"""Excel workbooks (.xlsx).

openpyxl's public readers either fill every cell up to the last one or leave out what is hidden and merged. So this
uses the parser beneath them, and pyproject.toml holds openpyxl to the one minor release.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Mapping
from datetime import datetime
from functools import cache, partial
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from ...common.cells import UNSAVED_FORMULA
from ...common.limits import MAX_COLUMNS
from .book import Tab, date_text, excel_number_text
from .grid import Cells


class _StoredValues(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        cell["is_formula"] = element.find(FORMULA_TAG) is not None
        # A formula that gave "" has a stored value, of type str.
        gave_nothing = element.get("t") == "str" and element.find(VALUE_TAG) is not None
        if cell["value"] is None and cell["is_formula"] and not gave_nothing:
            cell["value"] = UNSAVED_FORMULA
        return cell


def _text(value: object, number_format: str, is_1904: bool) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return excel_number_text(value, number_format, is_1904)
    return date_text(value) if isinstance(value, datetime) else unescape(str(value)).strip()


def _is_hidden(dimensions: Mapping[str, str]) -> bool:
    return dimensions.get("hidden") in ("1", "true")


def _read(sheet: Any, awaits_calculation: bool) -> Cells:
    cells, is_1904 = Cells(), sheet.parent.epoch == MAC_EPOCH

    @cache
    def style(style_id: int) -> tuple[str, bool]:
        styled = ReadOnlyCell(sheet, 1, 1, None, style_id=style_id)
        return (styled.number_format, bool(styled.font.strike)) if style_id else ("General", False)

    formulas = []
    with sheet._get_source() as xml, warnings.catch_warnings(action="ignore"):
        parser: Any = _StoredValues(xml, sheet._shared_strings, data_only=True)
        for cell in (cell for _, row in parser.parse() for cell in row if cell["value"] is not None):
            spot, (number_format, is_struck) = (cell["row"] - 1, cell["column"] - 1), style(cell["style_id"])
            cells.put(spot, _text(cell["value"], number_format, is_1904), is_struck)
            if cell["is_formula"]:
                formulas.append((spot, cell["value"]))
    # A program that cannot calculate stores 0 for every formula, and asks for them to be worked out on opening.
    if awaits_calculation and all(value == 0 for _, value in formulas):
        cells.texts |= {spot: UNSAVED_FORMULA for spot, _ in formulas}
    formatting = cells.formatting
    formatting.hidden_rows = {
        int(row) - 1 for row, dimensions in parser.row_dimensions.items() if _is_hidden(dimensions)
    }
    for dimensions in filter(_is_hidden, parser.column_dimensions.values()):
        formatting.hidden_columns.update(range(int(dimensions["min"]) - 1, min(int(dimensions["max"]), MAX_COLUMNS)))
    for each in parser.merged_cells.mergeCell if parser.merged_cells else ():
        formatting.merged.append(((each.min_row - 1, each.min_col - 1), (each.max_row - 1, each.max_col - 1)))
    return cells


def _awaits_calculation(content: bytes) -> bool:
    """openpyxl gives this setting a default of its own, so it is read from the file."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    books = (name for name in archive.namelist() if name.endswith("workbook.xml"))
    return any(re.search(rb'fullCalcOnLoad="(1|true)"', archive.read(name)) for name in books)


def tabs(content: bytes) -> list[Tab]:
    with warnings.catch_warnings(action="ignore"):  # about features that it would not keep on saving
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    read = partial(_read, awaits_calculation=_awaits_calculation(content))
    return [Tab(sheet.title, sheet.sheet_state == "visible", partial(read, sheet)) for sheet in book.worksheets]
