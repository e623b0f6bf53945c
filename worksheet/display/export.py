"""A result's figures as the sheets of a workbook, for the user's own graphs."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from ..agreement.indices import INDICES
from ..methods.ioa.result import Average, Series, StudyResult
from ..methods.results import Result
from ..statement.staff import STANDINGS, checks_in
from .ioa.levels import has_levels, level_name
from .key import errors_in_words
from .round import most_urgent_first

_NAMES = ["Participant", "Behavior"]
_AVERAGE = ["Mean", "Lowest", "Highest", "Sessions compared"]
_WITH_ZEROS = "Mean with two zeros as agreement"
_OUTCOMES = {True: "met", False: "not met", None: None}


class Share(NamedTuple):
    """A figure that a spreadsheet is to show as a percentage."""

    value: Fraction | None


Table = list[list[Any]]
"""Headings, then rows of text, numbers, shares and None."""


def _level(series: Series, level: Fraction | None) -> Share | Fraction | None:
    return Share(level) if series.how.is_a_share else level


def _average(each: Average) -> list[Any]:
    return [Share(each.mean), Share(each.lowest), Share(each.highest), each.defined_sessions + each.undefined_sessions]


def _summary(series: Series) -> list[Any]:
    return [
        series.index.title, *_average(series.overall),
        series.overall.sessions_conducted, Share(series.overall.coverage), _OUTCOMES[series.criterion_met],
        level_name(series) if has_levels(series) else None,
        _level(series, series.primary_level), _level(series, series.second_level),
        Share(series.mean_with_zero_sessions),
    ]  # fmt: skip


def _phases(series: Series) -> Iterator[list[Any]]:
    for each in series.phases:
        yield [each.name, None, *_average(each), each.sessions_conducted, Share(each.coverage)]
    for stretch in series.stretches:
        yield [stretch.name, stretch.number, *_average(stretch), stretch.sessions_conducted, Share(stretch.coverage)]


def _sessions(series: Series, indices: list[Any]) -> Iterator[list[Any]]:
    """A row for each comparison, and for each session that has none."""
    compared = {session.id: session.comparisons for session in series.sessions}
    for session in series.all_sessions:
        is_a_number = session.id.isdecimal() and len(session.id) < 10 and str(int(session.id)) == session.id
        start = [int(session.id) if is_a_number else session.id, session.phase, _level(series, session.level)]
        if session.id not in compared:
            yield [*start, *[None] * (3 + len(indices)), session.condition]
        for each in compared.get(session.id, ()):
            shown = (each.indices[index] if index in series.shown_indices else None for index in indices)
            yield [
                *start,
                each.observer,
                _level(series, each.level),
                Share(each.indices[series.primary_index]),
                *map(Share, shown),
                session.condition,
                *([session.date, each.primary_observer] if session.date else []),
            ]


def _roster(result: StudyResult) -> Table:
    checks = checks_in(result.series)
    table: Table = [[*_NAMES, "Observer", "Standing", *checks, "Mean", "In their latest check", "In all checks"]]
    for series in result.series:
        for own in series.roster:
            figures = [Share(own.by_check.get(name)) for name in checks]
            errors = [errors_in_words(series, each) for each in (own.latest_errors, own.errors)]
            about = [series.participant, series.behavior, own.observer, STANDINGS[own.standing]]
            table.append([*about, *figures, Share(own.mean), *errors])
    return table


def _staff(result: StudyResult) -> Table:
    head = ["Name", "Standing", "Overdue", "Last check", "Days since", "Checks", "Sessions", "Latest", "Mean"]
    table: Table = [[*head, "Standing before", "Below the criterion in the last check"]]
    for each in most_urgent_first(result.staff):
        overdue = None if each.overdue is None else "yes" if each.overdue else "no"
        where = "; ".join(", ".join(filter(None, (own.behavior, own.participant))) for own in each.shortfalls)
        counts = [each.days_since, each.check_count, each.session_count]
        before = each.standing_before and STANDINGS[each.standing_before]
        figures = [Share(each.latest), Share(each.mean)]
        table.append(
            [each.name, STANDINGS[each.standing], overdue, each.last_checked, *counts, *figures, before, where]
        )
    return table


def _sheets_of_a_study(result: StudyResult) -> dict[str, Table]:
    indices = [index for index in INDICES if any(index in series.shown_indices for series in result.series)]
    coverage, levels = ["Sessions conducted", "Coverage"], ["Primary observer's result", "Second observer's result"]
    sheets: dict[str, Table] = {
        "Summary": [[*_NAMES, "Index", *_AVERAGE, *coverage, "Criterion", "Own result is in", *levels, _WITH_ZEROS]],
        "Sessions": [
            [
                *_NAMES,
                "Session",
                "Phase",
                levels[0],
                "Second observer",
                levels[1],
                "Primary index",
                *(INDICES[index].title for index in indices),
                "Condition",
                *(["Date", "Staff"] if result.round else []),
            ]
        ],
        "Phases": [[*_NAMES, "Phase", "Time in this phase", *_AVERAGE, *coverage]],
        "Observers": [[*_NAMES, "Second observer", *_AVERAGE, *levels]],
        "Conditions": [[*_NAMES, "Phase", "Condition", *_AVERAGE, *coverage]],
        "Steps": [[*_NAMES, "Step", "Comparisons", "Disagreements", *levels]],
    }
    for series in result.series:
        rows = {
            "Summary": [_summary(series)],
            "Sessions": list(_sessions(series, indices)),
            "Phases": list(_phases(series)),
            "Observers": [
                [each.name, *_average(each), _level(series, each.primary_level), _level(series, each.level)]
                for each in series.observers
            ],
            "Conditions": [
                [each.phase, each.name, *_average(each), each.sessions_conducted, Share(each.coverage)]
                for each in series.conditions
            ],
            "Steps": [
                [each.name, each.comparisons, each.disagreements]
                + [_level(series, level) for level in (each.primary_level, each.second_level)]
                for each in series.steps
            ],
        }
        for name, own in rows.items():
            sheets[name] += [[series.participant, series.behavior, *row] for row in own]
    if result.staff:
        sheets = {"Roster": _staff(result), **sheets}
    if result.has_a_key:
        sheets = {"Roster": _roster(result), **sheets}
    return {name: table for name, table in sheets.items() if len(table) > 1}


def sheets_of(result: Result) -> dict[str, Table]:
    if isinstance(result, StudyResult):
        return _sheets_of_a_study(result)
    return {"Summary": [["Figure", "Value"], *map(list, result.main_figures().items())]}
