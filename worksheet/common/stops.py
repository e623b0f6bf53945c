"""Stops and warnings as data, and the limits on input."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

MAX_RECORD_BYTES = 1_000_000
MAX_TABLE_BYTES = 50_000_000
MAX_PDF_BYTES = 200_000_000
MAX_UNITS = 100_000
MAX_CATEGORIES = 100
MAX_OBSERVERS = 1_000
MAX_ROWS = 1_048_576
MAX_COLUMNS = 131_072
MAX_CELLS = 20_000_000
MAX_SCENARIOS = 20
REPEATS_SHOWN = 20

Code = Literal[
    "record_unreadable", "record_version", "record_field", "verifier_not_independent",
    "ordered_categories", "overlapping_categories", "multiple_selections", "dependent_units", "dependent_observers",
    "nested_design", "consensus_ratings", "pool_mismatch", "too_few_ratings", "unsupported_analysis",
    "table_unreadable", "columns", "negative_count", "noninteger_count", "missing_count", "row_total", "stated_total",
    "duplicate_unit", "unknown_exclusion", "no_units", "unknown_label", "missing_rating", "duplicate_rating",
    "too_large", "expected_agreement_one", "unprintable_character",
    "single_unit", "identical_observers", "unused_category",
]  # fmt: skip

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Place:
    """A file, and in it a key of the record or a row or cell of a table (counted from 0)."""

    text: str
    key: KeyPath = ()
    file: str = ""
    row: int | None = None
    column: int | None = None


@dataclass(frozen=True, slots=True)
class Stop:
    code: Code
    place: Place
    message: str
    fix: str
    private: str = ""
    """Helps on screen, but quotes parts of a file that were not used, so it is never filed."""

    @property
    def where(self) -> str:
        return self.place.text

    @property
    def full_message(self) -> str:
        return f"{self.message} {self.private}".strip()


class Stopped(Exception):
    """Raised where nothing further can be checked in the file at hand."""

    def __init__(self, code: Code, place: Place, message: str, fix: str, private: str = "") -> None:
        super().__init__(message)
        self.stop = Stop(code, place, message, fix, private)


class Trouble(Exception):
    """A problem with the installation or the output, in words for the user."""


def too_large(place: Place, limit: str) -> Stopped:
    return Stopped(
        "too_large",
        place,
        f"This is above the limit of {limit}.",
        "Check that it is the right file. If it is, remove what is not needed or split the work into several records.",
    )


class Stops:
    """Collects stops, keeping the first few of each code and counting the rest."""

    def __init__(self) -> None:
        self._kept: list[Stop] = []
        self._seen: Counter[Code] = Counter()
        self._first_left_out: dict[Code, Stop] = {}

    def add(self, code: Code, place: Place, message: str, fix: str) -> None:
        self.append(Stop(code, place, message, fix))

    def append(self, stop: Stop) -> None:
        self._seen[stop.code] += 1
        if self._seen[stop.code] <= REPEATS_SHOWN:
            self._kept.append(stop)
        else:
            self._first_left_out.setdefault(stop.code, stop)

    def has_room(self, code: Code) -> bool:
        return self._seen[code] < REPEATS_SHOWN

    def __len__(self) -> int:
        return self._seen.total()

    def capped(self) -> list[Stop]:
        return self._kept + [
            replace(
                stop,
                place=Place(f"{stop.where} onward"),
                message=f"… and {self._seen[code] - REPEATS_SHOWN:,} more of this kind.",
                fix="Correct those listed, then run this again to see the rest.",
                private="",
            )
            for code, stop in self._first_left_out.items()
        ]
