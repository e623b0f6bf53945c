"""Rows and columns that have the shape of data, and are not."""

from fractions import Fraction

import pytest
from helpers import BALANCED, COUNTS, codes, csv, numbered, record, result, run, said, xlsx

INTERVALS = "interval,Ana,Ben\n1,2,1\n2,0,3\n3,4,1\n"
PAIRS = [list("AA"), list("BB"), list("AB"), list("CC")]
ALPHA = record("krippendorff")


def test_ditto_marks_do_not_swallow_rows_and_a_note_may_still_have_two_lines():
    table = 'unit,A,B,C,note\n1,4,0,0,late\n2,0,4,0,"\n3,2,2,0,"\n4,0,0,4,\n'
    assert "line 3 A quotation mark or ditto mark" in said(run(record(), table))
    table = 'unit,A,B,C,note\n1,4,0,0,"late,\nand ill"\n2,0,4,0,\n3,2,2,0,\n4,0,0,4,\n'
    assert result(record(), table).unit_count == 4


@pytest.mark.parametrize("name", ["Sum", "Grand total", "Mean count", "Session 1 total", "All", "Together"])
def test_a_summary_row_is_no_interval_where_its_cells_add_up(name):
    table = f"{INTERVALS}{name},6,5\n"
    made = run(record("ioa"), table)
    assert (made.result.unit_count, made.readings[0].not_units) == (3, ["line 5"])
    assert result(record("ioa", data={"every_id_is_a_unit": True}), table).unit_count == 4


def test_sums_below_a_table_with_no_ids_are_no_interval():
    assert codes(run(record("ioa"), "Ana,Ben\n2,1\n0,3\n4,1\n6,5\n")) == ["columns"]


def test_a_turned_tables_row_totals_are_checked():
    table = "observer,1,2,Row total\nAna,2,1,3\nBen,1,1,2\n"
    assert result(record("ioa", data={"layout": "observer_rows"}), table).unit_count == 2


def test_a_value_beyond_the_last_heading_is_not_ignored():
    table = "unit,observer,rating\n1,X,A,B\n1,Y,A\n2,X,B\n2,Y,B\n"
    assert "cell D2" in said(run(record("cohen", data={"layout": "long"}), table))


def test_a_thousands_mark_is_not_a_decimal_comma():
    values = record("krippendorff", labels=["500", "1,500"], design={"scale": "interval"})
    assert codes(run(values)) == ["record_field"]
    assert codes(run(record("krippendorff", data={"layout": "counts"}), 'unit,A,B,C\n1,"1,000",0,0\n')) == [
        "noninteger_count"
    ]
    assert result(record(), COUNTS.replace("\n2,", '\n"1,000",')).units[1].id == "1,000"


def test_an_empty_row_among_units_without_ids_is_reported_and_makes_an_exclusion_ambiguous():
    table = "Ana,Ben\n2,1\n,\n4,1\n3,3\n"
    assert run(record("ioa"), table).readings[0].skipped == ["the line after line 2 (empty)"]
    assert codes(run(record("ioa", exclusions=[{"unit": 3, "reason": "Drill"}]), table)) == ["columns"]


def test_a_column_of_results_is_no_observer_and_an_empty_column_is_ignored():
    table = csv(numbered(["X", "Y", "Agree?"], [[1, 1, 1], [0, 1, 0]]))
    assert run(record("krippendorff", labels="01"), table).readings[0].ignored == ["column D"]
    assert result(record("ioa"), INTERVALS.replace("Ben", "Ben,Notes")).unit_count == 3


def test_names_in_a_column_or_a_note_are_not_quoted():
    table = "unit,Client,X,Y\n1,Noah,Yes,No\n2,Private Name,No,No\n3,Private Other,Yes,Yes\n"
    assert "Private" not in run(record("cohen", labels=["Yes", "No"]), table).to_json()
    noted = run(ALPHA, csv(numbered("XY", PAIRS)) + "Private\n")
    assert noted.readings[0].skipped == ["line 6"]
    assert "Private" not in noted.to_json()


def test_what_was_accepted_once_is_accepted_from_the_attachments():
    table = csv(numbered("XY", PAIRS)) + "extra clip,NA,NA\n"
    first = run(record("krippendorff", data={"not_rated": "NA", "real_units": "extra clip"}), table)
    assert run(first.files["record.yaml"], files=first.files).result == first.result


def test_a_title_block_is_not_the_header():
    assert result(record("ioa"), "Subject,J.D.\nSession,3\n" + INTERVALS).unit_count == 3


def test_a_roster_or_a_key_is_not_a_second_table():
    book = xlsx(Roster=[["id", "name", "age"], [1, "Jo", 7], [2, "Al", 9]], Data=numbered("ABC", BALANCED))
    assert result(record(), book).coefficient == Fraction(179, 339)
    book = xlsx(Key=[["Code", "Short", "Meaning"], ["A", "a", "On"], ["B", "b", "Off"]], Data=numbered("XY", PAIRS))
    assert result(record("cohen"), book).unit_count == 4
