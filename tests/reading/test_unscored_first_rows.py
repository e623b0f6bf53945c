"""A first row with no score is data, as it would be further down, and no row of headings."""

from fractions import Fraction as F

import pytest
from helpers import calc_rows, codes, headline, xlsx

from worksheet.common.sources import Source
from worksheet.pipeline.from_table import calculate_tables

DAYS = ["2026-03-13", "2026-03-14", "2026-03-15", "2026-03-16"]
WIDE = [[name, day, 5 + at, 6 + at % 3] for name in ("Hitting", "Crying") for at, day in enumerate(DAYS)]
LONG = [[day, whose, 5 + at + more] for at, day in enumerate(DAYS) for more, whose in enumerate(["Kim", "Lou"])]


def stopped(headings, rows):
    worksheet = calc_rows([headings, *rows], method="ioa", recording="count")
    return codes(worksheet)[0], worksheet.stops[0].where


@pytest.mark.parametrize("unscored", [1, 2])
@pytest.mark.parametrize(("gap", "code"), [("", "missing_rating"), ("absent", "noninteger_count")])
@pytest.mark.parametrize("heading", ["Behavior", "Client"])
def test_the_first_days_of_a_wide_table(heading, gap, code, unscored):
    rows = [[*row[:2], gap, gap] for row in WIDE[:unscored]] + WIDE[unscored:]
    assert stopped([heading, "Date", "Kim", "Lou"], rows) == (code, "t.csv, line 2, cell C2")


@pytest.mark.parametrize("gap", ["n/a", "about 10"])
def test_the_first_score_of_a_long_table(gap):
    rows = [[*LONG[0][:2], gap], *LONG[1:]]
    assert stopped(["Date", "Observer", "Count"], rows) == ("noninteger_count", "t.csv, line 2, cell C2")


def test_an_unscored_row_far_down_a_dated_sheet_is_asked_about():
    rows = [[f"3/{1 + at // 100}/2026", f"Interval {at % 100 + 1}", at % 3, at % 3] for at in range(1600)]
    rows[1500][2:] = ["", ""]
    worksheet = calc_rows([["Date", "Interval", "Ana", "Ben"], *rows], method="ioa", recording="count")
    assert [(stop.code, stop.place.text) for stop in worksheet.stops] == [
        ("missing_rating", "t.csv, line 1502, cell C1502")
    ]


@pytest.mark.parametrize("unchecked", [1, 2])
@pytest.mark.parametrize("form", ["3/{}/2026", "Session {}"])
def test_rows_that_wait_for_a_second_observer_are_no_headings(unchecked, form):
    rows = [["Session", "Observer", "Interval", "Count"]]
    for day in (1, 2, 3):
        for name, count in (("Ana", 4), ("Ben", "" if day == unchecked else 3)):
            rows += ([form.format(day), name, f"Interval {at}", count] for at in range(1, 9))
    worksheet = calc_rows(rows, method="ioa", recording="count")
    assert (headline(worksheet), "2 of them scored by Ana and Ben" in worksheet.what_was_read) == (F(3, 4), True)


def test_a_tab_whose_first_day_has_no_scores():
    def tab(*counts):
        rows = ([f"3/{day}/2026", f"Episode {at}", count] for day, count in enumerate(counts, 1) for at in range(1, 7))
        return [["Date", "Episode", "Seconds"], *rows]

    book = Source("t.xlsx", xlsx(Ana=tab(40, 40, 40), Ben=tab(None, 30, 30)))
    assert headline(calculate_tables([book], {"method": "ioa", "recording": "duration"})) == F(3, 4)
