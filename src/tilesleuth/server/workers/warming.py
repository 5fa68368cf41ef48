"""Getting the bots ready while the server already answers."""

import gc
import logging
import multiprocessing
import signal
import threading
from collections.abc import Sequence

from tilesleuth.games import GAMES


def _warm_up(levels: Sequence[str]) -> None:
    for level in levels:
        for kind in GAMES.values():
            kind.warm_up(level)


def _compile(levels: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends it
    logging.disable(logging.WARNING)  # nobody is waiting for this
    _warm_up(levels)


def warm_up_in_background(levels: Sequence[str]) -> None:
    """Load the bots of these levels. Compiling would make this process sluggish, so another one does that."""
    compiler = multiprocessing.get_context("spawn").Process(target=_compile, args=[levels], daemon=True)
    compiler.start()

    def load() -> None:
        compiler.join()
        if compiler.exitcode == 0:
            _warm_up(levels)
            gc.collect()
            gc.freeze()  # a full collection halts every table, and need not go through the libraries

    threading.Thread(target=load, daemon=True).start()
