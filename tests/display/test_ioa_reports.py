"""What an IOA report says."""

import re

import pytest
from awkward import AWKWARD, PROSE
from helpers import SAMPLES, behaviors, calc, csv, numbered, pages_of, record, run, study_record
from lxml import html

import worksheet
from worksheet.cli.terminal import worksheet_lines
from worksheet.common.sources import Source
from worksheet.pipeline.from_table import calculate_tables
from worksheet.render.documents import report_pdf
from worksheet.render.html import report_html
from worksheet.verify import verify

SHORT = {
    "record_version": 1,
    "method": "ioa",
    "analyst": "Analyst 1",
    "observable_construct": "Requests",
    "operational_definition": "A word that names an item",
    "recording": "count",
    "primary_index": "mean_count_per_interval",
    "design": {"independent_observers": True, "original_ratings": True},
    "data": {"layout": "ratings", "file": "data.csv"},
}
AT_80 = {"at_least": "80%"}
WEEK = csv(numbered(["Ana", "Ben"], [(2, 2)] * 8 + [(3, 2), (1, 0)]))
THE_PROGRAMS_WORDS = re.compile(
    r"\bseries\b|stretch|\bunits?\b|Primary saw|kappa|Layout:|File:|Missing ratings"
    r"|\d/\d+ ÷|the record\b|(?-i:\bNone\b(?! in))",
    re.IGNORECASE,
)


def text_of(made):
    assert made.stops == []
    tree = html.fromstring(report_html(made))
    return " ".join(" ".join(tree.xpath("//body//text()")).split())


def paragraph_of(made):
    return html.fromstring(report_html(made)).find_class("quote")[0].text


def totals(*rows, **changes):
    return run(record("ioa", **changes), csv([["Session", "Phase", "Ana", "Ben"], *rows]))


def test_a_short_record_prints_only_what_was_given_and_works_it_as_a_person_would():
    text = text_of(run(SHORT, WEEK))
    assert "(8 × 100% + 66.7% + 0%) ÷ 10 = 86.7%" in text
    assert "Responses: 20 by Ana, and 18 by Ben." in text
    assert not re.search("Period|Case code|Planned action|riterion|larger total", text)


@pytest.mark.parametrize(
    ("changes", "cells"),
    [
        ({}, [(f"{at // 6}:{at % 6}0", at % 7, at % 5) for at in range(60)]),
        (
            {"recording": "duration", "primary_index": "mean_duration_per_occurrence"},
            [(at, 100.5 + at, 90.25 + 2 * at) for at in range(1, 61)],
        ),
        (
            {"recording": "trial", "primary_index": "trial_by_trial", "codes": ["Independent", "Prompted"]},
            [(f"Does part {at} of the task by following the card", "Independent", "Prompted") for at in range(60)],
        ),
    ],
    ids=["counts", "durations", "named-steps"],
)
def test_a_session_of_sixty_is_one_page_that_verifies(changes, cells):
    values = SHORT | changes | {"criterion": AT_80, "operational_definition": PROSE * 2}
    pdf = report_pdf(run(values, csv([["Interval", "Ana", "Ben"], *cells])))
    (page,) = pages_of(pdf)
    assert page.count("▲") == 1 + sum(first != second for _, first, second in cells)
    assert verify(Source("note.pdf", pdf)).status == "verified"


@pytest.mark.parametrize("name", ["weekly", "ioa", "study", "events", "staff", "reversal", "long-study", "no-behavior"])
def test_no_report_uses_the_programs_own_words(name):
    made = AWKWARD[name]() if name in AWKWARD else worksheet.check(SAMPLES / name / "record.yaml")
    assert THE_PROGRAMS_WORDS.findall(text_of(made)) == []


def test_low_agreement_and_too_few_checks_are_two_findings():
    rows = [[1, "A", 10, 10], [2, "A", 9, ""], [3, "B", 8, ""], [4, "B", 8, ""], [5, "B", 10, 9]]
    criterion = AT_80 | {"coverage_at_least": "50%"}
    made = totals(*rows, criterion=criterion, sessions_conducted="from_data")
    assert [each[:2] for each in made.summary().verdicts] == [("✓", "Agreement criterion met"), ("◆", "Too few checks")]
    assert made.summary().verdicts[1].detail.startswith("Only 1 of 3 sessions in “B”.")
    assert made.result.criterion_met is False
    made = totals([1, "A", 10, 5], [2, "B", 10, 9], criterion=criterion, sessions_conducted="from_data")
    assert [each[:2] for each in made.summary().verdicts] == [
        ("▼", "Agreement criterion not met"),
        ("✓", "Enough checks"),
    ]


def test_the_session_called_the_lowest_is_the_lowest():
    text = text_of(totals([1, "A", 10, 9], [2, "A", 10, 5], [3, "A", 10, 10]))
    assert "Agreement is lowest, at 50.0%, in session 2." in text
    assert "The mean of 3 sessions, from 50.0% to 100.0%." in text
    sheet = csv(
        [
            ["Session", "Behavior", "Ana", "Ben"],
            [1, "Hit", 4, 4],
            [1, "Kick", 4, 1],
            [2, "Hit", 4, 3],
            [2, "Kick", 2, 2],
        ]
    )
    values = study_record(behaviors("Hit", "Kick", index="total_count"), data={"behavior_column": "Behavior"})
    text = text_of(run(values, sheet))
    assert "The lowest mean IOA 62.5% Kick." in text
    assert "Agreement is lowest, at 25.0%, in session 1 (Kick)." in text


def test_both_ways_of_counting_sessions_with_no_behavior_stand_together():
    rows = [[1, "A", 4, 2], [2, "A", 0, 0], [3, "B", 0, 0], [4, "B", 4, 1]]
    made = totals(*rows)
    assert "37.5% The mean of 2 sessions, from 25.0% to 50.0%. Both saw nothing in 2 sessions" in text_of(made)
    assert "Counting that as agreement gives 68.8%." in text_of(made)
    assert "A 50.0% [75.0%]" in text_of(made)
    assert "With sessions of no behavior counted as 100%, it was 68.8%." in paragraph_of(made)
    sheet = csv([["Session", "Phase", "Ana", "Ben"], *rows]).encode()
    alone = calculate_tables([Source("t.csv", sheet)], {"data": {}, "method": "ioa", "recording": "count"})
    assert "37.5% [68.8%]" in "\n".join(worksheet_lines(alone))


def test_the_paragraph_counts_a_phase_that_came_back_with_no_second_observer():
    rows = [[1, "Baseline", 5, 5], [2, "Baseline", 5, ""], [3, "DRA", 4, 3], [4, "DRA", 4, ""], [5, "DRA", 3, ""]]
    rows += [[6, "Baseline", 6, ""], [7, "Baseline", 6, ""], [8, "Baseline", 6, ""]]
    made = totals(*rows, sessions_conducted="from_data")
    assert "recorded 25.0% of sessions (2 of 8; 0.0% to 50.0% across phases)" in paragraph_of(made)
    assert "No second observer was present in the 2nd “Baseline”." in paragraph_of(made)
    assert "None in the 2nd “Baseline”." in text_of(made)


def test_the_paragraph_gives_the_assessment_apart_from_the_treatment():
    rows = [[1, "Functional analysis", 4, 2], [2, "Functional analysis", 4, ""], [3, "FCT", 5, 4], [4, "FCT", 5, 5]]
    assert paragraph_of(totals(*rows, sessions_conducted="from_data", criterion={"at_least": "70%"})) == (
        "Observers counted responses (engagement) in each session. Total count agreement was calculated for each "
        "session by dividing the smaller total count by the larger and multiplying by 100. During the functional "
        "analysis, a "
        "second observer independently recorded 50.0% of sessions (1 of 2), and agreement was 50.0%. During the "
        "treatment evaluation, a second observer independently recorded 100.0% of sessions (2 of 2), and mean "
        "agreement was 90.0% (range, 80.0% to 100.0%). The criterion (at least 70% agreement) was met, though not in "
        "every session."
    )


def test_a_checklists_report_names_its_hardest_step_and_both_counts_of_no_opportunity():
    rows = [[day, "Gives the cue", "Y", "Y"] for day in (1, 2)] + [[1, "Praises at once", "N", "Y"]]
    rows += [[2, "Praises at once", "N/A", "N"], [1, "Corrects errors", "N/A", "N/A"], [2, "Corrects errors", "Y", "Y"]]
    keys = {"recording": "trial", "primary_index": "trial_by_trial", "codes": ["Y", "N"], "not_applicable": ["N/A"]}
    text = text_of(
        run(record("ioa", **keys, data={"unit_column": "Step"}), csv([["Session", "Step", "Ana", "Ben"], *rows]))
    )
    assert "disagree most often on “Praises at once” (2 of 2)." in text
    assert "1 step by both observers (left out), and 1 step by only one" in text
    assert "Praises at once 2 of 2 0.0% 0.0% 50.0%" in text


def test_a_kappa_worksheet_says_that_it_is_of_a_sample():
    sheet = csv(numbered(["Ana", "Ben"], ["AA", "AB", "BB", ["A", ""], ["B", ""]]))
    text = text_of(run(record("cohen", labels="AB", reliability_sample=True), sheet))
    assert "This is a reliability sample: 3 of 5 units (60.0%)" in text


def test_nothing_is_said_of_a_column_that_is_ignored():
    sheet = "Clip,Observer,Role,Rating\n1,Ana,Parent,A\n1,Ben,Teacher,A\n2,Ana,Parent,B\n2,Ben,Teacher,A\n"
    said = "\n".join(worksheet_lines(calc(sheet + "3,Ana,Parent,B\n3,Ben,Teacher,B\n", None, ignore_columns=["Role"])))
    assert "Ana and Ben" in said
    assert not re.search("Parent|Teacher", said)


def test_a_note_has_its_sessions_date_and_its_observers_own_names():
    sheet = "Date: 10/5/2026\nInterval,Maria (RBT),Dana (BCBA)\n" + "".join(
        f"{at},{at % 3},{at % 4}\n" for at in range(1, 9)
    )
    assert "Session 10/5/2026 Observers Maria (primary), with Dana" in text_of(
        run(SHORT | {"data": {"file": "data.csv"}}, sheet)
    )
