"""A candidate reading as an answer: one sentence, and the change to the record that takes it."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

from ...common.text import id_key
from ...common.wording import Answer, Sentence, names_of, say, value_at
from ...observations.sentence import MOST_NAMES, describe, describe_counts
from ...record.layouts import SAID_BY_A_MAP
from ...record.plan import Plan
from ..files import Shelf
from ..sheets.naming import with_behaviors
from . import contents
from .candidate import Candidate
from .mapping import map_of

CODE_LENGTH = 4


def code_of(candidate: Candidate) -> str:
    """By which `calc`, which has no record to hold a map, is told to take it."""
    roles = sorted((each.kind, each.heading, each.distinct[0], key) for each, key in candidate.roles.items())
    scores = [(table.grid.sheet, table.header.start, table.scores) for table in candidate.choice.tables]
    return hashlib.sha256(repr((roles, scores, candidate.in_order)).encode()).hexdigest()[:CODE_LENGTH]


def _what_is_read(candidate: Candidate) -> Sentence:
    nouns = {"unit": candidate.choice.plan.noun} | candidate.nouns
    if candidate.is_tally:
        units, categories = (len(set(candidate.column(key))) for key in ("unit", "category"))
        return describe_counts(units, categories, nouns["unit"])
    has_sessions = candidate.choice.plan.has_sessions
    return describe(candidate.keyed_scores(), nouns, has_sessions=has_sessions, with_an_example=True)


def _sheets(candidate: Candidate) -> list[str]:
    return list(dict.fromkeys(table.grid.sheet or table.grid.source.name for table in candidate.choice.tables))


def _headings(candidate: Candidate) -> list[str]:
    return list(dict.fromkeys(table.reference(at) for table in candidate.choice.tables for at in table.scores))


def _headings_not_yet_named(candidate: Candidate) -> list[str]:
    headings = _headings(candidate)
    return [] if headings == contents.observers_of(candidate) and len(headings) <= MOST_NAMES else headings


def _how(candidate: Candidate) -> str:
    if candidate.repeats:
        return ", with some scored twice by mistake"
    is_plain = candidate.in_order is None or (candidate.in_order == "unit" and candidate.is_side_by_side)
    return "" if is_plain else f", with the {candidate.in_order}s told apart by their order"


def _naming(candidate: Candidate) -> list[str]:
    return [facet.heading or facet.distinct[0] for facet, key in candidate.roles.items() if key != "observer"]


def _differ(offered: Sequence[Candidate], names_in: Callable[[Candidate], list[str]]) -> bool:
    return any(names_in(each) != names_in(offered[0]) for each in offered)


def _adding(sentence: Sentence, word: str, names: list[str]) -> Sentence:
    return (
        say("{sentence}, {word} {names}", sentence=sentence, word=word, names=names_of(names, 4)) if names else sentence
    )


def sentences_for(offered: Sequence[Candidate]) -> list[Sentence]:
    """Each also names its sheets or its columns of scores where those differ, and its ids where nothing else does."""
    sentences = {each: say("{read}{how}", read=_what_is_read(each), how=_how(each)) for each in offered}
    if sheets_differ := _differ(offered, _sheets):
        sentences = {each: _adding(sentence, "in", _sheets(each)) for each, sentence in sentences.items()}
    if _differ(offered, _headings) and (not sheets_differ or len(set(sentences.values())) < len(sentences)):
        sentences = {
            each: _adding(sentence, "under", _headings_not_yet_named(each)) for each, sentence in sentences.items()
        }
    if len(set(sentences.values())) < len(sentences):
        sentences = {each: _adding(sentence, "by", _naming(each)) for each, sentence in sentences.items()}
    return [say("{sentence}.", sentence=sentence) for sentence in sentences.values()]


def _in_short_keys(candidate: Candidate, plan: Plan) -> dict[str, Any] | None:
    """Where the record has a layout, and needs only another, or the names of columns, a sheet or titles."""
    if not plan.layout or candidate.repeats:
        return None
    if not candidate.choice.plan.layout:
        data, layout = plan.data, "counts" if candidate.is_tally else "ratings"
        is_plain = candidate.is_side_by_side and len(candidate.choice.tables) == 1 and layout != data.layout
        return (
            {"data.layout": layout}
            if is_plain and not (data.files or data.rating_column or data.observer_column)
            else None
        )
    changes: dict[str, Any] = {}
    for key in dict.fromkeys(candidate.roles[facet] for facet in candidate.unsaid):
        facets = candidate.facets(key)
        names = {facet: {place.get("column") for place in facet.places.values()} for facet in facets}
        if key == "session" and [list(facet.places.values())[:1] for facet in facets] == [[{"title": 1}]]:
            changes["data.session_titles"] = "yes"
        elif all(facet.kind == "column" and not facet.is_a_part and len(names[facet]) == 1 for facet in facets):
            headings = [own.pop() for own in names.values()]
            if len(headings) > 1 and key not in ("unit", "session"):
                return None
            changes |= {
                f"data.{facet.said_to_be}_column": None for facet in facets if facet.said_to_be not in (None, key)
            }
            changes[f"data.{key}_column"] = headings if len(headings) > 1 else headings[0]
        else:
            return None
    first, *others = candidate.choice.tables
    if candidate.choice.doubts and first.grid.sheet and not others and not plan.data.sheet:
        changes["data.sheet"] = first.grid.sheet
    said = {key: value for key, value in changes.items() if value != value_at(plan.typed, key)}
    return said if said and len(candidate.doubts) == len(candidate.unsaid) + ("data.sheet" in said) else None


def _with_its_labels(candidate: Candidate, plan: Plan) -> dict[str, Any]:
    """Where the record's are those of other columns."""
    key = "categories" if "categories" in plan.typed else "codes" if "codes" in plan.typed else None
    labels = contents.labels_of(candidate, plan) if key else []
    if key is None or len(labels) < 2 or 2 * sum(map(plan.is_label, labels)) >= len(labels):
        return {}
    return {key: labels if key == "codes" else [{"label": label, "definition": "TODO"} for label in labels]}


def _with_its_people(candidate: Candidate, plan: Plan) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    observers = set(map(id_key, contents.observers_of(candidate)))
    if plan.primary_observer and id_key(plan.primary_observer) not in observers:
        changes["answer_key" if plan.has_a_key else "primary_observer"] = None
    if plan.data.observers and observers.isdisjoint(map(id_key, plan.data.observers)):
        changes["data.observers"] = None
    if plan.has_sessions and (changes or not plan.primary_observer):
        changes |= contents.reference_of(candidate)
    return changes


def answer_for(candidate: Candidate, sentence: Sentence, plan: Plan, shelf: Shelf) -> Answer:
    changes = _in_short_keys(candidate, plan)
    if not plan.has_record:
        only_adds = changes and None not in changes.values() and not contents.behaviors_of(candidate, plan)
        return Answer(sentence, changes if changes and only_adds else {"reading": code_of(candidate)})
    if changes is None:
        replaced = (f"data.{key}" for key in SAID_BY_A_MAP if value_at(plan.typed, f"data.{key}"))
        changes = {"data.map": map_of(candidate, shelf, plan)} | dict.fromkeys(replaced)
        is_a_round = plan.supervisors or any(each.is_beside for each in candidate.choice.facets)
        changes |= {} if is_a_round else _with_its_people(candidate, plan)
    behaviors = contents.behaviors_of(candidate, plan)
    declared = [each.name for each in plan.behaviors]
    if set(behaviors) != set(declared) and (behaviors or len(declared) > 1):
        return Answer(sentence, changes | with_behaviors(plan, behaviors))
    return Answer(sentence, changes | _with_its_labels(candidate, plan))
