"""A record with the text that it takes from shared files, as if all of it stood in one."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..common.sources import Files
from ..common.stops import Stop, Stopped
from ..common.text import quoted
from ..common.wording import KeyPath, Setting, for_typists, say
from .document import Document, read_document
from .layouts import SAID_BY_A_MAP

BASED_ON = "based_on"
MERGED_BY_KEY = ("data", "criterion")
MOST_SHARED_FILES = 20
NOT_SHARED = {
    "design": "Each record answers the design questions for itself. Move them there.",
    "exclusions": "An exclusion is about one record's data. Move it there.",
    BASED_ON: "One shared file cannot take from another. List both in the record.",
}


def shared_names(document: Document) -> list[str]:
    typed = document.values.get(BASED_ON) or []
    names = [typed] if isinstance(typed, str) else typed
    if not isinstance(names, list) or len(names) > MOST_SHARED_FILES or not all(isinstance(n, str) for n in names):
        problem = say("{based_on} should be a path, or a list of up to {most} paths.", most=MOST_SHARED_FILES)
        raise Stopped(
            "record_field", document.place(BASED_ON), problem, for_typists("Write it as  based_on: ../clinic.yaml")
        )
    return [name.strip() for name in names if name.strip()]


def _open(name: str, record: Document, files: Files) -> Document:
    try:
        source = files.open(name)
    except Stopped as stopped:
        problem = say("The shared file {name} cannot be read. {why}", name=quoted(name), why=stopped.stop.problem)
        raise Stopped("record_unreadable", record.place(BASED_ON), problem, stopped.stop.advice) from None
    return read_document(source.name, source.content)


def _take(target: dict[str, Any], source: dict[str, Any], within: KeyPath = ()) -> Iterator[KeyPath]:
    """Gives the keys that replaced an earlier file's whole. One that is left empty is absent, so it hides nothing."""
    for key, value in source.items():
        if not within and key in MERGED_BY_KEY and isinstance(value, dict):
            if value and not isinstance(target.get(key), dict):
                target[key] = {}
            yield from _take(target.get(key, {}), value, (key,))
        elif value != "" or key not in target:
            target[key] = value
            yield (*within, key)


def _lay_over(merged: Document, layer: Document, *, is_shared: bool) -> None:
    left_out = NOT_SHARED if is_shared else [BASED_ON]
    taken = set(_take(merged.values, {key: value for key, value in layer.values.items() if key not in left_out}))

    def is_taken(path: KeyPath) -> bool:
        return path[:1] in taken or path[:2] in taken

    merged.lines = {path: line for path, line in merged.lines.items() if not is_taken(path)}
    for path, line in layer.lines.items():
        if is_taken(path) or (len(path) == 1 and path[0] in MERGED_BY_KEY):
            merged.lines[path] = line
            merged.shared_from.pop(path, None)
            if is_shared:
                merged.shared_from[path] = layer.name


def _keys_that_are_not_shared(shared: Document) -> Iterator[Stop]:
    for key in (key for key in NOT_SHARED if key in shared.values):
        problem = say("{key} cannot stand in a shared file.", key=Setting((key,)))
        yield Stop("record_field", shared.place(key), problem, NOT_SHARED[key])


def merged(record: Document, shared: Sequence[Document]) -> Document:
    """A later file wins, and the record over all. Its map takes the place of any shared layout."""
    whole = Document(record.name, comments=record.comments)
    for each in shared:
        whole.stops += [*each.stops, *_keys_that_are_not_shared(each)]
        _lay_over(whole, each, is_shared=True)
    own, shared_data = record.values.get("data"), whole.values.get("data")
    if isinstance(own, dict) and own.get("map") and isinstance(shared_data, dict):
        whole.values["data"] = {key: value for key, value in shared_data.items() if key not in SAID_BY_A_MAP}
    whole.stops += record.stops
    _lay_over(whole, record, is_shared=False)
    return whole


def with_shared_text(record: Document, files: Files) -> Document:
    """Raises Stopped."""
    if BASED_ON not in record.values:
        return record
    return merged(record, [_open(name, record, files) for name in shared_names(record)])
