"""How typed text is tidied, matched, read as a number and quoted back."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from pathlib import PurePosixPath

import charset_normalizer

from .limits import MAX_NAME_LENGTH

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff]")
_LOOKALIKES = str.maketrans("\u2010\u2011\u2013\u2212\u2018\u2019", "----''")
# The bounds keep 1e999999999 from ever being expanded.
_NUMBER = re.compile(r"[+-]?(\d{1,20}([.,]\d{0,20})?|[.,]\d{1,20})(e[+-]?\d{1,2})?", re.ASCII)
_WHOLE_WITH_DECIMALS = re.compile(r"(\d+)[.,](0|00|0{4,})", re.ASCII)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = re.compile(rf"\b({'|'.join(MONTHS)})(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b")
_FORMULA = re.compile(r"'*[=+\-@](?![\d.]*$)")


def visible(text: str) -> str:
    """The text without control characters and invisible marks."""
    return _INVISIBLE.sub("", text)


def tidy(text: str) -> str:
    """One line, single spaces, composed accents."""
    if text.isascii() and text.isalnum():
        return text
    return unicodedata.normalize("NFC", " ".join(visible(text).split()))


def fold(text: str) -> str:
    """The form in which headings and names are compared."""
    if text.isascii():
        return tidy(text).lower()
    return unicodedata.normalize("NFKC", tidy(text)).casefold().translate(_LOOKALIKES)


def identifier(text: str) -> str:
    """An id as it is shown: a spreadsheet's 4.0 is 4, but 1.10 is not 1.1."""
    text = tidy(text)
    whole = _WHOLE_WITH_DECIMALS.fullmatch(text)
    return whole[1] if whole else text


@lru_cache(maxsize=20_000)
def id_key(text: str) -> str:
    return fold(identifier(text))


def natural_key(text: str) -> list[tuple[int, str]]:
    """The order in which 9 comes before 10."""
    return [(int(digits or -1), word) for digits, word in re.findall(r"(\d{1,30})|(\D+)", fold(text))]


@lru_cache(maxsize=20_000)
def number(text: str) -> Fraction | None:
    folded = fold(text)
    return Fraction(folded.replace(",", ".")) if _NUMBER.fullmatch(folded) else None


@lru_cache(maxsize=20_000)
def is_number(text: str) -> bool:
    return number(text) is not None


@lru_cache(maxsize=20_000)
def label_key(text: str) -> str | Fraction:
    """The form in which labels are compared, so that a number cell matches a label typed as text."""
    value = number(text)
    return fold(text) if value is None else value


def distinct(texts: Iterable[str], compared_as: Callable[[str], object] = id_key) -> list[str]:
    """Each once, as it was first spelled."""
    found: dict[object, str] = {}
    for text in dict.fromkeys(texts):
        if identifier(text):
            found.setdefault(compared_as(text), identifier(text))
    return list(found.values())


def shorten(text: str, width: int = 60) -> str:
    text = tidy(text[: width * 4])
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"


def quoted(text: str) -> str:
    return f'"{shorten(text)}"'


def listed(items: Sequence[str], most: int = 12, word: str = "and") -> str:
    if len(items) > most:
        return f"{', '.join(items[:most])} and {len(items) - most:,} more"
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def plural(noun: str, count: int) -> str:
    return noun if count == 1 else f"{noun}s"


def counted(count: int, noun: str, irregular: str = "") -> str:
    return f"{count:,} {irregular if irregular and count != 1 else plural(noun, count)}"


def closest(text: str, choices: Iterable[str]) -> str | None:
    by_key = {fold(choice): choice for choice in choices}
    longer = [key for key in by_key if len(text) > 5 and key.startswith(fold(text))]  # it was only cut short
    found = longer if len(longer) == 1 else difflib.get_close_matches(fold(text[:100]), by_key, n=1)
    return by_key[found[0]] if found else None


def did_you_mean(text: str, choices: Iterable[str]) -> str:
    found = closest(text, choices)
    return f"Did you mean {quoted(found)}?" if found else ""


def guard_formula(text: str) -> str:
    """Mark text that a spreadsheet would run as a formula with Excel's apostrophe."""
    return "'" + text if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def file_name(name: object) -> str:
    """A path as text that can be printed, whatever bytes the disk holds."""
    return tidy(str(name).encode(errors="replace").decode())


def decode(content: bytes, encoding: str | None = None) -> str | None:
    """The text of a user's file, or None where it is not text."""
    # With next to nothing sampled, the first encoding that fits wins: tables of symbols such as ✓ score badly as UTF-8.
    best = charset_normalizer.from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=[encoding] if encoding else _ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    return None if best is None or "\0" in str(best) else str(best)


def _one_edit_apart(first: str, second: str) -> bool:
    """A letter added, dropped, changed, or swapped with the next."""
    less_one = [{text, *(text[:at] + text[at + 1 :] for at in range(len(text)))} for text in (first, second)]
    return not less_one[0].isdisjoint(less_one[1])


def is_slip(rare: str, usual: str) -> bool:
    """The same but for spacing or a full stop, a letter off, or cut short. "Level A" is no slip for "Level B"."""
    first, second = (fold(text[:MAX_NAME_LENGTH]) for text in (rare, usual))
    bare = [re.sub(r"(?<=[^\W\d])[ ._-](?=[^\W\d])|(?<=[^\W\d])[.,!?]$", "", text) for text in (first, second)]
    if bare[0] == bare[1]:
        return True
    differing = set(first.split()) ^ set(second.split())
    if not all(word.isalpha() for word in differing) or len(bare[1]) < 2:
        return False
    if second.startswith(first):
        return True
    # A prefix makes an opposite, as in "Typical" and "Atypical".
    has_a_prefix = bare[0] == f"a{bare[1]}" or bare[1] == f"a{bare[0]}"
    return min(map(len, differing), default=0) > 1 and not has_a_prefix and _one_edit_apart(*bare)


def _searchable(character: str) -> bool:
    """Scripts that are reordered or reshaped on the page do not come back out as they went in."""
    return character < "\u0590" or unicodedata.east_asian_width(character) == "W"


def fragments(text: str) -> list[str]:
    """The runs of letters and digits by which a text can be found again on a page."""
    characters = filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold())
    return ["".join(run) for searchable, run in groupby(characters, _searchable) if searchable]


def names_an_answer_key(name: str) -> bool:
    """Not so Dr. Gold or Sam Key."""
    if re.fullmatch(r"(?!Answer|Scor|Cod|Master|Gold|The |Expert|Train)[A-Z][a-z]*\.? (Key|Gold|Master)", tidy(name)):
        return False
    return re.search(r"\b(key|master|gold|answers?)\b", fold(name).replace("_", " ")) is not None


def without_ending(path: str) -> str:
    return str(PurePosixPath(path).with_suffix(""))
