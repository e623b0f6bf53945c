"""The `calc` command. Each option stands for a key of a record, as options.py lists."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, get_args

import click

from ..agreement.recordings import RECORDINGS
from ..common.sources import Source, from_path, from_stream
from ..common.stops import Stopped
from ..common.text import listed
from ..pipeline.from_table import calculate_tables
from ..pipeline.worksheet import Worksheet
from ..record.layouts import LAYOUTS
from ..record.parts import Encoding, Separator
from ..workspace.storage import tables_in
from .ending import json_option, show
from .options import Options, as_settings

SEPARATOR_MARKS = {",": "comma", ";": "semicolon", "\t": "tab", "\\t": "tab", "|": "bar", " ": "space"}
TABLE_LAYOUTS = {
    name: LAYOUTS[name].words for name in LAYOUTS if name in ("counts", "ratings", "observer_rows", "long")
}


def _separator(_context: click.Context, _option: click.Parameter, typed: str | None) -> str | None:
    name = typed and SEPARATOR_MARKS.get(typed, typed.lower())
    if name not in (None, *get_args(Separator)):
        raise click.BadParameter(f"use {listed(get_args(Separator), word='or')}, or the character itself.")
    return name


def _choice(name: str, choices: Any, words: str) -> Callable[[Any], Any]:
    return click.option(name, type=click.Choice(choices, case_sensitive=False), help=words)


def _several(name: str, words: str) -> Callable[[Any], Any]:
    return click.option(name, multiple=True, help=words)


def _flag(name: str, words: str) -> Callable[[Any], Any]:
    return click.option(name, is_flag=True, default=None, help=words)


def _sources(names: Sequence[str]) -> list[Source]:
    """Raises Stopped."""
    if list(names) == ["-"]:
        return [from_stream(sys.stdin.buffer, "standard input")]
    return [from_path(path, path.as_posix()) for path in tables_in(list(map(Path, names)))]


@click.command()
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
@_choice("--method", ("fleiss", "ioa"), "Fleiss' kappa, or percentage agreement, which --recording implies.")
@_choice("--recording", list(RECORDINGS), "For ioa, which needs it: what a cell holds.")
@click.option("--reading", metavar="CODE", help="The reading to take, as a question offers it.")
@_choice("--layout", TABLE_LAYOUTS, "For a plain table. " + "; ".join(map(": ".join, TABLE_LAYOUTS.items())) + ".")
@_several("--unit-column", "The heading of the column of ids.")
@click.option("--header/--no-header", default=None, help="Whether the first row is a header.")
@_several("--observer", "The heading of an observer. Only those given are read.")
@_several("--label", "A category, or a trial's code. With any given, every other value stops.")
@_several("--not-rated", 'A mark that means "did not rate".')
@click.option("--read-as", nargs=2, multiple=True, metavar="TEXT LABEL", help="Another spelling of a label.")
@_several("--ignore-file", "A file or a sheet that was doubted as a copy, and is left out.")
@_several("--ignore-column", "The heading of a column to leave out.")
@_several("--ignore-row", "A row that was doubted, and is no unit.")
@_several("--real-unit", "A row that was doubted, and counts.")
@_several("--real-observer", "A column that was doubted, and is an observer.")
@click.option("--separator", callback=_separator, help="What divides a text file: comma, semicolon, tab, bar or space.")
@_choice("--encoding", get_args(Encoding), "How a text file was saved, if its accents come out wrong.")
@click.option("--sheet", help='The sheet to read, where a workbook has several. For ioa it may be "Session {session}".')
@click.option("--primary-observer", help="For ioa: the observer with whom each of the others is compared.")
@click.option("--answer-key", help="For ioa: the observer whose record is taken as correct.")
@_several("--supervisor", "For a clinic's log: someone who checks the others.")
@click.option("--date-column", help="For a clinic's log: the heading of the dates.")
@_choice("--date-order", ("month_first", "day_first"), "For a clinic's log: how its dates are written.")
@_choice("--missing-ratings", ("stop", "use_available"), "Against a key or a supervisor: what a blank cell does.")
@_several("--session-column", "For ioa: the heading of the sessions.")
@click.option("--phase-column", help="For ioa: the heading of the phases.")
@click.option("--condition-column", help="For ioa: the heading of the conditions, within the phases.")
@click.option("--tolerance", help="For times and ratings: by how many seconds, or points, two may differ and agree.")
@_several("--not-applicable", "For trials: a mark that means that there was no opportunity.")
@_flag("--reliability-sample", "For kappa: the first observer rated everything, and the others a planned sample.")
@click.option("--participant-column", help="For ioa: the heading of the participants.")
@click.option("--behavior-column", help="For ioa: the heading of the behaviors.")
@_several("--behavior", "For ioa: a behavior's name, where there are several.")
@click.option("--observer-column", help="The heading of the observers' names.")
@click.option("--rating-column", help="With a row per rating: the heading of the ratings.")
@_several("--occurred", "For ioa: a mark that means that the behavior occurred.")
@_several("--did-not-occur", "For ioa: a mark that means that it did not.")
@_flag("--empty-means-none", "An empty cell means that the behavior did not occur, or that nobody chose it.")
@_several("--saw-nothing", "For ioa: an empty record that was doubted, and counts.")
@_several("--did-not-watch", "For ioa: an empty record that was doubted, and was never made.")
@_flag("--fill-down", "A session, a phase or an id is written only on its first row.")
@_flag("--session-titles", "For ioa: a line of text names the session of the rows below it.")
@_flag("--sessions-start-again", "For ioa: each phase has its own session 1.")
@_flag("--unscored-is-not-run", "What nobody scored was not run, and is left out.")
@_flag("--first-is-primary", "For ioa: the first observer of each session is its primary one.")
@_several("--ignore-behavior", "For ioa: a name that is no behavior of this check.")
@_several("--in-minutes", "For ioa: a column that was doubted, and is in minutes.")
@_choice("--time-cells", ("m:ss", "h:mm:ss"), "For ioa: how the times in a workbook were typed.")
@_choice("--plain-numbers", ("seconds", "minutes"), "For ioa: what a duration such as 2 means.")
@json_option
def calc(names: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Calculate Fleiss' kappa, or percentage agreement, from files or folders alone. A FILE of - is standard input.

    It says what it read, and asks where that is not plain. Most options are the answers to its questions.
    One that takes a heading, a label or a row may be repeated.
    """
    options["method"] = options["method"] or ("ioa" if options["recording"] else "fleiss")
    settings = as_settings({f"--{name.replace('_', '-')}": value for name, value in options.items()})
    try:
        worksheet = calculate_tables(_sources(names), settings)
    except Stopped as stopped:
        worksheet = Worksheet(Source(names[0], b""), [stopped.stop], method=options["method"])
    show(worksheet, as_json, vocabulary=Options(settings))
