"""Records that take text from shared files."""

import csv as csv_module
import io

import pytest
from helpers import COUNTS, SAMPLES, as_bytes, behaviors, codes, command, record, run, said, save, study_record
from hypothesis import given
from hypothesis import strategies as st

import worksheet
from worksheet.cli.stops import stop_lines

WHOLE = record(criterion={"measure": "coefficient", "at_least": "0.5"}, data={"separator": "comma"})
SHAREABLE = sorted(WHOLE.keys() - {"design"})


def without(*keys):
    return {key: value for key, value in WHOLE.items() if key not in keys}


@given(st.sets(st.sampled_from(SHAREABLE)), st.sets(st.sampled_from(SHAREABLE)))
def test_the_id_is_that_of_the_record_in_one_file(first, second):
    files = {
        name: {"title": "Overruled"} if name == "a.yaml" and "title" not in first else {}
        for name in ("a.yaml", "b.yaml")
    }
    files["a.yaml"] |= {key: WHOLE[key] for key in first}
    files["b.yaml"] |= {key: WHOLE[key] for key in second} | {"paper": "letter"}
    own = without(*first, *second) | {"based_on": list(files)}
    assert run(own, files=files).report_id == run(WHOLE).report_id


def test_data_and_criterion_are_merged_key_by_key_and_an_empty_key_hides_nothing():
    shared = {"data": {"layout": "counts", "file": "other.csv", "separator": "comma"}, "verifier": "Verifier 1"}
    shared["criterion"] = {"measure": "coefficient", "at_least": "0.9"}
    own = WHOLE | {"based_on": "s.yaml", "data": {"file": "data.csv"}, "criterion": {"at_least": "0.5"}, "verifier": ""}
    assert run(own, files={"s.yaml": shared}).report_id == run(WHOLE).report_id


@pytest.mark.parametrize(
    ("shared", "code", "words"),
    [
        ("verifier: V\nrater_pol: x\n", "record_field", "s.yaml, line 2 rater_pol"),
        ("verifier: Analyst 1\n", "verifier_not_independent", "s.yaml, line 1"),
        ("verifier: V\ndata:\n  header: perhaps\n", "record_field", "s.yaml, line 3 data.header"),
        ("verifier: V\ndesign:\n  unnested: yes\n", "record_field", "s.yaml, line 2 design cannot stand"),
        ("verifier: V\nexclusions: []\n", "record_field", "s.yaml, line 2 exclusions cannot stand"),
        ("verifier: V\nbased_on: t.yaml\n", "record_field", "s.yaml, line 2 based_on cannot stand"),
        ("verifier: V\nverifier: W\n", "record_unreadable", "s.yaml, line 2"),
        ("verifier: a: b\n", "record_unreadable", "s.yaml, line 1"),
        (None, "record_unreadable", 'record.yaml, line 1 The shared file "s.yaml" cannot be read'),
    ],
)
def test_a_stop_names_the_file_and_line_that_it_came_from(shared, code, words):
    sheet = run({"based_on": "s.yaml"} | without("verifier"), files={"s.yaml": shared} if shared else {})
    assert codes(sheet) == [code] and words in said(sheet)


def test_a_fault_in_the_record_is_still_the_records_and_an_answer_says_where_to_go():
    own = without("criterion") | {"based_on": "s.yaml", "data": WHOLE["data"] | {"header": "perhaps"}}
    shared = {"data": {"header": "yes"}, "criterion": {"measure": "coefficient", "at_least": "0.8%"}}
    sheet = run(own, files={"s.yaml": shared})
    assert [stop.where.split(",")[0] for stop in sheet.stops] == ["record.yaml", "s.yaml"]
    assert 'In s.yaml, which other records may share, under "criterion:"' in "\n".join(stop_lines(sheet))


def test_a_batch_makes_again_just_what_a_change_touches_and_shows_the_change(tmp_path):
    folder, out = tmp_path / "in", tmp_path / "out"
    for name in "ab":
        save(folder / name, without("sampling_period") | {"based_on": f"../{name}.yaml"})
        (folder / f"{name}.yaml").write_bytes(as_bytes({"record_version": 1, "sampling_period": "October"}))
    assert "Passed over, as shared text: a.yaml and b.yaml" in command("batch", folder, "-o", out, check=True).stdout
    (folder / "a.yaml").write_text("sampling_period: November")
    (folder / "a" / "data.csv").write_text(COUNTS.replace("1,4,0,0", "1,2,1,1"))
    assert "1 written, 1 still current" in command("batch", folder, "-o", out, check=True).stdout
    assert "0 written, 2 still current" in command("batch", folder, "-o", out, check=True).stdout
    (folder / "a.yaml").write_text("sampling_period: November\ncase_code: A1")
    command("batch", folder, "-o", out, check=True)
    first, second = csv_module.DictReader(io.StringIO((out / "index.csv").read_text(encoding="utf-8-sig")))
    wanted = {"Period": "November", "Result": "0.367", "Replaced period": "October", "Replaced result": "0.528"}
    assert first.items() >= (wanted | {"Change": "down 0.161"}).items()
    assert second["Change"] == "" and "▼ Down 0.161" in (out / "index.html").read_text(encoding="utf-8")
    (folder / "b.yaml").write_text("sampling_period: November")
    assert "The data are the very same as those of October" in command("batch", folder, "-o", out, check=True).stdout


def test_an_answer_that_changes_a_behavior_is_printed():
    sheet = run(study_record(behaviors("Hit", index="total_duration")))
    assert "primary_index: total_count" in "\n".join(stop_lines(sheet))


def test_the_index_names_a_studys_weakest_series(tmp_path):
    command("batch", SAMPLES / "events", "-o", tmp_path, check=True)
    assert "Weakest: Crying (duration overlap)" in (tmp_path / "index.html").read_text(encoding="utf-8")


def test_a_long_batch_says_how_far_it_is(tmp_path):
    for number in range(21):
        (tmp_path / f"{number}.yaml").write_text("colour: blue")
    assert "20 of 21 records done." in command("batch", tmp_path, "-o", tmp_path / "out").stderr


def test_new_leaves_only_what_the_shared_files_do_not_say(tmp_path):
    command("new", tmp_path, "--sample-of", "clinic", check=True)
    shared = [word for name in ("clinic.yaml", "month.yaml") for word in ("--based-on", tmp_path / name)]
    table = tmp_path / "client-a" / "intervals.csv"
    command("new", tmp_path / "c", *shared, "--from", table, check=True)
    path = tmp_path / "c" / "record.yaml"
    text = path.read_text(encoding="utf-8")
    left = [line.split(":")[0].strip() for line in text.splitlines() if line.endswith("TODO") and "#" not in line]
    assert left == [
        "analyst", "observable_construct", "operational_definition",
        "independent_observers", "original_ratings",
    ]  # fmt: skip
    path.write_text(text.replace("TODO", "yes"), encoding="utf-8")
    same = worksheet.check(tmp_path / "client-a" / "record.yaml")
    assert worksheet.check(path).result.indices == same.result.indices


def test_a_change_of_weights_is_no_fall(tmp_path):
    table = "unit,Ana,Ben\n1,A,A\n2,B,C\n3,C,C\n4,A,B\n5,B,B\n"
    for weights in ("quadratic", "linear"):
        save(tmp_path / "in", record("cohen", weights=weights, design={"scale": "ordinal"}), table)
        printed = command("batch", tmp_path / "in", "-o", tmp_path / "out", check=True).stdout
    assert "Moved 1" in printed and "Down" not in printed


def test_an_index_that_cannot_be_written_still_leaves_the_page_and_the_summary(tmp_path):
    save(tmp_path / "in")
    (tmp_path / "out" / "index.csv").mkdir(parents=True)
    done = command("batch", tmp_path / "in", "-o", tmp_path / "out")
    assert done.returncode == 2 and "1 written" in done.stdout and "Cannot write" in done.stderr
    assert "0.528" in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
