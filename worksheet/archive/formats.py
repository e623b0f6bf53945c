"""For each stored format: what its pages must show. Reports in users' files depend on this, so it never changes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from ..common.rounding import decimal, percent, plain
from ..common.wording import KeyPath
from ..record.base import Record


@dataclass(frozen=True)
class Format:
    releases: tuple[str, ...]
    """Those that wrote it."""
    attachments: tuple[str, ...]
    """Besides any scenarios and the seal."""
    sought: Callable[[Record, Any], "Sought"]


class Tile(NamedTuple):
    """One of the large figures on page 1."""

    name: str
    """Words, in lower case, of the name that stands above it."""
    figure: str


@dataclass(frozen=True)
class Sought:
    tiles: list[Tile]
    anywhere: dict[str, str]
    """Each figure with its name in words."""
    verdict: str
    """Empty where the record has no criterion."""
    comparison: str
    """What follows the verdict, as a pattern."""
    other_verdicts: tuple[str, ...]
    """Words that the pages may not have, unless they are the user's own."""


WRITTEN_FILE = "record-as-written.txt"
FOOTER_TOP = 42
"""In points from the bottom of a page. Below it stands only the running footer."""
SIGNERS = ("Analyst", "Verifier")
BOX_LABEL = "Signature and date"
LONGEST_NAME_IN_A_BOX = 44
LARGEST_BOX = (280, 125)
_VERDICTS = {True: "Criterion met", False: "Criterion not met", None: "Criterion cannot be applied"}
_KAPPA_PARTS = {
    "observed agreement": "observed_agreement",
    "expected by chance": "expected_agreement",
    "kappa": "coefficient",
}
_PAGE_ONE = {
    "fleiss": _KAPPA_PARTS,
    "cohen": _KAPPA_PARTS,
    "krippendorff": {
        "observed disagreement": "observed_disagreement",
        "expected by chance": "expected_disagreement",
        "alpha": "coefficient",
    },
}
_RECORD_TEXTS = (
    "title", "case_code", "analyst", "verifier", "observable_construct", "operational_definition", "unit_of_analysis",
    "categories", "codes", "coding_rule_version", "rater_pool", "independence_procedure", "sampling_period",
    "inclusion_rule", "exclusion_rule", "exclusions", "data_version", "source_records", "scenarios", "criterion",
    "decision_consequence", "further_analysis", "behaviors", "primary_observer", "answer_key", "not_applicable",
    "supervisors", "only_participant",
)  # fmt: skip
_NOT_PRINTED_AS_TYPED = ("file", "holds", "measure", "requests", "graphs_first_code")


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


def _landmarks(record: Record) -> list[Fraction]:
    return [Fraction(0), Fraction(1), *([record.criterion.threshold] if record.criterion else [])]


def _page_one(record: Record, result: Any) -> dict[str, tuple[str, Fraction | None]]:
    """By the words above it: each large figure, as it is printed and exactly."""
    landmarks = _landmarks(record)
    bands = [Fraction(fifths, 5) for fifths in range(1, 5)] if getattr(result, "label", None) else []
    if record.method == "ioa":
        mean = result.indices[result.primary_index]
        return {"ioa": (percent(mean, 1, landmarks), mean)}
    figures = {}
    for name, key in _PAGE_ONE[record.method].items():
        value = getattr(result, key)
        large = percent(value, 1, landmarks) if key.endswith("_agreement") else decimal(value, 3, landmarks + bands)
        figures[name] = (large, value)
    return figures


def _other_verdicts(met: bool | None) -> tuple[str, ...]:
    in_methods = {True: ") was met", False: ") was not met"}
    return tuple(words for phrases in (_VERDICTS, in_methods) for outcome, words in phrases.items() if outcome != met)


def _sought_in_format_1(record: Record, result: Any) -> Sought:
    leading, verdict, comparison = _page_one(record, result), "", ""
    tiles = [Tile(name, large) for name, (large, _) in leading.items()]
    if criterion := record.criterion:
        is_share = criterion.measure == "observed_agreement"
        needed = f"{plain(criterion.threshold * 100)}%" if is_share else plain(criterion.threshold)
        words = f" is {tiles[0 if is_share else -1].figure}; the record asks for at least {needed}."
        verdict, comparison = _VERDICTS[result.criterion_met], rf"\. \D{{1,80}}{re.escape(words)}"
    exact = {name: value for name, (_, value) in reversed(leading.items())} | _later_figures(record.method, result)
    anywhere = {name: decimal(value, 10) for name, value in exact.items()}
    return Sought(tiles, anywhere, verdict, comparison, _other_verdicts(result.criterion_met))


def _sought_in_format_2(record: Record, result: Any) -> Sought:
    """Percentage agreement has a figure for each series, or for each observer against a key. Page 1 has the lowest."""
    if record.method != "ioa":
        return _sought_in_format_1(record, result)
    means = {name: percent(mean, 1, _landmarks(record)) for name, mean in result.main_figures().items()}
    verdict = _VERDICTS[result.criterion_met] if record.criterion else ""
    name = "accuracy" if result.has_a_key else "ioa"
    return Sought([Tile(name, [*means.values()][-1])], means, verdict, "", _other_verdicts(result.criterion_met))


def _sought_in_format_3(record: Record, result: Any) -> Sought:
    """The verdict says what it judges, and leaves coverage to a finding of its own."""
    sought, met = _sought_in_format_2(record, result), result.meets_on_agreement
    judged = "Accuracy" if getattr(result, "has_a_key", False) else "Agreement"
    verdicts = {outcome: f"{judged} {words.lower()}" for outcome, words in _VERDICTS.items()}
    return replace(
        sought,
        verdict=verdicts[met] if record.criterion else "",
        comparison=sought.comparison.replace(re.escape("the record asks for"), re.escape("the criterion is")),
        other_verdicts=(*_other_verdicts(met), *(words for outcome, words in verdicts.items() if outcome != met)),
    )


FORMATS = {
    1: Format(("1.0.0",), ("record.yaml", "data.csv", WRITTEN_FILE, "result.json"), _sought_in_format_1),
    2: Format(("1.1.0", "1.2.0"), ("record.yaml", "data.csv", "result.json"), _sought_in_format_2),
    3: Format(("1.3.0",), ("record.yaml", "data.csv", "result.json"), _sought_in_format_3),
}
CURRENT_FORMAT = max(FORMATS)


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
