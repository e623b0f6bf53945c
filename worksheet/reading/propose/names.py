"""What several names of one form say, such as those of files, and the pattern that they fit."""

import re
from collections.abc import Mapping, Sequence
from posixpath import commonpath

from ...common.text import id_key, without_ending
from ...record.patterns import MOST_OPEN_PARTS, Ambiguous, match, open_parts
from ...record.plan import Plan
from .. import words
from .parts import Part, parts_of, without_common_words


def pattern_of(text: str, names: Mapping[str, str]) -> str:
    """The text with each key in the last place where its name stands."""
    for key, name in sorted(names.items(), key=lambda each: -len(each[1])):
        start = r"(?<!\d)0*" if name.isdecimal() else r"(?<![^\W_])"
        if found := list(re.finditer(rf"{start}{re.escape(name)}(?![^\W_])", text)):
            text = f"{text[: found[-1].start()]}{{{key}}}{text[found[-1].end() :]}"
    return text


def comparable(names: Mapping[str, str]) -> dict[str, str]:
    return {key: id_key(name).lstrip("0") for key, name in names.items()}


def _key_of(part: Part) -> str | None:
    if part.heading:
        return "session" if part.heading in ("date", "day") else part.heading
    return "session" if all(words.shape_of_id(name) is not None for name in part.names.values()) else None


def _parts_of_paths(paths: Sequence[str], plan: Plan) -> list[Part]:
    """Each level of folders says something of its own. The likeliest to be the observers' comes last."""
    if len({path.count("/") for path in paths}) > 1 or "/" not in paths[0]:
        return parts_of(paths, plan)
    levels = reversed(list(zip(*(path.split("/") for path in paths), strict=True)))
    parts = []
    for level in sorted(levels, key=lambda names: -len(set(names))):
        own = parts_of(list(dict.fromkeys(level)), plan)
        is_plain = any(part.heading for part in own) and all(all(part.names.values()) for part in own)
        for part in own if is_plain else [Part("", {name: name for name in level})]:
            parts.append(part._replace(names={path: part.names[name] for path, name in zip(paths, level, strict=True)}))
    return parts


def _meanings(texts: Sequence[str], plan: Plan, *, needs_observer: bool) -> dict[str, dict[str, str]]:
    """By text. The observer is the last part that nothing else explains."""
    parts = [part for part in _parts_of_paths(texts, plan) if len(set(part.names.values())) > 1]
    keys = list(map(_key_of, parts))
    for at in reversed(range(len(parts))):
        if keys[at] is None:
            parts[at] = without_common_words(parts[at])
            is_the_observer = needs_observer and "observer" not in keys
            keys[at] = "observer" if is_the_observer else "participant" if "session" in keys else "session"
    if needs_observer and keys and "observer" not in keys:
        keys[-1] = "observer"
    meanings: dict[str, dict[str, str]] = {text: {} for text in texts}
    for text, meaning in meanings.items():
        for key, part in zip(filter(None, keys), parts, strict=True):
            meaning[key] = f"{meaning.get(key, '')} {part.names[text]}".strip()
    return meanings


def _common_pattern(meanings: Mapping[str, Mapping[str, str]]) -> str | None:
    pattern = pattern_of(*next(iter(meanings.items())))
    try:
        fits = len(open_parts(pattern)) <= MOST_OPEN_PARTS and all(
            comparable(match(pattern, text) or {}) == comparable(names) for text, names in meanings.items()
        )
    except Ambiguous:
        return None
    return pattern if fits and open_parts(pattern) else None


def pattern_for(texts: Sequence[str], plan: Plan, observer: str | None) -> str | None:
    """Of names that each hold an observer's. `observer` is that name, where it is known and the same in all."""
    meanings = _meanings(texts, plan, needs_observer=observer is None)
    return _common_pattern({text: ({"observer": observer} if observer else {}) | own for text, own in meanings.items()})


def files_with_keys(paths: Sequence[str], plan: Plan, *, needs_observer: bool) -> str | list[dict[str, str]]:
    """As a record's data.file."""
    shared = len(commonpath([path.rpartition("/")[0] for path in paths]))
    stems = {path: without_ending(path[shared:]).strip("/") for path in paths}
    by_stem = _meanings(list(dict.fromkeys(stems.values())), plan, needs_observer=needs_observer)
    meanings = {path: by_stem[stem] for path, stem in stems.items()}
    return _common_pattern(meanings) or [{"path": path, **names} for path, names in meanings.items()]
