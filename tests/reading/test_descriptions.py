"""Columns that only describe each row, beside observers whose names are not known ones."""

import io
from fractions import Fraction as F

import openpyxl
import pytest
from helpers import by_first_answers, calc_rows, headline, said

from worksheet.common.sources import Source
from worksheet.common.wording import RECORD_KEYS
from worksheet.pipeline.from_table import calculate_tables

TRIALS = {"method": "ioa", "recording": "trial"}
COUNTS = {"method": "ioa", "recording": "count"}
FIRST, SECOND = [22, 13, 26, 22, 4, 9, 25, 14], [22, 13, 26, 11, 4, 9, 25, 7]
MEAN_RATIO = F(7, 8)
"""Six pairs are the same, and in two the smaller is half the larger."""


@pytest.mark.parametrize("stem", ["Latency to accept (s) - {}", "Latency {} (s)", "Seconds ({})"])
def test_the_columns_that_are_headed_alike_are_the_observers(stem):
    headings = ["Bite #", "Bolus (cc)", stem.format("Hamid"), stem.format("Oksana")]
    rows = zip(range(1, 9), [1, 1, 2, 1, 2, 2, 1, 2], FIRST, SECOND, strict=True)
    worksheet = by_first_answers([headings, *rows], method="ioa", recording="latency")
    assert "1 session" in worksheet.what_was_read
    assert headline(worksheet) == MEAN_RATIO


def test_a_third_observer_who_is_headed_otherwise_is_kept():
    rows = zip(range(1, 9), FIRST, SECOND, [23, 13, 25, 20, 5, 10, 24, 13], strict=True)
    worksheet = by_first_answers([["Session", "Coach Tuilagi", "Coach Rivera", "Intern"], *rows], **COUNTS)
    assert "Intern" in worksheet.what_was_read


def test_the_items_on_offer_are_no_observers():
    rows = zip(range(1, 9), "ABCDABCD", "BCDACDAB", "ACCAABAD", "ACCAABAB", strict=True)
    headings = ["Trial", "Left", "Right", "Selected (Hamid)", "Selected (Oksana)"]
    assert headline(by_first_answers([headings, *rows], **TRIALS)) == F(7, 8)


def test_a_count_of_the_residents_names_no_participants():
    rows = zip(range(1, 9), [4, 4, 4, 3, 3, 3, 5, 5], "YNYYNNYY", "YNYYNYYY", strict=True)
    sheet = [["Interval", "Residents present", "Ana", "Ben"], *rows]
    assert headline(by_first_answers(sheet, method="ioa", recording="occurrence")) == F(7, 8)


def test_capitals_under_an_unknown_heading_may_be_no_participants_initials():
    areas, pinpoints = (
        ["PPE"] * 4 + ["Lifting"] * 4,
        ["Gloves", "Boots", "Vest", "Hat", "Knees", "Back", "Grip", "Load"],
    )
    rows = zip(areas, pinpoints, "++-+++-+", "++-+-+-+", strict=True)
    assert "1 session, scored" in said(calc_rows([["Area", "Pinpoint", "Ana", "Ben"], *rows], **TRIALS))


def test_a_heading_for_raters_heads_unfamiliar_names_too():
    rated = {"Chiamaka": "ABCABC", "Henrik": "ABCABB", "Paolo": "ABBABC"}
    rows = ([f"EMP{at}", name, code] for name, codes in rated.items() for at, code in enumerate(codes, 1))
    worksheet = calc_rows([["Interview", "Rater", "Primary barrier"], *rows])
    assert "each rated by Chiamaka, Henrik and Paolo" in worksheet.what_was_read


def test_a_forms_grid_can_be_the_steps_of_each_video():
    steps = [f"Did the parent... [{step}]" for step in ("Gains attention", "Waits", "Gives item", "Records data")]
    marks = {"V1": ["YYNY", "YYNN"], "V2": ["YNNY", "YNNY"], "V3": ["NYYY", "NYYY"]}
    rows = (
        [email, video, *own]
        for video, both in marks.items()
        for email, own in zip(["a@example.org", "b@example.org"], both, strict=True)
    )
    likeliest = calc_rows([["Email Address", "Video ID", *steps], *rows], **TRIALS).stops[0].answers[:2]
    assert any(RECORD_KEYS.words(each.text).startswith("3 videos") for each in likeliest)


def test_a_week_has_its_sunday():
    days = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
    worksheet = calc_rows([["Counted by", *days], ["Ana", *FIRST[:7]], ["Ben", *SECOND[:7]]], **COUNTS)
    assert headline(worksheet) == F(13, 14)


def test_each_of_two_measures_is_offered_where_each_rater_has_a_tab():
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, designs, settings in (("Anahit", "ABCABCAB", "XYXYYXXY"), ("Wiremu", "ABCABAAB", "XYXYXXXY")):
        tab = book.create_sheet(name)
        tab.append(["Article", "Year", "Design", "Setting"])
        for at, codes in enumerate(zip(designs, settings, strict=True), 1):
            tab.append([f"Study {at}", 2000 + at, *codes])
    book.save(content := io.BytesIO())
    question = said(calculate_tables([Source("t.xlsx", content.getvalue())], {}))
    assert 'under "Design"' in question
    assert 'under "Setting"' in question


@pytest.mark.parametrize("heading, first", [("Case", "JT"), ("Clients served", "Tomasz")])
def test_two_clients_are_not_pooled_for_their_names_or_their_heading(heading, first):
    rows = zip(["3/1/26", "3/2/26", "3/3/26", "3/4/26"], [first, "Oksana"] * 2, FIRST, SECOND, strict=False)
    assert len(calc_rows([["Date", heading, "Ana", "Ben"], *rows], **COUNTS).result.series) == 2


def test_a_unit_in_brackets_leaves_a_behavior_its_name():
    rows = [["Observer", "Aggression [Y/N]", "Elopement [Y/N]"], ["Ana", "Y", "N"], ["Ben", "Y", "Y"]]
    assert len(by_first_answers(rows, method="ioa", recording="occurrence").result.series) == 2


def test_a_third_rater_who_agrees_poorly_can_be_kept():
    rows = zip(range(1, 11), "ababababab", "ababababbb", "aabbaaabab", strict=True)
    assert '"Rater 2" and "Kwame"' in said(calc_rows([["Item", "Rater 1", "Rater 2", "Kwame"], *rows]))
