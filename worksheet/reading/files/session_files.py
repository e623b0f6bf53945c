"""DataTracker's and cometrics' files, each one observer's session, as a table of events. Nothing else is read."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_pascal

from ...common.limits import MAX_TABLE_BYTES
from ...common.sources import Source
from ...common.stops import Place, Stopped, too_large
from ...common.text import decode, id_key, tidy
from .grid import Grid

PROGRAMS = {"datatracker": "DataTracker", "cometrics": "cometrics"}
HEADINGS = ["behavior", "start", "stop", "length"]
_LATEST = 10**7

Time = Annotated[float, Field(gt=-_LATEST, lt=_LATEST)]
Role = Literal["Primary", "Reliability"]


class Entry(NamedTuple):
    code: str
    start: float
    stop: float | None = None


@dataclass(frozen=True, eq=False)
class SessionGrid(Grid):
    """Its first row holds the headings, its second the session's length, and each other an event."""

    program: str = ""
    says: dict[str, str] = field(default_factory=dict)
    is_primary: bool = False
    codes: list[str] = field(default_factory=list)
    """Those that had a key."""

    def place(self, row: int | None = None, column: int | None = None) -> Place:
        spot = f"the key press at {self.rows[row][1]} seconds" if row is not None and row > 1 else ""
        return Place(", ".join(filter(None, (self.name, spot))), file=self.source.name, spot=spot)


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_pascal, coerce_numbers_to_str=True, defer_build=True)


class _Key(_Part):
    key_description: str


class _Press(_Key):
    time_into_session: Time


class _Keyset(_Part):
    frequency_keys: list[_Key]
    duration_keys: list[_Key]
    scorable_duration_keys: list[_Key] | None = None


class _Settings(_Part):
    initials: str
    role: Role
    session: str
    condition: str


class _DataTracker(_Part):
    settings: _Settings = Field(alias="SessionSettings")
    keyset: _Keyset
    frequency_key_presses: list[_Press]
    duration_key_presses: list[_Press]
    length: Time = Field(alias="TimerMain")

    def about(self) -> tuple[str, str, str, Role]:
        return self.settings.session, self.settings.condition, self.settings.initials, self.settings.role

    def codes(self) -> list[str]:
        keys = [*self.keyset.frequency_keys, *self.keyset.duration_keys, *(self.keyset.scorable_duration_keys or ())]
        return [key.key_description for key in keys]

    def entries(self) -> Iterator[Entry]:
        """A duration key toggles, and one that is left on runs to the end."""
        yield from (Entry(press.key_description, press.time_into_session) for press in self.frequency_key_presses)
        switched_on: dict[str, float] = {}
        for press in self.duration_key_presses:
            code, time = press.key_description, press.time_into_session
            if code in switched_on:
                yield Entry(code, switched_on.pop(code), time)
            else:
                switched_on[code] = time
        yield from (Entry(code, start, self.length) for code, start in switched_on.items())


_FirstTwo = BeforeValidator(lambda value: value[:2] if isinstance(value, list) else value)


class _KeystrokeFile(_Part):
    frequency: list[Annotated[tuple[Any, str], _FirstTwo]]
    duration: list[Annotated[tuple[Any, str], _FirstTwo]]


class _Cometrics(_Part):
    session: str = Field(alias="Session Number")
    condition: str = Field(alias="Condition Name")
    recorder: str = Field(alias="Data Recorder")
    role: Role = Field(alias="Primary Data")
    length: Time = Field(alias="Session Time")
    history: list[Annotated[tuple[str, Time | tuple[Time, Time]], _FirstTwo]] = Field(alias="Event History")
    keys: _KeystrokeFile = Field(alias="KSF")

    def about(self) -> tuple[str, str, str, Role]:
        return self.session, self.condition, self.recorder, self.role

    def codes(self) -> list[str]:
        return [code for _, code in (*self.keys.frequency, *self.keys.duration)]

    def entries(self) -> Iterator[Entry]:
        return (Entry(code, *when) if isinstance(when, tuple) else Entry(code, when) for code, when in self.history)


def is_named_as_a_session_file(name: str) -> bool:
    return name.lower().endswith(".json")


def is_a_session_file(content: bytes) -> bool:
    """Reading it shows whether it is a sound one."""
    return b'"Event History"' in content or b'"SessionSettings"' in content


def _parsed(source: Source, program: str) -> _DataTracker | _Cometrics:
    place = Place(source.name, file=source.name)
    if len(source.content) > MAX_TABLE_BYTES:
        raise too_large(place, "50 MB for a file")
    try:
        return (_DataTracker if program == "datatracker" else _Cometrics).model_validate_json(
            decode(source.content) or ""
        )
    except ValidationError as invalid:
        where = [step for step in invalid.errors()[0]["loc"] if isinstance(step, int) or step[0].isupper()]
        entry = ", ".join(f"entry {step + 1}" if isinstance(step, int) else f'"{step}"' for step in where[:3])
        finding = f"{entry} is missing, or is not as the program writes it" if where else "it cannot be read as one"
        raise Stopped(
            "table_unreadable",
            place,
            f"This is damaged, or is no session file of {PROGRAMS[program]}: {finding}.",
            "Copy it again from where the program saved it. If it is another kind of file, move it out of the folder.",
        ) from None


def _text(time: float | None) -> str:
    return "" if time is None else f"{time:.9f}".rstrip("0").rstrip(".")


def read_session_file(source: Source, program: str) -> SessionGrid:
    file = _parsed(source, program)
    session, phase, observer, role = file.about()
    rows = [
        HEADINGS,
        ["", "", "", _text(file.length)],
        *([tidy(code), _text(start), _text(stop), ""] for code, start, stop in file.entries()),
    ]
    says = {"session": session, "phase": phase, "observer": tidy(observer) or role}
    return SessionGrid(
        source,
        None,
        rows,
        range(len(rows)),
        range(len(HEADINGS)),
        program=PROGRAMS[program],
        says={key: name for key, name in says.items() if id_key(name)},
        is_primary=role == "Primary",
        codes=file.codes(),
    )
