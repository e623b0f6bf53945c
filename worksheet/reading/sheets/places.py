"""The name that a place of the map gives to each score."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from ...common.limits import MAX_NAME_LENGTH
from ...common.text import fold, id_key, identifier, shorten
from ...record.map import Where
from .. import words
from .tables import Said, Table, filled_down
from .text_rows import label_key

LONGEST_QUESTION = 60


def labelled_rows(table: Table, label: str) -> list[int]:
    return [row for row in (*table.header, *table.body) if label_key(table.first_text(row)) == label_key(label)]


def said_at(table: Table, where: Where, row: int) -> Said | None:
    """The labelled cell, or the title, that holds for a row."""
    context = table.contexts[row]
    if where.label:
        return context.labels.get(label_key(where.label))
    return context.titles[where.title - 1] if where.title and where.title <= len(context.titles) else None


def _heading_names(table: Table, level: int) -> list[str]:
    """A survey heads each column with its whole question, of which the start and the end make the name."""
    if not table.header:
        return [table.grid.address(None, column).split()[-1] for column in table.scores]
    texts = [table.headings[column][min(level, len(table.header)) - 1] for column in table.scores]
    if level >= len(table.header):  # a column may have only an upper heading, as "Consensus" beside "Coders" has
        texts = [text or table.title(column) for text, column in zip(texts, table.scores, strict=True)]
    addresses = [table.grid.address(None, column) for column in table.scores]
    if len(table.header) == 1 and len(texts) > 2 and len(set(texts)) == 1:  # the same question of every unit
        return [f"{shorten(texts[0], MAX_NAME_LENGTH - 20)} ({address})" for address in addresses]
    half = LONGEST_QUESTION // 2
    cut = {text: f"{text[:half].rstrip()}…{text[-half:].lstrip()}" for text in texts if len(text) > MAX_NAME_LENGTH}
    are_distinct = len(set(cut.values())) == len(cut)
    return [
        cut.get(text, text or address) if are_distinct or text not in cut else f"{cut[text]} ({address})"
        for text, address in zip(texts, addresses, strict=True)
    ]


def _across(table: Table, where: Where) -> list[str] | None:
    if where.heading:
        return _heading_names(table, where.heading)
    if where.row:
        row = next(iter(labelled_rows(table, where.row)), None)
        return filled_down("" if row is None else table.grid.shown[row][column] for column in table.scores)
    return [str(at + 1) for at in range(len(table.scores))] if where.position == "column" else None


def _down(table: Table, where: Where, fill_down: bool) -> list[str]:
    if where.column:
        cells = table.cells(table.named(where.column)[0])
        return filled_down(cells) if fill_down else cells
    if where.position == "row":
        return [str(table.grid.row_numbers[row] + 1) for row in table.rows]
    if where.name:
        return [where.name] * len(table.rows)
    return [said.text if (said := said_at(table, where, row)) else "" for row in table.rows]


def part_of(text: str, where: Where) -> str:
    if where.part:
        found = words.DATE.search(text) if where.part == "date" else re.search(r"\d+", words.DATE.sub("", text))
        return found[0] if found else where.otherwise or ""
    if where.one_of:
        held = (
            name for name in where.one_of if re.search(rf"(?<![^\W_]){re.escape(fold(name))}(?![^\W_])", fold(text))
        )
        return max(held, key=len, default=where.otherwise or "")
    return text


def names_at(table: Table, where: Where, *, fill_down: bool = False) -> list[str]:
    """For every score, row by row. A name is empty where the place has none."""
    name_in = cache(lambda text: identifier(part_of(text, where)))
    if (across := _across(table, where)) is not None:
        return list(map(name_in, across)) * len(table.rows)
    return [name for name in map(name_in, _down(table, where, fill_down)) for _ in table.scores]


def joined(parts: Sequence[Sequence[str]]) -> list[str]:
    """Empty where any part is."""
    return (
        list(parts[0]) if len(parts) == 1 else [" ".join(own) if all(own) else "" for own in zip(*parts, strict=True)]
    )


def in_order(key: str, names: Mapping[str, Sequence[object]], count: int) -> list[str]:
    """Numbers that go up wherever a score would come twice. `names` are those of the other keys."""
    comparable = {
        each: [id_key(name) if isinstance(name, str) else name for name in own]
        for each, own in names.items()
        if each != "code"
    }
    units = comparable.pop("unit") if key != "unit" and "unit" in comparable else [None] * count
    rounds: Counter[object] = Counter()
    seen: dict[object, set[object]] = {}
    numbers = []
    for unit, *others in zip(units, *comparable.values(), strict=True):
        record = tuple(others)
        if unit in seen.setdefault(record, {unit}):
            rounds[record] += 1
            seen[record] = set()
        seen[record].add(unit)
        numbers.append(str(rounds[record]))
    return numbers
