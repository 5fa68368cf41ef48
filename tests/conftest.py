import gc
import logging
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from tests.kernels import compile_kernels
from tilesleuth.games import GAMES

pytest_plugins = ["tests.server.fixtures"]


def pytest_sessionstart(session):
    """Compile the kernels once, before any worker or server needs them."""
    if not hasattr(session.config, "workerinput"):
        with ProcessPoolExecutor(len(GAMES), multiprocessing.get_context("spawn")) as processes:
            list(processes.map(compile_kernels, GAMES))


def pytest_collection_finish():
    """Each collection of garbage would otherwise go through all the libraries and tests, many times in every test."""
    gc.freeze()
    gc.set_threshold(100_000)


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
