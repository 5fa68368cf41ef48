import logging

import pytest

from tilesleuth.core.kind import ANALYSIS
from tilesleuth.games import GAMES

pytest_plugins = ["tests.server.fixtures"]


def pytest_sessionstart(session):
    """Compile the kernels once, before any worker or server needs them."""
    if not hasattr(session.config, "workerinput"):
        for kind in GAMES.values():
            for level in kind.bots:
                kind.warm_up(level)
            for load in kind.loaders.get(ANALYSIS, ()):
                load()


def _loggers():
    named = logging.root.manager.loggerDict.items()
    return [log for name, log in named if name.startswith("tilesleuth") and isinstance(log, logging.Logger)]


@pytest.fixture(autouse=True)
def _restore_log_levels():
    """A command that runs in the test's process may set log levels, which must not reach later tests."""
    levels = {log: log.level for log in _loggers()}
    yield
    for log in _loggers():
        log.setLevel(levels.get(log, logging.NOTSET))
