"""The IOA result: each session's indices, and their means by phase and overall."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from ...agreement import ioa
from ...agreement.chance import ratio
from ...common.text import id_key
from ...observations.model import Observations
from ...observations.views import ONLY_SESSION, Comparison, comparisons
from ..results import UNITS_TO_REVIEW, Exact, Figures, Result
from .record import IoaRecord

INDEX_NAMES: dict[ioa.Index, str] = {
    "total_count": "Total count",
    "mean_count_per_interval": "Mean count-per-interval",
    "exact_count_per_interval": "Exact count-per-interval",
    "interval_by_interval": "Interval-by-interval",
    "scored_interval": "Scored-interval",
    "unscored_interval": "Unscored-interval",
    "trial_by_trial": "Trial-by-trial",
    "total_duration": "Total duration",
    "mean_duration_per_occurrence": "Mean duration-per-occurrence",
}
ALL_SESSIONS = "All sessions"


class Session(Figures):
    id: str
    phase: str | None
    unit_count: int
    disagreements: int
    """Units in which the two records differ at all."""
    units_to_review: list[str]
    """The first ten of those, the widest gaps first."""
    empty_units: int
    """Units in which neither observer recorded the behavior."""
    indices: dict[ioa.Index, Exact | None]
    quotients: dict[ioa.Index, tuple[Exact, Exact]]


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


class IoaResult(Result):
    primary_index: ioa.Index
    indices: dict[ioa.Index, Exact | None]
    summaries: dict[ioa.Index, Average]
    sessions: list[Session]
    phases: list[Phase]
    overall: Phase
    unit_count: int
    disagreements: int
    empty_units: int
    sessions_below_criterion: list[str]
    phases_below_criterion: list[str]

    @property
    def shown_indices(self) -> dict[ioa.Index, Fraction | None]:
        """Rows that are whole sessions' totals have no intervals for the other indices to be about."""
        only_totals = self.primary_index == "total_count" and self.unit_count == len(self.sessions)
        return {"total_count": self.indices["total_count"]} if only_totals else self.indices

    def main_figures(self) -> dict[str, Fraction | None]:
        return {f"{INDEX_NAMES[self.primary_index]} IOA": self.indices[self.primary_index]}


def sessions_by_phase(observations: Observations, conducted: Mapping[str, int]) -> dict[str, list[str]]:
    """A table with no phase column is one phase, which a lone entry of sessions_conducted names."""
    unnamed = next(iter(conducted)) if len(conducted) == 1 else ALL_SESSIONS
    phase_of = {unit.keys.session or ONLY_SESSION: unit.keys.phase or unnamed for unit in observations.included}
    first_spellings: dict[str, str] = {}
    phases: dict[str, list[str]] = {}
    for session, phase in phase_of.items():
        phases.setdefault(first_spellings.setdefault(id_key(phase), phase), []).append(session)
    return phases


def _session(comparison: Comparison, phase: str, recording: ioa.Recording) -> Session:
    values = [pair.values for pair in comparison.pairs]
    quotients = {index: ioa.quotient(index, values) for index in ioa.INDICES[recording]}
    differing = [pair for pair in comparison.pairs if pair.differs]
    if recording != "trial":
        differing.sort(key=lambda pair: min(pair.values) - max(pair.values))
    return Session(
        id=comparison.session,
        phase=phase if comparison.phase else None,
        unit_count=len(values),
        disagreements=len(differing),
        units_to_review=[pair.unit.id for pair in differing[:UNITS_TO_REVIEW]],
        empty_units=0 if recording == "trial" else values.count((0, 0)),
        indices={index: quotient.value for index, quotient in quotients.items()},
        quotients={index: (Fraction(top), Fraction(bottom)) for index, (top, bottom) in quotients.items()},
    )


def _average(sessions: Sequence[Session], index: ioa.Index) -> Average:
    defined = [value for session in sessions if (value := session.indices[index]) is not None]
    total = Fraction(ioa.total(defined))
    return Average(
        total=total,
        defined_sessions=len(defined),
        undefined_sessions=len(sessions) - len(defined),
        mean=ratio(total, len(defined)),
        lowest=min(defined, default=None),
        highest=max(defined, default=None),
    )


def _phase(name: str, sessions: Sequence[Session], index: ioa.Index, conducted: int | None) -> Phase:
    return Phase(
        **dict(_average(sessions, index)),
        name=name,
        session_count=len(sessions),
        sessions_conducted=conducted,
        coverage=ratio(len(sessions), conducted or 0),
    )


def analyse(record: IoaRecord, observations: Observations) -> IoaResult:
    recording, primary = record.recording, record.primary_index
    conducted, criterion = record.sessions_conducted, record.criterion
    members = sessions_by_phase(observations, conducted)
    phase_of = {session: phase for phase, names in members.items() for session in names}
    by_id = {
        comparison.session: _session(comparison, phase_of[comparison.session], recording)
        for comparison in comparisons(observations, *observations.observers)
    }
    sessions = list(by_id.values())
    # A phase in which no session had a second observer still counts against the coverage.
    observed = set(map(id_key, members))
    members |= {name: [] for name in conducted if id_key(name) not in observed}
    run = {id_key(name): count for name, count in conducted.items()}
    phases = [
        _phase(name, [by_id[each] for each in names], primary, run.get(id_key(name))) for name, names in members.items()
    ]
    known = all(phase.sessions_conducted is not None for phase in phases)
    summaries = {index: _average(sessions, index) for index in ioa.INDICES[recording]}
    return IoaResult(
        primary_index=primary,
        indices={index: summary.mean for index, summary in summaries.items()},
        summaries=summaries,
        sessions=sessions,
        phases=phases if conducted or sessions[0].phase else [],
        overall=_phase(ALL_SESSIONS, sessions, primary, sum(run.values()) if known else None),
        unit_count=sum(session.unit_count for session in sessions),
        disagreements=sum(session.disagreements for session in sessions),
        empty_units=sum(session.empty_units for session in sessions),
        criterion_met=criterion.met_by(summaries[primary].mean) if criterion else None,
        phases_below_criterion=[each.name for each in phases if criterion and criterion.met_by(each.mean) is False],
        sessions_below_criterion=[
            session.id for session in sessions if criterion and criterion.met_by(session.indices[primary]) is False
        ],
    )
