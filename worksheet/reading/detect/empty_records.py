"""Where an empty cell means "none", a wholly empty record may be of a session that nobody watched."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...common.stops import Stop
from ...common.text import id_key
from ...common.wording import Answer, Cell, names_of, say
from ...observations.model import Observation, Observations
from ...record.plan import Plan
from ..layouts.empty_cells import name_of_record, wholly_empty_records
from ..sheet import Sheet

MOST_OFFERED_SINGLY = 4


def _in_doubt(
    empty: dict[str, Observation], observations: Observations, sheets: Sequence[Sheet], plan: Plan
) -> list[str]:
    """An observer who has a place for only some sessions, or a file for this one, plainly watched."""
    places = {
        (entry.observer, entry.unit.keys.participant, entry.unit.keys.session): entry for entry in observations.entries
    }
    sessions = list(dict.fromkeys(place[1:] for place in places))
    primary = id_key(plan.primary_observer or next(iter(observations.observers), ""))
    last_marked = {place[1]: place[1:] for place, entry in places.items() if name_of_record(entry) not in empty}
    own_files = {sheet.grid for sheet in sheets if {"session", "observer"} <= sheet.given.keys()}
    sheets_in = Counter(grid.source.name for grid in own_files)

    def is_in_doubt(entry: Observation) -> bool:
        session = (entry.unit.keys.participant, entry.unit.keys.session)
        is_only_comparison = len(sessions) == 1 and len(observations.observers) == 2
        if is_only_comparison or (entry.origin.source in own_files and sheets_in[entry.origin.place.file] == 1):
            return False
        if id_key(entry.observer or "") == primary:  # sheets that were made ahead of time stand last
            return session[0] not in last_marked or sessions.index(session) > sessions.index(last_marked[session[0]])
        in_a_column = plan.layout.value_columns == "observers"
        return in_a_column or all((entry.observer, *each) in places for each in sessions if each[0] == session[0])

    return [name for name, entry in empty.items() if is_in_doubt(entry)]


def doubt_empty_records(observations: Observations, sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    data = plan.sessions
    if not data.empty_means_none:
        return
    empty = wholly_empty_records(observations)
    sheets[0].names_found.update((key, id_key(name)) for key in ("saw_nothing", "did_not_watch") for name in empty)
    if set(map(id_key, data.did_not_watch)) - set(map(id_key, empty)):
        return  # which stops as a name with no effect
    answered = set(map(id_key, [*data.saw_nothing, *data.did_not_watch]))
    names = [name for name in _in_doubt(empty, observations, sheets, plan) if id_key(name) not in answered]
    if not names:
        return
    answers = [
        Answer("Nobody made such a record: the observer did not watch.", plan.adding("did_not_watch", names)),
        Answer("The observer watched, and saw nothing.", plan.adding("saw_nothing", names)),
    ]
    if 1 < len(names) <= MOST_OFFERED_SINGLY:
        answers += [
            Answer(
                say("{name} saw nothing. Ask again about the rest.", name=Cell(name)),
                plan.adding("saw_nothing", [name]),
            )
            for name in names
        ]
    first, *others = (empty[name].origin.place for name in names)
    problem = say(
        "Every cell is empty for {names}. That could mean no behavior, or no observer.", names=names_of(names)
    )
    advice = say("If it is some of each, list each under {data.saw_nothing} or {data.did_not_watch}.")
    yield Stop("missing_rating", first, problem, advice if others else "", answers, also=others)
