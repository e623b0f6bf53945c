"""A study's figures, worked by hand, and what its report says of them."""

import io
import re
from fractions import Fraction as F

import openpyxl
import pytest
from awkward import REVERSAL, study
from helpers import (
    SAMPLES,
    behaviors,
    codes,
    command,
    csv,
    record,
    result,
    run,
    said,
    save,
    settled,
    study_record,
    xlsx,
)
from hypothesis import given
from hypothesis import strategies as st

import worksheet
from worksheet.archive.stored import recalculate
from worksheet.display.ioa.charts import levels_chart
from worksheet.render.html import report_html

# Ana has all five sessions. Ben joins 1 and 3, and Cy joins 3 and 4.
TABLE = """Session,Phase,Interval,Ana,Ben,Cy
1,Base,1,2,1,
1,Base,2,0,0,
2,Base,1,1,,
2,Base,2,1,,
3,FCT,1,4,4,2
3,FCT,2,0,0,0
4,FCT,1,1,,1
4,FCT,2,3,,3
5,Later,1,0,,
5,Later,2,0,,
"""
MEAN_COUNT = {"primary_index": "mean_count_per_interval", "primary_observer": "Ana"}


def criterion(at_least="80%", **more):
    return {"measure": "observed_agreement", "at_least": at_least, **more}


def values(**changes):
    return record("ioa", **MEAN_COUNT | {"sessions_conducted": "from_data"} | changes)


def text_of(made):
    return " ".join(re.sub(r"<title>.*?</title>|<[^>]+>", " ", report_html(made)).split())


def test_a_session_is_the_mean_of_its_comparisons_and_a_lone_one_counts_toward_coverage():
    found = result(values(), TABLE)
    assert [session.indices["mean_count_per_interval"] for session in found.sessions] == [F(3, 4), F(7, 8), 1]
    assert (found.overall.mean, found.overall.coverage) == (F(7, 8), F(3, 5))
    assert [(each.name, each.coverage) for each in found.phases] == [("Base", F(1, 2)), ("FCT", 1), ("Later", 0)]
    (series,) = found.series
    assert [(each.name, each.session_count, each.mean) for each in series.observers] == [
        ("Ben", 2, F(7, 8)),
        ("Cy", 2, F(7, 8)),
    ]
    assert (series.primary_level, series.second_level) == (F(10, 3), F(8, 3))


def test_coverage_is_unknown_unless_the_record_says_how_many_sessions_were_run():
    assert result(values(sessions_conducted=None), TABLE).overall.coverage is None
    assert "sessions_conducted" in said(
        run(values(sessions_conducted=None, criterion=criterion(coverage_at_least="20%")), TABLE)
    )


@pytest.mark.parametrize(("more", "is_met"), [
    ({}, True), ({"in_each": "phase"}, False), ({"in_each": "session"}, False), ({"coverage_at_least": "20%"}, False),
    ({"at_least": "75%", "in_each": "session"}, True), ({"at_least": "88%"}, False),
])  # fmt: skip
def test_the_criterion(more, is_met):
    assert result(values(criterion=criterion(**more)), TABLE).criterion_met is is_met


def test_criterion_met_never_stands_alone(tmp_path):
    summary = run(values(criterion=criterion()), TABLE).summary()
    assert [each.outcome for each in summary.verdicts] == ["Agreement criterion met, with exceptions", "Too few checks"]
    assert "below it in “Base”, and in session 1. Too few checks. None in “Later”." in summary.verdict_in_full
    save(tmp_path / "in", values(criterion=criterion()), TABLE)
    command("batch", tmp_path / "in", "-o", tmp_path / "out", check=True)
    page = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert "1 needs attention" in page and "Criterion met, with exceptions" in page
    assert "with exceptions" in command("verify", tmp_path / "out", check=True).stdout


def test_the_primary_observer_is_asked_for_and_the_fullest_record_is_offered_first():
    unsaid = values(primary_observer=None)
    assert run(unsaid, TABLE).stops[0].answers[0].set == {"primary_observer": "Ana"}
    assert settled(values(primary_observer="Anna"), TABLE, "Ana").result.overall.mean == F(7, 8)
    swapped = "Session,Interval,Ben,Ana\n1,1,1,2\n2,1,,3\n"
    assert settled(unsaid, swapped, "Ana").result.overall.coverage == F(1, 2)


@pytest.mark.parametrize(
    ("old", "new"), [("1,Base,2,0,0,", "1,Base,2,0,,"), ("4,FCT,1,1,,1\n4,FCT,2,3", "4,FCT,1,,,1\n4,FCT,2,")]
)
def test_a_record_that_is_there_in_part_or_has_no_primary_is_missing(old, new):
    assert codes(run(values(), TABLE.replace(old, new))) == ["missing_rating"]


def test_an_excluded_session_was_still_conducted():
    found = result(values(exclusions=[{"session": 1, "reason": "Ill"}]), TABLE)
    assert (found.overall.mean, found.overall.coverage) == (F(15, 16), F(2, 5))


def test_two_totals_of_zero():
    table = "Session,Ana,Ben\n1,0,0\n2,4,5\n"
    assert result(record("ioa"), table).overall.mean == F(4, 5)
    assert result(record("ioa", when_both_are_zero="agreement"), table).overall.mean == F(9, 10)
    no_totals = record("ioa", recording="occurrence", primary_index="scored_interval", when_both_are_zero="agreement")
    assert codes(run(no_totals, "Interval,Ana,Ben\n1,0,0\n2,1,1\n")) == ["record_field"]


def test_seconds_per_interval():
    how = {"recording": "duration_per_interval", "primary_index": "mean_duration_per_interval"}
    table = "Interval,Ana,Ben\n1,10,5\n2,0,0\n3,2,0\n4,4,4\n"
    assert result(record("ioa", **how), table).indices == {
        "total_duration": F(9, 16), "mean_duration_per_interval": F(5, 8),
        "interval_by_interval": F(3, 4), "scored_interval": F(2, 3), "unscored_interval": F(1, 2),
    }  # fmt: skip
    assert "do not fit in an interval of 6" in said(run(record("ioa", interval_length=6, **how), table))


LEARNERS = "Learner,Session,Trial,Ana,Ben\nP2,1,1,+,+\nP2,1,2,-,-\nP1,1,1,+,-\nP1,1,2,+,+\nP1,2,1,+,\n"
TRIALS = {
    "recording": "trial",
    "primary_index": "trial_by_trial",
    "codes": ["+", "-"],
    "data": {"participant_column": "Learner"},
}


def test_nothing_is_pooled_across_participants():
    found = result(record("ioa", **TRIALS, criterion=criterion("75%")), LEARNERS)
    assert [(each.participant, each.overall.mean, each.criterion_met) for each in found.series] == [
        ("P2", 1, True),
        ("P1", F(1, 2), False),
    ]
    assert found.criterion_met is False and "indices" not in found.model_dump()


def test_sessions_conducted_and_exclusions_belong_to_their_participant():
    found = result(record("ioa", **TRIALS, sessions_conducted={"P1": {"All": 4}, "p2": {"All": 5}}), LEARNERS)
    assert [each.overall.coverage for each in found.series] == [F(1, 5), F(1, 4)]
    assert "whose sessions" in said(run(record("ioa", **TRIALS, sessions_conducted={"All": 4}), LEARNERS))
    exclusion = {"session": 1, "unit": 1, "reason": "Drill"}
    assert "its participant" in said(run(record("ioa", **TRIALS, exclusions=[exclusion]), LEARNERS))
    found = result(record("ioa", **TRIALS, exclusions=[exclusion | {"participant": "P1"}]), LEARNERS)
    assert [(each.overall.mean, each.unit_count) for each in found.series] == [(1, 2), (1, 1)]


@given(st.lists(st.tuples(*[st.integers(0, 3)] * 4), min_size=2, max_size=8))
def test_a_series_has_the_figures_that_it_would_have_alone_and_keeps_them_once_filed(rows):
    names = ["Hits Ana", "Hits Ben", "Kicks Ana", "Kicks Ben"]
    together = run(
        study_record(behaviors("Kicks", "Hits")),
        csv([["Interval", *names], *([at, *row] for at, row in enumerate(rows, 1))]),
    )
    for series, start in zip(together.result.series, (2, 0), strict=True):
        alone = csv([["Interval", "Ana", "Ben"], *([at, *row[start : start + 2]] for at, row in enumerate(rows, 1))])
        assert series.indices == result(record("ioa"), alone).indices
    assert recalculate(together.files).result.model_dump() == together.result.model_dump()
    assert run(together.files["record.yaml"], files=together.files).report_id == together.report_id


def test_agreement_is_not_mistaken_for_integrity():
    table = csv(
        [["Trial", "Ana", "Ben"], *([at, *pair] for at, pair in enumerate(["++"] * 5 + ["--"] * 4 + ["-+"], 1))]
    )
    page = text_of(run(record("ioa", **TRIALS | {"data": {}}), table))
    assert "Trial-by-trial IOA 90.0%" in page
    assert "Trials coded “+”: 50.0% by Ana, and 60.0% by Ben." in page


def test_a_phase_that_comes_back_is_also_shown_by_stretch_with_phase_lines():
    (series,) = study(["P1"], ["Hitting"], REVERSAL).result.series
    assert [(each.name[:4], each.number, each.first_session, each.last_session) for each in series.stretches] == [
        ("Base", 1, "1", "6"), ("Func", 1, "7", "12"), ("Base", 2, "13", "18"), ("Func", 2, "19", "24"),
    ]  # fmt: skip
    chart = levels_chart(series, "Ana")
    assert (len(chart.phase_lines), len(chart.lines), len(chart.hollow)) == (3, 4, 8)
    assert [label.text for label in chart.labels] == list("ABAB")


def test_conditions_that_alternate_get_a_line_each_and_no_phase_line():
    (series,) = study(["P1"], ["Hitting"], ["Baseline"] * 4 + ["Attention", "Escape", "Play"] * 3).result.series
    chart = levels_chart(series, "Ana")
    assert (len(chart.phase_lines), [len(line) for line in chart.lines], series.stretches) == (1, [4, 3, 3, 3], [])


def test_the_samples_methods_paragraph_and_words():
    page = text_of(worksheet.check(SAMPLES / "study" / "record.yaml"))
    for words in (
        "counted responses (aggression and self-injury) in 30-s intervals. They also recorded duration (crying) in",
        "dividing the smaller count by the larger in each interval",
        "recorded 40.0% of sessions (8 of 20; 40.0% in each phase)",
        "95.8% (range, 76.7% to 100.0%) for aggression",
    ):
        assert words in page
    assert not re.search(r"\bunits?\b|left out \d|\d\.\d{5}|\d{5}/\d|…", page, re.IGNORECASE)


def test_the_figures_as_a_workbook(tmp_path):
    path = save(tmp_path, values(), TABLE.replace("Base", "=1+1"))
    book = openpyxl.load_workbook(io.BytesIO(worksheet.report(path, tmp_path / "figures.xlsx").path.read_bytes()))
    assert [cell.value for cell in book["Summary"][2][3:9]] == [0.875, 0.75, 1, 3, 5, 0.6]
    assert [[cell.value for cell in row[2:8]] for row in book["Sessions"]["2:3"]] == [
        [1, "=1+1", 2, "Ben", 1, 0.75],
        [2, "=1+1", 2, None, None, None],
    ]
    assert book["Sessions"]["D2"].data_type == "s"
    assert not worksheet.report(path, tmp_path / "figures.xlsx").written


def test_the_figures_never_take_the_place_of_the_data(tmp_path):
    path = save(tmp_path, record("ioa", data={"file": "data.xlsx"}))
    (tmp_path / "data.xlsx").write_bytes(xlsx(Data=[["Interval", "Ana", "Ben"], [1, 2, 1]]))
    with pytest.raises(worksheet.Trouble, match="holds the data"):
        worksheet.report(path, tmp_path / "data.xlsx")
