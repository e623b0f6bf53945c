"""The record of Cohen's kappa."""

from typing import Annotated, Literal

from pydantic import Field

from ...agreement import cohen
from ...record.fields import Option
from ..categorical.record import CategoryRecord


class CohenRecord(CategoryRecord):
    """The same two observers put each unit in a category, on a scale with or without an order."""

    NAME = "Cohen's kappa"
    SUPPORTED_REQUESTS = ("landis_koch_label",)

    method: Annotated[Literal["cohen"], Option] = Field(title="Method")
    weights: Annotated[cohen.Weighting, Option] = Field(
        title="Weights",
        description="none for unordered categories. On an ordered scale, linear or quadratic credit for a near miss.",
    )

    @property
    def ratings_needed(self) -> int:
        return 2
