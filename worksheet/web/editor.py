"""The report form: what each of its buttons does, and the page or the download that comes back."""

import json
import re
from collections.abc import Mapping, Sequence

from ..common.sources import Source
from ..common.stops import Trouble
from ..methods import METHODS
from ..pipeline.as_filed import printed_names
from ..pipeline.worksheet import Worksheet
from ..render import documents, html
from ..render.pdf import Unprintable
from .draft import GRID_ROWS, SOURCES, Draft, upload_name
from .form import Form
from .survey import survey


def _grow_grid(draft: Draft, rows: int) -> None:
    width = 1 + len(draft.values.get("categories", ()))
    draft.grid += [[str(len(draft.grid) + at + 1)] for at in range(rows)]
    for row in draft.grid:
        row += [""] * (width - len(row))


def apply(draft: Draft, fields: Mapping[str, list[str]], uploads: Sequence[Source]) -> str:
    """Make the change that the pressed button asks for, and return the name of its action."""
    action, _, target = fields.get("action", ["refresh"])[0].partition(":")
    names: list[str] = []
    for upload in uploads:
        name = upload_name(upload.name)
        while name in names:
            name = f"_{name}"
        names.append(name)
        draft.add_file(name, upload.content)
    match action:
        case "add":
            draft.add_row(target)
        case "remove":
            name, _, index = target.rpartition(".")
            draft.remove_row(name, int(index))
        case "remove-file":
            draft.remove_file(target)
        case "answer":
            draft.take_answer(json.loads(target))
            return "check"
        case "more-rows":
            _grow_grid(draft, GRID_ROWS)
        case "labels":
            draft.add_labels(fields.get("found-label", []))
        case "observers":
            draft.values["data"]["observers"] += fields.get("found-observer", [])
    draft.change_method(fields.get("method", [draft.method])[0])
    return action


def page(draft: Draft, worksheet: Worksheet | None = None, *, fresh: bool = False) -> str:
    stops = worksheet.stops if worksheet else []
    form = Form(draft, stops)
    _grow_grid(draft, 0 if draft.grid else GRID_ROWS)
    computed = worksheet if worksheet and not worksheet.stopped else None
    return html.fill(
        "web/report.html",
        draft=draft,
        form=form,
        found=survey(draft, stops),
        methods=METHODS,
        sources={key: words for key, words in SOURCES.items() if key != "grid" or draft.takes_counts},
        worksheet=worksheet,
        summary=computed and computed.summary(),
        printed_names=computed and printed_names(computed),
        preview=computed and html.report_html(computed, style_url="/assets/report.css"),
        unsaved=not fresh,
    )


def answer(draft: Draft, action: str) -> str | Source:
    """A page, or a file to download."""
    stem = re.sub(r"[^a-z0-9]+", "-", (draft.values["case_code"] or "agreement").lower()).strip("-")[:40] or "agreement"
    if action == "zip":
        draft.drop_blank_rows()
        return Source(f"{stem}-record.zip", draft.bundle())
    if action not in ("check", "pdf", "notice"):
        return page(draft)
    worksheet = draft.calculate()
    try:
        if action == "pdf" and not worksheet.stopped:
            return Source(f"{stem}-{worksheet.report_id}.pdf", documents.report_pdf(worksheet))
        if action == "notice" and worksheet.stopped:
            return Source(f"{stem}.stopped.pdf", documents.notice_pdf(worksheet))
    except Unprintable as unprintable:
        worksheet.stop(unprintable.stop)
    except Trouble as trouble:
        draft.notices.append(str(trouble))
    return page(draft, worksheet)
