"""The record of Krippendorff's alpha."""

from typing import Annotated, Literal

from pydantic import Field

from ...record.base import required
from ...record.fields import Option
from ...record.parts import MissingRatingsRule
from ..categorical.record import CategoryRecord


class KrippendorffRecord(CategoryRecord):
    """Any number of observers, on any scale, where some ratings may be missing."""

    NAME = "Krippendorff's alpha"
    TAKES_COUNTS = True
    FIXES_THE_RATINGS = False
    MEASURES = ("coefficient",)

    method: Annotated[Literal["krippendorff"], Option] = Field(title="Method")
    missing_ratings_rule: MissingRatingsRule = required("missing_ratings_rule")  # type: ignore[assignment]
