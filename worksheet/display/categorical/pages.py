"""The charts and tables that the worksheets for categories share."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from ...agreement.chance import column_totals
from ...agreement.fleiss import unit_agreement
from ...common.rounding import decimal, exact
from ...common.text import plural
from ...methods.categorical.result import Share
from ...observations.model import Observations
from ...observations.views import CountRow
from ...statement.digits import Digits
from ...statement.rows import MOST_BARS
from ..charts import Bars, bars
from ..tables import MOST_COUNT_COLUMNS, Rows, short_names

MOST_UNITS_LISTED = 200
MOST_PATTERNS_LISTED = 2_000
IDS_PER_LINE = 120
# In points.
ROOM_FOR_COLUMNS = 375
NARROWEST_RATING_COLUMN = 38


def proportions(categories: Sequence[Share], show: Digits) -> Bars:
    items = [(each.label, each.proportion) for each in categories]
    if len(items) > MOST_BARS:
        items.sort(key=lambda item: -item[1])
        rest = items[MOST_BARS - 1 :]
        items[MOST_BARS - 1 :] = [(f"{len(rest)} others", sum((share for _, share in rest), Fraction(0)))]
    return bars("Share of all ratings", [(label, share, show.percent(share)) for label, share in items])


@lru_cache(maxsize=1024)
def _agreement_text(counts: tuple[int, ...]) -> str:
    agreement = unit_agreement(counts)
    return f"{exact(agreement)} = {decimal(agreement, 4)}" if agreement.denominator > 1 else exact(agreement)


def _pattern(counts: Sequence[int], names: Sequence[str]) -> str:
    return ", ".join(f"{name}\N{NO-BREAK SPACE}×{count}" for name, count in zip(names, counts, strict=True) if count)


def _who_gave_what(observers: Sequence[str], rows: Sequence[CountRow], labels: Sequence[str]) -> Rows:
    names, key = short_names(labels, 90)
    positions = {name: position for position, name in enumerate(observers)}
    body = []
    for row in rows:
        by_category = defaultdict(list)
        for observer, category in sorted(row.ratings.items(), key=lambda rating: positions[rating[0]]):
            by_category[int(category)].append(observer)
        body.append(
            [row.unit.id, "; ".join(f"{names[at]}: {', '.join(who)}" for at, who in sorted(by_category.items()))]
        )
    return Rows(["Unit", "Each category, with the observers who chose it"], body, text_columns=2, key=key)


def _unit_tables(
    observers: Sequence[str], rows: Sequence[CountRow], labels: Sequence[str], agreement: bool
) -> list[Rows]:
    """A row per unit, with the observers' ratings beside the counts where both fit, and after them where not."""

    def ending(row: CountRow) -> list[str]:
        total = str(sum(row.counts))
        return [total, _agreement_text(tuple(row.counts))] if agreement else [total]

    totals = column_totals([row.counts for row in rows])
    head_ending = ["Row total", "P_i"] if agreement else ["Ratings"]
    foot_ending = [f"{sum(totals):,}", ""] if agreement else [f"{sum(totals):,}"]
    split = {index for index, row in enumerate(rows) if row.is_split}
    trace = [_who_gave_what(observers, rows, labels)] if observers else []
    if len(labels) > MOST_COUNT_COLUMNS:
        names, key = short_names(labels, 90)
        body = [[row.unit.id, _pattern(row.counts, names), *ending(row)] for row in rows]
        return [Rows(["Unit", "Counts", *head_ending], body, ["Totals", "", *foot_ending], 2, split, key=key), *trace]

    room = ROOM_FOR_COLUMNS / (len(labels) + len(observers))
    _, observers_key = short_names(observers, room)
    beside = observers if room >= NARROWEST_RATING_COLUMN and not observers_key else []
    names, key = short_names(labels, room if beside else ROOM_FOR_COLUMNS / len(labels))
    body = []
    for row in rows:
        ratings = row.ratings
        given = [names[int(ratings[name])] if name in ratings else "–" for name in beside]
        body.append([row.unit.id, *given, *map(str, row.counts), *ending(row)])
    head = ["Unit", *beside, *names, *head_ending]
    foot = ["Totals", *[""] * len(beside), *map(str, totals), *foot_ending]
    table = Rows(head, body, foot, 1 + len(beside), split, key=key)
    return [table] if beside else [table, *trace]


@dataclass
class Group:
    """The units that have one figure."""

    figure: str
    size: int = 0
    lines: list[str] = field(default_factory=list)


def _unit_groups(rows: Sequence[CountRow], labels: Sequence[str], agreement: bool) -> tuple[list[Group], str]:
    """With a line for each pattern of counts, unless even those are too many to print."""
    names, key = short_names(labels, 70)
    patterns: defaultdict[tuple[int, ...], list[str]] = defaultdict(list)
    for row in rows:
        patterns[tuple(row.counts)].append(row.unit.id)
    ids_by_line: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for counts in sorted(patterns, key=lambda counts: (unit_agreement(counts), [-count for count in counts])):
        figure = _agreement_text(counts) if agreement else str(sum(counts))
        lead = f"{_pattern(counts, names)}, in " if len(patterns) <= MOST_PATTERNS_LISTED else ""
        ids_by_line[figure, lead] += patterns[counts]
    groups: dict[str, Group] = {}
    for (figure, lead), ids in ids_by_line.items():
        group = groups.setdefault(figure, Group(figure))
        group.size += len(ids)
        for some in (ids[at : at + IDS_PER_LINE] for at in range(0, len(ids), IDS_PER_LINE)):
            group.lines.append(f"{lead}{plural('unit', len(some))} {', '.join(some)}")
    return list(groups.values()), key


@dataclass
class UnitListing:
    """Either tables or, as layout time grows with a table's cells, groups."""

    shows_agreement: bool
    tables: list[Rows] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    key: str = ""


def unit_listing(
    observations: Observations, rows: Sequence[CountRow], labels: Sequence[str], *, agreement: bool = False
) -> UnitListing:
    if len(rows) <= MOST_UNITS_LISTED:
        return UnitListing(agreement, _unit_tables(list(observations.observers), rows, labels, agreement))
    groups, key = _unit_groups(rows, labels, agreement)
    return UnitListing(agreement, groups=groups, key=key)
