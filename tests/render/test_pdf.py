import functools
import io
import json
import re
import subprocess

import pikepdf
import pypdfium2
import pytest
from awkward import AWKWARD, LONG_LABELS
from helpers import SAMPLE_NAMES, SAMPLES, csv, numbered, pages_of, record, run
from signing import sign

import worksheet
from worksheet.common.sources import Source
from worksheet.pipeline.as_filed import as_filed
from worksheet.render import documents, html, pdf
from worksheet.verify import attachments_of, verify
from worksheet.version import VERSION


@functools.cache
def awkward_pdf(name):
    return documents.report_pdf(AWKWARD[name]())


def test_the_sample_shows_its_figures_and_no_test_or_label(sample_pdf):
    pages = pages_of(sample_pdf("fleiss"))
    for words in ("0.6875000000", "0.3378906250", "0.5280235988", "0.7285156250", "-0.1510791367", "criterion not met"):
        assert words in pages[0]
    text = " ".join(pages)
    assert "(11/16 − 173/512) ÷ (1 − 173/512) = 179/339 = 0.5280235988" in text
    assert not re.search("moderate|Landis|Two-sided", text)


def test_a_test_and_a_label_appear_when_asked_for():
    text = " ".join(pages_of(awkward_pdf("long-fleiss")))
    assert re.search("this kappa is (fair|moderate)", text)
    assert "Two-sided p" in text


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_every_page_is_identified_and_the_attachments_run_by_themselves(name, sample_pdf):
    made, pages = worksheet.check(SAMPLES / name / "record.yaml"), pages_of(sample_pdf(name))
    for number, page in enumerate(pages, 1):
        assert all(words in page for words in (made.report_id, VERSION, f"page {number} of {len(pages)}"))
    files = attachments_of(sample_pdf(name))
    assert run(files["record.yaml"], files=files).report_id == made.report_id
    assert json.loads(files["result.json"]) == json.loads(as_filed(made).to_json())
    assert sorted(name for name in files if "scenario" not in name) == [
        "data.csv",
        "pages.seal",
        "record.yaml",
        "result.json",
    ]


def test_page_one_names_the_observer_who_differs(sample_pdf):
    assert "Aide D differs most" in pages_of(sample_pdf("observer_files"))[0]


def test_a_negative_kappa_beside_high_agreement_is_explained_on_page_one():
    assert "Kappa is negative although agreement is 93.3%" in pages_of(awkward_pdf("paradox"))[0]


def test_rounding_never_contradicts_the_criterion():
    page = html.report_html(run(record(criterion={"measure": "observed_agreement", "at_least": "68.76%"})))
    assert "Observed agreement is 68.75%; the criterion is at least 68.76%" in page


def test_grouped_rows_keep_every_unit():
    text = " ".join(pages_of(awkward_pdf("many-units")))
    assert set(map(str, range(1, 601))) <= set(re.findall(r"\d+", text))
    assert len(pages_of(awkward_pdf("many-units"))) < 9


def test_long_labels_appear_in_full():
    text = "".join(pages_of(awkward_pdf("long-fleiss"))).replace(" ", "")
    assert all(label.replace(" ", "") in text for label in LONG_LABELS)


def character_boxes(page):
    text = page.get_textpage()
    for index in range(text.count_chars()):
        if chr(pypdfium2.raw.FPDFText_GetUnicode(text, index)).isalnum():
            yield text.get_charbox(index)


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_report_stays_on_the_page_does_not_overprint_and_verifies(name):
    content = awkward_pdf(name)
    assert "Signature and date" in pages_of(content)[0]
    with pypdfium2.PdfDocument(content) as document:
        for number, page in enumerate(document, 1):
            boxes = sorted(character_boxes(page))
            assert boxes[0][0] > 40 and max(box[2] for box in boxes) < page.get_width() - 40, f"page {number}"
            for at, (_, bottom, right, top) in enumerate(boxes):
                for other in boxes[at + 1 : at + 40]:
                    overlap = min(right, other[2]) - other[0] > 1.5 and min(top, other[3]) - max(bottom, other[1]) > 2
                    assert not overlap or name == "scripts", f"page {number}, at {other}"
    assert [
        each.message for each in verify(Source(name, content)).findings if each.outcome in ("differs", "unconfirmed")
    ] == []


def test_markup_stays_text():
    label = '<img src="file:///nowhere.png"></text></svg>'
    made = run(
        record(labels=[label, "B"], title=label, ratings_per_unit=2), csv(numbered([label, "B"], ["20", "11"]), "\t")
    )
    assert "<img" not in html.report_html(made)
    assert label in pages_of(documents.report_pdf(made))[0]


def test_the_renderer_fetches_nothing_else(tmp_path):
    (tmp_path / "style.css").write_text("p { color: red }")
    with pytest.raises(BaseException, match="Refused to fetch"):
        pdf.lay_out(f'<link rel="stylesheet" href="{(tmp_path / "style.css").as_uri()}"><p>x')


def test_a_character_that_no_font_has_is_named():
    made = run(record(title="Probe \U0010fffd"))
    with pytest.raises(pdf.Unprintable, match="U\\+10FFFD"):
        documents.report_pdf(made)
    assert "[U+10FFFD]" in pages_of(documents.notice_pdf(run(record(title="Probe \U0010fffd"), "")))[0]


def test_charts_have_text_alternatives_and_fonts_are_embedded(sample_pdf):
    with pikepdf.open(io.BytesIO(sample_pdf("fleiss"))) as document:
        objects = [each for each in document.objects if isinstance(each, pikepdf.Dictionary)]
        alternatives = [str(each.Alt) for each in objects if each.get("/S") == "/Figure"]
        fonts = [each for each in objects if each.get("/Type") == "/FontDescriptor"]
        assert len(alternatives) == 3
        assert any("Follows, 34.4%" in text for text in alternatives)
        assert len(fonts) == 2 and all("/FontFile2" in font for font in fonts)


@pytest.mark.parametrize("flavour", ["3a", "ua1"])
def test_every_kind_of_document_passes_verapdf(flavour, program, sample_pdf, tmp_path):
    verapdf = program("verapdf")
    made = {name: sample_pdf(name) for name in SAMPLE_NAMES}
    made |= {name: awkward_pdf(name) for name in ("long-fleiss", "many-units", "many-sessions")}
    made |= {"notice": documents.notice_pdf(run(table="")), "blank": documents.blank_pdf(run(), 30)}
    made["signed"] = sign(sample_pdf("fleiss"), "Analyst")
    for name, content in made.items():
        (tmp_path / f"{name}.pdf").write_bytes(content)
    done = subprocess.run([verapdf, "--format", "text", "-v", "-f", flavour, tmp_path], capture_output=True, text=True)
    assert done.stdout.count("PASS ") == len(made), done.stdout
