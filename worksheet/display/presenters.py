"""For each method: how its result is put into words, tables and charts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..methods.ioa.record import SessionRecord
from ..methods.ioa.result import StudyResult
from ..observations.model import Observations
from ..statement.digits import Digits
from . import cohen, fleiss, krippendorff
from .ioa.findings import summarize_agreement
from .ioa.pages import study_parts
from .ioa.paragraph import left_out
from .key import summarize_accuracy
from .round import round_parts, summarize_round
from .summary import Summary


@dataclass(frozen=True)
class Presenter:
    summarize: Callable[[Any, Digits], Summary]
    page_parts: Callable[[Any, Observations, Any, Digits], dict[str, object]]
    """From the record, the data and the result: the charts and tables that templates/report/NAME.html lays out."""


def _summarize_sessions(result: StudyResult, show: Digits) -> Summary:
    if result.staff:
        return summarize_round(result, show)
    return (summarize_accuracy if result.has_a_key else summarize_agreement)(result, show)


def _parts_of_sessions(
    record: SessionRecord, observations: Observations, result: StudyResult, show: Digits
) -> dict[str, object]:
    own = round_parts(record, result, show) if result.staff else study_parts(record, observations, result, show)
    return {"is_a_note": False, "only_session": None, "study": [], "left_out": left_out(observations, result)} | own


PRESENTERS = {
    "fleiss": Presenter(fleiss.summarize, fleiss.page_parts),
    "cohen": Presenter(cohen.summarize, cohen.page_parts),
    "krippendorff": Presenter(krippendorff.summarize, krippendorff.page_parts),
    "ioa": Presenter(_summarize_sessions, _parts_of_sessions),
}
