"""The quick calculator: Fleiss' kappa from a table alone."""

from collections import Counter

from ..agreement import cohen
from ..archive import canonical
from ..common.sources import Source, in_memory
from ..common.stops import Stopped
from ..methods.base import Run, warn_of_identical_observers
from ..methods.categorical.record import check_variation
from ..methods.cohen.record import cross_table
from ..methods.fleiss import record as fleiss
from ..methods.results import Exact
from ..reading.detect.unlabelled import NAME_THE_IDS, Options, open_unlabelled
from ..reading.table import Table
from ..reading.tables import read_sheets
from ..record.document import Document
from ..record.scales import Labels
from .from_record import Worksheet

CAUTIONS = (
    "No design was checked. Kappa needs independent observers and units, and one unordered category per rating.",
    "Every value in a table of ratings is a category, NA too. Only an empty cell is a missing rating.",
    "On an ordered scale a near miss counts as a full disagreement; weighted kappa or alpha fits that better.",
    "Kappa moves with prevalence, so read it with the shares. It cannot say who is right, or that a measure is valid.",
    "The test asks only whether agreement beats chance, and its standard error makes no confidence interval.",
    "The label is Landis and Koch's rule of thumb, not a standard. Decisions call for a statistician.",
)
TWO_RATERS = (
    "With two ratings a unit, Fleiss' kappa is Scott's pi, which pools the observers' shares. "
    "Cohen's kappa uses each observer's own, so the two differ when the observers favor different categories."
)


class CalcResult(fleiss.FleissResult):
    cohen_kappa: Exact | None


def _check(table: Table, labels: list[str], run: Run) -> None:
    totals = Counter(sum(unit.counts) for unit in table.units if unit.sound)
    if not table.units and not run.stops:
        run.stops.add("no_units", table.place, "The table has a header but no units.", "Add a row for each unit.")
    if not totals:
        return
    m = max(totals, key=lambda total: (totals[total], total))
    fix = (
        "Fleiss' kappa needs the same number of ratings for every unit, and most have that many. Correct the row. "
        "If a rating was never made, a record can exclude the unit, or use Krippendorff's alpha (method: krippendorff)."
    )
    if not table.observers and table.readings[0].ids is None:
        fix += f" Is the first column a count? {NAME_THE_IDS}"
    if not fleiss.check_row_totals(table, m, run.stops, fix):
        return
    if m < 2:
        message = "Each unit has fewer than two ratings, so there is nothing to compare."
        run.stops.add("too_few_ratings", table.place, message, "Check the --layout, or add a second observer.")
    else:
        check_variation(table.units, labels, table.place, run)


def quick_calculation(source: Source, options: Options) -> Worksheet:
    worksheet = Worksheet(source, method="fleiss")
    run = Run(Document(source.name), in_memory({}))
    try:
        sheet, plan, labels = open_unlabelled(source, options)
    except Stopped as stopped:
        worksheet.stops = [stopped.stop]
        return worksheet
    worksheet.table = table = read_sheets({None: lambda: sheet}, plan, run.stops)
    if table:
        _check(table, labels, run)
    if table and not run.stops:
        warn_of_identical_observers(table, run)
        two = len(table.observers) == 2
        own = cohen.agreement(cross_table(table, len(labels)), cohen.weights("none", len(labels))) if two else None
        worksheet.result = CalcResult(
            **dict(fleiss.analyse(table, labels)), cohen_kappa=own.coefficient if own else None
        )
    worksheet.stops, worksheet.warnings = run.stops.capped(), run.warnings.capped()
    return worksheet


def onward(table: Table, result: CalcResult) -> tuple[dict[str, object], bytes]:
    """The start of a record for a table that the calculator has read, and that table with a header and ids."""
    labels = [category.label for category in result.categories]
    content, data = canonical.canonical_table(table, Labels([[label] for label in labels]))
    categories = [{"label": label} for label in labels]
    return {
        "method": "fleiss",
        "categories": categories,
        "ratings_per_unit": result.ratings_per_unit,
        "data": data,
    }, content
