"""Cells that can be read, but may not mean what they would be read as."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise, permutations

from ...common.stops import Place, Stop
from ...common.text import distinct, fold, is_number, number
from ...common.wording import Answer, Cell, names_of, say
from ...record.plan import Plan
from ...record.scales import Duration, Occurrence, Problem, ambiguous_thousands, two_labels
from .. import words
from ..sheets.tables import Table
from ..sheets.unknown_values import not_rated_answer
from .chance import counts_up

_DECIMAL_COMMA = re.compile(r"\d+,\d+")
_IN_MINUTES = Answer("Plain numbers are minutes, so 1.5 is 90 seconds.", {"data.plain_numbers": "minutes"})
FEWEST_MINUTES_AS_IDS = 5
_IN_SECONDS = Answer("Plain numbers are seconds.", {"data.plain_numbers": "seconds"})
_IN_A_UNIT = re.compile(r"\bin (min|sec)|^(min|sec)\w*$", re.IGNORECASE)
FAR_SHORTER = 12
MOST_LIKELY_MINUTES = 20
_WHOLE_WITH_COMMA = re.compile(r"[1-9]\d*,0")


def _places(table: Table, is_doubted: Callable[[str], object]) -> list[Place]:
    doubted = cache(is_doubted)
    return [table.grid.place(*table.spot(at)) for at, cell in enumerate(table.score_cells()) if doubted(cell)]


def _texts(table: Table) -> set[str]:
    return set(table.score_cells())


def _marks_by_observer(table: Table) -> list[set[str]]:
    marks: defaultdict[str, set[str]] = defaultdict(set)
    for observer, cell in set(zip(table.names["observer"], table.score_cells(), strict=True)):
        marks[observer].add(fold(cell))
    return list(marks.values())


def dash_among_other_marks(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """Beside + it means that the behavior did not occur. Beside 1 and 0 it may mean "not observed"."""
    scale = plan.scale
    if not isinstance(scale, Occurrence) or plan.sessions.marks or plan.is_not_rated("-"):
        return
    records = [marks for table in tables for marks in _marks_by_observer(table)]
    uses_others = [any(plan.is_value(mark) and mark not in ("+", "-") for mark in marks) for marks in records]
    in_doubt = (
        "-" in marks and (own or ("+" not in marks and any(uses_others)))
        for marks, own in zip(records, uses_others, strict=True)
    )
    if any(in_doubt):
        first, *others = (place for table in tables for place in _places(table, lambda cell: fold(cell) == "-"))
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


def marks_of_their_own(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """Where a sheet has no known mark, and just one or two others, a single answer can say what all its cells mean."""
    if not isinstance(plan.scale, Occurrence) or plan.sessions.marks:
        return
    cells = [cell for table in tables for cell in table.score_cells()]
    marks = [mark for mark in distinct(cells) if not plan.is_not_rated(mark)]
    if len(marks) > 2:  # NR is one of the two beside R alone
        marks = [mark for mark in marks if not words.means_not_rated(mark)]
    if not 0 < len(marks) <= 2 or any(map(plan.is_score, marks)) or (len(marks) == 1 and all(cells)):
        return
    answers = []
    for occurred, *others in permutations(sorted(marks, key=lambda mark: fold(mark) in words.LISTS["not_occurred"])):
        other = Cell(others[0]) if others else "an empty cell"
        changes = {"data.marks": {"occurred": [occurred]} | ({"did_not_occur": others} if others else {})}
        text = say(
            "{mark} means that the behavior occurred, and {other} that it did not.", mark=Cell(occurred), other=other
        )
        answers.append(Answer(text, changes if others else changes | {"data.empty_means_none": "yes"}))
    first = next(place for table in tables for place in _places(table, marks.__contains__))
    advice = "A mark can mean opposite things on different sheets, so it is never guessed."
    yield Stop(
        "unknown_label", first, say("Nothing says what is meant by {marks}.", marks=names_of(marks)), advice, answers
    )


def comma_between_labels(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """Where 0 is a label, 1,0 is the number 1 only in a file that writes all its numbers that way."""
    for table in tables if plan.is_label("0") and "observer" in tables[0].names else ():
        texts = _texts(table)
        doubtful = sorted(text for text in texts if _WHOLE_WITH_COMMA.fullmatch(text) and plan.is_label(text))
        if doubtful and any(map(str.isdigit, texts)):
            first, *others = _places(table, doubtful.__contains__)
            problem = two_labels(doubtful[0])
            yield Stop(problem.code, first, problem.text, problem.advice, also=others)


def point_in_a_decimal_comma_file(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """There, 1.200 is twelve hundred."""
    for table in tables if isinstance(plan.scale, Duration) else ():
        texts = _texts(table)
        doubtful = {text: problem for text in sorted(texts) if (problem := ambiguous_thousands(text, "."))}
        has_decimal_points = any("." in text and is_number(text) for text in texts - doubtful.keys())
        has_decimal_commas = any(map(_DECIMAL_COMMA.fullmatch, texts))
        if doubtful and (has_decimal_commas or (table.grid.separator == "semicolon" and not has_decimal_points)):
            first, *others = _places(table, doubtful.__contains__)
            problem = next(iter(doubtful.values()))
            yield Stop(problem.code, first, problem.text, problem.advice, also=others)


def _unit_said(table: Table, column: int) -> str | None:
    """Of a column's plain numbers: by its heading, or else by a line above it such as "Record duration in minutes"."""
    context = next(iter(table.contexts.values()))
    lines = [said.text for said in (*context.titles, *context.labels.values()) if _IN_A_UNIT.search(said.text)]
    for text in (" ".join(table.headings[column]).replace("'s", ""), *lines):
        if words.numbered_as(text) != "unit" and words.has(text, "minutes") != words.has(text, "seconds"):
            return "minutes" if words.has(text, "minutes") else "seconds"
    return None


def minutes_said(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    behaviors = [each for each in plan.behaviors if isinstance(each.scale, Duration)]
    if not (isinstance(plan.scale, Duration) or behaviors) or any(minutes_beside_seconds(tables, plan)):
        return
    plain = [
        (table, at)
        for table in tables
        for offset, at in enumerate(table.scores)
        if any(map(is_number, set(table.cells(at)) - {"0"}))
        and isinstance(
            plan.for_behavior(table.names.get("behavior", [None] * len(table.scores))[offset]).scale, Duration
        )
    ]
    said = {each: _unit_said(*each) for each in plain if each[0].full_name(each[1]) not in plan.sessions.in_minutes}
    in_minutes = [each for each, unit in said.items() if unit == "minutes"]
    are_mixed = "seconds" in said.values()
    if in_minutes and (not plan.sessions.plain_numbers or (are_mixed and plan.sessions.plain_numbers == "minutes")):
        table, column = in_minutes[0]
        problem = say(
            "The sheet says that {column} is in minutes, but a plain number is read as seconds.",
            column=table.describe(column),
        )
        own = Answer(
            "Only those that say so are minutes.",
            plan.adding("in_minutes", (each[0].full_name(each[1]) for each in in_minutes)),
        )
        yield Stop("columns", table.place(column), problem, "", [own] if are_mixed else [_IN_MINUTES, _IN_SECONDS])


def _are_minutes_and_seconds(table: Table, left: int, right: int) -> bool:
    """Such as "Ana min" and "Ana sec". Minutes that count up are ids."""
    first, second = (set(words.words_in(table.title(at))) for at in (left, right))
    only_first, only_second = " ".join(first - second), " ".join(second - first)
    are_ids = left not in table.scores and counts_up(list(dict.fromkeys(table.cells(left))), FEWEST_MINUTES_AS_IDS)
    is_minutes = only_first.rstrip("s") in {"m", *words.LISTS["minutes"]}
    return is_minutes and only_second in words.LISTS["seconds"] and not are_ids


def minutes_beside_seconds(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    for table in tables if isinstance(plan.scale, Duration) else ():
        for left, right in pairwise(table.columns):
            if {left, right} & set(table.scores) and _are_minutes_and_seconds(table, left, right):
                problem = "Each time stands in two columns, as minutes and seconds."
                yield Stop("columns", table.place(left), problem, "Put each time in one cell, as 9:06 or in seconds.")
                return


def minutes_among_times(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """Among times such as 1:30, a 2 or a 1.30 that is far shorter than all of them."""
    scale = plan.scale
    if not isinstance(scale, Duration) or plan.sessions.plain_numbers:
        return
    texts = {text for table in tables for text in _texts(table)}
    times = [time for text in texts if ":" in text and not isinstance(time := scale.read(text), Problem) and time]
    highest = min(MOST_LIKELY_MINUTES, min(times, default=0) / FAR_SHORTER)
    doubtful = {text for text in texts if 0 < (number(text) or 0) <= highest}
    if doubtful:
        first, *others = (place for table in tables for place in _places(table, doubtful.__contains__))
        problem = "This plain number stands among times, and as seconds it would be far shorter than any of them."
        advice = "If 1.30 stands for 1:30, type it with the colon."
        yield Stop("columns", first, problem, advice, [_IN_MINUTES, _IN_SECONDS], also=others)


CHECKS = (
    dash_among_other_marks,
    marks_of_their_own,
    comma_between_labels,
    point_in_a_decimal_comma_file,
    minutes_beside_seconds,
    minutes_said,
    minutes_among_times,
)
