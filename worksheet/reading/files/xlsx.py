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
from functools import partial
from typing import Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from ...common.cells import UNSAVED_FORMULA
from ...common.limits import MAX_COLUMNS
from .book import Tab, date_text, excel_number_text
from .grid import Cells, Spot


class _Cell(NamedTuple):
    text: str
    is_struck: bool
    is_formula: bool
    is_zero: bool


class _StoredValues(WorkSheetParser):
    """Gives each cell's column and what it holds. Most repeat an earlier cell, so each is worked out once."""

    col_counter: int

    def __init__(self, xml: Any, sheet: Any) -> None:
        super().__init__(xml, sheet._shared_strings, data_only=True)
        self._sheet, self._known = sheet, dict[tuple[object, ...], _Cell]()

    def _worked_out(self, element: Any) -> _Cell:
        cell, is_formula = super().parse_cell(element), element.find(FORMULA_TAG) is not None
        styled = ReadOnlyCell(self._sheet, 1, 1, None, style_id=cell["style_id"]) if cell["style_id"] else None
        if cell["value"] is None:
            # A formula that gave "" has a stored value, of type str.
            is_unsaved = is_formula and not (element.get("t") == "str" and element.find(VALUE_TAG) is not None)
            return _Cell(UNSAVED_FORMULA if is_unsaved else "", False, is_unsaved, False)
        number_format, is_struck = (styled.number_format, bool(styled.font.strike)) if styled else ("General", False)
        text = _text(cell["value"], number_format, self._sheet.parent.epoch == MAC_EPOCH)
        return _Cell(text, is_struck, is_formula, cell["value"] == 0)

    def parse_cell(self, element: Any) -> Any:
        letters = element.get("r", "").rstrip("0123456789")
        column = column_index_from_string(letters) if letters else self.col_counter + 1
        content = (element.get("t"), element.get("s"), *[each.tag for each in element], *element.itertext())
        if content not in self._known:
            self._known[content] = self._worked_out(element)
        self.col_counter = column
        return column, self._known[content]


def _text(value: object, number_format: str, is_1904: bool) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return excel_number_text(value, number_format, is_1904)
    return date_text(value) if isinstance(value, datetime) else unescape(str(value)).strip()


def _is_hidden(dimensions: Mapping[str, str]) -> bool:
    return dimensions.get("hidden") in ("1", "true")


def _read(sheet: Any, awaits_calculation: bool) -> Cells:
    cells, formulas = Cells(), dict[Spot, _Cell]()
    with sheet._get_source() as xml, warnings.catch_warnings(action="ignore"):
        parser: Any = _StoredValues(xml, sheet)
        for row, of_the_row in parser.parse():
            for column, cell in of_the_row:
                cells.put((row - 1, column - 1), cell.text, cell.is_struck)
                if cell.is_formula:
                    formulas[row - 1, column - 1] = cell
    # A program that cannot calculate stores 0 for every formula, and asks for them to be worked out on opening.
    if awaits_calculation and all(cell.is_zero for cell in formulas.values()):
        cells.texts |= dict.fromkeys(formulas, UNSAVED_FORMULA)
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
