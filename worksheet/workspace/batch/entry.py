"""One record's work in a batch, and its line in the index."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, get_args

from pydantic import BaseModel

from ...common.limits import MAX_PDF_BYTES
from ...common.sources import from_path
from ...common.stops import Trouble
from ...common.text import file_name, shorten
from ...methods import METHODS
from ...methods.ioa.result import StudyResult
from ...pipeline.from_record import calculate_file
from ...pipeline.worksheet import Worksheet
from ...render.filed_words import INDEX_WORDS
from ...statement.verdicts import OUTCOMES
from ..filing import Filing, file_report
from .earlier import Replaced, replaced_by

Status = Literal["failed", "unreadable", "stopped", "criterion not met", "undefined", "computed"]
"""In the order in which they need attention."""
_RECORD_KEYS = {key for method in METHODS.values() for key in method.record.model_fields}
FEWEST_RECORD_KEYS = 3


class Job(BaseModel):
    name: str
    record: Path
    report: Path
    known_sound: str = ""
    """The SHA-256 of the report as the last run left it."""


class Entry(BaseModel):
    record: str
    status: Status
    reason: str = ""
    title: str = ""
    case_code: str = ""
    period: str = ""
    method: str = ""
    size: str = ""
    figures: dict[str, str] = {}
    weakest: str = ""
    """Of a study: the series, or the observer, whose figure that is."""
    replaced: Replaced | None = None
    criterion: str = ""
    has_exceptions: bool = False
    """Whether the criterion is met although a session or a phase falls short."""
    warnings: list[str] = []
    report_id: str | None = None
    output: Path | None = None
    sha256: str = ""
    written: bool = False
    superseded: list[str] = []
    moves: list[str] = []
    """In words, each move of a report that someone had signed or marked."""

    @property
    def status_in_words(self) -> str:
        return self.criterion.lower() if self.has_exceptions else self.status

    @property
    def has_fallen(self) -> bool:
        return self.replaced is not None and self.replaced.has_fallen

    @property
    def urgency(self) -> tuple[object, ...]:
        """The order of the index."""
        rank, has_notes = get_args(Status).index(self.status), self.moves or self.warnings
        return rank, not self.has_exceptions, not self.has_fallen, not has_notes, self.record

    @property
    def needs_attention(self) -> bool:
        return self.status != "computed" or self.has_exceptions


def _is_other_yaml(worksheet: Worksheet) -> bool:
    """Such as a program's settings, or last month's shared text."""
    keys = worksheet.typed.keys()
    if not keys or "record_version" in keys or worksheet.shared_from:
        return False
    return len(keys & _RECORD_KEYS) < FEWEST_RECORD_KEYS or keys.isdisjoint({"design", "data"})


def failed(job: Job, reason: str) -> Entry:
    return Entry(record=job.name, status="failed", reason=reason)


def _moves(filing: Filing) -> Iterator[str]:
    for path in filing.signed_superseded:
        yield f"A signed or marked report was moved to {file_name(path.parent.name)}/{file_name(path.name)}."
    if filing.restored and filing.restored_is_signed:
        yield "The signed or marked report is right again, and was brought back."


def run_job(job: Job) -> Entry | None:
    """None for a YAML file that is plainly not a record."""
    worksheet = calculate_file(job.record)
    if _is_other_yaml(worksheet):
        return None
    try:
        filing = file_report(worksheet, job.report, stop_notice=True, retire_stale=True, known_sound=job.known_sound)
    except Trouble as trouble:
        return failed(job, str(trouble))
    entry = Entry(
        record=job.name,
        status="computed",
        title=worksheet.typed_text("title"),
        case_code=worksheet.typed_text("case_code"),
        period=worksheet.typed_text("sampling_period"),
        method=METHODS[worksheet.method].record.NAME if worksheet.method else "",
        warnings=[warning.problem_in(INDEX_WORDS) for warning in worksheet.warnings],
        report_id=worksheet.report_id,
        output=filing.path,
        written=filing.written,
        superseded=list(map(file_name, filing.superseded)),
        moves=list(_moves(filing)),
    )
    if worksheet.result is None:
        first, more = worksheet.stops[0], len(worksheet.stops) - 1
        entry.status = "unreadable" if first.code == "record_unreadable" else "stopped"
        entry.reason = shorten(f"{first.where}: {first.problem_in(INDEX_WORDS)}", 300)
        if more:
            entry.reason += f" (and {more} more)"
        return entry
    assert worksheet.record
    summary = worksheet.summary()
    entry.method, entry.size, entry.title = summary.method, summary.size, worksheet.record.heading
    exceptions = f"{summary.shortfall} Too few checks. {summary.gaps}".strip() if summary.gaps else summary.shortfall
    if worksheet.record.criterion:
        entry.has_exceptions = bool(worksheet.result.criterion_met and exceptions)
        entry.criterion = f"Criterion {OUTCOMES[worksheet.result.criterion_met]}"
        if entry.has_exceptions:
            entry.criterion += ", with exceptions"
    entry.figures = {figure.name: figure.text for figure in summary.figures}
    entry.sha256 = from_path(job.report, job.name, MAX_PDF_BYTES).sha256
    entry.replaced = replaced_by(worksheet, job.report)
    if entry.replaced and entry.replaced.warning:
        entry.warnings.append(entry.replaced.warning)
    if isinstance(worksheet.result, StudyResult) and len(worksheet.result.main_figures()) > 1:
        entry.weakest = list(worksheet.result.main_figures())[-1]
    if worksheet.result.criterion_met is False:
        entry.status, entry.reason = "criterion not met", summary.verdict_in_full
    elif None in worksheet.result.main_figures().values():
        entry.status, entry.reason = "undefined", summary.explanation or summary.shortfall
    elif entry.has_exceptions:
        entry.reason = exceptions
    return entry
