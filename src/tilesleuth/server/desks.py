"""Slow work, off the event loop. Each kind has one thread and a bounded queue, so none can starve play."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tilesleuth.server.refusal import RefusalError

T = TypeVar("T")


class Desk:
    def __init__(self, name: str, most_waiting: int) -> None:
        self.name, self.most_waiting = name, most_waiting
        self.waiting = 0
        self._thread = ThreadPoolExecutor(1, name)

    async def do(self, work: Callable[[], T]) -> T:
        if self.waiting >= self.most_waiting:
            raise RefusalError("busy", "the server has too much to work out; try again in a moment")
        self.waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        finally:
            self.waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


class Desks:
    def __init__(self) -> None:
        self.bots = Desk("bots", 1024)
        self.master = Desk("master", 64)
        self.coach = Desk("coach", 32)
        """The companion's too."""
        self.puzzles = Desk("puzzles", 32)
        self.reviews = Desk("reviews", 32)
        self.replays = Desk("replays", 32)

    def __iter__(self) -> Iterator[Desk]:
        return iter(vars(self).values())
