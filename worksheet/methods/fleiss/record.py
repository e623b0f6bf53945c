"""The record of Fleiss' kappa."""

from typing import Annotated, Literal

from pydantic import Field

from ...common.limits import MAX_SCENARIOS
from ...record.fields import FileName, Name, Option, Part, Whole, same_field
from ...record.parts import Data
from ...record.plan import SHARED_WITH_WHAT_IFS, Plan
from ..categorical.record import CategoryRecord


class Scenario(Part):
    name: Name = Field(title="Name", description="What this table supposes.")
    file: FileName = Field(title="File", description="A table with the same categories and number of ratings.")
    holds: Annotated[Literal["counts", "ratings"], Option] | None = Field(
        None, title="Holds", description="Each observer's ratings or, unless you say, how many chose each category."
    )
    sheet: Name | None = same_field(Data, "sheet")

    def data_beside(self, own: Data) -> Data:
        """It is usually a copy of the data's own table, so what is said of that one's rows holds for it too."""
        shared = {key: getattr(own, key) for key in SHARED_WITH_WHAT_IFS}
        layout: Literal["counts"] | None = None if self.holds == "ratings" else "counts"
        return Data.model_construct(layout=layout, file=self.file, sheet=self.sheet, **shared)


class FleissRecord(CategoryRecord):
    """Several observers put each unit in one of a set of unordered categories."""

    NAME = "Fleiss' kappa"
    TAKES_COUNTS = True
    SUPPORTED_REQUESTS = ("null_test", "landis_koch_label")
    WORKING_COLUMNS = ("P_i",)

    method: Annotated[Literal["fleiss"], Option] = Field(title="Method")
    ratings_per_unit: Whole = Field(
        title="Ratings per unit", description="How many observers rated each unit (m). It is the same for every unit."
    )
    scenarios: list[Scenario] = Field(
        [], title="Scenarios", description="What-if tables, shown beside the result.", max_length=MAX_SCENARIOS
    )

    @property
    def ratings_needed(self) -> int | None:
        return self.ratings_per_unit

    def what_if_plans(self) -> list[Plan]:
        return [Plan(each.data_beside(self.data), self.scale()) for each in self.scenarios if each.file]
