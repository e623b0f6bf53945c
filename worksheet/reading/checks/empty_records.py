"""A record that is wholly empty, or wholly unticked, may be of a session that nobody watched."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...common.stops import Stop
from ...common.text import id_key
from ...common.wording import Answer, Cell, names_of, say
from ...observations.model import Observation, Observations
from ...record.plan import Plan
from ..sheets.empty_cells import records_in, text_of
from ..sheets.gather import has_observers_across
from ..sheets.tables import Table

MOST_OFFERED_SINGLY = 4
UNTICKED = "FALSE"


def _in_doubt(records: dict[str, list[Observation]], blank: set[str], tables: Sequence[Table], plan: Plan) -> list[str]:
    """An observer who has a place for only some sessions, or a file for this one, plainly watched."""
    firsts = {name: own[0] for name, own in records.items()}
    session_of = {name: (entry.unit.keys.participant, entry.unit.keys.session) for name, entry in firsts.items()}
    sessions = list(dict.fromkeys(session_of.values()))
    has_a_place = {(entry.observer, session_of[name]) for name, entry in firsts.items()}
    observers = list(dict.fromkeys(entry.observer or "" for entry in firsts.values()))
    last_marked = {session[0]: sessions.index(session) for name, session in session_of.items() if name not in blank}
    own_files = {table.grid for table in tables if {"session", "observer"} <= table.piece.given.keys()}
    sheets_in = Counter(grid.source.name for grid in own_files)

    def is_in_doubt(entry: Observation, session: tuple[str | None, str | None]) -> bool:
        is_only_comparison = len(sessions) == 1 and len(observers) == 2
        if is_only_comparison or (entry.origin.source in own_files and sheets_in[entry.origin.place.file] == 1):
            return False
        if id_key(entry.observer or "") == id_key(plan.primary_observer or observers[0]):
            return sessions.index(session) > last_marked.get(session[0], -1)  # sheets made ahead of time stand last
        own_sessions = (each for each in sessions if each[0] == session[0])
        return has_observers_across(tables[0]) or all((entry.observer, each) in has_a_place for each in own_sessions)

    return [name for name, entry in firsts.items() if name in blank and is_in_doubt(entry, session_of[name])]


def doubt_empty_records(observations: Observations, tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    data, blanks = plan.sessions, {UNTICKED, ""} if plan.data.empty_means_none else {UNTICKED}
    if not plan.has_sessions or not (
        plan.data.empty_means_none or any(UNTICKED in table.grid.texts for table in tables)
    ):
        return
    records = records_in(observations)
    kept = {name: [text_of(entry) for entry in own if not entry.unit.excluded] for name, own in records.items()}
    blank = {name for name, texts in kept.items() if texts and blanks.issuperset(texts)}
    if scored := [name for name in data.did_not_watch if id_key(name) in map(id_key, records.keys() - blank)]:
        problem = say("The record of {names} has scores, but is under {data.did_not_watch}.", names=names_of(scored))
        rest = [name for name in data.did_not_watch if name not in scored]
        answer = Answer("It was made after all.", {"data.did_not_watch": rest or None})
        yield Stop("record_field", observations.place, problem, "", [answer])
    answered = set(map(id_key, [*data.saw_nothing, *data.did_not_watch]))
    names = [name for name in _in_doubt(records, blank, tables, plan) if id_key(name) not in answered]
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
    first, *others = (records[name][0].origin.place for name in names)
    problem = say("Nothing is marked for {names}. That could mean no behavior, or no observer.", names=names_of(names))
    advice = say("If it is some of each, list each under {data.saw_nothing} or {data.did_not_watch}.")
    yield Stop("missing_rating", first, problem, advice if others else "", answers, also=others)
