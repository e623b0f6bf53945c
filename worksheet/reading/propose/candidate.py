"""One whole reading: some scores, and a key for each facet that says what they are of."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, pairwise

import numpy as np

from ...common.stops import Place
from ...common.text import fold, id_key
from ...common.wording import Text
from ...observations.model import Keys
from ..checks.chance import beyond_chance
from ..sheets.nouns import nouns_in
from ..sheets.places import in_order, joined
from ..sheets.tables import place_of_score, ticked
from .choices import Choice
from .facets import Facet

WIDE = ("participant", "behavior", "session")


Session = tuple[str, ...]
"""With its participant and its behavior."""
Score = tuple[Session, str, str, str]
"""Its session, its unit, whose it is, and its cell. The names are in the form in which they are compared."""


@dataclass(eq=False)
class Candidate:
    choice: Choice
    roles: dict[Facet, str]
    cost: float
    """How unlikely it is."""
    in_order: str | None = None
    """The key that goes by the order of the scores."""
    doubts: list[Text] = field(default_factory=list)
    unsaid: list[Facet] = field(default_factory=list)
    """Those that it uses, and that a record with a layout does not name."""

    def facets(self, *keys: str) -> list[Facet]:
        return [facet for facet in self.choice.facets if self.roles.get(facet) in keys]

    @property
    def is_tally(self) -> bool:
        return "category" in self.roles.values()

    @property
    def is_side_by_side(self) -> bool:
        """Whether each row holds every observer's score."""
        return any(facet.kind == "heading" for facet in self.facets("observer", "category"))

    @cached_property
    def sessions_start_again(self) -> bool:
        """Whether it takes their phases to tell the sessions apart."""
        others = [facet for facet, key in self.roles.items() if key != "phase"]
        are_needed = "session" in self.roles.values() and len(others) < len(self.roles) and not self.in_order
        return are_needed and combinations_of(list(self.roles)) > combinations_of(others)

    @cached_property
    def names(self) -> dict[str, list[str]]:
        """For each key, what every score is of."""
        names = {key: joined([facet.names for facet in self.facets(key)]) for key in dict.fromkeys(self.roles.values())}
        if self.sessions_start_again:
            names["session"] = joined([names["phase"], names["session"]])
        if key := self.in_order:
            numbers = in_order(key, names, len(self.choice.cells))
            names[key] = joined([names[key], numbers]) if key in names else numbers
        return names

    @property
    def nouns(self) -> dict[str, str]:
        return nouns_in({key: facet.heading for facet, key in self.roles.items()}, self.names)

    def column(self, key: str) -> list[str]:
        return self.names.get(key) or [""] * len(self.choice.cells)

    def place(self, index: int) -> Place:
        return place_of_score(self.choice.tables, index)

    @cached_property
    def cells(self) -> list[str]:
        return ticked(self.choice.cells, self.names.get("code"))

    @cached_property
    def _is_in_use(self) -> list[bool]:
        """The unused parts of a form have neither scores nor names."""
        if "code" in self.names:
            return list(map(bool, self.cells))
        names = list(self.names.values())
        return [bool(cell) or all(own[at] for own in names) for at, cell in enumerate(self.cells)]

    @cached_property
    def scores(self) -> list[Score]:
        def compared(key: str) -> Iterator[str]:
            return map({name: id_key(name) for name in set(self.column(key))}.__getitem__, self.column(key))

        sessions, whose = zip(*map(compared, WIDE), strict=True), compared("category" if self.is_tally else "observer")
        return list(compress(zip(sessions, compared("unit"), whose, self.cells, strict=True), self._is_in_use))

    @cached_property
    def _every_record(self) -> dict[Session, dict[str, dict[str, str]]]:
        records: defaultdict[Session, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
        for session, unit, whose, cell in self.scores:
            records[session][whose][unit] = cell
        return records

    @cached_property
    def repeats(self) -> float:
        """The share of the scores that come a second time."""
        different = sum(len(record) for each in self._every_record.values() for record in each.values())
        return 1 - different / len(self.scores) if self.scores else 0

    @cached_property
    def records(self) -> dict[Session, dict[str, dict[str, str]]]:
        """Each session's scores by observer and unit, of those who scored anything in it."""
        records = self._every_record
        scored = ({name: own for name, own in each.items() if any(own.values())} for each in records.values())
        return {session: own for session, own in zip(records, scored, strict=True) if own}

    @property
    def lacks_a_partner(self) -> bool:
        """Whether its observers stand side by side, and only one of them scored anything."""
        return self.is_side_by_side and len({whose for _, _, whose, cell in self.scores if cell}) == 1

    @cached_property
    def signature(self) -> object:
        """The same for two readings that give the same figures."""
        numbers: dict[object, int] = {}
        keys = ((session[:2], session, (session, unit)) for session, unit, _, _ in self.scores)
        groups = tuple(numbers.setdefault(each, len(numbers)) for own in keys for each in own)
        cells = tuple((table.grid, table.header, *table.scores) for table in self.choice.tables)
        checks = self.facets("phase") if self.choice.plan.has_a_key else []  # against a key, the latest one counts
        return cells, self.is_tally, groups, *checks

    @cached_property
    def agreement(self) -> float | None:
        """How far beyond chance. It can raise a doubt and order the answers, but it never spares a question."""
        records = (pair for own in self.records.values() for pair in pairwise(own.values()))
        pairs = [
            (fold(first[unit]), fold(second[unit])) for first, second in records for unit in first if unit in second
        ]
        return None if self.is_tally else beyond_chance(pairs)

    def keyed_scores(self) -> Iterator[tuple[Keys, str]]:
        keys = map(Keys, *map(self.column, Keys._fields))
        every = compress(zip(keys, self.column("observer"), strict=True), self._is_in_use)
        for named, (session, _, whose, cell) in zip(every, self.scores, strict=True):
            if cell or (self.choice.plan.has_sessions and whose in self.records.get(session, ())):
                yield named


def combinations_of(facets: Sequence[Facet]) -> int:
    """How many there are of their names."""
    combined = np.zeros(1, dtype=np.int64)
    for facet in facets:
        if combined.max(initial=0) > 2**31:  # numbered afresh, so that the product fits
            combined = np.unique(combined, return_inverse=True)[1]
        combined = combined * (facet.codes.max(initial=0) + 1) + facet.codes
    steps = np.diff(np.sort(combined), prepend=-1)  # each new one is a step up, and sorting is the quickest
    return int(np.count_nonzero(steps))
