"""What a workbook tells beyond its values, in each format."""

import io
import re
import tracemalloc
import zipfile
from fractions import Fraction

import openpyxl
import pytest
import xlwt
from helpers import codes, headline, record, run, said, settled, xlsx
from odf import opendocument, style, table, text
from openpyxl.styles import Font

ROWS = [["Session", "Interval", "Ana", "Ben"], [1, 1, 2, 2], [1, 2, 9, 0], [2, 1, 3, 1], [2, 2, 0, 0]]
WHOLE, WITHOUT_ROW_3 = (Fraction(2, 11) + Fraction(1, 3)) / 2, (1 + Fraction(1, 3)) / 2


def saved(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def as_xlsx(rows, hidden_row=None, hidden_column=None, struck=None, merged_down=()):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in rows:
        sheet.append(row)
    if hidden_row:
        sheet.row_dimensions[hidden_row + 1].hidden = True
    if hidden_column:
        sheet.column_dimensions["ABCDE"[hidden_column]].hidden = True
    for cell in sheet[struck + 1] if struck else ():
        cell.font = Font(strike=True)
    for row, column in merged_down:
        sheet.merge_cells(start_row=row + 1, end_row=row + 2, start_column=column + 1, end_column=column + 1)
    return saved(book)


def as_xls(rows, hidden_row=None, hidden_column=None, struck=None, merged_down=()):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if (row, column) in merged_down:
                sheet.write_merge(row, row + 1, column, column, cell)
            elif (row - 1, column) not in merged_down:
                sheet.write(row, column, cell, xlwt.easyxf("font: struck_out on" if row == struck else ""))
        sheet.row(row).hidden = row == hidden_row
    if hidden_column:
        sheet.col(hidden_column).hidden = True
    return saved(book)


def as_ods(rows, hidden_row=None, hidden_column=None, struck=None, merged_down=()):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Data")
    strike = style.Style(name="struck", family="table-cell")
    strike.addElement(style.TextProperties(textlinethroughstyle="solid"))
    book.automaticstyles.addElement(strike)
    for column in range(len(rows[0])):
        sheet.addElement(table.TableColumn(visibility="collapse" if column == hidden_column else "visible"))
    for row, cells in enumerate(rows):
        line = table.TableRow(visibility="filter" if row == hidden_row else "visible")
        for column, value in enumerate(cells):
            cell = table.TableCell(
                numberrowsspanned=1 + ((row, column) in merged_down), **({"stylename": strike} if row == struck else {})
            )
            cell.addElement(text.P(text=str(value)))
            line.addElement(table.CoveredTableCell() if (row - 1, column) in merged_down else cell)
        sheet.addElement(line)
    book.spreadsheet.addElement(sheet)
    return saved(book)


each_format = pytest.mark.parametrize("book", [as_xlsx, as_xls, as_ods])


@each_format
@pytest.mark.parametrize(("how", "words"), [("hidden_row", "hidden"), ("struck", "struck through")])
def test_only_the_user_knows_whether_a_hidden_or_struck_row_counts(book, how, words):
    content = book(ROWS, **{how: 2})
    assert f"row 3 This row {'is' if words == 'hidden' else 'has text that is'} {words}" in said(
        run(record("ioa"), content)
    )
    assert headline(settled(record("ioa"), content, "Count")) == WHOLE
    assert headline(settled(record("ioa"), content, "Leave")) == WITHOUT_ROW_3


@each_format
def test_a_hidden_key_is_not_taken_for_an_observer(book):
    rows = [["Clip", "X", "Y", "Z"], [1, "A", "A", "B"], [2, "B", "B", "B"], [3, "C", "C", "A"]]
    content = book(rows, hidden_column=3)
    assert '("Z") is hidden' in said(run(record("krippendorff"), content))
    assert headline(settled(record("krippendorff"), content, "Leave")) == 1


@each_format
def test_merged_sessions_need_no_key_and_a_merged_amount_is_not_doubled(book):
    worksheet = run(record("ioa"), book(ROWS, merged_down=[(1, 0), (3, 0)]))
    assert (headline(worksheet), worksheet.readings[0].merged) == (WHOLE, ["A2:A3", "A4:A5"])
    assert "C2:C3 are merged" in said(run(record("ioa"), book(ROWS, merged_down=[(1, 2)])))


def test_equal_ratings_that_were_merged_both_count():
    book = openpyxl.load_workbook(
        io.BytesIO(xlsx(Data=[["Probe"], ["Clip", "X", "Y"], [1, "A"], [2, "B", "B"], [3, "A", "B"]]))
    )
    book.active.merge_cells("A1:C1")
    book.active.merge_cells("B3:C3")
    assert run(record("krippendorff"), saved(book)).result.rating_count == 6


@pytest.mark.parametrize("number_format", ["h:mm", "mm:ss", "[h]:mm:ss"])
@pytest.mark.parametrize(("value", "code"), [(45, "columns"), (-0.01, "negative_count")])
@pytest.mark.parametrize("typed", ["m:ss", "h:mm:ss"])
def test_a_plain_or_negative_number_in_a_time_cell(number_format, value, code, typed):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(Data=[["Unit", "Ana", "Ben"], [1, value, 45]])))
    book.active["B2"].number_format = number_format
    values = record("ioa", recording="duration", primary_index="total_duration", data={"time_cells": typed})
    assert codes(run(values, saved(book))) == [code]


def test_memory_follows_the_cells_that_exist():
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(ROWS)))
    book.active["XFD1048576"] = "x"
    content = saved(book)
    run(record("ioa"), as_xlsx(ROWS))  # so that imports are not counted
    tracemalloc.start()
    figure = headline(run(record("ioa"), content))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (figure, peak < 5_000_000) == (WHOLE, True)


@each_format
def test_damage_anywhere_in_a_workbook_stops_or_leaves_it_readable(book):
    content = book(ROWS)
    for at in range(0, len(content), 97):
        worksheet = run(record("ioa"), content[:at] + b"\xff" * 6 + content[at + 6 :])
        assert worksheet.stopped == bool(worksheet.stops)


@pytest.mark.parametrize(("on_opening", "expected"), [(True, None), (False, Fraction(2, 3))])
def test_a_formulas_zero_counts_only_if_the_workbook_was_calculated(on_opening, expected):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(Data=[["Interval", "Ana", "Ben"], [1, "=1-1", 1], [2, 2, 2]])))
    book.calculation.fullCalcOnLoad = on_opening
    with zipfile.ZipFile(io.BytesIO(saved(book))) as made, zipfile.ZipFile(out := io.BytesIO(), "w") as with_zero:
        for name in made.namelist():
            with_zero.writestr(name, re.sub(rb"</f><v ?/>|</f><v></v>", b"</f><v>0</v>", made.read(name)))
    worksheet = run(record("ioa"), out.getvalue())
    assert headline(worksheet) == expected if expected else "formula" in said(worksheet)


def test_checkboxes_are_marks_and_tally_strokes_are_counts():
    ticks = xlsx(Data=[["Interval", "Ana", "Ben"], [1, True, True], [2, False, True], [3, False, False]])
    assert headline(run(record("ioa", recording="occurrence", primary_index="scored_interval"), ticks)) == 0.5
    strokes = xlsx(Data=[["Interval", "Ana", "Ben"], [1, "||||/ ||", "III"], [2, "|", 1]])
    assert headline(run(record("ioa"), strokes)) == 0.5
