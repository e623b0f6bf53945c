"""Loads WeasyPrint, and with it the Pango library that sets the text."""

import contextlib
import ctypes.util
import io
import sys
from collections.abc import Iterator
from typing import Any

from ..common.stops import Trouble

PANGO_FIX = {
    "darwin": "brew install pango",
    "win32": 'install MSYS2 from msys2.org, and in its UCRT64 shell run "pacman -S mingw-w64-ucrt-x86_64-pango"',
}.get(
    sys.platform,
    "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0  (Fedora: sudo dnf install pango)",
)


@contextlib.contextmanager
def _own_library_search() -> Iterator[None]:
    """WeasyPrint tries each system's name for a library in turn. On Linux, Python starts a compiler for each miss."""
    usual = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = usual


def load_weasyprint() -> Any:
    try:
        # It prints its own advice, which would spoil --json.
        with contextlib.redirect_stdout(io.StringIO()), _own_library_search():
            import weasyprint
    except OSError as error:
        raise Trouble(
            f"A PDF needs the Pango library, which is missing. To install it: {PANGO_FIX}\n"
            "Until then, check and calc work, and so does a report as a web page: add -o report.html"
        ) from error
    return weasyprint
