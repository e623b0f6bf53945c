"""The steps of a report, each with only the fields that apply to these data."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..agreement.indices import fitting
from ..agreement.recordings import RECORDINGS
from ..common.wording import KeyPath
from ..methods.ioa.fields import FROM_DATA
from ..methods.ioa.result import ALL_SESSIONS
from ..record.fields import shape_of
from .derived import Derived
from .draft import Draft, Step
from .fields import Field, Group, Item, field_at
from .values import get_at


def _fields(derived: Derived, keys: Iterable[str], *under: str | int) -> list[Field]:
    return [field_at(derived, *under, key) for key in keys]


def _key_of_behavior(derived: Derived, at: int) -> KeyPath:
    return ("behaviors", at) if "name" in derived.behaviors[at] else ()


def _has_only_totals(derived: Derived, at: int) -> bool:
    name = derived.behaviors[at].get("name")
    own = [each for each in derived.series if name in (None, each.behavior)]
    return bool(own) and all(each.unit_count == len(each.sessions) and not derived.draft.has_events for each in own)


def index_field(derived: Derived, at: int) -> Field:
    draft, recording = derived.draft, derived.recordings[at]
    indices = fitting(recording, has_events=draft.has_events, has_a_tolerance=bool(draft.record.get("tolerance")))
    if _has_only_totals(derived, at):
        indices = [each for each in indices if each.form == "totals"] or indices
    names = tuple(each.name for each in indices)
    return field_at(derived, *_key_of_behavior(derived, at), "primary_index", among=names)


def _observed(derived: Derived) -> Iterator[Item]:
    yield field_at(derived, "observable_construct")
    for at, label in enumerate(derived.labels):
        yield field_at(derived, "categories", at, "definition", title=f"Definition of “{label}”")
    yield from _fields(derived, ["unit_of_analysis", "coding_rule_version"])


def _needed_for_ioa(derived: Derived) -> Iterator[Item]:
    if "behaviors" not in derived.model.model_fields:
        yield field_at(derived, "observable_construct", title="The behavior")
    for at, behavior in enumerate(derived.behaviors):
        key = _key_of_behavior(derived, at)
        fields = [field_at(derived, *key, "operational_definition"), index_field(derived, at)]
        yield from [Group(key, behavior.get("name", ""), fields)] if key else fields
    yield field_at(derived, "analyst")
    yield from _design(derived)
    yield _criterion(derived)


def _optional_for_ioa(derived: Derived) -> Iterator[Item]:
    draft = derived.draft
    ways = [RECORDINGS[each] for each in derived.recordings if each in RECORDINGS]
    yield from _fields(derived, ["title", "case_code", "verifier", "decision_consequence"])
    if "supervisors" not in derived.reference or "sessions_conducted" in draft.record:
        yield _sessions_conducted(derived)
    if not draft.has_events and (any(each.noun == "interval" for each in ways) or "interval_length" in draft.record):
        yield field_at(derived, "interval_length")
    if any(each.own_result == "total" for each in ways) or "when_both_are_zero" in draft.record:
        yield field_at(derived, "when_both_are_zero")
    yield from _sampling(derived)
    yield from _fields(derived, ["unit_of_analysis", "coding_rule_version", "data_version", "source_records", "paper"])


def exclusions(derived: Derived) -> Group:
    units = derived.figure.observations.units if derived.figure.observations else []
    entries = derived.draft.record.get("exclusions", ())

    def applies(key: str) -> bool:
        return not units or getattr(units[0].keys, key) or any(key in each for each in entries)

    keys = list(filter(applies, ("participant", "behavior", "session"))) if derived.draft.is_ioa else []
    rows = [_fields(derived, [*keys, "unit", "reason"], "exclusions", at) for at in range(len(entries))]
    about = "Whatever is left out, and why. It stays in the table."
    if "session" in keys:
        about += " To leave out a whole session, fill in only the session."
    return Group(("exclusions",), "Exclusions", [], about, rows)


def _sessions_conducted(derived: Derived) -> Group:
    """A number for each phase of the data, and for any other that was given one."""
    key, stated = "sessions_conducted", derived.draft.record.get("sessions_conducted")
    group = Group((key,), "Sessions conducted", [])
    group.help = "All that were run, with one observer or two. This gives the coverage."
    if not isinstance(stated, dict):
        return group
    paths: list[tuple[str, ...]] = []
    for series in derived.series:
        phases = [each.name for each in series.phases] or [ALL_SESSIONS]
        paths += [(series.participant, phase) if series.participant else (phase,) for phase in phases]
    for name, own in stated.items():
        paths += [(name, phase) for phase in own] if isinstance(own, dict) else [(name,)]
    is_carried = key in derived.draft.carried
    for path in dict.fromkeys(paths):
        number = get_at(stated, path) or ""
        group.fields.append(Field((key, *path), ", ".join(path), "text", number, example="12", is_carried=is_carried))
    return group


def conducted_choice(derived: Derived) -> str:
    stated = derived.draft.record.get("sessions_conducted")
    return "numbers" if isinstance(stated, dict) else FROM_DATA if stated else "unknown"


def _sampling(derived: Derived) -> list[Item]:
    keys = ["sampling_period", "rater_pool", "independence_procedure", "inclusion_rule", "exclusion_rule"]
    return [*_fields(derived, keys), exclusions(derived)]


def _members(derived: Derived, key: str) -> list[str]:
    model = shape_of(derived.model, key).model
    return list(model.model_fields) if model else []


def _design(derived: Derived) -> list[Field]:
    return _fields(derived, _members(derived, "design"), "design")


def _criterion(derived: Derived) -> Group:
    measures = derived.model.MEASURES
    idle = ("measure", "in_each") if "supervisors" in derived.reference else ("measure",)
    is_open = len(measures) > 1 or get_at(derived.draft.record, ("criterion", "measure")) not in (None, *measures)
    fields = [field_at(derived, "criterion", key) for key in _members(derived, "criterion") if key not in idle]
    fields += [field_at(derived, "criterion", "measure", among=measures)] if is_open else []
    about = "Your own standard, set in advance. Leave it empty if you have none."
    return Group(("criterion",), "Criterion", fields, about)


def _decision(derived: Derived) -> Iterator[Item]:
    yield _criterion(derived)
    yield field_at(derived, "decision_consequence")
    for at, scenario in enumerate(derived.draft.record.get("scenarios", ()) if derived.method == "fleiss" else ()):
        yield field_at(derived, "scenarios", at, "name", title=f"What {scenario.get('file')} supposes")
    if requests := getattr(derived.model, "SUPPORTED_REQUESTS", ()):
        key = "further_analysis"
        among = {"requests": requests}
        fields = [field_at(derived, key, each, among=among.get(each, ())) for each in _members(derived, key)]
        yield Group((key,), "Further analysis", fields, "Only where a statistician has asked for a test or a label.")


def _names(derived: Derived) -> list[Field]:
    return _fields(derived, ["title", "case_code", "analyst", "verifier", "data_version", "source_records", "paper"])


def timing_fields(derived: Derived) -> Iterator[Field]:
    has_events = derived.draft.has_events
    for key, applies in (
        ("interval_length", has_events),
        ("session_length", has_events and not derived.has_session_files),
        ("session_start", has_events and not derived.has_session_files and "start_column" not in derived.seen.data),
        ("tolerance", derived.takes_a_tolerance),
    ):
        if applies or (has_events and key in derived.draft.record):
            made = field_at(derived, key)
            is_in_a_column = key == "session_length" and "length_column" in derived.seen.data
            made.is_optional = is_in_a_column or key in ("session_start", "tolerance")
            yield made


def text_file_fields(derived: Derived) -> list[Field]:
    """What no question can ask, as nothing shows that it is wrong."""
    is_text = any(table.grid.separator for table in derived.tables) or not derived.tables
    has_a_file = any(each.origin in ("file", "pasted") for each in derived.draft.observed)
    return _fields(derived, ["separator", "encoding"], "data") if is_text and has_a_file else []


class Stage(NamedTuple):
    title: str
    items: Callable[[Derived], Iterable[Item]]
    folded: Callable[[Derived], Iterable[Item]] = lambda _: ()
    """Those that few reports have."""


_FOR_IOA: dict[Step, Stage] = {"observed": Stage("About this check", _needed_for_ioa, _optional_for_ioa)}
_FOR_A_KAPPA: dict[Step, Stage] = {
    "observed": Stage("What was observed", _observed),
    "sampling": Stage("Observers and sampling", _sampling),
    "design": Stage("The design", _design),
    "decision": Stage("The decision", _decision),
    "names": Stage("Title and names", _names),
}


def stages(draft: Draft) -> dict[Step, Stage]:
    return _FOR_IOA if draft.is_ioa else _FOR_A_KAPPA


def titles(draft: Draft) -> dict[Step, str]:
    between = {step: stage.title for step, stage in stages(draft).items()}
    return {"data": "Data and result", **between, "report": "The report"}
