"""The summary of accuracy against a key: who needs retraining, and in what."""

from collections.abc import Iterator, Sequence

from ...common.rounding import plain
from ...common.text import counted, listed, shorten
from ...methods.ioa.key.calendar import earliest_first
from ...methods.ioa.key.result import Errors, Standing
from ...methods.ioa.result import Series, StudyResult
from ..digits import Digits
from ..ioa.findings import explanation
from ..ioa.shortfalls import gaps
from ..summary import Figure, Summary, ids_of, name_of
from ..tables import SMALL_FONT, Rows

NAME = "Accuracy against an answer key"
MOST_CHECKS_ACROSS = 6
MOST_NAMED = 6
MOST_CONFUSIONS = 3
Line = tuple[Series, Standing]


def each_at_their_weakest(result: StudyResult) -> list[Line]:
    """A line for each observer, the most urgent first."""
    weakest: dict[str, Line] = {}
    for series, standing in sorted(result.standings, key=lambda line: line[1].urgency):
        weakest.setdefault(standing.observer, (series, standing))
    return list(weakest.values())


def checks_in(study: Sequence[Series]) -> list[str]:
    names = list(dict.fromkeys(name for each in study if each.accuracy for name in each.accuracy.checks))
    return earliest_first(names) or names


def standing_in_words(standing: Standing) -> str:
    notes = {
        "retrain": standing.criterion_met is False,
        "meets it": standing.criterion_met,
        "slipped": standing.has_slipped,
        "missed the latest": standing.missed_the_latest,
    }
    return "; ".join(words for words, holds in notes.items() if holds).capitalize() or "–"


def roster_table(lines: Sequence[Line], checks: Sequence[str], show: Digits, *, names_the_series: bool = False) -> Rows:
    names = ["Observer", *["Weakest in"] * names_the_series, "Standing"]
    headings = [f"Session {name}" if name.isdecimal() else shorten(name, 20) for name in checks]
    table = Rows([*names, *headings, "Mean"], [], text_columns=len(names), font=SMALL_FONT)
    for series, own in lines:
        if own.criterion_met is False:
            table.marked.add(len(table.body))
        figures = [
            "▼" * show.is_below_the_criterion(own.by_check[name]) + show.percent(own.by_check[name])
            if name in own.by_check
            else "–"
            for name in checks
        ]
        about = [shorten(own.observer, 30), *[shorten(series.name, 30)] * names_the_series, standing_in_words(own)]
        table.body.append([*about, *figures, "▼" * show.is_below_the_criterion(own.mean) + show.percent(own.mean)])
    return table


def latest_roster(result: StudyResult, lines: Sequence[Line], show: Digits) -> Rows:
    checks = checks_in(result.series)[-MOST_CHECKS_ACROSS:]
    return roster_table(lines, checks, show, names_the_series=len(result.series) > 1)


def errors_in_words(series: Series, errors: Errors) -> str:
    if series.how.has_codes:
        mixed = [
            f"{name_of(each.given)} for the key's {name_of(each.in_key)} ({counted(each.times, 'time')})"
            for each in errors.confusions[:MOST_CONFUSIONS]
        ]
        if others := sum(each.times for each in errors.confusions[MOST_CONFUSIONS:]):
            mixed.append(counted(others, "other wrong code"))
        return f"Gave {listed(mixed)}." if mixed else "No errors."
    if not (errors.missed or errors.added):
        return "No errors."
    noun = {"count": "responses", "occurrence": "scored intervals"}.get(series.recording, "seconds")
    return f"Missed {plain(errors.missed)} of the key's {plain(errors.in_key)} {noun}, and added {plain(errors.added)}."


def _names(standings: Sequence[Standing]) -> str:
    return listed([shorten(name, 30) for name in dict.fromkeys(each.observer for each in standings)], MOST_NAMED)


def _shortfalls(result: StudyResult, show: Digits) -> Iterator[str]:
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
    groups = {
        "To retrain": [each for each in every if each.criterion_met is False],
        "Slipped": [each for each in others if each.has_slipped],
        "Missed the latest check": [each for each in every if each.missed_the_latest],
        "Below it in a session": [each for each in others if each.observer in once_below and not each.has_slipped],
    }
    yield from (f"{heading}: {_names(group)}." for heading, group in groups.items() if group)
    if result.never_compared:
        yield f"Never checked: {listed([shorten(name, 24) for name in result.never_compared], MOST_NAMED)}."


def _headline(result: StudyResult, show: Digits) -> Figure:
    series, lowest = result.standings[0]
    whose = [shorten(lowest.observer, 24), *[shorten(series.name, 24)] * (len(result.series) > 1)]
    when = [name for name, figure in lowest.by_check.items() if figure == lowest.judged_by != lowest.mean]
    return Figure(
        "The lowest accuracy", show.percent(lowest.judged_by), ", ".join([*whose, *map(_check_name, when[-1:])])
    )


def _check_name(name: str) -> str:
    return f"session {name}" if name.isdecimal() else shorten(name, 20)


def _findings(result: StudyResult) -> Iterator[str]:
    if disputes := sum(len(series.accuracy.disputes) for series in result.series if series.accuracy):
        yield (
            f"Most observers differ from the key on {counted(disputes, 'item')}. Check the key and the definition "
            "there before you retrain anyone."
        )
    if shifted := list(dict.fromkeys(each.session for each in result.clock_shifts)):
        yield f"An observer's clock seems to differ from the key's in {ids_of('session', shifted, 4)}."


def summarize_accuracy(result: StudyResult, show: Digits) -> Summary:
    lines, is_one = each_at_their_weakest(result), len(result.series) == 1
    roster = latest_roster(result, lines, show)
    sessions = {(series.participant, session.id) for series in result.series for session in series.sessions}
    figures, shortfall = [_headline(result, show)], " ".join(_shortfalls(result, show))
    nouns = {series.noun for series in result.series}
    return Summary(
        NAME,
        f"{counted(len(lines), 'observer')}, {counted(len(sessions), 'session')}",
        figures,
        figures[-1],
        [*filter(None, [shortfall if show.criterion is None else ""]), *_findings(result)],
        explanation(result.series[0], show) if is_one else "",
        [[roster.head, *roster.body]],
        [
            f"{shorten(own.observer, 30)}, in {_check_name(own.latest)}: {errors_in_words(series, own.latest_errors)}"
            for series, own in lines
            if own.criterion_met is False
        ],
        noun=nouns.pop() if len(nouns) == 1 else "score",
        observers=f"Scored against {shorten(result.primary_observer, 40)}, the answer key",
        shortfall=shortfall,
        gaps=gaps(result),
        judged="accuracy",
    )
