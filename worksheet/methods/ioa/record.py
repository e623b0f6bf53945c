"""Percentage interobserver agreement: its record and its stops."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from ...agreement.ioa import INDICES, Index, Recording
from ...common.stops import MAX_CATEGORIES, KeyPath
from ...common.text import did_you_mean, id_key, listed, quoted
from ...reading.table import Table
from ...record import scales
from ...record.fields import Name, Names, Option, Part, Prose, Whole
from ...record.parts import Exclusion, SessionData
from ..base import EXCLUDE_IT, Record, Run, require_every_rating, require_two_observers
from .result import IoaResult, analyse, sessions_by_phase


class SessionExclusion(Part):
    session: Name | None = Field(
        None, title="Session", description="Needed where there are several. Alone, it leaves out the whole session."
    )
    unit: Name | None = Field(None, title="Unit", description="The interval, trial or occurrence, as in the table.")
    reason: Prose = Exclusion.model_fields["reason"]  # type: ignore[assignment]


class IoaRecord(Record):
    """Two observers record the intervals, trials or durations of one session or many."""

    NAME = "Percentage agreement (IOA)"
    MEASURES = ("observed_agreement",)

    method: Annotated[Literal["ioa"], Option] = Field(title="Method")
    operational_definition: Prose = Field(
        title="Operational definition", description="The behavior's written definition, with examples and non-examples."
    )
    recording: Annotated[Recording, Option] = Field(
        title="Recording",
        description="What a cell holds: a count per interval, an occurrence mark, a trial's code, or a duration.",
    )
    codes: Names = Field(
        [], title="Trial codes", description="For trials: the codes that a trial can get.", max_length=MAX_CATEGORIES
    )
    primary_index: Annotated[Index, Option] = Field(
        title="Primary index", description="Chosen in advance. The others that fit the recording are shown beside it."
    )
    sessions_conducted: dict[Name, Whole] = Field(
        {}, title="Sessions conducted", description="For each phase, all the sessions run, with one observer or two."
    )
    exclusions: list[SessionExclusion] = Field(
        [], title="Exclusions", description="Each unit or session left out, and why. Its rows stay in the table."
    )
    data: SessionData = Record.model_fields["data"]  # type: ignore[assignment]

    def scale(self) -> scales.Scale:
        marks = self.data.marks
        match self.recording:
            case "count":
                return scales.Count(may_be_thousands=True)
            case "trial":
                return scales.Labels([[code] for code in self.codes])
            case "duration":
                return scales.Duration(self.data.time_cells)
            case "occurrence" if marks:
                return scales.Occurrence(marks.occurred, marks.did_not_occur)
        return scales.Occurrence(("+", "1", "yes", "y"), ("-", "0", "no", "n"))

    def left_out(self) -> Sequence[tuple[str | None, str | None]]:
        return [(exclusion.session, exclusion.unit) for exclusion in self.exclusions]

    def check(self, run: Run) -> None:
        super().check(run)
        for index, exclusion in enumerate(self.exclusions):
            if not (exclusion.session or exclusion.unit):
                message = "This exclusion does not say what is left out."
                run.stop("record_field", ("exclusions", index), message, "Give its unit, its session, or both.")
        phases = run.document.values["sessions_conducted"] if self.sessions_conducted else ()
        run.refuse_repeats(((("sessions_conducted",), name, name) for name in phases), "phases", id_key)
        if self.recording:
            self._check_recording(run)
        if self.data and self.data.layout == "counts":
            run.stop(
                "columns",
                ("data", "layout"),
                "The layout counts is for numbers of observers per category, and IOA needs each observer's record.",
                "Use the layout ratings, with a column per observer, even where the cells are counts of behavior.",
            )

    def _check_recording(self, run: Run) -> None:
        fitting = INDICES[self.recording]
        if self.primary_index and self.primary_index not in fitting:
            message = f"primary_index is {self.primary_index}, which does not fit {self.recording} recording."
            run.stop("record_field", ("primary_index",), message, f"Choose {listed(fitting, word='or')}.")
        if self.recording == "trial" and len(self.codes) < 2:
            message = "Trial recording needs at least two codes."
            run.stop("record_field", ("codes",), message, "List the codes that a trial can get, under codes.")
        marks, time_cells = (self.data.marks, self.data.time_cells) if self.data else (None, None)
        only_for: list[tuple[KeyPath, object, Recording]] = [
            (("codes",), self.codes, "trial"),
            (("data", "marks"), marks, "occurrence"),
            (("data", "time_cells"), time_cells, "duration"),
        ]
        for key, given, recording in only_for:
            if given and self.recording != recording:
                message = f"{key[-1]} is only for {recording} recording."
                run.stop("record_field", key, message, "Remove it, or correct recording.")
        spellings: list[tuple[KeyPath, object, str]] = [(("codes",), at, code) for at, code in enumerate(self.codes)]
        for meaning in ("occurred", "did_not_occur"):
            spellings += [(("data", "marks"), meaning, mark) for mark in getattr(marks, meaning, None) or ()]
        spellings += [(("data", "not_rated"), None, mark) for mark in (self.data.not_rated if self.data else ())]
        run.refuse_repeats(spellings, "marks")

    def check_table(self, table: Table, run: Run) -> None:
        with_more = "Make a record for each pair, or put the second observers' ratings in one column."
        if require_two_observers(table, run, "IOA", with_more):
            nothing = {"count": ", type 0", "duration": ", type 0", "occurrence": ", type the mark for that"}
            seen = f"If the observer saw no behavior{nothing[self.recording]}. " if self.recording in nothing else ""
            fix = (
                f"An empty cell is never taken for a zero. {seen}If the observer was not recording, {EXCLUDE_IT}. "
                "An exclusion that gives only the session leaves all of it out."
            )
            require_every_rating(table, run, fix)
        self._check_sessions_conducted(table, run)

    def _check_sessions_conducted(self, table: Table, run: Run) -> None:
        observed = sessions_by_phase(table, self.sessions_conducted)
        declared = {id_key(name) for name in self.sessions_conducted}
        undeclared = [name for name in observed if id_key(name) not in declared]
        counts = {id_key(name): len(sessions) for name, sessions in observed.items()}
        for name, conducted in self.sessions_conducted.items():
            key, count = ("sessions_conducted", name), counts.get(id_key(name), 0)
            if count > conducted:
                message = f"sessions_conducted gives {conducted} for {quoted(name)}, but the table has {count}."
                run.stop("record_field", key, message, "Count all the phase's sessions, with one observer or two.")
        if len(self.sessions_conducted) > 1 and table.included[0].phase is None:
            message = "sessions_conducted lists several phases, but the table has no column headed phase."
            fix = "Give that column's heading with data.phase_column or, if there is none, list one phase."
            run.stop("record_field", ("sessions_conducted",), message, fix)
            return
        unused = any(key not in counts for key in declared)
        for name in undeclared:
            if (hint := did_you_mean(name, self.sessions_conducted)) or unused:
                message = f"The table has a phase {quoted(name)}, which sessions_conducted does not list."
                run.stop("record_field", ("sessions_conducted",), message, f"{hint}Correct its name, or list it.")

    def analyse(self, table: Table, run: Run) -> IoaResult:
        return analyse(table, self.recording, self.primary_index, self.sessions_conducted, self.criterion)
