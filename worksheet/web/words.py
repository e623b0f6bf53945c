"""The page's own words for a record's keys and values. No key or internal name is ever shown."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic.fields import FieldInfo

from ..agreement.indices import INDICES
from ..common.stops import Stop
from ..common.wording import Answer, KeyPath, Setting, Text, Vocabulary
from ..methods import METHODS
from ..methods.ioa.record import StudyRecord
from ..record.fields import Part, Shape, shape_of
from ..record.layouts import SAID_BY_A_MAP
from .draft import Draft, Recorded

MODELS: tuple[type[Part], ...] = (*(method.record for method in METHODS.values()), StudyRecord)


class Kind(NamedTuple):
    """Of what can be recorded."""

    name: str
    meaning: str
    noun: str
    """What one score is of."""
    picture: tuple[tuple[str, ...], ...]


def _picture(*rows: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(row.split()) for row in rows)


KINDS: dict[Recorded, Kind] = {
    "count": Kind(
        "Counts",
        "How often the behavior occurred, in each interval or in a whole session",
        "interval",
        _picture("Minute Ana Ben", "1 3 2", "2 0 0"),
    ),
    "occurrence": Kind(
        "Intervals marked yes or no",
        "Partial interval, whole interval or momentary time sampling",
        "interval",
        _picture("Interval Ana Ben", "1 + +", "2 − +"),
    ),
    "trial": Kind(
        "Trials or steps",
        "A code for each trial, or each step of a task analysis or checklist",
        "trial",
        _picture("Step Ana Ben", "1 I I", "2 VP PP"),
    ),
    "duration": Kind(
        "Durations",
        "How long each episode lasted, or a whole session's total",
        "episode",
        _picture("Episode Ana Ben", "1 1:30 1:25", "2 0:45 0:45"),
    ),
    "duration_per_interval": Kind(
        "Seconds in each interval",
        "How much of each interval the behavior lasted",
        "interval",
        _picture("Interval Ana Ben", "1 10 8", "2 0 0"),
    ),
    "latency": Kind(
        "Latencies",
        "How long it took until each response began",
        "trial",
        _picture("Trial Ana Ben", "1 4.5 4.0", "2 12 11"),
    ),
    "interresponse_time": Kind(
        "Interresponse times",
        "The time from each response to the next",
        "response",
        _picture("Response Ana Ben", "1 0:32 0:30", "2 1:05 1:05"),
    ),
    "rating": Kind(
        "Ratings on a scale",
        "For percentage agreement: a point of a scale, such as 1 to 5, for each item",
        "item",
        _picture("Item Ana Ben", "1 4 5", "2 3 3"),
    ),
    "events": Kind(
        "Event times",
        "A row for each event or episode, or the files of BORIS, DataTracker or cometrics",
        "interval",
        _picture("Time Who Behavior", "0:12 Ana Hit", "0:13 Ben Hit"),
    ),
    "categories": Kind(
        "Categories from several raters",
        "For kappa: each rater's choice for each item, or how many chose each category",
        "item",
        _picture("Clip Ana Ben Cy", "1 Play Play Play", "2 Work Play Work"),
    ),
}
_UNITS = {
    "item": "Items",
    "interval": "Intervals",
    "trial": "Trials or steps",
    "episode": "Episodes",
    "response": "Responses",
}
_OF_SESSIONS = {
    "session": "Sessions or dates",
    "behavior": "Behaviors",
    "phase": "Phases",
    "condition": "Conditions",
    "participant": "Clients",
}
_QUOTED = re.compile(r'("[^"]*"|“[^”]*”)')
_CHOICES: dict[Any, str] = {
    **{name: index.title for name, index in INDICES.items()},
    **{name: kind.name for name, kind in KINDS.items()},
    **{name: method.record.NAME for name, method in METHODS.items()},
    **{name: name for name in ("m:ss", "h:mm:ss", "cometrics")},
    "a4": "A4",
    "month_first": "The month first",
    "day_first": "The day first",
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
_TITLES: dict[str | int, str] = {
    **dict.fromkeys(("primary_observer", "answer_key"), "Everyone is compared with"),
    **dict.fromkeys(("categories", "codes", "read_as", "marks", "occurred", "did_not_occur"), "Labels"),
    "recording": "What was recorded",
    "unit_of_analysis": "What one unit is",
    "data_version": "When the sheet was last changed",
    "time_cells": "Your answer about the times",
    "ratings_per_unit": "The number of raters",
    "independent_units": "The units are separate observations",
    "unnested": "The units are one sample",
}
"""Where the page's differ from the record's."""
_ON_THE_DATA_SCREEN = (
    ("exclusions",),
    ("primary_observer",),
    ("answer_key",),
    ("supervisors",),
    ("recording",),
    ("method",),
)


def noun_of(draft: Draft) -> str:
    return KINDS[draft.recorded or "categories"].noun


def in_plain_words(text: str, draft: Draft) -> str:
    """A record calls every interval, trial and item a unit. What stands in quotation marks is the user's, and stays."""
    noun = noun_of(draft)
    article = "an" if noun[0] in "aeiou" else "a"
    changes = {
        r"\b([Aa])n? (?=unit\b)": rf"\g<1>{article[1:]} ",
        r"\bunit(?=s?\b)": noun,
        r"^Unit(?=s?\b)": noun.capitalize(),
        r"correct the map\b": "select the cells and say what they are",
        r"\b(?<=[Tt]he )figure(?=s?\b)": "result",
    }
    parts = _QUOTED.split(text)
    for pattern, words in changes.items():
        parts[::2] = (re.sub(pattern, words, part) for part in parts[::2])
    return "".join(parts)


def role_titles(draft: Draft) -> dict[str, str]:
    """What cells can be marked as."""
    if draft.has_events:
        times = {"start": "Times", "stop": "End times", "observer": "Observers"}
        of_sessions = _OF_SESSIONS | {"length": "Lengths of sessions", "session_start": "Starts of sessions"}
        return times | of_sessions | {"not_data": "Not data"}
    roles = {"scores": "Scores", "headings": "Headings", "observer": "Observers", "unit": _UNITS[noun_of(draft)]}
    roles |= _OF_SESSIONS if draft.is_ioa else {"category": "Categories that are counted"}
    ticks = {"code": "Codes, with ticks under them"} if draft.recorded in ("trial", "categories") else {}
    return roles | ticks | {"not_data": "Not data"}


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
    if key and key[-1] in _TITLES:
        return _TITLES[key[-1]]
    found = (describe(each, key) for each in ((model, *MODELS) if model else MODELS))
    return next((each[0].title for each in found if each), None)


class PageWords(Vocabulary):
    types_the_record = False
    instead = "Correct the cell on the sheet, or select cells there and say what they are."

    def __init__(self, draft: Draft, model: type[Part] | None, on_the_screen: Sequence[KeyPath] = ()) -> None:
        self._draft, self._model, self._on_the_screen = draft, model, {*on_the_screen, *_ON_THE_DATA_SCREEN}

    def name(self, setting: Setting) -> str | None:
        title = in_plain_words(title_of(setting.key, self._model) or "", self._draft)
        return (f"“{title}: {choice_in_words(setting.value)}”" if setting.value else f"“{title}”") if title else None

    def can_say(self, text: Text) -> bool:
        """Advice never points to a field that is not there."""
        settings = () if isinstance(text, str) else (part for part in text.parts if isinstance(part, Setting))
        return super().can_say(text) and all(setting.key in self._on_the_screen for setting in settings)

    def words(self, text: Text) -> str:
        return in_plain_words(super().words(text), self._draft)

    def message(self, stop: Stop) -> str:
        """It also names the other places with the same cause."""
        return self.place(stop.message_in(self))

    def place(self, where: str) -> str:
        """Pasted cells are in no file, and the grid has rows where a text file has lines."""
        where = re.sub(r", line \d+(?=, cell)", "", where)
        where = re.sub(r"\bline(?= \d)", "row", where).replace(", sheet ", ", tab ")
        return "The data" if where.startswith("record.yaml") else in_plain_words(where, self._draft)

    def how_to_give(self, answer: Answer) -> str | None:
        """The page's own marks take the place of a map."""
        keys = {key.removeprefix("data.") for key in answer.set if key.startswith("data.")}
        is_of_a_map = not keys.isdisjoint(("map", *SAID_BY_A_MAP)) and "header" not in keys
        return None if is_of_a_map and not (self._draft.has_events or self._draft.own_data) else "press its button"
