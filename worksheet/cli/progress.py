"""How far long work has come."""

import contextlib
import itertools
import sys
import threading
from collections.abc import Callable, Iterator

import click

RECORDS_TO_A_LINE = 20
QUIET_SECONDS = 2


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


@contextlib.contextmanager
def showing_the_time() -> Iterator[None]:
    """For work that has no steps to count. Only a terminal shows it, and the line is gone afterwards."""
    is_done = threading.Event()

    def count_the_seconds() -> None:
        seconds, line = 0, ""
        while not is_done.wait(1):
            seconds += 1
            if seconds > QUIET_SECONDS and sys.stderr.isatty():
                line = f"\rStill working, {seconds} s"
                click.echo(line, nl=False, err=True)
        click.echo(f"\r{' ' * len(line)}\r" if line else "", nl=False, err=True)

    counter = threading.Thread(target=count_the_seconds)
    counter.start()
    try:
        yield
    finally:
        is_done.set()
        counter.join()
