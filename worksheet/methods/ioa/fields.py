"""The groups of keys, and the kinds of value, that only a record of percentage agreement has."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, WithJsonSchema

from ...agreement.ioa import Index, Recording
from ...common.limits import MAX_CATEGORIES
from ...common.rounding import milliseconds, plain
from ...common.text import id_key, quoted
from ...common.wording import for_typists
from ...record import scales
from ...record.fields import (
    Name,
    Names,
    Option,
    Part,
    Prose,
    Threshold,
    Whole,
    fault,
    name_text,
    option,
    threshold_value,
    typed_text,
    whole_number,
)
from ...record.parts import Criterion, Exclusion, SessionData

FROM_DATA = "from_data"
LONGEST_SESSION = 7 * scales.DAY


def seconds_in(text: str) -> Fraction:
    value = scales.Duration(None).read(text)
    if isinstance(value, scales.Problem) or value > LONGEST_SESSION:
        raise fault(
            f"is {quoted(text)}.", "Write a number of seconds, such as 10, or minutes and seconds, such as 5:00."
        )
    return Fraction(value)


def milliseconds_in(text: str) -> int:
    return milliseconds(seconds_in(text))


def _seconds(value: Any) -> str:
    seconds_in(text := typed_text(value))
    return text


Seconds = Annotated[str, BeforeValidator(_seconds), WithJsonSchema({"type": ["string", "number"]}, mode="validation")]


def _by_name(values: dict[str, Any]) -> dict[str, Any]:
    named = {name_text(name): each for name, each in values.items()}
    if len(set(map(id_key, named))) < len(values):
        raise fault("has two names that read the same.", "Give each once.")
    return named


def _conducted(value: Any) -> Any:
    if isinstance(value, str) and option(value) == FROM_DATA:
        return FROM_DATA
    if not isinstance(value, dict):
        advice = f'Write each phase on an indented line of its own, as "Baseline: 9". Or write {FROM_DATA}.'
        raise fault("should give each phase's number of sessions.", for_typists(advice))
    if value and all(isinstance(each, dict) for each in value.values()):
        return {name: _counts(phases) for name, phases in _by_name(value).items()}
    return _counts(value)


def _counts(phases: dict[str, Any]) -> dict[str, int]:
    return {name: whole_number(count) for name, count in _by_name(phases).items()}


Conducted = Annotated[
    dict[Name, Whole] | dict[Name, dict[Name, Whole]] | str,
    PlainValidator(_conducted, json_schema_input_type=dict[str, int | dict[str, int]] | Literal["from_data"]),
    PlainSerializer(lambda value: value),
]


class Behavior(Part):
    name: Name = Field(title="Name", description="What the behavior is called in the table.")
    operational_definition: Prose = Field(
        title="Operational definition", description="The behavior's written definition, with examples and non-examples."
    )
    recording: Annotated[Recording, Option] = Field(
        title="Recording",
        description="What a cell holds: a count, an occurrence mark, a trial's code, a duration, or the seconds of "
        "behavior in an interval. Events are a count or a duration.",
    )
    codes: Names = Field(
        [],
        title="Trial codes",
        description="For trials: the codes that a trial can get. Put first the one that you graph, such as correct.",
        max_length=MAX_CATEGORIES,
    )
    primary_index: Annotated[Index, Option] = Field(
        title="Primary index", description="Chosen in advance. The others that fit the recording are shown beside it."
    )
    also_written_as: Names = Field([], title="Also written as", description="Other names for it in the table.")

    def scale(self, data: SessionData) -> scales.Scale:
        match self.recording:
            case "count":
                return scales.Count(may_be_thousands=True)
            case "trial":
                return scales.Labels([[code, *(data.spellings_of(code) if data else ())] for code in self.codes])
            case "occurrence" if data.marks:
                return scales.Occurrence(data.marks.occurred, data.marks.did_not_occur)
            case "occurrence":
                return scales.Occurrence(*scales.USUAL_MARKS)
        return scales.Duration(data.time_cells, data.plain_numbers)


class SessionExclusion(Part):
    participant: Name | None = Field(None, title="Participant", description="Needed where there are several.")
    behavior: Name | None = Field(None, title="Behavior", description="Without it, every behavior is left out.")
    session: Name | None = Field(
        None, title="Session", description="Needed where there are several. Alone, it leaves out the whole session."
    )
    unit: Name | None = Field(None, title="Interval or trial", description="Its id, as it stands in the table.")
    reason: Prose = Exclusion.model_fields["reason"]  # type: ignore[assignment]


class SessionCriterion(Criterion):
    in_each: Annotated[Literal["phase", "session"], Option] | None = Field(
        None, title="In each", description="Where every phase, or every session, must reach it too."
    )
    coverage_at_least: Threshold | None = Field(
        None,
        title="Coverage at least",
        description="The share of each phase's sessions that must have a second observer.",
    )

    @property
    def least_coverage(self) -> Fraction | None:
        return threshold_value(self.coverage_at_least) if self.coverage_at_least else None

    @property
    def further_demands(self) -> str:
        words = f" overall and in each {self.in_each}" if self.in_each else ""
        if self.least_coverage is not None:
            words += (
                f", with a second observer in at least {plain(self.least_coverage * 100)}% of each phase's sessions"
            )
        return words
