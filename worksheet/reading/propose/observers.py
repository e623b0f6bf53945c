"""Which facet says whose each score is or, in a table of counts, of which category."""

from collections import Counter
from collections.abc import Iterator

from ...common.limits import MAX_OBSERVERS
from ...common.text import id_key, number
from .. import words
from .choices import Choice
from .evidence import AS_PEOPLE, BY_ITS_HEADING, WORTH_OFFERING
from .facets import Facet
from .keys import Keying

ROWS_SAMPLED = 500
SURELY_COUNTS = BY_ITS_HEADING + 1
WITHOUT_NAMES = WORTH_OFFERING - 1
"""What it costs to tell the observers apart by their order alone."""


def _evidence_of_counts(choice: Choice, facet: Facet) -> float:
    """That this names categories. Each unit's counts add up to the number of observers, across or down."""
    table, *others = choice.tables
    plan, cells, width = choice.plan, choice.cells, len(table.scores)
    if others or plan.has_sessions or width < 2 or sum(number(cell or "0") is None for cell in set(cells)) > 2:
        return 0
    if all(plan.categories.find(name) is not None and not name.isdigit() for name in facet.distinct):
        return SURELY_COUNTS
    starts = range(0, len(cells), width)[:ROWS_SAMPLED]
    rows = [[number(cell) or 0 for cell in cells[at : at + width]] for at in starts]
    if facet.kind == "column":  # a few observers' own totals are often the same
        rows = [list(column) for column in zip(*rows, strict=True)] if width > max(len(rows), SURELY_COUNTS) else []
    total, times = Counter(map(sum, rows)).most_common(1)[0] if rows else (0, 0)
    # Ratings often add up alike too: those of 1 and 2, and those of observers who agree on one code most of the time.
    are_mostly_even = 2 * sum(len(set(row)) == 1 for row in rows) > len(rows)
    may_have_slips = any(0 in row for row in rows) and not are_mostly_even
    some_agree = any(max(row) > max(1, total / 3) for row in rows)  # if these are counts of observers
    if not some_agree or times < (0.8 if may_have_slips else 1) * len(rows) or rows.count(rows[0]) == len(rows):
        return 0
    return min(len(rows), SURELY_COUNTS)


def _may_be_observers(facet: Facet, keying: Keying) -> bool:
    layout, varies = keying.plan.layout, len(facet.distinct) > 1
    if len(facet.distinct) > MAX_OBSERVERS + 1 or words.is_timestamp(facet.distinct[0]):
        return False
    if layout is None:
        return varies
    if layout.observers_across:
        return facet.kind == "heading"
    return facet.kind == "column" or (facet.kind != "heading" and varies and not keying.only_what_is_said)


def _cost_as_observers(facet: Facet, keying: Keying) -> float:
    layout, evidence = keying.plan.layout, facet.evidence["observer"]
    is_plain = layout and (layout.observers_across or evidence >= AS_PEOPLE)
    cost = facet.cost_as("observer") + (0 if is_plain else max(0, BY_ITS_HEADING - evidence) / 2)
    # These only break ties.
    has_the_usual_heading = words.bare_heading(facet.heading) in ("observer", "rater", "coder")
    return cost + ((0 if has_the_usual_heading else 0.1) - 0.01 * evidence)


def whose_scores(keying: Keying) -> Iterator[tuple[dict[Facet, str], float]]:
    """Each facet that may say it, with its key and with how unlikely that is. Last comes none at all."""
    plan, layout = keying.plan, keying.plan.layout
    lowest_heading = [facet for facet in keying.free if facet.kind == "heading" and not facet.is_a_part][-1:]
    if plan.data.layout == "counts":
        yield from (({facet: "category"}, 0) for facet in lowest_heading)
        return
    if said := [facet for facet, key in keying.said.items() if key == "observer"]:
        yield {said[0]: "observer"}, 0
        return
    options = [facet for facet in keying.free if _may_be_observers(facet, keying)]
    listed = set(map(id_key, [*plan.data.observers, plan.primary_observer or ""]))
    first_column = [facet for facet in keying.free if facet.kind == "column" and not layout][:1]
    of_counts = {facet: _evidence_of_counts(keying.choice, facet) for facet in (*lowest_heading, *first_column)}
    for facet in [each for each in options if listed & set(map(id_key, each.distinct))] or options:
        as_counts = of_counts[facet] + 1 - facet.evidence["observer"] if of_counts.get(facet) else 0
        yield {facet: "observer"}, _cost_as_observers(facet, keying) + max(0, as_counts)
    if not layout:
        for facet in filter(of_counts.get, of_counts):
            as_something_else = max(facet.evidence["observer"], facet.evidence["unit"]) + 1 - of_counts[facet]
            yield {facet: "category"}, max(0, as_something_else)
        yield {}, WITHOUT_NAMES
    elif not (options or layout.observers_across):
        yield {}, 0 if plan.data.header is False else WITHOUT_NAMES
