"""Stops in the page's own words: a field by its label, and an answer as a button."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from ..common.stops import Stop
from ..common.wording import Answer, KeyPath, Setting, Vocabulary
from ..methods import METHODS
from ..methods.ioa.words import INDEX_NAMES
from ..record.layouts import LAYOUTS

_CHOICE_WORDS: dict[Any, str] = {
    **INDEX_NAMES,
    **{name: layout.words.capitalize() for name, layout in LAYOUTS.items()},
    **{name: method.record.NAME for name, method in METHODS.items()},
    **{name: name for name in ("m:ss", "h:mm:ss")},
    "a4": "A4",
    "coefficient": "The coefficient (kappa or alpha)",
    "landis_koch_label": "Landis and Koch label",
    "use_available": "Use the ratings that are available",
}


def choice_in_words(value: str) -> str:
    return _CHOICE_WORDS.get(value, value.replace("_", " ").capitalize())


class PageWords(Vocabulary):
    types_the_record = False

    def __init__(
        self, labels: Mapping[KeyPath, str], can_change: Callable[[str, Any], bool], instead: str = ""
    ) -> None:
        self._labels, self._can_change, self.instead = labels, can_change, instead

    def name(self, setting: Setting) -> str | None:
        # An entry of a list goes by the list's label.
        key = setting.key[:-1] if isinstance(setting.key[-1], int) else setting.key
        label = self._labels.get(key)
        return label and (f"“{label}: {choice_in_words(setting.value)}”" if setting.value else f"“{label}”")

    def how_to_give(self, answer: Answer) -> str | None:
        return "press its button" if all(self._can_change(key, value) for key, value in answer.set.items()) else None

    def buttons(self, stop: Stop) -> list[tuple[str, str]]:
        return [(self.words(answer.text), json.dumps(answer.set)) for answer in stop.answers_in(self)]
