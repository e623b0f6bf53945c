"""The methods paragraph, as a journal would print it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ...agreement.ioa import OF_EVENTS, OF_TOTALS
from ...common.rounding import plain
from ...common.text import counted, listed, tidy
from ...methods.ioa.fields import seconds_in
from ...methods.ioa.record import SessionRecord
from ...methods.ioa.result import Phase, Series, StudyResult
from ...methods.ioa.words import FORMULAS_IN_PROSE, INDEX_NAMES
from ...observations.model import Observations
from ..digits import Digits
from .findings import second_observers
from .shortfalls import shortfall

ALL = 1_000
_RECORDED_AS = {
    "count": "counted",
    "occurrence": "scored as occurring or not",
    "trial": "coded on each trial",
    "duration": "timed at each occurrence",
    "duration_per_interval": "timed",
}


def _in_a_sentence(name: str) -> str:
    """An ordinary word loses its capital. An abbreviation or a code keeps it."""
    first = name.split()[0]
    return name[0].lower() + name[1:] if len(first) > 2 and first[1:].islower() else name


def _names(series: Sequence[Series]) -> list[str]:
    return list(dict.fromkeys(_in_a_sentence(each.behavior.rstrip(".")) for each in series))


def _how_recorded(record: SessionRecord, study: Sequence[Series]) -> Iterator[str]:
    for recording in dict.fromkeys(each.recording for each in study):
        own = [each for each in study if each.recording == recording]
        how, names = _RECORDED_AS[recording], _names(own)
        if record.has_events and record.interval_length:
            noted = "the time of each response" if recording == "count" else "each onset and offset"
            how = f"recorded continuously, with {noted}"
            if any(each.primary_index not in (*OF_TOTALS, *OF_EVENTS) for each in own):
                how += f", and the records were divided into {plain(seconds_in(record.interval_length))}-s intervals"
        elif own[0].are_totals:
            how = f"{'counted' if recording == 'count' else 'timed'} over each whole session"
        elif own[0].noun == "interval":
            how += (
                f" in {plain(seconds_in(record.interval_length))}-s intervals"
                if record.interval_length
                else " in each interval"
            )
        sentence = f"{listed(names, ALL)} {'was' if len(names) == 1 else 'were'} {how}."
        yield sentence[0].upper() + sentence[1:]
    if not record.interval_length and any(each.noun == "interval" for each in study):
        yield f"The interval was {_in_a_sentence(tidy(record.unit_of_analysis)).rstrip('.')}."


def _how_calculated(record: SessionRecord, study: Sequence[Series]) -> Iterator[str]:
    indices = list(dict.fromkeys(each.primary_index for each in study))
    for index in indices:
        names = (
            f" on {listed(_names([each for each in study if each.primary_index == index]), ALL)}"
            if len(indices) > 1
            else ""
        )
        comma = "," if index.startswith(("mean_", "time_")) else ""
        yield (
            f"{INDEX_NAMES[index]} {study[0].word}{names} was calculated for each session by "
            f"{FORMULAS_IN_PROSE[index]}{comma} and multiplying by 100."
        )
    if record.tolerance and "time_window" in indices:
        yield f"The tolerance was {plain(seconds_in(record.tolerance))} s."
    if record.when_both_are_zero == "agreement" and any(index.startswith("total_") for index in indices):
        yield "Two totals of zero counted as full agreement."
    if not record.answer_key and any(len(session.comparisons) > 1 for each in study for session in each.sessions):
        yield "Where a session had several second observers, their figures were averaged."


def _mean_and_range(phase: Phase, show: Digits) -> str:
    if phase.mean is None:
        return "undefined"
    return show.percent(phase.mean) + (
        f" (range, {show.span(phase.lowest, phase.highest)})" if phase.lowest != phase.highest else ""
    )


def _coverage(series: Series, show: Digits) -> str:
    overall = series.overall
    if overall.coverage is None:
        return counted(overall.session_count, "session")
    words = (
        f"{overall.session_count:,} of {counted(overall.sessions_conducted or 0, 'session')} "
        f"({show.coverage(overall.coverage)}"
    )
    shares = [phase.coverage for phase in series.phases if phase.coverage is not None]
    if len(shares) > 1:
        lowest, highest = show.coverage(min(shares)), show.coverage(max(shares))
        words += f"; {lowest} in each phase" if lowest == highest else f"; {lowest} to {highest} across phases"
    return f"{words})"


def _findings_for(participant: str | None, own: Sequence[Series], is_alone: bool, show: Digits) -> Iterator[str]:
    coverages = list(dict.fromkeys(_coverage(each, show) for each in own))
    if len(coverages) > 1:
        coverages = [f"{_coverage(each, show)} for {_names([each])[0]}" for each in own]
    yield (
        f"{f'For {participant}, a' if participant else 'A'} second observer independently recorded "
        f"{listed(coverages, ALL)}."
    )
    compared = [each for each in own if each.sessions]
    means = [
        _mean_and_range(each.overall, show) + ("" if is_alone else f" for {_names([each])[0]}") for each in compared
    ]
    if means:
        yield (
            f"{'Mean agreement' if any(len(each.sessions) > 1 for each in own) else 'Agreement'} was "
            f"{listed(means, ALL)}."
        )
    if is_alone and len(own[0].phases) > 1:
        phases = [f"{_mean_and_range(each, show)} in {each.name}" for each in own[0].phases if each.session_count]
        yield f"By phase, it was {listed(phases, ALL)}."


def _findings_on_agreement(result: StudyResult, show: Digits) -> Iterator[str]:
    if len(seconds := second_observers(result)) > 1:
        yield f"In all, {len(seconds)} people served as second observer."
    for participant, own in groupby(result.series, key=lambda each: each.participant):
        yield from _findings_for(participant, list(own), len(result.series) == 1, show)


def _findings_on_accuracy(result: StudyResult, show: Digits) -> Iterator[str]:
    observers = counted(len(second_observers(result)), "observer")
    yield f"The independent records of {observers} were each compared with an answer key, which was taken as correct."
    for series in result.series:
        if means := [each.mean for each in series.observers if each.mean is not None]:
            whose = f"{series.participant}, " if series.participant else ""
            yield (
                f"Over {counted(len(series.sessions), 'session')} of {whose}{_names([series])[0]}, observers' mean "
                f"accuracy was {show.span(min(means), max(means))}."
            )


def methods_paragraph(record: SessionRecord, observations: Observations, result: StudyResult, show: Digits) -> str:
    study, findings = result.series, _findings_on_accuracy if result.has_a_key else _findings_on_agreement
    sentences = [*_how_recorded(record, study), *_how_calculated(record, study), *findings(result, show)]
    if any(each.overall.undefined_sessions and each.overall.mean is not None for each in study):
        sentences.append("Sessions in which the index had nothing to compare were left out of the means.")
    if observations.excluded:
        sentences.append(f"The analysis left out {left_out(observations, result)}, for recorded reasons.")
    if (criterion := record.criterion) and result.criterion_met is not None:
        outcome = "met" if result.criterion_met else "not met"
        if result.has_a_key:
            failing = {own.observer for _, own in result.standings if own.criterion_met is False}
            outcome += f" by {counted(len(failing), 'observer')}" if failing else ""
        elif result.criterion_met and shortfall(result, show):
            outcome += ", though not in every session or phase"
        demand = f"at least {plain(criterion.threshold * 100)}% {study[0].word}{record.further_demands}"
        sentences.append(f"The criterion set in the record ({demand}) was {outcome}.")
    return " ".join(sentences)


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
