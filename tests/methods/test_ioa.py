import json
import random
from datetime import time
from fractions import Fraction as F

import pytest
from helpers import codes, csv, numbered, record, result, run, said, xlsx

from worksheet.render.html import report_html

PAIR = ["Primary", "Secondary"]
OCCURRENCE = {"recording": "occurrence", "primary_index": "interval_by_interval"}
DURATION = {"recording": "duration", "primary_index": "total_duration"}
SESSIONS = (
    "Session,Phase,Interval,P,S\n1,Base,1,2,1\n1,Base,2,0,0\n2,Base,1,0,0\n3,DRO,1,1,1\n3,DRO,2,3,3\n3,DRO,3,0,0\n"
)


def ioa(rows, **changes):
    return run(record("ioa", **changes), csv(numbered(PAIR, rows)))


def test_six_indices_from_counts():
    assert ioa([(3, 2), (0, 0), (2, 2), (1, 0), (0, 1)]).result.indices == {
        "total_count": F(5, 6),
        "mean_count_per_interval": F(8, 15),
        "exact_count_per_interval": F(2, 5),
        "interval_by_interval": F(3, 5),
        "scored_interval": F(1, 2),
        "unscored_interval": F(1, 3),
    }


def test_durations_in_any_spelling_and_a_row_of_zeros_is_no_occurrence():
    found = ioa([("1:30", "0:01:15"), ("12.5", "10"), (40, ":55"), (0, 0)], **DURATION).result
    assert found.indices == {"total_duration": F(56, 57), "mean_duration_per_occurrence": F(779, 990)}


def test_trials():
    found = ioa(["Ii", "PP", "EP"], recording="trial", primary_index="trial_by_trial", codes=list("IPE")).result
    assert found.indices == {"trial_by_trial": F(2, 3)}


@pytest.mark.parametrize(("yes", "no", "marks"), [
    ("+", "-", None), ("+", "−", None), ("1", "0", None), ("Yes", "NO", None), ("y", "n", None),
    ("O", "N", {"occurred": "O", "did_not_occur": ["N"]}), ("X", "O", {"occurred": "x", "did_not_occur": "o"}),
])  # fmt: skip
def test_marks_are_read_and_the_reading_is_recorded(yes, no, marks):
    worksheet = ioa([(yes, yes), (yes, no), (no, no), (no, no)], data={"marks": marks}, **OCCURRENCE)
    assert (worksheet.result.indices["scored_interval"], worksheet.result.indices["unscored_interval"]) == (
        F(1, 2),
        F(2, 3),
    )
    assert {(each.written, each.read_as) for each in worksheet.readings[0].spellings} == {
        (yes, "occurred"),
        (no, "did not occur"),
    }


@pytest.mark.parametrize(("rows", "changes", "code", "words"), [
    ([(1, 1), (0, None)], {}, "missing_rating", "Secondary"),
    ([(1, 1), (-1, 0)], {}, "negative_count", "B3"),
    ([(1, 1), ("1.000", 0)], {}, "noninteger_count", "thousands"),
    (["OO", "ON"], OCCURRENCE, "unknown_label", "data.marks"),
    ([(5, 5), ("1:75", 3)], DURATION, "noninteger_count", "m:ss"),
    ([(5, 5)], {"recording": "duration"}, "record_field", "primary_index"),
    ([(5, 5)], {"recording": "trial", "primary_index": "trial_by_trial"}, "record_field", "codes"),
    ([(5, 5)], {"criterion": {"measure": "coefficient", "at_least": "0.8"}}, "record_field", "only observed agreement"),
])  # fmt: skip
def test_stops(rows, changes, code, words):
    worksheet = ioa(rows, **changes)
    assert set(codes(worksheet)) == {code}
    assert words in said(worksheet)


def test_a_third_observer_stops():
    assert codes(run(record("ioa"), "interval,P,S,T\n1,1,1,1\n")) == ["columns"]


def test_a_workbooks_times_need_to_be_explained():
    book = xlsx(Data=numbered(PAIR, [(time(1, 30), 60)]))
    assert "time_cells" in said(run(record("ioa", **DURATION), book))
    for typed, expected in (("m:ss", F(60, 90)), ("h:mm:ss", F(60, 5400))):
        assert result(record("ioa", data={"time_cells": typed}, **DURATION), book).indices["total_duration"] == expected


def test_no_behavior_can_be_filed_and_is_not_100_percent():
    worksheet = ioa([(0, 0)] * 4, criterion={"measure": "observed_agreement", "at_least": "80%"})
    assert (worksheet.result.indices["total_count"], worksheet.result.criterion_met) == (None, None)
    assert worksheet.summary().figures[-1].text == "undefined"
    assert worksheet.warnings == []


def test_empty_intervals_that_carry_the_agreement_are_named():
    worksheet = ioa([(0, 0)] * 8 + [(1, 0), (1, 1)], primary_index="interval_by_interval")
    assert "no behavior carry the agreement" in worksheet.summary().explanation


def test_sessions_count_equally_and_a_phase_without_a_second_observer_lowers_the_coverage():
    criterion = {"measure": "observed_agreement", "at_least": "75%"}
    found = result(record("ioa", sessions_conducted={"base": 4, "DRO": 5, "Later": 3}, criterion=criterion), SESSIONS)
    assert [session.indices["total_count"] for session in found.sessions] == [F(1, 2), None, 1]
    assert [(phase.mean, phase.coverage) for phase in found.phases] == [(F(1, 2), F(1, 2)), (1, F(1, 5)), (None, 0)]
    assert (found.overall.mean, found.overall.undefined_sessions, found.overall.coverage) == (F(3, 4), 1, F(1, 4))
    assert (found.criterion_met, found.sessions_below_criterion) == (True, ["1"])


@pytest.mark.parametrize("conducted", [{"Base": 1, "DRO": 5}, {"Baes": 4, "DRO": 5}])
def test_sessions_conducted_must_fit_the_table(conducted):
    assert codes(run(record("ioa", sessions_conducted=conducted), SESSIONS)) == ["record_field"]


def test_exclusions_by_session():
    exclusions = [{"session": 2, "reason": "Ill"}, {"session": 1, "unit": 1, "reason": "Drill"}]
    found = result(record("ioa", exclusions=exclusions), SESSIONS)
    assert [(session.id, session.unit_count) for session in found.sessions] == [("1", 1), ("3", 3)]
    assert "session" in said(run(record("ioa", exclusions=[{"unit": 1, "reason": "Drill"}]), SESSIONS))


def test_sessions_in_other_layouts():
    rows = [line.split(",") for line in SESSIONS.split()]
    long = [["Session", "Phase", "Interval", "Observer", "Rating"]]
    long += [[*row[:3], name, row[at]] for at, name in ((3, "P"), (4, "S")) for row in rows[1:]]
    expected = result(record("ioa"), SESSIONS).model_dump()
    assert result(record("ioa", data={"layout": "long"}), csv(long)).model_dump() == expected
    assert (
        result(record("ioa", data={"layout": "observer_rows"}), csv(zip(*rows, strict=True))).model_dump() == expected
    )


def test_a_totals_row_is_checked_and_never_an_interval():
    table = csv(numbered(PAIR, [(3, 2), (1, 1)]))
    assert result(record("ioa"), table + "Total,4,3\n").unit_count == 2
    assert codes(run(record("ioa"), table + "Total,4,4\n")) == ["stated_total"]


def test_an_exact_mean_of_thousands_of_digits_is_still_written():
    rng = random.Random(0)
    rows = [[rng.randrange(10**7) / 100, rng.randrange(10**7) / 100] for _ in range(2500)]
    figure = json.loads(ioa(rows, **DURATION).to_json())["result"]["indices"]["mean_duration_per_occurrence"]
    assert len(figure["exact"]) > 9000
    assert figure["value"] == pytest.approx(sum(min(row) / max(row) for row in rows) / len(rows))


def test_a_slip_in_the_session_column_makes_no_session():
    assert codes(run(record("ioa"), SESSIONS.replace("3,DRO,2", "n/a,DRO,2"))) == ["columns"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("2,Base", "2,Baes", 'Did you mean "Base"'),
        ("Phase", "Condition", "phase_column"),
        ("3,DRO,3", "3,Base,3", "A session has one phase"),
    ],
)
def test_a_slip_in_the_phases_is_named(old, new, words):
    values = record("ioa", sessions_conducted={"Base": 4, "DRO": 5}, data={"observers": ["P", "S"]})
    worksheet = run(values, SESSIONS.replace(old, new))
    assert words in said(worksheet)
    assert "duplicate_unit" not in codes(worksheet)


def test_page_one_counts_scored_intervals_and_names_the_weak_phases():
    criterion = {"measure": "observed_agreement", "at_least": "80%"}
    values = record(
        "ioa",
        primary_index="exact_count_per_interval",
        criterion=criterion,
        sessions_conducted={"Base": 4, "DRO": 5, "Later": 3},
    )
    summary = run(values, SESSIONS).summary()
    assert "in 3 of 6 intervals. Without those, scored-interval agreement is 100.0%." in summary.explanation
    assert (summary.shortfall, summary.gaps) == (
        "Agreement is below it in “Base”, and in session 1.",
        "None in “Later”.",
    )


def test_session_totals_get_no_interval_index():
    worksheet = run(record("ioa"), "Session,P,S\n1,12,10\n2,8,8\n")
    assert worksheet.result.shown_indices == {"total_count": F(11, 12)}
    assert "-interval" not in report_html(worksheet).lower()
