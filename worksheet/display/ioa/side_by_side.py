"""The observers' records next to each other, for the sessions that need a look."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

from ...agreement.ioa import Recording
from ...common.rounding import plain
from ...methods.ioa.result import Series, Session, lowness
from ...methods.ioa.study import SeriesRecords
from ...observations.model import Value
from ...observations.views import SessionRecords
from ..digits import Digits
from ..measure import fitted, width_of

MOST_SESSIONS_SHOWN = 45
"""In one report, shared evenly between its series."""
FEWEST_FOR_A_SERIES = 2
LOWEST_WITHOUT_A_CRITERION = 3
MOST_OBSERVERS_SHOWN = 6
MOST_UNITS_SHOWN = 1_000
"""Of one session."""
STRIP_WIDTH = 450
LABEL_WIDTH = 44
STRIP_FONT = 7.5
TAB_STOPS = (14, 21, 30, 42, 60, 105)
"""The column widths, in points, that the stylesheet has a class for."""


@dataclass
class Strip:
    """A stretch of one session, as lines of cells: the ids, each observer's values, and where they differ."""

    ids: list[str]
    values: list[list[str]]
    differs: list[bool]


@dataclass
class ShownSession:
    session: Session
    names: list[str]
    labels: list[str]
    """The names, cut to fit beside each strip."""
    differing: int
    stop: int
    strips: list[Strip]
    notes: list[str]


def needing_a_look(series: Series, show: Digits, series_count: int) -> list[Session]:
    """The lowest first: those below the criterion or, with none, the few lowest. A lone session is always shown."""
    sessions = series.sessions
    if len(sessions) == 1 and series_count == 1 and len(sessions[0].comparisons) <= MOST_OBSERVERS_SHOWN:
        return sessions
    differing = [each for each in sessions if each.disagreements or _lowest(series, each) < 1]
    differing.sort(key=lambda each: _lowest(series, each))
    if show.criterion is None:
        differing = differing[:LOWEST_WITHOUT_A_CRITERION]
    else:
        differing = [each for each in differing if show.is_below_the_criterion(_lowest(series, each))]
    most = 0 if series.are_totals else max(FEWEST_FOR_A_SERIES, MOST_SESSIONS_SHOWN // series_count)
    return [_with_its_lowest(series, each, show) for each in differing[:most]]


def _with_its_lowest(series: Series, session: Session, show: Digits) -> Session:
    """Of many observers, only those are shown who need the look."""
    index = series.primary_index
    lowest = sorted(session.comparisons, key=lambda each: lowness(each.indices[index]))
    below = [each for each in lowest if show.is_below_the_criterion(each.indices[index])]
    return session.model_copy(update={"comparisons": (below or lowest)[:MOST_OBSERVERS_SHOWN]})


def _lowest(series: Series, session: Session) -> Fraction:
    figures = (each.indices[series.primary_index] for each in session.comparisons)
    return min((figure for figure in figures if figure is not None), default=Fraction(1))


def _fits(texts: list[str]) -> bool:
    return max(width_of(text, STRIP_FONT) for text in texts) + 4 <= TAB_STOPS[-1]


def _value_texts(recording: Recording, codes: list[str]) -> tuple[Callable[[Value], str], list[str]]:
    """How to write a value, and any note that this needs."""
    if recording == "occurrence":
        return lambda value: "+" if value else "−", []
    if recording != "trial":
        return plain, []
    if _fits(codes):
        return lambda value: codes[int(value)], []
    return lambda value: f"C{value + 1}", ["; ".join(f"C{at} = {code}" for at, code in enumerate(codes, 1)) + "."]


def _shown(series: SeriesRecords, records: SessionRecords, session: Session, primary: str) -> ShownSession:
    write, notes = _value_texts(series.behavior.recording, series.behavior.codes)
    names = [primary, *(each.observer for each in session.comparisons)]
    ids = [row.unit.id for row in records.rows[:MOST_UNITS_SHOWN]]
    if not _fits(ids):
        notes.append("They are numbered in the order of the table.")
        ids = [str(at + 1) for at in range(len(ids))]
    if len(ids) < len(records.rows):
        notes.append(f"The first {MOST_UNITS_SHOWN:,} are printed.")
    values = [records.values[name][: len(ids)] for name in names]
    texts = [list(map(write, own)) for own in values]
    widest = max(width_of(text, STRIP_FONT) for text in {*ids, *chain.from_iterable(texts)}) + 4
    stop = next((stop for stop in TAB_STOPS if stop >= widest), TAB_STOPS[-1])
    differs = [len(set(of_unit)) > 1 for of_unit in zip(*values, strict=True)]
    parts = [slice(start, start + STRIP_WIDTH // stop) for start in range(0, len(ids), STRIP_WIDTH // stop)]
    strips = [Strip(ids[part], [own[part] for own in texts], differs[part]) for part in parts]
    labels = [fitted(name, LABEL_WIDTH, STRIP_FONT) for name in names]
    differing = sum(len(set(each)) > 1 for each in zip(*(records.values[name] for name in names), strict=True))
    return ShownSession(session, names, labels, differing, stop, strips, notes)


def side_by_side(
    records: SeriesRecords, series: Series, primary: str, show: Digits, series_count: int
) -> Iterator[ShownSession]:
    wanted = {session.id: session for session in needing_a_look(series, show, series_count)}
    return (_shown(records, each, wanted[each.id], primary) for each in records.sessions if each.id in wanted)
