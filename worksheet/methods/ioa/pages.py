"""An IOA worksheet's tables: the sessions, and the two records side by side."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ...agreement.ioa import Index, smaller_over_larger
from ...common.rounding import decimal, exact, plain
from ...display.digits import Digits, fraction
from ...display.measure import fitted, width_of
from ...display.tables import FONT, MOST_TERMS, Rows
from ...observations.model import Observations, Value
from ...observations.views import Comparison, comparisons
from .charts import by_session, in_time_order, index_bars
from .record import IoaRecord
from .result import INDEX_NAMES, IoaResult, Session

MOST_SESSIONS_LISTED = 1_000
MOST_UNITS_IN_TABLES = 240
LONGEST_SUM = 150
LONGEST_AMOUNT = 11
STRIP_WIDTH = 420
STRIP_FONT = 7.5
TAB_STOPS = (14, 21, 30, 42, 60, 105)
"""The column widths, in points, that the stylesheet has a class for."""


def amount(value: Fraction) -> str:
    """A total of counts or seconds as it would be typed, and a sum of ratios as a fraction."""
    if 10**6 % value.denominator == 0:
        return plain(value)
    return exact(value) if len(exact(value)) <= LONGEST_AMOUNT else f"≈{decimal(value, 4)}"


def session_table(result: IoaResult, show: Digits) -> Rows:
    primary = result.primary_index
    order = sorted(result.shown_indices, key=lambda index: index != primary)
    sessions = in_time_order(result.sessions)[:MOST_SESSIONS_LISTED]
    name_headings = ["Session", "Phase"] if sessions[0].phase else ["Session"]
    body = [
        [
            *filter(None, (session.id, session.phase)),
            " ÷ ".join(map(amount, session.quotients[primary])),
            *(show.percent(session.indices[index]) for index in order),
        ]
        for session in sessions
    ]
    head = [*name_headings, "Working", *(INDEX_NAMES[index].replace("-", " ") for index in order)]
    foot = ["Mean", *[""] * len(name_headings), *(show.percent(result.shown_indices[index]) for index in order)]
    below = set(result.sessions_below_criterion)
    return Rows(
        head, body, foot, len(name_headings), {row for row, session in enumerate(sessions) if session.id in below}
    )


def numbers_in(result: IoaResult, compared: Sequence[Comparison], index: Index) -> str:
    """An index's formula with the numbers in."""
    if len(result.sessions) > 1:
        values = [value for session in result.sessions if (value := session.indices[index]) is not None]
        terms = " + ".join(map(exact, values))
        total = terms if 0 < len(terms) < LONGEST_SUM else fraction(result.summaries[index].total)
        return f"({total}) ÷ {len(values):,}"
    top, bottom = result.sessions[0].quotients[index]
    if index.startswith("mean_") and 0 < result.unit_count <= MOST_TERMS and bottom:
        pairs = [sorted(pair.values) for pair in compared[0].pairs]
        in_mean = [(a, b) for a, b in pairs if b or index == "mean_count_per_interval"]
        terms = " + ".join(f"{plain(a)}/{plain(b)}" if b else exact(smaller_over_larger(a, b)) for a, b in in_mean)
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


def side_by_side(
    record: IoaRecord, result: IoaResult, observers: Iterable[str], compared: Sequence[Comparison]
) -> SideBySide:
    scale = record.scale()

    def write(value: Value) -> str:
        if record.recording == "occurrence":
            return "+" if value else "−"
        return scale.write(value)

    pairs_of = {comparison.session: comparison.pairs for comparison in compared}
    texts = {text for pairs in pairs_of.values() for pair in pairs for text in (pair.unit.id, *map(write, pair.values))}
    compact = result.unit_count > MOST_UNITS_IN_TABLES
    widest = max(width_of(text, STRIP_FONT if compact else FONT) for text in texts) + 4
    stops = TAB_STOPS if compact else TAB_STOPS[1:]
    stop = next((stop for stop in stops if stop >= widest), stops[-1])
    across = STRIP_WIDTH // stop
    shown = {text: fitted(text, stop - 3, STRIP_FONT) if compact else text for text in texts}

    def strips(session: Session) -> Iterator[Strip]:
        for start in range(0, session.unit_count, across):
            pairs = pairs_of[session.id][start : start + across]
            yield Strip(
                [shown[pair.unit.id] for pair in pairs],
                [[shown[write(pair.primary)] for pair in pairs], [shown[write(pair.second)] for pair in pairs]],
                [pair.differs for pair in pairs],
            )

    sessions = [(session, list(strips(session))) for session in in_time_order(result.sessions)[:MOST_SESSIONS_LISTED]]
    return SideBySide(compact, stop, [fitted(name, 66, STRIP_FONT) for name in observers], sessions)


def page_parts(record: IoaRecord, observations: Observations, result: IoaResult, show: Digits) -> dict[str, object]:
    compared = comparisons(observations, *observations.observers)
    threshold = record.criterion.threshold if record.criterion else None
    is_plotted = 1 < len(result.sessions) <= MOST_SESSIONS_LISTED
    return {
        "index_names": INDEX_NAMES,
        "most_sessions": MOST_SESSIONS_LISTED,
        "index_bars": index_bars(result, show),
        "by_session": by_session(result, threshold, show) if is_plotted else None,
        "session_table": session_table(result, show),
        "numbers_in": {index: numbers_in(result, compared, index) for index in result.shown_indices},
        "side_by_side": side_by_side(record, result, observations.observers, compared),
    }
