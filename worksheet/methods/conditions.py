"""The conditions that every method puts on a record and its data."""

from collections.abc import Collection, Sequence

from ..common.limits import MAX_OBSERVERS
from ..common.stops import Advice
from ..common.text import closest, counted, fold, id_key, quoted
from ..common.wording import Answer, Cell, Setting, Text, for_typists, names_of, say
from ..observations import views
from ..observations.model import Exclusions, Observations, Selection, Value
from ..record.base import Record
from ..record.checking import Checking, Meaning
from ..record.design import CONDITIONS
from ..record.files import FilePart
from ..record.layouts import LAYOUTS, SAID_BY_A_MAP
from ..record.parts import Data, SessionData
from ..record.patterns import MOST_OPEN_PARTS, NAMED_KEYS, keys_in, open_parts

EXCLUDE_IT = say("list the unit under {exclusions}, with the reason")
MOST_IDS_COMPARED = 1_000


def check_shared_fields(record: Record, checking: Checking) -> None:
    if record.analyst and record.verifier and fold(record.analyst) == fold(record.verifier):
        problem = f"{quoted(record.verifier)} is both the analyst and the verifier."
        advice = "Name a second person to check the worksheet."
        checking.stop_at("verifier_not_independent", ("verifier",), problem, advice)
    for question, condition in CONDITIONS.items():
        if getattr(record.design, question, None) is False:
            is_no = say("{key} is no: {problem}", key=Setting(("design", question)), problem=condition.problem)
            checking.refuse(is_no, condition.advice, code=condition.code)
    _check_criterion(record, checking)
    if record.data:
        check_data_keys(record.data, checking)


def not_rated(record: Record) -> Meaning:
    return ("data", "not_rated"), record.data.not_rated if record.data else []


def _check_criterion(record: Record, checking: Checking) -> None:
    criterion = record.criterion
    if not criterion:
        return
    if criterion.measure and criterion.measure not in record.MEASURES:
        given, own = criterion.measure.replace("_", " "), record.MEASURES[0].replace("_", " ")
        problem = say(
            "{criterion.measure} is {given}, and {name} has only {own}.", given=given, name=record.NAME, own=own
        )
        advice = "A standard for one measure does not carry over to another. Remove it, or choose one anew."
        checking.refuse(problem, advice)
    elif criterion.at_least and criterion.measure != "coefficient" and criterion.threshold < 0:
        problem = say("{criterion.at_least} is below zero, which an agreement cannot be.")
        checking.refuse(problem, "Write a figure such as 80%.")


def _keys_named(part: FilePart) -> list[str]:
    stated = [key for key in NAMED_KEYS if getattr(part, key)]
    return [*stated, *keys_in(part.path), *keys_in(part.sheet or "")]


def _check_named_parts(data: Data, named_keys: set[str], checking: Checking) -> None:
    key = ("data", "map" if data.map else "files" if data.files else "file")
    layout = LAYOUTS[data.layout] if data.layout else None
    of_sessions = sorted(named_keys.union(*(each.keys for each in data.map)) - {"observer", "unit", "category", "code"})
    if not isinstance(data, SessionData) and (of_sessions or (layout and layout.needs_sessions)):
        what = layout.words if layout and layout.needs_sessions else f"a {of_sessions[0]}"
        checking.stop_at("record_field", key, f"Only percentage agreement can use {what}.", say("Check {method}."))
    if "observer" in named_keys and not data.files and layout and layout.observers_across:
        problem = say(
            "A file or sheet is named for its observer, but {data.layout} has the observers inside the table."
        )
        own = Answer("Each holds one observer's record, with a row for each unit.", {"data.layout": "long"})
        checking.stop_at("record_field", key, problem, "", [own])
    if any(len(open_parts(name or "")) > MOST_OPEN_PARTS for part in data.parts for name in (part.path, part.sheet)):
        too_many = f"A pattern is above the limit of {MOST_OPEN_PARTS} open parts."
        checking.stop_at("too_large", key, too_many, "Use fewer, or list the files.")


def _unused_keys(data: Data, named_keys: set[str]) -> Sequence[str]:
    if data.map:
        return SAID_BY_A_MAP
    unused = LAYOUTS[data.layout].unused_keys if data.layout else ()
    return [key for key in unused if key != "file" or data.files or "observer" not in named_keys]


def check_data_keys(data: Data, checking: Checking) -> None:
    # As typed, because validation drops a faulty value, and merges names that differ only in their spaces.
    typed = checking.document.values["data"]
    if any(stop.place.key[:2] in (("data", "map"), ("data", "layout")) for stop in checking.stops.capped()):
        return
    named_keys = {key for part in data.parts for key in _keys_named(part)}
    unused = _unused_keys(data, named_keys)
    said = Setting(("data", "map")) if data.map else Setting(("data", "layout"), data.layout or "")
    needed = "files" if "file" in unused else "file"
    if not (data.map or typed.get(needed) or (typed.get("files") and "files" not in unused)):
        advice: Advice = ["Add it.", for_typists(Data.model_fields[needed].description or "")]
        checking.refuse(say("{key} is needed.", key=Setting(("data", needed))), advice)
    elif data.file and data.files and not {"file", "files"}.intersection(unused):
        checking.refuse(say("{data.file} and {data.files} are both given."), "Keep one.")
    _check_named_parts(data, named_keys, checking)
    idle = [f"data.{name}" for name in unused if getattr(data, name, None)]
    checking.refuse_given(
        idle, say("has no meaning with {said}", said=said), say("Check {key}.", key=Setting(said.key))
    )
    names = typed["files"] if data.files else data.observers
    key = ("data", "files" if data.files else "observers")
    checking.refuse_repeats([(key, [name]) for name in names], "observers", id_key)
    if len(names) > MAX_OBSERVERS:
        checking.stop_at("too_large", key, f"This is above the limit of {MAX_OBSERVERS:,} observers.", "Use fewer.")


def _unsaid_key(selection: Selection, several: Collection[str]) -> str | None:
    """A session's number, or a unit's, can stand again under another participant or session."""
    for key in ("participant", "session") if selection.unit else ("participant",):
        if not getattr(selection, key) and key in several:
            return key
    return None


def check_exclusions(record: Record, observations: Observations, checking: Checking) -> None:
    exclusions = Exclusions(record.left_out())
    present = {each for unit in observations.excluded for each in exclusions.covering(unit.keys.identity())}
    several = [
        key for key in ("participant", "session") if len({getattr(unit.keys, key) for unit in observations.units}) > 1
    ]
    seen = set()
    for index, selection in enumerate(record.left_out()):
        identity, key = selection.comparable(), ("exclusions", index)
        name = " of ".join(f"{word} {quoted(text)}" for word, text in reversed(selection.given().items()))
        if identity in seen:
            checking.stop_at("record_field", key, f"There are two exclusions of {name}.", "Give both reasons in one.")
        elif unsaid := _unsaid_key(selection, several):
            checking.stop_at(
                "record_field", key, f"The exclusion of {name} does not name its {unsaid}.", f"Add the {unsaid}."
            )
        elif identity not in present:
            checking.stop_at(
                "unknown_exclusion",
                key,
                f"The record excludes {name}, which is not in the table.",
                [
                    _nearest_id(selection, observations) if checking.stops.has_room("unknown_exclusion") else "",
                    "Correct the id. An excluded unit keeps its row in the table, even if the row is empty.",
                ],
            )
        seen.add(identity)


def _nearest_id(selection: Selection, observations: Observations) -> Text:
    """In a clinic's log, a session's name is its date and its technician."""
    of_theirs = (unit.keys for unit in observations.units if selection.participant in (None, unit.keys.participant))
    sessions = dict.fromkeys(keys.session or "" for keys in of_theirs)
    if longer := [name for name in sessions if name.startswith(f"{selection.session} ")]:
        return say("Did you mean session {names}?", names=names_of(longer, 4, "or"))
    typed, ids = selection.unit, (unit.id for unit in observations.units[:MOST_IDS_COMPARED])
    nearest = closest(typed, ids) if typed and not typed.isdigit() else None
    return say("Did you mean {id}?", id=Cell(nearest)) if nearest else ""


def set_aside_the_unsampled(observations: Observations) -> None:
    """In a reliability sample, only some units were meant to have a second observer."""
    for row in views.rated_by_the_first_alone(observations):
        row.unit.is_sampled = False


def warn_of_identical_observers(observations: Observations, checking: Checking) -> None:
    records: dict[str, list[tuple[int, Value]]] = {name: [] for name in observations.observers}
    for index, row in enumerate(views.rows(observations, observations.included)):
        for name, value in row.ratings.items():
            records[name].append((index, value))
    names_by_record: dict[tuple[tuple[int, Value], ...], list[str]] = {}
    for name, record in records.items():
        # Two records of one value throughout, such as no behavior, are alike without being copies.
        if len({value for _, value in record}) > 1:
            names_by_record.setdefault(tuple(record), []).append(name)
    for shared, names in names_by_record.items():
        if len(names) > 1:
            warn_of_copies(names, counted(len(shared), "unit"), observations, checking)


def warn_of_copies(names: Sequence[str], units: str, observations: Observations, checking: Checking) -> None:
    checking.warnings.add(
        "identical_observers",
        observations.place,
        say("The records of {names} are identical on all {units}.", names=names_of(names), units=units),
        "That can happen, but a record pasted twice looks the same and inflates agreement. Check the originals.",
    )
