"""What a record, or the calculator's options, say about a table."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple

from ..agreement.recordings import RECORDINGS
from ..common.cells import is_error
from ..common.text import id_key, label_key, tidy
from ..observations.log_checks import Timing
from ..observations.model import Exclusions
from .layouts import LAYOUTS, Layout
from .parts import Data, SessionData
from .scales import USUAL_MARKS, Count, Duration, Labels, Occurrence, Problem, Scale

_MEASURE = re.compile(r"\s*(\([^)]*\)|\b(count|frequency|freq|duration|seconds))$", re.IGNORECASE)
SHARED_WITH_WHAT_IFS = (
    "ignore_columns",
    "ignore_rows",
    "real_units",
    "real_observers",
    "not_rated",
    "every_id_is_a_unit",
)


def scale_without_codes(recording: str | None, data: SessionData) -> Scale:
    """The recording is None in a record that failed validation."""
    cell = RECORDINGS[recording].cell if recording else "seconds"
    if cell == "mark":
        return Occurrence(*((data.marks.occurred, data.marks.did_not_occur) if data.marks else USUAL_MARKS))
    return Count(may_be_thousands=True) if cell == "count" else Duration(data.time_cells, data.plain_numbers)


class Behavior(NamedTuple):
    name: str
    spellings: Sequence[str]
    scale: Scale
    has_own_length: bool
    """Whether it is recorded in trials or occurrences, of which another behavior may have more."""


@dataclass(frozen=True)
class Plan:
    data: Data
    scale: Scale
    """With several behaviors, it reads what any of theirs does."""
    excluded: Exclusions = field(default_factory=Exclusions)
    ratings_needed: int | None = None
    """Of each unit, where the design fixes that."""
    behaviors: Sequence[Behavior] = ()
    primary_observer: str | None = None
    has_a_key: bool = False
    """Whether the primary observer is an answer key."""
    supervisors: Sequence[str] = ()
    """In a clinic's round."""
    timing: Timing | None = None
    """Where the data are events."""
    has_record: bool = True
    are_trials: bool = False
    """Whether a mark can mean that there was no opportunity."""
    times_responses: bool = False
    """Whether the scores are latencies or the like, of which a session has several."""
    noun: str = "unit"
    """What an answer calls one, unless the sheet has its own word."""
    labels_are_declared: bool = True
    categories: Labels = field(default_factory=lambda: Labels([]))
    """Those that the record declares, which head the columns of a table of counts."""
    reading: str | None = None
    """The code of the reading that the user chose, where there is no record to hold its map."""
    typed: Mapping[str, Any] = field(default_factory=dict)
    """The record as it was typed, from which an answer makes a key's whole new value."""

    @property
    def layout(self) -> Layout | None:
        return LAYOUTS[self.data.layout] if self.data.layout else None

    @property
    def has_sessions(self) -> bool:
        return isinstance(self.data, SessionData)

    @cached_property
    def _not_rated(self) -> set[str | Fraction]:
        return set(map(label_key, self.data.not_rated))

    def is_value(self, text: str) -> bool:
        """A time whose unit is in doubt is one."""
        value = self.scale.read(text)
        return not isinstance(value, Problem) or value.is_about_all_cells

    def is_label(self, text: str) -> bool:
        return isinstance(self.scale, Labels) and self.scale.find(text) is not None

    def is_not_rated(self, text: str) -> bool:
        return not tidy(text) or (bool(self._not_rated) and label_key(text) in self._not_rated)

    @cached_property
    def is_score(self) -> Callable[[str], bool]:
        """Whether a cell looks like a score, if only one that is missing or in error."""
        return cache(lambda text: bool(text) and (self.is_value(text) or self.is_not_rated(text) or is_error(text)))

    @cached_property
    def _confirmed(self) -> set[str]:
        return set(map(id_key, [*self.data.real_units, *self.sure_observers]))

    def confirms(self, *names: str) -> bool:
        """Whether the user has said of any of these that it counts."""
        return not self._confirmed.isdisjoint(map(id_key, names))

    def is_a_unit(self, name: str) -> bool:
        """Whether the user has said so."""
        return bool(self.data.every_id_is_a_unit) or self.confirms(name)

    @cached_property
    def sessions(self) -> SessionData:
        """The keys that only percentage agreement has. Under another method, none of them is set."""
        return self.data if isinstance(self.data, SessionData) else SessionData.model_construct()

    @cached_property
    def _behaviors_by_spelling(self) -> dict[str, Behavior]:
        return {id_key(text): behavior for behavior in self.behaviors for text in behavior.spellings}

    @property
    def sure_observers(self) -> list[str]:
        """The names that the user has said are observers, without closing the list."""
        return [*self.data.real_observers, *filter(None, [self.primary_observer]), *self.supervisors]

    def behavior_named(self, text: str) -> Behavior | None:
        """Also from a heading such as "Tantrum (s)"."""
        known = self._behaviors_by_spelling
        return known.get(id_key(text)) or known.get(id_key(_MEASURE.sub("", text)))

    def for_behavior(self, name: str | None) -> "Plan":
        behavior = self.behavior_named(name or "")
        return replace(self, scale=behavior.scale) if behavior else self

    def said_of_an_empty_record(self, name: str) -> list[str]:
        """The keys of `data` that list it."""
        keys = ("saw_nothing", "did_not_watch")
        return [key for key in keys if id_key(name) in map(id_key, getattr(self.data, key))]

    def adding(self, key: str, names: Iterable[str]) -> dict[str, list[str]]:
        """The change that adds names to one of the lists under `data`."""
        return {f"data.{key}": list(dict.fromkeys([*getattr(self.data, key), *names]))}
