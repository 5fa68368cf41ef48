import pytest

from tests.server.harness import Served


@pytest.fixture
def database(tmp_path):
    return tmp_path / "games.sqlite3"


@pytest.fixture
def serve(database):
    """Starts a server on the test's database, after stopping the one before."""
    running = []

    def serve(**settings):
        while running:
            running.pop().stop()
        running.append(Served(database, **settings))
        return running[0]

    yield serve
    for server in running:
        server.stop()
