"""The command line. Each command imports what only it needs, so that `check` and `calc` start quickly."""

import contextlib
import io
import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, get_args

import click

from .. import api
from ..agreement.ioa import Recording
from ..common.sources import Source, from_path, from_stream
from ..common.stops import Stopped, Trouble
from ..common.text import file_name, listed
from ..methods import METHODS
from ..methods.choosing import choose_method
from ..pipeline.from_record import Worksheet, check_record, record_at
from ..pipeline.from_table import quick_calculation
from ..reading.detect.unlabelled import Options
from ..record.parts import LAYOUTS, Separator
from ..version import VERSION
from ..workspace import storage
from . import terminal

if TYPE_CHECKING:
    from ..workspace.filing import Filing

PATH = click.Path(path_type=Path, readable=False)
SEPARATOR_MARKS = {",": "comma", ";": "semicolon", "\t": "tab", "\\t": "tab", "|": "bar", " ": "space"}
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document and nothing else.")


def _finish(document: dict[str, Any] | None, lines: Iterable[str], failed: bool) -> NoReturn:
    if document is None:
        click.echo("\n".join(lines))
    else:
        click.echo(json.dumps(document, indent=1))
    sys.exit(int(failed))


def _show(worksheet: Worksheet, as_json: bool, filing: "Filing | None" = None) -> NoReturn:
    if as_json:
        document = worksheet.output().model_dump(mode="json")
        _finish(document | {"output": filing.describe()} if filing else document, (), worksheet.stopped)
    _finish(None, [*terminal.worksheet_lines(worksheet), *(["", *filing.lines()] if filing else [])], worksheet.stopped)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION, prog_name="aba-worksheet")
def commands() -> None:
    """Interobserver agreement worksheets that show every step. Nothing leaves this computer.

    To work in your browser, with no record to type, run: worksheet serve
    """


@commands.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--method", type=click.Choice(list(METHODS), case_sensitive=False), help="Asked for if left out.")
@click.option("--layout", type=click.Choice(list(LAYOUTS), case_sensitive=False), help="The table's; default: ratings.")
@click.option("--label", "labels", multiple=True, help="A category or a trial code. Repeat for each.")
@click.option("--observer", "observers", multiple=True, help="An observer's name. Repeat for each.")
@click.option("--recording", type=click.Choice(get_args(Recording)), help="For ioa: what a cell holds.")
@click.option("--sample", is_flag=True, help="Copy a finished, fictional example.")
def new(
    folder: Path,
    method: str | None,
    layout: str | None,
    labels: tuple[str, ...],
    observers: tuple[str, ...],
    recording: str | None,
    sample: bool,
) -> None:
    """Start a record and an empty table in DIR."""
    from ..workspace.starter import sample_files, starter_files

    if method is None and not sample and sys.stdin.isatty():
        method = choose_method(lambda _, question: click.confirm(question, default=None))
        click.echo(f"The method that fits is {METHODS[method].NAME}.")
        if method == "ioa":
            recording = recording or click.prompt("What does a cell hold?", type=click.Choice(get_args(Recording)))
        if not labels and recording in (None, "trial"):
            typed = click.prompt("The labels, with commas between them (or Enter for later)", "", show_default=False)
            labels = tuple(filter(None, map(str.strip, typed.split(","))))
    method = method or "fleiss"
    files = (
        sample_files(method, layout)
        if sample
        else starter_files(method, layout or "ratings", labels, observers, recording)
    )
    click.echo(f"Wrote {listed(list(map(file_name, storage.write_new(folder, files))))}.")
    record = file_name(folder / "record.yaml")
    steps = "Next" if sample else "Replace each TODO in the record, enter the data, then run"
    click.echo(f"{steps}: worksheet report {json.dumps(record) if ' ' in record else record}")


@commands.command()
@click.argument("record", type=PATH)
@json_option
def check(record: Path, as_json: bool) -> None:
    """Check a record and print its result. Writes nothing."""
    _show(api.check(record), as_json)


@commands.command()
@click.argument("record", type=PATH)
@click.option("-o", "--output", type=PATH, metavar="FILE", help="A .pdf or .html file; default: beside the record.")
@click.option("--stop-notice", is_flag=True, help="If it stops, write a page to file that gives the reasons.")
@json_option
def report(record: Path, output: Path | None, stop_notice: bool, as_json: bool) -> None:
    """Check a record and write its worksheet."""
    filing = api.report(record, output, stop_notice=stop_notice)
    _show(filing.worksheet, as_json, filing)


@commands.command()
@click.argument("record", type=PATH)
@click.option("-o", "--output", type=PATH, metavar="FILE", help="A .pdf or .html to print, or an .xlsx to type into.")
@click.option("--units", type=click.IntRange(1, 1000), default=20, show_default=True, help="Rows to print.")
def blank(record: Path, output: Path | None, units: int) -> None:
    """Make an empty data sheet, before any data exist."""
    from ..workspace.filing import file_blank, require_suffix
    from ..workspace.starter import empty_workbook

    path = output or record.parent / f"{record.stem}.blank.pdf"
    require_suffix(path, ".pdf", ".html", ".xlsx")
    worksheet = check_record(record_at(record))
    lines: list[str] = []
    if worksheet.record and not worksheet.stops:
        if path.suffix.lower() == ".xlsx":
            storage.write_new(path.parent, {path.name: empty_workbook(worksheet.record)})
            lines = [f"Wrote {file_name(path)}"]
        else:
            lines = file_blank(worksheet, path, units).lines()
    _finish(None, terminal.stops(worksheet.stops) if worksheet.stops else lines, bool(worksheet.stops))


def _separator(_context: click.Context, _option: click.Parameter, typed: str | None) -> str | None:
    name = typed and SEPARATOR_MARKS.get(typed, typed.lower())
    if name not in (None, *get_args(Separator)):
        raise click.BadParameter(f"use {listed(get_args(Separator), word='or')}, or the character itself.")
    return name


@commands.command()
@click.argument("table")
@click.option("--layout", required=True, type=click.Choice(["counts", "ratings"], case_sensitive=False),
              help="counts: a column per category. ratings: a column per observer.")  # fmt: skip
@click.option("--unit-column", help="The heading, letter or number of the column of ids.")
@click.option("--header/--no-header", default=None, help="Whether the first row is a header.")
@click.option("--separator", callback=_separator, help="comma, semicolon, tab, bar or space.")
@click.option("--ignore-column", "ignore_columns", multiple=True, help="The heading of a column to leave out.")
@click.option("--sheet", help="The sheet, where a workbook has several.")
@json_option
def calc(table: str, as_json: bool, **options: Any) -> None:
    """Calculate Fleiss' kappa from a table alone. A TABLE of - is standard input."""
    try:
        source = from_stream(sys.stdin.buffer, "standard input") if table == "-" else from_path(Path(table), table)
        worksheet = quick_calculation(source, Options(**options))
    except Stopped as stopped:
        worksheet = Worksheet(Source(table, b""), [stopped.stop], method="fleiss")
    _show(worksheet, as_json)


@commands.command()
@click.argument("reports", metavar="REPORT.pdf...", nargs=-1, required=True, type=PATH)
@click.option("--record", type=PATH, help="Also compare with this original record and its files.")
@click.option("--extract", type=PATH, metavar="DIR", help="Write the attachments into this folder.")
@json_option
def verify(reports: tuple[Path, ...], record: Path | None, extract: Path | None, as_json: bool) -> None:
    """Recalculate filed reports, or a folder of them, and say what matches."""
    from ..workspace.filed_reports import verify_files

    checked = verify_files(reports, api.check(record) if record else None, extract)
    _finish(checked.describe() if as_json else None, checked.lines(), not checked.verified)


@commands.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--output", "out", required=True, metavar="OUT", type=click.Path(file_okay=False, path_type=Path))
@click.option("--jobs", "workers", type=click.IntRange(1, 64), default=min(os.cpu_count() or 1, 8), help="Workers.")
@json_option
def batch(folder: Path, out: Path, workers: int, as_json: bool) -> None:
    """Make a report for every record under DIR, with an index."""
    from ..workspace.batch import find_jobs, run_batch

    jobs = find_jobs(folder, out)
    if not jobs:
        raise Trouble(f"There is no record (.yaml or .yml) under {file_name(folder)}.")
    bar = click.progressbar(
        length=len(jobs), label="Reports", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    )
    with bar:
        done = run_batch(jobs, out, workers, lambda: bar.update(1))
    _finish(done.describe() if as_json else None, done.lines(out), done.failed)


@commands.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 takes any free port.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(port: int, no_browser: bool) -> None:
    """Do the whole job on a web page, on this computer."""
    from ..web.server import open_server

    server, address = open_server(port)
    click.echo(f"The worksheet page is at {address}\nOnly this computer can reach it. Press Ctrl-C to stop.")
    if not no_browser:
        click.launch(address)
    with contextlib.suppress(KeyboardInterrupt):
        server.run()


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a label may be beyond a Windows console's code page
    try:
        commands(prog_name="worksheet")
    except Stopped as stopped:
        _finish(None, terminal.stops([stopped.stop]), True)
    except (Trouble, OSError) as trouble:
        if "--json" in sys.argv:
            click.echo(json.dumps({"status": "error", "message": str(trouble)}))
        click.echo(trouble, err=True)
        sys.exit(2)
