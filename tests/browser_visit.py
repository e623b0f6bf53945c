"""The same visit as in visit.py, made in a real browser."""

import string
from pathlib import Path

from helpers import as_bytes
from lxml import html
from visit import Visit

DOWNLOADS = ("Download", "Save", "Numbers for Excel")
DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


class BrowserVisit(Visit):
    def __init__(self, tab, path):
        self.tab, self.file, self.agrees = tab, None, True
        tab.on("dialog", lambda dialog: dialog.accept() if self.agrees else dialog.dismiss())
        tab.goto(path)
        self.settle()

    def settle(self):
        self.tab.locator("form:not([inert])").wait_for(timeout=90_000)
        self.page = self.tab.locator("form").evaluate("form => form.outerHTML")
        self.tree = html.fromstring(self.tab.content())
        return self

    def answered(self, act):
        self.run("document.forms[0].dataset.unanswered = ''; document.getElementById('failure').textContent = ''")
        act()
        self.tab.locator("form:not([data-unanswered]), #failure:not(:empty)").first.wait_for(timeout=90_000)
        return self.settle()

    def run(self, script):
        return self.tab.evaluate(script)

    def _on_the_page(self, element):
        return self.tab.locator(f"xpath={self.tree.getroottree().getpath(element)}")

    def update(self):
        return self.answered(self.tab.locator("#update").click)

    def drop(self, files):
        return self.answered(
            lambda: self.tab.evaluate(DROP, [[name, list(as_bytes(each))] for name, each in files.items()])
        )

    def paste(self, text):
        self.tab.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.tab.locator("#title").focus()
        return self.answered(lambda: self.tab.keyboard.press("Control+V"))

    def click(self, button):
        on_the_page = self._on_the_page(button)
        self._unfold(button)
        if not button.text_content().startswith(DOWNLOADS):
            return self.answered(on_the_page.click)
        with self.tab.expect_download() as download:
            on_the_page.click()
        self.file = Path(download.value.path()).read_bytes()
        return self.settle()

    def at(self, name):
        """A cell, a column's letter or a row's number."""
        letters, *rows = self.tree.get_element_by_id("grid").iter("tr")
        letter, number = name.rstrip(string.digits), name.lstrip(string.ascii_uppercase)
        row = next(each for each in rows if each[0].text == number) if number else letters
        return self._on_the_page(row[[each.text for each in letters].index(letter) if letter else 0])

    def select_cells(self, cells):
        first, _, last = cells.partition(":")
        self.at(first).click()
        self.at(last or first).click(modifiers=["Shift"])
        return self

    def edit(self, cells, text):
        self.select_cells(cells)
        if "\t" in text:
            self.tab.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.tab.keyboard.press("Control+V" if "\t" in text else "Enter" if text else "Delete")
        if text and "\t" not in text:
            self.tab.locator("#editor").fill(text)
            self.tab.keyboard.press("Enter")
        self.tab.locator("form:not(.edited)").wait_for()
        return self.settle()

    def pick(self, select, words):
        self._unfold(select)
        self._on_the_page(select).select_option(next(each.get("value") for each in select if words in each.text))

    def _unfold(self, element):
        for details in element.xpath("ancestor::details"):
            if not self._on_the_page(details).evaluate("details => details.open"):
                self._on_the_page(details[0]).click()

    def write(self, control, text):
        self._unfold(control)
        self._on_the_page(control).fill(text)

    def select(self, control, value):
        self._unfold(control)
        self.answered(lambda: self._on_the_page(control).select_option(value))

    def check(self, box):
        if "data-update" in box.attrib:
            self.answered(self._on_the_page(box).click)
        else:
            self._on_the_page(box).check()
