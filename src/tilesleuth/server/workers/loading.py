"""The steps by which kernels get into a server's process. None of them blocks the event loop."""

import asyncio
import logging
from concurrent.futures import Future
from contextlib import nullcontext

from tilesleuth.core.kind import Loader
from tilesleuth.core.patience import NotCachedError, only_cached
from tilesleuth.server.workers import compiler
from tilesleuth.server.workers.children import in_thread, start_child

log = logging.getLogger("tilesleuth")


def call_loader(loader: Loader) -> None:
    """For a worker to run. What a loader returns may not be fit to send back, so it is dropped."""
    loader()


class Loading:
    def __init__(self) -> None:
        self._latest: Future[bool] | None = None

    @property
    def is_busy(self) -> bool:
        """Whether a thread is still loading or compiling. Cancelling a step does not stop its thread."""
        return self._latest is not None and not self._latest.done()

    async def load(self, loader: Loader, may_compile: bool) -> bool:
        """Call a loader in this process. Returns false if it has left the compiling to `compile_elsewhere`."""

        def load() -> bool:
            try:
                with nullcontext() if may_compile else only_cached():
                    loader()
            except NotCachedError:
                return False
            return True

        self._latest = in_thread(load)
        return await asyncio.wrap_future(self._latest)

    async def compile_elsewhere(self, loader: Loader) -> None:
        """Have a child fill the cache, since compiling would make this process sluggish.

        Cancelling kills the child. The kernels that it has finished stay in the cache.
        """
        try:
            child = start_child(compiler.__name__, loader.__module__, loader.__name__, is_quiet=True)
        except OSError as error:
            log.warning("No compiler can be started (%s), so the server compiles by itself.", error.strerror)
            return
        with child:
            try:
                if status := await asyncio.wrap_future(in_thread(child.wait)):
                    log.warning(
                        "The compiler ended with status %d, so the server compiles by itself.", status
                    )
            finally:
                child.kill()
