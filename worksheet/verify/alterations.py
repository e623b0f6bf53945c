"""Was anything drawn, added or removed after the report was made?"""

from collections.abc import Iterator

import pikepdf

from ..archive.canonical import DATA_FILE, RECORD_FILE
from ..archive.seal import RESULT_FILE, SEAL_FILE, WRITTEN_FILE, Box, Seal, drawing_digests
from ..common.text import counted, quoted, shorten
from .filed import Filed
from .findings import Finding, conclude, pages_named

SLACK = 3
"""Points by which a mark may overhang a sign-off box."""
LARGEST_BOX = (280, 110)
_ANNOTATION_NAMES = {"/FreeText": "text box", "/Text": "note", "/Ink": "drawing", "/Widget": "form field"}


def _inside(annotation: pikepdf.Object, boxes: list[Box]) -> bool:
    # A viewer may draw from these points, wherever the rectangle says that the mark is.
    paths = [annotation.get(key, pikepdf.Array()) for key in ("/Rect", "/QuadPoints", "/Vertices", "/L", "/CL")]
    paths += annotation.get("/InkList", pikepdf.Array()).as_list()
    xs, ys = ([float(each) for path in paths for each in path.as_list()[axis::2]] for axis in (0, 1))
    if len(set(xs)) == len(set(ys)) == 1 and annotation.get("/Subtype") == "/Widget":
        return True  # an invisible signature
    thin = float(annotation.get("/BS", pikepdf.Dictionary()).get("/W", 1)) <= 4 * SLACK
    return thin and any(
        left - SLACK <= min(xs) and max(xs) <= right + SLACK and bottom - SLACK <= min(ys) and max(ys) <= top + SLACK
        for left, bottom, right, top in (box.rect for box in boxes)
        if right - left <= LARGEST_BOX[0] and top - bottom <= LARGEST_BOX[1]
    )


def _additions(filed: Filed, seal: Seal) -> Iterator[str]:
    for index, page in enumerate(filed.pdf.pages):
        boxes = [box for box in seal.boxes if box.page == index]
        for annotation in page.obj.get("/Annots", pikepdf.Array()).as_list():
            kind = str(annotation.get("/Subtype"))
            # A pop-up is only the window of its parent note.
            if not _inside(annotation, boxes) and not (kind == "/Popup" and "/AP" not in annotation):
                name = _ANNOTATION_NAMES.get(kind, f"mark ({shorten(kind[1:]).lower()})")
                words = f": {quoted(str(annotation.Contents))}" if annotation.get("/Contents") else ""
                yield f"A {name} was added to page {index + 1}, outside the sign-off boxes{words}."
    root = filed.pdf.Root
    opening = root.get("/OpenAction")
    scripted = "/AA" in root or (isinstance(opening, pikepdf.Dictionary) and opening.get("/S") != "/GoTo")
    if (
        scripted
        or "/XFA" in root.get("/AcroForm", {})
        or "/JavaScript" in root.get("/Names", {})
        or "/Collection" in root
    ):
        yield "A script, a form or a cover was added, which can change what a viewer shows."
    for name in filed.foreign_attachments:
        yield f"The attachment {quoted(name)} was added."


def _page_changes(filed: Filed, seal: Seal) -> tuple[list[str], list[int]]:
    """The differences, and the pages that were rewritten with their text intact."""
    drawings = drawing_digests(filed.pdf)
    made = {page.drawing: index for index, page in enumerate(seal.pages)}
    differences, rewritten = [], []
    if len(drawings) != len(seal.pages):
        texts = {page.digest for page in filed.texts}
        gone = [at + 1 for at, page in enumerate(seal.pages) if page.drawing not in drawings and page.text not in texts]
        lost = f" Missing: {pages_named(gone)}." if gone else ""
        differences.append(
            f"The report was made with {counted(len(seal.pages), 'page')}, and has {len(drawings)}.{lost}"
        )
    some_untouched = not made.keys().isdisjoint(drawings)
    for index, drawing in enumerate(drawings):
        if drawing in made:
            if made[drawing] != index and len(drawings) == len(seal.pages):
                differences.append(
                    f"The pages are out of order: page {index + 1} was made as page {made[drawing] + 1}."
                )
        elif index >= len(seal.pages) or filed.texts[index].digest != seal.pages[index].text:
            differences.append(f"Page {index + 1} is not as it was made: its text was changed, added to or swapped.")
        elif some_untouched and filed.texts[index].objects > seal.pages[index].objects:
            differences.append(f"Something was drawn on page {index + 1} after it was made, and may cover its text.")
        else:
            rewritten.append(index + 1)
    return differences, rewritten


def check_alterations(filed: Filed, seal: Seal | None) -> list[Finding]:
    if seal is None:
        message = f"The attachment {SEAL_FILE}, which records the pages as they were made, is missing or damaged."
        return [Finding(check="alterations", outcome="differs", message=message)]
    differences, rewritten = _page_changes(filed, seal)
    differences += _additions(filed, seal)
    if seal.kind == "report":
        expected = (RECORD_FILE, DATA_FILE, WRITTEN_FILE, RESULT_FILE)
        differences += [f"The attachment {name} was removed." for name in expected if name not in filed.attachments]
    untouched = f"All {len(seal.pages)} pages are as they were made, with nothing added outside the sign-off boxes."
    findings = conclude("alterations", differences, untouched) if differences or not rewritten else []
    if rewritten:
        message = (
            f"{pages_named(rewritten).capitalize()} could not be confirmed. "
            "The text is the same, but the drawing was "
            "rewritten, as some viewers do when saving, and that could hide a change. Ask for the file as it was made."
        )
        findings.append(Finding(check="alterations", outcome="unconfirmed", message=message))
    return findings
