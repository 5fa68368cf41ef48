"""Slow work, off the event loop. Each kind has one thread and a queue of its own, so none can starve play."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tilesleuth.server.refusal import RefusalError

T = TypeVar("T")


class WorkQueue:
    """Runs functions one at a time, in the order in which they came."""

    def __init__(self, name: str, most_waiting: int | None) -> None:
        self.most_waiting = most_waiting
        """``None`` is for work whose amount is bounded by other means."""
        self.waiting = 0
        """How many functions wait or run."""
        self._thread = ThreadPoolExecutor(1, name)

    async def run(self, work: Callable[[], T]) -> T:
        """Return what ``work`` returns. Refuses at once, as ``busy``, if the queue is full.

        If the caller is cancelled before its turn, the work is not done.
        """
        if self.most_waiting is not None and self.waiting >= self.most_waiting:
            raise RefusalError("busy", "the server has too much to work out; try again in a moment")
        self.waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        finally:
            self.waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


class Workers:
    """All the queues of a process. Each feature adds the ones that it needs."""

    def __init__(self) -> None:
        self.queues: dict[str, WorkQueue] = {}

    def add_queue(self, name: str, most_waiting: int | None) -> WorkQueue:
        if name in self.queues:
            raise ValueError(f"there is already a queue named {name}")
        self.queues[name] = WorkQueue(name, most_waiting)
        return self.queues[name]

    def close(self) -> None:
        for queue in self.queues.values():
            queue.close()
