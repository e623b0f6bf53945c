"""The empty table that a record's layout calls for, on paper and in a workbook."""

from ..display.tables import MOST_COUNT_COLUMNS, Rows, short_names
from ..record.base import Record
from ..record.parts import SessionData

OBSERVERS_IF_NOT_FIXED = 3
MOST_OBSERVER_COLUMNS = 6
INTERVALS_ACROSS = 6


def observer_names(record: Record) -> list[str]:
    count = record.ratings_needed or OBSERVERS_IF_NOT_FIXED
    return record.data.observers or list(record.data.files) or [f"Observer {n}" for n in range(1, count + 1)]


def id_headings(record: Record) -> list[str]:
    data = record.data
    units = [] if data.layout == "events" else data.unit_column or [record.unit_heading]
    if data.layout == "grid":
        return data.unit_column or ["Minute"]
    if isinstance(data, SessionData):
        whose = filter(None, (data.participant_column, data.behavior_column))
        return [*whose, *(data.session_column or ["Session"]), data.phase_column or "Phase", *units]
    return units


def value_headings(record: Record) -> list[str]:
    data, plan = record.data, record.plan()
    behaviors = [] if plan.sessions.behavior_column else [each.name for each in plan.behaviors]
    match data.layout:
        case "grid":
            return [str(number) for number in range(1, INTERVALS_ACROSS + 1)]
        case "events":
            own = plan.sessions
            codes = [] if own.behavior_column or not behaviors else ["Behavior"]
            return [data.observer_column or "Observer", *codes, own.time_column or "Start", own.stop_column or "Stop"]
        case "long" | "observer_files":
            ratings = behaviors or [data.rating_column or "Rating"]
            return ratings if data.files else [data.observer_column or "Observer", *ratings]
    if data.holds_counts:
        return record.scale().offered or []
    return [f"{behavior} {name}".strip() for behavior in behaviors or [""] for name in observer_names(record)]


def blank_tables(record: Record, units: int) -> list[Rows]:
    ids, values = id_headings(record), value_headings(record)
    counts = record.data.holds_counts
    names, key = short_names(values, 350 / min(len(values), MOST_COUNT_COLUMNS)) if counts else (values, "")
    across = MOST_COUNT_COLUMNS if counts else MOST_OBSERVER_COLUMNS
    tables = []
    for start in range(0, len(names), across):
        head = [*ids, *names[start : start + across]]
        if counts and start + across >= len(names):
            head += ["Row total", *record.WORKING_COLUMNS]
        foot = ["Totals", *[""] * (len(head) - 1)] if counts else []
        tables.append(Rows(head, [[""] * len(head)] * units, foot, key="" if start else key))
    return tables
