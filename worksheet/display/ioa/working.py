"""The primary index with the numbers in, as a person would work it with a calculator."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ...agreement.indices import Index, Pairs, Records
from ...common.rounding import percent, plain
from ...methods.ioa.result import Comparison, Series
from ...methods.ioa.study import SeriesRecords
from ...statement.digits import Digits

MOST_TERMS = 16


def short_percent(value: Fraction) -> str:
    return percent(value).replace(".0%", "%")


def each_ratio(index: Index, pairs: Pairs) -> list[Fraction | None]:
    """The terms of a mean index. None for a pair that it leaves out."""
    return [index.quotient(Records([pair])).value for pair in pairs]


def mean_written_out(figures: Sequence[Fraction | None]) -> str:
    """Equal figures share a term, and too many terms are given as their sum."""
    defined = [figure for figure in figures if figure is not None]
    times = Counter(map(short_percent, sorted(defined, reverse=True)))
    if not 0 < len(times) <= MOST_TERMS:
        return f"{short_percent(sum(defined, Fraction(0)))} in all ÷ {len(defined):,}"
    terms = " + ".join(text if count == 1 else f"{count:,} × {text}" for text, count in times.items())
    return f"({terms}) ÷ {len(defined):,}"


def quotient_text(index: Index, comparison: Comparison) -> str:
    top, bottom = comparison.quotients[index.name]
    return f"{short_percent(top) if index.form == 'mean' else plain(top)} ÷ {plain(bottom)}"


def working_lines(series: Series, records: SeriesRecords, show: Digits) -> Iterator[str]:
    """A session's own are written out where it is the only one. Otherwise the table of sessions has them."""
    index, result = series.index, show.percent(series.overall.mean)
    if len(series.sessions) > 1:
        figures = [session.indices[index.name] for session in series.sessions]
        yield f"Mean of the sessions: {mean_written_out(figures)} = {result}"
        return
    comparisons = series.sessions[0].comparisons
    session = next(each for each in records.sessions if each.id == series.sessions[0].id)
    for each in comparisons if len(comparisons) <= MOST_TERMS else ():
        numbers = quotient_text(index, each)
        if index.form == "mean":
            numbers = mean_written_out(each_ratio(index, session.paired(each.primary_observer, each.observer)))
        whose = f"{each.observer}: " if len(comparisons) > 1 else ""
        yield f"{whose}{numbers} = {show.percent(each.indices[index.name])}"
    if len(comparisons) > 1:
        yield f"Mean: {mean_written_out([each.indices[index.name] for each in comparisons])} = {result}"
