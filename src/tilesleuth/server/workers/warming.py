"""Getting the bots ready while the server already answers."""

import asyncio
import gc
import logging
import multiprocessing
import signal
import threading
from collections.abc import Callable, Sequence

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


class Warming:
    """Knows what still waits for its kernels. A need is a bot's level, or ``"odds"``.

    Whatever it has not been told to prepare counts as ready, and loads on demand.
    """

    def __init__(self) -> None:
        self._pending: dict[tuple[str, str], asyncio.Event] = {}
        self._callbacks: list[Callable[[], None]] = []

    def is_ready(self, game: str, need: str) -> bool:
        return (game, need) not in self._pending

    async def ready(self, game: str, need: str) -> None:
        """Return once the need is ready."""
        if done := self._pending.get((game, need)):
            await done.wait()

    def on_change(self, callback: Callable[[], None]) -> None:
        """Have ``callback`` called, on the event loop, whenever something has become ready."""
        self._callbacks.append(callback)
