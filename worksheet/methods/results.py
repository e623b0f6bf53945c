"""What the methods' results share."""

from fractions import Fraction
from typing import Annotated

from pydantic import BaseModel, ConfigDict, PlainSerializer, WithJsonSchema

from ..agreement.chance import Agreement
from ..common.rounding import exact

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


class View(Figures):
    observed_agreement: Exact
    expected_agreement: Exact
    coefficient: Exact | None

    @classmethod
    def of(cls, agreement: Agreement) -> "View":
        return View(
            observed_agreement=agreement.observed,
            expected_agreement=agreement.expected,
            coefficient=agreement.coefficient,
        )


class Share(Figures):
    label: str
    total: int
    proportion: Exact


class Confusion(Figures):
    categories: tuple[str, str]
    pairs: int
    share: Exact
    """Of all the pairs of ratings that disagree."""


class Review(Figures):
    split_unit_count: int
    units_to_review: list[str]
    """The units that agree least, at most ten."""
    confusions: list[Confusion]


class Observer(Figures):
    name: str
    units_rated: int
    agreement_with_others: Exact | None
    coefficient_without: Exact | None = None


class ObserverPair(Figures):
    observers: tuple[str, str]
    agreeing: int
    units: int
    agreement: Exact | None


class Result(Figures):
    criterion_met: bool | None

    def main_figures(self) -> dict[str, Fraction | None]:
        """What page 1 prints to ten decimals, by name, the headline last."""
        raise NotImplementedError

    def other_figures(self) -> dict[str, Fraction | None]:
        """What the later pages print to ten decimals. verify seeks both kinds in filed reports, so neither may grow."""
        return {}


class CategoryResult(Result):
    unit_count: int
    rating_count: int
    coefficient: Exact
    review: Review


class KappaResult(CategoryResult):
    observed_agreement: Exact
    expected_agreement: Exact
    label: str | None

    def main_figures(self) -> dict[str, Fraction | None]:
        return {
            "Observed agreement": self.observed_agreement,
            "Expected agreement": self.expected_agreement,
            "Kappa": self.coefficient,
        }
