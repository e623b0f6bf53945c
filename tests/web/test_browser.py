"""The web page in a real browser."""

import re
import subprocess
import zipfile

import pikepdf
import pytest
from helpers import COMMAND, SAMPLES, command, pages_of
from playwright.sync_api import expect, sync_playwright

import worksheet

TEXTS = {
    "Data version": "d1", "What is observed": "Engagement", "Unit of analysis": "One clip", "Coding rule version": "r2",
    "Observer pool": "Aides", "Independence procedure": "Each codes alone", "Sampling period": "October 2026",
    "Inclusion rule": "At random", "Exclusion rule": "Out of view", "Planned action": "Review the clips",
    "Title": "Browser probe", "Analyst": "Analyst 1", "Verifier": "Verifier 1",
}  # fmt: skip
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def address():
    arguments = [*COMMAND, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        server.terminate()
        assert server.stdout.read().splitlines()[1:] == [], "the server logs nothing"


@pytest.fixture(scope="module")
def browser(program):
    path = program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser, address):
    page, trouble = browser.new_page(base_url=address), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: "Content Security" in message.text and trouble.append(message.text))
    page.on("request", lambda request: request.url.startswith((address, "blob:")) or trouble.append(request.url))
    yield page
    page.close()
    assert trouble == []


def settled(page):
    expect(page.locator("form[inert]")).to_have_count(0)


def press(page, name):
    page.get_by_role("button", name=name).click()
    settled(page)


def choose(page, name):
    page.get_by_label(name, exact=True).click()
    settled(page)


def upload(page, *paths):
    page.locator("#uploads").set_input_files(paths)
    settled(page)


def fill_in_the_rest(page, unit="Unit of analysis"):
    for label, text in TEXTS.items():
        page.get_by_role("textbox", name=label.replace("Unit of analysis", unit), exact=True).fill(text)
    for definition in page.get_by_role("textbox", name=re.compile("^Definition")).all():
        definition.fill("The written rule")
    for answer in page.locator("#the-design").get_by_label(re.compile("Yes|Nominal")).all():
        answer.check()


def download(page, name, folder):
    with page.expect_download() as started:
        press(page, name)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_four_observers_files_become_a_pdf_that_verifies(page, tmp_path):
    page.goto("/report")
    for answer in page.get_by_label("No", exact=True).all():
        answer.check()
    press(page, "Continue")
    upload(page, *sorted((SAMPLES / "observer_files").glob("aide-*")))
    choose(page, "A file per observer")
    page.get_by_label("Rating column").fill("Code")
    press(page, "Read the data")
    for label in ("Engaged", "Off-task", "Disruptive"):
        page.locator(".offer").get_by_label(label, exact=True).check()
    press(page, "Use the ticked labels")
    for row in range(3):
        page.locator(f'[id="r.categories.{row}.also_written_as"]').fill(
            page.locator(f'[id="r.categories.{row}.label"]').input_value()[0]
        )
    page.get_by_label("Ratings per unit").fill("4")
    fill_in_the_rest(page)
    press(page, "Check and preview")
    expect(page.get_by_role("alert").first).to_contain_text('unit "41"')
    press(page, "Add a row to Exclusions")
    page.get_by_label("Unit 1").fill("41")
    page.get_by_label("Reason 1").fill("Out of view")
    press(page, "Check and preview")
    expect(page.frame_locator("iframe").locator("h1")).to_have_text("Browser probe")

    pdf = download(page, "Download the PDF", tmp_path)
    zipfile.ZipFile(download(page, "Download the record and data", tmp_path)).extractall(tmp_path)
    assert command("verify", pdf, "--record", tmp_path / "record.yaml").returncode == 0
    expected = worksheet.check(SAMPLES / "observer_files" / "record.yaml").result.coefficient
    assert worksheet.check(tmp_path / "record.yaml").result.coefficient == expected


def test_a_stop_in_the_grid_its_correction_and_a_result_by_keyboard(page):
    page.goto("/report?method=fleiss")
    for row, label in enumerate(["On", "Off"], 1):
        page.get_by_label(f"Label {row}").fill(label)
    page.get_by_label("Ratings per unit").fill("3")
    fill_in_the_rest(page)
    choose(page, "Type counts")
    page.get_by_label("Row 1, unit id").focus()
    for counts in ("30", "22", "03"):
        for count in counts:
            page.keyboard.press("Tab")
            page.keyboard.type(count)
        page.keyboard.press("Tab")
    expect(page.get_by_label("Row 2 total")).to_have_text("4, not 3")
    page.get_by_role("button", name="Check and preview").press("Enter")
    expect(page.locator(".stopped")).to_be_focused()
    expect(page.locator("#grid-1-problems")).to_contain_text("4 ratings")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Row 2, unit id")).to_be_focused()
    page.get_by_label("Row 2, Off").fill("1")
    press(page, "Check and preview")
    expect(page.locator("main > form .figures")).to_contain_text("0.5500000000")


def test_an_ioa_report_from_pasted_cells(page, tmp_path):
    page.goto("/report?method=ioa")
    choose(page, "Paste cells")
    page.get_by_label("Cells copied from a spreadsheet").fill("Interval\tAna\tBen\n1\t+\t+\n2\t+\t-\n3\t-\t-\n")
    choose(page, "A row per unit, a column per observer")
    choose(page, "Occurrence")
    page.get_by_label("Primary index").select_option(label="Interval-by-interval")
    page.get_by_label("Operational definition").fill("A raised hand")
    fill_in_the_rest(page, "Interval or trial")
    assert "Interval-by-interval IOA 66.7%" in pages_of(download(page, "Download the PDF", tmp_path))[0]


def test_an_altered_pdf_is_caught(page, sample_pdf, tmp_path):
    (tmp_path / "good.pdf").write_bytes(sample_pdf("fleiss"))
    with pikepdf.open(tmp_path / "good.pdf") as pdf:
        pdf.pages[0].contents_add(b"\n1 g 400 150 120 60 re f")
        pdf.save(tmp_path / "altered.pdf")
    page.goto("/verify")
    upload(page, tmp_path / "good.pdf", tmp_path / "altered.pdf")
    expect(page.locator(".stopped")).to_contain_text("A drawing was added to page 1")
    expect(page.locator(".passed")).to_contain_text("Verified: good.pdf")


def test_markup_in_a_label_stays_text_from_the_calculator_to_the_preview(page):
    label = '</textarea>"><img src=x onerror=alert(1)>'
    page.goto("/")
    page.get_by_label("Paste cells from a spreadsheet").fill(f"{label}\tB\n2\t0\n1\t1\n0\t2\n")
    choose(page, "A category's counts")
    expect(page.get_by_role("rowheader", name=label)).to_be_visible()
    page.get_by_label("Paste cells from a spreadsheet").press_sequentially(" ")
    expect(page.locator(".figures")).to_be_hidden()
    press(page, "Calculate")
    press(page, "Go on to a full report")
    expect(page.get_by_label("Label 1")).to_have_value(label)
    fill_in_the_rest(page)
    press(page, "Check and preview")
    expect(page.frame_locator("iframe").get_by_role("rowheader", name=label).first).to_be_visible()
    assert [frame.locator("img").count() for frame in page.frames] == [0, 0]


def test_a_paste_or_a_dropped_file_calculates_at_once(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/")
    choose(page, "A category's counts")
    page.locator("body").evaluate("(_, text) => navigator.clipboard.writeText(text)", "2\t0\n1\t1\n0\t2\n")
    page.get_by_label("Paste cells from a spreadsheet").press("ControlOrMeta+v")
    expect(page.locator(".figures")).to_contain_text("0.3333333333")
    drop = """(body, text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "counts.csv"));
        body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    page.locator("body").evaluate(drop, (SAMPLES / "fleiss" / "counts.csv").read_text())
    expect(page.locator(".figures")).to_contain_text("0.5280235988")


def test_work_survives_a_failed_request_and_leaving_is_warned_of(page):
    page.goto("/report?method=cohen")
    page.get_by_role("textbox", name="Title").press_sequentially("Unsaved")
    page.route("**/report", lambda route: route.abort())
    press(page, "Check and preview")
    expect(page.locator("#failure")).to_contain_text("did not answer")
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.dismiss()))
    page.get_by_role("link", name="Verify").click(no_wait_after=True)
    expect(page.get_by_role("textbox", name="Title")).to_have_value("Unsaved")
    assert warnings == ["beforeunload"]


@pytest.mark.parametrize("width", [768, 1280])
def test_the_form_fits_a_tablet_and_a_laptop(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto("/open")
    upload(page, *(SAMPLES / "ioa").iterdir())
    press(page, "Check and preview")
    expect(page.locator("iframe")).to_be_visible()
    assert page.locator("html").evaluate("root => root.scrollWidth") <= width
