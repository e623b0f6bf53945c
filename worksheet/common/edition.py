"""Which of the two editions this is."""

import sys

IN_A_BROWSER = sys.platform == "emscripten"
"""There is then no server, no Pango to make a PDF with, and no pyHanko to check a signature."""
