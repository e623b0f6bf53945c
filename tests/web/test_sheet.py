"""Marking, correcting and typing in the grid."""

import io
import zipfile

import pytest
from helpers import csv, pages_of
from sheets import CATEGORIES, COUNTED, EVENTS, RATINGS, SHOW, WEEK, one_session, result_of
from visit import Visit

import worksheet

# In each, Ana has 2, 0, 3, 9 and Ben 2, 1, 3, 6: they agree exactly in two of four, on totals of 14 and 12.
ANA, BEN = (2, 0, 3, 9), (2, 1, 3, 6)
PAIRS = list(zip(range(1, 5), ANA, BEN, strict=True))
BLOCK = "{top}\nNo.,Count\n1,{0}\n2,{1}\n3,{2}\n4,{3}\n\n"
SHAPES = {
    "columns": (csv([["No.", "Ana", "Ben", "Mean"], *([*row, 5] for row in PAIRS)]),
                [("B2:C5", "Scores"), ("B1:C1", "Observers"), ("A:A", "Intervals"), ("D:D", "Not data")]),
    "rows": (csv([["Who", 1, 2, 3, 4], ["Ana", *ANA], ["Ben", *BEN], ["Diff", 0, 1, 0, 3]]),
             [("B2:E3", "Scores"), ("A2:A3", "Observers"), ("1:1", "Intervals"), ("4:4", "Not data")]),
    "no headings": (csv(zip(ANA, BEN, strict=True)), [("A1:B4", "Scores"), ("1:1", "Observers")]),
    "labelled blocks": (BLOCK.format(*ANA, top="Watcher: Ana") + BLOCK.format(*BEN, top="Watcher: Ben"),
                        [("B3:B6", "Scores"), ("A1", "Observers"), ("A:A", "Intervals")]),
    "titled blocks": (BLOCK.format(*ANA, top="Ana") + BLOCK.format(*BEN, top="Ben"),
                      [("B3:B6", "Scores"), ("A8", "Observers"), ("A2", "Intervals")]),
    "a row of initials": (csv([["No.", "Am", "Pm"], *PAIRS, ["By", "Ana", "Ben"]]),
                          [("B:C", "Scores"), ("6:6", "Observers"), ("A:A", "Intervals")]),
    "a row above": (",Ana,,Ben\nNo.,Count,Rate,Count,Rate\n" + csv([n, a, 7, b, 7] for n, a, b in PAIRS),
                    [("2:2", "Headings"), ("C:C", "Not data"), ("E:E", "Not data"), ("B1:E1", "Observers"),
                     ("A:A", "Intervals")]),
    "a row below": (csv([["No.", "Am", "Pm"], ["", "Ana", "Ben"], *PAIRS]),
                    [("1:1", "Headings"), ("2:2", "Observers"), ("A:A", "Intervals")]),
    "parts of headings": (csv([["No.", "by Ana (hits)", "Ben saw hits"], *PAIRS]),
                          [("B:C", "Scores"), ("1:1", "Observers", None, "Ana, Ben"), ("A:A", "Intervals")]),
    "by order": (csv([["No.", "Count"], *enumerate(ANA, 1), *enumerate(BEN, 1)]),
                 [("B:B", "Scores"), ("A:A", "Intervals"), ("B2", "Observers", "go by the order")]),
    "a grid": ("Who,Min,0-30,31-60\nAna,1,2,0\nAna,2,3,9\nBen,1,2,1\nBen,2,3,6\n",
               [("C:D", "Scores"), ("A:A", "Observers"), ("B:B", "Intervals"), ("C1:D1", "Intervals")]),
}  # fmt: skip


@pytest.mark.parametrize("shape", SHAPES)
def test_a_sheet_is_read_by_marks_alone_and_its_saved_record_runs_by_itself(shape, visit, tmp_path):
    table, marks = SHAPES[shape]
    page = visit().drop({"sheet.csv": table}).press(COUNTED).press("Clear all the colors")
    assert "Which cells hold the scores?" in page.said("questions")
    for each in marks:
        page.mark(*each)
    said = result_of(page)
    assert "12 ÷ 14" in said and "Exact count-per-interval50.0%" in said
    if visit is Visit:
        zipfile.ZipFile(io.BytesIO(page.fill_in_the_report("Total count").press("Save my work").file)).extractall(
            tmp_path
        )
        assert worksheet.check(tmp_path).report_id in page.page


def test_marks_that_are_not_complete_show_what_there_is_and_ask_for_the_rest():
    page = Visit().paste(WEEK).press(COUNTED).press("Clear all the colors").mark("B2:C6", "Scores")
    assert "Whose scores are these?" in page.said("questions") and page.cell("B3")[1] == "A score."
    assert "Which cells hold the scores?" in page.mark("B:C", "Not data").said("questions")
    assert "10 ÷ 10" in result_of(page.mark("B:C", "Scores").mark("B1:C1", "Observers"))


def test_a_mark_can_be_taken_back():
    page = Visit().paste(WEEK).press(COUNTED).press(SHOW).mark("A:A", "Sessions")
    assert "5 sessions" in result_of(page)
    assert "on 5 intervals" in page.press("Take back: A:A").said("result")


@pytest.mark.parametrize(
    ("cells", "role", "words"),
    [("", "Scores", "First select"), ("Z90", "Scores", "are empty"), ("B3", "Not data", "One score cannot be dropped")],
)
def test_a_selection_that_says_nothing_gets_advice_and_changes_nothing(cells, role, words):
    page = Visit().paste(WEEK).press(COUNTED).press(SHOW).mark(cells, role)
    assert words in page.text and "10 ÷ 10" in page.said("result")


def test_a_row_of_scores_is_left_out_only_as_an_exclusion_with_a_reason():
    page = Visit().paste(WEEK).press(COUNTED).mark("3:3", "Not data")
    assert "9 ÷ 10" in result_of(page) and "Exclusions: Reason" in page.press("The report").said("questions")
    assert "left out" in page.press("Data and result").cell("B3")[1] and "interval 2" in page.said("said")
    assert "10 ÷ 10" in result_of(page.mark("B3:C3", "Scores")) and not page.said("said")


def test_a_row_needs_its_reason_while_another_question_is_open():
    page = Visit().paste(one_session((1, 1), (2, None), (0, 3), (9, 8))).press(COUNTED).mark("4:4", "Not data")
    assert "Exclusions: Reason" in page.edit("C3", "2").press(SHOW).press("The report").said("questions")


def test_a_row_that_was_taken_for_no_data_can_be_made_to_count():
    page = (
        Visit().paste(csv([["Step", "Ana", "Ben"], *PAIRS, ["Extra", 1, 1]])).press(COUNTED).press('Leave "Extra" out')
    )
    assert "13 ÷ 15" in result_of(page.mark("6:6", "Scores"))


def test_columns_can_name_whoever_was_primary():
    rows = [["Day", "Lead", "Check", "Hits Lead", "Hits Check"], [1, "KM", "AR", 4, 5], [2, "KM", "JT", 2, 2]]
    page = Visit().paste(csv(rows)).press(COUNTED).press("Clear all the colors").mark("D:E", "Scores")
    page.mark("D1:E1", "Observers", names="Lead, Check").mark("A:A", "Sessions").mark("B:C", "Observers")
    assert "each scored by KM and by AR or JT" in result_of(page)


def test_marks_hold_for_a_longer_sheet_that_replaces_theirs():
    table, marks = SHAPES["a row of initials"]
    page = Visit().drop({"sheet.csv": table}).press(COUNTED).press("Clear all the colors")
    for each in marks:
        page.mark(*each)
    assert "13 ÷ 15" in result_of(page.drop({"sheet.csv": "A title\n" + table.replace("By,", "5,1,1\nBy,")}))


def counts(values):
    return csv([["Interval", "Count"], *enumerate(values, 1)])


def test_parts_of_the_files_names_are_marked(visit):
    files = {"red_x9.csv": ANA, "red_q2.csv": BEN, "blue_x9.csv": BEN, "blue_q2.csv": BEN}
    page = visit().drop({name: counts(own) for name, own in files.items()}).press(COUNTED).press("Files and tabs")
    page.mark("B:B", "Sessions").mark("C:C", "Observers")
    assert "2 sessions, each scored by q2 and x9" in result_of(page) and "75.0%" in page.said("result")


def test_files_whose_names_fit_no_pattern_are_named_in_one_table(visit):
    files = {"apple.csv": ANA, "final copy of it.csv": ANA[::-1], "scan 7.csv": BEN, "zed.csv": BEN[::-1]}
    page = visit().drop({name: counts(own) for name, own in files.items()}).press(COUNTED).press("Files and tabs")
    assert [page.cell(name)[0] for name in ("F1", "G1")] == ["Observer", "Session"]
    page.edit("F2:F3", "Ana").edit("F4:F5", "Ben").edit("G2", "1\t\n2\t\n1\t\n2\t")
    assert "2 sessions, each scored by Ana and Ben" in result_of(page) and "85.7%" in page.said("result")


def test_the_columns_of_a_log_are_marked(visit):
    log = "Sec,Who,What\n3,Ana,Hit\n15,Ana,Hit\n4,Ben,Hit\n"
    page = visit().paste(log).press(EVENTS).mark("A:A", "Times").mark("B:B", "Observers").mark("C:C", "Behaviors")
    assert page.cell("B2")[1] == "Observers."
    assert "Total count50.0%" in result_of(page.type("Interval length", "10").type("Session length", "30").update())


def test_all_of_a_long_sheet_is_within_reach_and_a_stop_leads_to_its_cell(visit):
    rows = [[n, n % 3, "x" if n == 450 else n % 3 + (n % 7 == 0)] for n in range(1, 500)]
    page = visit().paste(csv([["Interval", "Ana", "Ben"], *rows])).press(COUNTED)
    assert page.press("Later rows").cell("A300")[0] == "299" and page.press("Last rows").cell("A500")[0] == "499"
    page.press("Earlier rows").press("Show it on the sheet")
    assert [each.text for each in page.tree.xpath("//td[@aria-invalid]")] == ["x"]
    assert "499 intervals" in result_of(page.edit("C451", "0"))


def test_a_cell_is_corrected_where_it_stands_and_the_report_says_from_what(visit):
    sheet = WEEK.replace("2\t0\t1", "2\t0\t?")
    page = visit().drop({"week.txt": sheet}).press(COUNTED)
    assert [each.text for each in page.tree.xpath("//td[@aria-invalid]")] == ["?"]
    assert "10 ÷ 10" in result_of(page.edit("C3", "1")) and "Corrected from “?”" in page.cell("C3")[1]
    pdf = page.fill_in_the_report("Total count").press("Download the PDF").file
    assert "C3 from “?” to “1”" in " ".join(pages_of(pdf))
    assert zipfile.ZipFile(io.BytesIO(page.press("Save my work").file)).read("week.txt").decode() == sheet
    assert "not a whole number" in page.press("Data and result").press("Take back").said("questions")


def test_correcting_a_cell_undoes_all_that_it_caused():
    clean = Visit().paste(RATINGS).press(CATEGORIES)
    page = Visit().paste(RATINGS.replace("1,A,A", "1,A,Zebra")).press(CATEGORIES)
    assert "Zebra" in page.said("labels-1")
    assert result_of(page.edit("C2", "A")) == result_of(clean) and "Zebra" not in page.said("labels-1")


def test_a_correction_outlasts_only_a_file_that_is_the_same_down_to_its_cell():
    page = Visit().drop({"w.csv": one_session((2, 2), (3, 9))}).press(COUNTED).edit("C3", "3")
    assert "6 ÷ 6" in result_of(page.drop({"w.csv": one_session((2, 2), (3, 9), (1, 1))}))
    page.drop({"w.csv": one_session((1, 2), (9, 9), (1, 1))})
    assert "no longer applies" in page.text and "11 ÷ 12" in result_of(page)


def typed_counts(page):
    return page.press("Type counts for kappa").edit("B1", "A\tB\r\n2\t0\r\n1\t1\r\n0\t2\r\n")


def test_counts_are_typed_with_rows_and_columns_to_add_and_remove(visit):
    page = typed_counts(visit())
    assert "3 items, 2 ratings each" in page.said("result") and "kappa0.333" in page.said("result")
    page.select_cells("B3").press("Add a row above").edit("B3", "2\t0")
    assert [page.cell(f"A{row}")[0] for row in (2, 3, 4, 5)] == ["1", "4", "2", "3"] and "4 items" in page.said(
        "result"
    )
    assert "kappa1.000" in page.select_cells("4:4").press("Remove these rows").said("result")
    page.select_cells("C2").press("Add a column before").edit("C2", "1")
    assert page.cell("C1")[0] == "Category 2" and "The count is empty" in page.said("questions")
    assert "kappa1.000" in page.select_cells("C:C").press("Remove these columns").said("result")


def test_two_observers_scores_are_typed(visit):
    page = visit().press("Type scores").press(COUNTED).edit("B1", "Ana\tBen\n4\t5\n3\t3")
    assert "7 ÷ 8" in page.said("result") and "Ana (primary)" in page.said("result")


def test_typed_counts_and_unused_files_come_back_from_the_zip_and_go_on(visit):
    page = typed_counts(visit()).drop({"other.csv": RATINGS}).press("Leave it unused")
    again = visit().drop({"work.zip": page.press("Save my work").file})
    assert again.text.startswith(page.text[:1500]) and "other.csv" in again.text
    assert "4 items" in again.edit("B5", "1\t1").said("result")


def test_a_renamed_category_keeps_its_definition(visit):
    page = typed_counts(visit()).press("What was observed").type("Definition of “A”", "The rule")
    page.press("Data and result").edit("B1", "On").press("What was observed")
    assert page.control("Definition of “On”").value.strip() == "The rule"
