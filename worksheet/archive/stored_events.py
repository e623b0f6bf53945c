"""The strict reader of a report's attached events. Filed reports depend on it, so what it accepts never narrows."""

import re
from collections.abc import Mapping

from ..common.limits import MAX_EVENTS
from ..observations.log_checks import Timing
from ..observations.model import Event, Keys, Log, Observations, Origin
from .stored_data import Attachment

_TIME = re.compile(r"(\d{1,9})(?:\.(\d{1,3}))?", re.ASCII)
_HEADINGS = ("participant", "session", "phase", "condition", "observer", "behavior", "time", "stop", "length")


def read_stored_events(data: Mapping[str, object], timing: Timing, files: Mapping[str, bytes]) -> Observations:
    """The logs, which are still to be binned. `data` holds those keys of the attached record. Raises Stopped."""
    file = Attachment("data.csv")
    header, *body = file.lines(files, 2 * MAX_EVENTS)
    if header != [name for name in _HEADINGS if f"{name}_column" in data] or not {"observer", "time"} <= set(header):
        raise file.refuse("Its headings are not those of the attached record.", 0)

    def time(text: str, row: int) -> int | None:
        found = _TIME.fullmatch(text)
        if text and not found:
            raise file.refuse("This line holds a time that no report holds.", row)
        return int(found[1] + (found[2] or "").ljust(3, "0")) if found else None

    conditions: dict[tuple[str | None, str | None], str] = {}
    logs: dict[tuple[Keys, str], Log] = {}
    for row, line in enumerate(body, 1):
        cells, origin = dict(zip(header, line, strict=False)), Origin(file, row)
        if len(line) != len(header) or not all(cells.get(name, name) for name in (*_HEADINGS[:3], "observer")):
            raise file.refuse("This line lacks a name, or has another number of cells than the header.", row)
        owner = Keys(cells.get("participant"), None, cells.get("session"), cells.get("phase")), cells["observer"]
        start, behavior = time(cells["time"], row), cells.get("behavior")
        if start is None and not behavior and owner not in logs:
            if cells.get("condition"):
                conditions[owner[0].participant, owner[0].session] = cells["condition"]
            logs[owner] = Log(*owner, origin, time(cells.get("length", ""), row))
        elif start is not None and owner in logs and behavior in timing.are_episodes:
            logs[owner].events.setdefault(behavior, []).append(Event(start, time(cells.get("stop", ""), row), origin))
        else:
            raise file.refuse("This line is no event of a session and a behavior of the attached record.", row)
    observers = {log.observer: Origin(file) for log in logs.values()}
    return Observations(
        file.place(), is_tally=False, observers=observers, logs=list(logs.values()), conditions=conditions
    )
