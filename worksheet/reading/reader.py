"""Reads a record's data, and gathers every doubt about them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..common.sources import Files
from ..common.stops import Stop, Stopped, Stops, once_each
from ..observations.model import Observations
from ..record.checking import Checking
from ..record.map import TableMap
from ..record.plan import SHARED_WITH_WHAT_IFS, Plan
from .account import Reading, accounts_of
from .checks import doubt_observations, doubt_tables
from .checks.copies import files_copied
from .checks.empty_records import doubt_empty_records
from .checks.encoding import another_encoding
from .checks.idle_keys import refuse_idle_keys
from .checks.partners import listed_but_absent
from .events import read_log_tables
from .events.checks import doubt_logs
from .events.logs import read_logs
from .files import Shelf
from .pieces import Piece, find_pieces
from .propose import Proposed, propose
from .sheets.dates import read_dates
from .sheets.empty_cells import read_empty_cells
from .sheets.gather import gather
from .sheets.nouns import nouns_of
from .sheets.reader import MISFIT, read_tables
from .sheets.tables import Table


@dataclass
class Read:
    observations: Observations | None = None
    """None where a doubt or a fault leaves nothing sure enough to check further."""
    readings: list[Reading] = field(default_factory=list)
    not_read: list[str] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    proposed: Proposed | None = None
    """Where the record has no map."""


class _Reader:
    def __init__(self, plan: Plan, shelf: Shelf, stops: Stops, proposed: Proposed | None) -> None:
        self.plan, self.shelf, self.stops = plan, shelf, stops
        self.read, self.doubts = Read(proposed=proposed), list[Stop]()

    def _open(self) -> list[tuple[Piece, TableMap]]:
        """Finds the sheets. Gives each with its entry of the record's map, if there is one."""
        plan, mapped = self.plan, list[tuple[Piece, TableMap]]()
        entries: Sequence[TableMap | None] = plan.data.map or [None]
        for entry in entries:
            found = find_pieces(entry.parts if entry else plan.data.parts, plan, self.shelf)
            self.read.pieces += found.pieces
            self.read.not_read += found.not_read
            self.doubts += found.stops
            mapped += [(piece, entry) for piece in found.pieces if entry]
        self.doubts += another_encoding(self.read.pieces, plan)
        self.doubts += files_copied(self.read.pieces, plan) if mapped else ()
        return mapped

    def _from_logs(self) -> Observations | None:
        plan = self.plan
        self.read.tables, self.doubts = read_log_tables(self.read.pieces, plan)
        self.doubts = self.doubts or doubt_logs(self.read.tables, plan)
        observations = None if self.doubts else read_logs(self.read.tables, plan, self.stops)
        self.doubts += listed_but_absent(observations, plan) if observations else ()
        return observations

    def _from_tables(self, mapped: Sequence[tuple[Piece, TableMap]]) -> Observations | None:
        plan = self.plan
        if not mapped:
            self.read.proposed = self.read.proposed or propose(self.read.pieces, plan, self.shelf)
            mapped = self.read.proposed.mapped
        tables, self.doubts = read_tables(mapped, plan)
        self.read.tables = tables
        if self.read.proposed and not self.read.proposed.is_sure:
            self.doubts = [self.read.proposed.question()]
        self.doubts = self.doubts or doubt_tables(tables, plan)
        if self.doubts:
            return None
        observations = gather(tables, plan, self.stops)
        observations.nouns = nouns_of(tables[0])
        self.doubts = list(doubt_empty_records(observations, tables, plan))
        if not self.doubts:
            read_empty_cells(observations, plan)
            if plan.supervisors:
                read_dates(observations, tables, plan)
            self.doubts = doubt_observations(observations, tables, plan)
        return observations

    def _other_readings(self, stop: Stop) -> Stop:
        """Where a map no longer fits, the sheets are looked at anew."""
        if stop.advice != MISFIT or not self.plan.data.map:
            return stop
        pieces = [Piece(grid, {}) for grid in dict.fromkeys(piece.grid for piece in self.read.pieces)]
        try:
            return replace(stop, answers=[*propose(pieces, self.plan, self.shelf).answers(), *stop.answers])
        except Stopped:
            return stop

    def run(self) -> Read:
        read, mapped = self.read, self._open()
        try:
            if not self.doubts:
                read.observations = self._from_logs() if self.plan.timing else self._from_tables(mapped)
        except Stopped as stopped:
            self.doubts.append(stopped.stop)
        if self.doubts:
            first, *others = once_each(self.doubts)
            read.observations, self.doubts = None, [self._other_readings(first), *others]
        read.readings = accounts_of(read.tables, read.observations.unscored if read.observations else (), self.plan)
        used = {name for table in read.tables for name in (table.grid.name, table.grid.source.name)}
        unused = [*read.not_read, *(piece.grid.name for piece in read.pieces if read.observations)]
        read.not_read = [name for name in dict.fromkeys(unused) if name not in used]
        return read


def _about_a_what_if(stop: Stop) -> Stop:
    """Only some keys of `data` reach a what-if table."""
    reaching = {"categories", *(f"data.{key}" for key in SHARED_WITH_WHAT_IFS)}
    answers = [answer for answer in stop.answers if reaching.issuperset(answer.set)]
    plainly = "Make it a plain table, on the workbook's only sheet or the one named for it."
    return replace(stop, answers=answers, advice=plainly if stop.answers and not answers else stop.advice)


def read_data(plans: Sequence[Plan], files: Files, checking: Checking, proposed: Proposed | None = None) -> Read:
    """The first plan is of the data, and any others of what-if tables. `proposed` saves proposing a reading again."""
    shelf = Shelf.of(files)
    plan, *what_if_plans = (replace(each, typed=checking.document.values) for each in plans)
    reader = _Reader(plan, shelf, checking.stops, proposed)
    read, doubts = reader.run(), reader.doubts
    tables = list(read.tables)
    for what_if_plan in what_if_plans:
        reader = _Reader(what_if_plan, shelf, checking.stops, None)
        what_if = reader.run()
        doubts += map(_about_a_what_if, reader.doubts)
        read.readings += what_if.readings
        tables += what_if.tables
        if read.observations and what_if.observations:
            read.observations.what_ifs.append(what_if.observations)
    checking.stops.put_first(doubts)
    if read.observations and not doubts:
        refuse_idle_keys(tables, read.observations, plan, checking)
    return read
