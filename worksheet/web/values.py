"""A record's values in their three forms: as in YAML, as the form holds them, and as posted fields.

The form holds every group and scalar of the model, blank or not, and holds pairs as rows of key and value.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ..common.text import fold, tidy
from ..common.wording import KeyPath
from ..record.fields import ANSWERS, PLACEHOLDER, Shape, option, shape_of


def members(shape: Shape) -> Iterator[tuple[str, Shape]]:
    if shape.model:
        yield from ((key, shape_of(shape.model, key)) for key in shape.model.model_fields)


def row_shapes(shape: Shape) -> dict[str, Shape]:
    """The columns of a field that the form shows as rows; none for any other field."""
    if shape.kind == "pairs" and shape.item:
        return {"key": Shape("name"), "value": shape.item}
    return dict(members(shape.item)) if shape.item else {}


def for_form(shape: Shape, value: Any, misfit: Callable[[KeyPath, Any], None], path: KeyPath = ()) -> Any:
    """`misfit` is given whatever the form has no place for."""
    if shape.kind == "list" and isinstance(value, str) and not row_shapes(shape):
        value = [value]
    expected = {"group": dict, "pairs": dict, "list": list}.get(shape.kind, str)
    if not isinstance(value, expected):
        if value:
            misfit(path, value)
        value = expected()
    if shape.model:
        for key in value.keys() - shape.model.model_fields.keys():
            misfit((*path, key), value[key])
        return {key: for_form(each, value.get(key), misfit, (*path, key)) for key, each in members(shape)}
    if shape.kind == "pairs" and shape.item:
        return [{"key": key, "value": for_form(shape.item, each, misfit, (*path, key))} for key, each in value.items()]
    if shape.item:
        return [for_form(shape.item, each, misfit, (*path, at)) for at, each in enumerate(value)]
    if re.fullmatch(rf"{PLACEHOLDER}|\s*", value):
        return ""
    if shape.kind == "answer" and fold(value) in ANSWERS:
        return "yes" if ANSWERS[fold(value)] else "no"
    if shape.kind == "choice" and option(value) in shape.choices:
        return option(value)
    return str(value) if shape.kind == "prose" else tidy(value)


def is_blank(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return all(map(is_blank, value.values() if isinstance(value, dict) else value))


def for_record(shape: Shape, value: Any) -> Any:
    """Without what is blank. A required group stays, so that each of its own fields gets its stop."""
    if shape.model:
        fields = shape.model.model_fields

        def needed(key: str, each: Shape) -> bool:
            return fields[key].is_required() and bool(each.model or len(each.choices) == 1)

        kept = [(k, s) for k, s in members(shape) if not is_blank(value[k]) or needed(k, s)]
        return {key: for_record(each, value[key]) for key, each in kept}
    if shape.kind == "pairs" and shape.item:
        pairs: dict[str, Any] = {}
        for row in value:
            name = row["key"].strip()
            while name in pairs:  # YAML cannot repeat a key; with a space added, both reach the check for repeats
                name += " "
            pairs[name] = for_record(shape.item, row["value"])
        return pairs
    if shape.item:
        return [for_record(shape.item, each) for each in value]
    if len(shape.choices) == 1:
        return shape.choices[0]
    if shape.kind == "answer" and value in ("yes", "no"):
        return value == "yes"
    return int(value) if shape.kind == "whole" and re.fullmatch(r"[1-9][0-9]{0,8}", value) else value.strip()


def from_fields(shape: Shape, name: str, fields: Mapping[str, list[str]]) -> Any:
    if shape.model:
        return {key: from_fields(each, f"{name}.{key}", fields) for key, each in members(shape)}
    if columns := row_shapes(shape):
        rows: list[dict[str, Any]] = []
        while any(f"{name}.{len(rows)}.{key}" in fields for key in columns):
            rows.append({key: from_fields(each, f"{name}.{len(rows)}.{key}", fields) for key, each in columns.items()})
        return rows
    texts = [text.replace("\r\n", "\n") for text in fields.get(name, [])]
    if shape.item:
        return [line.strip() for text in texts for line in text.split("\n") if line.strip()]
    return texts[0] if texts else ""


def to_fields(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from to_fields(f"{name}.{key}", each)
    elif isinstance(value, list) and all(isinstance(each, dict) for each in value):
        for at, each in enumerate(value):
            yield from to_fields(f"{name}.{at}", each)
    else:
        yield name, "\n".join(value) if isinstance(value, list) else value
