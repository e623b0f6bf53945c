"""One module per method: its record model, its stops and its result."""

from .base import Record
from .cohen.record import CohenRecord
from .fleiss.record import FleissRecord
from .ioa.record import IoaRecord
from .krippendorff.record import KrippendorffRecord

METHODS: dict[str, type[Record]] = {
    "fleiss": FleissRecord,
    "cohen": CohenRecord,
    "krippendorff": KrippendorffRecord,
    "ioa": IoaRecord,
}
