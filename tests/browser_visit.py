"""The same visit as in visit.py, made in a real browser."""

from pathlib import Path

from helpers import as_bytes
from lxml import html
from visit import Visit

DOWNLOADS = ("Download", "Save", "Figures for Excel")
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
        self.tab.locator("form:not([inert])").wait_for()
        self.page = self.tab.locator("form").evaluate("form => form.outerHTML")
        self.tree = html.fromstring(self.tab.content())
        return self

    def answered(self, act):
        with self.tab.expect_response(lambda response: response.request.method == "POST"):
            act()
        return self.settle()

    def _on_the_page(self, element):
        return self.tab.locator(f"xpath={self.tree.getroottree().getpath(element)}")

    def update(self):
        return self.answered(self.tab.locator("#update").click)

    def drop(self, files):
        return self.answered(
            lambda: self.tab.evaluate(DROP, [[name, list(as_bytes(each))] for name, each in files.items()])
        )

    def paste(self, text, into=None):
        self.tab.evaluate("text => navigator.clipboard.writeText(text)", text)
        (self._on_the_page(self.control(into)) if into else self.tab.locator("#title")).focus()
        return self.answered(lambda: self.tab.keyboard.press("Control+V"))

    def press(self, words):
        button = self._on_the_page(self.button(words))
        if not words.startswith(DOWNLOADS):
            return self.answered(button.click)
        with self.tab.expect_download() as download:
            button.click()
        self.file = Path(download.value.path()).read_bytes()
        return self.settle()

    def write(self, control, text):
        for summary in control.xpath("ancestor::details[not(@open)]/summary"):
            self._on_the_page(summary).click()
        self._on_the_page(control).fill(text)

    def select(self, control, value):
        self.answered(lambda: self._on_the_page(control).select_option(value))

    def check(self, box):
        if "data-update" in box.attrib:
            self.answered(self._on_the_page(box).click)
        else:
            self._on_the_page(box).check()
