"""A filed PDF holds nothing unseen, and nothing on the disk is lost or displaced."""

import io
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pikepdf
from forging import annotate, edited, sign_off_box
from helpers import COUNTS, ROOT, SAMPLES, as_bytes, command, csv, numbered, pages_of, record, save
from signing import sign

import worksheet
from worksheet.verify import attachments_of
from worksheet.workspace import storage


def everything_in(pdf):
    with pikepdf.open(io.BytesIO(pdf)) as document:
        objects = [
            each.read_bytes() if isinstance(each, pikepdf.Stream) else each.unparse(resolved=True)
            for each in document.objects
            if isinstance(each, pikepdf.Object)
        ]
    return b" ".join(objects).decode("latin-1") + " ".join(pages_of(pdf))


def with_its_table_at(folder, file, comment=""):
    (folder / file).parent.mkdir(parents=True, exist_ok=True)
    (folder / file).write_text(COUNTS)
    (folder / "record.yaml").write_bytes(comment.encode() + as_bytes(record(data={"file": file})))
    return folder / "record.yaml"


def batch(folder):
    return command("batch", folder / "in", "-o", folder / "out", "--jobs", "1").stdout


def test_comments_and_folders_stay_out_and_the_printed_names_are_shown_first(tmp_path):
    path = with_its_table_at(tmp_path / "Quillon", "Zebedee/Wren.csv", "# Xanthe's mother called\n")
    held = everything_in(worksheet.report(path).path.read_bytes())
    assert [name for name in ("Quillon", "Zebedee", "Xanthe", "Wren.csv") if name in held] == ["Wren.csv"]
    assert 'none should name a client: "Wren.csv"' in " ".join(command("check", path).stdout.split())


def test_a_report_is_current_only_if_nothing_in_it_would_change(tmp_path):
    worksheet.report(with_its_table_at(tmp_path, "Wren.csv", "# Xanthe\n"))
    assert not worksheet.report(with_its_table_at(tmp_path, "elsewhere/Wren.csv")).written
    said = command("report", with_its_table_at(tmp_path, "c7.csv")).stdout
    assert "That copy remains" in said and "Wrote" in said
    assert "Wren" not in everything_in((tmp_path / "record.pdf").read_bytes())


def test_a_format_1_report_is_kept_until_its_record_loses_a_comment(tmp_path):
    shutil.copytree(SAMPLES / "cohen", tmp_path, dirs_exist_ok=True)
    old = (ROOT / "tests" / "fixtures" / "format-1-cohen.pdf").read_bytes()
    (tmp_path / "record.pdf").write_bytes(old)
    written = attachments_of(old)["record-as-written.txt"]
    (tmp_path / "record.yaml").write_bytes(written)
    assert not worksheet.report(tmp_path / "record.yaml").written
    assert written.startswith(b"#")
    (tmp_path / "record.yaml").write_bytes(written.partition(b"\n")[2])
    assert worksheet.report(tmp_path / "record.yaml").written


def test_a_notice_quotes_only_a_slip_and_the_index_no_cell(tmp_path):
    rows = [
        ["On task", "On task"],
        ["Off task", "Xanthe left early"],
        ["Off task", "Off tsak"],
        ["On task", "Off task"],
    ]
    save(tmp_path / "in", record("cohen", labels=["On task", "Off task"]), csv(numbered(["Ana", "Ben"], rows)))
    said = batch(tmp_path)
    notice = everything_in((tmp_path / "out" / "record.stopped.pdf").read_bytes())
    assert "Off tsak" in notice and "Xanthe" not in notice
    index = said + "".join(
        (tmp_path / "out" / name).read_text(encoding="utf-8") for name in ("index.html", "index.csv")
    )
    assert "cell C3" in index and "Xanthe" not in index and "tsak" not in index


def test_a_signed_report_comes_back_when_its_data_do_and_each_move_is_named(tmp_path):
    save(tmp_path / "in")
    batch(tmp_path)
    report, index = tmp_path / "out" / "record.pdf", tmp_path / "out" / "index.html"
    report.write_bytes(signed := sign(report.read_bytes(), "Analyst"))
    (tmp_path / "in" / "data.csv").unlink()
    moved = "A signed or marked report was moved to superseded/record."
    assert moved in batch(tmp_path) and moved in index.read_text(encoding="utf-8")
    save(tmp_path / "in")
    assert "was brought back" in batch(tmp_path) and "was brought back" in index.read_text(encoding="utf-8")
    assert report.read_bytes() == signed


def test_the_move_of_a_marked_report_is_named_and_a_change_undone_brings_it_back(tmp_path):
    report = worksheet.report(save(tmp_path)).path
    report.write_bytes(
        marked := edited(report.read_bytes(), annotate(sign_off_box(report.read_bytes()), text="V. One"))
    )
    assert "signed or marked report to" in command("report", save(tmp_path, record(title="Other"))).stdout
    assert worksheet.report(save(tmp_path)).restored
    assert report.read_bytes() == marked


def test_notes_typed_into_the_index_are_kept(tmp_path):
    save(tmp_path / "in", table="")
    batch(tmp_path)
    save(tmp_path / "in", record(title="Other"), table="")
    assert "had been edited" not in batch(tmp_path)
    with (tmp_path / "out" / "index.csv").open("a") as index:
        index.write("Ask on Monday\n")
    assert "had been edited" in batch(tmp_path)
    (kept,) = (tmp_path / "out" / "superseded").glob("index*")
    assert b"Ask on Monday" in kept.read_bytes()


def test_simultaneous_writes_lose_no_file(tmp_path):
    writers, rounds = 4, 150
    together = threading.Barrier(writers)

    def write_each_round(writer):
        for number in range(rounds):
            together.wait(timeout=60)
            storage.write(tmp_path / f"{number}.pdf", f"{number} {writer}".encode())

    with ThreadPoolExecutor(writers) as pool:
        list(pool.map(write_each_round, range(writers)))
    kept = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert len(kept) == len(set(kept)) == writers * rounds
