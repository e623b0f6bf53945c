"""The quick calculation page."""

import base64
import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from ..archive.canonical import DATA_FILE, RECORD_FILE
from ..common.limits import MAX_TABLE_BYTES
from ..common.sources import Source
from ..common.stops import Stopped
from ..common.wording import with_changes
from ..pipeline.from_table import (
    CAUTIONS,
    TABLE_LAYOUTS,
    TWO_RATERS,
    CalcResult,
    calculate_table,
    is_said_without_a_record,
    start_of_a_record,
)
from ..reading.detect.unlabelled import table_grid
from ..reading.files.delimited import SEPARATORS
from ..record.document import to_yaml
from ..record.parts import Data
from ..render import html
from . import editor
from .draft import upload_name
from .opening import draft_of
from .survey import excerpt
from .words import PageWords

WORDS = PageWords(
    {
        ("data", "layout"): "What does a column hold?",
        ("data", "header"): "First row",
        ("data", "unit_column"): "Id column",
        ("data", "separator"): "Separator",
        ("data", "ignore_columns"): "Columns to ignore",
        ("data", "sheet"): "Sheet",
    },
    is_said_without_a_record,
    instead='That takes a full report: choose "Make a report" above.',
)


def _kept_file(fields: Mapping[str, str], uploads: Sequence[Source]) -> Source | None:
    if uploads:
        return Source(upload_name(uploads[0].name), uploads[0].content[: MAX_TABLE_BYTES + 1])
    if fields.get("file_name") and fields.get("action") != "clear":
        return Source(upload_name(fields["file_name"]), base64.b64decode(fields.get("file", "")))
    return None


def _options(fields: Mapping[str, str]) -> dict[str, Any]:
    options: dict[str, Any] = {
        key: fields.get(key, "").strip() for key in ("unit_column", "header", "separator", "sheet")
    }
    options["ignore_columns"] = list(filter(None, map(str.strip, fields.get("ignore", "").split(","))))
    return {key: value for key, value in options.items() if value}


def _answered(fields: Mapping[str, str], about: str) -> dict[str, Any]:
    """The answers given so far. They hold only for the table, and the options, that they were given about."""
    action, _, change = fields.get("action", "").partition(":")
    is_same = fields.get("answered_about") == about and action != "forget"
    earlier: dict[str, Any] = json.loads(fields.get("answered", "{}")) if is_same else {}
    return earlier | json.loads(change) if action == "answer" else earlier


def page(fields: Mapping[str, str], uploads: Sequence[Source]) -> str:
    file, options = _kept_file(fields, uploads), _options(fields)
    source = file or Source("The pasted cells", fields.get("pasted", "").encode())
    settings = {"data": {"layout": fields.get("layout"), **options}, "labels": []}
    about = hashlib.sha256(source.content.strip() + str(settings).encode()).hexdigest()
    answered = _answered(fields, about)
    shown: dict[str, object] = {
        "fields": fields,
        "file": file,
        "kept": file and base64.b64encode(file.content).decode(),
        "separators": list(SEPARATORS),
        "has_options": bool(options),
        "answered": answered and json.dumps(answered),
        "answered_about": about,
        "words": WORDS,
    }
    if fields.get("layout") not in TABLE_LAYOUTS or not source.content.strip():
        return html.fill("web/quick.html", **shown, worksheet=None)
    settings = with_changes(settings, answered)
    worksheet = calculate_table(source, settings)
    if not (worksheet.observations and isinstance(worksheet.result, CalcResult)):
        try:
            table = excerpt(table_grid(source, Data.model_validate(settings["data"])), worksheet.stops)
        except (Stopped, ValidationError):
            table = None  # the stop says why there is no table to show
        return html.fill("web/quick.html", **shown, worksheet=worksheet, excerpt=table)
    if fields.get("action") == "onward":
        values, content = start_of_a_record(worksheet.observations, worksheet.result)
        draft = draft_of(Source(RECORD_FILE, to_yaml(values).encode()))
        draft.add_file(DATA_FILE, content)
        return editor.page(draft)
    figures = {
        "summary": worksheet.summary(),
        "show": worksheet.digits(),
        "cautions": CAUTIONS,
        "two_raters": TWO_RATERS,
    }
    return html.fill("web/quick.html", **shown, worksheet=worksheet, **figures)
