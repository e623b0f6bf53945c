"""What a new record takes from an earlier report's PDF."""

from collections.abc import Mapping
from typing import Any

from ..archive.canonical import RECORD_FILE
from ..archive.stored import Stored, recalculate
from ..common.sources import Source
from ..common.stops import Trouble
from ..methods.ioa.result import StudyResult
from ..record.document import read_document
from ..verify import attachments_of
from ..verify.filed import Unverifiable

ABOUT_THESE_DATA = (
    "title", "sampling_period", "data_version", "design", "exclusions", "sessions_conducted", "as_of", "data",
    "scenarios", "earlier_roster", "only_participant", "reliability_sample",
)  # fmt: skip
OF_A_GROWING_LOG = ("design", "exclusions")
"""A clinic's log keeps its earlier rows, so these hold again."""


def opened(report: Source) -> dict[str, bytes]:
    """Its attachments. Raises Trouble."""
    try:
        return attachments_of(report.content)
    except Unverifiable as reason:
        raise Trouble(f"{report.name} cannot be opened. {reason}") from None


def roster_in(attached: Mapping[str, bytes]) -> dict[str, Any] | None:
    """As a record's earlier_roster. It is calculated again, and not taken on trust."""
    again = recalculate(attached)
    if not (isinstance(again, Stored) and isinstance(again.result, StudyResult) and again.result.round):
        return None
    standings = {each.name: each.standing for each in again.result.staff if each.standing}
    return {"as_of": str(again.result.round.as_of), "standings": standings} if standings else None


def keys_to_carry(report: Source) -> dict[str, Any]:
    """Raises Stopped and Trouble."""
    attached = opened(report)
    values = read_document(report.name, attached.get(RECORD_FILE, b"")).values
    carried = {key: value for key, value in values.items() if key not in (*ABOUT_THESE_DATA, "based_on")}
    if "supervisors" in values:
        carried |= {key: values[key] for key in OF_A_GROWING_LOG if key in values}
        if roster := roster_in(attached):
            carried["earlier_roster"] = roster
    return carried
