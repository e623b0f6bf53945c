"""Checks a filed PDF against its own attachments, its signatures and, where given, the original files."""

from typing import NamedTuple

from ..archive.formats import format_to_hold_to
from ..archive.pdf_objects import dictionary
from ..archive.stored import Stored
from ..common.sources import Source
from ..common.text import shorten
from ..pipeline.worksheet import Worksheet
from ..statement.claims import Statement
from ..version import VERSION, as_numbers
from .alterations import LONGEST_QUOTE, check_alterations
from .filed import NEWER, Filed, Unverifiable, open_filed
from .findings import Finding, Verification, holds
from .marks import Box, find_boxes
from .printed import check_printed
from .recalculation import as_worksheet, check_calculation
from .signatures import check_signatures


def _require_report(filed: Filed) -> None:
    if filed.seal and filed.seal.kind != "report":
        raise Unverifiable(f"This is a {filed.seal.kind}, not a report. It has no figures to verify.")
    if filed.attachments:
        return
    if any("Not sealed" in page.footer for page in filed.pages):
        raise Unverifiable(
            "This copy was printed from a browser, and is not sealed. Ask for the sealed PDF, which the installed "
            "aba-worksheet makes from the saved work."
        )
    if "aba-worksheet" in str(dictionary(filed.pdf.trailer.get("/Info")).get("/Creator", "")) or filed.release:
        raise Unverifiable(
            "This looks like a worksheet, but it has no attachments, so nothing can be recalculated. Printing to PDF, "
            "scanning, or saving with some programs removes them. Ask for the file as it was made."
        )
    raise Unverifiable("This PDF was not made by aba-worksheet: it has none of a report's attachments.")


class Contents(NamedTuple):
    findings: list[Finding]
    boxes: list[Box]
    statement: Statement | None


def _statement_of(filed: Filed, stored: Stored) -> Statement:
    worksheet = as_worksheet(stored)
    statement_of = format_to_hold_to(filed.format, stored.record, stored.result).statement_of
    statement = statement_of(stored.record, stored.result, worksheet.digits())
    summary = worksheet.summary()
    return statement.with_names(worksheet.judged_figure(summary), [each.name for each in summary.figures])


def check_contents(filed: Filed) -> Contents:
    boxes = find_boxes(filed.own_pages, filed.stored.record if filed.stored else None)
    statement = _statement_of(filed, filed.stored) if filed.stored else None
    findings = [*check_calculation(filed), *check_printed(filed, statement, boxes), *check_alterations(filed, boxes)]
    return Contents(findings, boxes, statement)


def _verdict_in_words(stored: Stored) -> str:
    summary = as_worksheet(stored).summary()
    outcomes = "; ".join(each.outcome for each in summary.verdicts)
    return f"{outcomes or 'No criterion'}, {summary.figures[-1].name} {summary.figures[-1].text}"


def unverifiable(name: str, reason: str) -> Verification:
    return Verification(file=name, findings=[Finding("file", "unconfirmed", reason)])


def _verify(name: str, filed: Filed, originals: Worksheet | None) -> Verification:
    _require_report(filed)
    if as_numbers(filed.release) > as_numbers(VERSION):
        raise Unverifiable(NEWER)
    stored = filed.stored
    findings, boxes, statement = check_contents(filed)
    about_signatures, signed_as = check_signatures(filed, boxes)
    findings += about_signatures
    if originals:
        from .originals import check_originals  # only this needs the reading of sheets

        findings += check_originals(stored, filed.report_id, originals)
    else:
        findings.append(Finding("originals", "not_checked", "The original files were not compared."))
    return Verification(
        file=name,
        report_id=filed.report_id,
        recalculated=_verdict_in_words(stored) if stored else None,
        title=stored.record.heading if stored else None,
        period=stored.record.sampling_period if stored else None,
        statement=statement.lines() if statement else [],
        signed_as=signed_as,
        added_text=[shorten(box.added_text, LONGEST_QUOTE) for box in boxes if box.added_text],
        findings=sorted(findings, key=lambda each: (holds([each]), not holds([each]) and each.check != "alterations")),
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
