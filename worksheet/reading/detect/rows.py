"""Rows that have the shape of data and would quietly change a figure, but are most likely something else."""

import re
from collections import Counter
from collections.abc import Sequence

from ...common.text import fold, quoted
from ...record.scales import Labels
from ..layouts.collector import Collector
from ..table import Unit

_SUMMARY = re.compile(r"\b((sub)?totals?|sums?|means?|averages?|avg|median|overall|all|count|ioa|agreement|percent)\b")
REAL_UNIT = "If it is a real unit, a record can say so: set data.every_id_is_a_unit to yes."


def _refuse(collector: Collector, unit: Unit, message: str, fix: str) -> None:
    unit.sound = False
    collector.stops.add("columns", unit.place, message, f"{fix} {REAL_UNIT}")


def _ends_with_sums(units: Sequence[Unit], collector: Collector) -> bool:
    """Whether the last row adds up the amounts above it."""
    if len(units) < 4 or (collector.observers and isinstance(collector.plan.scale, Labels)):
        return False
    *above, last = (unit.ratings or dict(enumerate(unit.counts)) for unit in units)
    adding = sum(any(row.values()) for row in above)
    return adding > 2 and bool(last) and all(sum(row.get(at, 0) for row in above) == last[at] for at in last)


def refuse_summaries(collector: Collector, has_ids: bool) -> None:
    units = list(collector.units.values())
    summaries = [unit for unit in units if not unit.id.isdigit() and _SUMMARY.search(fold(unit.id))]
    if 2 * len(summaries) > len(units):  # then it is how these units are named
        summaries = []
    if units and not (has_ids and units[-1].id[-1].isdigit()) and _ends_with_sums(units, collector):
        summaries.append(units[-1])
    fix = 'Delete it or, if it holds the totals and comes last, start it with the word "Total" alone.'
    for unit in dict.fromkeys(summaries):
        if not unit.excluded:
            _refuse(collector, unit, "This row looks like a total or a summary, not a unit.", fix)


def refuse_notes(collector: Collector) -> None:
    units = list(collector.units.values())
    for unit in units[1:]:
        unlike = unit.id.count(" ") > units[0].id.count(" ") or (units[0].id[-1].isdigit() and unit.id.isalpha())
        if unlike and not (unit.excluded or unit.ratings) and sum(map(bool, unit.grid.rows[unit.row])) == 1:
            # Not quoted: a note may name the client.
            message = "This row holds only a line of text, like a note."
            _refuse(collector, unit, message, "Delete it, or move it above the header.")


def refuse_stray_sessions(collector: Collector) -> None:
    sizes = Counter(unit.session for unit in collector.units.values() if unit.session)
    if sum(size for session, size in sizes.items() if session.isdigit()) > max(2, sizes.total() / 2):
        for unit in collector.units.values():
            if unit.session and sizes[unit.session] == 1 and not (unit.session.isdigit() or unit.excluded):
                message = f"This row alone is in session {quoted(unit.session)}, and the other sessions are numbers."
                _refuse(collector, unit, message, "Give the row its session's number.")


def refuse_split_units(collector: Collector) -> None:
    """Ids such as "clip 07" and "clip7", from different observers, are likely one unit that would count as two."""
    by_pattern: dict[tuple[str, ...], Unit] = {}
    for (session, key), unit in collector.units.items():
        pattern = tuple(part.lstrip("0") for part in re.findall(r"\d+|[^\W\d_]+", f"{session or ''} {key}"))
        twin = by_pattern.setdefault(pattern, unit)
        apart = twin.ratings and unit.ratings and twin.ratings.keys().isdisjoint(unit.ratings)
        if pattern and apart and not (unit.excluded and twin.excluded):
            unit.sound = twin.sound = False
            collector.stops.add(
                "duplicate_unit",
                unit.place,
                f"Some observers rated {unit.name} and the others {twin.name} ({twin.place.text}).",
                "If they are one unit, write its id the same way everywhere. If not, "
                "set data.every_id_is_a_unit to yes.",
            )
