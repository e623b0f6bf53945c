"""The record of percentage agreement."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from ...agreement.ioa import Index, Recording
from ...common.limits import MAX_CATEGORIES
from ...record import scales
from ...record.base import Record
from ...record.fields import Name, Names, Option, Part, Prose, Whole
from ...record.parts import Exclusion, SessionData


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
    FOLLOWS: ClassVar[dict[str, str]] = {
        "operational_definition": "observable_construct",
        "recording": "unit_of_analysis",
        "codes": "recording",
        "primary_index": "codes",
        "sessions_conducted": "sampling_period",
        "exclusions": "exclusion_rule",
    }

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
            case "occurrence" if marks:
                return scales.Occurrence(marks.occurred, marks.did_not_occur)
            case "occurrence":
                return scales.Occurrence(*scales.USUAL_MARKS)
        return scales.Duration(self.data.time_cells, self.data.plain_numbers)

    def left_out(self) -> Sequence[tuple[str | None, str | None]]:
        return [(exclusion.session, exclusion.unit) for exclusion in self.exclusions]

    @property
    def ratings_needed(self) -> int:
        return 2

    @property
    def unit_heading(self) -> str:
        return {"trial": "Trial", "duration": "Unit"}.get(self.recording, "Interval")
