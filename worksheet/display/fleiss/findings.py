"""The summary of Fleiss' kappa."""

from ...common.rounding import UNDEFINED, probability
from ...common.text import counted
from ...methods.fleiss.record import FleissRecord
from ...methods.fleiss.result import FleissResult, NullTest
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


def _category_table(result: FleissResult, show: Digits) -> list[list[str]]:
    head, *rows = category_table(result.categories, show)
    head.append("Kappa")
    for row, category in zip(rows, result.categories, strict=True):
        row.append(show.coefficient(category.kappa))
    if result.null_test:
        head += ["z", "p"]
        for row, test in zip(rows, result.null_test.categories, strict=True):
            row += [UNDEFINED, UNDEFINED] if test.p is None else [f"{test.z:.3f}", probability(test.p)]
    return [head, *rows]


def _test_notes(test: NullTest | None) -> list[str]:
    if test is None:
        return []
    p = probability(test.p)
    relation = p if p.startswith("<") else f"= {p}"
    return [f"Test against chance: standard error {test.standard_error:.6f}, z = {test.z:.3f}, p {relation}"]


def summarize(result: FleissResult, show: Digits) -> Summary:
    figures = kappa_figures(result, show, FleissRecord.NAME)
    return Summary(
        method=FleissRecord.NAME,
        size=f"{counted(result.unit_count, 'unit')}, {result.ratings_per_unit} ratings each",
        figures=figures,
        observed_agreement=figures[0],
        findings=disagreement_findings(result, show, result.observers, result.observer_pairs),
        explanation=kappa_explanation(result, show, f"{commonest_in_words(result.categories, show)}, so"),
        tables=[_category_table(result, show)],
        notes=[*_test_notes(result.null_test), *label_notes(result)],
    )
