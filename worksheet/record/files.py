"""How a record names its files: a path, a pattern, or a list."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, PlainValidator

from ..common.limits import MAX_FILES
from ..common.text import listed
from .fields import FileName, Name, Part, fault, typed_text


class FilePart(Part):
    """One of several files, and what all that it holds is of."""

    path: FileName = Field(title="File")
    sheet: Name | None = Field(None, title="Sheet")
    participant: Name | None = Field(None, title="Participant")
    behavior: Name | None = Field(None, title="Behavior")
    session: Name | None = Field(None, title="Session")
    phase: Name | None = Field(None, title="Phase")
    observer: Name | None = Field(None, title="Observer")


def _one_or_several_files(value: Any) -> str | list[str | FilePart]:
    if isinstance(value, str):
        return typed_text(value)
    entries = value if isinstance(value, list) else [value]
    if len(entries) > MAX_FILES:
        raise fault(f"is above the limit of {MAX_FILES:,} files.", "Split the work into several records.", "too_large")
    for entry in entries:
        if isinstance(entry, dict) and not {"path"} <= entry.keys() <= FilePart.model_fields.keys():
            keys = listed(list(FilePart.model_fields)[1:])
            advice = (
                f'Each is a path, or a group with path and any of {keys}. Put a path that starts with {{ in "quotes".'
            )
            raise fault("has an entry that is no file.", advice)
    return [FilePart.model_validate(entry) if isinstance(entry, dict) else typed_text(entry) for entry in entries]


OneOrSeveralFiles = Annotated[
    FileName | list[FileName | FilePart],
    PlainValidator(_one_or_several_files, json_schema_input_type=str | list[str | FilePart]),
    PlainSerializer(lambda files: files if isinstance(files, str) else list(map(_as_typed, files))),
]


def _as_typed(file: str | FilePart) -> str | dict[str, str]:
    return file if isinstance(file, str) else file.model_dump(exclude_none=True)


def parts_of(file: str | Sequence[str | FilePart] | None, sheet: str | None) -> list[FilePart]:
    """Every file or pattern that is named, each with its sheet."""
    entries = [file] if isinstance(file, str) else file or []
    parts = [FilePart.model_construct(path=entry) if isinstance(entry, str) else entry for entry in entries]
    return [part.model_copy(update={"sheet": part.sheet or sheet}) for part in parts]
