"""The roles of an event log's columns, and the doubts about its rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...common.stops import Stop, Stopped
from ...common.text import fold, id_key, is_slip, number
from ...common.wording import Answer, Cell, names_of, say
from ...record.plan import Plan
from ..files.session_files import SessionGrid
from ..layouts.events import STATUSES
from ..sheet import Sheet
from .behaviors import columns_naming_behaviors, no_behavior_named, unknown_behaviors
from .column_answers import as_behaviors, distinct_texts
from .keys import columns_written_once, fill_down, gaps_in_keys, key_columns, take_key, take_session_columns
from .observation_ids import take_observation_ids
from .partners import keep_listed_observers
from .roles import complete, take_ignored
from .words import (
    DURATION_HEADINGS,
    START_HEADINGS,
    STOP_HEADINGS,
    VIDEO_HEADINGS,
    bare_heading,
    names_another_unit_of_time,
)

FEWEST_DOUBLED = 3
FEWEST_BUNCHED = 6
MOST_NAMES_COMPARED = 50


def _take(sheet: Sheet, role: str, key: str, declared: str | None, usual: Sequence[str]) -> None:
    columns = key_columns(sheet, key, [declared] if declared else [], usual, required=role == "start")
    for column in sheet.values.keys() & set(columns):
        problem = say("{column} cannot hold two things at once.", column=sheet.describe(column))
        raise Stopped("columns", sheet.place(column), problem, "", [Answer("Take that back.", {f"data.{key}": None})])
    sheet.values |= dict.fromkeys(columns, role)


def _take_status(sheet: Sheet, plan: Plan) -> None:
    """A column that says of every event whether it starts or ends an episode."""
    (start,) = (column for column, role in sheet.values.items() if role == "start")
    rows = [row for row in sheet.rows if sheet.grid.rows[row][start]]
    for column in sheet.spare:
        texts = {row: fold(sheet.grid.rows[row][column]) for row in rows}
        said = {STATUSES[text] for text in texts.values() if text in STATUSES}
        others = [row for row, text in texts.items() if text and text not in STATUSES]
        is_named = fold(sheet.headings[column]) in ("status", "behavior type")
        is_plain = {"start", "stop"} <= said or (not others and all(texts.values()))
        if said and (is_named or is_plain):
            if others:
                problem = "This does not say whether the row is a point, a start or a stop."
                raise Stopped(
                    "columns", sheet.grid.place(others[0], column), problem, "Correct it, or export it again."
                )
            sheet.values[column] = "status"
            return


def _take_durations(sheet: Sheet, plan: Plan) -> None:
    """An episode may be given by how long it lasted, in place of its end."""
    for column, role in sheet.values.items():
        if role == "stop" and bare_heading(sheet.headings[column]) in DURATION_HEADINGS:
            problem = say("{column} holds lengths, and not the times of the ends.", column=sheet.describe(column))
            as_lengths = Answer("It is how long each episode lasted.", {"data.stop_column": None})
            raise Stopped("columns", sheet.place(column), problem, "If it does hold ends, head it Stop.", [as_lengths])
    if plan.timing and any(plan.timing.are_episodes.values()) and "stop" not in sheet.values.values():
        _take(sheet, "lasted", "stop_column", None, DURATION_HEADINGS)


def _take_behaviors(sheet: Sheet, plan: Plan) -> None:
    if not sheet.has("behavior"):
        take_key(sheet, plan, "behavior", ["behavior", "behaviour"])
    if plan.behaviors and not sheet.has("behavior"):
        if len(plan.behaviors) > 1 or columns_naming_behaviors(sheet, plan):
            raise no_behavior_named(sheet, plan)
        sheet.given = sheet.given | {"behavior": plan.behaviors[0].name}


def propose_event_roles(sheet: Sheet, plan: Plan) -> None:
    if isinstance(sheet.grid, SessionGrid):
        sheet.keys, sheet.values = {"behavior": [0]}, {1: "start", 2: "stop", 3: "length"}
        return
    data = plan.sessions
    take_ignored(sheet, plan)
    _take(sheet, "start", "time_column", data.time_column, START_HEADINGS)
    _take(sheet, "stop", "stop_column", data.stop_column, STOP_HEADINGS)
    _take(sheet, "length", "length_column", data.length_column, [])
    _take_durations(sheet, plan)
    if data.exported_from == "boris" and not data.length_column:
        _take(sheet, "video", "length_column", None, VIDEO_HEADINGS)
    take_observation_ids(sheet, plan)
    take_key(sheet, plan, "observer", ["observer"], required=not sheet.has("observer"))
    take_session_columns(sheet, plan)
    _take_behaviors(sheet, plan)
    _take_status(sheet, plan)
    for down, across in sheet.grid.merged_ranges():
        if down[0] in sheet.rows and len(down) > 1 and across[0] in sheet.values:
            raise Stopped("columns", sheet.grid.place(down[0], across[0]), "These cells are merged.", "Unmerge them.")
    complete(sheet, plan)


def _concealed_rows(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    """Leaves out those that the user has said are no events."""
    grid, doubted = sheet.grid, {}
    if not (grid.formatting.hidden_rows or grid.formatting.struck):
        return
    for row in sheet.rows:
        if grid.is_hidden(row) or any(grid.is_struck(row, column) for column in sheet.used):
            doubted[row] = f"{grid.name}, {grid.address(row)}" if sheet.is_one_of_several else grid.address(row)
    for key in ("ignore_rows", "real_units"):
        answered = set(map(id_key, getattr(plan.data, key)))
        for row in [row for row, name in doubted.items() if id_key(name) in answered]:
            sheet.names_found.add((key, id_key(doubted[row])))
            sheet.left_out |= {row: doubted[row]} if key == "ignore_rows" else {}
            del doubted[row]
    sheet.rows = [row for row in sheet.rows if row not in sheet.left_out]
    if doubted:
        first, *others = map(grid.place, doubted)
        answers = [
            Answer("Leave them out.", plan.adding("ignore_rows", doubted.values())),
            Answer("They count.", plan.adding("real_units", doubted.values())),
        ]
        yield Stop("columns", first, "This row is hidden, filtered out or struck through.", "", answers, also=others)


def _empty_file(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    """BORIS exports only an observation that was made. Any other empty table may be a form that nobody used."""
    name = sheet.grid.name
    answered = plan.said_of_an_empty_record(name)
    sheet.names_found.update((key, id_key(name)) for key in answered)
    if "did_not_watch" in answered or "observer" not in sheet.given:
        sheet.given = {key: own for key, own in sheet.given.items() if key != "observer"}
    elif not (answered or plan.sessions.exported_from):
        answers = [
            Answer("The observer watched, and saw nothing.", plan.adding("saw_nothing", [name])),
            Answer("The observer did not watch.", plan.adding("did_not_watch", [name])),
        ]
        yield Stop("columns", sheet.grid.place(), "This record has headings, but no events.", "", answers)


def _pasted_twice(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    """Two key presses can share a second, but not every one of a record."""
    if plan.data.every_id_is_a_unit or isinstance(sheet.grid, SessionGrid):
        return
    for rows in sheet.rows_by_record():
        times = Counter(tuple(sheet.grid.rows[row]) for row in rows)
        name = f"{sheet.grid.name}, {sheet.grid.address(rows[0])}"
        if len(times) >= FEWEST_DOUBLED and min(times.values()) > 1:
            sheet.names_found.add(("real_units", id_key(name)))
            if id_key(name) not in map(id_key, plan.data.real_units):
                problem = "Every row of the record that starts here stands twice."
                counts = Answer("Each row is an event of its own.", plan.adding("real_units", [name]))
                place = sheet.grid.place(rows[0])
                yield Stop("duplicate_rating", place, problem, "If it was pasted twice, delete the copy.", [counts])


def doubt_event_rows(sheet: Sheet, plan: Plan) -> list[Stop]:
    if not sheet.rows:
        return list(_empty_file(sheet, plan))
    stops = list(_concealed_rows(sheet, plan))
    # An empty behavior has a meaning of its own, and a row with an ignored code still says who watched.
    sessions = replace(sheet, keys={key: columns for key, columns in sheet.keys.items() if key != "behavior"})
    if plan.data.fill_down:
        fill_down(sessions, columns_written_once(sessions))
    stops += [*gaps_in_keys(sessions, plan)] or unknown_behaviors(replace(sheet), plan)
    keep_listed_observers(sheet, plan)
    return [*stops, *_pasted_twice(sheet, plan)]


def times_in_another_unit(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    """By their heading, or because as minutes they would all still fit in the session."""
    length = plan.timing and plan.timing.session_length
    if plan.sessions.plain_numbers or plan.sessions.exported_from or plan.data.every_id_is_a_unit:
        return
    columns = [
        (sheet, at) for sheet in sheets for at, role in sheet.values.items() if role in ("start", "stop", "lasted")
    ]
    plain = {each: [time for cell in set(each[0].cells(each[1])) if (time := number(cell))] for each in columns}
    named = [each for each in columns if plain[each] and names_another_unit_of_time(each[0].headings[each[1]])]
    starts = [time for (sheet, at), own in plain.items() if sheet.values[at] == "start" for time in own]
    are_bunched = length and len(starts) >= FEWEST_BUNCHED and 60_000 * max(starts) <= length
    if named or are_bunched:
        sheet, column = (named or columns)[0]
        answers = [Answer("They are seconds.", {"data.plain_numbers": "seconds"})]
        if are_bunched or len(named) == sum(map(bool, plain.values())):
            answers.insert(0, Answer("They are minutes, so 1.5 is 90 seconds.", {"data.plain_numbers": "minutes"}))
        problem = say("The times in {column} may not be seconds.", column=sheet.describe(column))
        advice = "If they are in any other form, such as 1.30 for 1:30 or a fraction of a day, write them as m:ss."
        yield Stop("columns", sheet.place(column), problem, advice, answers)


def several_codes(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    """In the data of a record of one behavior."""
    codes = distinct_texts(
        sheet.key_of(row, "behavior") for sheet in sheets if not plan.behaviors for row in sheet.rows
    )
    codes = [code for code in codes if id_key(code) not in map(id_key, plan.sessions.ignore_codes)]
    if len(codes) > 1:
        problem = say("The events are of {codes}, but the record is of one behavior.", codes=names_of(codes))
        each = Answer("Each is its own behavior.", as_behaviors(plan, codes))
        advice = say("Any that is no behavior of this report goes under {data.ignore_codes}.")
        yield Stop("unknown_label", sheets[0].place(), problem, advice, [each])


def _may_mean(rare: str, usual: str) -> bool:
    """A slip, or the usual name with something beside it, as in "Ana K"."""
    return is_slip(rare, usual) or re.search(rf"(?<!\w){re.escape(fold(usual))}(?!\w)", fold(rare)) is not None


def misspelled_names(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    """A slip in an observer's name would take some of their events for another's."""
    first: dict[str, tuple[Sheet, int]] = {}
    uses: Counter[str] = Counter()
    for sheet in sheets:
        for row in sheet.rows if "observer" in sheet.keys else sheet.rows[:1]:
            first.setdefault(name := sheet.key_of(row, "observer"), (sheet, row))
            uses[name] += 1
    sheets[0].names_found.update(("real_observers", id_key(name)) for name in uses)
    sure = set(map(id_key, [*plan.sure_observers, *plan.data.observers]))
    names = [name for name, _ in uses.most_common(MOST_NAMES_COMPARED) if name]
    for at, name in enumerate(names):
        usual = next((other for other in names[:at] if id_key(other) != id_key(name) and _may_mean(name, other)), None)
        if usual and id_key(name) not in sure:
            sheet, row = first[name]
            problem = say("{name} may be a slip for {usual}.", name=Cell(name), usual=Cell(usual))
            other = Answer("That is another person.", plan.adding("real_observers", [name]))
            yield Stop("columns", sheet.grid.place(row), problem, "If it is, correct it.", [other])
