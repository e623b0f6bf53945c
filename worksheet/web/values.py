"""A record's values as plain text, lists and groups, shaped as a model wants them."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from ..common.text import fold, tidy
from ..common.wording import KeyPath
from ..record.fields import ANSWERS, PLACEHOLDER, Part, Shape, option, shape_of

Misfit = Callable[[KeyPath, Any], object]
_OF_SEVERAL_FORMS = (("data", "file"), ("data", "map"), ("sessions_conducted",))


def _text(shape: Shape, text: str) -> str:
    if re.fullmatch(rf"{PLACEHOLDER}|\s*", text):
        return ""
    if shape.kind == "answer" and fold(text) in ANSWERS:
        return "yes" if ANSWERS[fold(text)] else "no"
    if shape.kind == "choice" and option(text) in shape.choices:
        return option(text)
    return text.strip() if shape.kind in ("prose", "file") else tidy(text)


def without_blanks(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: kept for key, each in value.items() if (kept := without_blanks(each))}
    if isinstance(value, list):
        return list(filter(None, map(without_blanks, value)))
    return "" if value is None else _text(Shape("prose"), str(value))


def _fitted(shape: Shape, value: Any, misfit: Misfit, path: KeyPath) -> Any:
    if path in _OF_SEVERAL_FORMS:
        return without_blanks(value)
    if shape.kind == "list" and isinstance(value, str):
        value = [value]
    if not isinstance(value, {"group": dict, "pairs": dict, "list": list}.get(shape.kind, str)):
        if value:
            misfit(path, value)
        return None
    if shape.model:
        return fitted_to(shape.model, value, misfit, path)
    if shape.item and shape.kind == "pairs":
        return {key: kept for key, each in value.items() if (kept := _fitted(shape.item, each, misfit, (*path, key)))}
    if shape.item:
        return [kept for at, each in enumerate(value) if (kept := _fitted(shape.item, each, misfit, (*path, at)))]
    return _text(shape, str(value))


def fitted_to(
    model: type[Part], values: Mapping[str, Any], misfit: Misfit = lambda *_: None, path: KeyPath = ()
) -> dict[str, Any]:
    """Without what is blank. `misfit` is given whatever the model has no place for."""
    fitted = {}
    for key, value in values.items():
        if key not in model.model_fields:
            misfit((*path, key), value)
        elif kept := _fitted(shape_of(model, key), value, misfit, (*path, key)):
            fitted[key] = kept
    return fitted


def get_at(values: Any, path: KeyPath) -> Any:
    for step in path:
        if isinstance(values, list) and isinstance(step, int):
            values = values[step] if step < len(values) else None
        else:
            values = values.get(step) if isinstance(values, dict) else None
    return values


def set_at(values: Any, path: KeyPath, value: Any) -> None:
    """A blank value removes the key."""
    *parents, last = path
    for step in parents:
        values = values[step] if isinstance(step, int) else values.setdefault(step, {})
    if value:
        values[last] = value
    else:
        values.pop(last, None)
