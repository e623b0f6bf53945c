"""The grid for typing counts. It is one more table, whose cells can be changed on the page."""

import csv
import io
from itertools import zip_longest

from ..archive.canonical import to_csv
from ..common.limits import MAX_CATEGORIES
from ..common.text import label_key, tidy, unguard_formula
from .draft import Draft, Table
from .proposing import replace_entries

NAME = "Typed counts.csv"
ID_HEADING = "Unit"
FEWEST_ROWS, SPARE_ROWS, MOST_ROWS = 8, 3, 1_000
FEWEST_CATEGORIES = 3
Cells = list[list[str]]
"""The headings first, and each row with its id first."""


def start(draft: Draft) -> None:
    draft.tables.append(Table(name=NAME, content=b"", origin="typed", status="used"))
    draft.record |= {"method": "fleiss", "data": {"layout": "counts", "file": NAME, "separator": "comma"}}
    draft.data["unit_column"] = [ID_HEADING]
    draft.keeps_its_method, draft.roles_are_confirmed = False, True
    store(draft, [[ID_HEADING, *draft.labels]])


def _rows(text: str, separator: str) -> Cells:
    return [list(map(unguard_formula, row)) for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator)]


def _padded(cells: Cells, height: int, width: int) -> Cells:
    return [[*row, *[""] * (width - len(row))] for row in (*cells, *[[]] * (height - len(cells)))]


def cells_of(draft: Draft) -> Cells:
    """With room to go on typing."""
    cells = _rows(draft.table(NAME).content.decode("utf-8-sig"), ",") or [[ID_HEADING]]
    return _padded(cells, max(FEWEST_ROWS + 1, len(cells) + SPARE_ROWS), max(FEWEST_CATEGORIES, len(cells[0])) + 1)


def store(draft: Draft, typed: Cells) -> None:
    """Only the blank rows at the end are dropped. One between others is a unit, which stops until it is excluded."""
    cells = [list(map(tidy, row)) for row in typed]
    while len(cells) > 1 and not any(cells[-1]):
        cells.pop()
    ids = [ID_HEADING, *(row[0] or str(number) for number, row in enumerate(cells[1:], 1))]
    before = cells_of(draft)[0][1:]
    columns, renamed = [], {}
    for at, (heading, *counts) in enumerate(zip_longest(*(row[1:] for row in cells), fillvalue="")):
        if heading or any(counts):
            columns.append([heading or f"Category {at + 1}", *counts])
            renamed[before[at] if at < len(before) else ""] = columns[-1][0]
    draft.table(NAME).content = to_csv(zip(ids, *columns, strict=True))
    labels = {label_key(column[0]): column[0] for column in columns}
    kept = []
    for each in draft.record.get("categories", ()):
        own = each["label"] if label_key(each["label"]) in labels else renamed.get(each["label"], "")
        if label_key(own) in labels:
            kept.append(each | {"label": labels.pop(label_key(own))})
    replace_entries(draft, "categories", [*kept, *({"label": label} for label in labels.values())])


def paste(draft: Draft, top: int, left: int, text: str) -> None:
    """`text` is a block of cells as a spreadsheet copies it."""
    block = _rows(text, "\t")
    height, width = top + len(block), left + max(map(len, block), default=0)
    if height > MOST_ROWS or width > MAX_CATEGORIES + 1:
        draft.notices.append("That is too large for the grid. Paste it as a table of its own, outside the grid.")
        return
    cells = cells_of(draft)
    cells = _padded(cells, height, max(width, len(cells[0])))
    for down, row in enumerate(block, top):
        cells[down][left : left + len(row)] = row
    store(draft, cells)


def remove_category(draft: Draft, label: str) -> None:
    cells = cells_of(draft)
    if label in cells[0][1:]:
        column = cells[0].index(label, 1)
        store(draft, [[*row[:column], "", *row[column + 1 :]] for row in cells])
