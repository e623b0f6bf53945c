"""What an empty cell is, where it is no missing rating."""

from collections import defaultdict
from collections.abc import Iterable

from ...common.text import id_key
from ...observations.model import Observation, Observations, Unit
from ...record.plan import Plan
from ...record.scales import Labels
from ..files.grid import Grid
from ..sheet import Sheet


def has_ended(sheet: Sheet, row: int, columns: Iterable[int], behavior_of_column: str | None, plan: Plan) -> bool:
    """Behaviors side by side can have different numbers of trials or occurrences, so one's column ends first."""
    if behavior_of_column is None or len(plan.behaviors) < 2 or any(sheet.grid.rows[row][at] for at in columns):
        return False
    behavior = plan.behavior_named(behavior_of_column)
    return behavior is not None and behavior.has_own_length


def _is_empty(entry: Observation) -> bool:
    grid, row, column = entry.origin
    return entry.value is None and isinstance(grid, Grid) and not grid.rows[row or 0][column or 0]


def name_of_record(entry: Observation) -> str:
    """Of one observer's record of one session, as `saw_nothing` and `did_not_watch` give it."""
    keys = entry.unit.keys
    words = (
        entry.observer,
        keys.session and f"in session {keys.session}",
        keys.participant and f"of {keys.participant}",
    )
    return " ".join(filter(None, words))


def wholly_empty_records(observations: Observations) -> dict[str, Observation]:
    """By name, each with its first cell."""
    records: defaultdict[object, list[Observation]] = defaultdict(list)
    for entry in observations.entries:
        if not entry.unit.excluded:
            records[entry.observer, entry.unit.keys.participant, entry.unit.keys.session].append(entry)
    return {name_of_record(entries[0]): entries[0] for entries in records.values() if all(map(_is_empty, entries))}


def _drop(observations: Observations, units: set[Unit]) -> None:
    observations.units = [unit for unit in observations.units if unit not in units]
    observations.entries = [entry for entry in observations.entries if entry.unit not in units]


def _drop_behaviors_of_others(observations: Observations) -> None:
    """In a sheet for several participants, a behavior that is empty throughout for one of them is not theirs."""
    recorded = {entry.unit.keys[:2] for entry in observations.entries if not _is_empty(entry)}
    recorded |= {unit.keys[:2] for unit in observations.units if unit.excluded or not unit.sound}
    participants = {participant for participant, _ in recorded if participant}
    _drop(
        observations,
        {
            unit
            for unit in observations.units
            if unit.keys.participant in participants and unit.keys[:2] not in recorded
        },
    )


def read_empty_cells(observations: Observations, plan: Plan) -> None:
    if not plan.sessions.empty_means_none:
        if plan.behaviors:
            _drop_behaviors_of_others(observations)
        return
    unwatched = set(map(id_key, plan.sessions.did_not_watch))
    behaviors = {unit.keys.behavior for unit in observations.units}
    with_a_zero = {name for name in behaviors if not isinstance(plan.for_behavior(name).scale, Labels)}
    entries = [
        entry for entry in observations.entries if not unwatched or id_key(name_of_record(entry)) not in unwatched
    ]
    observations.entries = [
        entry._replace(value=0) if _is_empty(entry) and entry.unit.keys.behavior in with_a_zero else entry
        for entry in entries
    ]
    watched = {entry.unit for entry in entries}
    _drop(observations, {unit for unit in observations.units if unit.sound and unit not in watched})
