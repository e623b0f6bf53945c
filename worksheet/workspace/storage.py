"""Writing files so that nothing is lost and nothing is ever half written."""

import contextlib
import itertools
import os
import secrets
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path

from ..common.stops import Trouble
from ..common.text import listed

SUPERSEDED = "superseded"
PARTIAL = ".worksheet-*.partial"


@contextlib.contextmanager
def _plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise Trouble(
            f"Cannot write {path}. If it is open in another program, close it and try again. "
            "Otherwise check that you may write to its folder."
        ) from error
    except OSError as error:
        raise Trouble(f"Cannot write {path}: {error.strerror}.") from error


def numbered_copies(name: str) -> Iterator[str]:
    """The name, then name-2, name-3 and so on."""
    yield name
    yield from (f"{name}-{copy}" for copy in itertools.count(2))


def supersede(path: Path) -> Path | None:
    """Move whatever is at the path into superseded/ beside it, named for when it was last changed."""
    with _plain_errors(path):
        if not os.path.lexists(path):
            return None
        folder = path.parent / SUPERSEDED
        folder.mkdir(exist_ok=True)
        stem = f"{path.stem[:100]}.{datetime.fromtimestamp(path.lstat().st_mtime):%Y-%m-%d-%H%M%S}"
        names = (folder / f"{name}{path.suffix}" for name in numbered_copies(stem))
        return path.rename(next(name for name in names if not os.path.lexists(name)))


def write(path: Path, content: bytes, *, keep_old: bool = True) -> Path | None:
    """Returns where the file that was there has gone. It moves only once the new one is safely on the disk."""
    if path.is_dir():
        raise Trouble(f"Cannot write {path}: it is a folder. Give the name of a file.")
    partial = path.with_name(PARTIAL.replace("*", secrets.token_hex(8)))
    with _plain_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("xb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            moved = supersede(path) if keep_old else None
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    return moved


def read_existing(path: Path, limit: int) -> bytes | None:
    with _plain_errors(path):
        return path.read_bytes() if path.is_file() and path.stat().st_size <= limit else None


def write_new(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """All the files, or none of them if any is already there."""
    paths = {folder / name: content for name, content in files.items()}
    if taken := [str(path) for path in paths if os.path.lexists(path)]:
        raise Trouble(f"Nothing was written, because that would overwrite {listed(taken)}. Choose another folder.")
    for path, content in paths.items():
        write(path, content)
    return list(paths)


def files_under(folder: Path, *suffixes: str) -> Iterator[Path]:
    """In order, leaving out superseded/ and whatever is hidden."""
    seen = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:  # by way of a link
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if name != SUPERSEDED and not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if name.lower().endswith(suffixes) and name[0] != ".")
