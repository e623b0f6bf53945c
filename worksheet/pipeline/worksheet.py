"""What came of a record, or of a table alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..archive import canonical
from ..common.sources import Source
from ..common.stops import Stop
from ..common.text import counted, listed, shorten
from ..common.wording import PLAIN, RECORD_KEYS, KeyPath, Vocabulary
from ..display.presenters import PRESENTERS
from ..display.summary import Summary
from ..methods.ioa.result import StudyResult
from ..methods.results import Result
from ..observations.adjustments import adjustments_to
from ..observations.model import Observations
from ..observations.sentence import what_was_read
from ..reading.account import Reading
from ..reading.sheets.tables import Table
from ..record.base import Record
from ..statement.digits import Digits
from ..statement.verdicts import falling_short, verdicts_on
from ..statement.words import ITS_NAME
from ..version import VERSION
from .output import Message, Output

if TYPE_CHECKING:
    from ..reading.reader import Read

MOST_NAMES = 20


@dataclass
class Worksheet:
    """What came of a record: either stops, or a result. `record` is None unless it is valid."""

    source: Source
    stops: list[Stop] = field(default_factory=list)
    warnings: list[Stop] = field(default_factory=list)
    method: str | None = None
    typed: dict[str, Any] = field(default_factory=dict)
    shared_from: dict[KeyPath, str] = field(default_factory=dict)
    record: Record | None = None
    observations: Observations | None = None
    readings: list[Reading] = field(default_factory=list)
    not_read: list[str] = field(default_factory=list)
    """The sheets that hold no table of scores, and the files beside the others that a pattern did not match."""
    tables: Sequence[Table] = ()
    what_was_read: str | None = None
    """In one sentence, which stands above every figure."""
    adjustments: list[str] = field(default_factory=list)
    """What was done to event logs so that they fit their sessions."""
    result: Result | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    """The canonical record and data."""

    @property
    def stopped(self) -> bool:
        return self.result is None

    @property
    def report_id(self) -> str | None:
        return canonical.report_id(self.files) if self.files else None

    @property
    def changes_in_words(self) -> str:
        """What a reader of the first page has to know was done to the files."""
        sentences = list(self.adjustments)
        if corrected := sum(len(each.corrected) for each in self.readings):
            sentences.append(f"The analyst corrected {counted(corrected, 'cell')}, as listed at the end.")
        left_out = getattr(self.record.data, "ignore_codes", []) if self.record else []
        if names := [shorten(name, 30) for name in left_out]:
            sentences.append(f"Left out of this report: {listed(names, 6)}.")
        return " ".join(sentences)

    def say_what_was_read(self) -> None:
        assert self.observations
        noun, supervisors = None, []
        if isinstance(self.result, StudyResult):
            nouns = {each.noun for each in self.result.series} - {"total"}
            noun = nouns.pop() if len(nouns) == 1 else "item"
            supervisors = self.result.round.supervisors if self.result.round else []
        sentence = what_was_read(self.observations, noun, {each.name for each in supervisors})
        self.what_was_read = f"{PLAIN.words(sentence)}."
        self.adjustments = list(adjustments_to(self.observations.logs))

    def take(self, read: "Read") -> None:
        self.observations, self.readings, self.not_read = read.observations, read.readings, read.not_read
        self.tables = read.tables

    def stop(self, stop: Stop) -> None:
        """For a stop that only shows once the pages are drawn."""
        self.stops.append(stop)
        self.result, self.files = None, {}

    def typed_text(self, key: str) -> str:
        """A top-level value of a record that may not be valid."""
        value = self.typed.get(key)
        return shorten(value, 200) if isinstance(value, str) else ""

    def digits(self) -> Digits:
        criterion = self.record.criterion if self.record else None
        bands = self.result.bands if self.result else ()
        return Digits(criterion.threshold, bands, criterion.least_coverage) if criterion else Digits(None, bands)

    def judged_figure(self, summary: Summary) -> str:
        """The name of the one that the criterion is about."""
        is_of_the_coefficient = self.record and self.record.criterion and self.record.criterion.measure == "coefficient"
        return ((None if is_of_the_coefficient else summary.observed_agreement) or summary.figures[-1]).name

    def summary(self) -> Summary:
        assert self.method and self.result, "a stopped worksheet has no figures"
        summary = PRESENTERS[self.method].summarize(self.result, self.digits())
        summary.shortfall, summary.gaps = falling_short(self.result, self.digits())
        if self.record:
            verdicts, name = verdicts_on(self.record, self.result, self.digits()), self.judged_figure(summary)
            summary.verdicts = [each._replace(detail=each.detail.replace(ITS_NAME, name)) for each in verdicts]
        elif summary.gaps:
            summary.findings.append(f"Too few checks. {summary.gaps}")
        if self.observations and (coverage := getattr(self.result, "coverage", None)) is not None:
            sampled = len(self.observations.included)
            every = len(self.observations.units) - len(self.observations.excluded)
            summary.sample = (
                f"This is a reliability sample: {sampled:,} of {counted(every, 'unit')} "
                f"({self.digits().coverage(coverage)}) had more than the first observer's rating."
            )
        if self.observations and not summary.observers:
            summary.observers = listed([shorten(name, 40) for name in self.observations.observers], MOST_NAMES)
        return summary

    def output(self, vocabulary: Vocabulary = RECORD_KEYS) -> Output:
        return Output(
            status="stopped" if self.stopped else "computed",
            method=self.method,
            report_id=self.report_id,
            software_version=VERSION,
            record=self.record.model_dump() if self.record else self.typed or None,
            stops=[Message.of(stop, vocabulary) for stop in self.stops],
            warnings=[Message.of(warning, vocabulary) for warning in self.warnings],
            what_was_read=self.what_was_read,
            adjustments=self.adjustments,
            readings=self.readings,
            not_read=self.not_read,
            result=self.result,
        )

    def to_json(self) -> str:
        return self.output().model_dump_json(indent=1)
