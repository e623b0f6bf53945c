"""What headings and ids usually mean. Words only ever add to what the data's structure shows."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from ...common.text import MONTH, MONTHS, fold

UNIT_HEADINGS = ("unit", "id", "subject", "item", "clip", "interval", "trial")
TOTAL_HEADINGS = ("total", "totals", "row total", "row totals")
WORKING_HEADINGS = ("p_i", "pair agreement p_i")
_OF_TIME = ("", " (s)", " (sec)", " (seconds)", " (min)", " (minutes)", " time", "_time", "_s")
START_HEADINGS = tuple(word + ending for word in ("time", "start", "onset", "begin") for ending in _OF_TIME)
STOP_HEADINGS = tuple(word + ending for word in ("stop", "end", "offset", "finish") for ending in _OF_TIME)
DURATION_HEADINGS = tuple("duration" + ending for ending in _OF_TIME)
VIDEO_HEADINGS = ("media duration (s)", "total length")
TOTAL_ROWS = ("total", "totals", "category totals", "row total")


def _any_of(words: str) -> Callable[[str], bool]:
    pattern = re.compile(rf"(?<![^\W\d_])({'|'.join(words.split())})(?![^\W\d_])")
    return lambda text: pattern.search(fold(text)) is not None


names_remarks = _any_of(r"remarks? notes? comments? feedback memo description reason explain initials signature")
names_an_observer = _any_of(r"obs observers? raters? coders? annotators? scorers?")
describes_an_observer = _any_of(r"obs observer rater coder annotator scorer staff therapist role e-?mail by timestamp")
names_a_person = _any_of(r"name e-?mail username respondent")
names_a_behavior = _any_of(r"behaviou?rs? bx topography responses? targets? programs?")
names_a_participant = _any_of(r"participants? learners? clients? students? child(ren)? subjects? patients? pupils?")
names_a_session = _any_of(r"sessions? dates? days? weeks? visits? probes?")
names_a_phase = _any_of(r"phases? conditions?")
names_a_check = _any_of(r"months? quarters? checks?")
names_a_video = _any_of(r"sessions? videos? tapes?")
names_minutes = _any_of(r"mins? minutes?")
names_another_unit_of_time = _any_of(r"mins? minutes? ms msec milliseconds? frames? hours? hrs? m+\.ss")
names_a_number_of_events = _any_of(r"counts? frequency freq n times responses value rating occurred number many amount")
names_seconds = _any_of(r"s secs? seconds")
names_a_result = _any_of(
    r"(dis)?agree(ments?|d|s)? match(es|ed)? same ioa consensus final mean sum average start end stop onset offset"
)
may_name_a_result = _any_of(
    r"resol\w+ settled reconciled adjudicat\w+ majority median mode avg diff\w* key gold master answer truth correct "
    r"reference overall decision total month year block round batch group age grade order count frequency complete "
    r"max(imum)? min(imum)? highest lowest"
)
names_a_summary = _any_of(
    r"(sub)?totals? sums? means? averages? avg median overall ioa agreements? percent(age)? % min(imum)? max(imum)? "
    r"range sd stdev per most least"
)
names_an_example = _any_of(r"examples? e\.g\.? practice demo")
withdraws_a_row = _any_of(
    r"practice demo example exclud\w+ omit\w* void invalid discard\w* disregard withdrawn do.not.(use|count)"
)
asks_about_the_rater = _any_of(r"consent confiden(t|ce) experience")
_FORM_FIELD = re.compile(
    r"(start|completion|last modified) time|total points|quiz feedback|grade posted time|(points|feedback) - .*"
    r"|(total )?score|.* \[(score|feedback)]|timestamp"
    r"|(start|end|recorded) ?date|status|ip ?address|progress|duration \(in seconds\)|finished|response ?(id|type)"
    r"|recipient.*|external ?(data )?reference|location ?(latitude|longitude)|distribution ?channel|user ?language"
    r"|record_id|redcap_\w+|\w+_(timestamp|complete)"
)
SUMMARIES_IF_ALONE = (
    "all",
    "count",
    "freq",
    "frequency",
    "n",
    "low",
    "lowest",
    "high",
    "highest",
    "mode",
    "sample",
    "test",
)
_NUMBER_WORDS = re.compile(
    r"^(#|no\.? of|name of) ?|[ _-]*(#|\b(no|nr|num|number|id|name)\.?|_(no|num|number|id|name))$|:$"
)
_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}|\d\d?/\d\d?")
_SESSION_ID = re.compile(r"(s|sess|wk) ?\d+|(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b.*")
_TIME_OF_DAY = re.compile(r"[ t]\d\d?:\d\d.*")


def bare_heading(heading: str) -> str:
    """ "Clip ID" is "clip", and "Session #" is "session". A "#" or "No." alone heads the ids."""
    folded = fold(heading)
    if folded in ("#", "no.", "nr", "nr.", "number"):
        return "id"
    return _NUMBER_WORDS.sub("", folded).strip() or folded


def names_totals(text: str) -> bool:
    return len(text) > 4 and fold(text).rstrip(":") in TOTAL_ROWS


def day_of(text: str) -> str | None:
    """The date in a cell, without its time of day. None where the cell holds no date."""
    day = _TIME_OF_DAY.sub("", fold(text))
    has_month = MONTH.search(day) and re.search(r"\d", day) and len(day.split()) <= 4
    return day if has_month or _DATE.fullmatch(day) else None


def is_timestamp(text: str) -> bool:
    return day_of(text) not in (None, fold(text))


def numbers_in(text: str) -> list[int]:
    """A month's name is its number."""
    numbered = MONTH.sub(lambda month: f" {MONTHS.index(month[1]) + 1} ", fold(text))
    return [int(digits) for digits in re.findall(r"\d{1,30}", numbered)]


@lru_cache(maxsize=4096)
def shape_of_id(text: str) -> tuple[str, ...] | None:
    """The words around a numbered id's numbers: ("clip",) for "Clip 7". None for an id with no number."""
    if text.isdigit():
        return ()
    if not any(map(str.isdigit, text)):
        return None
    return () if day_of(text) else tuple(re.findall(r"[^\W\d_]+", fold(text)))


def is_a_form_field(heading: str) -> bool:
    """One that Microsoft Forms, Google Forms, Qualtrics or REDCap adds to every download."""
    return _FORM_FIELD.fullmatch(fold(heading)) is not None


def names_a_key(heading: str) -> bool:
    """Whether it sounds as if it said when, of whom or by whom something was recorded."""
    sounds = (names_a_session, names_a_phase, names_a_participant, describes_an_observer, names_a_person)
    return any(each(heading) for each in sounds) or bare_heading(heading) in ("behavior", "behaviour", "month", "video")


def sounds_like_sessions(ids: Iterable[str]) -> bool:
    """Such as "Session 2", "S2", "Day 2" or "Mon"."""
    return all(names_a_session(each) or _SESSION_ID.fullmatch(fold(each)) for each in ids)
