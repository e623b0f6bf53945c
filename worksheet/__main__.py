"""Starts the command line, in a process set up for short runs."""

import atexit
import gc
import os


def set_up() -> None:
    # Imports, tables and pages make many objects and little garbage, and a collection at exit frees nothing.
    gc.set_threshold(2_000_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's spare threads would only spin
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # looking for them is slow, and one could log data


def main() -> None:
    set_up()
    from .cli.commands import run

    run()


if __name__ == "__main__":
    main()
