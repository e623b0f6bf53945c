"""Gives each facet a key, in every way that tells the scores apart, and ranks those readings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import product

from ...common.limits import MAX_OBSERVERS
from ...common.text import fold, id_key, number
from ...record.plan import Plan
from .. import words
from .candidate import WIDE, Candidate, combinations_of
from .choices import Choice
from .costs import judge, of_several_facets
from .evidence import AS_PEOPLE, BY_ITS_HEADING, BY_ITS_NAMES
from .facets import OUTSIDE_THE_TABLE, Facet

CLEARLY_AHEAD = 2
WORTH_OFFERING = 6
MOST_FACETS, MOST_JUDGED = 6, 60
MANY_SCORES = 5_000
FEW_REPEATS = 0.25
USUAL_IDS = ("unit", "id", "subject", "item", "clip", "interval", "trial")
_WIDEST_FIRST = ("participant", "behavior", "session", "", "phase")


def _usual_key(facet: Facet, facets: Sequence[Facet], plan: Plan) -> str | None:
    """What a plain table's column or heading is, by its layout and the usual headings."""
    assert plan.layout
    said, heading = {each.said_to_be for each in facets}, words.bare_heading(facet.heading)
    key = None
    if facet.kind == "heading" and any(map(plan.behavior_named, facet.distinct)):
        key = "behavior"
    elif facet.kind == "heading" and plan.layout.units_across and (len(facet.distinct) > 1 or not plan.has_sessions):
        is_lowest = facet is [each for each in facets if each.kind == "heading"][-1]
        return heading if heading in ("session", "phase") and plan.has_sessions and not is_lowest else "unit"
    elif facet.kind == "title" and plan.sessions.session_titles and {"title": 1} in facet.places.values():
        key = "session"
    elif facet.kind in ("column", "row") and heading in ("session", "phase") and plan.has_sessions:
        key = heading
    elif facet.kind == "column" and plan.data.layout != "observer_rows":
        free = [
            each for each in facets if each.kind == "column" and not (each.said_to_be or plan.is_label(each.heading))
        ]
        ids = [each for each in free if fold(each.heading) in USUAL_IDS]
        ids = ids or [each for each in free if words.bare_heading(each.heading) in USUAL_IDS]
        if plan.data.layout == "grid":
            ids = [each for each in free if words.key_named(each.heading) not in ("session", "phase", "observer")][:1]
        key = "unit" if ids == [facet] else None
        has_sessions_of_its_own = any(words.bare_heading(each.heading) == "session" for each in facets)
        if fold(facet.heading) == fold(plan.sessions.date_column or "-") and not has_sessions_of_its_own:
            key = "session"
    return None if key in said else key


class _Ranking:
    def __init__(self, choice: Choice, *, only_what_is_said: bool) -> None:
        self.choice, self.plan, self.only_what_is_said = choice, choice.plan, only_what_is_said
        usual = {each: _usual_key(each, choice.facets, self.plan) for each in choice.facets if self.plan.layout}
        self._count = cache(lambda facets: combinations_of(list(facets)))
        self.said = {each: key for each in choice.facets if (key := each.said_to_be or usual.get(each))}
        self.free = [facet for facet in choice.facets if facet not in self.said and not facet.is_beside]
        # Two technicians can see one client on one day, if not yet in this log.
        staff = [each for each in choice.facets if each.is_staff]
        self.is_a_log = any(each.are_roles for each in choice.facets)
        has_numbers = any(words.bare_heading(each.heading) == "session" for each in choice.facets)
        self.staff = [each for each in staff if not has_numbers or self.tells_apart(each, self.free)]

    def tells_apart(self, facet: Facet, others: Sequence[Facet]) -> bool:
        """Whether it tells apart scores that the others do not."""
        return self._count(frozenset([*others, facet])) > self._count(frozenset(others))

    @cached_property
    def tally_evidence(self) -> float:
        """In a table of counts, every row adds up to the number of observers."""
        (table, *others), cells, width = (
            self.choice.tables,
            self.choice.cells,
            len(next(iter(self.choice.tables)).scores),
        )
        if others or self.plan.has_sessions or width < 2 or sum(number(cell or "0") is None for cell in set(cells)) > 2:
            return 0
        titles = list(map(table.title, table.scores))
        if self.plan.categories.labels and all(
            self.plan.categories.find(title) is not None and not title.isdigit() for title in titles
        ):
            return BY_ITS_HEADING + 1
        rows = [[number(cell) or 0 for cell in cells[at : at + width]] for at in range(0, len(cells), width)[:500]]
        total, times = Counter(map(sum, rows)).most_common(1)[0] if rows else (0, 0)
        # Ratings of 1 and 2 often add up alike too, but hold no zero.
        fewest_alike = 0.8 * len(rows) if any(0 in row for row in rows) else len(rows)
        if total > 1 and times >= fewest_alike and rows.count(rows[0]) < len(rows):
            return min(len(rows), BY_ITS_HEADING + 1)
        return 0

    def _may_be_observers(self, facet: Facet) -> bool:
        layout = self.plan.layout
        if len(facet.distinct) > MAX_OBSERVERS + 1 or words.is_timestamp(facet.distinct[0]):
            return False
        if layout is None:
            return len(facet.distinct) > 1
        if layout.observers_across:
            return facet.kind == "heading"
        return facet.kind == "column" or (
            facet.kind != "heading" and len(facet.distinct) > 1 and not self.only_what_is_said
        )

    def whose(self) -> Iterator[tuple[dict[Facet, str], float]]:
        """Each facet that may name the observers, or the categories, with how unlikely that is."""
        layout, wanted = (
            self.plan.layout,
            set(map(id_key, [*self.plan.data.observers, self.plan.primary_observer or ""])),
        )
        headings = [facet for facet in self.free if facet.kind == "heading" and not facet.is_a_part][-1:]
        if self.plan.data.layout == "counts":
            yield from (({facet: "category"}, 0) for facet in headings)
            return
        if said := [facet for facet, key in self.said.items() if key == "observer"]:
            yield {said[0]: "observer"}, 0
            return
        options = list(filter(self._may_be_observers, self.free))
        for facet in [each for each in options if wanted & set(map(id_key, each.distinct))] or options:
            evidence = facet.evidence["observer"]
            is_plain = layout and (layout.observers_across or evidence >= AS_PEOPLE)
            cost = facet.cost_as("observer") + (0 if is_plain else max(0, BY_ITS_HEADING - evidence) / 2)
            cost += 0.1 * (words.bare_heading(facet.heading) not in ("observer", "rater", "coder")) - 0.01 * evidence
            as_counts = self.tally_evidence + 1 - evidence if self.tally_evidence and facet in headings else 0
            yield {facet: "observer"}, cost + max(0, as_counts)
        for facet in headings if self.tally_evidence and not layout else ():
            yield {facet: "category"}, max(0, facet.evidence["observer"] + 1 - self.tally_evidence)
        if not layout:
            yield {}, WORTH_OFFERING - 1
        elif not (options or layout.observers_across):
            yield {}, 0 if self.plan.data.header is False else WORTH_OFFERING - 1

    def _seems_wide(self, facet: Facet) -> bool:
        """Whether it seems to say whose session this is or which, even if the scores could be told apart without it."""
        key = facet.likeliest
        if not self.plan.has_sessions or (self.plan.layout and facet.kind in OUTSIDE_THE_TABLE):
            return False
        if facet.kind in ("file", "tab", "title"):
            return key != "unit"
        is_only_hinted = (
            facet.kind in ("column", "label") and key not in ("session", "phase") and not words.key_named(facet.heading)
        )
        return key in (*WIDE, "phase") and facet.evidence[key] >= BY_ITS_NAMES and not is_only_hinted

    def _is_each_ones_own(self, facet: Facet, whose: Facet) -> bool:
        """What is never the same for two observers cannot say what they both scored, nor can a time that seldom is."""
        shared = self._count(frozenset([facet, whose])) / self._count(frozenset([facet])) - 1
        return words.key_named(facet.heading) != "unit" and shared <= 0.25 * (
            facet.is_a_clock and facet.kind == "column"
        )

    def _relevant(self, whose: Sequence[Facet]) -> list[Facet]:
        """Those that the record names, and each other that tells more scores apart than those before it."""

        def width(facet: Facet) -> tuple[float, ...]:
            is_worded = facet.likeliest in _WIDEST_FIRST and facet.evidence[facet.likeliest] >= BY_ITS_NAMES
            return (
                _WIDEST_FIRST.index(facet.likeliest if is_worded else ""),
                -len(facet.distinct),
                -facet.evidence[facet.likeliest],
            )

        def likeness_to_ids(facet: Facet) -> tuple[float, ...]:
            as_ids = facet.evidence["unit"]
            is_free_text = facet.kind == "column" and as_ids < 2 and 2 * len(facet.distinct) > len(facet.names)
            return (
                words.key_named(facet.heading) != "unit" and facet.is_a_clock,
                -as_ids * (as_ids >= 2.5),
                is_free_text,
                -facet.evidence[facet.likeliest],
            )

        chosen = [facet for facet in self.said if facet not in whose]
        free = [
            each for each in self.free if len(each.distinct) > 1 and each not in whose and not self.only_what_is_said
        ]
        free = [each for each in free if not (whose and self._is_each_ones_own(each, whose[0]))]
        wide = [each for each in chosen if self.said[each] != "unit"]
        for facet in sorted(filter(self._seems_wide, free), key=width):
            is_the_phase = facet.likeliest == "phase" and all(each.likeliest != "phase" for each in wide)
            is_the_date = (
                self.is_a_log
                and words.day_of(facet.distinct[0])
                and not any(each.likeliest == "session" for each in wide)
            )
            is_the_client = self.is_a_log and words.key_named(facet.heading) in ("participant", "behavior")
            if (
                is_the_date
                or is_the_client
                or self.tells_apart(facet, [*whose, *wide])
                or (is_the_phase and (self.plan.has_a_key or not self.plan.layout))
            ):
                wide.append(facet)
        chosen = list(dict.fromkeys([*chosen, *wide]))
        for facet in sorted(free, key=likeness_to_ids):
            if len(chosen) < MOST_FACETS and self.tells_apart(facet, [*whose, *chosen]):
                chosen.append(facet)
        if self._count(frozenset([*whose, *chosen])) < (1 - FEW_REPEATS / 2) * len(self.choice.cells):
            # The scores will go by their order, so a column that only describes them is no key.
            chosen = [
                each
                for each in chosen
                if each in wide or each in self.said or each.kind != "column" or each.evidence["unit"] > 0
            ]
        return chosen

    def _may_pool_sessions(self, facet: Facet) -> bool:
        """Of the declared ids. Counts under dates or behaviors would be added up as one session's intervals."""
        is_wider = (
            max(facet.evidence[key] for key in WIDE) >= BY_ITS_NAMES or words.shape_of_id(facet.distinct[0]) is None
        )
        is_settled = self.only_what_is_said or "session" in self.said.values() or self.plan.is_a_unit(facet.distinct[0])
        return self.plan.has_sessions and self.choice.are_amounts and is_wider and not is_settled

    def _may_be_a_code(self, heading: str) -> bool:
        return self.plan.is_label(heading) or not (
            (words.shape_of_id(heading) is not None and len(heading) > 1)
            or (words.is_a_person(heading) and len(heading) > 3)
        )

    def _options(self, facet: Facet, *, is_needed: bool) -> list[tuple[str | None, float]]:
        """The keys that it may have, each with how unlikely that is. None is to pass it over."""
        said, evidence = self.said.get(facet), dict(facet.evidence)
        if said == "unit" and self._may_pool_sessions(facet):
            evidence["unit"] = min(evidence["unit"], 1)
        elif said:
            return [(said, 0)]
        if facet.kind == "heading" and self.choice.are_ticks and all(map(self._may_be_a_code, facet.distinct)):
            return [("code", 0)]
        if not self.plan.has_sessions:
            return [("unit", 0.1), *([] if is_needed else [(None, 0.2 * (facet.likeliest == "unit"))])]
        costs: dict[str | None, float] = {
            key: max(evidence[each] for each in ("unit", *WIDE)) - evidence[key] for key in ("unit", *WIDE)
        }
        if self.is_a_log and self.choice.are_amounts and words.key_named(facet.heading) != "unit":
            return [("session" if facet.is_a_clock else min(WIDE, key=costs.__getitem__), 0)]  # each row is a total
        if facet.likeliest == "phase" and self.plan.has_a_key and not is_needed:
            return [("phase", 0)]  # against a key, each phase is one check
        if facet.likeliest == "phase":
            costs = {key: cost + 2 for key, cost in costs.items()} | {"phase": 0, "session": 1}
        if not is_needed:
            matters = WIDE if facet.kind in ("column", "label", "row") else ("participant", "behavior")
            costs[None] = 0.5 if facet.likeliest in ("unit", "phase") else max(evidence[key] for key in matters)
            if facet.kind == "title" and evidence[facet.likeliest] < BY_ITS_NAMES:  # the sections of a checklist
                costs = {key: cost + 1 for key, cost in costs.items()} | {None: 0}
        return [(key, cost) for key, cost in costs.items() if cost < WORTH_OFFERING + 2]

    def _only_session(self) -> dict[Facet, str]:
        """A date that is the same throughout still names the session."""
        for facet in self.free if self.plan.has_sessions and not self.plan.layout else ():
            is_named = facet.kind in ("column", "label") and words.key_named(facet.heading) == "session"
            is_one_id = (
                len(facet.distinct) == 1 and all(facet.names) and words.shape_of_id(facet.distinct[0]) is not None
            )
            if is_named and is_one_id and words.is_a_key_word(facet.heading):
                return {facet: "session"}
        return {}

    def _is_unsaid(self, facet: Facet, key: str) -> bool:
        layout = self.plan.layout
        if (
            layout is None
            or self.said.get(facet) == key
            or key == "category"
            or (key == "phase" and not self.plan.has_a_key)
        ):
            return False
        is_in_its_place = facet.kind == "heading" or (layout.units_across and facet.kind == "column")
        return not (key == "observer" and (is_in_its_place or words.bare_heading(facet.heading) == "observer"))

    def candidates(self) -> Iterator[Candidate]:
        """Costed by their words alone."""
        for whose, cost in self.whose():
            whose |= dict.fromkeys(self.staff, "session")
            facets = self._relevant(list(whose))
            are_needed = (self.tells_apart(each, [*whose, *(set(facets) - {each})]) for each in facets)
            options = [
                self._options(each, is_needed=is_needed) for each, is_needed in zip(facets, are_needed, strict=True)
            ]
            for picked in product(*options):
                roles = {facet: key for facet, (key, _) in zip(facets, picked, strict=True) if key} | whose
                keys = Counter(roles.values())
                is_a_lone_phase = keys["phase"] and not keys["session"] and "phase" not in self.said.values()
                if (
                    max(keys["phase"], keys["code"]) > 1
                    or is_a_lone_phase
                    or any(self.tells_apart(each, list(roles)) for each in facets)
                ):
                    continue
                total = self.choice.cost + cost + sum(each for _, each in picked)
                total += of_several_facets(roles) if self.plan.has_sessions else 0
                unsaid = [facet for facet, key in roles.items() if self._is_unsaid(facet, key)]
                roles |= {} if keys["session"] else self._only_session()
                yield Candidate(self.choice, roles, total, None if whose else "observer", unsaid=unsaid)

    def with_orders(self, candidate: Candidate) -> Iterator[Candidate]:
        """Where scores come twice, that is a slip, or else one key goes by their order."""
        plan, repeats, keys = self.plan, candidate.repeats, set(candidate.roles.values())
        if not repeats or candidate.in_order:
            yield candidate
            return
        if self.staff and ("unit" in keys or self.choice.are_amounts):
            again = "Some rows repeat a date, a client and a technician. If one was pasted twice, delete it."
            yield replace(candidate, in_order="session", doubts=[again])
            return
        are_few = repeats < FEW_REPEATS
        if "unit" in keys or (are_few and plan.layout and not plan.layout.observers_across):
            yield replace(candidate, cost=candidate.cost + 1 + 12 * repeats)
        is_a_slip = are_few and "session" in keys and not plan.layout
        twice = "Some scores come twice, and nothing says what tells them apart."
        if "unit" not in keys:
            table, *others = self.choice.tables
            is_a_row_each = combinations_of(list(candidate.roles)) >= len(table.scores)
            is_plain = candidate.is_side_by_side and is_a_row_each and (not others or "session" in keys)
            doubts = [] if is_plain else ["The scores have no ids, so they can be matched only by their order."]
            yield replace(candidate, cost=candidate.cost + 0.3 + 3 * is_a_slip, in_order="unit", doubts=[*doubts])
        elif not self.only_what_is_said:
            yield replace(candidate, cost=candidate.cost + 3 + plan.has_sessions, in_order="unit", doubts=[twice])
        if plan.has_sessions and ("unit" in keys or is_a_slip) and not self.only_what_is_said:
            yield replace(candidate, cost=candidate.cost + 2.5, in_order="session", doubts=[twice])


def ranked(choices: Sequence[Choice], *, only_what_is_said: bool = False) -> list[Candidate]:
    """The likeliest first, and no two that give the same figures. Judging only adds to a cost, so few need it."""
    judged: list[Candidate] = []

    def is_too_far_behind(cost: float) -> bool:
        best = min(judged, key=lambda each: each.cost, default=None)
        is_slow_and_sure = best and not best.doubts and len(best.choice.cells) > MANY_SCORES
        return best is not None and cost >= best.cost + (CLEARLY_AHEAD if is_slow_and_sure else WORTH_OFFERING)

    for choice in (choice for choice in choices if not is_too_far_behind(choice.cost)):
        ranking = _Ranking(choice, only_what_is_said=only_what_is_said)
        for candidate in sorted(ranking.candidates(), key=lambda each: each.cost)[:MOST_JUDGED]:
            if not is_too_far_behind(candidate.cost):
                judged += map(judge, list(ranking.with_orders(candidate)))
    close = sorted((each for each in judged if not is_too_far_behind(each.cost)), key=lambda each: each.cost)
    different: dict[object, Candidate] = {}
    for candidate in close:
        different.setdefault(candidate.signature if len(close) > 1 else None, candidate)
    return list(different.values())
