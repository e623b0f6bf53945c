"""Loads WeasyPrint, and with it the Pango library that sets the text."""

import contextlib
import ctypes
import ctypes.util
import io
import os
import platform
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..common.stops import Trouble

_INSTALL = {
    "darwin": "brew install pango",
    "win32": 'install MSYS2 from msys2.org, and in its UCRT64 shell run "pacman -S mingw-w64-ucrt-x86_64-pango"',
    "linux": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0  "
    "(Fedora: sudo dnf install pango)",
}
_SEARCH_PATHS = {"darwin": "DYLD_FALLBACK_LIBRARY_PATH", "win32": "WEASYPRINT_DLL_DIRECTORIES"}
_ONE_STEP = "The environment file in docs/install.md brings Python and a Pango that fit each other."


def library_folders(system: str) -> list[str]:
    """The user's own first, then the conda environment's, which a launcher does not activate, then the usual ones."""
    usual = {
        "darwin": [f"{sys.prefix}/lib", "/opt/homebrew/lib", "/usr/local/lib", "/usr/lib"],
        "win32": [
            rf"{sys.prefix}\Library\bin", r"C:\msys64\ucrt64\bin", r"C:\msys64\mingw64\bin",
            r"C:\Program Files\GTK3-Runtime Win64\bin",
        ],
        "linux": [f"{sys.prefix}/lib", f"/usr/lib/{platform.machine()}-linux-gnu", "/usr/lib64", "/usr/lib"],
    }  # fmt: skip
    own = os.environ.get(_SEARCH_PATHS.get(system, "LD_LIBRARY_PATH"), "").split(os.pathsep)
    return list(dict.fromkeys([*filter(None, own), *usual.get(system, ())]))


@contextlib.contextmanager
def _own_library_search() -> Iterator[None]:
    """WeasyPrint tries each system's name for a library in turn. On Linux, Python starts a compiler for each miss."""
    usual = ctypes.util.find_library
    if sys.platform in _SEARCH_PATHS:
        os.environ[_SEARCH_PATHS[sys.platform]] = os.pathsep.join(library_folders(sys.platform))
    elif sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = usual


def why_it_will_not_load(error: Exception, system: str) -> str:
    """WeasyPrint reports only the first name that it tried, which is "not found" whatever the cause."""
    files = (each for folder in library_folders(system) for each in sorted(Path(folder).glob("*pango-1.0*")))
    library = next((each for each in files if each.name.endswith((".dylib", ".dll", ".so.0"))), None)
    if library is None:
        return f"It is missing. To install it: {_INSTALL.get(system, _INSTALL['linux'])}"
    try:
        ctypes.CDLL(str(library))
    except OSError as cause:
        return f"It is at {library}, but this {platform.machine()} Python cannot load it: {cause}"
    return f"It is at {library}, and loads, but something that goes with it does not: {error}"


def load_weasyprint() -> Any:
    try:
        # It prints its own advice, which would spoil --json.
        with contextlib.redirect_stdout(io.StringIO()), _own_library_search():
            import weasyprint
    except OSError as error:
        raise Trouble(
            f"A PDF needs the Pango library. {why_it_will_not_load(error, sys.platform)}\n{_ONE_STEP}\n"
            "Until then, check and calc work, and so does a report as a web page: add -o report.html"
        ) from error
    return weasyprint


def folder_for_fonts(system: str) -> str:
    """On Windows, Pango cannot open a font whose path is not ASCII. Only the report's own fonts go here."""
    usual = tempfile.gettempdir()
    shared = [os.environ.get(name, "") for name in ("PUBLIC", "PROGRAMDATA")] if system == "win32" else []
    return next((each for each in (usual, *shared) if each.isascii() and os.access(each, os.W_OK)), usual)


@contextlib.contextmanager
def fonts_where_pango_can_read_them() -> Iterator[None]:
    usual, tempfile.tempdir = tempfile.tempdir, folder_for_fonts(sys.platform)
    try:
        yield
    finally:
        tempfile.tempdir = usual
