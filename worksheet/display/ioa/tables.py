"""An IOA report's tables: of the behaviors, and of each one's phases, steps, observers and sessions."""

from collections.abc import Iterator, Sequence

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
    head = [
        *names,
        "Recorded by " + observer_names(result, study[0])[0].replace(" ", "\N{NO-BREAK SPACE}"),
        "Index",
        "IOA",
    ]
    head += ["Range", "Sessions checked"] * has_sessions + ["Agreement"] * (show.criterion is not None)
    table = Rows(head, [], text_columns=len(names) + 2, font=SMALL_FONT)
    for at, series in enumerate(study):
        mean, span = average_cells(series, series.overall, show)
        own = f"{level_text(series, series.primary_level)} {level_name(series)}" if has_levels(series) else "–"
        row = [
            *(shorten(name, 40) for name in (series.participant or "", series.behavior)[-len(names) :]),
            own,
            series.index.title,
        ]
        checked = coverage_text(series.overall, show, has_too_few=any(gaps_in(series)))
        row += [mean, *[span, checked] * has_sessions, *[standing_of(series, show)] * (show.criterion is not None)]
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


def session_table(result: StudyResult, series: Series, show: Digits, most: int) -> Rows:
    """Of the `most` lowest comparisons, in the order of time."""
    place = {each.id: at for at, each in enumerate(series.all_sessions)}
    sessions = sorted(series.sessions, key=lambda session: place[session.id])
    about = {
        "Date" if result.round else "Session": True,
        "Staff": result.round,
        "Phase": sessions[0].phase,
        "Condition": series.conditions,
    }
    about["Observer" if series.accuracy else "Checked by"] = len(series.observers) > 1 or result.round
    names = [name for name, is_shown in about.items() if is_shown]
    sides = (
        ["The key", "Observer's result"]
        if series.accuracy
        else ["Their result", "Supervisor's"]
        if result.round
        else observer_names(result, series)
    )
    head = [*names, *sides * has_levels(series), "Working", "Accuracy" if series.accuracy else "IOA"]
    table, index = Rows(head, [], text_columns=len(names), font=SMALL_FONT), series.index
    comparisons = [(session, each) for session in sessions for each in session.comparisons]
    by_figure = sorted(range(len(comparisons)), key=lambda at: lowness(comparisons[at][1].indices[index.name]))
    for session, each in (comparisons[at] for at in sorted(by_figure[:most])):
        texts = (
            str(session.date or session.id),
            each.primary_observer,
            session.phase,
            session.condition,
            each.observer,
        )
        row = [text or "" for text, is_shown in zip(texts, about.values(), strict=True) if is_shown]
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
