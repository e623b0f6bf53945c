"""From a document to a record model, or to stops and as much of the model as is sound."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from ..common.stops import Advice, Code, Stop
from ..common.text import did_you_mean, listed, quoted
from ..common.wording import KeyPath, Setting, Text, for_typists, say
from .document import QUOTE_IT, Document
from .fields import Part, Shape, shape_of

Model = TypeVar("Model", bound=Part)


def _describe(model: type[Part], key: KeyPath) -> tuple[Shape, str]:
    """The shape at a key, and the help of the last field on the way there."""
    shape, help_text = Shape("group", model=model), ""
    for step in key:
        if shape.model and step in shape.model.model_fields:
            help_text = shape.model.model_fields[str(step)].description or ""
            shape = shape_of(shape.model, str(step))
        elif shape.item:
            shape = shape.item
    return shape, help_text


def _stop(model: type[Part], document: Document, error: ErrorDetails) -> Stop:
    key: KeyPath = tuple(step for step in error["loc"] if step != "[key]")
    shape, help_text = _describe(model, key)
    context = error.get("ctx", {})
    if shape.offered:
        help_text = f"{help_text} Write {listed(shape.offered, word='or')}.".strip()
    keys = list(shape.model.model_fields) if shape.model else []
    code: Code = context.get("code", "record_field")
    # A form shows each field's help already.
    fill_in: list[Text] = ["Fill it in.", for_typists(help_text)]
    advice: Advice
    match error["type"]:
        case "fault":
            problem, advice = context["problem"], context["fix"] or fill_in
        case "missing" if key in document.lines and shape.kind in ("prose", "name"):
            comment = for_typists("If the text starts with #, it was read as a comment.")
            problem, advice = "is missing or empty.", [*fill_in, comment, QUOTE_IT]
        case "missing":
            problem, advice = "is missing or empty.", fill_in
        case "extra_forbidden":
            problem = "is not a key that this kind of record has here."
            remove = f"Remove it, or check its indentation. The keys are {listed(keys, 30)}."
            advice = did_you_mean(str(key[-1]), keys) or remove
        case "literal_error":
            problem = f"is {quoted(error['input'])}."
            advice = [did_you_mean(error["input"], shape.offered), for_typists(help_text)]
        case "too_short":
            problem, advice = f"needs at least {context['min_length']} in its list.", help_text
        case "too_long":
            code, problem, advice = "too_large", f"is above the limit of {context['max_length']} entries.", "Use fewer."
        case "list_type":
            problem, advice = "should be a list.", 'Put each entry on a line of its own, starting with "- ".'
        case _:
            problem = "should be a group of keys."
            advice = [
                'Write each on an indented line of its own, as "key: value".',
                for_typists(listed(keys) or help_text),
            ]
    return Stop(code, document.place(*key), say("{key} {problem}", key=Setting(key), problem=problem), advice)


def _salvage(model: type[Model], values: dict[str, Any], broken: Sequence[KeyPath]) -> Model:
    """The model with its sound fields set, so that the checks which need only those can still run."""
    fields: dict[str, Any] = {}
    for name, field in model.model_fields.items():
        value, shape = values.get(name, ""), shape_of(model, name)
        below = [key[1:] for key in broken if key[:1] == (name,)]
        if value != "" and not below:
            annotation: Any = Annotated[field.annotation, field]
            fields[name] = TypeAdapter(annotation).validate_python(value)
        elif shape.model and isinstance(value, dict):
            fields[name] = _salvage(shape.model, value, below)
        elif shape.item and shape.item.model and below and () not in below:
            entries: dict[str | int, list[KeyPath]] = {}
            for key in below:
                entries.setdefault(key[0], []).append(key[1:])
            fields[name] = [
                _salvage(shape.item.model, entry, entries[index])
                if index in entries
                else shape.item.model.model_validate(entry)
                for index, entry in enumerate(value)
                if isinstance(entry, dict)
            ]
        elif field.is_required():
            fields[name] = None
    return model.model_construct(**fields)


def validate(model: type[Model], document: Document) -> tuple[Model, list[Stop]]:
    """Where there are stops, the model's unsound required fields are None and its unsound optional ones unset."""
    try:
        return model.model_validate(document.values), []
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)
    stops = sorted(
        (_stop(model, document, error) for error in errors),
        key=lambda stop: document.lines.get(stop.place.key, math.inf),
    )
    return _salvage(model, document.values, [stop.place.key for stop in stops]), stops
