"""One page of a filed PDF: its own text, apart from anything that was added to it."""

import re
from functools import cached_property
from typing import Any

from pypdf import PageObject

from ..archive.formats import FOOTER_TOP
from .viewer import Character, View, characters_of, hiding, text_of


class Page:
    def __init__(self, number: int, objects: PageObject, viewed: Any) -> None:
        self.number, self.objects, self.view = number, objects, View(viewed)

    @cached_property
    def characters(self) -> list[Character]:
        with hiding(self.view.added):
            return characters_of(self.view.page)

    @cached_property
    def body(self) -> str:
        return text_of(each for each in self.characters if each.y >= FOOTER_TOP)

    @cached_property
    def footer(self) -> str:
        return text_of(each for each in self.characters if each.y < FOOTER_TOP)

    @property
    def is_the_reports(self) -> bool:
        """A cover page is not."""
        return re.search(r"aba-worksheet \d", self.footer) is not None
