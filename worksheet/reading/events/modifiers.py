"""A column that says more of each event, as BORIS's modifiers do. Left out, it hides that the observers disagree."""

from collections.abc import Iterator, Sequence

from ...common.stops import Stop
from ...common.text import distinct, fold, id_key
from ...common.wording import Answer, say
from ...record.plan import Plan
from .. import words
from ..sheets.naming import with_behaviors
from ..sheets.tables import Table

MOST_VALUES = 12
_NO_MODIFIER = ("", "none")  # as BORIS writes it


def with_values(code: str, values: Sequence[str]) -> str:
    """Such as "Response: Correct"."""
    given = ", ".join(value for value in values if fold(value) not in _NO_MODIFIER)
    return ": ".join(filter(None, (code, given)))


def _columns(table: Table, plan: Plan) -> list[int]:
    """BORIS has other columns that vary from event to event, such as the media file and the frame."""
    is_from_boris = plan.sessions.exported_from == "boris"
    kinds = ("modifiers",) if is_from_boris else ("modifiers", "event_values")
    return [at for at in table.spare if any(words.has(table.title(at), kind) for kind in kinds)]


def _behaviors(codes: dict[str, set[str]], plan: Plan) -> dict[str, object]:
    """The change that puts each behavior's full codes in its place."""
    if not plan.behaviors:
        return with_behaviors(plan, sorted(set().union(*codes.values())))
    listed = []
    for typed, behavior in zip(plan.typed["behaviors"], plan.behaviors, strict=True):
        own = [full for code, fulls in codes.items() if plan.behavior_named(code) is behavior for full in sorted(fulls)]
        rest = {key: value for key, value in typed.items() if key != "also_written_as"}
        listed += [rest | {"name": name} for name in distinct(own)] or [typed]
    return {"behaviors": listed}


def unread_values(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """Asks where one behavior has several of them."""
    ignored = set(map(id_key, plan.sessions.ignore_codes))
    places = [(table, column) for table in tables for column in _columns(table, plan)]
    codes: dict[str, set[str]] = {}
    for table in dict.fromkeys(table for table, _ in places):
        columns = [table.cells(column) for column in _columns(table, plan)]
        names = table.names.get("behavior") or [""] * len(table.rows)
        for time, code, *values in zip(table.cells(table.scores[0]), names, *columns, strict=True):
            if time and id_key(code) not in ignored:
                codes.setdefault(code, set()).add(with_values(code, values))
    most = max((len(set(map(id_key, fulls))) for fulls in codes.values()), default=0)
    if most < 2:
        return
    table, column = places[0]
    headings = distinct(table.reference(column) for table, column in places)
    problem = say(
        "{column} says more of each event, as a modifier does. Must the observers agree on that too?",
        column=table.describe(column),
    )
    example = max(min(codes.values(), key=lambda fulls: len(fulls) < 2))
    as_codes = Answer(
        f"Yes. It is part of the code, so that “{example}” is a behavior of its own.",
        plan.adding("part_of_the_code", headings) | _behaviors(codes, plan),
    )
    leave = Answer("No. Compare only whether and when the behavior occurred.", plan.adding("ignore_columns", headings))
    yield Stop("columns", table.place(column), problem, "", [as_codes, leave] if most <= MOST_VALUES else [leave])
