"""Cohen's kappa in words, tables and charts."""

from ..methods.cohen.record import CohenRecord
from ..methods.cohen.result import CohenResult
from ..observations.model import Observations
from ..statement.digits import Digits
from .categorical.findings import disagreement_findings, kappa_summary
from .categorical.pages import proportions, unit_listing
from .summary import Summary
from .tables import chance_terms, matrix, weighted_terms


def summarize(result: CohenResult, show: Digits) -> Summary:
    method = CohenRecord.NAME if result.weights == "none" else f"Weighted kappa ({result.weights})"
    return kappa_summary(result, show, method, "2 observers", disagreement_findings(result, show))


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
