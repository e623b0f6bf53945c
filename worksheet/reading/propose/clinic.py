"""A clinic's log, whose scores are headed by two roles, with the people's names in columns beside them."""

from collections.abc import Sequence

from ...common.text import id_key
from .. import words
from ..sheets.tables import Table


def _names_in(table: Table, column: int) -> list[str]:
    names = {cell for cell in set(table.cells(column)) if cell and not words.means_not_rated(cell)}
    return [cell for cell in table.cells(column) if cell in names]


def _names_people(table: Table, column: int, roles: Sequence[str]) -> bool:
    title, cells = table.title(column), _names_in(table, column)
    is_headed_so = words.key_named(title) in ("observer", None) and words.sounds_like_an_observer(title)
    are_names = all(cell[0].isalpha() for cell in cells[:5]) and not set(map(id_key, roles)) & set(
        map(id_key, cells[:5])
    )
    return column not in table.scores and (is_headed_so or words.key_named(title) == "observer") and are_names


def names_beside(roles: Sequence[str], table: Table, *, is_long: bool) -> dict[str, str]:
    """For each role, the heading of its people's names, with the technician's first. Empty for any other table.

    In a long table, each score has its own row, and one column names everybody."""
    ranked = sorted(roles, key=lambda role: (words.has(role, "supervisor"), words.has(role, "checking")))
    people = [at for at in table.columns if _names_people(table, at, roles)]
    if is_long:
        is_a_log = len(people) == 1 and [words.has(role, "supervisor") for role in ranked] == [False, True]
        return dict.fromkeys(ranked, table.title(people[0])) if is_a_log else {}
    checkers = [
        at for at in people if words.has(table.title(at), "supervisor") or words.has(table.title(at), "checking")
    ]
    fullest = max((len(_names_in(table, at)) for at in people if at not in checkers), default=0)
    checkers += [at for at in people if len(_names_in(table, at)) < fullest and at not in checkers]
    staff = [at for at in people if at not in checkers]
    if len(staff) != 1 or not any(words.has(ranked[-1], kind) for kind in ("supervisor", "checking")):
        return {}
    names = dict(zip(ranked, map(table.title, [*staff, *checkers[:1]]), strict=False))
    return names if words.is_a_clinics(names, ranked[-1]) else {}
