"""What a heading, a label or a name sounds like, by the lists in words.toml."""

import re
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files

from ..common.limits import MAX_NAME_LENGTH
from ..common.text import MONTH, MONTHS, fold

_DATA = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
NAMES, HINTS, EXAMPLES, INITIALS, LISTS = (
    {name: frozenset(text.split()) for name, text in _DATA[part].items()}
    for part in ("names", "hints", "examples", "initials", "lists")
)
_KNOWN = frozenset().union(*(each for part in (NAMES, HINTS, EXAMPLES, LISTS) for each in part.values()))
_OF_LABELS = frozenset().union(*NAMES.values(), HINTS["behavior"], LISTS["about"], {"subject", "name"})
OBSERVERS = NAMES["observer"] - {"by", "role", "email", "username"} | EXAMPLES["observer"]
LONGEST_HEADING = 4
"""In words. More are a question or an instruction."""

DATE = re.compile(
    r"(?<![\d/.])(\d{4}[-/._]\d\d?[-/._]\d\d?|\d\d?[-/._]\d\d?[-/._](\d\d){1,2}|\d\d?/\d\d?|20\d\d[01]\d[0-3]\d)(?![\d/])"
    rf"|(?<![^\W_])(\d\d?[ -])?{MONTH.pattern[2:-2]}\.?[ _-]?\d{{1,4}}(st|nd|rd|th)?(,? \d{{4}})?(?![^\W_])"
    rf"|(?<![^\W_])\d\d?[ -]{MONTH.pattern[2:-2]}(?![^\W_])",
    re.IGNORECASE,
)
_TIME_OF_DAY = re.compile(r"[ t]\d\d?:\d\d.*")
_WEEKDAY = re.compile(r"\(?\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b[.,)]*")
_TIME_OR_RANGE = re.compile(
    r"\d*:\d\d.*|\d+ ?(s|sec|min|am|pm)? ?(-|to) ?\d+ ?(s|sec|min|am|pm)?|\d+ ?(s|sec|min|am|pm)"
)
_INITIALS_OF_A_PERSON = re.compile(r"([A-Z]\.? ?){2,3}|[A-Z]\. ?[A-Z][\w'-]+|(Mr|Mrs|Ms|Miss|Dr)\.? \w.*|\S+@\S+")
_DOTTED_INITIALS = re.compile(r"([A-Z]\. ?){2,3}")
_ROW_OF_A_FORMS_GRID = re.compile(r".+[?.…] \[(.+)]$")
_FORM_FIELD = re.compile(
    r"(start|completion|last modified) time|total points|quiz feedback|grade posted time|(points|feedback) - .*"
    r"|(total )?score|.* \[(score|feedback)]|timestamp|id"
    r"|(start|end|recorded) ?date|status|ip ?address|progress|duration \(in seconds\)|finished|response ?(id|type)"
    r"|recipient.*|external ?(data )?reference|location ?(latitude|longitude)|distribution ?channel|user ?language"
    r"|record_id|redcap_\w+|\w+_(timestamp|complete)"
)
_NUMBER_WORDS = re.compile(
    r"^(#|no\.? of|name of) ?|[ _-]*(#|\b(no|nr|num|number|id|name)\.?|_(no|num|number|id|name))$|:$"
)

remembered = lru_cache(maxsize=20_000)


@remembered
def words_in(text: str) -> tuple[str, ...]:
    """ "JudgeA (2)" is judge, a and 2. A known word's plural is that word."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text[:MAX_NAME_LENGTH])
    words = re.findall(r"p_i|e\.g|[^\W\d_]+|\d+|[%#]", fold(spaced))
    return tuple(
        word[:-1] if word not in _KNOWN and word.endswith("s") and word[:-1] in _KNOWN else word for word in words
    )


def has(text: str, kind: str) -> bool:
    """Whether it holds a word of one of the lists."""
    return not LISTS[kind].isdisjoint(words_in(text))


def _outside_brackets(text: str) -> tuple[str, ...]:
    return words_in(re.sub(r"\(.*?\)", " ", text[:MAX_NAME_LENGTH]))


def _first_list(words: tuple[str, ...], lists: Mapping[str, frozenset[str]]) -> str | None:
    return next((key for key, own in lists.items() if not own.isdisjoint(words)), None)


@remembered
def numbered_as(text: str) -> str | None:
    """The key of which this is one, where it is such as "Trial 3", "Obs B", "2nd observer" or "S01"."""
    words = tuple(word for word in _outside_brackets(text) if word not in ("#", "no", "st", "nd", "rd"))
    if len(words) < 2:
        return None
    if words[0].isdigit() and len(words) == 2:
        return _first_list(words[1:], NAMES)
    if words[1].isdigit() and len(words) == 2 and (key := _first_list(words[:1], INITIALS)):
        return key
    is_numbered = words[1].isdigit() or (len(words[1]) == 1 and words[1].isalpha() and words[1] != "s")
    return _first_list(words[:1], NAMES) if is_numbered else None


@remembered
def key_named(heading: str) -> str | None:
    """What a column so headed would name, as "Session #" names the sessions."""
    words = _outside_brackets(heading)
    own = [word for word in words if word not in LISTS["filler"]]
    if own == ["obs"] and heads_ids(heading):
        return None  # numbers the observations, or the observers
    if own[:1] == ["ioa"] and own[1:] and NAMES["observer"].issuperset(own[1:]):
        return "observer"  # "IOA observer" is someone, where "Session IOA" is a result
    has_amounts = not (LISTS["score"].isdisjoint(own) and LISTS["summary"].isdisjoint(own))
    if has_amounts or numbered_as(heading) or heading.endswith("?") or day_of(heading):
        return None
    if len(own) >= 3 and not is_a_label(heading):
        return None
    # A behavior analyst is an analyst, but a client's initials are the client's.
    return (
        "observer" if own and own[-1] in (OBSERVERS & NAMES["observer"]) - {"initials"} else _first_list(words, NAMES)
    )


@remembered
def keys_hinted(heading: str) -> tuple[str, ...]:
    """Of a heading that is such a word and no more, as "Target" is and "Off task" is not."""
    words = set(_outside_brackets(heading))
    if fold(heading) == "no":  # a rating, where "No." heads the ids
        return ()
    return tuple(key for key, own in HINTS.items() if words & own and words <= own | LISTS["filler"])


@remembered
def is_a_label(text: str) -> bool:
    """Such as "Client", "Data collector:" or "Interval length"."""
    words = set(_outside_brackets(text))
    return bool(words & _OF_LABELS) and words <= _OF_LABELS | LISTS["filler"] | EXAMPLES["observer"]


@remembered
def is_a_key_word(text: str) -> bool:
    """Such as "Date" or "Trial #", and not "Therapist", which can be an observer's own name."""
    may_be_a_name = key_named(text) == "observer" and bare_heading(text) not in _OBSERVERS_NAMES
    return is_a_label(text) and not numbered_as(text) and not may_be_a_name


_OBSERVERS_NAMES = ("observer", "observers", "rater", "coder", "initials", "data collector", "staff", "role")


def sounds_like_an_observer(text: str) -> bool:
    words = words_in(text)
    return len(words) <= LONGEST_HEADING + 1 and not OBSERVERS.isdisjoint(words)


@remembered
def is_a_person(text: str) -> bool:
    words = words_in(text)
    if 0 < len(words) <= 3 and words[0] in LISTS["people"]:
        return True
    return _INITIALS_OF_A_PERSON.fullmatch(text) is not None and _KNOWN.isdisjoint(words if len(words) == 1 else ())


def is_someone(text: str) -> bool:
    """By a role or by a name."""
    return sounds_like_an_observer(text) or is_a_person(text)


@remembered
def example_of(text: str) -> str | None:
    """The key of which this sounds like a name: a date is a session, and "Elopement" a behavior."""
    text = _ROW_OF_A_FORMS_GRID.sub(r"\1", text[:MAX_NAME_LENGTH])
    if day_of(text) or MONTH.fullmatch(fold(text)):
        return "session"
    if is_a_time(text):
        return "unit"
    if key := numbered_as(text):
        return key
    words = words_in(text)
    if sounds_like_an_observer(text):
        return "observer"
    if len(words) == 2 and words[1].isdigit() and words[0] in EXAMPLES["behavior"]:
        return "unit"  # Bite 1 and Bite 2 are responses
    return _first_list(words, EXAMPLES) if len(words) <= LONGEST_HEADING else None


@remembered
def is_a_ratio(text: str) -> bool:
    return not LISTS["ratios"].isdisjoint(words_in(text))


@remembered
def is_a_summary(text: str) -> bool:
    """Such as "Total", "% independent" or "Session 1 mean". "IOA count" is an observer's, and "Mean face" a unit."""
    words = [word for word in _outside_brackets(text) if not word.isdigit() and word not in LISTS["filler"]]
    if words[-1:] == ["ioa"] and words[0] in LISTS["indices"]:
        return True
    is_an_observers = key_named(text) == "observer" or (sounds_like_an_observer(text) and has(text, "amounts"))
    if is_a_ratio(text) or not words or is_an_observers or _DOTTED_INITIALS.fullmatch(text):
        return is_a_ratio(text)
    own = [word for word in words if word in LISTS["summary"] or word in LISTS["in_a_summary"]]
    is_plain = has(text, "summary") and 2 * len(own) >= len(words) and _KNOWN.issuperset(words)
    return own == words or is_plain or not LISTS["sums"].isdisjoint({words[0], words[-1]})


def is_remarks(heading: str) -> bool:
    is_something_else = is_a_person(heading) or heads_ids(heading)
    return has(heading, "remarks") and len(words_in(heading)) <= 3 and not is_something_else


def heads_ids(heading: str) -> bool:
    """By its last word, as "Plan ID" and "Note #" do."""
    words = words_in(heading)
    return len(words) > 1 and words[-1] in ("id", "#")


@remembered
def is_a_heading_word(text: str) -> bool:
    return is_a_key_word(text.partition("/")[0]) or bool(keys_hinted(text)) or heads_ids(text)


def heads_names(label: str) -> bool:
    """Whether a row that starts so would name the columns, as one that starts "Date" or "Initials" does."""
    return not label[:1].isdigit() and is_a_key_word(label) and key_named(label) not in (None, "unit")


def is_a_phrase(name: str) -> bool:
    """With words of its own, as "Give instruction" and "Pay total" have, and "Session notes" has not."""
    first, *rest = words_in(name) or ("",)
    return bool(rest) and first not in _OF_LABELS | LISTS["filler"] | LISTS["remarks"] | LISTS["summary"]


def is_a_plural(heading: str) -> bool:
    """Such as "Incidents" or "Steps completed", which head counts where "Incident" and "Step" head ids."""
    return any(word.endswith("s") and word[:-1] in LISTS["countable"] for word in fold(heading).split())


def is_an_example(name: str) -> bool:
    """Not so a step such as "Gives an example"."""
    is_a_phrase = len(own := _outside_brackets(name)) > 2 and own[-2] in ("a", "an", "the", "for", "to")
    return has(name, "example") and len(words_in(name)) <= LONGEST_HEADING and not (is_a_phrase or "@" in name)


def heads_scores(heading: str) -> bool:
    """Such as "Score" or "Response code", and not a step such as "Praises correct response"."""
    return has(heading, "score") and len(_outside_brackets(heading)) < 3


def is_a_time(text: str) -> bool:
    """Such as 0:30 or 10-20 s."""
    return _TIME_OR_RANGE.fullmatch(fold(text)) is not None


@remembered
def means_not_rated(text: str) -> bool:
    return (
        fold(text) in LISTS["not_rated"]
        or re.match(r"(not|did ?n.t|could ?n.t|could not|did not|no) (rat|obs|see|scor|run)", fold(text)) is not None
    )


def is_a_gap(text: str) -> bool:
    """Among figures, as a dash is on a day with no second observer."""
    return fold(text) == "-" or means_not_rated(text)


def means_no_opportunity(text: str) -> bool:
    return "".join(words_in(text)) in LISTS["no_opportunity"]


def is_a_total(text: str) -> bool:
    return fold(text).rstrip(":") in ("total", "totals", "row total", "row totals", "category totals")


def is_a_form_field(heading: str) -> bool:
    """One that Microsoft Forms, Google Forms, Qualtrics or REDCap adds to every download."""
    return _FORM_FIELD.fullmatch(fold(heading)) is not None


@remembered
def bare_heading(heading: str) -> str:
    """ "Clip ID" is "clip", and "Session #" is "session". A "#" or "No." alone heads the ids."""
    folded = fold(heading)
    if folded in ("#", "no.", "nr", "nr.", "number"):
        return "id"
    return _NUMBER_WORDS.sub("", folded).strip() or folded


@remembered
def day_of(text: str) -> str | None:
    """The date in a cell, without its weekday or its time of day. None where the cell holds no date."""
    day = _WEEKDAY.sub("", _TIME_OF_DAY.sub("", fold(text[:MAX_NAME_LENGTH]))).strip()
    return day if DATE.fullmatch(day) else None


def names_a_session(text: str) -> bool:
    """By a date, or as "Session 2" does."""
    return day_of(text) is not None or numbered_as(text) == "session"


def is_timestamp(text: str) -> bool:
    return day_of(text) is not None and ":" in text


def numbers_in(text: str) -> list[int]:
    """A month's name is its number."""
    numbered = MONTH.sub(lambda month: f" {MONTHS.index(month[1]) + 1} ", fold(text))
    return [int(digits) for digits in re.findall(r"\d{1,30}", numbered)]


@remembered
def shape_of_id(text: str) -> tuple[str, ...] | None:
    """The word before a numbered id's number: ("clip",) for "Clip 7", and none for "7. Rinse". None with no number."""
    if text[:1].isdigit() or day_of(text):
        return ()
    start = re.match(r"\D*(?=\d)", text)
    return words_in(start[0])[:1] if start else None


def is_prose(text: str) -> bool:
    return len(text.split()) >= 3


def plain_heading(heading: str) -> str:
    """Also without its unit of time: "Start time (s)" is "start", and Datavyu's "look.onset" is "onset"."""
    own = re.sub(r"^\w+\.(?=onset$|offset$|code\d*$)", "", bare_heading(heading))
    return re.sub(
        r"(?<=\w)(([ _]time)? \((s|sec|seconds|min|minutes|ms|msec|milliseconds)\)|[ _]time|_s|_ms)$", "", own
    )


def in_likely_order(labels: list[str]) -> list[str]:
    """As they are, unless all are words of one known scale."""
    for scale in map(str.split, _DATA["scales"].values()):
        if set(scale).issuperset(map(fold, labels)):
            return sorted(labels, key=lambda label: scale.index(fold(label)))
    return labels


def is_a_clinics(names_in: Mapping[str, str], second_role: str) -> bool:
    """Of two roles, each with the heading of its people's names: whether one is there to check on the other."""
    first_role, staff = next(iter(names_in.items()))
    are_technicians = has(staff, "technicians") or first_role.startswith(f"{staff} ")
    are_technicians = are_technicians and second_role in names_in and not has(first_role, "primary")
    return are_technicians or has(f"{second_role} {names_in.get(second_role, '')}", "supervisor")
