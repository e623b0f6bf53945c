"""The conditions that percentage agreement puts on its record."""

from collections.abc import Collection
from itertools import pairwise

from ...agreement import indices
from ...agreement.indices import INDICES
from ...agreement.recordings import RECORDINGS
from ...common.text import fold, id_key, label_key, listed, quoted
from ...common.wording import Answer, KeyPath, Setting, names_of, say
from ...record.checking import Checking, Meaning
from ...record.patterns import keys_in
from ..conditions import not_rated
from .event_keys import check_event_keys
from .fields import FROM_DATA, Behavior, milliseconds_in
from .record import SessionRecord, StudyRecord
from .round_checks import check_round_keys

_TIMED = [name for name, each in RECORDINGS.items() if each.cell == "seconds"]
_ONLY_FOR = {
    "data.marks": ["occurrence"],
    "data.time_cells": _TIMED,
    "data.plain_numbers": _TIMED,
    "data.empty_means_none": [name for name, each in RECORDINGS.items() if each.has_a_zero],
    "when_both_are_zero": [name for name, each in RECORDINGS.items() if each.own_result == "total"],
    "not_applicable": ["trial"],
    "graphs_first_code": ["trial"],
}
FROM_THE_DATA = Answer(
    "The primary observer's records hold every session that was run.", {"sessions_conducted": FROM_DATA}
)


def _change(checking: Checking, at: KeyPath, key: str, value: str | None) -> dict[str, object]:
    """Of one behavior's key. `at` is empty where the record is of just that one."""
    if not at:
        return {key: value}
    behaviors = [dict(each) for each in checking.document.values["behaviors"]]
    behaviors[int(at[1])][key] = value
    return {"behaviors": [{name: each for name, each in typed.items() if each is not None} for typed in behaviors]}


def _check_behavior(record: SessionRecord, behavior: Behavior, at: KeyPath, checking: Checking) -> None:
    fitting, check_it = record.indices(behavior), say("Check {key}.", key=Setting((*at, "recording")))
    with_a_tolerance = indices.fitting(behavior.recording, has_events=record.has_events, has_a_tolerance=True)
    if record.has_events and behavior.recording not in ("count", "duration_per_interval"):
        answers = [
            Answer("Each event is counted.", _change(checking, at, "recording", "count")),
            Answer("Each episode is timed.", _change(checking, at, "recording", "duration")),
        ]
        either = "Events are counted or timed. Either way, they also get the indices of occurrence."
        checking.stop_at("record_field", (*at, "recording"), either, "", answers)
    elif INDICES[behavior.primary_index] in set(with_a_tolerance) - set(fitting):
        if not checking.document.values.get("tolerance"):
            problem = say("{index} agreement needs a {tolerance}.", index=INDICES[behavior.primary_index].title)
            add_it = "Add it, in seconds or in points of the scale. There is no default, and it is chosen in advance."
            checking.refuse(problem, add_it)
    elif behavior.primary_index not in (each.name for each in fitting):
        chosen = Setting((*at, "primary_index"), behavior.primary_index)
        problem = say("{chosen} does not fit {kind} recording.", chosen=chosen, kind=behavior.how.title)
        answers = [
            Answer(f"{index.title} is the primary index.", _change(checking, at, "primary_index", index.name))
            for index in fitting
        ]
        checking.refuse(problem, check_it, answers)
    codes = Setting((*at, "codes"))
    if behavior.how.has_codes and len(behavior.codes) < 2:
        advice = say("List what a {noun} can get, under {key}.", noun=behavior.recording, key=codes)
        too_few = f"{behavior.how.title.capitalize()} recording needs at least two codes."
        checking.stop_at("record_field", codes.key, too_few, advice)
    elif behavior.codes and not behavior.how.has_codes:
        remove = Answer("It is not needed.", _change(checking, at, "codes", None))
        checking.refuse(say("{key} is only for trials and ratings.", key=codes), check_it, [remove])
    marks = [(codes.key, [code]) for code in behavior.codes]
    checking.refuse_repeats([*marks, ((*at, "not_applicable"), behavior.not_applicable), not_rated(record)], "marks")
    for key in ("not_applicable", "graphs_first_code") if at and behavior.recording != "trial" else ():
        if key in checking.document.values["behaviors"][at[1]]:
            checking.refuse(say("{key} is only for trial recording.", key=Setting((*at, key))), check_it)


def _check_tolerance(record: SessionRecord, checking: Checking) -> None:
    behaviors = [each for each in record.observed if each.recording]
    using = {each.how.cell for each in behaviors if any(index.needs_a_tolerance for index in record.indices(each))}
    if behaviors and not using:
        why = "is only for events that are counted, and for durations, latencies and ratings"
        checking.refuse_given(["tolerance"], why)
    elif "code" in using and len(using) > 1:
        problem = say("{tolerance} cannot be both seconds and points of a scale.")
        checking.refuse(problem, "Report the ratings by themselves.")
    elif "code" in using and record.tolerated.denominator > 1:
        problem = say("{tolerance} is a number of points of the scale.")
        checking.refuse(problem, "Write a whole number, such as 1.")
    for each in (each for each in behaviors if each.recording == "rating"):
        if len({later - earlier for earlier, later in pairwise(each.points)}) > 1:
            problem = say("{tolerance} counts points of the scale, and the scale's numbers are not evenly spaced.")
            advice = say("List every point in order under {codes}, also those that nobody used.")
            checking.refuse(problem, advice)


def _check_keys_have_an_effect(recordings: Collection[str], checking: Checking) -> None:
    for key, own in _ONLY_FOR.items():
        if not any(each in recordings for each in own):
            kinds = listed([RECORDINGS[each].title for each in own], word="or")
            checking.refuse_given([key], f"is only for {kinds} recording", say("Check {recording}."))


def _check_data_keys(record: SessionRecord, checking: Checking) -> None:
    data = record.data
    if data.holds_counts:
        checking.stop_at(
            "columns",
            ("data", "layout"),
            "A table of counts gives numbers of observers per category, and IOA needs each observer's record.",
            "",
            [Answer("There is a column for each observer, with counts of behavior in it.", {"data.layout": "ratings"})],
        )
    marks = [(("data", "marks"), spellings) for _, spellings in data.marks or () if spellings]
    checking.refuse_repeats([*marks, not_rated(record)], "marks")
    if data.marks and not (data.marks.did_not_occur or data.empty_means_none):
        checking.refuse(
            say("{data.marks} does not say how observers wrote that the behavior did not occur."),
            say("If there is a mark for that, give it under {data.marks.did_not_occur}."),
            [Answer("They left the cell empty.", {"data.empty_means_none": "yes"})],
        )
    answered = [(("data", "saw_nothing"), data.saw_nothing), (("data", "did_not_watch"), data.did_not_watch)]
    checking.refuse_repeats(answered, "records", id_key)
    is_named = any(part.behavior or "behavior" in keys_in(f"{part.path} {part.sheet}") for part in data.parts)
    if (data.behavior_column or is_named) and not (isinstance(record, StudyRecord) or record.has_events):
        problem = say("The data name their behaviors, but the record has no {behaviors}.")
        advice = "List each there, with its own definition, recording and primary index, in place of those at the top."
        checking.stop_at(
            "record_field", ("data", "behavior_column" if data.behavior_column else "file"), problem, advice
        )


def _check_spellings(record: SessionRecord, checking: Checking) -> None:
    codes = {label_key(code) for each in record.declared for code in each.codes}
    taken = codes | set(map(label_key, record.data.not_rated))
    for text, meant in record.data.read_as.items():
        if label_key(meant) not in codes or label_key(text) in taken:
            problem = say("{data.read_as} reads {text} as {meant}.", text=quoted(text), meant=quoted(meant))
            advice = "Each must be a spelling that means nothing else, for one of the trial codes."
            others = {own: each for own, each in record.data.read_as.items() if own != text}
            remove = Answer("It is not needed.", {"data.read_as": others or None})
            checking.refuse(problem, advice, [remove])


def _check_names(behaviors: list[Behavior], record: SessionRecord, checking: Checking) -> None:
    meanings: list[Meaning] = [
        (("behaviors", at, "name"), [each.name, *each.also_written_as]) for at, each in enumerate(behaviors)
    ]
    ignored = ("data", "ignore_codes"), record.data.ignore_codes if record.data else []
    checking.refuse_repeats([*meanings, ignored], "behaviors", id_key)
    definitions = [fold(each.operational_definition or "") for each in behaviors]
    alike = [
        each.name for each, text in zip(behaviors, definitions, strict=True) if text and definitions.count(text) > 1
    ]
    if alike and all(alike):
        checking.warnings.add(
            "same_definition",
            checking.document.place("behaviors"),
            say("The behaviors {names} each share a definition with another.", names=names_of(alike)),
            "Give each the definition that its observers used.",
        )


def _check_coverage(record: SessionRecord, checking: Checking) -> None:
    least = record.criterion.least_coverage if record.criterion else None
    if least is not None and not checking.document.values.get("sessions_conducted"):
        problem = say(
            "{criterion.coverage_at_least} needs {sessions_conducted}, as coverage is a share of all sessions."
        )
        checking.refuse(problem, "Give the number of sessions run in each phase.", [FROM_THE_DATA])
    if least is not None and least <= 0:
        problem = say("{criterion.coverage_at_least} is not above zero, so any coverage would meet it.")
        checking.refuse(problem, "Write a figure such as 20%.")


def check_record(record: SessionRecord, checking: Checking) -> None:
    for index, exclusion in enumerate(record.exclusions):
        if not (exclusion.session or exclusion.unit):
            problem = "This exclusion does not say what is left out."
            checking.stop_at("record_field", ("exclusions", index), problem, "Give its unit, its session, or both.")
    if record.answer_key and record.primary_observer:
        answers = [
            Answer("Score the observers against the key.", {"primary_observer": None}),
            Answer("No record is taken as correct.", {"answer_key": None}),
        ]
        both = say("{answer_key} and {primary_observer} are both given, and one takes the place of the other.")
        checking.refuse(both, "", answers)
    behaviors, is_a_study = record.observed, isinstance(record, StudyRecord)
    for at, behavior in enumerate(behaviors):
        if behavior.recording:
            _check_behavior(record, behavior, ("behaviors", at) if is_a_study else (), checking)
    if behaviors and all(each.recording for each in behaviors) and not record.has_events:
        _check_keys_have_an_effect({each.recording for each in behaviors}, checking)
    if is_a_study:
        _check_names(behaviors, record, checking)
    if record.data:
        _check_data_keys(record, checking)
        _check_spellings(record, checking)
    for key in ("interval_length", "session_length"):
        if (text := getattr(record, key)) and not milliseconds_in(text):
            checking.refuse(say("{key} is zero.", key=Setting((key,))), "Write it in seconds.")
    if record.data:
        check_event_keys(record, checking)
    if record.data and record.tolerance:
        _check_tolerance(record, checking)
    _check_coverage(record, checking)
    check_round_keys(record, checking)
