"""The `calc` command. Each option stands for a key of a record, as options.py lists."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

from ..agreement.ioa import Recording
from ..common.sources import Source, from_path, from_stream
from ..common.stops import Stopped
from ..common.text import listed
from ..pipeline.figure_only import calculate_ioa
from ..pipeline.from_table import TABLE_LAYOUTS, calculate_table
from ..pipeline.worksheet import Worksheet
from ..record.parts import Encoding, Separator
from .ending import json_option, show
from .options import Options, as_settings

SEPARATOR_MARKS = {",": "comma", ";": "semicolon", "\t": "tab", "\\t": "tab", "|": "bar", " ": "space"}
IOA_LAYOUTS = ("ratings", "observer_rows", "long")


def _separator(_context: click.Context, _option: click.Parameter, typed: str | None) -> str | None:
    name = typed and SEPARATOR_MARKS.get(typed, typed.lower())
    if name not in (None, *get_args(Separator)):
        raise click.BadParameter(f"use {listed(get_args(Separator), word='or')}, or the character itself.")
    return name


def _choice(name: str, choices: Any, words: str, default: str | None = None) -> Callable[[Any], Any]:
    return click.option(name, type=click.Choice(choices, case_sensitive=False), default=default, help=words)


def _several(name: str, words: str) -> Callable[[Any], Any]:
    return click.option(name, multiple=True, help=words)


def _flag(name: str, words: str) -> Callable[[Any], Any]:
    return click.option(name, is_flag=True, default=None, help=words)


@click.command()
@click.argument("table")
@_choice("--method", ("fleiss", "ioa"), "Fleiss' kappa, which is the default, or percentage agreement.", "fleiss")
@_choice(
    "--layout",
    dict.fromkeys([*TABLE_LAYOUTS, *IOA_LAYOUTS]),
    "counts: a column per category. ratings: a column per observer. For ioa also observer_rows: a row per "
    "observer, and long: a row per rating.",
)
@_several("--unit-column", "The heading of the column of ids.")
@click.option("--header/--no-header", default=None, help="Whether the first row is a header.")
@_several("--observer", "The heading of an observer. Only those given are read.")
@_several("--label", "A category, or a trial's code. With any given, every other value stops.")
@_several("--not-rated", 'A mark that means "did not rate".')
@_several("--ignore-column", "The heading of a column to leave out.")
@_several("--ignore-row", "A row that was doubted, and is no unit.")
@_several("--real-unit", "A row that was doubted, and counts.")
@_several("--real-observer", "A column that was doubted, and is an observer.")
@click.option("--separator", callback=_separator, help="What divides a text file: comma, semicolon, tab, bar or space.")
@_choice("--encoding", get_args(Encoding), "How a text file was saved, if its accents come out wrong.")
@click.option("--sheet", help='The sheet to read, where a workbook has several. For ioa it may be "Session {session}".')
@_choice("--recording", get_args(Recording), "For ioa: what a cell holds.")
@click.option("--primary-observer", help="For ioa: the observer with whom each of the others is compared.")
@click.option("--answer-key", help="For ioa: the observer whose record is taken as correct.")
@_several("--session-column", "For ioa: the heading of the sessions.")
@click.option("--phase-column", help="For ioa: the heading of the phases.")
@click.option("--participant-column", help="For ioa: the heading of the participants.")
@click.option("--behavior-column", help="For ioa: the heading of the behaviors.")
@_several("--behavior", "For ioa: a behavior's name, where there are several.")
@click.option("--observer-column", help="For ioa: the heading of the observers' names.")
@click.option("--rating-column", help="For ioa with --layout long: the heading of the values.")
@_several("--occurred", "For ioa: a mark that means that the behavior occurred.")
@_several("--did-not-occur", "For ioa: a mark that means that it did not.")
@_flag("--empty-means-none", "For ioa: an empty cell means that the behavior did not occur.")
@_several("--saw-nothing", "For ioa: an empty record that was doubted, and counts.")
@_several("--did-not-watch", "For ioa: an empty record that was doubted, and was never made.")
@_flag("--fill-down", "For ioa: a session or a phase is written only on its first row.")
@_flag("--session-titles", "For ioa: a line of text names the session of the rows below it.")
@_choice("--time-cells", ("m:ss", "h:mm:ss"), "For ioa: how the times in a workbook were typed.")
@_choice("--plain-numbers", ("seconds", "minutes"), "For ioa: what a duration such as 2 means.")
@json_option
def calc(table: str, as_json: bool, **options: Any) -> None:
    """Calculate Fleiss' kappa, or percentage agreement, from a table alone. A TABLE of - is standard input.

    An option that takes a heading, a label or a row may be repeated.
    """
    method = options["method"]
    if method == "ioa":
        options["layout"] = options["layout"] or "ratings"
    layouts = IOA_LAYOUTS if method == "ioa" else TABLE_LAYOUTS
    if options["layout"] not in layouts:
        raise click.UsageError(f"Give --layout as {listed(layouts, word='or')}.")
    settings = as_settings({f"--{name.replace('_', '-')}": value for name, value in options.items()})
    try:
        source = from_stream(sys.stdin.buffer, "standard input") if table == "-" else from_path(Path(table), table)
        worksheet = (calculate_ioa if method == "ioa" else calculate_table)(source, settings)
    except Stopped as stopped:
        worksheet = Worksheet(Source(table, b""), [stopped.stop], method=method)
    show(worksheet, as_json, vocabulary=Options(settings))
