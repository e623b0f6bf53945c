"""All that the user has given or chosen, and nothing that follows from it. The browser holds it between requests."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ..common.sources import Source
from ..common.text import id_key
from ..common.wording import value_at, with_changes
from ..methods.ioa.fields import RecordingName
from ..reading.sheets.tables import Frame

Step = Literal["data", "observed", "sampling", "design", "decision", "names", "report", "verify"]
Recorded = RecordingName | Literal["events", "categories"]


class _State(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class AddedFile(_State):
    """Pasted and typed cells are files too."""

    name: str
    content: bytes
    origin: Literal["file", "pasted", "typed", "typed counts", "report"] = "file"
    status: Literal["used", "waiting", "unused"] = "waiting"
    folder: str = ""
    """The dropped folder's own name, which is no part of the file's."""
    own_name: str = ""
    """Where it has taken the name of the file that it replaces."""
    replaces: str = ""
    """That file's SHA-256, so that dropping the folder again does not bring it back."""
    corrections: list[dict[str, str]] = []
    """As a record's, without the file."""

    @property
    def source(self) -> Source:
        return Source(self.name, self.content)

    @property
    def is_typed(self) -> bool:
        return self.origin in ("typed", "typed counts")


class Mark(_State):
    """What the user has said that some cells are. It goes by their headings, as a map does."""

    role: str
    words: str = ""
    frame: Frame | None = None
    """How the table is found. A mark on a whole sheet, or on the files' names, has none."""
    places: list[dict[str, Any]] = []
    new_scores: list[int] = []
    """Where the mark starts a table: the positions of its scores, for the sheets that head them otherwise."""
    sheet: str = ""
    """The one that it holds for. Without it, it holds wherever its table is found."""

    @property
    def is_of_names(self) -> bool:
        """Whether its places are parts of the names of files and tabs."""
        return bool(self.places) and not self.frame

    @property
    def is_of_rows(self) -> bool:
        """Whether it says that some rows do, or do not, count."""
        return self.role in ("scores", "not_data") and any("row" in each for each in self.places)


class Answered(_State):
    words: str
    data: dict[str, Any]
    """The keys of a record's data that it sets. None removes one."""


class Earlier(_State):
    """The report, the record or the text that this one was started from."""

    name: str
    record: dict[str, Any]
    attachments: dict[str, bytes] = {}


class View(_State):
    """The part of a sheet that is on the screen."""

    sheet: str = ""
    top: int = 0
    left: int = 0
    selection: str = ""


class Draft(_State):
    step: Step = "data"
    view: View = Field(default_factory=View)

    report: dict[str, bytes] = {}
    """The one PDF that was last dropped, by its name, until any data are added."""
    files: list[AddedFile] = []
    recorded: Recorded | None = None
    is_choosing_again: bool = False
    own_data: dict[str, Any] = {}
    """An opened record's keys for these files. While they hold, so do its lists of categories and behaviors."""
    reading: str = ""
    """The code of the one that was picked from several."""
    marks: list[Mark] = []
    names: dict[str, dict[str, str]] = {}
    """By sheet: the observer, session and so on that were typed for all of it."""
    answers: list[Answered] = []
    meanings: dict[str, str] = {}
    """By what a cell holds."""
    orders: dict[str, list[str]] = {}
    """Of each behavior's codes by its name, or of the categories."""
    graphed: dict[str, str] = {}
    """By behavior: the code whose share is an observer's own result. Empty for none."""
    points: list[str] = []
    """Of a rating scale, which count even if nobody used them."""
    kept: list[str] = []
    """The categories and the behaviors that count even if the data do not have them."""
    confirmed: list[str] = []
    """Each statement about the data that the user has agreed to. One that no longer holds is of no effect."""

    record: dict[str, Any] = {}
    """What was typed, as a record's keys. Categories and behaviors go by their names, so that none inherits text."""
    carried: list[str] = []
    """The keys that were written for other data, and have not been gone over."""
    earlier: Earlier | None = None
    notes: str = ""
    notices: list[str] = Field(default=[], exclude=True)

    @property
    def is_ioa(self) -> bool:
        return self.recorded not in (None, "categories")

    @property
    def has_events(self) -> bool:
        return self.recorded == "events"

    @property
    def is_ordered(self) -> bool:
        return not self.is_ioa and value_at(self.record, "design.scale") in ("ordinal", "interval")

    @property
    def used(self) -> list[AddedFile]:
        return [each for each in self.files if each.status == "used"]

    @property
    def what_ifs(self) -> list[str]:
        return [each.get("file", "") for each in self.record.get("scenarios", ())]

    @property
    def observed(self) -> list[AddedFile]:
        """Those that are used, and are no what-if tables."""
        return [each for each in self.used if each.name not in self.what_ifs]

    @property
    def is_typed(self) -> bool:
        return any(each.is_typed for each in self.observed)

    @property
    def has_work(self) -> bool:
        return bool(self.files or self.record)

    def file(self, name: str) -> AddedFile:
        return {each.name: each for each in self.files}[name]

    def written(self, key: str, name: str) -> dict[str, Any]:
        """About one of the categories or the behaviors. A record of one behavior has that one's keys at its top."""
        written: dict[str, Any] = self.record.get(key, {}).get(id_key(name), {}) if name else self.record
        return written

    def write(self, key: str, name: str, values: dict[str, Any]) -> None:
        (self.record.setdefault(key, {}).setdefault(id_key(name), {}) if name else self.record).update(values)

    def mark_as_carried(self, keys: Iterable[str]) -> None:
        self.carried = list(dict.fromkeys([*self.carried, *keys]))

    def mark_as_reviewed(self, keys: list[str]) -> None:
        self.carried = [key for key in self.carried if key not in keys]

    def choose(self, changes: dict[str, Any]) -> None:
        """Values for a record's keys. None removes one."""
        self.record = with_changes(self.record, changes)
        self.mark_as_reviewed(list(changes))
