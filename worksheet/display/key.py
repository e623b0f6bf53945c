"""Accuracy against an answer key, in words and tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..common.rounding import plain
from ..common.text import counted, listed, shorten
from ..methods.ioa.key.result import Errors, Standing
from ..methods.ioa.result import Series, StudyResult
from ..statement.digits import Digits
from ..statement.roster import line_against_a_key, line_with_no_check
from ..statement.staff import each_at_their_weakest, whose_is_lowest
from ..statement.words import FEW, ids_of, name_of
from .ioa.findings import explanation, session_count, shared_noun
from .roster import ABOUT_STANDINGS, Roster
from .summary import Figure, Summary
from .tables import SMALL_FONT, Rows

MOST_CONFUSIONS = 3
MOST_CHECKS_ACROSS = 6
MOST_DISPUTES = 30


def remarks_on(series: Series, own: Standing, show: Digits) -> str:
    sentences = [errors_in_words(series, own.latest_errors)] if own.standing in ("below", "slipping") else []
    if own.standing == "meets" and own.criterion_met is False:
        still = "the mean is still below" if show.is_below_the_criterion(own.mean) else "an earlier figure was below"
        sentences.append(f"Meets it now; {still}.")
    elif own.has_slipped and own.standing not in ("below", "slipping"):
        sentences.append("The latest is 10 points or more under the earlier checks.")
    every = (each for session in series.sessions for each in session.comparisons if each.observer == own.observer)
    if blank := sum(each.unpaired for each in every):
        sentences.append(f"Left {counted(blank, series.noun)} blank, not counted.")
    return " ".join(sentences)


def roster_of(result: StudyResult, show: Digits) -> Roster:
    lines = []
    for series, own in each_at_their_weakest(result):
        remarks = remarks_on(series, own, show)
        if remarks and len(result.series) > 1:
            remarks = f"{shorten(series.name, 30)}: {remarks}"
        lines.append(line_against_a_key(own, remarks))
    lines += map(line_with_no_check, result.never_compared)
    lines.sort(key=lambda each: (not each.is_low, not (each.due or each.remarks)))
    accuracy, is_judged = result.series[0].accuracy, show.criterion is not None
    goes_by_the_mean = accuracy and not accuracy.judges_the_latest
    legend = {
        ABOUT_STANDINGS: is_judged,
        f"{FEW} marks someone who did not take the latest check.": any(each.due for each in lines),
        "The data name no months or phases, so the standing goes by the mean.": is_judged and goes_by_the_mean,
        "Each line is of that person's weakest behavior.": len(result.series) > 1,
    }
    return Roster(lines, show, " ".join(words for words, applies in legend.items() if applies))


def by_check_table(lines: Sequence[Standing], checks: Sequence[str], show: Digits) -> Rows:
    headings = [f"Session {name}" if name.isdecimal() else shorten(name, 20) for name in checks]
    body = []
    for own in lines:
        figures = [show.marked(own.by_check[name]) if name in own.by_check else "–" for name in checks]
        body.append([shorten(own.observer, 30), *figures, show.marked(own.mean)])
    return Rows(["Name", *headings, "Mean"], body, font=SMALL_FONT)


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


def _findings(result: StudyResult) -> Iterator[str]:
    if disputes := sum(len(series.accuracy.disputes) for series in result.series if series.accuracy):
        yield (
            f"Most observers differ from the key on {counted(disputes, 'item')}. Check the key and the definition "
            "there before you retrain anyone."
        )
    if shifted := list(dict.fromkeys(each.session for each in result.clock_shifts)):
        yield f"An observer's clock seems to differ from the key's in {ids_of('session', shifted, 4)}."


def summarize_accuracy(result: StudyResult, show: Digits) -> Summary:
    roster, (_, lowest) = roster_of(result, show), result.standings[0]
    return Summary(
        "Accuracy against an answer key",
        f"{counted(len(each_at_their_weakest(result)), 'observer')}, {counted(session_count(result), 'session')}",
        [Figure("The lowest accuracy", show.percent(lowest.judged_by), whose_is_lowest(result))],
        list(_findings(result)),
        explanation=explanation(result.series[0], show) if len(result.series) == 1 else "",
        tables=[roster.rows],
        notes=roster.remarks,
        noun=shared_noun(result),
        observers=f"Scored against {shorten(result.primary_observer, 40)}, the answer key",
    )


@dataclass
class KeyPages:
    by_check: list[Rows]
    errors: list[tuple[str, str, str]]
    """An observer, with their errors in their latest check and in all."""
    disputes: Rows
    more_disputes: int


def key_pages(series: Series, show: Digits) -> KeyPages | None:
    if series.accuracy is None:
        return None
    checks = series.accuracy.checks
    slices = [checks[start : start + MOST_CHECKS_ACROSS] for start in range(0, len(checks), MOST_CHECKS_ACROSS)]
    disputes = []
    for each in series.accuracy.disputes[:MOST_DISPUTES]:
        values = [shorten(each.in_key, 30), shorten(each.commonest, 30)]
        disputes.append([each.session, each.unit, *values, f"{each.differing} of {each.observers}"])
    head = ["Session", series.noun.capitalize(), "The key has", "Most who differ gave", "Observers who differ"]
    return KeyPages(
        [by_check_table(series.roster, own, show) for own in slices],
        [
            (own.observer, errors_in_words(series, own.latest_errors), errors_in_words(series, own.errors))
            for own in series.roster
        ],
        Rows(head, disputes, text_columns=4, font=SMALL_FONT),
        len(series.accuracy.disputes) - len(disputes),
    )
