"""What came of a record, or of a table alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..archive import canonical
from ..common.rounding import plain
from ..common.sources import Source
from ..common.stops import Stop
from ..common.text import counted, listed, shorten
from ..common.wording import PLAIN, RECORD_KEYS, KeyPath, Vocabulary
from ..display.digits import Digits
from ..display.presenters import PRESENTERS
from ..display.summary import Summary
from ..methods.results import Result
from ..observations.model import Observations
from ..observations.sentence import what_was_read
from ..reading import Read
from ..reading.account import Reading
from ..reading.pieces import Piece
from ..reading.propose import Proposed
from ..reading.sheets.tables import Table
from ..record.base import Record
from ..version import VERSION
from .output import Message, Output

MOST_NAMES = 20
OUTCOMES = {True: "Criterion met", False: "Criterion not met", None: "Criterion cannot be applied"}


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
    pieces: Sequence[Piece] = ()
    tables: Sequence[Table] = ()
    proposed: Proposed | None = None
    what_was_read: str | None = None
    """In one sentence, which stands above every figure."""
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
    def behaviors_left_out(self) -> list[str]:
        return getattr(self.record.data, "ignore_codes", []) if self.record else []

    @property
    def changes_in_words(self) -> str:
        """What a reader of the first page has to know was done to the files."""
        sentences = []
        if corrected := sum(len(each.corrected) for each in self.readings):
            sentences.append(f"The analyst corrected {counted(corrected, 'cell')}, as listed at the end.")
        if names := [shorten(name, 30) for name in self.behaviors_left_out]:
            sentences.append(f"Left out of this report: {listed(names, 6)}.")
        return " ".join(sentences)

    def say_what_was_read(self) -> None:
        assert self.observations
        self.what_was_read = f"{PLAIN.words(what_was_read(self.observations, has_sessions=self.method == 'ioa'))}."

    def take(self, read: Read) -> None:
        self.observations, self.readings, self.not_read = read.observations, read.readings, read.not_read
        self.pieces, self.tables, self.proposed = read.pieces, read.tables, read.proposed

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

    def summary(self) -> Summary:
        assert self.method and self.result, "a stopped worksheet has no figures"
        summary = PRESENTERS[self.method].summarize(self.result, self.digits())
        if self.record and (criterion := self.record.criterion):
            if criterion.measure == "observed_agreement" and summary.observed_agreement:
                figure, needed = summary.observed_agreement, f"{plain(criterion.threshold * 100)}%"
            else:
                figure, needed = summary.figures[-1], plain(criterion.threshold)
            has_exceptions = self.result.criterion_met and summary.shortfall
            summary.outcome = OUTCOMES[self.result.criterion_met] + (", with exceptions" if has_exceptions else "")
            asked = f"the record asks for at least {needed}{self.record.further_demands}"
            comparison = f"{figure.name} is {figure.text}; {asked}."
            # Where the figure itself reaches the criterion, what does not is said first.
            main = list(self.result.main_figures().values())[-1]
            is_second = summary.shortfall and not self.result.criterion_met and criterion.met_by(main)
            parts = [summary.shortfall, comparison] if is_second else [comparison, summary.shortfall]
            summary.comparison = " ".join(parts).strip()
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
            readings=self.readings,
            not_read=self.not_read,
            result=self.result,
        )

    def to_json(self) -> str:
        return self.output().model_dump_json(indent=1)
