"""Krippendorff's alpha in words, tables and charts."""

from fractions import Fraction

from ..common.text import counted
from ..methods.krippendorff.record import KrippendorffRecord
from ..methods.krippendorff.result import AlphaResult, pairable
from ..observations.model import Observations
from ..statement.digits import Digits, ten
from ..statement.words import ids_of
from .categorical.findings import category_table, commonest_in_words, disagreement_findings
from .categorical.pages import proportions, unit_listing
from .summary import Figure, Summary
from .tables import chance_terms, matrix, weighted_terms

# Where one category holds this much and alpha is below this, page 1 explains that the two go together.
DOMINANT_SHARE = Fraction(7, 10)
LOW_ALPHA = Fraction(7, 10)


def _explanation(result: AlphaResult, show: Digits) -> str:
    holds = commonest_in_words(result.categories, show)
    if result.coefficient < 0:
        return f"Alpha is negative because a unit's ratings differ more than ratings paired at random. {holds}."
    if max(each.proportion for each in result.categories) >= DOMINANT_SHARE and result.coefficient < LOW_ALPHA:
        return f"{holds}, so little disagreement is expected by chance, and each one that occurs lowers alpha a lot."
    if any(distance not in (0, 1) for row in result.distances for distance in row):
        return "Disagreement is in squared distances along the scale. Alpha is 1 less observed ÷ expected."
    return ""


def summarize(result: AlphaResult, show: Digits) -> Summary:
    figures = {
        "Observed disagreement": result.observed_disagreement,
        "Expected by chance": result.expected_disagreement,
        KrippendorffRecord.NAME: result.coefficient,
    }
    findings = disagreement_findings(result, show, result.observers, result.observer_pairs)
    if result.unpairable_units:
        names = ids_of("unit", [unit.id for unit in result.unpairable_units], 5)
        findings.append(f"Not counted, for having fewer than two ratings: {names}.")
    return Summary(
        method=KrippendorffRecord.NAME,
        size=f"{counted(result.unit_count, 'unit')}, {counted(result.rating_count, 'rating')}",
        figures=[Figure(name, show.coefficient(value), ten(value)) for name, value in figures.items()],
        findings=findings,
        explanation=_explanation(result, show),
        tables=[category_table(result.categories, show)],
    )


def page_parts(
    record: KrippendorffRecord, observations: Observations, result: AlphaResult, show: Digits
) -> dict[str, object]:
    rows = pairable(record.count_table(observations, observations.included))
    totals = [category.total for category in result.categories]
    return {
        "proportions": proportions(result.categories, show),
        "units": unit_listing(observations, rows, record.labels),
        "coincidences": matrix("Category", record.labels, result.coincidences, totals=True),
        "distances": matrix("Distance δ", record.labels, result.distances, totals=False),
        "observed_terms": weighted_terms(result.distances, result.coincidences, result.observed_sum),
        "expected_terms": chance_terms(result.distances, totals, totals, result.expected_sum),
    }
