"""The conditions of Krippendorff's alpha."""

from collections.abc import Sequence

from ...common.text import counted, number, quoted
from ...common.wording import Answer, say
from ...observations.model import Observations
from ...observations.views import CountRow
from ...record.checking import Checking
from ...record.scales import ambiguous_thousands
from ..categorical.checks import (
    as_a_sample,
    check_categories,
    check_variation,
    require_ratings_by,
    require_the_first_ratings,
)
from ..conditions import EXCLUDE_IT
from .record import KrippendorffRecord
from .result import pairable

USE_AVAILABLE = Answer(
    "Some ratings were never made: use those that there are.", {"missing_ratings_rule": "use_available"}
)


def check_record(record: KrippendorffRecord, checking: Checking) -> None:
    check_categories(record, checking)
    if not (record.design and record.design.scale == "interval"):
        return
    for index, category in enumerate(record.categories or ()):
        if category.label and (number(category.label) is None or ambiguous_thousands(category.label, ",")):
            checking.stop_at(
                "record_field",
                ("categories", index, "label"),
                f"The label {quoted(category.label)} is not a plain number, which an interval scale needs.",
                "If the steps are numbers, label each category with its number, with no thousands mark.",
                [Answer("The categories are in order, but their steps are not numbers.", {"design.scale": "ordinal"})],
            )
            return


def check_data(record: KrippendorffRecord, observations: Observations, checking: Checking) -> None:
    if record.reliability_sample and not require_the_first_ratings(observations, checking):
        return
    rows, place = record.count_table(observations, observations.included), observations.place
    if record.missing_ratings_rule == "stop":
        _require_complete(observations, rows, checking)
    if len(observations.observers) == 1:
        problem = "The table has one observer, and agreement needs at least two."
        checking.stops.add("too_few_ratings", place, problem, "Add a second observer's ratings.")
    if compared := pairable(rows):
        has_lone_ratings = any(sum(row.counts) == 1 for row in rows)
        which = " that can be compared with another" if has_lone_ratings else ""
        check_variation(compared, record.labels, place, checking, which)
    else:
        problem = "No unit has two ratings, so there is nothing to compare."
        checking.stops.add("no_units", place, problem, "Check that the observers used the same unit ids.")


def _require_complete(observations: Observations, rows: Sequence[CountRow], checking: Checking) -> None:
    advice = say("Fill it in from the observer's sheet, or {exclude}.", exclude=EXCLUDE_IT)
    if not observations.is_tally:
        answers = [USE_AVAILABLE, *as_a_sample(observations)]
        require_ratings_by(observations.observers, observations, checking, advice, answers)
        return
    sound = [row for row in rows if row.unit.sound]
    most = max((sum(row.counts) for row in sound), default=0)
    for row in sound:
        if sum(row.counts) < most:
            total = counted(sum(row.counts), "rating")
            problem = say(
                "The table has {total} of {unit}, and {most} of another.", total=total, unit=row.unit.name, most=most
            )
            checking.stops.add("missing_rating", row.unit.origin.place, problem, advice, [USE_AVAILABLE], cause=total)
