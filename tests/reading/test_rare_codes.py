"""A unit counts though every observer gave it a code that no other unit got. All data are fictional."""

from fractions import Fraction as F

import pytest
from drawn_tables import fleiss_kappa, laid_out
from helpers import by_first_answers, calc_rows, headline, said

STEPS = ["Turn on water", "Wet hands", "Get soap", "Rub hands", "Rinse off", "Get towel", "Dry hands", "Walk away"]
ITEMS = ["Bubbles", "Slinky", "Ball", "Blocks", "Puzzle", "Train", "Swing", "Music"]
PAIRS = ["II", "VV", "IV", "II", "GG", "VV", "GI"]
PANELS = ["AAA", "BBB", "ABB", "AAA", "CCC", "BBB", "CCA"]
OF_TRIALS = {"method": "ioa", "recording": "trial"}


def with_a_rare_unit(rows, at):
    return [*rows[:at], ["FP"] * len(rows[0]), *rows[at:]]


@pytest.mark.parametrize("at", range(8))
@pytest.mark.parametrize("corner", ["Observer", "Step"])
def test_named_steps_across_the_top(at, corner):
    rows = laid_out("turned", corner, STEPS, ["Ana", "Ben"], with_a_rare_unit(PAIRS, at))
    assert bool(calc_rows(rows, **OF_TRIALS).stops) == (at in (0, 7))
    assert headline(by_first_answers(rows, **OF_TRIALS)) == F(6, 8)


@pytest.mark.parametrize("at", [0, 3, 7])
@pytest.mark.parametrize("ids", [range(1, 9), [f"Clip {number}" for number in range(1, 9)]])
@pytest.mark.parametrize("shape", ["wide", "turned", "long"])
def test_numbered_units(at, ids, shape):
    ratings = with_a_rare_unit(PANELS, at)
    assert headline(by_first_answers(laid_out(shape, "Clip", ids, ["Ana", "Ben", "Cy"], ratings))) == fleiss_kappa(
        ratings
    )


def test_a_last_unit_beside_another_with_a_rare_code():
    ratings = [*PANELS, *PANELS, "DDD", "EEE"]
    rows = laid_out("turned", "Rater", range(1, 17), ["Ana", "Ben", "Cy"], ratings)
    assert headline(calc_rows(rows)) == fleiss_kappa(ratings)


def test_first_rows_with_rare_codes_are_no_headings():
    ratings = ["DDD", "EEE", *PANELS]
    rows = laid_out("wide", "Clip", [f"Clip {number}" for number in range(1, 10)], ["KM", "JT", "RL"], ratings)
    assert headline(calc_rows(rows)) == fleiss_kappa(ratings)


def test_an_item_that_sounds_like_a_heading_starts_no_new_table():
    ratings = with_a_rare_unit(PANELS, ITEMS.index("Blocks"))
    assert headline(by_first_answers(laid_out("wide", "Item", ITEMS, ["Ana", "Ben", "Cy"], ratings))) == fleiss_kappa(
        ratings
    )


@pytest.mark.parametrize("at", [1, 8])
def test_a_description_beside_the_steps_is_asked_about_and_first_left_out(at):
    rows = [list(row) for row in laid_out("turned", "Observer", STEPS[:7], ["Ana", "Ben"], PAIRS)]
    for row, cell in zip(rows, ["Trained", "ok", "ok"], strict=True):
        row.insert(at, cell)
    assert '"Trained" may hold scores too' in said(calc_rows(rows, **OF_TRIALS))
    assert headline(by_first_answers(rows, **OF_TRIALS)) == F(5, 7)


def test_a_session_in_which_every_trial_was_wrong():
    rows = [["Trial", "Ana", "Ben"], *([number, "-", "-"] for number in range(1, 6))]
    assert headline(by_first_answers(rows, **OF_TRIALS)) == 1


def test_a_first_step_with_a_rare_code_in_one_session_of_two():
    rows = []
    for day, first in (("3/1/2026", "II"), ("3/2/2026", ["FP", "FP"])):
        rows += [[day], *laid_out("turned", "Observer", STEPS, ["Ana", "Ben"], [first, *PAIRS]), []]
    worksheet = by_first_answers(rows, **OF_TRIALS)
    assert (headline(worksheet), "on 8 steps" in worksheet.what_was_read) == (F(6, 8), True)


def test_a_declared_code_at_the_last_step_gets_no_question():
    rows = laid_out("turned", "Observer", STEPS[:5], ["Ana", "Ben"], with_a_rare_unit(PAIRS[:4], 4))
    assert headline(calc_rows(rows, codes=["I", "V", "G", "FP"], **OF_TRIALS)) == F(4, 5)


def test_a_last_step_on_which_the_observers_differ_in_two_rare_codes():
    rows = laid_out("turned", "Observer", STEPS, ["Ana", "Ben"], [*PAIRS, ["FP", "PP"]])
    assert headline(by_first_answers(rows, **OF_TRIALS)) == F(5, 8)


@pytest.mark.parametrize("marks", ["10", "+-", "YN"])
@pytest.mark.parametrize("days", [1, 3])
@pytest.mark.parametrize("headings", [["Correct", "Errors"], ["Earned", "Missed"], ["Independent", "Grade"]])
def test_the_number_correct_is_no_step(marks, days, headings):
    rows = [["Date", "Observer", *STEPS[:6], *headings]]
    for day in range(days):
        for name, own in (("Ana", "010001"[day:] + "1" * day), ("Ben", "011001"[day:] + "1" * day)):
            rows.append(
                [f"3/{day + 1}/2026", name, *(marks[int(each)] for each in own), own.count("0"), own.count("1")]
            )
    worksheet = by_first_answers(rows, **OF_TRIALS)
    assert (headline(worksheet), "on 6 steps" in worksheet.what_was_read) == (F(5, 6), True)


def test_a_last_step_whose_code_one_observer_gave_elsewhere_gets_no_question():
    rows = laid_out("turned", "Observer", STEPS[:6], ["Ana", "Ben"], ["II", "VV", "IG", "IV", "VI", "GG"])
    assert headline(calc_rows(rows, **OF_TRIALS)) == F(1, 2)


@pytest.mark.parametrize(
    "items",
    [
        [f"Item {number}" for number in range(1, 7)],
        [*STEPS[:5], "Reinforcer"],
        [*STEPS[:2], "Clear instruction", *STEPS[3:6]],
    ],
)
def test_every_item_on_a_scale_of_numbers_counts(items):
    """The last ratings happen to be each observer's number of 4s."""
    rows = [["Observer", *items], ["Ana", 4, 5, 5, 4, 5, 2], ["Ben", 4, 5, 4, 4, 5, 3]]
    assert headline(calc_rows(rows, method="ioa", recording="rating")) == F(4, 6)


@pytest.mark.parametrize("heading", ["Score", "Points"])
def test_the_sum_of_the_ratings_is_no_item(heading):
    rows = [["Observer", *STEPS[:6], heading], ["Ana", 4, 5, 5, 4, 5, 2, 25], ["Ben", 4, 5, 4, 4, 5, 2, 24]]
    assert headline(by_first_answers(rows, method="ioa", recording="rating")) == F(5, 6)


def test_a_bcbas_rare_code_is_nobodys_initials():
    pairs = [*PAIRS, ["I", "FP"]]
    rows = (
        [name, step, pair[at]]
        for at, name in enumerate(["RBT", "BCBA"])
        for step, pair in zip(STEPS, pairs, strict=True)
    )
    assert headline(by_first_answers([["Observer", "Step", "Score"], *rows], **OF_TRIALS)) == F(5, 8)


def test_a_rare_code_counts_in_a_sheet_with_a_day_that_has_no_second_observer():
    rows = [["Date", "Observer", *STEPS[:6], "Correct"]]
    rows += [["3/14/2026", "Ana", *"+-+P++", 4], ["3/14/2026", "Ben", *"+++P+-", 4]]
    rows += [["3/15/2026", "Ana", *"+--P++", 3], ["3/15/2026", "Ben", *[""] * 7]]
    worksheet = calc_rows(rows, **OF_TRIALS)
    assert (headline(worksheet), "on 6 steps" in worksheet.what_was_read) == (F(4, 6), True)
