"""What stands on a form besides its scores changes no figure, and raises no question."""

from fractions import Fraction as F

import pytest

from worksheet.common.sources import Source
from worksheet.common.wording import with_changes
from worksheet.pipeline.from_table import calculate_tables

COUNTS = "Minute,Ana,Ben\n1,2,2\n2,0,1\n3,4,3\n4,1,1\n5,3,1\n"
STEPS = "Step,Ana,Ben\nGreets,Yes,Yes\nListens,No,Yes\n{},Yes,Yes\nThanks,No,No\nLeaves,Yes,Yes\n"
SHEETS = {
    "the name of an index": (f"{COUNTS}Total,10,8\nTotal count IOA,0.8,\n", "count"),
    "lines to sign on": (STEPS.format("Asks") + ",,\nSupervisor signature: ______,,Date: ____\n", "trial"),
    "a step that sounds like an example": (STEPS.format("Gives an example"), "trial"),
    "more working than scores": (
        "Date,RBT count,BCBA count,Smaller,Larger,IOA %\n"
        "3/4/2026,5,4,4,5,80\n3/5/2026,8,10,8,10,80\n3/6/2026,15,12,12,15,80\n",
        "count",
    ),
    "a legend at the side": (
        "Minute,Ana,Ben,,Scale\n1,1,1,,1 = low\n2,2,3,,2 = middling\n3,3,3,,3 = high\n4,2,2,,\n5,1,1,,\n",
        "rating",
    ),
    "numbered responses": (
        ",Primary,,,,Reliability,,,\nDate,Bite 1,Bite 2,Bite 3,Bite 4,Bite 1,Bite 2,Bite 3,Bite 4\n"
        "6/16/2026,4,10,15,20,5,8,12,16\n6/17/2026,8,5,16,25,10,4,20,20\n",
        "latency",
    ),
}


@pytest.mark.parametrize("name", SHEETS)
def test_the_figure_is_four_fifths(name):
    table, recording = SHEETS[name]
    made = calculate_tables([Source("sheet.csv", table.encode())], {"method": "ioa", "recording": recording})
    assert made.stops == []
    (series,) = made.result.series
    assert next(iter(series.indices.values())) == F(4, 5)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("1,4,5,\n2,3,,2\n3,7,6,\n", "each scored by Ana and by Ben or Cy"),
        ("1,4,5,4\n2,3,,2\n3,7,6,\n", "each scored by Ana, and some also by"),
    ],
)
def test_the_sentence_says_or_only_where_just_one_of_them_scored(rows, words):
    table = Source("sheet.csv", f"Session,Ana,Ben,Cy\n{rows}".encode())
    made = calculate_tables([table], {"method": "ioa", "recording": "count", "primary_observer": "Ana"})
    assert words in made.what_was_read


@pytest.mark.parametrize(("slip", "usual"), [("Kestrel,Mands.", "Mands"), ("Kestrl,Mands", "Kestrel")])
def test_a_slip_in_one_rows_client_or_behavior_is_asked_about(slip, usual):
    rows = [f"{day},{slip if day == 3 else 'Kestrel,Mands'},{day * 3 % 7 + 4},{day * 3 % 7 + 5}" for day in range(1, 9)]
    table = Source("log.csv", "\n".join(["Session,Client,Behavior,Ana,Ben", *rows]).encode())
    settings = {"method": "ioa", "recording": "count"}
    (stop,) = calculate_tables([table], settings).stops
    assert f'may be a slip for "{usual}"' in stop.message and stop.where == "log.csv, line 4"
    confirmed = calculate_tables([table], with_changes(settings, stop.answers[0].set))
    assert len(confirmed.result.series) == 2
