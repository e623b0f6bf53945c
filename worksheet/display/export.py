"""A result's figures as the sheets of a workbook, for the user's own graphs."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from ..agreement.indices import INDICES, Index
from ..methods.ioa.result import Average, Phase, Series, StudyResult
from ..methods.results import Result
from ..statement.staff import STANDINGS, checks_in
from .ioa.levels import has_levels, level_name
from .key import errors_in_words
from .round import most_urgent_first

_SHEETS = ("Summary", "Sessions", "Phases", "Observers", "Conditions", "Steps")
_OUTCOMES = {True: "met", False: "not met", None: None}


class Share(NamedTuple):
    """A figure that a spreadsheet is to show as a percentage."""

    value: Fraction | None


Row = dict[str, Any]
"""Cells by their headings."""
Table = list[list[Any]]
"""Headings, then rows of text, numbers, shares and None."""


def _level(series: Series, level: Fraction | None) -> Share | Fraction | None:
    return Share(level) if series.how.is_a_share else level


def _average(each: Average) -> Row:
    return {
        "Mean": Share(each.mean),
        "Lowest": Share(each.lowest),
        "Highest": Share(each.highest),
        "Sessions compared": each.defined_sessions + each.undefined_sessions,
    }


def _with_coverage(phase: Phase) -> Row:
    return _average(phase) | {"Sessions conducted": phase.sessions_conducted, "Coverage": Share(phase.coverage)}


def _levels(series: Series, primary: Fraction | None, second: Fraction | None) -> Row:
    return {"Primary observer's result": _level(series, primary), "Second observer's result": _level(series, second)}


def _sessions(series: Series, indices: list[Index]) -> Iterator[Row]:
    """A row for each comparison, and for each session that has none."""
    compared = {session.id: session.comparisons for session in series.sessions}
    for session in series.all_sessions:
        is_a_number = session.id.isdecimal() and len(session.id) < 10 and str(int(session.id)) == session.id
        row = {
            "Session": int(session.id) if is_a_number else session.id,
            "Phase": session.phase,
            "Primary observer's result": _level(series, session.level),
            **dict.fromkeys(["Second observer", "Second observer's result", "Primary index"]),
            **dict.fromkeys(index.title for index in indices),
            "Condition": session.condition,
            **dict.fromkeys(["Date", "Staff"] if session.date else []),
        }
        if session.id not in compared:
            yield row
        for each in compared.get(session.id, ()):
            figures = {name: each.indices[name] for name in series.shown_indices}
            yield row | {
                "Second observer": each.observer,
                "Second observer's result": _level(series, each.level),
                "Primary index": Share(each.indices[series.primary_index]),
                **{index.title: Share(figures.get(index.name)) for index in indices},
                **({"Date": session.date, "Staff": each.primary_observer} if session.date else {}),
            }


def _rows_of(series: Series, indices: list[Index]) -> Iterator[tuple[str, Row]]:
    """Each with the name of its sheet."""
    summary = {
        "Index": series.index.title,
        **_with_coverage(series.overall),
        "Criterion": _OUTCOMES[series.criterion_met],
        "Own result is in": level_name(series) if has_levels(series) else None,
        **_levels(series, series.primary_level, series.second_level),
        "Mean with two zeros as agreement": Share(series.mean_with_zero_sessions),
    }
    yield "Summary", summary
    for row in _sessions(series, indices):
        yield "Sessions", row
    for phase in series.phases:
        yield "Phases", {"Phase": phase.name, "Time in this phase": None, **_with_coverage(phase)}
    for stretch in series.stretches:
        yield "Phases", {"Phase": stretch.name, "Time in this phase": stretch.number, **_with_coverage(stretch)}
    for observer in series.observers:
        levels = _levels(series, observer.primary_level, observer.level)
        yield "Observers", {"Second observer": observer.name, **_average(observer), **levels}
    for condition in series.conditions:
        yield "Conditions", {"Phase": condition.phase, "Condition": condition.name, **_with_coverage(condition)}
    for step in series.steps:
        counts = {"Comparisons": step.comparisons, "Disagreements": step.disagreements}
        yield "Steps", {"Step": step.name, **counts, **_levels(series, step.primary_level, step.second_level)}


def _roster(result: StudyResult) -> Table:
    checks = checks_in(result.series)
    head = ["Participant", "Behavior", "Observer", "Standing"]
    table: Table = [[*head, *checks, "Mean", "In their latest check", "In all checks"]]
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
        overdue = {True: "yes", False: "no", None: None}[each.overdue]
        where = "; ".join(", ".join(filter(None, (own.behavior, own.participant))) for own in each.shortfalls)
        counts = [each.days_since, each.check_count, each.session_count]
        before = each.standing_before and STANDINGS[each.standing_before]
        figures = [Share(each.latest), Share(each.mean)]
        table.append(
            [each.name, STANDINGS[each.standing], overdue, each.last_checked, *counts, *figures, before, where]
        )
    return table


def _as_a_table(rows: list[Row]) -> Table:
    head = list(dict.fromkeys(heading for row in rows for heading in row))
    return [head, *(list(map(row.get, head)) for row in rows)]


def _sheets_of_a_study(result: StudyResult) -> dict[str, Table]:
    shown = {name for series in result.series for name in series.shown_indices}
    indices = [index for name, index in INDICES.items() if name in shown]
    rows: dict[str, list[Row]] = {name: [] for name in _SHEETS}
    for series in result.series:
        for name, row in _rows_of(series, indices):
            rows[name].append({"Participant": series.participant, "Behavior": series.behavior, **row})
    roster = _staff(result) if result.staff else _roster(result)
    sheets = {"Roster": roster} | {name: _as_a_table(own) for name, own in rows.items()}
    return {name: table for name, table in sheets.items() if len(table) > 1}


def sheets_of(result: Result) -> dict[str, Table]:
    if isinstance(result, StudyResult):
        return _sheets_of_a_study(result)
    return {"Summary": [["Figure", "Value"], *map(list, result.main_figures().items())]}
