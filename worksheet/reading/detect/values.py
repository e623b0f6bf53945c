"""Cells that can be read, but may not mean what they would be read as."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from ...common.stops import Place, Stop
from ...common.text import fold, is_number
from ...common.wording import Answer
from ...record.plan import Plan
from ...record.scales import Duration, Occurrence, ambiguous_thousands, two_labels
from ..layouts.unknown_values import not_rated_answer
from ..sheet import Sheet

_DECIMAL_COMMA = re.compile(r"\d+,\d+")
_WHOLE_WITH_COMMA = re.compile(r"[1-9]\d*,0")


def _places(sheet: Sheet, is_doubted: Callable[[str], object], columns: Iterable[int] | None = None) -> list[Place]:
    doubted = cache(is_doubted)
    wanted = list(sheet.values if columns is None else columns)
    return [sheet.grid.place(row, at) for row in sheet.rows for at in wanted if doubted(sheet.grid.rows[row][at])]


def _texts(sheet: Sheet) -> set[str]:
    return {cell for column in sheet.values for cell in sheet.cells(column)}


def _marks_by_observer(sheet: Sheet) -> list[set[str]]:
    marks: defaultdict[object, set[str]] = defaultdict(set)
    for column in sheet.values:
        for row, cell in zip(sheet.rows, sheet.cells(column), strict=True):
            marks[column, sheet.key_of(row, "observer")].add(cell)
    return [set(map(fold, own)) for own in marks.values()]


def dash_among_other_marks(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    """Beside + it means that the behavior did not occur. Beside 1 and 0 it may mean "not observed"."""
    scale = plan.scale
    if not isinstance(scale, Occurrence) or getattr(plan.data, "marks", None) or plan.is_not_rated("-"):
        return
    records = [marks for sheet in sheets for marks in _marks_by_observer(sheet)]
    uses_others = [any(plan.is_value(mark) and mark not in ("+", "-") for mark in marks) for marks in records]
    in_doubt = (
        "-" in marks and (own or ("+" not in marks and any(uses_others)))
        for marks, own in zip(records, uses_others, strict=True)
    )
    if any(in_doubt):
        first, *others = (place for sheet in sheets for place in _places(sheet, lambda cell: fold(cell) == "-"))
        as_they_are = {"occurred": scale.occurred, "did_not_occur": scale.did_not_occur}
        answers = [
            not_rated_answer(plan, "-"),
            Answer("It means that the behavior did not occur.", {"data.marks": as_they_are}),
        ]
        yield Stop(
            "unknown_label",
            first,
            "This dash stands among other marks than +, so its meaning is not plain.",
            "",
            answers,
            also=others,
        )


def comma_between_labels(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    """Where 0 is a label, 1,0 is the number 1 only in a file that writes all its numbers that way."""
    for sheet in sheets if plan.is_label("0") and plan.layout.value_columns != "categories" else ():
        texts = _texts(sheet)
        doubtful = sorted(text for text in texts if _WHOLE_WITH_COMMA.fullmatch(text) and plan.is_label(text))
        if doubtful and any(map(str.isdigit, texts)):
            first, *others = _places(sheet, doubtful.__contains__)
            problem = two_labels(doubtful[0])
            yield Stop(problem.code, first, problem.text, problem.advice, also=others)


def point_in_a_decimal_comma_file(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    """There, 1.200 is twelve hundred."""
    for sheet in sheets if isinstance(plan.scale, Duration) else ():
        texts = _texts(sheet)
        doubtful = {text: problem for text in sorted(texts) if (problem := ambiguous_thousands(text, "."))}
        has_decimal_points = any("." in text and is_number(text) for text in texts - doubtful.keys())
        has_decimal_commas = any(map(_DECIMAL_COMMA.fullmatch, texts))
        if doubtful and (has_decimal_commas or (sheet.grid.separator == "semicolon" and not has_decimal_points)):
            first, *others = _places(sheet, doubtful.__contains__)
            problem = next(iter(doubtful.values()))
            yield Stop(problem.code, first, problem.text, problem.advice, also=others)


VALUE_CHECKS = (dash_among_other_marks, comma_between_labels, point_in_a_decimal_comma_file)
