"""What a record, or the calculator's options, say about a table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from ..common.cells import TimeCell
from ..common.text import id_key, label_key, tidy
from ..observations.log_checks import Timing
from ..observations.model import Exclusions
from .layouts import LAYOUTS, STACKED, Layout
from .parts import Data, SessionData
from .scales import Labels, Problem, Scale

SHARED_WITH_WHAT_IFS = ("ignore_columns", "ignore_rows", "real_units", "every_id_is_a_unit")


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
    timing: Timing | None = None
    """Where the data are events."""
    is_stacked: bool = False
    other_unit_headings: Sequence[str] = ()
    has_record: bool = True
    labels_are_declared: bool = True
    typed: Mapping[str, Any] = field(default_factory=dict)
    """The record as it was typed, from which an answer makes a key's whole new value."""

    @property
    def layout(self) -> Layout:
        return STACKED if self.is_stacked else LAYOUTS[self.data.layout]

    @property
    def has_sessions(self) -> bool:
        return isinstance(self.data, SessionData)

    @cached_property
    def _not_rated(self) -> set[str | Fraction]:
        return set(map(label_key, self.data.not_rated))

    def is_value(self, text: str) -> bool:
        return isinstance(text, TimeCell) or not isinstance(self.scale.read(text), Problem)

    def is_label(self, text: str) -> bool:
        return isinstance(self.scale, Labels) and self.scale.find(text) is not None

    def is_not_rated(self, text: str) -> bool:
        return not tidy(text) or (bool(self._not_rated) and label_key(text) in self._not_rated)

    @cached_property
    def sessions(self) -> SessionData:
        """The keys that only percentage agreement has. Under another method, none of them is set."""
        return self.data if isinstance(self.data, SessionData) else SessionData.model_construct(layout=self.data.layout)

    @cached_property
    def _behaviors_by_spelling(self) -> dict[str, Behavior]:
        return {id_key(text): behavior for behavior in self.behaviors for text in behavior.spellings}

    @property
    def sure_observers(self) -> list[str]:
        """The names that the user has said are observers, without closing the list."""
        return [*self.data.real_observers, *filter(None, [self.primary_observer])]

    def behavior_named(self, text: str) -> Behavior | None:
        return self._behaviors_by_spelling.get(id_key(text))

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
