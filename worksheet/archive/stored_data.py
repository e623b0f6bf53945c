"""The strict reader of a report's attached data. Filed reports depend on it, so what it accepts never narrows.

It shares nothing with the reading of users' sheets: it knows each column by its position, and guesses nothing.
"""

import csv
import io
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Any

from ..common.limits import MAX_UNITS
from ..common.stops import Place, Stopped
from ..observations.model import Exclusions, Keys, Observation, Observations, Origin, Selection, Unit, Value

_COUNT = re.compile(r"\d{1,130}", re.ASCII)
_SECONDS = re.compile(r"\d{1,130}(\.\d{1,130})?", re.ASCII)
_GUARDED_FORMULA = re.compile(r"'+[=+\-@](?![\d.]*$)")


@dataclass(frozen=True)
class Attachment:
    name: str

    def place(self, row: int | None = None, column: int | None = None) -> Place:
        return Place(
            self.name if row is None else f"{self.name}, line {row + 1}", file=self.name, row=row, column=column
        )

    def refuse(self, problem: str, row: int | None = None) -> Stopped:
        return Stopped("table_unreadable", self.place(row), problem, "Ask for the report as it was made.")

    def lines(self, files: Mapping[str, bytes], most: int = MAX_UNITS) -> list[list[str]]:
        try:
            lines = list(csv.reader(io.StringIO(files[self.name].decode("utf-8-sig"), newline=""), strict=True))
        except (KeyError, UnicodeDecodeError, csv.Error):
            raise self.refuse("It is missing, or is not the table that a report holds.") from None
        if not 1 < len(lines) <= most + 1:
            raise self.refuse("It has no units, or too many.")
        return [[cell[1:] if _GUARDED_FORMULA.match(cell) else cell for cell in line] for line in lines]


def _value_reader(record: Mapping[str, Any]) -> Callable[[str], Value | None]:
    """`record` may be one of a record's behaviors. The reader gives None for text that no report holds."""
    labels = [category["label"] for category in record.get("categories", ())] or record.get("codes")
    if labels:
        labels = [*labels, *record.get("not_applicable", ())[:1]]
        return {label: position for position, label in enumerate(labels)}.get
    if record["recording"] == "occurrence":
        return {"0": 0, "1": 1}.get
    if record["recording"] == "count":
        return _count
    return lambda text: Fraction(text) if _SECONDS.fullmatch(text) else None


def _count(text: str) -> int | None:
    return int(text) if _COUNT.fullmatch(text) else None


def _date(text: str, file: Attachment, row: int) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise file.refuse("This line holds a date that no report holds.", row) from None


def _read_table(file: Attachment, files: Mapping[str, bytes], record: Mapping[str, Any]) -> Observations:
    data = record["data"]
    is_tally = data["layout"] == "counts"
    names = [category["label"] for category in record["categories"]] if is_tally else data.get("observers", [])
    key_names = [key for key in ("participant", "behavior", "session", "phase") if f"{key}_column" in data] + ["unit"]
    key_names += [key for key in ("condition", "date") if f"{key}_column" in data]
    header, *body = file.lines(files)
    if header[len(key_names) :] != names:
        raise file.refuse("Its headings are not those of the attached record.", 0)
    exclusions = Exclusions(Selection(*map(each.get, Selection._fields)) for each in record.get("exclusions", ()))
    observations = Observations(file.place(), is_tally)
    if not is_tally:
        observations.observers = dict.fromkeys(names, Origin(file))
    behaviors = {each["name"]: each for each in record.get("behaviors", ())} or {None: record}
    at_the_top = {"not_applicable": record.get("not_applicable", [])}
    readers = {name: _count if is_tally else _value_reader(at_the_top | dict(each)) for name, each in behaviors.items()}
    seen = set()
    for row, line in enumerate(body, 1):
        ids, texts = dict(zip(key_names, line, strict=False)), line[len(key_names) :]
        condition, day = ids.pop("condition", ""), ids.pop("date", None)
        if len(line) != len(header) or not all(ids.values()):
            raise file.refuse("This line lacks an id, or has another number of cells than the header.", row)
        keys, origin = Keys(**ids), Origin(file, row)
        identity = keys.identity()
        if identity in seen or keys.behavior not in readers:
            raise file.refuse("This unit stands twice, or is of no behavior of the attached record.", row)
        seen.add(identity)
        if condition:
            observations.conditions[keys.participant, keys.session] = condition
        if day is not None:
            observations.dates[keys.participant, keys.session] = _date(day, file, row)
        unit, read_value = Unit(keys, origin, bool(exclusions.covering(identity))), readers[keys.behavior]
        observations.units.append(unit)
        if is_tally and unit.excluded and not any(texts):
            unit.sound = False
            continue
        for position, (name, text) in enumerate(zip(names, texts, strict=True)):
            if not (text or is_tally):
                continue
            value = read_value(text)
            if value is None:
                raise file.refuse("This line holds a value that no report holds.", row)
            if is_tally:
                observations.entries.append(Observation(unit, None, position, origin, int(value)))
            else:
                observations.entries.append(Observation(unit, name, value, origin))
    return observations


def read_stored_data(record: Mapping[str, Any], files: Mapping[str, bytes]) -> Observations:
    """`record` holds the keys of the attached record, once it has passed validation. Raises Stopped."""
    observations = _read_table(Attachment("data.csv"), files, record)
    for number, _ in enumerate(record.get("scenarios", ()), 1):
        as_counts = {"data": {"layout": "counts"}, "categories": record["categories"]}
        observations.what_ifs.append(_read_table(Attachment(f"scenario-{number}.csv"), files, as_counts))
    return observations
