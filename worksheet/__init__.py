"""Interobserver agreement worksheets that show every step."""

from typing import TYPE_CHECKING, Any

from .common.stops import Stop, Trouble
from .version import VERSION as __version__

if TYPE_CHECKING:
    from .api import AlphaResult, CohenResult, FleissResult, IoaResult, StudyResult, Worksheet, check, report

__all__ = [
    "AlphaResult",
    "CohenResult",
    "FleissResult",
    "IoaResult",
    "Stop",
    "StudyResult",
    "Trouble",
    "Worksheet",
    "__version__",
    "check",
    "report",
]


def __getattr__(name: str) -> Any:
    """The API loads on first use, so that the command can set its process up before the imports."""
    if name not in __all__:
        raise AttributeError(name)
    from . import api

    return getattr(api, name)
