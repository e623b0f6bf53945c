"""What a sheet calls its sessions and its units, so that what was read can be said in its own words."""

from collections.abc import Mapping, Sequence

from .. import words
from .tables import Table

_NOUNS = {
    "session": ("session", "date", "day", "week", "visit", "probe", "video", "month", "article"),
    "unit": ("interval", "trial", "step", "item", "clip", "episode", "occurrence", "question", "target", "video"),
}


def nouns_in(headings: Mapping[str, str], names: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """By each key's heading, or else by its first name, as "Trial 1" or a date."""
    nouns: dict[str, str] = {}
    for key, known in _NOUNS.items():
        first = next(filter(None, names.get(key, ())), "")
        said = (*words.words_in(headings.get(key, "")), *words.words_in(first)[:1], "date" * bool(words.day_of(first)))
        if noun := next((word for word in said if word in known), None):
            nouns[key] = noun
    return nouns


def nouns_of(table: Table) -> dict[str, str]:
    corner = table.title(table.stub[-1]) if table.stub and table.stub[-1] in table.spare else ""
    headings = {
        key: where.column or where.row or where.label or "" for key, own in table.places.items() for where in own
    }
    return nouns_in(headings | ({} if headings.get("unit") else {"unit": corner}), table.names)
