"""Adding and replacing files: what the user chose stays, and what followed from the earlier data goes."""

import re
from pathlib import Path

import pytest
from helpers import COUNTS, csv, numbered, record
from sheets import CATEGORIES, COUNTED, RATINGS, SHOW, TRIALS, WORKBOOKS, files_of, one_session, result_of
from visit import Visit

from worksheet.web import memory


def test_a_corrected_file_under_a_new_name_is_a_question_and_takes_its_observers_place(visit):
    page = (
        visit().drop({f"{name}.xlsx": WORKBOOKS[name] for name in ("Ana", "Ben", "Cy")}).press(CATEGORIES).press(SHOW)
    )
    page.drop({"Ben (1).xlsx": WORKBOOKS["Ben-corrected"]})
    assert not page.said("result") and "What is it?" in page.said("questions")
    said = result_of(page.press('It replaces "Ben.xlsx"'))
    assert "Fleiss' kappa0.556" in said and "Observers: Ana, Ben and Cy." in said


def test_a_copy_among_the_first_files_is_no_observer(visit):
    page = visit().drop(dict.fromkeys(("Ana.xlsx", "Ben (1).xlsx", "Ben.xlsx"), WORKBOOKS["Ana"])).press(CATEGORIES)
    assert "Ben (1).xlsxThis is not being used yet" in page.said("questions")


def sessions(*numbers, folder="Study/"):
    return {f"{folder}Session {n}.csv": one_session((n, 1), (2, 2), (0, 3), (9, 9)) for n in numbers}


def test_any_file_can_be_the_one_that_is_replaced(visit):
    page = visit().drop(sessions(*range(1, 8), folder="")).press(COUNTED)
    page.drop({"fixed.csv": one_session((1, 1), (2, 2), (3, 3), (4, 4))}).choose(
        "Other answers about fixed.csv", "Session 7"
    )
    assert "7 sessions" in result_of(page) and re.search(r"Exact count-per-interval\S+ to 100.0%", page.said("result"))


@pytest.mark.parametrize("folder", ["Study/", "Study (1)/", ""])
def test_the_updated_folder_replaces_files_of_the_same_name_and_adds_the_new(folder):
    page = Visit().drop(sessions(1, 2, 3)).press(COUNTED).press(SHOW)
    page.drop(
        sessions(1, 2, 3, 4, folder=folder) | {f"{folder}Session 2.csv": one_session((5, 5), (2, 2), (1, 1), (9, 9))}
    )
    if "(1)" in folder:
        page.press("They replace the files of the same name")
    assert 'Replaced: "Session 2.csv". Added: "Session 4.csv".' in page.text
    assert "4 sessions, each scored by Ana and Ben" in result_of(page)
    assert "Exact count-per-interval68.8%" in page.said("result")


def test_another_observers_folder_with_the_same_names_replaces_nothing():
    def folder(name, *counts):
        return {f"{name}/s{n}.csv": csv([["Interval", "Count"], *enumerate((n, *counts), 1)]) for n in (1, 2)}

    page = Visit().drop(folder("Ana", 2, 0, 9)).press(COUNTED).drop(folder("Ben", 2, 1, 9)).press("They are more data")
    assert "2 sessions, each scored by Ana and Ben" in result_of(page)


def test_a_later_session_file_is_asked_about(visit):
    page = visit().drop(sessions(1, 2, 3, folder="")).press(COUNTED)
    assert "3 sessions" in result_of(page)
    assert "4 sessions" in result_of(page.drop(sessions(4, folder="")).press("It is more data"))


def test_a_second_paste_is_never_merged_and_gets_none_of_the_first_ones_answers(visit):
    page = visit().paste("Clip,X,Y\nExample,A,A\n1,A,A\n2,B,B\n3,A,B\n").press(CATEGORIES).press('Leave "Example"')
    assert "3 items" in result_of(page) and "Example" in page.said("said")
    assert "10 items" in result_of(page.paste(RATINGS).press("It replaces")) and not page.said("said")


SCALE = [("Low", "Low"), ("High", "High"), ("Mid", "High"), ("Low", "Mid"), ("Mid", "Mid"), ("High", "Mid")]


def in_order(page):
    return page.press(CATEGORIES).tick("In an order").press("Move Mid up").press("That is the whole scale")


def test_a_label_that_only_a_replaced_file_had_is_gone():
    with_a_stray = csv(numbered(["Ana", "Ben"], [*SCALE, ("Severe", "Severe"), ("Severe", "High")]))
    page = in_order(Visit().drop({"a.csv": with_a_stray})).press("Credit falls evenly")
    page.press("What was observed").type("Definition of “Severe”", "The worst")
    page.drop({"a.csv": csv(numbered(["Ana", "Ben"], SCALE))})
    assert "Is this its order? Low, Mid, High." in page.said("questions") and "Add Severe" in page.said("questions")
    assert "(linear)0.400" in result_of(page.press("That is the whole scale"))


def test_replacing_a_sheet_keeps_the_method_and_the_order():
    page = in_order(Visit().paste(csv(numbered(["Ana", "Ben"], SCALE)))).choose("Method", "Krippendorff")
    said = result_of(page.paste(csv(numbered(["Ana", "Ben"], SCALE[::-1]))).press("It replaces"))
    assert said.startswith("Krippendorff") and "Low < Mid < High" in said


def test_exclusions_do_not_pass_to_other_data_unasked(visit):
    page = visit().paste(RATINGS.replace("2,A,A", "2,A,")).press(CATEGORIES).press("Leave out item")
    assert "9 items" in result_of(page)
    assert "10 items" in result_of(page.paste(RATINGS).press("It replaces").press("Remove them"))


def test_a_workbook_that_gains_a_tab_shows_no_result_until_that_is_seen(visit):
    page = visit().drop({"ioa.xlsx": WORKBOOKS["october"]}).press(COUNTED).press(SHOW)
    page.drop({"ioa.xlsx": WORKBOOKS["november"]})
    assert "Is this what was done? Read as: 2 sessions" in page.said("result")


def test_a_file_is_parsed_once():
    page = Visit().drop(sessions(1, 2, 3))
    before = memory.parsed.cache_info().misses
    page.press(COUNTED).edit("B2", "7").mark("A:A", "Intervals").press(SHOW).fill_in_the_report("Total count")
    assert memory.parsed.cache_info().misses == before == 3


def test_work_that_release_1_1_saved_opens_with_its_files_and_its_text():
    page = Visit().drop({"work.zip": (Path(__file__).parent.parent / "fixtures" / "saved-work-1.1.0.zip").read_bytes()})
    assert "Total count" in result_of(page) and re.search(r"other\.csv Not used", page.text)
    assert page.press("About this check").control("The behavior").value.strip() == "Requests"


def test_work_that_release_1_3_saved_opens_with_its_corrected_cell():
    page = Visit().drop({"work.zip": (Path(__file__).parent.parent / "fixtures" / "saved-work-1.3.0.zip").read_bytes()})
    assert "Total count IOA90.0%" in page.said("result") and "C3 is corrected" in page.press("Data and result").text


def test_a_file_that_a_record_does_not_name_is_asked_about(visit):
    page = visit().drop({"r.yaml": record(), "data.csv": COUNTS, "data new.csv": COUNTS.replace("1,4,0,0", "1,2,1,1")})
    assert "0.367" in result_of(page.press('It replaces "data.csv"'))
    assert "has not been gone over" in page.press("The report").said("questions")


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
    page.paste(check.replace("1\tI\tI", "1\tE\tI")).press("It replaces")
    said = page.paste(check).press("It is more data").press("2 sessions (such").press(SHOW).said("result")
    assert "2 observers, 2 sessions" in said and "Scored against Dana" in said


def test_where_the_observers_could_be_columns_or_files_it_asks(visit):
    table = one_session((1, 1), (2, 2), (0, 3), (9, 9))
    page = visit().drop({"kitchen.csv": table, "garden.csv": table.replace("1,1,1", "1,1,2")})
    assert "2 sessions" in page.press(COUNTED).press('each scored by "Ana" and "Ben"').press(SHOW).said("result")
    assert "2 sessions" in Visit().drop({"Mon/ioa.csv": table, "Tue/ioa.csv": table}).press(COUNTED).press(SHOW).said(
        "result"
    )


@pytest.mark.parametrize("name", ["counts.csv", "november.csv"])
def test_other_data_under_any_name_put_the_period_up_for_review_beside_a_what_if(name):
    page = Visit().drop(files_of("fleiss")).press(SHOW)
    page.drop({name: files_of("fleiss")["counts.csv"].replace(b"4,0,0", b"2,1,1", 1)})
    if name != "counts.csv":
        page.press('It replaces "counts.csv"')
    assert "Observers and samplingSome of this was written" in page.press("The report").said("questions")


def test_a_what_if_table_can_be_corrected():
    page = Visit().drop(files_of("fleiss")).press(SHOW).drop({"other.csv": files_of("fleiss")["concentrated.csv"]})
    assert "0.528" in page.press('It replaces "concentrated.csv"').said("result")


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


def test_dropping_the_folder_again_does_not_bring_back_a_file_that_was_replaced():
    fixed = one_session((7, 7), (2, 2), (3, 3), (9, 9))
    page = Visit().drop(sessions(1, 2)).press(COUNTED).drop({"fixed.csv": fixed})
    corrected = result_of(page.press('It replaces "Session 1.csv"'))
    assert "Session 1.csv (added as fixed.csv)" in page.text
    assert result_of(page.drop(sessions(1, 2))) == corrected and "as fixed.csv stays" in page.text
    assert result_of(page.drop(sessions(1, 2) | {"Study/fixed.csv": fixed})) == corrected


def test_what_was_said_of_a_row_does_not_pass_to_the_corrected_file():
    table = "Day,Ana,Ben\nMon,10,9\nTue,{},{}\nWed,4,4\nThu,5,6\n"
    page = Visit().drop({"w.csv": table.format("absent", "absent")}).press(COUNTED).mark("3:3", "Not data")
    assert "91.1%" in result_of(page)
    page.drop({"w.csv": table.format(1, 9)})
    assert "71.1%" in result_of(page.press("Remove them") if page.said("questions") else page)


def test_labels_that_are_merged_are_named_before_any_result_and_go_with_the_data():
    table = csv(numbered(["Ana", "Ben"], ["AA", "BC", "CB", "AB", "BC", "CC", "AA"]))
    text = {"method": "cohen", "categories": [{"label": "A"}, {"label": "B", "also_written_as": ["C"]}]}
    page = Visit().paste(table).press(CATEGORIES).press(SHOW).drop({"text.yaml": text})
    assert "Is this what was done?" in page.said("result") and "“C” is read as “B”" in page.said("result")
    assert "kappa0.152" in result_of(page.press("Remove Pasted").paste(table).press(CATEGORIES))
