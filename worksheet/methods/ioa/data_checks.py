"""The conditions that percentage agreement puts on the data."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial

from ...common.limits import MAX_SERIES
from ...common.rounding import plain
from ...common.stops import MOST_ANSWERS, Advice, Place, too_large
from ...common.text import counted, did_you_mean, id_key, listed, names_an_answer_key, quoted
from ...common.wording import Answer, Cell, Setting, Text, names_of, say
from ...observations.model import Observations
from ...observations.views import Row, SessionRecords, by_session
from ...record.checking import Checking
from ..conditions import EXCLUDE_IT, warn_of_copies
from .fields import seconds_in
from .key.analysis import sessions_by_check
from .key.calendar import earliest_first
from .record import SessionRecord, StudyRecord
from .record_checks import FROM_THE_DATA
from .round_checks import check_round_data
from .study import SeriesRecords, primary_of, series_in, stated_by_participant

FIRST_IS_PRIMARY = Answer(
    "That role passes between people: the first observer of each session is its primary one.",
    {"data.first_is_primary": "yes"},
)
_COMPARE_THE_REST = Answer("Leave it out of that person's comparison alone.", {"missing_ratings_rule": "use_available"})


def _is_primary(name: str) -> Answer:
    return Answer(say("{name} is the primary observer.", name=Cell(name)), {"primary_observer": name})


def _is_the_key(name: str) -> Answer:
    return Answer(say("{name} is the answer key, which is taken as correct.", name=Cell(name)), {"answer_key": name})


def _is_no_observer(name: str, observations: Observations) -> Answer:
    others = [each for each in observations.observers if each != name]
    return Answer(say("{name} is no observer.", name=Cell(name)), {"data.observers": others})


def _ask_who_is_primary(record: SessionRecord, observations: Observations, checking: Checking) -> None:
    ratings = Counter(entry.observer for entry in observations.entries if entry.value is not None)
    names = sorted(observations.observers, key=lambda name: (not names_an_answer_key(name), -ratings[name]))
    answers = list(map(_is_the_key if record.answer_key else _is_primary, names[:MOST_ANSWERS]))
    if not record.reference and names_an_answer_key(names[0]):
        answers.insert(0, _is_the_key(names[0]))
    teams = [session.values.keys() for session in by_session(observations) if session.values]
    if not (record.reference or record.has_events or any(all(name in team for team in teams) for name in names)):
        answers = [FIRST_IS_PRIMARY, *answers[: MOST_ANSWERS - 1]]
    if record.reference:
        key = Setting(("answer_key" if record.answer_key else "primary_observer",))
        problem = say("{key} is {name}, who has no record in the data.", key=key, name=quoted(record.reference))
        checking.refuse(problem, "", answers)
    else:
        problem = say(
            "The data have {count} observers, {names}, and each is compared with the primary one.",
            count=len(names),
            names=names_of(names),
        )
        list_them = say("If a column is no observer's, list those that are under {data.observers}.")
        as_a_round = say("If some of them check the others, list those under {supervisors}.")
        advice = ["" if record.data.files else list_them, "" if record.has_events else as_a_round]
        if len(names) == 3 and not (record.data.files or record.has_events):
            answers += [_is_no_observer(name, observations) for name in names]
        checking.stops.add("columns", observations.place, problem, advice, answers)


def _place_of_gap(session: SessionRecords, row: Row, observer: str) -> Place:
    """The empty cell, or else the file in which the rest of this observer's record stands."""
    for entry in row.entries:
        if entry.observer == observer:
            return entry.origin.place
    own = next((entry.origin for each in session.rows for entry in each.entries if entry.observer == observer), None)
    return own.source.place() if own and own.source is not row.unit.origin.source else row.unit.origin.place


def _ways_past_a_gap(
    record: SessionRecord, series: SeriesRecords, absent: Sequence[str], is_a_cell: bool
) -> tuple[list[Text], list[Answer]]:
    how = series.behavior.how
    advice: list[Text] = ["An empty cell is never taken for a zero, and a shorter record is never padded."]
    answers = []
    if how.has_a_zero:
        advice.append(f"If the observer saw no behavior, type {'the mark for that' if how.cell == 'mark' else 0}.")
        writes_zeros = any(0 in session.values.get(name, ()) for session in series.sessions for name in absent)
        if is_a_cell and not (writes_zeros or record.data.empty_means_none):
            answers.append(
                Answer("An empty cell means that the behavior did not occur.", {"data.empty_means_none": "yes"})
            )
    whole = "An exclusion that gives only the session leaves all of it out."
    advice.append(say("If the observer was not recording, {exclude}. {whole}", exclude=EXCLUDE_IT, whole=whole))
    return advice, answers


def _refuse_absent_log(record: SessionRecord, session: SessionRecords, absent: list[str], checking: Checking) -> None:
    keys = session.keys._replace(behavior=None)
    problem = say("There is no record of {session} by {absent}.", session=keys.name, absent=names_of(absent))
    advice: list[Text] = [
        "Add it. If they watched and saw nothing, a row with their name and the session, but no behavior or "
        "time, says so.",
        say("If they did not watch, list the session under {exclusions}, with the reason."),
    ]
    answers = [] if record.reference else [_is_primary(name) for name in session.values]
    checking.stops.add("missing_rating", session.rows[0].unit.origin.place, problem, advice, answers, cause=keys)


def _did_not_apply(record: SessionRecord, study: Sequence[SeriesRecords], checking: Checking) -> Answer:
    """A step that no observer scored."""
    if not record.data.layout:
        return Answer("What no observer scored was not run, so leave it out.", {"data.unscored_is_not_run": "yes"})
    unrated = (
        row.unit.keys._replace(phase=None).given()
        for series in study
        for session in series.sessions
        for row in session.rows
        if session.values and row.unit.sound and not row.ratings
    )
    exclusions = [keys | {"reason": "It did not apply, and no observer rated it"} for keys in unrated]
    return Answer(
        "What no observer rated did not apply, so leave it out.",
        {"exclusions": [*(checking.document.values.get("exclusions") or ()), *exclusions]},
    )


def _require_whole_records(
    record: SessionRecord,
    series: SeriesRecords,
    primary: str,
    unseen: Sequence[str],
    did_not_apply: Callable[[], Answer],
    checking: Checking,
) -> None:
    """A session that only the primary observer recorded needs nothing more, unless `unseen` have recorded none."""
    ways = cache(partial(_ways_past_a_gap, record, series))
    for session in series.sessions:
        needed = list(dict.fromkeys([primary, *session.values, *unseen]))
        if record.supervisors:
            needed = list(session.values) if series.pairs(session) else []
        if record.missing_ratings_rule == "use_available":
            needed = [name for name in needed if name == primary]
        is_whole = all(len(session.values.get(name, ())) == len(session.rows) for name in needed)
        if is_whole or (list(session.values) == needed == [primary]):
            continue
        if session.timeline:
            _refuse_absent_log(record, session, [name for name in needed if name not in session.values], checking)
            continue
        for row in (row for row in session.rows if row.unit.sound):
            if absent := tuple(name for name in needed if name not in row.ratings):
                advice, answers = ways(absent, any(entry.observer in absent for entry in row.entries))
                if record.supervisors or (record.answer_key and primary not in absent):
                    answers = [*answers, _COMPARE_THE_REST]
                elif session.values and primary not in session.values and not record.reference:
                    answers = [_is_primary(next(iter(session.values))), *answers]
                elif len(session.values) > 1 and primary not in session.values:
                    answers = [FIRST_IS_PRIMARY, *answers]
                if not row.ratings and (session.values or not record.data.layout):
                    answers = [*answers, did_not_apply()]
                problem = say("There is no rating of {unit} by {absent}.", unit=row.unit.name, absent=names_of(absent))
                place = _place_of_gap(session, row, absent[0])
                checking.stops.add("missing_rating", place, problem, advice, answers, cause=absent)


def _check_seconds_fit(record: SessionRecord, series: SeriesRecords, checking: Checking) -> None:
    if series.behavior.recording != "duration_per_interval" or not record.interval_length or record.has_events:
        return
    length = seconds_in(record.interval_length)
    for entry in (entry for session in series.sessions for row in session.rows for entry in row.entries):
        if entry.value is not None and entry.value > length:
            problem = f"{plain(entry.value)} seconds of behavior do not fit in an interval of {plain(length)}."
            advice = say("Correct the cell, or {interval_length}.")
            checking.stops.add("noninteger_count", entry.origin.place, problem, advice, cause="too long")


def _require_an_order_of_checks(series: SeriesRecords, place: Place, checking: Checking) -> None:
    checks = list(sessions_by_check(series))
    if earliest_first(checks) is None:
        problem = say("It is not plain which of {checks} is the latest.", checks=names_of(checks))
        advice = "Write each with its year, as October 2026, Q4 2026 or 2026-10-05."
        checking.stops.add("columns", place, problem, advice, cause="order")


def _check_participants_listed(record: SessionRecord, study: Sequence[SeriesRecords], checking: Checking) -> bool:
    names = list(dict.fromkeys(series.participant for series in study if series.participant))
    stated = stated_by_participant(record)
    if stated and set(map(id_key, stated)) != set(map(id_key, names)):
        own = names_of(names) if names else "none"
        problem = say(
            "{sessions_conducted} lists {stated}, but the data's participants are {own}.",
            stated=listed(list(map(quoted, stated))),
            own=own,
        )
        checking.refuse(problem, "List just those, spelled as the data have them.")
        return False
    if len(names) > 1 and study[0].stated and not stated:
        each = Answer(
            "Each participant had that many.", {"sessions_conducted": {name: dict(study[0].stated) for name in names}}
        )
        problem = say("{sessions_conducted} does not say whose sessions these are.")
        advice = "Give each participant, and under each their phases."
        checking.refuse(problem, advice, [each, FROM_THE_DATA])
        return False
    return True


def _check_phases(record: SessionRecord, series: SeriesRecords, checking: Checking) -> None:
    def refuse(problem: Text, advice: Advice) -> None:
        """Once, however many series have the same fault."""
        checking.stops.add(
            "record_field", checking.document.place("sessions_conducted"), problem, advice, cause=problem
        )

    stated, observed = series.stated, series.by_phase
    for name, conducted in series.conducted.items():
        if conducted is not None and len(observed.get(name, ())) > conducted:
            problem = say(
                "{sessions_conducted} gives {stated} for {name}, but the table has {count}.",
                stated=conducted,
                name=Cell(name),
                count=len(observed[name]),
            )
            refuse(problem, "Count all the phase's sessions, with one observer or two.")
    if len(stated) > 1 and series.sessions[0].keys.phase is None:
        problem = say("{sessions_conducted} lists several phases, but the table has no column headed phase.")
        refuse(
            problem, say("Give that column's heading with {data.phase_column} or, if there is none, list one phase.")
        )
        return
    lists_an_absent_phase = len(series.conducted) > len(observed)
    needs_every_phase = record.criterion is not None and record.criterion.least_coverage is not None
    for name in observed if stated else ():
        hint = did_you_mean(name, stated)
        if series.conducted[name] is None and (hint or lists_an_absent_phase or needs_every_phase):
            problem = say("The table has a phase {name}, which {sessions_conducted} does not list.", name=Cell(name))
            refuse(problem, [hint, "Correct its name, or list it."])


def _require_every_behavior(record: SessionRecord, observations: Observations, checking: Checking) -> None:
    found = {unit.keys.behavior for unit in observations.included}
    for at, behavior in enumerate(record.behaviors if isinstance(record, StudyRecord) else ()):
        if behavior.name not in found:
            advice = "Check how the data spell it. If it was not recorded, take it off the list."
            checking.stop_at(
                "no_units", ("behaviors", at), f"The data hold nothing of {quoted(behavior.name)}.", advice
            )


def check_data(record: SessionRecord, observations: Observations, checking: Checking) -> None:
    names = list(observations.observers)
    if record.supervisors:
        check_round_data(record, observations, checking)
    elif len(names) < 2 and not record.only_participant:
        problem = say("Agreement needs two observers, and the data have only {names}.", names=names_of(names))
        checking.stops.add("columns", observations.place, problem, "Add the second observer's record.")
        return
    if (primary := primary_of(record, observations)) is None:
        _ask_who_is_primary(record, observations, checking)
        return
    _require_every_behavior(record, observations, checking)
    study = series_in(record, observations)
    if len(study) > MAX_SERIES:
        raise too_large(observations.place, f"{MAX_SERIES} behaviors, counting each participant's separately")
    has_a_second = any(session.values.keys() - {primary} for series in study for session in series.sessions)
    unseen = [] if has_a_second or record.only_participant else [name for name in names if name != primary]
    did_not_apply = cache(partial(_did_not_apply, record, study, checking))
    are_listed = _check_participants_listed(record, study, checking)
    for series in study:
        _require_whole_records(record, series, primary, unseen, did_not_apply, checking)
        _check_seconds_fit(record, series, checking)
        if record.answer_key:
            _require_an_order_of_checks(series, observations.place, checking)
        if are_listed:
            _check_phases(record, series, checking)


def warn(record: SessionRecord, observations: Observations, checking: Checking) -> None:
    if record.answer_key or record.supervisors:
        return  # to match the key is the aim, and a total or two often match
    primary = primary_of(record, observations) or ""
    sessions = by_session(observations)
    for name in (name for name in observations.observers if name != primary):
        if record.has_events:
            times = [each.timeline.spans for each in sessions if each.timeline and name in each.values]
            count = sum(len(each[name]) for each in times)
            if count > 1 and all(each[name] == each[primary] for each in times):
                warn_of_copies([primary, name], counted(count, "event"), observations, checking)
        else:
            own = [session.values for session in sessions if name in session.values]
            values = [value for each in own for value in each[name]]
            # Two records of one value throughout, such as no behavior, are alike without being copies.
            if all(each[name] == each[primary] for each in own) and len(set(values)) > 1:
                warn_of_copies([primary, name], counted(len(values), "value"), observations, checking)
