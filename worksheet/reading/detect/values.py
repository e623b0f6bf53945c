"""Cells that can be read, but may not mean what they would be read as."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from ...common.stops import Place, Stop
from ...common.text import fold, is_number, number
from ...common.wording import Answer, say
from ...record.plan import Plan
from ...record.scales import Duration, Occurrence, Problem, ambiguous_thousands, two_labels
from ..layouts.unknown_values import not_rated_answer
from ..sheet import Sheet
from .words import names_minutes, names_seconds

_DECIMAL_COMMA = re.compile(r"\d+,\d+")
_IN_MINUTES = Answer("Plain numbers are minutes, so 1.5 is 90 seconds.", {"data.plain_numbers": "minutes"})
_IN_SECONDS = Answer("Plain numbers are seconds.", {"data.plain_numbers": "seconds"})
FAR_SHORTER = 12
MOST_LIKELY_MINUTES = 20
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
    if not isinstance(scale, Occurrence) or plan.sessions.marks or plan.is_not_rated("-"):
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
            "The sheet has other marks besides + and this dash, so the dash may mean that nobody was watching.",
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


def minutes_in_a_heading(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    if not isinstance(plan.scale, Duration):
        return
    plain = [
        (sheet, at) for sheet in sheets for at in sheet.values if any(map(is_number, set(sheet.cells(at)) - {"0"}))
    ]
    in_minutes = [(sheet, at) for sheet, at in plain if names_minutes(sheet.headings[at])]
    are_mixed = any(names_seconds(sheet.headings[at]) for sheet, at in plain if (sheet, at) not in in_minutes)
    if in_minutes and (are_mixed or not plan.sessions.plain_numbers):
        sheet, column = in_minutes[0]
        problem = say(
            "{column} is headed as minutes, but a plain number is read as seconds.", column=sheet.describe(column)
        )
        advice = "If the observers use different units, write the unit in each cell, as 1.5 min or 90 s."
        yield Stop("columns", sheet.place(column), problem, advice, [] if are_mixed else [_IN_MINUTES, _IN_SECONDS])


def minutes_among_times(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    """Among times such as 1:30, a 2 or a 1.30 that is far shorter than all of them."""
    scale = plan.scale
    if not isinstance(scale, Duration) or plan.sessions.plain_numbers:
        return
    texts = {text for sheet in sheets for text in _texts(sheet)}
    times = [time for text in texts if ":" in text and not isinstance(time := scale.read(text), Problem) and time]
    highest = min(MOST_LIKELY_MINUTES, min(times, default=0) / FAR_SHORTER)
    doubtful = {text for text in texts if 0 < (number(text) or 0) <= highest}
    if doubtful:
        first, *others = (place for sheet in sheets for place in _places(sheet, doubtful.__contains__))
        problem = "This plain number stands among times, and as seconds it would be far shorter than any of them."
        advice = "If 1.30 stands for 1:30, type it with the colon."
        yield Stop("columns", first, problem, advice, [_IN_MINUTES, _IN_SECONDS], also=others)


VALUE_CHECKS = (
    dash_among_other_marks,
    comma_between_labels,
    point_in_a_decimal_comma_file,
    minutes_in_a_heading,
    minutes_among_times,
)
