"""Do the pages show the attached record, and the figures that it gives?

Only values are sought, never wording or position, so a later template does not affect a filed report.
"""

import hashlib
import re
import unicodedata
from itertools import groupby

from ..archive.formats import printed_texts, sought_in_format_1
from ..archive.seal import SEAL_FILE
from ..archive.stored import Stored
from ..common.text import counted, quoted
from ..common.wording import key_name
from ..record.base import Record
from .filed import Filed
from .findings import Finding, conclude, pages_named


def _searchable(character: str) -> bool:
    """Scripts that are reordered or reshaped on the page do not come back out as they went in."""
    return character < "\u0590" or unicodedata.east_asian_width(character) == "W"


def _fragments(text: str) -> list[str]:
    characters = filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold())
    return ["".join(run) for searchable, run in groupby(characters, _searchable) if searchable]


def _shows(text: str, figure: str) -> bool:
    return re.search(rf"(?<![\d.\-]){re.escape(figure)}(?!\d)", text) is not None


def _missing_figures(filed: Filed, again: Stored) -> tuple[int, list[str]]:
    first, everywhere = filed.texts[0].body, "\n".join(page.body for page in filed.texts)
    listed_for_format = sought_in_format_1(again.record, again.result)
    on_page_one = listed_for_format.on_page_one | {"the headline": listed_for_format.headline}
    sought = [("Page 1 does", first, name, figure) for name, figure in on_page_one.items()]
    sought += [("The pages do", everywhere, name, figure) for name, figure in listed_for_format.anywhere.items()]
    missing = [
        f"{where} not show {figure}, which the attached data give for {name}."
        for where, text, name, figure in sought
        if not _shows(text, figure)
    ]
    if listed_for_format.verdict not in " ".join(first.split()):
        missing.append(
            f'Page 1 does not say "{listed_for_format.verdict}", which is the outcome for the attached data.'
        )
    return len(sought), missing


def _missing_record(record: Record, letters: str) -> tuple[int, list[str]]:
    sought = [(key, text, parts) for key, text in printed_texts(record) if (parts := _fragments(text))]
    return len(sought), [
        f"The pages do not show the attached record's {key_name(key)}, {quoted(text)}."
        for key, text, parts in sought
        if not all(part in letters for part in parts)
    ]


def check_printed(filed: Filed, again: Stored | None, report_id: str) -> list[Finding]:
    letters = "".join(_fragments("".join(page.body for page in filed.texts)))
    if not letters:
        message = "The pages hold no text that can be searched, so what they show could not be confirmed."
        return [Finding(check="pages", outcome="unconfirmed", message=message)]
    differences = []
    others = [number for number, page in enumerate(filed.texts, 1) if report_id not in "".join(page.footer.split())]
    if others:
        which = "any page" if len(others) == len(filed.texts) else pages_named(others)
        differences.append(f"The id of the attached record and data, {report_id}, is not on {which}.")
    differences += [
        f"The attachment {name} is not the one whose SHA-256 the pages list: it, or that page, was edited or swapped."
        for name, content in filed.attachments.items()
        if name != SEAL_FILE and hashlib.sha256(content).hexdigest() not in letters
    ]
    if again is None:
        message = "The pages could not be compared with attachments that do not calculate."
        return (
            conclude("pages", differences, "")
            if differences
            else [Finding(check="pages", outcome="unconfirmed", message=message)]
        )
    figures, missing_figures = _missing_figures(filed, again)
    entries, missing_entries = _missing_record(again.record, letters)
    found = f"{counted(entries, 'entry', 'entries')} of that record and {counted(figures, 'recalculated figure')}"
    return conclude(
        "pages", missing_figures[:4] + differences + missing_entries, f"The pages show the report id, {found}."
    )
