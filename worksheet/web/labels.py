"""The labels found in the tables, with what each means, and the changes that the user can make to that."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ..common.limits import MAX_CATEGORIES
from ..common.text import id_key, identifier, is_number, label_key, number, quoted, tidy
from ..common.wording import as_list
from ..pipeline.worksheet import Worksheet
from ..record.scales import USUAL_MARKS
from .draft import Draft
from .proposing import replace_entries
from .values import set_at

OWN, NOT_RATED, SAME_AS = "own", "not-rated", "as:"
_MARKS = {"occurred": "Occurred", "did_not_occur": "Did not occur"}
LONGEST_SCALE = 11


@dataclass
class Label:
    text: str
    count: int | None
    meaning: str
    choices: dict[str, str]

    @property
    def can_move(self) -> bool:
        return self.meaning == OWN


def _found(worksheet: Worksheet, behavior: dict[str, Any]) -> Counter[str]:
    """In the columns of values, by first spelling."""
    names = set(map(id_key, [behavior["name"], *behavior.get("also_written_as", ())])) if "name" in behavior else None
    cells: Counter[str] = Counter()
    for table in worksheet.tables:
        behaviors = table.names.get("behavior") or [""] * table.size
        scores = zip(table.score_cells(), behaviors, strict=True)
        cells.update(cell for cell, name in scores if not (names and name) or id_key(name) in names)
    spelled: dict[object, str] = {}
    found: Counter[str] = Counter()
    for text, count in cells.items():
        if tidy(text):
            found[spelled.setdefault(label_key(text), identifier(text))] += count
    return found


def _marks(draft: Draft) -> dict[str, list[str]]:
    own = draft.data.get("marks") or dict(zip(_MARKS, USUAL_MARKS, strict=True))
    return {key: as_list(own.get(key)) for key in _MARKS}


def _same_as(labels: Iterable[str]) -> dict[str, str]:
    return {SAME_AS + label: f"The same as {quoted(label)}" for label in labels}


def _meanings(draft: Draft, owner: dict[str, Any]) -> tuple[dict[str, str], dict[str, str]]:
    """What the record says that each text means, and what one could mean."""
    if not draft.is_ioa:
        said: dict[str, str] = {}
        for each in draft.record.get("categories", ()):
            said |= {each.get("label", ""): OWN} | dict.fromkeys(
                each.get("also_written_as", ()), SAME_AS + each.get("label", "")
            )
        return said, {OWN: "A category"} | _same_as(draft.labels)
    if owner.get("recording") == "trial":
        codes, read_as = owner.get("codes", ()), draft.data.get("read_as", {})
        merged = {text: SAME_AS + code for text, code in read_as.items() if code in codes}
        return dict.fromkeys(codes, OWN) | merged, {OWN: "A code"} | _same_as(codes)
    return {text: key for key, texts in _marks(draft).items() for text in texts}, dict(_MARKS)


def _labels(draft: Draft, worksheet: Worksheet, owner: dict[str, Any]) -> Iterator[Label]:
    said, choices = _meanings(draft, owner)
    said |= dict.fromkeys(draft.data.get("not_rated", ()), NOT_RATED)
    if any("category" in table.places for table in worksheet.tables) or draft.layout == "counts":
        yield from (Label(label, None, OWN, {}) for label in draft.labels)
        return
    found = _found(worksheet, owner)
    counts = {label_key(text): count for text, count in found.items()}
    known = set(map(label_key, said))
    said |= {text: "" for text, _ in found.most_common(MAX_CATEGORIES) if label_key(text) not in known}
    for text, meaning in said.items():
        count = counts.get(label_key(text), 0)
        if count or meaning == OWN:
            own = {key: words for key, words in choices.items() if key != SAME_AS + text} | {NOT_RATED: "Not rated"}
            yield Label(
                text,
                count,
                meaning,
                ({} if meaning else {"": "Not settled"}) | own | ({} if count else {"": "Remove it"}),
            )


def labels_by_behavior(draft: Draft, worksheet: Worksheet) -> list[list[Label]]:
    """One list for categories. A behavior that is counted or timed has an empty one."""
    return [
        list(_labels(draft, worksheet, owner))
        if not draft.is_ioa or owner.get("recording") in ("trial", "occurrence")
        else []
        for owner in draft.behaviors or [{}]
    ]


def _without(texts: Iterable[str], text: str) -> list[str]:
    return [each for each in texts if label_key(each) != label_key(text)]


def _change_category(draft: Draft, text: str, meaning: str) -> None:
    entries, moved = [], [text]
    for each in draft.record.get("categories", ()):
        if label_key(each.get("label", "")) == label_key(text):
            moved += each.get("also_written_as", ())
        else:
            entries.append(each | {"also_written_as": _without(each.get("also_written_as", ()), text)})
    for each in entries:
        each["also_written_as"] += moved if meaning == SAME_AS + each.get("label", "") else []
    if meaning == OWN:
        are_numbers = all(is_number(each) for each in (text, *draft.labels)) and draft.labels == sorted(
            draft.labels, key=label_key
        )
        entries.append({"label": text})
        if are_numbers:
            entries.sort(key=lambda each: label_key(each["label"]))
    replace_entries(draft, "categories", entries)


def _change_code(draft: Draft, behavior: dict[str, Any], text: str, meaning: str) -> None:
    behavior["codes"] = [*_without(behavior.get("codes", ()), text), *([text] if meaning == OWN else [])]
    read_as = draft.data.get("read_as", {})
    moved = [text, *(own for own, code in read_as.items() if code == text)]
    read_as = {own: code for own, code in read_as.items() if own not in moved}
    if meaning.startswith(SAME_AS):
        read_as |= dict.fromkeys(moved, meaning.removeprefix(SAME_AS))
    set_at(draft.data, ("read_as",), read_as)


def change_meaning(draft: Draft, behavior: int, text: str, meaning: str) -> None:
    """An empty meaning takes the text off every list."""
    not_rated = _without(draft.data.get("not_rated", ()), text)
    set_at(draft.data, ("not_rated",), [*not_rated, text] if meaning == NOT_RATED else not_rated)
    if not draft.is_ioa:
        _change_category(draft, text, meaning)
    elif (owner := draft.behaviors[behavior]).get("recording") == "trial":
        _change_code(draft, owner, text, meaning)
    else:
        marks = _marks(draft).items()
        draft.data["marks"] = {key: [*_without(own, text), *([text] if key == meaning else [])] for key, own in marks}


def move(draft: Draft, behavior: int, text: str, places: int) -> None:
    entries = draft.behaviors[behavior]["codes"] if draft.is_ioa else draft.record["categories"]
    at = (entries if draft.is_ioa else draft.labels).index(text)
    entries.insert(max(0, at + places), entries.pop(at))


def change_recording(draft: Draft, at: int, recording: str) -> None:
    """An empty recording leaves the behavior out. What only fitted the earlier one goes."""
    behavior = draft.behaviors[at]
    if not recording:
        draft.data["ignore_codes"] = [*draft.data.get("ignore_codes", ()), behavior["name"]]
        replace_entries(draft, "behaviors", [each for each in draft.behaviors if each is not behavior])
        return
    found = _found(draft.figure(), behavior) if recording == "trial" else Counter()
    not_rated = set(map(label_key, draft.data.get("not_rated", ())))
    set_at(behavior, ("codes",), [text for text in found if label_key(text) not in not_rated][:MAX_CATEGORIES])
    behavior["recording"] = recording
    behavior.pop("primary_index", None)
    if all(each.get("recording") != "occurrence" for each in draft.behaviors):
        draft.data.pop("marks", None)


def unused_points(draft: Draft) -> list[str]:
    """The whole numbers that a scale of whole numbers skips."""
    points = [int(value) for label in draft.labels if (value := number(label)) is not None and value.denominator == 1]
    if len(points) < max(2, len(draft.labels)) or max(points) - min(points) >= LONGEST_SCALE:
        return []
    return [str(point) for point in range(min(points), max(points)) if point not in points]
