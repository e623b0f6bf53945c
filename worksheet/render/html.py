"""Fills the templates."""

import base64
import contextlib
import json
import math
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket

from ..common import rounding, text
from ..common.edition import IN_A_BROWSER
from ..display.charts import left_edge
from ..display.ioa.pages import is_a_note
from ..display.measure import REGULAR, SEMIBOLD
from ..display.presenters import PRESENTERS
from ..display.summary import Summary
from ..methods.ioa.result import StudyResult
from ..pipeline.as_filed import as_filed
from ..pipeline.worksheet import Worksheet
from ..record.base import Record
from ..statement import digits
from ..version import VERSION
from . import record_rows
from .blank import blank_tables
from .filed_words import NOTICE_WORDS

FAMILY = "Worksheet Sans"
FONTS = {"regular.ttf": (400, REGULAR), "semibold.ttf": (600, SEMIBOLD)}
DENSITIES = {"roomy": 13, "": 27, "dense": math.inf}
"""The settings of page 1, each with about the most lines of varying content that it has room for."""
PLOT_LINES = 12


def asset(name: str) -> bytes:
    """One of the product's own fonts, stylesheets or scripts."""
    if name in FONTS:
        return FONTS[name][1].read_bytes()
    return (files("worksheet_templates") / "assets" / name).read_bytes()


def stylesheet(name: str, font_url: Callable[[str], str]) -> str:
    # No ligatures: a viewer that rewrites a page loses their letters, and with them verify's search of the text.
    family = f'font-family: "{FAMILY}"; font-feature-settings: "liga" 0'
    faces = (
        f'@font-face {{ {family}; font-weight: {weight}; src: url("{font_url(font)}") }}\n'
        for font, (weight, _) in FONTS.items()
    )
    # Widths are classes because the web page's security policy allows no style attribute.
    widths = (f".w{percent} {{ width: {percent}% }}\n" for percent in range(1, 100))
    return "".join((*faces, *widths)) + asset(name).decode()


@cache
def embedded_stylesheet(name: str) -> str:
    """For a page that has to stand alone."""
    return stylesheet(name, lambda font: f"data:font/ttf;base64,{base64.b64encode(asset(font)).decode()}")


def standing_alone() -> dict[str, str]:
    """The `page` of a document that is no PDF, and so is not sealed."""
    return {"style": embedded_stylesheet("report.css") + asset("unsealed.css").decode()}


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Kept as Python keeps its own bytecode: beside the source, where that folder can be written."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


@cache
def environment() -> jinja2.Environment:
    jinja = jinja2.Environment(
        loader=jinja2.PackageLoader("worksheet_templates", ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(str(files("worksheet_templates") / "__pycache__")),
    )
    jinja.filters.update(
        ten=digits.ten,
        fraction=digits.fraction,
        both=digits.both,
        plain=rounding.plain,
        probability=rounding.probability,
        counted=text.counted,
        listed=text.listed,
        shorten=text.shorten,
        thousands="{:,}".format,
        left_edge=left_edge,
        json=json.dumps,
        pt="{:.2f}".format,
    )
    jinja.globals.update(version=VERSION, in_a_browser=IN_A_BROWSER)
    jinja.globals.update(
        record_rows=record_rows.record_rows,
        design_rows=record_rows.design_rows,
        behavior_rows=record_rows.behavior_rows,
        further_rows=record_rows.further_rows,
        exclusion_rows=record_rows.exclusion_rows,
    )
    return jinja


def fill(template: str, **values: Any) -> str:
    return environment().get_template(template).render(values)


def _lines_of_a_note(record: Record, result: StudyResult) -> float:
    """A mean of ratios has a row of percentages, which also makes the columns wider."""
    scores = sum(each.unit_count / (3 if each.index.form == "mean" else 5) for each in result.series)
    prose = sum(len(text) for _, text in record_rows.further_rows(record)) / 100
    return scores + prose + PLOT_LINES * (len(result.series) - 1) + 3


def _lines_of_a_summary(record: Record, summary: Summary) -> float:
    sentences = len(summary.explanation) / 70 + len(summary.shortfall + summary.gaps) / 90
    own_words = len(record.heading) / 22 + len((record.decision_consequence or "")[:420]) / 100
    findings = max(len(summary.tables[0]) - 1, len("".join(summary.findings)) / 42)
    return sentences + own_words + findings + PLOT_LINES * summary.has_plot


def densities(worksheet: Worksheet, summary: Summary) -> tuple[str, ...]:
    """The settings of page 1 to try, from the roomiest that is likely to fit."""
    record, result = worksheet.record, worksheet.result
    assert record is not None
    if isinstance(result, StudyResult) and (result.staff or result.has_a_key):
        return ("",)  # a long roster goes on to the next page, and the sign-off follows it
    if isinstance(result, StudyResult) and is_a_note(result):
        lines = _lines_of_a_note(record, result)
    else:
        lines = _lines_of_a_summary(record, summary)
    return tuple(density for density, most in DENSITIES.items() if lines + 4 * len(worksheet.warnings) <= most)


def report_html(worksheet: Worksheet, **page: Any) -> str:
    """`page` may give `made`, `density`, `attached` (names and digests), and `style` or `style_url`."""
    worksheet = as_filed(worksheet)
    assert worksheet.method and worksheet.observations
    summary, show = worksheet.summary(), worksheet.digits()
    parts = PRESENTERS[worksheet.method].page_parts(worksheet.record, worksheet.observations, worksheet.result, show)
    return fill(
        f"report/{worksheet.method}.html",
        **parts,
        worksheet=worksheet,
        record=worksheet.record,
        result=worksheet.result,
        observations=worksheet.observations,
        summary=summary,
        show=show,
        density=densities(worksheet, summary)[0],
        page=page,
    )


def notice_html(worksheet: Worksheet, **page: Any) -> str:
    return fill("report/notice.html", worksheet=worksheet, record=worksheet.record, filed_words=NOTICE_WORDS, page=page)


def blank_html(worksheet: Worksheet, units: int, **page: Any) -> str:
    record = worksheet.record
    assert record is not None
    return fill("report/blank.html", worksheet=worksheet, record=record, sheets=blank_tables(record, units), page=page)
