"""The summary of percentage agreement."""

from fractions import Fraction

from ...common.text import counted, listed, shorten
from ...display.digits import Digits, ten
from ...display.summary import Figure, Summary, ids_of, name_of
from .result import INDEX_NAMES, IoaResult

WIDE_GAP = Fraction(1, 5)
"""Between two indices of the same records, beyond which a reader needs the reason."""


def _noun(result: IoaResult) -> str:
    if "scored_interval" in result.shown_indices:
        return "interval"
    return {"trial_by_trial": "trial", "total_count": "total"}.get(result.primary_index, "unit")


def _explanation(result: IoaResult, show: Digits) -> str:
    indices = result.shown_indices
    primary = indices[result.primary_index]
    if primary is None:
        return (
            "The primary index is undefined, because the records hold nothing for it to compare. It is not 0% or 100%."
        )
    empty = (
        f"Neither observer recorded the behavior in {result.empty_units:,} of "
        f"{counted(result.unit_count, _noun(result))}"
    )
    if result.empty_units == result.unit_count:
        return f"{empty}. The agreement is wholly about its absence, and says nothing about recognizing it."
    credits_absence = result.primary_index not in ("scored_interval", "total_count")
    mostly_empty = 2 * result.empty_units >= result.unit_count - result.disagreements and result.empty_units
    if "scored_interval" in indices and credits_absence and mostly_empty:
        both = sum(session.quotients["scored_interval"][0] for session in result.sessions)
        where = f"Of the other {result.unit_count - result.empty_units:,}, both recorded it in {int(both):,}."
        return f"Intervals with no behavior carry the agreement. {empty}. {where}"
    defined = [value for value in indices.values() if value is not None]
    if max(defined) - min(defined) >= WIDE_GAP:
        return (
            f"The indices run from {show.span(min(defined), max(defined))} on the same records, because each asks a "
            "different question. The primary one was declared in the record."
        )
    return ""


def _tables(result: IoaResult, show: Digits) -> list[list[list[str]]]:
    indices = [[INDEX_NAMES[index], show.percent(value)] for index, value in result.shown_indices.items()]
    tables = [[["Index", "Agreement"], *indices]]
    if result.phases:
        phases = [
            [
                shorten(phase.name, 30),
                show.percent(phase.mean),
                show.span(phase.lowest, phase.highest),
                "not known" if phase.coverage is None else show.percent(phase.coverage),
            ]
            for phase in result.phases
        ]
        tables.append([["Phase", "Mean", "Range", "Coverage"], *phases])
    return tables


def summarize(result: IoaResult, show: Digits) -> Summary:
    overall, primary = result.overall, result.primary_index
    noun = _noun(result)
    several = overall.session_count > 1
    headline = f"{INDEX_NAMES[primary]} IOA"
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
        Figure(f"{headline} (average)" if several else headline, show.percent(overall.mean), ten(overall.mean)),
    ]
    differ = f"The two records differ in {result.disagreements:,} of {counted(result.unit_count, noun)}."
    findings = [differ if result.disagreements else f"The two records match in every {noun}."]
    if not several and result.disagreements:
        findings.append(f"Review first: {ids_of(noun, result.sessions[0].units_to_review, 10)}.")
    if several and overall.lowest != overall.highest:
        lowest = [session.id for session in result.sessions if session.indices[primary] == overall.lowest]
        findings.append(f"Agreement is lowest, at {show.percent(overall.lowest)}, in {ids_of('session', lowest, 4)}.")
    if several and (below := result.sessions_below_criterion):
        findings.append(f"Below the criterion: {ids_of('session', below, 8)}.")
    if len(result.phases) > 1 and (phases := result.phases_below_criterion):
        findings.append(f"The mean is below the criterion in {listed(list(map(name_of, phases)), 3)}.")
    if unobserved := [name_of(phase.name) for phase in result.phases if not phase.session_count]:
        findings.append(f"No session of {listed(unobserved, 3, 'or')} had a second observer.")
    if several and overall.undefined_sessions:
        findings.append(
            f"The index is undefined in {counted(overall.undefined_sessions, 'session')}, left out of the mean."
        )
    size = f"{counted(overall.session_count, 'session')}, {counted(result.unit_count, noun)}"
    return Summary(
        "Percentage agreement (IOA)",
        size,
        figures,
        figures[-1],
        findings,
        _explanation(result, show),
        _tables(result, show),
        has_plot=several,
    )
