"""Scores with their names, before anything says what a score may be."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import Protocol

from ...common.stops import Place
from .tables import Table, place_of_score


class Named(Protocol):
    """By a candidate reading, or by a map."""

    @property
    def cells(self) -> list[str]: ...

    @property
    def is_tally(self) -> bool: ...

    def column(self, key: str) -> list[str]:
        """What each cell is of. The names are empty where nothing gives this key."""

    def place(self, index: int) -> Place: ...


class NamedByMap:
    def __init__(self, tables: Sequence[Table]) -> None:
        self.tables = tables
        self.is_tally = any("category" in table.places for table in tables)

    @cached_property
    def cells(self) -> list[str]:
        return list(chain.from_iterable(table.score_cells() for table in self.tables))

    def column(self, key: str) -> list[str]:
        return list(chain.from_iterable(table.names.get(key) or [""] * table.size for table in self.tables))

    def place(self, index: int) -> Place:
        return place_of_score(self.tables, index)
