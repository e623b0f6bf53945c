"""A question with its answers as buttons, and what pressing one changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from ..common.stops import Place
from ..common.text import id_key
from ..common.wording import as_list
from . import meanings
from .draft import Answered, Draft, Step

Button = tuple[str, list[Any]]
"""Its words, and its action."""


@dataclass
class Question:
    where: str
    message: str
    advice: str = ""
    answers: list[Button] = field(default_factory=list)
    step: Step = "data"
    target: str = ""
    """The id of the field that it is about."""
    places: list[Place] = field(default_factory=list)
    """The cells that it is about."""
    more_answers: list[Button] = field(default_factory=list)
    """The less likely, which stand in a list."""


class Change(BaseModel):
    """Only what an answer itself says, so that nothing which was derived becomes the user's."""

    data: dict[str, Any] = {}
    record: dict[str, Any] = {}
    meanings: dict[str, str] = {}
    behaviors: dict[str, dict[str, Any]] = {}
    orders: dict[str, list[str]] = {}
    keeps: list[str] = []
    confirms: list[str] = []


def answer(words: str, **change: Any) -> Button:
    return words, ["answer", words, Change(**change).model_dump(exclude_defaults=True)]


def _of_behaviors(changed: list[dict[str, Any]], before: list[dict[str, Any]], change: Change) -> None:
    """A behavior that an answer adds gets none of the text that it copies from another."""
    known = {id_key(each["name"]): each for each in before}
    for each in changed:
        was = known.get(id_key(each["name"]))
        own = {key: value for key, value in each.items() if was is not None and was.get(key) != value}
        change.meanings |= dict.fromkeys(own.pop("codes", ()), meanings.OWN)
        change.meanings |= dict.fromkeys(own.pop("not_applicable", ()), meanings.NO_OPPORTUNITY)
        if own or was is None:
            change.behaviors[each["name"]] = own


def as_a_button(words: str, changes: Mapping[str, Any], typed: Mapping[str, Any]) -> Button:
    """Of a stop's answer, which gives each key's whole new value. `typed` is the record that stopped."""
    change = Change()
    for key, value in changes.items():
        if key == "categories":
            for each in value:
                spelled = dict.fromkeys(as_list(each.get("also_written_as")), meanings.SAME_AS + each["label"])
                change.meanings |= spelled
        elif key in ("codes", "labels"):
            change.meanings |= dict.fromkeys(value or (), meanings.OWN)
        elif key == "not_applicable":
            change.meanings |= dict.fromkeys(value or (), meanings.NO_OPPORTUNITY)
        elif key == "behaviors":
            _of_behaviors(value or [], typed.get("behaviors", []), change)
        elif key.startswith("data."):
            change.data[key.removeprefix("data.")] = value
        elif "behaviors" not in changes:
            change.record[key] = value
    return answer(words, **dict(change))


def take_answer(draft: Draft, words: str, said: dict[str, Any]) -> None:
    change = Change.model_validate(said)
    meanings.take_from(draft, change.data)
    if data := {key: value for key, value in change.data.items() if key not in meanings.DATA_KEYS}:
        draft.answers.append(Answered(words=words, data=data))
    for text, meaning in change.meanings.items():
        meanings.mean(draft, text, meaning)
    for name, written in change.behaviors.items():
        draft.write("behaviors", name, {"name": name} | written)
    draft.choose(change.record)
    draft.orders |= change.orders
    draft.kept += change.keeps
    draft.confirmed += change.confirms


def take_back_answer(draft: Draft, at: int) -> None:
    """A later answer on the same key holds this one's names too, so it is asked again."""
    keys = draft.answers[at].data.keys()
    draft.answers = [*draft.answers[:at], *(each for each in draft.answers[at:] if keys.isdisjoint(each.data))]
