"""The statement of a report of format 2, in the words of release 1.1.0."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from ..common.rounding import plain
from ..common.text import counted, listed, shorten
from ..methods.ioa.key.result import Standing
from ..methods.ioa.result import Series, StudyResult
from . import format_1, rows, staff
from .claims import Claim, Statement, any_of, as_a_paragraph
from .digits import Digits
from .shortfalls import low_in
from .verdicts import OUTCOMES, comparison, headline_of, start_of_its_name
from .words import LOW, Verdict, name_of

MOST_CHARACTERS = 520
MOST_CHECKS_ACROSS = 6
MOST_ON_PAGE_ONE = 16


def _gaps_in(series: Series) -> Iterator[str]:
    if not series.sessions:
        yield "no session had a second observer"
        return
    phases = [name_of(each.name) for each in series.phases if not each.session_count and each.sessions_conducted != 0]
    stretches = [each for each in series.stretches if not each.session_count and name_of(each.name) not in phases]
    unobserved = [*phases, *(f"{name_of(each.name)} from session {each.first_session}" for each in stretches)]
    if too_few := [name for name in map(name_of, series.phases_below_coverage) if name not in unobserved]:
        yield "too few sessions had a second observer" + (f" in {listed(too_few, 3)}" if series.phases else "")
    if unobserved:
        yield f"no session of {listed(unobserved, 3, 'or')} had a second observer"


def _short_in(series: Series, show: Digits, *, with_the_mean: bool = True) -> str:
    low = low_in(series, show, with_the_mean=with_the_mean, undefined="the index is undefined", below="too low")
    return "; ".join([*low, *_gaps_in(series)])


def _short_in_a_study(result: StudyResult, show: Digits) -> str:
    if len(result.series) == 1:
        words = _short_in(result.series[0], show, with_the_mean=False)
        return words and f"{words}."
    ordered = sorted(result.lowest_first, key=lambda series: series.criterion_met is True)
    sentences = [f"{shorten(series.name)}: {words}." for series in ordered if (words := _short_in(series, show))]
    kept = list(sentences)
    while len(kept) > 1 and len(" ".join(kept)) > MOST_CHARACTERS:
        kept.pop()
    if more := len(sentences) - len(kept):
        others = counted(more, "more series", "more series")
        kept.append(f"Something falls short in {others} too, as marked in the table.")
    return " ".join(kept)


def _short_against_a_key(result: StudyResult, show: Digits) -> Iterator[str]:
    every, (slipped, once_below) = [own for _, own in result.standings], staff.passing_with_a_flaw(result, show)
    yield from staff.in_groups({
        "To retrain": [each for each in every if each.criterion_met is False],
        "Slipped": slipped,
        "Missed the latest check": [each for each in every if each.missed_the_latest],
        "Below it in a session": once_below,
    })  # fmt: skip
    yield from staff.never_compared(result)
    for series in result.series[: staff.MOST_NAMED_AGAINST_A_KEY]:
        if gaps := "; ".join(_gaps_in(series)):
            yield f"{shorten(series.name, 40)}: {gaps}."


def _verdict(record: Any, result: StudyResult, show: Digits) -> Verdict:
    criterion, is_met = record.criterion, result.criterion_met
    short = " ".join(_short_against_a_key(result, show)) if result.has_a_key else _short_in_a_study(result, show)
    demands = f" overall and in each {criterion.in_each}" if criterion.in_each else ""
    if result.has_a_key:
        demands = f" of each observer{demands or ', overall and in their latest check'}"
    if criterion.least_coverage is not None:
        demands += (
            f", with a second observer in at least {plain(criterion.least_coverage * 100)}% of each phase's sessions"
        )
    compared = f"{comparison(record, result, show, 'the record asks for')}{demands}."
    parts = [short, compared] if not is_met and criterion.met_by(headline_of(result)) else [compared, short]
    outcome = f"Criterion {OUTCOMES[is_met]}{', with exceptions' if is_met and short else ''}"
    return Verdict("", outcome, " ".join(parts).strip())


def _standing(met: bool | None, slipped: bool, missed: bool) -> str:
    notes = {"retrain": met is False, "meets it": met, "slipped": slipped, "missed the latest": missed}
    return "; ".join(words for words, holds in notes.items() if holds).capitalize() or "–"


_ANY_STANDING = any_of([_standing(met, *rest) for met, *rest in product((True, False), repeat=3)])


def _roster_line(own: Standing, series: Series | None, checks: Sequence[str], show: Digits) -> Claim:
    def figure(value: Fraction | None) -> str:
        return LOW * show.is_below_the_criterion(value) + show.percent(value)

    names = [shorten(own.observer, 30), *([shorten(series.name, 30)] if series else [])]
    standing = _standing(own.criterion_met, own.has_slipped, own.missed_the_latest)
    figures = [figure(own.by_check[name]) if name in own.by_check else "–" for name in checks]
    words = f"{', '.join(names)}: {standing}. Latest {figure(own.by_check[own.latest])}, mean {figure(own.mean)}"
    return Claim(words, [*names, standing, *figures, figure(own.mean)], [*names, _ANY_STANDING])


def _rosters(result: StudyResult, show: Digits) -> Iterator[Claim]:
    """Page 1's, and each behavior's own unless page 1 has it all."""
    is_one, lines = len(result.series) == 1, staff.each_at_their_weakest(result)
    latest = staff.checks_in(result.series)[-MOST_CHECKS_ACROSS:]
    for series, own in lines[: MOST_ON_PAGE_ONE if is_one else MOST_ON_PAGE_ONE - 4]:
        yield _roster_line(own, None if is_one else series, latest, show)
    for series in result.series:
        checks = series.accuracy.checks if series.accuracy else []
        for start in range(0, len(checks), MOST_CHECKS_ACROSS):
            if not is_one or len(checks) > MOST_CHECKS_ACROSS or len(lines) > MOST_ON_PAGE_ONE:
                own_checks = checks[start : start + MOST_CHECKS_ACROSS]
                yield from (_roster_line(own, None, own_checks, show) for own in series.roster)


def _behaviors(result: StudyResult, show: Digits) -> Iterator[Claim]:
    for series in result.series if len(result.series) > 1 else ():
        standing = {True: "met", False: "not met", None: "–"}[series.criterion_met]
        standing += "*" if series.criterion_met and _short_in(series, show) else ""
        mean = show.percent(series.overall.mean) if series.sessions else "–"
        names = list(filter(None, (series.participant, series.behavior)))
        yield rows.behavior(names, series, mean, "" if show.criterion is None else standing)
    for series in result.series:
        yield from rows.second_observers(series, show, "") if len(series.observers) > 1 else ()


def statement_of(record: Any, result: Any, show: Digits) -> Statement:
    if not isinstance(result, StudyResult):
        statement = format_1.statement_of(record, result, show)
        statement.rows = list(rows.categories(result, show))
        return statement
    lowest = show.percent(headline_of(result))
    if result.has_a_key:
        tiles = [format_1.tile("the lowest accuracy", lowest, staff.whose_is_lowest(result))]
        if record.criterion:
            failing = sum(own.criterion_met is False for _, own in staff.each_at_their_weakest(result))
            tiles.append(format_1.tile("observers to retrain", f"{failing:,}"))
    else:
        whose = shorten(result.lowest_first[0].name, 36) if len(result.series) > 1 else ""
        tiles = [format_1.tile(start_of_its_name(record, result), lowest, whose)]
    verdict = None
    if record.criterion:
        verdict = as_a_paragraph([_verdict(record, result, show)], start_of_its_name(record, result), "Planned action:")
    return Statement(
        tiles,
        verdict,
        list(_rosters(result, show) if result.has_a_key else _behaviors(result, show)),
        anywhere={name: show.percent(mean) for name, mean in result.main_figures().items()},
        other_verdicts=list(format_1.other_verdicts(result.criterion_met)),
    )
