"""Where a session of events begins and ends, and in what its times are written."""

from fractions import Fraction as F

import pytest
import yaml
from helpers import behaviors, codes, command, csv, pages_of, run, said, settled
from logs import datatracker, event_record

from worksheet.archive.stored import recalculate
from worksheet.render.documents import report_pdf

HITS = behaviors("Hit", index="exact_count_per_interval")
CRIES = behaviors("Cry", recording="duration", index="total_duration")
ANA, BEN = [3, 15, 27, 41], [3, 35, 52]  # they agree in just the first of six intervals
BORIS = {"file": "{observer}.csv", "exported_from": "boris"}


def log(write=str, ana=ANA, ben=BEN, **more):
    rows = [[name, "Hit", write(time), *more.values()] for name, own in (("Ana", ana), ("Ben", ben)) for time in own]
    return csv([["Observer", "Behavior", "Time", *more], *rows])


def export(times, video=60, offset=0):
    head = ["Time offset (s)", "Total length", "Subject", "Behavior", "Behavior type", "Start (s)", "Stop (s)"]
    return csv([head, *([offset, video, "", "Hit", "POINT", time, time] for time in times)])


def mean(made):
    assert made.stops == []
    assert recalculate(made.files).result == made.result
    again = run(yaml.load(made.files["record.yaml"], yaml.BaseLoader), files=made.files)
    assert again.result == made.result
    return made.result.series[0].overall.mean


@pytest.mark.parametrize(("length", "intervals"), [(60.02, 6), (60.999, 6), (61, 7), (59.5, 6)])
def test_a_moment_that_a_timer_overshoots_is_no_interval(length, intervals):
    files = {f"{name}.json": datatracker(1, name, own, [], length) for name, own in (("Ana", ANA), ("Ben", BEN))}
    values = event_record(
        {"file": ".", "exported_from": "datatracker", "ignore_codes": ["Cry"]}, HITS, session_length=None
    )
    assert mean(run(values, None, files=files)) == F(intervals - 5, intervals)


def test_so_is_that_of_a_video_but_a_typed_length_is_taken_as_typed():
    files = {"Ana.csv": export(ANA, 60.033), "Ben.csv": export(BEN, 60.033)}
    by_video = event_record(BORIS | {"length_column": "Total length"}, HITS, session_length=None)
    assert mean(run(by_video, None, files=files)) == F(1, 6)
    assert mean(run(event_record(observed=HITS, session_length=60.033), log())) == F(2, 7)
    by_column = event_record({"length_column": "Length"}, HITS, session_length=None)
    assert mean(run(by_column, log(Length=60.033))) == F(2, 7)


def test_a_time_just_past_the_end_counts_at_the_end_and_the_report_says_so(tmp_path):
    table = "Observer,Behavior,Start,Stop\nAna,Cry,5,20\nAna,Cry,50,60.012\nBen,Cry,6,20\nBen,Cry,50,60\n"
    made = run(event_record(observed=CRIES, tolerance=None), table)
    assert mean(made) == F(24, 25)
    (tmp_path / "report.pdf").write_bytes(pdf := report_pdf(made))
    assert "less than a second past the session's end" in " ".join(pages_of(pdf)[0].split())
    assert command("verify", tmp_path / "report.pdf").returncode == 0


def test_the_time_that_both_watched_is_compared_when_the_user_says_so():
    table = (
        "Observer,Behavior,Start,Stop,Length\nAna,Cry,5,20,60\nAna,Cry,35,55,60\nBen,Cry,5,20,40\nBen,Cry,36,40,40\n"
    )
    values = event_record({"length_column": "Length"}, CRIES, session_length=None, tolerance=None)
    assert codes(run(values, table)) == ["missing_rating"]
    made = settled(values, table, "")
    assert mean(made) == F(19, 20)
    assert "only the time that both observers watched" in made.changes_in_words


def test_a_session_length_settles_videos_that_are_longer_but_not_one_that_is_shorter():
    values = event_record(BORIS | {"length_column": "Total length"}, HITS)
    assert mean(run(values, None, files={"Ana.csv": export(ANA, 75), "Ben.csv": export(BEN, 310)})) == F(1, 6)
    assert "lasts 55 seconds" in said(run(values, None, files={"Ana.csv": export(ANA, 75), "Ben.csv": export(BEN, 55)}))


def test_part_of_a_video_is_asked_about_and_the_advice_leads_to_the_right_figure():
    files = {f"{name}.csv": export([600 + time for time in own], 1200) for name, own in (("Ana", ANA), ("Ben", BEN))}
    values = event_record(BORIS | {"length_column": "Total length"}, HITS, session_length=None)
    assert "session_start" in said(run(values, None, files=files))
    assert mean(settled(values, None, "", files=files)) == F(115, 120)
    assert mean(run(values | {"session_start": "10:00", "session_length": 60}, None, files=files)) == F(1, 6)
    assert "session_start" in said(run(values | {"session_length": 60}, None, files=files))


@pytest.mark.parametrize(("start", "write"), [
    ("09:05:00", lambda time: f"09:05:{time:02}"),
    ("9:05 AM", lambda time: f"9:05:{time:02} am"),
    ("2:05:00 pm", lambda time: f"14:05:{time:02}"),
    ("14:05:00", lambda time: f"2026-03-02 14:05:{time:02}"),
    ("12:59:30", lambda time: f"12:59:{30 + time}" if time < 30 else f"1:00:{time - 30:02}"),
    ("23:59:30", lambda time: f"23:59:{30 + time}" if time < 30 else f"00:00:{time - 30:02}"),
    ("1:30", lambda time: 90 + time),
    (None, lambda time: f"00:00:{time:02}:000"),
])  # fmt: skip
def test_times_count_from_the_sessions_start(start, write):
    assert mean(run(event_record(observed=HITS, session_start=start), log(write))) == F(1, 6)


def test_a_report_with_a_start_prints_it_and_verifies_against_its_originals(tmp_path):
    values, table = event_record(observed=HITS, session_start="09:05:00"), log(lambda time: f"09:05:{time:02}")
    (tmp_path / "record.yaml").write_text(yaml.safe_dump(values))
    (tmp_path / "data.csv").write_text(table)
    assert command("report", tmp_path / "record.yaml").returncode == 0
    assert "09:05:00" in "".join(pages_of((tmp_path / "record.pdf").read_bytes()))
    assert command("verify", tmp_path / "record.pdf", "--record", tmp_path / "record.yaml").returncode == 0


def test_each_session_can_have_its_own_start():
    rows = [
        [session, name, start if at == 0 and name == "Ana" else "", f"{start[:-2]}{time:02}"]
        for session, start in ((1, "9:05:00"), (2, "13:40:00"))
        for name, own in (("Ana", ANA), ("Ben", BEN))
        for at, time in enumerate(own)
    ]
    table = csv([["Session", "Observer", "Began", "Time"], *rows])
    assert mean(run(event_record({"start_column": "Began"}, HITS), table)) == F(1, 6)


def test_times_of_day_without_seconds_are_not_taken_for_minutes_and_seconds():
    table = log(lambda time: f"9:{5 + time // 10:02}")
    assert "needs its seconds" in said(
        run(event_record(observed=HITS, session_start="9:05", session_length=600), table)
    )


def test_what_lies_outside_the_session_is_left_out_only_when_the_user_says_so():
    table = "Observer,Behavior,Start,Stop\nAna,Cry,2,8\nAna,Cry,9,20\nAna,Cry,65,99\nBen,Cry,12,20\nBen,Cry,80,90\n"
    values = event_record(observed=CRIES, tolerance=None, session_start=10)
    assert "8 seconds before the session's start" in said(run(values, table))
    made = settled(values, table, "")
    assert mean(made) == F(8, 15)
    assert "4 events that lay outside" in made.changes_in_words


@pytest.mark.parametrize("heading", ["Time", "Onset (ms)", "look.onset"])
def test_milliseconds_are_asked_about(heading):
    table = log(lambda time: 1000 * time).replace("Time", heading)
    assert "milliseconds" in said(run(event_record(observed=HITS), table))
    assert mean(settled(event_record(observed=HITS), table, "")) == F(1, 6)


def test_a_time_offset_of_boris_is_asked_about():
    files = {"Ana.csv": export(ANA), "Ben.csv": export([time + 7 for time in BEN], offset=7)}
    assert "offset" in said(run(event_record(BORIS, HITS), None, files=files))
    assert mean(settled(event_record(BORIS, HITS), None, "", files=files)) == F(1, 6)
    assert mean(settled(event_record(BORIS, HITS), None, "keep", files=files)) == F(3, 6)


@pytest.mark.parametrize(("column", "write"), [
    ({"Session length (s)": 60}, str),
    ({"Session start": "9:05:00"}, lambda time: f"9:05:{time:02}"),
])  # fmt: skip
def test_a_column_of_lengths_or_starts_that_the_record_goes_against_is_asked_about(column, write):
    length = 120 if write is str else 60
    assert mean(settled(event_record(observed=HITS, session_length=length), log(write, **column), "Go by it")) == F(
        1, 6
    )


def test_a_session_is_never_emptied_by_leaving_out_what_lies_outside_it():
    rows = [[session, name, 900 * session + time] for session in (0, 1) for name in ("Ana", "Ben") for time in ANA]
    made = run(event_record({"only_within_session": "yes"}, HITS), csv([["Session", "Observer", "Time"], *rows]))
    assert codes(made) == ["noninteger_count"]
