"""The `data` keys of a report's attached record. They never change, whatever a user's record comes to say of sheets."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from ..common.stops import Stopped
from ..record.document import Document


class StoredData(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    layout: Literal["counts", "ratings", "events"]
    file: Literal["data.csv"]
    separator: Literal["comma"]
    every_id_is_a_unit: Literal["yes"]
    observers: list[str] = []
    participant_column: str = ""
    behavior_column: str = ""
    session_column: str = ""
    phase_column: str = ""
    condition_column: str = ""
    date_column: str = ""
    unit_column: str = ""
    observer_column: str = ""
    time_column: str = ""
    stop_column: str = ""
    length_column: str = ""


def set_data_apart(document: Document) -> tuple[Document, dict[str, Any]]:
    """The record with only the `data` keys that a method looks at, and all of them as stored. Raises Stopped."""
    try:
        data = StoredData.model_validate(document.values.get("data")).model_dump(exclude_defaults=True)
    except ValidationError:
        problem = "These are not the keys that a report holds."
        raise Stopped("record_field", document.place("data"), problem, "Ask for the report as it was made.") from None
    for_the_method = {key: data[key] for key in ("layout", "file", "length_column") if key in data}
    return replace(document, values=document.values | {"data": for_the_method}), data
