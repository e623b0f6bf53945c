"""The record's keys as the options of `calc`."""

import re
import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from ..common.stops import Trouble
from ..common.wording import Answer, Setting, Vocabulary, as_list, value_at, with_changes

OPTIONS = {
    "reading": "--reading",
    "labels": "--label",
    "reliability_sample": "--reliability-sample",
    "data.layout": "--layout",
    "data.header": "--header",
    "data.separator": "--separator",
    "data.encoding": "--encoding",
    "data.sheet": "--sheet",
    "data.unit_column": "--unit-column",
    "data.observer_column": "--observer-column",
    "data.rating_column": "--rating-column",
    "data.observers": "--observer",
    "data.not_rated": "--not-rated",
    "data.read_as": "--read-as",
    "data.ignore_columns": "--ignore-column",
    "data.ignore_rows": "--ignore-row",
    "data.ignore_files": "--ignore-file",
    "data.real_units": "--real-unit",
    "data.real_observers": "--real-observer",
    "data.empty_means_none": "--empty-means-none",
    "data.fill_down": "--fill-down",
    "data.unscored_is_not_run": "--unscored-is-not-run",
}
IOA_OPTIONS = {
    "method": "--method",
    "recording": "--recording",
    "codes": "--label",
    "behaviors": "--behavior",
    "tolerance": "--tolerance",
    "not_applicable": "--not-applicable",
    "primary_observer": "--primary-observer",
    "answer_key": "--answer-key",
    "supervisors": "--supervisor",
    "missing_ratings_rule": "--missing-ratings",
    "data.date_column": "--date-column",
    "data.date_order": "--date-order",
    "data.session_column": "--session-column",
    "data.phase_column": "--phase-column",
    "data.condition_column": "--condition-column",
    "data.participant_column": "--participant-column",
    "data.behavior_column": "--behavior-column",
    "data.ignore_codes": "--ignore-behavior",
    "data.marks.occurred": "--occurred",
    "data.marks.did_not_occur": "--did-not-occur",
    "data.time_cells": "--time-cells",
    "data.plain_numbers": "--plain-numbers",
    "data.in_minutes": "--in-minutes",
    "data.saw_nothing": "--saw-nothing",
    "data.did_not_watch": "--did-not-watch",
    "data.session_titles": "--session-titles",
    "data.sessions_start_again": "--sessions-start-again",
    "data.first_is_primary": "--first-is-primary",
}
FLAGS = (
    "data.empty_means_none", "data.fill_down", "data.session_titles", "data.sessions_start_again",
    "data.unscored_is_not_run", "data.first_is_primary", "reliability_sample",
)  # fmt: skip


def _as_typed(key: str, value: Any) -> Any:
    if key == "data.read_as":
        return dict(value)
    return list(value) if isinstance(value, tuple) else {True: "yes", False: "no"}.get(value, value)


def as_settings(given: Mapping[str, Any]) -> dict[str, Any]:
    """The record's keys for the options that were given, which go by their names."""
    is_ioa = given["--method"] == "ioa"
    keys = {option: key for key, option in (OPTIONS | IOA_OPTIONS if is_ioa else OPTIONS).items()}
    changes = {}
    for option, value in given.items():
        if option == "--method" or value in (None, ()):
            continue
        if option not in keys:
            raise Trouble(f"{option} is only for --method ioa.")
        changes[keys[option]] = _as_typed(keys[option], value)
    return with_changes({"method": "ioa"} if is_ioa else {}, changes)


def _one_by_one(changes: Mapping[str, Any], start: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in changes.items():
        yield from _one_by_one(value, f"{key}.") if key == "data.marks" else [(start + key, value)]


def for_the_shell(argument: str) -> str:
    """Double quotes work on Windows too, wherever nothing in them means something to a shell."""
    if re.fullmatch(r"[\w@+=:./-]+", argument):
        return argument
    return shlex.quote(argument) if re.search('["$`!]', argument) else f'"{argument}"'


class Options(Vocabulary):
    types_the_record = False
    instead = 'That takes a record, which can say more: "worksheet new DIR --from FILE" starts one.'

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings = settings
        self._options = OPTIONS | IOA_OPTIONS if settings.get("method") == "ioa" else OPTIONS

    def name(self, setting: Setting) -> str | None:
        option = self._options.get(".".join(step for step in setting.key if isinstance(step, str)))
        return option and f"{option} {setting.value}".strip()

    def _arguments(self, answer: Answer) -> list[str] | None:
        """None where the answer takes more than adding options."""
        arguments = []
        options = OPTIONS | IOA_OPTIONS if answer.set.get("method") == "ioa" else self._options
        for key, value in _one_by_one(answer.set):
            given = as_list(value_at(self._settings, key))
            takes_some_away = value is None or (isinstance(value, list) and any(each not in value for each in given))
            option = options.get(key)
            if option is None or takes_some_away or (key == "method" and value != "ioa"):
                return None
            if key == "data.header":
                arguments.append("--header" if value == "yes" else "--no-header")
            elif key in FLAGS:
                arguments.append(option)
            elif key == "data.read_as":
                arguments += [word for text in value if text not in given for word in (option, text, value[text])]
            else:
                arguments += [word for each in as_list(value) if each not in given for word in (option, each)]
        return arguments

    def how_to_give(self, answer: Answer) -> str | None:
        arguments = self._arguments(answer)
        return " ".join(map(for_the_shell, arguments)) if arguments else None

    def as_json(self, answer: Answer) -> dict[str, Any]:
        return {"text": self.words(answer.text), "options": self._arguments(answer)}
