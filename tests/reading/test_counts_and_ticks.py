"""Tables of how many chose each category, and tables of check boxes, as they are kept. All data are fictional."""

from fractions import Fraction as F

import pytest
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
