"""Background jobs. One that fails is logged and runs again, so no failure ends a job for good."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import TypeAlias

from tilesleuth.server.refusal import RefusalError

Job: TypeAlias = Callable[[], Awaitable[None]]

log = logging.getLogger("tilesleuth")


async def every(seconds: float, job: Job) -> None:
    """Run a job now, and again that many seconds after each run."""
    while True:
        await _attempt(job)
        await asyncio.sleep(seconds)


async def whenever(signal: asyncio.Event, job: Job) -> None:
    """Run a job each time that a signal is set. Signals that come during a run lead to one more."""
    while True:
        await signal.wait()
        signal.clear()
        await _attempt(job)


@asynccontextmanager
async def in_background(*loops: Coroutine[object, object, None]) -> AsyncIterator[None]:
    """Run loops, such as `every` and `whenever`, until the block ends."""
    tasks = [asyncio.create_task(loop) for loop in loops]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _attempt(job: Job) -> None:
    try:
        await job()
    except RefusalError:
        pass  # The database logs its own failures.
    except Exception:
        log.exception("A routine task failed, and will be tried again.")
