"""Which values are the categories or the codes, where nobody has declared them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations, permutations, product
from typing import NamedTuple

from ...common.cells import is_error
from ...common.limits import MAX_CATEGORIES
from ...common.stops import Place, Stop, too_large
from ...common.text import distinct, fold, is_number, is_slip, label_key, number
from ...common.wording import Answer, Cell, Text, as_list, say
from ...record.plan import Plan
from ...record.scales import Labels
from .. import words
from ..sheets.unknown_values import no_opportunity_answers, not_rated_answer

NOT_RATED_NUMBERS = (-999, -99, -9, 99, 999)
HIGHEST_LIKELY_POINT = 10
"""Of a rating scale."""
_DECORATIONS = frozenset("*?<[(")
RARER_BY = 3
"""A slip is at least this many times rarer than its label."""
FEWEST_ROWS, FEWEST_SWAPS, MOST_PAIRED = 4, 3, 8


@dataclass
class Found:
    """Every score, with what it is of and whose it is."""

    cells: Sequence[str]
    units: Sequence[object]
    observers: Sequence[str]
    place: Callable[[int], Place]
    plan: Plan

    @cached_property
    def labels(self) -> list[str]:
        """Raises Stopped."""
        other_spellings = set(
            map(label_key, [*self.plan.data.read_as, *as_list(self.plan.typed.get("not_applicable"))])
        )
        texts = (cell for cell in dict.fromkeys(self.cells) if not (self.plan.is_not_rated(cell) or is_error(cell)))
        labels = distinct((self.plan.data.read_as.get(text, text) for text in texts), label_key)
        labels = [label for label in labels if label_key(label) not in other_spellings]
        if len(labels) > MAX_CATEGORIES:
            raise too_large(self.place(0), f"{MAX_CATEGORIES} categories")
        # "A, B" beside A and B is two ratings in a cell. Left out of the labels, it stops as that.
        scale = Labels([[label] for label in labels])
        if not self.plan.has_sessions:
            labels = [
                label for label in labels if not (scale.several(label) and any(mark in label for mark in ",;/|&+"))
            ]
        return sorted(labels, key=label_key) if all(map(is_number, labels)) else labels

    @cached_property
    def spelled(self) -> list[str]:
        """Each cell as its label was first spelled, and empty where it has none."""
        by_key = {label_key(label): label for label in self.labels}
        return list(map(cache(lambda cell: by_key.get(label_key(cell), "")), self.cells))

    @cached_property
    def rows(self) -> list[dict[str, str]]:
        """Each unit's labels, by observer."""
        rows: defaultdict[object, dict[str, str]] = defaultdict(dict)
        for unit, observer, label in zip(self.units, self.observers, self.spelled, strict=True):
            rows[unit][observer] = label
        return list(rows.values())

    @cached_property
    def uses(self) -> Counter[str]:
        return Counter(filter(None, self.spelled))


class Doubt(NamedTuple):
    label: str
    finding: Text
    """Follows the label in the question."""
    meant: str | None = None
    """The label that it may stand for."""
    may_mean_not_rated: bool = False


def marks_for_not_rated(found: Found) -> Iterator[Doubt]:
    numbers = [value for label in found.labels if (value := number(label)) not in (None, *NOT_RATED_NUMBERS)]
    for label in found.labels:
        is_lone_dash = fold(label) == "-" and "+" not in found.cells
        is_far_number = number(label) in NOT_RATED_NUMBERS and all(-9 < value < 9 for value in numbers if value)
        is_no_response = fold(label) == "nr" and found.plan.has_sessions
        if found.plan.are_trials and words.means_no_opportunity(label):
            yield Doubt(label, "often means that there was no opportunity.", may_mean_not_rated=True)
        elif (words.means_not_rated(label) and not is_no_response) or is_lone_dash or is_far_number:
            yield Doubt(label, "often means that the observer did not rate.", may_mean_not_rated=True)


def marks_for_sitting_out(found: Found) -> Iterator[Doubt]:
    rows = [list(row.values()) for row in found.rows if len(row) > 2]
    for label in found.labels if len(rows) >= FEWEST_ROWS and len(found.labels) > 2 else ():
        times, how_often = Counter(row.count(label) for row in rows).most_common(1)[0]
        if 0 < times < len(rows[0]) and how_often >= len(rows) - len(rows) // 10:
            finding = "stands equally often in nearly every row, like a mark for an observer who sat out."
            yield Doubt(label, finding, may_mean_not_rated=True)


def several_in_one(found: Found) -> Iterator[Doubt]:
    scale = Labels([[label] for label in found.labels])
    for label in found.labels:
        if scale.several(label) and any(mark in label for mark in ",;&/+ "):
            yield Doubt(label, "looks like several codes in one cell, which would be compared only as a whole.")


def odd_ones_out(found: Found) -> Iterator[Doubt]:
    """A word among numbers, a remark among words, or a stray symbol."""
    are_numbers = [label for label in found.labels if is_number(label)]
    for label in (
        label for label in found.labels if RARER_BY * found.uses[label] < found.uses.total() - found.uses[label]
    ):
        is_rare = found.uses[label] <= 2
        if not is_number(label) and len(are_numbers) > max(1, len(found.labels) - len(are_numbers)):
            yield Doubt(label, "is a word or a letter, where the other ratings are numbers.", may_mean_not_rated=True)
        elif (
            is_rare
            and words.is_prose(label)
            and sum(map(words.is_prose, found.labels)) == 1
            and max(len(each.split()) for each in found.labels if each != label) == 1
        ):
            yield Doubt(label, "is rare, and reads like a remark.", may_mean_not_rated=True)
        elif is_rare and not any(map(str.isalnum, label)) and label not in "+-":
            yield Doubt(
                label,
                "is rare, and may be a slip of the finger.",
                "+" if label == "=" and "+" in found.labels else None,
            )


def slips(found: Found) -> Iterator[Doubt]:
    for rare, usual in permutations(found.labels, 2):
        are_both_short = max(len(rare), len(usual)) < 3 and rare.isupper() and usual.isupper()  # such as P and PP
        is_decorated = len(usual) > 2 and usual in rare and not _DECORATIONS.isdisjoint(rare.replace(usual, ""))
        is_like_it = is_decorated or (is_slip(rare, usual) and not are_both_short)
        if RARER_BY * found.uses[rare] <= found.uses[usual] and is_like_it:
            yield Doubt(rare, say("is rare, and may be a slip. Did you mean {usual}?", usual=Cell(usual)), usual)


def own_codes(found: Found) -> Iterator[Doubt]:
    """One observer writes this where another writes what the first never does: often, or with no code in common."""
    observers = list(dict.fromkeys(found.observers))[:MOST_PAIRED]
    written = {name: [row.get(name, "") for row in found.rows] for name in observers}
    used = {name: set(filter(None, own)) for name, own in written.items()}
    users = Counter(label for own in used.values() for label in own)
    for earlier, later in combinations(observers, 2):
        swaps = Counter(filter(all, zip(written[later], written[earlier], strict=True)))
        matched = set(found.plan.data.read_as.values())  # by an earlier answer, whose rows are not among the swaps
        are_enough = len(used[earlier]) > 1 and (swaps.total() >= FEWEST_ROWS or bool(matched))
        is_one_scale = all(map(is_number, used[earlier] | used[later]))  # on which one observer can be the stricter
        share_none = are_enough and not is_one_scale and used[earlier].isdisjoint(used[later])
        unshared = product(sorted(used[later] - used[earlier]), sorted(used[earlier] - used[later]))
        for pair in sorted(unshared, key=swaps.__getitem__, reverse=True):
            if swaps[pair] >= FEWEST_SWAPS or (share_none and matched.isdisjoint(pair)):
                matched.update(pair)
                label, instead = sorted(pair, key=users.__getitem__)  # the one that fewer write is in doubt
                finding = "is one observer's code, which another never uses, and writes {instead} for."
                yield Doubt(label, say(finding, instead=Cell(instead)), instead)


def codes_like_one_number(found: Found) -> Iterator[Doubt]:
    """1.1 and 1.10 are one number, but can be two codes of a manual."""
    spellings: defaultdict[Fraction, set[str]] = defaultdict(set)
    for text in set(found.cells):
        if (value := number(text)) is not None and value.denominator > 1:
            spellings[value].add(re.split("[.,]", text)[-1])
    for label in found.labels:
        if len(spellings.get(number(label) or Fraction(0), ())) > 1:
            yield Doubt(
                label, 'is also written with more decimals. If that is another code, make them words, as "C1.10".'
            )


CHECKS = (
    marks_for_not_rated,
    marks_for_sitting_out,
    several_in_one,
    odd_ones_out,
    slips,
    own_codes,
    codes_like_one_number,
)


def doubted_labels(found: Found) -> dict[str, Doubt]:
    doubted: dict[str, Doubt] = {}
    for doubt in (doubt for check in CHECKS for doubt in check(found)):
        doubted.setdefault(doubt.label, doubt)
    return doubted


def doubt_labels(found: Found) -> Iterator[Stop]:
    plan, doubted = found.plan, doubted_labels(found)
    for label, finding, meant, may_mean_not_rated in doubted.values():
        first, *others = [found.place(at) for at, own in enumerate(found.spelled) if own == label] or [found.place(0)]
        # The other doubted ones stay out of the list, so that each still gets its own question.
        kept = [each for each in found.labels if each == label or each not in doubted]
        answers = [Answer("It is one of the labels.", {"codes" if plan.has_sessions else "labels": kept})]
        if may_mean_not_rated:
            is_the_other_mark = fold(label) == "-" and len(found.labels) <= 2  # without it, nothing could differ
            answers.insert(1 if is_the_other_mark else 0, not_rated_answer(plan, label))
            at = 0 if words.means_no_opportunity(label) else len(answers)
            answers[at:at] = no_opportunity_answers(plan, label)
        if meant:
            # Observers seldom make the same slip on the same unit.
            is_agreed_on = sum(list(row.values()).count(label) > 1 for row in found.rows) > 1
            means = say("It means {meant}.", meant=Cell(meant))
            as_a_slip = Answer(means, {"data.read_as": plan.data.read_as | {label: meant}})
            answers = [*answers, as_a_slip] if is_agreed_on else [as_a_slip, *answers]
        problem = say("{label} {finding}", label=Cell(label), finding=finding)
        yield Stop("unknown_label", first, problem, "If it is a slip, correct the cell.", answers, also=others)


def doubt_amounts(found: Found, *, is_timed: bool) -> Iterator[Stop]:
    """Counts of 12 and 10 are nearly the same, but as categories they would simply disagree."""
    numbers = [value for label in found.labels if (value := number(label)) is not None]
    are_times = all(":" in label or is_number(label) for label in found.labels) and len(numbers) < len(found.labels)
    are_counts = len(numbers) == len(found.labels) > 1 and all(
        value >= 0 and value.denominator == 1 for value in numbers
    )
    if not (are_times or are_counts):
        return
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
        yield Stop("unknown_label", found.place(0), problem, "", answers if are_times or has_gaps else answers[::-1])
