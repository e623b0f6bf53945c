"""The record's keys as the options of `calc`."""

import re
import shlex
from collections.abc import Mapping
from typing import Any

from ..common.wording import Answer, Setting, Vocabulary, value_at
from ..pipeline.from_table import is_said_without_a_record

OPTIONS = {
    "data.layout": "--layout",
    "data.header": "--header",
    "data.separator": "--separator",
    "data.sheet": "--sheet",
    "data.unit_column": "--unit-column",
    "data.observers": "--observer",
    "data.not_rated": "--not-rated",
    "data.ignore_columns": "--ignore-column",
    "data.ignore_rows": "--ignore-row",
    "data.real_units": "--real-unit",
    "data.real_observers": "--real-observer",
    "labels": "--label",
}


def _as_list(value: Any) -> list[str]:
    return [value] if isinstance(value, str) else list(value or ())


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

    def name(self, setting: Setting) -> str | None:
        option = OPTIONS.get(".".join(step for step in setting.key if isinstance(step, str)))
        return option and f"{option} {setting.value}".strip()

    def _arguments(self, answer: Answer) -> list[str] | None:
        """None where the answer takes more than adding options."""
        arguments = []
        for key, value in answer.set.items():
            given = _as_list(value_at(self._settings, key))
            takes_some_away = isinstance(value, list) and not set(given) <= set(value)
            if not is_said_without_a_record(key, value) or takes_some_away:
                return None
            if key == "data.header":
                arguments.append("--header" if value == "yes" else "--no-header")
            else:
                arguments += [word for each in _as_list(value) if each not in given for word in (OPTIONS[key], each)]
        return arguments

    def how_to_give(self, answer: Answer) -> str | None:
        arguments = self._arguments(answer)
        return " ".join(map(for_the_shell, arguments)) if arguments else None

    def as_json(self, answer: Answer) -> dict[str, Any]:
        return {"text": self.words(answer.text), "options": self._arguments(answer)}
