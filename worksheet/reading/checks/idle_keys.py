"""A key of `data` that is meant to change the reading has an effect, or stops."""

import re
from collections.abc import Iterator, Sequence

from ...common.text import did_you_mean, id_key, listed, quoted
from ...common.wording import Answer, Setting, Text, say
from ...observations.model import Observations
from ...record.checking import Checking
from ...record.plan import Plan
from ..sheets.lines import row_names
from ..sheets.tables import Table

_ADDRESS = re.compile(r"column [A-Z]+")


def _idle_names(tables: Sequence[Table], plan: Plan) -> Iterator[tuple[str, list[str], str, Text]]:
    """Each list that leaves things out, with its names that leave out nothing, what is wrong with them, and advice."""
    if columns := [
        name
        for name in plan.data.ignore_columns
        if not (_ADDRESS.fullmatch(name) or any(table.named(name) for table in tables))
    ]:
        hint = did_you_mean(columns[0], [table.title(at) for table in tables for at in table.columns])
        yield "ignore_columns", columns, "heads no column", hint or "If it is misspelled, correct it."
    if plan.data.ignore_rows:
        ordinary = set().union(*(row_names(table, row) for table in tables for row in table.rows))
        left_out = set().union(*(row_names(table, row) for table in tables for row in table.other_rows))
        if rows := [name for name in plan.data.ignore_rows if id_key(name) in ordinary - left_out]:
            advice = say("An ordinary unit is left out under {exclusions}, with its reason.")
            yield "ignore_rows", rows, "is no row that a check doubted", advice


def _idle_keys(tables: Sequence[Table], observations: Observations, plan: Plan) -> Iterator[tuple[str, str]]:
    grids, data = [table.grid for table in tables], plan.data
    if plan.sessions.sessions_start_again and not any(unit.keys.phase for unit in observations.units):
        yield "sessions_start_again", "there are no phases"
    if plan.sessions.ignore_codes and not any("behavior" in table.names for table in tables):
        yield "ignore_codes", "no column or name gives a behavior"
    if data.sheet and not any(grid.sheet for grid in grids):
        yield "sheet", "a text file has no sheets"
    for name in {each.file for each in data.corrections} - {grid.source.name for grid in grids if grid.corrections}:
        yield "corrections", f"nothing that it corrects in {quoted(name)} is read"
    for key in ("separator", "encoding"):
        if getattr(data, key) and not any(grid.separator for grid in grids):
            yield key, "only a text table has one"


def refuse_idle_keys(tables: Sequence[Table], observations: Observations, plan: Plan, checking: Checking) -> None:
    for key, why in _idle_keys(tables, observations, plan):
        checking.refuse_given([f"data.{key}"], f"is given, but {why}")
    for key, names, what, advice in _idle_names(tables, plan):
        idle = listed(list(map(quoted, names)), word="or")
        problem = say("{idle}, under {key}, {what}.", idle=idle, key=Setting(("data", key)), what=what)
        others = [name for name in getattr(plan.data, key) if name not in names]
        checking.stop_at(
            "record_field",
            ("data", key),
            problem,
            advice,
            [Answer("Take that off the list.", {f"data.{key}": others or None})],
        )
