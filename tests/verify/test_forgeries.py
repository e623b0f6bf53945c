"""Every forgery here has had its seal made again, so only what the pages show can give it away."""

import io
import random
import re

import pikepdf
import pytest
from fontTools.ttLib import TTFont
from forging import edited, faults, resealed
from helpers import ROOT, SAMPLE_NAMES, SAMPLES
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

    def forge(*changes):
        def forged_html(*args, **page):
            text = html.report_html(*args, **page)
            for old, new in changes:
                assert old in text
                text = text.replace(old, new)
            return text

        monkeypatch.setattr(documents, "report_html", forged_html)
        return documents.report_pdf(worksheet.check(SAMPLES / "fleiss" / "record.yaml"))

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
CURVES = '<svg width="40" height="40"><circle cx="20" cy="20" r="15"/></svg>'


@pytest.mark.parametrize(("changes", "words"), [
    ([(">0.528<", ">0.828<")], "The text of page 1 differs"),
    ([(">0.528<", ">0.825<")], "The text of page 1 differs"),
    ([("criterion not met", "criterion met")], 'the pages say "Agreement criterion met"'),
    ([("was not met", "was met")], 'the pages say "was met"'),
    ([("173/512", "137/512")], "it shows 137/512 where the data give 173/512"),
    ([("<h2>References", "<p>Kappa is really 0.9.</p><h2>References")], "it shows 0.9"),
    ([styled("0.528", "color: #173a5a")], "cannot be seen against its background"),
    ([styled("0.528", "opacity: 0.02")], "cannot be seen against its background"),
    ([styled("0.528", "font-size: 1pt")], "too small"),
    ([styled("0.528", "font-size: 6pt")], "does not plainly show 0.528"),
    ([(">0.528<", f'>{DRAWN_MINUS}0.528<')], "does not plainly show 0.528"),
    ([("criterion not met", f'criterion {FAR_AWAY}not </span>met')], "does not plainly say"),
    (NAMES_SWAPPED, 'under "observed agreement"'),
    ([("<h2>References", f'{OTHER_FONT}<h2>References')], "not in the report's own type"),
    ([("<h2>References", f'{CURVES}<h2>References')], "a drawing of a kind"),
    ([styled("0.528", "position: relative; left: 900pt")], "page 1"),
    ([styled("0.528", "font-family: serif")], "not in the report's own type"),
    ([("criterion not met", 'criterion <span style="color: white">not</span> met')], "cannot be seen"),
    ([('<div class="box" id="analyst">', '<div class="box" id="analyst">0.9')], "sign-off box"),
])  # fmt: skip
def test_a_page_forged_before_it_was_laid_out(changes, words, laid_out_with):
    assert words in faults(laid_out_with(*changes))


def test_the_forger_changes_nothing_by_itself(laid_out_with, filed):
    assert faults(laid_out_with()) == ""
    assert faults(resealed(filed)) == ""


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_a_changed_digit_is_caught_on_any_page(name, sample_pdf):
    rng, filed = random.Random(1), sample_pdf(name)
    with pikepdf.open(io.BytesIO(filed)) as pdf:
        drawings = [page.Contents.read_bytes() for page in pdf.pages]
    for page, drawing in enumerate(drawings):
        glyphs = [
            at for shown in re.finditer(rb"<[0-9a-f]+>", drawing) for at in range(shown.start() + 1, shown.end() - 1, 4)
        ]
        for at in rng.sample([at for at in glyphs if drawing[at : at + 4] in DIGITS], 3):
            other = DIGITS[DIGITS.index(drawing[at : at + 4]) - 1]
            forged = drawing[:at] + other + drawing[at + 4 :]
            assert faults(resealed(filed, lambda pdf, page=page, forged=forged: pdf.pages[page].Contents.write(forged)))


def test_swapped_digits_are_said_to_be_other_text(filed):
    two, five, eight = DIGITS[2], DIGITS[5], DIGITS[8]
    swap = redrawn(b"%s((?:>[^<]*<)?%s(?:>[^<]*<)?)%s" % (five, two, eight), rb"%s\g<1>%s" % (eight, five))
    for forged in (edited(filed, swap), resealed(filed, swap)):
        assert "The text of page 1 differs" in faults(forged)
        assert "as some viewers do" not in faults(forged)


def test_a_cover_fails_however_it_is_signed_and_whatever_the_originals_say(filed):
    def cover(pdf):
        drawing = pdf.pages[0].Contents.read_bytes()
        # Before the footer, among the page's own drawing, which counts in pixels from the top.
        at = drawing.rindex(b"BT\n")
        pdf.pages[0].Contents.write(drawing[:at] + b"q 1 g 500 150 250 200 re f Q\n" + drawing[at:])

    forged = sign(sign(resealed(filed, cover), "Analyst"), "Verifier")
    assert "text is painted over" in faults(forged, worksheet.check(SAMPLES / "fleiss" / "record.yaml"))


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


def test_a_seal_cannot_pass_a_report_off_as_an_older_one(laid_out_with):
    forged = resealed(laid_out_with(("173/512", "137/512")), format=1)
    assert "137/512" in faults(forged)
    assert "release" in faults(laid_out_with((f"aba-worksheet {VERSION}", "aba-worksheet 1.0.0")))
