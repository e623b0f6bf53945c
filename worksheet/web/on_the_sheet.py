"""What the buttons above the grid do to the selected cells, and what typing there does."""

from ..common.stops import Trouble
from ..common.text import id_key
from ..observations import model
from ..observations.model import Exclusions
from . import editing, grid, selection
from .derived import Derived
from .draft import Answered, Draft, Mark
from .seeing import grids_of, said_of_the_data
from .selection import Selection
from .values import without_blanks
from .words import role_titles

_NAME_LINES = ("ignore_columns", "ignore_rows", "real_observers", "real_units")
_OF_A_WHOLE_SHEET = {"not_a_sheet": "{} is left out.", "blank": "The page's own reading is cleared."}


def _keep_on_show(draft: Draft, sheet: str) -> None:
    """Whatever the next question is about."""
    if draft.view.sheet != sheet:
        draft.view.sheet, draft.view.top, draft.view.left = sheet, 0, 0


def edit(draft: Draft, sheet: str, address: str, text: str) -> None:
    """Raises Trouble."""
    _keep_on_show(draft, sheet)
    for file in draft.used:
        if own := next((each for each in grids_of(draft, file) if each.name == sheet), None):
            typed = editing.typed_into(address, text, own)
            if file.is_typed:
                editing.type_in(draft, file, typed)
            else:
                editing.correct(file, own, typed)
            return
    table = Derived(draft).name_table
    editing.name_files(draft, table, editing.typed_into(address, text, table.as_a_grid()))


def exclude(draft: Draft, keys: dict[str, str]) -> None:
    draft.record["exclusions"] = [*without_blanks(draft.record.get("exclusions", [])), keys]


def _as_exclusions(derived: Derived, cells: Selection) -> list[dict[str, str]]:
    """A row that no check doubts is data. It can be left out, but only for a reason."""
    observations = derived.figure.observations
    if not (observations and any(cells.touches(table) and cells.runs_across(table) for table in cells.tables)):
        return []
    seen = [(entry.origin, entry.unit) for entry in observations.entries]
    seen += [(unit.origin, unit) for unit in observations.units]
    keys = {
        (origin.row, unit.keys._replace(phase=None, behavior=None))
        for origin, unit in seen
        if origin.row in cells.rows and origin.place.table == cells.grid.name and not unit.excluded
    }
    is_one_unit_a_row = len(keys) == len({row for row, _ in keys})
    return [each.given() for _, each in sorted(keys)] if is_one_unit_a_row else []


def _take_in_again(derived: Derived, cells: Selection) -> bool:
    """Removes the exclusions that cover the selected scores. Whole columns are selected for another reason."""
    excluded = {} if cells.has_whole_columns else grid.excluded_cells(derived, cells.grid.name)
    units = [
        keys.identity() for (row, column), keys in excluded.items() if row in cells.rows and column in cells.columns
    ]
    for each in list(derived.draft.record.get("exclusions", ())):
        own = Exclusions([model.Selection(*map(each.get, model.Selection._fields))])
        if any(map(own.covering, units)):
            derived.draft.record["exclusions"].remove(each)
    return bool(units)


def _mark_on_names(derived: Derived, role: str, cells: Selection) -> Mark:
    table = derived.name_table
    parts = [part for column in cells.columns if (part := table.part_in(column))]
    if not parts or role not in table.keys:
        raise Trouble("Select a column that holds a part of the names. Or select cells under Observer, and type.")
    for names in derived.draft.names.values():
        names.pop(role, None)
    return Mark(role=role, places=[{"of": of, "at": at} for of, at in parts])


def _overrule_answers(draft: Draft, mark: Mark) -> None:
    """An earlier answer about the same row or column gives way. A row that is marked as scores is not doubted."""
    names = {id_key(name) for place in mark.places for key, name in place.items() if key in ("row", "column")}
    for data in (draft.own_data, *(each.data for each in draft.answers)):
        for key in (key for key in _NAME_LINES if data.get(key)):
            data[key] = [name for name in data[key] if id_key(name) not in names]
    draft.answers = [each for each in draft.answers if any(value != [] for value in each.data.values())]
    if mark.role == "scores" and (rows := [place["row"] for place in mark.places if "row" in place]):
        before = said_of_the_data(draft).get("real_units", [])
        draft.answers.append(Answered(words="Those rows count.", data={"real_units": [*before, *rows]}))


def mark(draft: Draft, sheet: str, role: str, use: str = "", names: str = "", is_for_one: bool = False) -> None:
    """Raises Trouble."""
    _keep_on_show(draft, sheet)
    derived = Derived(draft)
    tab = {each.grid.name: each for each in grid.tabs_of(derived)}[sheet]
    cells = Selection.of(tab.grid, draft.view.selection, derived.tables_on(sheet) or derived.bare_tables(sheet))
    if tab.kind == "names":
        made = _mark_on_names(derived, role, cells)
    elif draft.has_events:
        made = selection.mark_on_a_log(role, cells)
    elif role == "not_data" and (excluded := _as_exclusions(derived, cells)):
        for keys in excluded:
            exclude(draft, keys)
        draft.notices.append("Those are scores, so they are listed under Exclusions. The report needs your reason.")
        return
    elif role == "scores" and _take_in_again(derived, cells):
        return
    else:
        made = selection.mark_for(role, cells, use, names)
        made.sheet = sheet if is_for_one else made.sheet
    where = f" of {tab.title}" if len(derived.seen.sheets) > 1 else ""
    made.words = f"{draft.view.selection.upper()}{where}: {role_titles(draft)[role]}."
    _overrule_answers(draft, made)
    draft.marks.append(made)


def mark_sheet(draft: Draft, sheet: str, role: str) -> None:
    words = _OF_A_WHOLE_SHEET[role].format(sheet.replace(", sheet ", ", tab "))
    if role == "blank":
        draft.marks, draft.names = [each for each in draft.marks if each.role == "not_a_sheet"], {}
    draft.marks.append(Mark(role=role, words=words, sheet=sheet if role == "not_a_sheet" else ""))
    draft.view.sheet = sheet if role == "blank" else ""


def take_back_mark(draft: Draft, at: int) -> None:
    del draft.marks[at]


def take_back_names(draft: Draft) -> None:
    draft.names = {}


def take_back_correction(draft: Draft, name: str, at: int) -> None:
    del draft.file(name).corrections[at]
