"""The summary of Cohen's kappa."""

from ...common.text import counted
from ...methods.cohen.record import CohenRecord
from ...methods.cohen.result import CohenResult
from ...statement.digits import Digits
from ..categorical.findings import (
    category_table,
    commonest_in_words,
    disagreement_findings,
    kappa_explanation,
    kappa_figures,
    label_notes,
)
from ..summary import Summary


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
