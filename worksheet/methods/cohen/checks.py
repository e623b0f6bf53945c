"""The conditions of Cohen's kappa."""

from itertools import combinations, islice

from ...common.wording import Answer, names_of, say
from ...observations.model import Observations
from ...record.checking import Checking
from ..categorical.checks import (
    AS_ALPHA,
    as_a_sample,
    change_of_method,
    check_categories,
    check_variation,
    require_ratings_by,
    require_the_first_ratings,
    use_alpha,
)
from ..conditions import EXCLUDE_IT
from .record import CohenRecord

MOST_PAIRS_OFFERED = 3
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
        problem = say(
            "{weights} is {kind}, but the categories of a nominal scale have no order to measure along.",
            kind=record.weights,
        )
        answers = [
            Answer("The categories have no order.", {"weights": "none"}),
            Answer("They are in order, as listed.", {"design.scale": "ordinal"}),
        ]
        checking.refuse(problem, "", answers)
    if record.data and record.data.holds_counts:
        as_ratings = Answer("The table has a column for each observer.", {"data.layout": "ratings"})
        answers = [] if record.data.map else [as_ratings]
        if not record.ordered:
            answers.append(_as_fleiss(checking, "It holds counts: use Fleiss' kappa.", 2))
        checking.stop_at("columns", ("data", "layout"), _NO_COUNTS, "", answers)


def _refuse_the_observers(record: CohenRecord, observations: Observations, checking: Checking) -> None:
    """There are not just two."""
    names, place = list(observations.observers), observations.place
    problem = say(
        "Cohen's kappa compares exactly two observers, and the table has {count}: {names}.",
        count=len(names),
        names=names_of(names),
    )
    if record.ordered:
        use_all = change_of_method(checking, "Use them all, with Krippendorff's alpha.", AS_ALPHA)
    else:
        use_all = _as_fleiss(checking, "Use them all, with Fleiss' kappa.", len(names))
    if len(names) < 2:
        checking.stops.add("columns", place, problem, "Add the second observer's record.")
    elif "files" in checking.document.values["data"]:
        checking.stops.add("columns", place, problem, say("Keep two under {data.files}."), [use_all])
    else:
        pairs = [
            Answer(say("Compare {names} only.", names=names_of(pair)), {"data.observers": list(pair)})
            for pair in islice(combinations(names, 2), MOST_PAIRS_OFFERED)
        ]
        advice = say("Any two can be named under {data.observers}.")
        checking.stops.add("columns", place, problem, advice, [*pairs, use_all])


def check_data(record: CohenRecord, observations: Observations, checking: Checking) -> None:
    if observations.is_tally:
        as_fleiss = _as_fleiss(checking, "Use Fleiss' kappa.", 2)
        checking.stops.add("columns", observations.place, _NO_COUNTS, "", [as_fleiss])
        return
    if record.reliability_sample and not require_the_first_ratings(observations, checking):
        return
    if len(observations.observers) != 2:
        _refuse_the_observers(record, observations, checking)
        return
    advice = say("Fill it in from the observer's sheet. If it was never made, you can {exclude}.", exclude=EXCLUDE_IT)
    answers = [*as_a_sample(observations), use_alpha(checking)]
    if require_ratings_by(observations.observers, observations, checking, advice, answers):
        rows = record.count_table(observations, observations.included)
        check_variation(rows, record.labels, observations.place, checking)
