"""The observers' records next to each other, for the sessions that need a look."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

from ...common.rounding import plain
from ...common.text import shorten
from ...methods.ioa.fields import Behavior
from ...methods.ioa.record import SessionRecord
from ...methods.ioa.result import Series, Session, lowness
from ...observations.model import Value
from ...observations.views import SessionRecords
from ...statement.digits import Digits
from ..measure import fitted, width_of
from ..tables import PADDING, SMALL_FONT, Rows
from .working import each_ratio, short_percent

MOST_SESSIONS_SHOWN = 18
"""In one report, shared evenly between its series."""
FEWEST_FOR_A_SERIES = 2
LOWEST_WITHOUT_A_CRITERION = 3
MOST_OBSERVERS_SHOWN = 6
MOST_UNITS_SHOWN = 1_000
"""Of one session."""
MOST_STEPS_IN_A_COLUMN = 16
MOST_NAMED_STEPS = 60
ROOM_ABREAST = 195
"""In points, for a step's name and its codes, where two tables stand side by side."""
STRIP_WIDTH = 450
LABEL_WIDTH = 54
STRIP_FONT = 8.75
TAB_STOPS = (21, 30, 42, 60, 105)
"""The column widths, in points, that the stylesheet has a class for."""


@dataclass
class Strip:
    """A part of one session, as lines of cells: the ids, each observer's values, and where they differ."""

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
    notes: list[str]
    stop: int = 0
    strips: Sequence[Strip] = ()
    steps: Sequence[Rows] = ()
    """In place of the strips, where steps have names: one table, or two abreast."""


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


def _value_texts(behavior: Behavior) -> tuple[Callable[[Value], str], list[str]]:
    """How to write a value, and any note that this needs."""
    codes = behavior.code_texts
    if behavior.how.cell == "mark":
        return lambda value: "+" if value else "−", []
    if not behavior.how.has_codes:
        return plain, []
    if _fits(codes):
        return lambda value: codes[int(value)], []
    return lambda value: f"C{value + 1}", ["; ".join(f"C{at} = {code}" for at, code in enumerate(codes, 1)) + "."]


def _step_tables(noun: str, names: list[str], whole: Strip) -> list[Rows]:
    is_long = len(whole.ids) > MOST_STEPS_IN_A_COLUMN
    others = sum(max(width_of(text, SMALL_FONT) for text in {*own, "Observer"}) + PADDING for own in whole.values)
    rows = []
    for name, differs, *values in zip(whole.ids, whole.differs, *whole.values, strict=True):
        step = fitted(name, max(40, ROOM_ABREAST - others), SMALL_FONT) if is_long else shorten(name, 110)
        rows.append([step, *values, "▲" if differs else ""])
    half = (len(rows) + 1) // 2
    head = [noun.capitalize(), *(shorten(name, 12 if is_long else 30) for name in names), "Differ"]
    return [
        Rows(head, own, marked={at for at, row in enumerate(own) if row[-1]}, font=SMALL_FONT)
        for own in ([rows[:half], rows[half:]] if is_long else [rows])
    ]


def side_by_side(
    record: SessionRecord, behavior: Behavior, series: Series, records: SessionRecords, session: Session
) -> ShownSession:
    write, notes = _value_texts(behavior)
    names = list(dict.fromkeys(name for each in session.comparisons for name in (each.primary_observer, each.observer)))
    every = [[ratings.get(name) for name in names] for ratings in (row.ratings for row in records.rows)]
    given = [[value for value in values if value is not None] for values in every]
    differs = [len(values) > 1 and record.differ(behavior, values) for values in given]
    ids = [row.unit.id for row in records.rows[:MOST_UNITS_SHOWN]]
    texts = [["·" if value is None else write(value) for value in own] for own in zip(*every[: len(ids)], strict=True)]
    labels = [fitted(name, LABEL_WIDTH, STRIP_FONT) for name in names]
    shown = ShownSession(session, names, labels, sum(differs), notes)
    if series.has_named_steps and len(ids) <= MOST_NAMED_STEPS:
        shown.steps = _step_tables(series.noun, names, Strip(ids, texts, differs))
        return shown
    if not _fits(ids):
        notes.append("They are numbered in the order of the table.")
        ids = [str(at + 1) for at in range(len(ids))]
    if len(ids) < len(records.rows):
        notes.append(f"The first {MOST_UNITS_SHOWN:,} are printed.")
    if series.index.form == "mean" and all(len(values) == 2 == len(names) for values in given):
        ratios = each_ratio(series.index, [(first, second) for first, second in given[: len(ids)]])
        texts.append(["–" if each is None else short_percent(each).removesuffix("%") for each in ratios])
        shown.labels.append("Percent")
    widest = max(width_of(text, STRIP_FONT) for text in {*ids, *chain.from_iterable(texts)}) + 6
    shown.stop = next((stop for stop in TAB_STOPS if stop >= widest), TAB_STOPS[-1])
    across = STRIP_WIDTH // shown.stop
    parts = [slice(start, min(start + across, len(ids))) for start in range(0, len(ids), across)]
    shown.strips = [Strip(ids[part], [own[part] for own in texts], differs[part]) for part in parts]
    return shown


def legend(record: SessionRecord, series: Series) -> str:
    if record.has_events:
        alone = "an event with no partner " + ("within the tolerance" if record.tolerance else "in its interval")
        marked = alone if series.recording == "count" else "time that only one observer scored"
        return f"Black with a triangle marks {marked}. Shaded intervals differ."
    beyond = " beyond the tolerance" if series.index.needs_a_tolerance else ""
    values = {
        "mark": " A + means that the behavior occurred, and a − that it did not.",
        "seconds": " Times are in seconds.",
    }
    return f"▲ marks a disagreement{beyond}.{values.get(series.how.cell, '')}"
