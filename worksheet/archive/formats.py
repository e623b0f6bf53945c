"""For each stored format: what its pages must show. Reports in users' files depend on this, so it never changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..common.rounding import decimal, percent
from ..common.wording import KeyPath
from ..record.base import Record


@dataclass(frozen=True)
class Sought:
    """Each value with its name in words."""

    headline: str
    on_page_one: dict[str, str]
    anywhere: dict[str, str]
    verdict: str
    """Empty where the record has no criterion."""


_VERDICTS = {True: "Criterion met", False: "Criterion not met", None: "Criterion cannot be applied"}
_KAPPA_PARTS = {
    "observed agreement": "observed_agreement",
    "expected agreement": "expected_agreement",
    "kappa": "coefficient",
}
_PAGE_ONE = {
    "fleiss": _KAPPA_PARTS,
    "cohen": _KAPPA_PARTS,
    "krippendorff": {
        "observed disagreement": "observed_disagreement",
        "expected disagreement": "expected_disagreement",
        "alpha": "coefficient",
    },
}
_RECORD_TEXTS = (
    "title", "case_code", "analyst", "verifier", "observable_construct", "operational_definition", "unit_of_analysis",
    "categories", "codes", "coding_rule_version", "rater_pool", "independence_procedure", "sampling_period",
    "inclusion_rule", "exclusion_rule", "exclusions", "data_version", "source_records", "scenarios", "criterion",
    "decision_consequence", "further_analysis",
)  # fmt: skip
_NOT_PRINTED_AS_TYPED = ("file", "measure", "requests")


def _later_figures(method: str, result: Any) -> dict[str, Fraction | None]:
    figures = {}
    if method == "fleiss":
        for category in result.categories:
            figures[f"the proportion of {category.label}"] = category.proportion
            figures[f"the kappa of {category.label}"] = category.kappa
        figures |= {f"the scenario {each.name}": each.coefficient for each in result.sensitivity.scenarios}
        figures["the even shares view"] = result.sensitivity.even_shares.coefficient
        figures["the most concentrated view"] = result.sensitivity.most_concentrated.coefficient
    elif method == "cohen":
        figures |= {f"kappa with weights {each.weights}": each.coefficient for each in result.sensitivity.weightings}
        figures["Scott's pi"] = result.sensitivity.scott_pi.coefficient
    elif method == "ioa" and not (result.primary_index == "total_count" and result.unit_count == len(result.sessions)):
        figures |= {f"{index.replace('_', ' ')} agreement": mean for index, mean in result.indices.items()}
    return figures


def sought_in_format_1(record: Record, result: Any) -> Sought:
    landmarks = [Fraction(0), Fraction(1)]
    if record.criterion:
        landmarks.append(record.criterion.threshold)
    if getattr(result, "label", None):
        landmarks += [Fraction(fifths, 5) for fifths in range(1, 5)]
    if record.method == "ioa":
        main = {"the primary index": result.indices[result.primary_index]}
        headline = percent(main["the primary index"], 1, landmarks)
    else:
        main = {name: getattr(result, key) for name, key in _PAGE_ONE[record.method].items()}
        headline = decimal(result.coefficient, 3, landmarks)
    return Sought(
        headline,
        {name: decimal(value, 10) for name, value in main.items()},
        {name: decimal(value, 10) for name, value in _later_figures(record.method, result).items()},
        _VERDICTS[result.criterion_met] if record.criterion else "",
    )


def printed_texts(record: Record) -> Iterator[tuple[KeyPath, str]]:
    """What the user typed and the pages print."""

    def texts(value: Any, key: KeyPath) -> Iterator[tuple[KeyPath, str]]:
        if isinstance(value, str):
            yield key, value
            return
        for step, each in value.items() if isinstance(value, dict) else enumerate(value):
            if step not in _NOT_PRINTED_AS_TYPED:
                yield from texts(each, (*key, step))

    typed = record.as_typed()
    return texts({key: typed[key] for key in _RECORD_TEXTS if key in typed}, ())
