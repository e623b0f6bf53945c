"""The conditions that the methods for categories share."""

from collections.abc import Collection, Sequence

from ...agreement.chance import column_totals
from ...common.stops import Advice, Place
from ...common.text import listed, quoted
from ...common.wording import Answer, names_of, say
from ...observations.model import Observations
from ...observations.views import CountRow, place_of_gap, rated_by_the_first_alone, rows
from ...record.checking import Checking, Meaning
from ..conditions import EXCLUDE_IT, not_rated
from .record import CategoryRecord

AS_ALPHA = {"method": "krippendorff", "ratings_per_unit": None, "weights": None}


def change_of_method(checking: Checking, text: str, changes: dict[str, str | None]) -> Answer:
    """Without the removal of keys that this record does not have."""
    typed = checking.document.values
    return Answer(text, {key: value for key, value in changes.items() if value is not None or key in typed})


def use_alpha(checking: Checking) -> Answer:
    text = "Some ratings were never made: use Krippendorff's alpha on those that there are."
    return change_of_method(checking, text, AS_ALPHA | {"missing_ratings_rule": "use_available"})


def as_a_sample(observations: Observations) -> list[Answer]:
    """In a sample that is declared, such units are set aside already."""
    answer = Answer(
        "The first observer rated everything, and the others a planned sample.", {"reliability_sample": "yes"}
    )
    return [answer] if rated_by_the_first_alone(observations) else []


def require_ratings_by(
    names: Collection[str],
    observations: Observations,
    checking: Checking,
    advice: Advice,
    answers: Sequence[Answer] = (),
) -> bool:
    """Whether each of these observers rated every sound unit."""
    is_complete = True
    for row in rows(observations, observations.included):
        ratings = row.ratings
        absent = tuple(name for name in names if name not in ratings)
        if absent and row.unit.sound:
            problem = say("There is no rating of {unit} by {absent}.", unit=row.unit.name, absent=names_of(absent))
            checking.stops.add("missing_rating", place_of_gap(observations, row), problem, advice, answers, absent)
            is_complete = False
    return is_complete


def require_the_first_ratings(observations: Observations, checking: Checking) -> bool:
    """Of a reliability sample."""
    if observations.is_tally:
        checking.refuse_given(["reliability_sample"], "needs a first observer, and counts do not say who that is")
        return False
    advice: Advice = [
        "In a reliability sample the first observer rates everything. Fill it in, or put the main observer first.",
        say("If it was never made, you can {exclude}.", exclude=EXCLUDE_IT),
    ]
    return require_ratings_by(list(observations.observers)[:1], observations, checking, advice)


def check_categories(record: CategoryRecord, checking: Checking) -> None:
    meanings: list[Meaning] = [
        (("categories", index, "label"), [category.label, *category.also_written_as])
        for index, category in enumerate(record.categories or ())
    ]
    checking.refuse_repeats([*meanings, not_rated(record)], "labels")
    requests = (record.further_analysis and record.further_analysis.requests) or []
    supported = [request for request in requests if request in record.SUPPORTED_REQUESTS]
    if unsupported := [request.replace("_", " ") for request in requests if request not in supported]:
        without: dict[str, object] = (
            {"further_analysis.requests": supported} if supported else {"further_analysis": None}
        )
        checking.stop_at(
            "unsupported_analysis",
            ("further_analysis", "requests"),
            f"This worksheet does not give a {listed(unsupported, word='or a')} for {record.NAME}.",
            "The statistician can work from the data attached to the report.",
            [Answer("Make the worksheet without that.", without)],
        )


def check_variation(
    rows: Sequence[CountRow], labels: Sequence[str], place: Place, checking: Checking, which: str = ""
) -> None:
    """The stop and the warnings that follow from the category totals. `which` narrows "every rating"."""
    if not rows or not all(row.unit.sound for row in rows):
        return
    totals = column_totals([row.counts for row in rows])
    used = [label for label, total in zip(labels, totals, strict=True) if total]
    if len(used) == 1:
        checking.stops.add(
            "expected_agreement_one",
            place,
            f"Every rating{which} is {quoted(used[0])}. Pair agreement is 100%, but so is the agreement expected by "
            "chance, and the coefficient is 0 divided by 0: undefined.",
            "Report the 100% agreement in words, with the fact that only one category occurred. To learn whether "
            "observers can tell the categories apart, sample units in which the others occur too.",
        )
    elif unused := [quoted(label) for label in labels if label not in used]:
        checking.warnings.add(
            "unused_category",
            place,
            f"No rating{which} is {listed(unused, word='or')}." if which else f"Nobody used {listed(unused)}.",
            "The result says nothing about agreement on a category that did not occur.",
        )
    if len(rows) == 1:
        checking.warnings.add(
            "single_unit",
            place,
            "There is only one unit, so the coefficient says nothing about the observers.",
            "Rate more units before drawing a conclusion.",
        )
