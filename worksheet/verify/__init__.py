"""Checks a filed PDF against its own attachments, its signatures and, where given, the original files."""

import re

from ..archive import canonical
from ..archive.pdf_objects import dictionary
from ..archive.stored import Stored, recalculate
from ..common.sources import Source
from ..common.stops import Stop
from ..common.text import shorten
from ..pipeline.worksheet import Worksheet
from ..version import VERSION
from .alterations import LONGEST_QUOTE, check_alterations
from .filed import NEWER, Filed, Unverifiable, open_filed
from .findings import Finding, Verification, holds
from .originals import check_originals
from .printed import check_printed
from .recalculation import as_worksheet, check_calculation
from .sign_off import Box, find_boxes
from .signatures import check_signatures


def _require_report(filed: Filed) -> None:
    if filed.seal and filed.seal.kind != "report":
        raise Unverifiable(f"This is a {filed.seal.kind}, not a report. It has no figures to verify.")
    if filed.attachments:
        return
    if "aba-worksheet" in str(dictionary(filed.pdf.trailer.get("/Info")).get("/Creator", "")) or filed.release:
        raise Unverifiable(
            "This looks like a worksheet, but it has no attachments, so nothing can be recalculated. Printing to PDF "
            "or scanning removes them. Ask for the file as it was made."
        )
    raise Unverifiable("This PDF was not made by aba-worksheet: it has none of a report's attachments.")


def _require_known_release(filed: Filed) -> None:
    numbers = [[int(part) for part in re.findall(r"\d{1,9}", release)] for release in (filed.release, VERSION)]
    if numbers[0] > numbers[1]:
        raise Unverifiable(NEWER)


def check_contents(filed: Filed, again: Stored | list[Stop]) -> tuple[list[Finding], list[Box]]:
    stored = again if isinstance(again, Stored) else None
    boxes = find_boxes(filed.pages, stored.record if stored else None)
    return [
        *check_calculation(filed, again),
        *check_printed(filed, stored, canonical.report_id(filed.canonical), boxes),
        *check_alterations(filed, boxes),
    ], boxes


def _verdict_in_words(stored: Stored) -> str:
    summary = as_worksheet(stored).summary()
    outcomes = "; ".join(each.outcome for each in summary.verdicts)
    return f"{outcomes or 'No criterion'}, {summary.figures[-1].name} {summary.figures[-1].text}"


def unverifiable(name: str, reason: str) -> Verification:
    return Verification(file=name, findings=[Finding(check="file", outcome="unconfirmed", message=reason)])


def _verify(name: str, filed: Filed, originals: Worksheet | None) -> Verification:
    _require_report(filed)
    _require_known_release(filed)
    again, report_id = recalculate(filed.canonical), canonical.report_id(filed.canonical)
    stored = again if isinstance(again, Stored) else None
    findings, boxes = check_contents(filed, again)
    about_signatures, signed_as = check_signatures(filed, boxes)
    findings += about_signatures
    if originals:
        findings += check_originals(stored, report_id, originals)
    else:
        findings.append(
            Finding(check="originals", outcome="not_checked", message="The original files were not compared.")
        )
    return Verification(
        file=name,
        report_id=report_id,
        recalculated=_verdict_in_words(stored) if stored else None,
        signed_as=signed_as,
        added_text=[shorten(box.added_text, LONGEST_QUOTE) for box in boxes if box.added_text],
        findings=sorted(findings, key=lambda finding: holds([finding])),
    )


def verify(report: Source, originals: Worksheet | None = None) -> Verification:
    try:
        with open_filed(report.content) as filed:
            return _verify(report.name, filed, originals)
    except Unverifiable as reason:
        return unverifiable(report.name, str(reason))


def attachments_of(content: bytes) -> dict[str, bytes]:
    """A report's own attachments, whose names are fixed and so are safe to write. Raises Unverifiable."""
    with open_filed(content) as filed:
        _require_report(filed)
        return filed.attachments
