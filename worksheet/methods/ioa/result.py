"""The result of percentage agreement: a series for each participant and behavior, and nothing pooled across them."""

from fractions import Fraction

from ...agreement.ioa import OF_TOTALS, Index, Recording
from ..results import Exact, Figures, Result
from .key.result import Accuracy, Standing
from .words import INDEX_NAMES

ALL_SESSIONS = "All sessions"
Quotients = dict[Index, tuple[Exact, Exact]]


def lowness(figure: Fraction | None) -> tuple[bool, Fraction]:
    """The order in which the lowest comes first, and what is undefined last."""
    return figure is None, figure or Fraction(0)


class Comparison(Figures):
    """The primary observer's record of one session against one other observer's."""

    observer: str
    level: Exact
    """This observer's own result: a total, or a share of the intervals or trials."""
    disagreements: int
    indices: dict[Index, Exact | None]
    quotients: Quotients


class Session(Figures):
    id: str
    phase: str | None
    unit_count: int
    disagreements: int
    """Units in which the records differ at all."""
    units_to_review: list[str]
    """The first ten of those, the widest gaps first."""
    empty_units: int
    """Units in which no observer recorded the behavior."""
    indices: dict[Index, Exact | None]
    quotients: Quotients
    """With several second observers: the sum of their figures, and their number."""
    primary_level: Exact
    comparisons: list[Comparison]


class Recorded(Figures):
    """A session of the primary observer's, compared or not."""

    id: str
    phase: str | None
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


class Phase(Average):
    name: str
    session_count: int
    sessions_conducted: int | None
    coverage: Exact | None


class Stretch(Phase):
    """One unbroken run of a phase that comes back."""

    number: int
    first_session: str
    last_session: str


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
    primary_index: Index
    indices: dict[Index, Exact | None]
    summaries: dict[Index, Average]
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
    def are_totals(self) -> bool:
        """Rows that are whole sessions' totals have no intervals for the other indices to be about."""
        return self.primary_index in OF_TOTALS and self.unit_count == len(self.sessions) > 0

    @property
    def shown_indices(self) -> dict[Index, Fraction | None]:
        return {self.primary_index: self.indices[self.primary_index]} if self.are_totals else self.indices


class Series(Agreement):
    participant: str | None
    behavior: str
    recording: Recording
    first_code: str | None
    """For trials: the code whose share is an observer's own result."""
    observers: list[Observer]
    all_sessions: list[Recorded]
    """In the order of time."""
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

    @property
    def roster(self) -> list[Standing]:
        return self.accuracy.roster if self.accuracy else []

    @property
    def word(self) -> str:
        """What its figures are called."""
        return "accuracy" if self.accuracy else "agreement"

    @property
    def name(self) -> str:
        return f"{self.participant}, {self.behavior}" if self.participant else self.behavior

    @property
    def measure(self) -> str:
        return f"{self.name} ({INDEX_NAMES[self.primary_index].lower()})"

    @property
    def noun(self) -> str:
        if self.are_totals:
            return "total"
        return {"trial": "trial", "duration": "occurrence"}.get(self.recording, "interval")


class StudyResult(Result):
    primary_observer: str
    """Or the answer key."""
    series: list[Series]
    clock_shifts: list[ClockShift]
    never_compared: list[str]
    """Observers who are in the data, and recorded no session that was compared."""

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
        if self.has_a_key:
            return {f"{own.observer}, {series.measure}": own.judged_by for series, own in reversed(self.standings)}
        if len(self.series) == 1:
            return {f"{INDEX_NAMES[self.series[0].primary_index]} IOA": self.series[0].overall.mean}
        return {each.measure: each.overall.mean for each in reversed(self.lowest_first)}


class IoaResult(StudyResult, Agreement):
    """Of one series, whose figures also stand at the top."""
