"""What a reading finds in the sheets for a record's other keys: labels, behaviors and observers."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import Any

from ...common.text import distinct, fold, id_key, names_an_answer_key, number
from ...record.plan import Plan
from ...record.scales import USUAL_MARKS
from .. import words
from ..checks.labels import Found, doubted_labels
from ..checks.rounds import supervisors_in
from ..sheets.named import Named
from ..sheets.tables import Table
from .candidate import WIDE, Candidate

LONGEST_SCALE = 11
_GRAPHED = ("+", "correct", "independent", "ind", "c", "i", "yes", "y", "true", "✓", "✔")


def scores_of(scores: Named, plan: Plan, behavior: str | None = None) -> Found:
    """Of one behavior, or of all."""
    spots = [
        at for at, name in enumerate(scores.column("behavior")) if not behavior or id_key(name) == id_key(behavior)
    ]
    units = list(zip(*map(scores.column, ("participant", "behavior", "session", "unit")), strict=True))
    cells, observers = scores.cells, scores.column("observer")
    return Found(
        [cells[at] for at in spots],
        [units[at] for at in spots],
        [observers[at] for at in spots],
        lambda index: scores.place(spots[index]),
        plan,
    )


def labels_of(scores: Named, plan: Plan, behavior: str | None = None) -> list[str]:
    """A value in doubt stays out of the list, so that the record will ask about it."""
    if scores.is_tally:
        return distinct(scores.column("category"))
    found = scores_of(scores, plan, behavior)
    doubted = doubted_labels(found)
    return words.in_likely_order([label for label in found.labels if label not in doubted])


def as_codes(labels: list[str]) -> list[str]:
    """The one for a correct response first. Where only one of a usual pair occurs, the other is a code too."""
    pairs = [pair for pair in zip(*USUAL_MARKS, strict=True) if len(labels) == 1 and fold(labels[0]) in pair]
    codes = distinct([*labels, *(pairs[0] if pairs else ())])
    graphed = plainly_graphed(codes)
    return sorted(codes, key=lambda code: code != graphed)


def plainly_graphed(codes: Sequence[str]) -> str | None:
    """The code for a correct or an independent response, if one can be told. Beside C, an I means incorrect."""
    by_text = {fold(code): code for code in codes}
    return next((by_text[text] for text in _GRAPHED if text in by_text), None)


def as_keys(labels: list[str], recording: str | None) -> dict[str, Any]:
    """Of a behavior whose codes nobody has put in order."""
    if recording == "rating":
        return {"codes": with_skipped_points(labels)}
    codes = as_codes(labels)
    return {"codes": codes} | ({} if plainly_graphed(codes) else {"graphs_first_code": "no"})


def with_skipped_points(labels: list[str]) -> list[str]:
    """A scale of whole numbers also has those between them that nobody used."""
    points = {int(value): label for label in labels if (value := number(label)) is not None and value.denominator == 1}
    if len(points) < max(2, len(labels)) or max(points) - min(points) >= LONGEST_SCALE:
        return labels
    return [points.get(point, str(point)) for point in range(min(points), max(points) + 1)]


def is_timed(candidate: Candidate) -> bool:
    """Whether its units are the intervals, trials or steps of a session."""
    return candidate.nouns.get("unit") in ("interval", "trial", "step") or any(
        each.is_a_clock for each in candidate.facets("unit")
    )


def behaviors_of(scores: Named, plan: Plan) -> list[str]:
    """Those that have any score, each under the record's name for it if it has one."""
    ignored = set(map(id_key, plan.sessions.ignore_codes))
    names = (
        name
        for name, cell in zip(scores.column("behavior"), scores.cells, strict=True)
        if cell or plan.data.empty_means_none
    )
    known = ((name, plan.behavior_named(name)) for name in distinct(names) if id_key(name) not in ignored)
    return distinct(behavior.name if behavior else name for name, behavior in known)


def observers_of(scores: Named) -> list[str]:
    return distinct(scores.column("observer"))


def reference_of(scores: Named) -> dict[str, str]:
    """The answer key by its name. Or the primary observer: the only one in every session, or the one called so."""
    observers = observers_of(scores)
    keys = list(filter(names_an_answer_key, observers))
    are_numbered = all(map(str.isdecimal, observers))
    if len(keys) == 1 or are_numbered:
        return {"answer_key": keys[0]} if keys else {}
    names = zip(*map(scores.column, ("observer", *WIDE)), strict=True)
    records = {tuple(map(id_key, own)) for own in set(compress(names, scores.cells))}
    sessions, of_each = {record[1:] for record in records}, Counter(record[0] for record in records)
    throughout = [name for name in observers if of_each[id_key(name)] == len(sessions)]
    called_so = [name for name in throughout if words.has(name, "primary")]
    return next(({"primary_observer": own[0]} for own in (throughout, called_so) if len(own) == 1), {})


def round_of(tables: Sequence[Table]) -> dict[str, Any]:
    """In place of the reference, where these are a clinic's log."""
    return {"supervisors": names} if (names := supervisors_in(tables)) else {}


def _ratings_in(cell: str, scores: Named, plan: Plan) -> int:
    if scores.is_tally:
        return int(number(cell) or 0)
    return 0 if plan.is_not_rated(cell) else 1


def ratings_per_unit(scores: Named, plan: Plan) -> Counter[int]:
    """How many units have each number of ratings, other than none."""
    totals: Counter[str] = Counter()
    ratings_in = {cell: _ratings_in(cell, scores, plan) for cell in set(scores.cells)}
    for unit, cell in zip(map(id_key, scores.column("unit")), scores.cells, strict=True):
        totals[unit] += ratings_in[cell]
    return Counter(filter(None, totals.values()))
