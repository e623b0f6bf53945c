"""What the page gives to download."""

import io
import re
import zipfile

from ..archive.canonical import RECORD_FILE
from ..common.sources import Source
from ..record.document import to_yaml
from .draft import Draft, Table
from .tables import STATE_FILE

_SHARED = (
    "analyst", "verifier", "paper", "observable_construct", "operational_definition", "categories", "behaviors",
    "recording", "codes", "primary_index", "unit_of_analysis", "interval_length", "session_length", "tolerance",
    "coding_rule_version", "when_both_are_zero", "rater_pool", "independence_procedure", "inclusion_rule",
    "exclusion_rule", "source_records", "criterion", "decision_consequence", "method", "weights", "answer_key",
)  # fmt: skip


def stem_of(draft: Draft) -> str:
    return re.sub(r"[^a-z0-9]+", "-", draft.record.get("case_code", "").lower()).strip("-")[:40] or "agreement"


def saved_work(draft: Draft) -> Source:
    """A record that runs by itself, every file, and the rest of the page's state."""
    out = io.BytesIO()
    state = draft.model_copy(update={"tables": [each.model_copy(update={"content": b""}) for each in draft.tables]})
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(RECORD_FILE, draft.record_file(with_its_map=True).content)
        archive.writestr(STATE_FILE, state.model_dump_json())
        for table in draft.tables:
            archive.writestr(path_in_the_zip(table), table.content)
    return Source(f"{stem_of(draft)}-work.zip", out.getvalue())


def path_in_the_zip(table: Table) -> str:
    """A file that is not used gets an ending that no pattern of the record can take."""
    return table.name if table.status == "used" else f"{table.name}.unused"


def shared_text(draft: Draft) -> Source:
    """A file that `based_on` can name too."""
    return Source(
        "shared-text.yaml", to_yaml({key: value for key, value in draft.values().items() if key in _SHARED}).encode()
    )
