"""The charts and tables of a worksheet of Krippendorff's alpha."""

from ...methods.krippendorff.record import KrippendorffRecord
from ...methods.krippendorff.result import AlphaResult, pairable
from ...observations.model import Observations
from ...statement.digits import Digits
from ..categorical.pages import proportions, unit_listing
from ..tables import chance_terms, matrix, weighted_terms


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
