"""The methods paragraph, as a journal would print it. A user's text stands only where it needs no grammar."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from ...agreement.indices import INDICES
from ...common.rounding import plain
from ...common.text import counted, fold, listed
from ...methods.ioa.fields import seconds_in
from ...methods.ioa.record import SessionRecord
from ...methods.ioa.result import Phase, Series, StudyResult, pooled
from ...observations.model import Observations
from ...statement.digits import Digits
from ...statement.shortfalls import shortfall, unobserved_phases
from .findings import second_observers, with_zero_sessions

ALL = 1_000
LONGEST_NAME = 60
"""Anything longer describes the behavior, and does not name it."""
_ASSESSMENT = re.compile(
    r"(?!.*\btreatment).*\b(fa|functional analysis|assessment|iisca)\b.*"
    r"|attention|demand|escape|tangible|alone|ignore|no interaction|(toy |free )?play"
)


def _in_a_sentence(name: str) -> str:
    """An ordinary word loses its capital. An abbreviation or a code keeps it."""
    first = name.split()[0]
    return (name[0].lower() + name[1:] if len(first) > 2 and first[1:].islower() else name).rstrip(".")


def _named(study: Sequence[Series]) -> str:
    names = list(dict.fromkeys(_in_a_sentence(each.behavior) for each in study if each.behavior))
    is_a_description = len(names) == 1 and len(names[0]) > LONGEST_NAME
    return f" ({listed(names, ALL)})" if names and not is_a_description else ""


def _how_recorded(record: SessionRecord, study: Sequence[Series]) -> Iterator[str]:
    length = f"{plain(seconds_in(record.interval_length))}-s " if record.interval_length else ""
    for how in dict.fromkeys(each.how for each in study):
        own = [each for each in study if each.how == how]
        did, when = how.observers_did, ""
        if record.has_events:
            did = "recorded the time of each response" if how.cell == "count" else "recorded each onset and offset"
            is_binned = any(each.index.form in ("mean", "share") for each in own)
            when = f", and the records were divided into {length}intervals" if is_binned else ""
        elif own[0].are_totals:
            did, when = did if how.cell == "count" else "recorded total duration", " in each session"
        elif how.noun == "interval":
            when = f" in {length}intervals" if length else " in each interval"
        who = "Observers" if how == study[0].how else "They also"
        yield f"{who} {did.format(noun=own[0].noun)}{_named(own)}{when}."


def _how_calculated(record: SessionRecord, study: Sequence[Series]) -> Iterator[str]:
    indices = [INDICES[name] for name in dict.fromkeys(each.primary_index for each in study)]
    for index in indices:
        own = [each for each in study if each.index == index]
        yield (
            f"{index.title} {study[0].word}{_named(own) if len(indices) > 1 else ''} was calculated for each session "
            f"by {index.in_prose} and multiplying by 100."
        )
        if index.needs_a_tolerance:
            points = counted(int(record.tolerated), "point")
            yield f"The tolerance was {points if own[0].how.has_codes else f'{plain(record.tolerated)} s'}."
    comparisons = [own for each in study for session in each.sessions for own in session.comparisons]
    if any(each.no_opportunity or each.one_sided for each in comparisons):
        yield (
            "A step that both observers marked as no opportunity was omitted, and one that only one observer marked "
            "so was a disagreement."
        )
    if record.when_both_are_zero == "agreement" and any(index.form == "totals" for index in indices):
        yield "Two totals of zero counted as full agreement."
    elif any(each.overall.undefined_sessions and each.overall.mean is not None for each in study):
        yield "Sessions in which the index had nothing to compare, such as those with no behavior, were omitted."
    if not record.answer_key and len(comparisons) > sum(len(each.sessions) for each in study):
        yield "Where a session had several second observers, their figures were averaged."


def _parts(series: Series) -> dict[str, list[Phase]]:
    """Its phases, by the words that lead a sentence about them. An assessment stands apart from what follows it."""
    assessment = [each for each in series.phases if _ASSESSMENT.fullmatch(fold(each.name))]
    if assessment:
        assessment += [each for each in series.phases if fold(each.name) in ("control", "test")]
    treatment = [each for each in series.phases if each not in assessment]
    if not (assessment and treatment):
        return {"": series.phases or [series.overall]}
    names = " ".join(fold(each.name) for each in assessment)
    what = "assessment" if re.search("assessment|iisca", names) else "functional analysis"
    return {f"during the {what}": assessment, "during the treatment evaluation": treatment}


def _shares(series: Series, phases: Sequence[Phase]) -> Iterator[Fraction]:
    """Of sessions with a second observer. A phase that comes back has one for each time."""
    for phase in phases:
        times = [each for each in series.stretches if each.name == phase.name]
        are_known = bool(times) and all(each.coverage is not None for each in times)
        yield from (each.coverage for each in (times if are_known else [phase]) if each.coverage is not None)
        yield from (Fraction(0) for each in times if not each.session_count)


def _coverage(series: Series, phases: Sequence[Phase], show: Digits) -> str:
    whole = pooled(phases)
    if whole.coverage is None:
        return counted(whole.session_count, "session")
    shares, across = list(_shares(series, phases)), ""
    if len(shares) > 1:
        lowest, highest = show.coverage(min(shares)), show.coverage(max(shares))
        across = f"; {lowest} in each phase" if lowest == highest else f"; {lowest} to {highest} across phases"
    return (
        f"{show.coverage(whole.coverage)} of sessions ({whole.session_count:,} of {whole.sessions_conducted:,}{across})"
    )


def _mean_and_range(phase: Phase, show: Digits) -> str:
    spread = f" (range, {show.span(phase.lowest, phase.highest)})" if phase.lowest != phase.highest else ""
    return show.percent(phase.mean) + spread


def _findings_for(lead: str, own: Sequence[tuple[Series, list[Phase]]], is_alone: bool, show: Digits) -> str:
    def of_the_behavior(series: Series) -> str:
        return "" if is_alone else f" for {_in_a_sentence(series.behavior)}"

    coverages = list(dict.fromkeys(_coverage(series, phases, show) for series, phases in own))
    if len(coverages) > 1:
        coverages = [_coverage(series, phases, show) + of_the_behavior(series) for series, phases in own]
    wholes = [(series, whole) for series, phases in own if (whole := pooled(phases)).session_count]
    means = [_mean_and_range(whole, show) + of_the_behavior(series) for series, whole in wholes]
    found = f"a second observer independently recorded {listed(coverages, ALL)}" if means else "no session was checked"
    sentence = ", ".join(filter(None, [lead, found]))
    if means:
        is_a_mean = any(whole.session_count > 1 for _, whole in wholes)
        sentence += f", and {'mean agreement' if is_a_mean else 'agreement'} was {listed(means, ALL)}"
    others = ((series, with_zero_sessions(series.primary_index, whole, show)) for series, whole in wholes)
    if counting := [figure + of_the_behavior(series) for series, figure in others if figure]:
        sentence += f". With sessions of no behavior counted as 100%, it was {listed(counting, ALL)}"
    return f"{sentence[0].upper()}{sentence[1:]}."


def _findings_on_agreement(result: StudyResult, show: Digits) -> Iterator[str]:
    is_alone = len({each.behavior for each in result.series}) == 1
    for participant, study in groupby(result.series, key=lambda each: each.participant):
        parts: dict[str, list[tuple[Series, list[Phase]]]] = {}
        for series in study:
            for when, phases in _parts(series).items():
                parts.setdefault(when, []).append((series, phases))
        for when, own in parts.items():
            lead = " ".join(filter(None, [participant and f"for {participant}", when]))
            yield _findings_for(lead, own, is_alone, show)


def _findings_on_accuracy(result: StudyResult, show: Digits) -> Iterator[str]:
    observers = counted(len(second_observers(result)), "observer")
    yield f"The independent records of {observers} were each compared with an answer key, which was taken as correct."
    for series in result.series:
        if means := [each.mean for each in series.observers if each.mean is not None]:
            which = f" ({series.name})" if len(result.series) > 1 else ""
            yield (
                f"Over {counted(len(series.sessions), 'session')}{which}, observers' mean accuracy was "
                f"{show.span(min(means), max(means))}."
            )


def _findings_of_a_round(result: StudyResult, show: Digits) -> Iterator[str]:
    checked = [each for each in result.staff if each.check_count]
    checks = counted(sum(each.check_count for each in checked), "check")
    yield f"Supervisors made {checks} of {len(checked):,} of the {len(result.staff):,} staff."
    if means := [each.mean for each in checked if each.mean is not None]:
        yield f"Their mean agreement with a supervisor was {show.span(min(means), max(means))}."


def _unchecked(study: Sequence[Series]) -> list[str]:
    """The phases with no second observer, which a range from 0% does not name."""
    found: dict[str | None, dict[str, None]] = {}
    for series in study:
        found.setdefault(series.participant, {}).update(dict.fromkeys(unobserved_phases(series)))
    return [
        f"No second observer was present{f' for {who}' if who else ''} in {listed(list(names), ALL, 'or')}."
        for who, names in found.items()
        if names
    ]


def _verdict(record: SessionRecord, result: StudyResult, show: Digits) -> Iterator[str]:
    if not record.criterion or result.meets_on_agreement is None:
        return
    outcome = "met" if result.meets_on_agreement else "not met"
    if result.has_a_key:
        failing = {own.observer for _, own in result.standings if own.criterion_met is False}
        outcome += f" by {counted(len(failing), 'observer')}" if failing else ""
    elif result.meets_on_agreement and shortfall(result, show):
        outcome += ", though not in every session"
    elif not result.staff and len(result.series) > 1:
        failing_ones = (each for each in result.series if each.agreement_met is False)
        named = [f"{each.name} ({show.percent(each.overall.mean)} overall)" for each in failing_ones]
        outcome += f" for {'; '.join(named)}" if named else ""
    demand = f"at least {plain(record.criterion.threshold * 100)}% {result.series[0].word}{record.further_demands}"
    yield f"The criterion ({demand}) was {outcome}."


def methods_paragraph(record: SessionRecord, observations: Observations, result: StudyResult, show: Digits) -> str:
    sentences = [*_how_recorded(record, result.series), *_how_calculated(record, result.series)]
    if result.staff:
        sentences += _findings_of_a_round(result, show)
    elif result.has_a_key:
        sentences += _findings_on_accuracy(result, show)
    else:
        sentences += [*_findings_on_agreement(result, show), *_unchecked(result.series)]
    if observations.excluded:
        sentences.append(f"The analysis excluded {left_out(observations, result)}.")
    return " ".join([*sentences, *_verdict(record, result, show)])


def left_out(observations: Observations, result: StudyResult) -> str:
    """Whole sessions, and the intervals or trials of others. One that is left out for every behavior counts once."""
    kept = {(unit.keys.participant, unit.keys.behavior, unit.keys.session) for unit in observations.included}
    sessions, units = set(), set()
    for participant, behavior, session, _, unit in (each.keys for each in observations.excluded):
        if (participant, behavior, session) in kept:
            units.add((participant, session, unit))
        else:
            sessions.add((participant, session))
    nouns = listed(sorted({each.noun for each in result.series}), word="or")
    return listed([counted(len(found), noun) for found, noun in ((sessions, "session"), (units, nouns)) if found])
