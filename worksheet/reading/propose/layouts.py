"""What a record's layout says of a plain table's columns and headings, without naming them."""

from collections.abc import Sequence

from ...common.text import fold
from ...record.plan import Plan
from .. import words
from .facets import Facet

USUAL_IDS = ("unit", "id", "subject", "item", "clip", "interval", "trial")
_OF_TIME = ("session", "phase")


def _columns_of_ids(facets: Sequence[Facet], plan: Plan) -> list[Facet]:
    free = [each for each in facets if each.kind == "column" and not (each.said_to_be or plan.is_label(each.heading))]
    if plan.data.layout == "grid":
        return [each for each in free if words.key_named(each.heading) not in (*_OF_TIME, "observer")][:1]
    exact = [each for each in free if fold(each.heading) in USUAL_IDS]
    return exact or [each for each in free if words.bare_heading(each.heading) in USUAL_IDS]


def _key_of_a_column(facet: Facet, facets: Sequence[Facet], plan: Plan) -> str | None:
    is_of_dates = fold(facet.heading) == fold(plan.sessions.date_column or "-")
    if is_of_dates and not any(words.bare_heading(each.heading) == "session" for each in facets):
        return "session"
    return "unit" if _columns_of_ids(facets, plan) == [facet] else None


def usual_key(facet: Facet, facets: Sequence[Facet], plan: Plan) -> str | None:
    """None where there is no layout, or the record gives that key to another facet."""
    if not plan.layout:
        return None
    heading, key = words.bare_heading(facet.heading), None
    is_of_time = heading in _OF_TIME and plan.has_sessions
    if facet.kind == "heading" and any(map(plan.behavior_named, facet.distinct)):
        key = "behavior"
    elif facet.kind == "heading" and plan.layout.units_across and (len(facet.distinct) > 1 or not plan.has_sessions):
        is_lowest = facet is [each for each in facets if each.kind == "heading"][-1]
        return heading if is_of_time and not is_lowest else "unit"
    elif facet.kind == "title" and plan.sessions.session_titles and {"title": 1} in facet.places.values():
        key = "session"
    elif facet.kind in ("column", "row") and is_of_time:
        key = heading
    elif facet.kind == "column" and plan.data.layout != "observer_rows":
        key = _key_of_a_column(facet, facets, plan)
    return None if any(each.said_to_be == key for each in facets) else key


def goes_without_saying(facet: Facet, key: str, plan: Plan) -> bool:
    """Whether the facet may have this key although the record does not name it."""
    if plan.layout is None or key == "category" or (key == "phase" and not plan.has_a_key):
        return True
    is_in_its_place = facet.kind == "heading" or (plan.layout.units_across and facet.kind == "column")
    return key == "observer" and (is_in_its_place or words.bare_heading(facet.heading) == "observer")
