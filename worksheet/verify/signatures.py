"""Who signed, and did the file change afterwards? Checked offline, so no certificate is traced to an authority."""

import contextlib
import io
import logging
import warnings
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any

import pikepdf

from ..archive.pdf_objects import array, dictionary
from ..common.text import quoted, shorten
from .alterations import check_alterations
from .filed import Filed, Unverifiable, open_filed
from .findings import Finding, Outcome, holds
from .pdf.drawing import rect_of
from .pdf.geometry import Rect
from .sign_off import Box, find_boxes

MOST_FIELDS = 1_000


def _signed_fields(pdf: pikepdf.Pdf) -> dict[tuple[int, int], tuple[str, Rect | None]]:
    """Each signature's name and place, by its value's object, whether or not pyHanko knows its kind."""
    waiting = array(dictionary(pdf.Root.get("/AcroForm")).get("/Fields"))
    waiting += [each for page in pdf.pages for each in array(page.obj.get("/Annots"))]
    found = {}
    for field in map(dictionary, islice(waiting, MOST_FIELDS + len(waiting))):
        waiting += array(field.get("/Kids"))
        parent = dictionary(field.get("/Parent"))
        value = field.get("/V", parent.get("/V"))
        if field.get("/FT", parent.get("/FT")) == "/Sig" and isinstance(value, pikepdf.Dictionary):
            name = str(field.get("/T", parent.get("/T", "")))
            key = value.objgen if value.is_indirect else field.objgen
            if "/Rect" in field or key not in found:
                found[key] = (name, rect_of(field.Rect) if "/Rect" in field else None)
    return found


def _marks_in(boxes: Sequence[Box], signers: Collection[str]) -> Counter[str]:
    return Counter(mark.fingerprint for box in boxes if box.signer in signers for mark in box.marks)


def _change_since(filed: Filed, boxes: Sequence[Box], signed_part: bytes, name: str) -> str | None:
    """What is no longer as it was signed."""
    changed = "the file was changed afterwards, and is not the report as it was made and signed"
    try:
        with open_filed(signed_part) as then:
            boxes_then = find_boxes(then.pages, None)
            if then.attachments != filed.attachments or not holds(check_alterations(then, boxes_then)):
                return changed
            # Where the signature stood then, as it may have been moved since.
            places = [rect for own, rect in _signed_fields(then.pdf).values() if rect and own == name]
    except Unverifiable:
        return changed
    if not holds(check_alterations(filed, find_boxes(filed.pages, None))):
        return changed
    signers = [
        box.signer
        for box in boxes_then
        if box.signer == name or any(2 * box.bounds.within(place).area > place.area for place in places)
    ]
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
    return bool(_signed_fields(filed.pdf))


def check_signatures(filed: Filed, boxes: Sequence[Box]) -> tuple[list[Finding], list[str]]:
    """The findings, and the names in the certificates."""
    unjudged = Counter(name for name, _ in _signed_fields(filed.pdf).values())
    if not unjudged:
        message = "There is no digital signature, so nothing shows who made this report."
        return [Finding(check="signatures", outcome="not_checked", message=message)], []
    judged, names = [], []
    for signature, status in _validated(filed.content):
        judged.append(_judge(filed, boxes, signature, status))
        names.append(shorten(_name_in(status)))
        unjudged[signature.field_name.rpartition(".")[2]] -= 1
    for name in unjudged.elements():
        judged.append(
            (
                "unconfirmed",
                f"The signature in the field {quoted(name)} is damaged, or of a kind that cannot be checked.",
            )
        )
    return [Finding(check="signatures", outcome=outcome, message=message) for outcome, message in judged], names
