"""What a dropped file is: a table, an earlier report or record, shared text, or work that the page saved."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from ..archive.canonical import RECORD_FILE
from ..common.limits import MAX_FILES, MAX_TABLE_BYTES
from ..common.sources import Source
from ..common.stops import Stopped, Trouble
from ..common.text import id_key, listed
from ..common.wording import KeyPath, key_name
from ..methods import METHODS
from ..methods.opening import check_version, method_of
from ..record.document import Document, read_document
from ..record.shared import merged, shared_names
from ..record.validation import validate
from ..workspace.earlier_report import opened, roster_in
from ..workspace.record_text import starter_record
from . import earlier, files, own_record
from .derived import Derived
from .draft import AddedFile, Draft, Earlier
from .saving import UNUSED, path_in_the_zip
from .values import fitted_to

_WOULD_REPLACE = "That would replace the work that is here. Save this if you need it, and choose Start again."


def _has_ending(source: Source, *endings: str) -> bool:
    return source.name.lower().endswith(endings)


def _unzipped(source: Source) -> list[Source]:
    try:
        with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
            entries = [each for each in archive.infolist() if not each.is_dir() and "__MACOSX" not in each.filename]
            if sum(each.file_size for each in entries) > 4 * MAX_TABLE_BYTES or len(entries) > MAX_FILES + 2:
                raise Trouble(f"{source.name} is above the limit of 200 MB, unpacked, for a zip file.")
            return files.without_the_top_folder([Source(each.filename, archive.read(each)) for each in entries])
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Trouble(f"{source.name} is damaged, or is not a zip file.") from None


def _saved_work(sources: Sequence[Source]) -> Draft | None:
    """None unless the zip file is just as the page saved it."""
    contents = {source.name: source.content for source in sources}
    try:
        draft = Draft.model_validate_json(contents.get(files.STATE_FILE, b""))
        for file in draft.files:
            file.content = contents[path_in_the_zip(file)]
    except (ValidationError, KeyError):
        return None
    return draft if Derived(draft).record_file().content == contents.get(RECORD_FILE) else None


def _values_of(document: Document, draft: Draft) -> dict[str, Any]:
    """What no field can hold is kept under Notes, with the record's own comments. Raises Stopped."""
    check_version(document)
    for stop in document.stops:
        raise Stopped.by(stop)
    method, misfits = method_of(document), list[str]()
    model = METHODS[method].record.model_for(document.values)

    for stop in (each for each in validate(model, document)[1] if each.code == "record_unreadable"):
        raise Stopped.by(stop)  # such as text that a # would cut short

    def keep(path: KeyPath, value: Any) -> None:
        misfits.append(f"{key_name(path)}: {json.dumps(value, ensure_ascii=False)}")

    values = fitted_to(model, document.values, keep)
    guidance = " ".join(read_document("", starter_record(model, {}, {}).encode()).comments)
    comments = [comment for comment in document.comments if len(comment) < 12 or comment not in guidance]
    draft.notes = "\n".join(filter(None, [draft.notes, *comments, *misfits]))
    if misfits:
        draft.notices.append(f"Some of {document.name} has no field here. It is kept under Notes, in the last step.")
    names_no_method = values.keys().isdisjoint({"method", "categories", "behaviors", "recording"})
    return values if names_no_method else values | {"method": method}


def _with_its_shared_text(record: Document, others: Sequence[Document]) -> Document:
    by_name = {id_key(each.name.rpartition("/")[2]): each for each in others}
    wanted = [files.safe_name(name).rpartition("/")[2] for name in shared_names(record)]
    if absent := [name for name in wanted if id_key(name) not in by_name]:
        raise Trouble(f"{record.name} takes shared text from {listed(absent)}. Add them all together.")
    return merged(record, [by_name[id_key(name)] for name in wanted])


def _take_whole(draft: Draft, values: dict[str, Any], own: Sequence[AddedFile]) -> None:
    """A record with the very data that it was written for."""
    others = [each for each in draft.files if each.name not in {file.name for file in own}]
    for file in others:
        file.status = "unused"
    for file in own:
        file.status = "unused" if file.status == "unused" else "used"
    draft.files = [*others, *own]
    own_record.take_whole(draft, values)


def go_on_with_the_earlier_one(draft: Draft) -> None:
    assert draft.earlier, "the button is offered only then"
    attachments = draft.earlier.attachments.items()
    attached = [AddedFile(name=name, content=content, origin="report") for name, content in attachments]
    _take_whole(draft, draft.earlier.record, attached or draft.used)


def _earlier_report(report: Source, draft: Draft) -> Earlier:
    attached = opened(report)
    record = _values_of(read_document(report.name, attached.get(RECORD_FILE, b"")), draft)
    data = {name: content for name, content in attached.items() if name.endswith(".csv")}
    if "supervisors" in record and (roster := roster_in(attached)):
        draft.record["earlier_roster"] = roster
    return Earlier(name=report.name, record=record, attachments=data)


def _files_among(sources: Sequence[Source], draft: Draft, folder: str = "") -> Iterator[AddedFile]:
    for source in sources:
        is_hidden = source.name.rpartition("/")[2].startswith((".", "~$"))
        if is_hidden or source.name == files.STATE_FILE or _has_ending(source, ".yaml", ".yml", ".pdf"):
            continue
        if file := files.as_a_file(Source(source.name.removesuffix(UNUSED), source.content), draft.notices):
            file.folder, file.status = folder, "unused" if _has_ending(source, UNUSED) else "waiting"
            yield file


def is_a_report(source: Source) -> bool:
    """A Mac leaves a hidden "._" file beside each one that it copies."""
    return _has_ending(source, ".pdf") and not source.name.rpartition("/")[2].startswith("._")


def _open(draft: Draft, sources: Sequence[Source], folder: str) -> None:
    documents = [read_document(each.name, each.content) for each in sources if _has_ending(each, ".yaml", ".yml")]
    records = [each for each in documents if each.values.keys() & {"design", "based_on"}]
    reports, own = [each for each in sources if is_a_report(each)], list(_files_among(sources, draft, folder))
    if len(records) > 1 or (len(reports) > 1 and not records):
        raise Trouble("There are several records or reports here. Add just one, or choose Verify above.")
    if records and own and any(draft.record.values()):
        raise Trouble(_WOULD_REPLACE)
    if records:
        documents = [_with_its_shared_text(records[0], documents)]
    texts = [Earlier(name=each.name, record=_values_of(each, draft)) for each in documents]
    if records and own:
        _take_whole(draft, texts[0].record, own)
        return
    if reports and not records:
        texts.append(_earlier_report(reports[0], draft))
    for text in reversed(texts):
        earlier.carry(draft, text.record)
    draft.earlier = texts[-1] if texts else draft.earlier
    draft.report = {each.name: each.content for each in reports if not (own or draft.files)}
    files.add(draft, own)


def with_uploads(draft: Draft, uploads: Sequence[Source]) -> Draft:
    """The draft as it was, with a notice, where they cannot be opened."""
    changed = draft.model_copy(deep=True)
    try:
        sources: list[Source] = []
        for upload in files.without_the_top_folder(uploads):
            sources += _unzipped(upload) if _has_ending(upload, ".zip") else [upload]
        if saved := _saved_work(sources):
            return _in_place_of(draft, saved, sources)
        _open(changed, sources, files.top_folder(uploads))
        return changed
    except Stopped as stopped:
        draft.notices.append(f"{stopped.stop.where}: {stopped.stop.message} Nothing was added.")
    except Trouble as trouble:
        draft.notices.append(f"{trouble} Nothing was added.")
    return draft


def _in_place_of(draft: Draft, saved: Draft, sources: Sequence[Source]) -> Draft:
    if draft.has_work:
        raise Trouble(_WOULD_REPLACE)
    own = {path_in_the_zip(file): file.content for file in saved.files}
    files.add(saved, list(_files_among([each for each in sources if own.get(each.name) != each.content], saved)))
    return saved
