"""Uses the page as a browser does, with no browser: by the labels and the words that a user sees."""

import io
import json
import string

from helpers import NO_PANGO, as_bytes
from lxml import html
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import HTTPException

from worksheet.web.app import create_app

APP = create_app()
APP.testing = True
# So that a fault shows its traceback.
APP.register_error_handler(HTTPException, APP.error_handler_spec[None][None].pop(Exception))


def _words(element):
    return " ".join(element.text_content().split())


class Visit:
    def __init__(self, path="/"):
        self.client, self.file = APP.test_client(), None
        self._show(self.client.get(path))

    def _show(self, response):
        self.page, self.tree = response.text, html.fromstring(response.text)

    def send(self, *action, files=None):
        fields = MultiDict(self.tree.forms[0].form_values())
        fields["action"] = json.dumps(action)
        fields.setlist("uploads", [(io.BytesIO(as_bytes(content)), name) for name, content in (files or {}).items()])
        response = self.client.post("/", data=fields, content_type="multipart/form-data")
        assert response.status_code == 200
        assert NO_PANGO.encode() not in response.data, NO_PANGO
        if "Content-Disposition" in response.headers:
            self.file = response.data
        else:
            self._show(response)
        return self

    def drop(self, files):
        return self.send("update", files=files)

    def update(self):
        return self.send("update")

    def paste(self, text):
        return self.send("paste", text)

    def mark(self, cells, role, use=None, names=None):
        """`cells` is a range, as B2:C9, B:B or 4:4."""
        if use:
            self.pick(self.control("From the selected cells"), use)
        if names:
            self.pick(self.control("From the selected cells"), "Only these names")
            self.type("The names to look for", names)
        self.select_cells(cells)
        (button,) = [each for each in self.tree.find_class("marks")[0].iter("button") if _words(each).startswith(role)]
        return self.click(button)

    def select_cells(self, cells):
        return self.type("Selected", cells)

    def edit(self, cells, text):
        self.tree.get_element_by_id("edits").value = json.dumps([[cells, text]])
        return self.update()

    def cell(self, name):
        """Its text, and what it is read as."""
        letters, *rows = self.tree.get_element_by_id("grid").iter("tr")
        column = [each.text for each in letters].index(name.rstrip("0123456789"))
        cell = next(row for row in rows if row[0].text == name.lstrip(string.ascii_uppercase))[column]
        return cell.text or "", cell.get("title")

    def pick(self, select, words):
        select.value = next(each.get("value") for each in select if words in _words(each))

    def button(self, words):
        found = [each for each in self.tree.xpath("//button") if words in each.get("aria-label", _words(each))]
        assert found, f"No button says {words}: {self.said('questions') or self.text}"
        return found[0]

    def press(self, words):
        return self.click(self.button(words))

    def click(self, button):
        return self.send(*json.loads(button.get("value")))

    def write(self, control, text):
        control.value = text

    def select(self, control, value):
        action = json.loads(control.get("data-action"))
        self.send(*([*action, value] if action else json.loads(value)))

    def check(self, box):
        for other in self.tree.xpath("//input[@type='radio'][@name=$name]", name=box.name):
            other.checked = False
        box.checked = True
        if "data-update" in box.attrib:
            self.update()

    def control(self, label):
        named = self.tree.xpath("//*[@aria-label=$label]", label=label)
        labels = [each for each in self.tree.xpath("//label[@for]") if _words(each).startswith(label)]
        assert named or labels, f"No field is labelled {label}: {self.text}"
        return named[0] if named else self.tree.get_element_by_id(labels[0].get("for"))

    def type(self, label, text):
        self.write(self.control(label), text)
        return self

    def chosen(self, label):
        select = self.control(label)
        return next(_words(each) for each in select if each.get("value") == select.value)

    def choose(self, label, words):
        select = self.control(label)
        self.select(select, next(each.get("value") for each in select if words in _words(each)))
        return self

    def tick(self, words):
        """Every box or radio button whose words start so."""
        boxes = [each.find("input") for each in self.tree.xpath("//label[input]") if _words(each).startswith(words)]
        assert boxes, f"Nothing to tick says {words}"
        for box in boxes:
            self.check(box)
        return self

    def said(self, part):
        return " ".join(map(_words, self.tree.xpath("//*[@id=$id]", id=part)))

    @property
    def text(self):
        return " ".join(" ".join(self.tree.xpath("//body//text()[not(ancestor::textarea)]")).split())

    def fill_in_the_report(self, index=None):
        """From the figure to the last step, with the same word in every field that needs one."""
        self.press("Make it a report")
        for _ in range(5):
            if self.said("title") == "The report":
                break
            for label in self.tree.xpath("//label[@for][not(span[@class='optional'])][not(ancestor::details)]"):
                control = self.tree.get_element_by_id(label.get("for"))
                if control.tag != "select" and not (control.value or "").strip() and "criterion" not in control.name:
                    self.write(control, f"Some {_words(label)}")
            for words in ("Yes", "I have gone over", index, "No order"):
                is_open = words != "No order" or not self.tree.xpath("//input[contains(@name, 'scale')][@checked]")
                if (
                    words
                    and is_open
                    and any(_words(each).startswith(words) for each in self.tree.xpath("//label[input]"))
                ):
                    self.tick(words)
            self.press("Next")
        assert self.said("title") == "The report", self.said("questions")
        return self
