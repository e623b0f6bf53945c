"""Where the bytes come from: a folder on the disk, or files that are already in memory."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from .limits import MAX_TABLE_BYTES
from .stops import Code, Place, Stopped
from .text import file_name
from .wording import for_typists


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


Opener = Callable[[str], Source]
"""Gives the file that a record names, or raises Stopped."""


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


def in_folder(folder: Path) -> Opener:
    return lambda name: from_path(folder / name.replace("\\", "/").replace("\0", ""), name)


def in_memory(files: Mapping[str, bytes]) -> Opener:
    def open_file(name: str) -> Source:
        if name not in files:
            raise Stopped("table_unreadable", Place(name), "This file is not among those given.", "Add the file.")
        return Source(name, files[name])

    return open_file
