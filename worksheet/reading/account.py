"""The account of how each file was read, which the worksheet prints."""

from collections.abc import Iterable
from itertools import groupby

from pydantic import BaseModel, ConfigDict

from ..common.text import listed, shorten
from .files.grid import Grid
from .files.session_files import SessionGrid
from .sheet import Sheet


class Spelling(BaseModel):
    model_config = ConfigDict(defer_build=True)
    written: str
    read_as: str
    cells: int


class Reading(BaseModel):
    """How one file was read. What was not used appears by address only."""

    model_config = ConfigDict(defer_build=True)
    file: str
    sha256: str
    sheet: str | None
    separator: str | None
    taken_for: dict[str, str] = {}
    """What its name, or the record, says that all of it is of."""
    program: str | None = None
    """For a session file, which has no cells."""
    range: str
    header: str | None
    ids: str | None
    times: str | None = None
    skipped: list[str]
    ignored: list[str]
    not_units: list[str]
    merged: list[str]
    totals_checked: list[str]
    spellings: list[Spelling]

    @property
    def meaning(self) -> str:
        return ", ".join(f"{key} {name}" for key, name in self.taken_for.items())

    @property
    def extent(self) -> str:
        if self.program:
            return "the key presses and the session's length"
        rows = f"times in {self.times}" if self.times else f"ids in {self.ids}" if self.ids else "rows numbered from 1"
        return f"cells {self.range}; {f'header in {self.header}' if self.header else 'no header'}; {rows}"


def spans(grid: Grid, positions: Iterable[int], *, rows: bool) -> list[str]:
    """Addresses, with neighbours joined: "row 2 to 5"."""
    joined = []
    for _, pairs in groupby(enumerate(sorted(positions)), key=lambda pair: pair[1] - pair[0]):
        run = [position for _, position in pairs]
        first, last = (grid.address(at) if rows else grid.address(None, at) for at in (run[0], run[-1]))
        joined.append(first if first == last else f"{first} to {last.split()[-1]}")
    return joined


def account_of(sheet: Sheet, *, are_events: bool = False) -> Reading:
    grid, used = sheet.grid, sorted(sheet.used)
    read = {*sheet.rows, *([] if sheet.header is None else [sheet.header])}
    skipped = set(range(len(grid.rows))) - read - {sheet.total_row, *sheet.left_out}
    times = [grid.address(None, at) for at, role in sheet.values.items() if are_events and role in ("start", "stop")]
    gaps = (
        []
        if "unit" in sheet.keys or sheet.has_units_across or times
        else [f"{gap} (empty)" for gap in sheet.empty_rows()]
    )
    id_columns = [grid.address(None, column) for column in sheet.keys.get("unit", ())]
    totals = [grid.address(None, column) for column in sheet.total_columns]
    if sheet.total_row is not None:
        totals.append(grid.address(sheet.total_row))
    return Reading(
        file=grid.source.name,
        sha256=grid.source.sha256,
        sheet=grid.sheet,
        separator=grid.separator,
        taken_for=sheet.given,
        range=f"{grid.cell_name(min(read, default=0), used[0])}:{grid.cell_name(max(read, default=0), used[-1])}",
        header=None if sheet.header is None else grid.address(sheet.header),
        ids=listed([*id_columns, "the header"] if sheet.has_units_across else id_columns) or None,
        times=listed(times) or None,
        program=grid.program if isinstance(grid, SessionGrid) else None,
        skipped=[*sheet.above, *spans(grid, skipped, rows=True), *gaps],
        ignored=spans(grid, set(sheet.columns) - sheet.used, rows=False),
        not_units=[_left_out(grid.address(row), name) for row, name in sorted(sheet.left_out.items())],
        merged=sheet.merged,
        totals_checked=totals,
        spellings=[
            Spelling(written=written, read_as=read_as, cells=cells)
            for (written, read_as), cells in sheet.spellings.items()
        ],
    )


def _left_out(address: str, name: str) -> str:
    return address if name.endswith(address) else f"{address} (“{shorten(name)}”)"
