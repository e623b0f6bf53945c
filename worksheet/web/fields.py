"""A record's keys as the fields of a form, and what was typed into them."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import quote, unquote

from ..common.wording import KeyPath, as_list
from .draft import Draft
from .examples import EXAMPLES, HELP
from .values import get_at, set_at
from .words import choice_in_words, describe

TEXT, LINES = "text:", "lines:"
"""What the name of a field starts with. Its key follows as JSON, quoted as in an address."""


def said_by(name: str) -> Any:
    return json.loads(unquote(name.partition(":")[2]))


def id_of(key: KeyPath) -> str:
    return "f" + hashlib.sha256(json.dumps(key).encode()).hexdigest()[:12]


@dataclass
class Field:
    key: KeyPath
    title: str
    kind: Literal["text", "prose", "lines", "radio", "select", "ticks"]
    value: str
    help: str = ""
    example: str = ""
    choices: dict[str, str] = field(default_factory=dict)
    is_optional: bool = False
    is_carried: bool = False

    @property
    def id(self) -> str:
        return id_of(self.key)

    @property
    def name(self) -> str:
        return (LINES if self.kind in ("lines", "ticks") else TEXT) + quote(json.dumps(self.key))


@dataclass
class Group:
    key: KeyPath
    title: str
    fields: list[Field]
    help: str = ""
    rows: list[list[Field]] | None = None
    """Where entries can be added and removed."""

    @property
    def id(self) -> str:
        return id_of(self.key)


def _as_text(value: object) -> str:
    return "\n".join(each for each in as_list(value) if isinstance(each, str))


def field_at(draft: Draft, *key: str | int, title: str = "", among: tuple[str, ...] = ()) -> Field:
    """`among` narrows a field's choices to those that apply."""
    found = describe(draft.model, key)
    assert found, "the steps ask only for the model's own keys"
    (info, shape), name = found, next(step for step in reversed(key) if isinstance(step, str))
    made = Field(key, title or info.title or "", "text", _as_text(get_at(draft.record, key)))
    made.help, made.example = HELP.get(name, info.description or ""), EXAMPLES.get(name, "")
    made.is_optional, made.is_carried = not info.is_required(), key[0] in draft.carried and bool(made.value)
    if offered := among or shape.offered:
        # A value that an opened record misspelled stays on show, so that it gets its stop.
        made.choices = {each: choice_in_words(each) for each in (*offered, *made.value.splitlines())}
        made.kind = "ticks" if shape.item else "select" if made.is_optional else "radio"
    elif shape.kind in ("prose", "list"):
        made.kind = "prose" if shape.kind == "prose" else "lines"
    return made


def take_typed(draft: Draft, posted: Mapping[str, list[str]]) -> list[KeyPath]:
    """Returns the keys that changed. A field that was not on the page, or was not touched, is left as it is."""
    changed = []
    for name, texts in posted.items():
        if name.startswith((TEXT, LINES)):
            key, text = tuple(said_by(name)), "\n".join(texts).replace("\r\n", "\n").strip()
            if text != _as_text(get_at(draft.record, key)).strip():
                set_at(
                    draft.record,
                    key,
                    list(filter(None, map(str.strip, text.splitlines()))) if name.startswith(LINES) else text,
                )
                changed.append(key)
    draft.carried = [key for key in draft.carried if (key,) not in changed]
    return changed
