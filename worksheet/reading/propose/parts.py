"""A text that says several things, as "Session 2 - Baseline - Ana" does, taken apart."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...record.plan import Plan
from .. import words

_EDGES = " _-–:,.()/[]#"
_GAP = re.compile(r"[\s_:,/()–-]+")
_SHORT_DATE = re.compile(r"\d\d?[-.]\d\d?")
_CUT = "\0"


class Part(NamedTuple):
    heading: str
    """The word that shows what it is, such as "session". It is empty where none does."""
    names: dict[str, str]
    """By the whole text."""
    otherwise: str | None = None


class _Phrase(NamedTuple):
    heading: str
    pattern: re.Pattern[str]
    otherwise: str | None = None
    """The name for texts that lack it, where they are otherwise the same as one that has it."""


def _either(names: Sequence[str] | frozenset[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))


def _phrase(heading: str, pattern: str, otherwise: str | None = None) -> _Phrase:
    return _Phrase(heading, re.compile(rf"(?<![^\W_])(?:{pattern})(?![^\W_])", re.IGNORECASE), otherwise)


def _phrases(plan: Plan) -> Iterator[_Phrase]:
    if plan.behaviors:
        spellings = [text for each in plan.behaviors for text in each.spellings]
        yield _phrase("behavior", rf"(?P<name>{_either(spellings)})( ?\((s|sec|min|count|seconds)\))?")
    yield _Phrase("date", re.compile(f"(?P<name>{words.DATE.pattern})", re.IGNORECASE))
    yield _phrase("session", r"(session|sess|s)[ _#.-]*0*(?P<name>\d+)", "1")
    yield _phrase("day", r"(?P<name>(day|week|wk|visit|probe)[ _#-]*\d+)")
    yield _phrase("participant", r"(?P<name>(participant|client|learner|student)[ _#-]*(\d+|[a-z])|p\d+)")
    of_observers = _either(words.OBSERVERS)
    yield _phrase(
        "observer",
        rf"(?P<name>({of_observers})([ _-]({of_observers}))*([ _#.-]*(\d(?!\d)|(?<=[ _-])[a-z]))?)",
        "Primary",
    )
    yield _phrase("phase", rf"(?P<name>({_either(words.EXAMPLES['phase'])})([ -]up|[ ]\d(?![^\W_]))?)")


def _segments(text: str) -> list[str]:
    return [own for each in text.split(_CUT) if (own := each.strip(_EDGES))]


def _take(phrase: _Phrase, rests: dict[str, str]) -> Part | None:
    found = {text: phrase.pattern.search(rest) for text, rest in rests.items()}
    left = {text: phrase.pattern.sub(_CUT, rest, count=1) for text, rest in rests.items()}
    lacking = {" ".join(_segments(left[text])) for text, each in found.items() if not each}
    having = {" ".join(_segments(left[text])) for text, each in found.items() if each}
    if not having or (lacking and not (phrase.otherwise and having <= lacking)):
        return None
    rests |= left
    names = {text: each["name"] if each else phrase.otherwise or "" for text, each in found.items()}
    return Part(phrase.heading, names, phrase.otherwise if lacking else None)


def _cut_at(text: str, position: int) -> tuple[str, str]:
    gaps = list(_GAP.finditer(text))
    gap = gaps[position] if -len(gaps) <= position < len(gaps) else None
    return (text[: gap.start()], text[gap.end() :].strip(_EDGES)) if gap else ("", "")


def _crossed(names: dict[str, str]) -> Iterator[Part]:
    """Two parts are apart where each recurs beside different others, as in "Hits Ana", "Hits Ben" and "Kicks Ana"."""
    whole, options = len(set(names.values())), []
    for position in (-1, 0, -2, 1):
        pairs = {text: _cut_at(name, position) for text, name in names.items()}
        sizes = [len({pair[side] for pair in pairs.values()}) for side in (0, 1)]
        # "Liam 3-13" names a client and a day, even if no day comes twice.
        are_dated = sizes[0] < whole and all(
            who.isalpha() and _SHORT_DATE.fullmatch(day) for who, day in pairs.values()
        )
        if all(map(all, pairs.values())) and min(sizes) > 1 and (max(sizes) < whole or are_dated):
            options.append((sum(sizes), pairs))
    if not options:
        yield Part("", names)
        return
    _, pairs = min(options, key=lambda option: option[0])
    for side in (0, 1):
        yield from _crossed({text: pair[side] for text, pair in pairs.items()})


def without_common_words(part: Part) -> Part:
    """ "Maria ratings" beside "Devon ratings" is Maria. "Clip 1" beside "Clip 2" stays whole."""
    names, heading = part.names, part.heading
    for position, kept in ((0, 1), (-1, 0)):
        while True:
            pairs = {text: _cut_at(name, position) for text, name in names.items()}
            common = {pair[1 - kept].lower() for pair in pairs.values()}
            if len(common) > 1 or not all(
                len(pair[kept]) > 1 and not pair[kept].isdecimal() for pair in pairs.values()
            ):
                break
            names = {text: pair[kept] for text, pair in pairs.items()}
            heading = heading or next(filter(words.is_a_key_word, common), "")
    return part._replace(names=names, heading=heading)


def parts_of(texts: Sequence[str], plan: Plan) -> list[Part]:
    """Of texts that differ from each other. A part may be the same in all of them."""
    rests = {text: text for text in texts}
    parts = [part for phrase in _phrases(plan) if (part := _take(phrase, rests))]
    segments = {text: _segments(rest) for text, rest in rests.items()}
    if len(set(map(len, segments.values()))) > 1:
        segments = {text: [" ".join(own)] for text, own in segments.items()}
    for at in range(len(segments[texts[0]])):
        parts += _crossed({text: own[at] for text, own in segments.items()})
    return parts
