"""The statement of a report of format 3."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..common.text import shorten
from ..methods.ioa.result import Series, StudyResult, lowness
from . import format_1, format_2, rows, staff
from .claims import Claim, Statement, any_of, as_a_paragraph
from .digits import Digits
from .roster import RosterLine, line_against_a_key, line_in_a_round, line_with_no_check, supervisor_cells
from .shortfalls import standing_of
from .verdicts import headline_of, judged_in, judged_name, start_of_its_name, verdicts_on
from .words import LOW

_ANY_STANDING = any_of([staff.with_its_mark(each) for each in staff.STANDINGS if each])


def _roster_claim(line: RosterLine, show: Digits) -> Claim:
    cells = line.cells(show)
    name, standing, *_, latest, mean = cells
    words = f"{name}: {standing}, {line.due}" if line.due else f"{name}: {standing}"
    if line.figures:
        words += f". Latest {latest} ({line.last_check}), mean {mean}"
    return Claim(words, [cell for cell in cells if cell], [name, _ANY_STANDING])


def _roster_of(result: StudyResult) -> list[RosterLine]:
    if result.staff:
        return list(map(line_in_a_round, result.staff))
    checked = [line_against_a_key(own) for _, own in staff.each_at_their_weakest(result)]
    return [*checked, *map(line_with_no_check, result.never_compared)]


def _mean_of(series: Series, show: Digits) -> str:
    return show.percent(series.overall.mean) if series.sessions else "–"


def _of_a_round(result: StudyResult, show: Digits) -> Iterator[Claim]:
    for series in result.series:
        names = [*filter(None, [shorten(series.participant or "", 30)]), shorten(series.behavior, 40)]
        mean = show.low_mark(series.overall.mean) + _mean_of(series, show)
        yield Claim(f"{', '.join(names)}: {mean}", [*names, ..., rows.mean_cell(mean)])
    for own in result.round.supervisors if result.round else ():
        cells = supervisor_cells(own, show)
        yield Claim(f"Checked by {own.name}: {cells[-1]}", cells)


def _around_a_roster(roster: Sequence[RosterLine]) -> Iterator[Claim]:
    count = sum(line.standing is not None for line in roster)
    yield Claim("The roster's last headings are Checks, Latest and Mean", ["Checks", "Latest", "Mean"])
    yield Claim(f"The roster has {count:,} with a standing", [_ANY_STANDING], times=count)


def _of_a_study(result: StudyResult, show: Digits) -> Iterator[Claim]:
    for series in result.series if len(result.series) > 1 else ():
        names = list(filter(None, (None if result.round else series.participant, series.behavior)))
        standing = "" if show.criterion is None else standing_of(series, show)
        yield rows.behavior(names, series, _mean_of(series, show), standing)
    for series in result.series:
        if len(series.observers) > 1 and len(series.sessions) > 1:
            yield from rows.second_observers(series, show, f"{LOW} ")


def _statement_of_sessions(record: Any, result: StudyResult, show: Digits) -> Statement:
    figure = show.percent(headline_of(result))
    statement = Statement([format_1.tile(start_of_its_name(record, result), figure, whose_is_lowest(result))], None)
    if result.staff or result.has_a_key:
        roster = _roster_of(result)
        statement.rows = [_roster_claim(line, show) for line in roster]
        statement.frame = list(_around_a_roster(roster))
    else:
        statement.rows = list(_of_a_study(result, show))
    if result.staff:
        statement.rows += _of_a_round(result, show)
    return statement


def whose_is_lowest(result: StudyResult) -> str:
    if result.staff:
        checked = [each for each in result.staff if each.check_count]
        lowest = min(checked, key=lambda each: lowness(each.latest), default=None)
        return f"{shorten(lowest.name, 30)}, on {lowest.last_checked}" if lowest else ""
    if result.has_a_key:
        return staff.whose_is_lowest(result)
    return shorten(result.lowest_first[0].name, 50) if len(result.series) > 1 else ""


def statement_of(record: Any, result: Any, show: Digits) -> Statement:
    if isinstance(result, StudyResult):
        statement = _statement_of_sessions(record, result, show)
    else:
        statement = format_2.statement_of(record, result, show)
    verdicts, met = verdicts_on(record, result, show), result.meets_on_agreement
    statement.verdict = as_a_paragraph(verdicts, judged_name(record, result)) if verdicts else None
    others = [*format_1.other_verdicts(met, judged_in(result)), *format_1.other_verdicts(met)]
    on_coverage = {"Enough checks.", "Too few checks."} - {f"{each.outcome}." for each in verdicts}
    statement.other_verdicts = [*dict.fromkeys(others), *sorted(on_coverage)]
    return statement
