"""Writing files so that nothing is lost and nothing is ever half written."""

import contextlib
import errno
import itertools
import os
import re
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from ..common.limits import MAX_FILES, MAX_PDF_BYTES
from ..common.stops import Trouble
from ..common.text import listed, natural_key
from ..reading.pieces import TABLE_ENDINGS

SUPERSEDED = "superseded"
PARTIAL = ".worksheet-*.partial"
LONGEST_STEM = 100
_NO_HARD_LINKS = (errno.EPERM, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS, errno.EXDEV)
"""What a memory stick or a network folder answers."""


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


def _move_without_replacing(source: Path, target: Path) -> bool:
    """False where the target is taken. Looking first and moving after would lose a file that arrives in between."""
    try:
        if os.name == "nt":
            source.rename(target)  # which refuses a taken name there
            return True
        os.link(source, target)
    except FileExistsError:
        return False
    except OSError as error:
        if os.name == "nt" or error.errno not in _NO_HARD_LINKS:
            raise
        if os.path.lexists(target):
            return False
        source.rename(target)
        return True
    source.unlink()
    return True


def _reserved(names: Iterable[Path]) -> Path:
    """The first name that is free, taken at once so that no other writer gets it."""
    for name in names:
        with contextlib.suppress(FileExistsError):
            name.touch(exist_ok=False)
            return name
    raise AssertionError("the names never run out")


def supersede(path: Path) -> Path | None:
    """Move whatever is at the path into superseded/ beside it, named for when it was last changed."""
    with _plain_errors(path):
        try:
            changed = datetime.fromtimestamp(path.lstat().st_mtime)
        except FileNotFoundError:
            return None
        folder = path.parent / SUPERSEDED
        folder.mkdir(exist_ok=True)
        stem = f"{path.stem[:LONGEST_STEM]}.{changed:%Y-%m-%d-%H%M%S}"
        target = _reserved(folder / f"{name}{path.suffix}" for name in numbered_copies(stem))
        try:
            return path.replace(target)
        except OSError as error:
            target.unlink()
            if isinstance(error, FileNotFoundError):  # another writer has just moved it
                return None
            raise


def superseded_copies(path: Path) -> list[Path]:
    """Of this file, the newest first."""
    pattern = re.compile(
        rf"{re.escape(path.stem[:LONGEST_STEM])}\.\d{{4}}-\d\d-\d\d-\d{{6}}(-\d+)?{re.escape(path.suffix)}"
    )
    return sorted((each for each in (path.parent / SUPERSEDED).glob("*") if pattern.fullmatch(each.name)), reverse=True)


def move_into_place(source: Path, path: Path) -> list[Path]:
    """Returns where the files that were there have gone."""
    moved = []
    with _plain_errors(path):
        while not _move_without_replacing(source, path):
            moved.append(supersede(path))
    return [each for each in moved if each]


def write(path: Path, content: bytes, *, keep_old: bool = True) -> list[Path]:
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
            if keep_old:
                return move_into_place(partial, path)
            partial.replace(path)
            return []
        finally:
            partial.unlink(missing_ok=True)


def read_existing(path: Path) -> bytes:
    """Empty where there is no such file, or it is larger than any that this program writes."""
    with _plain_errors(path), contextlib.suppress(FileNotFoundError):  # another writer may just have moved it
        if path.is_file() and path.stat().st_size <= MAX_PDF_BYTES:
            return path.read_bytes()
    return b""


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


def tables_in(paths: Sequence[Path]) -> list[Path]:
    """The files, and the tables in the folders, each once."""
    tables: list[Path] = []
    for path in paths:
        inside = sorted(files_under(path, *TABLE_ENDINGS), key=lambda each: natural_key(each.as_posix()))
        tables += [each for each in inside if not each.name.startswith("~$")] if path.is_dir() else [path]
    if not tables:
        raise Trouble("There is no table in that folder.")
    if len(tables) > MAX_FILES:
        raise Trouble(f"That is above the limit of {MAX_FILES:,} files.")
    return list(dict.fromkeys(tables))
