"""Cells that a record corrects, without a change to the file."""

from datetime import time
from fractions import Fraction

import pytest
from helpers import headline, pages_of, record, run, said, xlsx

from worksheet.common.sources import Source
from worksheet.render.documents import report_pdf
from worksheet.verify import verify

WEEK = "Interval,Ana,Ben\n1,2,2\n2,3,x\n3,,4\n"
BOTH = [{"file": "data.csv", "cell": "c3", "was": "x", "now": "1"}, {"file": "data.csv", "cell": "B4", "now": "4"}]


def corrected(corrections, table=WEEK, **changes):
    return run(record("ioa", data={"corrections": corrections, **changes.pop("data", {})}, **changes), table)


def test_the_figure_is_of_the_corrected_cells_and_the_report_says_what_they_were():
    worksheet = corrected(BOTH)
    assert headline(worksheet) == Fraction(7, 9)
    assert worksheet.report_id == run(record("ioa"), "Interval,Ana,Ben\n1,2,2\n2,3,1\n3,4,4\n").report_id
    pages = pages_of(pdf := report_pdf(worksheet))
    assert "The analyst corrected 2 cells" in pages[0]
    assert "C3 from “x” to “1”; B4 from empty to “4”" in " ".join(pages)
    assert verify(Source("r.pdf", pdf)).status == "verified"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"was": "y"}, 'This cell holds "x", and was corrected from "y"'),
        ({"cell": "3C"}, "such as B4"),
        ({"sheet": "May"}, 'no sheet "May"'),
    ],
)
def test_a_correction_that_does_not_fit_the_file_stops(change, words):
    assert words in said(corrected([BOTH[0] | change, BOTH[1]]))


def test_a_correction_of_a_file_that_is_not_read_stops():
    assert "nothing that it corrects" in said(corrected([*BOTH, BOTH[0] | {"file": "dta.csv"}]))


def test_a_corrected_time_is_read_as_the_workbooks_others_are():
    book = xlsx(Times=[["Unit", "Ana", "Ben"], [1, time(1, 30), time(1, 30)], [2, time(2, 0), time(9, 0)]])
    correction = {"file": "data.csv", "cell": "C3", "was": "9:00:00", "now": "1:00:00"}
    how = {"recording": "duration", "primary_index": "total_duration", "data": {"time_cells": "m:ss"}}
    assert headline(corrected([correction], book, **how)) == Fraction(150, 210)
