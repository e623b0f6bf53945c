"""The fields that the records for categories share."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from ...common.limits import MAX_CATEGORIES
from ...observations.model import Observations, Selection, Unit
from ...observations.views import CountRow, count_table
from ...record.base import Construct, Record, required
from ...record.fields import Name, Option, Prose, YesNo
from ...record.parts import Category, Data, Exclusion, FurtherAnalysis, RatingDesign, Request
from ...record.scales import Labels


class CategoryRecord(Record):
    SUPPORTED_REQUESTS: ClassVar[tuple[Request, ...]] = ()

    # A note of percentage agreement needs none of these.
    title: Name = required("title")
    verifier: Name = required("verifier")
    unit_of_analysis: Prose = required("unit_of_analysis")
    coding_rule_version: Name = required("coding_rule_version")
    rater_pool: Prose = required("rater_pool")
    independence_procedure: Prose = required("independence_procedure")
    sampling_period: Prose = required("sampling_period")
    inclusion_rule: Prose = required("inclusion_rule")
    exclusion_rule: Prose = required("exclusion_rule")
    data_version: Name = required("data_version")
    decision_consequence: Prose = required("decision_consequence")
    missing_ratings_rule: Annotated[Literal["stop"], Option] = required("missing_ratings_rule")

    observable_construct: Prose = Construct
    categories: list[Category] = Field(
        title="Categories",
        description="Every category that an observer could choose, in order.",
        min_length=2,
        max_length=MAX_CATEGORIES,
    )
    exclusions: list[Exclusion] = Field(
        [], title="Exclusions", description="Each unit left out, and why. Its row stays in the table."
    )
    reliability_sample: YesNo | None = Field(
        None,
        title="Reliability sample",
        description="Yes where the first observer rated every unit, and the others only a planned sample of them.",
    )
    design: RatingDesign = required("design")
    further_analysis: FurtherAnalysis | None = Field(
        None, title="Further analysis", description="A test or a label, only where a statistician has asked for it."
    )

    @property
    def labels(self) -> list[str]:
        return [category.label for category in self.categories]

    @property
    def ordered(self) -> bool:
        return self.design is not None and self.design.scale in ("ordinal", "interval")

    def requested(self, request: Request) -> bool:
        return self.further_analysis is not None and request in (self.further_analysis.requests or ())

    def scale(self, behavior: str | None = None) -> Labels:
        data, named = self.data or Data.model_construct(), [each for each in self.categories if each.label]
        return Labels([[each.label, *each.also_written_as, *data.spellings_of(each.label)] for each in named])

    def left_out(self) -> Sequence[Selection]:
        return [Selection(unit=exclusion.unit) for exclusion in self.exclusions]

    def criterion_met(self, coefficient: Fraction, observed: Fraction | None = None) -> bool | None:
        if self.criterion is None:
            return None
        return self.criterion.met_by(coefficient if self.criterion.measure == "coefficient" else observed)

    def count_table(self, observations: Observations, units: Sequence[Unit]) -> list[CountRow]:
        return count_table(observations, units, len(self.categories))
