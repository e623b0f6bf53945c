"""The charts and tables of a worksheet of Cohen's kappa."""

from ...methods.cohen.record import CohenRecord
from ...methods.cohen.result import CohenResult
from ...observations.model import Observations
from ...statement.digits import Digits
from ..categorical.pages import proportions, unit_listing
from ..tables import chance_terms, matrix, weighted_terms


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
