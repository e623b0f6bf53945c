"""Sentences that refer to a record's fields, so that each front end can word them: a key, an option or a label."""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from string import Formatter
from typing import Any, LiteralString

from .text import quoted, shorten

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Setting:
    """A key of the record, and perhaps a value for it."""

    key: KeyPath
    value: str = ""


@dataclass(frozen=True)
class Cell:
    """Text from a user's table. It may name a client, so what is filed quotes it only if it is plainly a slip."""

    text: str
    is_slip: bool = False


@dataclass(frozen=True)
class Sentence:
    parts: tuple[str | Setting | Cell, ...]
    about_typing: bool = False


Text = str | Sentence


@dataclass(frozen=True)
class Answer:
    """One reading of what is in doubt, and the whole change to the record that settles it. None removes a key."""

    text: Text
    set: Mapping[str, Any]


def say(template: LiteralString, **values: object) -> Sentence:
    """Any {name} that is not among the values is a key of the record: {data.sheet}, or {data.layout=long}."""
    parts: list[str | Setting | Cell] = []
    for words, name, _, _ in Formatter().parse(template):
        parts.append(words)
        if name in values:
            parts += _parts_of(values[name])
        elif name:
            key, _, value = name.partition("=")
            parts.append(Setting(tuple(key.split(".")), value))
    return Sentence(tuple(parts))


def _parts_of(value: object) -> tuple[str | Setting | Cell, ...]:
    if isinstance(value, Sentence):
        return value.parts
    return (value,) if isinstance(value, Setting | Cell) else (str(value),)


def names_of(texts: Sequence[str], most: int = 12, word: str = "and") -> Sentence:
    """Names or ids from a table, as a list in words."""
    shown: list[str | Cell] = [Cell(text) for text in texts[:most]]
    if len(texts) > most:
        shown.append(f"{len(texts) - most:,} more")
    parts: list[str | Cell] = []
    for index, each in enumerate(shown):
        if index:
            parts.append(f" {word} " if index == len(shown) - 1 else ", ")
        parts.append(each)
    return Sentence(tuple(parts))


def for_typists(text: Text) -> Sentence:
    """Advice that means something only to someone who types the record."""
    return replace(say("{text}", text=text), about_typing=True)


def key_name(key: KeyPath) -> str:
    steps = (f" (entry {step + 1})" if isinstance(step, int) else f".{shorten(step)}" for step in key)
    return "".join(steps).lstrip(".")


def as_yaml(value: Any) -> str:
    """On one line, and quoted unless it is plainly safe not to be."""
    if isinstance(value, list):
        return f"[{', '.join(map(as_yaml, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_yaml(key)}: {as_yaml(each)}" for key, each in value.items()) + "}"
    text = str(value)
    is_plain = text.translate(str.maketrans("", "", " _.")).isalnum()
    return text if is_plain else json.dumps(text, ensure_ascii=False)


class Vocabulary:
    """The words of someone who types a record. The other front ends override what they call otherwise."""

    types_the_record = True
    instead = ""
    """What to say where all the advice is about fields that this front end does not have."""

    def name(self, setting: Setting) -> str | None:
        """None where this front end has no such field."""
        name = key_name(setting.key)
        return f"{name}: {setting.value}" if setting.value else name

    def quote(self, cell: Cell) -> str:
        return quoted(cell.text)

    def how_to_give(self, answer: Answer) -> str | None:
        """None where this front end cannot make the change."""
        steps = (f"remove {key}" if value is None else f"{key}: {as_yaml(value)}" for key, value in answer.set.items())
        return "; ".join(steps)

    def as_json(self, answer: Answer) -> dict[str, Any]:
        return {"text": self.words(answer.text), "set": dict(answer.set)}

    def can_say(self, text: Text) -> bool:
        if isinstance(text, str):
            return True
        settings = (part for part in text.parts if isinstance(part, Setting))
        return (self.types_the_record or not text.about_typing) and all(map(self.name, settings))

    def words(self, text: Text) -> str:
        return text if isinstance(text, str) else "".join(map(self._word, text.parts))

    def _word(self, part: str | Setting | Cell) -> str:
        if isinstance(part, Setting):
            return self.name(part) or key_name(part.key)
        return self.quote(part) if isinstance(part, Cell) else part


class _Plain(Vocabulary):
    def quote(self, cell: Cell) -> str:
        return shorten(cell.text, 32)


RECORD_KEYS = Vocabulary()
PLAIN = _Plain()
"""Without quotation marks, for a sentence of names."""


def value_at(values: Mapping[str, Any], dotted_key: str) -> Any:
    found: Any = values
    for step in dotted_key.split("."):
        found = found.get(step) if isinstance(found, Mapping) else None
    return found


def with_changes(values: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """The values as they are once an answer's changes are made."""
    changed = deepcopy(dict(values))
    for dotted_key, value in changes.items():
        *parents, last = dotted_key.split(".")
        holder = changed
        for parent in parents:
            holder = holder.setdefault(parent, {})
        if value is None:
            holder.pop(last, None)
        else:
            holder[last] = value
    return changed


def as_list(value: Any) -> list[Any]:
    """Of a key that takes one name or several."""
    return [value] if isinstance(value, str) else list(value or ())
