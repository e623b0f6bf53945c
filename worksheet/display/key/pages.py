"""The tables of a worksheet against a key."""

from dataclasses import dataclass

from ...common.text import shorten
from ...methods.ioa.result import Series, StudyResult
from ..digits import Digits
from ..tables import SMALL_FONT, Rows
from .findings import MOST_CHECKS_ACROSS, each_at_their_weakest, errors_in_words, latest_roster, roster_table

MOST_OBSERVERS_ON_PAGE_ONE = 16
MOST_DISPUTES = 30


@dataclass
class KeyPages:
    rosters: list[Rows]
    """Empty where page 1 has it all."""
    errors: list[tuple[str, str, str]]
    """An observer, with their errors in their latest check and in all."""
    disputes: Rows
    more_disputes: int


def first_roster(result: StudyResult, show: Digits) -> Rows:
    is_one = len(result.series) == 1
    lines = each_at_their_weakest(result)[: MOST_OBSERVERS_ON_PAGE_ONE if is_one else MOST_OBSERVERS_ON_PAGE_ONE - 4]
    return latest_roster(result, lines, show)


def key_pages(result: StudyResult, series: Series, show: Digits) -> KeyPages | None:
    if series.accuracy is None:
        return None
    checks, lines = series.accuracy.checks, [(series, standing) for standing in series.roster]
    slices = [checks[start : start + MOST_CHECKS_ACROSS] for start in range(0, len(checks), MOST_CHECKS_ACROSS)]
    is_on_page_one = len(result.series) == len(slices) == 1 and len(lines) <= MOST_OBSERVERS_ON_PAGE_ONE
    disputes = [
        [
            each.session,
            each.unit,
            shorten(each.in_key, 30),
            shorten(each.commonest, 30),
            f"{each.differing} of {each.observers}",
        ]
        for each in series.accuracy.disputes[:MOST_DISPUTES]
    ]
    head = ["Session", series.noun.capitalize(), "The key has", "Most who differ gave", "Observers who differ"]
    return KeyPages(
        [] if is_on_page_one else [roster_table(lines, own, show) for own in slices],
        [
            (own.observer, errors_in_words(series, own.latest_errors), errors_in_words(series, own.errors))
            for own in series.roster
        ],
        Rows(head, disputes, text_columns=4, font=SMALL_FONT),
        len(series.accuracy.disputes) - len(disputes),
    )
