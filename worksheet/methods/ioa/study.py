"""A study's observations by participant and behavior, with each session's phase."""

from dataclasses import dataclass
from functools import cached_property

from ...common.text import id_key, natural_key
from ...observations.model import Observations
from ...observations.views import SessionRecords, by_session
from .fields import FROM_DATA, Behavior
from .record import SessionRecord
from .result import ALL_SESSIONS

STAFF = "The staff"
"""Stands for the primary observer in a round."""


@dataclass
class SeriesRecords:
    participant: str | None
    behavior: Behavior
    sessions: list[SessionRecords]
    """A wholly excluded one is among them only where the sessions conducted are counted from the data."""
    stated: dict[str, int]
    """The sessions conducted in each phase, where the record gives them."""
    is_from_data: bool
    primary: str
    supervisors: set[str]

    def firsts(self, session: SessionRecords) -> list[str]:
        """Whose record is checked: the primary observer's or, in a round, each staff member's."""
        names = (name for name in session.values if name not in self.supervisors)
        return [name for name in names if self.primary in (name, STAFF)]

    def pairs(self, session: SessionRecords) -> list[tuple[str, str]]:
        """Who is compared with whom."""
        firsts = self.firsts(session) if len(session.values) > 1 else []
        seconds = sorted(session.values.keys() - firsts, key=natural_key) if firsts else []
        return [(first, second) for first in firsts for second in seconds]

    @cached_property
    def by_phase(self) -> dict[str, list[str]]:
        """The sessions' ids. Data with no phases are one phase, which a lone entry of sessions_conducted names."""
        unnamed = next(iter(self.stated)) if len(self.stated) == 1 else ALL_SESSIONS
        spellings: dict[str, str] = {}
        phases: dict[str, list[str]] = {}
        for session in self.sessions:
            name = session.keys.phase or unnamed
            phases.setdefault(spellings.setdefault(id_key(name), name), []).append(session.id)
        return phases

    @cached_property
    def phase_of(self) -> dict[str, str]:
        return {session: phase for phase, sessions in self.by_phase.items() for session in sessions}

    @property
    def has_phases(self) -> bool:
        return bool(self.stated or self.sessions[0].keys.phase)

    @cached_property
    def conducted(self) -> dict[str, int | None]:
        """By phase. One that is not in the data still counts against the coverage."""
        if self.is_from_data:
            return {name: len(sessions) for name, sessions in self.by_phase.items()}
        stated = {id_key(name): count for name, count in self.stated.items()}
        in_the_data = set(map(id_key, self.by_phase))
        absent = [name for name in self.stated if id_key(name) not in in_the_data]
        return {name: stated.get(id_key(name)) for name in (*self.by_phase, *absent)}


def primary_of(record: SessionRecord, observations: Observations) -> str | None:
    """As the data spell the name. None where it is not there, or where the first of several cannot be taken."""
    names = list(observations.observers)
    if record.supervisors:
        return STAFF
    if record.reference:
        return next((name for name in names if id_key(name) == id_key(record.reference)), None)
    return names[0] if len(names) == 2 else None


def supervisors_of(record: SessionRecord, observations: Observations) -> set[str]:
    """As the data spell them."""
    listed = set(map(id_key, record.supervisors))
    return {name for name in observations.observers if id_key(name) in listed}


def stated_by_participant(record: SessionRecord) -> dict[str, dict[str, int]]:
    """Empty unless sessions_conducted is given under each participant."""
    conducted = record.sessions_conducted
    pairs = conducted.items() if isinstance(conducted, dict) else ()
    return {name: phases for name, phases in pairs if isinstance(phases, dict)}


def _stated(record: SessionRecord, participant: str | None) -> dict[str, int]:
    for name, phases in stated_by_participant(record).items():
        if id_key(name) == id_key(participant or ""):
            return phases
    pairs = record.sessions_conducted.items() if isinstance(record.sessions_conducted, dict) else ()
    return {name: count for name, count in pairs if isinstance(count, int)}


def series_in(record: SessionRecord, observations: Observations) -> list[SeriesRecords]:
    """The participants as they first appear, and their behaviors in the record's order."""
    # A round's coverage is of the sessions in its log, and is printed as that.
    is_from_data = record.sessions_conducted == FROM_DATA or bool(record.supervisors and not record.sessions_conducted)
    primary, supervisors = primary_of(record, observations) or "", supervisors_of(record, observations)
    found: dict[str | None, dict[str | None, list[SessionRecords]]] = {}
    for session in by_session(observations):
        if session.rows or is_from_data:
            found.setdefault(session.keys.participant, {}).setdefault(session.keys.behavior, []).append(session)
    return [
        SeriesRecords(participant, behavior, sessions, _stated(record, participant), is_from_data, primary, supervisors)
        for participant, own in found.items()
        for behavior in record.observed
        if (sessions := own.get(behavior.name) or own.get(None))
    ]
