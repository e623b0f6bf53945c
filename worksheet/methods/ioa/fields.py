"""The groups of keys, and the kinds of value, that only a record of percentage agreement has."""

from collections.abc import Callable
from datetime import date
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, WithJsonSchema

from ...agreement.indices import INDICES
from ...agreement.recordings import RECORDINGS, Recording
from ...common.limits import MAX_CATEGORIES
from ...common.rounding import milliseconds
from ...common.text import id_key, number, quoted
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
    YesNo,
    fault,
    name_text,
    option,
    same_field,
    threshold_value,
    typed_text,
    whole_number,
)
from ...record.moments import Moment
from ...record.parts import Criterion, Exclusion, SessionData
from ...record.plan import scale_without_codes

if TYPE_CHECKING:
    IndexName = str
    RecordingName = str
else:
    IndexName = Literal[tuple(INDICES)]
    RecordingName = Literal[tuple(RECORDINGS)]

StandingName = Literal["meets", "slipping", "below", "not_checked"]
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


def start_in(text: str) -> int:
    """In milliseconds."""
    value = Moment("h:mm:ss").read(text)
    if isinstance(value, scales.Problem) or value > LONGEST_SESSION:
        raise fault(f"is {quoted(text)}.", "Write a place in the video, such as 10:00, or a time of day, as 9:05:00.")
    return milliseconds(value)


def _as_typed(read: Callable[[str], object], value: Any) -> str:
    """Once it proves to be a time."""
    text = typed_text(value)
    read(text)
    return text


_TEXT_OR_NUMBER = WithJsonSchema({"type": ["string", "number"]}, mode="validation")
Seconds = Annotated[str, BeforeValidator(lambda value: _as_typed(seconds_in, value)), _TEXT_OR_NUMBER]
Start = Annotated[str, BeforeValidator(lambda value: _as_typed(start_in, value)), _TEXT_OR_NUMBER]


def _day(value: Any) -> str:
    text = typed_text(value)
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise fault(f"is {quoted(text)}.", "Write the year, the month and the day, as 2026-10-21.") from None


Day = Annotated[str, BeforeValidator(_day)]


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
    recording: Annotated[RecordingName, Option] = Field(
        title="Recording",
        description="What a cell holds: a count, an occurrence mark, a trial's code, a duration, the seconds of "
        "behavior in an interval, a latency, an interresponse time or a rating. Events are a count or a duration.",
    )
    codes: Names = Field(
        [],
        title="Codes",
        description="For trials: the codes that a trial can get. Put first the one that you graph, such as correct. "
        "For ratings: the points of the scale, in order.",
        max_length=MAX_CATEGORIES,
    )
    graphs_first_code: YesNo | None = Field(
        None,
        title="The first code is graphed",
        description="For trials. With no, the report gives agreement alone, and no observer's own result.",
    )
    not_applicable: Names = Field(
        [],
        title="Marks for no opportunity",
        description="For trials: the marks, such as N/A, for a step that could not be scored.",
    )
    primary_index: Annotated[IndexName, Option] = Field(
        title="Primary index", description="Chosen in advance. The report also gives the others that fit."
    )
    also_written_as: Names = Field([], title="Also written as", description="Other names for it in the table.")

    @property
    def how(self) -> Recording:
        return RECORDINGS[self.recording]

    @property
    def code_texts(self) -> list[str]:
        """By value. No opportunity has the one after the last code."""
        return [*self.codes, *self.not_applicable[:1]]

    @property
    def points(self) -> list[Fraction]:
        """Of a scale: its own numbers or, where it has words, 1, 2, 3 and so on."""
        numbers = [value for code in self.codes if (value := number(code)) is not None]
        return numbers if len(numbers) == len(self.codes) else [Fraction(at + 1) for at in range(len(self.codes))]

    @property
    def no_opportunity(self) -> int | None:
        return len(self.codes) if self.not_applicable else None

    def scale(self, data: SessionData) -> scales.Scale:
        if self.recording and self.how.has_codes:
            codes = [[code, *(data.spellings_of(code) if data else ())] for code in self.codes]
            return scales.Labels([*codes, *filter(None, [self.not_applicable])])
        return scale_without_codes(self.recording, data)


class SessionExclusion(Part):
    participant: Name | None = Field(None, title="Participant", description="Needed where there are several.")
    behavior: Name | None = Field(None, title="Behavior", description="Without it, every behavior is left out.")
    session: Name | None = Field(
        None, title="Session", description="Needed where there are several. Alone, it leaves out the whole session."
    )
    unit: Name | None = Field(None, title="Interval or trial", description="Its id, as it stands in the table.")
    reason: Prose = same_field(Exclusion, "reason")


class EarlierRoster(Part):
    as_of: Day = Field(title="Its day", description="The day on which that roster was judged.")
    standings: dict[Name, Annotated[StandingName, Option]] = Field(
        title="Standings", description="Each person's standing on it."
    )


class SessionCriterion(Criterion):
    measure: Annotated[Literal["coefficient", "observed_agreement"], Option] | None = Field(  # type: ignore[assignment]
        None, title="Measure", description=Criterion.model_fields["measure"].description
    )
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
