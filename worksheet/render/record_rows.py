"""A record as titled rows of text, from the models' own titles."""

from collections.abc import Iterator
from typing import Any

from ..methods.ioa.fields import FROM_DATA
from ..methods.ioa.record import StudyRecord
from ..record.base import Record
from ..record.fields import Part, shape_of

SHOWN_ELSEWHERE = ("behaviors", "categories", "design", "exclusions", "paper", "record_version", "method")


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


def record_rows(record: Record) -> list[tuple[str, str]]:
    keys = [key for keys in record.sections().values() for key in keys if key not in SHOWN_ELSEWHERE]
    return list(_rows(record, keys))


def behavior_rows(record: Record) -> list[tuple[str, str]]:
    behaviors = record.behaviors if isinstance(record, StudyRecord) else []
    keys = ["recording", "codes", "primary_index", "also_written_as"]
    return [
        (
            each.name,
            f"{each.operational_definition}\n" + " ".join(f"{title}: {text}." for title, text in _rows(each, keys)),
        )
        for each in behaviors
    ]


def design_rows(record: Record) -> list[tuple[str, str]]:
    fields = type(record.design).model_fields
    return [(fields[key].title or key, "Yes" if value is True else value.capitalize()) for key, value in record.design]
