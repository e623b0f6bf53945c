"""The quick calculation page."""

import base64
import re
from collections.abc import Mapping, Sequence

from ..archive.canonical import DATA_FILE, RECORD_FILE
from ..common.sources import Source
from ..common.stops import MAX_TABLE_BYTES, Stopped
from ..display.digits import Digits
from ..pipeline.from_table import CAUTIONS, TWO_RATERS, CalcResult, onward, quick_calculation
from ..reading.detect.unlabelled import Options, table_grid
from ..reading.files.delimited import SEPARATORS
from ..record.document import to_yaml
from ..render import html
from ..render.findings import summarize
from . import editor
from .draft import upload_name
from .opening import draft_of
from .survey import excerpt

_OPTION_WORDS = {
    "--header or --no-header": "“First row”",
    "--unit-column": "“Id column”",
    "--separator": "“Separator”",
    "--ignore-column": "“Columns to ignore”",
    "--sheet": "“Sheet”",
    "--layout ratings": "“An observer's ratings”",
    "--layout": "choice of what a column holds",
}


def _in_words(text: str) -> str:
    return re.sub("|".join(_OPTION_WORDS), lambda found: _OPTION_WORDS[found[0]], text)


def page(fields: Mapping[str, str], uploads: Sequence[Source]) -> str:
    file = None
    if uploads:
        file = Source(upload_name(uploads[0].name), uploads[0].content[: MAX_TABLE_BYTES + 1])
    elif fields.get("file_name") and fields.get("action") != "clear":
        file = Source(upload_name(fields["file_name"]), base64.b64decode(fields.get("file", "")))
    source = file or Source("The pasted cells", fields.get("pasted", "").encode())
    shown: dict[str, object] = {
        "fields": fields,
        "file": file,
        "worksheet": None,
        "excerpt": None,
        "in_words": _in_words,
    }
    shown |= {"kept": file and base64.b64encode(file.content).decode(), "separators": list(SEPARATORS)}
    layout = fields.get("layout")
    if layout not in ("counts", "ratings") or not source.content.strip():
        return html.fill("web/quick.html", **shown)
    options = Options(
        "counts" if layout == "counts" else "ratings",
        fields.get("unit_column", "").strip() or None,
        {"yes": True, "no": False}.get(fields.get("header", "")),
        next((name for name in SEPARATORS if name == fields.get("separator")), None),
        fields.get("sheet", "").strip() or None,
        tuple(filter(None, map(str.strip, fields.get("ignore", "").split(",")))),
    )
    worksheet = quick_calculation(source, options)
    shown["worksheet"] = worksheet
    if not (worksheet.table and isinstance(worksheet.result, CalcResult)):
        try:
            shown["excerpt"] = excerpt(table_grid(source, options), worksheet.stops)
        except Stopped:
            shown["excerpt"] = None  # the stop says why there is no table to show
        return html.fill("web/quick.html", **shown)
    if fields.get("action") == "onward":
        values, table = onward(worksheet.table, worksheet.result)
        draft = draft_of(Source(RECORD_FILE, to_yaml(values).encode()))
        draft.add_file(DATA_FILE, table)
        return editor.page(draft)
    figures = {
        "summary": summarize(worksheet),
        "show": Digits(worksheet),
        "cautions": CAUTIONS,
        "two_raters": TWO_RATERS,
    }
    return html.fill("web/quick.html", **shown, **figures)
