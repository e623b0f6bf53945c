"""What differs between Windows, macOS and Linux, as far as any one of them can show it."""

import os
import plistlib
import re
import shlex
import subprocess
import sys
import tempfile
import urllib.parse
import urllib.request

import click
import pytest
from helpers import COMMAND, codes, command, csv, headline, numbered, record, run, said, settled
from visit import Visit

from worksheet.cli.commands import commands
from worksheet.common.stops import Trouble
from worksheet.render import pango, pdf
from worksheet.workspace.launcher import NAME, launcher_files

LOCAL = urllib.request.build_opener(urllib.request.ProxyHandler({}))
RATINGS = csv(numbered(["José", "Zoë"], [("Sí", "Sí"), ("No", "No"), ("Sí", "No"), ("No", "No")]))


def test_a_second_launch_opens_the_first_and_the_page_can_quit():
    with subprocess.Popen(
        [*COMMAND, "serve", "--port", "0", "--no-browser"], stdout=subprocess.PIPE, text=True
    ) as first:
        try:
            address, port = re.search(r"(http://127\.0\.0\.1:(\d+)/)", first.stdout.readline()).groups()
            second = command("serve", "--no-browser", "--port", port, check=True).stdout
            assert address in second and "running already" in second
            fields = urllib.parse.urlencode({"draft": "{}", "action": '["quit"]'}).encode()
            assert b"The program has stopped" in LOCAL.open(address, fields).read()
            assert first.wait(60) == 0
        finally:
            first.kill()


def test_the_launcher_runs_this_python(tmp_path):
    command("launcher", tmp_path, check=True)
    (written,) = tmp_path.iterdir()
    script = written / "Contents/MacOS/open-page" if written.is_dir() else written
    assert os.path.dirname(sys.executable) in script.read_text(encoding="utf-8") and os.access(script, os.X_OK)
    assert command("launcher", tmp_path / "absent").returncode == 2


def test_each_systems_launcher_quotes_an_awkward_path():
    (windows,) = launcher_files("win32", r"C:\Users\José 100%\python.exe").values()
    assert r'"C:\Users\José 100%%\pythonw.exe" -P -m worksheet serve' in windows.decode()
    mac = launcher_files("darwin", "/Users/José's Mac/python")
    about = plistlib.loads(mac[f"{NAME}.app/Contents/Info.plist"])
    assert about["LSArchitecturePriority"][0] == "arm64" and about["LSRequiresNativeExecution"]
    script = mac[f"{NAME}.app/Contents/MacOS/{about['CFBundleExecutable']}"]
    assert shlex.split(script.decode().splitlines()[1])[1] == "/Users/José's Mac/python"
    (linux,) = launcher_files("linux", "/home/a $b/python").values()
    assert r'Exec="/home/a \\$b/python" -P' in linux.decode()


def test_pango_that_is_there_is_not_called_missing(tmp_path, monkeypatch):
    assert "/opt/homebrew/lib" in pango.library_folders("darwin")
    monkeypatch.setattr(pango, "library_folders", lambda _: [str(tmp_path)])
    assert "missing. To install it: brew install pango" in pango.why_it_will_not_load(OSError(), "darwin")
    (tmp_path / "libpango-1.0.0.dylib").write_bytes(b"built for another processor")
    cause = pango.why_it_will_not_load(OSError(), "darwin")
    assert "cannot load it" in cause and "brew install" not in cause


def test_on_windows_the_fonts_go_where_the_path_is_ascii(tmp_path, monkeypatch):
    (tmp_path / "José").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "José"))
    monkeypatch.setenv("PUBLIC", str(tmp_path))
    assert [pango.folder_for_fonts(system) for system in ("win32", "linux")] == [str(tmp_path), str(tmp_path / "José")]


def test_pages_in_another_font_are_never_given(monkeypatch):
    pdf.written(pdf.lay_out("<p>Words</p>"), "report", "", {})
    monkeypatch.setattr(pdf, "FAMILY", "A font that did not load")
    with pytest.raises(Trouble, match="own font"):
        pdf.written(pdf.lay_out("<p>Words</p>"), "report", "", {})


def test_new_prints_a_command_that_can_be_typed(tmp_path):
    folder = os.path.join("My Records", "José")
    printed = command("new", folder, "--sample", cwd=tmp_path, encoding="utf-8", env=os.environ | {"PYTHONUTF8": "1"})
    assert f'worksheet report "{os.path.join(folder, "record.yaml")}"' in printed.stdout


@pytest.mark.parametrize("data", [{}, {"observers": ["José", "Zoë"]}])
def test_mac_roman_is_named_as_the_cause_and_its_answer_gives_the_right_figure(data):
    values, table = record("cohen", labels=["Sí", "No"], data=data), RATINGS.encode("mac_roman")
    assert codes(run(values, table)) == ["table_unreadable"] and "another encoding" in said(run(values, table))
    assert settled(values, table, "Mac Roman").report_id == run(values, RATINGS).report_id


@pytest.mark.parametrize("unused", ["√", "是"])
def test_an_unused_label_is_no_sign_of_another_encoding(unused):
    assert headline(run(record("cohen", labels=["Sí", "No", unused]), RATINGS.replace("Zoë", "Zoë?"))) == 0.5


def test_an_encoding_that_is_not_the_files_stops():
    values = record("cohen", labels=["Sí", "No"], data={"encoding": "Mac Roman"})
    assert headline(settled(values, RATINGS, "not this file's")) == 0.5


def test_mac_roman_that_windows_has_no_letters_for_is_offered():
    values, table = record("cohen", labels=["Sí", "No"]), RATINGS.replace("Zoë", "François").encode("mac_roman")
    assert "François" in settled(values, table, "Mac Roman").observations.observers


def test_calc_new_and_the_page_take_an_encoding(tmp_path):
    (tmp_path / "t.csv").write_bytes(RATINGS.encode("mac_roman"))
    printed = command("calc", tmp_path / "t.csv", "--layout", "ratings", "--encoding", "mac_roman", "--json").stdout
    assert "Jos\\u00e9" in printed
    command("new", tmp_path, "--from", tmp_path / "t.csv", "--encoding", "mac_roman", check=True)
    assert "label: Sí" in (tmp_path / "record.yaml").read_text(encoding="utf-8")
    page = (
        Visit().drop({"t.csv": RATINGS.encode("mac_roman")}).press("For kappa").type("Encoding", "mac_roman").update()
    )
    assert "Observers: José and Zoë." in page.press("show the agreement").said("result")


def test_every_option_says_what_it_does():
    options = [each for own in commands.commands.values() for each in own.params if isinstance(each, click.Option)]
    assert len(options) > 50 and [each.name for each in options if len((each.help or "").split()) < 4] == []


@pytest.mark.parametrize("names", ["José,Ben", "Zoë,Müller"])
def test_a_garbled_name_is_never_printed(names, tmp_path):
    (path := tmp_path / "week.csv").write_bytes(f"Interval,{names}\n1,2,2\n2,1,0\n3,4,4\n".encode("mac_roman"))
    assert "--encoding mac_roman" in command("calc", path, "--recording", "count").stdout
    assert names[:3] in command("calc", path, "--recording", "count", "--encoding", "mac_roman", check=True).stdout
    path.write_bytes(f"Interval,{names.replace('Ben', 'O’Šimon')}\n1,2,2\n2,1,0\n3,4,4\n".encode("cp1252"))
    assert names[:3] in command("calc", path, "--recording", "count", check=True).stdout
