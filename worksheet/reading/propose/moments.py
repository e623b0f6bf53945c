"""Columns that say when each episode or trial started and stopped. Only the time between them is a score."""

from ...record.moments import Moment
from ...record.scales import Problem
from .. import words
from ..sheets.tables import Table

MOSTLY = 0.8
"""A stop can seem earlier than its start, as 1:05 does after 12:55."""
_MOMENT = Moment("h:mm:ss")


def _are_a_start_and_its_stop(table: Table, left: int, right: int) -> bool:
    first, second = table.title(left), table.title(right)
    if not (words.has(first, "starts") and words.has(second, "stops")) or words.has(f"{first} {second}", "elapsed"):
        return False
    pairs = list(filter(all, zip(table.cells(left), table.cells(right), strict=True)))
    times = ((_MOMENT.read(start), _MOMENT.read(stop)) for start, stop in pairs)
    in_order = sum(
        not (isinstance(start, Problem) or isinstance(stop, Problem)) and start < stop for start, stop in times
    )
    # "Instruction" and "Response" can head a trial's number and its latency too.
    are_times = all(":" in start for start, _ in pairs) or words.has(second, "measures")
    return are_times and in_order >= MOSTLY * len(pairs) > 0


def starts_and_stops(table: Table) -> set[int]:
    """The other observer's start may stand between the two."""
    near = ((left, right) for left in table.columns for right in (left + 1, left + 2) if right in table.columns)
    return {column for pair in near if _are_a_start_and_its_stop(table, *pair) for column in pair}
