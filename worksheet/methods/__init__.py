"""One module per method: its record model, its stops and its result."""

from .base import Record
from .cohen import CohenRecord
from .fleiss import FleissRecord
from .ioa import IoaRecord
from .krippendorff import KrippendorffRecord

METHODS: dict[str, type[Record]] = {
    "fleiss": FleissRecord,
    "cohen": CohenRecord,
    "krippendorff": KrippendorffRecord,
    "ioa": IoaRecord,
}
