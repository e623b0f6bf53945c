"""Doubts about a record that is valid, and likely not what was meant. A filed report is not held to these."""

import re
from fractions import Fraction
from itertools import pairwise, permutations

from ..common.rounding import plain
from ..common.text import fold, listed, number
from ..common.wording import Answer, say
from ..record.base import Record
from ..record.checking import Checking
from .categorical.checks import AS_ALPHA, change_of_method
from .categorical.record import CategoryRecord
from .ioa.record import SessionRecord

LOWEST_LIKELY_PERCENTAGE = Fraction(1, 100)
MOST_POINTS_PERMUTED = 4


def proportion_with_a_percent_sign(record: Record, checking: Checking) -> None:
    criterion = record.criterion
    if (
        criterion
        and criterion.at_least
        and criterion.at_least.endswith("%")
        and 0 < criterion.threshold <= LOWEST_LIKELY_PERCENTAGE
    ):
        meant = f"{plain(criterion.threshold * 100 * 100)}%"
        checking.stop_at(
            "record_field",
            ("criterion", "at_least"),
            say("{criterion.at_least} is {typed}, which nearly any result would meet.", typed=criterion.at_least),
            "",
            [
                Answer(f"{meant} is meant.", {"criterion.at_least": meant}),
                Answer(f"{criterion.at_least} really is meant.", {"criterion.at_least": plain(criterion.threshold)}),
            ],
        )


def _scale_numbers(record: Record) -> list[Fraction]:
    """Empty unless the scale is ordered, and each label is a number or starts with one, as "2 - Moderate" does."""
    if not (isinstance(record, CategoryRecord) and record.ordered and record.categories and all(record.labels)):
        return []
    starts = (re.match(r"-?\d+([.,]\d+)?", fold(label)) for label in record.labels)
    numbers = [value for start in starts if start and (value := number(start[0])) is not None]
    return numbers if len(set(numbers)) == len(record.labels) else []


def _goes_by_position(record: Record) -> bool:
    """Interval alpha goes by the numbers themselves, and is the one ordered method without weights."""
    return hasattr(record, "weights") or getattr(record.design, "scale", None) == "ordinal"


def numbers_out_of_order(record: Record, checking: Checking) -> None:
    numbers = _scale_numbers(record)
    if numbers not in (sorted(numbers), sorted(numbers, reverse=True)) and _goes_by_position(record):
        typed = checking.document.values["categories"]
        in_order = [typed[numbers.index(value)] for value in sorted(numbers)]
        checking.stop_at(
            "record_field",
            ("categories",),
            f"The scale's numbers are listed out of order ({listed(list(map(plain, numbers)))}), and a near miss "
            "is judged by the order of the list.",
            "If the numbers are only codes, and the order is right, label the categories in words and give each "
            'code as "also written as".',
            [Answer("The scale runs in the order of its numbers.", {"categories": in_order})],
        )


def words_in_no_known_order(record: Record, checking: Checking) -> None:
    """A new record lists the labels as they were found, which says nothing of their order."""
    is_ordered = isinstance(record, CategoryRecord) and record.ordered
    if not (is_ordered and record.data and record.data.labels_as_found and getattr(record, "categories", None)):
        return
    as_listed = checking.document.values["categories"]
    orders = [as_listed]
    if len(as_listed) <= MOST_POINTS_PERMUTED:
        # An order and its reverse give the same figure.
        orders = [[as_listed[at] for at in each] for each in permutations(range(len(as_listed))) if each[0] < each[-1]]
    answers = [
        Answer(
            f"It runs {', '.join(str(each.get('label')) for each in order)}.",
            {"data.labels_as_found": None} | ({} if order == as_listed else {"categories": order}),
        )
        for order in orders
    ]
    problem = "The scale is ordered, but its labels are listed as they were found. Their order changes the figure."
    advice = say("List them in order, from either end, with any that nobody used. Then remove {data.labels_as_found}.")
    checking.stop_at("ordered_categories", ("categories",), problem, advice, answers)


def ratings_in_no_known_order(record: Record, checking: Checking) -> None:
    behaviors = record.declared if isinstance(record, SessionRecord) and record.data else []
    scales = [each.codes for each in behaviors if each.recording == "rating"]
    if scales and record.data.labels_as_found:
        problem = f"The scale's points are listed as they were found: {', '.join(scales[0])}. Their order matters."
        advice = say("Give them under {codes} from the lowest to the highest, with any that nobody used.")
        is_in_order = Answer("They are now in that order.", {"data.labels_as_found": None})
        checking.stop_at("ordered_categories", ("codes",), problem, advice, [is_in_order])


def uneven_steps(record: Record, checking: Checking) -> None:
    numbers = sorted(_scale_numbers(record))
    is_weighted = getattr(record, "weights", None) in ("linear", "quadratic")
    if (
        is_weighted
        and getattr(record.design, "scale", None) == "interval"
        and len({b - a for a, b in pairwise(numbers)}) > 1
    ):
        checking.stop_at(
            "record_field",
            ("categories",),
            f"The steps of this interval scale are uneven ({listed(list(map(plain, numbers)))}), but the weights "
            "count each step as the same.",
            say("If the scale has points between these that nobody used, add them under {categories}."),
            [
                change_of_method(checking, "Go by the numbers, with Krippendorff's alpha.", AS_ALPHA),
                Answer("Only the order matters.", {"design.scale": "ordinal"}),
            ],
        )


def doubt_record(record: Record, checking: Checking) -> None:
    about_order = (numbers_out_of_order, words_in_no_known_order, ratings_in_no_known_order, uneven_steps)
    for check in (proportion_with_a_percent_sign, *about_order):
        check(record, checking)
