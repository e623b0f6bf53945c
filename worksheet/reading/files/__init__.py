"""Bytes become cells that know their address."""

from collections.abc import Callable, Sequence

from ...common.limits import MAX_TABLE_BYTES
from ...common.sources import Files, Source
from ...common.stops import Place, Stopped, too_large
from ...record.parts import Correction, Data, Encoding, Separator
from .corrections import with_corrections
from .delimited import read_delimited
from .grid import Grid
from .workbook import is_workbook, read_workbook


def read_grids(source: Source, separator: Separator | None = None, encoding: Encoding | None = None) -> list[Grid]:
    """Every sheet, the empty and the hidden too. A text file is one sheet. Raises Stopped."""
    place = Place(source.name, file=source.name)
    if len(source.content) > MAX_TABLE_BYTES:
        raise too_large(place, "50 MB for a table file")
    grids = read_workbook(source) if is_workbook(source) else [read_delimited(source, separator, encoding)]
    if not any(grid.rows for grid in grids):
        raise Stopped("table_unreadable", place, "The table is empty.", "Enter the data and save the file.")
    return grids


Parser = Callable[[Source, Separator | None, Encoding | None], list[Grid]]
Corrector = Callable[[tuple[Grid, ...], tuple[Correction, ...]], list[Grid]]


class Shelf:
    """Files, each of which is parsed once however often it is asked for."""

    def __init__(self, files: Files, parse: Parser = read_grids, correct: Corrector = with_corrections) -> None:
        self._files, self._parse, self._correct = files, parse, correct
        self._grids: dict[object, list[Grid]] = {}

    @classmethod
    def of(cls, files: Files) -> "Shelf":
        return files if isinstance(files, Shelf) else cls(files)

    def open(self, name: str) -> Source:
        return self._files.open(name)

    def under(self, folders: Sequence[str | None]) -> list[str]:
        return self._files.under(folders)

    def grids(self, name: str, data: Data) -> list[Grid]:
        corrections = tuple(each for each in data.corrections if each.file == name)
        key = (name, data.separator, data.encoding, corrections)
        if key not in self._grids:
            as_saved = self._parse(self.open(name), data.separator, data.encoding)
            self._grids[key] = self._correct(tuple(as_saved), corrections) if corrections else as_saved
        return self._grids[key]
