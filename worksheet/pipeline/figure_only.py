"""A figure before there is a report: only the keys that say how to read the data, on the same path as a record."""

from collections.abc import Mapping
from typing import Any

from ..agreement.ioa import INDICES, Recording
from ..common.sources import OneFile, Source
from ..common.stops import Place, Stop
from ..common.wording import Answer
from ..reading.proposal import Wishes, propose_record
from ..record.document import Document
from .from_record import calculate_document
from .worksheet import Worksheet

IOA_CAUTIONS = (
    "No design was checked. The observers must have recorded independently, and these must be their own records.",
    "Choose your index before you see the figures. Each asks another question, so the highest is not the truest.",
    "Percentages are not corrected for chance, and move with how often the behavior occurs.",
    "Agreement cannot say who is right, or that a measure is valid.",
)
_UNSAID = "Not given"
_PROSE_KEYS = (
    "title", "analyst", "unit_of_analysis", "coding_rule_version", "rater_pool", "independence_procedure",
    "sampling_period", "inclusion_rule", "exclusion_rule", "data_version", "decision_consequence",
)  # fmt: skip


def _which_recording(source: Source) -> Stop:
    cells: dict[Recording, str] = {
        "count": "how often the behavior occurred",
        "occurrence": "a mark for whether it occurred",
        "trial": "a trial's code",
        "duration": "how long one occurrence, or a whole session's, lasted",
        "duration_per_interval": "the seconds of behavior in an interval",
    }
    answers = [Answer(f"A cell holds {words}.", {"recording": recording}) for recording, words in cells.items()]
    return Stop("record_field", Place(source.name), "Nothing says what a cell holds.", "", answers)


def _as_a_record(source: Source, settings: Mapping[str, Any]) -> dict[str, Any]:
    recording, codes = settings["recording"], settings.get("codes", [])
    if recording == "trial" and not codes:
        wishes = Wishes("ioa", settings["data"]["layout"], recording="trial")
        found = propose_record({source.name: source}, wishes).behaviors
        codes = list(dict.fromkeys(code for behavior in found for code in behavior.get("codes", ())))
    how = {"recording": recording, "primary_index": INDICES[recording][0], "codes": codes}
    values = dict.fromkeys(_PROSE_KEYS, _UNSAID) | {
        "record_version": "1",
        "method": "ioa",
        "verifier": "Nobody",
        "missing_ratings_rule": "stop",
        "design": {"independent_observers": "yes", "original_ratings": "yes"},
        "primary_observer": settings.get("primary_observer", ""),
        "answer_key": settings.get("answer_key", ""),
        "data": settings["data"] | {"file": "table"},
    }
    if names := settings.get("behaviors"):
        return values | {"behaviors": [{"name": name, "operational_definition": name, **how} for name in names]}
    return values | how | {"observable_construct": _UNSAID, "operational_definition": _UNSAID}


def calculate_ioa(source: Source, settings: Mapping[str, Any]) -> Worksheet:
    """`settings` are as a record's keys. The worksheet has no record, so nothing can be filed from it."""
    if not settings.get("recording"):
        return Worksheet(source, [_which_recording(source)], method="ioa")
    document = Document(source.name, _as_a_record(source, settings))
    worksheet = calculate_document(source, document, OneFile(source), has_record=False)
    worksheet.record, worksheet.typed, worksheet.files = None, {}, {}
    return worksheet
