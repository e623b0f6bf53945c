"""What an empty cell is, where it is no missing score."""

from collections import Counter, defaultdict

from ...common.text import id_key
from ...observations.model import Keys, Observation, Observations, Unit
from ...record.plan import Plan
from ...record.scales import Duration, Labels
from ..files.grid import Grid

PRIMARY_ROLE = "Primary observer"


def text_of(entry: Observation) -> str:
    grid, row, column = entry.origin
    return grid.shown[row or 0][column or 0] if isinstance(grid, Grid) else ""


def _is_empty(entry: Observation) -> bool:
    return entry.value is None and not text_of(entry)


def name_of_record(keys: Keys, observer: str | None) -> str:
    """Of one observer's record of one session, as `saw_nothing` and `did_not_watch` give it."""
    words = (observer, keys.session and f"in session {keys.session}", keys.participant and f"of {keys.participant}")
    return " ".join(filter(None, words))


def records_in(observations: Observations) -> dict[str, list[Observation]]:
    records: defaultdict[tuple[str | None, str | None, str | None], list[Observation]] = defaultdict(list)
    for entry in observations.entries:
        records[entry.observer, entry.unit.keys.participant, entry.unit.keys.session].append(entry)
    return {name_of_record(own[0].unit.keys, own[0].observer): own for own in records.values()}


def _drop(observations: Observations, units: set[Unit]) -> None:
    if units := {unit for unit in units if unit.sound and not unit.excluded}:
        observations.units = [unit for unit in observations.units if unit not in units]
        observations.unscored += [entry.origin for entry in observations.entries if entry.unit in units]
        observations.entries = [entry for entry in observations.entries if entry.unit not in units]


def _drop_unwatched(observations: Observations, plan: Plan) -> None:
    if unwatched := set(map(id_key, plan.sessions.did_not_watch)):
        records = records_in(observations).items()
        gone = {id(entry) for name, own in records if id_key(name) in unwatched for entry in own}
        observations.entries = [entry for entry in observations.entries if id(entry) not in gone]
        _drop(observations, set(observations.units) - {entry.unit for entry in observations.entries})


def _not_run(observations: Observations, plan: Plan) -> set[Unit]:
    """What nobody scored, and is only the unused rest of a form."""
    is_blank = (lambda entry: entry.value is None) if plan.data.unscored_is_not_run else _is_empty
    scored = {entry.unit for entry in observations.entries if not is_blank(entry)}
    unscored = set(observations.units) - scored
    if plan.data.unscored_is_not_run or not (unscored and scored):
        return unscored if scored else set()
    # Behaviors side by side can have different numbers of trials, and each participant has behaviors of their own.
    own_lengths = {each.name for each in plan.behaviors if each.has_own_length and len(plan.behaviors) > 1}
    recorded = {unit.keys[:2] for unit in observations.units if unit in scored or unit.excluded or not unit.sound}
    participants = {participant for participant, _ in recorded if participant}
    not_run = {
        unit
        for unit in unscored
        if (unit.keys.behavior in own_lengths and not plan.sessions.behavior_column)
        or (plan.behaviors and unit.keys.participant in participants and unit.keys[:2] not in recorded)
    }
    writes_none = isinstance(plan.scale, Labels | Duration) or any(entry.value == 0 for entry in observations.entries)
    if plan.layout or not writes_none:
        return not_run
    goes_on: set[object] = set()
    for unit in reversed(observations.units):
        if unit in scored:
            goes_on.add(unit.keys[:3])
        elif unit.keys[:3] not in goes_on:
            not_run.add(unit)
    return not_run


def _make_the_first_primary(observations: Observations) -> None:
    first: dict[object, str | None] = {}
    for entry in (entry for entry in observations.entries if entry.value is not None):
        first.setdefault(entry.unit.keys[:3], entry.observer)
    observations.entries = [
        entry._replace(observer=PRIMARY_ROLE) if entry.observer == first.get(entry.unit.keys[:3]) else entry
        for entry in observations.entries
    ]
    seconds = {entry.observer for entry in observations.entries if entry.value is not None}
    origins = observations.observers
    observations.observers = {PRIMARY_ROLE: next(iter(origins.values()))} | {
        name: origins[name] for name in origins if name in seconds
    }
    observations.entries = [entry for entry in observations.entries if entry.observer in observations.observers]
    observations.primary = PRIMARY_ROLE


def _totals_of_supervisors(observations: Observations, plan: Plan) -> set[Observation]:
    """An empty one is no check, and never a zero."""
    supervisors = set(map(id_key, plan.supervisors))
    sizes = Counter(unit.keys[:3] for unit in observations.units)
    theirs = (entry for entry in observations.entries if id_key(entry.observer or "") in supervisors)
    return {entry for entry in theirs if sizes[entry.unit.keys[:3]] == 1}


def read_empty_cells(observations: Observations, plan: Plan) -> None:
    if observations.is_tally:
        return
    _drop_unwatched(observations, plan)
    if plan.data.empty_means_none:
        behaviors = {unit.keys.behavior for unit in observations.units}
        with_a_zero = {name for name in behaviors if not isinstance(plan.for_behavior(name).scale, Labels)}
        unchecked = _totals_of_supervisors(observations, plan)
        observations.entries = [
            entry._replace(value=0)
            if entry.unit.keys.behavior in with_a_zero and _is_empty(entry) and entry not in unchecked
            else entry
            for entry in observations.entries
        ]
    _drop(observations, _not_run(observations, plan))
    if plan.sessions.first_is_primary and observations.observers:
        _make_the_first_primary(observations)
