"""The ways in which a table can be laid out."""

from dataclasses import dataclass
from typing import Literal

LayoutName = Literal["counts", "ratings", "observer_rows", "long", "observer_files"]


@dataclass(frozen=True)
class Layout:
    words: str
    value_columns: Literal["observers", "categories", "one"]
    """Whether the values stand in a column for each observer, a column for each category, or one column."""
    unused_keys: tuple[str, ...]
    """The keys of `data` that mean nothing here."""
    is_turned: bool = False
    """Whether rows and columns change places before the table is read."""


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
}
