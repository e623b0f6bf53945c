"""A figure as the page shows it, before there is a report and once there is."""

import re
from dataclasses import dataclass, field

from markupsafe import Markup

from ..common.edition import IN_A_BROWSER
from ..display.fleiss import summarize
from ..display.ioa.findings import CAUTIONS as IOA_CAUTIONS
from ..display.ioa.findings import about_brackets, every_index
from ..display.ioa.paragraph import methods_paragraph
from ..display.summary import Summary
from ..methods.fleiss.result import FleissResult
from ..methods.ioa.record import SessionRecord
from ..methods.ioa.result import StudyResult
from ..pipeline.as_filed import printed_names
from ..pipeline.from_table import CAUTIONS, TWO_RATERS, every_kappa
from ..pipeline.participants import participants_in
from ..pipeline.worksheet import Worksheet
from ..render import html
from .derived import Derived

Rows = list[list[str]]
_CAUTIONS = (
    "No design was checked. The observers and the units must be independent.",
    "Agreement moves with prevalence. It cannot say who is right, or that a measure is valid.",
)
_OF_AN_ORDER = "The result depends on the order of the scale, and on the points that it has."
_UNDEFINED = "A session is left out of an index that has nothing to compare in it."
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
    of_the_test: Rows = field(default_factory=list)
    notes_on_the_test: list[str] = field(default_factory=list)
    """Against chance. Few need it, or the label, so they stand under a fold."""
    what_ifs: Rows = field(default_factory=list)


def _of_sessions(derived: Derived, worksheet: Worksheet, result: StudyResult) -> Shown:
    """No index leads until the user has chosen it, unless only one fits."""
    summary, names = worksheet.summary(), [each["name"] for each in derived.behaviors if "name" in each]
    averages = [own for series in result.series for own in series.summaries.values()]
    of_whom = f", for {names[0]}" if len(names) == 1 else ""
    is_chosen = all(each.get("primary_index") for each in derived.behaviors)
    if result.staff:  # totals have just one index
        is_chosen = is_chosen or all(len(each.shown_indices) == 1 for each in result.series)
    cautions = _KEY_CAUTIONS if result.has_a_key else IOA_CAUTIONS
    shown = Shown(summary, is_chosen, notes=list(summary.notes), cautions=cautions)
    if is_chosen:
        shown.tables = [("", rows) for rows in summary.tables]
        shown.notes += filter(None, [summary.explanation, *summary.findings])
    elif result.staff:
        shown.notes = []
    elif any(own.undefined_sessions and own.defined_sessions for own in averages):
        shown.notes.append(_UNDEFINED)
    if not result.staff and (not is_chosen or (len(result.series) > 1 and not result.has_a_key)):
        shown.tables.append((f"Every index that fits{of_whom}", every_index(result, worksheet.digits())))
    shown.notes = list(dict.fromkeys(filter(None, [*shown.notes, about_brackets(*(rows for _, rows in shown.tables))])))
    return shown


def _with_every_kappa(derived: Derived, shown: Shown) -> None:
    worksheet, is_cohens = derived.figure, derived.method == "cohen"
    assert worksheet.observations
    fleiss = summarize(every_kappa(worksheet.observations, derived.labels), worksheet.digits())
    caption = f"As Fleiss' kappa, which is {fleiss.figures[-1].text}" if is_cohens else ""
    shown.tables = [(caption, [row[:-2] for row in fleiss.tables[0]])]
    shown.of_the_test = [[row[0], *row[-2:]] for row in fleiss.tables[0]]
    shown.notes_on_the_test = [f"{note.rstrip('.')}." for note in fleiss.notes] + list(CAUTIONS[-2:])
    shown.cautions = CAUTIONS[:-2]
    shown.notes += [TWO_RATERS] if derived.values.get("ratings_per_unit") == "2" else []


def figure_of(derived: Derived) -> Shown:
    worksheet, result = derived.figure, derived.figure.result
    if isinstance(result, StudyResult):
        return _of_sessions(derived, worksheet, result)
    summary = worksheet.summary()
    shown = Shown(summary, tables=[("", rows) for rows in summary.tables], cautions=_CAUTIONS)
    shown.notes = [*filter(None, [summary.sample, summary.explanation]), *summary.findings]
    if derived.draft.is_ordered:
        shown.notes.append(f"The scale's order: {' < '.join(derived.labels)}.")
        shown.cautions += (_OF_AN_ORDER,)
    elif derived.method != "krippendorff":
        _with_every_kappa(derived, shown)
    if isinstance(result, FleissResult) and (views := result.sensitivity.scenarios):
        show = worksheet.digits()
        shown.what_ifs = [["What-if table", "Agreement", "Kappa"]]
        for view in views:
            agreement, kappa = show.percent(view.observed_agreement), show.coefficient(view.coefficient)
            shown.what_ifs.append([view.name, agreement, kappa])
    return shown


@dataclass
class Report:
    summary: Summary
    preview: str
    paragraph: str
    table: Rows
    printed_names: list[str]
    has_several_clients: bool


def report_of(worksheet: Worksheet) -> Report:
    page = html.standing_alone() if IN_A_BROWSER else {"style_url": "/assets/report.css"}
    summary, preview = worksheet.summary(), html.report_html(worksheet, **page)
    if isinstance(worksheet.result, StudyResult):
        assert isinstance(worksheet.record, SessionRecord) and worksheet.observations
        paragraph = methods_paragraph(worksheet.record, worksheet.observations, worksheet.result, worksheet.digits())
        table = summary.tables[-1]
    else:
        paragraph = Markup(re.findall(r'<p class="quote">(.*?)</p>', preview, flags=re.DOTALL)[-1]).striptags()
        table = [["Result", "Value"], *([each.name, each.text] for each in summary.figures)]
    clients = participants_in(worksheet.observations) if worksheet.observations else []
    return Report(summary, preview, paragraph, table, printed_names(worksheet), len(clients) > 1)
