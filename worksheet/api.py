"""What the `check` and `report` commands do, for Python programs."""

import os
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from .archive.canonical import RECORD_FILE
from .methods.cohen.result import CohenResult
from .methods.fleiss.result import FleissResult
from .methods.ioa.result import IoaResult, StudyResult
from .methods.krippendorff.result import AlphaResult
from .pipeline.from_record import calculate_file
from .pipeline.worksheet import Worksheet

if TYPE_CHECKING:
    from .workspace.filing import Filing

__all__ = ["AlphaResult", "CohenResult", "FleissResult", "IoaResult", "StudyResult", "Worksheet", "check", "report"]


def record_in(path: str | PathLike[str]) -> Path:
    """A folder, such as the one that the page saves, stands for its record."""
    inside = Path(path) / RECORD_FILE
    return inside if os.path.isfile(inside) else Path(path)


def check(record: str | PathLike[str]) -> Worksheet:
    """Validate and calculate. Bad input comes back in `stops`, and is never raised."""
    return calculate_file(record_in(record))


def report(
    record: str | PathLike[str], output: str | PathLike[str] | None = None, *, stop_notice: bool = False
) -> "Filing":
    """Check, then write the worksheet as .pdf or .html, or its figures as .xlsx.

    Raises Trouble if the output cannot be made or written.
    """
    from .workspace.filing import file_report, require_suffix  # the PDF libraries would double the time of `check`

    record = record_in(record)
    path = Path(output) if output is not None else record.parent / f"{record.stem}.pdf"
    require_suffix(path, ".pdf", ".html", ".xlsx")
    return file_report(check(record), path, stop_notice=stop_notice)
