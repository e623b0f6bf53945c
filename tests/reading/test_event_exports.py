"""What the programs' exports of a two-coder study hold, beyond their times."""

import json
from fractions import Fraction as F

import pytest
import yaml
from helpers import behaviors, csv, run, said, settled
from logs import NAME, datatracker, event_record

from worksheet.cli import commands
from worksheet.reading.new_record import Wishes
from worksheet.workspace.starter import record_from_files

HEAD = ["Observation id", "Total length", "Subject", "Behavior", "Modifiers", "Behavior type", "Start (s)", "Stop (s)"]
BORIS = {"file": "{observer}.csv", "exported_from": "boris"}
BY_ID = BORIS | {"session_column": "Observation id"}
RESTS = behaviors("Rest", recording="duration", index="total_duration")


def rests(*episodes):
    return csv([HEAD, *([name, 60, "", "Rest", "", "STATE", start, stop] for name, start, stop in episodes)])


def responses(*modifiers):
    return csv(
        [HEAD, *(["a", 60, "", "Reply", each, "POINT", 12 * at, 12 * at] for at, each in enumerate(modifiers, 1))]
    )


def means(made):
    assert made.stops == []
    return {series.behavior: series.overall.mean for series in made.result.series}


def proposed(files, folder):
    for name, content in files.items():
        (folder / "logs" / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / "logs" / name).write_text(content)
    return yaml.load(record_from_files([folder / "logs"], folder, Wishes())[0], yaml.BaseLoader)


def test_modifiers_are_asked_about_and_either_answer_is_followed():
    files = {
        "Ana.csv": responses("Right", "Right", "Wrong", "Right"),
        "Ben.csv": responses("Wrong", "None", "Right", "Right"),
    }
    values = event_record(BORIS, behaviors("Reply", index="time_window"))
    assert "modifier" in said(run(values, None, files=files))
    assert means(settled(values, None, "", files=files)) == {"Reply": 0, "Reply: Right": F(1, 4), "Reply: Wrong": 0}
    assert means(settled(values, None, "ignore_columns", files=files)) == {"Reply": 1}


def test_so_is_a_column_of_values_in_any_table():
    table = "Observer,Behavior,Time,Score\nAna,Reply,5,+\nAna,Reply,45,-\nBen,Reply,5,+\nBen,Reply,45,+\n"
    values = event_record(observed=behaviors("Reply", index="time_window"))
    assert means(settled(values, table, "")) == {"Reply: +": F(1, 2), "Reply: -": 0}


@pytest.mark.parametrize("second", ["bird{}_RC", "Reliability bird{} - copy", "RC_Bird_0{}"])
def test_ids_that_differ_between_coders_are_paired_by_an_answer(second, tmp_path):
    files = {
        "Ana.csv": rests(("bird1", 5, 35), ("bird2", 10, 50), ("bird10", 1, 9)),
        "Ben.csv": rests((second.format(1), 5, 20), (second.format(2), 10, 50)),
    }
    assert proposed(files, tmp_path)["data"]["session_column"] == "Observation id"
    assert means(settled(event_record(BY_ID, RESTS, tolerance=None), None, "", files=files)) == {"Rest": F(3, 4)}


def test_a_session_that_only_the_second_observer_has_is_no_other_name_for_one():
    files = {"Ana.csv": rests(("1", 5, 35), ("2", 10, 50)), "Ben.csv": rests(("1", 5, 20), ("12", 10, 50))}
    assert "may be one session" not in said(run(event_record(BY_ID, RESTS, tolerance=None), None, files=files))


def test_every_unusable_episode_is_listed_and_one_answer_excludes_just_those():
    sound = [(name, 5, 35) for name in "abcdefghi"]
    files = {"Ana.csv": rests(*sound, *((name, 30, 40) for name in "abcdefg")), "Ben.csv": rests(*sound, ("h", 50, ""))}
    first = run(event_record(BY_ID, RESTS, tolerance=None), None, files=files)
    assert all(f"line {number}" in said(first) for number in range(11, 18))
    made = settled(event_record(BY_ID, RESTS, tolerance=None), None, "", files=files)
    assert [session.id for session in made.result.series[0].sessions] == ["i"]
    reasons = {each.session: each.reason for each in made.record.exclusions}
    assert (len(reasons), reasons["h"]) == (8, "Ben's record has an episode that has no end.")


def test_a_variable_of_a_boris_project_is_never_taken_for_the_time(tmp_path):
    head = ["Start time", "End", "Subject", "Media duration (s)", "Subject", "Behavior", "Behavior type", "Time"]
    rows = [["9:30", "9:31", NAME, 60, "", "Hit", "POINT", time] for time in (5, 25, 45)]
    files = {"Ana.csv": csv([head, *rows]), "Ben.csv": csv([head, *rows[1:]])}
    assert proposed(files, tmp_path)["behaviors"][0]["recording"] == "count"
    assert means(run(event_record(BORIS, behaviors("Hit", index="total_count")), None, files=files)) == {"Hit": F(2, 3)}


@pytest.mark.parametrize(("names", "pattern"), [
    (["Ana/1.csv", "Ben/1.csv"], "logs/{observer}/1.csv"),
    (["Ana/Max_1.csv", "Ana/Max_2.csv", "Ben/Max_1_RC.csv"], "logs/{observer}/{session}.csv"),
    (["Ana/sess1.csv", "Ana/sess2.csv", "Ben/sess1_RC.csv"], "logs/{observer}/{session}.csv"),
    (["Max/Ana.csv", "Max/Ben.csv", "Zoe/Ana.csv", "Kim/Ana.csv"], "logs/{session}/{observer}.csv"),
])  # fmt: skip
def test_a_folder_names_an_observer_by_its_own_name_alone(names, pattern, tmp_path):
    assert proposed(dict.fromkeys(names, rests(("a", 5, 35))), tmp_path)["data"]["file"] == pattern


def test_a_scorable_duration_key_is_a_duration_key():
    def scorable(name, cries):
        file = json.loads(datatracker(1, name, [], cries))
        file["Keyset"] |= {"DurationKeys": [], "ScorableDurationKeys": file["Keyset"]["DurationKeys"]}
        return json.dumps(file)

    cries = behaviors("Cry", recording="duration", index="total_duration")
    values = event_record({"file": ".", "exported_from": "datatracker"}, cries, session_length=None, tolerance=None)
    files = {"a.json": scorable("Ana", [(5, 25)]), "b.json": scorable("Ben", [(5, 23)])}
    assert means(run(values, None, files=files)) == {"Cry": F(9, 10)}


def test_a_fault_of_the_program_never_prints_what_it_was_working_on(monkeypatch, capsys):
    def fail(**_):
        raise KeyError(NAME)

    monkeypatch.setattr(commands, "commands", fail)
    with pytest.raises(SystemExit, match="2"):
        commands.run()
    printed = "".join(capsys.readouterr())
    assert "KeyError" in printed
    assert NAME not in printed


def test_both_coders_in_one_export_are_told_apart_by_the_form_of_their_ids():
    table = rests(("s1", 5, 35), ("s1_RC", 5, 20), ("s2", 10, 50), ("s2_RC", 10, 50), ("s10", 1, 9))
    made = settled(event_record({"exported_from": "boris"}, RESTS, tolerance=None), table, "second observer")
    assert (means(made), made.result.primary_observer) == ({"Rest": F(3, 4)}, "Primary observer")
