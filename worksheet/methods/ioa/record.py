"""The record of percentage agreement: of one behavior, or of a study's several."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from ...agreement.ioa import INDICES, Index, Recording
from ...common.limits import MAX_BEHAVIORS, MAX_CATEGORIES
from ...common.text import shorten
from ...observations.log_checks import Timing
from ...observations.model import Observations, Selection
from ...record import plan, scales
from ...record.base import Construct, Record
from ...record.fields import Name, Names, Option, Prose
from ...record.parts import SessionData
from .fields import Behavior, Conducted, Seconds, SessionCriterion, SessionExclusion, milliseconds_in

_SHARED_ORDER = {
    "interval_length": "unit_of_analysis",
    "session_length": "interval_length",
    "tolerance": "session_length",
    "when_both_are_zero": "coding_rule_version",
    "primary_observer": "rater_pool",
    "answer_key": "primary_observer",
    "sessions_conducted": "sampling_period",
    "exclusions": "exclusion_rule",
}


class SessionRecord(Record):
    """What the two forms of the record share."""

    NAME = "Percentage agreement (IOA)"
    MEASURES = ("observed_agreement",)

    method: Annotated[Literal["ioa"], Option] = Field(title="Method")
    unit_of_analysis: Prose = Field(
        title="Interval or trial", description="What one value is of, such as one 10-second interval or one trial."
    )
    interval_length: Seconds | None = Field(
        None, title="Interval length (s)", description="In seconds. Events are counted in intervals of this length."
    )
    session_length: Seconds | None = Field(
        None, title="Session length (s)", description="For events: how long every session lasted, in seconds or m:ss."
    )
    tolerance: Seconds | None = Field(
        None,
        title="Tolerance (s)",
        description="For events: how many seconds apart two observers' events may be, and match.",
    )
    when_both_are_zero: Annotated[Literal["undefined", "agreement"], Option] | None = Field(
        None,
        title="Two totals of zero are",
        description="What a total index is when neither observer saw anything. It is undefined unless you say.",
    )
    primary_observer: Name | None = Field(
        None,
        title="Primary observer",
        description="Every other observer is compared with this one. Of just two, it is the first unless you say.",
    )
    answer_key: Name | None = Field(
        None,
        title="Answer key",
        description="In place of a primary observer: the one whose record is taken as correct. The others are scored "
        "for accuracy against it.",
    )
    sessions_conducted: Conducted = Field(
        {},
        title="Sessions conducted",
        description="For each phase, all the sessions run, with one observer or two; under each participant, if there "
        "are several. Or from_data, if the primary observer's records hold every session.",
    )
    exclusions: list[SessionExclusion] = Field(
        [],
        title="Exclusions",
        description="Each interval, trial or session left out, and why. Its rows stay in the table.",
    )
    data: SessionData = Record.model_fields["data"]  # type: ignore[assignment]
    criterion: SessionCriterion | None = Record.model_fields["criterion"]  # type: ignore[assignment]

    @classmethod
    def model_for(cls, values: Mapping[str, Any]) -> type[Record]:
        return StudyRecord if values.get("behaviors") else IoaRecord

    @property
    def declared(self) -> list[Behavior]:
        raise NotImplementedError

    @property
    def reference(self) -> str | None:
        """Whom every other observer is compared with."""
        return self.answer_key or self.primary_observer

    @property
    def further_demands(self) -> str:
        if not (self.answer_key and self.criterion):
            return super().further_demands
        latest = "" if self.criterion.in_each else ", overall and in their latest check"
        return f" of each observer{latest}{self.criterion.further_demands}"

    @property
    def tolerance_in_milliseconds(self) -> int | None:
        return milliseconds_in(self.tolerance) if self.tolerance else None

    @property
    def has_events(self) -> bool:
        return self.data is not None and self.data.layout == "events"

    @property
    def observed(self) -> list[Behavior]:
        """Once they are binned, episodes are seconds per interval."""
        binned = {"recording": "duration_per_interval"}
        return [
            each.model_copy(update=binned) if self.has_events and each.recording == "duration" else each
            for each in self.declared
        ]

    def indices(self, behavior: Behavior) -> tuple[Index, ...]:
        """Those that fit one of the observed behaviors."""
        if self.has_events and behavior.recording != "count":
            return (*INDICES[behavior.recording], "duration_overlap")
        return (
            (*INDICES[behavior.recording], "time_window")
            if self.has_events and self.tolerance
            else INDICES[behavior.recording]
        )

    def _timing(self) -> Timing | None:
        if not (self.has_events and self.interval_length):
            return None
        is_named = isinstance(self, StudyRecord)
        return Timing(
            milliseconds_in(self.interval_length),
            milliseconds_in(self.session_length) if self.session_length else None,
            {each.name if is_named else None: each.recording != "count" for each in self.declared},
        )

    def completed_by(self, observations: Observations) -> Record:
        return self.model_copy(update={"primary_observer": observations.primary}) if observations.primary else self

    def behavior(self, name: str | None) -> Behavior:
        """The data of a record of one behavior do not name it."""
        return next(each for each in self.observed if name in (None, each.name))

    def scale(self, behavior: str | None = None) -> scales.Scale:
        kinds = {(each.recording, tuple(each.codes)) for each in self.observed}
        if behavior or len(kinds) == 1:
            return self.behavior(behavior).scale(self.data)
        return scales.AnyOf({each.name: each.scale(self.data) for each in self.observed})

    def left_out(self) -> Sequence[Selection]:
        return [Selection(each.participant, each.behavior, each.session, each.unit) for each in self.exclusions]

    def plan(self) -> plan.Plan:
        return replace(
            super().plan(), primary_observer=self.reference, has_a_key=bool(self.answer_key), timing=self._timing()
        )

    @property
    def ratings_needed(self) -> int:
        return 2

    @property
    def unit_heading(self) -> str:
        return {"trial": "Trial", "duration": "Unit"}.get(self.observed[0].recording, "Interval")


class IoaRecord(SessionRecord):
    """Observers record one behavior, by intervals, trials or durations, in one session or many."""

    FOLLOWS: ClassVar[dict[str, str]] = {
        "operational_definition": "observable_construct",
        "recording": "unit_of_analysis",
        "codes": "recording",
        "primary_index": "codes",
        **_SHARED_ORDER,
    }

    observable_construct: Prose = Construct
    operational_definition: Prose = Behavior.model_fields["operational_definition"]  # type: ignore[assignment]
    recording: Annotated[Recording, Option] = Field(
        title="Recording", description=Behavior.model_fields["recording"].description
    )
    codes: Names = Field(
        [], title="Trial codes", description=Behavior.model_fields["codes"].description, max_length=MAX_CATEGORIES
    )
    primary_index: Annotated[Index, Option] = Field(
        title="Primary index", description=Behavior.model_fields["primary_index"].description
    )

    @property
    def declared(self) -> list[Behavior]:
        own = {key: getattr(self, key) for key in ("operational_definition", "recording", "codes", "primary_index")}
        return [Behavior.model_construct(name=shorten(self.observable_construct or "", 200), **own)]


class StudyRecord(SessionRecord):
    """Observers record several behaviors, each in its own way."""

    FOLLOWS: ClassVar[dict[str, str]] = {"behaviors": "What was observed", **_SHARED_ORDER}

    behaviors: list[Behavior] = Field(
        title="Behaviors",
        description=(
            "For several behaviors. It takes the place of what is observed, its definition, recording and index."
        ),
        min_length=1,
        max_length=MAX_BEHAVIORS,
    )

    @property
    def declared(self) -> list[Behavior]:
        return self.behaviors or []

    def plan(self) -> plan.Plan:
        behaviors = [
            plan.Behavior(
                each.name,
                [each.name, *each.also_written_as],
                each.scale(self.data),
                each.recording in ("trial", "duration"),
            )
            for each in self.behaviors
        ]
        return replace(super().plan(), behaviors=behaviors)
