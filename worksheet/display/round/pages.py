"""The tables that follow a round's roster: the clients, the supervisors and the last checks."""

from ...common.text import listed, shorten
from ...methods.ioa.record import SessionRecord
from ...methods.ioa.result import StudyResult
from ...statement.digits import Digits
from ...statement.words import FEW, LOW
from ..ioa.findings import about_brackets, average_cells, coverage_text
from ..ioa.levels import level_text
from ..ioa.pages import formula_of
from ..ioa.working import quotient_text
from ..tables import SMALL_FONT, Rows
from .findings import most_urgent_first, roster_of

MOST_WORKED = 200


def _clients(result: StudyResult, show: Digits) -> Rows:
    head = ["Client", "Behavior", "Checked by", "Sessions checked", "Mean IOA", "Range"]
    table, before = Rows(head, [], text_columns=3, font=SMALL_FONT), ("", "")
    for series in result.series:
        mean, span = average_cells(series, series.overall, show)
        by = listed([shorten(each.name, 20) for each in series.observers], 6) or "Nobody"
        has_too_few = not series.sessions or bool(series.phases_below_coverage)
        table.body.append(
            [
                shorten(series.participant or "", 30),
                shorten(series.behavior, 40),
                by if (series.participant, by) != before else "",
                f"{FEW} " * has_too_few + coverage_text(series.overall, show),
                f"{LOW} " * show.is_below_the_criterion(series.overall.mean) + mean,
                span,
            ]
        )
        before = (series.participant or "", by)
    return table


def _supervisors(result: StudyResult, show: Digits) -> Rows:
    body = [
        [
            each.name,
            f"{each.check_count:,}",
            f"{each.staff_count:,}",
            str(each.last_checked or "–"),
            show.percent(each.mean) if each.check_count else "–",
        ]
        for each in (result.round.supervisors if result.round else ())
    ]
    return Rows(["Supervisor", "Checks", "Staff checked", "Last check", "Mean IOA"], body, font=SMALL_FONT)


def _last_checks(result: StudyResult, show: Digits) -> Rows:
    """Every comparison of the last checks that fell short, the most urgent person's first."""
    order = {
        (each.name, each.last_checked): at for at, each in enumerate(most_urgent_first(result.staff)) if each.shortfalls
    }
    found = [
        (order[each.primary_observer, session.date], series, each)
        for series in result.series
        for session in series.sessions
        for each in session.comparisons
        if (each.primary_observer, session.date) in order
    ]
    head = ["Name", "Client", "Behavior", "Supervisor", "Their result", "Supervisor's", "Working", "IOA"]
    table = Rows(head, [], text_columns=4, font=SMALL_FONT)
    for _, series, each in sorted(found, key=lambda each: each[0])[:MOST_WORKED]:
        names = (each.primary_observer, series.participant or "", series.behavior, each.observer)
        figure = each.indices[series.primary_index]
        table.body.append(
            [
                *(shorten(name, 30) for name in names),
                *(level_text(series, level) for level in (each.primary_level, each.level)),
                quotient_text(series.index, each),
                f"{LOW} " * show.is_below_the_criterion(figure) + show.percent(figure),
            ]
        )
    if len(found) > MOST_WORKED:
        table.key = f"These are the first {MOST_WORKED} comparisons. The workbook and the attachments have them all."
    return table


def round_parts(record: SessionRecord, result: StudyResult, show: Digits) -> dict[str, object]:
    clients = _clients(result, show)
    return {
        "roster": roster_of(result, show),
        "clients": clients,
        "about_brackets": about_brackets(clients.body),
        "supervisors": _supervisors(result, show),
        "last_checks": _last_checks(result, show),
        "formulas": list(dict.fromkeys(formula_of(record, each) for each in result.series)),
    }
