"""A clinic's round, in words and tables."""

from collections.abc import Iterator, Sequence

from ..common.text import counted, listed, shorten
from ..methods.ioa.record import SessionRecord
from ..methods.ioa.result import StudyResult, lowness
from ..methods.ioa.round_result import StaffMember
from ..statement.digits import Digits
from ..statement.format_3 import whose_is_lowest
from ..statement.roster import line_in_a_round, supervisor_cells
from ..statement.staff import STANDINGS, names_of
from ..statement.verdicts import headline_of
from .ioa.findings import about_brackets, average_cells, coverage_text
from .ioa.levels import level_text
from .ioa.pages import formula_of
from .ioa.working import quotient_text
from .roster import ABOUT_STANDINGS, Roster
from .summary import Figure, Summary
from .tables import SMALL_FONT, Rows

MOST_NAMED = 12
MOST_SHORTFALLS = 3
MOST_WORKED = 200


def _urgency(person: StaffMember) -> tuple[object, ...]:
    if person.standing in ("below", "slipping"):
        return 0, not person.overdue, lowness(person.latest)
    was_checked = person.check_count > 0
    if person.overdue:
        return 1, was_checked, -person.days_since
    return 2, was_checked, lowness(person.latest)


def most_urgent_first(staff: Sequence[StaffMember]) -> list[StaffMember]:
    return sorted(staff, key=_urgency)


def has_changed(person: StaffMember) -> bool:
    return person.standing_before not in (None, person.standing)


def remarks_on(person: StaffMember, show: Digits) -> str:
    where = []
    for each in person.shortfalls[:MOST_SHORTFALLS]:
        whose = f", {shorten(each.participant, 20)}" if each.participant else ""
        where.append(f"{shorten(each.behavior, 30)}{whose}: {show.percent(each.figure)}")
    if len(person.shortfalls) > MOST_SHORTFALLS:
        where.append(f"{len(person.shortfalls) - MOST_SHORTFALLS:,} more")
    sentences = ["; ".join(where) + "."] if where else []
    if person.standing == "meets" and show.is_below_the_criterion(person.mean):
        sentences.append("Meets it now; the mean is still below.")
    if person.check_count and person.latest is None:
        sentences.append("Both saw nothing in the last check.")
    if has_changed(person):
        sentences.append(f"Was “{STANDINGS[person.standing_before]}”.")
    return " ".join(sentences)


def roster_of(result: StudyResult, show: Digits) -> Roster:
    lines = [line_in_a_round(each, remarks_on(each, show)) for each in most_urgent_first(result.staff)]
    legend = (
        "A check is all of a person's comparisons on one date, and its figure is the lowest of them. "
        f"{ABOUT_STANDINGS if show.criterion is not None else 'With no criterion, nobody has a standing.'} "
        "For someone never checked, the days are since their first session. The mean is of all comparisons."
    )
    return Roster(lines, show, legend)


def _findings(result: StudyResult) -> Iterator[str]:
    assert result.round
    if any(each.standing_before for each in result.staff):
        changes = [
            f"{shorten(each.name, 30)}, from “{STANDINGS[each.standing_before]}” to “{STANDINGS[each.standing]}”"
            for each in most_urgent_first(result.staff)
            if has_changed(each)
        ]
        more = f"; and {len(changes) - MOST_NAMED:,} more, as the roster says" if len(changes) > MOST_NAMED else ""
        yield f"Changed since the earlier roster: {'; '.join(changes[:MOST_NAMED]) or 'nobody'}{more}."
        if new := [each for each in result.staff if not each.standing_before]:
            yield f"New on the roster: {names_of(new)}."
    if alone := result.round.supervisors_alone:
        yield f"In {counted(alone, 'session')}, a behavior had only a supervisor's record, which is no check."
    if together := result.round.staff_together:
        yield f"{counted(together, 'session')} had several staff and no supervisor, which is no check."
    if zeros := sum(each.overall.undefined_sessions for each in result.series):
        yield f"No figure counts the {counted(zeros, 'comparison')} in which both saw nothing."


def summarize_round(result: StudyResult, show: Digits) -> Summary:
    assert result.round
    roster = roster_of(result, show)
    whose = whose_is_lowest(result) or "Nobody was checked"
    headline = Figure("The lowest IOA in a last check", show.percent(headline_of(result)), f"{whose}.")
    supervisors = [shorten(each.name, 30) for each in result.round.supervisors]
    clients = {each.participant for each in result.series} - {None}
    of_whom = f", {counted(len(clients), 'client')}" if clients else ""
    return Summary(
        "IOA checks of staff",
        f"{len(result.staff):,} staff{of_whom}, as of {result.round.as_of}",
        [headline],
        list(_findings(result)),
        tables=[roster.rows],
        notes=roster.remarks,
        noun="score",
        observers=f"{len(result.staff):,} staff, checked by {listed(supervisors, 6)}",
    )


def _clients(result: StudyResult, show: Digits) -> Rows:
    head = ["Client", "Behavior", "Checked by", "Sessions checked", "Mean IOA", "Range"]
    table, before = Rows(head, [], text_columns=3, font=SMALL_FONT), ("", "")
    for series in result.series:
        mean, span = average_cells(series, series.overall, show)
        by = listed([shorten(each.name, 20) for each in series.observers], 6) or "Nobody"
        has_too_few = not series.sessions or bool(series.phases_below_coverage)
        participant = series.participant or ""
        names = [
            shorten(participant, 30),
            shorten(series.behavior, 40),
            "" if (series.participant, by) == before else by,
        ]
        checked = coverage_text(series.overall, show, has_too_few=has_too_few)
        table.body.append([*names, checked, show.low_mark(series.overall.mean) + mean, span])
        before = (participant, by)
    return table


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
        whose = (each.primary_observer, series.participant or "", series.behavior, each.observer)
        names = [shorten(name, 30) for name in whose]
        levels = [level_text(series, each.primary_level), level_text(series, each.level)]
        figure = show.marked(each.indices[series.primary_index])
        table.body.append([*names, *levels, quotient_text(series.index, each), figure])
    if len(found) > MOST_WORKED:
        table.key = f"These are the first {MOST_WORKED} comparisons. The workbook and the attachments have them all."
    return table


def round_parts(record: SessionRecord, result: StudyResult, show: Digits) -> dict[str, object]:
    assert result.round
    clients = _clients(result, show)
    head = ["Supervisor", "Checks", "Staff checked", "Last check", "Mean IOA"]
    return {
        "roster": roster_of(result, show),
        "clients": clients,
        "about_brackets": about_brackets(clients.body),
        "supervisors": Rows(head, [supervisor_cells(each, show) for each in result.round.supervisors], font=SMALL_FONT),
        "last_checks": _last_checks(result, show),
        "formulas": list(dict.fromkeys(formula_of(record, each) for each in result.series)),
    }
