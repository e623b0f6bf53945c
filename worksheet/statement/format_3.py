"""The statement of a report of format 3."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from ..common.text import shorten
from ..methods.ioa.fields import StandingName
from ..methods.ioa.result import Series, StudyResult, lowness
from . import format_1, format_2, rows, staff
from .claims import Claim, Statement, any_of, as_a_paragraph
from .digits import Digits
from .shortfalls import standing_of
from .verdicts import headline_of, judged_in, judged_name, start_of_its_name, verdicts_on
from .words import FEW, LOW

_ANY_STANDING = any_of([staff.with_its_mark(each) for each in staff.STANDINGS if each])


def _roster_line(
    name: str, standing: StandingName | None, when: Sequence[str], figures: Sequence[Fraction | None], show: Digits
) -> Claim:
    """`when` is whether a check is due, the last check, and any count of days. `figures` end with the mean."""
    name, (due, last, *_), count = shorten(name, 30), when, max(0, len(figures) - 1)
    latest, mean = map(show.percent, figures[-2:]) if count else ("–", "–")
    cells = [name, staff.with_its_mark(standing), *filter(None, when), f"{count:,}", latest, mean]
    words = f"{name}: {', '.join(filter(None, [cells[1], due]))}"
    return Claim(f"{words}. Latest {latest} ({last}), mean {mean}" if count else words, cells, [name, _ANY_STANDING])


def _against_a_key(result: StudyResult, show: Digits) -> Iterator[Claim]:
    for _, own in staff.each_at_their_weakest(result):
        when = [f"{FEW} Missed one" * own.missed_the_latest, staff.check_name(own.latest)]
        yield _roster_line(own.observer, own.standing, when, [*own.by_check.values(), own.mean], show)
    for name in result.never_compared:
        yield _roster_line(name, "not_checked", [f"{FEW} Missed all", "Never"], [], show)


def _mean_of(series: Series, show: Digits) -> str:
    return show.percent(series.overall.mean) if series.sessions else "–"


def _of_a_round(result: StudyResult, show: Digits) -> Iterator[Claim]:
    for each in result.staff:
        when = [f"{FEW} Overdue" * bool(each.overdue), str(each.last_checked or "Never"), f"{each.days_since:,}"]
        yield _roster_line(each.name, each.standing, when, [*(own.figure for own in each.checks), each.mean], show)
    for series in result.series:
        names = [*filter(None, [shorten(series.participant or "", 30)]), shorten(series.behavior, 40)]
        mean = f"{LOW} " * show.is_below_the_criterion(series.overall.mean) + _mean_of(series, show)
        yield Claim(f"{', '.join(names)}: {mean}", [*names, ..., rows.mean_cell(mean)])
    for own in result.round.supervisors if result.round else ():
        mean = show.percent(own.mean) if own.check_count else "–"
        cells = [own.name, f"{own.check_count:,}", f"{own.staff_count:,}", str(own.last_checked or "–"), mean]
        yield Claim(f"Checked by {own.name}: {mean}", cells)


def _around_a_roster(result: StudyResult) -> Iterator[Claim]:
    if result.staff or result.has_a_key:
        standings = [each.standing for each in result.staff] or [
            own.standing for _, own in staff.each_at_their_weakest(result)
        ]
        count = sum(map(bool, standings)) + (0 if result.staff else len(result.never_compared))
        yield Claim("The roster's last headings are Checks, Latest and Mean", ["Checks", "Latest", "Mean"])
        yield Claim(f"The roster has {count:,} with a standing", [_ANY_STANDING], times=count)


def _of_a_study(result: StudyResult, show: Digits) -> Iterator[Claim]:
    for series in result.series if len(result.series) > 1 else ():
        names = list(filter(None, (None if result.round else series.participant, series.behavior)))
        standing = "" if show.criterion is None else standing_of(series, show)
        yield rows.behavior(names, series, _mean_of(series, show), standing)
    for series in result.series:
        yield from (
            rows.second_observers(series, show, f"{LOW} ") if len(series.observers) > 1 < len(series.sessions) else ()
        )


def _whose_is_lowest(result: StudyResult) -> str:
    if checked := sorted((each for each in result.staff if each.check_count), key=lambda each: lowness(each.latest)):
        return f"{shorten(checked[0].name, 30)}, on {checked[0].last_checked}"
    if result.has_a_key:
        return staff.whose_is_lowest(result)
    return shorten(result.lowest_first[0].name, 50) if len(result.series) > 1 and not result.staff else ""


def statement_of(record: Any, result: Any, show: Digits) -> Statement:
    if isinstance(result, StudyResult):
        lines = _of_a_round if result.staff else _against_a_key if result.has_a_key else _of_a_study
        name = start_of_its_name(record, result)
        tile = format_1.tile(name, show.percent(headline_of(result)), _whose_is_lowest(result))
        statement = Statement([tile], None, list(lines(result, show)), list(_around_a_roster(result)))
    else:
        statement = format_2.statement_of(record, result, show)
    verdicts, met = verdicts_on(record, result, show), result.meets_on_agreement
    statement.verdict = as_a_paragraph(verdicts, judged_name(record, result)) if verdicts else None
    others = [*format_1.other_verdicts(met, judged_in(result)), *format_1.other_verdicts(met)]
    on_coverage = {"Enough checks.", "Too few checks."} - {f"{each.outcome}." for each in verdicts}
    statement.other_verdicts = [*dict.fromkeys(others), *sorted(on_coverage)]
    return statement
