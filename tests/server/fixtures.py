"""The databases and servers that tests ask for by name. tests/conftest.py loads them for every folder."""

import os

import pytest

from tests.server.harness import Served
from tests.server.postgres import Postgres, find_programs


@pytest.fixture(scope="session")
def postgres():
    if not find_programs():
        need = "these tests need PostgreSQL's initdb, on PATH or where Debian puts it"
        pytest.fail(need) if os.environ.get("CI") else pytest.skip(need)
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture
def database(request, tmp_path):
    """SQLite, unless the test is marked `on_postgresql` or `on_both_databases`."""
    if getattr(request, "param", "") == "postgresql":
        return request.getfixturevalue("postgres").new_database()
    return str(tmp_path / "games.sqlite3")


@pytest.fixture
def serve(database):
    """Starts a server on the test's database, after stopping those before, unless it is to run ``beside`` them."""
    running = []

    def serve(beside=False, **settings):
        while running and not beside:
            running.pop().stop()
        running.append(Served(database, **settings))
        return running[-1]

    yield serve
    for server in running:
        server.stop()
