"""Event logs, from every source, and what stops them."""

from fractions import Fraction as F

import pytest
import yaml
from helpers import as_bytes, behaviors, codes, command, csv, pages_of, record, run, said, settled
from logs import BEHAVIORS, FORMS, LOGS, NAME, boris_aggregated, datatracker, event_record, table

import worksheet
from worksheet.archive.stored import recalculate
from worksheet.reading.new_record import Wishes
from worksheet.record.writing import to_yaml
from worksheet.render.documents import report_pdf
from worksheet.render.html import report_html
from worksheet.verify import attachments_of
from worksheet.workspace.starter import record_from_files

# Two of four events pair in session 1, and none of one in session 2. Crying overlaps for 15 of 25 seconds, and 0 of 10.
EXPECTED = [((F(2, 4) + 0) / 2, F(2, 3)), ((F(15, 25) + 0) / 2, F(2, 3))]
HEAD = "Session,Observer,Behavior,Start,Stop\n"
BOTH = f"{HEAD}1,Ana,Hit,5,\n1,Ben,Hit,5.5,\n"
TRACKER, TRACKED = FORMS["DataTracker"]
BENS_FIRST = f"{NAME}/Reliability/{NAME}1.json"


def figures(made):
    assert made.stops == []
    return [(series.overall.mean, series.overall.coverage) for series in made.result.series]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_and_its_attachments_do_too(form):
    values, files = FORMS[form]
    made = run(values, files=files)
    assert figures(made) == EXPECTED
    assert made.result.series[0].sessions[0].indices["exact_count_per_interval"] == F(2, 6)
    assert made.result.series[1].sessions[0].indices["mean_duration_per_interval"] == (3 + F(1, 2) + 1) / 6
    assert recalculate(made.files).result == made.result
    again = run(yaml.load(made.files["record.yaml"], yaml.BaseLoader), files=made.files)
    assert (again.report_id, again.result) == (made.report_id, made.result)


@pytest.mark.parametrize("form", ["a table", "BORIS, older", "cometrics"])
def test_the_report_verifies_and_holds_no_name(form, tmp_path):
    values, files = FORMS[form]
    pdf = report_pdf(run(values, files=files))
    (tmp_path / "report.pdf").write_bytes(pdf)
    assert command("verify", tmp_path / "report.pdf").returncode == 0
    assert NAME.encode() not in b"".join([*attachments_of(pdf).values(), *map(str.encode, pages_of(pdf))])
    assert b"Ana,Hit,9.8," in attachments_of(pdf)["data.csv"]


@pytest.mark.parametrize("form", [form for form in FORMS if "title" not in form])
def test_new_from_recognizes_it(form, tmp_path):
    values, files = FORMS[form]
    for name, content in files.items():
        (tmp_path / "data" / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / "data" / name).write_bytes(as_bytes(content))
    proposed = yaml.load(record_from_files([tmp_path / "data"], tmp_path, Wishes())[0], yaml.BaseLoader)
    assert {each["name"]: each["recording"] for each in proposed["behaviors"]} == {"Hit": "count", "Cry": "duration"}
    assert (proposed["interval_length"], "session_length" in proposed) == ("TODO", "session_length" in values)
    (tmp_path / "record.yaml").write_text(to_yaml(values | {"data": proposed["data"]}))
    assert figures(worksheet.check(tmp_path / "record.yaml")) == EXPECTED


@pytest.mark.parametrize(("row", "code", "words"), [
    ("1,Ben,Hitt,7,", "unknown_label", "line 4"),
    ("1,Ben,Hit,61,", "noninteger_count", "ends at 60 seconds"),
    ("1,Ben,Hit,-1,", "negative_count", "line 4"),
    ("1,Ben,Hit,soon,", "noninteger_count", "line 4"),
    ("1,Ben,Hit,,", "missing_rating", "has no time"),
    ("1,Ben,,7,", "missing_rating", "has no behavior"),
    ("1,Ben,Cry,7,", "missing_rating", "has no end"),
    ("1,Ben,Cry,7,3", "noninteger_count", "before its start"),
    ("1,Ben,Cry,7,20\n1,Ben,Cry,19,30", "duplicate_rating", "the one in line 4"),
    ("2,Ben,Hit,7,", "missing_rating", 'no record of session "2" by "Ana"'),
    ("1,Bne,Hit,7,\n1,Ben,Hit,9,", "columns", "slip"),
])  # fmt: skip
def test_a_faulty_row_stops(row, code, words):
    made = run(event_record(primary_observer="Ana"), BOTH + row)
    assert (codes(made), words in said(made)) == ([code], True)


def test_an_exclusion_is_the_way_past_a_faulty_session_and_its_events_are_not_filed():
    made = run(event_record(exclusions=[{"session": 2, "reason": "Power cut"}]), BOTH + "2,Ana,Cry,7,\n2,Ben,Hit,99,")
    assert (figures(made)[0], b"99" in made.files["data.csv"]) == ((1, F(1, 2)), False)
    assert recalculate(made.files).result == made.result


def test_an_excluded_interval_leaves_the_time_window_and_the_overlap_too():
    rows = BOTH + "1,Ben,Hit,25,\n1,Ana,Cry,10,30\n1,Ben,Cry,10,20\n"
    assert figures(run(event_record(), rows)) == [(F(1, 2), 1), (F(1, 2), 1)]
    assert figures(run(event_record(exclusions=[{"unit": 3, "reason": "Out of view"}]), rows)) == [(1, 1), (1, 1)]


def test_a_row_with_an_ignored_code_still_says_who_watched():
    made = settled(event_record(), f"{HEAD}1,Ana,Hit,5,\n1,Ben,Prompt,6,\n", "no behavior of this report")
    assert figures(made)[0] == (0, 1)


@pytest.mark.parametrize(("heading", "cells", "answer"), [
    ("Client", "AAAABBBB", "participant"), ("Date", ["3/1"] * 4 + ["3/2"] * 4, "session"),
    ("Video", "aaaabbbb", "session"),
])  # fmt: skip
def test_a_column_that_divides_the_events_is_asked_about(heading, cells, answer):
    events = [("Ana", 5), ("Ana", 9), ("Ben", 30), ("Ben", 40), ("Ana", 3), ("Ana", 30), ("Ben", 5), ("Ben", 9)]
    rows = [
        [heading, "Observer", "Behavior", "Time"],
        *([at, who, "Hit", time] for at, (who, time) in zip(cells, events, strict=True)),
    ]
    made = settled(event_record(observed=BEHAVIORS[:1]), csv(rows), f"Each is a {answer}")
    assert {each.overall.mean for each in made.result.series} == {0}


def test_a_record_that_was_pasted_twice_is_asked_about():
    assert codes(run(event_record(), BOTH + "1,Ana,Hit,5,\n" + "1,Ana,Hit,8,\n1,Ana,Hit,9,\n" * 2)) == [
        "duplicate_rating"
    ]


def test_an_empty_file_is_no_record_until_the_user_says_so():
    values = event_record({"file": "{session}_{observer}.csv"}, observed=BEHAVIORS[:1])
    files = dict.fromkeys(["1_Ana.csv", "1_Ben.csv", "2_Ana.csv"], "Behavior,Time\nHit,5\n") | {
        "2_Ben.csv": "Behavior,Time\n"
    }
    assert figures(settled(values, "", "saw nothing", files=files)) == [(F(1, 2), 1)]
    assert figures(settled(values, "", "did not watch", files=files)) == [(1, F(1, 2))]


def test_a_record_of_one_behavior_asks_before_it_pools_codes():
    own = {"data": {"layout": "events"}, "interval_length": 10, "session_length": 60, "primary_index": "total_count"}
    assert run(record("ioa", **own), BOTH).result.overall.mean == 1
    assert len(settled(record("ioa", **own), csv(table()), "its own behavior").result.series) == 2


def test_sessions_may_have_lengths_of_their_own():
    rows = "Session,Observer,Behavior,Time,Lasted\n1,Ana,Hit,5,20\n1,Ben,,,20\n2,Ana,Hit,5,40\n2,Ben,,,40.5\n"
    made = run(event_record({"length_column": "Lasted"}, BEHAVIORS[:1], session_length=None), rows)
    assert [session.unit_count for session in made.result.sessions] == [2, 5]


@pytest.mark.parametrize(("content", "code", "words"), [
    (datatracker(1, "Ben", [], [], length=58), "missing_rating", "lasts 58 seconds"),
    (datatracker(1, "Ben", [], [], keys=()), "missing_rating", 'no key or file for "Hit"'),
    (datatracker(2, "Ben", [], []), "duplicate_rating", "two records"),
    (datatracker(1, "Ben", [], [], Role="Primary"), "duplicate_rating", "both the primary record"),
    (datatracker(1, "Ben", [61], []), "noninteger_count", "the key press at 61 seconds"),
    (datatracker(1, "Ben", ["x"], []), "table_unreadable", '"FrequencyKeyPresses", entry 1'),
    (datatracker(1, "Ben", [float("nan")], []), "table_unreadable", "damaged"),
    (TRACKED[BENS_FIRST][:90], "table_unreadable", "damaged"),
    (FORMS["cometrics"][1][BENS_FIRST], "table_unreadable", "no session file of DataTracker"),
])  # fmt: skip
def test_a_faulty_session_file_stops(content, code, words):
    made = run(TRACKER, files=TRACKED | {BENS_FIRST: content})
    assert (codes(made), words in said(made)) == ([code], True)


def test_the_primary_role_may_pass_between_people():
    swapped = {
        f"{NAME}/{session}{name}.json": datatracker(session, name, *own, Initials=f"{name}{session}")
        for (session, name), own in LOGS.items()
    }
    made = run(TRACKER, files=swapped)
    assert (figures(made), made.result.primary_observer) == (EXPECTED, "Primary observer")
    assert recalculate(made.files).result == made.result


@pytest.mark.parametrize(("changes", "key"), [
    ({"interval_length": None}, "interval_length"), ({"session_length": None}, "session_length"),
    ({"tolerance": None}, "tolerance"), ({"interval_length": "0.0001"}, "interval_length"),
    ({"observed": BEHAVIORS[1:], "data": {"ignore_codes": "Hit"}}, "tolerance"),
    ({"data": {"layout": "long"}}, "session_length"),
    ({"observed": behaviors("Hit", recording="occurrence", index="scored_interval")}, "counted or timed"),
])  # fmt: skip
def test_nothing_has_a_default_and_every_key_has_an_effect(changes, key):
    made = run(event_record(**changes), BOTH)
    assert (set(codes(made)), key in said(made)) == ({"record_field"}, True)


def test_too_many_intervals_are_refused():
    assert codes(run(event_record(interval_length="0.001", session_length=600), BOTH)) == ["too_large"]


def test_the_views_show_what_the_choices_do():
    observed = behaviors("Hit", index="scored_interval")
    series = run(event_record(observed=observed), f"{HEAD}1,Ana,Hit,9.8,\n1,Ben,Hit,10.6,\n").result.series[0]
    assert [(each.seconds, each.mean) for each in series.by_interval_length] == [(5, 0), (10, 0), (15, 1), (30, 1)]
    assert [each.mean for each in series.by_tolerance] == [0, 1, 1, 1, 1]
    assert (series.overall.mean, series.indices["time_window"]) == (0, 1)


def test_a_late_clock_is_shown_and_changes_nothing():
    rows = "".join(f"1,Ana,Hit,{time},\n1,Ben,Hit,{time + 3.5},\n" for time in (2, 9, 17, 31, 40, 55))
    made = run(event_record(observed=BEHAVIORS[:1]), HEAD + rows)
    assert (figures(made)[0][0], [each.seconds for each in made.result.clock_shifts]) == (0, [F(-7, 2)])
    assert "3.5 s earlier" in report_html(made)


def test_a_timeline_lists_what_has_no_partner():
    page = report_html(run(event_record(), csv(table())))
    assert "Only Ana: 0:41. Only Ben: 0:50." in page
    assert "Only Ana: 0:10–0:15. Only Ben: 0:30–0:35." in page
    without_a_tolerance = event_record({"ignore_codes": ["Cry"]}, behaviors("Hit"), tolerance=None)
    assert "Only Ana: 0:09.8 and 0:41. Only Ben: 0:10.2 and 0:50." in report_html(
        run(without_a_tolerance, csv(table()))
    )


def test_an_episode_may_have_a_duration_in_place_of_its_end():
    head, *rows = table()
    lasted = [[*row[:4], float(row[4]) - float(row[3]) if row[4] else ""] for row in rows]
    log = csv([[*head[:4], "Duration"], *lasted])
    assert figures(run(event_record(), log)) == EXPECTED
    assert figures(settled(event_record({"stop_column": "Duration"}), log, "how long")) == EXPECTED


@pytest.mark.parametrize("words", [("start", "stop"), ("On", "Off"), ("began", "ended")])
def test_rows_that_start_and_end_an_episode_beside_events_with_no_mark(words):
    rows = [["Session", "Observer", "Behavior", "Time", "What"]]
    for *owner, start, stop, _ in table()[1:]:
        rows += [[*owner, start, words[0]], [*owner, stop, words[1]]] if stop else [[*owner, start, ""]]
    assert figures(run(event_record(), csv(rows))) == EXPECTED


@pytest.mark.parametrize("heading", ["Start", "Start (min)"])
def test_times_that_may_be_minutes_are_asked_about(heading):
    rows = table(lambda time: f"{time / 60:.6f}")
    rows[0][3] = heading
    assert figures(settled(event_record({"time_column": heading}), csv(rows), "They are minutes")) == EXPECTED


@pytest.mark.parametrize("heading", ["# of responses", "How many"])
def test_a_column_of_counts_is_asked_about(heading):
    log = f"Session,Observer,Behavior,Start,{heading}\n1,Ana,Hit,5,3\n1,Ben,Hit,5,1\n"
    assert "seems to hold counts" in said(run(event_record(), log))


def test_one_boris_export_of_many_observations():
    lines = boris_aggregated([], []).splitlines()
    for (session, name), own in LOGS.items():
        lines += [line.replace(NAME, f"{name} {session}", 1) for line in boris_aggregated(*own).splitlines()[1:]]
    made = settled(event_record({"exported_from": "boris"}), "\n".join(lines), "and so on")
    assert [series.sessions[0].indices[series.primary_index] for series in made.result.series] == [F(2, 4), F(15, 25)]


def test_a_participant_with_no_event_in_an_observation_is_asked_about():
    head = "Subject,Behavior,Time\n"
    files = {"Ana/1.csv": f"{head}A,Hit,5\nB,Hit,9\n", "Ben/1.csv": f"{head}A,Hit,5\nB,Hit,9\n"}
    files |= {"Ana/2.csv": f"{head}A,Hit,5\nB,Hit,9\n", "Ben/2.csv": f"{head}B,Hit,9\n"}
    values = event_record({"file": "{observer}/{session}.csv", "participant_column": "Subject"}, BEHAVIORS[:1])
    assert figures(settled(values, "", "saw nothing", files=files)) == [(F(1, 2), 1), (1, 1)]
    assert figures(settled(values, "", "did not watch", files=files)) == [(1, F(1, 2)), (1, 1)]


def test_one_column_cannot_hold_both_the_starts_and_the_ends():
    assert figures(settled(event_record({"stop_column": "Start"}), csv(table()), "Take that back")) == EXPECTED


@pytest.mark.parametrize("written", ["Ana K", "<b>Ana</b>"])
def test_a_name_with_something_beside_it_is_not_taken_for_another_observer(written):
    log = csv(table()).replace("1,Ana,", f"1,{written},", 1)
    assert "may be a slip for" in said(run(event_record(primary_observer="Ana"), log))


def test_a_log_with_only_its_headings_has_no_observer():
    assert codes(run(event_record(), HEAD)) == ["no_units"]


def test_a_new_record_of_a_log_with_unusual_headings_asks_for_its_columns(tmp_path):
    (tmp_path / "log.csv").write_text("Observer,When\nAna,3\nAna,15\nBen,4\n")
    command("new", "made", "--from", "log.csv", "--layout", "events", cwd=tmp_path, check=True)
    made = (tmp_path / "made" / "record.yaml").read_text()
    assert "layout: events" in made and "recording: count" in made


def test_a_report_holds_no_times_of_a_session_that_only_one_observer_recorded():
    made = run(event_record(), f"{BOTH}2,Ana,Hit,17.25,\n2,Ana,Hit,31.5,\n2,Ana,Cry,11.5,20\n2,Ana,Cry,40,41.5\n")
    assert made.files["data.csv"].decode().split()[-3:] == ["2,Ana,Hit,0,", "2,Ana,Hit,0,", "2,Ana,Cry,0,10"]
    assert recalculate(made.files).result == made.result
