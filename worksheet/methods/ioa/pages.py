"""An IOA worksheet's tables: the sessions, and the two records side by side."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from ...agreement.ioa import Index, smaller_over_larger
from ...common.rounding import decimal, exact, plain
from ...display.charts import in_time_order
from ...display.digits import Digits, fraction
from ...display.measure import fitted, width_of
from ...display.tables import MOST_TERMS, Rows
from ...reading.table import Table
from .record import IoaRecord
from .result import INDEX_NAMES, IoaResult, Session, units_by_session

MOST_SESSIONS_LISTED = 1_000
MOST_UNITS_IN_TABLES = 240
STRIP_WIDTH = 420
STRIP_FONT = 7.5
TAB_STOPS = (14, 21, 30, 42, 60, 105)
"""The column widths, in points, that the stylesheet has a class for."""


def amount(value: Fraction) -> str:
    """A total of counts or seconds as it would be typed, and a sum of ratios as a fraction."""
    if 10**6 % value.denominator == 0:
        return plain(value)
    return exact(value) if len(exact(value)) <= 11 else f"≈{decimal(value, 4)}"


def session_table(result: IoaResult, show: Digits) -> Rows:
    primary = result.primary_index
    order = sorted(result.shown_indices, key=lambda index: index != primary)
    phased = result.sessions[0].phase is not None
    sessions = in_time_order(result.sessions)[:MOST_SESSIONS_LISTED]
    body = [
        [
            session.id,
            *[session.phase or ""] * phased,
            " ÷ ".join(map(amount, session.quotients[primary])),
            *(show.percent(session.indices[index]) for index in order),
        ]
        for session in sessions
    ]
    head = ["Session", *["Phase"] * phased, "Working", *(INDEX_NAMES[index].replace("-", " ") for index in order)]
    foot = ["Mean", *[""] * phased, "", *(show.percent(result.shown_indices[index]) for index in order)]
    below = set(result.sessions_below_criterion)
    return Rows(head, body, foot, 1 + phased, {row for row, session in enumerate(sessions) if session.id in below})


def numbers_in(result: IoaResult, table: Table, index: Index) -> str:
    """An index's formula with the numbers in."""
    if len(result.sessions) > 1:
        values = [value for session in result.sessions if (value := session.indices[index]) is not None]
        terms = " + ".join(map(exact, values))
        total = terms if 0 < len(terms) < 150 else fraction(result.summaries[index].total)
        return f"({total}) ÷ {len(values):,}"
    top, bottom = result.sessions[0].quotients[index]
    if index.startswith("mean_") and 0 < result.unit_count <= MOST_TERMS and bottom:
        pairs = [sorted(unit.ratings.values()) for unit in table.included]
        counted = [(a, b) for a, b in pairs if b or index == "mean_count_per_interval"]
        terms = " + ".join(f"{plain(a)}/{plain(b)}" if b else exact(smaller_over_larger(a, b)) for a, b in counted)
        return f"({terms}) ÷ {amount(bottom)}"
    return f"{fraction(top) if index.startswith('mean_') else amount(top)} ÷ {amount(bottom)}"


@dataclass
class Strip:
    """A stretch of one session: the ids, each observer's values, and where they differ."""

    ids: list[str]
    values: list[list[str]]
    differs: list[bool]


@dataclass
class SideBySide:
    compact: bool
    stop: int
    observers: list[str]
    sessions: list[tuple[Session, list[Strip]]]


def side_by_side(record: IoaRecord, result: IoaResult, table: Table) -> SideBySide:
    write = record.scale().write if record.recording != "occurrence" else lambda value: "+" if value else "−"
    texts = {text for unit in table.included for text in (unit.id, *map(write, unit.ratings.values()))}
    compact = result.unit_count > MOST_UNITS_IN_TABLES
    widest = max(width_of(text, STRIP_FONT if compact else 8.5) for text in texts) + 4
    stop = next((stop for stop in TAB_STOPS[not compact :] if stop >= widest), TAB_STOPS[-1])
    across = STRIP_WIDTH // stop
    shown = {text: fitted(text, stop - 3, STRIP_FONT) if compact else text for text in texts}
    units = units_by_session(table)

    def strips(session: Session) -> Iterator[Strip]:
        for start in range(0, session.unit_count, across):
            part = units[session.id][start : start + across]
            yield Strip(
                [shown[unit.id] for unit in part],
                [[shown[write(unit.ratings[observer])] for unit in part] for observer in (0, 1)],
                [unit.ratings[0] != unit.ratings[1] for unit in part],
            )

    sessions = [(session, list(strips(session))) for session in in_time_order(result.sessions)[:MOST_SESSIONS_LISTED]]
    return SideBySide(compact, stop, [fitted(name, 66, STRIP_FONT) for name in table.observers], sessions)
