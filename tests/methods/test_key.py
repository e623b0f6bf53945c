"""Staff scored against an answer key."""

from fractions import Fraction

import pytest
import yaml
from helpers import SAMPLES, behaviors, codes, csv, pages_of, record, result, run, said, settled, study_record
from hypothesis import given
from hypothesis import strategies as st

import worksheet
from worksheet.common.sources import Source
from worksheet.common.text import names_an_answer_key
from worksheet.methods.ioa.key.calendar import earliest_first
from worksheet.reading.new_record import Wishes
from worksheet.render.documents import report_pdf
from worksheet.render.html import report_html
from worksheet.verify import verify
from worksheet.workspace.starter import record_from_files

AT_90 = {"measure": "observed_agreement", "at_least": "90%"}
MONTHS = ["May", "June", "July", "August", "September", "October"]
YEAR = ["January", "February", "March", "April", *MONTHS, "November", "December"]
KEY = "IPE" * 10


def trials(**changes):
    how = {"recording": "trial", "primary_index": "trial_by_trial", "codes": list("IPE"), "criterion": AT_90}
    columns = {"session_column": "Video", "phase_column": "Month"}
    return record("ioa", **{"answer_key": "Key", "data": columns, **how} | changes)


def scored(wrong):
    """The key's codes, with so many of its P as I. None is a check not taken."""
    return [""] * len(KEY) if wrong is None else list(KEY.replace("P", "I", wrong))


def table(months=MONTHS, **errors):
    rows = [["Month", "Video", "Trial", "Key", *errors]]
    for at, month in enumerate(months):
        columns = zip(KEY, *(scored(own[at]) for own in errors.values()), strict=True)
        rows += [[month, f"Clip {month}", trial, *cells] for trial, cells in enumerate(columns, 1)]
    return csv(rows)


def roster(found):
    return {each.observer: each for each in found.series[0].roster}


def test_a_good_mean_does_not_hide_a_fall():
    found = result(trials(), table(Ana=[0] * 6, Ben=[0, 0, 0, 1, 5, 9]))
    ben = roster(found)["Ben"]
    assert (ben.mean, ben.judged_by, ben.has_slipped) == (Fraction(11, 12), Fraction(7, 10), True)
    assert [each.criterion_met for each in found.series[0].observers] == [True, False]
    assert (found.criterion_met, list(roster(found))) == (False, ["Ben", "Ana"])


@pytest.mark.parametrize(("in_each", "is_met"), [(None, True), ("phase", False), ("session", False)])
def test_an_early_miss_counts_only_where_the_record_asks(in_each, is_met):
    criterion = AT_90 | ({"in_each": in_each} if in_each else {})
    sheet = run(trials(criterion=criterion), table(Ana=[6, 0, 0, 0, 0, 0]))
    assert sheet.result.criterion_met is is_met
    assert sheet.summary().verdicts[0].outcome == "Accuracy criterion " + (
        "met, with exceptions" if is_met else "not met"
    )


def test_whoever_missed_the_latest_or_every_check_is_named():
    summary = run(trials(), table(Ana=[1] * 6, Ben=[0, 0, 0, 0, 0, None], Cy=[None] * 6)).summary()
    assert [each.outcome for each in summary.verdicts] == ["Accuracy criterion met", "Too few checks"]
    assert "Missed the latest check: Ben. Never checked: Cy." in summary.verdict_in_full


def test_the_latest_month_is_the_calendars_and_not_the_last_row():
    errors = dict(zip(MONTHS, [0, 0, 0, 0, 0, 6], strict=True))
    months = sorted(MONTHS)
    found = result(trials(), table(months, Ana=[errors[each] for each in months]))
    assert (found.series[0].accuracy.checks, found.criterion_met) == (MONTHS, False)


def test_sessions_that_are_dates_are_the_checks():
    values = trials(data={"session_column": "Month", "ignore_columns": "Video"})
    assert result(values, table(Ana=[0, 0, 0, 1, 5, 9])).criterion_met is False


def test_sessions_that_are_no_dates_are_one_check_and_a_fall_is_still_named():
    values = trials(data={"session_column": "Month", "ignore_columns": "Video"})
    summary = run(values, table(list("ABCDEF"), Ana=[0, 0, 0, 1, 5, 9])).summary()
    assert (
        summary.verdicts[0].outcome == "Accuracy criterion met, with exceptions"
        and "Down by 10 points or more: Ana." in summary.verdict_in_full
    )


def test_a_year_of_months_in_no_order_stops_and_the_advice_settles_it():
    assert "which of" in said(run(trials(), table(sorted(YEAR), Ana=[0] * 12)))
    found = result(trials(), table([f"{each} 2026" for each in sorted(YEAR)], Ana=[0] * 12))
    assert found.series[0].accuracy.checks[-1] == "December 2026"


@pytest.mark.parametrize(
    "names",
    [
        ["Nov", "Dec", "Jan"], ["Dec 2025", "Jan 2026", "Dec 2026"], ["2026-09", "2026-10"], ["Oct 5", "Oct 12"],
        ["9/28/2026", "10/5/2026", "1/4/2027"], ["28.9.2026", "5.10.2026"], ["Check 9", "Check 10"],
        ["9/2026", "1/2027"],
        ["Q4 2025", "Q1 2026"], ["Check 12/15/2025", "Check 1/10/2026"], ["12/15", "1/10"], ["Jan-26", "Sep-26"],
        ["Week 52 2025", "Week 1 2026"], ["15-Jan-26", "15-Sep-26"], ["Dec 15, 2025", "Jan 3, 2026"],
    ],
)  # fmt: skip
@given(data=st.data())
def test_checks_come_out_in_the_order_of_time(names, data):
    assert earliest_first(data.draw(st.permutations(names))) == names


def test_with_no_year_a_long_step_stands_and_quarters_out_of_order_are_in_doubt():
    assert earliest_first(["Jan", "Sep"]) == ["Jan", "Sep"] and earliest_first(["Q3", "Q4", "Q1"]) is None


def test_it_says_which_codes_are_confused_and_which_items_are_disputed():
    found = result(trials(), table(["May"], Ana=[1], Ben=[3], Cy=[0]))
    assert [(each.in_key, each.given, each.times) for each in roster(found)["Ben"].errors.confusions] == [("P", "I", 3)]
    (dispute,) = found.series[0].accuracy.disputes
    assert (dispute.unit, dispute.in_key, dispute.commonest, dispute.differing, dispute.observers) == (
        "2",
        "P",
        "I",
        2,
        3,
    )


@pytest.mark.parametrize(
    ("recording", "index", "rows", "errors"),
    [
        ("count", "total_count", [(3, 1), (0, 1), (2, 2)], (5, 2, 1)),
        ("occurrence", "scored_interval", ["+-", "+-", "-+", "++"], (3, 2, 1)),
        ("duration", "total_duration", [(10, 7.5), (4, 5), (8, 8)], (22, 2.5, 1)),
    ],
)
def test_what_was_missed_and_added(recording, index, rows, errors):
    values = record("ioa", recording=recording, primary_index=index, answer_key="Key")
    own = roster(result(values, csv([["Interval", "Ana", "Key"], *([n, b, a] for n, (a, b) in enumerate(rows, 1))])))
    assert (own["Ana"].errors.in_key, own["Ana"].errors.missed, own["Ana"].errors.added) == errors


def test_events_are_missed_by_their_times_and_not_by_an_intervals_edge():
    values = study_record(
        behaviors("Hit", index="time_window"), answer_key="Key", interval_length=10, session_length=30, tolerance=1,
        data={"layout": "events"},
    )  # fmt: skip
    times = {"Key": [9.8, 15, 25], "Ana": [10.2, 25], "Ben": [9.9, 22]}
    log = csv([["Observer", "Behavior", "Time"], *([name, "Hit", at] for name, own in times.items() for at in own)])
    found = result(values, log)
    assert {name: (own.errors.missed, own.errors.added) for name, own in roster(found).items()} == {
        "Ana": (1, 0),
        "Ben": (2, 1),
    }
    assert [each.unit for each in found.series[0].accuracy.disputes] == ["2"]


def test_a_form_download_for_each_month():
    def download(day, **wrong):
        rows = [["Timestamp", "Name", *(f"Trial {n}" for n in range(1, 31))]]
        return csv(rows + [[f"{day} 9:0{at}:00", name, *scored(n)] for at, (name, n) in enumerate(wrong.items())])

    files = {
        "forms/October.csv": download("10/1/2026", Key=0, Ana=1, Ben=6),
        "forms/September.csv": download("9/1/2026", Ben=0, Ana=2, Key=0),
    }
    data = {"layout": "observer_rows", "file": "forms/{session}.csv", "observer_column": "Name"}
    found = result(trials(data=data), files=files)
    assert roster(found)["Ben"].by_check == {"September": 1, "October": Fraction(4, 5)}
    assert found.criterion_met is False


def test_matching_the_key_is_no_warning_and_a_gap_in_it_stops():
    whole = table(Ana=[0] * 6, Ben=[1] * 6)
    assert run(trials(), whole).warnings == []
    assert codes(run(trials(), whole.replace("Clip May,1,I,", "Clip May,1,,"))) == ["missing_rating"]


def test_the_questions_about_the_key_lead_to_a_roster():
    data = table(Ana=[0] * 6, Ben=[1] * 6)
    for typed in ("Kee", None):
        assert settled(trials(answer_key=typed), data, '"Key" is the answer key').result.has_a_key
    assert settled(trials(primary_observer="Ana"), data, "against the key").result.has_a_key


def test_the_page_speaks_of_accuracy_and_of_a_declared_key():
    sheet = worksheet.check(SAMPLES / "staff" / "record.yaml")
    assert "no reference standard" not in report_html(sheet)
    first = pages_of(report_pdf(sheet))[0]
    assert "Ben ▼ Slipping October 2026 6 70.0% 91.7% Gave “Independent” for the key's “Prompted” (9 times)." in first
    assert "Dee ✓ Meets October 2026 6 90.0% 86.1% Meets it now; the mean is still below." in first
    assert "The analyst declared the key to be correct" in first and "IOA" not in first


def test_a_large_roster_goes_on_to_the_next_page_and_verifies():
    months = [f"{month} 2026" for month in YEAR[:9]]
    staff = {f"Technician with a long name {n}": [(n + at) % 5 for at in range(9)] for n in range(20)}
    pdf = report_pdf(run(trials(), table(months, **staff)))
    assert " ".join(pages_of(pdf)[:2]).count("September 2026 9 ") == 20
    assert verify(Source("r.pdf", pdf), None).status == "verified"


def proposed(folder, files, *choices):
    """The result of the record that `new --from` starts, once only its texts and the criterion are filled in."""
    for name, content in files.items():
        (folder / name).write_text(content, encoding="utf-8")
    values = yaml.load(record_from_files([folder], folder, Wishes(recording="trial"))[0], yaml.BaseLoader)
    values = trials(**{key: values[key] for key in ("data", "answer_key", "codes")})
    return settled(values, None, *choices, files=files).result


def two_videos_a_month(names, heading="Session"):
    rows = [["Month", heading, "Trial", "Key", "Ben"]]
    for month, name, wrong in zip(["May"] * 2 + ["June"] * 2, names, (0, 0, 9, 0), strict=True):
        rows += [[month, name, at, *cells] for at, cells in enumerate(zip(KEY, scored(wrong), strict=True), 1)]
    return csv(rows)


@pytest.mark.parametrize(("names", "heading"), [("1212", "Session"), ("1234", "Session"), ("ABAB", "Video")])
def test_the_months_are_the_checks_when_each_has_several_sessions(names, heading, tmp_path):
    data, by_month = two_videos_a_month(names, heading), {"May": 1, "June": Fraction(17, 20)}
    assert roster(proposed(tmp_path, {"scores.csv": data}))["Ben"].by_check == by_month
    typed = trials(data={"session_column": heading})
    assert roster(settled(typed, data, "phase_column").result)["Ben"].by_check == by_month


def responses(month, with_the_month=False):
    wrong = {"Key": 0, "Ana": 0, "Ben": 6 if month == "June" else 0}
    return [
        [f"6/1/2026 9:0{at}:00", name, *[month] * with_the_month, *scored(n)]
        for at, (name, n) in enumerate(wrong.items())
    ]


TRIALS = [f"Trial {n}" for n in range(1, 31)]
BOTH = ("May", "June")
AS_KEPT = {
    "one form": {
        "form.csv": csv([["Timestamp", "Name", "Month", *TRIALS], *responses("May", True), *responses("June", True)])
    },
    "a form a month": {f"{month} 2026.csv": csv([["Timestamp", "Name", *TRIALS], *responses(month)]) for month in BOTH},
    "a file for each person and month": {
        f"{name} {month} 2026.csv": csv([["Trial", "Score"], *enumerate(own, 1)])
        for month in BOTH
        for _, name, *own in responses(month)
    },
    "a row for each score": {
        "scores.csv": csv(
            [["Month", "Technician", "Trial", "Score"]]
            + [
                [month, name, *each]
                for month in BOTH
                for _, name, *own in responses(month)
                for each in enumerate(own, 1)
            ]
        )
    },
}


@pytest.mark.parametrize("form", AS_KEPT)
def test_new_proposes_the_key_and_the_months_from_sheets_as_they_are_kept(form, tmp_path):
    standings = roster(proposed(tmp_path, AS_KEPT[form]))
    assert {name: list(own.by_check.values()) for name, own in standings.items()} == {
        "Ana": [1, 1],
        "Ben": [1, Fraction(4, 5)],
    }


@pytest.mark.parametrize("read_as", [{"X": "Nothing"}, {"P": "I"}])
def test_a_spelling_must_be_new_and_stand_for_a_code(read_as):
    values = trials(data=trials()["data"] | {"read_as": read_as})
    assert codes(run(values, table(Ana=[1] * 6))) == ["record_field"]


def test_one_persons_blank_is_left_out_for_them_alone():
    rows = [[1, "A", "A", "A"], [2, "B", "", "A"], [3, "B", "B", "B"], [4, "A", "B", "A"]]
    values = record("ioa", recording="trial", codes=["A", "B"], primary_index="trial_by_trial", answer_key="Key")
    sheet = settled(values, csv([["Trial", "Key", "Ana", "Ben"], *rows]), "that person's comparison")
    assert {each.name: each.mean for each in sheet.result.series[0].observers} == {
        "Ana": Fraction(2, 3),
        "Ben": Fraction(3, 4),
    }
    assert "Left 1 trial blank, not counted." in report_html(sheet)


def test_a_surname_is_no_answer_key():
    assert all(map(names_an_answer_key, ["Key", "Answer Key", "Gold Standard", "video_key", "Master coder"]))
    assert not any(map(names_an_answer_key, ["Dr. Gold", "Sam Key", "J. Master", "Goldie"]))
