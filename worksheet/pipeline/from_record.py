"""From a record and its files to a worksheet: open the record, read the data, check them, analyse."""

from dataclasses import replace
from pathlib import Path

from ..archive import canonical
from ..common.limits import MAX_RECORD_BYTES, MAX_TABLE_BYTES
from ..common.sources import Files, InFolder, Source, from_path
from ..common.stops import Stopped, Stops, too_large
from ..methods import METHODS
from ..methods.ioa.record import SessionRecord
from ..methods.opening import open_record
from ..methods.slips import doubt_record
from ..observations.model import Observations
from ..reading.propose import Proposed
from ..reading.reader import read_data
from ..record.base import Record
from ..record.checking import Checking
from ..record.document import Document, read_document
from ..record.shared import with_shared_text
from .participants import part_of, participants_in
from .worksheet import Worksheet

_NEEDED_TO_READ = {
    "behaviors",
    "categories",
    "codes",
    "data",
    "exclusions",
    "recording",
    "interval_length",
    "session_length",
    "session_start",
}
_NOT_NEEDED_TO_READ = {"definition", "operational_definition", "reason"}


def _open(worksheet: Worksheet, checking: Checking, *, is_for_a_report: bool = True) -> Record:
    document = checking.document
    worksheet.typed, worksheet.shared_from = document.values, document.shared_from
    record, is_valid = open_record(checking, is_for_a_report=is_for_a_report)
    doubt_record(record, checking)
    worksheet.method = record.method
    worksheet.record = record if is_valid else None
    return record


def _can_read(record: Record, stops: Stops) -> bool:
    """Whether the record's faults leave enough to read the data, so that one run can report everything."""
    keys = [stop.place.key for stop in stops.capped()]
    blocked = any(key and key[0] in _NEEDED_TO_READ and key[-1] not in _NOT_NEEDED_TO_READ for key in keys)
    return bool(record.method) and not blocked and stops.has_room("record_field")


def _analyse(worksheet: Worksheet, record: Record, observations: Observations, checking: Checking) -> None:
    files = canonical.canonical_files(record, observations)
    if len(files[canonical.DATA_FILE]) > MAX_TABLE_BYTES:
        raise too_large(observations.place, "50 MB for the data, written out with their full labels")
    worksheet.files, worksheet.result = files, METHODS[record.method].result_of(record, observations, checking)
    worksheet.warnings = checking.warnings.capped()
    worksheet.say_what_was_read()


def _part_for(name: str, whole: Worksheet, record: SessionRecord, observations: Observations) -> Worksheet:
    """Raises Stopped."""
    record, observations, readings = part_of(name, record, observations, whole.readings)
    part = replace(whole, record=record, observations=observations, readings=readings, typed={}, not_read=[])
    _analyse(part, record, observations, Checking(Document(whole.source.name)))
    return part


def of_each_participant(whole: Worksheet) -> dict[str, Worksheet]:
    """Empty where the data name none. Raises Stopped."""
    record, observations = whole.record, whole.observations
    if not (isinstance(record, SessionRecord) and observations and whole.result):
        return {}
    return {name: _part_for(name, whole, record, observations) for name in participants_in(observations)}


def calculate_document(
    source: Source, document: Document, files: Files, proposed: Proposed | None = None, *, is_for_a_report: bool = True
) -> Worksheet:
    """A reading is `proposed` already only where there is no record, but the calculator's options."""
    worksheet, checking = Worksheet(source), Checking(document)
    try:
        record = _open(worksheet, checking, is_for_a_report=is_for_a_report)
        if _can_read(record, checking.stops):
            plans = [replace(record.plan(), has_record=proposed is None), *record.what_if_plans()]
            worksheet.take(read_data(plans, files, checking, proposed))
        if observations := worksheet.observations:
            record = record.completed_by(observations)
            worksheet.record = worksheet.record and record
            METHODS[record.method].hold_data(record, observations, checking)
        if checking.stops or not observations:
            worksheet.stops, worksheet.warnings = checking.stops.capped(), checking.warnings.capped()
        elif isinstance(record, SessionRecord) and record.only_participant:
            return _part_for(record.only_participant, worksheet, record, observations)
        else:
            _analyse(worksheet, record, observations, checking)
    except Stopped as stopped:
        worksheet.stops = [stopped.stop]
    return worksheet


def calculate(source: Source, files: Files) -> Worksheet:
    try:
        return calculate_document(source, with_shared_text(read_document(source.name, source.content), files), files)
    except Stopped as stopped:
        return Worksheet(source, [stopped.stop])


def check_record_alone(source: Source, files: Files) -> Worksheet:
    """For use before there are data."""
    worksheet = Worksheet(source)
    try:
        checking = Checking(with_shared_text(read_document(source.name, source.content), files))
        _open(worksheet, checking)
        worksheet.stops = checking.stops.capped()
    except Stopped as stopped:
        worksheet.stops = [stopped.stop]
    return worksheet


def record_at(path: Path) -> Source:
    return from_path(path, path.name or str(path), MAX_RECORD_BYTES, "record_unreadable")


def calculate_file(path: Path) -> Worksheet:
    try:
        return calculate(record_at(path), InFolder(path.parent))
    except Stopped as stopped:
        return Worksheet(Source(path.name, b""), [stopped.stop])
