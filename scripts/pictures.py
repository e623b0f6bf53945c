"""Makes the manual's pictures, by doing each guide's job in Chromium. Run it with the project's own Python."""

import io
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pypdfium2
from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))
from browser_visit import BrowserVisit  # noqa: E402
from sheets import PICTURED  # noqa: E402

import worksheet  # noqa: E402
from worksheet.render.documents import report_pdf  # noqa: E402

SAMPLES, PICTURES = ROOT / "sample_records", ROOT / "docs" / "pictures"
SHOW = "Yes, show the agreement"


def save(image, name):
    image.convert("RGB").quantize(64, Image.Quantize.MAXCOVERAGE).save(PICTURES / f"{name}.png", optimize=True)


def screen(page, name, height=720):
    page.tab.set_viewport_size({"width": 1280, "height": height})
    page.tab.evaluate("window.scrollTo(0, 0)")
    save(Image.open(io.BytesIO(page.tab.screenshot())), name)


def tables_of(sample):
    return {each.name: each.read_bytes() for each in (SAMPLES / sample).iterdir() if each.suffix in (".csv", ".xlsx")}


def first_page(sample, name):
    pdf = report_pdf(worksheet.check(SAMPLES / sample / "record.yaml"))
    with pypdfium2.PdfDocument(pdf) as document:
        save(document[0].render(scale=1.3).to_pil(), name)
    return pdf


def make_pictures(visit):
    page = visit().paste((SAMPLES / "weekly" / "week.csv").read_text(encoding="utf-8").replace(",", "\t"))
    screen(page, "weekly-recorded", 520)
    screen(page.press("How often").press(SHOW), "weekly-figure", 660)
    for name, kind in (("across", "A code for each"), ("blocks", "How often"), ("ticks", "A code for each")):
        page = visit().paste(PICTURED[name].replace(",", "\t")).press(kind)
        assert page.said("confirm"), page.said("questions")
        save(Image.open(io.BytesIO(page.tab.locator("#grid").screenshot())), f"sheet-{name}")
    page = visit().drop(tables_of("observer_files")).press("For kappa")
    for words in ('It means "Engaged"', 'It means "Off-task"', 'It means "Disruptive"', "Leave out item"):
        page.press(words)
    screen(page.press(SHOW), "kappa-figure", 860)
    for sample, name in (("weekly", "weekly"), ("observer_files", "kappa"), ("staff", "staff"), ("round", "round")):
        first_page(sample, f"{name}-report")
    screen(visit("/verify").drop({"report.pdf": first_page("study", "study-report")}), "verified")


if __name__ == "__main__":
    serve = [sys.executable, "-m", "worksheet", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            context = browser.new_context(base_url=address, permissions=["clipboard-read", "clipboard-write"])
            make_pictures(lambda path="/": BrowserVisit(context.new_page(), path))
        finally:
            server.terminate()
