"""Do the pages show the attached record, and the statement that it gives, where a reader can see them?"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, takewhile

from pydantic import BaseModel

from ..archive.formats import FORMATS, SIGNERS, printed_texts
from ..archive.seal import digests_of
from ..archive.stored import Stored, stored_output
from ..common.text import fragments, listed, quoted
from ..statement.claims import Claim, Part, Statement, can_be_found
from ..statement.digits import ten
from .claims import Text
from .filed import Filed
from .findings import Finding, conclude, pages_named
from .legibility import SCALES, unseen_text
from .marks import Box
from .page import Page
from .viewer import Picture, hiding

MOST_NAMED = 4
SMALLEST_FIGURE, SMALLEST_VERDICT = 13, 8
"""In points."""
LONGEST_LARGE_FIGURE = 8
_TEN_DECIMALS = re.compile(r"(?<![\d.])-?\d+\.\d{10}(?!\d)", re.ASCII)


def _as_far_as_it_can_be_found(parts: Sequence[Part]) -> list[Part]:
    """A script that is reordered on the page also takes along what stands just before it."""
    for at, part in enumerate(parts):
        if isinstance(part, str) and not can_be_found(part):
            return [*parts[:at], re.sub(r"[\W\d]*$", "", "".join(takewhile(can_be_found, part))), ...]
    return list(parts)


def _can_be_found(claim: Claim) -> bool:
    return can_be_found(claim.words) and _as_far_as_it_can_be_found(claim.parts) == list(claim.parts)


def _shows_the_tile(text: Text, tile: Claim, backdrop: Picture) -> bool:
    for _, _, figure, *whose in text.paragraphs(_as_far_as_it_can_be_found(tile.parts)):
        # Only a long figure is set smaller than another.
        least = max(SMALLEST_FIGURE, text.largest_digit() - 0.1 if len(figure) <= LONGEST_LARGE_FIGURE else 0)
        is_large = all(text.characters[at].size >= least for at in figure)
        name_ends = not whose or not can_be_found(tile.words) or not text.runs_on(whose[0])
        is_clear = text.stands_clear(figure) and not text.has_a_drawing_beside(figure, backdrop, SCALES[0])
        if is_large and name_ends and is_clear:
            return True
    return False


def _shows_the_verdict(text: Text, verdict: Claim) -> bool:
    parts = _as_far_as_it_can_be_found(verdict.parts)
    spans = (range(own[0].start, own[-1].stop) for own in text.paragraphs(parts))
    return any(
        text.stands_clear(span, to_its_right=parts[-1] is not ...)
        and all(text.characters[at].size >= SMALLEST_VERDICT for at in span)
        for span in spans
    )


def _row_differences(rows: Sequence[Claim], texts: dict[Page, Text]) -> Iterator[str]:
    rows = list(filter(_can_be_found, rows))
    true: set[tuple[Page, int]] = set()
    for row in rows:
        own = {(page, at) for page, text in texts.items() for at in text.rows(row.parts)}
        true |= own
        is_as_often = bool(own) if row.times is None else len(own) == row.times
        if not is_as_often:
            yield f"The text differs: no line of a table shows what the data give. {row.words}."
    for row in (row for row in rows if row.rival):
        for page, text in texts.items():
            if any((page, at) not in true for at in text.rows(row.rival)):
                yield f"The text of page {page.number} differs: a line there goes against the data. {row.words}."


def _fractions(value: object) -> Iterator[Fraction]:
    if isinstance(value, Fraction):
        yield value
    elif isinstance(value, BaseModel | dict):
        yield from _fractions(list(dict(value).values()))
    elif isinstance(value, list | tuple):
        yield from (each for inner in value for each in _fractions(inner))


def _figure_differences(filed: Filed, again: Stored, statement: Statement) -> Iterator[str]:
    everywhere = " ".join(page.body for page in filed.own_pages)
    for name, figure in statement.anywhere.items():
        if not re.search(rf"(?<![\d.\-]){' ?'.join(map(re.escape, figure))}(?!\d)", everywhere):
            yield f"The text differs: no page shows {figure}, which the data give for {name}."
    shown = [(page, figure) for page in filed.own_pages for figure in _TEN_DECIMALS.findall(page.body)]
    own, typed = set(map(ten, set(_fractions(again.result)))) if shown else (), b" ".join(filed.attachments.values())
    for page, figure in shown:
        if figure not in own and figure.encode() not in typed:
            yield f"The text of page {page.number} differs: it shows {figure}, which the data do not give."
    own_words = " ".join(" ".join(text for _, text in printed_texts(again.record)).split())
    for words in statement.other_verdicts:
        if words in everywhere and words not in own_words:
            yield f'The text differs: the pages say "{words.strip("). ")}", which the data do not give.'


def _statement_differences(filed: Filed, statement: Statement, backdrop: Picture) -> Iterator[str]:
    texts = {page: Text(page.characters) for page in filed.own_pages}
    first = filed.own_pages[0]
    lacking = [tile for tile in reversed(statement.tiles) if not _shows_the_tile(texts[first], tile, backdrop)]
    if statement.verdict and not _shows_the_verdict(texts[first], statement.verdict):
        lacking.append(statement.verdict)
    for claim in lacking:
        yield f'The text of page {first.number} differs: it does not plainly say "{claim.words}", as the data give.'
    frame = statement.frame if all(map(_can_be_found, statement.rows)) else []
    yield from islice(_row_differences([*statement.rows, *frame], texts), MOST_NAMED)


def _unseen(filed: Filed) -> tuple[list[str], Picture]:
    """And the first page without its text."""
    differences, backdrops = [], list[Picture]()
    may_have_pictures = not all(content.isascii() for content in filed.canonical.values())  # an emoji is drawn as one
    for page in filed.own_pages:
        with hiding(page.view.added):
            by_reason, backdrop = unseen_text(page.characters, page.view)
        backdrops = backdrops or [backdrop]
        for reason, words in by_reason.items():
            differences.append(f"On page {page.number}, text {reason}: {listed(list(map(quoted, words)), MOST_NAMED)}.")
        if page.view.has_a_picture and not may_have_pictures:
            differences.append(f"Page {page.number} has a picture, which no report has.")
    return differences, backdrops[0]


def _identity_differences(filed: Filed, letters: str) -> Iterator[str]:
    pages, report_id = filed.own_pages, filed.report_id
    if others := [page.number for page in pages if report_id not in page.footer]:
        where = "any page" if len(others) == len(pages) else pages_named(others)
        yield f"The id of the attached record and data, {report_id}, is not on {where}."
    start = pages[0].footer.partition("page ")[0]
    if wrong := [page.number for at, page in enumerate(pages, 1) if page.footer != f"{start}page {at} of {len(pages)}"]:
        yield f"The footer is not as it was made on {pages_named(wrong)}."
    if filed.release != stored_output(filed.attachments).get("software_version", filed.release):
        yield "The pages do not name the release that made the attachments."
    for name, digest in digests_of(filed.attachments).items():
        if digest not in letters:
            yield f"The attachment {name} is not the one that the pages list: it, or that page, was edited or swapped."


def check_printed(filed: Filed, statement: Statement | None, boxes: Sequence[Box]) -> list[Finding]:
    if not filed.own_pages:
        message = "No page has a report's footer as text, so what the pages show could not be confirmed."
        return [Finding("pages", "unconfirmed", message)]
    letters = "".join(fragments("".join(page.body for page in filed.own_pages)))
    identity = list(_identity_differences(filed, letters))
    if filed.stored is None or statement is None:
        message = "The pages could not be compared with attachments that do not calculate."
        return conclude("pages", identity, "") if identity else [Finding("pages", "unconfirmed", message)]
    unseen, backdrop = _unseen(filed)
    differences = [
        *_statement_differences(filed, statement, backdrop),
        *unseen,
        *islice(_figure_differences(filed, filed.stored, statement), 2),
        *identity,
    ]
    for key, text in printed_texts(filed.stored.record):
        if not all(part in letters for part in fragments(text)):
            name = str(key[0]).replace("_", " ")
            differences.append(f"The pages do not show what the attached record has under {name}: {quoted(text)}.")
    if len(boxes) < len(SIGNERS):
        differences.append("A sign-off box is missing, or holds something other than its own labels.")
    held = "the verdict and the main figures" if filed.format is FORMATS[1] else "its whole statement"
    same = f"The pages show that record and {held}, and no text on them is covered or hidden."
    findings = conclude("pages", differences, same)
    if unheld := [each.words for each in statement.claims if not _can_be_found(each)]:
        lines = listed(list(map(quoted, unheld)))
        message = f"A name's script cannot be read back from a PDF, so only the seal holds {lines}."
        findings.append(Finding("pages", "not_checked", message))
    return findings
