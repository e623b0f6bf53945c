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
from .result import Comparison, Series
from .round_result import Check, Round, Shortfall, StaffMember, Supervisor
from .study import supervisors_of

Session = tuple[str | None, str | None]


class _Compared(NamedTuple):
    day: date
    series: Series
    comparison: Comparison

    @property
    def figure(self) -> Fraction | None:
        return self.comparison.indices[self.series.primary_index]


def standing_by(figures: Sequence[Fraction | None], criterion: SessionCriterion | None) -> StandingName | None:
    """From each check's figure, the earliest first. A check with nothing to compare changes nothing."""
    outcomes = [criterion.met_by(each) for each in figures if each is not None and criterion]
    if not outcomes:
        return None if figures else "not_checked"
    return "meets" if outcomes[-1] else "slipping" if any(outcomes) else "below"


def _comparisons(study: Sequence[Series]) -> list[_Compared]:
    return [
        _Compared(session.date, series, each)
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
            supervisor=comparison.observer,
            index=series.primary_index,
            figure=figure,
        )
        for _, series, comparison in own
        if (figure := comparison.indices[series.primary_index]) is not None
        if criterion and not criterion.met_by(figure)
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
    own = [each for each in compared if each.comparison.observer == name]
    checks = {(each.comparison.primary_observer, each.day) for each in own}
    return Supervisor(
        name=name,
        check_count=len(checks),
        staff_count=len({who for who, _ in checks}),
        last_checked=max((day for _, day in checks), default=None),
        mean=mean_of(each.figure for each in own),
    )


def _observers_by_session(observations: Observations) -> dict[Session, set[str]]:
    found: defaultdict[Session, set[str]] = defaultdict(set)
    for records in by_session(observations):
        if records.values:
            found[records.keys.participant, records.keys.session].update(records.values)
    return found


def analyse_round(
    record: SessionRecord, observations: Observations, study: Sequence[Series]
) -> tuple[Round, list[StaffMember]]:
    supervisors, sessions = supervisors_of(record, observations), _observers_by_session(observations)
    as_of, compared = record.as_of_date or max(observations.dates.values()), _comparisons(study)
    days: defaultdict[str, list[date]] = defaultdict(list)
    for session, names in sessions.items():
        for name in names - supervisors:
            days[name].append(observations.dates[session])
    by_name: defaultdict[str, list[_Compared]] = defaultdict(list)
    for each in compared:
        by_name[each.comparison.primary_observer].append(each)
    alone = (each.keys for each in by_session(observations) if each.values and supervisors.issuperset(each.values))
    of_the_round = Round(
        as_of=as_of,
        supervisors=[_supervisor(name, compared) for name in sorted(supervisors, key=natural_key)],
        supervisors_alone=len({(keys.participant, keys.session) for keys in alone}),
        staff_together=sum(len(names) > 1 and names.isdisjoint(supervisors) for names in sessions.values()),
    )
    # One participant's sessions cannot say where a person stands, as they may have been checked with another.
    staff = [] if record.only_participant else sorted(days, key=natural_key)
    return of_the_round, [_staff_member(record, name, days[name], by_name[name], as_of) for name in staff]
