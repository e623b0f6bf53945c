"""Who signed, and did the file change afterwards? Checked offline, so no certificate is traced to an authority."""

import io
import logging
import warnings
from typing import Any

import pikepdf

from ..common.text import quoted
from .alterations import check_alterations
from .filed import Filed, Unverifiable, open_filed
from .findings import Finding, Outcome, holds


def _is_signed(pdf: pikepdf.Pdf) -> bool:
    widgets = [each for page in pdf.pages for each in page.obj.get("/Annots", pikepdf.Array()).as_list()]
    fields = pdf.Root.get("/AcroForm", pikepdf.Dictionary()).get("/Fields", pikepdf.Array()).as_list()
    return any(field.get("/FT") == "/Sig" and "/V" in field for field in (*fields, *widgets))


def _unchanged_since(filed: Filed, signed_part: bytes) -> bool:
    """Whether the signed revision and the present one have the same attachments, and both the pages that were made."""
    try:
        with open_filed(signed_part) as then:
            both_sealed = holds(check_alterations(then, then.seal)) and holds(check_alterations(filed, filed.seal))
            return then.attachments == filed.attachments and both_sealed
    except Unverifiable:
        return False


def _judge(filed: Filed, signature: Any) -> tuple[Outcome, str]:
    from pyhanko.sign.validation import SignatureCoverageLevel, validate_pdf_signature
    from pyhanko_certvalidator import ValidationContext

    offline = ValidationContext(trust_roots=[], allow_fetching=False)
    status = validate_pdf_signature(signature, offline, offline, skip_diff=True)
    subject = status.signing_cert.subject
    who = quoted(str(subject.native.get("common_name") or subject.human_friendly))
    when = f", dated {status.signer_reported_dt:%Y-%m-%d} by the signer" if status.signer_reported_dt else ""
    signed = f"Signed as {who} in the field {quoted(signature.field_name)}{when}"
    unchecked = "The name is the certificate's own; who issued it was not checked."
    if not (status.intact and status.valid) or status.coverage in (None, SignatureCoverageLevel.UNCLEAR):
        return "differs", f"{signed}, but the signature is broken: the file was changed or saved anew after signing."
    if status.coverage == SignatureCoverageLevel.ENTIRE_FILE:
        return "match", f"{signed}. The file has not changed since. {unchecked}"
    if _unchanged_since(filed, filed.content[: signature.byte_range[2] + signature.byte_range[3]]):
        later = (
            "The file was added to afterwards, as by another signature, but its pages and attachments are as signed."
        )
        return "match", f"{signed}. {later} {unchecked}"
    return "differs", f"{signed}, but the file was changed afterwards, and is not the report as it was made and signed."


def check_signatures(filed: Filed) -> list[Finding]:
    if not _is_signed(filed.pdf):
        message = "There is no digital signature, so nothing shows who made this report."
        return [Finding(check="signatures", outcome="not_checked", message=message)]
    with warnings.catch_warnings(action="ignore"):  # its notes on deprecated ciphers mean nothing to a supervisor
        import pyhanko.sign.validation  # noqa: F401
        from pyhanko.pdf_utils.reader import PdfFileReader

    # It logs a traceback for every certificate that it cannot trace, which offline is all of them.
    for name in ("pyhanko", "pyhanko_certvalidator"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        signatures = PdfFileReader(io.BytesIO(filed.content), strict=False).embedded_regular_signatures
        judged = [_judge(filed, signature) for signature in signatures]
    except Exception:  # a malformed signature can fail anywhere in pyHanko or the parsers under it
        judged = []
    unreadable: tuple[Outcome, str] = ("unconfirmed", "The report has a signature that is damaged or cannot be read.")
    return [
        Finding(check="signatures", outcome=outcome, message=message) for outcome, message in judged or [unreadable]
    ]
