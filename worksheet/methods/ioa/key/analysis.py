"""Each observer's standing over the checks."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import chain

from ....agreement.ioa import mean_of
from ..record import SessionRecord
from ..result import Session
from ..round import standing_by
from ..study import SeriesRecords
from .calendar import are_dates, earliest_first
from .errors import Departure, departures, disputes_in, errors_in
from .result import Accuracy, Dispute, Standing

SLIP = Fraction(1, 10)
"""A fall from an observer's earlier checks that is worth a word, even above the criterion."""


def sessions_by_check(series: SeriesRecords) -> dict[str, list[str]]:
    """Those in which anyone was compared, as they stand in the data, or by their numbers."""
    compared = [session for session in series.sessions if len(session.values) > 1]
    if all(session.id.isdecimal() for session in compared):
        compared.sort(key=lambda session: int(session.id))
    checks: dict[str, list[str]] = {}
    for session in compared:
        checks.setdefault(series.phase_of[session.id] if session.keys.phase else session.id, []).append(session.id)
    return checks


def _has_slipped(record: SessionRecord, by_check: Sequence[Fraction]) -> bool:
    if len(by_check) < 2:
        return False
    *earlier, latest = by_check
    has_crossed = record.criterion is not None and latest < record.criterion.threshold <= max(earlier)
    return has_crossed or sum(earlier) / len(earlier) - latest >= SLIP


def _standing(
    record: SessionRecord,
    series: SeriesRecords,
    name: str,
    checks: Mapping[str, list[str]],
    judges_the_latest: bool,
    figures: Mapping[str, Fraction | None],
    items: Mapping[str, list[Departure]],
) -> Standing:
    """`figures` and `items` are this observer's, by session."""
    taken = {check: own for check, ids in checks.items() if (own := [each for each in ids if each in figures])}
    by_check = {check: mean_of(figures[each] for each in ids) for check, ids in taken.items()}
    defined = [figure for figure in by_check.values() if figure is not None]
    mean, in_each = mean_of(figures.values()), record.criterion and record.criterion.in_each
    judged = [mean, *figures.values()] if in_each == "session" else [mean]
    if judges_the_latest:
        judged += defined if in_each == "phase" else defined[-1:]
    lowest = min((figure for figure in judged if figure is not None), default=None)
    return Standing(
        observer=name,
        by_check=by_check,
        mean=mean,
        judged_by=lowest,
        criterion_met=record.criterion.met_by(lowest) if record.criterion else None,
        standing=standing_by(defined if judges_the_latest else [mean], record.criterion),
        has_slipped=_has_slipped(record, defined),
        missed_the_latest=list(checks)[-1] not in taken,
        errors=errors_in(series.behavior, list(chain.from_iterable(items.values()))),
        latest_errors=errors_in(series.behavior, [item for each in list(taken.values())[-1] for item in items[each]]),
    )


def accuracy_of(record: SessionRecord, series: SeriesRecords, sessions: Sequence[Session]) -> Accuracy:
    found = sessions_by_check(series)
    checks = {name: found[name] for name in earliest_first(list(found)) or ()}
    judges_the_latest = bool(series.sessions[0].keys.phase) or are_dates(list(checks))
    records = {each.id: each for each in series.sessions}
    figures: dict[str, dict[str, Fraction | None]] = {}
    items: dict[str, dict[str, list[Departure]]] = {}
    disputes: list[Dispute] = []
    for session in sessions:
        scored = records[session.id]
        own = {each.observer: departures(record, scored, series.primary, each.observer) for each in session.comparisons}
        disputes += disputes_in(series.behavior, scored, list(own.values()))
        for each in session.comparisons:
            figures.setdefault(each.observer, {})[session.id] = each.indices[series.behavior.primary_index]
            items.setdefault(each.observer, {})[session.id] = list(own[each.observer].values())
    roster = [
        _standing(record, series, name, checks, judges_the_latest, figures[name], items[name])
        for name in sorted(figures)
    ]
    return Accuracy(
        checks=list(checks),
        judges_the_latest=judges_the_latest,
        roster=sorted(roster, key=lambda standing: standing.urgency),
        disputes=sorted(disputes, key=lambda each: (-Fraction(each.differing, each.observers), -each.differing)),
    )
