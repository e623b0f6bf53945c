"""A report made again from a filed one's attachments alone, so that nothing on its pages has to be trusted."""

from dataclasses import replace

from ..common.sources import Source
from ..common.stops import Trouble
from ..pipeline.worksheet import Worksheet
from .filed import Unverifiable, open_filed
from .recalculation import as_worksheet


def worksheet_in(report: Source) -> Worksheet:
    """Raises Trouble."""
    try:
        with open_filed(report.content) as filed:
            files, stored = filed.canonical, filed.stored
    except Unverifiable as reason:
        raise Trouble(f"No fresh copy was made. {reason}") from None
    if stored is None:
        raise Trouble("No fresh copy was made, as this file has no attachments that calculate.")
    worksheet = replace(as_worksheet(stored), files=files)
    worksheet.say_what_was_read()
    return worksheet
