"""What a method's folder provides."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ..observations.model import Observations
from ..record.base import Record
from ..record.checking import Checking
from .conditions import check_exclusions, set_aside_the_unsampled, warn_of_identical_observers
from .results import Result

OwnRecord = TypeVar("OwnRecord", bound=Record)
OwnResult = TypeVar("OwnResult", bound=Result)


def _warn_of_identical_observers(_record: Record, observations: Observations, checking: Checking) -> None:
    warn_of_identical_observers(observations, checking)


@dataclass(frozen=True)
class Method(Generic[OwnRecord, OwnResult]):
    """The two checks are the conditions of the formula, so filed reports are held to them too. They never guess.

    They also run on a record that failed validation, in which an unsound required field is None.
    """

    record: type[OwnRecord]
    result: type[OwnResult]
    check_record: Callable[[OwnRecord, Checking], None]
    check_data: Callable[[OwnRecord, Observations, Checking], None]
    analyse: Callable[[OwnRecord, Observations], OwnResult]
    warn: Callable[[OwnRecord, Observations, Checking], None] = _warn_of_identical_observers

    def result_of(self, record: OwnRecord, observations: Observations, checking: Checking) -> OwnResult:
        """Of data that met every condition. It adds their warnings."""
        self.warn(record, observations, checking)
        result = self.analyse(record, observations)
        is_a_sample = getattr(record, "reliability_sample", None)
        return result.model_copy(update={"coverage": observations.coverage}) if is_a_sample else result

    def hold_data(self, record: OwnRecord, observations: Observations, checking: Checking) -> None:
        check_exclusions(record, observations, checking)
        if getattr(record, "reliability_sample", None):
            set_aside_the_unsampled(observations)
        if observations.included:
            self.check_data(record, observations, checking)
        elif len(observations.excluded) < len(observations.units):
            problem = "Only the first observer rated anything, so there is nothing to compare."
            checking.stops.add("too_few_ratings", observations.place, problem, "Add the sample's other ratings.")
        elif observations.units or not checking.stops:
            problem = "Every unit is excluded." if observations.units else "The table has a header but no units."
            advice = "Enter the observations, a row for each, and save the file."
            checking.stops.add("no_units", observations.place, problem, advice)
