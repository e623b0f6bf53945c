"""What an IOA report lays out: a note of one session, or a study with a section for each participant's behavior."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...agreement.indices import INDICES
from ...common.rounding import plain
from ...common.text import counted, listed
from ...methods.ioa.record import SessionRecord, StudyRecord
from ...methods.ioa.result import Series, StudyResult
from ...methods.ioa.study import SeriesRecords, series_in
from ...observations.model import Observations
from ...statement.digits import Digits
from ...statement.words import FEW, LOW
from ..key import KeyPages, key_pages, roster_of
from ..tables import Rows
from . import tables
from .charts import SessionChart, agreement_chart, levels_chart
from .findings import about_brackets, explanation, with_zero_sessions
from .levels import has_levels, level_name, no_opportunity, observer_names, own_results
from .paragraph import methods_paragraph
from .side_by_side import ShownSession, legend, needing_a_look, side_by_side
from .timelines import TimelineChart, timeline_chart
from .working import working_lines

MOST_SCORES_IN_A_NOTE = 150
MOST_BEHAVIORS_IN_A_NOTE = 3
MOST_OBSERVERS_IN_A_NOTE = 3
MOST_SERIES_ON_PAGE_ONE = 12
LONGEST_NAME_ON_A_LINE = 30
MOST_COMPARISONS_LISTED = 200
"""In one report, shared evenly between its series."""
FEWEST_LISTED = 12
MOST_SESSIONS_CHARTED = 1_000


def is_a_note(result: StudyResult) -> bool:
    """Whether the report is one page, with the sign-off at its end."""
    study = result.series
    is_one_session = all(
        len(each.all_sessions) == len(each.sessions) == 1 and len(each.observers) <= MOST_OBSERVERS_IN_A_NOTE
        for each in study
    )
    scores = sum(each.unit_count for each in study)
    is_short = scores <= MOST_SCORES_IN_A_NOTE and len(study) <= MOST_BEHAVIORS_IN_A_NOTE
    return is_one_session and is_short and not (result.has_a_key or result.staff)


@dataclass
class SeriesPages:
    series: Series
    behavior: str
    definition: str
    own_results: str
    explanation: str
    spellings: str = ""
    """Of a study's behavior: its codes, and its other names."""
    level_name: str = ""
    formula: str = ""
    working: Sequence[str] = ()
    other_indices: str = ""
    agreement_chart: SessionChart | None = None
    levels_chart: SessionChart | None = None
    phases: Rows | None = None
    steps: Rows | None = None
    observers: Rows | None = None
    sessions: Rows | None = None
    about_the_sessions: str = ""
    about_brackets: str = ""
    side_by_side: list[ShownSession] = field(default_factory=list)
    timelines: list[TimelineChart] = field(default_factory=list)
    legend: str = ""
    views: Sequence[str] = ()
    key: KeyPages | None = None


def formula_of(record: SessionRecord, series: Series) -> str:
    index, words = series.index, series.index.formula
    if index.form == "totals" and record.when_both_are_zero == "agreement":
        words += "; two zeros are 100%"
    if index.needs_a_tolerance:
        tolerance = f"{plain(record.tolerated)} s"
        words += f". The tolerance is {counted(int(record.tolerated), 'point') if series.how.has_codes else tolerance}"
    return f"{index.title} {'accuracy' if series.accuracy else 'IOA'} = {words}."


def _other_indices(series: Series, show: Digits) -> str:
    figures = []
    for name, value in series.shown_indices.items():
        if name != series.primary_index:
            title, other = INDICES[name].title, with_zero_sessions(name, series.summaries[name], show)
            counting = f" ({other} if two zeros count as agreement)" if other else ""
            figures.append(f"{title[0].lower()}{title[1:]} {show.percent(value)}{counting}")
    return f"Other indices of the same records: {listed(figures)}." if figures else ""


def _views(series: Series, show: Digits) -> Iterator[str]:
    for views, lead in (
        (series.by_interval_length, f"{series.index.title}, with intervals of"),
        (series.by_tolerance, "Time-window, with a tolerance of"),
    ):
        figures = []
        for each in views:
            chosen = " (chosen)" if each.is_declared else ""
            figures.append(f"{plain(each.seconds)} s{chosen}: {show.percent(each.mean)}")
        if len(views) > 1:
            yield f"{lead} {'; '.join(figures)}."


def _about_the_sessions(series: Series, table: Rows) -> str:
    comparisons = sum(each.session_count for each in series.observers)
    sentences = {
        f"Each observer's own result is in {level_name(series)}.": has_levels(series),
        f"The working is the sum of the {series.noun}s' percentages ÷ their number.": series.index.form == "mean",
        "What is undefined had nothing to compare, and is not in the mean.": series.overall.undefined_sessions,
        "A session with several comparisons gets their mean.": comparisons > len(series.sessions),
        "Only the lowest are printed; the attached result has them all.": len(table.body) < comparisons,
    }
    return " ".join(words for words, applies in sentences.items() if applies)


def _add_the_sessions(pages: SeriesPages, result: StudyResult, show: Digits) -> None:
    series = pages.series
    if sum(each.session_count for each in series.observers) > 1:
        most = max(MOST_COMPARISONS_LISTED // len(result.series), FEWEST_LISTED)
        pages.sessions = tables.session_table(result, series, show, most)
        pages.about_the_sessions = _about_the_sessions(series, pages.sessions)
        pages.steps = tables.step_table(result, series, show) if series.steps and len(series.sessions) > 1 else None
    if series.accuracy:
        return
    if 1 < len(series.all_sessions) <= MOST_SESSIONS_CHARTED:
        # With only one series, its agreement is charted on page 1.
        are_stacked = has_levels(series) and len(series.sessions) > 1 and len(result.series) > 1
        if has_levels(series):
            names = observer_names(result, series)
            pages.levels_chart = levels_chart(series, names, "upper" if are_stacked else "alone")
        if len(series.sessions) > 1:
            pages.agreement_chart = agreement_chart(series, show, "lower" if are_stacked else "alone")
    pages.phases = tables.phase_table(series, show) if len(series.phases) > 1 or series.conditions else None
    if len(series.observers) > 1 and len(series.sessions) > 1:
        pages.observers = tables.observer_table(series, show)
    pages.about_brackets = about_brackets(*(table.body for table in (pages.phases, pages.observers) if table))


def _add_the_records(
    pages: SeriesPages, record: SessionRecord, records: SeriesRecords, result: StudyResult, show: Digits
) -> None:
    series = pages.series
    sessions = series.sessions if is_a_note(result) else needing_a_look(series, show, len(result.series))
    pages.legend = legend(record, series)
    if len(sessions) < len(series.sessions_below_criterion):
        pages.legend = f"Only the lowest are shown. {pages.legend}"
    by_id = {session.id: session for session in sessions}
    for own in (each for each in records.sessions if each.id in by_id):
        session = by_id[own.id]
        if own.timeline:
            for comparison in session.comparisons:
                names = (result.primary_observer, comparison.observer)
                pages.timelines.append(timeline_chart(session, own.timeline, names, record.tolerance_in_milliseconds))
        elif not (record.has_events or series.are_totals):
            pages.side_by_side.append(side_by_side(record, records.behavior, series, own, session))


def _series_pages(
    record: SessionRecord, result: StudyResult, series: Series, records: SeriesRecords, show: Digits
) -> SeriesPages:
    own = f"{'' if series.accuracy else own_results(result, series)} {no_opportunity(series)}".strip()
    name = getattr(record, "observable_construct", series.behavior)  # whole, as a behavior's name is cut short
    pages = SeriesPages(series, name, records.behavior.operational_definition, own, explanation(series, show))
    if isinstance(record, StudyRecord):
        behavior = records.behavior
        lists = {
            "Codes": behavior.codes,
            "No opportunity": behavior.not_applicable,
            "Also written as": behavior.also_written_as,
        }
        pages.spellings = " ".join(f"{title}: {', '.join(texts)}." for title, texts in lists.items() if texts)
    if not series.sessions:
        return pages
    pages.key, pages.level_name = key_pages(series, show), level_name(series)
    pages.formula, pages.other_indices = formula_of(record, series), _other_indices(series, show)
    pages.working = list(working_lines(series, records, show))
    if not is_a_note(result):
        _add_the_sessions(pages, result, show)
        pages.views = list(_views(series, show))
    _add_the_records(pages, record, records, result, show)
    return pages


def _about_the_table(table: Rows, *, is_cut_short: bool) -> str:
    cells = {cell for row in table.body for cell in row}
    sentences = {
        "These are the lowest, and the table of all of them follows.": is_cut_short,
        "An observer's own figure is their mean in the sessions that were checked.": "Range" in table.head,
        f"{LOW} marks agreement below the criterion.": any(cell.startswith(LOW) for cell in cells),
        f"{FEW} marks too few checks, overall or in a phase.": any(cell.startswith(FEW) for cell in cells),
        "* With exceptions.": any(cell.endswith("Met*") for cell in cells),
    }
    return " ".join([*(words for words, applies in sentences.items() if applies), about_brackets(table.body)])


def study_parts(
    record: SessionRecord, observations: Observations, result: StudyResult, show: Digits
) -> dict[str, object]:
    study = result.series
    have_long_names = any(len(series.name) > LONGEST_NAME_ON_A_LINE for series in study)
    most = MOST_SERIES_ON_PAGE_ONE // 2 if have_long_names else MOST_SERIES_ON_PAGE_ONE
    is_long = len(study) > most
    failing_first = sorted(result.lowest_first, key=lambda series: series.criterion_met is True)
    first_table = tables.behavior_table(result, failing_first[:most] if is_long else study, show)
    return {
        "is_a_note": is_a_note(result),
        "only_session": observations.units[0].keys.session if is_a_note(result) else None,
        "first_table": first_table,
        "about_the_table": _about_the_table(first_table, is_cut_short=is_long),
        "whole_table": tables.behavior_table(result, study, show) if is_long else None,
        "study": [
            _series_pages(record, result, series, records, show)
            for series, records in zip(study, series_in(record, observations), strict=True)
        ],
        "roster": roster_of(result, show) if result.has_a_key else None,
        "shifts": tables.shift_table(result),
        "paragraph": methods_paragraph(record, observations, result, show),
    }
