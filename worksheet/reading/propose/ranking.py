"""Gives each facet a key, in every way that tells the scores apart, and ranks those readings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import nsmallest

from .candidate import Candidate
from .choices import Choice
from .costs import judge, of_several_facets
from .evidence import CLEARLY_AHEAD, WORTH_OFFERING
from .facets import Facet
from .keys import Keying, Option
from .layouts import goes_without_saying
from .observers import whose_scores

MOST_TRIED, MOST_JUDGED = 200, 60
MANY_SCORES = 5_000
FEW_REPEATS = 0.25
_TWICE = "Some scores come twice, and nothing says what tells them apart."
_NO_IDS = "The scores have no ids, so they can be matched only by their order."
_ROWS_TWICE = "Some rows repeat a date, a client and a technician. If one was pasted twice, delete it."


def _can_be_read(roles: dict[Facet, str], relevant: Sequence[Facet], keying: Keying) -> bool:
    keys = Counter(roles.values())
    is_a_lone_phase = keys["phase"] and not keys["session"] and "phase" not in keying.said.values()
    if keys["phase"] > 1 or keys["code"] > 1 or is_a_lone_phase:
        return False
    return not any(keying.tells_apart(each, list(roles)) for each in relevant)


def _cheapest(options: Sequence[Sequence[Option]]) -> list[list[Option]]:
    """Of the ways to take one of each facet's options, which can be hundreds of thousands."""
    ways: list[list[Option]] = [[]]
    for own in options:
        longer = [[*way, option] for way in ways for option in own]
        ways = nsmallest(MOST_TRIED, longer, key=lambda way: sum(cost for _, cost in way))
    return ways


def _candidates(keying: Keying) -> Iterator[Candidate]:
    """Costed by their words alone."""
    choice, plan = keying.choice, keying.plan
    for whose, cost in whose_scores(keying):
        whose |= dict.fromkeys(keying.staff, "session")
        facets = keying.relevant(list(whose))
        options = [
            keying.options(each, is_needed=keying.tells_apart(each, [*whose, *(set(facets) - {each})]))
            for each in facets
        ]
        for picked in _cheapest(options):
            roles = {facet: key for facet, (key, _) in zip(facets, picked, strict=True) if key} | whose
            if not _can_be_read(roles, facets, keying):
                continue
            total = choice.cost + cost + sum(each for _, each in picked)
            total += of_several_facets(roles, plan) if plan.has_sessions else 0
            own = (facet for facet, key in roles.items() if keying.said.get(facet) != key)
            unsaid = [facet for facet in own if not goes_without_saying(facet, roles[facet], plan)]
            if "session" not in roles.values():
                roles |= keying.only_session()
            yield Candidate(choice, roles, total, None if whose else "observer", unsaid=unsaid)


def _rows_are_plainly_units(candidate: Candidate, keying: Keying) -> bool:
    table, *others = keying.choice.tables
    is_a_row_each = keying.combinations(*candidate.roles) >= len(table.scores)
    return candidate.is_side_by_side and is_a_row_each and (not others or "session" in candidate.roles.values())


def _with_orders(candidate: Candidate, keying: Keying) -> list[Candidate]:
    """Where scores come twice, that is a slip, or else one key goes by their order."""
    plan, repeats, keys = keying.plan, candidate.repeats, set(candidate.roles.values())

    def by_order(key: str, cost: float, *doubts: str) -> Candidate:
        return replace(candidate, cost=candidate.cost + cost, in_order=key, doubts=list(doubts))

    if not repeats or candidate.in_order:
        return [candidate]
    if keying.staff and ("unit" in keys or keying.choice.are_amounts):
        return [by_order("session", 0, _ROWS_TWICE)]
    found = []
    are_few = repeats < FEW_REPEATS
    if "unit" in keys or (are_few and plan.layout and not plan.layout.observers_across):
        found.append(replace(candidate, cost=candidate.cost + 1 + 12 * repeats))
    may_be_a_slip = are_few and "session" in keys and not plan.layout
    if "unit" not in keys:
        doubts = [] if _rows_are_plainly_units(candidate, keying) else [_NO_IDS]
        found.append(by_order("unit", 3.3 if may_be_a_slip else 0.3, *doubts))
    elif not keying.only_what_is_said:
        found.append(by_order("unit", 4 if plan.has_sessions else 3, _TWICE))
    if plan.has_sessions and ("unit" in keys or may_be_a_slip) and not keying.only_what_is_said:
        found.append(by_order("session", 2.5, _TWICE))
    return found


def ranked(choices: Sequence[Choice], *, only_what_is_said: bool = False) -> list[Candidate]:
    """The likeliest first, and no two that give the same figures. Judging only adds to a cost, so few need it."""
    judged: list[Candidate] = []

    def is_too_far_behind(cost: float) -> bool:
        best = min(judged, key=lambda each: each.cost, default=None)
        is_slow_and_sure = best and not best.doubts and len(best.choice.cells) > MANY_SCORES
        return best is not None and cost >= best.cost + (CLEARLY_AHEAD if is_slow_and_sure else WORTH_OFFERING)

    for choice in (choice for choice in choices if not is_too_far_behind(choice.cost)):
        keying = Keying(choice, only_what_is_said=only_what_is_said)
        for candidate in sorted(_candidates(keying), key=lambda each: each.cost)[:MOST_JUDGED]:
            if not is_too_far_behind(candidate.cost):
                judged += map(judge, _with_orders(candidate, keying))
    close = sorted((each for each in judged if not is_too_far_behind(each.cost)), key=lambda each: each.cost)
    different: dict[object, Candidate] = {}
    for candidate in close:
        different.setdefault(candidate.signature if len(close) > 1 else None, candidate)
    return list(different.values())
