"""The empty table that a record's layout calls for, on paper and in a workbook."""

from ..display.tables import MOST_COUNT_COLUMNS, Rows, short_names
from ..methods.base import Record
from ..methods.categorical.record import CategoryRecord
from ..methods.fleiss.record import FleissRecord
from ..methods.ioa.record import IoaRecord


def observer_names(record: Record) -> list[str]:
    usual = record.ratings_per_unit if isinstance(record, FleissRecord) else 3 if record.method == "krippendorff" else 2
    return record.data.observers or list(record.data.files) or [f"Observer {n}" for n in range(1, (usual or 3) + 1)]


def id_headings(record: Record) -> list[str]:
    data = record.data
    if not isinstance(record, IoaRecord):
        return [data.unit_column or "Unit"]
    unit = {"trial": "Trial", "duration": "Unit"}.get(record.recording, "Interval")
    return [record.data.session_column or "Session", record.data.phase_column or "Phase", data.unit_column or unit]


def value_headings(record: Record) -> list[str]:
    data = record.data
    if data.layout == "counts" and isinstance(record, CategoryRecord):
        return record.labels
    if data.layout in ("long", "observer_files"):
        return [*[data.observer_column or "Observer"] * (data.layout == "long"), data.rating_column or "Rating"]
    return observer_names(record)


def blank_tables(record: Record, units: int) -> list[Rows]:
    ids, values = id_headings(record), value_headings(record)
    counts = record.data.layout == "counts"
    names, key = short_names(values, 350 / min(len(values), MOST_COUNT_COLUMNS)) if counts else (values, "")
    across = MOST_COUNT_COLUMNS if counts else 6
    tables = []
    for start in range(0, len(names), across):
        head = [*ids, *names[start : start + across]]
        if counts and start + across >= len(names):
            head += ["Row total", *["P_i"] * isinstance(record, FleissRecord)]
        foot = ["Totals", *[""] * (len(head) - 1)] if counts else []
        tables.append(Rows(head, [[""] * len(head)] * units, foot, key="" if start else key))
    return tables
