"""What the summaries of the kappas and alpha share."""

from collections.abc import Sequence
from fractions import Fraction

from ...common.text import counted, listed, shorten
from ...methods.categorical.result import CategoryResult, KappaResult, Observer, ObserverPair, Share
from ...methods.cohen.result import CohenResult
from ...methods.fleiss.result import FleissResult
from ...statement.digits import Digits, ten
from ...statement.words import ids_of, name_of
from ..summary import Figure, Summary

STANDS_OUT = Fraction(1, 20)
"""How far below the next observer one has to be before the finding names them."""
MOST_NAMED = 8
# Where a kappa would surprise someone who has seen only the agreement, page 1 explains it.
SOUNDS_HIGH = Fraction(3, 5)
HIGH_CHANCE = Fraction(1, 2)
WELL_BELOW = Fraction(1, 4)


def _observer_finding(observers: Sequence[Observer], pairs: Sequence[ObserverPair], show: Digits) -> list[str]:
    ranked = sorted(
        (each.agreement_with_others, each.name) for each in observers if each.agreement_with_others is not None
    )
    if len(ranked) < 3:
        return []
    # Two poor observers mask each other, so a gap is sought anywhere in the lower half.
    gaps = {count: ranked[count][0] - ranked[count - 1][0] for count in range(1, len(ranked) // 2 + 1)}
    count = max((count for count, gap in gaps.items() if gap >= STANDS_OUT), default=0)
    if not count:
        span = show.span(ranked[0][0], ranked[-1][0])
        return [f"No observer stands far below the rest: each agrees with the others {span} of the time."]
    apart = [name for _, name in ranked[:count]]
    rest = [pair.agreement for pair in pairs if set(apart).isdisjoint(pair.observers) and pair.agreement is not None]
    among = f", who agree {show.span(min(rest), max(rest))} among themselves" if rest else ""
    names = listed([shorten(name, 32) for name in apart], MOST_NAMED)
    agreeing = f"agreeing {show.span(ranked[0][0], ranked[count - 1][0])} of the time with the others"
    return [f"{names} {'differs' if count == 1 else 'differ'} most, {agreeing}{among}. That does not say who is right."]


def disagreement_findings(
    result: CategoryResult, show: Digits, observers: Sequence[Observer] = (), pairs: Sequence[ObserverPair] = ()
) -> list[str]:
    review = result.review
    if not review.split_unit_count:
        return ["The observers agreed on every unit."]
    found = _observer_finding(observers, pairs, show)
    first = review.confusions[0]
    tied = [each for each in review.confusions if each.pairs == first.pairs]
    pair = " and ".join(map(name_of, first.categories))
    found.append(
        f"{pair} are {'among those ' if len(tied) > 1 else ''}confused most often: {show.percent(first.share)} of the "
        "disagreeing pairs of ratings."
    )
    split = f"{review.split_unit_count:,} of {counted(result.unit_count, 'unit')}"
    found.append(f"Ratings differ on {split}. Review first: {ids_of('unit', review.units_to_review[:5], 5)}.")
    return found


def commonest_in_words(categories: Sequence[Share], show: Digits) -> str:
    top = max(categories, key=lambda category: category.total)
    return f"{name_of(top.label)} holds {show.percent(top.proportion)} of the ratings"


def _kappa_explanation(result: KappaResult, show: Digits, cause_of_chance: str) -> str:
    """`cause_of_chance` leads up to "chance alone would give"."""
    chance = f"chance alone would give {show.percent(result.expected_agreement)} agreement"
    cause, observed = f"{cause_of_chance} {chance}", show.percent(result.observed_agreement)
    if result.coefficient < 0 and result.observed_agreement < SOUNDS_HIGH:
        return f"Kappa is negative because {chance}, and the observers reached only {observed}."
    if result.coefficient < 0:
        return f"Kappa is negative although agreement is {observed}. {cause}, and the observers reached less than that."
    if result.expected_agreement >= HIGH_CHANCE and result.observed_agreement - result.coefficient >= WELL_BELOW:
        return (
            f"Kappa is well below the {observed} agreement. {cause}, and kappa counts only what is gained beyond that."
        )
    return ""


def kappa_summary(
    result: FleissResult | CohenResult, show: Digits, method: str, raters: str, findings: list[str]
) -> Summary:
    if isinstance(result, CohenResult) and result.weights != "none":
        observed, cause_of_chance = "Observed agreement, weighted", "With credit for near misses,"
    else:
        observed, cause_of_chance = "Observed agreement", f"{commonest_in_words(result.categories, show)}, so"
    figures = [
        Figure(observed, show.percent(result.observed_agreement), ten(result.observed_agreement)),
        Figure("Expected by chance", show.percent(result.expected_agreement), ten(result.expected_agreement)),
        Figure(method, show.coefficient(result.coefficient), ten(result.coefficient)),
    ]
    return Summary(
        method=method,
        size=f"{counted(result.unit_count, 'unit')}, {raters}",
        figures=figures,
        observed_agreement=figures[0],
        findings=findings,
        explanation=_kappa_explanation(result, show, cause_of_chance),
        tables=[category_table(result.categories, show)],
        notes=[f"Landis and Koch label: {result.label}"] if result.label else [],
    )


def category_table(categories: Sequence[Share], show: Digits) -> list[list[str]]:
    rows = [[shorten(each.label, 36), f"{each.total:,}", show.percent(each.proportion)] for each in categories]
    return [["Category", "Total", "Share"], *rows]
