"""Calculates a filed report again, from its attachments alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ..common.stops import Stop, Stopped
from ..methods import METHODS
from ..methods.opening import open_record
from ..methods.results import Result
from ..observations.binning import bin_logs
from ..observations.model import Observations
from ..record.base import Record
from ..record.checking import Checking
from ..record.document import read_document
from .canonical import RECORD_FILE
from .stored_data import read_stored_data
from .stored_events import read_stored_events
from .stored_record import set_data_apart


@dataclass
class Stored:
    record: Record
    observations: Observations
    result: Result
    warnings: list[Stop]


def recalculate(files: Mapping[str, bytes]) -> Stored | list[Stop]:
    """No guess or question about users' sheets runs here: only the strict reader, and the formula's own conditions."""
    try:
        document, data = set_data_apart(read_document(RECORD_FILE, files.get(RECORD_FILE, b"")))
        checking = Checking(document)
        record, _ = open_record(checking)
        if checking.stops:
            return checking.stops.capped()
        plan = record.plan()
        if plan.timing is None:
            observations = read_stored_data(record.as_typed() | {"data": data}, files)
        else:
            observations = read_stored_events(data, plan.timing, files)
            if not bin_logs(observations, plan.timing, plan.excluded, checking.stops):
                return checking.stops.capped()
    except Stopped as stopped:
        return [stopped.stop]
    method = METHODS[record.method]
    method.hold_data(record, observations, checking)
    if checking.stops:
        return checking.stops.capped()
    result = method.result_of(record, observations, checking)
    return Stored(record, observations, result, checking.warnings.capped())


def stored_output(attachments: Mapping[str, bytes]) -> dict[str, Any]:
    try:
        return TypeAdapter(dict[str, Any]).validate_json(attachments.get("result.json", b""))
    except ValidationError:
        return {}
