"""Getting the bots and the odds ready, in the order of need, while the server already answers.

A need is a bot's level, `ODDS` or `ANALYSIS`. Work that has one awaits `Warming.ready` before it takes its
turn, so that no worker or bot's thread ever waits for the compiler.
"""

import asyncio
import gc
import logging
from collections.abc import Callable, Mapping, Sequence

from tilesleuth.core.kind import ANALYSIS, Loader
from tilesleuth.games import GAMES
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.workers.loading import Loading

log = logging.getLogger("tilesleuth")


def built_in_needs() -> dict[tuple[str, str], Sequence[Loader]]:
    """The loaders of each game's needs. Those that take the fewest steps come first, but the analysis comes last."""
    needs = {(game, need): steps for game, kind in GAMES.items() for need, steps in kind.loaders.items()}
    return dict(sorted(needs.items(), key=lambda item: (item[0][1] == ANALYSIS, len(item[1]))))


class Warming:
    """Calls the loaders of ``needs`` one at a time: first those that someone waits for, then the rest in order.

    Any other need counts as ready, and loads on demand.
    """

    def __init__(
        self, needs: Mapping[tuple[str, str], Sequence[Loader]] | None = None, loading: Loading | None = None
    ) -> None:
        self.loading = loading or Loading()
        self._needs = needs or {}
        self._pending = list(dict.fromkeys(loader for steps in self._needs.values() for loader in steps))
        self.loaded: list[Loader] = []
        """The loaders that have worked. The workers call them too."""
        self._waiters: dict[asyncio.Future[None], tuple[str, str]] = {}
        """Oldest first."""
        self._callbacks: list[Callable[[], None]] = []
        self._news = asyncio.Event()
        self._is_stopping = False

    def is_ready(self, game: str, need: str) -> bool:
        return not self._missing(game, need)

    async def ready(self, game: str, need: str) -> None:
        """Return once the need is ready. It goes before all that nobody waits for.

        Refuses, as ``busy``, if the server stops first.
        """
        if not self.is_ready(game, need) and not self._is_stopping:
            waiter = asyncio.get_running_loop().create_future()
            self._waiters[waiter] = game, need
            self._news.set()
            try:
                await waiter
            finally:
                del self._waiters[waiter]
                self._news.set()
        if not self.is_ready(game, need):
            raise RefusalError("busy", "the server is stopping; try again in a moment")

    def on_change(self, callback: Callable[[], None]) -> None:
        """Have ``callback`` called, on the event loop, whenever something has become ready."""
        self._callbacks.append(callback)

    def refuse_waiters(self) -> None:
        """Call it when the server begins to stop, which would otherwise wait for the requests that wait here."""
        self._is_stopping = True
        self._wake()

    async def run(self) -> None:
        """Get everything ready. Cancelling ends any child that is compiling."""
        while self._pending:
            loader = (self._wanted() or self._pending)[0]
            try:
                if not await self._prepare(loader):
                    continue
                self.loaded.append(loader)
            except Exception:
                log.exception("Loading %s failed, and will be tried again on demand.", loader.__module__)
            self._pending.remove(loader)
            self._wake()
            self._tell()
            if not self._pending:
                gc.collect()
                gc.freeze()  # a full collection halts every table, and need not go through the libraries

    async def _prepare(self, loader: Loader) -> bool:
        """Returns false if it has given way to something that is waited for."""
        if await self.loading.load(loader, may_compile=False):
            return True
        compiling = asyncio.create_task(self.loading.compile_elsewhere(loader))
        compiling.add_done_callback(lambda _: self._news.set())
        try:
            while not compiling.done():
                if (wanted := self._wanted()) and loader not in wanted:
                    return False
                self._news.clear()
                await self._news.wait()
        finally:
            compiling.cancel()
            await asyncio.wait([compiling])
        compiling.result()
        return await self.loading.load(loader, may_compile=True)

    def _missing(self, game: str, need: str) -> list[Loader]:
        return [loader for loader in self._needs.get((game, need), ()) if loader in self._pending]

    def _wanted(self) -> list[Loader]:
        return [loader for need in dict.fromkeys(self._waiters.values()) for loader in self._missing(*need)]

    def _wake(self) -> None:
        for waiter, need in self._waiters.items():
            if not waiter.done() and (self._is_stopping or self.is_ready(*need)):
                waiter.set_result(None)

    def _tell(self) -> None:
        for callback in self._callbacks:
            try:
                callback()
            except Exception:
                log.exception("Passing on that something is ready failed.")
