"""Which facets it takes to tell the scores apart, and which keys each of those may have."""

from collections.abc import Sequence
from functools import cache

from .. import words
from ..sheets.text_rows import usual_shape
from .candidate import WIDE, combinations_of
from .choices import Choice
from .evidence import AS_PEOPLE, BY_A_HINT, BY_ITS_NAMES, CLEARLY_AHEAD, WORTH_OFFERING
from .facets import OUTSIDE_THE_TABLE, Facet
from .layouts import usual_key

MOST_FACETS = 6
MOSTLY_TOLD_APART = 0.875
PLAINLY_IDS = 2.5
"""The evidence of a column of numbers, or of steps under a hint."""
_WIDEST_FIRST = ("participant", "behavior", "session", "", "phase")

Option = tuple[str | None, float]
"""A key, with how unlikely it is. None is to pass the facet over."""


def _width(facet: Facet) -> tuple[float, ...]:
    key, evidence = facet.likeliest, facet.evidence[facet.likeliest]
    is_worded = key in _WIDEST_FIRST and evidence >= BY_ITS_NAMES
    return _WIDEST_FIRST.index(key if is_worded else ""), -len(facet.distinct), -evidence


def _unlikeness_to_ids(facet: Facet) -> tuple[float, ...]:
    as_ids = facet.evidence["unit"]
    is_only_a_time = words.key_named(facet.heading) != "unit" and facet.is_a_clock
    is_free_text = facet.kind == "column" and as_ids < BY_A_HINT and 2 * len(facet.distinct) > len(facet.names)
    plainness = -as_ids if as_ids >= PLAINLY_IDS else 0
    return facet.only_describes, is_only_a_time, plainness, is_free_text, -facet.evidence[facet.likeliest]


def _may_name_a_series(facet: Facet) -> bool:
    """Of one that is not plainly the participants' or the behaviors'."""
    if facet.kind in ("heading", "row") or facet.only_describes or facet.is_a_clock:
        return False
    if words.key_named(facet.heading) not in (None, "unit"):
        return words.bare_heading(facet.heading) == "initials"
    if words.keys_hinted(facet.heading) or facet.evidence["participant"] >= BY_ITS_NAMES:
        return True
    are_numbered = any(words.shape_of_id(name) is not None for name in facet.distinct[:50])
    return not are_numbered and facet.evidence["session"] < BY_ITS_NAMES


def _may_name_sections(facet: Facet) -> bool:
    """Of one session, as the titles in a checklist do, or the activities of a morning."""
    if facet.kind == "column" and facet.likeliest in ("session", "unit"):
        are_words = words.shape_of_id(first := facet.distinct[0]) is None and words.example_of(first) != "session"
        return are_words and words.key_named(facet.heading) is None and words.bare_heading(facet.heading) != "video"
    return facet.kind == "title" and facet.evidence[facet.likeliest] < BY_ITS_NAMES


class Keying:
    """Of one choice of scores."""

    def __init__(self, choice: Choice, *, only_what_is_said: bool) -> None:
        self.choice, self.plan, self.only_what_is_said = choice, choice.plan, only_what_is_said
        self._count = cache(lambda facets: combinations_of(list(facets)))
        facets = choice.facets
        self.said = {each: key for each in facets if (key := each.said_to_be or usual_key(each, facets, self.plan))}
        self.free = [each for each in facets if each not in self.said and not each.is_beside]
        self.groups: list[Facet] = []
        """Those that group the sessions, under a heading that does not say what they are."""
        self.is_a_log = any(each.are_roles for each in facets)
        # Two technicians can see one client on one day, if not yet in this log.
        has_numbers = any(words.bare_heading(each.heading) == "session" for each in facets)
        staff = (each for each in facets if each.is_staff)
        self.staff = [each for each in staff if not has_numbers or self.tells_apart(each, self.free)]

    def combinations(self, *facets: Facet) -> int:
        return self._count(frozenset(facets))

    def tells_apart(self, facet: Facet, others: Sequence[Facet]) -> bool:
        """Whether it tells apart scores that the others do not."""
        return self.combinations(*others, facet) > self.combinations(*others)

    def _seems_wide(self, facet: Facet) -> bool:
        """Whether it seems to say whose session this is or which, even if the scores could be told apart without it."""
        key = facet.likeliest
        if not self.plan.has_sessions or (self.plan.layout and facet.kind in OUTSIDE_THE_TABLE):
            return False
        if facet.only_describes:
            return False
        if facet.kind in ("file", "tab", "title"):
            return key != "unit"
        if facet.kind in ("column", "label") and key not in ("session", "phase") and not words.key_named(facet.heading):
            return False  # it takes a heading to name participants or behaviors
        return key in (*WIDE, "phase") and facet.evidence[key] >= BY_ITS_NAMES

    def _is_kept_anyway(self, facet: Facet, wide: Sequence[Facet]) -> bool:
        """The phase, and a log's date, client and behavior, are wanted even where they tell no scores apart."""
        there = {each.likeliest for each in wide}
        if facet.likeliest == "phase" and "phase" not in there and (self.plan.has_a_key or not self.plan.layout):
            return True
        is_the_date = words.day_of(facet.distinct[0]) is not None and "session" not in there
        return self.is_a_log and (is_the_date or words.key_named(facet.heading) in ("participant", "behavior"))

    def _groups_sessions(self, facet: Facet, wide: Sequence[Facet]) -> bool:
        """Whether whole sessions fall under names that may be those of participants or behaviors."""
        if self.plan.layout or self.is_a_log or facet in wide or not _may_name_a_series(facet):
            return False
        series = [each for each in wide if each.likeliest != "session"]
        if self.tells_apart(facet, wide) or not self.tells_apart(facet, series):
            return False
        evidence, sessions = max(facet.evidence["participant"], facet.evidence["behavior"]), self.combinations(*wide)
        sound_so = evidence >= (AS_PEOPLE if len(facet.distinct) < sessions else BY_ITS_NAMES)
        stand_in_runs = facet.runs <= self.combinations(facet, *series) <= sessions / 2
        return sound_so or stand_in_runs or facet.kind == "title"

    def _is_each_ones_own(self, facet: Facet, whose: Facet) -> bool:
        """What is never the same for two observers cannot say what they both scored, nor can a time that seldom is."""
        shared = self.combinations(facet, whose) / self.combinations(facet) - 1
        by_chance = 0.25 if facet.is_a_clock and facet.kind == "column" else 0
        return words.key_named(facet.heading) != "unit" and shared <= by_chance

    def _is_the_id(self, facet: Facet, free: Sequence[Facet], whose: Sequence[Facet]) -> bool:
        """Whether it names each unit by itself, so that the other columns only describe them."""
        if any(self.tells_apart(each, [facet, *whose]) for each in free):
            return False
        numbers, shape = list(map(words.numbers_in, facet.distinct[:50])), usual_shape(facet.distinct)
        are_bare_numbers = shape == ()  # which can be ages too, unless they are in order
        return facet is free[0] or (shape is not None and (not are_bare_numbers or numbers == sorted(numbers)))

    def relevant(self, whose: Sequence[Facet]) -> list[Facet]:
        """Those that the record names, and each other that tells more scores apart than those before it."""
        said = [facet for facet in self.said if facet not in whose]
        if self.only_what_is_said:
            return said
        free = [each for each in self.free if len(each.distinct) > 1 and each not in whose]
        if whose:
            free = [each for each in free if not self._is_each_ones_own(each, whose[0])]
        elif not self.plan.has_sessions:
            # Each row is then one observer's, and its timestamp names nothing that they share.
            free = [each for each in free if not words.is_timestamp(each.distinct[0])]
        wide = [each for each in said if self.said[each] != "unit"]
        for facet in sorted(filter(self._seems_wide, free), key=_width):
            if self._is_kept_anyway(facet, wide) or self.tells_apart(facet, [*whose, *wide]):
                wide.append(facet)
        for facet in free:
            if self._groups_sessions(facet, wide):
                self.groups.append(facet)
                wide.append(facet)
        sure = list(dict.fromkeys([*said, *wide]))
        if not (self.plan.has_sessions or self.plan.layout):
            free = [each for each in free if self._is_the_id(each, free, whose)][:1] or free
        return [*sure, *self._ids(free, sure, whose)]

    def _ids(self, free: Sequence[Facet], sure: Sequence[Facet], whose: Sequence[Facet]) -> list[Facet]:
        ids: list[Facet] = []
        for facet in sorted(free, key=_unlikeness_to_ids):
            if len(sure) + len(ids) < MOST_FACETS and self.tells_apart(facet, [*whose, *sure, *ids]):
                ids.append(facet)
        for facet in [each for each in ids[:-1] if each.kind == "column" and each.likeliest == "unit"]:
            comes_and_goes = facet.runs > len(facet.distinct)  # as a bite's size does, beside its number
            if comes_and_goes and not self.tells_apart(facet, [*whose, *sure, ids[-1]]):
                ids.remove(facet)
        if self.combinations(*whose, *sure, *ids) < MOSTLY_TOLD_APART * len(self.choice.cells):
            # The scores will go by their order, so a column that only describes them is no key.
            ids = [each for each in ids if each.kind != "column" or each.evidence["unit"] > 0]
        return ids

    def _may_pool_sessions(self, facet: Facet) -> bool:
        """Of the declared ids. Counts under dates or behaviors would be added up as one session's intervals."""
        first = facet.distinct[0]
        is_wider = max(facet.evidence[key] for key in WIDE) >= BY_ITS_NAMES or words.shape_of_id(first) is None
        is_settled = self.only_what_is_said or "session" in self.said.values() or self.plan.is_a_unit(first)
        return self.plan.has_sessions and self.choice.are_amounts and is_wider and not is_settled

    def _may_be_a_code(self, heading: str) -> bool:
        is_numbered = words.shape_of_id(heading) is not None and len(heading) > 1
        is_someone = words.is_a_person(heading) and len(heading) > 3
        return self.plan.is_label(heading) or not (is_numbered or is_someone)

    def options(self, facet: Facet, *, is_needed: bool) -> list[Option]:
        said, evidence = self.said.get(facet), dict(facet.evidence)
        if said == "unit" and self._may_pool_sessions(facet):
            evidence["unit"] = min(evidence["unit"], 1)
        elif said:
            return [(said, 0)]
        if facet.kind == "heading" and self.choice.are_ticks and all(map(self._may_be_a_code, facet.distinct)):
            return [("code", 0)]
        if facet in self.groups:
            key = max(("participant", "behavior"), key=evidence.__getitem__)
            is_plain = key in words.keys_hinted(facet.heading) and evidence[key] > BY_ITS_NAMES
            stand_once = facet.kind == "title" and len(facet.distinct) == len(self.choice.tables)
            are_something_else = (facet.likeliest == "observer" or stand_once) and evidence[key] < AS_PEOPLE
            return [(key, 1.5 * are_something_else), (None, CLEARLY_AHEAD + 1 if is_plain else 1)]
        if self.plan.has_sessions:
            return self._options_in_a_study(facet, evidence, is_needed=is_needed)
        passed_over: Option = (None, 0.2 if facet.likeliest == "unit" else 0)
        return [("unit", 0.1)] if is_needed else [("unit", 0.1), passed_over]

    def _options_in_a_study(self, facet: Facet, evidence: dict[str, float], *, is_needed: bool) -> list[Option]:
        """A key costs what its evidence lacks of the best one's."""
        best = max(evidence[key] for key in ("unit", *WIDE))
        costs: dict[str | None, float] = {key: best - evidence[key] for key in ("unit", *WIDE)}
        if self.is_a_log and self.choice.are_amounts and words.key_named(facet.heading) != "unit":
            return [("session" if facet.is_a_clock else min(WIDE, key=costs.__getitem__), 0)]  # each row is a total
        if facet.likeliest == "phase" and self.plan.has_a_key and not is_needed:
            return [("phase", 0)]  # against a key, each phase is one check
        if facet.likeliest == "phase":
            costs = {key: cost + 2 for key, cost in costs.items()} | {"phase": 0, "session": 1}
        if not is_needed:
            matters = WIDE if facet.kind in ("column", "label", "row") else ("participant", "behavior")
            costs[None] = 0.5 if facet.likeliest in ("unit", "phase") else max(evidence[key] for key in matters)
            if facet.kind == "column" and facet.likeliest == "participant" and not words.key_named(facet.heading):
                costs[None] = 1  # PPE looks like initials too
            if _may_name_sections(facet):
                costs = {key: cost + 1 for key, cost in costs.items()} | {None: 0}
        return [(key, cost) for key, cost in costs.items() if cost < WORTH_OFFERING + 2]

    def only_session(self) -> dict[Facet, str]:
        """A date that is the same throughout still names the session."""
        for facet in self.free if self.plan.has_sessions and not self.plan.layout else ():
            is_named = facet.kind in ("column", "label") and words.key_named(facet.heading) == "session"
            is_the_same = len(facet.distinct) == 1 and all(facet.names)
            is_an_id = words.shape_of_id(facet.distinct[0]) is not None
            if is_named and is_the_same and is_an_id and words.is_a_key_word(facet.heading):
                return {facet: "session"}
        return {}
