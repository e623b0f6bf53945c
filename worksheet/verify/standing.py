"""What a file on the disk is, for deciding whether it stays."""

from ..archive.formats import WRITTEN_FILE
from ..archive.seal import Kind
from ..archive.stored import stored_output
from ..common.sources import Source
from ..pipeline.as_filed import as_filed
from ..pipeline.worksheet import Worksheet
from . import check_contents
from .alterations import check_seal, is_unaltered
from .filed import Filed, Unverifiable, open_filed
from .findings import holds
from .marks import marks_on
from .recalculation import stored_differences
from .signatures import is_signed


def _was_made_from(filed: Filed, worksheet: Worksheet) -> bool:
    """The same record, cells and names, and the same files to the byte, as the pages print their SHA-256."""
    if filed.canonical != worksheet.files:
        return False
    if WRITTEN_FILE in filed.attachments:  # format 1 also holds the record's comments, and the folders in its paths
        if filed.attachments[WRITTEN_FILE] != worksheet.source.content:
            return False
    else:
        worksheet = as_filed(worksheet)
    stored = stored_output(filed.attachments)
    now = worksheet.output().model_dump(mode="json", include={"record", "readings"})
    return all(key in stored and not any(stored_differences(key, stored[key], now[key])) for key in now)


def is_current_report(content: bytes, worksheet: Worksheet, known_sound: str = "") -> bool:
    """Whether this is an unaltered report in which nothing would change. It may be signed, or of an earlier release.

    `known_sound` is the SHA-256 of a PDF whose pages need not be read again.
    """
    try:
        with open_filed(content) as filed:
            if filed.seal is None or filed.seal.kind != "report" or not _was_made_from(filed, worksheet):
                return False
            if Source("", content).sha256 == known_sound:
                return True
            return holds(check_contents(filed).findings)
    except Unverifiable:
        return False


def is_intact(content: bytes, kind: Kind, identity: str | None = None) -> bool:
    """Whether this is an unaltered stop notice or blank sheet and, where given, has that identity."""
    try:
        with open_filed(content) as filed:
            if filed.seal is None or filed.seal.kind != kind or identity not in (None, filed.seal.id):
                return False
            return is_unaltered(filed)
    except Unverifiable:
        return False


def is_signed_or_marked(content: bytes) -> bool:
    """Whether someone has put work into this PDF since it was made."""
    try:
        with open_filed(content) as filed:
            is_rewritten = filed.seal is not None and any(check_seal(filed))
            return is_signed(filed) or is_rewritten or any(map(marks_on, filed.pages))
    except Unverifiable:
        return False
