"""What the names of several files seem to say: a session, a phase, a participant or an observer."""

import re
from collections.abc import Sequence
from posixpath import basename, commonpath, splitext

from ...common.text import MONTH
from ...record.patterns import Ambiguous, match
from .sheet_answers import sheet_pattern
from .words import names_a_participant, names_a_phase, names_an_observer, shape_of_id

_SEPARATORS = ("[_/]", "[_/-]", "[_/ -]")
"""From the fewest, as a date or a name can hold a dash or a space of its own."""
_MONTH_AND_YEAR = re.compile(rf"(?<![^\W_]){MONTH.pattern[2:-2]}[ _-]\d{{4}}", re.IGNORECASE)
Column = tuple[str, ...]
"""One part of the name, for each file."""


def _is_numbered(column: Column) -> bool:
    shapes = set(map(shape_of_id, column))
    return len(shapes) == 1 and None not in shapes


def _follows(column: Column, others: Sequence[Column]) -> bool:
    """Whether files that are alike in the other parts are alike in this one."""
    return len(set(zip(*others, strict=True))) == len(set(zip(column, *others, strict=True)))


def _keys_of(varying: dict[int, Column], needs_observer: bool) -> dict[int, str] | None:
    keys: dict[int, str] = {}
    numbered = [at for at, column in varying.items() if _is_numbered(column)]
    for at in numbered:
        if names_an_observer(varying[at][0]):
            keys[at] = "observer"
        elif names_a_participant(varying[at][0]) or shape_of_id(varying[at][0]) == ("p",):
            keys[at] = "participant"
    others = [at for at in numbered if at not in keys]
    keys |= dict(zip(reversed(others), ("session", "participant"), strict=False))
    words = [at for at in varying if at not in numbered]
    if needs_observer and "observer" not in keys.values():
        free = [at for at in words if not keys or not _follows(varying[at], [varying[each] for each in keys])]
        keys[(free or words or others or list(varying))[-1]] = "observer"
    when = [varying[at] for at, key in keys.items() if key != "observer"]
    for at in (at for at in words if at not in keys):
        is_a_phase = "session" in keys.values() and (
            _follows(varying[at], when) or any(map(names_a_phase, varying[at]))
        )
        keys[at] = "phase" if is_a_phase else "participant" if "session" in keys.values() else "session"
    return keys if len(set(keys.values())) == len(varying) else None


def pattern_for(paths: Sequence[str], needs_observer: bool) -> str | None:
    """None where the names have no one form."""
    endings = {splitext(path)[1] for path in paths}
    folder = (
        commonpath([path.rpartition("/")[0] for path in paths]) if len({path[0] == "/" for path in paths}) == 1 else ""
    )
    stems = [splitext(path)[0].removeprefix(folder).lstrip("/") for path in paths]
    for separator in _SEPARATORS if len(endings) == 1 else ():
        split = [re.split(f"({separator})", stem) for stem in stems]
        if len(set(map(len, split))) > 1:
            continue
        columns: list[Column] = list(zip(*split, strict=True))
        varying = {at: column for at, column in enumerate(columns) if len(set(column)) > 1}
        are_plain = all(_is_numbered(column) or not re.search(r"\d", "".join(column)) for column in varying.values())
        keys = _keys_of(varying, needs_observer) if are_plain else None
        if keys:
            parts = [
                sheet_pattern(keys[at], column, []) or "*" if at in keys else column[0]
                for at, column in enumerate(columns)
            ]
            pattern = "/".join(filter(None, [folder, "".join(parts)])) + min(endings)
            return pattern if _fits_all(pattern, paths) else None
    return None


def named_by_month(paths: Sequence[str], needs_observer: bool) -> list[dict[str, str]] | None:
    """Names such as "Ana Nov 2026", which no pattern fits in just one way."""
    entries = []
    for path in paths:
        stem = splitext(basename(path))[0]
        if (found := _MONTH_AND_YEAR.search(stem)) is None:
            return None
        rest = f"{stem[: found.start()]} {stem[found.end() :]}".strip(" _-")
        entries.append({"path": path, "session": found[0], "observer": rest})
    sessions, rests = ({each[key] for each in entries} for key in ("session", "observer"))
    if (
        len(sessions) < 2
        or (len(rests) > 1) != needs_observer
        or len({(*each.values(),)[1:] for each in entries}) < len(paths)
    ):
        return None
    return entries if needs_observer else [{"path": each["path"], "session": each["session"]} for each in entries]


def named_for_the_same_people(paths: Sequence[str]) -> list[dict[str, str]] | None:
    """Names such as "Ana" and "Ana session 2". The one with nothing more is of the first session."""
    stems = [splitext(basename(path))[0] for path in paths]
    entries = []
    for path, stem in zip(paths, stems, strict=True):
        own = [each for each in stems if re.match(rf"{re.escape(each)}[ _-]+(?=.*\d)\w", stem, re.IGNORECASE)]
        observer = min(own, key=len, default=stem)
        entries.append({"path": path, "session": stem[len(observer) :].strip(" _-") or "1", "observer": observer})
    observers = {each["observer"] for each in entries}
    return entries if len(set(stems)) == len(stems) > len(observers) > 1 else None


def _fits_all(pattern: str, paths: Sequence[str]) -> bool:
    try:
        return all(match(pattern, path) for path in paths)
    except Ambiguous:
        return False
