"""Threads for the bots' moves, off the event loop. Each queue has one, so that none can starve another.

A move is quick, its cost is not a caller's to choose, and it must never be refused, so it needs no worker process.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


class WorkQueue:
    """Runs functions one at a time, in the order in which they came."""

    def __init__(self, name: str) -> None:
        self.waiting = 0
        """How many functions wait or run."""
        self._thread = ThreadPoolExecutor(1, name)

    async def run(self, work: Callable[[], T]) -> T:
        """Return what ``work`` returns. If the caller is cancelled before its turn, the work is not done."""
        self.waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        finally:
            self.waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


class Threads:
    """All the queues of a process. Each feature adds the ones that it needs."""

    def __init__(self) -> None:
        self.queues: dict[str, WorkQueue] = {}

    def add_queue(self, name: str) -> WorkQueue:
        if name in self.queues:
            raise ValueError(f"there is already a queue named {name}")
        self.queues[name] = WorkQueue(name)
        return self.queues[name]

    def close(self) -> None:
        for queue in self.queues.values():
            queue.close()
