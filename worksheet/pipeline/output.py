"""What --json prints, and what a report carries as result.json."""

from typing import Any, Literal

from pydantic import ConfigDict, SerializeAsAny

from ..common.stops import Stop
from ..common.wording import Vocabulary
from ..methods.results import Figures, Result
from ..reading.account import Reading


class Choice(Figures):
    """One of a stop's answers. It has `set` or, under calc, `options`."""

    model_config = ConfigDict(extra="allow")
    text: str


class Message(Figures):
    code: str
    where: str
    message: str
    fix: str
    answers: list[Choice]

    @classmethod
    def of(cls, stop: Stop, vocabulary: Vocabulary) -> "Message":
        return cls(
            code=stop.code,
            where=stop.where,
            message=stop.message_in(vocabulary),
            fix=stop.fix_in(vocabulary),
            answers=[Choice(**vocabulary.as_json(answer)) for answer in stop.answers_in(vocabulary)],
        )


class Output(Figures):
    status: Literal["computed", "stopped"]
    method: str | None
    report_id: str | None
    software_version: str
    record: dict[str, Any] | None
    stops: list[Message]
    warnings: list[Message]
    what_was_read: str | None
    adjustments: list[str]
    readings: list[Reading]
    not_read: list[str]
    result: SerializeAsAny[Result] | None
