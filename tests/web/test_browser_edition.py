"""The one file, built afresh and opened from the disk. Each job must end as it does in the installed product."""

import base64
import html
import http.server
import io
import re
import subprocess
import sys
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from browser_visit import BrowserVisit
from firefox_visit import FirefoxVisit, firefox
from forging import annotate, edited, faults, resealed
from helpers import COUNTS, ROOT, SAMPLE_NAMES, SAMPLES, csv, numbered, pages_of, xlsx
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from sheets import CATEGORIES, COUNTED, SHOW, WEEK, files_of
from signing import sign
from visit import Visit

import worksheet

pytestmark = pytest.mark.xdist_group("the browser edition is built once")
PINNED = dict(re.findall(r"^([\w-]+)==(\S+) --hash=sha256:", (ROOT / "browser/requirements.txt").read_text(), re.M))
NOT_SEALED = "Not sealed: this copy cannot be verified."
NOTE_TROUBLE = """window.trouble = [];
addEventListener("securitypolicyviolation", (event) => trouble.push(event.blockedURI));
addEventListener("error", (event) => trouble.push(event.message));"""


@pytest.fixture(scope="module")
def built(program):
    program("npm")
    subprocess.run([sys.executable, ROOT / "scripts" / "browser.py"], check=True)
    return ROOT / "dist" / "aba-worksheet.html"


@pytest.fixture(scope="module")
def in_chromium(chromium, built):
    context, trouble = chromium.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"]), []
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    own = (built.as_uri(), "blob:", "data:")
    context.on("request", lambda request: request.url.startswith(own) or trouble.append(request.url))
    yield BrowserVisit(context.new_page(), built.as_uri())
    context.close()
    assert trouble == [], "it tries no connection"


@pytest.fixture(scope="module")
def in_firefox(program, built, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with firefox(program, downloads) as driver:
        page = FirefoxVisit(driver, built.as_uri(), downloads)
        driver.execute_script(NOTE_TROUBLE)
        yield page
        assert driver.execute_script("return trouble") == [], "it tries no connection"


def emptied(page):
    return page.answered(lambda: page.run('send(["start-again"])'))


@pytest.fixture(params=["in_chromium", "in_firefox"])
def edition(request):
    return emptied(request.getfixturevalue(request.param))


def preview_of(page):
    return page.tree.xpath("//iframe/@srcdoc")[0]


def report_id(page):
    return re.search(r"Report ((\w{4}-){4,}\w{4})", preview_of(page))[1]


JOBS = {
    "a pasted weekly check": lambda page: page.paste(WEEK).press(COUNTED),
    "a Fleiss table": lambda page: page.drop({"counts.csv": COUNTS}).press(CATEGORIES),
    "a workbook": lambda page: page.drop(WORKBOOK).press(COUNTED),
    "a folder": lambda page: page.drop(FOLDER).press(CATEGORIES),
}
WORKBOOK = {"week.xlsx": xlsx(at=(3, 2), Monday=[["Interval", "José", "Zoë"], [1, 2, 2], [2, 0, 1], [3, 4, 3]])}
FOLDER = {
    f"clips/{name}.csv": csv(numbered(["Code"], codes))
    for name, codes in {"Ana": "AABBCAB", "Ben": "AABBCBB", "Cy": "ABBBCAC"}.items()
}


@pytest.mark.parametrize("job", JOBS)
def test_a_job_gives_the_installed_products_figures_paragraph_and_report_id(edition, job):
    here, installed = (JOBS[job](page).press(SHOW) for page in (edition, Visit()))
    assert "%" in here.said("result") and here.said("result") == installed.said("result")
    for page in (here, installed):
        page.fill_in_the_report("Total count")
    assert report_id(here) == report_id(installed)
    assert here.said("paragraph") == installed.said("paragraph") != ""


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_each_sample_has_its_report_id(in_chromium, name):
    page = emptied(in_chromium).drop(files_of(name)).press(SHOW).press("The report")
    assert report_id(page) == worksheet.check(SAMPLES / name / "record.yaml").report_id


def test_reports_verify_or_fail_as_in_the_installed_product(edition, sample_pdf):
    honest = sample_pdf("fleiss")
    covering = b"q 1 g 60 500 400 200 re f Q"
    reports = {
        "honest.pdf": honest,
        "marked.pdf": edited(honest, annotate([100, 600, 200, 620])),
        "covered.pdf": resealed(honest, lambda pdf: pdf.pages[0].contents_add(covering)),
        **{each.name: each.read_bytes() for each in (ROOT / "tests/fixtures").glob("format-*-ioa.pdf")},
    }
    here, installed = (page.press("Verify a report").drop(reports).said("verified") for page in (edition, Visit()))
    assert f"{len(reports) - 2} verified, 2 not verified" in here and here == installed


def test_a_signature_does_not_count_as_checked_and_a_fresh_copy_is_not_sealed(edition, sample_pdf):
    with ThreadPoolExecutor() as apart:  # pyHanko and Playwright each want a thread's event loop
        signed = apart.submit(sign, sample_pdf("fleiss"), "Verifier").result()
    page = edition.press("Verify a report").drop({"signed.pdf": signed})
    assert "0 verified, 1 verified apart from a digital signature" in page.said("verified")
    assert "Not checkedIt has a digital signature, which only the installed" in page.said("verified")
    assert NOT_SEALED in page.press("Download a fresh copy").file.decode()


def test_saved_work_goes_to_the_installed_product_and_back(edition):
    here = edition.paste(WEEK).press(COUNTED).press(SHOW).fill_in_the_report("Total count")
    assert "Download the PDF" not in here.text and "Quit" not in here.text
    made_here = report_id(here)
    installed = Visit().drop({"work.zip": here.press("Save my work").file})
    assert made_here in pages_of(installed.press("Download the PDF").file)[0]
    here = emptied(here).drop({"work.zip": installed.press("Save my work").file})
    assert report_id(here) == made_here
    workbooks = (openpyxl.load_workbook(io.BytesIO(page.press("Numbers for Excel").file)) for page in (here, installed))
    own, theirs = ([list(sheet.values) for sheet in each] for each in workbooks)
    assert own == theirs


def test_every_printed_page_says_that_it_is_not_sealed(in_chromium, chromium, program, tmp_path):
    page = emptied(in_chromium).drop(files_of("study")).press(SHOW).press("The report")
    page.run("frames[0].print = () => (window.isPrinted = true)")
    page.tab.get_by_text("Print the worksheet").click()
    assert page.run("window.isPrinted")
    (path := tmp_path / "worksheet.html").write_text(preview_of(page), encoding="utf-8")
    tab = chromium.new_page()
    tab.goto(path.as_uri())
    with firefox(program, tmp_path) as driver:
        driver.get(path.as_uri())
        for pages in map(pages_of, (tab.pdf(), base64.b64decode(driver.print_page()))):
            assert len(pages) > 2 and all(NOT_SEALED in each for each in pages)
    assert "Ask for the sealed PDF" in faults(tab.pdf())
    assert pages_of(page.tab.pdf())[0].startswith("This screen is not for printing.")


def test_a_folder_can_be_dropped_on_a_page_that_came_from_the_disk(in_chromium):
    page = emptied(in_chromium)
    drag = {"x": 300, "y": 300, "data": {"items": [], "files": [str(SAMPLES / "study")], "dragOperationsMask": 1}}
    session = page.tab.context.new_cdp_session(page.tab)
    steps = ("dragEnter", "dragOver", "drop")
    page.answered(lambda: [session.send("Input.dispatchDragEvent", {"type": step, **drag}) for step in steps])
    assert report_id(page.press(SHOW).press("The report")) == worksheet.check(SAMPLES / "study/record.yaml").report_id


def test_the_policy_lets_neither_the_page_nor_its_worker_connect(chromium, built):
    asked = []

    class Listener(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    ask = """url => new Promise((done) => {
      const request = Object.assign(new XMLHttpRequest(), { onloadend: () => done() });
      request.open("GET", url);
      request.send();
    })"""
    with http.server.HTTPServer(("127.0.0.1", 0), Listener) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address, tab = f"http://127.0.0.1:{server.server_port}", chromium.new_page()
        tab.goto((ROOT / "LICENSE").as_uri())
        tab.evaluate(ask, f"{address}/without-the-policy")
        BrowserVisit(tab, built.as_uri())
        for where in (tab, *tab.workers):
            where.evaluate(ask, f"{address}/with-it")
        server.shutdown()
    assert len(tab.workers) == 1 and asked == ["/without-the-policy"]


@pytest.mark.parametrize("fault", ["an old browser", "a download cut short"])
def test_a_start_that_fails_says_what_to_do(chromium, built, tmp_path, fault):
    tab, path = chromium.new_page(), tmp_path / built.name
    path.write_bytes(built.read_bytes()[: None if fault == "an old browser" else 1_000_000])
    tab.add_init_script("delete window.DecompressionStream" if fault == "an old browser" else "")
    tab.goto(path.as_uri())
    tab.get_by_text("Open the file in a current Chrome").wait_for()
    assert not tab.locator("progress").is_visible()


def test_the_pins_fit_the_installed_products_bounds_and_each_has_its_license(built):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    bounds = {canonicalize_name(each.name): each.specifier for each in map(Requirement, project["dependencies"])}
    assert set(bounds) - set(PINNED) == {"pydyf", "pyhanko", "waitress", "weasyprint"}
    assert all(version in bounds[name] for name, version in PINNED.items() if name in bounds)
    carried = dict(re.findall(r"<summary>(\w+)[^<]*</summary><pre>([^<]*)", built.read_text(encoding="utf-8")))
    for name in ("Pyodide", "Python", *PINNED):
        assert re.search("copyright|license", html.unescape(carried[name.replace("-", "_")]), re.I), name
