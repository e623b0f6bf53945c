"""From a record's YAML to its method and its model."""

from dataclasses import replace
from typing import Any

from ..common.stops import Stopped
from ..common.text import did_you_mean, fold, listed, number, quoted
from ..common.wording import KeyPath
from ..record.base import RECORD_VERSION, Record
from ..record.checking import Checking
from ..record.document import Document
from ..record.validation import validate
from . import METHODS
from .conditions import check_shared_fields

_MEASURED = ("data", "recording", "categories", "label", "name", "unit", "ratings_per_unit", "weights", "file")
"""The required keys without which there is no figure."""


def check_version(document: Document) -> None:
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
    if declared in METHODS:
        return declared
    return max(METHODS, key=lambda name: len(METHODS[name].record.model_fields & document.values.keys()))


def _is_only_for_a_report(key: KeyPath, document: Document) -> bool:
    """A text, a design answer or a primary index that nobody has given yet."""
    *way, last = key or [""]
    holder: Any = document.values
    for step in way:
        holder = holder[step]
    return last not in holder and last not in _MEASURED


def open_record(checking: Checking, *, is_for_a_report: bool = True) -> tuple[Record, bool]:
    """The record as far as it is sound, held to its method's conditions, and whether all of it is valid."""
    document = checking.document
    check_version(document)
    method = METHODS[method_of(document)]
    record, faults = validate(method.record.model_for(document.values), document)
    if not is_for_a_report:
        faults = [stop for stop in faults if not _is_only_for_a_report(stop.place.key, document)]
    for stop in (*document.stops, *faults):
        if stop.place.key == ("method",):
            hint = did_you_mean(str(document.values.get("method", "")), METHODS)
            checking.stops.append(replace(stop, advice=[hint, f"Write {listed(list(METHODS), word='or')}."]))
        else:
            checking.stops.append(stop)
    if record.method:
        check_shared_fields(record, checking)
        method.check_record(record, checking)
    return record, not faults
