import io
import time

import pytest

from worksheet.cli import progress


@pytest.mark.parametrize("is_a_terminal", [True, False])
def test_only_a_terminal_is_told_that_the_work_goes_on_and_the_line_is_wiped(is_a_terminal, monkeypatch):
    screen, asked = io.StringIO(), []
    screen.isatty = lambda: asked.append(True) or is_a_terminal
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    with progress.showing_the_time():
        while not asked:
            time.sleep(0.05)
    assert screen.getvalue() == f"\rStill working, 1 s\r{' ' * 19}\r" * is_a_terminal
