"""Makes laid-out pages into a document to file: attachments, seal, signature fields and the PDF/UA claim."""

import copy
import io
import zlib
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

import pydyf
from pydyf import Array, Dictionary, Stream, String

from ..archive.canonical import RECORD_FILE
from ..archive.formats import CURRENT_FORMAT
from ..archive.seal import RESULT_FILE, SEAL_FILE, Kind, Seal, seal_pages
from .html import asset
from .pdf import SignOffBox

_TYPES = {"csv": "/text#2fcsv", "json": "/application#2fjson", "seal": "/application#2fjson"}
_DESCRIPTIONS = {
    RECORD_FILE: "The record, pointing to the attached data",
    RESULT_FILE: "The result",
    SEAL_FILE: "Digests of the pages",
}


def _added(pdf: Any, item: Any) -> bytes:
    """The reference to it."""
    pdf.add_object(item)
    return bytes(item.reference)


def _at(pdf: Any, reference: bytes) -> Any:
    return pdf.objects[int(reference.split()[0])]


def _compress_streams(pdf: Any) -> None:
    """Once for both writings, and at zlib's usual level, as pydyf's own is its slowest."""
    for each in pdf.objects:
        if isinstance(each, Stream) and each.compress:
            content = Stream(each.stream).data.partition(b"\nstream\n")[2].removesuffix(b"\nendstream")
            each.stream, each.compress = [zlib.compress(content)], False
            each.extra["Filter"] = "/FlateDecode"


def _as_verify_will_read_it(pdf: Any) -> bytes:
    """Without its tags, which are most of it and no part of the seal."""
    draft, gone = copy.copy(pdf), pydyf.Object()
    gone.free, draft.info = "f", Dictionary()
    draft.objects = [gone if _is_a_tag(each) else each for each in pdf.objects]
    draft.write(out := io.BytesIO())
    return out.getvalue()


def _attach(pdf: Any, files: Mapping[str, bytes]) -> None:
    now, specs = String(datetime.now(UTC).strftime("D:%Y%m%d%H%M%SZ")), {}
    for name, content in sorted(files.items()):
        about = {
            "Type": "/EmbeddedFile",
            "Subtype": _TYPES.get(name.rpartition(".")[2], "/text#2fplain"),
            "Params": Dictionary({"Size": len(content), "CreationDate": now, "ModDate": now}),
            "Filter": "/FlateDecode",
        }
        stream = _added(pdf, Stream([zlib.compress(content)], about))
        spec = {
            "Type": "/Filespec",
            "F": String(name),
            "UF": String(name),
            "EF": Dictionary({"F": stream, "UF": stream}),
            "Desc": String(_DESCRIPTIONS.get(name, "The cells that were used")),
            "AFRelationship": "/Data" if name in (RESULT_FILE, SEAL_FILE) else "/Source",
        }
        specs[name] = _added(pdf, Dictionary(spec))
    tree = Array(each for name, spec in specs.items() for each in (String(name), spec))
    pdf.catalog.setdefault("Names", Dictionary())["EmbeddedFiles"] = _added(pdf, Dictionary({"Names": tree}))
    pdf.catalog["AF"] = Array(specs.values())


def _add_signature_fields(pdf: Any, boxes: Sequence[SignOffBox]) -> None:
    """Each needs an appearance for PDF/A, and a description and a place among the tags for PDF/UA."""
    tags, fields = _at(pdf, pdf.catalog["StructTreeRoot"]), Array()
    parents, document = _at(pdf, tags["ParentTree"])["Nums"], tags["K"][0]
    for box in boxes:
        page, key = pdf.page_references[box.page], len(parents) // 2
        left, bottom, right, top = box.rect
        empty = Stream([], {"Type": "/XObject", "Subtype": "/Form", "BBox": Array([0, 0, right - left, top - bottom])})
        field = _added(pdf, Dictionary({
            "Type": "/Annot", "Subtype": "/Widget", "FT": "/Sig", "T": String(box.signer.capitalize()), "F": 4,
            "P": page, "TU": String(f"Signature of the {box.signer}"), "Rect": Array(box.rect), "StructParent": key,
            "AP": Dictionary({"N": _added(pdf, empty)}),
        }))  # fmt: skip
        held = Array([Dictionary({"Type": "/OBJR", "Obj": field, "Pg": page})])
        tag = _added(pdf, Dictionary({"Type": "/StructElem", "S": "/Form", "P": document, "Pg": page, "K": held}))
        _at(pdf, document)["K"].append(tag)
        parents.extend([key, tag])
        _at(pdf, page).setdefault("Annots", Array()).append(field)
        fields.append(field)
    pdf.catalog["AcroForm"] = Dictionary({"Fields": fields})


class _OutsideTheObjectStream(Dictionary):  # type: ignore[misc]
    """pypdf parses a whole object stream to reach one object. So only the tags go in it, which verify never reads."""

    compressible = False


def _is_a_tag(item: Any) -> bool:
    return isinstance(item, dict) and item.get("Type") == "/StructElem"


def finish(pdf: Any, boxes: Sequence[SignOffBox], kind: Kind, identity: str, files: Mapping[str, bytes]) -> None:
    """`pdf` is WeasyPrint's, just before it is written."""
    metadata, end = _at(pdf, pdf.catalog["Metadata"]), b"</rdf:RDF>"
    metadata.stream, metadata.compress = [metadata.stream[0].replace(end, asset("pdfua.xml") + end)], False
    _compress_streams(pdf)
    seal = Seal(format=CURRENT_FORMAT, kind=kind, id=identity, pages=seal_pages(_as_verify_will_read_it(pdf)))
    _attach(pdf, {**files, SEAL_FILE: seal.model_dump_json(indent=1).encode()})
    if boxes:
        _add_signature_fields(pdf, boxes)
    for each in pdf.objects:
        if type(each) is Dictionary and not _is_a_tag(each):
            each.__class__ = _OutsideTheObjectStream
