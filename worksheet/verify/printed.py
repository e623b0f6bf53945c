"""Do the pages show the attached record, and the figures that it gives?

What is sought is frozen with the report's format, so a later template does not affect a filed report.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ..archive.formats import SIGNERS, Sought, printed_texts
from ..archive.seal import SEAL_FILE
from ..archive.stored import Stored, stored_output
from ..common.text import fragments, quoted
from ..record.base import Record
from ..render.documents import digests_of
from ..version import VERSION
from .every_figure import every_figure_differences, foreign_decimals
from .filed import Filed
from .findings import Finding, conclude, pages_named
from .headline import headline_differences
from .pdf.fonts import needs_another_font
from .sign_off import Box
from .visibility import visibility_differences

MOST_FIGURES_NAMED = 4


def _figure_differences(filed: Filed, sought: Sought) -> Iterator[str]:
    everywhere = "\n".join(page.body for page in filed.pages)
    for name, figure in sought.anywhere.items():
        pattern = "\n?".join(map(re.escape, figure))  # a long figure can be broken at the end of a line
        if not re.search(rf"(?<![\d.\-]){pattern}(?!\d)", everywhere):
            yield f"The text differs: no page shows {figure}, which the data give for {name}."


def _verdict_differences(filed: Filed, again: Stored, sought: Sought) -> Iterator[str]:
    if not re.search(sought.verdict + sought.comparison, " ".join(filed.pages[0].body.split())):
        yield "The text of page 1 differs: it does not give the verdict, or the comparison, that the data give."
    everywhere = " ".join(" ".join(page.body for page in filed.pages).split())
    own_words = " ".join(" ".join(text for _, text in printed_texts(again.record)).split())
    for words in sought.other_verdicts:
        if words in everywhere and words not in own_words:
            yield f'The text differs: the pages say "{words.lstrip(") ")}", which the data do not give.'


def _record_differences(record: Record, letters: str) -> Iterator[str]:
    for key, text in printed_texts(record):
        if not all(part in letters for part in fragments(text)):
            name = str(key[0]).replace("_", " ")
            yield f"The pages do not show what the attached record has under {name}: {quoted(text)}."


def _identity_differences(filed: Filed, report_id: str, letters: str) -> Iterator[str]:
    pages = filed.pages
    if others := [number for number, page in enumerate(pages, 1) if report_id not in page.footer]:
        yield (
            f"The id of the attached record and data, {report_id}, is not on "
            f"{'any page' if len(others) == len(pages) else pages_named(others)}."
        )
    start = pages[0].footer.partition("page ")[0]
    if misnumbered := [at for at, page in enumerate(pages, 1) if page.footer != f"{start}page {at} of {len(pages)}"]:
        yield f"The footer is not as it was made on {pages_named(misnumbered)}."
    if filed.release not in filed.format.releases or filed.release != stored_output(filed.attachments).get(
        "software_version", filed.release
    ):
        yield "The pages do not name the release that made the attachments."
    for name, digest in digests_of(filed.attachments).items():
        if digest not in letters:
            yield f"The attachment {name} is not the one that the pages list: it, or that page, was edited or swapped."


def _unconfirmed(message: str) -> list[Finding]:
    return [Finding(check="pages", outcome="unconfirmed", message=message)]


def check_printed(filed: Filed, again: Stored | None, report_id: str, boxes: Sequence[Box]) -> list[Finding]:
    if not any(run.is_genuine for page in filed.pages for run in page.runs):
        return _unconfirmed("The pages are not in the report's own type, so what they show could not be confirmed.")
    letters = "".join(fragments("".join(page.body for page in filed.pages)))
    identity = list(_identity_differences(filed, report_id, letters))
    if again is None:
        message = "The pages could not be compared with attachments that do not calculate."
        return conclude("pages", identity, "") if identity else _unconfirmed(message)
    sought = filed.format.sought(again.record, again.result)
    typed = b" ".join(content for name, content in filed.attachments.items() if name != SEAL_FILE).decode(
        errors="replace"
    )
    is_own_release = VERSION in filed.format.releases  # those of one format print the same figures
    differences = [
        *headline_differences(filed.pages[0], sought),
        *visibility_differences(filed.pages, needs_another_font(typed)),
        *islice(_figure_differences(filed, sought), MOST_FIGURES_NAMED),
        *_verdict_differences(filed, again, sought),
        *(every_figure_differences(filed, again) if is_own_release else foreign_decimals(filed, again)),
        *identity,
        *_record_differences(again.record, letters),
    ]
    if len(boxes) < len(SIGNERS):
        differences.append("A sign-off box is missing, or holds something other than its own labels.")
    which = "every figure" if is_own_release else "the main figures"
    findings = conclude("pages", differences, f"The report's own text shows that record, its verdict and {which}.")
    if not is_own_release:
        message = (
            f"Release {filed.release or '(not named)'} made this report, so its lesser figures were compared only "
            "with its seal."
        )
        findings.append(Finding(check="pages", outcome="not_checked", message=message))
    return findings
