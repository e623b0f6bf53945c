"""An IOA worksheet's tables: the study's series, and each one's phases, observers and sessions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ...common.rounding import decimal, plain
from ...common.text import counted, shorten
from ...methods.ioa.record import SessionRecord
from ...methods.ioa.result import Phase, Series, Session, StudyResult, lowness
from ...methods.ioa.study import SeriesRecords, series_in
from ...methods.ioa.words import FORMULAS, INDEX_NAMES, is_a_share, level_name, level_text
from ...observations.model import Observations
from ..digits import Digits
from ..key.pages import KeyPages, first_roster, key_pages
from ..tables import SMALL_FONT, Rows
from .charts import SessionChart, agreement_chart, index_bars, levels_chart
from .findings import explanation, own_results, phase_cells
from .paragraph import left_out, methods_paragraph
from .shortfalls import shortfalls_of
from .side_by_side import ShownSession, needing_a_look, side_by_side
from .timelines import TimelineChart, timeline_chart
from .working import quotient_text, with_the_numbers

MOST_SERIES_ON_PAGE_ONE = 12
LONGEST_NAME_ON_A_LINE = 30
MOST_COMPARISONS_LISTED = 400
"""In one report, shared evenly between its series."""
FEWEST_LISTED = 12
MOST_WITH_EVERY_INDEX = 60
MOST_SESSIONS_CHARTED = 1_000
_OUTCOMES = {True: "met", False: "not met", None: "–"}


def _level(series: Series, level: Fraction | None) -> str:
    unit = "" if is_a_share(series.recording) or series.recording == "count" or level is None else "\N{NO-BREAK SPACE}s"
    return level_text(series.recording, level) + unit


def series_table(study: list[Series], show: Digits) -> Rows:
    names = ["Participant", "Behavior"] if study[0].participant else ["Behavior"]
    head = [*names, "Index", "Mean", "Range", "Coverage", "Primary saw", "Second saw"]
    table = Rows(head + ["Criterion"] * (show.criterion is not None), [], text_columns=len(names) + 1, font=SMALL_FONT)
    for at, series in enumerate(study):
        mean, span, coverage = phase_cells(series.overall, show)
        if series.overall.coverage is None:
            coverage = counted(series.overall.session_count, "session")
        row = [shorten(name, 40) for name in (series.participant, series.behavior) if name]
        row += [INDEX_NAMES[series.primary_index], mean, span, coverage]
        row += [_level(series, series.primary_level), _level(series, series.second_level)]
        falls_short = any(shortfalls_of(series, show))
        if show.criterion is not None:
            row.append(_OUTCOMES[series.criterion_met] + ("*" if series.criterion_met and falls_short else ""))
        table.body.append(row)
        if show.criterion is not None and not series.criterion_met:
            table.marked.add(at)
    return table


def _phase_row(name: str, phase: Phase, show: Digits) -> list[str]:
    mean, span, coverage = phase_cells(phase, show)
    sessions = f"{phase.session_count:,}" + (
        "" if phase.sessions_conducted is None else f" of {phase.sessions_conducted:,}"
    )
    return [name, mean, span, sessions, coverage]


def phase_table(series: Series, show: Digits) -> Rows:
    table = Rows(
        ["Phase", "Mean", "Range", "Sessions compared", "Coverage"],
        [],
        _phase_row("All sessions", series.overall, show),
    )
    for phase in series.phases:
        if phase.name in (*series.phases_below_criterion, *series.phases_below_coverage):
            table.marked.add(len(table.body))
        table.body.append(_phase_row(phase.name, phase, show))
        for each in (stretch for stretch in series.stretches if stretch.name == phase.name):
            ids = each.first_session + ("" if each.first_session == each.last_session else f" to {each.last_session}")
            if show.is_below_the_criterion(each.mean):
                table.marked.add(len(table.body))
            table.body.append(_phase_row(f"– stretch {each.number}: {ids}", each, show))
    return table


def observer_table(series: Series, show: Digits) -> Rows:
    body = [
        [
            each.name,
            show.percent(each.mean),
            show.span(each.lowest, each.highest),
            f"{each.session_count:,}",
            *(_level(series, level) for level in (each.primary_level, each.level)),
        ]
        for each in series.observers
    ]
    marked = {at for at, each in enumerate(series.observers) if show.is_below_the_criterion(each.mean)}
    return Rows(
        ["Second observer", "Mean", "Range", "Sessions compared", "Primary saw", "They saw"], body, marked=marked
    )


def session_table(series: Series, show: Digits, most: int, has_every_index: bool) -> Rows:
    primary = series.primary_index
    indices = sorted(series.shown_indices, key=lambda index: index != primary) if has_every_index else [primary]
    place = {each.id: at for at, each in enumerate(series.all_sessions)}
    sessions = sorted(series.sessions, key=lambda session: place[session.id])
    has_phases, has_names = bool(sessions[0].phase), len(series.observers) > 1
    names = ["Session", *["Phase"] * has_phases, *["Observer" if series.accuracy else "Second"] * has_names]
    head = [
        *names,
        *(("Key has", "They saw") if series.accuracy else ("Primary saw", "Second saw")),
        "Working",
        *(INDEX_NAMES[index].partition("-per-")[0].replace("-", " ") for index in indices),
    ]
    foot = [
        "Mean",
        *[""] * (len(names) - 1),
        _level(series, series.primary_level),
        _level(series, series.second_level),
        "",
    ]
    table = Rows(
        head, [], foot + [show.percent(series.indices[index]) for index in indices], len(names), font=SMALL_FONT
    )
    comparisons = [(session, each) for session in sessions for each in session.comparisons]
    by_figure = sorted(range(len(comparisons)), key=lambda at: lowness(comparisons[at][1].indices[primary]))
    for session, each in (comparisons[at] for at in sorted(by_figure[:most])):
        if show.is_below_the_criterion(each.indices[primary]):
            table.marked.add(len(table.body))
        row = [session.id, *[session.phase or ""] * has_phases, *[each.observer] * has_names]
        row += [
            _level(series, session.primary_level),
            _level(series, each.level),
            quotient_text(each.quotients[primary]),
        ]
        table.body.append(row + [show.percent(each.indices[index]) for index in indices])
    return table


def working_table(series: Series, records: SeriesRecords, show: Digits) -> list[tuple[str, str, str, str]]:
    """Each index's name, formula, numbers and result."""
    only = next(each for each in records.sessions if len(each.values) > 1).values
    pairs = [(a, b) for a, b in zip(*only.values(), strict=True)] if len(only) == 2 else []
    return [
        (INDEX_NAMES[index], FORMULAS[index], with_the_numbers(series, index, pairs), show.percent(value))
        for index, value in sorted(series.shown_indices.items(), key=lambda each: each[0] != series.primary_index)
    ]


def _view_tables(series: Series, show: Digits) -> Iterator[Rows]:
    for views, heading, index in (
        (series.by_interval_length, "With intervals of", series.primary_index),
        (series.by_tolerance, "With a tolerance of", "time_window"),
    ):
        if len(views) > 1:
            head = [f"{plain(each.seconds)} s{' (declared)' if each.is_declared else ''}" for each in views]
            yield Rows([heading, *head], [[INDEX_NAMES[index], *(show.percent(each.mean) for each in views)]])


def _timelines(
    record: SessionRecord, records: SeriesRecords, sessions: list[Session], primary: str
) -> Iterator[TimelineChart]:
    tolerance = record.tolerance_in_milliseconds
    wanted = {session.id: session for session in sessions}
    for each in records.sessions:
        for comparison in wanted[each.id].comparisons if each.id in wanted else ():
            if each.timeline:
                yield timeline_chart(wanted[each.id], each.timeline, (primary, comparison.observer), tolerance)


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


@dataclass
class SeriesPages:
    series: Series
    level_name: str
    own_results: str
    explanation: str
    shortfall: str
    agreement_chart: SessionChart | None = None
    levels_chart: SessionChart | None = None
    phases: Rows | None = None
    observers: Rows | None = None
    sessions: Rows | None = None
    is_cut_short: bool = False
    working: Sequence[tuple[str, str, str, str]] = ()
    side_by_side: Sequence[ShownSession] = ()
    timelines: Sequence[TimelineChart] = ()
    views: Sequence[Rows] = ()
    key: KeyPages | None = None


def _series_pages(
    record: SessionRecord, result: StudyResult, series: Series, records: SeriesRecords, show: Digits
) -> SeriesPages:
    primary, count = result.primary_observer, len(result.series)
    own_name, shortfalls = level_name(series.recording, series.first_code), "; ".join(shortfalls_of(series, show))
    pages = SeriesPages(series, own_name, own_results(result, series), explanation(series, show), shortfalls)
    if not series.sessions:
        return pages
    pages.key = key_pages(result, series, show)
    if not pages.key and 1 < len(series.all_sessions) <= MOST_SESSIONS_CHARTED:
        pages.levels_chart = levels_chart(series, shorten(primary, 40))
        pages.agreement_chart = agreement_chart(series, show) if len(series.sessions) > 1 else None
    comparisons = sum(each.session_count for each in series.observers)
    if comparisons > 1:
        in_all = sum(each.session_count for own in result.series for each in own.observers)
        pages.sessions = session_table(
            series, show, max(MOST_COMPARISONS_LISTED // count, FEWEST_LISTED), in_all <= MOST_WITH_EVERY_INDEX
        )
        pages.is_cut_short = len(pages.sessions.body) < comparisons
    pages.phases = phase_table(series, show) if len(series.phases) > 1 and not pages.key else None
    pages.observers = observer_table(series, show) if len(series.observers) > 1 and not pages.key else None
    pages.working = working_table(series, records, show)
    if record.has_events:
        pages.timelines = list(_timelines(record, records, needing_a_look(series, show, count), primary))
        pages.views = list(_view_tables(series, show))
    else:
        pages.side_by_side = list(side_by_side(records, series, primary, show, count))
    return pages


def page_parts(
    record: SessionRecord, observations: Observations, result: StudyResult, show: Digits
) -> dict[str, object]:
    study = result.series
    have_long_names = any(len(series.name) > LONGEST_NAME_ON_A_LINE for series in study)
    most = MOST_SERIES_ON_PAGE_ONE // 2 if have_long_names else MOST_SERIES_ON_PAGE_ONE
    is_long = len(study) > most
    failing_first = sorted(result.lowest_first, key=lambda series: series.criterion_met is True)
    return {
        "index_bars": index_bars(study[0], show),
        "first_table": series_table(failing_first[:most] if is_long else study, show),
        "whole_table": series_table(study, show) if is_long else None,
        "study": [
            _series_pages(record, result, series, records, show)
            for series, records in zip(study, series_in(record, observations), strict=True)
        ],
        "roster": first_roster(result, show) if result.has_a_key else None,
        "shifts": shift_table(result),
        "paragraph": methods_paragraph(record, observations, result, show),
        "left_out": left_out(observations, result),
    }
