"""Where each rating has a row of its own: ratings that may fail to find their partners, or find the wrong ones."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from ...common.stops import Place, Stop
from ...common.text import fold, id_key, is_slip, listed, quoted
from ...common.wording import Answer, Cell, names_of, say
from ...observations import views
from ...observations.model import Observations, Selection, Unit
from ...record.plan import Plan
from ..sheet import Sheet
from .column_answers import as_behaviors, distinct_texts, leave_out
from .observers import ROWS_COMPARED, Panel, doubted_observers
from .structure import filled_down, is_in_runs
from .words import (
    day_of,
    describes_an_observer,
    is_timestamp,
    names_a_behavior,
    names_a_participant,
    names_a_session,
    names_remarks,
    numbers_in,
)

MOST_NAMES_COMPARED = 50
SHORTEST_MISSPELLED = 5
MOST_DAYS = 31
FEWEST_LOST = 3
"""Ratings of one observer that all lack a partner. Fewer can be units that nobody else reached."""


def _rows_by_observer(sheet: Sheet) -> dict[str, list[int]]:
    names: dict[str, str] = {}
    rows: defaultdict[str, list[int]] = defaultdict(list)
    for row in sheet.rows:
        name = sheet.key_of(row, "observer")
        rows[names.setdefault(id_key(name), name)].append(row)
    rows.pop("", None)
    return rows


def _unit_of(sheet: Sheet, row: int) -> tuple[str, ...]:
    return tuple(id_key(sheet.key_of(row, key)) for key in Selection._fields if sheet.has(key))


def _is_confirmed(name: str, plan: Plan) -> bool:
    return id_key(name) in map(id_key, plan.sure_observers)


def misspelled_observers(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    """Two names that never rate the same unit, and are spelled alike or together rate each unit once."""
    rows = _rows_by_observer(sheet)
    sheet.names_found.update(("real_observers", id_key(name)) for name in rows)
    units = {name: {_unit_of(sheet, row) for row in own} for name, own in rows.items()}
    every_unit = set().union(*units.values())
    listed_names = set(map(id_key, plan.data.observers))
    by_use = sorted(rows, key=lambda name: (id_key(name) not in listed_names, -len(rows[name])))
    for at, name in enumerate(by_use):
        if id_key(name) in listed_names or _is_confirmed(name, plan):
            continue
        for usual in by_use[: min(at, MOST_NAMES_COMPARED)]:
            fills_the_gaps = id_key(usual) in listed_names and len(units[name]) + len(units[usual]) == len(every_unit)
            if units[name].isdisjoint(units[usual]) and (fills_the_gaps or is_slip(name, usual)):
                first, *others = (sheet.grid.place(row, sheet.keys["observer"][0]) for row in rows[name])
                answers = [Answer("That is another person.", plan.adding("real_observers", [name]))]
                if listed_names:
                    answers = [
                        Answer("That is another person, whose ratings count.", plan.adding("observers", [name])),
                        Answer("That is another person, whose ratings are left out.", answers[0].set),
                    ]
                problem = say(
                    "{name} rates only units that {usual} does not, and may be the same person.",
                    name=Cell(name),
                    usual=Cell(usual),
                )
                yield Stop("columns", first, problem, "If so, spell the name in one way.", answers, also=others)
                break


def keep_listed_observers(sheet: Sheet, plan: Plan) -> None:
    if wanted := set(map(id_key, plan.data.observers)):
        sheet.rows = [row for row in sheet.rows if id_key(sheet.key_of(row, "observer")) in {*wanted, ""}]
        if id_key(sheet.given.get("observer", "")) not in wanted:
            sheet.given = {key: name for key, name in sheet.given.items() if key != "observer"}


def listed_but_absent(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    found = {id_key(name) for sheet in sheets for name in _rows_by_observer(sheet)} if plan.data.observers else set()
    if absent := [quoted(name) for name in plan.data.observers if id_key(name) not in found]:
        problem = f"There is no rating by {listed(absent)}."
        yield Stop("columns", sheets[0].grid.place(), problem, say("Correct {data.observers}."))


def columns_that_divide_the_files(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    """A learner or a behavior that is the same throughout each file, and not in all of them."""
    seen: dict[object, str] = {}
    for sheet in sheets if plan.has_sessions and len(sheets) > 1 else ():
        for column in sheet.spare:
            heading, values = sheet.headings[column], distinct_texts(sheet.cells(column))
            key = "participant" if names_a_participant(heading) else "behavior" if names_a_behavior(heading) else None
            if key and len(values) == 1 and not sheet.has(key):
                other = seen.setdefault(fold(heading), values[0])
                if id_key(other) != id_key(values[0]):
                    names = distinct_texts(
                        cell for each in sheets for at in each.named(heading) for cell in each.cells(at)
                    )
                    change = {f"data.{key}_column": heading} | (as_behaviors(plan, names) if key == "behavior" else {})
                    answers = [
                        Answer(f"Each is its own {key}.", change),
                        leave_out(sheet, plan, column, ": all are one series"),
                    ]
                    problem = say(
                        "{column} has {own} here, but {other} in another file or sheet.",
                        column=sheet.describe(column),
                        own=Cell(values[0]),
                        other=Cell(other),
                    )
                    yield Stop("columns", sheet.place(column), problem, "", answers)
                    return


def differing_columns(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    """Observers' rows for one unit differ in a column that says whom or when they are about."""
    records: defaultdict[str, list[tuple[Sheet, int, list[int]]]] = defaultdict(list)
    for sheet in sheets:
        for column in sheet.spare:
            heading = sheet.headings[column]
            if heading and not (names_remarks(heading) or describes_an_observer(heading)):
                records[fold(heading)] += [(sheet, column, rows) for rows in _rows_by_observer(sheet).values()]
    for shared in records.values():
        seen: dict[tuple[str, ...], tuple[str, Place]] = {}
        for sheet, column, rows in shared:
            cells = filled_down([sheet.grid.rows[row][column] for row in rows])
            is_own_name = id_key(cells[0]) == id_key(sheet.key_of(rows[0], "observer"))
            if is_own_name or not (cells[0] and is_in_runs(cells) and (len(set(cells)) < len(cells))):
                continue
            if stop := _first_difference(sheet, plan, column, dict(zip(rows, cells, strict=True)), seen):
                yield stop
                break


def _first_difference(
    sheet: Sheet, plan: Plan, column: int, cells: Mapping[int, str], seen: dict[tuple[str, ...], tuple[str, Place]]
) -> Stop | None:
    for row, cell in cells.items():
        other, place = seen.setdefault(_unit_of(sheet, row), (cell, sheet.grid.place(row, column)))
        is_one_date = day_of(cell) and day_of(other) and _may_be_one_date(cell, other)
        if id_key(cell) != id_key(other) and not is_one_date:
            return Stop(
                "columns",
                sheet.grid.place(row, column),
                say(
                    "{column} has {cell} here, but {other} for the same unit in {place}.",
                    column=sheet.describe(column), cell=Cell(cell), other=Cell(other), place=place.text,
                ),
                "If the observers watched different learners or sessions, use the records that belong together.",
                [leave_out(sheet, plan, column, ": the observers rated the same thing")],
            )  # fmt: skip
    return None


def _title_facts(sheet: Sheet) -> Iterator[tuple[str, str, int]]:
    """From lines above the header such as "Learner: C07", each with its row."""
    for row in range(sheet.header or 0):
        line = ":".join(cell.rstrip(":") for cell in sheet.grid.rows[row] if cell)
        for name, value in pairwise(map(str.strip, line.split(":"))):
            says_what = names_a_participant(name) or names_a_behavior(name) or names_a_session(name)
            if says_what and len(name.split()) <= 2 and value:
                yield fold(name), value, row


def differing_titles(sheets: Sequence[Sheet], plan: Plan) -> Iterator[Stop]:
    """Files that are read as one, and whose titles name different learners, behaviors or days."""
    seen: dict[object, tuple[str, Place]] = {}
    for sheet in sheets:
        for name, value, row in _title_facts(sheet):
            keys = ["participant"] if names_a_participant(name) else ["participant", "behavior"]
            keys += ["session", "phase"] if names_a_session(name) else []
            about = tuple(id_key(sheet.given.get(key, "")) for key in keys)
            other, place = seen.setdefault((about, name), (value, sheet.grid.place(row)))
            if id_key(value) == id_key(other) or _may_be_one_date(value, other):
                continue
            line = f"{sheet.grid.name}, {sheet.grid.address(row)}"
            sheet.names_found.add(("ignore_rows", id_key(line)))
            if id_key(line) not in map(id_key, plan.data.ignore_rows):
                yield Stop(
                    "columns",
                    sheet.grid.place(row),
                    say(
                        "This title has {value}, but {place} has {other}.",
                        value=Cell(value),
                        other=Cell(other),
                        place=place.text,
                    ),
                    "If the observers watched different learners or sessions, use the records that belong together.",
                    [Answer("Pass over it: the observers rated the same thing.", plan.adding("ignore_rows", [line]))],
                )


def _day_and_month(text: str) -> list[int]:
    numbers = numbers_in(day_of(text) or text)
    if len(numbers) == 3:
        del numbers[0 if numbers[0] > MOST_DAYS else 2]
    return sorted(numbers)


def _may_be_one_date(first: str, second: str) -> bool:
    """A spreadsheet turns 1-2 into a date, and a date can be a date in one cell and text in another."""
    if not (day_of(first) or day_of(second)) or _day_and_month(first) != _day_and_month(second):
        return False
    forms = {re.sub(r"[^\W\d_]+", "a", re.sub(r"\d+", "9", fold(text))) for text in (first, second)}
    return len(forms) == 2 and not (is_timestamp(first) and is_timestamp(second))


def _bare(name: str) -> str:
    """Without a video file's ending."""
    return re.sub(r"\.(mp4|mov|avi|m4v|mkv|wmv|webm|mp3|wav)$", "", fold(name))


def _are_one_name(first: str, second: str) -> bool:
    """ "clip 07" and "clip7", or "Clip 7" and "7"."""
    words = [re.findall(r"[^\W\d_]+", fold(text)) for text in (first, second)]
    same_words = words[0] == words[1] or not all(words)
    return (numbers_in(first) == numbers_in(second) and same_words) or _may_be_one_date(first, second)


def _misspellings(names: Collection[str]) -> Iterator[tuple[str, str]]:
    """Of ids that are words. Short ones, such as "cat" and "car", differ by a letter on purpose."""
    words = [name for name in names if len(name) >= SHORTEST_MISSPELLED and not numbers_in(name)][:MOST_NAMES_COMPARED]
    return (pair for pair in combinations(words, 2) if is_slip(*pair) or is_slip(*reversed(pair)))


def _twins(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    alike: defaultdict[object, list[str]] = defaultdict(list)
    for name in names:
        numbers = _day_and_month(name) if day_of(name) else sorted(numbers_in(_bare(name)))
        others = alike[tuple(numbers) or "".join(filter(str.isalnum, _bare(name)))]
        yield from (
            (other, name)
            for other in others[:MOST_NAMES_COMPARED]
            if not numbers or _are_one_name(_bare(other), _bare(name))
        )
        others.append(name)


def _is_real(name: str, plan: Plan) -> bool:
    return bool(plan.data.every_id_is_a_unit) or id_key(name) in map(id_key, plan.data.real_units)


def ids_written_two_ways(observations: Observations, plan: Plan) -> Iterator[Stop]:
    """Some observers rated the one and the others the other, so one unit would count as two."""
    if not plan.layout.names_observers_by_row:
        return
    sessions = {
        session.keys: {row.unit.id: row for row in session.rows if 0 < len(row.ratings) < len(session.values)}
        for session in views.by_session(observations)
        if len(session.values) > 1
    }
    pairs = [
        (rows[first].unit, rows[second].unit)
        for rows in sessions.values()
        for first, second in dict.fromkeys([*_twins(rows), *_misspellings(rows)])
        if rows[first].ratings.keys().isdisjoint(rows[second].ratings) and not _is_real(second, plan)
    ]
    if pairs:
        twin, unit = pairs[0]
        rated_by = names_of(list(sessions[unit.keys._replace(unit="")][unit.id].ratings))
        yield Stop(
            "duplicate_unit",
            unit.origin.place,
            say(
                "{who} rated {unit}, and the others {twin} ({place}).",
                who=rated_by,
                unit=unit.name,
                twin=twin.name,
                place=twin.origin.place.text,
            ),
            "If they are one unit, write its id the same way everywhere.",
            [Answer("They are different units.", plan.adding("real_units", (unit.id for _, unit in pairs)))],
            also=[unit.origin.place for _, unit in pairs[1:]],
        )


def sessions_written_two_ways(observations: Observations, plan: Plan) -> Iterator[Stop]:
    by_participant: defaultdict[str | None, dict[str, Unit]] = defaultdict(dict)
    for unit in observations.included:
        by_participant[unit.keys.participant].setdefault(unit.keys.session or "", unit)
    for first_units, first, second in ((own, *twins) for own in by_participant.values() for twins in _twins(own)):
        if not _is_real(second, plan):
            yield Stop(
                "duplicate_unit",
                first_units[second].origin.place,
                say(
                    "The sessions {first} and {second} may be one, written in two ways.",
                    first=Cell(first),
                    second=Cell(second),
                ),
                "If so, write it the same way everywhere.",
                [Answer("They are different sessions.", plan.adding("real_units", [second]))],
            )


def observers_without_partners(observations: Observations, plan: Plan) -> Iterator[Stop]:
    if plan.has_sessions:  # where a session with no primary record is a missing rating
        return
    lone: Counter[str] = Counter()
    paired: set[str] = set()
    for row in views.rows(observations, observations.included):
        if len(row.ratings) == 1:
            lone.update(row.ratings.keys())
        else:
            paired.update(row.ratings)
    for name, count in lone.items():
        if (
            paired
            and name not in paired
            and count >= FEWEST_LOST
            and not (plan.data.every_id_is_a_unit or _is_confirmed(name, plan))
        ):
            yield Stop(
                "columns",
                observations.observers[name].place,
                say("Nobody else rated any of the {count} units that {name} rated.", count=count, name=Cell(name)),
                "If they are the same units, write their ids the same way everywhere.",
                [Answer("That is right: those were other units.", plan.adding("real_observers", [name]))],
            )


def results_among_observers(observations: Observations, plan: Plan) -> Iterator[Stop]:
    """The checks on columns, for the names in a table with a row per rating."""
    if not (plan.data.layout == "long" or plan.is_stacked) or plan.data.observers or len(observations.observers) < 3:
        return
    names = dict(enumerate(observations.observers))
    ratings = [row.ratings for row in views.rows(observations, observations.included[:ROWS_COMPARED])]
    cells = {at: [plan.scale.write(row[name]) if name in row else "" for row in ratings] for at, name in names.items()}
    confirmed = [at for at, name in names.items() if _is_confirmed(name, plan)]
    doubted = doubted_observers(Panel(names, cells, plan), confirmed)
    for at, check in doubted.items():
        name = names[at]
        yield Stop(
            "columns",
            observations.place,
            say("{name} {finding}.", name=Cell(name), finding=check.finding),
            "",
            [
                Answer("Leave it out.", {"data.observers": [each for each in names.values() if each != name]}),
                Answer("It is an observer's own ratings.", plan.adding("real_observers", [name])),
            ],
        )


PARTNER_CHECKS = (ids_written_two_ways, sessions_written_two_ways, observers_without_partners, results_among_observers)
"""Only the first that finds something is heard, as the later ones would repeat its cause."""
