"""The labels found among the scores, each with how often it stands there and what it means."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..common.limits import MAX_CATEGORIES
from ..common.text import id_key, identifier, label_key, quoted, tidy
from ..reading.sheets.named import NamedByMap
from .derived import Derived
from .meanings import NO_OPPORTUNITY, NOT_RATED, OWN, SAME_AS, marks_of, meaning_of

_MARKS = {"occurred": "Occurred", "did_not_occur": "Did not occur"}


@dataclass
class Label:
    text: str
    count: int | None
    meaning: str
    choices: dict[str, str]


@dataclass
class Labels:
    """Of one behavior, or the categories."""

    name: str
    labels: list[Label]
    order: list[str]
    """Empty where it does not matter."""
    graphed: str = ""
    can_be_graphed: dict[str, str] = field(default_factory=dict)

    def moved(self, text: str, places: int) -> list[str]:
        others = [each for each in self.order if each != text]
        others.insert(max(0, self.order.index(text) + places), text)
        return others


def _found(scores: NamedByMap, behavior: dict[str, Any]) -> Counter[str]:
    """By first spelling."""
    names = set(map(id_key, [behavior["name"], *(behavior["also_written_as"] or ())])) if "name" in behavior else None
    pairs = Counter(zip(scores.cells, scores.column("behavior"), strict=True))
    spelled: dict[object, str] = {}
    found: Counter[str] = Counter()
    for (text, name), count in pairs.items():
        if tidy(text) and (not (names and name) or id_key(name) in names):
            found[spelled.setdefault(label_key(text), identifier(text))] += count
    return found


def _choices(derived: Derived, own: Iterable[str], text: str) -> dict[str, str]:
    others = {SAME_AS + label: f"The same as {quoted(label)}" for label in own if label != text}
    unscorable = {NO_OPPORTUNITY: "No opportunity"} if "trial" in derived.recordings else {}
    return {OWN: "A code" if derived.draft.is_ioa else "A category"} | others | unscorable


def _labels(derived: Derived, found: Counter[str], own: list[str], *, are_marks: bool = False) -> Iterator[Label]:
    counts = {label_key(text): count for text, count in found.items()}
    marks = {label_key(text): meaning for meaning, texts in marks_of(derived.draft).items() for text in texts}
    listed = set(map(label_key, own))
    for text in (*own, *(text for text, _ in found.most_common(MAX_CATEGORIES) if label_key(text) not in listed)):
        said = marks.get(label_key(text)) if are_marks else OWN if text in own else None
        choices = (_MARKS if are_marks else _choices(derived, own, text)) | {NOT_RATED: "Not scored"}
        meaning = said or meaning_of(derived.draft, text)
        if meaning not in choices:
            meaning, choices = "", {"": "Not settled"} | choices
        if text in derived.draft.kept or text in derived.draft.points:
            choices[""] = "Remove it"
        yield Label(text, counts.get(label_key(text), 0), meaning, choices)


def labels_of(derived: Derived) -> Iterator[Labels]:
    draft, scores = derived.draft, NamedByMap(derived.tables)
    if not draft.is_ioa and scores.is_tally:
        unlisted = [Label(label, None, OWN, {}) for label in derived.labels]
        yield from [Labels("", unlisted, derived.labels)] if draft.is_ordered else ()
    elif not draft.is_ioa:
        labels = list(_labels(derived, _found(scores, {}), derived.labels))
        yield Labels("", labels, derived.labels if draft.is_ordered else [])
    for each in (each for each in derived.behaviors if each.get("recording") in ("trial", "rating", "occurrence")):
        codes = each.get("codes", [])
        labels = list(_labels(derived, _found(scores, each), codes, are_marks=each["recording"] == "occurrence"))
        shown = Labels(each.get("name", ""), labels, codes if each["recording"] == "rating" else [])
        if each["recording"] == "trial" and codes:
            shown.graphed = "" if each["graphs_first_code"] == "no" else codes[0]
            shown.can_be_graphed = {"": "None: give agreement alone"} | {code: code for code in codes}
        yield shown
