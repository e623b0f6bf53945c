"""A worksheet as it goes into a report. A folder's name often holds a client's, and tells a reader nothing."""

import re
from dataclasses import replace
from typing import Any

from ..common.stops import Place
from ..reading.account import Reading
from ..record.base import Record
from ..record.fields import Shape, shape_of
from ..record.files import FilePart
from ..record.patterns import open_parts
from .worksheet import Worksheet


def without_folders(path: str) -> str:
    """A folder stays only where a pattern takes all of its name."""
    *folders, name = re.split(r"[/\\]", path)
    return "/".join([*(folder for folder in folders if open_parts(folder) == [folder]), name])


def _file_without_folders(file: str | FilePart) -> str | FilePart:
    return (
        without_folders(file) if isinstance(file, str) else file.model_copy(update={"path": without_folders(file.path)})
    )


def _part_without_folders(value: Any, shape: Shape) -> Any:
    if value is None:
        return None
    if shape.kind == "file":
        return list(map(_file_without_folders, value)) if isinstance(value, list) else without_folders(value)
    if shape.model:
        own = {
            key: _part_without_folders(getattr(value, key), shape_of(shape.model, key))
            for key in shape.model.model_fields
        }
        return value.model_copy(update=own)
    if shape.item and shape.kind == "pairs":
        if shape.item.kind != "file":
            return value
        return {name: _part_without_folders(each, shape.item) for name, each in value.items()}
    return [_part_without_folders(each, shape.item) for each in value] if shape.item else value


def _printed_name(reading: Reading) -> str:
    """A program names its session files itself, and may put the client's name in them."""
    if reading.program:
        return f"{reading.program} file ({reading.taken_for.get('session')}, {reading.taken_for.get('observer')})"
    return without_folders(reading.file)


def _with_data(record: Record, **changes: object) -> Record:
    return record.model_copy(update={"data": record.data.model_copy(update=changes)})


def as_filed(worksheet: Worksheet) -> Worksheet:
    record = worksheet.record
    readings = [each.model_copy(update={"file": _printed_name(each)}) for each in worksheet.readings]
    if record and any(each.program for each in readings):
        record = _with_data(record, file="*.json", files={})
    if record and record.data.map:  # the readings say what it found, by address
        paths = list(dict.fromkeys(part.path for part in record.data.parts))
        record = _with_data(record, map=[], file=paths if len(paths) > 1 else paths[0])
    if record and record.data.ignore_files:  # like the other files that were not read
        record = _with_data(record, ignore_files=[])
    if record and record.data.corrections:  # the readings list them
        record = _with_data(record, corrections=[])
    return replace(
        worksheet,
        record=_part_without_folders(record, Shape("group", model=type(record))) if record else None,
        readings=readings,
        not_read=[],  # they are no part of the report, and may be named for other clients
        warnings=[replace(warning, place=Place("the data")) for warning in worksheet.warnings],
    )


def printed_names(worksheet: Worksheet) -> list[str]:
    """The names of the files, sheets, columns, rows and participants that the report prints."""
    filed = as_filed(worksheet)
    names = [name for each in filed.readings for name in (each.file, each.sheet) if name and not each.program]
    names += (each.was for reading in filed.readings for each in reading.corrected if any(map(str.isalpha, each.was)))
    for key, value in filed.record.as_typed()["data"].items() if filed.record else ():
        if key.endswith("_column") or key.startswith("ignore_"):
            names += [value] if isinstance(value, str) else value
    names += (
        unit.keys.participant
        for unit in (worksheet.observations.units if worksheet.observations else ())
        if unit.keys.participant
    )
    return list(dict.fromkeys(names))
