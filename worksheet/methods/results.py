"""What the methods' results share."""

from fractions import Fraction
from typing import Annotated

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


class Figures(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Result(Figures):
    criterion_met: bool | None

    @property
    def meets_on_agreement(self) -> bool | None:
        """The criterion, apart from any that it has for coverage."""
        return self.criterion_met

    def main_figures(self) -> dict[str, Fraction | None]:
        """What page 1 leads with, by name, the headline last."""
        raise NotImplementedError

    @property
    def bands(self) -> list[Fraction]:
        """The edges of a verbal scale that the result is placed on, which rounding must not cross."""
        return []
