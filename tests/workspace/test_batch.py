import csv
import functools
import hashlib
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pikepdf
import pytest
from helpers import COMMAND, COUNTS, command, record, save
from signing import sign

from worksheet.common.sources import Source
from worksheet.verify import verify

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers through /proc")


def batch(folder):
    done = command("batch", folder / "in", "-o", folder / "out", "--jobs", "2", "--json")
    return done.returncode, {entry["record"]: entry for entry in json.loads(done.stdout)["records"]}


def test_a_mixed_folder_and_its_second_run(tmp_path):
    records, out = tmp_path / "in", tmp_path / "out"
    save(records / "a", record(title="=1+1 <b>Niño</b>"))
    save(records / "a", record(title="Twin"), name="record.yml")
    save(records / "b #1", record(criterion={"measure": "coefficient", "at_least": "0.9"}))
    save(tmp_path / "elsewhere")
    try:
        (records / "c").symlink_to(tmp_path / "elsewhere")
    except OSError:  # Windows allows links only to administrators
        (tmp_path / "elsewhere").rename(records / "c")
    save(records / "c", table="unit,A,B,C\n1,1,1,1\n")
    save(records / "d", "title: a: b")
    (records / "settings.yaml").write_text("theme: dark")
    out.mkdir()
    (out / "index.csv").write_text("my own list")

    status, entries = batch(tmp_path)
    assert status == 1
    assert [each["status"] for each in entries.values()] == [
        "unreadable",
        "stopped",
        "criterion not met",
        "computed",
        "computed",
    ]
    assert (out / "index.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader((out / "index.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["File"] for row in rows] == [
        "d/record.stopped.pdf", "c/record.stopped.pdf", "b #1/record.pdf", "a/record.pdf", "a/record.yml.pdf",
    ]  # fmt: skip
    assert (rows[3]["Title"], rows[3]["Result"]) == ("'=1+1 <b>Niño</b>", "0.528")
    page = (out / "index.html").read_text(encoding="utf-8")
    assert "<b>Niño" not in page and 'href="./b%20%231/record.pdf"' in page
    assert [path.read_text() for path in (out / "superseded").iterdir()] == ["my own list"]

    for name in ("a", "b #1"):
        (out / name / "record.pdf").write_bytes(sign((out / name / "record.pdf").read_bytes(), "Analyst"))
    signed = (out / "b #1" / "record.pdf").read_bytes()
    save(records / "b #1", record(design={"unnested": False}))
    save(records / "c", table=COUNTS)
    _, entries = batch(tmp_path)
    assert {name for name, each in entries.items() if each["written"]} == {"b #1/record.yaml", "c/record.yaml"}
    assert [path.read_bytes() for path in (out / "b #1" / "superseded").iterdir()] == [signed]
    assert not (out / "b #1" / "record.pdf").exists() and not (out / "c" / "record.stopped.pdf").exists()


def started(folder):
    """A batch of eight that has made its first report, and its workers."""
    for number in range(8):
        save(folder / "in" / str(number), record(title=f"Probe {number}"))
    arguments = [*COMMAND, "batch", folder / "in", "-o", folder / "out", "--jobs", "2"]
    (folder / "scratch").mkdir()
    env = os.environ | {"TMPDIR": str(folder / "scratch")}
    # A background job ignores Ctrl-C, and its children would inherit that.
    hear_ctrl_c = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = subprocess.Popen(
        arguments,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        env=env,
        preexec_fn=hear_ctrl_c,
    )
    while not list(folder.glob("out/*/*.pdf")):
        assert process.poll() is None
        time.sleep(0.05)
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return process, [int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def whole_reports(folder):
    paths = list(folder.glob("out/*/*.pdf"))
    for report in (verify(Source("", path.read_bytes())) for path in paths):
        assert report.status == "verified", report.findings
    return len(paths)


@linux_only
def test_a_dead_worker_costs_no_report(tmp_path):
    process, workers = started(tmp_path)
    os.kill(workers[0], signal.SIGKILL)
    process.communicate(timeout=100)
    assert (process.returncode, whole_reports(tmp_path)) == (0, 8)
    assert list((tmp_path / "scratch").iterdir()) == []


@linux_only
@pytest.mark.parametrize(("kill", "number"), [("killpg", signal.SIGINT), ("killpg", 9), ("kill", 9)])
def test_after_an_interruption_the_next_run_finishes_the_job(kill, number, tmp_path):
    process, _ = started(tmp_path)
    getattr(os, kill)(process.pid, number)
    _, errors = process.communicate(timeout=100)  # returns only once the workers, which share its pipes, are gone
    made = whole_reports(tmp_path)
    assert b"Traceback" not in errors and 0 < made < 8
    status, entries = batch(tmp_path)
    assert (status, whole_reports(tmp_path), sum(each["written"] for each in entries.values())) == (0, 8, 8 - made)
    assert list(tmp_path.glob("out/*/.*")) == []


def test_a_report_that_was_altered_since_the_last_run_is_made_again(tmp_path):
    save(tmp_path / "in")
    report = tmp_path / "out" / "record.pdf"
    command("batch", tmp_path / "in", "-o", report.parent, check=True)
    assert hashlib.sha256(report.read_bytes()).hexdigest() in (report.parent / "index.html").read_text(encoding="utf-8")
    with pikepdf.open(report, allow_overwriting_input=True) as pdf:
        pdf.pages[0].contents_add(b"\n1 g 400 150 120 60 re f")
        pdf.save(report)
    assert "1 written" in command("batch", tmp_path / "in", "-o", report.parent, check=True).stdout
