"""Makes laid-out pages into a document to file: attachments, seal, signature fields and the PDF/UA claim."""

import hashlib
import io
from collections.abc import Mapping
from datetime import UTC, date, datetime

import pikepdf
from pikepdf import Array, Dictionary, Name

from ..archive.canonical import RECORD_FILE
from ..archive.formats import CURRENT_FORMAT
from ..archive.seal import RESULT_FILE, SEAL_FILE, Kind, Seal, digests_of, seal_pages
from ..pipeline.as_filed import as_filed
from ..pipeline.worksheet import Worksheet
from .html import asset, blank_html, densities, notice_html, report_html
from .pdf import SignOffBox, Unprintable, lay_out

LONG_REPORT = 80_000
"""In characters of HTML. Beyond it, page 1 is tried by itself first, which costs less than a second layout."""
_TYPES = {"csv": "text/csv", "json": "application/json", "seal": "application/json"}
_DESCRIPTIONS = {
    RECORD_FILE: "The record, pointing to the attached data",
    RESULT_FILE: "The result",
    SEAL_FILE: "Digests of the pages",
}


def _attach(pdf: pikepdf.Pdf, files: Mapping[str, bytes]) -> None:
    now = datetime.now(UTC).strftime("D:%Y%m%d%H%M%SZ")
    for name, content in files.items():
        pdf.attachments[name] = pikepdf.AttachedFileSpec(
            pdf,
            content,
            description=_DESCRIPTIONS.get(name, "The cells that were used"),
            filename=name,
            mime_type=_TYPES.get(name.rpartition(".")[2], "text/plain"),
            creation_date=now,
            mod_date=now,
            relationship=Name.Data if name in (RESULT_FILE, SEAL_FILE) else Name.Source,
        )
    pdf.Root.AF = Array(pdf.attachments[name].obj for name in files)


def _add_signature_fields(pdf: pikepdf.Pdf, boxes: list[SignOffBox]) -> None:
    """Each needs an appearance for PDF/A, and a description and a place among the tags for PDF/UA."""
    tags = pdf.Root.StructTreeRoot
    parents, document = tags.ParentTree.Nums, tags.K[0]
    pdf.Root.AcroForm = Dictionary(Fields=Array())
    for box in boxes:
        page, key = pdf.pages[box.page].obj, len(parents) // 2
        left, bottom, right, top = box.rect
        empty = pdf.make_stream(b"", Type=Name.XObject, Subtype=Name.Form, BBox=[0, 0, right - left, top - bottom])
        field = pdf.make_indirect(
            Dictionary(
                Type=Name.Annot, Subtype=Name.Widget, FT=Name.Sig, T=box.signer.capitalize(), F=4, P=page,
                TU=f"Signature of the {box.signer}", Rect=box.rect, AP=Dictionary(N=empty), StructParent=key,
            )
        )  # fmt: skip
        reference = Dictionary(Type=Name.OBJR, Obj=field, Pg=page)
        tag = pdf.make_indirect(Dictionary(Type=Name.StructElem, S=Name.Form, P=document, Pg=page, K=[reference]))
        document.K.append(tag)
        parents.extend(Array([key, tag]))
        page.Annots = Array([*page.get("/Annots", []), field])
        pdf.Root.AcroForm.Fields.append(field)


def _finish(pages: tuple[bytes, list[SignOffBox]], kind: Kind, identity: str, files: Mapping[str, bytes]) -> bytes:
    content, boxes = pages
    with pikepdf.open(io.BytesIO(content)) as pdf:
        seal = Seal(format=CURRENT_FORMAT, kind=kind, id=identity, pages=seal_pages(content))
        _attach(pdf, {**files, SEAL_FILE: seal.model_dump_json(indent=1).encode()})
        if boxes:
            _add_signature_fields(pdf, boxes)
        end = b"</rdf:RDF>"
        pdf.Root.Metadata.write(pdf.Root.Metadata.read_bytes().replace(end, asset("pdfua.xml") + end))
        out = io.BytesIO()
        pdf.save(out, object_stream_mode=pikepdf.ObjectStreamMode.generate, fix_metadata_version=False)
    return out.getvalue()


def _are_on_page_one(boxes: list[SignOffBox]) -> bool:
    return all(box.page == 0 for box in boxes)


def report_pdf(worksheet: Worksheet) -> bytes:
    files = {**worksheet.files, RESULT_FILE: as_filed(worksheet).to_json().encode()}
    page = {"made": date.today(), "attached": digests_of(files)}
    *roomier, densest = densities(worksheet, worksheet.summary())
    for density in (*roomier, densest):
        html = report_html(worksheet, **page, density=density)
        if density != densest and len(html) > LONG_REPORT:
            _, boxes = lay_out(report_html(worksheet, density=density, only_the_first=True))
            if not _are_on_page_one(boxes):
                continue
        content, boxes = lay_out(html)
        if _are_on_page_one(boxes):
            break
    return _finish((content, boxes), "report", worksheet.report_id or "", files)


def page_identity(undated_html: str) -> str:
    """What makes a notice or a blank sheet the same one: all but its date."""
    return hashlib.sha256(undated_html.encode()).hexdigest()


def notice_pdf(worksheet: Worksheet) -> bytes:
    html, identity = notice_html(worksheet, made=date.today()), page_identity(notice_html(worksheet))
    try:
        return _finish(lay_out(html), "stop notice", identity, {})
    except Unprintable as unprintable:
        # The character may be the very reason for the notice.
        named = {ord(each): f"[U+{ord(each):04X}]" for each in unprintable.characters}
        return _finish(lay_out(html.translate(named)), "stop notice", identity, {})


def blank_pdf(worksheet: Worksheet, units: int) -> bytes:
    identity = page_identity(blank_html(worksheet, units))
    return _finish(lay_out(blank_html(worksheet, units, made=date.today())), "blank sheet", identity, {})
