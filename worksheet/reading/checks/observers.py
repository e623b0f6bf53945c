"""Records that hold ratings, and may be no observer's own. Each check is named, and gives those that it doubts."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, islice

from ...common.stops import Stop
from ...common.text import is_number, names_an_answer_key
from ...common.wording import Answer, Cell, say
from ...observations import views
from ...observations.model import Observations
from ...record.plan import Plan
from ...record.scales import Labels
from .. import words
from ..sheets.formulas import Line, formula_of
from ..sheets.gather import has_observers_across
from ..sheets.tables import Table
from . import chance
from .chance import MOST_COMPARED, RARELY

MOST_PAIRED = 8
LAST_COLUMN_CHANCE = 1 / 8
"""A settled rating nearly always stands last, so weaker evidence is enough there."""
FEWEST_SPLIT = {"lowest": 9, "highest": 9}
"""The rows in which the others must differ, if more than 5. An honest observer often gives the higher of two."""
FEWEST_TO_COMPARE, FEWEST_TO_JUDGE_BY = 6, 20
CLOSELY, FAR_BEHIND = 0.55, 0.45
"""In agreement beyond chance."""

Panel = dict[str, list[str]]
"""Each would-be observer's ratings of the same units, empty where there is none."""


@lru_cache(maxsize=MOST_COMPARED)
def _rated(row: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(None, row))


def _others(panel: Panel, name: str) -> list[tuple[str, ...]]:
    rest = (cells for other, cells in panel.items() if other != name)
    return list(map(_rated, zip(*rest, strict=True)))


def _is_one_too_many(panel: Panel, plan: Plan) -> bool:
    return len(panel) > (plan.ratings_needed or 2)


def _is_no_ones_name(name: str) -> bool:
    return not (words.is_someone(name) or words.numbered_as(name))


def nothing_in_it(panel: Panel, plan: Plan) -> Iterable[str]:
    """Against a key, someone who has taken no check belongs on the roster."""
    is_named_later = plan.has_a_key or plan.layout is not None or len(panel) < 3
    return [] if is_named_later else [name for name, cells in panel.items() if not any(cells)]


def numbers_the_rows(panel: Panel, plan: Plan) -> Iterable[str]:
    numbering = [
        name for name, cells in panel.items() if chance.counts_up_again_and_again(cells) or chance.counts_up(cells, 5)
    ]
    return numbering if len(numbering) < len(panel) and _is_one_too_many(panel, plan) else []


def _says_whether_they_agree(marks: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    if_same, if_not, does_not_follow = Counter[str](), Counter[str](), 0
    for (mark, row), times in Counter(zip(marks, rows, strict=True)).items():
        if len(set(row)) > 1:
            if_not[mark] += times
        elif len(row) > 1:
            if_same[mark] += times
            if mark not in ("", row[0]):  # an observer would follow the others where they agree
                does_not_follow += times
    has_a_mark_for_each = len(if_same) == len(if_not) == 1 and if_same.keys() != if_not.keys()
    return has_a_mark_for_each and min(does_not_follow, if_not.total()) > 1


def agreement_of_the_others(panel: Panel, _plan: Plan) -> Iterable[str]:
    """With 1 and 0, each of three such columns is the agreement of the other two, so only the last is doubted."""
    names = list(panel)
    for name in reversed(names[2:][-MOST_PAIRED:]):
        sources = [_others(panel, name)]
        if 3 < len(names) <= MOST_PAIRED and len(panel[name]) >= 12:
            pairs = combinations((panel[other] for other in names[: names.index(name)]), 2)
            sources += [list(map(_rated, zip(*pair, strict=True))) for pair in pairs]
        if any(_says_whether_they_agree(panel[name], rows) for rows in sources):
            yield name


def calculated_from_the_others(panel: Panel, plan: Plan) -> Iterable[str]:
    *others, last = (Line(0, [name], cells, False) for name, cells in panel.items())
    if plan.has_a_key or not (formula := formula_of(last, others, plan)):
        return []
    split = sum(len(set(row)) > 1 for row in _others(panel, last.names[0]))
    return last.names if split >= FEWEST_SPLIT.get(formula, 5) else []


def _follows_the_others(panel: Panel, name: str) -> float | None:
    rows = zip(panel[name], _others(panel, name), strict=True)
    return chance.beyond_chance([(cell, other) for cell, row in rows for other in row if cell])


def divides_the_rows(panel: Panel, plan: Plan) -> Iterable[str]:
    """An observer's ratings stand in runs too, in a table that was sorted by them."""
    in_runs = (name for name, cells in panel.items() if len(panel) > 2 and chance.has_unlikely_runs(cells))
    return (name for name in in_runs if (_follows_the_others(panel, name) or 0) <= 1 / 3)


def named_like_a_result(panel: Panel, plan: Plan) -> Iterable[str]:
    settled = [name for name in panel if words.has(name, "settled")]
    has_others = len(panel) > max(2, len(settled))
    for name in (name for name in panel if not words.is_a_person(name) and not words.numbered_as(name)):
        is_a_key = names_an_answer_key(name) and not plan.has_sessions and _is_one_too_many(panel, plan)
        if is_a_key or (name in settled and has_others) or words.has(name, "measures"):
            yield name


def named_unlike_the_others(panel: Panel, plan: Plan) -> Iterable[str]:
    """As "Grade" is among names, or any word among roles. Ratings that follow the others' closely speak for it."""
    descriptions = [name for name in panel if words.is_a_label(name) and words.has(name, "about")]
    no_roles = [name for name in panel if not words.sounds_like_an_observer(name)]
    for name in panel if len(panel) > 2 and not plan.layout else ():
        is_alone_among_roles = no_roles == [name] and _is_no_ones_name(name)
        if (descriptions == [name] or is_alone_among_roles) and (_follows_the_others(panel, name) or 0) < CLOSELY:
            yield name


def no_code_in_common(panel: Panel, plan: Plan) -> Iterable[str]:
    """Under "Therapist" may stand the therapists' names. Under a person's name stand codes, if of their own."""
    for name in list(panel)[-MOST_PAIRED:] if len(panel) > 2 and isinstance(plan.scale, Labels) else ():
        own = set(filter(None, panel[name]))
        is_one_person = words.numbered_as(name) or (words.is_a_person(name) and not words.key_named(name))
        are_words = len(own) > 1 and not all(map(is_number, own))
        if are_words and not is_one_person and all(map(own.isdisjoint, _others(panel, name))):
            others = (cells for other, cells in panel.items() if other != name)
            if not any(chance.goes_with(panel[name], cells) for cells in others):
                yield name


def copied_from_another(panel: Panel, plan: Plan) -> Iterable[str]:
    """Such as the record that was graphed. Two people who are alike get a warning."""
    people = [cells for name, cells in panel.items() if not _is_no_ones_name(name)]
    are_two_others = len(people) == len(panel) - 1 >= 2 and not (plan.has_a_key or plan.layout)
    return [name for name, cells in panel.items() if are_two_others and _is_no_ones_name(name) and cells in people]


def same_throughout(panel: Panel, _plan: Plan) -> Iterable[str]:
    for name, cells in panel.items():
        others = list(chain.from_iterable(_others(panel, name))) if len(set(cells)) == 1 and len(panel) > 2 else []
        if others and cells[0] and ((others.count(cells[0]) + 1) / (len(others) + 1)) ** len(cells) < RARELY**2:
            yield name


def only_where_others_differ(panel: Panel, _plan: Plan) -> Iterable[str]:
    """A settled rating is often written only where there was something to settle."""
    for name in list(panel)[2:][-MOST_PAIRED:]:
        marks = [str(bool(cell)) for cell in panel[name]]
        if marks == [str(len(set(row)) > 1) for row in _others(panel, name)] and chance.chance_of_order(marks) < RARELY:
            yield name


def never_outvoted(panel: Panel, plan: Plan) -> Iterable[str]:
    """Each real observer is sometimes in the minority. A consensus is not, nor an accurate observer against a key."""
    outvoted, log_chance = set(), dict.fromkeys(panel, 0.0)
    for row, times in () if plan.has_a_key else Counter(zip(*panel.values(), strict=True)).items():
        votes = Counter(filter(None, row))
        minority = {name for name, cell in zip(panel, row, strict=True) if cell and votes[cell] < max(votes.values())}
        outvoted |= minority
        for name, cell in zip(panel, row, strict=True) if minority else ():
            log_chance[name] += times * math.log(1 - len(minority) / votes.total()) if cell else 0
    for name in (name for name in panel if name not in outvoted and not names_an_answer_key(name)):
        is_a_copy = list(panel.values()).count(panel[name]) > 1  # which has a warning of its own
        is_named = words.is_someone(name)
        is_last_extra = name == list(panel)[-1] and _is_one_too_many(panel, plan) and not is_named
        if not is_a_copy and math.exp(log_chance[name]) < (LAST_COLUMN_CHANCE if is_last_extra else RARELY):
            yield name


def no_better_than_chance(panel: Panel, plan: Plan) -> Iterable[str]:
    """A layout says that the columns are observers. Otherwise a column needs a name or its ratings to show it."""
    found = []
    for name in filter(_is_no_ones_name, list(panel)[: 4 * MOST_PAIRED] if not plan.layout and len(panel) > 2 else ()):
        follows = _follows_the_others(panel, name)
        if follows is not None and follows < 0.15 and sum(map(bool, panel[name])) >= FEWEST_TO_JUDGE_BY:
            found.append(name)
    return found if 2 * len(found) <= len(panel) else []  # more are a panel that agrees poorly


def far_behind_the_others(panel: Panel, plan: Plan) -> Iterable[str]:
    """With a name such as "Tier" or "Hours". Among names that are all unfamiliar, that would stand first or last."""
    names = list(panel)
    suspects = names[:MOST_PAIRED] if any(map(words.is_someone, names)) else [names[0], names[-1]]
    for name in filter(_is_no_ones_name, suspects if not plan.layout and len(panel) > 2 else ()):
        rest = {other: cells for other, cells in panel.items() if other != name}
        if len(panel[name]) >= FEWEST_TO_COMPARE:
            its_own, theirs = _follows_the_others(panel, name), _follows_the_others(rest, next(iter(rest)))
            if (its_own or 0) < (theirs or 0) - FAR_BEHIND:
                yield name


CHECKS: dict[Callable[[Panel, Plan], Iterable[str]], str] = {
    nothing_in_it: "has no rating at all",
    numbers_the_rows: "runs 1, 2, 3, as ids do",
    agreement_of_the_others: "says in every row whether the others agree",
    calculated_from_the_others: "can be calculated from the others in every row",
    divides_the_rows: "divides the rows into runs, as weeks or sessions do",
    named_like_a_result: "does not sound like an observer",
    named_unlike_the_others: "does not sound like an observer",
    no_code_in_common: "has no code in common with the others",
    copied_from_another: "is the same as another in every row, as a copy is",
    same_throughout: "holds one value throughout, where the others vary",
    only_where_others_differ: "is filled only where the others differ, as a settled rating is",
    never_outvoted: "always sides with most of the others, as a consensus or a final rating would",
    no_better_than_chance: "agrees with the others no better than chance",
    far_behind_the_others: "agrees with the others far less than they do with each other",
}
"""Each judges the panel without those that the checks before it doubted."""
BY_CHANCE_TOO = (divides_the_rows, same_throughout, never_outvoted, calculated_from_the_others, no_better_than_chance)
"""An honest observer's ratings can show these."""


def _panel(observations: Observations, plan: Plan) -> Panel:
    """Each observer's first ratings are in it, as those of a sparse table can stand far down."""
    sound = dict.fromkeys(unit for unit in observations.included if unit.sound)
    rated = (each for each in reversed(observations.entries) if each.value is not None and each.unit in sound)
    first_rated = {each.observer: each.unit for each in rated}
    rows = views.rows(observations, dict.fromkeys([*islice(sound, MOST_COMPARED), *first_rated.values()]))
    scales = {name: plan.for_behavior(name).scale for name in {row.unit.keys.behavior for row in rows}}
    sample = [(scales[row.unit.keys.behavior], row.ratings) for row in rows]
    return {
        name: [scale.write(own[name]) if name in own else "" for scale, own in sample]
        for name in observations.observers
    }


def doubt_observers(observations: Observations, tables: Sequence[Table], plan: Plan) -> Iterator[Stop]:
    """Those whom the record lists are not asked about, and nor are a round's, who score different sessions."""
    is_one_of_few = len(observations.observers) <= 100
    if (
        plan.data.observers
        or plan.supervisors
        or len(observations.observers) < 2
        or not is_one_of_few
        or "observer" in tables[0].piece.given
    ):
        return
    if 2 * sum(unit.sound for unit in observations.units) <= len(observations.units):
        return  # too little could be read to judge by
    panel = _panel(observations, plan)
    for check, finding in CHECKS.items():
        for name in list(check(panel, plan)) if len(panel) > 1 else ():
            origin = observations.observers[name]
            table = next(
                (each for each in tables if each.grid is origin.source and origin.column in each.scores), tables[0]
            )
            heading = table.title(origin.column or 0) if has_observers_across(table) else ""
            if plan.confirms(name, heading):
                continue
            may_match_by_chance = len(panel.pop(name)) < FEWEST_TO_JUDGE_BY and check is copied_from_another
            others = {"data.observers": [each for each in observations.observers if each != name]}
            answers = [
                Answer(
                    "Leave it out: it is no observer's.",
                    plan.adding("ignore_columns", [name]) if table.named(name) and heading else others,
                ),
                Answer("It is an observer's own ratings.", plan.adding("real_observers", [name])),
            ]
            # Among unfamiliar names, a description would stand first or last.
            is_amid_the_rest = name in list(observations.observers)[1:-1] and not any(map(words.is_someone, panel))
            may_be_honest = check in BY_CHANCE_TOO and (words.is_someone(name) or is_amid_the_rest)
            if may_match_by_chance or may_be_honest or check is far_behind_the_others:
                answers.reverse()
            problem = say("{name} {finding}.", name=Cell(name), finding=finding)
            yield Stop("columns", table.place(origin.column) if heading else observations.place, problem, "", answers)
