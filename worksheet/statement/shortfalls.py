"""Whatever falls short, by name, so that a criterion that is met never hides it."""

from collections.abc import Callable, Iterator

from ..common.text import counted, listed, shorten
from ..methods.ioa.result import Phase, Series, Stretch, StudyResult
from .digits import Digits
from .words import LOW, MET, ids_of, name_of

MOST_CHARACTERS = 380
"""What page 1 has room for. Each behavior's own section has the rest."""


def ordinal(stretch: Stretch) -> str:
    number = stretch.number
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def unobserved_phases(series: Series) -> list[str]:
    phases = [each.name for each in series.phases if not each.session_count and each.sessions_conducted != 0]
    stretches = [each for each in series.stretches if not each.session_count and each.name not in phases]
    return [*map(name_of, phases), *(f"the {ordinal(each)} {name_of(each.name)}" for each in stretches)]


def low_in(
    series: Series,
    show: Digits,
    *,
    with_the_mean: bool = True,
    undefined: str = "there was nothing to compare",
    below: str = "below it",
) -> Iterator[str]:
    """Each can follow the behavior's name and a colon."""
    if with_the_mean and series.sessions and series.overall.mean is None:
        yield undefined
    elif with_the_mean and show.is_below_the_criterion(series.overall.mean):
        yield f"the {'mean' if len(series.sessions) > 1 else 'agreement'} is {show.percent(series.overall.mean)}"
    where = []
    if len(series.phases) > 1 and series.phases_below_criterion:
        where.append(listed(list(map(name_of, series.phases_below_criterion)), 3))
    if len(series.sessions) > 1 and series.sessions_below_criterion:
        where.append(ids_of("session", series.sessions_below_criterion, 5))
    if where:
        yield f"agreement is {below} in {', and in '.join(where)}"


def standing_of(series: Series, show: Digits) -> str:
    words = {True: f"{MET} Met", False: f"{LOW} Not met", None: "–"}[series.agreement_met]
    return words + ("*" if series.agreement_met and any(low_in(series, show)) else "")


def _checked(phase: Phase) -> str:
    return f"only {phase.session_count:,} of {counted(phase.sessions_conducted or 0, 'session')}"


def gaps_in(series: Series) -> Iterator[str]:
    if not series.sessions:
        yield "no session had a second observer"
        return
    unobserved = unobserved_phases(series)
    if series.phases_below_coverage and not series.phases:
        yield _checked(series.overall)
    for phase in series.phases:
        if phase.name in series.phases_below_coverage and name_of(phase.name) not in unobserved:
            yield f"{_checked(phase)} in {name_of(phase.name)}"
    if unobserved:
        yield f"none in {listed(unobserved, 3, 'or')}"


def _as_a_sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}." if words else ""


def in_a_row(names: list[str], most: int) -> str:
    """A name such as "P1, Aggression" has a comma of its own."""
    if any("," in name for name in names):
        return "; ".join(names[:most]) + (" and more" if len(names) > most else "")
    return listed(names, most)


def _by_behavior(study: list[Series], words_for: Callable[[Series], Iterator[str]]) -> str:
    """Behaviors with the same finding share a sentence."""
    found: dict[str, list[str]] = {}
    for series in study:
        if words := "; ".join(words_for(series)):
            found.setdefault(words, []).append(shorten(series.name))
    sentences = [f"{in_a_row(names, 4)}: {words}." for words, names in found.items()]
    kept = list(sentences)
    while len(kept) > 1 and len(" ".join(kept)) > MOST_CHARACTERS:
        kept.pop()
    return " ".join(kept) + (" The table marks the others." if kept != sentences else "")


def shortfall(result: StudyResult, show: Digits) -> str:
    """In agreement, with the behaviors first that fail the criterion. Empty where nothing falls short."""
    if len(result.series) == 1:  # the comparison before it has already given the mean
        return _as_a_sentence("; ".join(low_in(result.series[0], show, with_the_mean=False)))
    ordered = sorted(result.lowest_first, key=lambda series: series.agreement_met is True)
    return _by_behavior(ordered, lambda series: low_in(series, show))


def gaps(result: StudyResult) -> str:
    """In coverage."""
    if len(result.series) == 1:
        return _as_a_sentence("; ".join(gaps_in(result.series[0])))
    return _by_behavior(result.series, gaps_in)
