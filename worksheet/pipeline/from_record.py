"""From a record and its files to a worksheet: the one path that every front end takes."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import SerializeAsAny

from ..archive import canonical
from ..common.sources import Opener, Source, from_path, in_folder
from ..common.stops import MAX_RECORD_BYTES, MAX_TABLE_BYTES, Stop, Stopped, too_large
from ..common.text import did_you_mean, fold, listed, number, quoted, shorten
from ..methods import METHODS
from ..methods.base import RECORD_VERSION, Record, Run, warn_of_identical_observers
from ..methods.results import Figures, Result
from ..reading.table import Reading, Table
from ..record.document import Document, read_document
from ..record.validation import validate
from ..version import VERSION

_NEEDED_TO_READ = {"categories", "codes", "data", "exclusions", "recording"}
_NOT_NEEDED_TO_READ = {"definition", "reason"}


class Message(Figures):
    code: str
    where: str
    message: str
    fix: str

    @classmethod
    def of(cls, stop: Stop) -> "Message":
        return cls(code=stop.code, where=stop.where, message=stop.full_message, fix=stop.fix)


class Output(Figures):
    """What --json prints, and what a report carries as result.json."""

    status: Literal["computed", "stopped"]
    method: str | None
    report_id: str | None
    software_version: str
    record: dict[str, Any] | None
    stops: list[Message]
    warnings: list[Message]
    readings: list[Reading]
    result: SerializeAsAny[Result] | None


@dataclass
class Worksheet:
    """What came of a record: either stops, or a result. `record` is None unless it is valid."""

    source: Source
    stops: list[Stop] = field(default_factory=list)
    warnings: list[Stop] = field(default_factory=list)
    method: str | None = None
    typed: dict[str, Any] = field(default_factory=dict)
    record: Record | None = None
    table: Table | None = None
    scenarios: list[Table] = field(default_factory=list)
    result: Result | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    """The canonical record and data."""

    @property
    def stopped(self) -> bool:
        return self.result is None

    @property
    def report_id(self) -> str | None:
        return canonical.report_id(self.files) if self.files else None

    @property
    def readings(self) -> list[Reading]:
        return [reading for table in (self.table, *self.scenarios) if table for reading in table.readings]

    def stop(self, stop: Stop) -> None:
        """For a stop that only shows once the pages are drawn."""
        self.stops.append(stop)
        self.result, self.files = None, {}

    def typed_text(self, key: str) -> str:
        """A top-level value of a record that may not be valid."""
        value = self.typed.get(key)
        return shorten(value, 200) if isinstance(value, str) else ""

    def output(self) -> Output:
        return Output(
            status="stopped" if self.stopped else "computed",
            method=self.method,
            report_id=self.report_id,
            software_version=VERSION,
            record=self.record.model_dump() if self.record else self.typed or None,
            stops=list(map(Message.of, self.stops)),
            warnings=list(map(Message.of, self.warnings)),
            readings=self.readings,
            result=self.result,
        )

    def to_json(self) -> str:
        return self.output().model_dump_json(indent=1)


def _check_version(document: Document) -> None:
    typed = document.values.get("record_version")
    version = number(typed) if isinstance(typed, str) else None
    if isinstance(typed, str) and typed and version != RECORD_VERSION:
        newer = version is not None and version > RECORD_VERSION
        raise Stopped(
            "record_version",
            document.place("record_version"),
            f"record_version is {quoted(typed)}, and this release reads version {RECORD_VERSION}.",
            "Upgrade aba-worksheet to read this record." if newer else f"Write record_version: {RECORD_VERSION}.",
        )


def method_of(document: Document) -> str:
    """The declared method or, so that the other keys can still be checked, the one that they fit best."""
    declared = fold(str(document.values.get("method")))
    return (
        declared
        if declared in METHODS
        else max(METHODS, key=lambda m: len(METHODS[m].model_fields & document.values.keys()))
    )


def _open_record(worksheet: Worksheet, open_file: Opener) -> tuple[Record, Run]:
    document = read_document(worksheet.source.name, worksheet.source.content)
    worksheet.typed = document.values
    _check_version(document)
    method = method_of(document)
    record, faults = validate(METHODS[method], document)
    run = Run(document, open_file)
    for stop in (*document.stops, *faults):
        if stop.place.key != ("method",):
            run.stops.append(stop)
        else:
            fix = f"{did_you_mean(worksheet.typed_text('method'), METHODS)}Write {listed(list(METHODS), word='or')}."
            run.stops.add(stop.code, stop.place, stop.message, fix)
    worksheet.method = record.method
    worksheet.record = None if faults else record
    if record.method:
        record.check(run)
    return record, run


def _can_read_table(record: Record, run: Run) -> bool:
    keys = [stop.place.key for stop in run.stops.capped()]
    blocked = any(key and key[0] in _NEEDED_TO_READ and key[-1] not in _NOT_NEEDED_TO_READ for key in keys)
    return bool(record.method) and not blocked and run.stops.has_room("record_field")


def check_record(source: Source) -> Worksheet:
    """The record alone, for use before there are data."""
    worksheet = Worksheet(source)
    try:
        _, run = _open_record(worksheet, in_folder(Path()))
        worksheet.stops = run.stops.capped()
    except Stopped as stopped:
        worksheet.stops = [stopped.stop]
    return worksheet


def calculate(source: Source, open_file: Opener) -> Worksheet:
    worksheet = Worksheet(source)
    try:
        record, run = _open_record(worksheet, open_file)
        table = record.read(run) if _can_read_table(record, run) else None
        worksheet.table, worksheet.scenarios = table, run.scenarios
        if table and not run.stops:
            files = canonical.canonical_files(record, table, run.scenarios)
            if len(files[canonical.DATA_FILE]) > MAX_TABLE_BYTES:
                raise too_large(table.place, "50 MB for the data, written out with their full labels")
            warn_of_identical_observers(table, run)
            worksheet.files, worksheet.result = files, record.analyse(table, run)
        worksheet.stops, worksheet.warnings = run.stops.capped(), run.warnings.capped()
    except Stopped as stopped:
        worksheet.stops = [stopped.stop]
    return worksheet


def record_at(path: Path) -> Source:
    return from_path(path, path.name or str(path), MAX_RECORD_BYTES, "record_unreadable")


def calculate_file(path: Path) -> Worksheet:
    try:
        return calculate(record_at(path), in_folder(path.parent))
    except Stopped as stopped:
        return Worksheet(Source(path.name, b""), [stopped.stop])
