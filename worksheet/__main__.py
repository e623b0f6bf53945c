"""Starts the command line, in a process set up for short runs."""

import atexit
import gc


def main() -> None:
    # Imports make many objects and little garbage, and a last collection at exit frees nothing that matters.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from .cli.commands import run

    run()


if __name__ == "__main__":
    main()
