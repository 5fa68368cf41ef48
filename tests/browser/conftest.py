import os

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.load.processes import UNLIMITED, ServerProcess
from tests.browser.harness import AXE, CHROMIUM_FLAGS, PHONE, Visitor, find_chromium
from tests.server.harness import Served


@pytest.fixture(scope="module")
def browser():
    if not (find_chromium() and AXE.exists()):
        need = "browser tests need Chromium (on PATH or in TILESLEUTH_CHROMIUM) and axe-core (npm ci)"
        pytest.fail(need) if os.environ.get("CI") else pytest.skip(need)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a separate browser. No test may leave an error in its console."""
    visitors = []

    def visit(url, size=PHONE, **options):
        visitors.append(Visitor(browser, size, **options))
        visitors[-1].page.goto(url)
        return visitors[-1]

    yield visit
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.close()
    assert errors == []


@pytest.fixture
def serve(tmp_path):
    """A server in this process, which is far quicker to start than one of its own."""
    servers = []

    def serve(**settings):
        servers.append(Served(tmp_path / "games.sqlite3", **settings))
        return servers[-1]

    yield serve
    for server in servers:
        server.stop()


@pytest.fixture
def server_process(tmp_path):
    with ServerProcess(tmp_path / "games.sqlite3", "--pace", "0", *UNLIMITED) as server:
        yield server
