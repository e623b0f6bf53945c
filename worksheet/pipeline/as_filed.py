"""A worksheet as it goes into a report. A folder's name often holds a client's, and tells a reader nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..common.stops import Place
from ..reading.account import Reading
from ..record.base import Record
from ..record.fields import Part, Shape, shape_of
from ..record.patterns import open_parts
from .participants import participants_in
from .worksheet import Worksheet


def without_folders(path: str) -> str:
    """A folder stays only where a pattern takes all of its name."""
    *folders, name = re.split(r"[/\\]", path)
    return "/".join([*(folder for folder in folders if open_parts(folder) == [folder]), name])


def _part_without_folders(value: Any, shape: Shape) -> Any:
    """Goes by the models, so that it misses no key that names a file."""
    if isinstance(value, Part):
        model = type(value)
        return value.model_copy(update={key: _part_without_folders(each, shape_of(model, key)) for key, each in value})
    if isinstance(value, list):
        return [_part_without_folders(each, shape.item or shape) for each in value]
    if isinstance(value, dict):
        return {name: _part_without_folders(each, shape.item or shape) for name, each in value.items()}
    return without_folders(value) if value and shape.kind == "file" else value


def _printed_name(reading: Reading) -> str:
    """A program names its session files itself, and may put the client's name in them."""
    if reading.program:
        return f"{reading.program} file ({reading.taken_for.get('session')}, {reading.taken_for.get('observer')})"
    return without_folders(reading.file)


def _filed_record(record: Record, readings: Sequence[Reading]) -> Any:
    # The readings list the corrections, and no file that was not read is named.
    changes: dict[str, object] = {"corrections": [], "ignore_files": []}
    if any(each.program for each in readings):
        changes |= {"file": "*.json", "files": {}}
    if record.data.map:  # the readings say what it found, by address
        paths = list(dict.fromkeys(part.path for part in record.data.parts))
        changes |= {"map": [], "file": paths if len(paths) > 1 else paths[0]}
    filed = record.model_copy(update={"data": record.data.model_copy(update=changes)})
    return _part_without_folders(filed, Shape("group"))


def as_filed(worksheet: Worksheet) -> Worksheet:
    return replace(
        worksheet,
        record=_filed_record(worksheet.record, worksheet.readings) if worksheet.record else None,
        readings=[each.model_copy(update={"file": _printed_name(each)}) for each in worksheet.readings],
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
    names += participants_in(worksheet.observations) if worksheet.observations else []
    return list(dict.fromkeys(names))
