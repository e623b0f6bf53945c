"""Which values in a table of ratings are its categories, where nobody has declared them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import permutations
from typing import NamedTuple

from ...common.cells import is_error
from ...common.limits import MAX_CATEGORIES
from ...common.stops import Stop, too_large
from ...common.text import fold, identifier, is_number, is_slip, label_key, number
from ...common.wording import Answer, Cell, Text, say
from ...record.plan import Plan
from ...record.scales import Labels
from ..layouts.unknown_values import not_rated_answer
from ..sheet import Sheet
from .observers import MOST_PAIRED
from .words import bare_heading

NOT_RATED_MARKS = (
    "na",
    "n/a",
    "n.a.",
    "nr",
    "null",
    "nan",
    "missing",
    "blank",
    "not rated",
    "did not rate",
    "not observed",
    "no rating",
    "skip",
    "skipped",
    "?",
    ".",
    "--",
)
NOT_RATED_NUMBERS = (-999, -99, -9, 99, 999)
TIMED_HEADINGS = ("interval", "session", "date", "day", "minute")
HIGHEST_LIKELY_POINT = 10
"""Of a rating scale."""
RARER_BY = 3
"""A slip is at least this many times rarer than its label."""
FEWEST_ROWS = 4
FEWEST_SWAPS = 3


def distinct_labels(cells: Iterable[str]) -> list[str]:
    """Each value once, as it was first spelled."""
    found: dict[object, str] = {}
    for text in dict.fromkeys(cells):
        if identifier(text) and not is_error(text):
            found.setdefault(label_key(text), identifier(text))
    return list(found.values())


def shared_labels(columns: Iterable[Sequence[str]]) -> list[str]:
    """The values that stand in more than one column, as ratings do, and ids and notes do not."""
    own = [distinct_labels(cells) for cells in columns]
    times = Counter(label_key(label) for labels in own for label in labels)
    return distinct_labels(label for labels in own for label in labels if times[label_key(label)] > 1)


@dataclass
class Found:
    """The values in the observers' columns."""

    sheet: Sheet
    plan: Plan
    rows: list[list[str]]
    """Each cell as its label was first spelled, and empty where it is not rated."""
    labels: list[str]

    @classmethod
    def of(cls, sheet: Sheet, plan: Plan) -> "Found":
        cells = [[sheet.grid.rows[row][column] for column in sheet.values] for row in sheet.rows]
        labels = distinct_labels(cell for row in cells for cell in row if not plan.is_not_rated(cell))
        if len(labels) > MAX_CATEGORIES:
            raise too_large(sheet.grid.place(), f"{MAX_CATEGORIES} categories")
        # "A, B" beside A and B is two ratings in a cell. Left out of the labels, it stops as that.
        scale = Labels([[label] for label in labels])
        labels = [label for label in labels if not (scale.several(label) and any(mark in label for mark in ",;/|&+"))]
        if all(map(is_number, labels)):
            labels.sort(key=label_key)
        by_key = {label_key(label): label for label in labels}
        spelled = cache(lambda cell: by_key.get(label_key(cell), ""))
        return cls(sheet, plan, [list(map(spelled, row)) for row in cells], labels)

    @cached_property
    def uses(self) -> Counter[str]:
        return Counter(cell for row in self.rows for cell in row if cell)


Doubts = Iterator[tuple[str, Text]]
"""Each doubted label, with what follows it in the question."""


def marks_for_not_rated(found: Found) -> Doubts:
    numbers = [
        value for label in found.labels if (value := number(label)) is not None and value not in NOT_RATED_NUMBERS
    ]
    for label in found.labels:
        is_lone_dash = fold(label) == "-" and "+" not in found.labels
        is_far_number = number(label) in NOT_RATED_NUMBERS and all(abs(value) < 9 for value in numbers)
        if fold(label) in NOT_RATED_MARKS or is_lone_dash or is_far_number:
            yield label, "often means that the observer did not rate"


def words_among_numbers(found: Found) -> Doubts:
    words = [label for label in found.labels if not is_number(label)]
    in_numbers = found.uses.total() - sum(found.uses[word] for word in words)
    for word in words if len(found.labels) - len(words) > max(1, len(words)) else ():
        if RARER_BY * found.uses[word] <= in_numbers:
            yield word, "is a word or a letter, where the other ratings are numbers"


def marks_for_sitting_out(found: Found) -> Doubts:
    for label in found.labels if len(found.rows) >= FEWEST_ROWS and len(found.sheet.values) > 2 else ():
        times = {row.count(label) for row in found.rows}
        if len(times) == 1 and times != {len(found.sheet.values)} and len(found.labels) > 2:
            yield label, "stands equally often in every row, like a mark for an observer who sat out"


def slips(found: Found) -> Doubts:
    for rare, usual in permutations(found.labels, 2):
        if RARER_BY * found.uses[rare] <= found.uses[usual] and is_slip(rare, usual):
            yield rare, say("is rare, and may be a slip. Did you mean {usual}?", usual=Cell(usual))


def own_codes(found: Found) -> Doubts:
    """One observer always writes this where another writes something that the first never does."""
    columns = list(zip(*found.rows, strict=True))
    used = [set(column) for column in columns]
    for own, other in permutations(range(min(len(columns), MOST_PAIRED)), 2):
        swaps = Counter(zip(columns[own], columns[other], strict=True))
        for (label, instead), times in swaps.items():
            is_never_shared = label not in used[other] and instead not in used[own]
            if label and instead and own > other and is_never_shared and times >= FEWEST_SWAPS:
                yield (
                    label,
                    say(
                        "is one observer's code, which another never uses, and writes {instead} for",
                        instead=Cell(instead),
                    ),
                )


def codes_like_one_number(found: Found) -> Doubts:
    """1.1 and 1.10 are one number, but can be two codes of a manual."""
    spellings: defaultdict[Fraction, set[str]] = defaultdict(set)
    for text in {cell for column in found.sheet.values for cell in found.sheet.cells(column)}:
        if (value := number(text)) is not None and value.denominator > 1:
            spellings[value].add(re.split("[.,]", text)[-1])
    for label in found.labels:
        if len(spellings.get(number(label) or Fraction(0), ())) > 1:
            yield label, "is also written with another number of decimals, which may be another code"


class LabelCheck(NamedTuple):
    doubts: Callable[[Found], Doubts]
    may_mean_not_rated: bool = False
    advice: str = ""
    as_it_is: str = "It is a category"
    compares_columns: bool = False
    """Whether it holds only where each column is an observer."""


LABEL_CHECKS = (
    LabelCheck(marks_for_not_rated, may_mean_not_rated=True),
    LabelCheck(marks_for_sitting_out, may_mean_not_rated=True, compares_columns=True),
    LabelCheck(
        words_among_numbers, may_mean_not_rated=True, advice="If it is a slip, such as O for 0, correct the cell."
    ),
    LabelCheck(slips, advice="If it is a slip, correct the cell."),
    LabelCheck(
        own_codes, advice="If they mean the same, have all the observers write it in one way.", compares_columns=True
    ),
    LabelCheck(
        codes_like_one_number,
        advice='If they are two codes, make them words, such as "C1.1" and "C1.10".',
        as_it_is="They are one category",
    ),
)


def doubt_amounts(found: Found) -> Iterator[Stop]:
    """Counts of 12 and 10 are nearly the same, but as categories they would simply disagree."""
    sheet, numbers = found.sheet, [value for label in found.labels if (value := number(label)) is not None]
    are_times = all(":" in label or is_number(label) for label in found.labels) and len(numbers) < len(found.labels)
    are_counts = len(numbers) == len(found.labels) > 1 and all(
        value >= 0 and value.denominator == 1 for value in numbers
    )
    if not (are_times or are_counts):
        return
    is_timed = any(bare_heading(heading) in TIMED_HEADINGS for heading in sheet.headings)
    has_gaps = are_counts and max(numbers) > HIGHEST_LIKELY_POINT and len(numbers) <= max(numbers) - min(numbers)
    if are_times or has_gaps or (are_counts and is_timed and max(numbers) > 1):
        recording = "duration" if are_times else "count"
        answers = [
            Answer(
                f"They are {recording}s of behavior, so percentage agreement fits.",
                {"method": "ioa", "recording": recording},
            ),
            Answer("Each is a category.", {"labels": found.labels}),
        ]
        problem = f"The values look like {recording}s of behavior, but kappa would take each number for a category."
        yield Stop("unknown_label", sheet.grid.place(), problem, "", answers)


def doubt_labels(found: Found) -> Iterator[Stop]:
    sheet, plan = found.sheet, found.plan
    doubted: dict[str, tuple[Text, LabelCheck]] = {}
    for check in LABEL_CHECKS:
        doubted = {label: (finding, check) for label, finding in check.doubts(found)} | doubted
    for label, (finding, check) in doubted.items():
        first, *others = (
            sheet.grid.place(row, column)
            for row, cells in zip(sheet.rows, found.rows, strict=True)
            for column, cell in zip(sheet.values, cells, strict=True)
            if cell == label
        )
        # The other doubted ones stay out of the list, so that each still gets its own question.
        kept = [each for each in found.labels if each == label or each not in doubted]
        answers = [Answer(f"{check.as_it_is}.", {"labels": kept})]
        if check.may_mean_not_rated:
            answers.insert(0, not_rated_answer(plan, label))
        ending = "" if check.doubts is slips else "."
        problem = say("{label} {finding}{ending}", label=Cell(label), finding=finding, ending=ending)
        yield Stop("unknown_label", first, problem, check.advice, answers, also=others)
