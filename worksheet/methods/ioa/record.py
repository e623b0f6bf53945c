"""The record of percentage agreement: of one behavior, or of a study's several."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field

from ...agreement.indices import Index, fitting
from ...common.limits import MAX_BEHAVIORS
from ...common.text import listed, shorten
from ...observations.log_checks import Timing
from ...observations.model import Observations, Selection, Value
from ...record import plan, scales
from ...record.base import Construct, Record
from ...record.fields import Name, Names, Option, Prose, Whole, YesNo, same_field
from ...record.parts import MissingRatingsRule, SessionData
from .fields import (
    Behavior,
    Conducted,
    Day,
    EarlierRoster,
    IndexName,
    RecordingName,
    Seconds,
    SessionCriterion,
    SessionExclusion,
    Start,
    milliseconds_in,
    seconds_in,
    start_in,
)


class SessionRecord(Record):
    """What the two forms of the record share."""

    NAME = "Percentage agreement (IOA)"
    MEASURES = ("observed_agreement",)

    method: Annotated[Literal["ioa"], Option] = Field(title="Method")
    unit_of_analysis: Prose | None = Field(
        None, title="Interval or trial", description="What one score is of, such as a 10-second interval or a trial."
    )
    inclusion_rule: Prose | None = Field(None, title="Inclusion rule", description="How the sessions were chosen.")
    exclusion_rule: Prose | None = Field(
        None, title="Exclusion rule", description="The rule, set in advance, by which anything is left out."
    )
    interval_length: Seconds | None = Field(
        None, title="Interval length (s)", description="In seconds. Events are counted in intervals of this length."
    )
    session_length: Seconds | None = Field(
        None, title="Session length (s)", description="For events: how long every session lasted, in seconds or m:ss."
    )
    session_start: Start | None = Field(
        None,
        title="Session start",
        description="For events: where coding began, if not at zero. A place in the video, as 10:00, or a time of day, "
        "as 9:05:00.",
    )
    tolerance: Seconds | None = Field(
        None,
        title="Tolerance",
        description="How far apart two events, times or ratings may be, and agree: in seconds, or in points.",
    )
    not_applicable: Names = same_field(Behavior, "not_applicable")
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
    supervisors: Names = Field(
        [],
        title="Supervisors",
        description="For a clinic's round, in place of a primary observer: those who check. Everyone else is staff.",
    )
    check_every: Whole | None = Field(
        None, title="Days between checks", description="The most days that may pass between two checks of one person."
    )
    as_of: Day | None = Field(
        None,
        title="As of",
        description="The day on which that is judged. It is the last date in the data unless you say.",
    )
    earlier_roster: EarlierRoster | None = Field(
        None, title="The earlier roster", description="It is filled in from last month's PDF, to show who has changed."
    )
    only_participant: Name | None = Field(
        None, title="Only this participant", description="The report then holds nothing of any other."
    )
    missing_ratings_rule: MissingRatingsRule | None = same_field(Record, "missing_ratings_rule")  # type: ignore[assignment]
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
    data: SessionData = same_field(Record, "data")
    criterion: SessionCriterion | None = same_field(Record, "criterion")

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
    def as_of_date(self) -> date | None:
        return date.fromisoformat(self.as_of) if self.as_of else None

    @property
    def is_for_a_roster(self) -> bool:
        """Of a clinic's staff, which one participant's part of a round is not."""
        return bool(self.supervisors) and not self.only_participant

    @property
    def further_demands(self) -> str:
        if self.is_for_a_roster:
            return " in each person's last check"
        if self.criterion and self.criterion.in_each:
            of_whom = " of each observer" if self.answer_key else ""
            return f"{of_whom} overall and in each {self.criterion.in_each}"
        return " of each observer, overall and in their latest check" if self.criterion and self.answer_key else ""

    @property
    def tolerance_in_milliseconds(self) -> int | None:
        return milliseconds_in(self.tolerance) if self.tolerance else None

    @property
    def tolerated(self) -> Fraction:
        """In seconds, or in points."""
        return seconds_in(self.tolerance) if self.tolerance else Fraction(0)

    @property
    def has_events(self) -> bool:
        return self.data is not None and self.data.layout == "events"

    @property
    def observed(self) -> list[Behavior]:
        """Once they are binned, episodes are seconds per interval."""
        as_seconds = {"recording": "duration_per_interval"}
        binned = [
            each.model_copy(update=as_seconds) if self.has_events and each.recording == "duration" else each
            for each in self.declared
        ]
        # A figure needs no primary index, as it shows them all.
        return [
            each.model_copy(update={"primary_index": self.indices(each)[0].name})
            if each.recording and not each.primary_index
            else each
            for each in binned
        ]

    def indices(self, behavior: Behavior) -> list[Index]:
        return fitting(behavior.recording, has_events=self.has_events, has_a_tolerance=bool(self.tolerance))

    def differ(self, behavior: Behavior, values: Collection[Value]) -> bool:
        """Whether the observers' values are a disagreement. Where the index has a tolerance, so has this."""
        if behavior.primary_index == "within_tolerance":
            return max(values) - min(values) > self.tolerated
        return max(values) != min(values)

    def _timing(self) -> Timing | None:
        if not (self.has_events and self.interval_length):
            return None
        is_named = isinstance(self, StudyRecord)
        return Timing(
            milliseconds_in(self.interval_length),
            milliseconds_in(self.session_length) if self.session_length else None,
            {each.name if is_named else None: each.recording != "count" for each in self.declared},
            start_in(self.session_start) if self.session_start else None,
        )

    def completed_by(self, observations: Observations) -> Record:
        return self.model_copy(update={"primary_observer": observations.primary}) if observations.primary else self

    def behavior(self, name: str | None) -> Behavior:
        """The data of a record of one behavior do not name it."""
        return next(each for each in self.observed if name in (None, each.name))

    def scale(self, behavior: str | None = None) -> scales.Scale:
        kinds = {(each.recording, tuple(each.code_texts)) for each in self.observed}
        if behavior or len(kinds) == 1:
            return self.behavior(behavior).scale(self.data)
        return scales.AnyOf({each.name: each.scale(self.data) for each in self.observed})

    def left_out(self) -> Sequence[Selection]:
        return [Selection(each.participant, each.behavior, each.session, each.unit) for each in self.exclusions]

    def plan(self) -> plan.Plan:
        return replace(
            super().plan(),
            primary_observer=self.reference,
            has_a_key=bool(self.answer_key),
            supervisors=self.supervisors,
            timing=self._timing(),
            are_trials=any(each.recording == "trial" for each in self.declared),
        )

    @property
    def ratings_needed(self) -> int:
        return 2

    @property
    def unit_heading(self) -> str:
        first = self.observed[0]
        noun = first.how.noun if first.recording else "interval"
        return noun.capitalize() if noun in ("interval", "trial", "item") else "Unit"

    @property
    def heading(self) -> str:
        names = [each.name for each in self.declared]
        of_a_round = "IOA checks of staff" if self.is_for_a_roster else ""
        title = self.title or of_a_round or shorten(listed(names, 4), 120)
        return f"{self.only_participant}: {title}" if self.only_participant else title


class IoaRecord(SessionRecord):
    """Observers record one behavior, by intervals, trials or durations, in one session or many."""

    observable_construct: Prose = Construct
    operational_definition: Prose = same_field(Behavior, "operational_definition")
    recording: Annotated[RecordingName, Option] = same_field(Behavior, "recording")
    codes: Names = same_field(Behavior, "codes")
    graphs_first_code: YesNo | None = same_field(Behavior, "graphs_first_code")
    primary_index: Annotated[IndexName, Option] = same_field(Behavior, "primary_index")

    @property
    def declared(self) -> list[Behavior]:
        own = {key: getattr(self, key) for key in Behavior.model_fields if key not in ("name", "also_written_as")}
        return [Behavior.model_construct(name=shorten(self.observable_construct or "", 200), **own)]


class StudyRecord(SessionRecord):
    """Observers record several behaviors, each in its own way."""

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
        """Marks for no opportunity at the top hold for every behavior in trials that has none of its own."""
        takes_them = {"not_applicable": self.not_applicable}
        return [
            each.model_copy(update=takes_them) if each.recording == "trial" and not each.not_applicable else each
            for each in self.behaviors or ()
        ]

    def plan(self) -> plan.Plan:
        behaviors = [
            plan.Behavior(
                each.name,
                [each.name, *each.also_written_as],
                each.scale(self.data),
                bool(each.recording) and each.how.noun != "interval",
            )
            for each in self.declared
        ]
        return replace(super().plan(), behaviors=behaviors)
