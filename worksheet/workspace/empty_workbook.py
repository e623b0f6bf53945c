"""The workbook into which observers type, as a record's layout calls for it."""

import io

from ..common.limits import MAX_CATEGORIES
from ..record.base import Record
from ..record.fields import PLACEHOLDER
from ..record.scales import Count
from ..render.blank import id_headings, value_headings

ENTRY_ROWS = 2_000
ENTRY_COLUMNS = 200


def empty_workbook(record: Record) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Data"
    ids, values = id_headings(record), value_headings(record) or [PLACEHOLDER, PLACEHOLDER]
    scale = record.scale()
    are_times = record.data.layout == "events"
    counts = not are_times and (record.data.holds_counts or isinstance(scale, Count))
    offered = None if counts or are_times else scale.offered
    if record.data.layout == "observer_rows":
        rows = [[heading] for heading in (*ids, *values)]
        entry, width = f"B{len(ids) + 1}:{get_column_letter(ENTRY_COLUMNS)}{len(rows)}", ENTRY_COLUMNS
    else:
        rows = [[*ids, *values]]
        width = len(rows[0])
        first = width if record.data.layout == "long" else len(ids) + 1
        entry = f"{get_column_letter(first)}2:{get_column_letter(width)}{ENTRY_ROWS}"
    for row in rows:
        sheet.append(row)
    for column in map(get_column_letter, range(1, width + 1)):
        sheet.column_dimensions[column].width = 20
        # As text, so that a spreadsheet turns neither 1:30 into a time nor 1-2 into a date.
        sheet.column_dimensions[column].number_format = "General" if counts else "@"
    sheet.freeze_panes = "B2"
    if offered is not None:
        labels = book.create_sheet("Labels")
        for text in ("The rating cells offer what is listed below. Keep it the same as in the record.", *offered):
            labels.append([text])
        rule = DataValidation("list", f"Labels!$A$2:$A${len(offered) + 1 if offered else MAX_CATEGORIES + 1}")
    else:
        rule = DataValidation("whole", "0", operator="greaterThanOrEqual")
    if offered is not None or counts:
        rule.allow_blank, rule.showErrorMessage = True, bool(offered) or counts
        rule.add(entry)
        sheet.add_data_validation(rule)
    for cell in (cell for each in book for row in each.iter_rows() for cell in row if cell.value):
        cell.data_type, cell.font = "s", Font(bold=cell.parent is sheet)  # a label such as =A stays text
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
