"""Scores that may fail to find their partners, as a name or an id was written in two ways."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations
from statistics import median

from ...common.stops import Stop
from ...common.text import fold, id_key, is_slip, listed, quoted
from ...common.wording import Answer, Cell, names_of, say
from ...observations import views
from ...observations.model import Observations, Unit
from ...record.plan import Plan
from ..words import day_of, is_timestamp, numbers_in
from .names import MOST_NAMES_COMPARED

SHORTEST_MISSPELLED = 5
MOST_DAYS = 31
FEWEST_LOST = 3
"""Ratings of one observer that all lack a partner. Fewer can be units that nobody else reached."""
FEWEST_IN_A_SESSION = 4


def listed_but_absent(observations: Observations, plan: Plan) -> Iterator[Stop]:
    found = set(map(id_key, observations.observers))
    if absent := [quoted(name) for name in plan.data.observers if id_key(name) not in found and observations.units]:
        yield Stop(
            "columns", observations.place, f"There is no rating by {listed(absent)}.", say("Correct {data.observers}.")
        )


def _day_and_month(text: str) -> list[int]:
    numbers = numbers_in(day_of(text) or text)
    if len(numbers) == 3:
        del numbers[0 if numbers[0] > MOST_DAYS else 2]
    return sorted(numbers)


def may_be_one_date(first: str, second: str) -> bool:
    """A spreadsheet turns 1-2 into a date, and a date can be a date in one cell and text in another."""
    if not (day_of(first) or day_of(second)) or _day_and_month(first) != _day_and_month(second):
        return False
    forms = {re.sub(r"[^\W\d_]+", "a", re.sub(r"\d+", "9", fold(text))) for text in (first, second)}
    return len(forms) == 2 and not (is_timestamp(first) and is_timestamp(second))


def _bare(name: str) -> str:
    """Without a video file's ending."""
    return re.sub(r"\.(mp4|mov|avi|m4v|mkv|wmv|webm|mp3|wav)$", "", fold(name))


def _are_one_name(first: str, second: str) -> bool:
    """ "clip 07" and "clip7", or "Clip 7" and "7"."""
    words = [re.findall(r"[^\W\d_]+", fold(text)) for text in (first, second)]
    same_words = words[0] == words[1] or not all(words)
    return (numbers_in(first) == numbers_in(second) and same_words) or may_be_one_date(first, second)


def _misspellings(names: Collection[str]) -> Iterator[tuple[str, str]]:
    """Of ids that are words. Short ones, such as "cat" and "car", differ by a letter on purpose."""
    words = [name for name in names if len(name) >= SHORTEST_MISSPELLED and not numbers_in(name)][:MOST_NAMES_COMPARED]
    return (pair for pair in combinations(words, 2) if is_slip(*pair) or is_slip(*reversed(pair)))


def _twins(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    alike: defaultdict[object, list[str]] = defaultdict(list)
    for name in names:
        numbers = _day_and_month(name) if day_of(name) else sorted(numbers_in(_bare(name)))
        others = alike[tuple(numbers) or "".join(filter(str.isalnum, _bare(name)))]
        yield from (
            (other, name)
            for other in others[:MOST_NAMES_COMPARED]
            if not numbers or _are_one_name(_bare(other), _bare(name))
        )
        others.append(name)


def _is_real(name: str, plan: Plan) -> bool:
    return bool(plan.data.every_id_is_a_unit) or plan.confirms(name)


def ids_written_two_ways(observations: Observations, plan: Plan) -> Iterator[Stop]:
    """Some observers rated the one and the others the other, so one unit would count as two."""
    if len({unit.id for unit in observations.units}) < 2:
        return
    sessions = {
        session.keys: {row.unit.id: row for row in session.rows if 0 < len(row.ratings) < len(session.values)}
        for session in views.by_session(observations)
        if len(session.values) > 1 and session.has_gaps
    }
    pairs = [
        (rows[first].unit, rows[second].unit)
        for rows in sessions.values()
        for first, second in dict.fromkeys([*_twins(rows), *_misspellings(rows)])
        if rows[first].ratings.keys().isdisjoint(rows[second].ratings) and not _is_real(second, plan)
    ]
    if pairs:
        twin, unit = pairs[0]
        rated_by = names_of(list(sessions[unit.keys._replace(unit="")][unit.id].ratings))
        yield Stop(
            "duplicate_unit",
            unit.origin.place,
            say(
                "{who} rated {unit}, and the others {twin} ({place}).",
                who=rated_by,
                unit=unit.name,
                twin=twin.name,
                place=twin.origin.place.text,
            ),
            "If they are one unit, write its id the same way everywhere.",
            [Answer("They are different units.", plan.adding("real_units", (unit.id for _, unit in pairs)))],
            also=[unit.origin.place for _, unit in pairs[1:]],
        )


def sessions_written_two_ways(observations: Observations, plan: Plan) -> Iterator[Stop]:
    by_participant: defaultdict[str | None, dict[str, Unit]] = defaultdict(dict)
    for unit in observations.included:
        by_participant[unit.keys.participant].setdefault(unit.keys.session or "", unit)
    for first_units, first, second in ((own, *twins) for own in by_participant.values() for twins in _twins(own)):
        if not _is_real(second, plan):
            yield Stop(
                "duplicate_unit",
                first_units[second].origin.place,
                say(
                    "The sessions {first} and {second} may be one, written in two ways.",
                    first=Cell(first),
                    second=Cell(second),
                ),
                "If so, write it the same way everywhere.",
                [Answer("They are different sessions.", plan.adding("real_units", [second]))],
            )


def observers_without_partners(observations: Observations, plan: Plan) -> Iterator[Stop]:
    if plan.has_sessions:  # where a session with no primary record is a missing rating
        return
    lone: Counter[str] = Counter()
    paired: set[str] = set()
    for row in views.rows(observations, observations.included):
        if len(row.ratings) == 1:
            lone.update(row.ratings.keys())
        else:
            paired.update(row.ratings)
    for name, count in lone.items():
        if (
            paired
            and name not in paired
            and count >= FEWEST_LOST
            and not (plan.data.every_id_is_a_unit or plan.confirms(name))
        ):
            yield Stop(
                "columns",
                observations.observers[name].place,
                say("Nobody else rated any of the {count} units that {name} rated.", count=count, name=Cell(name)),
                "If they are the same units, write their ids the same way everywhere.",
                [Answer("That is right: those were other units.", plan.adding("real_observers", [name]))],
            )


def mistyped_sessions(observations: Observations, plan: Plan) -> Iterator[Stop]:
    """A session of one unit, which is just the one that another session lacks."""
    sessions: defaultdict[object, list[Unit]] = defaultdict(list)
    for unit in observations.units if plan.has_sessions else ():
        sessions[unit.keys[:3]].append(unit)
    sizes = list(map(len, sessions.values()))
    if 1 not in sizes or median(sizes) < FEWEST_IN_A_SESSION:
        return
    neighbours = dict(zip(observations.units[1:], observations.units, strict=False))
    for lone in (units[0] for units in sessions.values() if len(units) == 1 and not units[0].excluded):
        beside = [unit for pair in neighbours.items() if lone in pair for unit in pair if unit is not lone]
        lacking = (unit for unit in beside if lone.id not in {each.id for each in sessions[unit.keys[:3]]})
        if (other := next(lacking, None)) and lone.keys.session and not _is_real(lone.keys.session, plan):
            problem = say(
                "Session {lone} has only {unit}, which session {other} lacks.",
                lone=Cell(lone.keys.session),
                unit=Cell(lone.id),
                other=Cell(other.keys.session or ""),
            )
            own = Answer("It is a session of its own.", plan.adding("real_units", [lone.keys.session]))
            yield Stop("columns", lone.origin.place, problem, "If the session was mistyped, correct it.", [own])


CHECKS = (
    listed_but_absent,
    ids_written_two_ways,
    sessions_written_two_ways,
    mistyped_sessions,
    observers_without_partners,
)
