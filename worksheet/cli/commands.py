"""The command line. Each command imports what only it needs, so that it starts quickly."""

import io
import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, get_args

import click

from ..agreement.recordings import RECORDINGS
from ..common.sources import InFolder, Source
from ..common.stops import Stopped, Trouble, own_fault
from ..common.text import file_name, listed
from ..methods import METHODS
from ..methods.choosing import choose_method
from ..pipeline.worksheet import Worksheet
from ..record.layouts import LAYOUTS
from ..record.parts import Encoding
from ..version import VERSION
from ..workspace import storage
from ..workspace.samples import JOB_SAMPLES, sample_files, sample_for
from .calc import calc
from .ending import finish, json_option, show
from .options import for_the_shell
from .progress import progress, showing_the_time
from .stops import paragraph, stop_lines

if TYPE_CHECKING:
    from ..reading.new_record import Wishes

PATH = click.Path(path_type=Path, readable=False)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION, prog_name="aba-worksheet")
def commands() -> None:
    """Interobserver agreement worksheets that show every step. Nothing leaves this computer.

    To work in your browser, with no record to type, run: worksheet serve
    """


def _ask_what_is_wanted(wishes: "Wishes") -> None:
    wishes.method = choose_method(lambda _, question: click.confirm(question, default=None))
    model = METHODS[wishes.method].record
    click.echo(f"The method that fits is {model.NAME}.")
    if "recording" in model.model_fields and not wishes.recording:
        wishes.recording = click.prompt("What does a cell hold?", type=click.Choice(list(RECORDINGS)))
    if not wishes.labels and (wishes.has_codes or not wishes.recording):
        typed = click.prompt("The labels, with commas between them (or Enter for later)", "", show_default=False)
        wishes.labels = tuple(filter(None, map(str.strip, typed.split(","))))


@commands.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.argument("more_files", metavar="", nargs=-1, type=PATH)
@click.option("--from", "own_files", metavar="FILE...", multiple=True, type=PATH,
              help="Start from your own files or folder. An earlier PDF among them fills in the rest.")  # fmt: skip
@click.option(
    "--method",
    type=click.Choice(list(METHODS), case_sensitive=False),
    help="The method of agreement. If left out, it is proposed from your files, or asked for.",
)
@click.option(
    "--layout",
    type=click.Choice(list(LAYOUTS), case_sensitive=False),
    help="How the empty table is laid out (default: ratings), or how your own plain table is.",
)
@click.option("--label", "labels", multiple=True, help="A category or a trial code. Repeat for each.")
@click.option("--observer", "observers", multiple=True, help="An observer's name. Repeat for each.")
@click.option("--behavior", "behaviors", multiple=True, help="For ioa: a behavior's name. Repeat for each of several.")
@click.option("--recording", type=click.Choice(list(RECORDINGS)), help="For ioa: what a cell holds.")
@click.option("--encoding", type=click.Choice(get_args(Encoding), case_sensitive=False),
              help="With --from: how your text files were saved, if their accents come out wrong.")  # fmt: skip
@click.option("--based-on", "shared_paths", metavar="FILE", multiple=True, type=PATH,
              help="A file of text that several records share. The new record has only what is left.")  # fmt: skip
@click.option("--sample", is_flag=True, help="Copy a finished, fictional example of the method and the layout.")
@click.option(
    "--sample-of", "job", type=click.Choice(list(JOB_SAMPLES)), help="Copy a finished, fictional example of a job."
)
def new(folder: Path, more_files: tuple[Path, ...], sample: bool, job: str | None, **options: Any) -> None:
    """Start a record in DIR, with an empty table or from your own."""
    from ..reading.new_record import Wishes
    from ..workspace.shared_text import read_shared
    from ..workspace.starter import record_from_files, starter_files

    own_files, shared_paths = options.pop("own_files"), options.pop("shared_paths")
    if (more_files and not own_files) or ((own_files or shared_paths) and (sample or job)):
        raise click.UsageError("Give one DIR, and after it either a sample or --from with your files.")
    reports = [path for path in (*own_files, *more_files) if path.suffix.lower() == ".pdf"]
    own_files = [path for path in (*own_files, *more_files) if path not in reports]
    if reports and (len(reports) > 1 or not own_files):
        raise click.UsageError("After --from, give the new data and at most one earlier report.")
    shared = read_shared(shared_paths, folder, *reports)
    data = {key: options.pop(key) for key in ("layout", "observers", "encoding")}
    said = {key: list(value) if key == "observers" else value for key, value in data.items() if value}
    wishes = shared.completing(Wishes(**options, data=said))
    if sample or job:
        name = JOB_SAMPLES[job] if job else sample_for(wishes.method or "fleiss", wishes.data.get("layout"))
        files, steps = sample_files(name), "Next"
    elif own_files:
        record, proposed = record_from_files(own_files, folder, wishes, shared)
        files, steps = {"record.yaml": record}, "Check all that in the record, replace each TODO, then run"
        click.echo("\n".join(paragraph(line, "", "  ") for line in proposed))
    else:
        if wishes.has_sessions is None and sys.stdin.isatty():
            _ask_what_is_wanted(wishes)
        files, steps = starter_files(wishes, shared), "Replace each TODO in the record, enter the data, then run"
    click.echo(f"Wrote {listed(list(map(file_name, storage.write_new(folder, files))))}.")
    if "record.yaml" in files:
        click.echo(f"{steps}: worksheet report {for_the_shell(file_name(folder / 'record.yaml'))}")
    else:
        here, out = (for_the_shell(file_name(path)) for path in (folder, folder / "reports"))
        click.echo(f"{steps}: worksheet batch {here} -o {out}")


@commands.command()
@click.argument("record", type=PATH)
@json_option
def check(record: Path, as_json: bool) -> None:
    """Check a record and print its result. Writes nothing."""
    from .. import api

    with showing_the_time():
        worksheet = api.check(record)
    show(worksheet, as_json)


def _report_each(record: Path, folder: Path | None, as_json: bool) -> NoReturn:
    from .. import api
    from ..workspace.each_participant import named_parts
    from ..workspace.filing import file_report

    if folder is None or folder.is_file() or folder.suffix.lower() in (".pdf", ".html", ".xlsx"):
        raise click.UsageError("With --each, give a folder for the reports, as in: -o clients")
    whole = api.check(record)
    try:
        parts = {} if whole.stopped else named_parts(whole)
    except Stopped as stopped:
        whole.stop(stopped.stop)
    if whole.stopped:
        show(whole, as_json)
    filings, lines = [], list[str]()
    with progress(len(parts), is_quiet=as_json) as on_done:
        for name, part in parts.items():
            filings.append(file_report(part, folder / name))
            if part.stopped:
                lines += stop_lines(part)
            lines += filings[-1].lines()
            on_done()
    document = whole.output().model_dump(mode="json") | {"outputs": [each.describe() for each in filings]}
    finish(document if as_json else None, lines, any(part.stopped for part in parts.values()))


@commands.command()
@click.argument("record", type=PATH)
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="FILE",
    help="A .pdf or .html report, or an .xlsx of its figures. Default: a PDF beside the record.",
)
@click.option("--stop-notice", is_flag=True, help="If it stops, write a page to file that gives the reasons.")
@click.option("--each", type=click.Choice(["participant"]),
              help="Write a report for each, with nothing of any other, into the folder that -o names.")  # fmt: skip
@json_option
def report(record: Path, output: Path | None, stop_notice: bool, each: str | None, as_json: bool) -> None:
    """Check a record and write its worksheet."""
    from .. import api

    if each:
        _report_each(record, output, as_json)
    with showing_the_time():
        filing = api.report(record, output, stop_notice=stop_notice)
    show(filing.worksheet, as_json, filing)


@commands.command()
@click.argument("record", type=PATH)
@click.option("-o", "--output", type=PATH, metavar="FILE", help="A .pdf or .html to print, or an .xlsx to type into.")
@click.option(
    "--units",
    type=click.IntRange(1, 1000),
    default=20,
    show_default=True,
    help="How many empty rows the printed sheet has.",
)
def blank(record: Path, output: Path | None, units: int) -> None:
    """Make an empty data sheet, before any data exist."""
    from .. import api
    from ..pipeline.from_record import check_record_alone, record_at
    from ..workspace.empty_workbook import empty_workbook
    from ..workspace.filing import file_blank, require_suffix

    record = api.record_in(record)
    path = output or record.parent / f"{record.stem}.blank.pdf"
    require_suffix(path, ".pdf", ".html", ".xlsx")
    worksheet = check_record_alone(record_at(record), InFolder(record.parent))
    lines: list[str] = []
    if worksheet.record and not worksheet.stops:
        if path.suffix.lower() == ".xlsx":
            storage.write_new(path.parent, {path.name: empty_workbook(worksheet.record)})
            lines = [f"Wrote {file_name(path)}"]
        else:
            lines = list(file_blank(worksheet, path, units).lines())
    finish(None, stop_lines(worksheet) if worksheet.stops else lines, bool(worksheet.stops))


commands.add_command(calc)


@commands.command()
@click.argument("reports", metavar="REPORT.pdf...", nargs=-1, required=True, type=PATH)
@click.option("--record", type=PATH, help="Also compare with this original record and its files.")
@click.option("--extract", type=PATH, metavar="DIR", help="Write the attachments into this folder.")
@click.option("--fresh-copy", type=PATH, metavar="NEW.pdf", help="Make the worksheet again from the attachments.")
@json_option
def verify(
    reports: tuple[Path, ...], record: Path | None, extract: Path | None, fresh_copy: Path | None, as_json: bool
) -> None:
    """Recalculate filed reports, or a folder of them, and say what matches."""
    from ..workspace.filed_reports import verify_files

    originals = None
    with showing_the_time():
        if record:
            from .. import api

            originals = api.check(record)
        verified = verify_files(reports, originals, extract, fresh_copy)
    finish(verified.describe() if as_json else None, verified.lines(), not verified.all_hold)


@commands.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--output", "out", required=True, metavar="OUT", type=click.Path(file_okay=False, path_type=Path),
              help="The folder for the reports and their index. It is made if it is not there.")  # fmt: skip
@click.option("--jobs", "workers", type=click.IntRange(1, 64), default=min(os.cpu_count() or 1, 8),
              help="How many reports to make at once. Default: one for each processor, up to 8.")  # fmt: skip
@json_option
def batch(folder: Path, out: Path, workers: int, as_json: bool) -> None:
    """Make a report for every record under DIR, with an index."""
    from ..workspace.batch import find_jobs, run_batch

    jobs, shared = find_jobs(folder, out)
    if not jobs:
        raise Trouble(f"There is no record (.yaml or .yml) under {file_name(folder)}.")
    with progress(len(jobs), is_quiet=as_json) as on_done:
        done = run_batch(jobs, shared, out, workers, on_done)
    if done.index_trouble:
        click.echo("\n".join(done.lines(out)), err=as_json)
        raise Trouble(done.index_trouble)
    finish(done.describe() if as_json else None, done.lines(out), done.failed)


@commands.command()
@click.option("--port", type=click.IntRange(0, 65535),
              help="The port to listen on; 0 takes any free one. Default: the first free one from 8765.")  # fmt: skip
@click.option("--no-browser", is_flag=True, help="Print the page's address, and do not open it.")
def serve(port: int | None, no_browser: bool) -> None:
    """Do the whole job on a web page, on this computer."""
    from ..web import server

    def announce(address: str, was_running: bool) -> None:
        how = "It was running already." if was_running else "To stop it, choose Quit on the page, or press Ctrl-C."
        click.echo(f"The worksheet page is at {address}\nOnly this computer can reach it. {how}")
        if not no_browser:
            click.launch(address)

    server.serve(port, announce)


@commands.command()
@click.argument("folder", metavar="[DIR]", type=PATH, required=False)
def launcher(folder: Path | None) -> None:
    """Put a launcher on the desktop, or in DIR, that opens the web page with no terminal."""
    from ..workspace.launcher import write_launcher

    click.echo(f"Wrote {file_name(write_launcher(folder))}\nDouble-click it to open the page.")


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a label may be beyond a Windows console's code page
    try:
        commands(prog_name="worksheet")
    except Stopped as stopped:
        finish(None, stop_lines(Worksheet(Source("", b""), [stopped.stop])), True)
    except Exception as error:
        is_explained = isinstance(error, Trouble | OSError)
        message = str(error) if is_explained else f"{own_fault(error)} Your files are unchanged. Please report this."
        if "--json" in sys.argv:
            click.echo(json.dumps({"status": "error", "message": message}))
        click.echo(message, err=True)
        sys.exit(2)
