"""Interobserver agreement worksheets that show every step."""

from .api import check, report
from .calculate import Worksheet
from .stops import Stop, Trouble
from .version import VERSION as __version__

__all__ = ["Stop", "Trouble", "Worksheet", "__version__", "check", "report"]
