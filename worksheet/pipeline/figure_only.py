from collections.abc import Mapping
from typing import Any

from ..common.sources import Files, Source
from ..reading.propose import Proposed
from ..record.base import RECORD_VERSION
from ..record.document import Document
from .from_record import calculate_document
from .worksheet import Worksheet

_MEASUREMENT = (
    "method", "data", "categories", "behaviors", "recording", "codes", "graphs_first_code", "not_applicable",
    "primary_index", "interval_length", "session_length", "session_start",
    "tolerance", "when_both_are_zero", "primary_observer",
    "answer_key", "sessions_conducted", "exclusions", "ratings_per_unit", "weights", "missing_ratings_rule",
    "reliability_sample", "scenarios", "supervisors", "check_every", "as_of", "earlier_roster",
)  # fmt: skip


def measurement_in(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a record's keys on which its figure depends."""
    values = {key: value for key, value in settings.items() if key in _MEASUREMENT}
    if values.get("supervisors") and "criterion" in settings:  # a roster's standings are part of its figure
        values["criterion"] = settings["criterion"]
    if values["method"] != "ioa":
        values["design"] = {"scale": settings.get("design", {}).get("scale", "nominal")}
    return values


def calculate_figure(
    source: Source, measurement: Mapping[str, Any], files: Files, proposed: Proposed | None = None
) -> Worksheet:
    """The worksheet has no record, so nothing can be filed from it."""
    document = Document(source.name, {**measurement, "record_version": str(RECORD_VERSION)})
    worksheet = calculate_document(source, document, files, proposed, is_for_a_report=False)
    worksheet.record = None
    return worksheet
