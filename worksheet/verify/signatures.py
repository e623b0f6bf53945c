"""Who signed, and did the file change afterwards? Checked offline, so no certificate is traced to an authority."""

import contextlib
import io
import logging
import warnings
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any

from ..archive.formats import SIGNERS
from ..archive.pdf_objects import array, dictionary
from ..common.edition import IN_A_BROWSER
from ..common.text import quoted, shorten
from .alterations import check_alterations, is_unaltered
from .filed import Filed, Unverifiable, open_filed
from .findings import SIGNATURE_NOT_CHECKED, Finding, Outcome, holds
from .geometry import Rect
from .marks import Box, Mark, find_boxes, place_of

MOST_FIELDS = 1_000


def _signed_fields(filed: Filed) -> list[tuple[str, Rect | None]]:
    """Each signature's name and place, whether or not pyHanko knows its kind."""
    waiting = array(dictionary(dictionary(filed.pdf.root_object).get("/AcroForm")).get("/Fields"))
    waiting += [each for page in filed.pdf.pages for each in array(page.get("/Annots"))]
    found: dict[int, tuple[str, Rect | None]] = {}
    for field in map(dictionary, islice(waiting, MOST_FIELDS + len(waiting))):
        waiting += array(field.get("/Kids"))
        own = dictionary(field.get("/Parent")) | field
        is_signed = own.get("/FT") == "/Sig" and isinstance(value := own.get("/V"), dict)
        if is_signed and ("/Rect" in field or id(value) not in found):
            found[id(value)] = (str(own.get("/T", "")), place_of(field) if "/Rect" in field else None)
    return list(found.values())


def _marks_in(boxes: Sequence[Box], signers: Collection[str]) -> Counter[Mark]:
    return Counter(mark for box in boxes if box.signer in signers for mark in box.marks)


def _signers_at(name: str, filed: Filed, boxes: Sequence[Box]) -> list[str]:
    """Whose boxes the signature in this field is of."""
    places = [rect.centre for own, rect in _signed_fields(filed) if rect and own == name]
    return [box.signer for box in boxes if box.signer == name or any(map(box.bounds.holds, places))]


def _change_since(filed: Filed, boxes: Sequence[Box], signed_part: bytes, name: str) -> str | None:
    """What is no longer as it was signed."""
    changed = "the file was changed afterwards, and is not the report as it was made and signed"
    try:
        with open_filed(signed_part) as then:
            boxes_then = find_boxes(then.own_pages, None)
            if then.attachments != filed.attachments or not holds(check_alterations(then, boxes_then)):
                return changed
            signers = _signers_at(name, then, boxes_then)  # then, as it may have been moved since
    except Unverifiable:
        return changed
    if not is_unaltered(filed):
        return changed
    if _marks_in(boxes, signers) != _marks_in(boxes_then, signers):
        return f"a mark was added to the {signers[0].lower()}'s box, or changed there, after it was signed"
    return None


def _name_in(status: Any) -> str:
    subject = status.signing_cert.subject
    return str(subject.native.get("common_name") or subject.human_friendly)


def _judge(filed: Filed, boxes: Sequence[Box], signature: Any, status: Any) -> tuple[Outcome, str]:
    from pyhanko.sign.validation import SignatureCoverageLevel

    dated = getattr(status, "signer_reported_dt", None)
    when = f", dated {dated:%Y-%m-%d} by the signer" if dated else ""
    signed = f"Signed as {quoted(_name_in(status))} in the field {quoted(signature.field_name)}{when}"
    unchecked = "The name is the certificate's own; who issued it was not checked."
    if not (status.intact and status.valid) or status.coverage in (None, SignatureCoverageLevel.UNCLEAR):
        return "differs", f"{signed}, but the signature is broken: the file was changed or saved anew after signing."
    if status.coverage == SignatureCoverageLevel.ENTIRE_FILE:
        return "match", f"{signed}. The file has not changed since. {unchecked}"
    signed_part = filed.content[: signature.byte_range[2] + signature.byte_range[3]]
    if change := _change_since(filed, boxes, signed_part, signature.field_name.rpartition(".")[2]):
        return "differs", f"{signed}, but {change}."
    later = "The file was added to afterwards, as by another signature, but its pages and attachments are as signed."
    return "match", f"{signed}. {later} {unchecked}"


def _validated(content: bytes) -> Iterator[tuple[Any, Any]]:
    """Each signature that pyHanko can check, with its status."""
    with warnings.catch_warnings(action="ignore"):  # its notes on deprecated ciphers mean nothing to a supervisor
        from pyhanko.pdf_utils.reader import PdfFileReader
        from pyhanko.sign.validation import validate_pdf_signature, validate_pdf_timestamp
        from pyhanko_certvalidator import ValidationContext

    # It logs a traceback for every certificate that it cannot trace, which offline is all of them.
    for name in ("pyhanko", "pyhanko_certvalidator"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    offline = ValidationContext(trust_roots=[], allow_fetching=False)
    signatures = []
    # A malformed signature can fail anywhere in pyHanko or the parsers under it. It is then not confirmed.
    with contextlib.suppress(Exception):
        signatures = PdfFileReader(io.BytesIO(content), strict=False).embedded_signatures
    for signature in signatures:
        status: Any = None
        with contextlib.suppress(Exception):
            if signature.sig_object_type == "/DocTimeStamp":
                status = validate_pdf_timestamp(signature, offline, skip_diff=True)
            else:
                status = validate_pdf_signature(signature, offline, offline, skip_diff=True)
        if status:
            yield signature, status


def is_signed(filed: Filed) -> bool:
    return bool(_signed_fields(filed))


def check_signatures(filed: Filed, boxes: Sequence[Box]) -> tuple[list[Finding], list[str]]:
    """The findings, and the names in the certificates."""
    unjudged = Counter(name for name, _ in _signed_fields(filed))
    if not unjudged:
        message = "There is no digital signature, so nothing shows who made this report."
        return [Finding("signatures", "not_checked", message)], []
    if IN_A_BROWSER:
        return [SIGNATURE_NOT_CHECKED], []
    judged, names, by_certificate = [], [], dict[bytes, set[str]]()
    for signature, status in _validated(filed.content):
        judged.append(_judge(filed, boxes, signature, status))
        names.append(shorten(_name_in(status)))
        field = signature.field_name.rpartition(".")[2]
        unjudged[field] -= 1
        signers = by_certificate.setdefault(status.signing_cert.sha256, set())
        signers.update(_signers_at(field, filed, boxes))
        if signers.issuperset(SIGNERS):
            both = f"One certificate, that of {quoted(names[-1])}, signed both boxes."
            judged.append(("differs", f"{both} The verifier must be a second person."))
    for name in unjudged.elements():
        message = f"The signature in the field {quoted(name)} is damaged, or of a kind that cannot be checked."
        judged.append(("unconfirmed", message))
    return [Finding("signatures", outcome, message) for outcome, message in judged], names
