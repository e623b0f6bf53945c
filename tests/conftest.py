import functools
import os
import shutil

import pytest
from helpers import SAMPLES
from hypothesis import settings

import worksheet
from worksheet.render.documents import report_pdf

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def program():
    """Finds a program on PATH. Where it is absent the test is skipped, but never in CI."""

    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        if found is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on PATH")
        return found

    return find


@pytest.fixture(scope="session")
def sample_pdf():
    return functools.cache(lambda name: report_pdf(worksheet.check(SAMPLES / name / "record.yaml")))


def pytest_addoption(parser):
    parser.addoption("--renew-references", action="store_true", help="Write tests/reference/ from today's output.")
