"""The quick calculator: Fleiss' kappa, or percentage agreement, from tables alone."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field

from ..agreement import cohen
from ..agreement.recordings import RECORDINGS
from ..common.limits import MAX_CATEGORIES
from ..common.sources import InMemory, Source
from ..common.stops import Advice, Stop, Stopped
from ..common.wording import Answer, say
from ..methods.categorical.checks import as_a_sample, check_variation, require_the_first_ratings
from ..methods.cohen.result import rating_pairs
from ..methods.conditions import check_data_keys, set_aside_the_unsampled, warn_of_identical_observers
from ..methods.fleiss.checks import check_row_totals
from ..methods.fleiss.result import FleissResult, every_figure
from ..methods.results import Exact
from ..observations.model import Observations
from ..observations.views import count_table
from ..reading import words
from ..reading.checks.labels import doubt_amounts, doubt_labels
from ..reading.new_record import Proposal, Wishes, propose_record
from ..reading.propose import Proposed
from ..reading.propose.contents import as_keys, is_timed, scores_of
from ..reading.reader import read_data
from ..record.checking import Checking
from ..record.document import Document
from ..record.fields import Names, Part
from ..record.parts import Data, SessionData
from ..record.scales import Labels
from ..record.validation import validate
from .figure_only import calculate_figure
from .worksheet import Worksheet

CAUTIONS = (
    "No design was checked. Kappa needs independent observers and units, and one unordered category per rating.",
    "Every value that is listed above was taken for a category, so read the list.",
    "On an ordered scale a near miss counts as a full disagreement; weighted kappa or alpha fits that better.",
    "Kappa moves with prevalence, so read it with the shares. It cannot say who is right, or that a measure is valid.",
    "The test asks only whether agreement beats chance, and its standard error makes no confidence interval.",
    "The label is Landis and Koch's rule of thumb, not a standard. Decisions call for a statistician.",
)
TWO_RATERS = (
    "With two ratings a unit, Fleiss' kappa is Scott's pi, which pools the observers' shares. "
    "Cohen's kappa uses each observer's own, so the two differ when the observers favor different categories."
)


class CalcResult(FleissResult):
    cohen_kappa: Exact | None


class _Said(Part):
    """What the calculator's options say about the files."""

    data: SessionData
    labels: Names = Field([], max_length=MAX_CATEGORIES)


def _check(observations: Observations, labels: list[str], checking: Checking) -> None:
    if checking.document.values.get("reliability_sample"):
        set_aside_the_unsampled(observations)
        if not require_the_first_ratings(observations, checking):
            return
    rows, place = count_table(observations, observations.included, len(labels)), observations.place
    totals = Counter(sum(row.counts) for row in rows if row.unit.sound)
    if not rows and not checking.stops:
        checking.stops.add("no_units", place, "The table has a header but no units.", "Add a row for each unit.")
    if not totals:
        return
    m = max(totals, key=lambda total: (total > 1, totals[total], total))
    advice: Advice = [
        "Fleiss' kappa needs the same number of ratings for every unit, and most have that many. Correct the row.",
        "If a rating was never made, a record can exclude the unit, or use Krippendorff's alpha.",
        say("If a column holds ids, name it with {data.unit_column}.") if observations.is_tally else "",
    ]
    is_unrated = 0 in totals and not observations.is_tally  # a row of zeros has no empty cell to leave out
    answers = [Answer("Leave out what nobody rated.", {"data.unscored_is_not_run": "yes"})] if is_unrated else []
    answers += as_a_sample(observations)
    if not check_row_totals(observations, rows, m, checking.stops, advice, answers):
        return
    if m < 2:
        problem = "Each unit has fewer than two ratings, so there is nothing to compare."
        checking.stops.add("too_few_ratings", place, problem, "Add a second observer's ratings.")
    else:
        check_variation(rows, labels, place, checking)


def every_kappa(observations: Observations, labels: list[str]) -> CalcResult:
    own = None
    if len(observations.observers) == 2:
        crossed = cohen.cross_table(rating_pairs(observations), len(labels))
        own = cohen.agreement(crossed, cohen.weights("none", len(labels))).coefficient
    figures = dict(every_figure(observations, labels))
    figures["coverage"] = observations.coverage if observations.coverage < 1 else None
    return CalcResult(**figures, cohen_kappa=own)


def _given(settings: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: settings[key] for key in keys if key in settings}


def _wishes(settings: Mapping[str, Any], checking: Checking) -> Wishes:
    """Raises Stopped."""
    method = settings.get("method", "fleiss")
    if method == "ioa" and not settings.get("recording"):
        answers = [Answer(f"A cell holds {each.holds}.", {"recording": name}) for name, each in RECORDINGS.items()]
        raise Stopped("record_field", checking.document.place(), "Nothing says what a cell holds.", "", answers)
    labels = list(dict.fromkeys(settings.get("codes" if method == "ioa" else "labels", ())))
    said, faults = validate(_Said, Document(checking.document.name, {"data": settings["data"], "labels": labels}))
    checking.stops.extend(faults)
    texts = dict.fromkeys([*said.labels, *said.data.not_rated])
    checking.refuse_repeats([(("labels",), [text]) for text in texts], "labels")
    if method == "fleiss" and not faults:
        check_data_keys(Data.model_validate(settings["data"]), checking)
    for stop in checking.stops.capped():
        raise Stopped.by(stop)
    reference = _given(settings, "primary_observer", "answer_key", "supervisors")
    as_given = _given(settings, "behaviors", "recording", "not_applicable", "data", "reading")
    return Wishes(method, said.labels, reference=reference, has_record=False, **as_given)


def _kappa(source: Source, proposed: Proposed, labels: list[str], checking: Checking) -> Worksheet:
    worksheet = Worksheet(source, method="fleiss")
    scale = Labels([[label, *proposed.plan.data.spellings_of(label)] for label in labels])
    worksheet.take(read_data([replace(proposed.plan, scale=scale)], proposed.shelf, checking, proposed))
    if observations := worksheet.observations:
        _check(observations, labels, checking)
        if not checking.stops:
            warn_of_identical_observers(observations, checking)
            worksheet.result = every_kappa(observations, labels)
            worksheet.say_what_was_read()
    worksheet.stops, worksheet.warnings = checking.stops.capped(), checking.warnings.capped()
    return worksheet


def _percentages(source: Source, proposal: Proposal, labels: list[str], settings: Mapping[str, Any]) -> Worksheet:
    """Every behavior is recorded alike."""
    assert proposal.proposed, "the calculator reads no event logs"
    how = {"recording": settings["recording"]}
    if labels:
        is_ordered_by_the_user = settings["recording"] == "rating" and labels == settings.get("codes")
        how |= {"codes": labels} if is_ordered_by_the_user else as_keys(labels, settings["recording"])
    names = [each["name"] for each in proposal.behaviors if each["name"]]
    values = {"method": "ioa", "data": settings["data"]} | proposal.reference
    are_numbers = all(each[0].isdigit() or words.is_a_gap(each) for each in labels)
    if settings["recording"] == "rating" and not (settings.get("codes") or are_numbers):
        values["data"] = settings["data"] | {"labels_as_found": "yes"}
    values |= _given(settings, "tolerance", "not_applicable", "missing_ratings_rule")
    values |= {"behaviors": [{"name": name, **how} for name in names]} if names else how
    worksheet = calculate_figure(source, values, proposal.proposed.shelf, proposal.proposed)
    worksheet.typed, worksheet.files = {}, {}
    return worksheet


def _calculate(sources: Sequence[Source], settings: Mapping[str, Any]) -> Worksheet:
    checking = Checking(Document(sources[0].name, dict(settings)))
    wishes = _wishes(settings, checking)
    proposal = propose_record(InMemory({source.name: source.content for source in sources}), wishes)
    proposed = proposal.proposed
    assert proposed, "the calculator reads no event logs"
    if not proposed.is_sure:
        raise Stopped.by(proposed.question())
    labels, doubts = list(wishes.labels), list[Stop]()
    if proposed.best.is_tally:
        labels = proposal.labels
    elif (wishes.has_codes or not wishes.recording) and not labels:
        found = scores_of(proposed.best, proposed.plan)
        labels, doubts = found.labels, list(doubt_labels(found))
        if not (doubts or wishes.recording):
            doubts = list(doubt_amounts(found, is_timed=is_timed(proposed.best)))
    if wishes.recording:
        worksheet = _percentages(sources[0], proposal, labels, settings)
    else:
        worksheet = _kappa(sources[0], proposed, labels, checking)
    if doubts and worksheet.observations:  # the questions about rows and columns come first
        worksheet.stops, worksheet.result, worksheet.what_was_read = doubts, None, None
    return worksheet


def calculate_tables(sources: Sequence[Source], settings: Mapping[str, Any]) -> Worksheet:
    """`settings` are as a record's keys, without its files."""
    plain = [Source(re.sub(r"[{}*]", "_", source.name), source.content) for source in sources]  # no name is a pattern
    data = settings.get("data", {}) | {"file": [source.name for source in plain]}
    try:
        return _calculate(plain, {**settings, "data": data})
    except Stopped as stopped:
        return Worksheet(plain[0], [stopped.stop], method=settings.get("method", "fleiss"))
