"""The fields that every method's record has."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from ..observations.model import Exclusions, Observations, Selection
from .fields import FileName, Name, OneOrMore, Option, Part, Prose, Whole, same_field
from .parts import Criterion, Data, ObserverDesign
from .plan import Plan
from .scales import Scale

RECORD_VERSION = 1
# Every method's keys, of which a record has some. The order is part of the report id.
SECTIONS = {
    "The report": (
        "based_on", "record_version", "method", "title", "case_code", "only_participant", "analyst", "verifier",
        "paper",
    ),
    "What was observed": (
        "behaviors", "observable_construct", "operational_definition", "unit_of_analysis", "categories", "weights",
        "recording", "codes", "graphs_first_code", "primary_index", "interval_length", "session_length",
        "session_start", "tolerance", "not_applicable", "coding_rule_version", "when_both_are_zero",
    ),
    "Observers and sampling": (
        "ratings_per_unit", "rater_pool", "primary_observer", "answer_key", "supervisors", "check_every", "as_of",
        "earlier_roster", "independence_procedure", "sampling_period", "sessions_conducted", "inclusion_rule",
        "reliability_sample", "exclusion_rule", "exclusions", "missing_ratings_rule",
    ),
    "The design": ("design",),
    "The data": ("data", "data_version", "source_records", "scenarios"),
    "The decision": ("criterion", "decision_consequence", "further_analysis"),
}  # fmt: skip
Construct = Field(title="What is observed", description="The behavior or event that is recorded.")


class Record(Part):
    NAME: ClassVar[str]
    TAKES_COUNTS: ClassVar[bool] = False
    FIXES_THE_RATINGS: ClassVar[bool] = True
    """Whether the design says how many ratings each unit has."""
    MEASURES: ClassVar[tuple[str, ...]] = ("coefficient", "observed_agreement")
    WORKING_COLUMNS: ClassVar[tuple[str, ...]] = ()
    """What a blank sheet of counts has room for, after each row's total."""

    based_on: Annotated[list[FileName], OneOrMore] = Field(
        [], title="Shared files", description="Files that hold the keys which several records share. A later one wins."
    )
    record_version: Whole = Field(title="Record version", description="The format of this record.")
    method: str
    title: Name | None = Field(None, title="Title", description="What this check is. Leave the client's name out.")
    case_code: Name | None = Field(None, title="Case code", description="A code that stands in for the client's name.")
    analyst: Name = Field(title="Analyst", description="Who prepared this record.")
    verifier: Name | None = Field(None, title="Verifier", description="A second person, who will check the worksheet.")
    paper: Annotated[Literal["letter", "a4"], Option] = Field("letter", title="Paper", description="The page size.")
    unit_of_analysis: Prose | None = Field(
        None, title="Unit of analysis", description="What one rating is of, such as one 30-second clip or one trial."
    )
    coding_rule_version: Name | None = Field(
        None, title="Coding rule version", description="The version or date of the definitions that observers used."
    )
    rater_pool: Prose | None = Field(
        None, title="Observer pool", description="Who the observers are, and how they were trained."
    )
    independence_procedure: Prose | None = Field(
        None, title="Independence procedure", description="How observers were kept from influencing each other."
    )
    sampling_period: Prose | None = Field(None, title="Sampling period", description="When the observations were made.")
    inclusion_rule: Prose | None = Field(None, title="Inclusion rule", description="How the units were chosen.")
    exclusion_rule: Prose | None = Field(
        None, title="Exclusion rule", description="The rule, set in advance, by which a unit is left out."
    )
    missing_ratings_rule: Annotated[Literal["stop"], Option] | None = Field(
        None, title="Missing ratings", description="What happens when a rating is missing. None is ever filled in."
    )
    design: ObserverDesign = Field(title="Design", description="Answer for what was done, not for what was planned.")
    data: Data = Field(title="Data", description="Where the table is, and how it is laid out.")
    data_version: Name | None = Field(
        None, title="Data version", description="The version or export date of the table."
    )
    source_records: Prose | None = Field(
        None, title="Source records", description="Where the observers' own sheets are kept."
    )
    criterion: Criterion | None = Field(
        None, title="Criterion", description="Your own standard, set in advance. There is no default."
    )
    decision_consequence: Prose | None = Field(
        None, title="Planned action", description="What will be done with this result."
    )

    @classmethod
    def model_for(cls, _values: Mapping[str, Any]) -> type["Record"]:
        """Where a method's record has more than one form: the one that these keys are in."""
        return cls

    @classmethod
    def sections(cls) -> dict[str, list[str]]:
        return {heading: [key for key in keys if key in cls.model_fields] for heading, keys in SECTIONS.items()}

    @classmethod
    def in_order(cls, values: dict[str, Any]) -> dict[str, Any]:
        return {key: values[key] for keys in cls.sections().values() for key in keys if key in values}

    def as_typed(self) -> dict[str, Any]:
        """The keys that were given, in reading order."""
        return self.in_order(self.model_dump(exclude_defaults=True))

    def scale(self, behavior: str | None = None) -> Scale:
        raise NotImplementedError

    def left_out(self) -> Sequence[Selection]:
        """By each exclusion."""
        raise NotImplementedError

    @property
    def ratings_needed(self) -> int | None:
        """Of each unit. None where the design does not fix that."""
        return None

    @property
    def further_demands(self) -> str:
        """Of the criterion, in words that follow "at least 80%"."""
        return ""

    @property
    def heading(self) -> str:
        """Of the report."""
        return self.title or ""

    @property
    def unit_heading(self) -> str:
        """For an empty sheet."""
        return "Unit"

    def plan(self) -> Plan:
        return Plan(self.data, self.scale(), Exclusions(self.left_out()), self.ratings_needed)

    def completed_by(self, _observations: Observations) -> "Record":
        """With any key that the data's own files give."""
        return self

    def what_if_plans(self) -> list[Plan]:
        return []


def required(key: str) -> Any:
    """One of those fields, for a record that cannot do without it."""
    return same_field(Record, key, is_required=True)
