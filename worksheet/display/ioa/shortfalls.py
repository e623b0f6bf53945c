"""Whatever falls short of the criterion, by name, so that "Criterion met" never hides it."""

from collections.abc import Iterator

from ...common.text import counted, listed, shorten
from ...methods.ioa.result import Series, StudyResult
from ..digits import Digits
from ..summary import ids_of, name_of

MOST_CHARACTERS = 520
"""What page 1 has room for. Each series' own section names the rest."""


def _unobserved(series: Series) -> list[str]:
    phases = [
        name_of(phase.name) for phase in series.phases if not phase.session_count and phase.sessions_conducted != 0
    ]
    stretches = [
        f"{name_of(each.name)} from session {each.first_session}"
        for each in series.stretches
        if not each.session_count and name_of(each.name) not in phases
    ]
    return [*phases, *stretches]


def shortfalls_of(series: Series, show: Digits, *, with_the_mean: bool = True) -> Iterator[str]:
    """Each can follow the series' name and a colon."""
    if with_the_mean and series.sessions and series.overall.mean is None:
        yield "the index is undefined"
    elif with_the_mean and show.is_below_the_criterion(series.overall.mean):
        yield f"the {'mean' if len(series.sessions) > 1 else 'agreement'} is {show.percent(series.overall.mean)}"
    below = []
    if len(series.phases) > 1 and series.phases_below_criterion:
        below.append(listed(list(map(name_of, series.phases_below_criterion)), 3))
    if len(series.sessions) > 1 and series.sessions_below_criterion:
        below.append(ids_of("session", series.sessions_below_criterion, 5))
    if below:
        yield f"agreement is too low in {', and in '.join(below)}"
    yield from shortfalls_in_coverage(series)


def shortfalls_in_coverage(series: Series) -> Iterator[str]:
    if not series.sessions:
        yield "no session had a second observer"
        return
    unobserved = _unobserved(series)
    if too_few := [name for name in map(name_of, series.phases_below_coverage) if name not in unobserved]:
        yield "too few sessions had a second observer" + (f" in {listed(too_few, 3)}" if series.phases else "")
    if unobserved:
        yield f"no session of {listed(unobserved, 3, 'or')} had a second observer"


def shortfall(result: StudyResult, show: Digits) -> str:
    """In sentences, those series first that fail the criterion. Empty where nothing falls short."""
    ordered = sorted(result.lowest_first, key=lambda series: series.criterion_met is True)
    found = [(series, "; ".join(shortfalls_of(series, show))) for series in ordered]
    found = [(series, words) for series, words in found if words]
    if len(result.series) == 1:
        # The comparison before it has already given the mean.
        words = "; ".join(shortfalls_of(result.series[0], show, with_the_mean=False))
        return f"{words[0].upper()}{words[1:]}." if words else ""
    sentences = [f"{shorten(series.name)}: {words}." for series, words in found]
    while len(sentences) > 1 and len(" ".join(sentences)) > MOST_CHARACTERS:
        sentences.pop()
    if more := len(found) - len(sentences):
        sentences.append(
            f"Something falls short in {counted(more, 'more series', 'more series')} too, as marked in the table."
        )
    return " ".join(sentences)
