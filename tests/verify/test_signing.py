"""Honest ways to sign pass, and nothing can be slipped in beside them."""

import io

import pypdf
import pytest
from forging import annotate, edited, faults, fill_and_sign, findings, sign_off_box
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
    done = command("verify", tmp_path / "r.pdf")
    assert (done.returncode, done.stderr) == (0, "")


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
