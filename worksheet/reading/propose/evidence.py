"""How much some names sound like each key: by their heading, by themselves, and by where they stand."""

from collections.abc import Callable, Sequence

from ...common.text import fold, is_number
from ...record.plan import Plan
from .. import words
from ..sheets.text_rows import usual_shape

BY_ITS_HEADING, BY_ITS_NAMES, AS_PEOPLE, BY_A_HINT = 4, 3, 2.5, 2
CLEARLY_AHEAD, WORTH_OFFERING = 2, 6
"""Costs are on the same scale. A reading that leads by the first is taken. One that trails by the second is dropped."""
_BY_ITS_PLACE = {
    "column": {"unit": 1, "session": 0.5},
    "heading": {"observer": 1, "behavior": 1, "unit": 0.5, "session": 0.5},
    "outside": {"observer": 1, "session": 1, "participant": 0.5, "behavior": 0.5, "unit": -2},
}
_TIMES_OF_DAY = {"am", "pm", "noon", "noc", "overnight"}
KEYS = ("unit", "session", "behavior", "participant", "phase", "observer")


def _sounds_like(name: str, plan: Plan, *, may_be_a_step: bool) -> str | None:
    """Steps are named like behaviors, so among them only a known behavior's own name counts."""
    if plan.behavior_named(name) and (plan.layout or not plan.has_record):
        return "behavior"
    key = words.example_of(name)
    if may_be_a_step:
        return None if key == "behavior" and words.is_prose(name) else key
    is_a_noun = any(len(word) > 5 and word.endswith(("ing", "ion", "ior", "ment")) for word in words.words_in(name)[:3])
    return key or ("behavior" if is_a_noun and not (words.is_a_person(name) or words.is_a_label(name)) else None)


def _what_each_sounds_like(names: Sequence[str], plan: Plan, *, may_be_steps: bool) -> list[str | None]:
    """April is a month among months, and may be a client beside Kwame."""
    sounds = {name: _sounds_like(name, plan, may_be_a_step=may_be_steps) for name in names}
    others = [key for name, key in sounds.items() if fold(name) not in words.LISTS["date_or_name"]]
    return [None] * len(names) if others and not any(others) else list(sounds.values())


def _are_times_of_day(heading: str, names: Sequence[str]) -> bool:
    """AM or PM alone can be someone's initials, and so can both under a heading such as "Name"."""
    heads_others = words.key_named(heading) not in (None, "session") or words.keys_hinted(heading)
    are_both = {"am", "pm"} <= {fold(name).replace(".", "") for name in names} <= _TIMES_OF_DAY
    return are_both and (words.has(heading, "times") or not heads_others)


def _heads_a_count(heading: str) -> bool:
    """A plural with a word of its own, such as "Residents present"."""
    return heading.partition(" ")[0].lower().endswith("s") and not words.is_a_label(heading)


def evidence_for(
    heading: str, names: Sequence[str], place: str, plan: Plan, *, may_be_behaviors: bool
) -> dict[str, float]:
    if _are_times_of_day(heading, names):
        names = ["morning"]  # which sounds like a session, and like no one's initials
        if not words.key_named(heading):
            heading = ""  # "Time" would head intervals

    def most(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(name)) for name in names) >= len(names)

    evidence, named = dict.fromkeys(KEYS, 0.0) | _BY_ITS_PLACE[place], words.key_named(heading)
    if named == "participant" and _heads_a_count(heading) and all(map(is_number, names)):
        named = None
    if named:
        evidence[named] = max(0, evidence[named]) + BY_ITS_HEADING
    if named == "observer":
        # Staff are observed too, and initials can be anyone's.
        evidence["participant"] += BY_ITS_NAMES if words.bare_heading(heading) == "initials" else 1
    series = " ".join(usual_shape(names) or ())  # "Video 1" and "Video 2" are 1 and 2 under "Video"
    for key in (hinted := words.keys_hinted(heading or series)):
        evidence[key] += BY_A_HINT
    sounds = _what_each_sounds_like(names, plan, may_be_steps=place != "outside" and not may_be_behaviors)
    for key in (key for key in KEYS if 2 * sounds.count(key) >= len(names)):
        fits_its_heading = named in (None, key) and (key in hinted or not hinted)
        evidence[key] += BY_ITS_NAMES if fits_its_heading or (key == "behavior" and "unit" in (named, *hinted)) else 1
    if may_be_behaviors and 2 * sounds.count("behavior") >= len(names):
        evidence["unit"] = min(evidence["unit"], evidence["behavior"] + 1)  # whatever their heading says
    if most(words.is_a_person) and named in (None, "observer", "participant"):
        evidence["observer"] += AS_PEOPLE if named != "participant" else 0
        evidence["participant"] += AS_PEOPLE if named != "observer" else 0
    elif most(lambda name: is_number(name) or (words.shape_of_id(name) == () and not words.day_of(name))):
        are_case_numbers = place == "column" and all(len(name) > 2 and name.isdecimal() for name in names)
        if are_case_numbers and plan.has_sessions:
            evidence["participant"] += AS_PEOPLE
        else:
            evidence["unit"] += 1.5
        evidence["behavior"] -= 1
        evidence["session"] += 2 if place == "outside" else 1
    elif named is None and series and place != "outside" and not any(sounds):
        evidence["unit"] += 1.25
        evidence["session"] += 1
        evidence["behavior"] += 1.25 * (may_be_behaviors and not hinted)  # B1 and B2 can be codes for them
    elif named is None and place != "outside" and max(evidence.values()) < BY_ITS_NAMES:
        evidence["behavior"] += 1.25 * may_be_behaviors
        evidence["unit"] += -1 if may_be_behaviors else 1.25  # steps have names, and intervals have numbers
    if not plan.has_sessions:  # a study's participants can be its raters
        evidence["observer"] = max(evidence["observer"], evidence["participant"] - BY_ITS_NAMES)
    return evidence
