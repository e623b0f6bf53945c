"""The record and the cells that were used, in one plain form that runs by itself and gives the report its id."""

import csv
import hashlib
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ..common.text import guard_formula, id_key
from ..observations.model import Event, Keys, Observations, Timeline
from ..observations.views import Row, count_table, rows
from ..record.base import Record
from ..record.scales import Scale
from ..record.writing import to_yaml

RECORD_FILE = "record.yaml"
DATA_FILE = "data.csv"
ScaleOf = Callable[[str | None], Scale]
"""Gives a behavior's scale."""


def _encode(text: str) -> bytes:
    # Excel needs the byte-order mark to read anything beyond ASCII.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def to_csv(table: Iterable[Sequence[str]]) -> bytes:
    out = io.StringIO()
    guarded = lru_cache(10_000)(guard_formula)
    csv.writer(out).writerows(map(guarded, row) for row in table)
    return _encode(out.getvalue())


def _free_heading(wanted: str, taken: Iterable[str]) -> str:
    keys = set(map(id_key, taken))
    while wanted in keys:
        wanted += "_"
    return wanted


def value_names(observations: Observations, scale_of: ScaleOf) -> list[str]:
    """The categories of a tally, or else the observers."""
    return (scale_of(None).offered or []) if observations.is_tally else list(observations.observers)


def value_texts(observations: Observations, scale_of: ScaleOf) -> Iterator[tuple[Row, list[str]]]:
    """Each unit with its values in the order of `value_names`. A unit that was not sound has none."""
    names, units = value_names(observations, scale_of), observations.units
    if observations.is_tally:
        for counted_row in count_table(observations, units, len(names)):
            yield counted_row, [str(count) if counted_row.unit.sound else "" for count in counted_row.counts]
        return
    places = {name: at for at, name in enumerate(names)}
    scales = {behavior: scale_of(behavior) for behavior in {unit.keys.behavior for unit in units}}
    for row in rows(observations, units):
        scale = scales[row.unit.keys.behavior]
        texts = [""] * len(names)
        for _, observer, value, _, _ in row.entries if row.unit.sound else ():
            if observer and value is not None:
                texts[places[observer]] = scale.write(value)
        yield row, texts


def _described(keys: Keys, observations: Observations) -> dict[str, str]:
    return keys.given() | _about_its_session(keys, observations)


def _about_its_session(keys: Keys, observations: Observations) -> dict[str, str]:
    """Its condition and its date, where the data have those."""
    names = {}
    if observations.conditions:
        names["condition"] = observations.condition_of(keys)
    if observations.dates:
        names["date"] = observations.dates[keys.participant, keys.session].isoformat()
    return names


def canonical_table(
    observations: Observations, scale_of: ScaleOf, spellings: Sequence[str] = ()
) -> tuple[bytes, dict[str, Any]]:
    """The observations as CSV, and the `data` keys that read it."""
    names = value_names(observations, scale_of)
    keys = _described(observations.units[0].keys, observations)
    key_headings = {key: _free_heading(key, [*names, *spellings]) for key in keys}
    data: dict[str, Any] = {
        "layout": "counts" if observations.is_tally else "ratings",
        "file": DATA_FILE,
        "separator": "comma",
        **{f"{key}_column": heading for key, heading in key_headings.items()},
        "every_id_is_a_unit": True,  # so that the attachments, once extracted, raise no question about their rows
    }
    if not observations.is_tally:
        data["observers"] = names
    body = (
        [*filter(None, row.unit.keys), *_about_its_session(row.unit.keys, observations).values(), *texts]
        for row, texts in value_texts(observations, scale_of)
    )
    return to_csv([[*key_headings.values(), *names], *body]), data


def _times_needed(events: Sequence[Event], timeline: Timeline) -> list[tuple[int, int | None]]:
    """Of a session that is compared with nothing only the total is needed, so its events all stand at its start."""
    if len(timeline.spans) > 1 or timeline.interval < timeline.length or not events:
        return [(each.start, each.stop) for each in events]
    if timeline.are_episodes:
        return [(0, sum((each.stop or 0) - each.start for each in events))]
    return [(0, None)] * len(events)


def canonical_events(observations: Observations, *, with_lengths: bool) -> tuple[bytes, dict[str, Any]]:
    """Each log is a row that says who watched what, and then a row for each event. With its `data` keys."""
    first = next(iter(observations.timelines))
    headings = [*_described(first._replace(behavior=None), observations), "observer"]
    headings += ["time", "stop"] if first.behavior is None else ["behavior", "time", "stop"]
    if with_lengths:
        headings.append("length")
    table = [headings]
    for log in observations.logs:
        owner = {**_described(log.keys, observations), "observer": log.observer}
        rows = [owner | {"length": _seconds(log.length)}]
        for behavior, events in log.events.items():
            timeline = observations.timelines[log.keys._replace(behavior=behavior)]
            rows += (
                owner | {"behavior": behavior or "", "time": _seconds(start), "stop": _seconds(stop)}
                for start, stop in _times_needed(events, timeline)
            )
        table += ([row.get(heading, "") for heading in headings] for row in rows)
    data = {"layout": "events", "file": DATA_FILE, "separator": "comma", "every_id_is_a_unit": True}
    columns = {f"{heading}_column": heading for heading in headings}
    return to_csv(table), data | columns | {"observers": list(observations.observers)}


def _seconds(time: int | None) -> str:
    return "" if time is None else f"{time // 1000}.{time % 1000:03}".rstrip("0").rstrip(".")


def canonical_files(record: Record, observations: Observations) -> dict[str, bytes]:
    values = record.as_typed()
    spellings = [text for each in values.get("categories", ()) for text in each.get("also_written_as", ())]
    files = {}
    if observations.logs:
        values.pop("session_start", None)  # the stored times count from it
        files[DATA_FILE], values["data"] = canonical_events(observations, with_lengths="session_length" not in values)
    else:
        files[DATA_FILE], values["data"] = canonical_table(observations, record.scale, spellings)
    for number, (entry, what_if) in enumerate(zip(values.get("scenarios", ()), observations.what_ifs, strict=True), 1):
        entry.pop("sheet", None)
        entry.pop("holds", None)
        entry["file"] = f"scenario-{number}.csv"
        files[entry["file"]], _ = canonical_table(replace(what_if, is_tally=True), record.scale, spellings)
    return {RECORD_FILE: _encode(to_yaml(values)), **files}


def report_id(files: Mapping[str, bytes]) -> str:
    """The first 80 bits of a SHA-256 over the files' names and their own SHA-256s."""
    listing = "".join(f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    digest = hashlib.sha256(listing.encode()).hexdigest()
    return "-".join(digest[start : start + 4] for start in range(0, 20, 4))
