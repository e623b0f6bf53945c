"""What speaks against a reading, once it is whole. A cost ranks it, and a doubt makes it a question."""

from collections import Counter
from collections.abc import Iterator
from statistics import mean

from ...common.text import is_number
from ...common.wording import Cell, Sentence, Text, names_of, say
from ...record.plan import Plan
from ...record.scales import Labels
from .. import words
from .candidate import WIDE, Candidate, combinations_of
from .evidence import AS_PEOPLE, BY_A_HINT, BY_ITS_NAMES
from .facets import OUTSIDE_THE_TABLE, Facet

UNWORKABLE = 10
"""What a reading costs in which nothing can be compared."""
BARELY_BEYOND_CHANCE = 0.2
FEWEST_QUESTIONS = 5

Against = Iterator[tuple[float, Text | None]]
"""Each cost, with any doubt."""


def name_of(facet: Facet) -> Sentence:
    return names_of([facet.heading] if facet.heading and not facet.is_a_part else facet.distinct, 3)


def _not_to_be_pooled(facet: Facet, why: str) -> Sentence:
    return say("{names} {why}, which should not be pooled.", names=names_of(facet.distinct, 4), why=why)


def _are_questions(facet: Facet) -> bool:
    are_many_or_long = len(facet.distinct) >= FEWEST_QUESTIONS or words.is_prose(facet.distinct[0])
    return facet.kind == "heading" and are_many_or_long and facet.evidence["observer"] < AS_PEOPLE


def _of_ratings(candidate: Candidate) -> Against:
    ratings = Counter(unit for _, unit, _, cell in candidate.scores if cell)
    lone = sum(times < 2 for times in ratings.values()) / len(ratings) if ratings else 1
    yield (UNWORKABLE if lone == 1 else 3 * lone) + 3 * (len(ratings) == 1), None
    is_a_crowd = len({whose for _, _, whose, _ in candidate.scores}) > len(ratings)
    yield 2 * (is_a_crowd and all(each.evidence["observer"] < AS_PEOPLE for each in candidate.facets("observer"))), None
    for facet in (each for each in candidate.choice.facets if each.kind == "column" and each not in candidate.roles):
        are_words = len(facet.distinct) > 1 and not any(map(is_number, facet.distinct))
        sound_so = facet.evidence["behavior"] >= BY_ITS_NAMES and set(facet.distinct).isdisjoint(candidate.cells)
        if are_words and (sound_so or words.key_named(facet.heading) == "behavior"):
            yield 0, _not_to_be_pooled(facet, "are different behaviors")
    ids = candidate.facets("unit")
    for facet in ids if len(ids) > 1 else ():
        is_a_measure = facet.kind != "column" or facet.likeliest == "behavior"
        if is_a_measure and facet.evidence["unit"] < BY_ITS_NAMES:
            yield 4, _not_to_be_pooled(facet, "may be different measures or samples")
    table, has_a_choice = next(iter(candidate.choice.tables)), not candidate.choice.plan.layout
    if has_a_choice and not candidate.is_side_by_side and len(table.spare) > len(ids) + 1 and candidate.agreement == 1:
        doubt = "Every observer has the same under {name}, so that may only describe the units."
        yield 2, say(doubt, name=Cell(table.reference(table.scores[0])))
    is_a_form = any(words.is_timestamp(each.distinct[0]) for each in ids) and not candidate.choice.plan.layout
    if is_a_form and any(map(_are_questions, candidate.facets("observer"))):
        yield 3, "Each row seems to be one person's answers to a form, and so one observer's."


def _of_counts(candidate: Candidate) -> Against:
    yield UNWORKABLE * (len(candidate.facets("category")[0].distinct) < 2), None
    table, columns = next(iter(candidate.choice.tables.items()))
    yield 3 * (set(table.scores) < set(columns.tallies)), None  # a category that few chose is still one


def _of_sessions(candidate: Candidate) -> Against:
    sessions = list(candidate.records.values())
    compared = [own for own in sessions if len(own) > 1]
    units = [len(set().union(*own.values())) for own in compared]
    shared = sum(len(set.intersection(*map(set, own.values()))) for own in compared)
    if not shared:
        yield UNWORKABLE, None
        return
    yield min(8, 20 * (1 - shared / sum(units))), None  # observers of one session score the same units
    yield 0.5 * (1 - len(compared) / len(sessions)), None
    yield 2.5 * (max(units) == 1 and not candidate.choice.are_amounts), None  # a session of one trial
    yield 1.5 * (not set.intersection(*map(set, sessions))), None  # nobody is the primary observer throughout
    are_plainly_observers = all(facet.evidence["observer"] >= BY_ITS_NAMES for facet in candidate.facets("observer"))
    yield 2 * (mean(map(len, compared)) > 3 and not are_plainly_observers), None
    ids, dates = ([each.runs for each in candidate.facets(key) if each.kind == "column"] for key in ("unit", "session"))
    yield 2.5 * (bool(ids and dates) and max(ids) < max(dates)), None  # units change more often than sessions
    days = (
        each for each in candidate.choice.facets if words.is_a_key_word(each.heading) and each.likeliest == "session"
    )
    for facet in (each for each in days if each not in candidate.roles and "session" not in candidate.roles.values()):
        yield 4 * (len(facet.distinct) > 1 and not words.is_timestamp(facet.distinct[0])), None  # of different days
    keys = candidate.facets(*WIDE, "phase", "observer")
    for facet in (
        candidate.choice.facets if candidate.in_order != "session" and not candidate.choice.plan.layout else ()
    ):
        if facet.kind in ("file", "tab") and facet not in candidate.roles:  # one record in several files
            yield 4 * (combinations_of([*keys, facet]) > combinations_of(keys)), None


def _may_be_no_observers(facet: Facet, plan: Plan) -> bool:
    """People's names down the side can be those of the children in the clips."""
    is_unheaded = facet.kind == "column" and words.key_named(facet.heading) != "observer"
    return facet.evidence["observer"] < AS_PEOPLE or (is_unheaded and not plan.has_sessions)


def _agree_barely(candidate: Candidate) -> bool:
    return (candidate.agreement or 0) < BARELY_BEYOND_CHANCE


def _of_its_keys(candidate: Candidate) -> Against:
    if candidate.in_order == "observer" and next(iter(candidate.choice.tables)).header:
        yield 0, "Nothing says whose each score is."
    is_a_log = any(facet.are_roles for facet in candidate.roles)
    for facet, key in candidate.roles.items() if not candidate.choice.plan.layout else ():
        is_open = key in ("category", "code", "phase") or (key == "unit" and not candidate.choice.plan.has_sessions)
        is_of_a_log = facet.is_beside or facet.are_roles or (facet.is_a_clock and key == "session" and is_a_log)
        if is_open or is_of_a_log or (key, facet.likeliest) == ("session", "phase"):
            continue
        if facet.cost_as(key) >= BY_ITS_NAMES and len(facet.distinct) > 1:
            yield 1, say("It is not plain what is meant by {name}.", name=name_of(facet))
        elif key == "observer" and _may_be_no_observers(facet, candidate.choice.plan) and _agree_barely(candidate):
            doubt = "Nothing shows that {name} are observers, as they agree no better than chance."
            yield 0, say(doubt, name=name_of(facet))


def _of_its_titles(candidate: Candidate) -> Against:
    """Titles stay whole where one lacks the client or the behavior that the others name."""
    for facet in (each for each in candidate.facets("session") if each.kind == "title" and not each.is_a_part):
        titles = [set(words.words_in(title)) for title in facet.distinct]
        varying = set.union(*titles) - set.intersection(*titles)
        if any(len(varying & known) > 1 for known in (words.LISTS["people"], words.EXAMPLES["behavior"])):
            doubt = "If {names} are of different clients or behaviors, name one in every title, or they will be pooled."
            yield 0, say(doubt, names=names_of(facet.distinct, 3))


def _of_its_columns(candidate: Candidate) -> Against:
    choice, plan = candidate.choice, candidate.choice.plan
    table, columns = next(iter(choice.tables.items()))
    vocabularies = [group for group in columns.by_vocabulary if set(group) & set(table.scores)]
    if candidate.is_side_by_side and not plan.labels_are_declared and not all(map(columns.is_named, table.scores)):
        yield 3 * (len(vocabularies) > 1), None  # observers of one thing use the same labels
    if candidate.is_side_by_side and not (plan.layout or candidate.is_tally):
        yield 4.5 * any(map(columns.is_a_stranger, table.scores)), None
    for column in (at for at in columns.steps.outer if at in table.scores):
        doubt = "No other column has what stands under {name}, so that may be no score."
        yield 0, say(doubt, name=Cell(table.title(column)))
    are_declared = (plan.layout and plan.labels_are_declared) or plan.data.observers or plan.data.rating_column
    if not (are_declared or candidate.is_tally) and (names := list(dict.fromkeys(_unexplained_columns(candidate)))):
        yield min(4, 2.5 * len(names)), say("{names} may hold scores too.", names=names_of(names, 6))


def _follows_from(facet: Facet | None, others: list[Facet]) -> bool:
    return facet is not None and combinations_of([*others, facet]) == combinations_of(others)


def _unexplained_columns(candidate: Candidate) -> Iterator[str]:
    """Those that hold what look like scores, and that the reading neither uses nor shows to be descriptions."""
    keys = [facet for facet, key in candidate.roles.items() if key != "observer" and facet.kind != "heading"]
    for table, columns in candidate.choice.tables.items():
        by_column = {
            facet.places[table].get("column"): facet for facet in candidate.choice.facets if table in facet.places
        }
        alike = {at for group in columns.by_vocabulary if table.scores[0] in group for at in group}
        possible = [*columns.scores, *columns.may_count, *columns.steps.outer]
        for column in (at for at in possible if at not in table.scores and any(columns.cells[at])):
            facet = by_column.get(table.reference(column))
            if candidate.is_side_by_side:
                describes = column not in alike and not columns.has_a_twin(column)
            else:  # it is the same for every observer, or says only who that is
                describes = any(
                    _follows_from(facet, own) for own in (keys, candidate.facets("observer")) if not candidate.in_order
                )
            is_named_like_scores = columns.is_named(column) or columns.is_like_its_neighbours(column)
            is_unused = facet not in candidate.roles and (is_named_like_scores or not describes)
            is_one_more = len(table.scores) > 1 and column in alike and columns.has_a_twin(column)
            is_a_last_step = column in columns.steps.outer and column > table.scores[-1]  # which is no key either
            if is_unused or is_one_more or is_a_last_step:
                yield table.reference(column)


def judge(candidate: Candidate) -> Candidate:
    of_its_scores = _of_sessions if candidate.choice.plan.has_sessions else _of_ratings
    checks = (_of_its_keys, _of_its_titles, _of_its_columns, _of_counts if candidate.is_tally else of_its_scores)
    found = [each for check in checks for each in check(candidate)]
    candidate.cost += sum(cost for cost, _ in found)
    candidate.doubts = [*candidate.choice.doubts, *candidate.doubts, *(doubt for _, doubt in found if doubt)]
    candidate.doubts += (
        say("Nothing says what is meant by {name}.", name=name_of(facet)) for facet in candidate.unsaid
    )
    return candidate


def _of_several_ids(roles: dict[Facet, str], plan: Plan) -> float:
    """Two facets seldom name a unit together, unless they are a grid's minutes and seconds or a target's trials."""
    units = [facet for facet, key in roles.items() if key == "unit"]
    if len(units) == 1 and words.has(units[0].heading, "minutes"):  # then the numbers across the top are seconds
        across = (facet for facet, key in roles.items() if key == "session" and facet.kind == "heading")
        return 2.5 * any(facet.evidence["session"] < BY_ITS_NAMES for facet in across)
    has_targets = isinstance(plan.scale, Labels) and any(words.bare_heading(each.heading) == "target" for each in units)
    is_a_grid = any(each.is_a_clock for each in units) and all(
        each.is_a_clock for each in units if each.kind == "column"
    )
    is_usual = has_targets or is_a_grid
    return 0 if is_usual or all(facet.said_to_be for facet in units) else 3.5 * (len(units) - 1)


def of_several_facets(roles: dict[Facet, str], plan: Plan) -> float:
    """Where they share a key. A date and a number do name a session together."""
    cost, is_a_log = _of_several_ids(roles, plan), any(facet.are_roles for facet in roles)
    for key in WIDE:
        facets = [
            facet
            for facet, own in roles.items()
            if own == key and not (facet.is_beside or (is_a_log and facet.is_a_clock))
        ]
        sound_so = key == "session" and all(
            (each.kind in ("file", "tab") and each.evidence[key] >= BY_A_HINT)
            or (each.likeliest in (key, "phase") and each.evidence[each.likeliest] >= BY_ITS_NAMES)
            for each in facets
        )
        further = [] if sound_so else sorted(facets, key=lambda each: -each.evidence[key])[1:]
        cost += sum(3 if each.kind in OUTSIDE_THE_TABLE else 2 for each in further)
    return cost
