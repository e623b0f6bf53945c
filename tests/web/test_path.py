"""The one path from a sheet to a report. A test that takes `visit` runs in a real browser too."""

import io
import re
import zipfile
from pathlib import Path

import pytest
from helpers import COUNTS, SAMPLE_NAMES, SAMPLES, csv, numbered, pages_of, record
from logs import FORMS
from visit import Visit

import worksheet
from worksheet.verify import attachments_of

WEEK = 'Interval\tAna\tBen\tNotes\r\n1\t2\t2\t\r\n2\t0\t1\t"late,\nsorry"\r\n3\t3\t3\t\r\n4\t1\t0\t\r\n5\t4\t4\t\r\n'
RATINGS = csv(numbered(["Ana", "Ben"], ["AA"] * 4 + ["AB"] * 3 + ["BA"] + ["BB"] * 2))
WORKBOOKS = {path.stem: path.read_bytes() for path in (Path(__file__).parent / "workbooks").glob("*.xlsx")}
SHOW = "Yes, show the figure"
COUNTED, TRIALS = "How often", "A trial's code"


def files_of(name, *, with_the_record=True):
    return {p.name: p.read_bytes() for p in (SAMPLES / name).iterdir() if with_the_record or p.suffix != ".yaml"}


def one_session(*pairs):
    return csv([["Interval", "Ana", "Ben"], *([at, *pair] for at, pair in enumerate(pairs, 1))])


def test_a_weekly_check_is_a_paste_and_two_clicks_and_no_index_leads(visit):
    page = visit().paste(WEEK)
    assert [page.chosen(f"Role of {name}") for name in ("Interval", "Ana", "Notes")] == [
        "Interval or trial ids", "Scores", "Left out",
    ]  # fmt: skip
    assert "%" not in page.text
    said = page.press(COUNTED).press(SHOW).said("result")
    assert "Read as: 1 session, scored by Ana and Ben, on 5 intervals." in said
    assert "Total count100.0%10 ÷ 10" in said and "Exact count-per-interval60.0%" in said
    assert not page.tree.find_class("figures")


def test_the_quick_kappa_shows_each_category_the_test_and_the_label(visit):
    said = visit().paste(COUNTS).press(SHOW).said("result")
    assert all(
        words in said for words in ("Fleiss' kappa0.528", "68.8%", "z = 5.154", "moderate", "Cautions", "cells A1:D9")
    )


def test_two_observers_get_cohens_kappa_and_a_change_of_role_changes_the_method(visit):
    table = csv(numbered(["Ana", "Ben", "Cy"], ["AAA"] * 3 + ["AAB"] + ["ABB", "ABA", "ABB", "BAA", "BBA", "BBB"]))
    page = visit().paste(table).press(SHOW)
    assert page.said("result").startswith("Fleiss' kappa")
    said = page.choose("Role of Cy", "Left out").said("result")
    assert (
        said.startswith("Cohen's kappa") and "Cohen's kappa0.200" in said and "As Fleiss' kappa, which is 0.167" in said
    )
    assert page.choose("Role of Cy", "Scores").said("result").startswith("Fleiss' kappa")


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_a_record_with_its_tables_gives_its_own_report_and_comes_back_from_the_zip(name, tmp_path):
    before = worksheet.check(SAMPLES / name / "record.yaml")
    page = Visit().drop(files_of(name)).press(SHOW).press("The report")
    assert before.report_id in page.page
    saved = page.press("Save my work").file
    assert Visit().drop({"work.zip": saved}).page == page.page
    zipfile.ZipFile(io.BytesIO(saved)).extractall(tmp_path)
    assert worksheet.check(tmp_path / "record.yaml").report_id == before.report_id


@pytest.mark.parametrize("form", FORMS)
def test_every_event_log_reaches_a_pdf(form):
    page = Visit().drop({f"folder/{name}": content for name, content in FORMS[form][1].items()})
    page.type("Interval length", "10").type("Tolerance", "1")
    if "Session length (s)" in page.said("questions"):
        page.type("Session length (s)", "60")
    assert "Time-window25.0%" in page.update().press(SHOW).said("result")
    page.fill_in_the_report("Scored-interval").press("Download the PDF")
    assert "Scored-interval" in pages_of(page.file)[0]


def test_staff_against_a_key_from_the_sheet_alone(visit):
    said = visit().drop(files_of("staff", with_the_record=False)).press(TRIALS).press(SHOW).said("result")
    assert "The lowest accuracy70.0%Ben, October 2026" in said


def test_nothing_that_the_user_must_choose_is_chosen_for_them(visit):
    page = visit().paste(WEEK).press(COUNTED).press(SHOW)
    for step in ("What was observed", "The design", "The decision"):
        assert not page.press(step).tree.xpath("//input[@checked] | //input[@type='text'][@value!='']")
    assert "Primary index" in page.press("The report").said("questions")


def test_an_answer_does_not_choose_an_index_or_write_a_definition(visit):
    rows = [
        ["Thing", "Interval", "Ana", "Ben"],
        *([name, at, at + 1, 2 * at] for name in ("Hit", "Kick") for at in (1, 2, 3, 4)),
    ]
    page = visit().paste(csv(rows)).press(COUNTED).press("1 session").press(SHOW).press("What was observed")
    assert "Hit" in page.text and "Not given" not in page.page and not page.tree.xpath("//input[@checked]")


def test_stops_come_in_page_order_and_lead_to_their_fields(visit):
    page = visit().paste(RATINGS).press(SHOW).press("The report")
    wheres = [each.text for each in page.tree.xpath("//*[@class='question']//*[@class='note']")]
    assert wheres[:2] == ["What is observed", "Definition"] and wheres.index("Sampling period") < wheres.index("Scale")
    assert "missing or empty" in page.press("Go to it").said("questions") and page.said("title") == "What was observed"


def test_a_criterion_can_be_set_and_removed(visit):
    page = visit().paste(WEEK).press(COUNTED).press(SHOW).fill_in_the_report("Exact count")
    assert "Criterion not met" in page.press("The decision").type("At least", "80%").press("The report").said("result")
    assert "Criterion" not in page.press("The decision").type("At least", "").press("The report").said("result")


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
    page = visit().paste(table)
    assert re.search(r"On 6 .* Off 6 .* Yes 2 ", page.text)
    page.choose("What Yes means", 'The same as "On"').choose("What zz means", "Not rated")
    assert "Krippendorff's alpha" in page.press("use Krippendorff's alpha").press(SHOW).said("result")
    assert "On857.1%" in page.said("result")


def test_an_ordered_scale_needs_its_order_confirmed_and_the_result_states_it(visit):
    pairs = [("Low", "Low"), ("High", "High"), ("Mid", "High"), ("Low", "Mid"), ("Mid", "Mid"), ("High", "Mid")]
    page = visit().paste(csv(numbered(["Ana", "Ben"], pairs))).press(SHOW).tick("In an order")
    assert "Is this its order? Low, High, Mid." in page.said("questions")
    page.press("Move Mid up").press("That is the whole scale").press("Credit falls evenly")
    # By hand: the weighted agreement is 3/4, and that expected by chance 7/12.
    assert "Low < Mid < High" in page.said("result") and "(linear)0.400" in page.said("result")
    assert "Is this its order?" in page.press("Move High up").said("questions")


def test_an_unused_point_of_a_scale_is_offered(visit):
    page = visit().paste(csv(numbered(["Ana", "Ben"], ["11", "22", "24", "45", "55", "12", "44"]))).press(SHOW)
    page.tick("In an order").press("Add 3, which nobody used").press("That is the whole scale").press("Credit falls")
    assert "1 < 2 < 3 < 4 < 5" in page.said("result")


def test_a_corrected_file_under_a_new_name_is_a_question_and_takes_its_observers_place(visit):
    page = visit().drop({f"{name}.xlsx": WORKBOOKS[name] for name in ("Ana", "Ben", "Cy")}).press(SHOW)
    page.drop({"Ben (1).xlsx": WORKBOOKS["Ben-corrected"]})
    assert not page.said("result") and "What is it?" in page.said("questions")
    said = page.press('It replaces "Ben.xlsx"').press(SHOW).said("result")
    assert "Fleiss' kappa0.556" in said and "Observers: Ana, Ben and Cy." in said
    assert re.search(r"Ben\.xlsx Not used", page.text)


def test_a_copy_among_the_first_files_is_no_observer(visit):
    page = visit().drop(dict.fromkeys(("Ana.xlsx", "Ben (1).xlsx", "Ben.xlsx"), WORKBOOKS["Ana"]))
    assert "Ben (1).xlsxThis is not being used yet" in page.said("questions")


def test_every_session_file_is_read_and_a_later_one_is_asked_about(visit):
    files = {f"Session {n}.csv": one_session((n, 1), (2, 2), (0, 3), (9, 9)) for n in (1, 2, 3, 4)}
    last = {"Session 4.csv": files.pop("Session 4.csv")}
    page = visit().drop(files).press(COUNTED).press(SHOW)
    assert "3 sessions" in page.said("result")
    assert "4 sessions" in page.drop(last).press("It is more data").press(SHOW).said("result")
    page.type("Phase of Session 1.csv", "A").type("Phase of Session 2.csv", "A")
    assert "Nothing gives the phase here" in page.update().said("questions")


def test_a_second_paste_is_never_merged_and_gets_none_of_the_first_ones_answers(visit):
    page = visit().paste("Clip,X,Y\nExample,A,A\n1,A,A\n2,B,B\n3,A,B\n").press("Leave").press(SHOW)
    assert "3 units" in page.said("result") and "In force for these data" in page.text
    page.paste(RATINGS).press("It replaces").press(SHOW)
    assert "10 units" in page.said("result") and "In force for these data" not in page.text


def test_a_file_that_a_record_does_not_name_is_asked_about(visit):
    page = visit().drop({"r.yaml": record(), "data.csv": COUNTS, "data new.csv": COUNTS.replace("1,4,0,0", "1,2,1,1")})
    assert "0.367" in page.press('It replaces "data.csv"').press(SHOW).said("result")
    assert "has not been gone over" in page.press("The report").said("questions")


@pytest.fixture(scope="module")
def october():
    sheet = [["Interval", "Ana", "Devon"], [1, 2, 2], [2, 0, 1], [3, 3, 3], [4, 9, 9], [5, 4, 4]]
    page = Visit().drop({"ioa.xlsx": WORKBOOKS["october"]}).press(COUNTED).press(SHOW).fill_in_the_report("Exact count")
    return sheet, page.press("Download the PDF").file, page.press("Save the shared text").file


def test_last_months_pdf_never_files_last_months_tab(visit, october):
    _, pdf, _ = october
    book = {"ioa.xlsx": WORKBOOKS["november"]}
    page = visit().drop({"october.pdf": pdf}).drop(book)
    assert "2 sessions, each scored by Ana and by Devon or Priya" in page.said("result")
    page.type("Sheet", "October").update()
    assert "the very data that the earlier report holds" in page.said("questions")
    page.type("Sheet", "November").update().press(SHOW)
    assert "40.0%" in page.said("result") and "Priya" in page.said("result") and "Devon" not in page.said("result")
    assert "carried over" in page.press("What was observed").text
    reopened = visit().drop({"work.zip": page.press("Save my work").file})
    assert "has not been gone over" in reopened.press("The report").said("questions")
    assert not reopened.press("The design").tree.xpath("//input[@checked]")


def test_a_workbook_that_gains_a_tab_is_asked_about(visit, october):
    page = visit().drop({"ioa.xlsx": WORKBOOKS["october"]}).press(COUNTED).press(SHOW)
    page.drop({"ioa.xlsx": WORKBOOKS["november"]})
    assert page.said("questions") and not page.said("result")


def test_a_pdf_with_its_own_data_is_the_same_report_until_a_correction_is_added(visit, october):
    sheet, pdf, _ = october
    page = visit().drop({"october.pdf": pdf}).press("Correct that same report").press(SHOW).press("The report")
    assert attachments_of(page.press("Download the PDF").file)["data.csv"] == attachments_of(pdf)["data.csv"]
    page.drop({"fixed.csv": csv([*sheet[:-1], [5, 4, 3]])}).press("It replaces").press(SHOW)
    assert "60.0%" in page.said("result")


def test_with_shared_text_a_repeat_report_needs_three_typed_fields(visit, october):
    page = visit().drop({"shared-text.yaml": october[2], "week.txt": WEEK}).press(SHOW).press("The report")
    asked = [each.text for each in page.tree.xpath("//*[@class='question']//*[@class='note']")]
    steps_and_ticks = ("What was observed", "Observers and sampling", "The decision", "Title and names")
    typed = [
        each
        for each in asked
        if each not in steps_and_ticks and not each.startswith(("Observers worked", "Ratings are"))
    ]
    assert typed == ["Sampling period", "Title", "Data version"]


def test_exclusions_do_not_pass_to_other_data_unasked(visit):
    page = visit().paste(RATINGS.replace("2,A,A", "2,A,")).press("Leave out unit").press(SHOW)
    assert "9 units" in page.said("result")
    page.paste(RATINGS).press("It replaces")
    assert "10 units" in page.press("Remove them").press(SHOW).said("result")


def typed_counts(page):
    block = "A\tB\r\n2\t0\r\n\t\r\n1\t1\r\n0\t2\r\n"
    return page.press("Type counts for kappa").paste(block, into="Name of category 1")


def test_a_blank_row_of_counts_stops_and_can_be_excluded(visit):
    assert "3 units, 2 ratings each; 1 left out" in typed_counts(visit()).press('Leave out unit "2"').said("result")


def test_typed_counts_and_unused_files_come_back_from_the_zip_and_go_on(visit):
    page = (
        typed_counts(visit())
        .type("Unit 2, A", "2")
        .type("Unit 2, B", "0")
        .drop({"other.csv": RATINGS})
        .press("Leave it unused")
    )
    again = visit().drop({"work.zip": page.press("Save my work").file})
    assert again.page == page.page and "other.csv" in again.text
    assert "5 units" in again.type("Unit 5, A", "1").type("Unit 5, B", "1").update().said("result")


def test_a_renamed_category_keeps_its_definition(visit):
    page = (
        typed_counts(visit())
        .press('Leave out unit "2"')
        .press("What was observed")
        .type("Definition of “A”", "The rule")
    )
    page.press("Data and figure").type("Name of category 1", "On").press("What was observed")
    assert page.control("Definition of “On”").value.strip() == "The rule"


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
    assert 'room: "Blue"' in page.press("Title and names").control("Notes").value
    assert worksheet.check(SAMPLES / "clinic/client-a/record.yaml").report_id in page.press("The report").page


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_on_every_screen_each_control_has_a_label_and_no_internal_name_shows(name):
    page = Visit().drop(files_of(name)).press(SHOW)
    for step in [each.text for each in page.tree.xpath("//nav[@aria-label='Steps']/button")]:
        tree = page.press(step).tree
        for control in tree.xpath("//input[@type!='hidden'] | //select | //textarea"):
            assert control.label is not None or control.get("aria-label") or control.getparent().tag == "label"
        ids = tree.xpath("//@id")
        assert len(ids) == len(set(ids))
        assert not re.findall(r"\b[a-z]+_[a-z_]+\b(?!\.\w)", page.text)


def test_more_days_of_totals_stay_sessions_of_their_own(visit):
    first = "Date\tAna\tBen\n3/2/2026\t10\t5\n3/4/2026\t5\t10\n3/5/2026\t7\t7\n"
    second = "Date\tAna\tBen\n3/9/2026\t4\t8\n3/11/2026\t8\t4\n3/12/2026\t6\t6\n"
    one_by_one = visit().paste(first).press(COUNTED).press(SHOW).paste(second).press("It is more data")
    for page in (one_by_one, visit().drop({"week1.txt": first, "week2.txt": second}).press(COUNTED)):
        said = page.press(SHOW).said("result")
        assert "6 sessions" in said and "66.7%" in said


def test_more_data_and_a_correction_keep_the_key(visit):
    check = "Trial\tJo\tKim\tDana\n1\tI\tI\tI\n2\tE\tI\tE\n3\tP\tP\tI\n4\tI\tI\tI\n5\tE\tE\tP\n"
    page = visit().paste(check).press(TRIALS).choose("Everyone is compared with", "Dana, an answer key").press(SHOW)
    page.paste(check.replace("1\tI\tI", "1\tE\tI")).press("It replaces").press(SHOW)
    said = page.paste(check).press("It is more data").press("2 sessions (such").press(SHOW).said("result")
    assert "2 observers, 2 sessions" in said and "Scored against Dana" in said


def test_what_was_typed_about_files_outlasts_more_data_and_a_change_of_layout(visit):
    files = {f"s{n}.csv": one_session((n, 1), (2, 2), (0, 3), (9, 9)) for n in (1, 2, 3)}
    last = {"s3.csv": files.pop("s3.csv")}
    page = visit().drop(files).type("Phase of s1.csv", "Baseline").type("Session of s2.csv", "7").update()
    page.drop(last).press("It is more data")
    page.choose("How it is laid out", "A row per rating").choose("How it is laid out", "a column per observer")
    assert [page.control(f"{key} of s{n}.csv").value for key, n in (("Phase", 1), ("Session", 2))] == ["Baseline", "7"]


def test_an_event_logs_lengths_outlast_a_change_of_layout(visit):
    page = visit().drop(FORMS["a table"][1]).type("Tolerance", "2").choose("How it is laid out", "A row per rating")
    assert page.choose("How it is laid out", "A row per event").control("Tolerance").value == "2"


def test_where_the_observers_could_be_columns_or_files_it_asks(visit):
    table = one_session((1, 1), (2, 2), (0, 3), (9, 9))
    page = visit().drop({"kitchen.csv": table, "garden.csv": table.replace("1,1,1", "1,1,2")})
    assert "2 sessions" in page.press(COUNTED).press('each scored by "Ana" and "Ben"').press(SHOW).said("result")
    assert "2 sessions" in Visit().drop({"Mon/ioa.csv": table, "Tue/ioa.csv": table}).press(COUNTED).press(SHOW).said(
        "result"
    )


def test_last_months_order_and_key_are_asked_about(visit, sample_pdf):
    page = visit().drop({"last.pdf": sample_pdf("cohen")}).paste((SAMPLES / "cohen" / "ratings.csv").read_text())
    assert "had an order in the earlier report" in page.said("questions")
    table = "Trial,Jo,Kim,Dana\n1,Error,Error,Error\n2,Prompted,Error,Prompted\n3,Independent,Independent,Error\n"
    page = visit().drop({"last.pdf": sample_pdf("staff")}).paste(table)
    assert '"Dana" is the answer key' in page.said("questions")


@pytest.mark.parametrize("name", ["counts.csv", "november.csv"])
def test_other_data_under_any_name_put_the_period_up_for_review_beside_a_what_if(name):
    page = Visit().drop(files_of("fleiss")).press(SHOW)
    page.drop({name: files_of("fleiss")["counts.csv"].replace(b"4,0,0", b"2,1,1", 1)})
    if name != "counts.csv":
        page.press('It replaces "counts.csv"')
    assert "Observers and samplingSome of this was written" in page.press(SHOW).press("The report").said("questions")


def test_a_what_if_table_can_be_corrected():
    page = Visit().drop(files_of("fleiss")).press(SHOW).drop({"other.csv": files_of("fleiss")["concentrated.csv"]})
    assert "0.528" in page.press('It replaces "concentrated.csv"').said("result")


def test_deleting_a_pasted_row_puts_the_exclusions_in_question():
    table = "Ana,Ben\nA,A\nB,B\nA,\nA,B\nB,B\nA,A\nB,A\n"
    page = Visit().paste(table).press("Leave out unit").press(SHOW)
    page.type("Cells of Pasted cells.txt", table.replace("A,A\n", "", 1)).update()
    assert "written before the data changed" in page.said("questions")


def test_removing_what_was_just_emptied_spares_its_neighbour():
    page = Visit().paste(RATINGS).press("Add an exclusion").type("Unit", "1").press("Add an exclusion")
    first, second = page.tree.xpath("//*[@class='entry']//input")
    first.value, second.value = "", "2"
    assert [each.value for each in page.press("Remove exclusion 1").tree.xpath("//*[@class='entry']//input")] == ["2"]


def test_a_second_folder_with_the_same_names_replaces_nothing_unasked():
    first, second = (
        {f"{name}/s{n}.csv": one_session((n, k), (2, 2), (9, 9)) for n in (1, 2)} for k, name in enumerate("AB")
    )
    assert "not being used yet" in Visit().drop(first).drop(second).said("questions")


def test_the_next_months_files_are_not_scored_against_the_last_months_key():
    def month(name, **scores):
        return {f"{who} {name} 2026.csv": csv([["Trial", "Score"], *enumerate(own, 1)]) for who, own in scores.items()}

    page = Visit().drop(month("Oct", Key="IEIEI", Ana="IEIEE", Ben="IEIEI")).press(TRIALS).press(SHOW)
    page.drop(month("Nov", Key="EEIII", Ana="EEIII", Ben="IIIII")).press("They are more data").press(SHOW)
    assert "2 observers, 2 sessions" in page.said("result") and "60.0%Ben, Nov 2026" in page.said("result")


def test_an_observers_second_file_is_their_second_session():
    def counts(*values):
        return csv([["Interval", "Count"], *enumerate(values, 1)])

    first = {"Ana.csv": counts(2, 1, 9, 0), "Ben.csv": counts(2, 2, 9, 0)}
    second = dict.fromkeys(("Ana session 2.csv", "Ben session 2.csv"), counts(0, 4, 1, 5))
    for page in (Visit().drop(first).drop(second).press("They are more data"), Visit().drop(first | second)):
        assert "Mean count-per-interval93.8%" in page.press(COUNTED).press(SHOW).said("result")


def test_two_weeks_mondays_are_never_added_together():
    first, second = "Day,Ana,Ben\nMon,10,8\nTue,5,5\nWed,4,2\n", "Day,Ana,Ben\nMon,1,2\nTue,6,6\nWed,9,10\n"
    one_by_one = Visit().drop({"a.csv": first}).drop({"b.csv": second}).press("It is more data")
    one_by_one.press(COUNTED).press("6 sessions").press(SHOW)
    for page in (one_by_one, Visit().drop({"wk1.csv": first, "wk2.csv": second}).press(COUNTED).press(SHOW)):
        assert "Total count78.3%" in page.said("result")


def test_a_new_behavior_in_more_data_can_be_taken_in():
    head = "Session,Behavior,Ana,Ben\n"
    page = Visit().paste(f"{head}1,Hit,4,5\n2,Hit,3,3\n1,Bite,2,2\n2,Bite,1,9\n").press(COUNTED).press(SHOW)
    page.paste(f"{head}3,Hit,4,5\n3,Bite,2,2\n3,Kick,1,4\n").press("It is more data")
    assert "Kick Total count25.0%" in page.press(SHOW).said("result")
    assert not page.tree.find_class("figures")


def test_trial_codes_can_be_merged_and_the_report_holds_the_full_code():
    table = "Trial,Ana,Ben\n1,Right,Right\n2,Yes,Right\n3,Wrong,Wrong\n4,Yes,Yes\n5,Wrong,Right\n"
    page = Visit().paste(table).press(TRIALS).press(SHOW)
    assert "IOA60.0%" in page.said("result")
    assert "IOA80.0%" in page.choose("What Yes means", 'The same as "Right"').said("result")
    pdf = page.fill_in_the_report("Trial-by-trial").press("Download the PDF").file
    assert b"2,Right,Right" in attachments_of(pdf)["data.csv"]
    assert "1 verified" in Visit("/verify").drop({"r.pdf": pdf}).said("verified")
    assert "IOA60.0%" in page.press("Data and figure").choose("What Yes means", "A code").said("result")


def test_the_guides_four_files_from_the_sheets_alone(visit):
    page = visit().drop(files_of("observer_files", with_the_record=False))
    for words in ('"E" means "Engaged"', '"O" means "Off-task"', '"D" means "Disruptive"', "Leave out unit"):
        page.press(words)
    assert "0.561" in page.press(SHOW).said("result")
