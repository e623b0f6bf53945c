"""Writes a record as YAML. A report's id depends on every byte, so this is in Python, which runs the same everywhere.

It writes what libyaml does, with which the ids of filed reports were made.
"""

import re
from typing import Any

import yaml

from .document import CutText

_BEYOND_UNICODE_16 = re.compile("[\U00010000-\U0010ffff]")
_NEEDS_ESCAPING = re.compile('[^ -~\xa0-\ud7ff\ue000-\ufffd]|["\\\\\u2028\u2029\ufeff]')


def _escaped(found: re.Match[str]) -> str:
    if short := yaml.SafeDumper.ESCAPE_REPLACEMENTS.get(found[0]):
        return f"\\{short}"
    code = ord(found[0])
    return f"\\x{code:02X}" if code <= 0xFF else f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def choose_scalar_style(self) -> Any:
        usual = super().choose_scalar_style()
        return '"' if self.analysis and _BEYOND_UNICODE_16.search(self.analysis.scalar) else usual

    def write_double_quoted(self, text: str, split: bool = True) -> None:
        """A line is broken only at a space."""
        first, *others = words = _NEEDS_ESCAPING.sub(_escaped, text).split(" ")
        self.write_indicator(f'"{first}', need_whitespace=True)
        for at, word in enumerate(others, 1):
            is_last = at == len(others)
            if split and words[at - 1] and self.column > self.best_width and (word or not is_last):
                self.write_indent()
                self.write_indicator(word or "\\", need_whitespace=False)
            else:
                self.write_indicator(f" {word}", need_whitespace=False)
        self.write_indicator('"', need_whitespace=False)


_Dumper.add_representer(bool, lambda d, value: d.represent_scalar("tag:yaml.org,2002:bool", "yes" if value else "no"))
_Dumper.add_representer(CutText, lambda dumper, value: dumper.represent_str(str(value)))


def to_yaml(values: dict[str, Any]) -> str:
    return yaml.dump(values, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)
