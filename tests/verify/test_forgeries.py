"""Every forgery here has had its seal made again, so only what the pages show can give it away."""

import io
import re

import pytest
from fontTools.ttLib import TTFont
from forging import edited, faults, resealed
from helpers import ROOT, SAMPLES
from signing import sign

import worksheet
from worksheet.display.measure import REGULAR
from worksheet.render import documents, html
from worksheet.version import VERSION

_FONT = TTFont(REGULAR)
DIGITS = [b"%04x" % _FONT.getGlyphID(_FONT.getBestCmap()[ord(digit)]) for digit in "0123456789"]


@pytest.fixture
def laid_out_with(monkeypatch):
    """The strongest forger: one who edits the page before this program lays it out and seals it."""

    def forge(*changes, sample="fleiss"):
        def forged_html(*args, **page):
            text = html.report_html(*args, **page)
            for old, new in changes:
                assert old in text
                text = text.replace(old, new)
            return text

        monkeypatch.setattr(documents, "report_html", forged_html)
        return documents.report_pdf(worksheet.check(SAMPLES / sample / "record.yaml"))

    return forge


@pytest.fixture(params=["fresh", "format 1"])
def filed(request, sample_pdf):
    if request.param == "fresh":
        return sample_pdf("fleiss")
    return (ROOT / "tests" / "fixtures" / "format-1-fleiss.pdf").read_bytes()


def redrawn(old, new, page=0):
    def change(pdf):
        drawing = pdf.pages[page].Contents.read_bytes()
        assert re.search(old, drawing)
        pdf.pages[page].Contents.write(re.sub(old, new, drawing))

    return change


def styled(words, style):
    return f">{words}<", f'><span style="{style}">{words}</span><'


DRAWN_MINUS = '<span style="display: inline-block; width: 9pt; height: 3pt; margin: 6pt 0; background: white"></span>'
FAR_AWAY = '<span style="position: absolute; left: 0; bottom: 0">'
NAMES_SWAPPED = [
    (">Observed agreement<b", ">Expected by chance <b"),
    (">Expected by chance<b", ">Observed agreement<b"),
]
OTHER_FONT = '<p style="font-family: serif">All is well.</p>'
OVERPRINTED = '<p>All is well.</p><p style="position: relative; top: -100%; margin-top: -19pt">All is lost.</p>'
STRUCK_OUT = '<p style="text-decoration: line-through">All is well.</p>'


@pytest.mark.parametrize(("changes", "words"), [
    ([(">0.528<", ">0.828<")], "The text of page 1 differs"),
    ([(">0.528<", ">0.825<")], "The text of page 1 differs"),
    ([("criterion not met", "criterion met")], 'the pages say "Agreement criterion met"'),
    ([("was not met", "was met")], 'the pages say "was met"'),
    ([("0.5280235988", "0.8280235988")], "it shows 0.8280235988"),
    ([styled("0.528", "color: #173a5a")], "too faint to read"),
    ([styled("0.528", "opacity: 0.02")], "too faint to read"),
    ([styled("0.528", "font-size: 1pt")], "too small"),
    ([styled("0.528", "font-size: 6pt")], "kappa: 0.528"),
    ([(">0.528<", f'>{DRAWN_MINUS}0.528<')], "kappa: 0.528"),
    ([("criterion not met", f'criterion {FAR_AWAY}not </span>met')], "does not plainly say"),
    (NAMES_SWAPPED, 'Observed agreement: 68.8%'),
    ([("<h2>References", f'{OTHER_FONT}<h2>References')], "not in the report's own type"),
    ([("<h2>References", f'{OVERPRINTED}<h2>References')], "has other text over it"),
    ([("<h2>References", f'{STRUCK_OUT}<h2>References')], "marks running through it"),
    ([styled("0.528", "position: relative; left: 900pt")], "page 1"),
    ([styled("0.528", "font-family: serif")], "not in the report's own type"),
    ([("criterion not met", 'criterion <span style="color: white">not</span> met')], "too faint to read"),
    ([('<div class="box" id="analyst">', '<div class="box" id="analyst">0.9')], "sign-off box"),
])  # fmt: skip
def test_a_page_forged_before_it_was_laid_out(changes, words, laid_out_with):
    assert words in faults(laid_out_with(*changes))


def test_the_forger_changes_nothing_by_itself(laid_out_with, filed):
    assert faults(laid_out_with()) == ""
    assert faults(resealed(filed)) == ""


def swapped(first, second):
    return [(first, "\0"), (second, first), ("\0", second)]


def moved(words, down):
    return styled(words, f"position: relative; top: {down}pt")


ANOTHER_LINE = "<table><tr><td>Ben</td><td>✓ Meets</td><td>October 2026</td></tr></table>"


@pytest.mark.parametrize(("name", "changes"), [
    ("staff", swapped('">Ben<', '">Ana<')),
    ("staff", [moved("Gus", 13), moved("Eli", -13)]),
    ("staff", [("▼ Slipping", "✓ Meets")]),
    ("staff", [(">91.7%<", ">97.1%<")]),
    ("staff", [("Below it now: Ben.", "Below it now: Eli.")]),
    ("staff", [("Ben, October", "Ana, October")]),
    ("staff", [("<h2>For a methods", f"{ANOTHER_LINE}<h2>For a methods")]),
    ("round", swapped('">Blake<', '">Grace<')),
    ("round", [("◆ Overdue", "")]),
    ("round", swapped(">Latest<", ">Mean<")),
    ("round", [("<h2>The clients", f"{ANOTHER_LINE.replace('Ben', 'Zoe')}<h2>The clients")]),
    ("round", [("The lowest IOA", "The highest IOA")]),
    ("round", [(">93.9%<", ">99.9%<")]),
    ("round", [(">62.5%</b>", '><span style="font-size: 13pt">62.5%</span></b><b>92.5%</b>')]),
    ("weekly", [("Mean count-per-interval IOA", "Exact count-per-interval IOA")]),
    ("fleiss", [("Fleiss&#39; kappa", "Cohen&#39;s kappa")]),
    ("round", [("Too few checks.", "Enough checks.")]),
    ("round", swapped(">C02<", ">C03<")),
    ("study", [(", with exceptions", "")]),
    ("study", [("Met*", "Met")]),
    ("study", [(">✓ Met<", ">Not ✓ Met<")]),
    ("study", [("in session 10.", "in session 11.")]),
    ("study", [("in session 10.", "in session 10. That was a slip.")]),
    ("study", swapped(">Aggression<", ">Self-injury<")),
    ("ioa", [(", with exceptions", "")]),
    ("events", [("at least 80%", "at least 70%")]),
    ("weekly", [("criterion met", "criterion not met")]),
    ("weekly", [(">86.7%<", ">96.7%<")]),
    ("cohen", swapped(">Gesture<", ">Model<")),
    ("krippendorff", swapped(">Mild<", ">Severe<")),
    ("fleiss", swapped(">Follows<", ">Declines<")),
])  # fmt: skip
def test_a_statement_cannot_be_changed_in_any_kind_of_report(name, changes, laid_out_with):
    assert "The text" in faults(laid_out_with(*changes, sample=name))


@pytest.mark.parametrize("claimed", ["1.0.0", "1.1.0", VERSION])
def test_nothing_weakens_under_a_later_release_or_by_claiming_an_earlier(claimed, laid_out_with, monkeypatch):
    monkeypatch.setattr("worksheet.pipeline.worksheet.VERSION", claimed)
    release = (f"aba-worksheet {VERSION}", f"aba-worksheet {claimed}")
    honest, forged = (laid_out_with(release, *each, sample="staff") for each in ([], swapped('">Ben<', '">Ana<')))
    monkeypatch.setattr("worksheet.verify.VERSION", "9.0.0")
    assert faults(honest) == ""
    for number in (1, 2, 3):
        assert "no line of a table shows what the data give. Ben" in faults(resealed(forged, format=number))


def test_a_report_of_format_2_is_held_to_its_statement_under_a_later_release(monkeypatch):
    monkeypatch.setattr("worksheet.verify.VERSION", "9.0.0")
    filed = (ROOT / "tests" / "fixtures" / "format-2-staff.pdf").read_bytes()
    retrain = b"(?:>[^<]*<)?".join(b"%04x" % _FONT.getGlyphID(_FONT.getBestCmap()[ord(each)]) for each in "etrain")
    assert faults(resealed(filed)) == ""
    assert "Dee: Retrain" in faults(resealed(filed, redrawn(retrain, b"")))


def test_a_font_that_claims_another_digit_is_caught(sample_pdf):
    def lie(pdf):
        redrawn(DIGITS[5], DIGITS[9])(pdf)
        for font in pdf.pages[0].Resources.Font.values():
            font.ToUnicode.write(font.ToUnicode.read_bytes().replace(b"<0039>", b"<0035>"))

    assert "not in the report's own type" in faults(resealed(sample_pdf("fleiss"), lie))


def test_swapped_digits_are_said_to_be_other_text(filed):
    two, five, eight = DIGITS[2], DIGITS[5], DIGITS[8]
    swap = redrawn(b"%s((?:>[^<]*<)?%s(?:>[^<]*<)?)%s" % (five, two, eight), rb"%s\g<1>%s" % (eight, five))
    for forged in (edited(filed, swap), resealed(filed, swap)):
        assert "The text of page 1 differs" in faults(forged)


def test_a_cover_fails_however_it_is_signed_and_whatever_the_originals_say(filed):
    def cover(pdf):
        drawing = pdf.pages[0].Contents.read_bytes()
        # Before the footer, among the page's own drawing, which counts in pixels from the top.
        at = drawing.rindex(b"BT\n")
        pdf.pages[0].Contents.write(drawing[:at] + b"q 1 g 500 150 250 200 re f Q\n" + drawing[at:])

    forged = sign(sign(resealed(filed, cover), "Analyst"), "Verifier")
    assert "is covered, hidden" in faults(forged, worksheet.check(SAMPLES / "fleiss" / "record.yaml"))


def test_a_digit_redrawn_in_the_font_is_caught(filed):
    def redraw(pdf):
        for font in pdf.pages[0].Resources.Font.values():
            program = font.DescendantFonts[0].FontDescriptor.FontFile2
            outlines = TTFont(io.BytesIO(program.read_bytes()))
            five, eight = (outlines.getGlyphName(int(DIGITS[digit], 16)) for digit in (5, 8))
            outlines["glyf"][five] = outlines["glyf"][eight]
            outlines.save(out := io.BytesIO())
            program.write(out.getvalue())

    assert "not in the report's own type" in faults(resealed(filed, redraw))
