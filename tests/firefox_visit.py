"""The same visit as in visit.py, made in Firefox."""

import contextlib
from pathlib import Path

from browser_visit import DOWNLOADS, DROP
from helpers import as_bytes
from lxml import html
from selenium import webdriver
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.ui import Select, WebDriverWait
from visit import Visit

PASTE = """const event = new Event("paste", { bubbles: true });
event.clipboardData = { getData: () => arguments[0] };
document.body.dispatchEvent(event);"""


@contextlib.contextmanager
def firefox(program, downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    settings = {"browser.download.folderList": 2, "browser.download.dir": str(downloads), "pdfjs.disabled": True}
    for key, value in settings.items():
        options.set_preference(key, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


class FirefoxVisit(Visit):
    def __init__(self, driver, address, downloads):
        self.driver, self.downloads, self.file = driver, Path(downloads), None
        self.wait = WebDriverWait(driver, 90, poll_frequency=0.05).until
        driver.get(address)
        self.settle()

    def run(self, script):
        return self.driver.execute_script(script)

    def find(self, selector):
        return self.wait(lambda driver: driver.find_element("css selector", selector))

    def settle(self):
        self.page = self.find("form:not([inert])").get_attribute("outerHTML")
        self.tree = html.fromstring(self.driver.page_source)
        return self

    def answered(self, act):
        form = self.find("form")
        act()
        self.wait(staleness_of(form))
        return self.settle()

    def _on_the_page(self, element):
        found = self.driver.find_element("xpath", self.tree.getroottree().getpath(element))
        self.driver.execute_script("arguments[0].closest('details')?.setAttribute('open', '')", found)
        return found

    def drop(self, files):
        pairs = [[name, list(as_bytes(each))] for name, each in files.items()]
        return self.answered(lambda: self.driver.execute_script(f"({DROP})(arguments[0])", pairs))

    def paste(self, text):
        return self.answered(lambda: self.driver.execute_script(PASTE, text))

    def click(self, button):
        if not button.text_content().startswith(DOWNLOADS):
            return self.answered(self._on_the_page(button).click)
        self._on_the_page(button).click()
        self.wait(lambda _: any(each.stat().st_size for each in self.downloads.glob("*")))
        self.wait(lambda _: not any(self.downloads.glob("*.part")))
        (path,) = self.downloads.iterdir()
        self.file = path.read_bytes()
        path.unlink()
        return self.settle()

    def write(self, control, text):
        self._on_the_page(control).send_keys(text)

    def select(self, control, value):
        self.answered(lambda: Select(self._on_the_page(control)).select_by_value(value))

    def check(self, box):
        if "data-update" in box.attrib:
            self.answered(self._on_the_page(box).click)
        else:
            self._on_the_page(box).click()
