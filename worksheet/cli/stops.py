"""Stops, as the terminal prints them: each answer with the lines, or the options, to add."""

import shutil
import textwrap
from collections.abc import Iterator
from typing import Any

from ..common.stops import Stop
from ..common.wording import RECORD_KEYS, Vocabulary, as_yaml, value_at
from ..pipeline.worksheet import Worksheet
from ..record.writing import to_yaml
from ..workspace.record_text import map_lines

NARROWEST, WIDEST = 50, 100
LONGEST_ADVICE_REPEATED = 90


def paragraph(text: str, first: str = "", rest: str | None = None) -> str:
    width = max(NARROWEST, min(WIDEST, shutil.get_terminal_size((WIDEST, 0)).columns))
    indent = " " * len(first) if rest is None else rest
    return textwrap.fill(
        text, width, initial_indent=first, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def _labels(categories: list[dict[str, Any]]) -> list[object]:
    return [each.get("label") for each in categories]


def _edit_lines(dotted_key: str, value: Any, worksheet: Worksheet) -> Iterator[str]:
    parent, _, key = dotted_key.rpartition(".")
    before = value_at(worksheet.typed, dotted_key)
    where = f'Under "{parent}:",' if parent else "In the record,"
    if shared := worksheet.shared_from.get(tuple(dotted_key.split("."))):
        where = f"In {shared}, which other records may share," + (f' under "{parent}:",' if parent else "")
    are_entries = isinstance(value, list) and any(isinstance(each, dict) for each in value)
    if value is None:
        yield f"{where} remove {key}"
    elif key == "categories" and before and _labels(before) == _labels(value):
        for old, new in zip(before, value, strict=True):
            for field, text in new.items():
                if old.get(field) != text:
                    yield f"Under the label {new['label']}, write:  {field}: {as_yaml(text)}"
    elif are_entries:
        yield f"{where} {'add' if before is None else f'replace {key} with'}:"
        lines = ["map:", *map_lines(value)] if key == "map" else to_yaml({key: value}).splitlines()
        yield from (f"  {line}" for line in lines)
    else:
        yield f"{where} {'add' if before is None else 'replace the line with'}:  {key}: {as_yaml(value)}"


def _answer_lines(stop: Stop, vocabulary: Vocabulary, worksheet: Worksheet) -> Iterator[str]:
    for number, answer in enumerate(stop.answers_in(vocabulary), 1):
        yield paragraph(vocabulary.words(answer.text), f"  {number}. ")
        if vocabulary.types_the_record:
            for key, value in answer.set.items():
                yield from (f"       {line}" for line in _edit_lines(key, value, worksheet))
        else:
            yield f"       Add:  {vocabulary.how_to_give(answer)}"


def stop_lines(worksheet: Worksheet, vocabulary: Vocabulary = RECORD_KEYS) -> Iterator[str]:
    yield "Stopped. No figure is given until the following is settled."
    previous = None
    for stop in worksheet.stops:
        yield f"\n{stop.where}  [{stop.code}]"
        yield paragraph(stop.message_in(vocabulary), "  ")
        answers, advice = list(_answer_lines(stop, vocabulary, worksheet)), stop.advice_in(vocabulary)
        if advice:
            is_repeated = advice == previous and len(advice) > LONGEST_ADVICE_REPEATED
            yield paragraph("As above." if is_repeated else advice, "  " if answers else "  Fix: ")
        if answers and len(stop.answers) == 1:
            yield "  If the following is true, make its change and run this again:"
        elif answers:
            yield "  Make the change for whichever is true, and run this again:"
        yield from answers
        previous = advice
