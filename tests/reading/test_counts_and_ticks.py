"""Tables of how many chose each category, and tables of check boxes, as they are kept. All data are fictional."""

from fractions import Fraction as F

import pytest
from drawn_tables import fleiss_kappa
from helpers import by_first_answers, calc_rows, headline

RATINGS = ["HHH", "NUU", "NNN", "UHH", "NNN", "UUU", "HHN", "NNN", "HHH", "UUU"]
COUNTS = [[row.count(code) for code in "HNU"] for row in RATINGS]
KAPPA = F(209, 299)


def test_a_category_can_be_named_like_a_measure():
    rows = ([at, *row] for at, row in enumerate(COUNTS, 1))
    assert headline(by_first_answers([["Scenario", "Frequency", "Duration", "Latency"], *rows])) == KAPPA


def test_a_column_of_other_numbers_is_no_category():
    rows = ([at, 20 + 7 * at % 11, *row] for at, row in enumerate(COUNTS, 1))
    assert headline(by_first_answers([["Graph", "Data points", "Up", "Flat", "Down"], *rows])) == KAPPA


def test_the_categories_can_stand_down_the_side():
    rows = zip(["Calm", "Precursor", "Escalated"], *COUNTS, strict=True)
    assert headline(calc_rows([["Stage", *(f"Clip {at}" for at in range(1, 11))], *rows])) == KAPPA


def test_a_pivot_table_is_read_with_its_grand_totals():
    rows = [["Count of Rater", "Column Labels"], ["Row Labels", "Dry", "Void", "Wet", "Grand Total"]]
    rows += [[f"Entry {at}", *(count or "" for count in row), 3] for at, row in enumerate(COUNTS, 1)]
    assert headline(by_first_answers([*rows, ["Grand Total", 10, 11, 9, 30]])) == KAPPA


@pytest.mark.parametrize("marks", [("FALSE", "TRUE"), (0, 1), "☐☑"])
def test_check_boxes_are_read_as_ticks(marks):
    rows = [["Event", "Scored by", "Initiation", "Reply", "Neither"]]
    for at, row in enumerate(RATINGS, 1):
        for name, code in zip(["Ana", "Ben", "Cy"], row, strict=True):
            rows.append([at, name, *(marks[code == each] for each in "HNU")])
    assert headline(calc_rows(rows)) == KAPPA


def test_true_and_false_under_observers_are_ratings():
    rows = ([at, *(code == "H" for code in row)] for at, row in enumerate(RATINGS, 1))
    assert headline(calc_rows([["Clip", "Kofi", "Tunde", "Xiu"], *rows])) == F(7, 10)


@pytest.mark.parametrize("between", ["", " ", "; "])
def test_a_whole_session_of_marks_in_one_cell_is_refused_with_its_cause(between):
    pairs = [("++-++", "++-++"), ("+-+++", "+++++"), ("++-++", "+-+++"), ("--+-+", "--+-+")]
    rows = ([at, *map(between.join, pair)] for at, pair in enumerate(pairs, 1))
    (stop,) = calc_rows([["Session", "Ana", "Ben"], *rows], method="ioa", recording="trial").stops
    assert (stop.place.text, stop.problem) == ("t.csv, line 2, cell B2", "This cell holds the marks of several trials.")


@pytest.mark.parametrize("labels", [(1, 2), "xo"])
def test_counts_of_two_short_categories_below_numbered_clips(labels):
    rows = ([f"Clip {at}", 3 - row.count("N"), row.count("N")] for at, row in enumerate(RATINGS, 1))
    as_two = [[code == "N" for code in row] for row in RATINGS]
    assert headline(by_first_answers([["Clip", *labels], *rows])) == fleiss_kappa(as_two)


def test_a_category_that_nobody_chose_is_kept():
    rows = ([at, *row, 0] for at, row in enumerate(COUNTS, 1))
    worksheet = by_first_answers([["Clip", "Calm", "Upset", "Asleep", "Away"], *rows])
    assert (headline(worksheet), "4 categories" in worksheet.what_was_read) == (KAPPA, True)


def test_a_row_of_zeros_gets_no_answer_that_would_change_nothing():
    rows = ([at, *row] for at, row in enumerate([*COUNTS, [0, 0, 0]], 1))
    (stop,) = calc_rows([["Clip", "Calm", "Upset", "Asleep"], *rows]).stops
    assert (stop.code, stop.place.text, list(stop.answers)) == ("row_total", "t.csv, line 12", [])


def test_ratings_that_are_nearly_all_1_are_no_counts():
    ratings = ["111"] * 8 + ["011", "000"]
    rows = ([at, *row] for at, row in enumerate(ratings, 1))
    assert headline(by_first_answers([["Clip", "Kofi", "Tunde", "Xiu"], *rows])) == fleiss_kappa(ratings)


def test_raters_whose_ratings_add_up_alike_are_no_units():
    rows = [["Okafor", *"22211211"], ["Nguyen", *"22121211"], ["Smith", *"22211112"]]
    worksheet = by_first_answers([["Video", *(f"Video {at}" for at in range(1, 9))], *rows])
    assert worksheet.what_was_read == "8 videos, each rated by Okafor, Nguyen and Smith."


def test_first_counts_that_are_the_same_as_their_headings():
    ratings = ["122", "122", "111", "222", "122", "111", "222", "112", "222", "111"]
    rows = ([f"Video {at}", row.count("1"), row.count("2")] for at, row in enumerate(ratings, 1))
    assert headline(by_first_answers([["Video", 1, 2], *rows])) == fleiss_kappa(ratings)
