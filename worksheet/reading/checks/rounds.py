"""Doubts about a clinic's log, in which a mistake about who checked whom would put the wrong person on the roster."""

from collections.abc import Iterator, Sequence

from ...common.stops import Stop
from ...common.text import distinct, id_key, listed, quoted
from ...common.wording import Answer, Cell, names_of, say
from ...observations import views
from ...observations.model import Observations
from ...record.plan import Plan
from .. import words
from ..sheets.tables import Table, filled


def supervisors_in(tables: Sequence[Table]) -> list[str]:
    """Those whom a log names beside its supervisors' scores."""
    return distinct(name for table in tables for name in table.supervisors)


def supervisors_not_listed(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """A new supervisor would be taken for staff, and their checks for none."""
    listed = set(map(id_key, plan.supervisors))
    new = [name for name in supervisors_in(tables) if id_key(name) not in listed and not plan.confirms(name)]
    if new and not plan.primary_observer:
        answers = [Answer("They are supervisors, whose checks count.", {"supervisors": [*plan.supervisors, *new]})]
        if plan.supervisors:
            answers.append(Answer("They are staff, so those are no checks.", plan.adding("real_observers", new)))
        problem = say("The log has checks by {names}, who are not under {supervisors}.", names=names_of(new))
        yield Stop("columns", tables[0].place(), problem, "If a name is misspelled, correct it.", answers)


def staff_known_only_by_role(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """Everyone would be one person on the roster, whose lowest check hides behind the latest."""
    for table in tables if plan.supervisors and not plan.data.every_id_is_a_unit else ():
        roles = distinct(table.names.get("observer", ()))
        people = [at for at in table.spare if words.key_named(table.title(at)) == "observer"]
        people = [at for at in people if len(distinct(table.cells(at))) > 1 and not plan.confirms(table.title(at))]
        if len(roles) == 2 and people:
            problem = say(
                "{column} names several people, but the roster would know only {roles}.",
                column=table.describe(people[0]),
                roles=names_of(roles),
            )
            fullest_first = sorted(people, key=lambda at: -filled(table.cells(at)))
            names_in = dict(zip(roles, map(table.reference, fullest_first), strict=False))
            entries = [dict(each) | {"names_in": names_in} for each in plan.typed["data"].get("map", ())]
            whose = listed([f"{quoted(role)} is by whoever is under {quoted(name)}" for role, name in names_in.items()])
            checkers = distinct(table.cells(fullest_first[1])) if len(people) > 1 else plan.supervisors
            answers = [Answer(f"{whose}.", {"data.map": entries, "supervisors": checkers})] if entries else []
            answers.append(
                Answer("Those are not the observers.", plan.adding("real_observers", map(table.title, people)))
            )
            yield Stop("columns", table.place(people[0]), problem, "", answers)


def several_staff_on_one_day(observations: Observations, plan: Plan) -> Iterator[Stop]:
    """Where only a date names the session, two technicians may have seen the client at different times."""
    supervisors = set(map(id_key, plan.supervisors))
    doubted: dict[str, tuple[views.SessionRecords, list[str]]] = {}
    are_days = supervisors and any(map(words.day_of, {session or "" for _, session in observations.dates}))
    for session in views.by_session(observations) if are_days and not plan.data.every_id_is_a_unit else ():
        staff = [name for name in session.values if id_key(name) not in supervisors]
        if 1 < len(staff) < len(session.values) and words.day_of(session.id) and not plan.confirms(session.id):
            doubted.setdefault(session.id, (session, staff))
    for session, staff in list(doubted.values())[:1]:
        problem = say(
            "A supervisor and {staff} all have scores for {day}, and nothing says who was checked.",
            staff=names_of(staff),
            day=Cell(session.id),
        )
        advice = 'If those were different sessions, number them in a column headed "Session".'
        answer = Answer("On such days, they all watched the same session.", plan.adding("real_units", doubted))
        yield Stop("columns", session.rows[0].unit.origin.place, problem, advice, [answer])
