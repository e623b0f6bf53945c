"""What the methods' results share."""

from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, PlainSerializer, WithJsonSchema

from ..common.rounding import exact

UNITS_TO_REVIEW = 10

Exact = Annotated[
    Fraction,
    PlainSerializer(lambda figure: {"value": float(figure), "exact": exact(figure)}),
    WithJsonSchema(
        {
            "type": "object",
            "properties": {"value": {"type": "number"}, "exact": {"type": "string"}},
            "required": ["value", "exact"],
        }
    ),
]


class Share(NamedTuple):
    """A figure that a spreadsheet is to show as a percentage."""

    value: Fraction | None


Table = list[list[Any]]
"""Headings, then rows of text, numbers, shares and None."""


class Figures(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Result(Figures):
    criterion_met: bool | None

    def main_figures(self) -> dict[str, Fraction | None]:
        """What page 1 leads with, by name, the headline last."""
        raise NotImplementedError

    @property
    def bands(self) -> list[Fraction]:
        """The edges of a verbal scale that the result is placed on, which rounding must not cross."""
        return []
