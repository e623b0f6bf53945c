"""The summary of percentage agreement."""

from collections.abc import Iterator
from fractions import Fraction

from ...agreement.ioa import OF_EVENTS, OF_TOTALS
from ...common.text import counted, listed, natural_key, plural, shorten
from ...methods.ioa.record import SessionRecord
from ...methods.ioa.result import Phase, Series, StudyResult
from ...methods.ioa.words import INDEX_NAMES, is_a_share, level_in_words, level_text
from ..digits import Digits
from ..summary import Figure, Summary, ids_of
from .shortfalls import shortfall
from .working import quotient_text

WIDE_GAP = Fraction(1, 5)
"""Between two indices of the same records, beyond which a reader needs the reason."""
MOST_OBSERVERS_NAMED = 8


def is_carried_by_absence(series: Series) -> bool:
    credits_absence = series.primary_index not in ("scored_interval", *OF_TOTALS, *OF_EVENTS)
    is_mostly_empty = 2 * series.empty_units >= series.unit_count - series.disagreements and series.empty_units > 0
    return "scored_interval" in series.shown_indices and credits_absence and is_mostly_empty


def explanation(series: Series, show: Digits) -> str:
    indices = series.shown_indices
    if not series.sessions:
        return ""
    if indices[series.primary_index] is None:
        return (
            "The primary index is undefined, because the records hold nothing for it to compare. It is not 0% or 100%."
        )
    nobody = "No observer" if len(series.observers) > 1 else "Neither observer"
    empty = f"{nobody} recorded the behavior in {series.empty_units:,} of {counted(series.unit_count, series.noun)}"
    if series.empty_units == series.unit_count:
        return f"{empty}. The {series.word} is wholly about its absence, and says nothing about recognizing it."
    if is_carried_by_absence(series):
        scored = show.percent(indices["scored_interval"])
        return (
            f"Intervals with no behavior carry the {series.word}. {empty}. Without those, scored-interval "
            f"{series.word} is {scored}."
        )
    defined = [value for value in indices.values() if value is not None]
    if max(defined) - min(defined) >= WIDE_GAP:
        return (
            f"The indices run from {show.span(min(defined), max(defined))} on the same records, because each asks "
            f"a different question."
        )
    return ""


def second_observers(result: StudyResult) -> list[str]:
    return sorted({each.name for series in result.series for each in series.observers}, key=natural_key)


def own_results(result: StudyResult, series: Series) -> str:
    """So that agreement on how well something was done is not read as how well it was done."""
    names = [each.name for each in series.observers]
    second = shorten(names[0], 40) if len(names) == 1 else "the second observers"
    first = level_in_words(series.recording, series.first_code, series.primary_level)
    each_session = ", on average" if len(series.sessions) > 1 else ""
    if each_session and not is_a_share(series.recording):
        each_session = " a session"
    return (
        f"{shorten(result.primary_observer, 40)} {first}{each_session}, and {second} "
        f"{level_text(series.recording, series.second_level)}."
    )


def _coverage(overall: Phase, show: Digits) -> Figure:
    name = "Sessions with a second observer"
    if overall.coverage is None:
        return Figure(name, f"{overall.session_count:,}", "share of all sessions not known")
    return Figure(
        name,
        show.coverage(overall.coverage),
        f"{overall.session_count:,} of {counted(overall.sessions_conducted or 0, 'session')}",
    )


def _figures_of_one(series: Series, show: Digits) -> list[Figure]:
    overall, headline = series.overall, f"{INDEX_NAMES[series.primary_index]} IOA"
    if overall.session_count == 1:
        differ = Figure(
            f"{series.noun.capitalize()}s that differ", f"{series.disagreements:,}", f"of {series.unit_count:,}"
        )
        working = quotient_text(series.sessions[0].quotients[series.primary_index])
        return [_coverage(overall, show), differ, Figure(headline, show.percent(overall.mean), working)]
    sessions = counted(overall.defined_sessions, "session")
    return [
        _coverage(overall, show),
        Figure("Range", show.span(overall.lowest, overall.highest), f"over {sessions}"),
        Figure(f"{headline} (average)", show.percent(overall.mean), f"the mean of {sessions}"),
    ]


def _findings_of_one(series: Series, show: Digits) -> Iterator[str]:
    overall, noun, several = series.overall, series.noun, series.overall.session_count > 1
    if not series.disagreements:
        yield f"The records match in every {noun}."
    else:
        yield f"The records differ in {series.disagreements:,} of {counted(series.unit_count, noun)}."
        if not several and not series.are_totals:
            yield f"Review first: {ids_of(noun, series.sessions[0].units_to_review, 10)}."
    if several and overall.lowest != overall.highest:
        lowest = [session.id for session in series.sessions if session.indices[series.primary_index] == overall.lowest]
        yield (
            f"{INDEX_NAMES[series.primary_index]} agreement is lowest, at {show.percent(overall.lowest)}, in "
            f"{ids_of('session', lowest, 4)}."
        )
    if len(series.observers) > 1:
        means = [f"{shorten(each.name, 24)} {show.percent(each.mean)}" for each in series.observers]
        yield f"By second observer: {listed(means, MOST_OBSERVERS_NAMED)}."
    if several and overall.undefined_sessions:
        yield f"The index is undefined in {counted(overall.undefined_sessions, 'session')}, left out of the mean."
    if alone := len(series.all_sessions) - overall.session_count:
        yield f"{counted(alone, 'more session')} in the data {'was' if alone == 1 else 'were'} not compared."


def _tables_of_one(series: Series, show: Digits) -> list[list[list[str]]]:
    indices = [[INDEX_NAMES[index], show.percent(value)] for index, value in series.shown_indices.items()]
    phases = [[shorten(each.name, 30), *phase_cells(each, show)] for each in series.phases]
    tables = [[["Index", "Agreement"], *indices]]
    return [*tables, [["Phase", "Mean", "Range", "Coverage"], *phases]] if phases else tables


def every_index(result: StudyResult, show: Digits) -> list[list[str]]:
    """With its headings first."""
    has_one_session = all(len(series.sessions) <= 1 for series in result.series)
    rows = [["Index", "Agreement", "Calculation"] if has_one_session else ["Index", "Mean of the sessions", "Range"]]
    for series in result.series:
        rows += [[shorten(series.name, 40), "", ""]] if len(result.series) > 1 else []
        for index, value in series.shown_indices.items():
            own = series.summaries[index]
            working = (
                quotient_text(series.sessions[0].quotients[index])
                if has_one_session and series.sessions
                else show.span(own.lowest, own.highest)
            )
            rows.append(["  " * (len(result.series) > 1) + INDEX_NAMES[index], show.percent(value), working])
    return rows


def phase_cells(phase: Phase, show: Digits) -> list[str]:
    """Its mean, its range and its coverage."""
    if not phase.session_count:
        return ["–", "–", show.coverage(phase.coverage)]
    return [show.percent(phase.mean), show.span(phase.lowest, phase.highest), show.coverage(phase.coverage)]


def _figures_of_several(result: StudyResult, show: Digits) -> list[Figure]:
    lowest = result.lowest_first[0]
    participants, behaviors = (
        {getattr(each, key) for each in result.series} - {None} for key in ("participant", "behavior")
    )
    made_of = [counted(len(participants), "participant")] if participants else []
    least_covered = min(result.series, key=lambda each: (each.overall.coverage or 0, each.overall.session_count))
    coverage = _coverage(least_covered.overall, show)
    is_the_same = all(_coverage(each.overall, show) == coverage for each in result.series)
    return [
        Figure(
            "Behaviors, each judged by itself",
            f"{len(result.series):,}",
            ", ".join([*made_of, counted(len(behaviors), "behavior")]),
        ),
        coverage._replace(name="Second observer, for each")
        if is_the_same
        else coverage._replace(name="Second observer, at the least"),
        Figure("The lowest mean IOA", show.percent(lowest.overall.mean), shorten(lowest.name, 36)),
    ]


def _findings_of_several(result: StudyResult, show: Digits) -> Iterator[str]:
    sessions = [
        (figure, series, session)
        for series in result.series
        for session in series.sessions
        if (figure := session.indices[series.primary_index]) is not None and figure < 1
    ]
    for figure, series, session in sorted(sessions, key=lambda each: each[0])[:1]:
        yield f"Session {shorten(session.id, 24)} of {shorten(series.name)} is the lowest, at {show.percent(figure)}."
    for name in second_observers(result)[:MOST_OBSERVERS_NAMED]:
        own = [
            each for series in result.series for each in series.observers if each.name == name and each.mean is not None
        ]
        if means := [each.mean for each in own if each.mean is not None]:
            yield (
                f"{shorten(name, 24)}: {plural('mean', len(means))} of {show.span(min(means), max(means))} for "
                f"{counted(len(means), 'behavior')}."
            )
    carried = [shorten(series.name, 40) for series in result.series if is_carried_by_absence(series)]
    if carried:
        yield (
            f"Intervals with no behavior carry the agreement on {listed(carried, 3)}, so see scored-interval "
            f"agreement too."
        )


def summarize_agreement(result: StudyResult, show: Digits) -> Summary:
    first, *others = result.series
    nouns = {series.noun for series in result.series}
    sessions = {(series.participant, session.id) for series in result.series for session in series.sessions}
    seconds = [shorten(name, 40) for name in second_observers(result)]
    if others:
        figures, findings = _figures_of_several(result, show), list(_findings_of_several(result, show))
        rows = [[shorten(series.name, 40), *phase_cells(series.overall, show)] for series in result.series]
        tables, size = (
            [[["Behavior", "Mean", "Range", "Coverage"], *rows]],
            f"{counted(len(sessions), 'session')} compared",
        )
        notes = [f"{shorten(each.name, 40)}: {own_results(result, each)}" for each in result.series if each.sessions]
    else:
        figures, findings = _figures_of_one(first, show), list(_findings_of_one(first, show))
        tables, size = (
            _tables_of_one(first, show),
            f"{counted(len(sessions), 'session')}, {counted(first.unit_count, first.noun)}",
        )
        notes = [own_results(result, first)]
    if shifted := list(dict.fromkeys(each.session for each in result.clock_shifts)):
        findings.append(f"The observers' clocks seem to differ in {ids_of('session', shifted, 4)}.")
    if show.criterion is None:  # otherwise the verdict names them
        findings += filter(None, [shortfall(result, show)])
    return Summary(
        SessionRecord.NAME,
        size,
        figures,
        figures[-1],
        findings,
        "" if others else explanation(first, show),
        tables,
        notes,
        has_plot=not others and len(sessions) > 1,
        noun=nouns.pop() if len(nouns) == 1 else "value",
        observers=f"{shorten(result.primary_observer, 40)} (primary), with {listed(seconds, MOST_OBSERVERS_NAMED)}",
        shortfall=shortfall(result, show),
    )
