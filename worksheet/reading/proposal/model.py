"""What the user has said about a new record, and what is proposed for the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ...agreement.ioa import Recording
from ...common.stops import Trouble
from ...record.layouts import LayoutName
from ...record.parts import Encoding


class ObserversInDoubt(Trouble):
    """The columns of several tables may be observers, or the tables themselves may be."""


@dataclass
class Wishes:
    """What the user has said about a new record. The rest is proposed, or left to fill in."""

    method: str | None = None
    layout: LayoutName | None = None
    labels: Sequence[str] = ()
    observers: Sequence[str] = ()
    behaviors: Sequence[str] = ()
    recording: Recording | None = None
    encoding: Encoding | None = None
    has_whole_folders: bool = False

    @property
    def has_sessions(self) -> bool | None:
        if self.method is None:
            return True if self.recording or self.behaviors or self.layout == "events" else None
        return self.method == "ioa"


@dataclass
class Proposal:
    data: dict[str, Any]
    has_sessions: bool
    behaviors: list[dict[str, Any]] = field(default_factory=list)
    """Each with its recording and any codes. One with no name is the record's only one."""
    labels: list[str] = field(default_factory=list)
    observers: list[str] = field(default_factory=list)
    primary_observer: str | None = None
    answer_key: str | None = None
    ratings_per_unit: set[int] = field(default_factory=set)
    roles: list[str] = field(default_factory=list)
    """Each column's, in words."""
