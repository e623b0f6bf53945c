"""Columns that say when each episode or trial started and stopped. Only the time between them is a score."""

from itertools import chain, pairwise, product

from ...record.moments import Moment
from ...record.plan import Plan
from ...record.scales import Duration, Problem
from .. import words
from ..sheets.reader import ignored_columns
from ..sheets.tables import Table

MOST_PAIRED = 12
_MOMENT = Moment("h:mm:ss")


def _is_no_later(start: str, stop: str) -> bool:
    first, second = _MOMENT.read(start), _MOMENT.read(stop)
    return not (isinstance(first, Problem) or isinstance(second, Problem)) and first <= second


def _are_a_start_and_a_stop(table: Table, left: int, right: int) -> bool:
    """By most of their rows, as 1:05 follows 12:55."""
    rows = list(filter(all, zip(table.cells(left), table.cells(right), strict=True)))
    # "Instruction" and "Response" can head amounts of time too. On a clock, one trial stops before another starts.
    in_turn = sum(_is_no_later(earlier[1], later[0]) for earlier, later in pairwise(rows))
    are_on_a_clock = all(":" in start for start, _ in rows) and 3 * in_turn >= len(rows)
    are_times = are_on_a_clock or words.has(table.title(right), "measures")
    return left < right and are_times and 2 * sum(_is_no_later(*row) for row in rows) > len(rows)


def starts_and_stops(table: Table, plan: Plan) -> set[int]:
    """None where the record says itself which columns hold the scores."""
    are_behaviors = any(words.has(each.name, "starts") for each in plan.behaviors)
    if not isinstance(plan.scale, Duration) or plan.layout or plan.data.observers or are_behaviors:
        return set()
    ignored = ignored_columns(table, plan)
    columns = [at for at in table.columns if at not in ignored and not words.has(table.title(at), "elapsed")]
    starts, stops = ([at for at in columns if words.has(table.title(at), kind)] for kind in ("starts", "stops"))
    near = product(starts[:MOST_PAIRED], stops[:MOST_PAIRED])
    pairs = [pair for pair in near if _are_a_start_and_a_stop(table, *pair)]
    # Where each observer has both, one observer's odd rows must not leave theirs as scores.
    every = (*starts, *stops) if min(len(starts), len(stops)) > 1 else ()
    plainly_named = (at for at in every if words.has(table.title(at), "measures"))
    return {*chain.from_iterable(pairs), *plainly_named} if pairs else set()
