"""The columns that name each row's unit, session, phase and observer."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...common.stops import MOST_ANSWERS, Stop, Stopped
from ...common.text import closest, counted, fold, id_key, listed, quoted
from ...common.wording import Answer, Cell, Setting, say
from ...record.parts import SessionData
from ...record.plan import Plan
from ..sheet import Sheet
from .structure import filled, filled_down
from .words import bare_heading, describes_an_observer, is_a_form_field, names_a_summary, names_remarks, numbers_in

SESSION_KEYS = ("participant", "behavior", "session", "phase")


def _column_answers(sheet: Sheet, key: str, columns: Iterable[int], wanted: str = "") -> list[Answer]:
    """The heading nearest to the wanted one first."""
    nearest = closest(wanted, sheet.headings) if wanted else None

    def unlikeliness(column: int) -> tuple[bool, bool]:
        heading = sheet.headings[column]
        is_about_the_row = names_remarks(heading) or is_a_form_field(heading)
        return heading != nearest, is_about_the_row or (key != "observer_column" and describes_an_observer(heading))

    ordered = sorted(columns, key=unlikeliness)[:MOST_ANSWERS]
    what = key.removesuffix("_column")
    return [
        Answer(
            say("{column} holds the {what}s.", column=sheet.describe(column), what=what),
            {f"data.{key}": sheet.reference(column)},
        )
        for column in ordered
    ]


def _absent(sheet: Sheet, key: str, names: Sequence[str], answers: Sequence[Answer]) -> Stopped:
    plainest = [name for name in names if name.isalpha()] or names
    return Stopped(
        "columns",
        sheet.place(),
        f"Nothing is headed {listed(list(map(quoted, plainest)), word='or')}.",
        [
            "" if answers else say("Correct the heading, or {key}.", key=Setting(("data", key))),
            "Several files need the same headings. Check too that the layout is the right one.",
        ],
        answers,
        private="" if answers else f"The headings are {listed([quoted(each) for each in sheet.headings if each])}.",
    )


def _several(sheet: Sheet, columns: Sequence[int], answers: Sequence[Answer]) -> Stopped:
    first, second = map(sheet.describe, columns[:2])
    problem = say("{first} and {second} could each be meant.", first=first, second=second)
    return Stopped("columns", sheet.place(), problem, "" if answers else "Give each its own heading.", answers)


def declared_columns(sheet: Sheet, key: str, names: Sequence[str]) -> list[int]:
    """The one column for each name that the record gives under this key of `data`."""
    columns = []
    can_answer = len(names) == 1 and key.endswith("_column")
    for name in names:
        found = sheet.named(name)
        found = [column for column in found if column not in sheet.values] or found
        if not found:
            raise _absent(sheet, key, [name], _column_answers(sheet, key, sheet.spare, name) if can_answer else [])
        if len(found) > 1:
            raise _several(sheet, found, _column_answers(sheet, key, found) if can_answer else [])
        columns += found
    return columns


def key_columns(
    sheet: Sheet, key: str, declared: Sequence[str], usual: Sequence[str], *, required: bool = False
) -> list[int]:
    """The declared columns, or else the one with a usual heading: as it stands, or with "ID" or "#" beside it."""
    if declared:
        return declared_columns(sheet, key, declared)
    keys, spare = set(map(id_key, usual)), sheet.spare
    exact = [column for column in spare if id_key(sheet.headings[column]) in keys]
    found = exact or [column for column in spare if bare_heading(sheet.headings[column]) in keys]
    if len(found) > 1:
        answers = _column_answers(sheet, key, found)
        if key == "unit_column":
            answers.append(
                Answer("Together they name a unit.", {"data.unit_column": list(map(sheet.reference, found))})
            )
        raise _several(sheet, found, answers)
    if required and not found:
        raise _absent(sheet, key, usual, _column_answers(sheet, key, spare))
    return found


def declared_names(plan: Plan, key: str) -> list[str]:
    """The headings that the record gives for one of the keys."""
    names = getattr(plan.data, f"{key}_column", None) or []
    return [names] if isinstance(names, str) else names


def _hold_to_its_name(sheet: Sheet, plan: Plan, key: str, columns: Sequence[int]) -> None:
    """A column that repeats what the file's name says has to agree with it."""
    given = sheet.given[key]
    for column in columns:
        for row, cell in zip(sheet.rows, sheet.cells(column), strict=True):
            is_the_same = id_key(cell) == id_key(given) or (numbers_in(cell) == numbers_in(given) != [])
            is_a_row_of_data = filled(sheet.grid.rows[row]) > 1 and not names_a_summary(cell)
            if cell and is_a_row_of_data and not is_the_same:
                problem = say(
                    "The {key} is {cell} here, but {given} by the name of the file or the sheet.",
                    key=key,
                    cell=Cell(cell),
                    given=Cell(given),
                )
                by_name: dict[str, Any] = plan.adding("ignore_columns", [sheet.reference(column)])
                if declared_names(plan, key):
                    by_name |= {f"data.{key}_column": None}
                raise Stopped(
                    "columns",
                    sheet.grid.place(row, column),
                    problem,
                    "If it is a slip, correct it.",
                    [Answer("Go by the name.", by_name)],
                )
    sheet.ignored.update(columns)


def take_key(sheet: Sheet, plan: Plan, key: str, usual: Sequence[str], *, required: bool = False) -> None:
    declared = declared_names(plan, key)
    if key in sheet.given:
        _hold_to_its_name(sheet, plan, key, key_columns(sheet, f"{key}_column", [], declared or usual))
    elif columns := key_columns(sheet, f"{key}_column", declared, usual, required=required):
        sheet.keys[key] = columns


def take_session_columns(sheet: Sheet, plan: Plan) -> None:
    """Participants and behaviors have no usual heading, so that no stored record changes its meaning."""
    data = plan.sessions
    for key in SESSION_KEYS:
        has_a_usual_heading = key == "phase" or (key == "session" and not data.session_titles)
        take_key(sheet, plan, key, [key] if has_a_usual_heading else [])
        if has_a_usual_heading and not sheet.has(key) and key in map(fold, data.ignore_columns) and sheet.named(key):
            _refuse_ignored(sheet, data, key)
    if not sheet.has("phase"):  # it can also be a part of the session's name
        if phases := [at for at in sheet.keys.get("session", ()) if fold(sheet.headings[at]) == "phase"]:
            sheet.keys["phase"] = phases
    elif not (sheet.has("session") or data.session_titles):
        answers = _column_answers(sheet, "session_column", [*sheet.spare[:1], *sheet.keys.get("phase", ())])
        advice = say("Any column can be named with {data.session_column}.")
        raise Stopped("columns", sheet.place(), "The table has phases but no sessions.", advice, answers)


def _refuse_ignored(sheet: Sheet, data: SessionData, key: str) -> None:
    column = sheet.named(key)[0]
    others = [name for name in data.ignore_columns if fold(name) != key]
    raise Stopped(
        "columns",
        sheet.place(column),
        say("{column} is under {data.ignore_columns}, but it divides the rows.", column=sheet.describe(column)),
        "",
        [
            Answer(f"It holds the {key}s.", {"data.ignore_columns": others or None}),
            Answer(
                f"Leave it out, and pool the {key}s.",
                {"data.ignore_columns": [*others, sheet.grid.address(None, column)]},
            ),
        ],
    )


def columns_written_once(sheet: Sheet) -> list[int]:
    """The key columns in which an empty cell can mean "as above". A unit with a row of its own needs its own id."""
    columns = [column for key, own in sheet.keys.items() if key != "unit" for column in own]
    units = sheet.keys.get("unit", [])
    return columns + (units if "observer" in sheet.keys or "behavior" in sheet.keys else units[:-1])


def fill_down(sheet: Sheet, columns: Iterable[int]) -> None:
    for column in columns:
        for row, text in zip(sheet.rows, filled_down(sheet.cells(column)), strict=True):
            sheet.grid.rows[row][column] = text


def gaps_in_keys(sheet: Sheet, plan: Plan) -> Iterator[Stop]:
    """A session, or another key, that stands only on its first row."""
    for column in columns_written_once(sheet):
        cells = sheet.cells(column)
        if cells and cells[0] and not all(cells):
            empty = counted(len(cells) - filled(cells), "row")
            yield Stop(
                "columns",
                sheet.grid.place(sheet.rows[cells.index("")], column),
                say(
                    "{column} is empty in {empty}, of which this is the first.",
                    column=sheet.describe(column),
                    empty=empty,
                ),
                "If a value was only forgotten, fill it in.",
                [Answer("An empty cell there means the same as above.", {"data.fill_down": "yes"})],
            )
            return
