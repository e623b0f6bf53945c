"""For each stored format: what its pages must show. Reports in users' files depend on this, so it never changes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ..common.wording import KeyPath
from ..record.base import Record
from ..statement import format_1, format_2, format_3
from ..statement.claims import Statement
from ..statement.digits import Digits


@dataclass(frozen=True)
class Format:
    since: str
    """The release that first wrote it."""
    attachments: tuple[str, ...]
    """Besides any scenarios and the seal."""
    statement_of: Callable[[Any, Any, Digits], Statement]


WRITTEN_FILE = "record-as-written.txt"
FOOTER_TOP = 42
"""In points from the bottom of a page. Below it stands only the running footer."""
SIGNERS = ("Analyst", "Verifier")
BOX_LABEL = "Signature and date"
LONGEST_NAME_IN_A_BOX = 44
LARGEST_BOX = (280, 125)
_RECORD_TEXTS = (
    "title", "case_code", "analyst", "verifier", "observable_construct", "operational_definition", "unit_of_analysis",
    "categories", "codes", "coding_rule_version", "rater_pool", "independence_procedure", "sampling_period",
    "inclusion_rule", "exclusion_rule", "exclusions", "data_version", "source_records", "scenarios", "criterion",
    "decision_consequence", "further_analysis", "behaviors", "primary_observer", "answer_key", "not_applicable",
    "supervisors", "only_participant",
)  # fmt: skip
_NOT_PRINTED_AS_TYPED = ("file", "holds", "measure", "requests", "graphs_first_code")


FORMATS = {
    1: Format("1.0.0", ("record.yaml", "data.csv", WRITTEN_FILE, "result.json"), format_1.statement_of),
    2: Format("1.1.0", ("record.yaml", "data.csv", "result.json"), format_2.statement_of),
    3: Format("1.3.0", ("record.yaml", "data.csv", "result.json"), format_3.statement_of),
}
CURRENT_FORMAT = max(FORMATS)


def format_to_hold_to(claimed: Format, record: Any, result: Any) -> Format:
    """A file gains nothing by claiming a format that could not have reported its record."""
    earliest = 1
    if record.method == "ioa":
        has_demands = record.criterion and (record.criterion.in_each or record.criterion.least_coverage)
        is_of_several = len(result.series) > 1 or len(result.series[0].observers) > 1
        if result.round:
            earliest = 3
        elif result.has_a_key or is_of_several or has_demands:
            earliest = 2
    return max(claimed, FORMATS[earliest], key=list(FORMATS.values()).index)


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
