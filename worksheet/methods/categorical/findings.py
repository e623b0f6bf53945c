"""The summary of a kappa or an alpha."""

from collections.abc import Sequence
from fractions import Fraction

from ...common.text import counted, shorten
from ...display.digits import Digits, ten
from ...display.summary import Figure, Summary, ids_of, name_of
from ..cohen.record import CohenResult
from ..fleiss.record import FleissResult
from ..krippendorff.record import AlphaResult
from ..results import Observer, ObserverPair

Categorical = FleissResult | CohenResult | AlphaResult
STANDS_OUT = Fraction(1, 20)
"""How far below the next observer one has to be before the finding names them."""


def _observer_finding(observers: Sequence[Observer], pairs: Sequence[ObserverPair], show: Digits) -> list[str]:
    ranked = sorted(
        (each.agreement_with_others, each.name) for each in observers if each.agreement_with_others is not None
    )
    if len(ranked) < 3:
        return []
    (lowest, name), (next_lowest, _) = ranked[:2]
    if next_lowest - lowest < STANDS_OUT:
        return [
            f"No one observer stands out: each agrees with the others {show.span(lowest, ranked[-1][0])} of the time."
        ]
    rest = [pair.agreement for pair in pairs if name not in pair.observers and pair.agreement is not None]
    among = f", who agree {show.span(min(rest), max(rest))} among themselves" if rest else ""
    return [
        f"{shorten(name, 32)} differs most, agreeing {show.percent(lowest)} of the time with the others{among}. "
        "That does not say who is right."
    ]


def _category_findings(result: Categorical, show: Digits) -> list[str]:
    review = result.review
    if not review.split_unit_count:
        return ["The observers agreed on every unit."]
    found = [] if isinstance(result, CohenResult) else _observer_finding(result.observers, result.observer_pairs, show)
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


def _explanation(result: Categorical, show: Digits) -> str:
    top = max(result.categories, key=lambda category: category.total)
    holds = f"{name_of(top.label)} holds {show.percent(top.proportion)} of the ratings"
    if isinstance(result, AlphaResult):
        if result.coefficient < 0:
            return f"Alpha is negative because a unit's ratings differ more than ratings paired at random. {holds}."
        if top.proportion >= Fraction(7, 10) and result.coefficient < Fraction(7, 10):
            return (
                f"{holds}, so little disagreement is expected by chance, and each one that occurs lowers alpha a lot."
            )
        on_a_scale = any(distance not in (0, 1) for row in result.distances for distance in row)
        return "Disagreement is in squared distances along the scale. Alpha is 1 less observed ÷ expected." * on_a_scale
    chance = f"chance alone would give {show.percent(result.expected_agreement)} agreement"
    weighted = isinstance(result, CohenResult) and result.weights != "none"
    cause = f"With credit for near misses, {chance}" if weighted else f"{holds}, so {chance}"
    observed = show.percent(result.observed_agreement)
    if result.coefficient < 0 and result.observed_agreement < Fraction(3, 5):
        return f"Kappa is negative because {chance}, and the observers reached only {observed}."
    if result.coefficient < 0:
        return f"Kappa is negative although agreement is {observed}. {cause}, and the observers reached less than that."
    if result.expected_agreement >= Fraction(1, 2) and result.observed_agreement - result.coefficient >= Fraction(1, 4):
        return (
            f"Kappa is well below the {observed} agreement. {cause}, and kappa counts only what is gained beyond that."
        )
    return ""


def of_categories(result: Categorical, show: Digits) -> Summary:
    size = counted(result.unit_count, "unit")
    if isinstance(result, AlphaResult):
        method, size = "Krippendorff's alpha", f"{size}, {counted(result.rating_count, 'rating')}"
        parts = [
            ("Observed disagreement", result.observed_disagreement),
            ("Expected by chance", result.expected_disagreement),
        ]
        figures = [Figure(name, show.coefficient(value), ten(value)) for name, value in parts]
    else:
        weighted = isinstance(result, CohenResult) and result.weights != "none"
        if isinstance(result, CohenResult):
            method = f"Weighted kappa ({result.weights})" if weighted else "Cohen's kappa"
            size += ", 2 observers"
        else:
            method, size = "Fleiss' kappa", f"{size}, {result.ratings_per_unit} ratings each"
        observed = "Observed agreement, weighted" if weighted else "Observed agreement"
        parts = [(observed, result.observed_agreement), ("Expected by chance", result.expected_agreement)]
        figures = [Figure(name, show.percent(value), ten(value)) for name, value in parts]
    figures.append(Figure(method, show.coefficient(result.coefficient), ten(result.coefficient)))
    summary = Summary(method, size, figures, _category_findings(result, show), _explanation(result, show))
    if isinstance(result, AlphaResult) and result.unpairable_units:
        names = ids_of("unit", [unit.id for unit in result.unpairable_units], 5)
        summary.findings.append(f"Not counted, for having fewer than two ratings: {names}.")
    return summary
