"""The columns that a record names by their headings, and the question where one is not there."""

from collections.abc import Iterable, Sequence

from ...common.stops import MOST_ANSWERS, Stopped
from ...common.text import closest, id_key, listed, quoted
from ...common.wording import Answer, Setting, say
from .. import words
from .tables import Table


def _answers(table: Table, key: str, columns: Iterable[int], wanted: str = "") -> list[Answer]:
    """The heading that is nearest to the wanted one comes first."""
    nearest, what = closest(wanted, map(table.title, table.columns)), key.removesuffix("_column")

    def unlikeliness(column: int) -> tuple[bool, ...]:
        title = table.title(column)
        return title != nearest, words.key_named(title) != what, words.has(title, "remarks")

    return [
        Answer(
            say("{column} holds the {what}s.", column=table.describe(column), what=what),
            {f"data.{key}": table.reference(column)},
        )
        for column in sorted(columns, key=unlikeliness)[:MOST_ANSWERS]
        if key.endswith("_column")
    ]


def _absent(table: Table, key: str, names: Sequence[str]) -> Stopped:
    answers = _answers(table, key, table.spare, names[0])
    headings = listed([quoted(table.title(column)) for column in table.columns if table.title(column)])
    return Stopped(
        "columns",
        table.place(),
        f"Nothing is headed {listed(list(map(quoted, names)), word='or')}.",
        "" if answers else say("Correct the heading, or {key}.", key=Setting(("data", key))),
        answers,
        private="" if answers else f"The headings are {headings}.",
    )


def _the_one(table: Table, key: str, columns: Sequence[int]) -> int:
    if len(columns) > 1:
        first, second = map(table.describe, columns[:2])
        problem = say("{first} and {second} could each be meant.", first=first, second=second)
        raise Stopped("columns", table.place(), problem, "Give each its own heading.", _answers(table, key, columns))
    return columns[0]


def declared_column(table: Table, key: str, name: str) -> int:
    """The one that the record names under this key of `data`. Raises Stopped."""
    if not table.named(name):
        raise _absent(table, key, [name])
    return _the_one(table, key, table.named(name))


def usual_column(table: Table, key: str, usual: Sequence[str], *, is_needed: bool = False) -> int | None:
    """The one with a usual heading: as it stands, or with "ID" or a unit of time beside it. Raises Stopped."""
    exact = [column for column in table.spare if id_key(table.title(column)) in usual]
    found = exact or [column for column in table.spare if words.plain_heading(table.title(column)) in usual]
    if is_needed and not found:
        raise _absent(table, key, usual)
    return _the_one(table, key, found) if found else None
