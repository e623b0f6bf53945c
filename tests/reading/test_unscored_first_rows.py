"""A first row with no score is data, as it would be further down, and no row of headings."""

import pytest
from helpers import calc_rows, codes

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
