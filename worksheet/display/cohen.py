"""Cohen's kappa in words, tables and charts."""

from ..common.text import counted
from ..methods.cohen.record import CohenRecord
from ..methods.cohen.result import CohenResult
from ..observations.model import Observations
from ..statement.digits import Digits
from .categorical.findings import (
    category_table,
    commonest_in_words,
    disagreement_findings,
    kappa_explanation,
    kappa_figures,
    label_notes,
)
from .categorical.pages import proportions, unit_listing
from .summary import Summary
from .tables import chance_terms, matrix, weighted_terms


def summarize(result: CohenResult, show: Digits) -> Summary:
    if result.weights == "none":
        method, observed = CohenRecord.NAME, "Observed agreement"
        cause_of_chance = f"{commonest_in_words(result.categories, show)}, so"
    else:
        method, observed = f"Weighted kappa ({result.weights})", "Observed agreement, weighted"
        cause_of_chance = "With credit for near misses,"
    figures = kappa_figures(result, show, method, observed)
    return Summary(
        method=method,
        size=f"{counted(result.unit_count, 'unit')}, 2 observers",
        figures=figures,
        observed_agreement=figures[0],
        findings=disagreement_findings(result, show),
        explanation=kappa_explanation(result, show, cause_of_chance),
        tables=[category_table(result.categories, show)],
        notes=label_notes(result),
    )


def page_parts(record: CohenRecord, observations: Observations, result: CohenResult, show: Digits) -> dict[str, object]:
    first, second = result.observers
    return {
        "proportions": proportions(result.categories, show),
        "units": unit_listing(observations, record.count_table(observations, observations.included), record.labels),
        "cross_table": matrix("Rating", record.labels, result.cross_table, totals=True),
        "weight_table": matrix("Weight", record.labels, result.weight_table, totals=False),
        "observed_terms": weighted_terms(result.weight_table, result.cross_table, result.weighted_count),
        "expected_terms": chance_terms(result.weight_table, first.totals, second.totals, result.weighted_products),
    }
