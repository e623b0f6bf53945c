"""A folder for each method: its record model, its checks and its result. Its wording is in display."""

from importlib import import_module
from typing import Any

from .method import Method

_FOLDERS = ("fleiss", "cohen", "krippendorff", "ioa")

METHODS: dict[str, Method[Any, Any]] = {name: import_module(f".{name}", __name__).METHOD for name in _FOLDERS}
