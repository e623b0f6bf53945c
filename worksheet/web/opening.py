"""Starts a draft from a record, an earlier report, or the zip file that the page gave."""

import io
import json
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ..archive.canonical import RECORD_FILE
from ..archive.formats import WRITTEN_FILE
from ..archive.stored import keys_as_printed
from ..common.limits import MAX_OBSERVERS, MAX_TABLE_BYTES
from ..common.sources import InMemory, Source
from ..common.stops import Stopped, Trouble
from ..common.text import listed
from ..common.wording import KeyPath, key_name
from ..methods.opening import method_of
from ..pipeline.from_record import check_record_alone
from ..record.document import read_document, to_yaml
from ..verify import attachments_of
from ..verify.filed import Unverifiable
from ..workspace.record_text import starter_record
from . import values as convert
from .draft import Draft, upload_name


def _name_uploads(values: dict[str, Any]) -> None:
    """A path in an opened record can only mean an uploaded file. Paths that share a last part keep their folders."""
    slots = [(values["data"], "file"), *((row, "value") for row in values["data"]["files"])]
    slots += [(scenario, "file") for scenario in values.get("scenarios", ())]
    names = Counter(map(upload_name, {holder[key] for holder, key in slots}))
    for holder, key in slots:
        if path := holder[key]:
            holder[key] = upload_name(
                path if names[upload_name(path)] == 1 else path.replace("/", "_").replace("\\", "_")
            )


def draft_of(record: Source) -> Draft:
    """Raises Stopped for a record that cannot be read whole."""
    for stop in check_record_alone(record, InMemory({})).stops:
        if stop.code in ("record_unreadable", "record_version") or (stop.code == "too_large" and not stop.place.key):
            raise Stopped(stop.code, stop.place, stop.problem, stop.advice)
    document = read_document(record.name, record.content)
    draft = Draft(method_of(document), {})
    misfits: dict[str, Any] = {}

    def keep(path: KeyPath, value: Any) -> None:
        misfits[key_name(path)] = value

    draft.values = convert.for_form(draft.shape, document.values, keep)
    _name_uploads(draft.values)
    guidance = " ".join(read_document("", starter_record(draft.model, {}, {}).encode()).comments)
    notes = [comment for comment in document.comments if len(comment) < 12 or comment not in guidance]
    draft.notes = "\n".join(
        [*notes, *(f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in misfits.items())]
    )
    if misfits:
        draft.notices.append(f"The form has no field for {listed(list(misfits))}. What was there is kept under Notes.")
    return draft


def _unzipped(source: Source) -> Iterator[Source]:
    try:
        with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
            entries = [each for each in archive.infolist() if not each.is_dir() and "__MACOSX" not in each.filename]
            if sum(each.file_size for each in entries) > 2 * MAX_TABLE_BYTES or len(entries) > 2 * MAX_OBSERVERS:
                raise Trouble(f"{source.name} is above the limit of 100 MB, unpacked, for a zip file.")
            yield from (Source(each.filename, archive.read(each)) for each in entries)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Trouble(f"{source.name} is damaged, or is not a zip file.") from None


def _from_report(report: Source, with_data: bool) -> list[Source]:
    try:
        files = attachments_of(report.content)
    except Unverifiable as reason:
        raise Trouble(f"{report.name} cannot be opened. {reason}") from None
    if with_data:
        return [Source(name, content) for name, content in files.items() if name.endswith((".yaml", ".csv"))]
    if WRITTEN_FILE in files:
        return [Source(RECORD_FILE, files[WRITTEN_FILE])]
    # The attached record points to the attached data, and the result says how the user's own files were read.
    attached = read_document(RECORD_FILE, files.get(RECORD_FILE, b"")).values
    return [Source(RECORD_FILE, to_yaml(attached | keys_as_printed(files)).encode())]


def open_draft(uploads: Sequence[Source], with_data: bool) -> Draft:
    sources: list[Source] = []
    for upload in uploads:
        suffix = upload.name.lower().rpartition(".")[2]
        sources += (
            _from_report(upload, with_data) if suffix == "pdf" else _unzipped(upload) if suffix == "zip" else [upload]
        )
    records = [source for source in sources if source.name.lower().endswith((".yaml", ".yml"))]
    if len(records) != 1:
        raise Trouble("Choose one record (.yaml), one report (.pdf), or one zip file from this page.")
    draft = draft_of(records[0])
    tables = [source for source in sources if source is not records[0]]
    # Only the files that the record names are assigned: any other waits until the user chooses it.
    draft.files = {upload_name(table.name): table.content for table in tables if len(table.content) <= MAX_TABLE_BYTES}
    # Tables chosen beside a report are not the ones that it was made from.
    from_report = any(upload.name.lower().endswith(".pdf") for upload in uploads)
    draft.carried_over = not tables or (from_report and (not with_data or len(uploads) > 1))
    return draft
