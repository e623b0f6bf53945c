"""The result of percentage agreement: a series for each participant and behavior, and nothing pooled across them."""

import datetime
from collections.abc import Collection, Sequence
from fractions import Fraction

from pydantic import Field

from ...agreement.chance import ratio
from ...agreement.indices import INDICES, Index
from ...agreement.recordings import RECORDINGS, Recording
from ..results import Exact, Figures, Result
from .fields import IndexName, RecordingName
from .key.result import Accuracy, Standing
from .round_result import Round, StaffMember

ALL_SESSIONS = "All sessions"
Quotients = dict[IndexName, tuple[Exact, Exact]]


def lowness(figure: Fraction | None) -> tuple[bool, Fraction]:
    """The order in which the lowest comes first, and what is undefined last."""
    return figure is None, figure or Fraction(0)


def all_meet(outcomes: Collection[bool | None]) -> bool | None:
    if False in outcomes:
        return False
    return True if outcomes and None not in outcomes else None


class Comparison(Figures):
    """The primary observer's record of one session against one other observer's."""

    primary_observer: str
    """In a round, the staff member."""
    primary_level: Exact | None
    observer: str
    level: Exact | None
    """This observer's own result: a total, a mean, or a share of the intervals or trials."""
    no_opportunity: int
    """The steps that both marked so, which are left out."""
    one_sided: int
    """Those that only one marked so, which are disagreements."""
    unpaired: int
    """Those that only one of them scored at all, which are left out."""
    disagreements: int
    indices: dict[IndexName, Exact | None]
    quotients: Quotients


class Session(Figures):
    id: str
    phase: str | None
    condition: str | None
    date: datetime.date | None
    unit_count: int
    disagreements: int
    """Units in which the records differ at all."""
    units_to_review: list[str]
    """The first ten of those, the widest gaps first."""
    empty_units: int
    """Units in which no observer recorded the behavior."""
    indices: dict[IndexName, Exact | None]
    quotients: Quotients
    """With several second observers: the sum of their figures, and their number."""
    primary_level: Exact | None
    comparisons: list[Comparison]


class Recorded(Figures):
    """A session of the primary observer's, compared or not."""

    id: str
    phase: str | None
    condition: str | None
    date: datetime.date | None
    level: Exact | None
    """None where the record has a gap, or is excluded."""


class Average(Figures):
    """One index over the sessions in which it is defined."""

    total: Exact
    defined_sessions: int
    undefined_sessions: int
    mean: Exact | None
    lowest: Exact | None
    highest: Exact | None

    @property
    def mean_with_the_undefined(self) -> Fraction | None:
        """Had each counted as full agreement. Of a total index, those are the sessions with two totals of zero."""
        return ratio(self.total + self.undefined_sessions, self.defined_sessions + self.undefined_sessions)


class Phase(Average):
    name: str
    session_count: int
    sessions_conducted: int | None
    coverage: Exact | None


def pooled(phases: Sequence[Phase]) -> Phase:
    """Several phases' sessions taken together."""
    total, defined = sum(each.total for each in phases), sum(each.defined_sessions for each in phases)
    compared, conducted = sum(each.session_count for each in phases), [each.sessions_conducted for each in phases]
    in_all = None if None in conducted else sum(filter(None, conducted))
    return Phase(
        name=ALL_SESSIONS,
        total=Fraction(total),
        defined_sessions=defined,
        undefined_sessions=compared - defined,
        mean=ratio(total, defined),
        lowest=min((each.lowest for each in phases if each.lowest is not None), default=None),
        highest=max((each.highest for each in phases if each.highest is not None), default=None),
        session_count=compared,
        sessions_conducted=in_all,
        coverage=ratio(compared, in_all or 0),
    )


class Stretch(Phase):
    """One unbroken run of a phase that comes back."""

    number: int
    first_session: str
    last_session: str


class Condition(Phase):
    phase: str | None


class Step(Figures):
    """One step, or one item of a checklist, over every session."""

    name: str
    comparisons: int
    disagreements: int
    primary_level: Exact | None
    second_level: Exact | None
    """In the compared sessions: how often it got the code that is graphed, or its mean rating."""


class Observer(Average):
    """Over their own comparisons."""

    name: str
    session_count: int
    phases: list[Phase]
    criterion_met: bool | None
    level: Exact | None
    primary_level: Exact | None
    """In the same sessions."""


class View(Figures):
    """The mean, had the interval or the tolerance been so many seconds."""

    seconds: Exact
    mean: Exact | None
    is_declared: bool


class ClockShift(Figures):
    """A shift of the second observer's clock under which far more of one session's times would match."""

    participant: str | None
    session: str
    observer: str
    seconds: Exact
    within: Exact
    times: int
    """The larger of the two observers' numbers of starts and ends."""
    matched: int
    matched_if_shifted: int


class Agreement(Figures):
    criterion_met: bool | None
    primary_index: IndexName
    indices: dict[IndexName, Exact | None]
    summaries: dict[IndexName, Average]
    sessions: list[Session]
    """Those that were compared."""
    phases: list[Phase]
    overall: Phase
    unit_count: int
    disagreements: int
    empty_units: int
    sessions_below_criterion: list[str]
    phases_below_criterion: list[str]

    @property
    def index(self) -> Index:
        return INDICES[self.primary_index]

    @property
    def are_totals(self) -> bool:
        """Rows that are whole sessions' totals have no intervals for the other indices to be about."""
        return self.index.form == "totals" and self.unit_count == len(self.sessions) > 0

    @property
    def shown_indices(self) -> dict[IndexName, Fraction | None]:
        return {self.primary_index: self.indices[self.primary_index]} if self.are_totals else self.indices


class Series(Agreement):
    participant: str | None
    behavior: str
    recording: RecordingName
    first_code: str | None
    """For trials: the code whose share is an observer's own result."""
    agreement_met: bool | None
    """The criterion, apart from any that it has for coverage."""
    mean_with_zero_sessions: Exact | None
    """Where a total index leaves out sessions with two totals of zero: the mean had they counted as agreement."""
    conditions: list[Condition]
    steps: list[Step]
    observers: list[Observer]
    all_sessions: list[Recorded]
    """In the order of time. For a roster, only those that were compared."""
    stretches: list[Stretch]
    phases_below_coverage: list[str]
    primary_level: Exact | None
    second_level: Exact | None
    """Each side's own result, as a mean over the compared sessions."""
    by_interval_length: list[View]
    by_tolerance: list[View]
    """For events: the primary index, and the time window. Neither changes the result."""
    accuracy: Accuracy | None
    """Only against an answer key."""
    called: str = Field("", exclude=True)
    """The sheet's own word for what one score is of."""

    @property
    def roster(self) -> list[Standing]:
        return self.accuracy.roster if self.accuracy else []

    @property
    def how(self) -> Recording:
        return RECORDINGS[self.recording]

    @property
    def word(self) -> str:
        """What its figures are called."""
        return "accuracy" if self.accuracy else "agreement"

    @property
    def name(self) -> str:
        return ", ".join(filter(None, (self.participant, self.behavior)))

    @property
    def measure(self) -> str:
        return f"{self.name} ({self.index.title.lower()})".strip()

    @property
    def noun(self) -> str:
        if self.are_totals:
            return "total"
        if self.how.has_codes and self.called in ("step", "trial", "item", "interval", "question"):
            return self.called
        return "step" if self.recording == "trial" and self.has_named_steps else self.how.noun

    @property
    def has_named_steps(self) -> bool:
        return any(sum(map(str.isalpha, step.name)) > len("trial") for step in self.steps)


class StudyResult(Result):
    primary_observer: str
    """Or the answer key."""
    series: list[Series]
    clock_shifts: list[ClockShift]
    never_compared: list[str]
    """Observers who are in the data, and recorded no session that was compared."""
    round: Round | None
    staff: list[StaffMember]
    """Only in a clinic's round, by name."""

    @property
    def meets_on_agreement(self) -> bool | None:
        if self.staff:
            return all_meet(
                {each.standing == "meets" for each in self.staff if each.standing not in (None, "not_checked")}
            )
        return all_meet({each.agreement_met for each in self.series})

    @property
    def has_a_key(self) -> bool:
        return self.series[0].accuracy is not None

    @property
    def lowest_first(self) -> list[Series]:
        return sorted(self.series, key=lambda each: lowness(each.overall.mean))

    @property
    def standings(self) -> list[tuple[Series, Standing]]:
        """Against a key, the lowest first."""
        every = [(series, standing) for series in self.series for standing in series.roster]
        return sorted(every, key=lambda each: lowness(each[1].judged_by))

    def main_figures(self) -> dict[str, Fraction | None]:
        if checked := sorted((each for each in self.staff if each.check_count), key=lambda each: lowness(each.latest)):
            return {f"{each.name}, last check": each.latest for each in reversed(checked)}
        if self.has_a_key:
            return {f"{own.observer}, {series.measure}": own.judged_by for series, own in reversed(self.standings)}
        if len(self.series) == 1:
            return {f"{self.series[0].index.title} IOA": self.series[0].overall.mean}
        return {each.measure: each.overall.mean for each in reversed(self.lowest_first)}


class IoaResult(StudyResult, Agreement):
    """Of one series, whose figures also stand at the top."""
