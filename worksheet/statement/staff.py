"""Who falls short and who was not checked: in a clinic's round, and against an answer key."""

from collections.abc import Iterator, Sequence

from ..common.text import listed, shorten
from ..methods.ioa.fields import StandingName
from ..methods.ioa.key.calendar import earliest_first
from ..methods.ioa.key.result import Standing
from ..methods.ioa.result import Series, StudyResult
from ..methods.ioa.round_result import StaffMember
from .digits import Digits
from .shortfalls import gaps
from .words import LOW, MET

MOST_NAMED_AGAINST_A_KEY = 6
MOST_NAMED_IN_A_ROUND = 12
STANDINGS: dict[StandingName | None, str] = {
    "below": "Below",
    "slipping": "Slipping",
    "meets": "Meets",
    "not_checked": "Not checked",
    None: "–",
}
_MARKS: dict[StandingName | None, str] = {"below": LOW, "slipping": LOW, "meets": MET}
Line = tuple[Series, Standing]


def with_its_mark(standing: StandingName | None) -> str:
    return f"{_MARKS.get(standing, '')} {STANDINGS[standing]}".strip()


def check_name(name: str) -> str:
    return f"session {name}" if name.isdecimal() else shorten(name, 20)


def each_at_their_weakest(result: StudyResult) -> list[Line]:
    """A line for each observer, the most urgent first."""
    weakest: dict[str, Line] = {}
    for series, standing in sorted(result.standings, key=lambda line: line[1].urgency):
        weakest.setdefault(standing.observer, (series, standing))
    return list(weakest.values())


def checks_in(study: Sequence[Series]) -> list[str]:
    names = list(dict.fromkeys(name for each in study if each.accuracy for name in each.accuracy.checks))
    return earliest_first(names) or names


def whose_is_lowest(result: StudyResult) -> str:
    """Against a key."""
    series, lowest = result.standings[0]
    whose = [lowest.observer, series.name] if len(result.series) > 1 else [lowest.observer]
    when = [name for name, figure in lowest.by_check.items() if figure == lowest.judged_by != lowest.mean]
    return ", ".join([*(shorten(name, 24) for name in whose), *map(check_name, when[-1:])])


def in_groups(groups: dict[str, list[Standing]]) -> Iterator[str]:
    for heading, group in groups.items():
        if names := [shorten(name, 30) for name in dict.fromkeys(each.observer for each in group)]:
            yield f"{heading}: {listed(names, MOST_NAMED_AGAINST_A_KEY)}."


def passing_with_a_flaw(result: StudyResult, show: Digits) -> tuple[list[Standing], list[Standing]]:
    """Of those who meet the criterion: who has slipped, and who else was once below it."""
    every = [standing for _, standing in result.standings]
    failing = {each.observer for each in every if each.criterion_met is False}
    others = [each for each in every if each.observer not in failing]
    once_below = {
        each.observer
        for series in result.series
        for session in series.sessions
        for each in session.comparisons
        if show.is_below_the_criterion(each.indices[series.primary_index])
    }
    slipped = [each for each in others if each.has_slipped]
    return slipped, [each for each in others if each.observer in once_below and not each.has_slipped]


def low_against_a_key(result: StudyResult, show: Digits) -> Iterator[str]:
    every, (slipped, once_below) = [own for _, own in result.standings], passing_with_a_flaw(result, show)
    recovered = [each for each in every if each.criterion_met is False and each.standing == "meets"]
    return in_groups({
        "Below it now": [each for each in every if each.standing in ("below", "slipping")],
        "Meeting it now, but not overall": recovered,
        "Down by 10 points or more": slipped,
        "Below it in a session": once_below,
    })  # fmt: skip


def never_compared(result: StudyResult) -> Iterator[str]:
    if names := [shorten(name, 24) for name in result.never_compared]:
        yield f"Never checked: {listed(names, MOST_NAMED_AGAINST_A_KEY)}."


def gaps_against_a_key(result: StudyResult) -> Iterator[str]:
    yield from in_groups({"Missed the latest check": [own for _, own in result.standings if own.missed_the_latest]})
    yield from never_compared(result)
    yield from filter(None, [gaps(result)])


def names_of(staff: Sequence[StaffMember]) -> str:
    return listed([shorten(each.name, 30) for each in staff], MOST_NAMED_IN_A_ROUND)


def low_in_a_round(staff: Sequence[StaffMember]) -> str:
    low = sum(each.standing in ("below", "slipping") for each in staff)
    checked = sum(bool(each.check_count) for each in staff)
    return f"{low:,} of the {checked:,} who were checked {'is' if low == 1 else 'are'} below it." if low else ""


def gaps_in_a_round(staff: Sequence[StaffMember]) -> str:
    overdue, unseen = sum(bool(each.overdue) for each in staff), [each for each in staff if not each.check_count]
    sentences = [f"{overdue:,} of {len(staff):,} {'is' if overdue == 1 else 'are'} overdue."] if overdue else []
    return " ".join([*sentences, *([f"Never checked: {names_of(unseen)}."] if unseen else [])])
