"""A record's keys as the fields of a form, and what was typed into them."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import quote, unquote

from ..common.text import id_key
from ..common.wording import KeyPath, as_list
from .derived import Derived
from .draft import Draft, Step
from .examples import EXAMPLES, HELP
from .values import get_at, set_at
from .words import choice_in_words, describe, in_plain_words, title_of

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
    stored_at: KeyPath = ()
    """Where the draft keeps it, if not at its key."""

    @property
    def id(self) -> str:
        return id_of(self.key)

    @property
    def name(self) -> str:
        return (LINES if self.kind in ("lines", "ticks") else TEXT) + quote(json.dumps(self.stored_at or self.key))


@dataclass
class Group:
    key: KeyPath
    title: str
    fields: list[Field]
    help: str = ""
    rows: list[list[Field]] | None = None
    """Where entries can be added and removed."""

    @property
    def every_field(self) -> list[Field]:
        return [each for fields in (self.fields, *(self.rows or ())) for each in fields]

    @property
    def id(self) -> str:
        return id_of(self.key)


Item = Field | Group
Fields = dict[KeyPath, tuple[Step, str, str]]
"""In the order of the page, each with its step, its id and its title."""


def fields_in(step: Step, items: Iterable[Item]) -> Fields:
    found: Fields = {}
    for item in items:
        found[item.key] = (step, item.id, item.title)
        if isinstance(item, Group):
            found |= {each.key: (step, each.id, f"{item.title}: {each.title}") for each in item.every_field}
    return found


def _as_text(value: object) -> str:
    return "\n".join(each for each in as_list(value) if isinstance(each, str))


def _stored_at(derived: Derived, key: KeyPath) -> KeyPath:
    """A record lists its categories and behaviors, and a draft has them by name."""
    if key[0] not in ("categories", "behaviors"):
        return key
    name = derived.labels[int(key[1])] if key[0] == "categories" else derived.behaviors[int(key[1])]["name"]
    return (key[0], id_key(name), *key[2:])


def field_at(derived: Derived, *key: str | int, title: str = "", among: tuple[str, ...] = ()) -> Field:
    """`among` narrows a field's choices to those that apply."""
    draft, found, stored_at = derived.draft, describe(derived.model, key), _stored_at(derived, key)
    assert found, "the steps ask only for the model's own keys"
    (info, shape), name = found, next(step for step in reversed(key) if isinstance(step, str))
    value = get_at(derived.values, key) if name == "primary_index" else get_at(draft.record, stored_at)
    title = title or in_plain_words(title_of(key, derived.model) or "", draft)
    made = Field(key, title, "text", _as_text(value), stored_at=stored_at)
    made.help, made.example = in_plain_words(HELP.get(name, info.description or ""), draft), EXAMPLES.get(name, "")
    made.is_optional, made.is_carried = not info.is_required(), key[0] in draft.carried and bool(made.value)
    if offered := among or shape.offered:
        # A value that an opened record misspelled stays on show, so that it gets its stop.
        made.choices = {each: choice_in_words(each) for each in (*offered, *made.value.splitlines())}
        made.kind = "ticks" if shape.item else "select" if made.is_optional else "radio"
    elif shape.kind in ("prose", "list"):
        made.kind = "prose" if shape.kind == "prose" else "lines"
    return made


def take_typed(draft: Draft, posted: Mapping[str, list[str]]) -> None:
    """A field that was not on the page, or was not touched, is left as it is."""
    for name, texts in posted.items():
        if not name.startswith((TEXT, LINES)):
            continue
        key, text = tuple(said_by(name)), "\n".join(texts).replace("\r\n", "\n").strip()
        is_of_an_undone_entry = key[0] == "exclusions" and get_at(draft.record, key[:2]) is None
        if text != _as_text(get_at(draft.record, key)).strip() and not is_of_an_undone_entry:
            lines = [line.strip() for line in text.splitlines() if line.strip()]
            set_at(draft.record, key, lines if name.startswith(LINES) else text)
            if len(key) == 1:
                draft.mark_as_reviewed([key[0]])
