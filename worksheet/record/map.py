"""The map: which cells of a sheet hold scores, and where it says what each score is of."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from ..common.text import listed
from .fields import Name, Names, Option, Part, Whole, YesNo, fault
from .files import FilePart, OneOrSeveralFiles, parts_of
from .patterns import keys_in

KEYS = ("participant", "behavior", "session", "phase", "condition", "unit", "observer", "category", "code")
EVERY_OTHER_COLUMN = "*"


class _Sparse(Part):
    """Most of its keys are unset, so only the others are written out."""

    @model_serializer(mode="wrap")
    def _without_unset(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {key: value for key, value in dump(self).items() if key in self.model_fields_set}

    def require_one_of(self, *keys: str) -> None:
        if sum(getattr(self, key) is not None for key in keys) != 1:
            raise fault(f"needs just one of {listed(keys, word='or')}.", "Write it as in  {column: Step}.")


class Where(_Sparse):
    """Where a name stands."""

    name: Name | None = Field(default=None, title="Name", description="The name itself, where it stands nowhere.")
    column: Name | None = Field(default=None, title="Column", description="The column with this heading.")
    heading: Whole | None = Field(default=None, title="Heading", description="This row of the headings, from the top.")
    row: Name | None = Field(default=None, title="Row", description="The row that starts with this text.")
    label: Name | None = Field(
        default=None, title="Label", description='The nearest cell labelled so, as in "Date: 10/5".'
    )
    title: Whole | None = Field(
        default=None, title="Title", description="This line of text above the rows, from the nearest."
    )
    position: Annotated[Literal["order", "row", "column"], Option] | None = Field(
        default=None, title="Position", description="With order, a new one starts wherever a score would come twice."
    )
    part: Annotated[Literal["date", "number"], Option] | None = Field(
        default=None, title="Part", description="Only the date, or the first number, in the text."
    )
    one_of: Names = Field(default=[], title="One of", description="The names to look for in the text.")
    otherwise: Name | None = Field(
        default=None, title="Otherwise", description="The name where the text holds none of them."
    )

    @model_validator(mode="after")
    def _is_one_place(self) -> "Where":
        self.require_one_of("name", "column", "heading", "row", "label", "title", "position")
        return self


def _as_places(value: Any) -> Any:
    places = value if isinstance(value, list) else [value]
    return [{"name": each} if isinstance(each, str) else each for each in places]


Places = Annotated[list[Where], BeforeValidator(_as_places, json_schema_input_type=str | Where | list[str | Where])]
"""Several name something together."""


class NotData(_Sparse):
    row: Name | None = Field(default=None, title="Row", description="The rows that start with this text.")
    column: Name | None = Field(default=None, title="Column", description="The columns with this heading.")
    table: Name | None = Field(default=None, title="Table", description="Another table, by one of its headings.")
    sheet: Name | None = Field(default=None, title="Sheet", description="A sheet whose name fits the pattern.")

    @model_validator(mode="after")
    def _is_one_thing(self) -> "NotData":
        self.require_one_of("row", "column", "table", "sheet")
        return self


class TableMap(_Sparse):
    """One kind of table, wherever it stands in these files."""

    file: OneOrSeveralFiles = Field(title="File", description="A path, a pattern or a list, as under data.file.")
    sheet: Name | None = Field(default=None, title="Sheet", description='A name, or a pattern such as "{observer}".')
    table_at: Name = Field(
        title="Table at", description='A heading: a table starts wherever it stands. Or a cell, as "cell B4".'
    )
    header: YesNo = Field(default=True, title="Has a header", description="No where the scores start at that cell.")
    headings_above: Whole = Field(
        default=0, title="Headings above", description="More rows of headings, above that one."
    )
    headings_below: Whole = Field(
        default=0, title="Headings below", description="More rows of headings, below that one."
    )
    scores: Names = Field(
        title="Scores", description='The headings of the scores, or "*" for every other column.', min_length=1
    )
    participant: Places = Field(default=[], title="Participant", description="Where each score's participant is named.")
    behavior: Places = Field(default=[], title="Behavior", description="Where its behavior is.")
    session: Places = Field(default=[], title="Session", description="Where its session is.")
    phase: Places = Field(default=[], title="Phase", description="Where its phase is.")
    condition: Places = Field(default=[], title="Condition", description="Where its condition is, within that phase.")
    unit: Places = Field(default=[], title="Unit", description="Where its interval, trial, step or item is.")
    observer: Places = Field(default=[], title="Observer", description="Where its observer is.")
    category: Places = Field(
        default=[], title="Category", description="In place of the observer, in a table of counts."
    )
    code: Places = Field(
        default=[], title="Code", description="Where a cell holds only a tick: where the code it stands for is."
    )
    names_in: dict[Name, Name] = Field(
        default={}, title="Names in", description="For an observer such as Primary: the column that has their name."
    )
    fill_down: YesNo = Field(
        default=False, title="Fill down", description="Yes where a name stands only on its first row."
    )
    not_data: list[NotData] = Field(default=[], title="Not data", description="What looks like scores, and is none.")

    @model_validator(mode="after")
    def _says_whose_scores(self) -> "TableMap":
        are_named = all(part.observer or "observer" in keys_in(f"{part.path} {part.sheet}") for part in self.parts)
        if bool(self.observer or are_named) == bool(self.category):
            raise fault("needs an observer or, for counts, a category.", "Write it as in  observer: {heading: 1}.")
        return self

    @property
    def parts(self) -> list[FilePart]:
        return parts_of(self.file, self.sheet)

    @property
    def keys(self) -> dict[str, list[Where]]:
        return {key: getattr(self, key) for key in KEYS if getattr(self, key)}

    def no_data(self, kind: str) -> list[str]:
        return [name for each in self.not_data if (name := getattr(each, kind))]
