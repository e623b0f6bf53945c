"""A report for each participant, in a folder or in a zip file."""

import io
import re
import zipfile

from ..common.stops import Trouble
from ..pipeline.from_record import of_each_participant
from ..pipeline.worksheet import Worksheet
from ..render.documents import report_pdf


def named_parts(whole: Worksheet) -> dict[str, Worksheet]:
    """By a file name that is safe on any system. Raises Stopped and Trouble."""
    named: dict[str, Worksheet] = {}
    for participant, part in of_each_participant(whole).items():
        stem = "ioa-" + re.sub(r"[\W_]+", "-", participant).strip("-")[:60]
        is_taken = f"{stem}.pdf".casefold() in map(str.casefold, named)
        named[f"{stem}-{len(named) + 1}.pdf" if is_taken else f"{stem}.pdf"] = part
    if not named:
        raise Trouble("These data name no participants, so there is just one report to make.")
    return named


def zip_of_each(whole: Worksheet) -> bytes:
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in named_parts(whole).items():
            archive.writestr(name, report_pdf(part))
    return out.getvalue()
