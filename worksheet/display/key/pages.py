"""The tables of a worksheet against a key."""

from dataclasses import dataclass

from ...common.text import shorten
from ...methods.ioa.result import Series
from ...statement.digits import Digits
from ..tables import SMALL_FONT, Rows
from .findings import by_check_table, errors_in_words

MOST_CHECKS_ACROSS = 6
MOST_DISPUTES = 30


@dataclass
class KeyPages:
    by_check: list[Rows]
    errors: list[tuple[str, str, str]]
    """An observer, with their errors in their latest check and in all."""
    disputes: Rows
    more_disputes: int


def key_pages(series: Series, show: Digits) -> KeyPages | None:
    if series.accuracy is None:
        return None
    checks = series.accuracy.checks
    slices = [checks[start : start + MOST_CHECKS_ACROSS] for start in range(0, len(checks), MOST_CHECKS_ACROSS)]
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
        [by_check_table(series.roster, own, show) for own in slices],
        [
            (own.observer, errors_in_words(series, own.latest_errors), errors_in_words(series, own.errors))
            for own in series.roster
        ],
        Rows(head, disputes, text_columns=4, font=SMALL_FONT),
        len(series.accuracy.disputes) - len(disputes),
    )
