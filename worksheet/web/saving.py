"""What the page gives to download."""

import io
import re
import zipfile

from ..archive.canonical import RECORD_FILE
from ..common.edition import IN_A_BROWSER
from ..common.sources import Source
from ..pipeline.worksheet import Worksheet
from ..record.writing import to_yaml
from ..render import documents, html
from ..render.workbook import figures_workbook
from ..workspace.each_participant import zip_of_each
from .derived import Derived
from .draft import AddedFile, Draft
from .files import STATE_FILE

UNUSED = ".unused"
_SHARED = (
    "case_code", "analyst", "verifier", "paper", "observable_construct", "operational_definition", "categories",
    "behaviors", "recording", "codes", "primary_index", "unit_of_analysis", "interval_length", "session_length",
    "tolerance", "coding_rule_version", "when_both_are_zero", "rater_pool", "independence_procedure", "inclusion_rule",
    "exclusion_rule", "source_records", "criterion", "decision_consequence", "method", "weights", "answer_key",
    "graphs_first_code", "not_applicable", "supervisors", "check_every",
)  # fmt: skip


def stem_of(draft: Draft) -> str:
    return re.sub(r"[^a-z0-9]+", "-", draft.record.get("case_code", "").lower()).strip("-")[:40] or "agreement"


def saved_work(derived: Derived) -> Source:
    """A record that runs by itself, every file, and the rest of the page's state."""
    draft, out = derived.draft, io.BytesIO()
    state = draft.model_copy(update={"files": [each.model_copy(update={"content": b""}) for each in draft.files]})
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(RECORD_FILE, derived.record_file().content)
        archive.writestr(STATE_FILE, state.model_dump_json())
        for file in draft.files:
            archive.writestr(path_in_the_zip(file), file.content)
    return Source(f"{stem_of(draft)}-work.zip", out.getvalue())


def path_in_the_zip(file: AddedFile) -> str:
    """A file that is not used gets an ending that no pattern of the record can take."""
    return file.name if file.status == "used" else file.name + UNUSED


def shared_text(derived: Derived) -> Source:
    """A file that `based_on` can name too."""
    shared = {key: value for key, value in derived.values.items() if key in _SHARED}
    return Source("shared-text.yaml", to_yaml(shared).encode())


def report_as(kind: str, worksheet: Worksheet, stem: str) -> Source:
    """The browser edition makes no PDF, and gives a page to print. Raises Stopped and Trouble."""
    if kind == "each":
        return Source(f"{stem}-each-client.zip", zip_of_each(worksheet))
    if kind == "figures":
        return Source(f"{stem}-{worksheet.report_id}.xlsx", figures_workbook(worksheet))
    name = f"{stem}.stopped" if kind == "notice" else f"{stem}-{worksheet.report_id}"
    if IN_A_BROWSER:
        as_html = html.notice_html if kind == "notice" else html.report_html
        return Source(f"{name}.html", as_html(worksheet, **html.standing_alone()).encode())
    as_pdf = documents.notice_pdf if kind == "notice" else documents.report_pdf
    return Source(f"{name}.pdf", as_pdf(worksheet))
