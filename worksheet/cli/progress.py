"""How far a batch has come."""

import contextlib
import itertools
import sys
from collections.abc import Callable, Iterator

import click

RECORDS_TO_A_LINE = 20


@contextlib.contextmanager
def progress(total: int, *, is_quiet: bool) -> Iterator[Callable[[], None]]:
    """Gives what to call after each record. A terminal gets a bar, and a log a line now and then."""
    if sys.stderr.isatty():
        with click.progressbar(length=total, label="Reports", show_pos=True, file=sys.stderr) as bar:
            yield lambda: bar.update(1)
        return
    counter = itertools.count(1)

    def write_a_line() -> None:
        if (done := next(counter)) % RECORDS_TO_A_LINE == 0 and not is_quiet:
            click.echo(f"{done:,} of {total:,} records done.", err=True)

    yield write_a_line
