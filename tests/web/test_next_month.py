"""Starting from an earlier report, or from its saved answers."""

import pytest
from helpers import SAMPLES, csv, pages_of
from sheets import CATEGORIES, COUNTED, EVENTS, SHOW, TRIALS, WEEK, WORKBOOKS, result_of
from visit import Visit

from worksheet.common.sources import Source
from worksheet.verify import attachments_of, verify


@pytest.fixture(scope="module")
def october():
    sheet = [["Interval", "Ana", "Devon"], [1, 2, 2], [2, 0, 1], [3, 3, 3], [4, 9, 9], [5, 4, 4]]
    page = Visit().drop({"ioa.xlsx": WORKBOOKS["october"]}).press(COUNTED).press(SHOW).fill_in_the_report("Exact count")
    return sheet, page.press("Download the PDF").file, page.press("Save my answers").file


def test_last_months_pdf_never_files_last_months_tab(visit, october):
    page = visit().drop({"october.pdf": october[1]}).drop({"ioa.xlsx": WORKBOOKS["november"]})
    assert "as in october.pdf" in page.tree.get_element_by_id("kinds")[0].text_content()
    assert 'New: "Priya"' in page.press(COUNTED).said("questions")
    page.press("November").press("Leave this sheet out")
    assert "the very data that the earlier report holds" in page.said("questions")
    page.press("Take back").press("October").press("Leave this sheet out")
    assert 'New: "Priya". No longer here: "Devon".' in page.said("questions")
    said = result_of(page.press("That is right"))
    assert "40.0%" in said and "Priya" in said and "Devon" not in said
    assert "carried over" in page.press("About this check").text
    assert not page.press("About this check").control("Title").value
    reopened = visit().drop({"work.zip": page.press("Save my work").file})
    assert "has not been gone over" in reopened.press("The report").said("questions")
    assert not reopened.press("About this check").tree.xpath("//input[@checked][contains(@name, 'design')]")


def test_a_pdf_with_its_own_data_is_the_same_report_until_a_correction_is_added(visit, october):
    sheet, pdf, _ = october
    page = visit().drop({"october.pdf": pdf}).press("Correct that same report").press(SHOW).press("The report")
    assert attachments_of(page.press("Download the PDF").file)["data.csv"] == attachments_of(pdf)["data.csv"]
    assert "60.0%" in result_of(page.drop({"fixed.csv": csv([*sheet[:-1], [5, 4, 3]])}).press("It replaces"))


@pytest.mark.parametrize("text_comes_first", [True, False])
def test_with_saved_answers_a_repeat_report_needs_no_typing(visit, october, text_comes_first):
    text, page = {"shared-text.yaml": october[2] + b"case_code: C-014\n"}, visit()
    page.drop(text).paste(WEEK) if text_comes_first else page.paste(WEEK).drop(text)
    assert "as in shared-text.yaml" in page.button(COUNTED).text_content()
    page.press(COUNTED).press(SHOW).press("The report")
    asked = [each.text for each in page.tree.xpath("//*[@class='question']//*[@class='note']")]
    assert [
        each for each in asked if not each.startswith(("About this check", "Observers worked", "Ratings are"))
    ] == []
    assert page.press("About this check").control("Case code").value == "C-014"


def test_the_saved_answers_hold_the_case_code():
    page = Visit().paste(WEEK).press(COUNTED).press(SHOW).fill_in_the_report("Total count").press("About this check")
    assert b"case_code: C-9" in page.type("Case code", "C-9").press("The report").press("Save my answers").file


def test_last_months_order_and_key_are_asked_about(visit, sample_pdf):
    page = visit().drop({"last.pdf": sample_pdf("cohen")}).paste((SAMPLES / "cohen" / "ratings.csv").read_text())
    assert "had an order in the earlier report" in page.press(CATEGORIES).said("questions")
    table = "Trial,Jo,Kim,Dana\n1,Error,Error,Error\n2,Prompted,Error,Prompted\n3,Independent,Independent,Error\n"
    page = visit().drop({"last.pdf": sample_pdf("staff")}).paste(table).press(TRIALS)
    assert 'this was "Key". Is it for these too?' in page.said("questions")


def log(*events):
    rows = ([who, name, time + late] for who, late in (("Ana", 0), ("Ben", 1)) for name, time in events)
    return csv([["Observer", "Behavior", "Time"], *rows])


@pytest.fixture(scope="module")
def last_log():
    page = Visit().paste(log(("Hitting", 3), ("Biting", 15), ("Hitting", 31))).press(EVENTS)
    page.type("Interval length", "10").type("Session length", "60").update().press(SHOW).press("About this check")
    for control, text in zip(page.tree.xpath("//fieldset//textarea"), ("A hand strikes", "Teeth close"), strict=True):
        page.write(control, text)
    return page.press("Data and result").fill_in_the_report("Total count").press("Download the PDF").file


def test_the_new_data_decide_the_behaviors_and_each_change_is_asked_about(visit, last_log):
    page = (
        visit()
        .drop({"last.pdf": last_log})
        .paste(log(("Kicking", 5), ("Hiting", 12), ("Spitting", 20), ("Hitting", 41)))
    )
    asked = page.press(EVENTS).said("questions")
    assert all(f'"{name}" is new' in asked for name in ("Kicking", "Hiting", "Spitting"))
    assert "Session length (s)For the earlier data this was 60" in asked
    page.press('"Kicking" is a behavior').press('Leave "Spitting" out').press('It is "Hitting"')
    assert '"Biting" was there before' in page.said("questions")
    page.press("is no longer used").press("Yes, it is 10").press("Yes, it is 60")
    said = result_of(page)
    assert "for Kicking and Hitting" in said and "Hitting. Responses: 2 by Ana" in said
    definitions = [each.value.strip() for each in page.press("About this check").tree.xpath("//fieldset//textarea")]
    assert definitions == ["", "A hand strikes"]
    pdf = page.press("Data and result").fill_in_the_report("Total count").press("Download the PDF").file
    assert "Left out of this report: Spitting" in pages_of(pdf)[0] and "Nothing was excluded" not in " ".join(
        pages_of(pdf)
    )
    assert verify(Source("r.pdf", pdf)).status == "verified"


def test_a_behavior_that_never_occurred_can_stay(last_log):
    page = Visit().drop({"last.pdf": last_log}).paste(log(("Hitting", 5))).press(EVENTS).press("never occurred")
    assert "Biting. Responses: 0 by Ana" in result_of(page.press("Yes, it is 10").press("Yes, it is 60"))


def test_a_carried_length_that_does_not_hold_has_to_be_typed(last_log):
    page = Visit().drop({"last.pdf": last_log}).paste(log(("Hitting", 5), ("Biting", 9))).press(EVENTS)
    page.press("Yes, it is 10").press("No, it is not")
    assert "Events need a “Session length (s)”" in page.said("questions")


def test_scores_that_name_no_behavior_get_no_ones_definition_unasked(last_log):
    page = Visit().drop({"last.pdf": last_log}).paste(WEEK).press(COUNTED)
    page.press('They are of "Biting"').press(SHOW).press("About this check")
    assert page.control("Operational definition").value.strip() == "Teeth close"


def test_any_behavior_can_be_left_out_and_taken_in_again():
    page = (
        Visit()
        .paste("Interval,Hits Ana,Hits Ben,Bites Ana,Bites Ben\n1,2,2,0,1\n2,3,2,1,1\n3,0,0,4,4\n")
        .press(COUNTED)
    )
    assert "Bites" not in result_of(page.choose("Bites", "Leave it out")) and "4 ÷ 5" in page.said("result")
    assert "for Hits and Bites" in result_of(page.press("Take back"))


def test_that_last_months_ratings_were_a_sample_is_not_carried():
    table = csv([["Clip", "Ana", "Ben"], *([at, "AB"[at % 2], "ABB"[at % 3] * (at > 2)] for at in range(1, 13))])
    shared = {"shared.yaml": "analyst: Case BCBA\nreliability_sample: yes\n"}
    alone, carried = (Visit().drop({**more, "clips.csv": table}).press(CATEGORIES) for more in ({}, shared))
    assert alone.said("questions") == carried.said("questions") != ""
