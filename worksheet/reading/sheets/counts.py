"""A table of counts: how many observers chose each category."""

from collections.abc import Callable
from functools import cache

from ...common.limits import MAX_OBSERVERS
from ...common.stops import MOST_ANSWERS, Stopped
from ...common.text import closest, distinct, fold, listed, quoted
from ...common.wording import Answer, Cell, say
from ...observations.model import Value
from ...record.plan import Plan
from ...record.scales import Count, Labels, Problem
from .tables import Table
from .unknown_values import spelled_also

_BLANK = Problem(
    "missing_count",
    "The count is empty, and an empty cell is not a zero.",
    "Type 0 if nobody chose this category.",
    [Answer("Every empty cell means that nobody chose that category.", {"data.empty_means_none": "yes"})],
)
_TOO_MANY = Problem(
    "too_large", f"This is above the limit of {MAX_OBSERVERS:,} ratings of one unit.", "Check the counts in this row."
)


def category_of(heading: str, labels: Labels) -> int | None:
    folded = fold(heading)
    bare = folded.removesuffix(" count")
    forms = [folded] if bare == folded else [folded, bare, bare.removeprefix("category ")]
    return next((position for form in forms if (position := labels.find(form)) is not None), None)


def categories_in(table: Table, plan: Plan) -> dict[str, int]:
    """Each name with its category's position in the record. With no header, they stand in that order."""
    labels, names = plan.scale, distinct(table.names["category"]) or list(map(table.title, table.scores))
    assert isinstance(labels, Labels), "only the methods for categories take counts"
    if not table.header:
        if len(names) != len(labels.labels):
            problem = f"The table has no header, and has {len(names)} columns for {len(labels.labels)} categories."
            advice = say("Name any others by their letters, under {data.unit_column} or {data.ignore_columns}.")
            raise Stopped("columns", table.place(), problem, advice)
        return {name: position for position, name in enumerate(names)}
    found = {
        name: at
        for name in dict.fromkeys([*table.names["category"], *names])
        if (at := category_of(name, labels)) is not None
    }
    others = [name for name in names if name not in found]
    if absent := [position for position in range(len(labels.labels)) if position not in found.values()]:
        nearest = closest(labels.labels[absent[0]], others)
        raise Stopped(
            "columns",
            table.place(),
            f"The table has no column for {listed([quoted(labels.labels[position]) for position in absent])}.",
            "Every declared category needs a column headed by its label, even if it holds only zeros.",
            [spelled_also(plan, labels, absent[0], name) for name in ([nearest] if nearest else others[:MOST_ANSWERS])],
        )
    if others:
        leave = Answer("Leave it out: it is no category.", plan.adding("ignore_columns", others[:1]))
        advice = say("If it is one, add it under {categories}.")
        raise Stopped(
            "columns", table.place(), say("{name} is not a declared category.", name=Cell(others[0])), advice, [leave]
        )
    table.spellings.update((name, labels.labels[at]) for name, at in found.items() if name != labels.labels[at])
    return found


def count_in(table: Table, plan: Plan) -> Callable[[str], Value | Problem]:
    # 1,000 is 1 only in a table that gives every count its decimals.
    scale = Count(may_be_thousands=any(map(str.isdigit, table.score_cells())))

    @cache
    def count(text: str) -> Value | Problem:
        if not text:
            return 0 if plan.data.empty_means_none else _BLANK
        value = scale.read(text)
        return _TOO_MANY if not isinstance(value, Problem) and value > MAX_OBSERVERS else value

    return count
