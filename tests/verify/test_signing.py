"""Honest ways to sign pass, and nothing can be slipped in beside them."""

import io

import pypdf
import pytest
from forging import HELVETICA, annotate, edited, faults, fill_and_sign, findings, sign_off_box
from helpers import ROOT, command
from pikepdf import Dictionary, Name
from pyhanko.sign.fields import SigFieldSpec
from pypdf.annotations import FreeText
from signing import sign

from worksheet.common.sources import Source
from worksheet.verify import verify


@pytest.fixture(params=["fresh", "format 1"])
def filed(request, sample_pdf):
    if request.param == "fresh":
        return sample_pdf("fleiss")
    return (ROOT / "tests" / "fixtures" / "format-1-fleiss.pdf").read_bytes()


def with_a_text_box(content, rect):
    """As a viewer adds one to a signed file: at its end, so that the signature holds."""
    writer = pypdf.PdfWriter(io.BytesIO(content), incremental=True)
    writer.add_annotation(0, FreeText(text="Not approved", rect=rect))
    writer.write(out := io.BytesIO())
    return out.getvalue()


def test_fill_and_sign_in_a_box_passes_and_its_text_is_quoted(filed):
    left, bottom, _, _ = sign_off_box(filed)
    signed = edited(filed, fill_and_sign(f"BT /Helv 14 Tf {left + 20} {bottom + 25} Td (V. One, 1/5/27) Tj ET"))
    assert faults(signed) == ""
    assert verify(Source("r.pdf", signed)).added_text == ["V. One, 1/5/27"]


def test_ink_may_overhang_its_box_over_nothing_but_not_over_text(filed):
    left, bottom, _, top = sign_off_box(filed)
    below, above = (f"1.5 w {left + 40} {bottom + 25} m {left + 90} {end} l S" for end in (bottom - 6, top + 40))
    assert faults(edited(filed, fill_and_sign(below))) == ""
    assert "outside the sign-off boxes" in faults(edited(filed, fill_and_sign(above)))


def test_fill_and_sign_elsewhere_fails(filed):
    assert '"0.828"' in faults(edited(filed, fill_and_sign("BT /Helv 14 Tf 400 600 Td (0.828) Tj ET")))


def type_3(drawing):
    """A font whose one glyph, "a", is this drawing, in thousandths of its size."""
    return lambda pdf: Dictionary(
        Type=Name.Font, Subtype=Name.Type3, FontBBox=[0, 0, 0, 0], FontMatrix=[0.001, 0, 0, 0.001, 0, 0],
        CharProcs=Dictionary(a=pdf.make_stream(b"600 0 d0 " + drawing)), Encoding=Dictionary(Differences=[97, Name.a]),
        FirstChar=97, LastChar=97, Widths=[600],
    )  # fmt: skip


def test_a_glyph_is_judged_by_where_it_paints(filed):
    left, bottom, _, _ = sign_off_box(filed)
    typed = f"BT /Helv 14 Tf {left + 20} {bottom + 25} Td (a) Tj ET"
    assert faults(edited(filed, fill_and_sign(typed, type_3(b"0 0 500 700 re f")))) == ""
    assert "outside the sign-off boxes" in faults(
        edited(filed, fill_and_sign(typed, type_3(b"0 9000 9000 20000 re f")))
    )


def test_text_that_claims_to_be_spaces_is_still_a_mark(filed):
    def font(pdf):
        return Dictionary(**HELVETICA, ToUnicode=pdf.make_stream(b"1 beginbfchar <38> <0020> endbfchar"))

    assert "Text was added" in faults(edited(filed, fill_and_sign("BT /Helv 30 Tf 400 600 Td (888) Tj ET", font)))


def test_a_sharp_corner_cannot_reach_out_of_a_box(filed):
    left, bottom, _, _ = sign_off_box(filed)
    x, y = left + 80, bottom + 20
    spike = f"1 G 20 w 100000 M {x} {y} m {x} {y + 10} l {x + 0.4} {y} l S"
    assert "outside the sign-off boxes" in faults(edited(filed, fill_and_sign(spike)))


def test_a_mark_near_the_edge_belongs_to_its_own_box(filed):
    left, bottom, _, _ = sign_off_box(filed)
    assert faults(with_a_text_box(sign(filed, "Analyst"), (left + 2, bottom + 20, left + 8, bottom + 30))) == ""


def test_a_line_whose_leaders_reach_out_of_its_box_fails(filed):
    left, bottom, _, _ = box = sign_off_box(filed)
    line = [left + 20, bottom + 20, left + 90, bottom + 20]
    assert faults(edited(filed, annotate(box, text="", kind=Name.Line, L=line))) == ""
    assert "outside the sign-off" in faults(edited(filed, annotate(box, text="", kind=Name.Line, L=line, LL=400)))


def test_an_empty_list_of_scripts_is_no_script(filed):
    assert faults(edited(filed, lambda pdf: setattr(pdf.Root.Names, "JavaScript", Dictionary(Names=[])))) == ""


def test_two_signatures(filed):
    signed = sign(sign(filed, "Analyst"), "Verifier")
    first, second = (each.message for each in findings(signed) if each.check == "signatures")
    assert faults(signed) == ""
    assert '"Test Analyst"' in first and "pages and attachments are as signed" in first
    assert '"Test Verifier"' in second and "has not changed since" in second


def test_a_signed_report_verifies_with_nothing_on_standard_error(filed, tmp_path):
    (tmp_path / "r.pdf").write_bytes(sign(filed, "Analyst"))
    (tmp_path / "unsigned.pdf").write_bytes(filed)
    done = command("verify", tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert [line.rpartition(". ")[2] for line in done.stdout.splitlines()[:2]] == [
        "Signed as Test Analyst.",
        "No digital signature.",
    ]


def test_an_invisible_signature_passes_and_one_over_the_figures_does_not(filed):
    assert faults(sign(filed, "Extra", SigFieldSpec("Extra"))) == ""
    assert "form field was added" in faults(sign(filed, "Extra", SigFieldSpec("Extra", box=(400, 600, 500, 640))))


def test_changes_after_signing(filed):
    signed = sign(filed, "Analyst")
    assert "signature is broken" in faults(edited(signed, lambda pdf: None))
    assert "changed afterwards" in faults(with_a_text_box(signed, (400, 600, 500, 640)))


def test_a_box_takes_no_mark_after_its_own_signature(filed):
    signed = sign(filed, "Analyst")
    assert "added to the analyst's box" in faults(with_a_text_box(signed, sign_off_box(filed, "Analyst")))
    assert faults(with_a_text_box(signed, sign_off_box(filed, "Verifier"))) == ""


def test_a_signature_of_an_unknown_kind_is_not_confirmed(filed):
    signed = sign(filed, "Analyst")
    assert signed.count(b"/adbe.pkcs7.detached") == 1
    found = findings(signed.replace(b"/adbe.pkcs7.detached", b"/some.other.kind.abc"))
    assert [each.outcome for each in found if each.check == "signatures"] == ["unconfirmed"]


def test_one_certificate_in_both_boxes_is_named(filed):
    signed = sign(sign(filed, "Analyst"), "Verifier", name="Analyst")
    assert 'One certificate, that of "Test Analyst", signed both boxes' in faults(signed)
