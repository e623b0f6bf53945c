"""Was anything drawn, added or removed after the report was made?"""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence

import pikepdf

from ..archive.formats import FOOTER_TOP
from ..archive.pdf_objects import array, content_streams, dictionary
from ..archive.seal import SEAL_FILE, Seal, drawing_digest, glyph_digest
from ..common.text import counted, quoted, shorten
from .filed import Filed
from .findings import Finding, Outcome, conclude, pages_named
from .rendered import shows_more_outside, viewed
from .sign_off import Box, place_marks

_END_OF_A_FOOTER = re.compile(rb"\nET\nEMC(\nQ){5}")
MOST_ENDS_TRIED = 8
LONGEST_QUOTE = 300


def _has_scripts(tree: object) -> bool:
    """Some viewers leave an empty list of them."""
    return bool(array(dictionary(tree).get("/Names")) or array(dictionary(tree).get("/Kids")))


def _active_content(filed: Filed) -> Iterator[str]:
    root = filed.pdf.Root
    opening = root.get("/OpenAction")
    acts = "/AA" in root or any("/AA" in page.obj for page in filed.pdf.pages)
    acts |= isinstance(opening, pikepdf.Dictionary) and (opening.get("/S") != "/GoTo" or "/Next" in opening)
    acts |= _has_scripts(dictionary(root.get("/Names")).get("/JavaScript"))
    if acts or "/XFA" in dictionary(root.get("/AcroForm")) or "/Collection" in root:
        yield "A script, a form or a cover was added, which can change what a viewer shows."
    for name in filed.foreign_attachments:
        yield f"The attachment {quoted(name)} was added."


def _drawings(filed: Filed, seal: Seal) -> list[tuple[str, bytes]]:
    """Each page's own drawing, after its digest. Signing can wrap it and add to it, and what is added is a mark."""
    sealed = {page.drawing for page in seal.pages}
    known: dict[tuple[int, int], str] = {}
    drawings = []
    for page in filed.pdf.pages:
        content = b"\n".join(content_streams(page))
        unwrapped = re.sub(rb"^(\s*q\s)+", b"", content)
        whole = (drawing_digest(page, content, known), content)
        ends = [] if whole[0] in sealed else [found.end() for found in _END_OF_A_FOOTER.finditer(unwrapped)]
        starts = ((drawing_digest(page, unwrapped[:end], known), unwrapped[:end]) for end in ends[-MOST_ENDS_TRIED:])
        drawings.append(next((start for start in starts if start[0] in sealed), whole))
    return drawings


def _shown_outside_the_boxes(filed: Filed, seal: Seal, boxes: Sequence[Box]) -> Iterator[str]:
    for index, (_, as_made) in enumerate(_drawings(filed, seal) if any(box.marks for box in boxes) else ()):
        own = [box.bounds for box in boxes if box.page == index]
        if filed.pages[index].marks and shows_more_outside(filed.content, index, as_made, own):
            yield f"A mark in a sign-off box also paints on page {index + 1}, outside the boxes."


def _letters_digest(content: bytes, index: int) -> str:
    """As format 1 sealed a page's text: its letters and digits, in any order."""
    with viewed(content, index) as page:
        text = page.get_textpage()
        letters = text.get_text_bounded(bottom=FOOTER_TOP) + text.get_text_bounded(top=FOOTER_TOP)
    in_any_order = "".join(sorted(filter(str.isalnum, unicodedata.normalize("NFKD", letters))))
    return hashlib.sha256(in_any_order.encode()).hexdigest()


def _changed_page(filed: Filed, seal: Seal, index: int, others_untouched: bool) -> tuple[Outcome, str]:
    page, knows_the_order = f"Page {index + 1}", seal.format > 1
    text = glyph_digest(filed.pdf.pages[index]) if knows_the_order else _letters_digest(filed.content, index)
    is_in_own_type = any(run.is_genuine for run in filed.pages[index].runs)
    if index >= len(seal.pages) or (text != seal.pages[index].text and (is_in_own_type or others_untouched)):
        return "differs", f"{page} is not as it was made: its text differs."
    if others_untouched and not knows_the_order:
        return "differs", f"{page} is not as it was made: its text differs in its order, or its drawing does."
    if others_untouched:
        return "differs", f"{page} is not as it was made: its words are the same, but its drawing differs."
    return "unconfirmed", ""


def check_seal(filed: Filed) -> tuple[list[str], list[int]]:
    """The differences, and the pages that a viewer may only have written anew."""
    seal = filed.seal
    if seal is None:
        return [f"The attachment {SEAL_FILE}, which records the pages as they were made, is missing or damaged."], []
    drawings = [digest for digest, _ in _drawings(filed, seal)]
    made = {page.drawing: index for index, page in enumerate(seal.pages)}
    differences, rewritten = [], []
    others_untouched = not made.keys().isdisjoint(drawings)
    if len(drawings) != len(seal.pages):
        gone = [at + 1 for at, page in enumerate(seal.pages) if page.drawing not in drawings]
        lost = f" Missing: {pages_named(gone)}." if gone and others_untouched else ""
        differences.append(
            f"The report was made with {counted(len(seal.pages), 'page')}, and has {len(drawings)}.{lost}"
        )
    for index, drawing in enumerate(drawings):
        if drawing not in made:
            outcome, words = _changed_page(filed, seal, index, others_untouched)
            if outcome == "differs":
                differences.append(words)
            else:
                rewritten.append(index + 1)
        elif made[drawing] != index and len(drawings) == len(seal.pages):
            differences.append(f"The pages are out of order: page {index + 1} was made as page {made[drawing] + 1}.")
    return differences, rewritten


def _in_the_box(box: Box) -> Finding:
    added = f'text was added: "{shorten(box.added_text, LONGEST_QUOTE)}"' if box.added_text else "a mark was added"
    return Finding(check="alterations", outcome="match", message=f"In the {box.signer.lower()}'s box, {added}.")


def check_alterations(filed: Filed, boxes: Sequence[Box]) -> list[Finding]:
    """Gives the boxes their marks."""
    differences, rewritten = check_seal(filed)
    differences = [*place_marks(filed.pages, boxes), *differences, *_active_content(filed)]
    if filed.seal and not differences:
        differences += _shown_outside_the_boxes(filed, filed.seal, boxes)
    if filed.seal and filed.seal.kind == "report":
        differences += [
            f"The attachment {name} was removed." for name in filed.format.attachments if name not in filed.attachments
        ]
    untouched = f"All {len(filed.pages)} pages are as they were made, with nothing added outside the sign-off boxes."
    findings = conclude("alterations", differences, untouched) if differences or not rewritten else []
    if rewritten:
        message = (
            f"{pages_named(rewritten).capitalize()} could not be confirmed. Every page was written anew, as some "
            "viewers do when saving, and that could hide a change. Ask for the file as it was made."
        )
        findings.append(Finding(check="alterations", outcome="unconfirmed", message=message))
    return findings + [_in_the_box(box) for box in boxes if box.marks]
