"""Each observer's own result, so that agreeing on how well a thing was done is not read as doing it well."""

from fractions import Fraction

from ...common.rounding import decimal, percent
from ...common.text import counted, shorten
from ...methods.ioa.result import Series, StudyResult
from ...statement.words import name_of


def level_name(series: Series) -> str:
    if series.how.own_result == "first code":
        return f"{series.noun}s coded {name_of(series.first_code or '')}"
    return "intervals scored" if series.how.is_a_share else series.how.measure


def level_text(series: Series, level: Fraction | None) -> str:
    if level is None:
        return "–"
    return percent(level) if series.how.is_a_share else decimal(level, int(level.denominator > 1), [0])


def has_levels(series: Series) -> bool:
    return series.primary_level is not None or series.second_level is not None


def observer_names(result: StudyResult, series: Series) -> list[str]:
    """For the two sides of the comparisons."""
    role = "Supervisor" if result.round else "Second observer"
    second = series.observers[0].name if len(series.observers) == 1 else role
    return ["staff" if result.round else shorten(result.primary_observer, 30), shorten(second, 30)]


def own_results(result: StudyResult, series: Series) -> str:
    if not has_levels(series):
        return ""
    name, (first, second) = level_name(series), observer_names(result, series)
    several = ", on average in a compared session" if len(series.sessions) > 1 else ""
    others = second if len(series.observers) == 1 else "the supervisors" if result.round else "the second observers"
    return (
        f"{name[0].upper()}{name[1:]}{several}: {level_text(series, series.primary_level)} by {first}, and "
        f"{level_text(series, series.second_level)} by {others}."
    )


def no_opportunity(series: Series) -> str:
    comparisons = [each for session in series.sessions for each in session.comparisons]
    both, one = sum(each.no_opportunity for each in comparisons), sum(each.one_sided for each in comparisons)
    counts = [f"{counted(both, series.noun)} by both observers (left out)"] if both else []
    if one:
        counts.append(f"{counted(one, series.noun)} by only one observer (counted as disagreement)")
    return f"Marked as no opportunity: {', and '.join(counts)}." if counts else ""
