"""What the commands print."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence

from ..common.rounding import probability
from ..common.stops import Stop
from ..common.text import counted, listed, quoted, shorten
from ..display.digits import Digits, both
from ..methods.categorical.findings import Categorical
from ..methods.fleiss.record import FleissResult
from ..methods.ioa.result import INDEX_NAMES, IoaResult
from ..pipeline.from_record import Worksheet
from ..pipeline.from_table import CAUTIONS, TWO_RATERS, CalcResult
from ..reading.table import Reading
from ..render.findings import summarize


def paragraph(text: str, first: str = "", rest: str | None = None) -> str:
    width = max(50, min(100, shutil.get_terminal_size((100, 0)).columns))
    indent = " " * len(first) if rest is None else rest
    return textwrap.fill(
        text, width, initial_indent=first, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def _columns(rows: Sequence[Sequence[str]], *, figures: bool = True) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            c.rjust(w) if figures and at else c.ljust(w) for at, (c, w) in enumerate(zip(row, widths, strict=True))
        )
        yield "  " + "  ".join(cells).rstrip()


def stops(found: Sequence[Stop]) -> Iterator[str]:
    yield "Stopped. No figure is given until the following is put right."
    previous = None
    for stop in found:
        yield f"\n{stop.where}  [{stop.code}]"
        yield paragraph(stop.full_message, "  ")
        yield paragraph("As above." if stop.fix == previous and len(stop.fix) > 90 else stop.fix, "  Fix: ")
        previous = stop.fix


def _reading(reading: Reading) -> str:
    sheet = f", sheet {quoted(reading.sheet)}" if reading.sheet else f", separated by {reading.separator}s"
    parts = [
        f"{reading.file}{sheet}: cells {reading.range}",
        f"header in {reading.header}" if reading.header else "no header",
        f"ids in {reading.ids}" if reading.ids else "units numbered from 1",
    ]
    spellings = [f"{quoted(each.written)} as {each.read_as}" for each in reading.spellings]
    lists = {"skipped": reading.skipped, "ignored": reading.ignored, "checked the totals in": reading.totals_checked}
    parts += [f"{verb} {listed(items)}" for verb, items in {**lists, "read": spellings}.items() if items]
    return paragraph("; ".join(parts) + ".", "Read ")


def _categories(result: Categorical, show: Digits) -> Iterator[str]:
    rows = [["Category", "Total", "Share"]]
    rows += [[shorten(each.label, 36), f"{each.total:,}", show.percent(each.proportion)] for each in result.categories]
    if isinstance(result, FleissResult):
        added = [["Kappa"], *([show.coefficient(each.kappa)] for each in result.categories)]
        if result.null_test:
            tests = (
                ["undefined"] * 2 if t.p is None else [f"{t.z:.3f}", probability(t.p)]
                for t in result.null_test.categories
            )
            added = [[*cells, *test] for cells, test in zip(added, [["z", "p"], *tests], strict=True)]
        rows = [[*row, *more] for row, more in zip(rows, added, strict=True)]
    yield from _columns(rows)


def _sessions(result: IoaResult, show: Digits) -> Iterator[str]:
    yield from _columns(
        [["Index", "Agreement"], *([INDEX_NAMES[i], show.percent(v)] for i, v in result.shown_indices.items())]
    )
    if result.phases:
        yield ""
        rows = [
            [
                shorten(p.name, 30),
                show.percent(p.mean),
                show.span(p.lowest, p.highest),
                "not known" if p.coverage is None else show.percent(p.coverage),
            ]
            for p in result.phases
        ]
        yield from _columns([["Phase", "Mean", "Range", "Coverage"], *rows])


def _further(result: Categorical | IoaResult) -> Iterator[str]:
    if isinstance(result, FleissResult) and (test := result.null_test):
        p = f"= {probability(test.p)}".replace("= <", "<")
        yield f"Test against chance: standard error {test.standard_error:.6f}, z = {test.z:.3f}, p {p}"
    if label := getattr(result, "label", None):
        yield f"Landis and Koch label: {label}"
    if isinstance(result, CalcResult) and result.ratings_per_unit == 2:
        if result.cohen_kappa is not None:
            yield f"Cohen's kappa: {both(result.cohen_kappa)}"
        yield paragraph(TWO_RATERS)


def worksheet_lines(worksheet: Worksheet) -> Iterator[str]:
    result = worksheet.result
    if not isinstance(result, Categorical | IoaResult):
        yield from stops(worksheet.stops)
        return
    summary, show = summarize(worksheet), Digits(worksheet)
    if worksheet.record:
        yield worksheet.record.title
    yield f"{summary.method}: {summary.size}" + (f". Report id {worksheet.report_id}" if worksheet.report_id else "")
    yield ""
    yield from _columns([[each.name, each.text, f"({each.detail})"] for each in summary.figures], figures=False)
    yield ""
    yield from _sessions(result, show) if isinstance(result, IoaResult) else _categories(result, show)
    yield ""
    yield from _further(result)
    if summary.outcome:
        yield paragraph(f"{summary.outcome}. {summary.comparison}")
    yield from (paragraph(text, "- ") for text in (summary.explanation, *summary.findings) if text)
    yield from (paragraph(f"{each.message} {each.fix}", "Warning: ", "  ") for each in worksheet.warnings)
    yield ""
    if worksheet.table and worksheet.table.excluded:
        yield f"Left out {counted(len(worksheet.table.excluded), 'unit')}, as the record's exclusions say."
    yield from map(_reading, worksheet.readings)
    if isinstance(result, CalcResult):
        if worksheet.table and worksheet.table.observers:
            yield paragraph(f"{listed(worksheet.table.observers)}.", "Observers: ", "  ")
        yield "\nCautions"
        yield from (paragraph(caution, "- ") for caution in CAUTIONS)
