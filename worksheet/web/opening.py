"""What a dropped file is: a table, an earlier report or record, shared text, or work that the page saved."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

from pydantic import ValidationError

from ..archive.canonical import RECORD_FILE
from ..common.limits import MAX_FILES, MAX_TABLE_BYTES
from ..common.sources import Files, Source
from ..common.stops import Stopped, Trouble
from ..common.text import id_key, listed
from ..common.wording import KeyPath, as_list, key_name
from ..methods import METHODS
from ..methods.opening import check_version, method_of
from ..reading.pieces import matching_files
from ..record.document import Document, read_document
from ..record.shared import merged, shared_names
from ..verify import attachments_of
from ..verify.filed import Unverifiable
from ..workspace.record_text import starter_record
from . import tables
from .draft import Draft, Earlier, Table
from .saving import path_in_the_zip
from .values import fitted_to

_NEVER_CARRIED = ("data", "design", "exclusions", "sessions_conducted", "sampling_period", "data_version", "scenarios")
"""They describe one set of data, so each report is asked for them anew."""
_FROM_THE_DATA = ("ratings_per_unit", "record_version")
_WOULD_REPLACE = "That would replace the work that is here. Save this if you need it, and choose Start again."


def _has_ending(source: Source, *endings: str) -> bool:
    return source.name.lower().endswith(endings)


def _unzipped(source: Source) -> list[Source]:
    try:
        with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
            entries = [each for each in archive.infolist() if not each.is_dir() and "__MACOSX" not in each.filename]
            if sum(each.file_size for each in entries) > 4 * MAX_TABLE_BYTES or len(entries) > MAX_FILES + 2:
                raise Trouble(f"{source.name} is above the limit of 200 MB, unpacked, for a zip file.")
            return tables.without_the_top_folder([Source(each.filename, archive.read(each)) for each in entries])
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Trouble(f"{source.name} is damaged, or is not a zip file.") from None


def _saved_work(sources: Sequence[Source]) -> Draft | None:
    """None unless the zip file is just as the page saved it."""
    contents = {source.name: source.content for source in sources}
    try:
        draft = Draft.model_validate_json(contents.get(tables.STATE_FILE, b""))
        for table in draft.tables:
            table.content = contents[path_in_the_zip(table)]
    except (ValidationError, KeyError):
        return None
    return draft if draft.record_file(with_its_map=True).content == contents.get(RECORD_FILE) else None


def _values_of(document: Document, draft: Draft) -> dict[str, Any]:
    """What no field can hold is kept under Notes, with the record's own comments. Raises Stopped."""
    check_version(document)
    for stop in document.stops:
        raise Stopped.by(stop)
    method, misfits = method_of(document), list[str]()
    model = METHODS[method].record.model_for(document.values)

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
    wanted = [tables.safe_name(name).rpartition("/")[2] for name in shared_names(record)]
    if absent := [name for name in wanted if id_key(name) not in by_name]:
        raise Trouble(f"{record.name} takes shared text from {listed(absent)}. Add them all together.")
    return merged(record, [by_name[id_key(name)] for name in wanted])


def _among_the_uploads(path: str, files: Files) -> str:
    """A path in an opened record can only mean an added file, whose leading folders may be gone."""
    parts = path.replace("\\", "/").split("/")
    for shorter in ("/".join(parts[start:]) for start in range(len(parts))):
        try:
            files.open(min(matching_files(shorter, files)[0]))
        except Stopped:
            continue
        return shorter
    return path if "." in parts[-1] else "."  # a folder of session files is the one that was dropped


def _point_to_the_uploads(draft: Draft) -> None:
    data, files = draft.data, draft.files()
    entries = [{"path": each} if isinstance(each, str) else each for each in as_list(data.get("file"))]
    entries = [
        each | {"path": _among_the_uploads(str(each.get("path")), files)} for each in entries if isinstance(each, dict)
    ]
    if entries:
        named = [each["path"] if len(each) == 1 else each for each in entries]
        data["file"] = named[0] if isinstance(data["file"], str) else named
    for name, path in data.get("files", {}).items():
        data["files"][name] = _among_the_uploads(path, files)
    for scenario in draft.record.get("scenarios", ()):
        scenario["file"] = _among_the_uploads(scenario.get("file", ""), files)


def take_whole(draft: Draft, values: dict[str, Any], own: Sequence[Table]) -> None:
    """A record with the very data that it was written for."""
    for table in draft.tables:
        table.status = "unused"
    draft.tables = [*(each for each in draft.tables if each.name not in {table.name for table in own}), *own]
    for table in own:
        table.status = "used"
    draft.record, draft.carried, draft.earlier = deepcopy(values), [], None
    draft.keeps_its_method, draft.confirmed_order = True, draft.labels
    draft.roles_are_confirmed, draft.step = False, "data"
    _point_to_the_uploads(draft)


def go_on_with_the_earlier_one(draft: Draft) -> None:
    assert draft.earlier, "the button is offered only then"
    attached = [
        Table(name=name, content=content, origin="report") for name, content in draft.earlier.attachments.items()
    ]
    take_whole(draft, draft.earlier.record, attached or draft.used)


def _carry(draft: Draft, values: dict[str, Any]) -> None:
    """Text that was written for other data fills only what is empty, and is marked until it has been gone over."""
    offered = {key: value for key, value in values.items() if key not in (*_NEVER_CARRIED, *_FROM_THE_DATA)}
    method = offered.pop("method", None)
    if method and not draft.used:
        draft.record["method"], draft.keeps_its_method = method, True
    for key, naming in (("categories", "label"), ("behaviors", "name")):
        if key in offered and key in draft.record:
            known = {id_key(each.get(naming, "")): each for each in offered.pop(key)}
            for each in draft.record[key]:
                for own, value in known.get(id_key(each.get(naming, "")), {}).items():
                    each.setdefault(own, value)
            draft.carried.append(key)
    fits = {"behaviors", "recording", "codes", "categories", "primary_observer", "answer_key"} if draft.used else set()
    new = {key: value for key, value in offered.items() if not draft.record.get(key) and key not in fits}
    draft.record |= deepcopy(new)
    draft.carried = list(dict.fromkeys([*draft.carried, *new]))


def _earlier_report(report: Source, draft: Draft) -> Earlier:
    try:
        files = attachments_of(report.content)
    except Unverifiable as reason:
        raise Trouble(f"{report.name} cannot be opened. {reason}") from None
    record = _values_of(read_document(report.name, files.get(RECORD_FILE, b"")), draft)
    data = {name: content for name, content in files.items() if name.endswith(".csv")}
    return Earlier(name=report.name, record=record, attachments=data)


def _tables_among(sources: Sequence[Source], draft: Draft) -> Iterator[Table]:
    for source in sources:
        is_hidden = source.name.rpartition("/")[2].startswith((".", "~$"))
        if not (is_hidden or source.name == tables.STATE_FILE or _has_ending(source, ".yaml", ".yml", ".pdf")):
            yield from filter(None, [tables.as_table(source, draft.notices)])


def _open(draft: Draft, sources: Sequence[Source], *, are_from_a_folder: bool) -> None:
    documents = [read_document(each.name, each.content) for each in sources if _has_ending(each, ".yaml", ".yml")]
    records = [each for each in documents if each.values.keys() & {"design", "based_on"}]
    reports, own = [each for each in sources if _has_ending(each, ".pdf")], list(_tables_among(sources, draft))
    if len(records) > 1 or (len(reports) > 1 and not records):
        raise Trouble("There are several records or reports here. Add just one, or choose Verify above.")
    if records and own and draft.record.keys() - {"data"}:
        raise Trouble(_WOULD_REPLACE)
    if records:
        values = _values_of(_with_its_shared_text(records[0], documents), draft)
        if own:
            take_whole(draft, values, own)
            return
        draft.earlier = Earlier(name=records[0].name, record=values)
    elif reports:
        draft.earlier = _earlier_report(reports[0], draft)
    if draft.earlier and (records or reports):
        _carry(draft, draft.earlier.record)
    for shared in () if records else reversed(documents):
        _carry(draft, _values_of(shared, draft))
        draft.notices.append(f"The text from {shared.name} has filled the fields that were empty.")
    tables.add(draft, own, are_from_a_folder=are_from_a_folder)


def with_uploads(draft: Draft, uploads: Sequence[Source]) -> Draft:
    """The draft as it was, with a notice, where they cannot be opened."""
    changed = draft.model_copy(deep=True)
    try:
        sources: list[Source] = []
        for upload in tables.without_the_top_folder(uploads):
            sources += _unzipped(upload) if _has_ending(upload, ".zip") else [upload]
        if saved := _saved_work(sources):
            return _in_place_of(draft, saved, sources)
        _open(changed, sources, are_from_a_folder=any("/" in each.name for each in uploads))
    except Stopped as stopped:
        draft.notices.append(f"{stopped.stop.where}: {stopped.stop.message} Nothing was added.")
    except Trouble as trouble:
        draft.notices.append(f"{trouble} Nothing was added.")
    else:
        return changed
    return draft


def _in_place_of(draft: Draft, saved: Draft, sources: Sequence[Source]) -> Draft:
    if draft.has_work:
        raise Trouble(_WOULD_REPLACE)
    own = {path_in_the_zip(table): table.content for table in saved.tables}
    tables.add(saved, list(_tables_among([each for each in sources if own.get(each.name) != each.content], saved)))
    return saved
