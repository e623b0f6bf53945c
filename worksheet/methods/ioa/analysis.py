"""Each comparison's indices, and their means by session, phase, observer and series."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from ...agreement import ioa
from ...agreement.chance import ratio
from ...agreement.indices import INDICES, Records
from ...common.text import id_key, natural_key
from ...observations.model import Observations, Value
from ...observations.views import SessionRecords
from ..results import UNITS_TO_REVIEW
from . import timing
from .fields import Behavior, SessionCriterion
from .key.analysis import accuracy_of
from .record import SessionRecord
from .result import (
    Agreement,
    Average,
    Comparison,
    Condition,
    IoaResult,
    Observer,
    Phase,
    Recorded,
    Series,
    Session,
    Step,
    Stretch,
    StudyResult,
    all_meet,
    pooled,
)
from .round import analyse_round
from .stretches import blocks, in_time_order
from .study import SeriesRecords, primary_of, series_in

BySession = Mapping[str, Fraction | None]
"""The figure of each session that was compared."""


def _average(values: Iterable[Fraction | None]) -> Average:
    every = list(values)
    defined = [value for value in every if value is not None]
    total = ioa.total(defined)
    return Average(
        total=total,
        defined_sessions=len(defined),
        undefined_sessions=len(every) - len(defined),
        mean=ratio(total, len(defined)),
        lowest=min(defined, default=None),
        highest=max(defined, default=None),
    )


def _level(behavior: Behavior, values: Sequence[Value]) -> Fraction | None:
    """One observer's own result, over what they had the opportunity to score."""
    unscored = behavior.no_opportunity
    scored = values if unscored is None else [value for value in values if value != unscored]
    if behavior.recording == "rating":
        return behavior.how.level([behavior.points[int(value)] for value in scored])
    return None if behavior.graphs_first_code is False else behavior.how.level(scored)


def _had_an_opportunity(behavior: Behavior, values: Sequence[Value]) -> bool:
    """A step did, unless every observer marked that it had none."""
    return not behavior.not_applicable or set(values) != {behavior.no_opportunity}


def _comparison(
    record: SessionRecord, behavior: Behavior, records: SessionRecords, primary: str, second: str
) -> Comparison:
    every = records.paired(primary, second)
    pairs = [pair for pair in every if _had_an_opportunity(behavior, pair)]
    times = records.timeline.spans if records.timeline else {}
    both = Records(pairs, record.tolerated, (times.get(primary, ()), times.get(second, ())))
    quotients = {index.name: index.quotient(both) for index in record.indices(behavior)}
    indices = {name: quotient.value for name, quotient in quotients.items()}
    if record.when_both_are_zero == "agreement":
        indices |= {name: Fraction(1) for name in indices if INDICES[name].form == "totals" and indices[name] is None}
    return Comparison(
        primary_observer=primary,
        primary_level=_level(behavior, records.values[primary]),
        observer=second,
        level=_level(behavior, records.values[second]),
        no_opportunity=len(every) - len(pairs),
        unpaired=len(records.values[primary]) + len(records.values[second]) - 2 * len(every),
        one_sided=sum(behavior.no_opportunity in pair for pair in pairs) if behavior.not_applicable else 0,
        disagreements=sum(record.differ(behavior, pair) for pair in pairs),
        indices=indices,
        quotients={index: (Fraction(top), Fraction(bottom)) for index, (top, bottom) in quotients.items()},
    )


def _recorded(series: SeriesRecords, session: SessionRecords) -> Recorded:
    checked = (session.values[name] for name in series.firsts(session))
    return Recorded(
        id=session.id,
        phase=series.phase_of[session.id] if session.keys.phase else None,
        condition=session.condition or None,
        date=session.day,
        level=ioa.mean_of(_level(series.behavior, values) for values in checked if len(values) == len(session.rows)),
    )


def _session(record: SessionRecord, series: SeriesRecords, records: SessionRecords, recorded: Recorded) -> Session:
    behavior = series.behavior
    comparisons = [_comparison(record, behavior, records, *pair) for pair in series.pairs(records)]
    indices, quotients = comparisons[0].indices, comparisons[0].quotients
    if len(comparisons) > 1:
        averages = {index: _average(each.indices[index] for each in comparisons) for index in indices}
        indices = {index: each.mean for index, each in averages.items()}
        quotients = {index: (each.total, Fraction(each.defined_sessions)) for index, each in averages.items()}
    every = ((row, list(row.ratings.values())) for row in records.rows)
    by_unit = [(row, values) for row, values in every if len(values) > 1 and _had_an_opportunity(behavior, values)]
    differing = [(row, values) for row, values in by_unit if record.differ(behavior, values)]
    if behavior.recording != "trial":
        differing.sort(key=lambda each: min(each[1]) - max(each[1]))
    return Session(
        id=recorded.id,
        phase=recorded.phase,
        condition=recorded.condition,
        date=recorded.date,
        unit_count=len(by_unit),
        disagreements=len(differing),
        units_to_review=[row.unit.id for row, _ in differing[:UNITS_TO_REVIEW]],
        empty_units=sum(not any(values) for _, values in by_unit) if behavior.how.has_a_zero else 0,
        indices=indices,
        quotients=quotients,
        primary_level=recorded.level,
        comparisons=comparisons,
    )


def _steps(record: SessionRecord, series: SeriesRecords) -> Iterator[Step]:
    """Each time that a second observer scored a step is one comparison of it."""
    behavior, names = series.behavior, dict[str, str]()
    pairs: dict[str, list[tuple[Value, Value]]] = {}
    for session in series.sessions:
        compared = series.pairs(session)
        for row in session.rows if compared else ():
            ratings, name = row.ratings, names.setdefault(id_key(row.unit.id), row.unit.id)
            pairs.setdefault(name, []).extend((ratings[a], ratings[b]) for a, b in compared if {a, b} <= ratings.keys())
    for name, own in pairs.items():
        scored = [pair for pair in own if _had_an_opportunity(behavior, pair)]
        yield Step(
            name=name,
            comparisons=len(scored),
            disagreements=sum(record.differ(behavior, pair) for pair in scored),
            primary_level=_level(behavior, [a for a, _ in own]),
            second_level=_level(behavior, [b for _, b in own]),
        )


def _phase(name: str, ids: Sequence[str], figures: BySession, conducted: int | None) -> Phase:
    """`ids` are its sessions, compared or not."""
    own = [figures[each] for each in ids if each in figures]
    return Phase(
        **dict(_average(own)),
        name=name,
        session_count=len(own),
        sessions_conducted=conducted,
        coverage=ratio(len(own), conducted or 0),
    )


def _phases(series: SeriesRecords, figures: BySession) -> list[Phase]:
    return [_phase(name, series.by_phase.get(name, ()), figures, count) for name, count in series.conducted.items()]


def _conditions(recorded: Sequence[Recorded], figures: BySession, are_all: bool) -> Iterator[Condition]:
    by_condition: dict[tuple[str | None, str], list[str]] = {}
    for session in recorded:
        if session.condition:
            by_condition.setdefault((session.phase, session.condition), []).append(session.id)
    for (phase, name), ids in by_condition.items():
        yield Condition(**dict(_phase(name, ids, figures, len(ids) if are_all else None)), phase=phase)


def _stretches(recorded: Sequence[Recorded], figures: BySession, are_all: bool) -> Iterator[Stretch]:
    every_block = blocks(recorded)
    times = Counter(phase for block in every_block for phase in {session.phase for session in block.sessions})
    so_far: Counter[str | None] = Counter()
    for sessions, _ in every_block:
        for phase in dict.fromkeys(session.phase for session in sessions if times[session.phase] > 1):
            ids = [session.id for session in sessions if session.phase == phase]
            so_far[phase] += 1
            own = _phase(phase or "", ids, figures, len(ids) if are_all else None)
            yield Stretch(**dict(own), number=so_far[phase], first_session=ids[0], last_session=ids[-1])


def _is_met(criterion: SessionCriterion | None, figures: BySession, phases: Sequence[Phase]) -> bool | None:
    """Of the agreement alone. What is undefined is neither above the criterion nor below it."""
    if criterion is None:
        return None
    sessions = list(figures.values())
    also = {"session": sessions, "phase": [phase.mean for phase in phases], None: []}[criterion.in_each]
    return criterion.met_by(ioa.mean_of(sessions)) and all(criterion.met_by(each) is not False for each in also)


def _observers(
    record: SessionRecord,
    series: SeriesRecords,
    sessions: Sequence[Session],
    against_the_key: Mapping[str, bool | None],
) -> Iterator[Observer]:
    by_name: dict[str, list[tuple[Session, Comparison]]] = {}
    for session in sessions:
        for comparison in session.comparisons:
            by_name.setdefault(comparison.observer, []).append((session, comparison))
    for name in sorted(by_name, key=natural_key):
        own = by_name[name]
        index = series.behavior.primary_index
        by_session = groupby(own, key=lambda each: each[0].id)
        figures = {key: ioa.mean_of(each.indices[index] for _, each in of_one) for key, of_one in by_session}
        phases = _phases(series, figures)
        yield Observer(
            **dict(_average(figures.values())),
            name=name,
            session_count=len(figures),
            phases=phases if series.has_phases else [],
            criterion_met=against_the_key.get(name, _is_met(record.criterion, figures, phases)),
            level=ioa.mean_of(comparison.level for _, comparison in own),
            primary_level=ioa.mean_of(comparison.primary_level for _, comparison in own),
        )


def _series(record: SessionRecord, series: SeriesRecords, called: str) -> Series:
    behavior, criterion = series.behavior, record.criterion
    compared = [each for each in series.sessions if series.pairs(each)]
    # A roster charts no client's sessions.
    by_id = {each.id: _recorded(series, each) for each in (compared if record.is_for_a_roster else series.sessions)}
    recorded = in_time_order(list(by_id.values()))
    are_all_recorded = series.is_from_data and not record.is_for_a_roster
    sessions = [_session(record, series, each, by_id[each.id]) for each in compared]
    figures = {session.id: session.indices[behavior.primary_index] for session in sessions}
    phases = _phases(series, figures)
    summaries = {
        index.name: _average(each.indices[index.name] for each in sessions) for index in record.indices(behavior)
    }
    least_coverage = criterion and criterion.least_coverage
    too_few = [
        each.name for each in phases if least_coverage and each.coverage is not None and each.coverage < least_coverage
    ]
    accuracy = accuracy_of(record, series, sessions) if record.answer_key else None
    outcomes = {each.observer: each.criterion_met for each in accuracy.roster} if accuracy else {}
    is_met = all_meet(outcomes.values()) if accuracy else _is_met(criterion, figures, phases)
    main = summaries[behavior.primary_index]
    has_zero_sessions = INDICES[behavior.primary_index].form == "totals" and main.undefined_sessions
    graphs_a_code = behavior.recording == "trial" and behavior.graphs_first_code is not False
    return Series(
        participant=series.participant,
        behavior=behavior.name,
        recording=behavior.recording,
        first_code=behavior.codes[0] if graphs_a_code else None,
        agreement_met=is_met,
        mean_with_zero_sessions=main.mean_with_the_undefined if has_zero_sessions else None,
        conditions=list(_conditions(recorded, figures, are_all_recorded)),
        steps=list(_steps(record, series)) if behavior.how.has_codes else [],
        criterion_met=False if too_few else is_met,
        primary_index=behavior.primary_index,
        indices={index: summary.mean for index, summary in summaries.items()},
        summaries=summaries,
        sessions=sessions,
        phases=phases if series.has_phases else [],
        overall=pooled(phases),
        unit_count=sum(session.unit_count for session in sessions),
        disagreements=sum(session.disagreements for session in sessions),
        empty_units=sum(session.empty_units for session in sessions),
        sessions_below_criterion=[
            name for name, figure in figures.items() if criterion and criterion.met_by(figure) is False
        ],
        phases_below_criterion=[each.name for each in phases if criterion and criterion.met_by(each.mean) is False],
        phases_below_coverage=too_few,
        observers=list(_observers(record, series, sessions, outcomes)),
        all_sessions=recorded,
        stretches=list(_stretches(recorded, figures, are_all_recorded)),
        primary_level=ioa.mean_of(session.primary_level for session in sessions),
        second_level=ioa.mean_of(ioa.mean_of(each.level for each in session.comparisons) for session in sessions),
        by_interval_length=timing.by_interval_length(series),
        by_tolerance=timing.by_tolerance(record, series),
        accuracy=accuracy,
        called=called,
    )


def analyse(record: SessionRecord, observations: Observations) -> StudyResult:
    primary = primary_of(record, observations)
    assert primary is not None, "the data met the conditions"
    records = series_in(record, observations)
    study = [_series(record, series, observations.nouns.get("unit", "")) for series in records]
    every = (each for series in study for session in series.sessions for each in session.comparisons)
    compared = {primary, *(name for each in every for name in (each.primary_observer, each.observer))}
    of_the_round, staff = analyse_round(record, observations, study) if record.supervisors else (None, [])
    result = StudyResult(
        criterion_met=all_meet({series.criterion_met for series in study}),
        primary_observer=primary,
        series=study,
        clock_shifts=list(timing.clock_shifts(record, records, primary)),
        never_compared=[name for name in observations.observers if name not in compared],
        round=of_the_round,
        staff=staff,
    )
    if staff:  # it is people who are judged, and not a year's means
        has_too_few = any(series.phases_below_coverage for series in study)
        result = result.model_copy(update={"criterion_met": False if has_too_few else result.meets_on_agreement})
    if len(study) > 1:
        return result
    return IoaResult(**dict(result) | {key: getattr(study[0], key) for key in Agreement.model_fields})
