"""More kinds of doubt, each with the figure that its right answer leads to."""

from fractions import Fraction as F

import pytest
from helpers import calc, calc_rows, codes, csv, first_answer, headline, numbered, record, run, said, settled

DURATION = {"recording": "duration", "primary_index": "total_duration"}
PAIRS = ["AA", "AB", "BB", "BB", "AA", "BA"]
COHEN = record("cohen", labels="AB")
KAPPA = F(1, 3)


def test_durations_with_their_units_are_read():
    assert headline(run(record("ioa", **DURATION), "unit,P,S\n1,45 s,1 min\n2,1m30s,1.5 minutes\n")) == F(135, 150)


def test_a_plain_number_among_times_is_asked_about():
    table = "unit,P,S\n1,1:30,1:20\n2,2:10,2\n"
    assert headline(settled(record("ioa", **DURATION), table, "are minutes")) == F(200, 220)
    assert headline(settled(record("ioa", **DURATION), table, "are seconds")) == F(82, 220)


def test_a_heading_that_says_minutes():
    values = record("ioa", **DURATION)
    assert headline(settled(values, "unit,P (min),S (min)\n1,2,1:00\n2,3,4\n", "are minutes")) == 1
    assert headline(settled(values, "unit,P (min),S (sec)\n1,2,110\n2,3,200\n", "Only those")) == F(300, 310)


def test_start_and_end_are_no_observers():
    assert "starts and stops" in said(run(record("ioa", **DURATION), "unit,Start,End\n1,5,20\n2,40,55\n"))


@pytest.mark.parametrize(("usual", "odd"), [("Library", "Libary"), ("clip7", "clip7.mp4")])
def test_an_id_that_one_observer_wrote_otherwise(usual, odd):
    table = f"unit,observer,rating\nHall,X,A\nHall,Y,A\nYard,X,B\nYard,Y,B\n{usual},X,A\n{odd},Y,B\n"
    assert codes(run(record("krippendorff", labels="AB", data={"layout": "long"}), table)) == ["duplicate_unit"]


def test_practice_rows_by_their_ids_or_by_a_remark():
    lettered = csv([["unit", "X", "Y"], ["P1", *"AB"], ["P2", *"BA"], *numbered("XY", PAIRS)[1:]])
    remarked = csv(numbered(["X", "Y", "Notes"], [*PAIRS, [*"AB", "practice round"]]))
    assert [headline(settled(COHEN, table, "Leave")) for table in (lettered, remarked)] == [KAPPA] * 2


@pytest.mark.parametrize("formula", [sum, max, lambda pair: abs(pair[0] - pair[1])])
def test_a_column_calculated_from_the_others(formula):
    pairs = [(0, 1), (2, 1), (1, 1), (0, 2), (2, 0), (1, 0), (1, 2), (2, 2), (0, 0), (0, 1), (2, 1), (1, 0)]
    values = record("krippendorff", labels="01234")
    with_it = csv(numbered("XYZ", [(*pair, formula(pair)) for pair in pairs]))
    assert headline(settled(values, with_it, "Leave it out")) == headline(run(values, csv(numbered("XY", pairs))))


def test_a_column_of_agreements_is_not_offered_as_sessions():
    assert headline(run(record("ioa"), "Interval,P,S,Check\n1,2,2,A\n2,1,0,D\n3,1,1,A\n4,0,2,D\n")) == F(4, 5)


def test_an_observer_with_other_spellings_is_first_offered_as_an_observer():
    rows = [["On task", "On task", "On-task"], ["Off task", "Off task", "Off-task"]] * 3 + [
        ["On task"] * 2 + ["Off task"]
    ]
    stop = run(record("krippendorff", labels=["On task", "Off task"]), csv(numbered("XYZ", rows))).stops[0]
    assert stop.answers[0].set == {"data.real_observers": ["Z"]}


@pytest.mark.parametrize(("headings", "cells"), [
    (["Start time", "Last modified time", "Total points"], ["10/5/2026 9:00", "", "1"]),
    (["StartDate", "Status", "Progress", "Finished", "UserLanguage"], ["2026-10-05 09:00:00", "0", "100", "1", "EN"]),
])  # fmt: skip
def test_a_services_own_columns_are_passed_over(headings, cells):
    ratings = [["1" if pair[at] == "A" else "0" for pair in PAIRS] for at in (0, 1)]
    table = [[*headings, "Name", *(f"Clip {n}" for n in range(1, 7))]]
    table += [[*cells, name, *row] for name, row in zip(("Ana", "Ben"), ratings, strict=True)]
    assert headline(run(record("cohen", labels="10", data={"layout": "observer_rows"}), csv(table))) == KAPPA


def test_titles_that_name_different_learners():
    values = record(
        "cohen", labels="AB", data={"layout": "observer_files", "file": None, "files": {"X": "x", "Y": "y"}}
    )
    files = {
        name: f"Learner: {learner}\n" + csv(numbered(["rating"], [pair[at] for pair in PAIRS]))
        for at, (name, learner) in enumerate([("x", "C07"), ("y", "C12")])
    }
    assert '"C12"' in said(run(values, files=files))
    assert headline(settled(values, "", "the same thing", files=files)) == KAPPA


@pytest.mark.parametrize(("table", "layout", "words"), [
    ("X,Y\n0,0\n1,1\n1,O\n0,1\n1,1\n", "ratings", "where the other ratings are numbers"),
    ("X,Y,Z\n0,0,0\n1,1,1\n1,absent,1\n0,1,0\n1,1,0\n", "ratings", "where the other ratings are numbers"),
    ("On,Off,Did not rate\n3,0,1\n2,2,0\n0,4,0\n", "counts", '"Did not rate"'),
    ("On,Off\n75,25\n50,50\n0,100\n", "counts", "may be percentages"),
    ("On,Off,Away\n3,0,1\n2,2,0\n0,4,0\n1,0,3\n", "ratings", "--layout counts"),
])  # fmt: skip
def test_calc_asks(table, layout, words):
    assert words in said(calc(table, layout))


def test_a_lone_observer_whose_ratings_stand_in_runs_stops_with_no_fault():
    table = csv([["Clip", "Ana"], *enumerate("A" * 10 + "B" * 10 + "C" * 10, 1)])
    assert run(record(ratings_per_unit=3, data={"layout": "ratings"}), table).stops


def test_the_pairs_of_responses_that_head_interresponse_times_are_ids():
    rows = [["Bite", "IRT Primary", "IRT Reli"], ["1-2", 50, 40], ["2-3", 70, 70], ["3-4", 30, 60], ["4-5", 20, 20]]
    assert headline(calc_rows(rows, method="ioa", recording="interresponse_time")) == (F(4, 5) + 1 + F(1, 2) + 1) / 4


def test_one_answer_settles_on_and_off_beside_a_mark_for_not_observed():
    marks = zip(range(1, 6), ["off", "on", "on", "N/A", "off"], ["off", "on", "off", "N/A", "off"], strict=True)
    worksheet = calc_rows([["Interval", "Ana", "Ben"], *marks], method="ioa", recording="occurrence")
    assert first_answer(worksheet).set == {"data.marks": {"occurred": ["on"], "did_not_occur": ["off"]}}


def test_observers_down_the_side_are_offered_where_clients_head_the_columns():
    rows = [["", "Liam", "Mia", "Noah", "Emma", "Sam"], ["Tomasz", *"ABCAB"], ["Oksana", *"ABCAA"], ["Kwame", *"ABBAB"]]
    assert 'rated by "Tomasz", "Oksana" and "Kwame"' in said(calc_rows(rows))
