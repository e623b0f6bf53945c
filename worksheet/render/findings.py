"""The result in a few figures and sentences, for page 1, the terminal and the web page alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ..calculate import Worksheet
from ..methods.cohen import CohenResult
from ..methods.fleiss import FleissResult
from ..methods.ioa_result import INDEX_NAMES, IoaResult
from ..methods.krippendorff import AlphaResult
from ..methods.results import Observer, ObserverPair
from ..record.parts import Criterion
from ..rounding import plain
from ..text import counted, listed, shorten
from .digits import Digits, ten

Categorical = FleissResult | CohenResult | AlphaResult
OUTCOMES = {True: "Criterion met", False: "Criterion not met", None: "Criterion cannot be applied"}
STANDS_OUT = Fraction(1, 20)
"""How far below the next observer one has to be before the finding names them."""


class Figure(NamedTuple):
    name: str
    text: str
    detail: str


@dataclass
class Summary:
    method: str
    size: str
    figures: list[Figure]
    """Three of them, the headline last."""
    findings: list[str]
    explanation: str = ""
    outcome: str = ""
    comparison: str = ""


def _name(text: str) -> str:
    return f"“{shorten(text, 32)}”"


def _ids(noun: str, ids: Sequence[str], most: int) -> str:
    names = listed([shorten(each, 16) for each in ids[:most]] + list(ids[most:]), most)
    return f"{noun}{'s' * (len(ids) > 1)} {names}" if ids[0][0].isdigit() else names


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
    pair = " and ".join(map(_name, first.categories))
    found.append(
        f"{pair} are {'among those ' if len(tied) > 1 else ''}confused most often: {show.percent(first.share)} of the "
        "disagreeing pairs of ratings."
    )
    split = f"{review.split_unit_count:,} of {counted(result.unit_count, 'unit')}"
    found.append(f"Ratings differ on {split}. Review first: {_ids('unit', review.units_to_review[:5], 5)}.")
    return found


def _explanation(result: Categorical, show: Digits) -> str:
    top = max(result.categories, key=lambda category: category.total)
    holds = f"{_name(top.label)} holds {show.percent(top.proportion)} of the ratings"
    name = "Alpha" if isinstance(result, AlphaResult) else "Kappa"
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
    if result.coefficient < 0:
        return (
            f"{name} is negative although agreement is {observed}. {cause}, and the observers reached less than that."
        )
    if result.expected_agreement >= Fraction(1, 2) and result.observed_agreement - result.coefficient >= Fraction(1, 4):
        return (
            f"{name} is well below the {observed} agreement. {cause}, and kappa counts only what is gained beyond that."
        )
    return ""


def _of_categories(result: Categorical, show: Digits) -> Summary:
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
        names = _ids("unit", [unit.id for unit in result.unpairable_units], 5)
        summary.findings.append(f"Not counted, for having fewer than two ratings: {names}.")
    return summary


def _ioa_explanation(result: IoaResult, show: Digits) -> str:
    primary, scored = result.indices[result.primary_index], result.indices.get("scored_interval")
    if primary is None:
        return (
            "The primary index is undefined, because the records hold nothing for it to compare. It is not 0% or 100%."
        )
    empty = (
        f"Neither observer recorded the behavior in {result.empty_units:,} of {counted(result.unit_count, 'interval')}"
    )
    if result.empty_units == result.unit_count:
        return f"{empty}. The agreement is wholly about its absence, and says nothing about recognizing it."
    credits_absence = result.primary_index not in ("scored_interval", "total_count")
    if scored is not None and credits_absence and 2 * result.empty_units >= result.unit_count - result.disagreements:
        where = f"Where either observer recorded it, they agreed on its occurrence {show.percent(scored)} of the time."
        return f"Intervals with no behavior carry the agreement. {empty}. {where}"
    defined = [value for value in result.indices.values() if value is not None]
    if max(defined) - min(defined) >= Fraction(1, 5):
        return (
            f"The indices run from {show.span(min(defined), max(defined))} on the same records, because each asks a "
            "different question. The primary one was declared in the record."
        )
    return ""


def _of_sessions(result: IoaResult, show: Digits) -> Summary:
    overall, primary = result.overall, result.primary_index
    noun = {"trial_by_trial": "trial"}.get(primary, "row" if "duration" in primary else "interval")
    several = overall.session_count > 1
    covered = f"{overall.session_count:,} of {overall.sessions_conducted or 0:,} sessions"
    figures = [
        Figure("Sessions with a second observer", show.percent(overall.coverage), covered)
        if overall.coverage is not None
        else Figure("Sessions with a second observer", f"{overall.session_count:,}", "share of all sessions not known"),
        Figure(
            "Range", show.span(overall.lowest, overall.highest), f"over {counted(overall.defined_sessions, 'session')}"
        )
        if several
        else Figure(f"{noun.capitalize()}s that differ", f"{result.disagreements:,}", f"of {result.unit_count:,}"),
        Figure(f"{INDEX_NAMES[primary]} IOA{' (average)' * several}", show.percent(overall.mean), ten(overall.mean)),
    ]
    differ = f"The two records differ in {result.disagreements:,} of {counted(result.unit_count, noun)}."
    findings = [differ if result.disagreements else f"The two records match in every {noun}."]
    if not several and result.disagreements:
        findings.append(f"Review first: {_ids(noun, result.sessions[0].units_to_review, 10)}.")
    if several and overall.lowest != overall.highest:
        lowest = [session.id for session in result.sessions if session.indices[primary] == overall.lowest]
        findings.append(f"Agreement is lowest, at {show.percent(overall.lowest)}, in {_ids('session', lowest, 4)}.")
    if several and (below := result.sessions_below_criterion):
        findings.append(f"Below the criterion: {_ids('session', below, 8)}.")
    if several and overall.undefined_sessions:
        findings.append(
            f"The index is undefined in {counted(overall.undefined_sessions, 'session')}, left out of the mean."
        )
    size = f"{counted(overall.session_count, 'session')}, {counted(result.unit_count, noun)}"
    return Summary("Percentage agreement (IOA)", size, figures, findings, _ioa_explanation(result, show))


def _comparison(summary: Summary, criterion: Criterion, is_ioa: bool) -> str:
    as_share = criterion.measure == "observed_agreement"
    figure = summary.figures[0 if as_share and not is_ioa else -1]
    needed = f"{plain(criterion.threshold * 100)}%" if as_share else plain(criterion.threshold)
    return f"{figure.name} is {figure.text}; the record asks for at least {needed}."


def summarize(worksheet: Worksheet) -> Summary:
    result, show = worksheet.result, Digits(worksheet)
    assert isinstance(result, Categorical | IoaResult)
    summary = _of_sessions(result, show) if isinstance(result, IoaResult) else _of_categories(result, show)
    if worksheet.record and worksheet.record.criterion:
        summary.outcome = OUTCOMES[result.criterion_met]
        summary.comparison = _comparison(summary, worksheet.record.criterion, isinstance(result, IoaResult))
    return summary
