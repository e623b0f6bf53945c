"""The steps of a report, each with only the fields that apply to these data."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..agreement.ioa import INDICES
from ..common.wording import KeyPath
from ..methods.ioa.event_keys import DATA_KEYS_OF_EVENTS
from ..methods.ioa.fields import FROM_DATA
from ..methods.ioa.result import ALL_SESSIONS, StudyResult
from ..pipeline.worksheet import Worksheet
from ..record.fields import shape_of
from ..record.layouts import LAYOUTS
from ..record.patterns import open_parts
from .draft import Draft, Step
from .fields import Field, Group, field_at
from .values import get_at

Item = Field | Group
_SET_BY_THE_ROLES = ("map", "layout", "file", "files", "marks", "read_as")


def _key_of_behavior(draft: Draft, at: int) -> KeyPath:
    return ("behaviors", at) if "behaviors" in draft.record else ()


def index_field(draft: Draft, at: int) -> Field:
    recording = draft.behaviors[at].get("recording", "")
    fitting: tuple[str, ...] = INDICES.get(recording, ())
    if draft.layout == "events" and recording == "count":
        fitting += ("time_window",) if "tolerance" in draft.record else ()
    elif draft.layout == "events":
        fitting = (*INDICES["duration_per_interval"], "duration_overlap")
    return field_at(draft, *_key_of_behavior(draft, at), "primary_index", among=fitting)


def _observed(draft: Draft, _figure: Worksheet) -> Iterator[Item]:
    if "behaviors" not in draft.model.model_fields:
        yield field_at(draft, "observable_construct")
    for at, label in enumerate(() if draft.is_ioa else draft.labels):
        yield field_at(draft, "categories", at, "definition", title=f"Definition of “{label}”")
    for at, behavior in enumerate(draft.behaviors):
        key = _key_of_behavior(draft, at)
        fields = [field_at(draft, *key, "operational_definition"), index_field(draft, at)]
        yield from [Group(key, behavior.get("name", ""), fields)] if key else fields
    yield field_at(draft, "unit_of_analysis")
    recordings = {each.get("recording") for each in draft.behaviors}
    if draft.layout != "events" and (
        recordings - {"trial", "duration"} or (recordings and "interval_length" in draft.record)
    ):
        yield field_at(draft, "interval_length")
    if recordings - {"trial", "occurrence"} or (recordings and "when_both_are_zero" in draft.record):
        yield field_at(draft, "when_both_are_zero")
    yield field_at(draft, "coding_rule_version")


def exclusions(draft: Draft, figure: Worksheet) -> Group:
    units = figure.observations.units if figure.observations else []
    entries = draft.record.get("exclusions", ())
    keys = [
        key
        for key in (("participant", "behavior", "session") if draft.is_ioa else ())
        if not units or getattr(units[0].keys, key) or any(key in each for each in entries)
    ]
    rows = [[field_at(draft, "exclusions", at, key) for key in (*keys, "unit", "reason")] for at in range(len(entries))]
    whole = " A session alone leaves all of it out." if "session" in keys else ""
    return Group(
        ("exclusions",), "Exclusions", [], f"Whatever is left out, and why. It stays in the table.{whole}", rows
    )


def _sessions_conducted(draft: Draft, figure: Worksheet) -> Group:
    key, stated = ("sessions_conducted",), draft.record.get("sessions_conducted")
    study = figure.result.series if isinstance(figure.result, StudyResult) else []
    paths: dict[tuple[str, ...], None] = {}
    for series in study if isinstance(stated, dict) else ():
        whose = (series.participant,) if series.participant else ()
        paths |= dict.fromkeys((*whose, name) for name in [each.name for each in series.phases] or [ALL_SESSIONS])
    for name, own in stated.items() if isinstance(stated, dict) else ():
        paths |= dict.fromkeys([(name, phase) for phase in own] if isinstance(own, dict) else [(name,)])
    fields = [
        Field(
            (*key, *path),
            ", ".join(path),
            "text",
            get_at(stated, path) or "",
            example="12",
            is_carried=key[0] in draft.carried,
        )
        for path in paths
    ]
    return Group(
        key, "Sessions conducted", fields, "All that were run, with one observer or two. This gives the coverage."
    )


def conducted_choice(draft: Draft) -> str:
    stated = draft.record.get("sessions_conducted")
    return "numbers" if isinstance(stated, dict) else FROM_DATA if stated else "unknown"


def _sampling(draft: Draft, figure: Worksheet) -> Iterator[Item]:
    for key in ("sampling_period", "rater_pool", "independence_procedure", "inclusion_rule", "exclusion_rule"):
        yield field_at(draft, key)
    if draft.is_ioa:
        yield _sessions_conducted(draft, figure)
    yield exclusions(draft, figure)


def _members(draft: Draft, key: str) -> list[str]:
    model = shape_of(draft.model, key).model
    return list(model.model_fields) if model else []


def _design(draft: Draft, _figure: Worksheet) -> Iterator[Item]:
    return (field_at(draft, "design", key) for key in _members(draft, "design"))


def _decision(draft: Draft, _figure: Worksheet) -> Iterator[Item]:
    measures = draft.model.MEASURES
    is_open = len(measures) > 1 or get_at(draft.record, ("criterion", "measure")) not in (None, *measures)
    fields = [field_at(draft, "criterion", key) for key in _members(draft, "criterion") if key != "measure"]
    fields += [field_at(draft, "criterion", "measure", among=measures)] if is_open else []
    yield Group(
        ("criterion",), "Criterion", fields, "Your own standard, set in advance. Leave it empty if you have none."
    )
    yield field_at(draft, "decision_consequence")
    for at, scenario in enumerate(draft.record.get("scenarios", ()) if draft.method == "fleiss" else ()):
        yield field_at(draft, "scenarios", at, "name", title=f"What {scenario.get('file')} supposes")
    if requests := getattr(draft.model, "SUPPORTED_REQUESTS", ()):
        key = "further_analysis"
        fields = [
            field_at(draft, key, each, among=requests if each == "requests" else ()) for each in _members(draft, key)
        ]
        yield Group((key,), "Further analysis", fields, "Only where a statistician has asked for a test or a label.")


def _names(draft: Draft, _figure: Worksheet) -> Iterator[Item]:
    return (
        field_at(draft, key)
        for key in ("title", "case_code", "analyst", "verifier", "data_version", "source_records", "paper")
    )


def timing_fields(draft: Draft) -> Iterator[Field]:
    if draft.is_ioa and draft.layout == "events":
        is_counted = any(each.get("recording") == "count" for each in draft.behaviors)
        for key, applies in (
            ("interval_length", True),
            ("session_length", not draft.has_lengths_in_its_data),
            ("tolerance", is_counted),
        ):
            if applies or key in draft.record:
                made = field_at(draft, key)
                made.is_optional = key == "tolerance"
                yield made


def table_settings(draft: Draft) -> list[Field]:
    """All that an answer can set, or a stop can advise, so that each can be seen and taken back."""
    idle = {
        *(LAYOUTS[draft.layout].unused_keys if draft.layout else ()),
        "labels_as_found",
        "every_id_is_a_unit",
        *(() if draft.layout == "events" else DATA_KEYS_OF_EVENTS),
    }
    keys = [
        key
        for key in _members(draft, "data")
        if key not in _SET_BY_THE_ROLES and (key not in idle or key in draft.data)
    ]
    # The list of files and sheets shows what a pattern has taken.
    return [
        field_at(draft, "data", key) for key in keys if not (key == "sheet" and open_parts(draft.data.get(key, "")))
    ]


class Stage(NamedTuple):
    title: str
    items: Callable[[Draft, Worksheet], Iterator[Item]]


REPORT_STEPS: dict[Step, Stage] = {
    "observed": Stage("What was observed", _observed),
    "sampling": Stage("Observers and sampling", _sampling),
    "design": Stage("The design", _design),
    "decision": Stage("The decision", _decision),
    "names": Stage("Title and names", _names),
}
TITLES: dict[Step, str] = {
    "data": "Data and figure",
    **{step: stage.title for step, stage in REPORT_STEPS.items()},
    "report": "The report",
}


def keys_of(item: Item) -> Iterator[KeyPath]:
    yield item.key
    if isinstance(item, Group):
        yield from (each.key for fields in (item.fields, *(item.rows or ())) for each in fields)
