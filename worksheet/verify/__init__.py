"""Checks a filed PDF against its own attachments, its signatures and, where given, the original files."""

from ..archive import canonical
from ..archive.seal import Kind
from ..archive.stored import Stored, recalculate
from ..common.sources import Source
from ..common.text import shorten
from ..pipeline.worksheet import Worksheet
from .alterations import check_alterations
from .filed import Filed, Unverifiable, open_filed
from .findings import Finding, Verification, holds
from .originals import check_originals
from .printed import check_printed
from .recalculation import check_calculation
from .signatures import check_signatures


def _require_report(filed: Filed) -> None:
    if filed.seal and filed.seal.kind != "report":
        raise Unverifiable(f"This is a {filed.seal.kind}, not a report. It has no figures to verify.")
    if not filed.attachments:
        ours = "aba-worksheet" in str(filed.pdf.docinfo.get("/Creator", "")) or any(
            "aba-worksheet" in page.footer for page in filed.texts[:1]
        )
        raise Unverifiable(
            "This looks like a worksheet, but it has no attachments, so nothing can be recalculated. Printing to PDF "
            "or scanning removes them. Ask for the file as it was made."
            if ours
            else "This PDF was not made by aba-worksheet: it has none of a report's attachments."
        )


def _check_contents(filed: Filed) -> tuple[Stored | None, list[Finding]]:
    again = recalculate(filed.canonical)
    stored = again if isinstance(again, Stored) else None
    return stored, [
        *check_calculation(filed, again),
        *check_printed(filed, stored, canonical.report_id(filed.canonical)),
        *check_alterations(filed, filed.seal),
    ]


def unverifiable(name: str, reason: str) -> Verification:
    return Verification(file=name, findings=[Finding(check="file", outcome="unconfirmed", message=reason)])


def verify(report: Source, originals: Worksheet | None = None) -> Verification:
    try:
        with open_filed(report.content) as filed:
            _require_report(filed)
            again, findings = _check_contents(filed)
            findings += check_signatures(filed)
            if originals:
                findings += check_originals(again, canonical.report_id(filed.canonical), originals)
            else:
                findings.append(
                    Finding(check="originals", outcome="not_checked", message="The original files were not compared.")
                )
            return Verification(
                file=report.name, report_id=shorten(filed.seal.id) if filed.seal else None, findings=findings
            )
    except Unverifiable as reason:
        return unverifiable(report.name, str(reason))


def attachments_of(content: bytes) -> dict[str, bytes]:
    """A report's own attachments, whose names are fixed and so are safe to write. Raises Unverifiable."""
    with open_filed(content) as filed:
        _require_report(filed)
        return filed.attachments


def is_intact(content: bytes, kind: Kind, identity: str | None = None) -> bool:
    """Whether this is an unaltered document of that kind and, where given, with that id. It may be signed."""
    try:
        with open_filed(content) as filed:
            if filed.seal is None or filed.seal.kind != kind or identity not in (None, filed.seal.id):
                return False
            if kind != "report":
                return holds(check_alterations(filed, filed.seal))
            return canonical.report_id(filed.canonical) == filed.seal.id and holds(_check_contents(filed)[1])
    except Unverifiable:
        return False
