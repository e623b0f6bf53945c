import functools
import os
import re
import shutil

import pytest
from helpers import NO_PANGO, SAMPLES
from hypothesis import settings

import worksheet
from worksheet.common.stops import Stop
from worksheet.render.documents import report_pdf
from worksheet.web.draft import Draft
from worksheet.web.words import PageWords, title_of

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


INTERNAL_NAME = re.compile(r"\b[a-z]+_[a-z_]+\b(?!\.\w)|\bdata\.[a-z]{5,}|--[a-z]|\{\w+\}|\bworksheet (new|calc)")


@pytest.fixture(autouse=True)
def no_stop_shows_an_internal_name_on_the_page(monkeypatch):
    """Every stop that any test raises is put into the page's words too."""
    raised, make = [], Stop.__init__
    monkeypatch.setattr(Stop, "__init__", lambda stop, *args, **keys: make(stop, *args, **keys) or raised.append(stop))
    yield
    words = PageWords(Draft(), None)
    for stop in raised[:200]:
        # A record that cannot be opened is the user's own YAML, and is quoted as it is.
        if stop.code not in ("record_unreadable", "record_version") and title_of(stop.place.key or ("title",)):
            texts = [stop.message_in(words), stop.advice_in(words), *(words.words(each.text) for each in stop.answers)]
            assert not INTERNAL_NAME.search(re.sub(r'"[^"]*"', "", " ".join(texts))), texts


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call):
    """Where there is no Pango, a test that makes a PDF is skipped, but never in CI."""
    report = yield
    if call.excinfo and NO_PANGO in str(call.excinfo.value) and not os.environ.get("CI"):
        report.outcome, report.longrepr = "skipped", (__file__, 0, "Pango is not installed")
    return report
