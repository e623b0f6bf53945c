"""One participant's part of a record and its data, which holds nothing of any other participant."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..archive.formats import printed_texts
from ..common.stops import Place, Stopped
from ..common.text import fold, id_key, listed, quoted
from ..common.wording import Cell, key_name, say
from ..methods.ioa.record import SessionRecord, StudyRecord
from ..methods.ioa.study import primary_of, stated_by_participant
from ..observations.model import Observations
from ..reading.account import Reading
from ..reading.files.grid import Grid, spot_named
from ..record.parts import SessionData

WITHHELD = "a shared file"


def participants_in(observations: Observations) -> list[str]:
    return list(dict.fromkeys(unit.keys.participant for unit in observations.units if unit.keys.participant))


def _their_data(whole: Observations, name: str, always: str | None) -> Observations:
    """`always` is an observer who stays even with no scores here."""
    entries = [each for each in whole.entries if each.unit.keys.participant == name]
    there = {always, *(each.observer for each in entries if each.value is not None)}
    return replace(
        whole,
        units=[unit for unit in whole.units if unit.keys.participant == name],
        observers={who: origin for who, origin in whole.observers.items() if who in there},
        entries=entries,
        unscored=[],
        logs=[log for log in whole.logs if log.keys.participant == name],
        timelines={keys: each for keys, each in whole.timelines.items() if keys.participant == name},
        conditions={session: each for session, each in whole.conditions.items() if session[0] == name},
        dates={session: each for session, each in whole.dates.items() if session[0] == name},
    )


def _their_record(record: SessionRecord, own: Observations, name: str, primary: str | None) -> SessionRecord:
    changes: dict[str, Any] = {"only_participant": name, "check_every": None, "as_of": None, "earlier_roster": None}
    changes["exclusions"] = [each for each in record.exclusions if id_key(each.participant or name) == id_key(name)]
    changes["data"] = SessionData.model_construct(**record.data.about_its_cells(), file=WITHHELD)
    if stated := stated_by_participant(record):
        changes["sessions_conducted"] = {who: each for who, each in stated.items() if id_key(who) == id_key(name)}
    if isinstance(record, StudyRecord):
        behaviors = {unit.keys.behavior for unit in own.units}
        changes["behaviors"] = [each for each in record.behaviors if each.name in behaviors]
    if not (record.supervisors or record.reference):
        changes["primary_observer"] = primary
    return record.model_copy(update=changes)


def _their_readings(readings: Sequence[Reading], own: Observations, others: re.Pattern[str]) -> Iterator[Reading]:
    """A sheet that the participants share keeps its digest, and only the corrections of this one's rows."""
    origins = [*(each.origin for each in own.entries), *(log.origin for log in own.logs)]
    origins += (event.origin for log in own.logs for events in log.events.values() for event in events)
    rows: dict[tuple[str, str | None], set[int]] = {}
    for grid, row, _ in origins:
        if isinstance(grid, Grid):
            rows.setdefault((grid.source.name, grid.sheet), set()).add(grid.row_numbers[row or 0])
    for each in (each for each in readings if (each.file, each.sheet) in rows):
        corrected = [cell for cell in each.corrected if spot_named(cell.cell)[0] in rows[each.file, each.sheet]]
        yield each.model_copy(
            update={
                "file": WITHHELD if others.search(fold(each.file)) else each.file,
                "sheet": None if others.search(fold(each.sheet or "")) else each.sheet,
                "corrected": [cell for cell in corrected if not others.search(fold(cell.was))],
                "not_units": [],
                "spellings": [],
            }
        )


def _pattern_of(names: Sequence[str]) -> re.Pattern[str]:
    """A lone letter or a number would be found in any text, and says nothing there."""
    telling = [re.escape(fold(name)) for name in names if len(name) > 1 and not name.isdecimal()]
    return re.compile(rf"(?<![^\W_])({'|'.join(telling) or '(?!)'})(?![^\W_])")


def _refuse_other_names(record: SessionRecord, own: Observations, others: Sequence[str], place: Place) -> None:
    observers = set(map(id_key, [*own.observers, *record.supervisors]))
    pattern = _pattern_of([name for name in others if id_key(name) not in observers])
    for key, text in printed_texts(record):
        if found := pattern.search(fold(text)):
            problem = say(
                "{key} names {other}, and would go into the report of {name}.",
                key=key_name(key).replace("_", " ").capitalize(),
                other=Cell(found[0]),
                name=Cell(record.only_participant or ""),
            )
            raise Stopped("record_field", place, problem, "Word it without that name.")


def part_of(
    wanted: str, record: SessionRecord, whole: Observations, readings: Sequence[Reading]
) -> tuple[SessionRecord, Observations, list[Reading]]:
    """Of data that met every condition. Raises Stopped."""
    everyone = participants_in(whole)
    name = next((each for each in everyone if id_key(each) == id_key(wanted)), None)
    if name is None:
        problem = say("{only_participant} is {name}, who is not in the data.", name=quoted(wanted))
        advice = f"Write {listed(list(map(quoted, everyone)), word='or')}." if everyone else "Remove it."
        raise Stopped("record_field", whole.place, problem, advice)
    others = [each for each in everyone if each != name]
    primary = primary_of(record, whole)
    own = _their_data(whole, name, primary)
    narrowed = _their_record(record, own, name, primary)
    _refuse_other_names(narrowed, own, others, whole.place)
    return narrowed, own, list(_their_readings(readings, own, _pattern_of(others)))
