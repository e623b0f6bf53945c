"""Sets everything up, and runs the tests. Arguments go to pytest."""

import sys

from environment import PYTHON, prepare, run

prepare(".[dev]")
run(PYTHON, "-m", "pytest", "--numprocesses", "2", *sys.argv[1:])
