"""The files that `new` writes: a record to fill in with an empty workbook, or a finished sample."""

import io
import json
import textwrap
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Any

from ..common.stops import MAX_CATEGORIES, Trouble
from ..common.text import listed
from ..methods import METHODS
from ..methods.base import RECORD_VERSION, Record
from ..methods.categorical.record import CategoryRecord
from ..methods.ioa.record import IoaRecord
from ..record.document import read_document
from ..record.fields import PLACEHOLDER, Part, Shape, shape_of
from ..record.validation import validate
from ..render.blank import id_headings, observer_names, value_headings

INTRODUCTION = f"""\
# Replace every {PLACEHOLDER}, enter the data in the workbook, then run: worksheet report record.yaml
# Put text in "quotes" if it holds a colon or a #. Indent with spaces.
# A line that starts with # is guidance. To use an optional key, remove the # and the space before its name.
"""
ENTRY_ROWS = 2_000
ENTRY_COLUMNS = 200


def _value_lines(shape: Shape, value: Any) -> Iterator[str]:
    """What follows a key's colon: the rest of its line, then any lines below it."""
    if shape.model:
        yield ""
        yield from (
            f"  {line}" for key in shape.model.model_fields for line in _key_lines(shape.model, key, value or {})
        )
    elif shape.kind == "list" and shape.item and shape.item.model:
        yield ""
        for entry in value or [{}]:
            for at, (key, field) in enumerate(shape.item.model.model_fields.items()):
                (rest,) = _value_lines(shape_of(shape.item.model, key), entry.get(key))
                optional = value and not field.is_required()
                yield f"  {'- ' if at == 0 else '  '}{'# ' * bool(optional)}{key}:{rest}"
    elif shape.kind == "list":
        yield f" [{', '.join(map(_scalar, value or [None]))}]"
    elif shape.kind == "pairs":
        yield ""
        yield from (
            f"  {_scalar(name)}: {_scalar(each)}" for name, each in (value or {f"{PLACEHOLDER} name": None}).items()
        )
    else:
        yield f" {_scalar(value)}"


def _scalar(value: Any) -> str:
    text = PLACEHOLDER if value is None else str(value)
    return text if text.translate(str.maketrans("", "", " _.")).isalnum() else json.dumps(text, ensure_ascii=False)


def _key_lines(model: type[Part], key: str, values: dict[str, Any]) -> Iterator[str]:
    field, shape = model.model_fields[key], shape_of(model, key)
    choices = ("yes", "no") if shape.kind == "answer" else (shape.item or shape).choices
    optional = not field.is_required() and key not in values
    guidance = "Optional. " * optional + (field.description or "")
    if len(choices) > 1 and key != "layout":
        guidance += f" Write {listed(choices, word='or')}."
    yield from (f"# {line}" for line in textwrap.wrap(guidance, 104))
    first, *below = _value_lines(shape, values.get(key, choices[0] if len(choices) == 1 else None))
    yield from (f"{'# ' * optional}{line}" for line in (f"{key}:{first}", *below))


def starter_record(model: type[Record], values: dict[str, Any]) -> str:
    lines = [INTRODUCTION]
    for heading, keys in model.sections().items():
        lines += [f"# ---- {heading} ----", ""]
        for key in keys:
            lines += [*_key_lines(model, key, values), ""]
    return "\n".join(lines)


def _offered(record: Record) -> list[str] | None:
    """What a rating cell may hold; None where it holds a number."""
    if isinstance(record, CategoryRecord):
        return None if record.data.layout == "counts" else list(filter(None, record.labels))
    assert isinstance(record, IoaRecord)
    marks = record.data.marks
    occurrence = [marks.occurred[0], marks.did_not_occur[0]] if marks else ["yes", "no"]
    return {"trial": record.codes, "occurrence": occurrence}.get(record.recording)


def empty_workbook(record: Record) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Data"
    ids, values = id_headings(record), [name or PLACEHOLDER for name in value_headings(record)]
    offered = _offered(record)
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
    counts = record.data.layout == "counts" or getattr(record, "recording", None) == "count"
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


def starter_files(
    method: str, layout: str, labels: Sequence[str], observers: Sequence[str], recording: str | None
) -> dict[str, bytes]:
    model = METHODS[method]
    if layout == "counts" and not model.TAKES_COUNTS:
        raise Trouble(f"The method {method} needs each observer's own record, so it cannot use the layout counts.")
    if recording and method != "ioa":
        raise Trouble("--recording is only for --method ioa.")
    data: dict[str, Any] = {"layout": layout, "file": "data.xlsx"}
    values: dict[str, Any] = {"record_version": RECORD_VERSION, "data": data, "recording": recording}
    values["categories"] = [{"label": label} for label in labels] or [{}, {}]
    if method == "ioa" and (labels or recording == "trial"):
        values |= {"codes": labels, "recording": recording or "trial"}
    if observers and layout != "counts":
        data["observers"] = observers

    def draft() -> tuple[bytes, Record]:
        content = starter_record(model, values).encode()
        return content, validate(model, read_document("record.yaml", content))[0]

    if layout == "observer_files":
        names = observer_names(draft()[1])
        values["data"] = data = {
            "layout": layout,
            "files": {name: f"observer-{n}.xlsx" for n, name in enumerate(names, 1)},
        }
    content, record = draft()
    return {"record.yaml": content} | dict.fromkeys(
        data.get("files", {"": "data.xlsx"}).values(), empty_workbook(record)
    )


def sample_files(method: str, layout: str | None) -> dict[str, bytes]:
    name = "observer_files" if (method, layout) == ("fleiss", "observer_files") else method
    found = {
        file.name: file.read_bytes() for file in (files("worksheet_sample_records") / name).iterdir() if file.is_file()
    }
    found = {name: content for name, content in sorted(found.items()) if not name.endswith((".pdf", ".html"))}
    own = read_document("record.yaml", found["record.yaml"]).values["data"]["layout"]
    if layout not in (None, own):
        raise Trouble(
            f"There is no {method} sample with the layout {layout}. Leave --layout out, or leave --sample out."
        )
    return found
