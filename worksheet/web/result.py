"""A figure as the page shows it, before there is a report and once there is."""

import re
from dataclasses import dataclass, field

from markupsafe import Markup

from ..agreement.ioa import INDICES
from ..display.summary import Summary
from ..methods.fleiss.findings import summarize
from ..methods.ioa.findings import every_index
from ..methods.ioa.result import StudyResult
from ..pipeline.as_filed import printed_names
from ..pipeline.figure_only import IOA_CAUTIONS
from ..pipeline.from_table import CAUTIONS, TWO_RATERS, every_kappa
from ..pipeline.worksheet import Worksheet
from ..render import html
from .draft import Draft

Rows = list[list[str]]
_CAUTIONS = (
    "No design was checked. The observers and the units must be independent.",
    "Agreement moves with prevalence. It cannot say who is right, or that a measure is valid.",
)
_OF_AN_ORDER = "The figure depends on the order of the scale, and on the points that it has."
_KEY_CAUTIONS = (
    "No design was checked. The observers must have scored alone, without seeing the key.",
    "The key is taken as correct. Accuracy on these samples does not show how anyone records every day.",
)


@dataclass
class Shown:
    summary: Summary
    has_a_headline: bool = True
    tables: list[tuple[str, Rows]] = field(default_factory=list)
    """Each with its caption."""
    notes: list[str] = field(default_factory=list)
    cautions: tuple[str, ...] = ()


def _of_sessions(draft: Draft, worksheet: Worksheet, result: StudyResult) -> Shown:
    """No index leads until the user has chosen it, unless only one fits."""
    summary = worksheet.summary()
    is_chosen = all("primary_index" in each or len(INDICES[each["recording"]]) == 1 for each in draft.behaviors)
    shown = Shown(
        summary, is_chosen, notes=list(summary.notes), cautions=_KEY_CAUTIONS if result.has_a_key else IOA_CAUTIONS
    )
    if is_chosen:
        shown.tables = [("", rows) for rows in summary.tables]
        shown.notes += filter(None, [summary.explanation, *summary.findings])
    if not is_chosen or (len(result.series) > 1 and not result.has_a_key):
        shown.tables.append(("Every index that fits", every_index(result, worksheet.digits())))
    return shown


def figure_of(draft: Draft, worksheet: Worksheet) -> Shown:
    if isinstance(worksheet.result, StudyResult):
        return _of_sessions(draft, worksheet, worksheet.result)
    assert worksheet.observations
    summary = worksheet.summary()
    shown = Shown(summary, tables=[("", rows) for rows in summary.tables], cautions=_CAUTIONS)
    if draft.is_ordered:
        shown.notes.append(f"The scale's order: {' < '.join(draft.labels)}.")
        shown.cautions += (_OF_AN_ORDER,)
    elif draft.method != "krippendorff":
        fleiss = summarize(every_kappa(worksheet.observations, draft.labels), worksheet.digits())
        caption = f"As Fleiss' kappa, which is {fleiss.figures[-1].text}" if draft.method == "cohen" else ""
        shown.tables, shown.cautions = [(caption, fleiss.tables[0])], CAUTIONS
        whose = "Of Fleiss' kappa. " if caption else ""
        shown.notes += [f"{whose}{note.rstrip('.')}." for note in fleiss.notes]
        shown.notes += [TWO_RATERS] if draft.record.get("ratings_per_unit") == "2" else []
    shown.notes = [*filter(None, [summary.explanation]), *summary.findings, *shown.notes]
    return shown


@dataclass
class Report:
    summary: Summary
    preview: str
    paragraph: str
    table: Rows
    printed_names: list[str]


def report_of(worksheet: Worksheet) -> Report:
    summary, preview = worksheet.summary(), html.report_html(worksheet, style_url="/assets/report.css")
    paragraph = re.findall(r'<p class="quote">(.*?)</p>', preview, flags=re.DOTALL)[-1]
    table = [["Figure", "Value"], *([each.name, each.text] for each in summary.figures)]
    if isinstance(worksheet.result, StudyResult):
        table = summary.tables[-1]
    return Report(summary, preview, Markup(paragraph).striptags(), table, printed_names(worksheet))
