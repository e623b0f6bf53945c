"""OpenDocument spreadsheets (.ods).

The libraries that read their values fill every cell up to the last one, and do not tell what is hidden or merged.
"""

import io
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from functools import partial
from itertools import product
from xml.etree.ElementTree import Element, fromstring

from ...common.limits import MAX_COLUMNS
from ...common.stops import Place, too_large
from .book import Tab, date_text, number_text, time_cell
from .grid import Cells

OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_DURATION = re.compile(r"(-?)PT(\d+)H(\d+)M([\d.]+)S")
MOST_FILLED_CELLS = 2_000_000
"""One element can stand for any number of cells, so the file's size does not bound them."""


def _paragraph(element: Element) -> str:
    """Spaces, tabs and line breaks can be elements of their own."""
    inner = "".join((_paragraph(child) or " ") + (child.tail or "") for child in element)
    return (element.text or "") + inner


def _text(cell: Element) -> str:
    kind = cell.get(f"{OFFICE}value-type")
    if kind in ("float", "percentage", "currency"):
        return number_text(float(cell.attrib[f"{OFFICE}value"]))
    if kind == "date":
        return date_text(datetime.fromisoformat(cell.attrib[f"{OFFICE}date-value"]))
    if kind == "boolean":
        return cell.attrib[f"{OFFICE}boolean-value"].upper()
    if duration := _DURATION.fullmatch(cell.get(f"{OFFICE}time-value", "")):
        seconds = 3600 * int(duration[2]) + 60 * int(duration[3]) + float(duration[4])
        return time_cell(-seconds if duration[1] else seconds)
    shown = "\n".join(map(_paragraph, cell.iterfind(f"{TEXT}p"))) or cell.get(f"{OFFICE}string-value", "")
    return shown.strip()


def _numbered(elements: Iterable[Element], what: str) -> Iterator[tuple[range, Element]]:
    """Each element with the rows, or the columns, that it stands for."""
    start = 0
    for element in elements:
        stop = start + int(element.get(f"{TABLE}number-{what}-repeated", 1))
        yield range(start, stop), element
        start = stop


def _is_hidden(element: Element) -> bool:
    return element.get(f"{TABLE}visibility") in ("collapse", "filter")


def _read(table: Element, struck_styles: set[str], place: Place) -> Cells:
    cells = Cells()
    column_styles: dict[int, str | None] = {}
    for columns, element in _numbered(table.iter(f"{TABLE}table-column"), "columns"):
        for column in range(columns.start, min(columns.stop, MAX_COLUMNS)):
            column_styles[column] = element.get(f"{TABLE}default-cell-style-name")
            if _is_hidden(element):
                cells.formatting.hidden_columns.add(column)
    for rows, row_element in _numbered(table.iter(f"{TABLE}table-row"), "rows"):
        for columns, cell in _numbered(row_element, "columns"):
            if not (text := _text(cell)):
                continue
            if len(cells.texts) + len(rows) * len(columns) > MOST_FILLED_CELLS:
                raise too_large(place, f"{MOST_FILLED_CELLS:,} filled cells in a sheet of an ods file")
            style = cell.get(f"{TABLE}style-name") or row_element.get(f"{TABLE}default-cell-style-name")
            for row, column in product(rows, columns):
                cells.put((row, column), text, (style or column_styles.get(column)) in struck_styles)
            if _is_hidden(row_element):
                cells.formatting.hidden_rows.update(rows)
            height, width = (int(cell.get(f"{TABLE}number-{what}-spanned", 1)) for what in ("rows", "columns"))
            if height * width > 1:
                top, left = rows.start, columns.start
                cells.formatting.merged.append(((top, left), (top + height - 1, left + width - 1)))
    return cells


def _styles_with(document: Element, attribute: str, values: Collection[str]) -> set[str]:
    styles = document.iter(f"{STYLE}style")
    return {style.attrib[f"{STYLE}name"] for style in styles if any(part.get(attribute) in values for part in style)}


def tabs(content: bytes, place: Place) -> list[Tab]:
    document = fromstring(zipfile.ZipFile(io.BytesIO(content)).read("content.xml"))
    struck = _styles_with(document, f"{STYLE}text-line-through-style", ("solid",))
    hidden = _styles_with(document, f"{TABLE}display", ("false",))
    return [
        Tab(
            table.attrib[f"{TABLE}name"],
            table.get(f"{TABLE}style-name") not in hidden,
            partial(_read, table, struck, place),
        )
        for table in document.iterfind(f"{OFFICE}body/{OFFICE}spreadsheet/{TABLE}table")
    ]
