"""The summary of percentage agreement."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ...agreement.indices import INDICES
from ...common.text import counted, listed, natural_key, plural, shorten
from ...methods.ioa.record import SessionRecord
from ...methods.ioa.result import Average, Phase, Series, StudyResult
from ...statement.digits import Digits
from ...statement.shortfalls import in_a_row
from ...statement.words import FEW, ids_of, name_of
from ..summary import Figure, Summary
from .levels import no_opportunity, own_results
from .working import quotient_text

WIDE_GAP = Fraction(1, 5)
"""Between two indices of the same records, beyond which a reader needs the reason."""
MOST_OBSERVERS_NAMED = 8
MOST_STEPS_NAMED = 3
CAUTIONS = (
    "No design was checked. The observers must have recorded independently, and these must be their own records.",
    "Choose your index before you see the figures. Each asks another question, so the highest is not the truest.",
    "Percentages are not corrected for chance, and move with how often the behavior occurs.",
    "Agreement does not show who is right, or that a procedure was followed.",
)
"""For a figure that has no report."""


def is_carried_by_absence(series: Series) -> bool:
    is_mostly_empty = 2 * series.empty_units >= series.unit_count - series.disagreements and series.empty_units > 0
    return "scored_interval" in series.shown_indices and series.index.credits_absence and is_mostly_empty


def explanation(series: Series, show: Digits) -> str:
    indices = series.shown_indices
    if not series.sessions:
        return ""
    if indices[series.primary_index] is None and series.index.form == "totals":
        return "Neither observer recorded the behavior, so there are no totals to compare."
    if indices[series.primary_index] is None:
        return "The index is undefined, because the records hold nothing for it to compare. It is not 0% or 100%."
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


def with_zero_sessions(index: str, average: Average, show: Digits) -> str:
    """The other way to count, wherever a total index has left out sessions in which both observers saw nothing."""
    if INDICES[index].form != "totals" or not average.undefined_sessions:
        return ""
    return show.percent(average.mean_with_the_undefined)


def both_ways(index: str, average: Average, show: Digits) -> str:
    other = with_zero_sessions(index, average, show)
    return show.percent(average.mean) + (f" [{other}]" if other else "")


def _about_zero_sessions(series: Series, show: Digits) -> str:
    figure = with_zero_sessions(series.primary_index, series.overall, show)
    if not figure:
        return ""
    sessions = counted(series.overall.undefined_sessions, "session")
    return f"Both saw nothing in {sessions}, left out here. Counting that as agreement gives {figure}."


def coverage_text(phase: Phase, show: Digits, *, has_too_few: bool = False) -> str:
    checked = f"{FEW} {phase.session_count:,}" if has_too_few else f"{phase.session_count:,}"
    if phase.coverage is None:
        return checked
    return f"{checked} of {phase.sessions_conducted:,} ({show.coverage(phase.coverage)})"


def average_cells(series: Series, average: Average, show: Digits) -> list[str]:
    """Its mean, with the other way to count in brackets, and its range."""
    if not (average.defined_sessions or average.undefined_sessions):
        return ["–", "–"]
    mean = both_ways(series.primary_index, average, show)
    return [mean, show.span(average.lowest, average.highest) if average.defined_sessions > 1 else "–"]


def about_brackets(*tables: Sequence[Sequence[str]]) -> str:
    if not any(cell.endswith("%]") for table in tables for row in table for cell in row):
        return ""
    return "A mean leaves out sessions in which both saw nothing. In brackets, they count as full agreement."


def _headline_of_one(series: Series, show: Digits) -> Figure:
    overall, name = series.overall, f"{series.index.title} IOA"
    if overall.session_count > 1:
        spread = f", from {show.span(overall.lowest, overall.highest)}" if overall.lowest != overall.highest else ""
        detail = f"The mean of {counted(overall.defined_sessions, 'session')}{spread}."
    elif series.are_totals or not series.sessions:
        detail = ""
    else:
        how = " by more than the tolerance" if series.primary_index == "within_tolerance" else ""
        detail = f"The records differ{how} in {series.disagreements:,} of {counted(series.unit_count, series.noun)}."
    return Figure(name, show.percent(overall.mean), f"{detail} {_about_zero_sessions(series, show)}".strip())


def _headline_of_several(result: StudyResult, show: Digits) -> Figure:
    lowest = result.lowest_first[0]
    zeros = _about_zero_sessions(lowest, show)
    name = "The lowest mean IOA" if any(len(each.sessions) > 1 for each in result.series) else "The lowest IOA"
    return Figure(name, show.percent(lowest.overall.mean), f"{shorten(lowest.name, 50)}. {zeros}".strip())


def _hardest_steps(series: Series) -> Iterator[str]:
    steps = sorted((each for each in series.steps if each.disagreements), key=lambda each: -each.disagreements)
    if steps and max(each.comparisons for each in series.steps) > 1:
        named = [
            f"{name_of(each.name) if series.has_named_steps else f'{series.noun} {shorten(each.name, 16)}'} "
            f"({each.disagreements:,} of {each.comparisons:,})"
            for each in steps[:MOST_STEPS_NAMED]
        ]
        yield f"The observers disagree most often on {listed(named)}."


def _findings_of_one(series: Series, show: Digits) -> Iterator[str]:
    overall, noun = series.overall, series.noun
    if overall.coverage is not None:
        sessions = counted(overall.sessions_conducted or 0, "session")
        yield f"A second observer recorded {overall.session_count:,} of {sessions} ({show.coverage(overall.coverage)})."
    elif alone := len(series.all_sessions) - overall.session_count:
        yield f"{counted(alone, 'more session')} in the data {'was' if alone == 1 else 'were'} not compared."
    if overall.session_count > 1 and overall.lowest != overall.highest:
        lowest = [session.id for session in series.sessions if session.indices[series.primary_index] == overall.lowest]
        yield f"Agreement is lowest, at {show.percent(overall.lowest)}, in {ids_of('session', lowest, 4)}."
    elif overall.session_count == 1 and series.disagreements and not series.are_totals:
        yield f"Review first: {ids_of(noun, series.sessions[0].units_to_review[:5], 5)}."
    yield from _hardest_steps(series)
    if len(series.observers) > 1:
        means = [f"{shorten(each.name, 24)} {show.percent(each.mean)}" for each in series.observers]
        yield f"By second observer: {listed(means, MOST_OBSERVERS_NAMED)}."
    if overall.session_count > 1 and overall.undefined_sessions and series.mean_with_zero_sessions is None:
        yield f"The index is undefined in {counted(overall.undefined_sessions, 'session')}, left out of the mean."


def _findings_of_several(result: StudyResult, show: Digits) -> Iterator[str]:
    sessions = [
        (figure, series, session)
        for series in result.series
        for session in series.sessions
        if (figure := session.indices[series.primary_index]) is not None and figure < 1 and len(series.sessions) > 1
    ]
    least = min((figure for figure, _, _ in sessions), default=None)
    if lowest := [
        f"{shorten(each.id, 24)} ({shorten(series.name)})" for figure, series, each in sessions if figure == least
    ]:
        yield f"Agreement is lowest, at {show.percent(least)}, in {plural('session', len(lowest))} {listed(lowest, 3)}."
    if carried := [shorten(series.name, 40) for series in result.series if is_carried_by_absence(series)]:
        yield f"Many intervals had no behavior, so see scored-interval agreement too, for {in_a_row(carried, 3)}."


def _table_of_means(what: str, parts: Sequence[tuple[str, Series, Phase]], show: Digits) -> list[list[str]]:
    rows = [[name, *average_cells(series, phase, show), coverage_text(phase, show)] for name, series, phase in parts]
    return [[what, "Mean", "Range", "Sessions checked"], *rows]


def _tables_of_one(series: Series, show: Digits) -> list[list[list[str]]]:
    indices = [[INDICES[name].title, both_ways(name, series.summaries[name], show)] for name in series.shown_indices]
    phases = [(shorten(each.name, 30), series, each) for each in series.phases]
    tables = [[["Index", "Agreement"], *indices]]
    return [*tables, _table_of_means("Phase", phases, show)] if len(phases) > 1 else tables


def every_index(result: StudyResult, show: Digits) -> list[list[str]]:
    """With its headings first."""
    is_one = all(sum(each.session_count for each in series.observers) == 1 for series in result.series)
    rows = [["Index", "Agreement", "Calculation"] if is_one else ["Index", "Mean of the sessions", "Range"]]
    indent = "  " if len(result.series) > 1 else ""
    for series in result.series:
        if len(result.series) > 1:
            rows.append([shorten(series.name, 40), "", ""])
        for name in series.shown_indices:
            index, own = INDICES[name], series.summaries[name]
            span = show.span(own.lowest, own.highest)
            last = quotient_text(index, series.sessions[0].comparisons[0]) if is_one else span
            rows.append([indent + index.title, both_ways(name, own, show), last])
    return rows


def _notes(result: StudyResult) -> Iterator[str]:
    for series in result.series:
        if words := f"{own_results(result, series)} {no_opportunity(series)}".strip():
            yield f"{shorten(series.name, 40)}. {words}" if len(result.series) > 1 else words


def _observers(result: StudyResult) -> str:
    seconds = listed([shorten(name, 40) for name in second_observers(result)], MOST_OBSERVERS_NAMED) or "nobody"
    if result.round:
        return f"Staff, checked by {seconds}"
    return f"{shorten(result.primary_observer, 40)} (primary), with {seconds}"


def session_count(result: StudyResult) -> int:
    return len({(series.participant, session.id) for series in result.series for session in series.sessions})


def shared_noun(result: StudyResult) -> str:
    nouns = {series.noun for series in result.series}
    return nouns.pop() if len(nouns) == 1 else "score"


def summarize_agreement(result: StudyResult, show: Digits) -> Summary:
    first, *others = result.series
    size = counted(session_count(result), "session")
    if others:
        headline, findings = _headline_of_several(result, show), list(_findings_of_several(result, show))
        behaviors = [(shorten(each.name, 40), each, each.overall) for each in result.series]
        tables = [_table_of_means("Behavior", behaviors, show)]
    else:
        headline, findings = _headline_of_one(first, show), list(_findings_of_one(first, show))
        tables = _tables_of_one(first, show)
        size += "" if first.are_totals else f", {counted(first.unit_count, first.noun)}"
    if shifted := list(dict.fromkeys(each.session for each in result.clock_shifts)):
        findings.append(f"The observers' clocks seem to differ in {ids_of('session', shifted, 4)}.")
    return Summary(
        SessionRecord.NAME,
        size,
        [headline],
        findings,
        explanation="" if others else explanation(first, show),
        tables=tables,
        notes=[*_notes(result), *filter(None, [about_brackets(*tables)])],
        has_plot=not others and session_count(result) > 1,
        noun=shared_noun(result),
        observers=_observers(result),
    )
