"""All that the page knows. The browser holds it and sends it with each request, and the server keeps nothing."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ..archive.canonical import RECORD_FILE
from ..common.sources import InMemory, Source
from ..common.text import tidy
from ..common.wording import value_at
from ..methods import METHODS
from ..pipeline.figure_only import calculate_figure
from ..pipeline.from_record import calculate
from ..pipeline.worksheet import Worksheet
from ..reading.files.session_files import PROGRAMS
from ..record.base import RECORD_VERSION, Record
from ..record.document import to_yaml
from ..record.layouts import LAYOUTS, LayoutName
from .values import fitted_to

Step = Literal["data", "observed", "sampling", "design", "decision", "names", "report", "verify"]


class _State(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class Table(_State):
    """A file that was added. Pasted cells and typed counts are files too."""

    name: str
    content: bytes
    origin: Literal["file", "pasted", "typed", "report"] = "file"
    status: Literal["used", "waiting", "unused"] = "waiting"
    tabs: list[str] = []
    said: dict[str, dict[str, str]] = {}
    """By tab: the session, phase, participant or observer that the user has typed for it."""


class Earlier(_State):
    """The report or the record that this one was started from."""

    name: str
    record: dict[str, Any]
    attachments: dict[str, bytes] = {}


class Draft(_State):
    step: Step = "data"
    tables: list[Table] = []
    record: dict[str, Any] = {}
    """As a record's keys. Those of another method stay here, and are left out of `values`."""
    notes: str = ""
    keeps_its_method: bool = False
    """Until the user names a method, it follows from the data."""
    roles_are_confirmed: bool = False
    confirmed_order: list[str] = []
    carried: list[str] = []
    """The keys that were written for other data, and have not been gone over."""
    set_aside: dict[str, dict[str, Any]] = {}
    """What was written about a category or a behavior that is no longer listed, in case it comes back."""
    earlier: Earlier | None = None
    notices: list[str] = Field(default=[], exclude=True)

    @property
    def method(self) -> str:
        return str(self.record.get("method", "fleiss"))

    @property
    def is_ioa(self) -> bool:
        return self.method == "ioa"

    @property
    def model(self) -> type[Record]:
        record: type[Record] = METHODS[self.method].record
        return record.model_for(self.record)

    @property
    def data(self) -> dict[str, Any]:
        data: dict[str, Any] = self.record.setdefault("data", {})
        return data

    @property
    def layout(self) -> LayoutName | None:
        return next((name for name in LAYOUTS if name == self.data.get("layout")), None)

    @property
    def is_ordered(self) -> bool:
        return not self.is_ioa and value_at(self.record, "design.scale") in ("ordinal", "interval")

    @property
    def labels(self) -> list[str]:
        return [each.get("label", "") for each in self.record.get("categories", ())]

    @property
    def behaviors(self) -> list[dict[str, Any]]:
        """A record of one behavior has that one's keys at its top."""
        return (self.record.get("behaviors") or [self.record]) if self.is_ioa else []

    @property
    def used(self) -> list[Table]:
        return [table for table in self.tables if table.status == "used"]

    @property
    def observed(self) -> list[Table]:
        """Those that are used, and are no what-if tables."""
        what_ifs = [each.get("file") for each in self.record.get("scenarios", ())]
        return [table for table in self.used if table.name not in what_ifs]

    @property
    def has_typed_counts(self) -> bool:
        return any(table.origin == "typed" for table in self.used)

    @property
    def has_lengths_in_its_data(self) -> bool:
        """Of sessions of events."""
        return self.data.get("exported_from") in PROGRAMS or "length_column" in self.data

    @property
    def has_work(self) -> bool:
        return bool(self.tables or self.record.keys() - {"data"})

    def table(self, name: str) -> Table:
        return {table.name: table for table in self.tables}[name]

    def values(self) -> dict[str, Any]:
        """The record as it would be typed, with the keys that have only one possible value."""
        values = fitted_to(self.model, self.record)
        values |= {"record_version": str(RECORD_VERSION), "method": self.method}
        values.setdefault("design", {})
        for key in () if self.layout == "events" else ("session_length", "tolerance"):
            values.pop(key, None)
        if self.method != "krippendorff" or "missing_ratings_rule" not in values:
            values["missing_ratings_rule"] = "stop"
        if self.method == "cohen" and not (self.is_ordered and "weights" in values):
            values["weights"] = "none"
        if "criterion" in values and len(self.model.MEASURES) == 1:
            values["criterion"].setdefault("measure", self.model.MEASURES[0])
        return self.model.in_order(values)

    def record_file(self, *, with_its_map: bool = False) -> Source:
        """One that is saved holds the map, so that it is read in the same way by any later release."""
        values = self.values()
        if with_its_map and self.used and (proposed := self.figure().proposed) and not self.layout:
            values["data"] = proposed.in_place_of(values["data"])
        comments = "".join(f"# {tidy(line)}".rstrip() + "\n" for line in self.notes.strip().splitlines())
        return Source(RECORD_FILE, (comments + to_yaml(values)).encode())

    def files(self) -> InMemory:
        return InMemory({table.name: table.content for table in self.used})

    def figure(self) -> Worksheet:
        stand_ins = {"ratings_per_unit": "2"} if self.method == "fleiss" else {}
        return calculate_figure(Source(RECORD_FILE, b""), stand_ins | self.values(), self.files())

    def report(self) -> Worksheet:
        return calculate(self.record_file(), self.files())
