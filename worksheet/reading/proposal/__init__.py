"""Proposes a record's keys from the user's files, for the user to check."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from ...agreement.ioa import Recording
from ...common.sources import InMemory, Source
from ...common.stops import Stop, Trouble
from ...common.text import decode, fold, is_number, label_key, names_an_answer_key, number
from ...common.wording import RECORD_KEYS, with_changes
from ...record.layouts import LAYOUTS
from ...record.parts import Data, Encoding, SessionData
from ...record.patterns import keys_in
from ...record.plan import Behavior, Plan
from ...record.scales import USUAL_MARKS, AnyOf, Count, Duration, Labels, Occurrence, Scale
from ..detect import doubt_together
from ..detect.behaviors import by_behavior
from ..detect.crossed import behaviors_in_headings
from ..detect.labels import LABEL_CHECKS, Found, distinct_labels
from ..detect.structure import filled
from ..detect.words import (
    bare_heading,
    day_of,
    is_a_form_field,
    names_a_behavior,
    names_a_participant,
    names_a_phase,
    names_a_result,
    names_a_session,
    names_seconds,
    shape_of_id,
)
from ..files.session_files import PROGRAMS, is_named_as_a_session_file
from ..files.workbook import is_workbook
from ..pieces import as_laid_out, find_pieces, sheets_with_roles
from ..sheet import Sheet
from . import events
from . import first_look as look_at
from .model import Proposal, Wishes
from .where import where_the_data_are, where_the_events_are

MOST_ROUNDS = 8
_SOUNDS_LIKE = {
    "data.session_column": names_a_session,
    "data.phase_column": names_a_phase,
    "data.participant_column": names_a_participant,
    "data.behavior_column": names_a_behavior,
}
_NEVER_POOL = {"data.unit_column", "data.fill_down", "data.header", "data.session_titles", "behaviors"}


def _scale(recording: Recording | None, texts: Sequence[str]) -> Scale:
    if recording in (None, "trial"):
        return Labels([[text] for text in texts])
    ticks = [text for text in texts if fold(text) in look_at.TICKS]
    if recording == "occurrence":
        return Occurrence([*USUAL_MARKS[0], *ticks], USUAL_MARKS[1])
    return Count() if recording == "count" else Duration("m:ss")


def _is_plain(changes: Mapping[str, Any], sheets: Sequence[Sheet]) -> bool:
    """Whether the column's heading, or its dates, bear out the role that an answer gives it."""
    for key, value in changes.items():
        heading = value if isinstance(value, str) else next(iter(value or ()), "")
        cells = (cell for sheet in sheets[:1] for at in sheet.named(str(heading)) for cell in sheet.cells(at)[:1])
        has_dates = key == "data.session_column" and (isinstance(value, list) or any(map(day_of, cells)))
        if key not in _NEVER_POOL and not (key in _SOUNDS_LIKE and (_SOUNDS_LIKE[key](heading) or has_dates)):
            return False
    return True


def _likeliest_role(stop: Stop, sheets: Sequence[Sheet]) -> Mapping[str, Any] | None:
    """Only a column's role is proposed. No row is left out or pooled before the user has been asked."""
    changes = stop.answers[0].set if stop.answers else {}
    is_a_result = set(changes) == {"data.ignore_columns"} and names_a_result(
        (changes["data.ignore_columns"] or [""])[-1]
    )
    return changes if changes and (is_a_result or _is_plain(changes, sheets)) else None


def _settled(
    files: InMemory, values: dict[str, Any], scale: Scale, has_sessions: bool
) -> tuple[list[Sheet], Plan, list[Stop]]:
    """The sheets once their questions about columns have had their likeliest answers, which go into `values`."""
    for _ in range(MOST_ROUNDS):
        data = (SessionData if has_sessions else Data).model_validate(values["data"])
        behaviors = [Behavior(name, [name], scale, has_own_length=False) for name in values.get("behaviors", ())]
        plan = Plan(
            data, scale, ratings_needed=2 if has_sessions else None, behaviors=behaviors, has_record=not has_sessions
        )
        plan = replace(plan, primary_observer=values["answer_key"], has_a_key=bool(values["answer_key"]))
        found = find_pieces(plan, files)
        plan = as_laid_out(plan, found.pieces)
        sheets, stops = sheets_with_roles(found.pieces, plan)
        stops = [*found.stops, *stops] or doubt_together(sheets, plan)
        changes = next(filter(None, (_likeliest_role(stop, sheets) for stop in stops)), None)
        if changes is None:
            break
        values.update(with_changes(values, changes))
    return sheets, plan, stops


def _write_out_roles(sheet: Sheet, plan: Plan, stops: Sequence[Stop], proposal: Proposal) -> None:
    data = proposal.data
    roles: dict[int, str] = {}
    for key, columns in sheet.keys.items() if not sheet.grid.turned else ():
        references = list(map(sheet.reference, columns))
        data[f"{key}_column"] = references if len(references) > 1 else references[0]
        roles |= dict.fromkeys(columns, f"the {key}s")
    holds = {"observers": "an observer", "categories": "a category's counts", "one": "the ratings"}
    for column in sheet.values if not sheet.has_units_across else ():
        behavior = sheet.column_keys.get(column, {}).get("behavior")
        roles[column] = holds[plan.layout.value_columns] + (f" of {behavior}" if behavior else "")
    roles |= dict.fromkeys(sheet.total_columns, "totals, which are checked")
    # An interval in which nothing was marked is still one.
    numbered = {at for at in sheet.spare if sheet.has_units_across and shape_of_id(sheet.headings[at]) is not None}
    in_doubt = {
        fold(name) for stop in stops for answer in stop.answers for name in answer.set.get("data.ignore_columns") or ()
    }
    in_doubt -= set(map(fold, data.get("ignore_columns", ())))
    for column in (at for at in sheet.columns if at not in {*roles, *sheet.values, *numbered}):
        if sheet.place(column) in {stop.place for stop in stops} or fold(sheet.reference(column)) in in_doubt:
            roles[column] = "in doubt, so the record will ask"
        elif not (sheet.grid.turned and column == 0):
            roles[column] = "left out"
            if not stops:  # until they are answered, it is not known what else would be asked
                data["ignore_columns"] = list(dict.fromkeys([*data.get("ignore_columns", ()), sheet.reference(column)]))
    proposal.roles += [f"{RECORD_KEYS.words(sheet.describe(column))}: {roles[column]}." for column in sorted(roles)]
    if sheet.has_units_across:
        proposal.roles.append(f"The other {len(sheet.values) + len(numbered)} columns: intervals or trials.")
    if sheet.grid.turned and sheet.header is not None and "unit" in sheet.keys and sheet.headings[0]:
        data["observer_column"] = sheet.headings[0]


def _ratings_by(sheets: Sequence[Sheet], plan: Plan) -> tuple[Counter[str], Counter[object]]:
    """How many each observer gave, and how many each unit got."""
    by_observer: Counter[str] = Counter()
    by_unit: Counter[object] = Counter()
    for sheet, row in ((each, row) for each in sheets for row in each.rows):
        cells = [sheet.grid.rows[row][column] for column in sheet.values]
        is_tally = plan.layout.value_columns == "categories"
        by_unit[sheet.key_of(row, "unit") or row] += (
            int(sum(number(cell) or 0 for cell in cells)) if is_tally else filled(cells)
        )
        if sheet.has("observer"):
            by_observer[sheet.key_of(row, "observer")] += 1
        elif not is_tally:
            by_observer.update({name: int(bool(cell)) for name, cell in zip(sheet.values.values(), cells, strict=True)})
    return by_observer, by_unit


def _labels(sheets: Sequence[Sheet], plan: Plan) -> list[str]:
    """A value in doubt stays out of the list, so that the record will ask about it."""
    if plan.layout.value_columns == "categories":
        return list(sheets[0].values.values())
    each = [Found.of(sheet, plan) for sheet in sheets]
    rows = [row for found in each for row in found.rows if len(row) == len(sheets[0].values)]
    labels = distinct_labels(chain.from_iterable(found.labels for found in each))
    found = Found(sheets[0], plan, rows, sorted(labels, key=label_key) if all(map(is_number, labels)) else labels)
    checks = (check for check in LABEL_CHECKS if not (sheets[0].has_units_across and check.compares_columns))
    doubted = {label for check in checks for label, _ in check.doubts(found)}
    initials = {fold(label)[0] for label in found.labels if len(label) > 2} if len(sheets) > 1 else set()
    return [
        label for label in found.labels if label not in doubted and not (label.isalpha() and fold(label) in initials)
    ]


def _behavior(
    name: str | None, sheets: Sequence[Sheet], plan: Plan, usual: Recording, wishes: Wishes
) -> dict[str, Any]:
    parts = [part for sheet in sheets for behavior, part in by_behavior(sheet, plan) if behavior == name]
    texts = distinct_labels(cell for part in parts for at in part.values for cell in part.cells(at))
    recording = look_at.recording_of(texts) if texts else usual
    if recording == "occurrence" and any(
        "trial" in fold(part.headings[at]) for part in parts[:1] for at in part.values
    ):
        recording = "trial"
    if recording == "occurrence" and usual == "count" and all(map(is_number, texts)):  # as its neighbours are
        recording = "count"
    headings = [part.headings[at] for part in parts[:1] for at in part.values]
    if recording in ("count", "duration") and any(
        names_seconds(each.replace("'s", "")) or "duration" in fold(each) for each in headings
    ):
        recording = "duration"
    has_intervals = any(
        bare_heading(part.headings[at]) == "interval" for part in parts[:1] for at in part.keys.get("unit", ())
    )
    recording = wishes.recording or (
        "duration_per_interval" if recording == "duration" and has_intervals else recording
    )
    codes = list(wishes.labels) or _labels(parts, plan) if recording == "trial" and parts else []
    return {"name": name, "recording": recording} | ({"codes": codes} if codes else {})


def _name_the_observers(proposal: Proposal, sheets: Sequence[Sheet], plan: Plan, stops: Sequence[Stop]) -> None:
    by_observer, by_unit = _ratings_by(sheets, plan)
    proposal.observers, proposal.ratings_per_unit = distinct_labels(by_observer), set(by_unit.values()) - {0}
    (first, most), *others = by_observer.most_common() or [("", 0)]
    if proposal.has_sessions and not proposal.answer_key and others and most > others[0][1]:
        proposal.primary_observer = first
    # With a list of observers, no column or name would be asked about any more, and a later one would be left out.
    is_asked_about = any("data.real_observers" in answer.set for stop in stops for answer in stop.answers)
    has_a_column_each = plan.layout.value_columns == "observers" and len(sheets) == 1 and not sheets[0].column_keys
    if has_a_column_each and not is_asked_about:
        proposal.data["observers"] = list(map(sheets[0].reference, sheets[0].values))
    elif plan.data.layout == "long" and not (is_asked_about or proposal.has_sessions):
        proposal.data["observers"] = proposal.observers


def _answer_key(looks: Sequence[Sheet], data: Mapping[str, Any], files: InMemory) -> str | None:
    named = Plan(SessionData.model_validate(data), Count())
    is_by_name = "files" in data or "observer" in f"{data.get('file')} {data.get('sheet')}"
    pieces = find_pieces(named, files).pieces if is_by_name else []
    return look_at.answer_key(looks, [each.given["observer"] for each in pieces if "observer" in each.given])


def _of_events(data: dict[str, Any], logs: Sequence[Sheet], wishes: Wishes) -> Proposal:
    behaviors = events.behaviors_in(logs)
    wanted = set(map(fold, wishes.behaviors))
    if others := [each["name"] for each in behaviors if wanted and fold(each["name"]) not in wanted]:
        data["ignore_codes"] = others
    behaviors = [each for each in behaviors if each["name"] not in others] or [
        {"name": name} for name in wishes.behaviors
    ]
    roles = [f"Exported from: {PROGRAMS.get(data['exported_from'], 'BORIS')}."] if "exported_from" in data else []
    proposal = Proposal(data, has_sessions=True, behaviors=behaviors, roles=roles)
    watched = events.sessions_by_observer(logs, data.get("observer_column", "observer"))
    (first, most), *others = watched.most_common() or [("", 0)]
    if len(keys := list(filter(names_an_answer_key, watched))) == 1:
        proposal.answer_key = keys[0]
    elif len(others) > 1 and most > others[0][1]:
        proposal.primary_observer = first
    return proposal


def _in_utf_8(source: Source, encoding: Encoding) -> Source:
    return source if is_workbook(source) else Source(source.name, (decode(source.content, encoding) or "").encode())


def propose_record(sources: Mapping[str, Source], wishes: Wishes) -> Proposal:
    """`sources` are by the path that the record is to give."""
    if encoding := wishes.encoding:
        proposal = propose_record(
            {path: _in_utf_8(each, encoding) for path, each in sources.items()}, replace(wishes, encoding=None)
        )
        proposal.data["encoding"] = encoding
        return proposal
    if all(is_named_as_a_session_file(path) for path in sources):
        data = events.session_files_data(sources, wishes.has_whole_folders)
        return _of_events(data, events.session_file_logs(sources, data["exported_from"]), wishes)
    looks = [look_at.first_looks(source)[0][0] for source in sources.values()]
    logs = list(filter(None, map(events.as_a_log, looks)))
    if len(logs) == len(looks) and wishes.layout in (None, "events") and wishes.has_sessions is not False:
        return _of_events(where_the_events_are(sources, logs[0], wishes), logs, wishes)
    if wishes.layout == "events":
        raise Trouble(
            'An event log is recognized by a column headed "Behavior" and one headed "Time" or "Start", with no column '
            "of counts or intervals. Head them so, or leave out --from and name them in the record's data."
        )
    first, data = looks[0], where_the_data_are(sources, looks, wishes)
    layout, named_keys = data["layout"], set(keys_in(f"{data.get('file')} {data.get('sheet')}")) - {"observer"}
    has_sessions, files = wishes.has_sessions, InMemory({path: source.content for path, source in sources.items()})
    key = None if has_sessions is False or layout == "counts" else _answer_key(looks, data, files)
    if has_sessions is None:
        is_beyond_a_scale = layout != "counts" and look_at.is_beyond_a_scale(look_at.value_texts(looks, layout, False))
        has_parts = bool(named_keys) or isinstance(data.get("file"), list) or layout == "grid"
        has_sessions = (
            bool(key and look_at.is_a_form(first)) or has_parts or look_at.is_timed(first) or is_beyond_a_scale
        )
    key = key if has_sessions else None
    if key:
        data |= look_at.columns_of_checks(
            first, named_keys or (["session"] if isinstance(data.get("file"), list) else [])
        )
    if has_sessions and look_at.is_a_form(first):
        data["ignore_columns"] = [first.reference(at) for at in look_at.headed(first, is_a_form_field)]
    behaviors = list(wishes.behaviors)
    if LAYOUTS[layout].value_columns == "one":
        if has_sessions and not (
            behaviors
            or look_at.has_one_rating(first)
            or look_at.headed(first, lambda heading: bare_heading(heading) in ("behavior", "behaviour"))
        ):
            behaviors = [first.headings[at] for at in look_at.value_columns(first)]
        elif not any(map(first.named, behaviors)):
            data["rating_column"] = first.reference(look_at.rating_column(first))
    elif has_sessions and layout == "ratings":
        behaviors = behaviors or behaviors_in_headings(first, look_at.value_columns(first))
    if layout == "long" and (column := look_at.observer_column(first)) is not None:
        data["observer_column"] = first.reference(column)
    if wishes.observers and "files" not in data:
        data["observers"] = list(wishes.observers)

    texts = look_at.value_texts(looks, layout, bool(behaviors))
    recording = wishes.recording or (look_at.recording_of(texts) if has_sessions else None)
    scale = _scale(recording, texts)
    if behaviors:
        scale = AnyOf({"figures": Duration("m:ss"), "words": _scale(None, texts)})
    values: dict[str, Any] = {"data": data, "behaviors": behaviors, "answer_key": key}
    sheets, plan, stops = _settled(files, values, scale, has_sessions)
    proposal = Proposal(values["data"], has_sessions, answer_key=key)
    if recording:
        proposal.behaviors = [
            _behavior(name, sheets, plan, recording, wishes) for name in values["behaviors"] or [None]
        ]
        if ticks := [text for text in texts if fold(text) in look_at.TICKS and recording == "occurrence"]:
            others = [text for text in texts if text not in ticks]
            proposal.data["marks"] = {"occurred": ticks} | ({"did_not_occur": others} if others else {})
    if not (sheets and sheets[0].values):
        proposal.roles = ["The columns' roles are not plain, so the record will ask."]
        return proposal
    _write_out_roles(sheets[0], plan, stops, proposal)
    _name_the_observers(proposal, sheets, plan, stops)
    if not recording:
        proposal.labels = list(wishes.labels) or _labels(sheets, plan)
    return proposal
