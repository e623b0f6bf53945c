"""Event logs, and the programs' exports: a row for each event or episode, with its time."""

from collections.abc import Sequence

from ...common.limits import MAX_EVENTS
from ...common.stops import Stop, Stopped, too_large
from ...record.plan import Plan
from ..pieces import Piece
from ..sheets.tables import Table
from .checks import doubt_rows
from .columns import log_table, sheets_with_logs


def read_log_tables(pieces: Sequence[Piece], plan: Plan) -> tuple[list[Table], list[Stop]]:
    """Raises Stopped."""
    if sum(len(piece.grid.rows) for piece in pieces) > MAX_EVENTS:
        raise too_large(pieces[0].grid.place(), f"{MAX_EVENTS:,} events in all")
    tables, stops = [], []
    for piece in sheets_with_logs(pieces, plan):
        try:
            table = log_table(piece, plan)
            stops += doubt_rows(table, plan, is_alone=len(pieces) == 1)
            tables.append(table)
        except Stopped as stopped:
            stops.append(stopped.stop)
    return tables, stops
