"""The short ways to describe a plain table. Each is a fact for the proposer, which makes the map."""

from dataclasses import dataclass
from typing import Literal

LayoutName = Literal["counts", "ratings", "observer_rows", "long", "observer_files", "grid", "events"]


@dataclass(frozen=True)
class Layout:
    words: str
    observers_across: bool
    """Whether the headings name the observers, or the categories of a table of counts."""
    unused_keys: tuple[str, ...]
    """The keys of `data` that mean nothing here."""
    units_across: bool = False
    needs_sessions: bool = False
    """Whether only percentage agreement can use it."""


LAYOUTS: dict[LayoutName, Layout] = {
    "ratings": Layout("a row per unit, a column per observer", True, ("files", "observer_column", "rating_column")),
    "observer_files": Layout("a file per observer", False, ("file", "observers", "observer_column")),
    "observer_rows": Layout(
        "a row per observer, a column per unit", False, ("files", "rating_column"), units_across=True
    ),
    "long": Layout("a row per rating", False, ("files",)),
    "counts": Layout(
        "a row per unit, a column of counts per category",
        True,
        ("files", "observers", "observer_column", "rating_column", "not_rated", "real_observers"),
    ),
    "grid": Layout(
        "one observer's session as on paper, read across and then down",
        False,
        ("rating_column",),
        units_across=True,
        needs_sessions=True,
    ),
    "events": Layout(
        "a row per event or episode, with its time",
        False,
        ("rating_column", "unit_column", "not_rated", "marks", "empty_means_none", "session_titles"),
        needs_sessions=True,
    ),
}

SAID_BY_A_MAP = (
    "layout", "file", "files", "sheet", "header", "unit_column", "observer_column", "rating_column",
    "session_column", "phase_column", "participant_column", "behavior_column", "session_titles",
    "condition_column",
)  # fmt: skip
"""The keys of `data` whose place a map takes."""
