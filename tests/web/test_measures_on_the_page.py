"""The measures that a BCBA takes, from a paste to the report."""

import pytest
import yaml
from helpers import csv, pages_of
from sheets import CATEGORIES, COUNTED, SHOW, TRIALS, WEEK, one_session, result_of
from visit import Visit

from worksheet.verify import attachments_of


def test_a_note_needs_three_texts_an_index_and_two_answers():
    page = Visit().paste(WEEK).press(COUNTED).press(SHOW).press("Make it a report")
    page.type("The behavior", "Requests").type("Operational definition", "A word").type("Analyst", "A. B.")
    page.tick("Exact count").tick("Yes").press("Next").press("Download the PDF")
    (text,) = pages_of(page.file)
    assert "3 ÷ 5 = 60.0%" in text


def test_no_opportunity_is_one_press_and_can_be_taken_back():
    pairs = [("Y", "Y")] * 6 + [("Y", "N"), ("N", "N"), ("N/A", "N/A"), ("N/A", "Y")]
    page = Visit().paste(one_session(*pairs)).press(TRIALS).press("no opportunity")
    assert "77.8%" in result_of(page)
    assert "coded “Y”: 87.5% by Ana, and 77.8% by Ben" in page.said("result")
    pdf = page.fill_in_the_report().press("Download the PDF").file
    assert "75.0%" in result_of(Visit().drop({"r.pdf": pdf}).drop({"next.csv": one_session(*pairs[1:])}).press(TRIALS))
    assert "N/A" in page.press("Data and result").press("Take back").said("questions")


def test_no_code_is_graphed_until_one_is_plain_or_chosen():
    page = (
        Visit().paste(one_session(*[("Gesture", "Gesture"), ("Sign", "Gesture"), ("Sign", "Sign")] * 2)).press(TRIALS)
    )
    assert "coded" not in result_of(page)
    assert "coded “Sign”: 66.7% by Ana" in result_of(page.choose("The code that you graph", "Sign"))


def test_ratings_agree_within_a_tolerance_that_counts_points_which_nobody_used():
    page = Visit().paste(one_session((1, 1), (2, 4), (4, 5), (5, 5), (1, 2), (2, 2))).press("Ratings on a scale")
    assert "Within-tolerance 83.3%" in " ".join(page.type("Tolerance", "1").update().press(SHOW).text.split())


def test_a_scale_of_words_is_confirmed_whole_and_takes_a_point_that_nobody_used():
    page = Visit().paste(one_session(*[("Never", "Rarely"), ("Rarely", "Often"), ("Often", "Often")] * 2))
    assert "Never, Rarely, Often." in page.press("Ratings on a scale").said("questions")
    page.type("A point of the scale", "Sometimes").type("Tolerance", "1").update()
    assert "Never, Rarely, Sometimes, Often." in page.said("questions")
    assert "Within-tolerance66.7%" in result_of(page.press("That is the whole scale"))


def test_latencies_have_their_own_index():
    page = Visit().paste(one_session((4, 5), (10, 10), (3, 6))).press("Latencies")
    assert "Mean latency-per-response IOA is 76.7%" in result_of(page)


def test_a_second_coders_sample_is_one_press():
    pairs = [("A", "A"), ("B", ""), ("B", "B"), ("A", "B"), ("A", ""), ("B", "B"), ("A", "A"), ("B", "")]
    sheet = csv([["Clip", "Ana", "Ben"], *([at, *pair] for at, pair in enumerate(pairs, 1))])
    said = result_of(Visit().paste(sheet).press(CATEGORIES).press("planned sample"))
    assert "0.615" in said
    assert "5 of 8 items (62.5%)" in said


def test_a_column_can_be_marked_as_the_conditions():
    rows = [[at, "FA", name, 4, 3] for at, name in enumerate(["Play", "Demand", "Play", "Demand"], 1)]
    page = Visit().paste(csv([["Session", "Phase", "Setup", "Ana", "Ben"], *rows])).press(COUNTED)
    page.mark("C:C", "Conditions").press(SHOW).fill_in_the_report("Total count").press("Download the PDF")
    assert "Condition Mean IOA Range Sessions checked Play 75.0%" in " ".join(pages_of(page.file))


@pytest.mark.parametrize(("choice", "stored"), [("Not known", None), ("data hold them all", "from_data")])
def test_coverage_is_filed_as_it_was_chosen(choice, stored):
    sheet = csv([["Session", "Ana", "Ben"], [1, 4, 3], [2, 5, ""], [3, 6, 6]])
    page = Visit().paste(sheet).press(COUNTED)
    page = page.press("No second observer") if page.said("questions") else page
    page.press(SHOW).press("Make it a report").choose("How many there were", "I will give")
    page.choose("How many there were", choice).press("Data and result").fill_in_the_report("Total count")
    pdf = page.press("Download the PDF").file
    assert yaml.safe_load(attachments_of(pdf)["record.yaml"]).get("sessions_conducted") == stored
    assert ("2 of 3 sessions (66.7%)" in pages_of(pdf)[0]) == bool(stored)
