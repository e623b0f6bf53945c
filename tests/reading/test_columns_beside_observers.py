"""Columns that could pass for one more observer's, and observers whose codes are their own."""

from fractions import Fraction as F

import pytest
from helpers import by_first_answers, calc_rows, headline, said

FIRST, SECOND = "ABCBBA", "AACBBC"
KAPPA_OF_THE_TWO = F(23, 47)
"""They agree on 4 of 6, and their pooled shares are 4, 5 and 3 twelfths."""


def clips(headings, third):
    return [["Clip", *headings], *zip(range(1, 7), FIRST, SECOND, third, strict=True)]


@pytest.mark.parametrize("heading", ["Therapist", "RBT", "Parent"])
@pytest.mark.parametrize("names", [("Ana", "Ben"), ("Tomasz", "Oksana"), ("KM", "JT")])
def test_a_last_column_of_staff_names_is_no_rater(heading, names):
    rows = clips(["Rater 1", "Rater 2", heading], [names[at] for at in (0, 1, 0, 0, 1, 1)])
    assert headline(by_first_answers(rows)) == KAPPA_OF_THE_TWO
    trials = by_first_answers([["Trial", *rows[0][1:]], *rows[1:]], method="ioa", recording="trial")
    assert headline(trials) == F(4, 6)


def test_a_copy_of_one_record_is_no_third_rater():
    rows = zip(range(1, 25), FIRST * 4, SECOND * 4, FIRST * 4, strict=True)
    assert headline(by_first_answers([["Clip", "Ana", "Ben", "Graphed"], *rows])) == KAPPA_OF_THE_TWO


def test_a_third_person_may_agree_in_every_row():
    with_cy = calc_rows(clips(["Ana", "Ben", "Cy"], FIRST))
    assert headline(by_first_answers(clips(["Ana", "Ben", "Oksana"], FIRST))) == headline(with_cy)


def test_a_parent_with_codes_of_their_own_is_kept():
    def rated(third):
        return [["Clip", "RBT", "BCBA", "Parent"], *zip(range(1, 7), "YNYYNN", "YNNYNN", third, strict=True)]

    assert headline(by_first_answers(rated("TFTTFF"))) == headline(calc_rows(rated("YNYYNN")))


def test_two_codes_are_not_offered_as_the_same_one():
    rows = [["Trial", "Ana", "Ben"], *zip(range(1, 9), "YYYNYYYN", "++-+++++", strict=True)]
    assert headline(by_first_answers(rows, method="ioa", recording="trial")) == F(5, 8)


def test_codes_of_a_raters_own_are_asked_about_in_a_short_table_too():
    def rated(third):
        return [["Clip", "Ana", "Ben", "Cy"], *zip(range(1, 5), "ABAB", "ABBB", third, strict=True)]

    assert "one observer's code" in said(calc_rows(rated("XYXY")))
    assert headline(by_first_answers(rated("XYXY"))) == headline(calc_rows(rated("ABAB")))


def test_a_dash_is_still_a_code_once_its_plus_is_read_as_another():
    rows = [["Trial", "RBT", "BCBA"], *zip(range(1, 9), "YNYYNYNN", "+-+-----", strict=True)]
    rows += [[9, "Y", "+"], [10, "Y", "+"]]
    assert headline(by_first_answers(rows, method="ioa", recording="trial")) == F(8, 10)


def test_a_stricter_raters_points_are_not_codes_of_their_own():
    rows = [["Clip", "Ana", "Ben"], [1, 1, 3], [2, 1, 3], [3, 2, 4], [4, 2, 4]]
    assert headline(calc_rows(rows)) == F(-1, 3)
