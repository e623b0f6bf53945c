"""Sessions that each observer named in their own way, as bird1 and bird1_RC."""

import re
from collections.abc import Iterator, Sequence

from ...common.stops import Stop
from ...common.text import counted, fold, id_key
from ...common.wording import Answer, Cell, say
from ...record.plan import Plan
from ..sheets.tables import Table

MOST_COMPARED = 500


def holds(longer: str, shorter: str) -> bool:
    """ "bird1_RC" holds "bird1", and "bird10" does not."""
    return re.search(rf"(?<!\d){re.escape(fold(shorter))}(?!\d)", fold(longer)) is not None


def _numbers(name: str) -> list[str]:
    return [digits.lstrip("0") for digits in re.findall(r"\d+", name)]


def _partner(name: str, others: Sequence[str], *, by_numbers_too: bool) -> str | None:
    """The one other session that this may be."""
    alike = [other for other in others if holds(name, other) or holds(other, name)]
    if not alike and by_numbers_too and _numbers(name):
        alike = [other for other in others if _numbers(other) == _numbers(name)]
    return alike[0] if len(alike) == 1 else None


def _sessions_by_observer(tables: Sequence[Table]) -> list[dict[str, str]]:
    """Each observer's, by the form in which two spellings are the same. The observer with the most comes first."""
    found: dict[str, dict[str, str]] = {}
    for table in (table for table in tables if "session" in table.names):
        for observer, session in dict.fromkeys(zip(table.names["observer"], table.names["session"], strict=True)):
            if observer and session:
                found.setdefault(id_key(observer), {}).setdefault(id_key(session), session)
    return sorted(found.values(), key=len, reverse=True)


def named_differently(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """Unpaired, they would each pass for a session that only one observer watched."""
    main, *seconds = _sessions_by_observer(tables) or [{}]
    pairs: dict[str, str] = {}
    for own in seconds:
        free = [name for key, name in main.items() if key not in own][: 10 * MOST_COMPARED]
        lone = [name for key, name in own.items() if key not in main and not plan.is_a_unit(name)]
        found = {name: _partner(name, free, by_numbers_too=len(lone) == len(own)) for name in lone[:MOST_COMPARED]}
        partners = list(found.values())
        pairs |= {name: partner for name, partner in found.items() if partner and partners.count(partner) == 1}
    if pairs:
        name, partner = next(iter(pairs.items()))
        table = next(table for table in tables if name in table.names.get("session", ()))
        problem = say(
            "{name} and {partner} may be one session, which two observers named differently.{more}",
            name=Cell(name),
            partner=Cell(partner),
            more=f" The same holds for {counted(len(pairs) - 1, 'more pair')}." * (len(pairs) > 1),
        )
        answers = [
            Answer("Each pair is one session.", {"data.same_sessions": plan.sessions.same_sessions | pairs}),
            Answer("They are different sessions.", plan.adding("real_units", pairs)),
        ]
        yield Stop("columns", table.place_of_name("session", name), problem, "", answers)
