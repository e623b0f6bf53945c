"""A record as text to fill in, with each key's help above it."""

import textwrap
from collections.abc import Iterator
from typing import Any

from ..common.text import listed
from ..common.wording import as_yaml
from ..methods.ioa.event_keys import DATA_KEYS_OF_EVENTS
from ..record.base import Record
from ..record.fields import PLACEHOLDER, Part, Shape, shape_of
from ..record.layouts import SAID_BY_A_MAP
from ..record.shared import MERGED_BY_KEY

INTRODUCTION = f"""\
# Replace every {PLACEHOLDER}, check the rest, then run: worksheet report record.yaml
# Put text in "quotes" if it holds a colon or a #. Indent with spaces.
# A line that starts with # is guidance. To use an optional key, remove the # and the space before its name.
"""
GUIDANCE_WIDTH = 104
ONLY_AS_ANSWERS = (
    "map", "ignore_rows", "ignore_files", "real_units", "real_observers", "saw_nothing", "did_not_watch",
    "every_id_is_a_unit", "labels_as_found", "unscored_is_not_run", "first_is_primary", "in_minutes",
    "corrections", "earlier_roster", "only_participant", "date_order", "same_sessions", "time_offset",
    "time_both_watched", "only_within_session", "watched_throughout", "part_of_the_code",
)  # fmt: skip
"""They mean nothing until a check has asked, so a new record does not offer them."""
ALWAYS_OFFERED = ("case_code", "exclusions", "criterion")
"""Of the optional keys, in a record that is based on shared files."""


def _value_lines(shape: Shape, value: Any) -> Iterator[str]:
    """What follows a key's colon: the rest of its line, then any lines below it."""
    if shape.model:
        yield ""
        for key in shape.model.model_fields:
            yield from (f"  {line}" for line in _key_lines(shape.model, key, value or {}))
    elif shape.kind == "list" and shape.item and shape.item.model:
        yield ""
        for entry in value or [{}]:
            for at, (key, field) in enumerate(shape.item.model.model_fields.items()):
                (rest,) = _value_lines(shape_of(shape.item.model, key), entry.get(key))
                start = "- " if at == 0 else "  "
                is_left_out = value and not field.is_required() and key not in entry
                yield f"  {start}# {key}:{rest}" if is_left_out else f"  {start}{key}:{rest}"
    elif "file" in (shape.kind, (shape.item or shape).kind) and isinstance(value, list):
        yield ""
        yield from (f"  - {as_yaml(each)}" for each in value)
    elif shape.kind == "list":
        yield f" {as_yaml(value or [PLACEHOLDER])}"
    elif shape.kind == "pairs":
        yield ""
        for name, each in (value or {f"{PLACEHOLDER} name": None}).items():
            yield f"  {_scalar(name)}: {_scalar(each)}"
    else:
        yield f" {_scalar(value)}"


def map_lines(entries: list[dict[str, Any]]) -> Iterator[str]:
    """Each key on a line of its own, and so each file of a list."""
    for entry in entries:
        for at, (key, value) in enumerate(entry.items()):
            start = f"{'  - ' if at == 0 else '    '}{key}:"
            if key in ("file", "not_data") and isinstance(value, list) and len(value) > 1:
                yield from (start, *(f"      - {as_yaml(each)}" for each in value))
            else:
                yield f"{start} {as_yaml(value)}"


def _scalar(value: Any) -> str:
    return as_yaml(PLACEHOLDER if value is None else value)


def _key_lines(model: type[Part], key: str, values: dict[str, Any]) -> Iterator[str]:
    field, shape = model.model_fields[key], shape_of(model, key)
    is_idle = key in ONLY_AS_ANSWERS or ("map" in values and key in (*SAID_BY_A_MAP, *DATA_KEYS_OF_EVENTS))
    if is_idle and key not in values:
        return
    is_left_out = not field.is_required() and key not in values
    guidance = field.description or ""
    if is_left_out:
        guidance = f"Optional. {guidance}"
    if len(shape.offered) > 1 and key != "layout":
        guidance += f" Write {listed(shape.offered, word='or')}."
    yield from (f"# {line}" for line in textwrap.wrap(guidance, GUIDANCE_WIDTH))
    only_choice = shape.offered[0] if len(shape.offered) == 1 else None
    first, *below = ["", *map_lines(values[key])] if key == "map" else _value_lines(shape, values.get(key, only_choice))
    yield from (f"# {line}" if is_left_out else line for line in (f"{key}:{first}", *below))


def _left_to_fill_in(model: type[Part], key: str, values: dict[str, Any], shared: dict[str, Any]) -> list[str]:
    inner = shape_of(model, key).model
    if key in MERGED_BY_KEY and inner and (key == "data" or isinstance(shared.get(key), dict)):
        given = shared[key] if isinstance(shared.get(key), dict) else {}
        lines = [
            line for own in inner.model_fields for line in _left_to_fill_in(inner, own, values.get(key, {}), given)
        ]
        return [f"{key}:", *(f"  {line}" for line in lines)] if lines else []
    is_wanted = model.model_fields[key].is_required() or key in values or key in ALWAYS_OFFERED
    # The files are this record's own, whatever the others call theirs.
    is_left = key not in shared or (key in ("file", "files") and values.get(key, shared[key]) != shared[key])
    return list(_key_lines(model, key, values)) if is_wanted and is_left else []


def starter_record(model: type[Record], values: dict[str, Any], shared: dict[str, Any]) -> str:
    lines = [INTRODUCTION]
    for heading, keys in model.sections().items():
        below = []
        for key in keys:
            own = _left_to_fill_in(model, key, values, shared) if shared else list(_key_lines(model, key, values))
            below += [*own, ""] if own else []
        if below:
            lines += [f"# ---- {heading} ----", "", *below]
    return "\n".join(lines)
