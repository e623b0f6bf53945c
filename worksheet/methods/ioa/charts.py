"""The charts of an IOA worksheet."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from ...common.text import number
from ...display.charts import CHART_FONT, Bars, Label, Plot, bars
from ...display.digits import Digits
from ...display.measure import fitted, width_of
from .result import INDEX_NAMES, IoaResult, Session


def index_bars(result: IoaResult, show: Digits) -> Bars:
    items = [(INDEX_NAMES[index], value, show.percent(value)) for index, value in result.shown_indices.items()]
    return bars("Agreement by each index", items, strong=list(result.shown_indices).index(result.primary_index))


def in_time_order(sessions: Sequence[Session]) -> list[Session]:
    """By number where every session has one, as a file sorted as text would put 10 before 2."""
    numbered = all(session.id.isdigit() for session in sessions)
    return sorted(sessions, key=lambda session: number(session.id) or 0) if numbered else list(sessions)


def by_session(result: IoaResult, threshold: Fraction | None, show: Digits) -> Plot:
    left, right, top, bottom = 40, 458, 18, 112
    sessions, primary = in_time_order(result.sessions), result.primary_index
    step = (right - left) / len(sessions)

    def y(share: Fraction | float) -> float:
        return bottom - (bottom - top) * float(share)

    lines, labels, dividers = [], [], []
    for phase, group in groupby(enumerate(sessions), key=lambda each: each[1].phase):
        values = [(left + step * (at + 0.5), session.indices[primary]) for at, session in group]
        start, end = values[0][0] - step / 2, values[-1][0] + step / 2
        labels.append(Label((start + end) / 2, 9, fitted(phase or "", end - start - 2, CHART_FONT)))
        dividers.append(end)
        # The line breaks at a phase change and at a session where the index is undefined.
        for _, run in groupby(values, key=lambda each: each[1] is None):
            lines.append([(x, y(value)) for x, value in run if value is not None])
    names = [fitted(session.id, 60, CHART_FONT) for session in sessions]
    every = math.ceil((max(width_of(name, CHART_FONT) for name in names) + 5) / step)
    overall = result.overall
    return Plot(
        f"{INDEX_NAMES[primary]} agreement by session, {show.span(overall.lowest, overall.highest)}. "
        "Each value is in the table of sessions.",
        505, 138, left, right, top, bottom,
        x_ticks=[Label(left + step * (at + 0.5), bottom, names[at]) for at in range(0, len(names), every)],
        y_ticks=[Label(left, y(part / 4), f"{25 * part}%") for part in range(5)],
        lines=[line for line in lines if len(line) > 1],
        points=[Label(*point, "") for line in lines for point in line],
        labels=[label for label in labels if label.text],
        level=None if threshold is None else Label(right, y(threshold), "Criterion"),
        dividers=dividers[:-1],
    )  # fmt: skip
