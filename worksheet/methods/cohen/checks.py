"""The conditions of Cohen's kappa."""

from ...common.wording import Answer, say
from ...observations.model import Observations
from ...record.checking import Checking
from ..categorical.checks import (
    AS_ALPHA,
    as_a_sample,
    change_of_method,
    check_categories,
    check_variation,
    require_the_first_ratings,
    use_alpha,
)
from ..conditions import EXCLUDE_IT, require_every_rating, require_two_observers
from .record import CohenRecord

_NO_COUNTS = "Counts do not say who gave which rating, which Cohen's kappa needs."


def _as_fleiss(checking: Checking, text: str, m: int) -> Answer:
    return change_of_method(checking, text, {"method": "fleiss", "ratings_per_unit": str(m), "weights": None})


def check_record(record: CohenRecord, checking: Checking) -> None:
    check_categories(record, checking)
    if record.ordered and record.weights == "none":
        checking.stop_at(
            "ordered_categories",
            ("weights",),
            say(
                "{design.scale} is {kind}, and without weights a near miss counts as a full disagreement.",
                kind=record.design.scale,
            ),
            "The worksheet shows the unweighted figure too.",
            [
                Answer("Credit falls evenly with each step apart.", {"weights": "linear"}),
                Answer("A near miss earns nearly full credit, and a far one little.", {"weights": "quadratic"}),
            ],
        )
    if record.design and record.design.scale == "nominal" and record.weights in ("linear", "quadratic"):
        checking.stop_at(
            "record_field",
            ("weights",),
            say(
                "{weights} is {kind}, but the categories of a nominal scale have no order to measure along.",
                kind=record.weights,
            ),
            "",
            [
                Answer("The categories have no order.", {"weights": "none"}),
                Answer("They are in order, as listed.", {"design.scale": "ordinal"}),
            ],
        )
    if record.data and record.data.holds_counts:
        as_ratings = Answer("The table has a column for each observer.", {"data.layout": "ratings"})
        answers = [] if record.data.map else [as_ratings]
        if not record.ordered:
            answers.append(_as_fleiss(checking, "It holds counts: use Fleiss' kappa.", 2))
        checking.stop_at("columns", ("data", "layout"), _NO_COUNTS, "", answers)


def check_data(record: CohenRecord, observations: Observations, checking: Checking) -> None:
    if observations.is_tally:
        checking.stops.add(
            "columns", observations.place, _NO_COUNTS, "", [_as_fleiss(checking, "Use Fleiss' kappa.", 2)]
        )
        return
    if record.reliability_sample and not require_the_first_ratings(observations, checking):
        return
    if record.ordered:
        use_all = change_of_method(checking, "Use them all, with Krippendorff's alpha.", AS_ALPHA)
    else:
        use_all = _as_fleiss(checking, "Use them all, with Fleiss' kappa.", len(observations.observers))
    if not require_two_observers(observations, checking, record.NAME, "", [use_all]):
        return
    advice = say("Fill it in from the observer's sheet. If it was never made, you can {exclude}.", exclude=EXCLUDE_IT)
    if require_every_rating(
        observations, checking, advice, [*as_a_sample(observations, record.reliability_sample), use_alpha(checking)]
    ):
        rows = record.count_table(observations, observations.included)
        check_variation(rows, record.labels, observations.place, checking)
