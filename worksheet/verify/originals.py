"""Do the original files still give this report?"""

import contextlib
from collections.abc import Iterator
from typing import Any

from ..archive.canonical import ScaleOf, value_names, value_texts
from ..archive.stored import Stored
from ..common.stops import Stopped
from ..common.text import listed, quoted
from ..common.wording import RECORD_KEYS, KeyPath, key_name
from ..observations.model import Observations
from ..pipeline.from_record import of_each_participant
from ..pipeline.worksheet import Worksheet
from .findings import Finding, conclude


def _fields(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            # Where the cells are kept is no part of the report; the cells themselves are compared below.
            is_a_scenarios_file = path[:1] == ("scenarios",) and key in ("file", "sheet")
            if (*path, key) not in (("data",), ("session_start",)) and not is_a_scenarios_file:
                yield from _fields(each, (*path, key))
    else:
        yield path, {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)


def _shown(text: str | None) -> str:
    return quoted(text) if text else "nothing"


def _data_differences(filed: Observations, filed_scale: ScaleOf, now: Observations, scale: ScaleOf) -> Iterator[str]:
    if sorted(filed.observers) != sorted(now.observers):
        before, after = (listed(list(each.observers)) or "none (counts)" for each in (filed, now))
        yield f"The observers are {after} in the originals, and {before} in the report."
        return
    filed_names, names = value_names(filed, filed_scale), value_names(now, scale)
    remaining = {row.unit.keys.identity(): (row.unit, texts) for row, texts in value_texts(filed, filed_scale)}
    for row, texts in value_texts(now, scale):
        unit, where = RECORD_KEYS.words(row.unit.name), row.unit.origin.place.text
        if row.unit.keys.identity() not in remaining:
            yield f"{where}: {unit} is not in the report."
            continue
        old, old_texts = remaining.pop(row.unit.keys.identity())
        if old.keys.phase != row.unit.keys.phase:
            yield f"{where}: the phase is {_shown(row.unit.keys.phase)}, and {_shown(old.keys.phase)} in the report."
        was = dict(zip(filed_names, old_texts, strict=True))
        origins = {entry.observer or names[int(entry.value or 0)]: entry.origin for entry in row.entries}
        for name, text in zip(names, texts, strict=True):
            if text != was.get(name, ""):
                cell = origins[name].place.text if name in origins else where
                yield f"{cell}: {unit}, {name}, is {_shown(text)}, and {_shown(was.get(name))} in the report."
    for old, _ in remaining.values():
        yield f"{now.place.text} no longer has {RECORD_KEYS.words(old.name)}."


def check_originals(filed: Stored | None, report_id: str, originals: Worksheet) -> list[Finding]:
    if filed is None:
        message = "The original files could not be compared with attachments that do not calculate."
        return [Finding("originals", "unconfirmed", message)]
    if name := getattr(filed.record, "only_participant", None):
        with contextlib.suppress(Stopped):
            originals = of_each_participant(originals).get(name, originals)
    differences = [f"The original files now stop. {stop.where}: {stop.message}" for stop in originals.stops]
    if originals.record:
        old, new = (dict(_fields(each.as_typed())) for each in (filed.record, originals.record))
        differences += [
            f"The {key_name(key).replace('_', ' ')} is {_shown(new.get(key))} in the original record, "
            f"and {_shown(old.get(key))} in the report."
            for key in {**new, **old}
            if new.get(key) != old.get(key)
        ]
    if originals.record and originals.observations and originals.result:
        then, now = filed.observations, originals.observations
        for before, after in zip([then, *then.what_ifs], [now, *now.what_ifs], strict=False):
            differences += _data_differences(before, filed.record.scale, after, originals.record.scale)
    same = "The original files still give this report: the same record, and the same value in every cell that was used."
    if not differences and originals.report_id != report_id:
        same += " Their order or the spelling of an id has changed, so a new report would have another id."
    return conclude("originals", differences, same, most=20)
