"""The conditions of Fleiss' kappa."""

from collections.abc import Sequence

from ...common.limits import MAX_OBSERVERS
from ...common.stops import Advice, Stops
from ...common.text import counted
from ...common.wording import Answer, Cell, names_of, say
from ...observations import views
from ...observations.model import Observations
from ...observations.views import CountRow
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
from ..conditions import EXCLUDE_IT
from .record import FleissRecord

MOST_OBSERVERS_OFFERED = 6


def check_record(record: FleissRecord, checking: Checking) -> None:
    check_categories(record, checking)
    m = record.ratings_per_unit
    if record.ordered:
        answers = [change_of_method(checking, "Use Krippendorff's alpha, which knows the order.", AS_ALPHA)]
        if m == 2:
            for weights in ("linear", "quadratic"):
                as_cohen = {"method": "cohen", "weights": weights, "ratings_per_unit": None}
                text = f"The same two observers rated every unit: use kappa with {weights} weights."
                answers.append(change_of_method(checking, text, as_cohen))
        problem = say(
            "{design.scale} is {kind}, and Fleiss' kappa would count a near miss as a full disagreement.",
            kind=record.design.scale,
        )
        advice = "" if m == 2 else say("With two fixed observers, weighted kappa fits too ({method=cohen}).")
        checking.refuse(problem, advice, answers, code="ordered_categories")
    if m is not None and m < 2:
        problem = say("{ratings_per_unit} is {m}, and agreement needs at least two ratings of each unit.", m=m)
        checking.refuse(problem, "Have a second observer rate every unit, independently.", code="too_few_ratings")
    elif m is not None and m > MAX_OBSERVERS:
        too_many = f"This is above the limit of {MAX_OBSERVERS:,} ratings per unit."
        checking.stop_at("too_large", ("ratings_per_unit",), too_many, "Correct it.")


def check_data(record: FleissRecord, observations: Observations, checking: Checking) -> None:
    m = record.ratings_per_unit
    if m is None or m > MAX_OBSERVERS:
        return
    if record.reliability_sample and not require_the_first_ratings(observations, checking):
        return
    rows = record.count_table(observations, observations.included)
    advice: Advice = [
        "Check the unit against the observers' sheets.",
        say("If a rating was never made, you can {exclude}.", exclude=EXCLUDE_IT),
    ]
    answers = [*as_a_sample(observations), use_alpha(checking)]
    totals = {sum(row.counts) for row in rows if row.unit.sound}
    is_every_row = len(rows) > 1 and all(row.unit.sound for row in rows)
    if is_every_row and len(totals) == 1 and m not in totals and min(totals) > 1:
        _refuse_other_total(observations, m, min(totals), checking)
    elif check_row_totals(observations, rows, m, checking.stops, advice, answers):
        check_variation(rows, record.labels, observations.place, checking)
    for what_if in observations.what_ifs:
        supposed = record.count_table(what_if, what_if.units)
        check_row_totals(what_if, supposed, m, checking.stops, "Correct the what-if table.")
        if not supposed:
            checking.stops.add(
                "no_units", what_if.place, "The what-if table has no units.", "Fill it in, or remove it."
            )


def _refuse_other_total(observations: Observations, m: int, total: int, checking: Checking) -> None:
    answers = [Answer(f"Each unit was rated by {total} observers.", {"ratings_per_unit": str(total)})]
    names = list(observations.observers)
    if len(names) == total == m + 1 and not checking.document.values["data"].get("files"):
        for extra in reversed(names[-MOST_OBSERVERS_OFFERED:]):
            text = say("{name} is not one of the observers.", name=Cell(extra))
            answers.append(Answer(text, {"data.observers": [name for name in names if name != extra]}))
    problem = say("Every unit in the table has {total} ratings, and {ratings_per_unit} is {m}.", total=total, m=m)
    advice = "Check the table against the design."
    if silent := sorted(set(names) - {entry.observer for entry in observations.entries if entry.value is not None}):
        problem = say("{problem} There is no rating at all by {names}.", problem=problem, names=names_of(silent))
        advice = "If they rated, enter their ratings."
    checking.stops.add("row_total", observations.place, problem, advice, answers)


def check_row_totals(
    observations: Observations,
    rows: Sequence[CountRow],
    m: int,
    stops: Stops,
    advice: Advice,
    answers: Sequence[Answer] = (),
) -> bool:
    """Whether every sound unit has its m ratings."""
    wrong = [row for row in rows if row.unit.sound and sum(row.counts) != m]
    for row in wrong:
        total, place = sum(row.counts), row.unit.origin.place
        problem = say(
            "The table has {total} of {unit}, and every unit needs {m}.",
            total=counted(total, "rating"),
            unit=row.unit.name,
            m=m,
        )
        absent = tuple(views.absent_observers(observations, row)) if total < m else ()
        if absent:
            problem = say("{problem} There is none by {absent}.", problem=problem, absent=names_of(absent))
            place = views.place_of_gap(observations, row)
        stops.add(
            "row_total", place, problem, advice, answers if total < m else (), cause=(observations, total, absent)
        )
    return not wrong
