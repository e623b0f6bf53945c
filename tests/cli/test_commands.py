import json
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner
from helpers import COMMAND, COUNTS, SAMPLES, command, pages_of, record, save
from signing import sign

import worksheet
from worksheet.cli.commands import commands
from worksheet.methods import METHODS
from worksheet.record.layouts import LAYOUTS
from worksheet.workspace import starter, storage

CHANGED = COUNTS.replace("2,3,1,0", "2,4,0,0")
FILLED = {"scale": "nominal", "ratings_per_unit": "2", "weights": "none", "primary_index": "trial_by_trial"}
FILLED |= {"missing_ratings_rule": "stop", "verifier": "Someone else"}


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_check_prints_one_json_document_and_writes_nothing(tmp_path):
    done = command("check", save(tmp_path), "--json")
    assert (done.returncode, json.loads(done.stdout)["result"]["coefficient"]) == (
        0,
        {"value": 179 / 339, "exact": "179/339"},
    )
    assert names(tmp_path) == ["data.csv", "record.yaml"]


def test_exit_statuses(tmp_path):
    unmet = save(tmp_path, record(criterion={"measure": "coefficient", "at_least": "0.9"}))
    assert "Agreement criterion not met" in command("check", unmet, check=True).stdout
    assert [
        command(*args).returncode for args in (["check", "nowhere"], ["check"], ["report", unmet, "-o", "x.doc"])
    ] == [1, 2, 2]


def test_calc_reads_standard_input_and_prints_its_cautions():
    text = " ".join(
        command("calc", "-", "--layout", "ratings", input="A\tA\nA\tB\nB\tB\nB\tB\n", check=True).stdout.split()
    )
    for words in ("0.4666666667", "Cohen's kappa: 1/2", "label: moderate", "no header", "near miss", "statistician"):
        assert words in text


def test_a_current_report_is_left_alone_even_when_signed_and_any_other_file_is_kept(tmp_path):
    path, pdf = save(tmp_path), tmp_path / "record.pdf"
    pdf.write_bytes(b"my own notes")
    assert [each.read_bytes() for each in worksheet.report(path).superseded] == [b"my own notes"]
    pdf.write_bytes(signed := sign(pdf.read_bytes(), "Analyst"))
    assert (worksheet.report(path).written, pdf.read_bytes()) == (False, signed)
    save(tmp_path, table=CHANGED)
    assert [each.read_bytes() for each in worksheet.report(path).superseded] == [signed]
    assert len(names(tmp_path / "superseded")) == 2


def test_a_stopped_report_writes_only_its_notice_and_says_that_an_older_one_is_there(tmp_path):
    path = save(tmp_path)
    before = worksheet.report(path).path.read_bytes()
    save(tmp_path, record(design={"unnested": False}))
    done = command("report", path, "--stop-notice")
    assert (done.returncode, (tmp_path / "record.pdf").read_bytes()) == (1, before)
    assert "An older file is still at" in done.stdout
    (notice,) = pages_of(tmp_path / "record.stopped.pdf")
    assert "clusters" in notice and "0.528" not in notice
    assert not worksheet.report(path, stop_notice=True).written
    save(tmp_path)
    assert [each.name[:14] for each in worksheet.report(path).superseded] == ["record.stopped"]


def test_an_output_held_by_another_program_gets_a_plain_message_and_stays(tmp_path, monkeypatch):
    def held(*_):
        raise PermissionError(13, "The process cannot access the file")

    (tmp_path / "out.html").write_text("open in a viewer")
    monkeypatch.setattr(Path, "replace", held)
    with pytest.raises(worksheet.Trouble, match="open in another program"):
        storage.write(tmp_path / "out.html", b"new")
    assert (names(tmp_path), (tmp_path / "out.html").read_text()) == (["out.html"], "open in a viewer")


def test_without_pango_a_pdf_explains_the_fix_and_the_rest_works(tmp_path):
    (tmp_path / "weasyprint.py").write_text("print('its own advice')\nraise OSError('cannot load library')")
    path, env = save(tmp_path), os.environ | {"PYTHONPATH": str(tmp_path)}
    done = command("report", path, "--json", env=env, needs_pango=False)
    assert (done.returncode, json.loads(done.stdout)["status"]) == (2, "error")
    assert "needs the Pango library" in done.stderr
    command("report", path, "-o", tmp_path / "r.html", env=env, check=True)
    assert "0.5280235988" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_blank_needs_no_data(tmp_path):
    path = save(tmp_path)
    (tmp_path / "data.csv").unlink()
    command("blank", path, "--units", "45", check=True)
    pages = pages_of(tmp_path / "record.blank.pdf")
    assert "The written rule for A" in pages[0]
    assert all("Unit A B C Row total" in page for page in pages[1:]) and len(pages) == 3


@pytest.mark.parametrize("name", ["observer_files", "cohen", "krippendorff", "ioa", "study"])
def test_each_method_has_a_blank_sheet(name, tmp_path):
    done = CliRunner().invoke(commands, ["blank", str(SAMPLES / name / "record.yaml"), "-o", str(tmp_path / "b.pdf")])
    assert done.exit_code == 0
    assert "separate copy" in pages_of(tmp_path / "b.pdf")[1]


def test_new_never_overwrites(tmp_path):
    (tmp_path / "counts.csv").write_text("mine")
    done = command("new", tmp_path, "--sample")
    assert (done.returncode, names(tmp_path)) == (2, ["counts.csv"])


@pytest.mark.parametrize("method", METHODS)
def test_an_untouched_starter_stops_on_its_placeholders(method, tmp_path):
    assert CliRunner().invoke(commands, ["new", str(tmp_path), "--method", method]).exit_code == 0
    stops = worksheet.check(tmp_path / "record.yaml").stops
    assert {stop.code for stop in stops} == {"record_field"}
    assert all("placeholder" in stop.message for stop in stops[:20])


@pytest.mark.parametrize(
    ("method", "layout"),
    [
        (m, each)
        for m in METHODS
        for each in LAYOUTS
        if not LAYOUTS[each].needs_sessions and (each != "counts" or m in ("fleiss", "krippendorff"))
    ],
)
def test_a_starter_filled_in_as_a_user_would_calculates(method, layout, tmp_path):
    storage.write_new(
        tmp_path,
        starter.starter_files(starter.Wishes(method, ["=A", "B: b"], data={"layout": layout, "observers": ["X", "Y"]})),
    )
    lines = (tmp_path / "record.yaml").read_text().splitlines()
    filled = [line.replace("TODO", FILLED.get(line.split(":")[0].strip(), "yes")) for line in lines]
    (tmp_path / "record.yaml").write_text("\n".join(filled))
    ids = [["1", "Base", n] if method == "ioa" else [n] for n in "12"]
    rows = {
        "counts": [[*ids[0], 2, 0], [*ids[1], 0, 2]],
        "long": [[*unit, name, label] for unit, label in zip(ids, ("=A", "B: b"), strict=True) for name in "XY"],
        "observer_files": [[*ids[0], "=A"], [*ids[1], "B: b"]],
    }.get(layout, [[*ids[0], "=A", "=A"], [*ids[1], "B: b", "B: b"]])
    for path in tmp_path.glob("*.xlsx"):
        book = openpyxl.load_workbook(path)
        if layout != "counts":
            assert book["Data"].data_validations.dataValidation[0].formula1 == "Labels!$A$2:$A$3"
            assert [(cell.value, cell.data_type) for cell in book["Labels"]["A"][1:]] == [("=A", "s"), ("B: b", "s")]
        for down, row in enumerate(rows, 2):
            for across, value in enumerate(row, 1):
                cell = book["Data"].cell(*((across, down) if layout == "observer_rows" else (down, across)), value)
                cell.data_type = "s" if isinstance(value, str) else "n"
        book.save(path)
    found = worksheet.check(tmp_path / "record.yaml")
    assert found.stops == []
    assert list(found.result.main_figures().values())[-1] == 1


def test_a_starter_for_events_has_a_workbook_that_reads(tmp_path):
    wishes = starter.Wishes("ioa", behaviors=["Hitting"], recording="count", data={"layout": "events"})
    storage.write_new(tmp_path, starter.starter_files(wishes))
    filled = FILLED | {"interval_length": "10", "session_length": "20", "primary_index": "total_count"}
    lines = (tmp_path / "record.yaml").read_text().splitlines()
    text = "\n".join(line.replace("TODO", filled.get(line.split(":")[0].strip(), "yes")) for line in lines)
    (tmp_path / "record.yaml").write_text(text)
    book = openpyxl.load_workbook(tmp_path / "data.xlsx")
    for name, time in (("X", "0:03"), ("X", "0:14"), ("Y", "0:04")):
        book["Data"].append(["1", "Base", name, "Hitting", time])
    book.save(tmp_path / "data.xlsx")
    assert worksheet.check(tmp_path / "record.yaml").result.indices["total_count"] == 0.5


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_new_in_a_terminal_asks_which_method(tmp_path):
    ours, theirs = os.openpty()
    os.write(ours, b"n\nn\ny\nOn, Off\n")
    subprocess.run([*COMMAND, "new", tmp_path], stdin=theirs, check=True, capture_output=True, timeout=60)
    text = (tmp_path / "record.yaml").read_text()
    assert "method: cohen" in text and "label: Off" in text


def test_a_question_prints_the_lines_to_add(tmp_path):
    path = save(tmp_path, record("ioa"), "Date,RBT,BCBA\n10/5/2026,12,4\n10/12/2026,3,9\n")
    assert 'Under "data:", add:  session_column: Date' in command("check", path).stdout
    path.write_text(path.read_text().replace("data:\n", "data:\n  session_column: Date\n"))
    assert all(words in command("check", path, check=True).stdout for words in ("33.3%", "RBT (primary), with BCBA."))


def test_report_takes_the_folder_that_holds_a_record(tmp_path):
    save(tmp_path / "work")
    assert "0.528" in command("report", tmp_path / "work", check=True).stdout
    assert (tmp_path / "work" / "record.pdf").exists()
