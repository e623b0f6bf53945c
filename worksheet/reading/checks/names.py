"""Names in a column that may be slips for others, and would then get figures of their own."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat

from ...common.stops import Place, Stop
from ...common.text import fold, id_key, is_slip
from ...common.wording import Answer, Cell, say
from ...observations.model import Selection
from ...record.plan import Plan
from ..sheets.tables import Table

MOST_NAMES_COMPARED = 50
RARER_BY = 4


def _in_a_column(tables: Sequence[Table], key: str) -> list[Table]:
    return [table for table in tables if any(where.column for where in table.places.get(key, ()))]


def _first_place(tables: Sequence[Table], key: str, name: str) -> Place:
    return next(table.place_of_name(key, name) for table in tables if name in table.names[key])


def _slips(
    tables: Sequence[Table], key: str, plan: Plan, may_mean: Callable[[str, str, float], bool]
) -> Iterator[Stop]:
    """`may_mean` is given a name, a more usual one, and how many times more usual that is."""
    uses = Counter(name for table in tables for name in table.names[key] if name)
    names = [name for name, _ in uses.most_common(MOST_NAMES_COMPARED)]
    another, real = ("person", "real_observers") if key == "observer" else (key, "real_units")
    for at, name in enumerate(names):
        others = (each for each in names[:at] if id_key(each) != id_key(name))
        usual = next((each for each in others if may_mean(name, each, uses[each] / uses[name])), None)
        if usual and not plan.confirms(name):
            problem = say("{name} may be a slip for {usual}.", name=Cell(name), usual=Cell(usual))
            answer = Answer(f"That is another {another}.", plan.adding(real, [name]))
            yield Stop(
                "columns", _first_place(tables, key, name), problem, "If it is, correct it in that row.", [answer]
            )


def misspelled_series(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """A record lists its behaviors, so there only participants are in doubt."""

    def may_mean(rare: str, usual: str, times_rarer: float) -> bool:
        return times_rarer >= RARER_BY and is_slip(rare, usual)

    for key in ("participant",) if plan.has_record else ("participant", "behavior"):
        yield from _slips(_in_a_column(tables, key), key, plan, may_mean)


def misspelled_observers_of_events(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """A slip, or the usual name with something beside it, as in "Ana K"."""
    listed = set(map(id_key, plan.data.observers))

    def may_mean(rare: str, usual: str, _times_rarer: float) -> bool:
        holds_it = re.search(rf"(?<!\w){re.escape(fold(usual))}(?!\w)", fold(rare)) is not None
        return id_key(rare) not in listed and (is_slip(rare, usual) or holds_it)

    return _slips(tables, "observer", plan, may_mean)


def _units_by_observer(tables: Sequence[Table]) -> dict[str, set[object]]:
    """By each name as it is first spelled."""
    spelled: dict[str, str] = {}
    units: defaultdict[str, set[object]] = defaultdict(set)
    for table in tables:
        keys = [map(id_key, table.names[key]) for key in Selection._fields if key in table.names]
        scored = zip(*keys, strict=True) if keys else repeat(())
        for name, unit in zip(table.names["observer"], scored, strict=False):
            units[spelled.setdefault(id_key(name), name)].add(unit)
    return units


def _which_person(name: str, usual: str, place: Place, plan: Plan) -> Stop:
    as_another = plan.adding("real_observers", [name])
    answers = [Answer("That is another person.", as_another)]
    if plan.data.observers:
        answers = [
            Answer("That is another person, whose ratings count.", plan.adding("observers", [name])),
            Answer("That is another person, whose ratings are left out.", as_another),
        ]
    words = "{name} may be another spelling of {usual}, as the two never scored the same thing."
    problem = say(words, name=Cell(name), usual=Cell(usual))
    return Stop("columns", place, problem, "If so, correct the name in that row.", answers)


def misspelled_observers(tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """Two names in a column that never rate the same unit, and are spelled alike or together rate each unit once."""
    own = [table for table in tables if table.supervisors or _in_a_column([table], "observer")]
    units, listed = _units_by_observer(own), set(map(id_key, plan.data.observers))
    unit_count = len(set().union(*units.values()))
    is_a_round = plan.supervisors or any(table.supervisors for table in own)

    def may_mean(name: str, usual: str) -> bool:
        are_initials_in_use = name.isupper() and len(name) < 4 and len(units[name]) > 2
        is_alike = is_slip(name, usual) and not are_initials_in_use
        if is_a_round:  # staff never share a session, and many have like names
            is_alike &= id_key(name)[0] == id_key(usual)[0] and RARER_BY * len(units[name]) <= len(units[usual])
        fills_its_gaps = id_key(usual) in listed and len(units[name]) + len(units[usual]) == unit_count
        return units[name].isdisjoint(units[usual]) and (is_alike or fills_its_gaps)

    by_use = sorted(filter(None, units), key=lambda name: (id_key(name) not in listed, -len(units[name])))
    for at, name in enumerate(by_use):
        if id_key(name) in listed or plan.confirms(name):
            continue
        if usual := next((each for each in by_use[: min(at, MOST_NAMES_COMPARED)] if may_mean(name, each)), None):
            yield _which_person(name, usual, _first_place(own, "observer", name), plan)
