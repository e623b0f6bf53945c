"""A clinic's round: each staff member's standing, from the supervisors' checks."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from ...agreement.ioa import mean_of
from ...common.text import id_key, natural_key
from ...observations.model import Observations
from ...observations.views import by_session
from .fields import SessionCriterion, StandingName
from .record import SessionRecord
from .result import Series
from .round_result import Check, Round, Shortfall, StaffMember, Supervisor
from .study import supervisors_of

Session = tuple[str | None, str | None]


class _Compared(NamedTuple):
    day: date
    series: Series
    staff_member: str
    supervisor: str
    figure: Fraction | None


def standing_by(figures: Sequence[Fraction | None], criterion: SessionCriterion | None) -> StandingName | None:
    """From each check's figure, the earliest first. A check with nothing to compare changes nothing."""
    outcomes = [criterion.met_by(each) for each in figures if each is not None and criterion]
    if not outcomes:
        return None if figures else "not_checked"
    if outcomes[-1]:
        return "meets"
    return "slipping" if any(outcomes) else "below"


def _comparisons(study: Sequence[Series]) -> list[_Compared]:
    return [
        _Compared(session.date, series, each.primary_observer, each.observer, each.indices[series.primary_index])
        for series in study
        for session in series.sessions
        for each in session.comparisons
        if session.date
    ]


def _shortfalls(own: Sequence[_Compared], criterion: SessionCriterion | None) -> list[Shortfall]:
    below = [
        Shortfall(
            participant=series.participant,
            behavior=series.behavior,
            supervisor=supervisor,
            index=series.primary_index,
            figure=figure,
        )
        for _, series, _, supervisor, figure in own
        if figure is not None and criterion and not criterion.met_by(figure)
    ]
    return sorted(below, key=lambda each: each.figure)


def _staff_member(record: SessionRecord, name: str, days: list[date], own: list[_Compared], as_of: date) -> StaffMember:
    """`days` has the date of each of their sessions."""
    by_day: defaultdict[date, list[_Compared]] = defaultdict(list)
    for each in sorted(own, key=lambda each: each.day):
        by_day[each.day].append(each)
    checks = [
        Check(date=day, figure=min((each.figure for each in of_the_day if each.figure is not None), default=None))
        for day, of_the_day in by_day.items()
    ]
    judged = [each for each in checks if each.figure is not None]
    days_since = (as_of - (checks[-1].date if checks else min(days))).days
    before = record.earlier_roster.standings if record.earlier_roster else {}
    return StaffMember(
        name=name,
        session_count=len(days),
        check_count=len(checks),
        mean=mean_of(each.figure for each in own),
        latest=checks[-1].figure if checks else None,
        last_checked=checks[-1].date if checks else None,
        standing=standing_by([each.figure for each in checks], record.criterion),
        overdue=None if record.check_every is None else days_since > record.check_every,
        days_since=days_since,
        checks=checks,
        shortfalls=_shortfalls(by_day[judged[-1].date], record.criterion) if judged else [],
        standing_before=next((each for who, each in before.items() if id_key(who) == id_key(name)), None),
    )


def _supervisor(name: str, compared: Sequence[_Compared]) -> Supervisor:
    own = [each for each in compared if each.supervisor == name]
    checks = {(each.staff_member, each.day) for each in own}
    return Supervisor(
        name=name,
        check_count=len(checks),
        staff_count=len({who for who, _ in checks}),
        last_checked=max((day for _, day in checks), default=None),
        mean=mean_of(each.figure for each in own),
    )


def analyse_round(
    record: SessionRecord, observations: Observations, study: Sequence[Series]
) -> tuple[Round, list[StaffMember]]:
    supervisors, compared = supervisors_of(record, observations), _comparisons(study)
    as_of = record.as_of_date or max(observations.dates.values())
    sessions: defaultdict[Session, set[str]] = defaultdict(set)
    of_supervisors_alone = set()
    for records in by_session(observations):
        session = records.keys.participant, records.keys.session
        sessions[session].update(records.values)
        if records.values and supervisors.issuperset(records.values):
            of_supervisors_alone.add(session)
    days: defaultdict[str, list[date]] = defaultdict(list)
    for session, names in sessions.items():
        for name in names - supervisors:
            days[name].append(observations.dates[session])
    by_name: defaultdict[str, list[_Compared]] = defaultdict(list)
    for each in compared:
        by_name[each.staff_member].append(each)
    of_the_round = Round(
        as_of=as_of,
        supervisors=[_supervisor(name, compared) for name in sorted(supervisors, key=natural_key)],
        supervisors_alone=len(of_supervisors_alone),
        staff_together=sum(len(names) > 1 and names.isdisjoint(supervisors) for names in sessions.values()),
    )
    # One participant's sessions cannot say where a person stands, as they may have been checked with another.
    staff = [] if record.only_participant else sorted(days, key=natural_key)
    return of_the_round, [_staff_member(record, name, days[name], by_name[name], as_of) for name in staff]
