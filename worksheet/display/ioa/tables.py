"""An IOA report's tables: of the behaviors, and of each one's phases, steps, observers and sessions."""

from collections.abc import Iterator, Sequence
from itertools import compress

from ...agreement.chance import ratio
from ...common.rounding import decimal
from ...common.text import shorten
from ...methods.ioa.result import Phase, Series, StudyResult, lowness
from ...statement.digits import Digits
from ...statement.shortfalls import gaps_in, ordinal, standing_of
from ..tables import SMALL_FONT, Rows
from .findings import average_cells, coverage_text
from .levels import has_levels, level_name, level_text, observer_names
from .working import quotient_text

MOST_STEPS = 60


def behavior_table(result: StudyResult, study: Sequence[Series], show: Digits) -> Rows:
    names = ["Participant", "Behavior"] if study[0].participant and not result.round else ["Behavior"]
    has_sessions = any(len(each.all_sessions) > 1 or each.overall.coverage is not None for each in result.series)
    primary = observer_names(result, study[0])[0].replace(" ", "\N{NO-BREAK SPACE}")
    table = Rows([*names, f"Recorded by {primary}", "Index", "IOA"], [], text_columns=len(names) + 2, font=SMALL_FONT)
    if has_sessions:
        table.head += ["Range", "Sessions checked"]
    if show.criterion is not None:
        table.head.append("Agreement")
    for at, series in enumerate(study):
        mean, span = average_cells(series, series.overall, show)
        own = f"{level_text(series, series.primary_level)} {level_name(series)}" if has_levels(series) else "–"
        whose = [series.participant or "", series.behavior] if len(names) > 1 else [series.behavior]
        row = [*(shorten(name, 40) for name in whose), own, series.index.title, mean]
        if has_sessions:
            row += [span, coverage_text(series.overall, show, has_too_few=any(gaps_in(series)))]
        if show.criterion is not None:
            row.append(standing_of(series, show))
        table.body.append(row)
        if show.criterion is not None and not series.agreement_met:
            table.marked.add(at)
    return table


def phase_table(series: Series, show: Digits) -> Rows:
    """A phase that comes back has a row for each time, and one with conditions has a row for each of those."""

    def row(name: str, phase: Phase, *, has_too_few: bool = False) -> list[str]:
        mean, span = average_cells(series, phase, show)
        return [name, show.low_mark(phase.mean) + mean, span, coverage_text(phase, show, has_too_few=has_too_few)]

    def condition_rows(phase: str | None, lead: str) -> Iterator[list[str]]:
        own = [each for each in series.conditions if each.phase == phase]
        return (row(lead + each.name, each) for each in own if len(own) > 1 or not phase)

    body = list(condition_rows(None, ""))
    for phase in series.phases if len(series.phases) > 1 or not body else ():
        is_unchecked = not phase.session_count and phase.sessions_conducted != 0
        body.append(row(phase.name, phase, has_too_few=is_unchecked or phase.name in series.phases_below_coverage))
        for each in (stretch for stretch in series.stretches if stretch.name == phase.name):
            ids = each.first_session + ("" if each.first_session == each.last_session else f" to {each.last_session}")
            body.append(row(f"– {ordinal(each)} time: {ids}", each, has_too_few=not each.session_count))
        body += condition_rows(phase.name, "– ")
    what = "Phase" if not series.conditions else "Phase and condition" if series.conditions[0].phase else "Condition"
    return Rows([what, "Mean IOA", "Range", "Sessions checked"], body, row("All sessions", series.overall))


def step_table(result: StudyResult, series: Series, show: Digits) -> Rows:
    names = observer_names(result, series) if has_levels(series) else []
    table = Rows([series.noun.capitalize(), "Disagreements", "Agreement", *names], [])
    hardest = sorted(range(len(series.steps)), key=lambda at: -series.steps[at].disagreements)[:MOST_STEPS]
    for step in (series.steps[at] for at in sorted(hardest)):
        agreement = ratio(step.comparisons - step.disagreements, step.comparisons)
        figure = show.marked(agreement)
        levels = [level_text(series, level) for level in (step.primary_level, step.second_level) if names]
        compared = [f"{step.disagreements:,} of {step.comparisons:,}", figure] if step.comparisons else ["–", "–"]
        table.body.append([shorten(step.name, 90), *compared, *levels])
    return table


def observer_table(series: Series, show: Digits) -> Rows:
    table = Rows(["Checked by", "Mean IOA", "Range", "Sessions checked"], [])
    for each in series.observers:
        mean, span = average_cells(series, each, show)
        table.body.append([each.name, show.low_mark(each.mean) + mean, span, f"{each.session_count:,}"])
    return table


def _level_headings(result: StudyResult, series: Series) -> list[str]:
    if not has_levels(series):
        return []
    if series.accuracy:
        return ["The key", "Observer's result"]
    return ["Their result", "Supervisor's"] if result.round else observer_names(result, series)


def session_table(result: StudyResult, series: Series, show: Digits, most: int) -> Rows:
    """Of the `most` lowest comparisons, in the order of time."""
    place = {each.id: at for at, each in enumerate(series.all_sessions)}
    sessions = sorted(series.sessions, key=lambda session: place[session.id])
    is_shown = {
        "Date" if result.round else "Session": True,
        "Staff": result.round,
        "Phase": sessions[0].phase,
        "Condition": series.conditions,
        "Observer" if series.accuracy else "Checked by": len(series.observers) > 1 or result.round,
    }
    names = list(compress(is_shown, is_shown.values()))
    head = [*names, *_level_headings(result, series), "Working", "Accuracy" if series.accuracy else "IOA"]
    table, index = Rows(head, [], text_columns=len(names), font=SMALL_FONT), series.index
    comparisons = [(session, each) for session in sessions for each in session.comparisons]
    by_figure = sorted(range(len(comparisons)), key=lambda at: lowness(comparisons[at][1].indices[index.name]))
    for session, each in (comparisons[at] for at in sorted(by_figure[:most])):
        when = str(session.date or session.id)
        about = [when, each.primary_observer, session.phase or "", session.condition or "", each.observer]
        row = list(compress(about, is_shown.values()))
        row += [level_text(series, level) for level in (each.primary_level, each.level) if has_levels(series)]
        table.body.append([*row, quotient_text(index, each), show.marked(each.indices[index.name])])
    return table


def shift_table(result: StudyResult) -> Rows:
    body = [
        [
            ", ".join(filter(None, (each.participant, each.session))),
            each.observer,
            f"{decimal(abs(each.seconds), 1)} s {'later' if each.seconds > 0 else 'earlier'}",
            f"{each.matched:,} of {each.times:,}",
            f"{each.matched_if_shifted:,} of {each.times:,}",
        ]
        for each in result.clock_shifts
    ]
    return Rows(["Session", "Observer", "If their times were", "Matched now", "Matched then"], body, text_columns=2)
