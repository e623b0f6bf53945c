"""The `calc` command. Each option stands for a key of a record, as options.py lists."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, get_args

import click

from ..agreement.recordings import RECORDINGS
from ..common.sources import Source, from_path, from_stream
from ..common.stops import Stopped
from ..common.text import listed
from ..methods.fleiss.record import FleissRecord
from ..methods.ioa.record import IoaRecord
from ..pipeline.worksheet import Worksheet
from ..record.fields import shape_of
from ..record.layouts import LAYOUTS
from ..record.parts import Separator
from ..workspace.storage import tables_in
from .ending import json_option, show
from .options import FLAGS, IOA_OPTIONS, OPTIONS, Options, as_settings
from .progress import showing_the_time

SEPARATOR_MARKS = {",": "comma", ";": "semicolon", "\t": "tab", "\\t": "tab", "|": "bar", " ": "space"}
TABLE_LAYOUTS = {
    name: LAYOUTS[name].words for name in LAYOUTS if name in ("counts", "ratings", "observer_rows", "long")
}


def _separator(_context: click.Context, _option: click.Parameter, typed: str | None) -> str | None:
    name = typed and SEPARATOR_MARKS.get(typed, typed.lower())
    if name not in (None, *get_args(Separator)):
        raise click.BadParameter(f"use {listed(get_args(Separator), word='or')}, or the character itself.")
    return name


def _choice(choices: Iterable[str]) -> click.Choice[str]:
    return click.Choice(list(choices), case_sensitive=False)


def _option_for(key: str, name: str) -> click.Option:
    """Of the kind, and with the help, that the record's field has."""
    *path, last = key.split(".")
    model: Any = FleissRecord if key == "reliability_sample" else IoaRecord
    for step in path:
        model = shape_of(model, step).model
    shape, words = shape_of(model, last), model.model_fields[last].description.replace("Yes where", "Use it where")
    if key in IOA_OPTIONS:
        words += " [IOA]"
    if key in FLAGS:
        return click.Option([name], is_flag=True, default=None, help=words)
    kind = _choice(shape.offered) if shape.offered else None
    return click.Option([name], multiple=shape.kind == "list", type=kind, help=words)


_UNLIKE_THEIR_FIELDS = [
    click.Option(
        ["--method"], type=_choice(("fleiss", "ioa")), help="Fleiss' kappa, or IOA, which --recording implies."
    ),
    click.Option(["--recording"], type=_choice(RECORDINGS), help="What a cell holds. IOA needs it."),
    click.Option(["--reading"], metavar="CODE", help="The reading to take, as a question offers it."),
    click.Option(["--layout"], type=_choice(TABLE_LAYOUTS), help="; ".join(map(": ".join, TABLE_LAYOUTS.items()))),
    click.Option(["--header/--no-header"], default=None, help="Whether the first row is a header."),
    click.Option(["--label"], multiple=True, help="A category, or a trial's code. With any given, other values stop."),
    click.Option(["--read-as"], nargs=2, multiple=True, metavar="TEXT LABEL", help="Another spelling of a label."),
    click.Option(["--separator"], callback=_separator, help="Comma, semicolon, tab, bar or space."),
    click.Option(["--behavior"], multiple=True, help="A behavior's name, where there are several. [IOA]"),
]
_NAMED = {each.opts[0] for each in _UNLIKE_THEIR_FIELDS}
_OTHERS = [_option_for(key, name) for key, name in (OPTIONS | IOA_OPTIONS).items() if name not in _NAMED]


def _sources(names: Sequence[str]) -> list[Source]:
    """Raises Stopped."""
    if list(names) == ["-"]:
        return [from_stream(sys.stdin.buffer, "standard input")]
    return [from_path(path, path.as_posix()) for path in tables_in(list(map(Path, names)))]


@click.command(params=[*_UNLIKE_THEIR_FIELDS, *_OTHERS])
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
@json_option
def calc(names: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Calculate Fleiss' kappa, or percentage agreement, from files or folders alone. A FILE of - is standard input.

    It says what it read, and asks where that is not plain. Most options are the answers to its questions.
    One that takes a heading, a label or a row may be repeated.
    """
    from ..pipeline.from_table import calculate_tables

    options["method"] = options["method"] or ("ioa" if options["recording"] else "fleiss")
    settings = as_settings({f"--{name.replace('_', '-')}": value for name, value in options.items()})
    try:
        sources = _sources(names)
        with showing_the_time():
            worksheet = calculate_tables(sources, settings)
    except Stopped as stopped:
        worksheet = Worksheet(Source(names[0], b""), [stopped.stop], method=options["method"])
    show(worksheet, as_json, vocabulary=Options(settings))
