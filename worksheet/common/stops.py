"""Stops and warnings, as data."""

import re
import traceback
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Literal

from .text import counted, listed, shorten
from .wording import RECORD_KEYS, Answer, KeyPath, Text, Vocabulary

_PACKAGE = Path(__file__).parents[1]
REPEATS_SHOWN = 20
MOST_ANSWERS = 12
LONGEST_CHANGE_SHOWN = 300

Code = Literal[
    "record_unreadable", "record_version", "record_field", "verifier_not_independent",
    "ordered_categories", "overlapping_categories", "multiple_selections", "dependent_units", "dependent_observers",
    "nested_design", "consensus_ratings", "pool_mismatch", "too_few_ratings", "unsupported_analysis",
    "table_unreadable", "columns", "negative_count", "noninteger_count", "missing_count", "row_total", "stated_total",
    "duplicate_unit", "unknown_exclusion", "no_units", "unknown_label", "missing_rating", "duplicate_rating",
    "too_large", "expected_agreement_one", "unprintable_character",
    "single_unit", "identical_observers", "same_definition", "unused_category",
]  # fmt: skip

Advice = Text | list[Text]
"""Sentences that each stand alone, as a front end leaves out those that its user cannot follow."""


@dataclass(frozen=True, slots=True)
class Place:
    """A file, and in it a key of the record or a row or cell of a table (counted from 0)."""

    text: str
    key: KeyPath = ()
    file: str = ""
    row: int | None = None
    column: int | None = None
    spot: str = ""
    """The row or the cell alone, such as "cell B4"."""

    @property
    def table(self) -> str:
        """The file, and any sheet."""
        return re.sub(r"(, (line|row|column|cell) \w+)+$", "", self.text)


@dataclass(frozen=True, slots=True)
class Stop:
    code: Code
    place: Place
    problem: Text
    advice: Advice
    answers: Sequence[Answer] = ()
    """The likeliest first."""
    private: str = ""
    """Helps on screen, but quotes parts of a file that were not used, so it is never filed."""
    also: Sequence[Place] = ()
    """The other places that have the same cause."""

    @property
    def where(self) -> str:
        return self.place.text

    @property
    def message(self) -> str:
        return self.message_in(RECORD_KEYS)

    @property
    def fix(self) -> str:
        return self.fix_in(RECORD_KEYS)

    def message_in(self, vocabulary: Vocabulary) -> str:
        return f"{self.problem_in(vocabulary)} {self.private}".strip()

    def problem_in(self, vocabulary: Vocabulary) -> str:
        problem = vocabulary.words(self.problem)
        if not self.also:
            return problem
        spots = [each.spot if each.spot and each.table == self.place.table else each.text for each in self.also]
        more = counted(len(spots), "more place")
        return f"{problem} The same holds in {more}: {listed(list(dict.fromkeys(spots)), REPEATS_SHOWN)}."

    def answers_in(self, vocabulary: Vocabulary) -> list[Answer]:
        return [answer for answer in self.answers if vocabulary.how_to_give(answer) is not None]

    def advice_in(self, vocabulary: Vocabulary) -> str:
        sentences = self.advice if isinstance(self.advice, list) else [self.advice]
        words = " ".join(vocabulary.words(each) for each in sentences if each and vocabulary.can_say(each)).strip()
        return words if words or self.answers_in(vocabulary) else vocabulary.instead

    def fix_in(self, vocabulary: Vocabulary) -> str:
        """The answers and the advice together, for where the answers are not set out by themselves."""
        choices = [
            f"{vocabulary.words(each.text).rstrip('.')} "
            f"({shorten(vocabulary.how_to_give(each) or '', LONGEST_CHANGE_SHOWN)})."
            for each in self.answers_in(vocabulary)
        ]
        return f"{self.advice_in(vocabulary)} {' Or: '.join(choices)}".strip()


class Stopped(Exception):
    """Raised where nothing further can be checked in the file at hand."""

    def __init__(
        self, code: Code, place: Place, problem: Text, advice: Advice, answers: Sequence[Answer] = (), private: str = ""
    ) -> None:
        self.stop = Stop(code, place, problem, advice, answers, private)
        super().__init__(RECORD_KEYS.words(problem))

    @classmethod
    def by(cls, stop: Stop) -> "Stopped":
        stopped = cls(stop.code, stop.place, stop.problem, stop.advice)
        stopped.stop = stop
        return stopped


class Trouble(Exception):
    """A problem with the installation or the output, in words for the user."""


def too_large(place: Place, limit: str) -> Stopped:
    return Stopped(
        "too_large",
        place,
        f"This is above the limit of {limit}.",
        "Check that it is the right file. If it is, remove what is not needed or split the work into several records.",
    )


def once_each(stops: Iterable[Stop]) -> list[Stop]:
    """Several files can raise one question, which one answer settles for them all."""
    first: dict[str, Stop] = {}
    for stop in stops:
        key = str(stop.answers) if stop.answers else str((stop.where, stop.problem))
        first[key] = replace(first[key], also=[*first[key].also, stop.place]) if key in first else stop
    return list(first.values())


class Stops:
    """Collects stops, one for each cause. It keeps the first few of each code, and counts the rest."""

    def __init__(self) -> None:
        self._kept: list[Stop] = []
        self._seen: Counter[Code] = Counter()
        self._first_left_out: dict[Code, Stop] = {}
        self._other_places: dict[tuple[Code, Hashable], list[Place]] = {}

    def add(
        self,
        code: Code,
        place: Place,
        problem: Text,
        advice: Advice,
        answers: Sequence[Answer] = (),
        cause: Hashable = None,
    ) -> None:
        """Of those with one code and one `cause`, the later only add their places to the first."""
        if (code, cause) in self._other_places:
            self._other_places[code, cause].append(place)
            return
        also: list[Place] = []
        if cause is not None:
            self._other_places[code, cause] = also
        self.append(Stop(code, place, problem, advice, answers, also=also))

    def append(self, stop: Stop) -> None:
        self._seen[stop.code] += 1
        if self._seen[stop.code] <= REPEATS_SHOWN:
            self._kept.append(stop)
        else:
            self._first_left_out.setdefault(stop.code, stop)

    def extend(self, stops: Iterable[Stop]) -> None:
        for stop in stops:
            self.append(stop)

    def put_first(self, stops: Iterable[Stop]) -> None:
        """Before those about the data, whose cause they may be, and after those about the record."""
        about_the_data = [stop for stop in self._kept if not stop.place.key]
        self._kept = [stop for stop in self._kept if stop.place.key]
        self.extend(stops)
        self._kept += about_the_data

    def has_room(self, code: Code) -> bool:
        return self._seen[code] < REPEATS_SHOWN

    def __len__(self) -> int:
        return self._seen.total()

    def capped(self) -> list[Stop]:
        return self._kept + [
            Stop(
                code,
                Place(f"{stop.where} onward"),
                f"… and {self._seen[code] - REPEATS_SHOWN:,} more of this kind.",
                "Correct those listed, then run this again to see the rest.",
            )
            for code, stop in self._first_left_out.items()
        ]


def _frames_in(error: BaseException, folder: Path) -> list[traceback.FrameSummary]:
    return [each for each in traceback.extract_tb(error.__traceback__) if Path(each.filename).is_relative_to(folder)]


def raised_in(error: BaseException, library: ModuleType) -> bool:
    return bool(_frames_in(error, Path(library.__path__[0])))


def own_fault(error: BaseException) -> str:
    """Never with the error's own text, which may quote a client's data."""
    frames = _frames_in(error, _PACKAGE)
    where = f" in {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    return f"Something went wrong in aba-worksheet itself ({type(error).__name__}{where})."
