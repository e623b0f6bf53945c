"""The one path from a sheet to a report. A test that takes `visit` runs in a real browser too."""

import io
import re
import zipfile

import pytest
from helpers import COUNTS, SAMPLE_NAMES, SAMPLES, csv, numbered, pages_of, record
from logs import FORMS
from sheets import CATEGORIES, COUNTED, EVENTS, RATINGS, SHOW, TRIALS, WEEK, files_of, result_of
from visit import Visit

import worksheet
from worksheet.common.sources import Source
from worksheet.verify import attachments_of, verify


def test_a_weekly_check_is_a_paste_and_two_clicks_and_no_index_leads(visit):
    page = visit().paste(WEEK)
    assert page.said("title") == "What was recorded?" and "%" not in page.text
    page.press(COUNTED)
    assert [page.cell(name)[1] for name in ("A2", "B1", "C3", "D3")] == [
        "Intervals.", "Observers.", "A score: interval 2, observer Ben.", "Not used.",
    ]  # fmt: skip
    assert "%" not in page.text and "Not used: the column “Notes”" in page.said("result")
    said = page.press(SHOW).said("result")
    assert "Read as: 1 session, scored by Ana and Ben, on 5 intervals." in said
    assert "Total count100.0%10 ÷ 10" in said and "Exact count-per-interval60.0%" in said
    assert not page.tree.find_class("figures")


@pytest.mark.parametrize(
    ("table", "kind", "words"),
    [
        (COUNTS.replace("1,4,0,0", "1,4,,0"), CATEGORIES, "The count is empty"),
        ("Episode,Ana,Ben\n1,0:01:30,0:01:20\n2,0:00:30,0:00:30\n", "How long each", "Total duration91.7%"),
        (WEEK.replace("2\t0\t1", "2\t0\t?"), COUNTED, "not a whole number"),
        ("Episode,Ana,Ben\n1,0:01:30,0:01:20\n2,0:00:30,0:00:30\n", CATEGORIES, "look like durations"),
        ("Time,Observer,Behavior\n3,Ana,Hit\n4,Ben,Hit\n9,Ana,Hit\n", COUNTED, "Is each row an event"),
    ],
)
def test_what_was_recorded_is_never_guessed_and_a_misfit_is_asked_about(table, kind, words):
    page = Visit().paste(table)
    assert len(page.tree.get_element_by_id("kinds")) == 10 and not page.said("result")
    page.press(kind)
    assert words in (page.said("questions") or result_of(page))


def test_what_was_recorded_can_be_changed():
    page = Visit().paste(WEEK).press(TRIALS).press("Change what was recorded").press(COUNTED)
    assert "Total count100.0%" in result_of(page) and "Labels" not in page.text


def test_the_quick_kappa_shows_each_category_and_folds_the_test_and_the_label(visit):
    page = visit().paste(COUNTS).press(CATEGORIES).press(SHOW)
    assert all(words in page.said("result") for words in ("Fleiss' kappa0.528", "68.8%", "Cautions"))
    assert "z = 5.154" in page.said("test") and "moderate" in page.said("test")
    assert page.tree.get_element_by_id("test").get("open") is None and page.text.count("z = ") == 1


def test_a_total_among_the_counts_is_no_category():
    table = csv([["Clip", "Raters", "On", "Off"], [1, 3, 1, 2], [2, 3, 0, 3], [3, 3, 3, 0], [4, 3, 3, 0]])
    page = Visit().paste(table).press(CATEGORIES)
    assert "is the sum of the others" in page.said("questions")
    assert "4 items, 3 ratings each" in result_of(page.press("Leave it out"))


def test_two_observers_get_cohens_kappa_and_a_mark_changes_the_method(visit):
    table = csv(numbered(["Ana", "Ben", "Cy"], ["AAA"] * 3 + ["AAB"] + ["ABB", "ABA", "ABB", "BAA", "BBA", "BBB"]))
    page = visit().paste(table).press(CATEGORIES)
    assert result_of(page).startswith("Fleiss' kappa")
    said = result_of(page.mark("D:D", "Not data"))
    assert "Cohen's kappa0.200" in said and "As Fleiss' kappa, which is 0.167" in said
    assert result_of(page.mark("D:D", "Scores")).startswith("Fleiss' kappa")


@pytest.mark.parametrize("form", FORMS)
def test_every_event_log_reaches_a_pdf(form):
    page = Visit().drop({f"folder/{name}": content for name, content in FORMS[form][1].items()}).press(EVENTS)
    page.type("Interval length", "10").type("Tolerance", "1")
    if "Session length (s)" in page.said("questions"):
        page.type("Session length (s)", "60")
    assert "Time-window25.0%" in result_of(page.update())
    page.fill_in_the_report("Scored-interval").press("Download the PDF")
    assert "Scored-interval" in pages_of(page.file)[0]


def test_stops_come_in_page_order_name_their_category_and_lead_to_their_fields(visit):
    page = visit().paste(RATINGS).press(CATEGORIES).press(SHOW).press("The report")
    wheres = [each.text for each in page.tree.xpath("//*[@class='question']//*[@class='note']")]
    assert wheres[:3] == ["What is observed", "Definition of “A”", "Definition of “B”"]
    assert wheres.index("Sampling period") < wheres.index("Scale")
    assert "missing or empty" in page.press("Go to it").said("questions") and page.said("title") == "What was observed"


def test_a_criterion_can_be_set_as_a_plain_number_and_removed(visit):
    page = visit().paste(WEEK).press(COUNTED).press(SHOW).fill_in_the_report("Exact count")
    said = page.press("About this check").type("At least", "80").press("The report").said("result")
    assert "criterion not met" in said and "at least 80%" in said
    assert "criterion" not in page.press("About this check").type("At least", "").press("The report").said("result")


def test_coverage_that_was_given_shows_on_the_data_screen():
    page = Visit().paste("Session,Ana,Ben\n1,4,5\n2,3,\n3,2,2\n4,6,\n").press(COUNTED).press(SHOW)
    page.press("About this check").tick("Total count")
    page.choose("How many there were", "hold them all").press("Data and result")
    assert "2 of 4 sessions (50.0%)" in page.said("result")


@pytest.mark.parametrize("what_if", [COUNTS.replace("1,4,0,0", "1,2,1,1"), None], ids=["counts", "ratings"])
def test_a_what_if_table_holds_counts_or_ratings(what_if):
    rows = ["AABC", "AAAB", "ABAA", "BBBB", "BBCB", "CBBB", "CCCC", "CACC"]
    page = Visit().paste(COUNTS).press(CATEGORIES).press(SHOW)
    page.paste(what_if or csv(numbered(["Ana", "Ben", "Cy", "Dee"], rows))).press("It is a what-if table")
    assert "Fleiss' kappa0.528" in page.said("result") and "58.3%0.367" in page.said("result")
    pdf = page.fill_in_the_report().press("Download the PDF").file
    assert verify(Source("r.pdf", pdf)).status == "verified"


def test_a_what_if_table_starts_as_a_copy_to_type_in(visit):
    page = visit().paste(COUNTS).press(CATEGORIES).press(SHOW).press("Try a what-if table").edit("B2", "2")
    assert "Fleiss' kappa0.528" in page.said("result") and "2 ratings of item" in page.said("result")
    page.edit("C2", "1\t1")
    assert "Fleiss' kappa0.528" in page.said("result") and "What if58.3%0.367" in page.said("result")


NO_WORDS_OF_THEIRS = re.compile(
    r"\b([Uu]nits?|[Rr]oles?|[Ff]igures?|[Ss]eries|[Dd]ata version|shared text|stop notice|In force"
    r"|[a-z]+_[a-z_]+)\b(?!\.\w)"
)


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_on_every_screen_each_control_has_a_label_and_the_words_are_a_bcbas(name):
    page = Visit().drop(files_of(name)).press(SHOW)
    for step in [each.text for each in page.tree.xpath("//nav[@aria-label='Steps']/button")]:
        tree = page.press(step).tree
        for control in tree.xpath("//input[@type!='hidden'] | //select | //textarea"):
            assert control.label is not None or control.get("aria-label") or control.getparent().tag == "label"
        ids = tree.xpath("//@id")
        assert len(ids) == len(set(ids))
        for own in tree.xpath("//*[@id='grid' or @id='paragraph']"):  # the user's cells, and the report's own words
            own.drop_tree()
        assert not NO_WORDS_OF_THEIRS.findall(page.text)


def test_a_quoted_name_keeps_its_own_words():
    page = Visit().paste(csv(numbered(["Ana", "Ben"], [("a unit", "B"), ("B", "B"), ("a unit", "")]))).press(CATEGORIES)
    assert 'Leave out item "3"' in page.said("questions") and 'The same as "a unit"' in page.text


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_a_record_with_its_tables_gives_its_own_report_and_comes_back_from_the_zip(name, tmp_path):
    before = worksheet.check(SAMPLES / name / "record.yaml")
    page = Visit().drop(files_of(name)).press(SHOW).press("The report")
    assert before.report_id in page.page
    saved = page.press("Save my work").file
    assert Visit().drop({"work.zip": saved}).page == page.page
    zipfile.ZipFile(io.BytesIO(saved)).extractall(tmp_path)
    assert worksheet.check(tmp_path / "record.yaml").report_id == before.report_id


def test_staff_against_a_key_from_the_sheet_alone(visit):
    said = visit().drop(files_of("staff", with_the_record=False)).press(TRIALS).press(SHOW).said("result")
    assert "The lowest accuracy70.0%Ben, October 2026" in said


def test_nothing_that_the_user_must_choose_is_chosen_for_them(visit):
    page = visit().paste(WEEK).press(COUNTED).press(SHOW)
    assert not page.press("About this check").tree.xpath("//input[@checked] | //input[@type='text'][@value!='']")
    assert "Primary index" in page.press("The report").said("questions")


def test_an_answer_does_not_choose_an_index_or_write_a_definition(visit):
    rows = [
        ["Thing", "Interval", "Ana", "Ben"],
        *([name, at, at + 1, 2 * at] for name in ("Hit", "Kick") for at in (1, 2, 3, 4)),
    ]
    page = visit().paste(csv(rows)).press(COUNTED).press("1 session").press(SHOW).press("About this check")
    assert "Hit" in page.text and "Not given" not in page.page and not page.tree.xpath("//input[@checked]")


def test_labels_are_counted_merged_and_marked_as_not_rated(visit):
    table = csv(
        numbered(
            ["Ana", "Ben", "Cy"],
            [
                ("On", "On", "On"),
                ("Off", "Off", "On"),
                ("Off", "Off", "Off"),
                ("Yes", "Yes", "On"),
                ("On", "zz", "Off"),
            ],
        )
    )
    page = visit().paste(table).press(CATEGORIES)
    assert re.search(r"On 6 .* Off 6 .* Yes 2 ", page.text)
    page.choose("What Yes means", 'The same as "On"').choose("What zz means", "Not scored")
    assert "Krippendorff's alpha" in page.press("use Krippendorff's alpha").press(SHOW).said("result")
    assert "On857.1%" in page.said("result")


def test_an_ordered_scale_needs_its_order_confirmed_and_the_result_states_it(visit):
    pairs = [("Low", "Low"), ("High", "High"), ("Mid", "High"), ("Low", "Mid"), ("Mid", "Mid"), ("High", "Mid")]
    page = visit().paste(csv(numbered(["Ana", "Ben"], pairs))).press(CATEGORIES).press(SHOW).tick("In an order")
    assert "Is this its order? Low, High, Mid." in page.said("questions")
    page.press("Move Mid up").press("That is the whole scale").press("Credit falls evenly")
    # By hand: the weighted agreement is 3/4, and that expected by chance 7/12.
    assert "Low < Mid < High" in page.said("result") and "(linear)0.400" in page.said("result")
    assert "Is this its order?" in page.press("Move High up").said("questions")


def test_an_unused_point_of_a_scale_is_offered(visit):
    page = (
        visit()
        .paste(csv(numbered(["Ana", "Ben"], ["11", "22", "24", "45", "55", "12", "44"])))
        .press(CATEGORIES)
        .press(SHOW)
    )
    page.tick("In an order").press("Add 3, which nobody used").press("That is the whole scale").press("Credit falls")
    assert "1 < 2 < 3 < 4 < 5" in page.said("result")


def test_removing_what_was_just_emptied_spares_its_neighbour():
    page = (
        Visit().paste(RATINGS).press(CATEGORIES).press("Add an exclusion").type("Item", "1").press("Add an exclusion")
    )
    first, second = page.tree.xpath("//*[@class='entry']//input")
    first.value, second.value = "", "2"
    assert [each.value for each in page.press("Remove exclusion 1").tree.xpath("//*[@class='entry']//input")] == ["2"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("empty.csv", b"", "The table is empty"), ("a.zip", b"PK", "is damaged"),
        ("a.pdf", b"%PDF", "cannot be opened"),
        ("a.json", b"{}", "no session file"), ("a.yaml", b"a: b: c", "cannot be read"),
        ("a.yaml", record(based_on="../clinic.yaml"), "takes shared text from clinic.yaml"),
    ],
)  # fmt: skip
def test_a_file_that_cannot_be_used_gets_a_message_and_loses_nothing(name, content, words):
    page = Visit().paste(WEEK).press(COUNTED).press(SHOW).drop({name: content})
    assert words in page.text and "100.0%" in page.said("result")


def test_a_record_opens_with_its_shared_files_and_keeps_an_unknown_key_in_the_notes():
    files = {
        path.name: path.read_bytes()
        for path in [*(SAMPLES / "clinic").glob("*.yaml"), *(SAMPLES / "clinic/client-a").iterdir()]
    }
    files["record.yaml"] += b"room: Blue\n"
    page = Visit().drop(files).press(SHOW)
    assert 'room: "Blue"' in page.press("About this check").control("Notes").value
    assert worksheet.check(SAMPLES / "clinic/client-a/record.yaml").report_id in page.press("The report").page


def test_trial_codes_can_be_merged_and_the_report_holds_the_full_code():
    table = "Trial,Ana,Ben\n1,Right,Right\n2,Yes,Right\n3,Wrong,Wrong\n4,Yes,Yes\n5,Wrong,Right\n"
    page = Visit().paste(table).press(TRIALS).press(SHOW)
    assert "IOA60.0%" in page.said("result")
    assert "IOA80.0%" in result_of(page.choose("What Yes means", 'The same as "Right"'))
    pdf = page.fill_in_the_report("Trial-by-trial").press("Download the PDF").file
    assert b"2,Right,Right" in attachments_of(pdf)["data.csv"]
    assert "1 verified" in Visit("/verify").drop({"r.pdf": pdf}).said("verified")
    assert "IOA60.0%" in page.press("Data and result").choose("What Yes means", "A code").said("result")


def test_the_guides_four_files_from_the_sheets_alone(visit):
    page = visit().drop(files_of("observer_files", with_the_record=False)).press(CATEGORIES)
    for words in ('It means "Engaged"', 'It means "Off-task"', 'It means "Disruptive"', "Leave out item"):
        page.press(words)
    assert "0.561" in page.press(SHOW).said("result")


def test_a_session_with_two_totals_of_zero_is_not_left_out_unsaid():
    page = Visit().paste("Session,Ana,Ben\n1,4,5\n2,0,0\n3,2,2\n").press(COUNTED)
    assert "90.0% [93.3%]" in result_of(page) and "In brackets, they count" in page.said("result")
    assert "93.3%" in page.type("Two totals of zero are", "agreement").update().said("result")
    assert len(page.press("About this check").tree.xpath("//input[contains(@name, 'primary_index')]")) == 1


def test_scores_of_another_kind_lead_back_to_what_was_recorded():
    page = Visit().paste("Episode,Ana,Ben\n1,1:30,1:20\n2,0:30,0:35\n3,2:00,2:00\n").press(COUNTED)
    assert "Total duration97.9%" in result_of(page.press("Choose again what was recorded").press("How long each"))


def test_a_pdf_on_the_first_screen_offers_to_be_verified_and_then_a_fresh_copy(visit, sample_pdf):
    page = visit().drop({"r.pdf": sample_pdf("study")}).press("Verify this report")
    assert "Verified: Functional analysis of aggression" in page.said("verified")
    assert "October 5 to 9, 2026" in page.said("verified") and "Self-injury: 92.5% ✓ Met*" in page.said("verified")
    assert verify(Source("r.pdf", page.press("Download a fresh copy").file)).status == "verified"


def test_a_folder_of_reports_has_its_failures_on_top_and_no_file_of_a_macs(sample_pdf):
    files = {"all/a.pdf": sample_pdf("weekly"), "all/._a.pdf": b"note", "all/b.pdf": b"damaged"}
    said = Visit("/verify").drop(files).said("verified")
    assert "2 files checked" in said and said.index("all/b.pdf") < said.index("all/a.pdf")


@pytest.mark.parametrize("compared_with", ["Supervisors", "Ana, an answer key"])
def test_whom_everyone_was_compared_with_has_no_part_in_a_kappa(compared_with):
    page = Visit().paste(RATINGS).press(TRIALS).choose("Everyone is compared with", compared_with)
    page.press("Change what was recorded").press(CATEGORIES)
    assert result_of(page) == result_of(Visit().paste(RATINGS).press(CATEGORIES))
