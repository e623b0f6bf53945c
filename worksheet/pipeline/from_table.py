"""The quick calculator: Fleiss' kappa from a table alone."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from pydantic import Field

from ..agreement import cohen
from ..common.limits import MAX_CATEGORIES
from ..common.sources import Source
from ..common.stops import Advice, Stopped
from ..common.wording import Setting, say
from ..methods.categorical.checks import check_variation
from ..methods.cohen.result import rating_pairs
from ..methods.conditions import warn_of_identical_observers
from ..methods.fleiss.checks import check_row_totals
from ..methods.fleiss.result import FleissResult, every_figure
from ..methods.results import Exact
from ..observations.model import Observations
from ..observations.views import count_table
from ..reading.without_record import read_table_alone
from ..record.checking import Checking
from ..record.document import Document
from ..record.fields import Names, Part
from ..record.layouts import LAYOUTS
from ..record.parts import Data
from ..record.plan import Plan
from ..record.scales import Labels
from ..record.validation import validate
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


TABLE_LAYOUTS = ("counts", "ratings")
_KEYS_WITHOUT_A_RECORD = (
    "layout", "header", "separator", "encoding", "sheet", "unit_column", "observers", "not_rated",
    "ignore_columns", "ignore_rows", "real_units", "real_observers",
)  # fmt: skip


def is_said_without_a_record(key: str, value: object) -> bool:
    """Whether the calculator can take one change of an answer."""
    if key == "data.layout":
        return value in TABLE_LAYOUTS
    return value is not None and (key == "labels" or key.removeprefix("data.") in _KEYS_WITHOUT_A_RECORD)


class TableAlone(Part):
    """All that can be said about a table without a record."""

    data: Data
    labels: Names = Field([], max_length=MAX_CATEGORIES)


def _check(observations: Observations, labels: list[str], checking: Checking) -> None:
    rows, place = count_table(observations, observations.units, len(labels)), observations.place
    totals = Counter(sum(row.counts) for row in rows if row.unit.sound)
    if not rows and not checking.stops:
        checking.stops.add("no_units", place, "The table has a header but no units.", "Add a row for each unit.")
    if not totals:
        return
    m = max(totals, key=lambda total: (totals[total], total))
    advice: Advice = [
        "Fleiss' kappa needs the same number of ratings for every unit, and most have that many. Correct the row.",
        "If a rating was never made, a record can exclude the unit, or use Krippendorff's alpha.",
        say("If a column holds ids, name it with {data.unit_column}.") if observations.is_tally else "",
    ]
    if not check_row_totals(observations, rows, m, checking.stops, advice):
        return
    if m < 2:
        problem = "Each unit has fewer than two ratings, so there is nothing to compare."
        checking.stops.add("too_few_ratings", place, problem, say("Check {data.layout}, or add a second observer."))
    else:
        check_variation(rows, labels, place, checking)


def every_kappa(observations: Observations, labels: list[str]) -> CalcResult:
    own = None
    if len(observations.observers) == 2:
        crossed = cohen.cross_table(rating_pairs(observations), len(labels))
        own = cohen.agreement(crossed, cohen.weights("none", len(labels))).coefficient
    return CalcResult(**dict(every_figure(observations, labels)), cohen_kappa=own)


def _plan(checking: Checking) -> Plan | None:
    said, faults = validate(TableAlone, checking.document)
    checking.stops.extend(faults)
    if faults:
        return None
    # An answer repeats what was said before it.
    labels = list(dict.fromkeys(said.labels))
    spellings = [(("labels",), text, text) for text in (*labels, *said.data.not_rated)]
    checking.refuse_repeats(spellings, "labels")
    for key in LAYOUTS[said.data.layout].unused_keys:
        if getattr(said.data, key):
            problem = say("{key} has no meaning for a table of counts.", key=Setting(("data", key)))
            checking.stop_at("record_field", ("data", key), problem, "Leave it out.")
    scale = Labels([[label] for label in labels])
    return Plan(said.data, scale, has_record=False, labels_are_declared=bool(labels), typed=checking.document.values)


def calculate_table(source: Source, settings: Mapping[str, Any]) -> Worksheet:
    """`settings` are as a record's keys: `data`, and perhaps `labels`."""
    worksheet = Worksheet(source, method="fleiss")
    checking = Checking(Document(source.name, dict(settings)))
    try:
        plan = _plan(checking)
        if plan and not checking.stops:
            read, plan = read_table_alone(source, plan, checking)
            worksheet.observations, worksheet.readings = read.observations, read.readings
        if plan and (observations := worksheet.observations):
            labels = plan.scale.offered or []
            _check(observations, labels, checking)
            if not checking.stops:
                warn_of_identical_observers(observations, checking)
                worksheet.result = every_kappa(observations, labels)
    except Stopped as stopped:
        checking.stops.append(stopped.stop)
    worksheet.stops, worksheet.warnings = checking.stops.capped(), checking.warnings.capped()
    return worksheet
