"""Do the original files still give this report?"""

from collections.abc import Iterator
from typing import Any

from ..common.stops import KeyPath
from ..common.text import id_key, listed, quoted
from ..pipeline.from_record import Worksheet
from ..reading.table import Table, Unit
from ..record.scales import Labels, Scale
from ..record.validation import key_name
from .findings import Finding, conclude


def _fields(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            # Where the cells are kept is no part of the report; the cells themselves are compared below.
            if (*path, key) != ("data",) and not (path[:1] == ("scenarios",) and key in ("file", "sheet")):
                yield from _fields(each, (*path, key))
    else:
        yield path, {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)


def _shown(text: str | None) -> str:
    return "nothing" if text is None else quoted(text)


def _cells(table: Table, unit: Unit, scale: Scale) -> dict[str, tuple[int, str | None]]:
    """By observer or category: its position and its value."""
    if table.observers:
        values = [scale.write(unit.ratings[at]) if at in unit.ratings else None for at in range(len(table.observers))]
        names = table.observers
    else:
        values, names = list(map(str, unit.counts)), scale.labels if isinstance(scale, Labels) else []
    return {name: (at, values[at] if unit.sound else None) for at, name in enumerate(names)}


def _table_differences(filed: Table, filed_scale: Scale, now: Table, scale: Scale) -> Iterator[str]:
    if sorted(filed.observers) != sorted(now.observers):
        before, after = (listed(table.observers) or "none (counts)" for table in (filed, now))
        yield f"The observers are {after} in the originals, and {before} in the report."
        return
    remaining = {(id_key(unit.session or ""), id_key(unit.id)): unit for unit in filed.units}
    for unit in now.units:
        old = remaining.pop((id_key(unit.session or ""), id_key(unit.id)), None)
        if old is None:
            yield f"{unit.place.text}: {unit.name} is not in the report."
            continue
        if old.phase != unit.phase:
            yield f"{unit.place.text}: the phase is {_shown(unit.phase)}, and {_shown(old.phase)} in the report."
        old_cells = _cells(filed, old, filed_scale)
        for name, (position, value) in _cells(now, unit, scale).items():
            if value != (was := old_cells.get(name, (0, None))[1]):
                where = now.origins.place(unit, position).text
                yield f"{where}: {unit.name}, {name}, is {_shown(value)}, and {_shown(was)} in the report."
    for unit in remaining.values():
        yield f"{now.place.text} no longer has {unit.name}."


def check_originals(filed: Worksheet, originals: Worksheet) -> list[Finding]:
    if not (filed.record and filed.table and filed.result):
        message = "The original files could not be compared with attachments that do not calculate."
        return [Finding(check="originals", outcome="unconfirmed", message=message)]
    differences = [f"The original files now stop. {stop.where}: {stop.message}" for stop in originals.stops]
    if originals.record:
        old, new = (dict(_fields(each.as_typed())) for each in (filed.record, originals.record))
        differences += [
            f"{key_name(key)} is {_shown(new.get(key))} in the original record, "
            f"and {_shown(old.get(key))} in the report."
            for key in {**new, **old}
            if new.get(key) != old.get(key)
        ]
    if originals.record and originals.table and originals.result:
        for before, now in zip([filed.table, *filed.scenarios], [originals.table, *originals.scenarios], strict=False):
            differences += _table_differences(before, filed.record.scale(), now, originals.record.scale())
    same = "The original files still give this report: the same record, and the same value in every cell that was used."
    if not differences and originals.report_id != filed.report_id:
        same += " Their order or the spelling of an id has changed, so a new report would have another id."
    return conclude("originals", differences, same, most=20)
