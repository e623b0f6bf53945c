import io
import json
import os
import shutil
import zipfile
import zlib

import pikepdf
import pypdf
import pypdfium2
import pytest
from forging import annotate, attach, edited, faults, findings, resealed, sign_off_box
from helpers import COUNTS, ROOT, SAMPLE_NAMES, SAMPLES, command, csv, record, run
from pikepdf import Dictionary, Name

import worksheet
from worksheet.render.documents import notice_pdf, report_pdf
from worksheet.verify import attachments_of


@pytest.fixture(scope="module")
def filed():
    return report_pdf(run())


@pytest.fixture(scope="module")
def other():
    return report_pdf(run(record(rater_pool="Someone else"), COUNTS.replace("2,3,1,0", "2,4,0,0")))


def paint(pdf):
    pdf.pages[0].contents_add(b"\nq 1 g 400 150 120 60 re f Q")


def overwrite(pdf):
    pdf.pages[0].add_resource(
        Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica), Name.Font, Name.Added
    )
    pdf.pages[0].contents_add(b"\nBT /Added 30 Tf 400 150 Td (0.900) Tj ET")


def redraw_the_font(pdf):
    font = next(iter(pdf.pages[0].Resources.Font.values()))
    font.DescendantFonts[0].CIDToGIDMap = pdf.make_stream(bytes(2000))


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_a_fresh_report_verifies_with_its_originals(name, sample_pdf):
    found = findings(sample_pdf(name), worksheet.check(SAMPLES / name / "record.yaml"))
    assert [(each.check, each.outcome) for each in found] == [
        ("calculation", "match"), ("pages", "match"), ("alterations", "match"),
        ("signatures", "not_checked"), ("originals", "match"),
    ]  # fmt: skip


@pytest.mark.parametrize("path", sorted((ROOT / "tests" / "fixtures").glob("*.pdf")), ids=lambda path: path.stem)
def test_a_report_filed_in_any_format_still_verifies(path):
    """These files are never made again: they stand for the reports in users' files."""
    assert faults(path.read_bytes()) == ""


@pytest.mark.parametrize(("change", "words"), [
    (lambda pdf: pdf.pages.remove(p=3), "Missing: page 3"),
    (lambda pdf: pdf.pages.reverse(), "out of order"),
    (lambda pdf: pdf.add_blank_page(), "no part of the report"),
    (paint, "A drawing was added to page 1"),
    (overwrite, 'Text was added to page 1, outside the sign-off boxes: "0.900"'),
    (redraw_the_font, "not in the report's own type"),
    (lambda pdf: setattr(pdf.pages[1], "CropBox", [0, 0, 612, 400]), "Page 2"),
    (annotate([400, 600, 500, 640]), 'A text box was added to page 1, outside the sign-off boxes: "0.900"'),
    (attach("data.csv", COUNTS.replace("2,3,1,0", "2,4,0,0").encode()), ("For the coefficient, the attached result has "
    "179/339")),
    (lambda pdf: setattr(pdf.Root, "OpenAction", Dictionary(S=Name.JavaScript, JS="1")), "A script"),
    (lambda pdf: setattr(pdf.attachments["data.csv"].obj.EF, "UF", pdf.make_stream(b"x")), '"data.csv" was added'),
    (attach("data.csv", b"unit,A,B,C\n1,9,9,9\n"), "do not calculate"),
    (attach("result.json", b"[" * 100_000), "result is missing or damaged"),
    (attach("record-as-written.txt", b"title: other"), "record-as-written.txt is not the one"),
    (attach("../notes.txt", b"x"), 'attachment "../notes.txt" was added'),
    (attach("record.yaml", b" " * 1_000_001), "limit of 1 MB"),
    (attach("pages.seal", b'{"format": 99}'), "newer release"),
    (lambda pdf: pdf.attachments.pop("pages.seal"), "pages.seal"),
    (lambda pdf: pdf.attachments.pop("result.json"), "was removed"),
    (lambda pdf: [pdf.attachments.pop(name) for name in list(pdf.attachments)], "has no attachments"),
])  # fmt: skip
def test_an_alteration_is_named(filed, change, words):
    assert words in faults(edited(filed, change))


def test_an_edited_result_is_named(filed):
    result = attachments_of(filed)["result.json"].replace(b'"179/339"', b'"9/10"')
    assert "For the coefficient, the attached result has 9/10, but the data give 179/339" in faults(
        edited(filed, attach("result.json", result))
    )


def test_swapped_attachments_calculate_but_are_not_what_the_pages_show(filed, other):
    swapped = filed
    for name, content in attachments_of(other).items():
        swapped = edited(swapped, attach(name, content))
    assert [each.outcome for each in findings(swapped) if each.check == "calculation"] == ["match"]
    assert all(words in faults(swapped) for words in ("is not on any page", "rater pool", "The text of page 1 differs"))


def test_a_swapped_page_is_caught_even_when_the_seal_is_made_anew(filed, other):
    with pikepdf.open(io.BytesIO(other)) as donor:
        swapped = edited(filed, lambda pdf: pdf.pages.__setitem__(0, donor.pages[0]))
    assert "Page 1 is not as it was made" in faults(swapped)
    assert "kappa: 0.528" in faults(resealed(swapped))


def test_a_new_save_and_a_note_in_a_sign_off_box_do_not_fail(filed):
    pypdf.PdfWriter(clone_from=io.BytesIO(filed)).write(by_pypdf := io.BytesIO())
    unpacked = edited(
        filed, lambda pdf: None, compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.all
    )
    linear = edited(filed, lambda pdf: None, linearize=True, object_stream_mode=pikepdf.ObjectStreamMode.disable)
    noted = edited(filed, annotate(sign_off_box(filed)))
    assert [faults(each) for each in (by_pypdf.getvalue(), unpacked, linear, noted)] == [""] * 4
    assert "page 2" in faults(edited(filed, annotate(sign_off_box(filed), page=1)))


def test_a_save_that_drops_unused_resources_does_not_fail(sample_pdf):
    assert faults(edited(sample_pdf("fleiss"), pikepdf.Pdf.remove_unreferenced_resources)) == ""


def test_a_mark_cannot_reach_out_of_its_box_nor_can_the_box_be_enlarged(filed):
    def highlight(pdf):
        annotate(sign_off_box(filed))(pdf)
        pdf.pages[0].Annots[-1].QuadPoints = [50, 650, 560, 650, 50, 560, 560, 560]

    assert "outside the sign-off boxes" in faults(edited(filed, highlight))
    enlarged = resealed(filed, boxes=[{"signer": "verifier", "page": 0, "rect": [0, 0, 612, 792]}])
    assert "outside the sign-off boxes" in faults(edited(enlarged, annotate([400, 600, 500, 640])))


def test_rewritten_pages_are_unconfirmed_beside_what_still_holds(filed):
    def rewrite(pdf):
        for page in pdf.pages:
            page.Contents = pdf.make_stream(page.Contents.read_bytes().replace(b"\nq\n", b"\nq  "))

    assert [(each.check, each.outcome) for each in findings(edited(filed, rewrite))][:3] == [
        ("alterations", "unconfirmed"), ("calculation", "match"), ("pages", "match"),
    ]  # fmt: skip


def test_the_originals_differences_are_named(filed):
    now = run(record(title="Changed"), COUNTS.replace("2,3,1,0", "2,2,2,0").replace("8,1,0,3", "9,1,0,3"))
    said = faults(filed, now)
    for words in (
        'title is "Changed"',
        'cell B3: unit "2", A, is "2", and "3"',
        'unit "9" is not in',
        'no longer has unit "8"',
    ):
        assert words in said
    assert "now stop" in faults(filed, run(table=""))
    assert faults(filed, run(table=COUNTS.replace(",", ";"))) == ""


def test_what_is_not_a_report_gets_a_clear_answer(filed):
    foreign = pikepdf.new()
    foreign.add_blank_page()
    foreign.save(out := io.BytesIO())
    assert "not made by aba-worksheet" in faults(out.getvalue())
    assert "not a PDF" in faults(b"hello")
    assert "damaged" in faults(filed[: len(filed) // 2])
    assert "password" in faults(edited(filed, lambda pdf: None, encryption=pikepdf.Encryption(user="a", owner="a")))
    assert "stop notice" in faults(notice_pdf(run(table="")))


def what_a_reader_gets(content):
    with pypdfium2.PdfDocument(content) as document:
        return attachments_of(content), [bytes(page.render().buffer) for page in document]


def test_every_damaged_copy_fails_unless_its_pages_and_attachments_are_untouched(filed):
    copies = [filed[:at] + bytes(200) + filed[at + 200 :] for at in range(0, len(filed), 1500)]
    passed = [copy for copy in copies if not faults(copy)]
    assert len(passed) < len(copies) / 2
    assert all(what_a_reader_gets(copy) == what_a_reader_gets(filed) for copy in passed)


def test_a_fault_in_the_program_is_not_blamed_on_the_pdf(filed, monkeypatch):
    monkeypatch.setattr("worksheet.verify.check_calculation", lambda: None)
    with pytest.raises(TypeError):
        findings(filed)


def test_every_answer_starts_with_the_outcome_and_good_reports_get_a_line_each(sample_pdf, tmp_path):
    (tmp_path / "a.pdf").write_bytes(edited(sample_pdf("fleiss"), paint))
    first = command("verify", "a.pdf", cwd=tmp_path).stdout.splitlines()[0]
    assert first.startswith("a.pdf: NOT VERIFIED")
    assert first.endswith("Agreement criterion not met, Fleiss' kappa 0.528 (recalculated).")
    for name in "abc":
        (tmp_path / f"{name}.pdf").write_bytes(sample_pdf("fleiss"))
    (tmp_path / "._a.pdf").write_bytes(b"a Mac's note")
    lines = command("verify", ".", cwd=tmp_path).stdout.splitlines()
    assert lines[0].startswith("a.pdf: Verified") and len(lines) == 3 + 2


def test_the_statement_is_checked_and_shown_without_pango(sample_pdf, tmp_path):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library')")
    (tmp_path / "r.pdf").write_bytes(sample_pdf("staff"))
    done = command("verify", tmp_path / "r.pdf", env=os.environ | {"PYTHONPATH": str(tmp_path)}, check=True)
    assert "its whole statement" in done.stdout
    assert "Ben: ▼ Slipping. Latest 70.0% (October 2026), mean 91.7%" in done.stdout


@pytest.mark.parametrize("name", ["format-1-ioa", "format-2-events", "format-2-fleiss"])
def test_a_fresh_copy_has_what_the_data_give_and_verifies(name, tmp_path):
    (tmp_path / "r.pdf").write_bytes(edited((ROOT / "tests" / "fixtures" / f"{name}.pdf").read_bytes(), paint))
    assert command("verify", "r.pdf", "--fresh-copy", "new.pdf", cwd=tmp_path).returncode == 1
    old, new = ((tmp_path / each).read_bytes() for each in ("r.pdf", "new.pdf"))
    assert faults(new) == ""
    assert attachments_of(new)["data.csv"] == attachments_of(old)["data.csv"]


def test_a_second_pdf_is_never_passed_over(filed, other):
    with zipfile.ZipFile(both := io.BytesIO(), "w") as packed:
        packed.writestr("altered.pdf", edited(other, paint))
        packed.writestr("honest.pdf", filed)
    assert "zip" in faults(both.getvalue())
    assert "zip" in faults(filed + both.getvalue())
    for joined in (other + filed, filed + other, b"x" * 99 + filed, filed + zlib.compress(other)):
        assert "more than one PDF, or other data" in faults(joined)


@pytest.mark.parametrize(("kind", "name"), [(Name.Highlight, "A highlight"), (Name.Text, "A comment")])
def test_a_highlight_or_a_comment_is_named_as_that(filed, kind, name):
    marked = edited(filed, annotate([60, 560, 560, 660], text="", kind=kind))
    assert faults(marked) == f"{name} was added to page 1, outside the sign-off boxes."


def test_a_cover_page_is_named_as_that(filed):
    def cover(pdf):
        pdf.add_blank_page()
        pdf.pages.insert(0, pdf.pages[-1])
        del pdf.pages[-1]

    assert faults(edited(filed, cover)) == "The file has pages that are no part of the report, as a cover is: page 1."


def test_extract_writes_a_folder_that_runs_and_nothing_outside_it(filed, tmp_path):
    (tmp_path / "r.pdf").write_bytes(edited(filed, attach("../outside.txt", b"x")))
    assert command("verify", tmp_path / "r.pdf", "--extract", tmp_path / "out").returncode == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "r.pdf"]
    assert worksheet.check(tmp_path / "out" / "record.yaml").report_id == run().report_id
    (tmp_path / "out" / "data.csv").write_text("mine")
    assert "overwrite" in command("verify", tmp_path / "r.pdf", "--extract", tmp_path / "out").stderr
    assert (tmp_path / "out" / "data.csv").read_text() == "mine"


def test_a_folder_ends_with_a_summary(filed, tmp_path):
    (tmp_path / "superseded").mkdir()
    (tmp_path / "superseded" / "old.pdf").write_bytes(b"old")
    (tmp_path / "a.pdf").write_bytes(filed)
    (tmp_path / "b.stopped.pdf").write_bytes(notice_pdf(run(table="")))
    done = command("verify", tmp_path)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "1 file checked: 1 verified, 0 not verified.")
    assert "does not prove" in done.stdout
    shutil.copy(tmp_path / "superseded" / "old.pdf", tmp_path / "c.stopped.pdf")
    done = command("verify", tmp_path, "--json")
    assert (done.returncode, json.loads(done.stdout)["summary"]) == (1, {"verified": 1, "not_verified": 1})


def test_long_labels_and_a_script_that_runs_leftward_verify():
    labels = [
        "W" * 40,
        "A long label that differs from the next only at its very end: 1",
        "שרה (כהן) " * 5 + "x",
        "ΣΩΣΤΟΣ ★",
    ]
    table = csv([["unit", *labels], *([unit, 1 + unit % 2, 1, 1 - unit % 2, 1] for unit in range(1, 9))])
    assert faults(report_pdf(run(record(labels=labels), table))) == ""
