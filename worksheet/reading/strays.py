"""Rows that have the shape of data and would quietly change a figure, but are most likely something else."""

import re
from collections import Counter

from ..text import fold, quoted
from .collector import Collector
from .table import Unit

_SUMMARY = re.compile(
    r"((grand|column|overall|sub) ?)?(total|sum|mean|average|avg|median|ioa|agreement|percent)s?\b\D*"
)


def _refuse(collector: Collector, unit: Unit, message: str, fix: str) -> None:
    unit.sound = False
    collector.stops.add("columns", unit.place, message, fix)


def refuse_summaries_and_notes(collector: Collector) -> None:
    units = list(collector.units.values())
    for unit in units:
        if unit.excluded or unit.id.isdigit():
            continue
        if _SUMMARY.fullmatch(fold(unit.id)):
            fix = 'Delete it or, if it holds the totals and comes last, name it "Total". If it is a unit, number it.'
            _refuse(collector, unit, f"The row {quoted(unit.id)} looks like a summary, not a unit.", fix)
        elif unit.id.count(" ") > units[0].id.count(" ") + 1 and sum(map(bool, unit.grid.rows[unit.row])) == 1:
            # Not quoted: a note may name the client.
            fix = "Delete it, or move it above the header. If it is a unit, list it under exclusions."
            _refuse(collector, unit, "This row holds only a line of text, like a note.", fix)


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
                "If they are one unit, write its id the same way everywhere. If not, give them plainly different ids.",
            )
