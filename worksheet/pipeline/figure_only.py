"""A figure before there is a report: only the keys that say how to read the data, on the same path as a record."""

from collections.abc import Mapping
from typing import Any

from ..agreement.ioa import INDICES
from ..common.sources import Files, Source
from ..reading.propose import Proposed
from ..record.document import Document
from ..record.parts import ObserverDesign, RatingDesign
from .from_record import calculate_document
from .worksheet import Worksheet

IOA_CAUTIONS = (
    "No design was checked. The observers must have recorded independently, and these must be their own records.",
    "Choose your index before you see the figures. Each asks another question, so the highest is not the truest.",
    "Percentages are not corrected for chance, and move with how often the behavior occurs.",
    "Agreement cannot say who is right, or that a measure is valid.",
)
UNSAID = "(Not given)"
"""Starts each text that stands in for one which only a report needs."""
_PROSE_KEYS = (
    "title", "analyst", "unit_of_analysis", "coding_rule_version", "rater_pool", "independence_procedure",
    "sampling_period", "inclusion_rule", "exclusion_rule", "data_version", "decision_consequence",
)  # fmt: skip
_ONLY_FOR_A_REPORT = ("criterion", "further_analysis", "case_code", "source_records")


def _with_an_index(behavior: Mapping[str, Any]) -> dict[str, Any]:
    """Every index that fits is calculated, whichever is the primary one."""
    stand_ins = {"operational_definition": f"{UNSAID} {behavior.get('name', '')}".strip()}
    if fitting := INDICES.get(behavior.get("recording", "")):
        stand_ins["primary_index"] = fitting[0]
    return stand_ins | dict(behavior)


def _as_a_record(settings: Mapping[str, Any]) -> dict[str, Any]:
    values = {key: value for key, value in settings.items() if key not in _ONLY_FOR_A_REPORT}
    values = {"missing_ratings_rule": "stop"} | values | dict.fromkeys(_PROSE_KEYS, UNSAID)
    values |= {"record_version": "1", "verifier": "Nobody"}
    values["exclusions"] = [{"reason": UNSAID} | each for each in values.get("exclusions", ())]
    if values["method"] == "ioa":
        values["design"] = dict.fromkeys(ObserverDesign.model_fields, "yes")
        if "behaviors" in values:
            return values | {"behaviors": list(map(_with_an_index, values["behaviors"]))}
        return _with_an_index({"observable_construct": UNSAID} | values)
    scale = values.get("design", {}).get("scale", "nominal")
    values["design"] = dict.fromkeys(RatingDesign.model_fields, "yes") | {"scale": scale}
    values["categories"] = [{"definition": UNSAID} | each for each in values.get("categories", ())]
    return {"observable_construct": UNSAID} | values


def calculate_figure(
    source: Source, settings: Mapping[str, Any], files: Files, proposed: Proposed | None = None
) -> Worksheet:
    """`settings` are as a record's keys. The worksheet has no record, so nothing can be filed from it."""
    worksheet = calculate_document(source, Document(source.name, _as_a_record(settings)), files, proposed)
    worksheet.record = None
    return worksheet
