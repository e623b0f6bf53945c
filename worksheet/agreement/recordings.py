"""The ways in which a behavior is recorded: what a cell holds, and what an observer's own result is."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from .chance import ratio
from .ioa import Amount, total


@dataclass(frozen=True)
class Recording:
    name: str
    title: str
    holds: str
    """Follows "A cell holds"."""
    cell: Literal["count", "mark", "code", "seconds"]
    noun: str
    """What one value is of."""
    own_result: Literal["total", "share", "first code", "mean"]
    """How one observer's values make their result for a session."""
    measure: str
    """What that result is in."""
    observers_did: str
    """Follows "Observers" in a methods section."""

    @property
    def has_codes(self) -> bool:
        return self.cell == "code"

    @property
    def is_a_share(self) -> bool:
        return self.own_result in ("share", "first code")

    @property
    def has_a_zero(self) -> bool:
        """Whether a value can say that the behavior did not occur."""
        return self.own_result in ("total", "share")

    def level(self, values: Sequence[Amount]) -> Fraction | None:
        """A code's value is its place in the list."""
        if self.own_result == "total":
            return total(values)
        return ratio(values.count(0) if self.own_result == "first code" else total(values), len(values))


_EVERY_ONE = (
    Recording(
        "count", "count", "how often the behavior occurred", "count", "interval",
        "total", "responses", "counted responses",
    ),
    Recording(
        "occurrence", "occurrence", "a mark for whether it occurred", "mark", "interval",
        "share", "intervals scored", "scored occurrence or nonoccurrence",
    ),
    Recording(
        "trial", "trial", "a trial's code", "code", "trial",
        "first code", "trials", "scored each {noun}",
    ),
    Recording(
        "duration", "duration", "how long one occurrence, or a whole session's, lasted", "seconds", "occurrence",
        "total", "seconds", "timed each occurrence",
    ),
    Recording(
        "duration_per_interval", "seconds-per-interval", "the seconds of behavior in an interval", "seconds",
        "interval", "total", "seconds", "recorded duration",
    ),
    Recording(
        "latency", "latency", "the time until a response began", "seconds", "trial",
        "mean", "mean seconds of latency", "timed the latency of each response",
    ),
    Recording(
        "interresponse_time", "interresponse time", "the time between two responses", "seconds", "response",
        "mean", "mean seconds between responses", "timed each interresponse time",
    ),
    Recording(
        "rating", "rating", "a point of a rating scale", "code", "item",
        "mean", "mean rating", "gave each item a rating",
    ),
)  # fmt: skip
RECORDINGS = {each.name: each for each in _EVERY_ONE}
