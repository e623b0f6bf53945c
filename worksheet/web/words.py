"""The page's own words for a record's keys and values. No key or internal name is ever shown."""

from typing import Any

from pydantic.fields import FieldInfo

from ..common.wording import Answer, KeyPath, Setting, Vocabulary
from ..methods import METHODS
from ..methods.ioa.record import StudyRecord
from ..methods.ioa.words import INDEX_NAMES
from ..record.fields import Part, Shape, shape_of
from ..record.layouts import LAYOUTS

MODELS: tuple[type[Part], ...] = (*(method.record for method in METHODS.values()), StudyRecord)
RECORDINGS = {
    "count": "How often the behavior occurred",
    "occurrence": "Whether it occurred",
    "trial": "A trial's code",
    "duration": "How long it lasted",
    "duration_per_interval": "Seconds of behavior in an interval",
}
_CHOICES: dict[Any, str] = {
    **INDEX_NAMES,
    **RECORDINGS,
    **{name: layout.words.capitalize() for name, layout in LAYOUTS.items()},
    **{name: method.record.NAME for name, method in METHODS.items()},
    **{name: name for name in ("m:ss", "h:mm:ss", "cometrics")},
    "a4": "A4",
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "mac_roman": "Mac Roman",
    "boris": "BORIS",
    "datatracker": "DataTracker",
    "nominal": "No order",
    "ordinal": "In an order",
    "interval": "Numbers with equal steps",
    "coefficient": "The coefficient (kappa or alpha)",
    "landis_koch_label": "Landis and Koch label",
    "null_test": "Test against chance",
    "use_available": "Use the ratings that there are",
}
_SET_BY: dict[str | int, str] = {
    **dict.fromkeys(("file", "files"), "Files and sheets"),
    **dict.fromkeys(("primary_observer", "answer_key"), "Everyone is compared with"),
    **dict.fromkeys(("categories", "codes", "read_as", "marks", "occurred", "did_not_occur"), "Labels"),
    "layout": "How it is laid out",
    "recording": "What a cell holds",
}
"""The keys that have no field of their own, with the part of the page that sets each."""


def choice_in_words(value: str) -> str:
    return _CHOICES.get(value, value.replace("_", " ").capitalize())


def describe(model: type[Part], key: KeyPath) -> tuple[FieldInfo, Shape] | None:
    """The last field on the way to a key. None where the model has no such key."""
    shape, found = Shape("group", model=model), None
    for step in key:
        inner = (shape.item or shape).model
        if inner and isinstance(step, str):
            if step not in inner.model_fields:
                return None
            shape = shape_of(inner, step)
            found = inner.model_fields[step], shape
    return found


def title_of(key: KeyPath, model: type[Part] | None = None) -> str | None:
    if key and key[-1] in _SET_BY:
        return _SET_BY[key[-1]]
    found = (describe(each, key) for each in ((model, *MODELS) if model else MODELS))
    return next((each[0].title for each in found if each), None)


class PageWords(Vocabulary):
    types_the_record = False

    def __init__(self, model: type[Part] | None = None) -> None:
        self._model = model

    def name(self, setting: Setting) -> str | None:
        title = title_of(setting.key, self._model)
        return title and (f"“{title}: {choice_in_words(setting.value)}”" if setting.value else f"“{title}”")

    def how_to_give(self, answer: Answer) -> str:
        return "press its button"
