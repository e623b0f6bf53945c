"""What only a browser can show: the keyboard, the history, the clipboard, folders, and failures."""

import pikepdf
import pytest
from helpers import SAMPLES, csv, numbered, pages_of

WEEK = "Interval\tAna\tBen\r\n1\t2\t2\r\n2\t0\t1\r\n3\t3\t3\r\n4\t1\t0\r\n5\t4\t4\r\n"
SHOW, COUNTED = "Yes, show the figure", "How often"


def focused(page):
    return page.tab.evaluate("document.activeElement.id")


def tab_to(page, words):
    for _ in range(80):
        page.tab.keyboard.press("Tab")
        if words in page.tab.evaluate("(each => each.ariaLabel ?? each.textContent)(document.activeElement)"):
            return page
    raise AssertionError(f"The keyboard does not reach {words}")


def test_a_figure_and_a_change_of_role_by_the_keyboard_alone(in_a_browser):
    page = in_a_browser().paste(WEEK)
    tab_to(page, "behavior occurred.").answered(lambda: page.tab.keyboard.press("Enter"))
    tab_to(page, SHOW).answered(lambda: page.tab.keyboard.press("Enter"))
    assert focused(page) == "result" and "100.0%" in page.said("spoken") + page.said("result")
    tab_to(page, "Role of Ben").answered(lambda: page.tab.keyboard.press("End"))
    assert focused(page) == "role-1-C" and "takes two observers" in page.said("questions")


def test_back_and_the_other_tab_lose_nothing(in_a_browser):
    page = (
        in_a_browser()
        .paste(WEEK)
        .press(COUNTED)
        .press(SHOW)
        .press("Make it a report")
        .type("What is observed", "Requests")
    )
    page.answered(page.tab.go_back)
    assert "10 ÷ 10" in page.said("result")
    page.press("Verify a report").press("Calculate and report").press("What was observed")
    assert page.control("What is observed").value.strip() == "Requests"


def test_a_tick_outlasts_another_button(in_a_browser):
    page = (
        in_a_browser().paste(WEEK).press(COUNTED).press(SHOW).press("The design").tick("Yes").press("Title and names")
    )
    assert len(page.press("The design").tree.xpath("//input[@checked]")) == 2


def test_typing_hides_the_figure_until_it_is_read(in_a_browser):
    page = (
        in_a_browser()
        .paste(WEEK)
        .press(COUNTED)
        .press(SHOW)
        .type("Cells of Pasted cells.txt", WEEK.replace("5\t4\t4", "5\t4\t2"))
    )
    assert not page.tab.locator("#result").is_visible()
    assert "8 ÷ 10" in page.update().said("result")


def test_a_stop_marks_its_cell(in_a_browser):
    page = in_a_browser().paste(WEEK.replace("2\t0\t1", "2\t0\tx")).press(COUNTED)
    assert [each.text for each in page.tree.find_class("bad")] == ["x"]


def test_in_the_grid_enter_moves_down_and_removing_a_category_asks(in_a_browser):
    page = in_a_browser().press("Type counts for kappa")
    for text in ("On", "2", "1", "0"):
        page.tab.keyboard.type(text)
        page.tab.keyboard.press("Enter")
    assert focused(page) == "count-4-1"
    page.update().agrees = False
    page.tab.get_by_role("button", name="Remove On").click()
    assert page.settle().control("Unit 1, On").value == "2"
    page.agrees = True
    assert "Remove On" not in page.press("Remove On").page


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


def test_a_folder_is_read_whole(in_a_browser, tmp_path):
    for session, own in ((1, (1, 2, 9)), (2, (3, 0, 8))):
        (tmp_path / f"Session {session}.csv").write_text(
            csv([["Interval", "Ana", "Ben"], *([at, each, 2] for at, each in enumerate(own, 1))])
        )
    page = in_a_browser()
    page.answered(lambda: page.tab.locator("#folder").set_input_files(tmp_path))
    assert "2 sessions" in page.press(COUNTED).press(SHOW).said("result") and tmp_path.name not in page.page


def test_verify_takes_a_dropped_folder_and_never_leaves_an_old_answer(in_a_browser, sample_pdf, tmp_path):
    (tmp_path / "good.pdf").write_bytes(sample_pdf("fleiss"))
    with pikepdf.open(tmp_path / "good.pdf") as pdf:
        pdf.pages[0].contents_add(b"\n1 g 400 150 120 60 re f")
        pdf.save(tmp_path / "altered.pdf")
    page = in_a_browser("/verify")
    tools, dragged = (
        page.tab.context.new_cdp_session(page.tab),
        {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1},
    )

    def drop():
        for kind in ("dragEnter", "dragOver", "drop"):
            tools.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 200, "data": dragged})

    assert "1 verified, 1 not verified" in page.answered(drop).said("verified")
    assert "A drawing was added to page 1" in page.said("verified")
    page.tab.route("**/*", lambda route: route.abort())
    drop()
    page.tab.get_by_text("the program has stopped").wait_for()
    assert not page.settle().said("verified")


def test_when_the_program_has_stopped_what_was_typed_stays_and_a_role_goes_back(in_a_browser):
    page = in_a_browser().paste(WEEK).press(COUNTED).press(SHOW)
    page.tab.route("**/*", lambda route: route.abort())
    page.tab.get_by_label("Role of Ben").select_option("ignore")
    page.tab.get_by_text("What you entered is still here").wait_for()
    assert page.tab.get_by_label("Role of Ben").input_value() == "value"


def test_markup_in_a_label_stays_text_from_the_sheet_to_the_preview(in_a_browser):
    label = "</textarea>'><img src=x onerror=alert(1)>"
    page = in_a_browser().paste(
        csv(numbered(["Ana", "Ben"], [(label, label), ("B", "B"), ("B", label), ("B", "B")]), "\t")
    )
    page.press(SHOW).fill_in_the_report()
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
    browser, driver = program("firefox-esr", "firefox"), program("geckodriver")
    from selenium import webdriver
    from selenium.webdriver.support.expected_conditions import staleness_of
    from selenium.webdriver.support.ui import WebDriverWait

    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("-headless")
    for key, value in {
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
        "pdfjs.disabled": True,
    }.items():
        options.set_preference(key, value)
    (tmp_path / "week.txt").write_text(WEEK)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as firefox:

        def ready(selector):
            return WebDriverWait(firefox, 60).until(
                lambda _: firefox.find_element("css selector", f"form:not([inert]) {selector}")
            )

        def answered(act):
            form = firefox.find_element("css selector", "form")
            act()
            WebDriverWait(firefox, 60).until(staleness_of(form))

        firefox.get(address)
        answered(lambda: ready("#uploads").send_keys(str(tmp_path / "week.txt")))
        answered(ready("#questions button").click)
        answered(ready("#confirm").click)
        answered(ready("#reference option[value$=':Ben']").click)
        assert "Ben (primary)" in ready("#result").text
        answered(ready("#make-report").click)
        for step in range(5):
            for at, field in enumerate(ready("h1 + div, h1 ~ .narrow").find_elements("css selector", ".field")):
                if "optional" not in field.text and "At least" not in field.text and field.is_displayed():
                    control = field.find_element("css selector", "input, textarea")
                    control.click() if field.tag_name == "fieldset" else control.send_keys(f"Text {step} {at}")
            answered(ready("#next").click)
        ready("#pdf").click()
        pdf = WebDriverWait(firefox, 60).until(
            lambda _: (
                not any(tmp_path.glob("*.part"))
                and next((each for each in tmp_path.glob("*.pdf") if each.stat().st_size), None)
            )
        )
    assert "Total count IOA 100.0%" in pages_of(pdf.read_bytes())[0]
