"""The ways in which a table can be laid out."""

from dataclasses import dataclass
from typing import Literal

LayoutName = Literal["counts", "ratings", "observer_rows", "long", "observer_files", "grid", "events"]


@dataclass(frozen=True)
class Layout:
    words: str
    value_columns: Literal["observers", "categories", "units", "one", "times"]
    """What has a column of values each. With one column, there may be one for each behavior."""
    unused_keys: tuple[str, ...]
    """The keys of `data` that mean nothing here."""
    is_turned: bool = False
    """Whether rows and columns change places before the table is read."""
    needs_sessions: bool = False
    """Whether only percentage agreement can use it."""

    @property
    def names_observers_by_row(self) -> bool:
        return self.value_columns in ("one", "units", "times")


LAYOUTS: dict[LayoutName, Layout] = {
    "ratings": Layout(
        "a row per unit, a column per observer", "observers", ("files", "observer_column", "rating_column")
    ),
    "observer_files": Layout("a file per observer", "one", ("file", "observers", "observer_column")),
    "observer_rows": Layout(
        "a row per observer, a column per unit", "observers", ("files", "rating_column"), is_turned=True
    ),
    "long": Layout("a row per rating", "one", ("files",)),
    "counts": Layout(
        "a row per unit, a column of counts per category",
        "categories",
        ("files", "observers", "observer_column", "rating_column", "not_rated", "real_observers"),
    ),
    "grid": Layout(
        "one observer's session as on paper, read across and then down",
        "units",
        ("rating_column",),
        needs_sessions=True,
    ),
    "events": Layout(
        "a row per event or episode, with its time",
        "times",
        ("rating_column", "unit_column", "not_rated", "marks", "empty_means_none", "session_titles"),
        needs_sessions=True,
    ),
}

STACKED = Layout("a row per observer and session, a column per interval or trial", "units", ("files", "rating_column"))
"""How `observer_rows` is read where it holds several sessions, one below the other."""
