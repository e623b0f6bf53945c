"""Starts the command line, in a process set up for short runs."""

import atexit
import gc
import os


def main() -> None:
    # The tables are too small to gain from numpy's threads, which cost more to start than a calculation does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage, and a last collection at exit frees nothing that matters.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from .cli.commands import run

    run()


if __name__ == "__main__":
    main()
