"""YAML as the text that was typed, with the line of every key."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from ..common.limits import MAX_OBSERVERS, MAX_RECORD_BYTES
from ..common.stops import Advice, Place, Stop, Stopped, too_large
from ..common.text import decode, quoted, shorten
from ..common.wording import KeyPath, for_typists

MAX_DEPTH = 10
MAX_KEYS = 2 * MAX_OBSERVERS
QUOTE_IT = for_typists('Put the whole text in quotes, as in  definition: "Examples: reading, writing".')
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


class CutText(str):
    """Unquoted text followed by one space and #: a comment, or the rest of the sentence?"""


@dataclass
class Document:
    name: str
    values: dict[str, Any] = field(default_factory=dict)
    lines: dict[KeyPath, int] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    stops: list[Stop] = field(default_factory=list)
    shared_from: dict[KeyPath, str] = field(default_factory=dict)
    """For each key that stands in a shared file: that file's name."""

    def place(self, *key: str | int) -> Place:
        """The key's line or, where it is absent, the line of the nearest key above it."""
        nearest = next((key[:size] for size in range(len(key), 0, -1) if key[:size] in self.lines), None)
        if nearest is None:
            return Place(self.name, key=key)
        return Place(f"{self.shared_from.get(nearest, self.name)}, line {self.lines[nearest]}", key=key)


_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader  # a browser has only the slower


class _Parser:
    def __init__(self, name: str, text: str) -> None:
        self.document = Document(name)
        self._lines = _LINE_BREAK.split(text)
        self._events: Iterator[Any] = yaml.parse(text, Loader=_LOADER)
        self._read_up_to = (0, 0)

    def refuse(self, line: int, message: str, fix: Advice) -> Stopped:
        return Stopped("record_unreadable", Place(f"{self.document.name}, line {line + 1}"), message, fix)

    def _is_indented_by_tab(self, error: yaml.MarkedYAMLError) -> bool:
        line = error.problem_mark.line if error.problem_mark else len(self._lines)
        return line < len(self._lines) and self._lines[line].lstrip(" ").startswith("\t")

    def syntax_error(self, error: yaml.MarkedYAMLError) -> Stopped:
        # The scanner gives up on an open quotation mark, or a key with no colon, only on a later line.
        is_unfinished = isinstance(error, yaml.scanner.ScannerError) and not self._is_indented_by_tab(error)
        mark = error.context_mark if is_unfinished and error.context_mark else error.problem_mark
        line = min(mark.line if mark else 0, len(self._lines) - 1)
        typed = self._lines[line]
        if "\t" in typed:
            fix = "Indent with spaces, not tabs."
        elif "\N{NO-BREAK SPACE}" in typed:
            fix = "It holds a no-break space, as text pasted from a web page can. Type its spaces again."
        else:
            fix = (
                "If the text holds a colon or starts with a symbol, put all of it in quotes, as in  "
                'definition: "Examples: reading, writing". Otherwise check that each key is followed by a colon and a '
                "space, and lines up with the keys beside it."
            )
        return self.refuse(line, f"This line cannot be read: {shorten(typed)}", fix)

    def parse(self) -> Any:
        roots = []
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (root := self._node(event, ())):
                roots.append(root)
        self._keep_comments(len(self._lines) - 1, None)
        if len(roots) > 1:
            raise self.refuse(0, "The file holds several records, divided by ---.", "Keep one record in each file.")
        return roots[0] if roots else None

    def _keep_comments(self, line: int, column: int | None) -> None:
        start, offset = self._read_up_to
        for index in range(start, min(line + 1, len(self._lines))):
            between = self._lines[index][offset if index == start else 0 : column if index == line else None]
            if "#" in between:
                self.document.comments.append(between.partition("#")[2].strip())

    def _node(self, event: Any, key: KeyPath) -> Any:
        line = event.start_mark.line
        if isinstance(event, yaml.AliasEvent) or event.anchor or event.tag:
            message = "Text that starts with *, & or ! is an alias or a tag in YAML, which a record may not use."
            raise self.refuse(line, message, ["Write every value out.", QUOTE_IT])
        if len(key) > MAX_DEPTH:
            raise self.refuse(line, "This is nested more deeply than any record.", "Check that it is the right file.")
        self.document.lines.setdefault(key, line + 1)
        if isinstance(event, yaml.ScalarEvent):
            return self._scalar(event)
        if isinstance(event, yaml.SequenceStartEvent):
            items: list[Any] = []
            while not isinstance(item := next(self._events), yaml.SequenceEndEvent):
                items.append(self._node(item, (*key, len(items))))
            return items
        return self._mapping(key)

    def _scalar(self, event: Any) -> str:
        start, end = event.start_mark, event.end_mark
        self._keep_comments(start.line, start.column)
        self._read_up_to = (end.line, end.column)
        cut = not event.style and event.value and self._lines[end.line].startswith(" #", end.column)
        return CutText(event.value) if cut else str(event.value)

    def _mapping(self, key: KeyPath) -> dict[str, Any]:
        values: dict[str, Any] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            line = event.start_mark.line
            name = self._node(event, (*key, ""))
            if not isinstance(name, str):
                raise self.refuse(line, "A list or a group stands where a key should be.", QUOTE_IT)
            if len(values) == MAX_KEYS:
                raise self.refuse(line, "This has more keys than any record.", "Check that it is the right file.")
            first = self.document.lines.setdefault((*key, name), line + 1)
            if name in values:
                message = f"{quoted(name)} is given twice, here and on line {first}."
                self.document.stops.append(self.refuse(line, message, "Keep the one that is right.").stop)
            values.setdefault(name, self._node(next(self._events), (*key, name)))
        return values


def read_document(name: str, content: bytes) -> Document:
    if len(content) > MAX_RECORD_BYTES:
        raise too_large(Place(name), "1 MB for a record")
    not_a_record = Stopped(
        "record_unreadable",
        Place(name),
        "This file is empty, or is not a calculation record.",
        'A record is a plain text file of "key: value" lines. "worksheet new" starts one. '
        'For a table with no record, use "worksheet calc".',
    )
    text = decode(content)
    if text is None:
        raise not_a_record
    parser = _Parser(name, text)
    try:
        values = parser.parse()
    except yaml.MarkedYAMLError as error:
        raise parser.syntax_error(error) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n")
        raise parser.refuse(line, "This line holds a control character.", "Type the line again.") from None
    if not isinstance(values, dict):
        raise not_a_record
    parser.document.values = values
    return parser.document
