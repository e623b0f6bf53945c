"""CSV, TSV and other text tables."""

import csv
import io
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from ...common.limits import MAX_CELLS
from ...common.sources import Source
from ...common.stops import Place, Stopped, too_large
from ...common.text import decode, unguard_formula, visible
from ...common.wording import Answer
from ...record.parts import Encoding, Separator
from .grid import Grid, make_grid, refuse_many_rows

# In order of preference: a comma that splits no better than a semicolon is a decimal comma.
SEPARATORS: dict[Separator, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
CHARACTERS_SAMPLED, LINES_SAMPLED = 1_000_000, 200
AS_MAC_ROMAN = Answer('It is text in Mac Roman, as "CSV (Macintosh)" is.', {"data.encoding": "mac_roman"})
NO_ENCODING = Answer("The encoding that is given is not this file's.", {"data.encoding": None})
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;]*\n', re.IGNORECASE)


def _evenness(lines: list[str], separator: str) -> int:
    """The longest run of lines that the separator splits into the same number of cells."""
    try:
        widths = [len(row) for row in csv.reader(lines, delimiter=separator, skipinitialspace=True)]
    except csv.Error:
        return 0
    return max((len(list(run)) for width, run in groupby(widths) if width > 1), default=0)


def _find_separator(text: str) -> Separator:
    lines = [line.strip(" ") + "\n" for line in text[:CHARACTERS_SAMPLED].split("\n") if line.strip()][:LINES_SAMPLED]
    scores = {name: _evenness(lines, separator) for name, separator in SEPARATORS.items()}
    # Labels hold spaces, so a space separates only where nothing else does.
    by_space = scores.pop("space")
    best = max(scores, key=scores.__getitem__)
    splits_most_lines = len(lines) > 2 and by_space > len(lines) / 2
    if (splits_most_lines and scores[best] <= 1) or (by_space and not scores[best]):
        return "space"
    return best if scores[best] else "comma"


def _swallows_rows(row: list[str], mark: str) -> bool:
    """Two ditto marks or stray quotes in a column make one cell of the rows between them."""
    for cell in row:
        if "\n" not in cell or mark not in cell:
            continue
        # Between two ditto marks in one column stand whole rows' worth of separators. A comment starts with its words.
        holds_whole_rows = cell.count(mark) == cell.count("\n") * (len(row) - 1)
        ends_at_a_cell = cell.rstrip(" ").endswith(mark)
        starts_at_a_cell = cell.lstrip(" ").startswith((mark, "\n"))
        if (starts_at_a_cell and cell.count(mark) > 1) or (ends_at_a_cell and (starts_at_a_cell or holds_whole_rows)):
            return True
        if holds_whole_rows and cell.split("\n")[-1].count(mark) == row.index(cell) > 0 and len(row) > 2:
            return True
    return False


def read_delimited(source: Source, separator: Separator | None, encoding: Encoding | None) -> Grid:
    text = decode(source.content, encoding)
    if text is None:
        raise Stopped(
            "table_unreadable",
            Place(source.name),
            "This is neither a text table nor a workbook.",
            'Open it in your spreadsheet program and save it as an Excel workbook (.xlsx) or as "CSV UTF-8".',
            [] if b"\0" in source.content else [NO_ENCODING if encoding else AS_MAC_ROMAN],
        )
    text = visible(text).replace("\r\n", "\n").replace("\r", "\n")
    refuse_many_rows(source, text.count("\n"))
    if hint := _EXCEL_HINT.match(text):
        separator = separator or next((name for name, mark in SEPARATORS.items() if mark == hint[1]), None)
        text = text[hint.end() - 1 :]
    separator = separator or _find_separator(text)
    if text.count(SEPARATORS[separator]) > MAX_CELLS:
        raise too_large(Place(source.name), f"{MAX_CELLS:,} cells in a table")
    lines = map(str.strip, io.StringIO(text)) if separator == "space" else io.StringIO(text)
    # Strict, or a quotation mark that is never closed would swallow the rows after it.
    reader = csv.reader(lines, delimiter=SEPARATORS[separator], skipinitialspace=True, strict=True)
    rows_read = lines_read = 0

    def rows() -> Iterator[list[str]]:
        nonlocal rows_read, lines_read
        for row in reader:
            if reader.line_num > lines_read + 1 and _swallows_rows(row, SEPARATORS[separator]):
                raise csv.Error
            rows_read, lines_read = rows_read + 1, reader.line_num
            yield [unguard_formula(cell.strip()) if "'" in cell else sys.intern(cell.strip()) for cell in row]

    try:
        grid = make_grid(source, rows())
    except csv.Error:
        raise Stopped(
            "table_unreadable",
            Place(f"{source.name}, line {lines_read + 1}"),
            "A quotation mark or ditto mark here is not closed in its own cell, or a cell is far too long.",
            "Correct the line, or save the table as an Excel workbook (.xlsx).",
        ) from None
    return replace(grid, separator=separator, row_word="line" if rows_read == lines_read else "row")
