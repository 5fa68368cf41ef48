"""Getting the bots ready while the server already answers."""

import gc
import logging
import multiprocessing
import signal
import threading
from typing import get_args

from tilesleuth.games import GAMES
from tilesleuth.server.messages import Difficulty
from tilesleuth.server.table import level_of


def _warm_up() -> None:
    for difficulty in get_args(Difficulty):
        for kind in GAMES.values():
            kind.warm_up(level_of(kind, difficulty))


def _compile() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends it
    logging.disable(logging.WARNING)  # nobody is waiting for this
    _warm_up()


def warm_up_in_background() -> None:
    """Compiling would make this process sluggish, so another one does it, and this one loads the result."""
    compiler = multiprocessing.get_context("spawn").Process(target=_compile, daemon=True)
    compiler.start()

    def load() -> None:
        compiler.join()
        if compiler.exitcode == 0:
            _warm_up()
            gc.collect()
            gc.freeze()  # a full collection halts every table, and need not go through the libraries

    threading.Thread(target=load, daemon=True).start()
