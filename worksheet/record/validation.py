"""From a document to a record model, or to stops and as much of the model as is sound."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from ..common.stops import Code, KeyPath, Stop
from ..common.text import did_you_mean, listed, quoted, shorten
from .document import QUOTE_IT, Document
from .fields import Part, Shape, shape_of

Model = TypeVar("Model", bound=Part)


def key_name(key: KeyPath) -> str:
    steps = (f" (entry {step + 1})" if isinstance(step, int) else f".{shorten(step)}" for step in key)
    return "".join(steps).lstrip(".")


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
    choices = ("yes", "no") if shape.kind == "answer" else shape.choices
    if choices:
        help_text = f"{help_text} Write {listed(choices, word='or')}."
    keys = list(shape.model.model_fields) if shape.model else []
    code: Code = context.get("code", "record_field")
    match error["type"]:
        case "fault":
            problem, fix = context["problem"], context["fix"] or f"Fill it in. {help_text}"
        case "missing":
            problem, fix = "is missing or empty.", f"Fill it in. {help_text}"
        case "extra_forbidden":
            problem = "is not a key that this kind of record has here."
            fix = (
                did_you_mean(str(key[-1]), keys)
                or f"Remove it, or check its indentation. The keys are {listed(keys, 30)}."
            )
        case "literal_error":
            problem, fix = f"is {quoted(error['input'])}.", did_you_mean(error["input"], choices) + help_text
        case "too_short":
            problem, fix = f"needs at least {context['min_length']} in its list.", help_text
        case "too_long":
            code, problem, fix = "too_large", f"is above the limit of {context['max_length']} entries.", "Use fewer."
        case "list_type":
            problem, fix = "should be a list.", 'Put each entry on a line of its own, starting with "- ".'
        case _:
            problem = "should be a group of keys."
            fix = f'Write each on an indented line of its own, as "key: value". {listed(keys) or help_text}'.strip()
    if error["type"] == "missing" and key in document.lines and shape.kind in ("prose", "name"):
        fix += f" If the text starts with #, it was read as a comment. {QUOTE_IT}"
    return Stop(code, document.place(*key), f"{key_name(key)} {problem}", fix.strip())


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
        (_stop(model, document, error) for error in errors), key=lambda stop: document.lines.get(stop.place.key, 10**9)
    )
    return _salvage(model, document.values, [stop.place.key for stop in stops]), stops
