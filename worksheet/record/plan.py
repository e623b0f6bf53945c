"""What a record, or the calculator's options, say about a table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..common.cells import TimeCell
from ..common.text import label_key, tidy
from .layouts import LAYOUTS, Layout
from .parts import Data, SessionData
from .scales import Labels, Problem, Scale

SHARED_WITH_WHAT_IFS = ("ignore_columns", "ignore_rows", "real_units", "every_id_is_a_unit")


@dataclass(frozen=True)
class Plan:
    data: Data
    scale: Scale
    excluded: frozenset[tuple[str | None, str | None]] = frozenset()
    """(session, unit) in the form of `id_key`; None stands for every session or every unit."""
    ratings_needed: int | None = None
    """Of each unit, where the design fixes that."""
    other_unit_headings: Sequence[str] = ()
    has_record: bool = True
    labels_are_declared: bool = True
    typed: Mapping[str, Any] = field(default_factory=dict)
    """The record as it was typed, from which an answer makes a key's whole new value."""

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.data.layout]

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

    def is_excluded(self, session: str | None, unit: str) -> bool:
        """Both in the form of `id_key`."""
        return not self.excluded.isdisjoint(((session, unit), (session, None), (None, unit)))

    def adding(self, key: str, names: Iterable[str]) -> dict[str, list[str]]:
        """The change that adds names to one of the lists under `data`."""
        return {f"data.{key}": list(dict.fromkeys([*getattr(self.data, key), *names]))}
