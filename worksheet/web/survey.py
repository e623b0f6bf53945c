"""The user's tables as the page shows them, and the labels, observers and headings found in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import ValidationError

from ..common.limits import MAX_CATEGORIES
from ..common.sources import Source
from ..common.stops import Stop, Stopped
from ..common.text import is_number, label_key
from ..reading.detect.header import find_table, open_grid
from ..reading.detect.labels import distinct_labels
from ..reading.detect.words import TOTAL_HEADINGS, UNIT_HEADINGS, WORKING_HEADINGS, bare_heading
from ..reading.files.grid import Grid, column_letters
from ..reading.sheet import Sheet
from ..record.parts import Data, SessionData
from ..record.plan import Plan
from ..record.scales import Labels
from .draft import GRID_FILE, Draft

ROWS_SHOWN = 8
COLUMNS_SHOWN = 14


@dataclass
class Excerpt:
    """The top left of a table, and any row or column with a stop. Rows and columns go by their place on the sheet."""

    name: str
    size: int
    columns: dict[int, str]
    rows: dict[int, dict[int, str]]
    stops: dict[int, list[tuple[int, Stop]]]
    """By row, each with its number among all the stops."""


@dataclass
class Survey:
    excerpts: list[Excerpt] = field(default_factory=list)
    problems: list[Stop] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    observers: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)


def excerpt(grid: Grid, stops: Sequence[Stop]) -> Excerpt:
    by_row: dict[int, list[tuple[int, Stop]]] = {}
    for number, stop in enumerate(stops):
        if stop.place.file == grid.source.name and stop.place.row is not None:
            by_row.setdefault(stop.place.row, []).append((number, stop))
    stopped = {stop.place.column for found in by_row.values() for _, stop in found}
    columns = {at: n for at, n in enumerate(grid.column_numbers) if at < COLUMNS_SHOWN or n in stopped}
    rows = {
        number: {n: cells[at] for at, n in columns.items()}
        for index, (number, cells) in enumerate(zip(grid.row_numbers, grid.rows, strict=True))
        if index < ROWS_SHOWN or number in by_row
    }
    return Excerpt(grid.name, len(grid.rows), {n: column_letters(n) for n in columns.values()}, rows, by_row)


def _named(sheet: Sheet, names: Sequence[str]) -> list[int]:
    return [column for name in names for column in sheet.named(name)]


def _candidates(sheet: Sheet, plan: Plan) -> tuple[list[str], list[str]]:
    """What may be labels, and what may be observers."""
    data = plan.data
    keys = {*UNIT_HEADINGS, *TOTAL_HEADINGS, *WORKING_HEADINGS, "session", "phase"}
    declared = [*data.unit_column, *getattr(data, "session_column", ()), getattr(data, "phase_column", None) or "phase"]
    taken = _named(sheet, [*declared, *data.ignore_columns])
    columns = [at for at in sheet.spare if at not in taken and bare_heading(sheet.headings[at]) not in keys]
    headings = [sheet.headings[column] for column in columns]
    if data.layout == "counts":
        return [sheet.headings[column] for column in columns if any(map(is_number, sheet.cells(column)))], []
    if data.layout in ("long", "observer_files"):
        named = _named(sheet, [data.observer_column or "observer"]) if data.layout == "long" else []
        headings = [cell for column in named for cell in sheet.cells(column)]
        columns = _named(sheet, [data.rating_column or "rating"])
    elif data.observers:
        columns = _named(sheet, data.observers)
    distinct = [dict.fromkeys(sheet.cells(column)) for column in columns]
    return [cell for cells in distinct if len(cells) <= MAX_CATEGORIES for cell in cells], headings


def _new(found: Sequence[str], known: Sequence[str]) -> list[str]:
    seen = set(map(label_key, known))
    return [label for label in distinct_labels(found) if label_key(label) not in seen][:MAX_CATEGORIES]


def survey(draft: Draft, stops: Sequence[Stop]) -> Survey:
    values, files, found = draft.record_values(), draft.table_files(), Survey()
    typed = values["data"]
    try:
        data: Data = SessionData.model_validate(typed)
    except ValidationError:
        data = Data.model_construct(layout=typed.get("layout", "ratings"))
    categories = [[each.get("label", ""), *each.get("also_written_as", ())] for each in values.get("categories", ())]
    spellings = categories or [[code] for code in values.get("codes", ())]
    plan = Plan(data, Labels(spellings))
    labels: list[str] = []
    for name in dict.fromkeys([*typed.get("files", {}).values(), typed.get("file")]):
        if not files.get(name) or name == GRID_FILE:
            continue
        try:
            grid = open_grid(Source(name, files[name]), plan)
            found.excerpts.append(excerpt(grid, stops))
            if "layout" in typed:
                sheet = find_table(grid, plan)
                more_labels, observers = _candidates(sheet, plan)
                labels += more_labels
                found.observers += observers
                found.headings += sheet.headings
        except Stopped as stopped:
            found.problems.append(stopped.stop)
    if values.get("recording") == "trial" or "categories" in draft.model.model_fields:
        found.labels = _new(labels, [*(text for each in spellings for text in each), *data.not_rated])
        if all(map(is_number, found.labels)):
            found.labels.sort(key=label_key)
    found.observers, found.headings = _new(found.observers, data.observers), _new(found.headings, ())
    return found
