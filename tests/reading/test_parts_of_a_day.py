"""What divides a sheet's rows may be sessions, or only the parts of one."""

from fractions import Fraction as F

import pytest
from helpers import by_first_answers, calc_rows, headline, said

COUNTS = {"method": "ioa", "recording": "count"}
HALF_DAYS = [["3/13", "AM", 2, 3], ["3/13", "PM", 4, 4], ["3/14", "AM", 1, 1], ["3/14", "PM", 5, 3]]
MEAN_OF_THE_FOUR = (F(2, 3) + 1 + 1 + F(3, 5)) / 4


@pytest.mark.parametrize("heading", ["Shift", "AM/PM", "Time"])
def test_am_and_pm_are_sessions_and_not_two_clients(heading):
    assert headline(calc_rows([["Date", heading, "Ana", "Ben"], *HALF_DAYS], **COUNTS)) == MEAN_OF_THE_FOUR


def test_am_and_pm_can_follow_the_date():
    rows = [["Date", "Ana", "Ben"], *([f"{day} {half}", *own] for day, half, *own in HALF_DAYS)]
    assert headline(calc_rows(rows, **COUNTS)) == MEAN_OF_THE_FOUR
    assert headline(by_first_answers(list(zip(*rows, strict=True)), **COUNTS)) == MEAN_OF_THE_FOUR


def test_am_and_pm_can_still_be_two_observers():
    rows = [["Session", "AM", "PM"], *([at, *row[2:]] for at, row in enumerate(HALF_DAYS, 1))]
    assert headline(by_first_answers(rows, **COUNTS)) == MEAN_OF_THE_FOUR


def test_the_activities_of_one_observation_are_not_taken_for_its_sessions():
    activities = ["Circle"] * 3 + ["Centers"] * 4 + ["Snack"] * 4
    rows = zip((f"9:{5 * at:02}" for at in range(11)), activities, "YYNYYNNYYYY", "YNNYYNNYNYY", strict=True)
    sheet = [["Time", "Activity", "Ana", "Ben"], *rows]
    assert "on 11 intervals" in said(calc_rows(sheet, method="ioa", recording="occurrence"))
    assert headline(by_first_answers(sheet, method="ioa", recording="occurrence")) == F(9, 11)


@pytest.mark.parametrize("names", [["Tomasz", "Oksana", "Kwame"], ["Math", "Recess", "Lunch"]])
def test_unfamiliar_names_that_stand_once_in_titles_are_asked_about(names):
    blocks = (
        [[f"Session {at}: {name}"], ["Interval", "Ana", "Ben"], [1, at, 3], [2, 4, 4], []]
        for at, name in enumerate(names, 1)
    )
    sheet = [row for block in blocks for row in block]
    assert "3 participants" in str(calc_rows(sheet, **COUNTS).stops[0].answers[1].text)
    assert len(by_first_answers(sheet, **COUNTS).result.series) == 1


def test_am_and_pm_can_be_two_clients_under_a_heading_for_names():
    rows = [["Name", "Session", "Ana", "Ben"], ["AM", 1, 2, 3], ["AM", 2, 4, 4], ["PM", 1, 1, 1], ["PM", 2, 5, 3]]
    assert len(by_first_answers(rows, **COUNTS).result.series) == 2


@pytest.mark.parametrize("first, second", [("Aggression", "Elopement"), ("Liam", "Mia")])
def test_a_title_that_lacks_its_name_does_not_pool_the_others_unasked(first, second):
    def sheet(last):
        titles = [f"Session 1: {first}", f"Session 2: {second}", last]
        return [row for title in titles for row in ([title], ["Interval", "Ana", "Ben"], [1, 2, 3], [2, 4, 4], [])]

    assert "name one in every title" in said(calc_rows(sheet("Session 3"), **COUNTS))
    assert len(by_first_answers(sheet(f"Session 3: {first}"), **COUNTS).result.series) == 2
