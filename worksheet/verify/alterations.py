"""Was anything drawn, added or removed after the report was made?"""

import re
from collections.abc import Iterator, Sequence

from ..archive.pdf_objects import array, contents_of, dictionary
from ..archive.seal import SEAL_FILE, Known, drawing_digest
from ..common.text import counted, quoted, shorten
from .filed import Filed
from .findings import Finding, conclude, holds, pages_named
from .marks import Box, find_boxes, place_marks
from .page import Page

_END_OF_A_FOOTER = re.compile(rb"\nET\nEMC(\nQ){5}")
MOST_ENDS_TRIED = 8
LONGEST_QUOTE = 300


def _active_content(filed: Filed) -> Iterator[str]:
    root, pages = dictionary(filed.pdf.root_object), [page.objects for page in filed.pages]
    opening, scripts = root.get("/OpenAction"), dictionary(dictionary(root.get("/Names")).get("/JavaScript"))
    acts = [
        any("/AA" in each for each in (root, *pages)),
        isinstance(opening, dict) and (dictionary(opening).get("/S") != "/GoTo" or "/Next" in opening),
        array(scripts.get("/Names")) or array(scripts.get("/Kids")),  # some viewers leave an empty list of them
        "/XFA" in dictionary(root.get("/AcroForm")) or "/Collection" in root or "/OCProperties" in root,
    ]
    if any(acts):
        yield "A script, a form or a layer was added, which can change what a viewer shows."
    if rescaled := [each.number for each in filed.own_pages if "/UserUnit" in each.objects or not each.view.is_whole]:
        yield f"The size of {pages_named(rescaled)} was changed."
    for name in filed.foreign_attachments:
        yield f"The attachment {quoted(name)} was added."


def _digest(page: Page, sealed: Sequence[str], known: Known) -> str:
    """Of its own drawing. Signing can wrap that and add to it, and what is added is a mark."""
    content = contents_of(page.objects)
    if (whole := drawing_digest(page.objects, content, known)) in sealed:
        return whole
    unwrapped = re.sub(rb"^(\s*q\s)+", b"", content)
    ends = [found.end() for found in _END_OF_A_FOOTER.finditer(unwrapped)][-MOST_ENDS_TRIED:]
    starts = (drawing_digest(page.objects, unwrapped[:end], known) for end in ends)
    return next((digest for digest in starts if digest in sealed), whole)


def check_seal(filed: Filed) -> tuple[list[str], bool]:
    """The differences, and whether no page at all is as it was written."""
    if filed.seal is None:
        return [f"The attachment {SEAL_FILE}, which records the pages as they were made, is missing or damaged."], False
    sealed, known, pages = [page.drawing for page in filed.seal.pages], Known(), filed.own_pages or filed.pages
    digests, differences = [_digest(page, sealed, known) for page in pages], []
    is_rewritten = set(sealed).isdisjoint(digests)
    if added := [page.number for page in filed.pages if page not in pages]:
        differences.append(f"The file has pages that are no part of the report, as a cover is: {pages_named(added)}.")
    if len(pages) != len(sealed):
        gone = [at for at, digest in enumerate(sealed, 1) if digest not in digests]
        lost = f" Missing: {pages_named(gone)}." if gone and not is_rewritten else ""
        differences.append(f"The report was made with {counted(len(sealed), 'page')}, and has {len(pages)}.{lost}")
    for at, (page, digest) in enumerate(zip(pages, digests, strict=True)):
        if digest not in sealed and not is_rewritten:
            differences.append(f"Page {page.number} is not as it was made: its text or its drawing was changed.")
        elif digest in sealed and len(pages) == len(sealed) and digest != sealed[at]:
            differences.append(
                f"The pages are out of order: page {page.number} was made as page {sealed.index(digest) + 1}."
            )
    return differences, is_rewritten


def _in_the_box(box: Box) -> Finding:
    added = f'text was added: "{shorten(box.added_text, LONGEST_QUOTE)}"' if box.added_text else "a mark was added"
    return Finding("alterations", "match", f"In the {box.signer.lower()}'s box, {added}.")


def check_alterations(filed: Filed, boxes: Sequence[Box]) -> list[Finding]:
    """Gives the boxes their marks."""
    differences, is_rewritten = check_seal(filed)
    differences = [*place_marks(filed.own_pages, boxes), *differences, *_active_content(filed)]
    if filed.seal and filed.seal.kind == "report":
        removed = (name for name in filed.format.attachments if name not in filed.attachments)
        differences += [f"The attachment {name} was removed." for name in removed]
    untouched = (
        "The seal, which holds all else on the pages, shows them as they were made, with nothing added outside the "
        "sign-off boxes."
    )
    findings = conclude("alterations", differences, untouched) if differences or not is_rewritten else []
    if is_rewritten:
        message = (
            "No page is as it was written, so the seal confirms none. Some programs write every page anew when they "
            "save, as Ghostscript does, and that could hide a change. Ask for the file as it was made."
        )
        findings.append(Finding("alterations", "unconfirmed", message))
    return findings + [_in_the_box(box) for box in boxes if box.marks]


def is_unaltered(filed: Filed) -> bool:
    return holds(check_alterations(filed, find_boxes(filed.own_pages, None)))
