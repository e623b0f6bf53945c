"""The conditions of percentage agreement."""

from collections.abc import Mapping

from ...agreement.ioa import INDICES, Recording
from ...common.text import did_you_mean, id_key, quoted
from ...common.wording import Answer, Cell, KeyPath, Setting, Text, key_name, say
from ...observations.model import Observations
from ...record.checking import Checking
from ..conditions import EXCLUDE_IT, require_every_rating, require_two_observers
from .record import IoaRecord
from .result import INDEX_NAMES, sessions_by_phase

NO_BEHAVIOR = {"count": "type 0", "duration": "type 0", "occurrence": "type the mark for that"}


def check_record(record: IoaRecord, checking: Checking) -> None:
    for index, exclusion in enumerate(record.exclusions):
        if not (exclusion.session or exclusion.unit):
            problem = "This exclusion does not say what is left out."
            checking.stop_at("record_field", ("exclusions", index), problem, "Give its unit, its session, or both.")
    phases = checking.document.values["sessions_conducted"] if record.sessions_conducted else ()
    checking.refuse_repeats(((("sessions_conducted",), name, name) for name in phases), "phases", id_key)
    if record.recording:
        _check_recording(record, checking)
    if record.data and record.data.layout == "counts":
        checking.stop_at(
            "columns",
            ("data", "layout"),
            say("{data.layout=counts} is for numbers of observers per category, and IOA needs each observer's record."),
            "",
            [Answer("There is a column for each observer, with counts of behavior in it.", {"data.layout": "ratings"})],
        )


def _check_recording(record: IoaRecord, checking: Checking) -> None:
    fitting = INDICES[record.recording]
    if record.primary_index and record.primary_index not in fitting:
        checking.stop_at(
            "record_field",
            ("primary_index",),
            say(
                "{chosen} does not fit {kind} recording.",
                chosen=Setting(("primary_index",), record.primary_index),
                kind=record.recording,
            ),
            say("Check {recording}."),
            [Answer(f"{INDEX_NAMES[index]} is the primary index.", {"primary_index": index}) for index in fitting],
        )
    if record.recording == "trial" and len(record.codes) < 2:
        problem, advice = "Trial recording needs at least two codes.", say("List what a trial can get, under {codes}.")
        checking.stop_at("record_field", ("codes",), problem, advice)
    marks, time_cells = (record.data.marks, record.data.time_cells) if record.data else (None, None)
    only_for: list[tuple[KeyPath, object, Recording]] = [
        (("codes",), record.codes, "trial"),
        (("data", "marks"), marks, "occurrence"),
        (("data", "time_cells"), time_cells, "duration"),
        (("data", "plain_numbers"), record.data and record.data.plain_numbers, "duration"),
    ]
    for key, given, recording in only_for:
        if given and record.recording != recording:
            misfit = say("{key} is only for {kind} recording.", key=Setting(key), kind=recording)
            remove = Answer("It is not needed.", {key_name(key): None})
            checking.stop_at("record_field", key, misfit, say("Check {recording}."), [remove])
    spellings: list[tuple[KeyPath, object, str]] = [(("codes",), at, code) for at, code in enumerate(record.codes)]
    for meaning in ("occurred", "did_not_occur"):
        spellings += [(("data", "marks"), meaning, mark) for mark in getattr(marks, meaning, None) or ()]
    spellings += [(("data", "not_rated"), None, mark) for mark in (record.data.not_rated if record.data else ())]
    checking.refuse_repeats(spellings, "marks")


def check_data(record: IoaRecord, observations: Observations, checking: Checking) -> None:
    with_more = "Make a record for each pair, or put the second observers' ratings in one column."
    if require_two_observers(observations, checking, "IOA", with_more):
        advice: list[Text] = ["An empty cell is never taken for a zero."]
        if record.recording in NO_BEHAVIOR:
            advice.append(f"If the observer saw no behavior, {NO_BEHAVIOR[record.recording]}.")
        advice.append(
            say(
                "If the observer was not recording, {exclude}. An exclusion that gives only the session leaves "
                "all of it out.",
                exclude=EXCLUDE_IT,
            )
        )
        require_every_rating(observations, checking, advice)
    _check_sessions_conducted(record.sessions_conducted, observations, checking)


def _check_sessions_conducted(conducted: Mapping[str, int], observations: Observations, checking: Checking) -> None:
    key = ("sessions_conducted",)
    observed = sessions_by_phase(observations, conducted)
    counts = {id_key(name): len(sessions) for name, sessions in observed.items()}
    for name, stated in conducted.items():
        if (count := counts.get(id_key(name), 0)) > stated:
            problem = say(
                "{sessions_conducted} gives {stated} for {name}, but the table has {count}.",
                stated=stated,
                name=quoted(name),
                count=count,
            )
            checking.stop_at(
                "record_field", (*key, name), problem, "Count all the phase's sessions, with one observer or two."
            )
    if len(conducted) > 1 and observations.included[0].keys.phase is None:
        problem = say("{sessions_conducted} lists several phases, but the table has no column headed phase.")
        advice = say("Give that column's heading with {data.phase_column} or, if there is none, list one phase.")
        checking.stop_at("record_field", key, problem, advice)
        return
    declared = set(map(id_key, conducted))
    lists_an_absent_phase = not declared.issubset(counts)
    for name in observed:
        hint = did_you_mean(name, conducted)
        if id_key(name) not in declared and (hint or lists_an_absent_phase):
            problem = say("The table has a phase {name}, which {sessions_conducted} does not list.", name=Cell(name))
            checking.stop_at("record_field", key, problem, [hint, "Correct its name, or list it."])
