"""A running server, and Chromium."""

import re
import subprocess

import pytest
from helpers import COMMAND
from visit import Visit

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def address():
    arguments = [*COMMAND, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        server.terminate()
        assert server.stdout.read().splitlines()[1:] == [], "the server logs nothing"


@pytest.fixture(scope="module")
def chromium(program):
    path = program("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def in_a_browser(chromium, address):
    from browser_visit import BrowserVisit

    context, trouble = chromium.new_context(base_url=address, permissions=["clipboard-read", "clipboard-write"]), []
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("console", lambda message: "Content Security" in message.text and trouble.append(message.text))
    context.on("request", lambda request: request.url.startswith((address, "blob:")) or trouble.append(request.url))
    yield lambda path="/": BrowserVisit(context.new_page(), path)
    context.close()
    assert trouble == []


@pytest.fixture(params=["server", "browser"])
def visit(request):
    """Opens the page. Each test that takes this runs without a browser, and again in one."""
    return Visit if request.param == "server" else request.getfixturevalue("in_a_browser")
