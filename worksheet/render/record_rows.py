"""A record as titled rows of text, from the models' own titles."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from ..methods.ioa.fields import FROM_DATA
from ..methods.ioa.record import IoaRecord, StudyRecord
from ..record.base import Record
from ..record.fields import Part, shape_of

_PRINTED_WHOLE_UP_TO = dict.fromkeys(("case_code", "analyst", "verifier", "primary_observer", "answer_key"), 40)
_PRINTED_WHOLE_UP_TO |= {"sampling_period": 110, "decision_consequence": 420}
"""On page 1 of an IOA report, in characters."""
_SHOWN_ELSEWHERE = ("behaviors", "categories", "design", "exclusions", "operational_definition")
_NOT_SHOWN = ("paper", "record_version", "method")
_ON_AN_IOA_REPORT = (
    "title", "observable_construct", "recording", "primary_index", "graphs_first_code", "sessions_conducted",
    "when_both_are_zero", "check_every", "as_of", "earlier_roster", "only_participant",
)  # fmt: skip
_CHANGE_WHAT_CELLS_MEAN = (
    "not_rated", "empty_means_none", "unscored_is_not_run", "fill_down", "ignore_codes", "first_is_primary",
    "saw_nothing", "did_not_watch", "marks", "time_cells", "plain_numbers", "in_minutes", "date_order",
)  # fmt: skip
"""The other keys of a record's data say where things stand, as the account of the files does."""


def _text(value: Any, choice: bool = False) -> str:
    if isinstance(value, Part):
        return " ".join(f"{title}: {text.rstrip('.')}." for title, text in _rows(value, list(type(value).model_fields)))
    if isinstance(value, dict):
        return "; ".join(
            f"{key} ({_text(each)})" if isinstance(each, dict) else f"{key}: {each}" for key, each in value.items()
        )
    if isinstance(value, list):
        return ("\n" if isinstance(value[0], Part) else ", ").join(_text(each, choice) for each in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.replace("_", " ") if choice or value == FROM_DATA else str(value)


def _rows(part: Part, keys: list[str]) -> Iterator[tuple[str, str]]:
    model = type(part)
    for key in keys:
        if (value := getattr(part, key)) not in (None, [], {}):
            shape = shape_of(model, key)
            yield model.model_fields[key].title or key, _text(value, (shape.item or shape).kind == "choice")


def _sentences(part: Part, keys: list[str]) -> str:
    return " ".join(f"{title}: {text}." for title, text in _rows(part, keys))


def record_rows(record: Record, without: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    for key in chain.from_iterable(record.sections().values()):
        if key in (*_SHOWN_ELSEWHERE, *_NOT_SHOWN, *without):
            continue
        if key == "data":
            yield from _rows(record.data, [own for own in _CHANGE_WHAT_CELLS_MEAN if hasattr(record.data, own)])
        elif key == "criterion" and record.criterion:
            measures = ["measure"] if len(record.MEASURES) > 1 else []
            keys = [*measures, *(own for own in type(record.criterion).model_fields if own != "measure")]
            yield "Criterion", _sentences(record.criterion, keys)
        elif (key, getattr(record, key)) != ("missing_ratings_rule", "stop"):  # no report has a rating missing then
            yield from _rows(record, [key])


def further_rows(record: Record) -> list[tuple[str, str]]:
    """What the rest of an IOA report does not say."""
    whole = [key for key, most in _PRINTED_WHOLE_UP_TO.items() if len(getattr(record, key) or "") <= most]
    return list(record_rows(record, (*_ON_AN_IOA_REPORT, *whole)))


def exclusion_rows(record: Record, noun: str) -> Iterator[tuple[str, str]]:
    for each, exclusion in zip(record.left_out(), getattr(record, "exclusions", ()), strict=True):
        parts = [each.session and f"session {each.session}", each.unit and f"{noun} {each.unit}"]
        names = ", ".join(filter(None, [each.participant, each.behavior, *parts]))
        yield names if each.participant or each.behavior else names[0].upper() + names[1:], exclusion.reason


def behavior_rows(record: Record) -> list[tuple[str, str]]:
    if isinstance(record, IoaRecord):
        return [("What is observed", record.observable_construct), ("Definition", record.operational_definition)]
    behaviors = record.behaviors if isinstance(record, StudyRecord) else []
    keys = ["recording", "codes", "not_applicable", "primary_index", "also_written_as"]
    return [(each.name, f"{each.operational_definition}\n{_sentences(each, keys)}") for each in behaviors]


def design_rows(record: Record) -> list[tuple[str, str]]:
    fields = type(record.design).model_fields
    return [(fields[key].title or key, "Yes" if value is True else value.capitalize()) for key, value in record.design]
