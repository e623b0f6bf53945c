"""Reads a table that has no record, through the same checks and layouts as one that has."""

from dataclasses import replace

from ..common.sources import Source
from ..common.stops import Stop
from ..record.checking import Checking
from ..record.plan import Plan
from ..record.scales import Labels
from . import Read, observations_in
from .account import account_of
from .detect import doubt_sheet
from .detect.idle_keys import refuse_idle_keys, refuse_keys_for_other_files
from .detect.labels import Found, doubt_amounts, doubt_labels
from .detect.roles import propose
from .detect.unlabelled import doubt_category_columns, doubt_counts_as_ratings, open_table, propose_without_labels
from .sheet import Sheet


def _settle(sheet: Sheet, plan: Plan) -> tuple[Plan, list[Stop]]:
    """The plan with the table's labels in it, or else the doubts."""
    if plan.labels_are_declared:
        propose(sheet, plan)
        return plan, doubt_sheet(sheet, plan)
    plan = propose_without_labels(sheet, plan)
    if plan.layout.value_columns == "categories":
        return plan, [*doubt_category_columns(sheet, plan)] or doubt_sheet(sheet, plan)
    if stops := doubt_sheet(sheet, plan) or ([] if plan.data.observers else [*doubt_counts_as_ratings(sheet, plan)]):
        return plan, stops
    found = Found.of(sheet, plan)
    return replace(plan, scale=Labels([[label] for label in found.labels])), [*doubt_labels(found)] or [
        *doubt_amounts(found)
    ]


def read_table_alone(source: Source, plan: Plan, checking: Checking) -> tuple[Read, Plan]:
    """Raises Stopped."""
    sheet, plan = open_table(source, plan)
    plan, stops = _settle(sheet, plan)
    checking.stops.extend(stops)
    if stops:
        return Read(None, [], []), plan
    refuse_keys_for_other_files([sheet], plan, checking)
    refuse_idle_keys([sheet], plan, checking)
    return Read(observations_in([sheet], plan, checking.stops), [account_of(sheet)], []), plan
