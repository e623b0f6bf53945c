"""The shared files that a new record is to be based on."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..agreement.recordings import RECORDINGS
from ..common.limits import MAX_PDF_BYTES
from ..common.sources import from_path
from ..common.stops import Stopped
from ..common.text import fold
from ..methods import METHODS
from ..pipeline.from_record import record_at
from ..reading.new_record import Wishes
from ..record.document import Document, read_document
from ..record.layouts import LAYOUTS
from ..record.shared import merged


def path_from(folder: Path, file: Path) -> str:
    file, folder = file.resolve(), folder.resolve()
    return (Path(os.path.relpath(file, folder)) if file.drive == folder.drive else file).as_posix()


def _names(entries: Any, key: str) -> list[str]:
    return [each[key] for each in entries or () if isinstance(each, dict) and isinstance(each.get(key), str)]


@dataclass(frozen=True)
class Shared:
    paths: Sequence[str] = ()
    """From the new record's folder."""
    values: dict[str, Any] = field(default_factory=dict)
    carried: dict[str, Any] = field(default_factory=dict)
    """From an earlier report. These are written into the new record."""

    def completing(self, wishes: Wishes) -> Wishes:
        """What the shared files say need not be asked, and shapes the empty workbook."""
        values, data = self.values | self.carried, self.values.get("data")
        layout = fold(str(data.get("layout"))) if isinstance(data, dict) else None
        method = next((name for name in METHODS if name == fold(str(values.get("method")))), None)
        recordings = {fold(name) for name in _names([values, *self.carried.get("behaviors", ())], "recording")}
        recording = recordings.pop() if len(recordings) == 1 else None
        has_sessions = values.keys() & {"behaviors", "recording", "primary_index"}
        return replace(
            wishes,
            method=wishes.method or method or ("ioa" if has_sessions else None),
            data=({"layout": layout} if layout in LAYOUTS else {}) | wishes.data,
            recording=wishes.recording or next((name for name in RECORDINGS if name == recording), None),
            labels=wishes.labels or _names(values.get("categories"), "label"),
            behaviors=wishes.behaviors or _names(self.values.get("behaviors"), "name"),
            reference={"supervisors": self.carried["supervisors"]} if "supervisors" in self.carried else {},
        )


def read_shared(paths: Sequence[Path], folder: Path, report: Path | None = None) -> Shared:
    """Raises Stopped and Trouble."""
    whole = merged(Document(""), [read_document(source.name, source.content) for source in map(record_at, paths)])
    if whole.stops:
        raise Stopped.by(whole.stops[0])
    given = {key: value for key, value in whole.values.items() if value != ""}
    carried = {}
    if report:
        from .earlier_report import keys_to_carry  # it loads the PDF libraries

        carried = keys_to_carry(from_path(report, report.name, MAX_PDF_BYTES))
    return Shared([path_from(folder, path) for path in paths], given, carried)
