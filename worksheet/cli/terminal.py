"""What the commands print."""

from collections.abc import Iterator, Sequence

from ..common.text import counted, listed, quoted
from ..common.wording import RECORD_KEYS, Vocabulary
from ..display.ioa.findings import CAUTIONS as IOA_CAUTIONS
from ..display.ioa.findings import every_index
from ..display.summary import Figure
from ..methods.ioa.result import StudyResult
from ..pipeline.as_filed import printed_names
from ..pipeline.from_table import CAUTIONS, TWO_RATERS, CalcResult
from ..pipeline.worksheet import Worksheet
from ..reading.account import Reading
from ..statement.digits import both
from .stops import paragraph, stop_lines

MOST_NAMES = 40
MOST_READINGS = 12


def _columns(rows: Sequence[Sequence[str]], *, figures: bool = True) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for at, (text, width) in enumerate(zip(row, widths, strict=True)):
            cells.append(text.rjust(width) if figures and at else text.ljust(width))
        yield "  " + "  ".join(cells).rstrip()


def _figures(figures: Sequence[Figure]) -> Iterator[str]:
    if len(figures) > 1:
        yield from _columns([[each.name, each.text, f"({each.detail})"] for each in figures], figures=False)
    else:
        yield f"  {figures[0].name}  {figures[0].text}"
        if figures[0].detail:
            yield paragraph(figures[0].detail, "  ")


def _reading(reading: Reading) -> str:
    sheet = f", sheet {quoted(reading.sheet)}" if reading.sheet else ""
    separator = f", separated by {reading.separator}s" if reading.separator else ""
    taken_for = f", as {reading.meaning}" if reading.taken_for else ""
    parts = [f"{reading.file}{sheet}{separator}{taken_for}: {reading.extent}"]
    spellings = [f"{quoted(each.written)} as {each.read_as}" for each in reading.spellings]
    lists = {
        "corrected": list(map(str, reading.corrected)),
        "skipped": reading.skipped,
        "ignored": reading.ignored,
        "left out, as no units,": reading.not_units,
        "left out, as nobody scored them,": reading.unscored,
        "read the value in each of the merged cells": reading.merged,
        "checked the totals in": reading.totals_checked,
        "read": spellings,
    }
    parts += [f"{verb} {listed(items)}" for verb, items in lists.items() if items]
    return paragraph("; ".join(parts) + ".", "Read ")


def worksheet_lines(worksheet: Worksheet, vocabulary: Vocabulary = RECORD_KEYS) -> Iterator[str]:
    result, observations = worksheet.result, worksheet.observations
    if result is None or observations is None:
        yield from stop_lines(worksheet, vocabulary)
        return
    summary = worksheet.summary()
    if worksheet.record:
        yield worksheet.record.heading
    yield f"{summary.method}: {summary.size}" + (f". Report id {worksheet.report_id}" if worksheet.report_id else "")
    if summary.observers:
        yield paragraph(f"{summary.observers}.", "Observers: ", "  ")
    yield paragraph(" ".join([worksheet.what_was_read or "", *worksheet.adjustments]), "Read as: ", "  ")
    yield ""
    if isinstance(result, StudyResult) and not (worksheet.record or result.has_a_key or result.staff):
        yield from _columns(every_index(result, worksheet.digits()))  # no index was declared, so none leads
    else:
        yield from _figures(summary.figures)
        for table in summary.tables:
            yield ""
            yield from _columns(table)
    yield ""
    yield from (paragraph(note, "", "  ") for note in summary.notes)
    if isinstance(result, CalcResult):
        if result.cohen_kappa is not None:
            yield f"Cohen's kappa: {both(result.cohen_kappa)}"
        if result.ratings_per_unit == 2:
            yield paragraph(TWO_RATERS)
    yield from (paragraph(f"{each.outcome}. {each.detail}") for each in summary.verdicts)
    yield from (paragraph(text, "- ") for text in (summary.sample, summary.explanation, *summary.findings) if text)
    yield from (paragraph(f"{each.message} {each.fix}", "Warning: ", "  ") for each in worksheet.warnings)
    yield ""
    if observations.excluded:
        yield f"Left out {counted(len(observations.excluded), summary.noun)}, as the record's exclusions say."
    yield from map(_reading, worksheet.readings[:MOST_READINGS])
    if more := len(worksheet.readings[MOST_READINGS:]):
        yield f"Read {counted(more, 'more file or sheet', 'more files or sheets')}, which --json lists."
    if worksheet.not_read:
        yield paragraph(f"Not read: {listed(worksheet.not_read, MOST_NAMES)}.", "", "  ")
    if worksheet.record:
        names = listed([quoted(name) for name in printed_names(worksheet)], MOST_NAMES)
        if names:
            yield paragraph(f"The report prints these names from your files, so none should name a client: {names}.")
    else:
        yield "\nCautions"
        for caution in IOA_CAUTIONS if isinstance(result, StudyResult) else CAUTIONS:
            yield paragraph(caution, "- ")
