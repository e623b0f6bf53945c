"""What the user has said that a cell's text means, and the keys of a record's data that say the same."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..common.text import label_key
from ..common.wording import as_list
from ..record.scales import USUAL_MARKS
from .draft import Draft

OWN, NOT_RATED, NO_OPPORTUNITY, SAME_AS = "own", "not-rated", "no-opportunity", "as:"
MARKS = ("occurred", "did_not_occur")
DATA_KEYS = ("not_rated", "read_as", "marks")


def mean(draft: Draft, text: str, meaning: str) -> None:
    """An empty meaning takes back what was said."""
    others = {own: each for own, each in draft.meanings.items() if label_key(own) != label_key(text)}
    if meaning != OWN:  # whatever meant the same as this text goes with it
        others = {own: meaning if each == SAME_AS + text else each for own, each in others.items()}
    draft.meanings = {own: each for own, each in (others | {text: meaning}).items() if each not in ("", SAME_AS + own)}


def take_from(draft: Draft, data: Mapping[str, Any]) -> None:
    for text in as_list(data.get("not_rated")):
        mean(draft, text, NOT_RATED)
    for text, label in (data.get("read_as") or {}).items():
        mean(draft, text, SAME_AS + label)
    for meaning, texts in (data.get("marks") or {}).items():
        for text in as_list(texts):
            mean(draft, text, meaning)


def meaning_of(draft: Draft, text: str) -> str:
    return next((each for own, each in draft.meanings.items() if label_key(own) == label_key(text)), "")


def still_labels(draft: Draft, texts: Iterable[str]) -> list[str]:
    """Those that the user has given no other meaning."""
    return [text for text in texts if meaning_of(draft, text) in ("", OWN)]


def texts_that_mean(draft: Draft, meaning: str) -> list[str]:
    return [text for text, own in draft.meanings.items() if own == meaning]


def marks_of(draft: Draft) -> dict[str, list[str]]:
    """The usual ones too, unless the user has given them another meaning."""
    return {
        meaning: [*texts_that_mean(draft, meaning), *(text for text in usual if not meaning_of(draft, text))]
        for meaning, usual in zip(MARKS, USUAL_MARKS, strict=True)
    }


def as_data(draft: Draft) -> dict[str, Any]:
    merged = {text: own.removeprefix(SAME_AS) for text, own in draft.meanings.items() if own.startswith(SAME_AS)}
    has_marks = any(meaning in MARKS for meaning in draft.meanings.values())
    data = {"not_rated": texts_that_mean(draft, NOT_RATED), "read_as": merged, "marks": has_marks and marks_of(draft)}
    return {key: value for key, value in data.items() if value}
