"""Changes a PDF as a viewer, a signer or a forger would."""

import io
import json

import pikepdf
from pikepdf import Dictionary, Name

from worksheet.archive.seal import seal_pages
from worksheet.common.sources import Source
from worksheet.verify import attachments_of, verify

HELVETICA = {"Type": Name.Font, "Subtype": Name.Type1, "BaseFont": Name.Helvetica}


def findings(content, originals=None):
    return verify(Source("report.pdf", content), originals).findings


def faults(content, originals=None):
    return " ".join(each.message for each in findings(content, originals) if each.outcome in ("differs", "unconfirmed"))


def edited(content, change, **saving):
    with pikepdf.open(io.BytesIO(content)) as pdf:
        change(pdf)
        pdf.save(out := io.BytesIO(), **saving)
    return out.getvalue()


def attach(name, content):
    return lambda pdf: pdf.attachments.__setitem__(name, pikepdf.AttachedFileSpec(pdf, content, filename=name))


def annotate(rect, page=0, text="0.900", kind=Name.FreeText, **keys):
    def change(pdf):
        note = pdf.make_indirect(Dictionary(Type=Name.Annot, Subtype=kind, Rect=rect, Contents=text, **keys))
        pdf.pages[page].Annots = [*pdf.pages[page].get("/Annots", []), note]

    return change


def sign_off_box(content, signer="Verifier"):
    with pikepdf.open(io.BytesIO(content)) as pdf:
        return next([float(edge) for edge in field.Rect] for field in pdf.Root.AcroForm.Fields if signer == field.T)


def fill_and_sign(drawing, font=lambda pdf: Dictionary(**HELVETICA)):
    """Acrobat's Fill & Sign wraps the page's drawing, and draws a form after it."""

    def change(pdf):
        page, fonts = pdf.pages[0], Dictionary(Font=Dictionary(Helv=font(pdf)))
        form = pdf.make_stream(drawing.encode(), Subtype=Name.Form, BBox=page.MediaBox, Resources=fonts)
        page.add_resource(form, Name.XObject, Name.Fm0)
        page.contents_add(b"q\n", prepend=True)
        page.contents_add(b"\nQ\n/ADBE_FillSign BMC q /Fm0 Do Q EMC")

    return change


def resealed(content, change=lambda pdf: None, **seal_keys):
    """The seal has no key, so whoever edits a page can make it again."""
    changed = edited(content, change)
    seal = json.loads(attachments_of(changed)["pages.seal"]) | seal_keys
    seal["pages"] = [each.model_dump() for each in seal_pages(changed)]
    return edited(changed, attach("pages.seal", json.dumps(seal).encode()))
