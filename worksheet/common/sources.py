"""Where the bytes come from: a folder on the disk, or files that are already in memory."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Protocol

from .limits import MAX_TABLE_BYTES
from .stops import Code, Place, Stopped
from .text import file_name
from .wording import for_typists


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes = field(repr=False)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


class Files(Protocol):
    """The files that a record can name."""

    def open(self, name: str) -> Source:
        """Raises Stopped."""

    def under(self, folders: Sequence[str | None]) -> list[str]:
        """The names of the files in the folder at this path, in which None stands for any one folder."""


def from_stream(stream: IO[bytes], name: str, limit: int = MAX_TABLE_BYTES) -> Source:
    """One byte past the limit is enough for the reader to refuse it."""
    return Source(name, stream.read(limit + 1))


def from_path(path: Path, name: str, limit: int = MAX_TABLE_BYTES, code: Code = "table_unreadable") -> Source:
    name = file_name(name)
    try:
        if path.is_file():
            with path.open("rb") as stream:
                return from_stream(stream, name, limit)
        problem = "It is not an ordinary file." if path.exists() else "There is no such file."
    except OSError as error:
        problem = f"It cannot be opened ({error.strerror})."
    fix = "Check the name and its ending, and close the file in any other program."
    raise Stopped(code, Place(name), problem, [fix, for_typists("Paths in a record start from the record's folder.")])


def _entries(folder: Path) -> list[Path]:
    """Without what is hidden, and the lock file that Excel puts beside an open workbook."""
    try:
        return [each for each in folder.iterdir() if not each.name.startswith((".", "~$"))]
    except (OSError, ValueError):
        return []


@dataclass
class InFolder:
    folder: Path

    def path_of(self, name: str) -> Path:
        return self.folder / name.replace("\\", "/").replace("\0", "")

    def open(self, name: str) -> Source:
        return from_path(self.path_of(name), name)

    def under(self, folders: Sequence[str | None]) -> list[str]:
        paths = [""]
        for step in folders:
            if step is None:
                paths = [
                    f"{path}{each.name}/" for path in paths for each in _entries(self.path_of(path)) if each.is_dir()
                ]
            else:
                paths = [f"{path}{step}/" for path in paths]
        return [path + each.name for path in paths for each in _entries(self.path_of(path)) if each.is_file()]


@dataclass
class InMemory:
    contents: Mapping[str, bytes]

    def open(self, name: str) -> Source:
        if name not in self.contents:
            raise Stopped("table_unreadable", Place(name), "This file is not among those given.", "Add the file.")
        return Source(name, self.contents[name])

    def under(self, folders: Sequence[str | None]) -> list[str]:
        own_folders = {name: name.split("/")[:-1] for name in self.contents}
        return [
            name
            for name, own in own_folders.items()
            if len(own) == len(folders) and all(step in (None, each) for step, each in zip(folders, own, strict=True))
        ]
