"""Stops in the words of what is kept and passed around. A stray cell may hold a client's name, or a note about one."""

from ..common.text import is_number, listed, quoted
from ..common.wording import Answer, Cell, Vocabulary

WITHHELD = "[…]"
LONGEST_HARMLESS_NUMBER = 5
"""A longer one may be a client's record number."""


class FiledWords(Vocabulary):
    def __init__(self, *, quotes_slips: bool) -> None:
        self._quotes_slips = quotes_slips

    def quote(self, cell: Cell) -> str:
        is_harmless = cell.is_slip or (is_number(cell.text) and len(cell.text) <= LONGEST_HARMLESS_NUMBER)
        return quoted(cell.text) if self._quotes_slips and is_harmless else WITHHELD

    def how_to_give(self, answer: Answer) -> str:
        """Without the values, which come from cells."""
        return f"see {listed(list(answer.set))}"


NOTICE_WORDS = FiledWords(quotes_slips=True)
INDEX_WORDS = FiledWords(quotes_slips=False)
