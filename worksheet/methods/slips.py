"""Doubts about a record that is valid, and likely not what was meant. A filed report is not held to these."""

import re
from fractions import Fraction
from itertools import pairwise, permutations

from ..common.rounding import plain
from ..common.text import fold, listed, number
from ..common.wording import Answer, say
from ..record.base import Record
from ..record.checking import Checking
from ..record.parts import Criterion
from .categorical.checks import AS_ALPHA, change_of_method
from .categorical.record import CategoryRecord
from .cohen.record import CohenRecord
from .ioa.record import IoaRecord, SessionRecord

LOWEST_LIKELY_PERCENTAGE = Fraction(1, 100)
MOST_POINTS_PERMUTED = 4


def proportion_with_a_percent_sign(criterion: Criterion, checking: Checking) -> None:
    if criterion.at_least.endswith("%") and 0 < criterion.threshold <= LOWEST_LIKELY_PERCENTAGE:
        meant = f"{plain(criterion.threshold * 100 * 100)}%"
        problem = say("{criterion.at_least} is {typed}, which nearly any result would meet.", typed=criterion.at_least)
        answers = [
            Answer(f"{meant} is meant.", {"criterion.at_least": meant}),
            Answer(f"{criterion.at_least} really is meant.", {"criterion.at_least": plain(criterion.threshold)}),
        ]
        checking.refuse(problem, "", answers)


def _scale_numbers(record: CategoryRecord) -> list[Fraction]:
    """Empty unless each label is a number or starts with one, as "2 - Moderate" does."""
    starts = (re.match(r"-?\d+([.,]\d+)?", fold(label)) for label in record.labels if label)
    numbers = [value for start in starts if start and (value := number(start[0])) is not None]
    return numbers if len(set(numbers)) == len(record.labels) else []


def numbers_out_of_order(record: CategoryRecord, checking: Checking) -> None:
    numbers = _scale_numbers(record)
    # Interval alpha goes by the numbers themselves, and is the one ordered method without weights.
    goes_by_position = isinstance(record, CohenRecord) or record.design.scale == "ordinal"
    if goes_by_position and numbers not in (sorted(numbers), sorted(numbers, reverse=True)):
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


def words_in_no_known_order(record: CategoryRecord, checking: Checking) -> None:
    """A new record lists the labels as they were found, which says nothing of their order."""
    if not (record.data and record.data.labels_as_found):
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


def ratings_in_no_known_order(record: SessionRecord, checking: Checking) -> None:
    scales = [each.codes for each in record.declared if each.recording == "rating"]
    if scales and record.data and record.data.labels_as_found:
        problem = f"The scale's points are listed as they were found: {', '.join(scales[0])}. Their order matters."
        advice = say("Give them under {codes} from the lowest to the highest, with any that nobody used.")
        is_in_order = Answer("They are now in that order.", {"data.labels_as_found": None})
        checking.stop_at("ordered_categories", ("codes",), problem, advice, [is_in_order])


def uneven_steps(record: CohenRecord, checking: Checking) -> None:
    numbers = sorted(_scale_numbers(record))
    steps = {higher - lower for lower, higher in pairwise(numbers)}
    if record.weights in ("linear", "quadratic") and record.design.scale == "interval" and len(steps) > 1:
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


def no_opportunity_among_events(record: IoaRecord, checking: Checking) -> None:
    """The mark would be taken for a count of zero. This is no condition, as earlier releases filed such records."""
    if record.has_events:
        checking.refuse_given(["not_applicable"], "is only for trial recording", say("Check {recording}."))


def doubt_record(record: Record, checking: Checking) -> None:
    if record.criterion and record.criterion.at_least:
        proportion_with_a_percent_sign(record.criterion, checking)
    if isinstance(record, SessionRecord):
        ratings_in_no_known_order(record, checking)
    if isinstance(record, IoaRecord):
        no_opportunity_among_events(record, checking)
    if isinstance(record, CategoryRecord) and record.ordered and record.categories:
        numbers_out_of_order(record, checking)
        words_in_no_known_order(record, checking)
        if isinstance(record, CohenRecord):
            uneven_steps(record, checking)
