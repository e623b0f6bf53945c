"""What only a browser can show: the keyboard, the history, the clipboard, folders, and failures."""

import re

import pikepdf
import pytest
from browser_visit import DROP
from firefox_visit import FirefoxVisit, firefox
from helpers import SAMPLES, csv, numbered, pages_of
from selenium.webdriver import ActionChains, Keys
from sheets import CATEGORIES, COUNTED, RATINGS, SHOW, WEEK, one_session


def focused(page):
    return page.tab.evaluate("document.activeElement.id")


def tab_to(page, words):
    for _ in range(80):
        page.tab.keyboard.press("Tab")
        if re.search(words, page.tab.evaluate("(each => each.ariaLabel ?? each.textContent)(document.activeElement)")):
            return page
    raise AssertionError(f"The keyboard does not reach {words}")


def keys(page, *presses):
    for each in presses:
        page.tab.keyboard.press(each)
    return page


def test_a_result_a_mark_and_a_correction_by_the_keyboard_alone(in_a_browser):
    page = in_a_browser().paste(WEEK)
    tab_to(page, COUNTED).answered(lambda: keys(page, "Enter"))
    tab_to(page, SHOW).answered(lambda: keys(page, "Enter"))
    assert focused(page) == "result" and "10 ÷ 10" in page.said("result")
    keys(tab_to(page, "^Pasted cells"), "Control+ArrowUp", "ArrowRight", "ArrowRight", "Control+ArrowDown", "ArrowUp")
    assert page.tab.locator("#about-the-cell").text_content() == "A score: interval 5, observer Ben."
    keys(page, "2", "Enter").tab.get_by_text("8 ÷ 10").wait_for()
    assert focused(page) == "grid" and page.tab.locator("#selection").input_value() == "C7"
    keys(page, "Control+Space", "Shift+Tab").answered(lambda: keys(page, "Enter"))
    assert focused(page) == "grid" and "C:C: Not data" in page.said("said") and not page.said("result")


def test_dragging_selects_a_range(in_a_browser):
    page = in_a_browser().paste(WEEK).press(COUNTED)
    page.at("C5").drag_to(page.at("B2"))
    assert page.tab.locator("#selection").input_value() == "B2:C5"
    assert page.tab.locator("td[aria-selected]").count() == 8


def test_enter_goes_on_to_the_next_step(in_a_browser):
    page = in_a_browser().paste(RATINGS).press(CATEGORIES).press(SHOW).press("The decision")
    page.type("Planned action", "Retrain").type("At least", "").answered(lambda: keys(page, "Enter"))
    assert page.said("title") == "Title and names"


def test_back_and_the_other_tab_lose_nothing(in_a_browser):
    page = (
        in_a_browser().paste(WEEK).press(COUNTED).press(SHOW).press("Make it a report").type("The behavior", "Requests")
    )
    page.answered(page.tab.go_back)
    assert "10 ÷ 10" in page.said("result")
    page.press("Verify a report").press("Calculate and report").press("About this check")
    assert page.control("The behavior").value.strip() == "Requests"


def test_a_tick_outlasts_another_button(in_a_browser):
    page = (
        in_a_browser().paste(WEEK).press(COUNTED).press(SHOW).press("About this check").tick("Yes").press("The report")
    )
    assert len(page.press("About this check").tree.xpath("//input[@checked]")) == 2


def test_typing_hides_the_result_until_it_is_read(in_a_browser):
    page, held = in_a_browser().paste(WEEK).press(COUNTED).press(SHOW), []
    page.tab.route("**/", lambda route: held.append(route))
    keys(page.select_cells("C6"), "2", "Enter")
    assert not page.tab.locator("#result").is_visible()
    page.tab.wait_for_timeout(50)
    held[0].continue_()
    page.tab.get_by_text("8 ÷ 10").wait_for()


def test_no_key_is_lost_while_earlier_cells_are_being_read(in_a_browser):
    page = in_a_browser().press("Type counts for kappa")
    for text in ("On", "12", "10", "0", "7"):
        page.tab.keyboard.type(text, delay=15)
        keys(page, "Enter")
    page.tab.locator("form:not(.edited)").wait_for()
    assert [page.settle().cell(f"B{row}")[0] for row in range(1, 6)] == ["On", "12", "10", "0", "7"]
    page.select_cells("B:B").agrees = False
    page.tab.get_by_role("button", name="Remove these columns").click()
    assert page.settle().cell("B2")[0] == "12"


def test_the_copy_buttons_give_word_a_paragraph_and_a_ruled_table(in_a_browser):
    page = in_a_browser().paste(WEEK).press(COUNTED).press(SHOW).fill_in_the_report("Total count")
    copied = []
    for name in ("Copy the paragraph", "Copy the table"):
        page.tab.evaluate("document.getElementById('status').textContent = ''")
        page.tab.get_by_role("button", name=name).click()
        page.tab.get_by_text("Copied.").wait_for()
        copied.append(
            page.tab.evaluate("async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text()")
        )
    assert "Total count agreement was calculated" in copied[0]
    assert 'border="1"' in copied[1] and "100.0%" in copied[1]
    assert "Total count IOA 100.0%" in pages_of(page.press("Download the PDF").file)[0] and not page.said("questions")


def drag_in(page, path):
    """As the system does it, so that the page has to walk the folder itself."""
    tools, dragged = (
        page.tab.context.new_cdp_session(page.tab),
        {"items": [], "files": [str(path)], "dragOperationsMask": 1},
    )
    for kind in ("dragEnter", "dragOver", "drop"):
        tools.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 200, "data": dragged})


def test_a_folder_is_chosen_or_dropped_whole_and_dropped_again_when_it_has_changed(in_a_browser, tmp_path):
    def save(session, *pairs):
        (tmp_path / f"Session {session}.csv").write_text(one_session(*pairs))

    save(1, (1, 2), (2, 2), (9, 9))
    save(2, (3, 2), (0, 0), (8, 8))
    chosen = in_a_browser()
    chosen.answered(lambda: chosen.tab.locator("#folder").set_input_files(tmp_path))
    page = in_a_browser()
    page.answered(lambda: drag_in(page, tmp_path))
    for each in (chosen, page):
        assert "2 sessions" in each.press(COUNTED).press(SHOW).said("result") and tmp_path.name not in each.text
    save(2, (3, 3), (0, 0), (8, 8))
    save(3, (4, 4), (1, 1), (0, 0))
    said = page.answered(lambda: drag_in(page, tmp_path)).press(SHOW).said("result")
    assert "3 sessions, each scored by Ana and Ben" in said and "Exact count-per-interval88.9%" in said


def test_verify_takes_a_dropped_folder_and_never_leaves_an_old_answer(in_a_browser, sample_pdf, tmp_path):
    (tmp_path / "good.pdf").write_bytes(sample_pdf("fleiss"))
    with pikepdf.open(tmp_path / "good.pdf") as pdf:
        pdf.pages[0].contents_add(b"\n1 g 400 150 120 60 re f")
        pdf.save(tmp_path / "altered.pdf")
    page = in_a_browser("/verify")
    assert "1 verified, 1 not verified" in page.answered(lambda: drag_in(page, tmp_path)).said("verified")
    assert "A drawing was added to page 1" in page.said("verified")
    page.tab.route("**/*", lambda route: route.abort())
    drag_in(page, tmp_path)
    page.tab.get_by_text("the program has stopped").wait_for()
    assert not page.settle().said("verified")


def test_when_the_program_has_stopped_what_was_typed_stays_and_a_choice_goes_back(in_a_browser):
    page = in_a_browser().paste(WEEK).press(COUNTED).press(SHOW)
    page.tab.route("**/*", lambda route: route.abort())
    page.tab.get_by_label("Everyone is compared with").select_option("answer_key:Ben")
    page.tab.get_by_text("What you entered is still here").wait_for()
    assert page.tab.get_by_label("Everyone is compared with").input_value() == "primary_observer:Ana"


def test_markup_in_a_label_stays_text_from_the_sheet_to_the_preview(in_a_browser):
    label = "</textarea>'><img src=x onerror=alert(1)>"
    page = in_a_browser().paste(
        csv(numbered(["Ana", "Ben"], [(label, label), ("B", "B"), ("B", label), ("B", "B")]), "\t")
    )
    page.press(CATEGORIES).press(SHOW).fill_in_the_report()
    assert page.tab.locator("img").count() == page.tab.frame_locator("iframe").locator("img").count() == 0
    assert label in page.tab.frame_locator("iframe").locator("body").text_content()


@pytest.mark.parametrize("sample", ["staff", "events", "cohen"])
def test_no_screen_is_wider_than_a_phone(sample, in_a_browser):
    page = in_a_browser()
    page.tab.set_viewport_size({"width": 375, "height": 700})
    page.drop({path.name: path.read_bytes() for path in (SAMPLES / sample).iterdir()}).press(SHOW)
    for step in [each.text for each in page.tree.xpath("//nav[@aria-label='Steps']/button")]:
        assert page.press(step).tab.evaluate("document.documentElement.scrollWidth") <= 375, step


def test_the_main_path_in_firefox(program, address, tmp_path):
    with firefox(program, tmp_path) as driver:
        page = FirefoxVisit(driver, address, tmp_path).drop({"week.txt": WEEK}).press(COUNTED).press(SHOW)
        cell = page.find("#grid tr:nth-child(3) td:nth-child(3)")
        page.answered(ActionChains(driver).click(cell).send_keys("9", Keys.ENTER).perform)
        assert "B2 is corrected" in page.said("said")
        page.answered(page.find("#said button").click)
        assert "Ben (primary)" in page.answered(page.find("#reference option[value$=':Ben']").click).said("result")
        page.fill_in_the_report("Total count").press("Download the PDF")
    assert "Total count IOA 100.0%" in pages_of(page.file)[0]


def test_tab_and_enter_fill_rows_as_in_excel_and_ctrl_z_takes_back(in_a_browser):
    page = in_a_browser().press("Type scores").press(COUNTED).select_cells("B2")
    keys(page, "4", "Tab", "5", "Enter", "3", "Tab", "3", "Tab", "Enter").tab.get_by_text("7 ÷ 8").wait_for()
    assert page.tab.locator("#selection").input_value() == "B4"
    assert "is no rating" in page.settle().edit("C3", "").said("questions")
    keys(page, "Control+z").tab.get_by_text("7 ÷ 8").wait_for()


def test_a_file_that_is_dropped_while_the_page_works_waits_its_turn(in_a_browser, sample_pdf):
    page = in_a_browser("/verify")
    first, second = ([[name, list(content)]] for name, content in (("a.pdf", sample_pdf("ioa")), ("b.pdf", b"%PDF-")))
    page.tab.evaluate(f"async both => {{ for (const files of both) await ({DROP})(files) }}", [first, second])
    page.tab.get_by_text("b.pdf").wait_for()
    assert "1 not verified" in page.settle().said("verified")
