"""What the page gives to download."""

import io
import re
import zipfile

from ..archive.canonical import RECORD_FILE
from ..common.sources import Source
from ..record.writing import to_yaml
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
